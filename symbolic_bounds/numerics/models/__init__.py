"""Values for all the names of a step that meet its hypotheses."""
