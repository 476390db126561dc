"""Lemmas on divergences."""
