"""Looking for models: one that breaks a claim, or one that meets some hypotheses."""
