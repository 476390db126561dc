"""Slips that an author could have made in a step. A mutant is usually false, but only checking it can tell."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple
from zlib import crc32

from ...language.plain import to_plain
from ...language.statements import Step, grant
from ...language.terms import TWO, ZERO, Term, as_term, node

KINDS = ("constant", "sign", "exponent", "direction", "hypothesis")
_MOST_OF_A_KIND = 12
_DEEPEST_QUOTE, _LONGEST_QUOTE = 8, 30
_REVERSED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt", "eq": "eq", "ne": "eq"}
_SYMBOLS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "=", "ne": "!="}
_SIDES = ("left", "right")

_RISING = ("add", "sqrt", "exp", "log", "log2", "min", "max", "lam")  # in every argument
_RISING_IN_FIRST = ("pow", "E", "esssup", "sum", "product", "integral", "sup", "inf", "max_over", "min_over")


class _Change(NamedTuple):
    kind: str
    description: str
    term: Term
    weakens: bool = False  # so it seems, with every name positive; the mutant is then likely to be true
    is_blunt: bool = False
    where: str = ""


@dataclass(frozen=True)
class Mutant:
    step: Step  # its id is the original's, then "~", the kind and a number
    kind: str  # one of KINDS
    description: str  # such as "2 became 3 in x/2 on the right"
    dropped: Term | None = None  # the missing hypothesis
    is_blunt: bool = False  # the relation or a whole side is changed, which is easy to see
    slip: str = ""  # the description without its place, such as "2 became 3"


def mutants(step: Step, used: tuple[Term, ...] | None = None) -> list[Mutant]:
    """Distinct mutants that depend on the step alone. With `used`, only those hypotheses are dropped.

    The kinds take turns, so that any first few are a mixture. Changes that seem to weaken the claim come last.
    """
    by_kind: dict[str, list[Mutant]] = {kind: [] for kind in KINDS}
    seen, made, weaker = {step.claim}, Counter[str](), list[Mutant]()
    for kind, slip, claim, weakens, is_blunt, where in _changes_of_claim(step.claim):
        if claim not in seen and made[kind] < _MOST_OF_A_KIND:
            seen.add(claim)
            made[kind] += 1
            changed = _with_claim(step, claim, f"{kind}{made[kind]}")
            mutant = Mutant(changed, kind, slip + where, is_blunt=is_blunt, slip=slip)
            (weaker if weakens else by_kind[kind]).append(mutant)
    by_kind["hypothesis"] = [mutant for mutant in dropped_hypotheses(step) if used is None or mutant.dropped in used]
    first = crc32(step.id.encode(errors="replace")) % len(KINDS)
    turns = zip_longest(*(by_kind[kind] for kind in KINDS[first:] + KINDS[:first]))
    return [mutant for mutant in chain.from_iterable(turns) if mutant is not None] + weaker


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


def _changes_of_claim(claim: Term) -> Iterator[_Change]:
    """Changes to what the claim asserts, not to the conditions inside it."""
    if claim.op in _REVERSED and claim.args[0].sort.is_numeric:
        yield from _changes_of_relation(claim)
        return
    asserted = {"and": range(len(claim.args)), "implies": [1], "iff": [1], "ae": [0], "forall": [0], "lam": [0]}
    for position in asserted.get(claim.op, ()):
        for change in _changes_of_claim(claim.args[position]):
            yield change._replace(term=_with_argument(claim, position, change.term))


def _changes_of_relation(relation: Term) -> Iterator[_Change]:
    other = _REVERSED[relation.op]
    if relation.op != "eq":  # an equation has no direction to get wrong
        yield _Change(
            "direction", f"{_SYMBOLS[relation.op]} became {_SYMBOLS[other]}", Term(other, relation.args), is_blunt=True
        )
    rightwards = {"le": 1, "lt": 1, "ge": -1, "gt": -1}.get(relation.op, 0)
    for side, slack in ((1, rightwards), (0, -rightwards)):
        for change in islice(_changes_of_value(relation.args[side], slack), 8 * _MOST_OF_A_KIND):
            where = f"{change.where} on the {_SIDES[side]}"
            yield change._replace(where=where, term=_with_argument(relation, side, change.term))
    larger = int(rightwards >= 0)
    if (value := relation.args[larger]) != ZERO:
        weakens = rightwards != 0 and _apparent_sign(value) < 0
        for kind, verb, changed in [
            ("constant", "halved", value / 2),
            *[("sign", "negated", -value)] * (value.op != "neg"),
        ]:
            yield _Change(
                kind,
                f"the {_SIDES[larger]} side was {verb}",
                _with_argument(relation, larger, changed),
                weakens,
                is_blunt=True,
            )


def _apparent_sign(term: Term) -> int:
    if term.op in ("mul", "div"):
        return _apparent_sign(term.args[0]) * _apparent_sign(term.args[1])
    return -_apparent_sign(term.args[0]) if term.op == "neg" else 1


def _apparent_slope(term: Term, position: int) -> int:
    """1 or -1 when the term seems to rise or fall with that argument, and 0 when there is no telling."""
    if term.op in ("mul", "div"):
        return _apparent_sign(term.args[1 - position]) * (-1 if (term.op, position) == ("div", 1) else 1)
    if term.op == "neg":
        return -1
    return int(term.op in _RISING or (term.op in _RISING_IN_FIRST and position == 0))


def _changes_of_value(term: Term, slack: int, parent: Term | None = None) -> Iterator[_Change]:
    """Outermost first. `slack` is 1 when a larger term seems to weaken the claim, and -1 when a smaller one does."""
    quoted = parent if term.op in ("num", "neg") else term  # alone, these would not say where the change is
    for change in _changes_here(term, slack):
        text = to_plain(quoted) if quoted is not None and not quoted.loose and quoted.depth < _DEEPEST_QUOTE else ""
        yield (change._replace(where=f" in {text}") if 0 < len(text) <= _LONGEST_QUOTE else change)
    for position in _open_positions(term):
        inner = slack * _apparent_slope(term, position)
        for change in _changes_of_value(term.args[position], inner, parent if term.op == "neg" else term):
            kind = "exponent" if (term.op, position) == ("pow", 1) else change.kind
            yield change._replace(kind=kind, term=_with_argument(term, position, change.term))


def _open_positions(term: Term) -> range:
    """An abbreviation is shown by name, so a change inside it could not be seen. Indices and ranges are left alone."""
    if term.op in ("named", "app", "slice", "update"):
        return range(0)
    return range(1 if term.op in ("sum", "product", "max_over", "min_over") else len(term.args))


def _changes_here(term: Term, slack: int) -> Iterator[_Change]:
    if term.op == "num":
        value, is_whole = term.data, term.data.denominator == 1
        if slack > 0:
            # A lost 2 is a change of its own.
            changed = as_term(value * 3 / 4 if value == 2 else value - 1 if is_whole and value != 1 else value / 2)
        else:
            changed = as_term(value + 1 if is_whole else 2 * value)
        yield _Change("constant", f"{to_plain(term)} became {to_plain(changed)}", changed)
    elif term.op == "neg":
        yield _Change("sign", "a minus sign was lost", term.args[0], slack > 0)
    elif term.op == "add" and term.args[1].op != "neg":
        yield _Change(
            "sign", "a plus became a minus", term.args[0] - term.args[1], slack * _apparent_sign(term.args[1]) < 0
        )
    elif term.op == "mul" and term.args[0] == TWO:
        yield _Change("constant", "a factor 2 was lost", term.args[1], slack * _apparent_sign(term) < 0)
    elif term.op == "sqrt":
        yield _Change("exponent", "a square root was lost", term.args[0])
    elif term.op == "pow" and term.args[1].op != "num":
        yield _Change("exponent", "an exponent was doubled", node("pow", term.args[0], 2 * term.args[1]))
    elif term.op == "pow":
        yield _Change("exponent", f"the exponent {to_plain(term.args[1])} was lost", term.args[0])
