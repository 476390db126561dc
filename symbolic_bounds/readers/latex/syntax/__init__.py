"""Displays and formulas as untyped trees."""
