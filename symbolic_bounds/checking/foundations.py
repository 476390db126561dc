"""Rechecks the library from the axioms. Run as a module, it rewrites the record of what each lemma rests on."""

import json
import sys
from importlib.resources import files
from pathlib import Path

from ..library import catalogue
from .symbolic import prove_step

SECONDS = 60


class Unproved(Exception):
    """A lemma's proof no longer goes through."""


def recheck(name: str) -> dict[str, list[str]]:
    """Proves each step of a lemma from the facts before it, and returns the axioms and programs relied on."""
    derivation, earlier = catalogue.lemmas()[name].derivation(), catalogue.facts_before(name)
    # A step can cite only a step that was written before it, so only the lemma itself could close a circle.
    citable = {*earlier, *(step.id for step in derivation.steps[:-1])}
    axioms: set[str] = set()
    trusted: set[str] = set()
    for step in derivation.steps:
        attempt = prove_step(step, SECONDS, earlier)
        if not attempt.proved or not set(attempt.cites) <= citable:
            raise Unproved(f"{step.place}: {step.id}: {attempt.message or 'it cites a later result'}")
        for cited in filter(earlier.__contains__, attempt.facts):
            record = catalogue.foundations().get(cited, {})
            axioms.update([cited] if catalogue.is_axiom(cited) else record.get("axioms", ()))
            trusted.update(record.get("trusted", ()))
        trusted.update(attempt.trusted)
    return {"axioms": sorted(axioms), "trusted": sorted(trusted)}


def main(names: list[str]) -> int:
    records, failures = catalogue.foundations(), 0
    for name in names or catalogue.lemmas():
        try:
            records[name] = recheck(name)
        except Unproved as error:
            print(error)
            failures += 1
    lines = [f"{json.dumps(name)}: {json.dumps(records[name])}" for name in catalogue.lemmas() if name in records]
    Path(str(files("symbolic_bounds.library")), "foundations.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
