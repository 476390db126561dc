"""Models of vectors, matrices, their sequences, and functions and sets of vectors."""
