"""Evaluates the operators on vectors, matrices and functions of vectors."""
