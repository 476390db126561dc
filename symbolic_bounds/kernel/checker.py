"""Checks a proof, inference by inference. A Certificate comes from here and from nowhere else."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..language.binding import bind, is_well_bound
from ..language.definitions import expand
from ..language.errors import InputError
from ..language.sorts import PROPOSITION
from ..language.statements import Fact
from ..language.terms import Term, node
from .algebra.polynomials import TooLarge
from .instances import instantiate
from .proofs import RULES, TRUSTS, Proof, Rejected
from .rules import arithmetic, derivatives, intervals, limits, linear, logic, monotone, shannon, signs  # noqa: F401  (the rules)
from .rules import independence as _independence  # noqa: F401  (more rules)
from .rules import means as _means  # noqa: F401


@dataclass(frozen=True)
class Certificate:
    """`claim` follows from these hypotheses and facts, if the kernel and the `trusted` programs are right."""

    claim: Term
    hypotheses: tuple[Term, ...]
    facts: tuple[str, ...]
    trusted: tuple[str, ...]


def _terms(data: Any) -> Iterator[Term]:
    if isinstance(data, Term):
        yield data
    elif isinstance(data, tuple):
        for item in data:
            yield from _terms(item)


def _is_valid(proof: Proof, facts: Mapping[str, Fact], open_before: frozenset[Term]) -> bool:
    conclusion, premises = proof.conclusion, [premise.conclusion for premise in proof.premises]
    if conclusion.sort != PROPOSITION or not all(map(is_well_bound, (conclusion, *_terms(proof.data)))):
        return False
    if proof.rule == "assume":
        return not premises
    if proof.rule == "implies_intro":
        return conclusion.op == "implies" and premises == [conclusion.args[1]]
    if proof.rule == "forall_intro":
        (name,), (body,) = proof.data, premises
        arbitrary = name.op == "var" and all(name not in assumption.free for assumption in open_before)
        return arbitrary and conclusion == node("forall", bind(name, body))
    if proof.rule == "fact":
        name, values = proof.data
        claim, conditions = instantiate(facts[name], dict(values))
        return claim == conclusion and all(logic.follows(condition, premises) for condition in conditions)
    return RULES[proof.rule](conclusion, premises, proof.data)


def check(proof: Proof, hypotheses: Iterable[Term], claim: Term, facts: Mapping[str, Fact]) -> Certificate:
    """Raises Rejected unless `proof` derives `claim` from `hypotheses` and instances of `facts`."""
    assumed: dict[int, frozenset[Term]] = {}
    used: dict[str, None] = {}
    trusted: set[str] = set()
    for inference in proof.nodes():
        still_open = frozenset().union(*(assumed[id(premise)] for premise in inference.premises))
        try:
            valid = _is_valid(inference, facts, still_open)
        except (ValueError, TypeError, LookupError, AttributeError, InputError, TooLarge) as error:
            raise Rejected(f"a malformed use of {inference.rule}: {error!r}") from error
        if not valid:
            raise Rejected(f"{inference.rule} does not give {inference.conclusion!r}")
        if inference.rule == "assume":
            still_open = frozenset([inference.conclusion])
        elif inference.rule == "implies_intro":
            still_open -= {inference.conclusion.args[0]}
        elif inference.rule == "fact":
            used[inference.data[0]] = None
        assumed[id(inference)] = still_open
        trusted.update(TRUSTS.get(inference.rule, ()))
    written = {expand(hypothesis): hypothesis for hypothesis in hypotheses}
    if proof.conclusion != expand(claim) or not assumed[id(proof)] <= written.keys():
        raise Rejected("the proof is of another claim, or assumes what is not given")
    needed = tuple(hypothesis for core, hypothesis in written.items() if core in assumed[id(proof)])
    return Certificate(claim, needed, tuple(used), tuple(sorted(trusted)))
