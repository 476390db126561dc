"""Words between formulas that say nothing of a name: how the work is done, and where it stands."""
