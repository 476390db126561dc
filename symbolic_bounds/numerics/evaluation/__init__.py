"""The value of a term, as written, in any number system."""
