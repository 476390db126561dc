"""The command line: arguments in, exit status out."""

import gc


def collect_rarely() -> None:
    """Imports and terms live to the end of a command, so early sweeps would find nothing."""
    gc.set_threshold(200_000, 10, 10)


def main() -> None:
    collect_rarely()
    from .app import run

    run()
