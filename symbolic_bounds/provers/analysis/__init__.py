"""Limits, integrals, sums and products."""
