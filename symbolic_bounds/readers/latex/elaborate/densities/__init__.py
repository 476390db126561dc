"""Densities, and the integrals, means and divergences that are written with them."""
