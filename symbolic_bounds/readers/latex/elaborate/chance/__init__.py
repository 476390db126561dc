"""Expectations, events, laws and measures."""
