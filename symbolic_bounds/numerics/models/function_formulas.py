"""The formulas from which a model builds a function of a real argument: each takes a parameter p, then x."""

from typing import NamedTuple

from ...language import notation as n
from ...language.terms import Term

_p, x = n.reals("p x")


class Member(NamedTuple):
    formula: Term
    parameter: str  # the kind of number that p is
    shapes: frozenset[str]


def _member(body: Term, shapes: str, parameter: str = "real") -> Member:
    return Member(n.lam(_p, n.lam(x, body)), parameter, frozenset(shapes.split()))


MEMBERS = (
    _member(x, "convex increasing continuous"),
    _member(x**2, "convex continuous"),
    _member(x**2, "convex continuous"),
    _member(abs(x - _p), "convex continuous"),
    _member(n.maximum(x - _p, 0), "convex increasing continuous"),
    _member(n.exp(x), "convex increasing continuous"),
    _member(n.exp(x) - 1 - x, "convex continuous"),
    _member(n.exp(-x), "convex continuous"),
    _member(x**4, "convex continuous"),
    _member(x**3, "increasing continuous"),
    _member(n.atan(x - _p), "increasing continuous"),
    _member(n.indicator(x >= _p), "increasing"),
    _member(n.exp(-(x**2)), "continuous"),
    _member(1 / (1 + x**2), "continuous"),
    _member(n.sin(x), "continuous"),
)
FALLING = [_member(body, "continuous") for body in (2**-x, 3**-x, n.exp(-(x**2)), 1 / (1 + x**2), x / 2**x)]
SQUARE = MEMBERS[1].formula
_raw = n.real("u")
# From any real into the kind of number that an envelope expects.
SQUASHES = {
    "real": n.lam(_raw, _raw),
    "size": n.lam(_raw, abs(_raw)),
    "positive": n.lam(_raw, abs(_raw) + n.as_term(1) / 10),
    "unit": n.lam(_raw, n.minimum(abs(_raw), 1)),
    "inside": n.lam(_raw, (1 + _raw**2) / (4 + _raw**2)),
}


def members(shapes: set[str]) -> list[Member]:
    """Those whose non-negative combinations have all the shapes; a concave function is a negated convex one."""
    wanted = {"convex" if shape == "concave" else shape for shape in shapes}
    return [member for member in MEMBERS if wanted <= member.shapes]
