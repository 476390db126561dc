"""Finite sets, and the mass functions on them."""
