"""The number systems: doubles, mpmath, exact rationals and balls, derivatives and asymptotic expansions."""
