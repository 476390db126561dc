"""Lemmas on entropy."""
