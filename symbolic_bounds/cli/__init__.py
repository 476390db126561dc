"""The command line: arguments in, exit status out."""


def main() -> None:
    from .app import run

    run()
