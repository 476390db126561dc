"""Lemmas on samples."""
