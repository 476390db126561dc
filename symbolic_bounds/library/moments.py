"""Lemmas on moments."""
