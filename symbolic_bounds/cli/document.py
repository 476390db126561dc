"""The JSON document of a run."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import typer

from ..checking.findings import Fix
from ..checking.outcome import declared_erratum
from ..checking.results import Result, Run, TheoremResult, Witness
from ..checking.running.archives import as_named
from ..language.errors import InputError, Place
from ..language.plain import to_plain
from ..language.terms import Term

SCHEMA = 1


def witness_entry(witness: Witness | None) -> dict[str, Any] | None:
    return None if witness is None else {"values": witness.values, "left": witness.left, "right": witness.right}


def fix_entry(fix: Fix | None) -> dict[str, Any] | None:
    return None if fix is None else {**asdict(as_named(fix.place)), "old": fix.old, "new": fix.new}


def _answers(result: Result) -> list[dict[str, Any]]:
    return [
        {"answer": each.directive, "quote": each.quote, "file": each.place.file, "line": each.place.line}
        for each in result.answers
    ]


def entry(result: Result, shown: Callable[[Term], str] = to_plain) -> dict[str, Any]:
    step = result.step
    return {
        "id": result.id,
        **asdict(as_named(result.place)),
        "verdict": result.verdict.value,
        "read_as": result.read_as,
        "given": list(map(shown, step.given)) if step else [],
        "granted": list(map(shown, step.granted)) if step else [],
        "grants_used": list(map(shown, result.grants_used)),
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
        "inline": result.is_inline,
        "suspect": bool(result.suspect),
        "fix": fix_entry(result.fix),
        "answers": _answers(result),
        "uses": [
            {
                "hypothesis": shown(each.hypothesis),
                "quote": each.words,
                "file": as_named(each.place).file,
                "line": each.place.line,
            }
            for each in result.quotes
        ],
    }


def theorem_entry(theorem: TheoremResult) -> dict[str, Any]:
    return {
        "label": theorem.label or None,
        "title": theorem.title,
        "file": as_named(theorem.place).file,
        "line": theorem.place.line,
        "verdict": theorem.result.verdict.value,
        "rests_on": list(theorem.result.rests_on),
        "answers": _answers(theorem.result),
    }


def error_entry(error: InputError) -> dict[str, Any]:
    return {**asdict(as_named(error.place or Place())), "message": error.message}


def document(run: Run) -> dict[str, Any]:
    texts: dict[int, str] = {}  # a theorem's steps repeat its hypotheses

    def shown(term: Term) -> str:
        return texts.get(id(term)) or texts.setdefault(id(term), to_plain(term))

    return {
        "schema": SCHEMA,
        "steps": [entry(result, shown) for result in run.results],
        "theorems": list(map(theorem_entry, run.theorems)),
        "skipped": [
            {"file": as_named(item.place).file, "line": item.place.line, "why": item.why} for item in run.skipped
        ],
        "errors": [error_entry(error) for error in run.errors],
        "summary": run.summary,
    }


def print_json(content: dict[str, Any]) -> None:
    typer.echo(json.dumps(content, indent=1))
