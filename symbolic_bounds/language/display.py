"""What every printer needs: readable names for bound variables, and numbers as digits."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

from .binding import bind
from .notation import Notation
from .sorts import INTEGER, OUTCOME, Sort
from .terms import OMEGA, ONE, Term, apply, size_of, variable

_FRAMES_PER_LEVEL = 12
_CONSTANTS = ("e", "pi", "oo")
_MARK = Notation("")


def mark(term: Term) -> Term:
    """The same value, which printers highlight."""
    return Term("named", (term,), _MARK)


def is_mark(term: Term) -> bool:
    return term.op == "named" and term.data == _MARK


@contextmanager
def room_for(term: Term) -> Iterator[None]:
    """Enough stack to walk the deepest term that can be built."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + _FRAMES_PER_LEVEL * term.depth)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _unused(written: object, sort: Sort, taken: set[str]) -> Term:
    default = "i" if sort == INTEGER else "outcome" if sort == OUTCOME else "x"
    hint = written if isinstance(written, Term) and written.op == "var" and written != OMEGA else None
    stem = name = hint.name.partition("#")[0] if hint is not None else default
    count = 0
    while name in taken:
        count += 1
        name = f"{stem}{count}" if "_" in stem else f"{stem}_{count}"
    taken.add(name)
    latex = hint.hint if hint is not None else None
    return variable(name, sort, f"{{{latex}}}" + "'" * count if latex and count else latex)


def opened(functions: Sequence[Term], beside: Iterable[Term] = ()) -> tuple[Term, list[Term]]:
    """One variable, or tuple of them, and each function's value there. It hides no name of `functions` or `beside`.

    The outcome is `OMEGA`, which printers leave out, unless the functions mention an outer one.
    """
    first, sort = functions[0], functions[0].sort.domain
    if sort == OUTCOME and not any(OMEGA in function.free for function in functions):
        return OMEGA, [apply(function, OMEGA) for function in functions]
    taken = {free.name for term in (*functions, *beside) for free in term.free}
    written = first.hint if first.op == "lam" else None
    names = written if isinstance(written, tuple) else (written,)
    if any(isinstance(name, Term) and name.op == "var" and name.name in _CONSTANTS for name in names):
        taken |= {part.op for function in functions for part in function.subterms() if part.op in _CONSTANTS}
    if isinstance(written, tuple) and sort.kind == "tuple" and len(written) == len(sort.parts):
        point = Term("tuple", tuple(_unused(name, part, taken) for name, part in zip(written, sort.parts, strict=True)))
    else:
        point = _unused(written, sort, taken)
    return point, [apply(function, point) for function in functions]


def measured(entropy: Term) -> Term:
    """What a differential entropy is of, as written: a real variable, a vector or a slice, in a slot of its own."""
    point, (entries,) = opened(entropy.args[:1], entropy.args[1:2])
    if entries.op == "lam" and (entry := entries.args[0]).op == "entry" and len(entry.args) == 2:
        vector, index = entry.args
        if index.loose and not index.args and not vector.loose and size_of(vector.sort.rows) == entropy.args[1]:
            return bind(point, vector)
    is_real = entropy.args[1] == ONE and entries.op == "lam" and not entries.args[0].loose
    return bind(point, entries.args[0] if is_real else entries[1 : entropy.args[1]])


def spine(term: Term) -> tuple[Term, list[Term]]:
    """The function and the arguments of `f(x)(y)`. An argument that is the outcome is left out."""
    arguments: list[Term] = []
    while term.op == "app":
        term, argument = term.args
        if argument != OMEGA:
            arguments.insert(0, argument)
    return term, arguments


def digits(value: Fraction) -> str | None:
    """The exact decimal form, where there is one."""
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if scaled.denominator != 1:
        return None
    # Decimal has no limit on the length of an integer's text, and building from a tuple does not round.
    sign, figures, _ = Decimal(scaled.numerator).as_tuple()
    return format(Decimal((sign, figures, -places)), "f").rstrip("0").removesuffix(".")


def as_written(term: Term) -> Term:
    """A `num` leaf that no numeral spells, such as -1/3, as the tree that one would type."""
    if term.op != "num":
        return term
    if digits(term.data) is None:
        top, bottom = (Term("num", (), Fraction(part)) for part in term.data.as_integer_ratio())
        return Term("div", (as_written(top), bottom))
    return Term("neg", (Term("num", (), -term.data),)) if term.data < 0 else term


def chained(term: Term) -> bool:
    """Whether a conjunction reads as `a < b <= c`."""
    relations = {link.op for link in term.args}
    return (
        term.op == "and"
        and (relations <= {"eq", "le", "lt"} or relations <= {"eq", "ge", "gt"})
        and all(link.args[0].sort.is_numeric for link in term.args)
        and all(link.args[1] == after.args[0] for link, after in zip(term.args, term.args[1:], strict=False))
    )
