"""A file of proofs that stands on the axioms alone: those of a run, and of every library fact under them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..language.errors import InputError, Place
from ..language.statements import Fact, Step
from ..language.terms import conjuncts
from . import pool
from .claims import read_text
from .files import write_atomically
from .results import InternalError, Options, Result, Run, Verdict
from .runner import Execution, hard_limit, judge_steps
from .worker import Failure

FORMAT = 1
_LEMMA_OPTIONS = Options(timeout=60.0)


def prove_lemma_step(step: Step, options: Options) -> Result:
    """A job for a worker. The step's tag names its lemma, whose proof may use only the facts before it."""
    from ..library.catalogue import facts_before
    from .symbolic import prove_step

    attempt = prove_step(step, options.timeout, facts_before(step.tag))
    if not attempt.proved:
        raise InternalError(f"the library's own proof failed: {attempt.message}")
    return Result(step.id, step.place, Verdict.PROVED, proof=attempt.proof)


def _library_proofs(results: Sequence[Result], execution: Execution) -> list[Result]:
    from ..library.catalogue import derivation

    found: list[Result] = []
    seen: set[str] = set()
    while names := sorted({name for result in results if result.proof for name in result.proof["facts"]} - seen):
        seen.update(names)
        steps = [replace(step, tag=name) for name in names if (proof := derivation(name)) for step in proof.steps]
        results = judge_steps(steps, _LEMMA_OPTIONS, execution, f"{__name__}:prove_lemma_step")
        found += results
    return found


def save_proofs(run: Run, path: Path, execution: Execution | None = None) -> None:
    """A result with no proof is listed without one, so that a replay shows what is missing."""
    beneath = [*run.cited, *_library_proofs([*run.results, *run.cited], execution or Execution())]
    content = {
        "format": FORMAT,
        "results": [{"id": result.id, "proof": result.proof} for result in run.results],
        "lemmas": [{"id": result.id, "proof": result.proof} for result in beneath if result.proof],
    }
    write_atomically(path, json.dumps(content, separators=(",", ":")).encode())


def replay_proof(identifier: str, proof: Any) -> tuple[Result, list[Fact]]:
    """A job for a worker: the kernel's verdict, and what the proof takes for granted beside the axioms."""
    from ..kernel import storage
    from ..kernel.axioms import AXIOMS
    from ..kernel.proofs import Rejected
    from ..language.plain import to_plain

    try:
        stated = storage.load(proof)[3]
        certificate = storage.replay(proof, stated)
    except Rejected as error:
        return Result(identifier, Place(), Verdict.UNKNOWN, message=f"the kernel rejects the proof: {error}"), []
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


def replay_file(path: Path, options: Options, execution: Execution) -> Run:
    """Each statement is shown as the kernel checked it. Of the file's labels, only the ids are repeated."""
    entries, asked = _entries(path)
    checked = [
        (Result(name, Place(), Verdict.UNKNOWN, message="no proof was saved"), list[Fact]()) for name, _ in entries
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
        checked[at] = (replace(checked[at][0], message=answer.message), []) if isinstance(answer, Failure) else answer
        if execution.progress:
            execution.progress(done, len(saved))
    results = list(_grounded(checked))
    return Run(tuple(results[:asked]), cited=tuple(results[asked:]), options=options)


def _grounded(checked: Sequence[tuple[Result, list[Fact]]]) -> Iterator[Result]:
    """Builds up from the axioms, so that a circle of proofs grounds none of them."""
    grounded: dict[int, Result] = {}
    by_id: dict[str, list[Result]] = {}

    def source(fact: Fact) -> Result | None:
        for result in by_id.get(fact.name, ()):
            # A proof may show more than the fact states, such as that its sides are defined.
            shown = result.step and set(conjuncts(fact.claim)) <= set(conjuncts(result.step.claim))
            if result.step and shown and set(result.step.given) <= set(fact.given):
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
