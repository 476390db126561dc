"""Targets, workers and the cache."""
