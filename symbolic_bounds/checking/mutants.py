"""Slips that an author could have made in a step. A mutant is usually false, but only checking it can tell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice, zip_longest
from zlib import crc32

from ..language.plain import to_plain
from ..language.statements import Step, grant
from ..language.terms import TWO, ZERO, Term, as_term, node

KINDS = ("constant", "sign", "exponent", "direction", "hypothesis")
_MOST_OF_A_KIND = 12
_DEEPEST_QUOTE, _LONGEST_QUOTE = 6, 30
_REVERSED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt", "eq": "lt", "ne": "eq"}
_SYMBOLS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "=", "ne": "!="}
_SIDES = ("left", "right")

Change = tuple[str, str, Term]  # its kind, what happened, and the new term


@dataclass(frozen=True)
class Mutant:
    step: Step  # its id is the original's, then "~", the kind and a number
    kind: str  # one of KINDS
    description: str  # such as "2 became 3 in x/2 on the right"
    dropped: Term | None = None  # the missing hypothesis


def mutants(step: Step, used: tuple[Term, ...] | None = None) -> list[Mutant]:
    """Distinct mutants with the kinds taking turns, so that any first few are a mixture. They depend on the step alone.

    With `used`, only those hypotheses are dropped.
    """
    by_kind: dict[str, list[Mutant]] = {kind: [] for kind in KINDS}
    seen = {step.claim}
    for kind, description, claim in _changes_of_claim(step.claim):
        if claim not in seen and len(by_kind[kind]) < _MOST_OF_A_KIND:
            seen.add(claim)
            changed = _with_claim(step, claim, f"{kind}{len(by_kind[kind]) + 1}")
            by_kind[kind].append(Mutant(changed, kind, description))
    by_kind["hypothesis"] = [mutant for mutant in dropped_hypotheses(step) if used is None or mutant.dropped in used]
    first = crc32(step.id.encode(errors="replace")) % len(KINDS)
    turns = zip_longest(*(by_kind[kind] for kind in KINDS[first:] + KINDS[:first]))
    return [mutant for mutant in chain.from_iterable(turns) if mutant is not None]


def dropped_hypotheses(step: Step) -> list[Mutant]:
    """The step without each of its hypotheses in turn."""
    found = []
    for number, dropped in enumerate(dict.fromkeys(step.given), 1):
        kept = tuple(hypothesis for hypothesis in step.given if hypothesis != dropped)
        changed = replace(_renamed(step, f"hypothesis{number}"), given=kept)
        found.append(Mutant(changed, "hypothesis", f"the hypothesis {to_plain(dropped)} was dropped", dropped))
    return found


def _renamed(step: Step, suffix: str) -> Step:
    return replace(step, id=f"{step.id}~{suffix}", assumed=False, erratum="", witness=())


def _with_claim(step: Step, claim: Term, suffix: str) -> Step:
    """A claim that was granted the finiteness of its own terms still is."""
    granted = step.granted
    if granted == grant(step.claim):
        granted = tuple(dict.fromkeys(granted + grant(claim)))
    return replace(_renamed(step, suffix), claim=claim, granted=granted)


def _with_argument(term: Term, position: int, argument: Term) -> Term:
    return term.with_args((*term.args[:position], argument, *term.args[position + 1 :]))


def _changes_of_claim(claim: Term) -> Iterator[Change]:
    """Changes to what the claim asserts, not to the conditions inside it."""
    if claim.op in _REVERSED and claim.args[0].sort.is_numeric:
        yield from _changes_of_relation(claim)
        return
    asserted = {"and": range(len(claim.args)), "implies": [1], "iff": [1], "ae": [0], "forall": [0], "lam": [0]}
    for position in asserted.get(claim.op, ()):
        for kind, description, part in _changes_of_claim(claim.args[position]):
            yield kind, description, _with_argument(claim, position, part)


def _changes_of_relation(relation: Term) -> Iterator[Change]:
    other = _REVERSED[relation.op]
    yield "direction", f"{_SYMBOLS[relation.op]} became {_SYMBOLS[other]}", Term(other, relation.args)
    larger = int(relation.op not in ("ge", "gt"))
    for side in (1, 0):
        for kind, description, part in islice(_changes_of_value(relation.args[side]), 8 * _MOST_OF_A_KIND):
            yield kind, f"{description} on the {_SIDES[side]}", _with_argument(relation, side, part)
    if (value := relation.args[larger]) != ZERO:
        yield "constant", f"the {_SIDES[larger]} side was halved", _with_argument(relation, larger, value / 2)
        if value.op != "neg":
            yield "sign", f"the {_SIDES[larger]} side was negated", _with_argument(relation, larger, -value)


def _changes_of_value(term: Term, parent: Term | None = None) -> Iterator[Change]:
    """Outermost first. A number alone would not say where the change is, so it is quoted in its parent."""
    for kind, description, changed in _changes_here(term):
        quoted = parent if term.op == "num" else term
        text = to_plain(quoted) if quoted is not None and not quoted.loose and quoted.depth < _DEEPEST_QUOTE else ""
        yield kind, f"{description} in {text}" if 0 < len(text) <= _LONGEST_QUOTE else description, changed
    for position in _open_positions(term):
        in_exponent = (term.op, position) == ("pow", 1)
        for kind, description, part in _changes_of_value(term.args[position], term):
            yield "exponent" if in_exponent else kind, description, _with_argument(term, position, part)


def _open_positions(term: Term) -> range:
    """An abbreviation is shown by name, so a change inside it could not be seen. Indices and ranges are left alone."""
    if term.op in ("named", "app", "slice", "update"):
        return range(0)
    return range(1 if term.op in ("sum", "product", "max_over", "min_over") else len(term.args))


def _changes_here(term: Term) -> Iterator[Change]:
    if term.op == "num":
        changed = as_term(term.data + 1 if term.data.denominator == 1 else Fraction(2) * term.data)
        yield "constant", f"{to_plain(term)} became {to_plain(changed)}", changed
    elif term.op == "neg":
        yield "sign", "a minus sign was lost", term.args[0]
    elif term.op == "add" and term.args[1].op != "neg":
        yield "sign", "a plus became a minus", term.args[0] - term.args[1]
    elif term.op == "mul" and term.args[0] == TWO:
        yield "constant", "a factor 2 was lost", term.args[1]
    elif term.op == "sqrt":
        yield "exponent", "a square root was lost", term.args[0]
    elif term.op == "pow" and term.args[1].op != "num":
        yield "exponent", "an exponent was doubled", node("pow", term.args[0], 2 * term.args[1])
    elif term.op == "pow":
        yield "exponent", f"the exponent {to_plain(term.args[1])} was lost", term.args[0]
