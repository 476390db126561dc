"""`symbolic-bounds mutate`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..checking.outcome import FAILING
from ..checking.results import Run, Verdict
from ..language.plain import to_plain
from . import options
from .diagnostics import count, row, tally, witness_rows
from .document import document, print_json, witness_entry
from .terminal import as_text, nearby, paint, say, show_error, working

if TYPE_CHECKING:
    from ..checking.audit.auditing import Audit

_NEEDS = {"unused": "is not needed", "needed": "is needed", "used": "is used; no counterexample was found without it"}


def _document(audit: Audit, run: Run) -> dict[str, Any]:
    content = document(Run(tuple(planted.result for planted in audit.planted), skipped=run.skipped, errors=run.errors))
    for entry, planted in zip(content["steps"], audit.planted, strict=True):
        entry.update(mutant_of=planted.original.id, kind=planted.mutant.kind, mutation=planted.mutant.description)
    content["hypotheses"] = [
        {
            "of": item.of.id,
            "hypothesis": to_plain(item.hypothesis),
            "status": item.need.value,
            "message": item.without.message if item.without else "",
            "witness": witness_entry(item.without.witness if item.without else None),
        }
        for item in audit.hypotheses
    ]
    return content


def _show(audit: Audit, run: Run, verbose: bool) -> None:
    previous = None
    for planted in audit.planted:
        if planted.original is not previous:
            previous = planted.original
            say(f"{nearby(previous.place)}: {previous.id}".removeprefix(": "))
        verdict = planted.result.verdict
        typer.echo(f"  {paint(verdict.ljust(9), verdict)} {as_text(planted.mutant.description)}")
        if verbose or verdict not in FAILING:
            say(row("", planted.result.read_as))
        if verbose and planted.result.witness:
            say("\n".join(f"  {line}" for line in witness_rows(planted.result.witness)))
    if audit.hypotheses:
        say("\nHypotheses")
    for item in audit.hypotheses:
        say(f"{item.of.id}: {to_plain(item.hypothesis)} {_NEEDS[item.need]}")
        if item.need == "needed" and item.without and item.without.witness:
            say("\n".join([row("without", item.without.message), *witness_rows(item.without.witness)]))
    counts = Counter(planted.result.verdict.value for planted in audit.planted)
    caught, still_true = sum(counts[verdict] for verdict in FAILING), counts[Verdict.PROVED]
    typer.echo(f"\n{count(len(audit.planted), 'mutant')}: {tally(counts) or 'no step is proved'}")
    say(f"{caught} caught, of the {len(audit.planted) - still_true} that are no longer proved")
    if left := sum(result.verdict != Verdict.PROVED for result in run.results):
        say(f"not mutated, because not proved: {count(left, 'step')}")


def command(
    targets: options.Targets = None,
    json: options.Json = False,
    per_step: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Mutants for each step.  [default: up to 10]")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Processor time.  [default: 10 a step, 4 a mutant]")
    ] = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    digits: options.Digits = None,
    no_cache: options.NoCache = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show each mutant and its counterexample.")] = False,
) -> None:
    """Plant errors in proved steps and show which are caught, and which hypotheses are needed."""
    from ..checking.audit.auditing import MUTANT_SECONDS, audit
    from ..checking.running.runner import Execution

    settings = options.chosen_settings(timeout=timeout, jobs=jobs, seed=seed, digits=digits, no_cache=no_cache)
    run = options.checked(targets, settings)
    with working() as progress:
        execution = Execution(**settings.execution, progress=progress)
        found = audit(run, execution, per_step, timeout or min(MUTANT_SECONDS, settings.timeout))
    if json:
        print_json(_document(found, run))
    else:
        _show(found, run, verbose)
    for error in run.errors:
        show_error(error)
    if run.errors:
        raise typer.Exit(2)
