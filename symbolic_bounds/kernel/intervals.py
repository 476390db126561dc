"""Rules for intervals."""
