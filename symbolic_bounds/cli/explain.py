"""`symbolic-bounds explain`."""

import os
import re
import sys
from typing import Annotated

import typer

from ..checking.outcome import exit_status
from . import options
from .terminal import as_text, paint

_VERDICT = re.compile(r"(?<=: )(proved|tested|assumed|unknown|gap|refuted)$")


def _coloured(paragraph: str) -> str:
    heading, newline, body = as_text(paragraph).partition("\n")
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        body = re.sub("«(.*?)»", lambda found: typer.style(found[1], fg="yellow", underline=True), body)
    return _VERDICT.sub(lambda found: paint(found[0], found[0]), heading) + newline + body


def command(
    targets: Annotated[list[str], typer.Argument(help="A bundled name or id, a file, or FILE::ID.")],
    pause: Annotated[bool, typer.Option("--pause", help="Wait for Enter after each step.")] = False,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    no_cache: options.NoCache = False,
) -> None:
    """Walk through a proof, step by step."""
    from ..reports import explain

    run = options.checked(targets, options.chosen_settings(timeout=timeout, jobs=jobs, seed=seed, no_cache=no_cache))
    for place, paragraph in enumerate(explain(run)):
        if place and pause and sys.stdin.isatty():
            sys.stdin.readline()
        elif place:
            typer.echo()
        typer.echo(_coloured(paragraph))
    raise typer.Exit(exit_status(run))
