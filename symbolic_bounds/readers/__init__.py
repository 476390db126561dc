"""Plain notation and LaTeX into terms."""
