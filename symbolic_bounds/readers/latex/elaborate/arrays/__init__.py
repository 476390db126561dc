"""Vectors and matrices. A formula is first sketched with every value a number; then its sorts are inferred."""
