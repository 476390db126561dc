"""The JSON document of a run."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import typer

from ..checking.outcome import declared_erratum
from ..checking.results import Result, Run, Witness
from ..language.errors import InputError, Place
from ..language.plain import to_plain
from ..language.terms import Term

SCHEMA = 1


def witness_entry(witness: Witness | None) -> dict[str, Any] | None:
    return None if witness is None else asdict(witness)


def entry(result: Result, shown: Callable[[Term], str] = to_plain) -> dict[str, Any]:
    step = result.step
    return {
        "id": result.id,
        **asdict(result.place),
        "verdict": result.verdict.value,
        "read_as": result.read_as,
        "given": list(map(shown, step.given)) if step else [],
        "granted": list(map(shown, step.granted)) if step else [],
        "rules": list(result.rules),
        "axioms": list(result.axioms),
        "trusted": list(result.trusted),
        "cites": list(result.cites),
        "rests_on": list(result.rests_on),
        "erratum": declared_erratum(result) or None,
        "message": result.message,
        "witness": witness_entry(result.witness),
        "numeric": asdict(result.numeric),
        "seconds": round(result.seconds, 3),
        "timed_out": result.timed_out,
        "cached": result.cached,
    }


def error_entry(error: InputError) -> dict[str, Any]:
    return {**asdict(error.place or Place()), "message": error.message}


def document(run: Run) -> dict[str, Any]:
    texts: dict[int, str] = {}  # a theorem's steps repeat its hypotheses

    def shown(term: Term) -> str:
        return texts.get(id(term)) or texts.setdefault(id(term), to_plain(term))

    return {
        "schema": SCHEMA,
        "steps": [entry(result, shown) for result in run.results],
        "skipped": [{"file": item.place.file, "line": item.place.line, "why": item.why} for item in run.skipped],
        "errors": [error_entry(error) for error in run.errors],
        "summary": run.summary,
    }


def print_json(content: dict[str, Any]) -> None:
    typer.echo(json.dumps(content, indent=1))
