"""Section IV-B: a Gaussian process on the unit circle."""
