"""What the relations near a step give, when each is solved for one quantity and that is put into the step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter

from .parts import Part, combined, number
from .reasons import Reason

_MOST_REASONS, _BRANCHES, _MOST_DERIVATIONS = 3, 3, 3
_ARITHMETIC = ("add", "neg", "mul", "div", "group", "number", "pow")
_SLACK = Part("mul", (number(Fraction(1, 64)), Part("name", (), "delta_slack")))
_INVERSES = {"exp": "ln", "ln": "exp"}


def _undone(part: Part, position: int, value: Part) -> Part | None:
    """The value of one operand, from that of the whole."""
    rest = part.args[:position] + part.args[position + 1 :]
    match part.op, position:
        case "group", _:
            return value
        case "neg", _:
            return Part("neg", (value,))
        case "add", _:
            return Part("add", (value, Part("neg", (combined("add", rest),))))
        case "mul", _:
            return Part("div", (value, combined("mul", rest)))
        case "div", _:
            return Part("div", (rest[0], value)) if position else Part("mul", (value, rest[0]))
        case "pow", 0:
            return Part("pow", (value, Part("div", (number(1), rest[0]))))
        case "pow", 1:
            return Part("call", (value, rest[0]), "log")
        case "call", 0 if part.text == "sqrt" and not rest:  # the root of a square of a root, so that it has a domain
            return Part("pow", (Part("call", (value,), "sqrt"), number(4)))
        case "call", 0 if part.text in _INVERSES:
            return Part("call", (value,), _INVERSES[part.text])
        case "call", 0 if part.text == "log":
            scale = Part("call", (Part("name", (), "e"), *rest), "log")
            return Part("call", (Part("div", (value, scale)),), "exp")
    return None


def _solutions(part: Part, value: Part, cost: int = 0) -> Iterator[tuple[int, Part, Part]]:
    """Each quantity in it, with its value if the whole has that value. Roots and logarithms cost more."""
    if part.op not in _ARITHMETIC and part.text not in ("sqrt", "log", *_INVERSES):
        yield cost, part, value
        return
    for position, arg in enumerate(part.args):
        if arg.atoms and (inner := _undone(part, position, value)):
            yield from _solutions(arg, inner, cost + {"mul": 1, "div": 2, "pow": 3, "call": 4}.get(part.op, 0))


def _solved(reason: Reason, slack: Part | None = None) -> list[tuple[int, Part, Part]]:
    old, new = reason.old, reason.new
    if slack is None or not reason.direction:
        return [*_solutions(old, new), *_solutions(new, old)]
    less, more = (Part("neg", (slack,)), slack)[:: reason.direction]
    return [*_solutions(old, Part("add", (new, less))), *_solutions(new, Part("add", (old, more)))]


def _keys(*parts: Part) -> set[int]:
    return {each.key for part in parts for _, each in part.walk()}


@dataclass(frozen=True)
class Derivation:
    uses: tuple[tuple[Reason, int], ...]  # each with which of its solutions is taken

    @property
    def reasons(self) -> list[Reason]:
        return [reason for reason, _ in self.uses]

    def meanings(self, *, is_tight: bool = True) -> dict[int, Part]:
        solutions = (_solved(reason, None if is_tight else _SLACK)[at] for reason, at in self.uses)
        return {quantity.key: value for _, quantity, value in solutions}


def derivations(left: Part, right: Part, reasons: Sequence[Reason]) -> list[Derivation]:
    """The shortest that leave no quantity loose, which is to say in one place alone."""
    found: dict[frozenset[int], Derivation] = {}
    for quantities in (attrgetter("wholes"), attrgetter("atoms")):
        for each in _derivations(left, right, reasons, quantities):
            found.setdefault(frozenset(map(id, each.reasons)), each)
    return sorted(found.values(), key=lambda each: len(each.uses))[:_MOST_DERIVATIONS]


def _derivations(
    left: Part, right: Part, reasons: Sequence[Reason], quantities: Callable[[Part], frozenset[int]]
) -> list[Derivation]:
    found, listed = [], [(quantities(each.old) | quantities(each.new), each) for each in reasons]

    def extend(
        uses: tuple[tuple[Reason, int], ...], loose: frozenset[int], seen: frozenset[int], keys: set[int]
    ) -> None:
        taken = {_solved(reason)[at][1].key for reason, at in uses}
        useful = ((own, each) for own, each in listed if own & loose and all(each is not used for used, _ in uses))
        options = [((loose - own) | (own - seen), own, each) for own, each in useful]
        options = [each for each in options if len(each[0]) <= min(len(loose), 3 * (_MOST_REASONS - len(uses) - 1))]
        for rest, own, reason in sorted(options, key=lambda each: len(each[0]))[:_BRANCHES]:
            if not taken.isdisjoint(_keys(reason.old, reason.new)):  # that could close a circle
                continue
            solutions = [
                (cost, -quantity.size, at, value)
                for at, (cost, quantity, value) in enumerate(_solved(reason))
                if quantity.key in keys and quantities(quantity) & loose and quantity.key not in _keys(value)
            ]
            if solutions:
                *_, at, value = min(solutions, key=lambda each: each[:3])
                more = (*uses, (reason, at))
                if rest:
                    extend(more, rest, seen | own, keys | _keys(value))
                else:
                    found.append(Derivation(more))

    extend((), quantities(left) ^ quantities(right), quantities(left) | quantities(right), _keys(left, right))
    return found
