"""Sums and series whose ranges differ."""
