"""Theorems and their proofs: which proof is whose, and what a statement claims."""
