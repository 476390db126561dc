"""Replays the library's stored proofs against today's statements.

Run as a module, it searches for the proofs that are missing or stale, and rewrites the record of what each lemma
rests on. Names limit it to those lemmas.
"""

import json
import sys
from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Any

from ...kernel import storage
from ...kernel.checker import Certificate
from ...kernel.instances import instantiate
from ...kernel.proofs import Proof, Rejected
from ...language.definitions import expand
from ...language.statements import Fact, Step, definedness
from ...library import catalogue, stored_proofs
from ...library.arguing import INFERENCE
from ..running.citations import cited_facts

SECONDS = 60
_PROPOSITIONAL = (0, "smt")  # the effort and the strategy for Z3
Record = dict[str, list[str]]


class Unproved(Exception):
    """A step of a lemma has no proof that the kernel accepts."""

    def __init__(self, step: Step, why: str) -> None:
        super().__init__(f"{step.place}: {step.id}: {why}")


def steps_of(name: str) -> Iterator[tuple[Step, dict[str, Fact]]]:
    """Each step of a lemma, with all that it may use: the facts before the lemma, and the steps before itself."""
    usable, derivation = catalogue.facts_before(name), catalogue.lemmas()[name].derivation()
    inner = {step.id: step for step in derivation.steps[:-1]}
    # A chain is shown in one piece, though a line of it may cite a step that is shown after it.
    cites = {key: [fact.name for fact in cited_facts(step) if fact.name in inner] for key, step in inner.items()}
    for step in (*map(inner.__getitem__, TopologicalSorter(cites).static_order()), derivation.conclusion):
        yield step, usable
        usable = {**usable, step.id: step.as_fact()}


def _replayed(step: Step, saved: Any, usable: Mapping[str, Fact]) -> Certificate:
    if saved is None:
        raise Unproved(step, "no proof is stored")
    try:
        _, given, claim, _ = storage.load(saved)
        stated = expand(step.claim)
        if given != list(map(expand, step.hypotheses)) or claim not in (stated, expand(stated & definedness(stated))):
            raise Unproved(step, "the stored proof is of another statement")
        return storage.replay(saved, usable)
    except Rejected as error:
        raise Unproved(step, str(error)) from error


def recheck(name: str) -> Record:
    """The axioms and programs under a lemma's stored proof. For the lemmas before it, the record is believed."""
    proofs, axioms, trusted = stored_proofs.read(name), set[str](), set[str]()
    for step, usable in steps_of(name):
        certificate = _replayed(step, proofs.get(step.id), usable)
        records = [catalogue.foundations().get(cited, {}) for cited in certificate.facts]
        axioms.update(filter(catalogue.is_axiom, certificate.facts), *(each.get("axioms", ()) for each in records))
        trusted.update(certificate.trusted, *(each.get("trusted", ()) for each in records))
    return {"axioms": sorted(axioms), "trusted": sorted(trusted)}


def _inferred(step: Step) -> Any:
    """One inference, from the cited steps as they stand."""
    rule, *reasons = step.reasons
    cited, given = [reason.result for reason in reasons if reason.result], [Proof("assume", h) for h in step.hypotheses]
    premises = []
    for fact in cited:
        values = {name: name for name in sorted(fact.variables, key=lambda name: name.key)}
        premises.append(Proof("fact", instantiate(fact, values)[0], given, (fact.name, tuple(values.items()))))
    name = rule.name.removeprefix(INFERENCE)
    data = _PROPOSITIONAL if name == "arithmetic" else tuple(expand(value) for _, value in rule.values)
    proof = Proof(name, step.claim, premises, data)
    return storage.save(proof, step.hypotheses, step.claim, {fact.name: fact for fact in cited})


def _searched(step: Step, library: Mapping[str, Fact]) -> Any:
    from ..steps.proving import prove_step

    attempt = prove_step(step, SECONDS, library)
    if attempt.proof is None:
        raise Unproved(step, "no proof was found")
    proof, _, claim, facts = storage.load(attempt.proof)
    if attempt.contradictory:  # a case that cannot arise
        proof, claim = Proof("logic", step.claim, [proof]), step.claim
    return storage.save(proof, step.hypotheses, claim, facts)


def renew(name: str) -> None:
    """Keeps each stored proof that still replays, so that the files change no more than they must."""
    before, proofs = stored_proofs.read(name), {}
    for step, usable in steps_of(name):
        proofs[step.id] = before.get(step.id)
        try:
            _replayed(step, proofs[step.id], usable)
        except Unproved:
            is_inference = step.reasons and step.reasons[0].name.startswith(INFERENCE)
            proofs[step.id] = _inferred(step) if is_inference else _searched(step, catalogue.facts_before(name))
    if proofs != before:
        stored_proofs.write(name, proofs)


def main(names: list[str]) -> int:
    if unknown := sorted(set(names) - catalogue.lemmas().keys()):
        print(f"no lemma is named {', '.join(unknown)}", file=sys.stderr)
        return 2
    records, failures = catalogue.foundations(), 0
    for name in (name for name in catalogue.lemmas() if name in names or not names):
        try:
            try:
                records[name] = recheck(name)
            except Unproved:
                renew(name)
                records[name] = recheck(name)
                print(f"stored {name}", flush=True)
        except Unproved as error:
            print(error, flush=True)
            failures += 1
    for name in stored_proofs.names() - catalogue.lemmas().keys():
        stored_proofs.path_of(name).unlink()
    lines = [f"{json.dumps(name)}: {json.dumps(records[name])}" for name in catalogue.lemmas() if name in records]
    stored_proofs.FOLDER.with_name("foundations.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
