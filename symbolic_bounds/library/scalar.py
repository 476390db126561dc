"""Lemmas on scalar."""
