"""Section V: stochastic gradient Langevin dynamics."""
