"""The command line: arguments in, exit status out."""


def main() -> None:
    import gc

    gc.set_threshold(200_000, 10, 10)  # imports and terms live to the end, so early sweeps would find nothing
    from .app import run

    run()
