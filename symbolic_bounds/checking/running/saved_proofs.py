"""A file of proofs that stands on the axioms alone: those of a run, and of every library fact under them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...language.errors import InputError, Place
from ...language.statements import Fact, Step
from ...language.terms import Term, conjuncts
from ...library import stored_proofs
from ..files.outputs import inputs_of, write_outputs
from ..findings import Finding, Kind, noted
from ..results import Options, Result, Run, Verdict
from . import pool
from .claims_files import read_text
from .runner import Execution, hard_limit
from .worker import Failure

FORMAT = 1
Checked = tuple[Result, list[Fact]]  # a verdict, and what its proof takes for granted beside the axioms


def _cited(proofs: Iterable[Any]) -> set[str]:
    return {name for proof in proofs if proof for name in proof["facts"]}


def save_proofs(run: Run, path: Path) -> None:
    """A result with no proof is listed without one, so that a replay shows what is missing."""
    library = stored_proofs.beneath(_cited(result.proof for result in (*run.results, *run.cited)))
    beneath = [*((result.id, result.proof) for result in run.cited), *library.items()]
    content = {
        "format": FORMAT,
        "results": [{"id": result.id, "proof": result.proof} for result in run.results],
        "lemmas": [{"id": identifier, "proof": proof} for identifier, proof in beneath if proof],
    }
    write_outputs({path: json.dumps(content, separators=(",", ":")).encode()}, inputs_of(run))


def replay_proof(identifier: str, proof: Any) -> Checked:
    """A job for a worker."""
    from ...kernel import storage
    from ...kernel.axioms import AXIOMS
    from ...kernel.proofs import Rejected
    from ...language.plain import to_plain

    try:
        stated = storage.load(proof)[3]
        certificate = storage.replay(proof, stated)
    except Rejected as error:
        return Result(identifier, Place(), Verdict.UNKNOWN, findings=(Finding(Kind.REJECTED, text=str(error)),)), []
    result = Result(
        identifier,
        Place(),
        Verdict.PROVED,
        Step(identifier, certificate.hypotheses, certificate.claim),
        to_plain(certificate.claim),
        rules=certificate.facts,
        axioms=tuple(sorted(filter(AXIOMS.__contains__, certificate.facts))),
        trusted=certificate.trusted,
    )
    return result, [stated[name] for name in certificate.facts if name not in AXIOMS]


def _entries(path: Path) -> tuple[list[tuple[str, Any]], int]:
    """The results and then the lemmas, and how many are results."""
    text = read_text(path)
    try:
        content = json.loads(text)
        if content["format"] != FORMAT:
            message = f"the file has format {content['format']!r}, and this version reads format {FORMAT}"
            raise InputError(message, Place(str(path)))
        entries = [(str(entry["id"]), entry["proof"]) for entry in (*content["results"], *content["lemmas"])]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("this is not a file that `check --save-proofs` wrote", Place(str(path))) from None
    if not content["results"]:
        raise InputError("the file holds no result", Place(str(path)))
    return entries, len(content["results"])


def _replayed(entries: Sequence[tuple[str, Any]], options: Options, execution: Execution) -> list[Checked]:
    checked = [
        (Result(name, Place(), Verdict.UNKNOWN, findings=(Finding(Kind.NOT_SAVED),)), list[Fact]())
        for name, _ in entries
    ]
    saved = [at for at, (_, proof) in enumerate(entries) if proof is not None]
    answers = pool.run_jobs(
        f"{__name__}:replay_proof",
        [entries[at] for at in saved],
        seconds=hard_limit(options),
        jobs=execution.jobs or pool.cores(),
        megabytes=execution.memory,
    )
    for done, (index, answer) in enumerate(answers, 1):
        at = saved[index]
        checked[at] = (
            (replace(checked[at][0], findings=noted(answer.message)), []) if isinstance(answer, Failure) else answer
        )
        if execution.progress:
            execution.progress(done, len(saved))
    return checked


def replay_file(path: Path, options: Options, execution: Execution) -> Run:
    """Each statement is shown as the kernel checked it. Of the file's labels, only the ids are repeated."""
    entries, asked = _entries(path)
    checked = _replayed(entries, options, execution)
    # A file holds no proof of what was an axiom when it was written. The library's is replayed in its place.
    lacking = {name for result in _grounded(checked) for name in result.rests_on}
    if supplied := stored_proofs.beneath(lacking):
        checked += _replayed(list(supplied.items()), options, execution)
    results = list(_grounded(checked))
    return Run(tuple(results[:asked]), cited=tuple(results[asked:]), options=options)


@lru_cache(maxsize=1 << 14)
def _plain(term: Term) -> Term:
    """With `f` in place of `x -> f(x)`, which is the same function."""
    body = term.args[0] if term.op == "lam" else term
    if body.op == "app" and body.args[0].op == "var" and body.args[0].sort == term.sort and body is not term:
        function, point = body.args
        if point.op == "bound" and point.data[0] == 0:
            return function
    return term.with_args(map(_plain, term.args)) if term.args else term


def _alike(statements: Iterable[Term]) -> set[Term]:
    return set(map(_plain, statements))


def _grounded(checked: Sequence[Checked]) -> Iterator[Result]:
    """Builds up from the axioms, so that a circle of proofs grounds none of them."""
    grounded: dict[int, Result] = {}
    by_id: dict[str, list[Result]] = {}

    def source(fact: Fact) -> Result | None:
        for result in by_id.get(fact.name, ()):
            # A proof may show more than the fact states, such as that its sides are defined.
            shown = result.step and _alike(conjuncts(fact.claim)) <= _alike(conjuncts(result.step.claim))
            if result.step and shown and _alike(result.step.given) <= _alike(fact.given):
                return result
        return None

    size = None
    while size != len(grounded):
        size = len(grounded)
        for at, (result, facts) in enumerate(checked):
            if at not in grounded and result.verdict == Verdict.PROVED:
                sources = [found for found in map(source, facts) if found]
                if len(sources) == len(facts):
                    axioms = sorted({name for each in (result, *sources) for name in each.axioms})
                    trusted = sorted({name for each in (result, *sources) for name in each.trusted})
                    grounded[at] = replace(result, axioms=tuple(axioms), trusted=tuple(trusted))
                    by_id.setdefault(result.id, []).append(grounded[at])
    for at, (result, facts) in enumerate(checked):
        yield grounded.get(at) or replace(result, rests_on=tuple(fact.name for fact in facts if not source(fact)))
