"""Theorems and chains as data."""
