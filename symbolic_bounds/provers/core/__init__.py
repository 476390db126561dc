"""What every method builds on: contexts, logic, arithmetic, descent and matching."""
