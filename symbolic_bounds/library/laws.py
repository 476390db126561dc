"""Lemmas on laws."""
