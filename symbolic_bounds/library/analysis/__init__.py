"""Lemmas on functions, sums and integrals."""
