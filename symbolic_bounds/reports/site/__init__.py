"""The static teaching site."""
