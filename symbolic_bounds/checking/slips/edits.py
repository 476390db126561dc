"""The small edits that could undo a slip in one line, each as a new sketch and as new tokens."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import TypeAlias

from .parts import AVERAGES, BINDERS, NOWHERE, Part, Path, Span, combined, number

Piece: TypeAlias = str | Span  # new LaTeX, or some of the author's tokens
Solver: TypeAlias = Callable[[Callable[[Fraction], "Edit"]], Sequence[Fraction]]  # values for a constant in a line
REVERSED = {"\\le": "\\ge", "\\ge": "\\le", "<": ">", ">": "<"}
_REVERSED_EVENT = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}
_OTHER_OPERATORS = {"\\max": ("min", "sum"), "\\min": ("max",), "\\sum": ("prod",), "\\prod": ("sum",)}
_LONGEST_FACTOR = 7
_ATOMIC = ("name", "number", "unknown", "group", "norm")


class Change(Enum):
    """From the commonest slip to the rarest."""

    SIGN = auto()
    CONSTANT = auto()
    DIRECTION = auto()
    COEFFICIENT = auto()
    EXPONENT = auto()
    INVERSION = auto()
    OPERATOR = auto()
    OFFSET = auto()
    INDEX = auto()
    FACTOR = auto()
    TERM = auto()
    FUNCTION = auto()
    ARGUMENTS = auto()
    NAME = auto()


@dataclass(frozen=True, eq=False)
class Edit:
    change: Change
    line: int  # which side of the chain
    sketch: Part  # of the whole side, after the edit
    span: Span
    pieces: tuple[Piece, ...]  # they take the place of the span, perhaps in brackets
    path: Path = ()
    moved: Part | None = None  # the term or factor that is put in or left out
    is_inner: bool = False  # among the arguments of an unknown function, which may hide it
    is_turn: bool = False  # it turns round the relation before the line

    @property
    def is_negation(self) -> bool:
        """It puts a minus sign in front, where one is seldom lost."""
        return self.pieces[:1] == ("-",) and len(self.pieces) > 1

    @property
    def is_arithmetical(self) -> bool:
        """Another could be undone by a fact about the quantities: that one is 0, or 1, or equal to another."""
        return self.change.value <= Change.OFFSET.value and not self.is_inner


def written(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"\\frac{{{value.numerator}}}{{{value.denominator}}}"


def _as_factor(part: Part) -> tuple[Piece, ...]:
    return ("(", part.span, ")") if part.op in ("add", "neg") else (part.span,)


def _complement(part: Part) -> Part:
    return Part("add", (number(1), Part("neg", (part,))))


def _is_number(part: Part) -> bool:
    return (part.args[0] if part.op == "neg" else part).op == "number"


class Editor:
    def __init__(self, texts: Sequence[str], line: int, sketch: Part, beside: Sequence[Part], solve: Solver) -> None:
        """`beside` are the parts of other lines that this one may have lost."""
        self.texts, self.line, self.sketch, self.beside, self.solve = texts, line, sketch, beside, solve
        self.path: Path = ()
        self.is_inner = False

    def edits(
        self,
        is_settled: Callable[[Part], bool] = lambda _: False,
        is_defined: Callable[[Part], object] = lambda _: False,
    ) -> Iterator[Edit]:
        """The outermost first, since the search may be cut short. None inside a part that `is_settled`."""
        waiting: deque[tuple[Path, Part, Part | None, bool]] = deque([((), self.sketch, None, False)])
        while waiting:
            self.path, part, parent, is_index = waiting.popleft()
            path, self.is_inner = self.path, is_index
            if part.span != NOWHERE:
                yield from self._of_part(part, parent, is_index)
            if parent is None or not is_settled(part):
                for position in range(len(part.args)):
                    if part.op not in BINDERS or position != 1:
                        is_inner = (
                            is_index
                            or (part.op == "unknown" and not is_defined(part))
                            or (part.op in (*BINDERS, *AVERAGES) and position > 0)
                        )
                        waiting.append(((*path, position), part.args[position], part, is_inner))

    def _edit(self, change: Change, new: Part, span: Span, *pieces: Piece, moved: Part | None = None) -> Edit:
        return Edit(
            change, self.line, self.sketch.replaced(self.path, new), span, pieces, self.path, moved, self.is_inner
        )

    def _for_values(self, made: Callable[[Fraction], Edit], *usual: Fraction | int) -> dict[Fraction, Edit]:
        solved = () if self.is_inner else self.solve(made)
        return {value: made(value) for value in (*solved, *map(Fraction, usual)) if value > 0}

    def _of_part(self, part: Part, parent: Part | None, is_index: bool) -> Iterator[Edit]:
        around = parent.op if parent else ""
        is_subscript = around == "unknown" and parent is not None and "(" not in parent.text
        is_base = around == "pow" and self.path[-1] == 0
        is_label = is_subscript or (around in BINDERS and self.path[-1] > 0)
        is_term = around not in ("mul", "div") and not is_base and not is_label and part.op not in ("add", "event")
        if part.op == "number" and self.texts[part.span[0]][0] in "0123456789.":
            yield from self._of_number(part, parent, is_index)
        if is_term and around != "neg":
            yield self._negated(part, parent)
        if is_term and part.op not in ("neg", "number"):
            yield from self._scaled(part)
        if part.op == "name" and part.text not in ("e", "pi"):
            for offset in (1, -1, 2, -2) if around == "pow" and not is_base else (1, -1):
                change = Change.INDEX if is_index else Change.OFFSET
                yield self._edit(change, Part("add", (part, number(offset))), part.span, part.span, f"{offset:+}")
        if part.op == "add" and not is_index and not any(map(_is_number, part.args)):
            yield from self._with_constant(part)
        if part.op in ("name", "unknown"):
            for other in self.beside:
                is_alike = other.op == part.op and (other.op == "name" or other.text == part.text or is_index)
                if is_alike and other.key != part.key:
                    yield self._edit(Change.NAME, other, part.span, other.span, moved=other)
                elif other.key == _complement(part).key:
                    yield self._edit(Change.OFFSET, other, part.span, other.span)
                elif other.size <= part.size + 2 and any(each.key == part.key for each in other.bare.args):
                    yield self._edit(Change.FUNCTION, other, part.span, other.span)
        if part.op == "name" and around == "mul" and part.is_scalar and not is_index:
            yield self._edit(Change.INVERSION, Part("div", (number(1), part)), part.span, "\\frac{1}{", part.span, "}")
        if not is_label and not is_base and part.op not in ("add", "neg", "mul", "event"):
            yield from self._of_power(part)
        yield from self._of_operands(part)
        if not is_label and around not in ("add", "neg", "mul") and not is_base and part.op != "event":
            yield from self._with_term(part)
        if not is_index and (is_term or around == "div") and part.op not in ("neg", "event"):
            yield from self._with_factor(part)

    def _negated(self, part: Part, parent: Part | None) -> Edit:
        start = part.span[0]
        is_later = parent is not None and parent.op == "add" and self.path[-1] > 0
        if part.op == "neg":
            return self._edit(Change.SIGN, part.args[0], (start, start + 1), "+" * is_later)
        if is_later:
            return self._edit(Change.SIGN, Part("neg", (part,)), (start - 1, start), "-")
        return self._edit(Change.SIGN, Part("neg", (part,)), part.span, "-", part.span)

    def _of_number(self, part: Part, parent: Part | None, is_index: bool) -> Iterator[Edit]:
        old = Fraction(part.text)
        is_exponent = parent is not None and parent.op == "pow" and self.path[-1] == 1
        change = Change.INDEX if is_index else Change.EXPONENT if is_exponent else Change.CONSTANT

        def made(value: Fraction) -> Edit:
            return self._edit(change, number(value), part.span, written(value))

        around = parent.op if parent else ""
        for value, edit in self._for_values(
            made, old * 2, old / 2, old + 1, old - 1, 1 / old if is_exponent and old else 0
        ).items():
            is_dropped = value == 1 and (is_exponent or around == "mul")
            is_awkward = value.denominator > 1 + is_exponent and (is_index or is_exponent or around == "div")
            if value != old and not is_dropped and not is_awkward:
                yield edit
        if old == 1 and is_index:
            yield made(Fraction(0))

    def _scaled(self, term: Part) -> Iterator[Edit]:
        """A numeric factor that the term lacks. It joins the term's fraction, if that comes first."""
        first = term.args[0] if term.op == "mul" else term

        def made(value: Fraction) -> Edit:
            new = Part("mul", (number(value), term))
            if first.op != "div" or 1 not in value.as_integer_ratio():
                return self._edit(Change.COEFFICIENT, new, term.span, written(value), term.span)
            inner, factor = first.args[value < 1], max(value, 1 / value)
            leading = inner.args[0] if inner.op == "mul" else inner
            if leading.op == "number":
                return self._edit(Change.CONSTANT, new, leading.span, written(factor * Fraction(leading.text)))
            return self._edit(Change.COEFFICIENT, new, inner.span, written(factor), *_as_factor(inner))

        halves = first.args if first.op == "div" else ()
        has_number = [self.texts[each.span[0]].isdecimal() and each.text != "1" for each in halves]
        if not self.texts[term.span[0]].isdecimal():  # or that number is the one to change
            for value, edit in self._for_values(made, 2, Fraction(1, 2)).items():
                if value != 1 and not (halves and has_number[value > 1]):
                    yield edit

    def _of_power(self, part: Part) -> Iterator[Edit]:
        if part.op == "pow":
            base, exponent = part.args
            if exponent.op == "number" and base.span[1] <= exponent.span[0]:
                yield self._edit(Change.EXPONENT, base, part.span, base.span)
            if base.op == "group" and (inner := base.args[0]).op == "add" and base.span[1] <= exponent.span[0]:
                *others, last = inner.args  # (a - b)^2 for a - b^2
                bare = last.args[0] if last.op == "neg" else last
                raised = Part("pow", (bare, exponent))
                new = Part("add", (*others, Part("neg", (raised,)) if last.op == "neg" else raised))
                if bare.op in _ATOMIC:
                    yield self._edit(Change.EXPONENT, new, part.span, inner.span, "^{", exponent.span, "}")
        elif part.op == "call" and part.text == "sqrt":
            yield self._edit(Change.EXPONENT, part.args[0], part.span, part.args[0].span)
        elif part.op != "number":
            is_closed = part.op in _ATOMIC or part.text == "abs"
            pieces = (part.span,) if is_closed else ("(", part.span, ")")
            yield self._edit(Change.EXPONENT, Part("pow", (part, number(2))), part.span, *pieces, "^2")
            if part.op in ("name", "call"):
                yield self._edit(Change.EXPONENT, Part("call", (part,), "sqrt"), part.span, "\\sqrt{", part.span, "}")

    def _swapped(self, change: Change, new: Part, first: Part, second: Part) -> Edit:
        between = first.span[1], second.span[0]
        return self._edit(change, new, (first.span[0], second.span[1]), second.span, between, first.span)

    def _of_operands(self, part: Part) -> Iterator[Edit]:
        args = part.args
        if part.op == "div":
            if args[0].text == "1" and args[1].op != "number":
                yield self._edit(Change.INVERSION, args[1], part.span, args[1].span)
            else:
                yield self._swapped(Change.INVERSION, Part("div", args[::-1]), *args)
            above, below = (each.args if each.op == "mul" else (each,) for each in args)
            if len(above) + len(below) > 2 and above[-1].op != "number" != below[-1].op:
                halves = combined("mul", (*above[:-1], below[-1])), combined("mul", (*below[:-1], above[-1]))
                yield self._swapped(Change.INVERSION, Part("div", halves), above[-1], below[-1])
        elif part.op == "event":
            at = args[0].span[1]
            if self.texts[at] in REVERSED:
                new = Part("event", args, _REVERSED_EVENT[part.text])
                yield self._edit(Change.DIRECTION, new, (at, at + 1), REVERSED[self.texts[at]])
        elif part.op == "add" and len(args) == 2 and args[0].op != "neg" == args[1].op:
            new = Part("add", (args[1].args[0], Part("neg", args[:1])))
            yield self._swapped(Change.SIGN, new, args[0], args[1].args[0])
        elif part.op == "unknown" or part.text == "binom":
            for i, j in combinations(range(max(len(args) - 3, 0), len(args)), 2):
                new = Part(part.op, tuple(args[{i: j, j: i}.get(n, n)] for n in range(len(args))), part.text)
                if args[i].span[1] <= args[j].span[0]:
                    yield self._swapped(Change.ARGUMENTS, new, args[i], args[j])
        if part.op in ("add", "mul") and len(args) == 2 and not any(each.op in ("neg", "number") for each in args):
            other, sign = ("mul", " \\cdot ") if part.op == "add" else ("add", " + ")
            yield self._edit(Change.OPERATOR, Part(other, args), part.span, args[0].span, sign, args[1].span)
        if part.op == "add" and len(args) == 2 and args[0].op != "neg" != args[1].op:
            new = Part("add", tuple(Part("neg", (each,)) for each in args))
            yield self._edit(Change.OPERATOR, new, part.span, "-", args[0].span, " - ", args[1].span)
        at = part.span[0]
        for kind in _OTHER_OPERATORS.get(self.texts[at], ()) if part.op in ("fold", "over", "call") else ():
            if part.op != "call" or kind != "sum":
                yield self._edit(Change.OPERATOR, Part(part.op, args, kind), (at, at + 1), "\\" + kind)
        if part.op == "div":
            yield self._edit(Change.FUNCTION, Part("call", (part,), "log"), part.span, "\\log", part.span)
        if part.op == "group" and args[0].op == "add" and len(args[0].args) == 2 and _is_number(args[0].args[1]):
            kept = args[0].args[0]  # its brackets go with the number
            if kept.op == "name":
                yield self._edit(Change.OFFSET, kept, part.span, kept.span, moved=args[0].args[1])
        taken = args[0].args[-1].args if part.op == "group" and args[0].op == "add" else ()
        if taken and part.key == _complement(taken[0]).key:
            yield self._edit(Change.OFFSET, taken[0], part.span, taken[0].span)
        if part.op in ("add", "mul"):
            yield from self._without_one(part)

    def _without_one(self, part: Part) -> Iterator[Edit]:
        for position, operand in enumerate(part.args):
            rest = part.args[:position] + part.args[position + 1 :]
            if position:
                span = part.args[position - 1].span[1], operand.span[1]
            else:
                span = operand.span[0], rest[0].span[0]
            changes = (Change.TERM, Change.OFFSET) if part.op == "add" else (Change.FACTOR, Change.CONSTANT)
            change = changes[_is_number(operand)]
            yield self._edit(change, combined(part.op, rest), span, moved=operand)

    def _with_constant(self, part: Part) -> Iterator[Edit]:
        last = part.args[-1].span

        def made(sign: int, value: Fraction) -> Edit:
            new = Part("add", (part, number(sign * value)))
            return self._edit(Change.OFFSET, new, last, last, " + " if sign > 0 else " - ", written(value))

        for sign in (1, -1):
            yield from self._for_values(partial(made, sign), 1, 2).values()

    def _with_term(self, part: Part) -> Iterator[Edit]:
        for other in self.beside if part.op == "add" or not self.path else ():
            for sign, term in (("+", other), ("-", Part("neg", (other,)))):
                last = part.args[-1] if part.op == "add" else part
                pieces = last.span, f" {sign} ", *_as_factor(other)
                yield self._edit(Change.TERM, Part("add", (part, term)), last.span, *pieces, moved=other)

    def _with_factor(self, part: Part) -> Iterator[Edit]:
        for other in self.beside:
            if other.op == "name" and other.is_scalar and part.op != "div" and other.key not in part.atoms:
                pieces: tuple[Piece, ...] = "\\frac{", part.span, "}{", other.span, "}"
                yield self._edit(Change.FACTOR, Part("div", (part, other)), part.span, *pieces, moved=other)
            if other.size <= _LONGEST_FACTOR and other.op not in ("number", "mul"):
                pieces = other.span, *_as_factor(part) * (part.text != "1")
                if part.op == "mul" and part.args[0].op == "number":
                    pieces = part.args[0].span, other.span, (part.args[0].span[1], part.span[1])
                yield self._edit(Change.FACTOR, Part("mul", (other, part)), part.span, *pieces, moved=other)
