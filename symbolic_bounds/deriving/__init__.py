"""Writing the next line of a derivation. Each line written here is a guess until it is checked like any other."""
