"""Proofs stored beside a paper's supporting lemmas, which the kernel replays in place of a search.

Nothing in the file is believed: a proof is checked against the step and the facts as they are stated today.
"""

import json
import lzma
from functools import cache
from pathlib import Path
from time import process_time
from typing import Any

from ...kernel import storage
from ...kernel.checker import check
from ...kernel.proofs import Rejected
from ...language.definitions import expand
from ...language.plain import to_plain
from ...language.statements import Step, definedness
from ...language.terms import TRUE
from ...library import catalogue
from ...provers.search import cited_results
from ..results import Result, Verdict

FILE_NAME = "supporting_proofs.json.xz"


@cache
def proofs_in(folder: Path) -> dict[str, Any]:
    """By the id of a step. Empty when the file is missing or damaged."""
    try:
        return dict(json.loads(lzma.decompress((folder / FILE_NAME).read_bytes())))
    except (OSError, lzma.LZMAError, ValueError, TypeError):
        return {}


def write(folder: Path, proofs: dict[str, Any]) -> None:
    (folder / FILE_NAME).write_bytes(lzma.compress(json.dumps(proofs, separators=(",", ":")).encode()))
    proofs_in.cache_clear()


def replayed(step: Step) -> Result | None:
    """None unless the folder of the step's file holds a proof of it that the kernel accepts."""
    if not step.in_theorem or step.granted or step.erratum or step.assumed:
        return None
    if (saved := proofs_in(Path(step.place.file).parent).get(step.id)) is None:
        return None
    started, cited = process_time(), cited_results(step)
    facts, defined = {**catalogue.facts(), **cited}, definedness(expand(step.claim), step.is_scalar)
    claim = step.claim if defined == TRUE else step.claim & defined
    try:
        proof = storage.load(saved)[0]
        certificate = check(proof, step.hypotheses, claim, facts)
    except Rejected:
        return None
    named = [name for name in certificate.facts if name not in cited]
    records = [catalogue.foundations().get(name, {}) for name in named]
    return Result(
        step.id,
        step.place,
        Verdict.PROVED,
        step,
        to_plain(step.claim),
        rules=certificate.facts,
        axioms=tuple(sorted({*filter(catalogue.is_axiom, named)}.union(*(each.get("axioms", ()) for each in records)))),
        trusted=tuple(sorted({*certificate.trusted}.union(*(each.get("trusted", ()) for each in records)))),
        cites=tuple(name for name in certificate.facts if name in cited),
        hypotheses_used=certificate.hypotheses,
        proof=storage.save(proof, certificate.hypotheses, claim, facts),
        seconds=process_time() - started,
    )
