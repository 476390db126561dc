"""Sums over finite sets and ranges: their normal form, mass functions, and elements that exist."""
