"""`python -m symbolic_bounds` is the `symbolic-bounds` command."""

from .cli import main

if __name__ == "__main__":
    main()
