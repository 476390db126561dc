"""Expectations, independence, convexity and tails."""
