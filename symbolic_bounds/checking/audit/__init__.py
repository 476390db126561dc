"""Audits: planting errors in a proof, finding unused hypotheses, and rechecking the library."""
