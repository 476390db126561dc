"""Writing derivations in Python, and deriving their next line."""
