"""Proof search. Nothing here is trusted: the kernel rechecks what it finds."""
