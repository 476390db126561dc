"""Means, conditional means and sums of random vectors: reduced to their simplest moments, and then compared."""
