"""`symbolic-bounds explain`."""

import os
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ..checking.outcome import exit_status
from ..checking.results import Verdict
from . import options
from .terminal import as_text, paint, show_error

if TYPE_CHECKING:
    from ..reports.terminal import Paragraph


def _coloured(paragraph: "Paragraph") -> str:
    standing, body = as_text(paragraph.standing), as_text("".join(f"\n{line}" for line in paragraph.lines))
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        body = re.sub("«(.*?)»", lambda found: typer.style(found[1], fg="yellow", underline=True), body)
    return f"{as_text(paragraph.heading)}: {paint(standing, standing) if standing in list(Verdict) else standing}{body}"


def command(
    targets: Annotated[list[str], typer.Argument(help="A bundled name or id, a file, or FILE::ID.")],
    pause: Annotated[bool, typer.Option("--pause", help="Wait for Enter after each step.")] = False,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    no_cache: options.NoCache = False,
) -> None:
    """Walk through a proof, step by step."""
    from ..reports.api import paragraphs

    run = options.checked(targets, options.chosen_settings(timeout=timeout, jobs=jobs, seed=seed, no_cache=no_cache))
    for place, paragraph in enumerate(paragraphs(run)):
        if place and pause and sys.stdin.isatty():
            sys.stdin.readline()
        elif place:
            typer.echo()
        typer.echo(_coloured(paragraph))
    for error in run.errors:
        show_error(error)
    raise typer.Exit(exit_status(run))
