"""Lemmas on entropy, information and divergences."""
