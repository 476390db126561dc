"""Convention clauses: what a sentence says for the whole document."""
