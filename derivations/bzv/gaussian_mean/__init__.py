"""Section IV-A: the mean of a Gaussian vector."""
