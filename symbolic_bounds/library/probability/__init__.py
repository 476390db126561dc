"""Lemmas on expectations, tails and laws."""
