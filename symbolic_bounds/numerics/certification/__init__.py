"""From an apparent failure to a certain, small and readable witness."""
