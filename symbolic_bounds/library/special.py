"""Lemmas on special."""
