"""Rules for limits."""
