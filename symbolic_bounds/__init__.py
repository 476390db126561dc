"""Checks derivations in information theory and learning theory, symbolically and numerically."""
