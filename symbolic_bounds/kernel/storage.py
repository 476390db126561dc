"""Proofs as JSON, and their replay by the kernel alone."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ..language.definitions import expand
from ..language.errors import InputError
from ..language.sorts import Sort
from ..language.statements import Fact
from ..language.terms import Term
from .axioms import AXIOMS
from .checker import Certificate, check
from .proofs import Proof, Rejected

FORMAT = 1


class _Writer:
    def __init__(self) -> None:
        self.rows: list[Any] = []
        self._index: dict[Term, int] = {}

    def term(self, term: Term) -> int:
        if term not in self._index:
            row = [term.op, [self.term(arg) for arg in term.args], self.data(term.data)]
            self._index[term] = len(self.rows)
            self.rows.append(row)
        return self._index[term]

    def terms(self, terms: Iterable[Term]) -> list[int]:
        return [self.term(expand(term)) for term in terms]

    def data(self, value: Any) -> Any:
        if isinstance(value, Term):
            return {"term": self.term(expand(value))}
        if isinstance(value, Sort):
            return {"sort": [value.kind, self.data(value.parts), value.name]}
        if isinstance(value, Fraction):
            return {"ratio": [hex(value.numerator), hex(value.denominator)]}
        return [self.data(item) for item in value] if isinstance(value, tuple) else value


def save(proof: Proof, hypotheses: Iterable[Term], claim: Term, facts: Mapping[str, Fact]) -> dict[str, Any]:
    """The proof with the statement of each fact that it uses, so that it stands without the library."""
    writer, inferences = _Writer(), list(proof.nodes())
    position = {id(inference): k for k, inference in enumerate(inferences)}
    used = [facts[name] for name in dict.fromkeys(step.data[0] for step in inferences if step.rule == "fact")]
    return {
        "format": FORMAT,
        "hypotheses": writer.terms(hypotheses),
        "claim": writer.term(expand(claim)),
        "facts": {fact.name: writer.terms((*fact.given, fact.claim)) for fact in used},
        "inferences": [
            [step.rule, writer.term(step.conclusion), [position[id(p)] for p in step.premises], writer.data(step.data)]
            for step in inferences
        ],
        "terms": writer.rows,
    }


def _data(value: Any, terms: list[Term]) -> Any:
    match value:
        case {"term": index}:
            return terms[index]
        case {"sort": [kind, parts, name]}:
            return Sort(kind, _data(parts, terms), name)
        case {"ratio": [top, bottom]}:
            return Fraction(int(top, 16), int(bottom, 16))
        case list():
            return tuple(_data(item, terms) for item in value)
    return value


def load(saved: Mapping[str, Any]) -> tuple[Proof, list[Term], Term, dict[str, Fact]]:
    """The proof, its hypotheses, its claim, and the facts as it states them. Nothing is checked yet."""
    try:
        if saved["format"] != FORMAT:
            raise Rejected(f"the proof has format {saved['format']!r}, and this version reads format {FORMAT}")
        terms: list[Term] = []
        for op, args, data in saved["terms"]:
            terms.append(Term(op, tuple(terms[k] for k in args), _data(data, terms)))
        proofs: list[Proof] = []
        for rule, conclusion, premises, data in saved["inferences"]:
            proofs.append(Proof(rule, terms[conclusion], [proofs[k] for k in premises], _data(data, terms)))
        facts = {
            name: Fact(name, tuple(terms[k] for k in parts[:-1]), terms[parts[-1]])
            for name, parts in saved["facts"].items()
        }
        return proofs[-1], [terms[k] for k in saved["hypotheses"]], terms[saved["claim"]], facts
    except (LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError, InputError) as error:
        raise Rejected(f"the saved proof is damaged: {error!r}") from error


def same_statement(first: Fact, second: Fact) -> bool:
    return [*map(expand, (*first.given, first.claim))] == [*map(expand, (*second.given, second.claim))]


def replay(saved: Mapping[str, Any], known: Mapping[str, Fact] | None = None) -> Certificate:
    """Rechecks a saved proof. Each fact that it uses must be an axiom, or in `known`, with the same statement."""
    proof, hypotheses, claim, facts = load(saved)
    available = {**(known or {}), **AXIOMS}
    for name, fact in facts.items():
        if name not in available or not same_statement(fact, available[name]):
            raise Rejected(f"the proof rests on {name}, which is neither an axiom nor a known result as stated there")
    return check(proof, hypotheses, claim, facts)
