"""The verdicts on a LaTeX paper."""
