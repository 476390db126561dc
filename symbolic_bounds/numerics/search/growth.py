"""Paths along which a ratio grows without bound while the hypotheses hold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from ...language.binding import bind, fresh, substitute
from ...language.sorts import INTEGER, REAL
from ...language.terms import INFINITY, ONE, TWO, Term, node
from ..evaluation.evaluator import Evaluator
from ..models.user_values import Given
from ..systems.arithmetic import Undecided, Undefined
from ..systems.exact import Exact

_MOST_PATHS = 700
_GAPS = {"le": (1, 0), "lt": (1, 0), "ge": (0, 1), "gt": (0, 1)}


def _is_certain(claim: Term) -> bool:
    N = Exact(128, effort=1)
    with suppress(Undecided, Undefined), N.precision():
        return Evaluator(N, Given({}, ()), probabilistic=False).value(claim) is True
    return False


def _at_infinity(term: Term, s: Term) -> Term:
    return node("limit", bind(s, term), INFINITY, data="")


def _holds_from_some_point(claim: Term, s: Term) -> bool:
    if s not in claim.free:
        return _is_certain(claim)
    if claim.op not in _GAPS:
        return False
    larger, smaller = (claim.args[k] for k in _GAPS[claim.op])
    if larger == smaller and claim.op in ("le", "ge"):
        return _holds_from_some_point(abs(larger) + 1 > 0, s)
    return any(_is_certain(_at_infinity(gap, s) > 0) for gap in (larger - smaller, 1 / (larger - smaller)))


def _paths(names: Sequence[Term], s: Term) -> Iterator[dict[Term, Term]]:
    """Those that move few names come first."""
    whole = (ONE, TWO, s, s**2)
    choices = [whole if name.sort == INTEGER else (*whole, ONE / 2, 1 / s) for name in names]
    paths = sorted(islice(product(*choices), 20 * _MOST_PATHS), key=lambda path: sum(s in v.free for v in path))
    return (dict(zip(names, path, strict=True)) for path in paths[:_MOST_PATHS] if any(s in v.free for v in path))


def unbounded_path(given: Sequence[Term], top: Term, bottom: Term) -> tuple[Term, dict[Term, Term]] | None:
    """A parameter, and values in it for every name, at which top/bottom is certified to tend to infinity."""
    names = sorted(top.free.union(bottom.free, *(each.free for each in given)), key=lambda name: name.name)
    if any(name.sort not in (REAL, INTEGER) for name in names):
        return None
    s = fresh("s", REAL, names)
    for path in _paths(names, s):
        is_met = all(_holds_from_some_point(substitute(each, path), s) for each in (*given, bottom > 0))
        if is_met and _is_certain(node("eq", _at_infinity(substitute(top / bottom, path), s), INFINITY)):
            return s, path
    return None
