"""Lemmas on integrals."""
