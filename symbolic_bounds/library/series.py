"""Lemmas on series."""
