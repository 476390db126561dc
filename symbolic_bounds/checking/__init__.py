"""Verdicts from both lanes."""
