"""Lemmas on tails."""
