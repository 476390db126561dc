"""`symbolic-bounds latex`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..checking.outcome import exit_status
from ..checking.results import Run
from ..language.errors import InputError
from . import options
from .terminal import complain, say, show_error, working


def _pairs(option: str, given: list[str] | None) -> dict[str, str]:
    for pair in given or ():
        if "=" not in pair[1:]:
            raise InputError(f"--{option} takes NAME=LATEX, not {pair}")
    return {name.strip(): source for name, _, source in (pair.partition("=") for pair in given or ())}


def command(
    targets: Annotated[list[str], typer.Argument(help="A bundled name or id, a file, or FILE::ID.")],
    width: Annotated[
        str, typer.Option(metavar="WIDTH", help="two-column, one-column, or a length such as 12cm.")
    ] = "two-column",
    environment: Annotated[
        str, typer.Option("--environment", "--env", metavar="NAME", help="align or IEEEeqnarray.")
    ] = "align",
    statement_only: Annotated[bool, typer.Option("--statement-only", help="Leave the proof out.")] = False,
    detail: Annotated[
        str, typer.Option(metavar="LEVEL", help="terse, normal, or full: every side condition.")
    ] = "normal",
    symbol: Annotated[list[str] | None, typer.Option(metavar="NAME=LATEX", help="Your symbol for a name.")] = None,
    macro: Annotated[
        list[str] | None, typer.Option(metavar="NAME=LATEX", help=r"Your macro for an operator: 'E=\E'.")
    ] = None,
    explicit: Annotated[bool, typer.Option("--explicit", help="Write E_{x~P_X}[f(x)], not E_{P_X}[f(X)].")] = False,
    kinds: Annotated[
        bool, typer.Option("--kinds", help="Use the lemma, corollary and proposition environments.")
    ] = False,
    cite: Annotated[bool, typer.Option("--cite", help=r"\cite the sources of the facts.")] = False,
    bibtex: Annotated[bool, typer.Option("--bibtex", help="Print the BibTeX for those sources instead.")] = False,
    worksheet: Annotated[
        bool, typer.Option("--worksheet", help="Write exercises and solutions instead; needs -o.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", file_okay=False, help=r"Write files to \input, and facts.bib."),
    ] = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    no_cache: options.NoCache = False,
) -> None:
    """Print a theorem and its proof, ready to paste."""
    from ..reports import snippet, write_worksheet

    typeset = partial(
        snippet,
        width=width,
        environment=environment,
        statement_only=statement_only,
        detail=detail,
        symbols=_pairs("symbol", symbol),
        macros=_pairs("macro", macro),
        explicit=explicit,
        cite=cite,
        kinds=kinds,
    )
    typeset(Run(()))  # a wrong option is reported before the wait for the check
    if worksheet and output is None:
        raise InputError("--worksheet writes two files: name their folder with -o DIR")
    settings = options.chosen_settings(timeout=timeout, jobs=jobs, seed=seed, no_cache=no_cache)
    run = options.checked(targets, settings)
    for error in run.errors:
        show_error(error)
    if worksheet and output is not None:
        with working() as progress:
            written = write_worksheet(run, output, progress=progress, **settings.execution)
        say("\n".join(f"wrote {path}" for path in written))
        raise typer.Exit(exit_status(run))
    snippets = typeset(run)
    if output is None:
        say((snippets.bibtex if bibtex else str(snippets)).rstrip("\n"))
    else:
        say("\n".join(f"wrote {path}" for path in snippets.write(output)))
    for name, why in snippets.unproved.items():
        complain(f"{name} is not proved: {why}")
    raise typer.Exit(2 if run.errors else int(bool(snippets.unproved)))
