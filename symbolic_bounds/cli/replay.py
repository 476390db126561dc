"""`symbolic-bounds replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ..checking.outcome import exit_status
from . import options
from .diagnostics import count, diagnostic, summary
from .document import document, print_json
from .terminal import say, working


def command(
    file: Annotated[Path, typer.Argument(help="A file that `check --save-proofs` wrote.")],
    json: options.Json = False,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
) -> None:
    """Recheck saved proofs with the kernel alone: no search, no library, no user's code."""
    from ..checking.running.runner import Execution
    from ..checking.running.saved_proofs import replay_file

    settings = options.chosen_settings(timeout=timeout, jobs=jobs)
    with working() as progress:
        run = replay_file(file, settings.options, Execution(**settings.execution, progress=progress))
    if json:
        print_json(document(run))
    else:
        for result in (*run.results, *(lemma for lemma in run.cited if lemma.verdict != "proved")):
            typer.echo(diagnostic(result, colour=True))
        axioms = sorted({name for result in run.results for name in result.axioms})
        trusted = sorted({name for result in run.results for name in result.trusted})
        say(f"Rests on {count(len(axioms), 'axiom')}{': ' * bool(axioms)}{', '.join(axioms)}")
        say(f"Trusts {', '.join(['the kernel', *trusted])}; {count(len(run.cited), 'supporting proof')} replayed")
        typer.echo(summary(run))
    raise typer.Exit(exit_status(run, strict=True))
