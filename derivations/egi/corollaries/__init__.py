"""The corollaries of Theorems 1 and 2."""
