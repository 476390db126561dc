"""Vectors and matrices: their equations, and inequalities among inner products, norms and eigenvalues."""
