"""Lemmas on means and integrals under any law, on which the provers of probability lean."""
