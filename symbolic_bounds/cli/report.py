"""`symbolic-bounds report`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..checking.outcome import exit_status
from . import options
from .paper import show_run
from .terminal import complain, say, working


class Format(StrEnum):
    TEX = "tex"
    PDF = "pdf"
    HTML = "html"


def command(
    targets: options.Targets = None,
    format: Annotated[Format, typer.Option(help="pdf needs pdflatex, and runs a paper's own TeX.")] = Format.TEX,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", file_okay=False)] = Path("out"),
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    digits: options.Digits = None,
    no_cache: options.NoCache = False,
    root: options.Root = None,
    main: options.Main = None,
    hypotheses: options.Hypotheses = None,
) -> None:
    """Check the targets and write their reports. A paper's is the paper itself, with a mark at each relation."""
    from ..reports import write_report

    settings = options.chosen_settings(timeout=timeout, jobs=jobs, seed=seed, digits=digits, no_cache=no_cache)
    run = options.checked(targets, settings, root=root, main=main, hypotheses=hypotheses)
    show_run(run, quiet=True)
    warnings: list[str] = []
    with working() as progress:
        written = write_report(run, format.value, output, warn=warnings.append, progress=progress, **settings.execution)
    for warning in warnings:
        complain(f"warning: {warning}")
    for path in written:
        say(f"wrote {path}")
    raise typer.Exit(exit_status(run))
