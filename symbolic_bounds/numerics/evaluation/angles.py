"""The mean of a function of the angle of a normal point: one integral in polar coordinates, instead of two."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...language.binding import bind, fresh
from ...language.definitions import expand
from ...language.linear.plane import phase
from ...language.sorts import REAL
from ...language.terms import Term, node, rebuild
from ..systems import elementary
from ..systems.arithmetic import Arithmetic, Lifted, Number, RealFunction, Undecided
from . import calculus
from .continuous_draws import Needs, affine
from .values import Law


def _point_of(term: Term) -> tuple[Term, Term] | None:
    """The point whose angle this is. The formula is recognised, under any name or none."""
    if term.op != "ite" or term.args[0].op != "lt":
        return None
    x, turned = term.args[0].args[0], term.args[1]
    slopes = (part.args[0] for part in turned.subterms() if part.op == "atan" and part.args[0].op == "div")
    points = ((x, slope.args[0]) for slope in slopes if not slope.loose)
    return next((point for point in points if expand(phase(*point)) == expand(term)), None)


@lru_cache(maxsize=1024)
def split(function: Term) -> tuple[Term, Term] | None:
    """The g and the point p with function(x) = g(phase(p(x))), where it plainly has that form."""
    if all(part.op != "atan" for part in function.subterms()):
        return None
    x, angle = fresh("x", function.sort.domain, function.free), fresh("angle", REAL, function.free)
    found: set[tuple[Term, Term]] = set()

    def without_phases(term: Term) -> Term:
        if x not in term.free or not term.args:
            return term
        if not term.loose and (point := _point_of(term)):
            found.add(point)
            return angle
        return without_phases(term.args[0]) if term.op == "named" else rebuild(term, map(without_phases, term.args))

    outer = without_phases(function(x))
    if len(found) != 1 or x in outer.free:
        return None
    return bind(angle, outer), bind(x, node("tuple", *found.pop()))


def _density(N: Arithmetic, point: Callable[[Any], Any], law: Law) -> RealFunction | None:
    """Of the angle, when the point is normal and lies on no line."""
    if law.after or len(law.atoms) > 1:
        return None
    law = law.copy(N)
    try:
        (x, first), (y, second) = (affine(N, coordinate) for coordinate in point(law.atoms[0].point))
    except (Needs, Undecided):
        return None
    if any(source.kind != "normal" or source not in law.sources for source in (*first, *second)):
        return None
    if any(isinstance(c, Lifted) or N.infinite(c) for c in (x, y, *first.values(), *second.values())):
        return None
    add, sub, mul, div = N.add, N.sub, N.mul, N.div
    xx, xy, yy = (
        N.total(mul(u[source], v[source]) for source in u if source in v)
        for u, v in ((first, first), (first, second), (second, second))
    )
    determinant = sub(mul(xx, yy), mul(xy, xy))
    if not N.compare("gt", determinant, N.zero):
        return None
    # Along the ray at an angle the exponent is -(a·r² - 2·b·r + c)/2, and r times its exponential has a primitive.
    level, tilt, skew = (div(k, mul(N.two, determinant)) for k in (add(xx, yy), sub(yy, xx), mul(-N.two, xy)))
    p, q = div(sub(mul(yy, x), mul(xy, y)), determinant), div(sub(mul(xx, y), mul(xy, x)), determinant)
    c, turn = add(mul(p, x), mul(q, y)), mul(N.two, N.constant("pi"))

    def wave(cosine: Number, sine: Number, angle: Number) -> Number:
        return add(mul(cosine, N.primitive_of("cos", angle)), mul(sine, N.primitive_of("sin", angle)))

    def at(angle: Number) -> Number:
        N.spend(12)
        a = add(level, wave(tilt, skew, mul(N.two, angle)))
        d = div(wave(p, q, angle), N.sqrt(a))
        ahead = mul(mul(d, elementary.call(N, "Phi", d)), N.exp(div(sub(mul(d, d), c), N.two)))
        return div(add(N.exp(div(c, -N.two)), mul(N.sqrt(turn), ahead)), mul(mul(turn, N.sqrt(determinant)), a))

    return at


def mean(N: Arithmetic, g: RealFunction, point: Callable[[Any], Any], law: Law) -> Number | None:
    if (density := _density(N, point, law)) is None:
        return None
    return calculus.signed_integral(N, lambda x: N.mul(g(x), density(x)), N.zero, N.mul(N.two, N.constant("pi")))
