"""Named facts, proved from the axioms."""
