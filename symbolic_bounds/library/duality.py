"""Legendre duals."""
