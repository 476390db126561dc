"""Vectors and matrices, whose sorts carry their dimensions, and functions of vectors."""
