"""The structure of a paper: its environments, its results and what holds where."""
