"""Formulas as typed terms."""
