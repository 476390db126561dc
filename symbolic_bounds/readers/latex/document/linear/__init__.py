"""Iterations, and what holds of matrices and of maps between vectors."""
