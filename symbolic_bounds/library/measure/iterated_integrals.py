"""Integrals over the half-line as means under the exponential law, so that Tonelli's theorem applies to them."""

from typing import NamedTuple

from ...kernel.axioms.declaring import FOLLAND, KALLENBERG
from ...kernel.axioms.measure import A, P, mean, surely, t, x
from ...language import notation as n
from ...language.binding import replace
from ...language.notation import (
    E,
    almost_surely,
    drawn,
    equal,
    exp,
    finite,
    forall,
    integral,
    lam,
    oo,
)
from ...language.sorts import REAL, VALUE
from ...language.statements import Reason, Step
from ...language.terms import ONE, ZERO, Term, conjunction, node
from ..arguing import Argument, Citable, lemma, same, use

EXPONENTIAL = node("exponential", ONE)
g, pair = n.function("g", to=VALUE), n.function("f", A, REAL, to=VALUE)
u, r = n.extended("u"), n.real("r")


def half_line(body: Term, over: Term = t) -> Term:
    return integral(body, (over, 0, oo))


def waiting(body: Term) -> Term:
    return E[body, drawn(t, EXPONENTIAL)]


def _support(proof: Argument) -> Step:
    return proof.have(finite(EXPONENTIAL) & almost_surely(t > 0, drawn(t, EXPONENTIAL)), use("exponential_law", r=1))


@lemma(
    "half_line_mean",
    [forall(t, g(t) >= 0, where=[0 < t, t < oo]) | finite(waiting(exp(t) * g(t)))],
    equal(half_line(g(t)), waiting(exp(t) * g(t))),
    "the density of the exponential law (an integral as a mean)",
    KALLENBERG,
    "A factor makes up for the density.",
)
def half_line_mean(proof: Argument) -> None:
    weighted, exists = exp(t) * g(t) * (1 * exp(-ONE * t)), proof.claim.args[1]
    scalar = proof.cases(same(exp(t) * u * (1 * exp(-ONE * t)), u), [finite(u), n.defined(u), u > 0])
    agree = proof.have(same(half_line(weighted), half_line(g(t))), use(scalar, u=g(t)), at=t)
    positive, rule = (
        forall(t, g(t) >= 0, where=[0 < t, t < oo]),
        use("exponential_density", f=lam(t, exp(t) * g(t)), r=1),
    )
    unsigned = proof.assuming(positive)
    there = unsigned.assuming(t > 0)
    still = unsigned.have(
        forall(t, exp(t) * g(t) >= 0, where=[0 < t, t < oo]),
        there.have(exp(t) * g(t) >= 0, there.search(g(t) >= 0)),
        at=t,
    )
    proof.cases(proof.claim, [positive], agree, still, proof.otherwise(positive, finite(exists)), rule)


@lemma(
    "half_line_exchange",
    [surely(forall(t, pair(x, t) >= 0, where=t > 0))],
    equal(mean(half_line(pair(x, t))), half_line(mean(pair(x, t)))),
    "the Fubini–Tonelli theorem (for a mean and an integral)",
    FOLLAND,
    "Without signs, an integral and an average can be taken in either order.",
)
def half_line_exchange(proof: Argument) -> None:
    support, body, both = _support(proof), exp(t) * pair(x, t), drawn((x, t), P * EXPONENTIAL)
    there, good = proof.assuming(t > 0), proof.assuming(forall(t, pair(x, t) >= 0, where=t > 0))
    here = good.assuming(t > 0).search(pair(x, t) >= 0)
    section = there.have(surely(pair(x, t) >= 0), here, at=x)
    sections = proof.have(
        almost_surely(surely(body >= 0), drawn(t, EXPONENTIAL)), support, there.have(surely(body >= 0), section), at=t
    )
    joint = proof.have(
        almost_surely(body >= 0, both), support, sections, use("product_null", C=lam((x, t), body >= 0), Q=EXPONENTIAL)
    )
    exists = proof.have(
        E[body, both] >= 0, support, joint, use("expectation_nonnegative", f=lam((x, t), body), P=P * EXPONENTIAL)
    )
    orders = [use(name, f=lam((x, t), body), Q=EXPONENTIAL) for name in ("tonelli", "tonelli_swapped")]
    swapped = proof.have(equal(mean(waiting(body)), waiting(mean(body))), support, exists, *orders)
    throughout = good.have(forall(t, here.claim, where=[0 < t, t < oo]), here, at=t)
    inner = good.have(
        equal(half_line(pair(x, t)), waiting(body)), throughout, use(half_line_mean.id, g=lam(t, pair(x, t)))
    )
    left = proof.have(same(mean(half_line(pair(x, t))), mean(waiting(body))), inner, at=x)
    signed = there.have(mean(pair(x, t)) >= 0, section, use("expectation_nonnegative", f=lam(x, pair(x, t))))
    scaled = there.have(
        equal(mean(body), exp(t) * mean(pair(x, t))), signed, use("linearity_scale", f=lam(x, pair(x, t)), c=exp(t))
    )
    right = proof.have(same(waiting(mean(body)), waiting(exp(t) * mean(pair(x, t)))), support, scaled, at=t)
    signs = proof.have(forall(t, signed.claim, where=[0 < t, t < oo]), signed, at=t)
    proof.have(proof.claim, left, swapped, right, signs, use(half_line_mean.id, g=lam(t, mean(pair(x, t)))))


a, b, y = n.reals("a b y")
plane = n.function("f", REAL, REAL, to=VALUE)


@lemma(
    "interval_mean",
    [a < b, forall(y, g(y) >= 0, where=[a < y, y < b]) | finite(E[(b - a) * g(y), drawn(y, node("uniform", a, b))])],
    equal(integral(g(y), (y, a, b)), E[(b - a) * g(y), drawn(y, node("uniform", a, b))]),
    "the density of the uniform law (an integral as a mean)",
    KALLENBERG,
    "The length of the interval makes up for the density.",
)
def interval_mean(proof: Argument) -> None:
    stretched, within = (b - a) * g(y), [a < y, y < b]
    scalar = proof.cases(same((b - a) * u * (1 / (b - a)), u), [finite(u), n.defined(u), u > 0], proof.have(b - a > 0))
    agree = proof.have(
        same(integral(stretched * (1 / (b - a)), (y, a, b)), proof.claim.args[0]), use(scalar, u=g(y)), at=y
    )
    positive = forall(y, g(y) >= 0, where=within)
    there = proof.assuming(positive, *within)
    still = proof.assuming(positive).have(
        forall(y, stretched >= 0, where=within),
        there.have(stretched >= 0, there.search(g(y) >= 0), proof.have(b - a > 0)),
        at=y,
    )
    either = proof.otherwise(positive, finite(proof.claim.args[1]))
    proof.cases(proof.claim, [positive], agree, still, either, use("uniform_density", f=lam(y, stretched)))


def regrouped(proof: Argument, value: Term, ours: Term, theirs: Term, *by: Citable) -> Step:
    """Two products of a value, which may be infinite, with real factors."""
    factors = [replace(side, {value: ONE}) for side in (ours, theirs)]
    sides = [
        proof.infer(same(side, value * factor), "rearrange")
        for side, factor in zip((ours, theirs), factors, strict=True)
    ]
    alike = proof.infer(same(value * factors[0], value * factors[1]), "congruence", proof.have(equal(*factors), *by))
    return proof.infer(same(ours, theirs), "order", *sides, alike)


class Axis(NamedTuple):
    """A variable of integration, with the law and the factor that turn its integral into a mean."""

    point: Term
    low: Term
    high: Term
    law: Term
    factor: Term
    rule: Reason
    support: Reason

    @property
    def within(self) -> list[Term]:
        return [self.low < self.point, self.point < self.high]

    def area(self, body: Term) -> Term:
        return integral(body, (self.point, self.low, self.high))

    def mean(self, body: Term) -> Term:
        return E[body, drawn(self.point, self.law)]

    def surely(self, claim: Term) -> Term:
        return almost_surely(claim, drawn(self.point, self.law))


def half_line_axis(point: Term) -> Axis:
    return Axis(point, ZERO, oo, EXPONENTIAL, exp(point), use(half_line_mean.id), use("exponential_law", r=1))


def interval_axis(point: Term, low: Term, high: Term) -> Axis:
    ends = {"a": low, "b": high}
    return Axis(
        point,
        low,
        high,
        node("uniform", low, high),
        high - low,
        use(interval_mean.id, **ends),
        use("uniform_law", **ends),
    )


def joint_mean(body: Term, first: Axis, second: Axis) -> Term:
    return E[first.factor * second.factor * body, drawn((first.point, second.point), first.law * second.law)]


def supported(proof: Argument, axis: Axis) -> Step:
    length = [] if axis.factor.free else [axis.factor > 0]
    return proof.have(conjunction([finite(axis.law), axis.surely(conjunction(axis.within)), *length]), axis.support)


def iterated(proof: Argument, body: Term, first: Axis, second: Axis, swapped: bool, sign: Step | None) -> Step:
    """The joint mean as an integral over `first` inside one over `second`, or the other way if `swapped`.

    `sign` shows that the body is not negative in the rectangle. Without it, the mean is assumed to be finite.
    """
    whole, (inner, outer) = joint_mean(body, first, second), (second, first) if swapped else (first, second)
    function, both = whole.args[0], first.law * second.law
    weighted, laws = first.factor * second.factor * body, {"f": function, "P": first.law, "Q": second.law}
    known = [supported(proof, axis) for axis in (first, second)]
    there, exists = proof.assuming(*outer.within), []
    if sign is not None:
        sections = proof.have(
            second.surely(first.surely(weighted >= 0)), *known, sign, outer=second.point, inner=first.point
        )
        event = lam((first.point, second.point), weighted >= 0)
        joint = proof.have(
            almost_surely(weighted >= 0, drawn((first.point, second.point), both)),
            *known,
            sections,
            use("product_null", C=event, P=first.law, Q=second.law),
        )
        exists = [proof.have(whole >= 0, *known, joint, use("expectation_nonnegative", f=function, P=both))]
    nested = proof.have(
        equal(whole, outer.mean(inner.mean(weighted))),
        *known,
        *exists,
        use("tonelli_swapped" if swapped else "tonelli", **laws),
    )
    section, scaled = inner.factor * body, outer.factor * (inner.factor * body)
    reordered = proof.have(
        same(inner.mean(weighted), inner.mean(scaled)),
        *known,
        proof.infer(same(weighted, scaled), "rearrange"),
        at=inner.point,
    )
    if sign is not None:
        signs = there.have(forall(inner.point, body >= 0, where=inner.within), sign, at=inner.point)
        usable = [signs, there.have(inner.surely(section >= 0), *known, sign, at=inner.point)]
        usable.append(
            there.have(
                inner.mean(section) >= 0,
                *known,
                usable[1],
                use("expectation_nonnegative", f=lam(inner.point, section), P=inner.law),
            )
        )
    else:
        there = there.assuming(finite(inner.mean(weighted)))
        exists = [
            proof.have(
                outer.surely(there.given[-1]),
                *known,
                nested,
                use("integrable_finite", f=lam(outer.point, inner.mean(weighted)), P=outer.law),
            )
        ]
        scalar = proof.assuming(r > 0).cases(same(1 / r * (r * u), u), [finite(u), n.defined(u), u > 0])
        undone = there.have(
            same(inner.mean(1 / outer.factor * scaled), inner.mean(section)),
            *known,
            use(scalar, r=outer.factor, u=section),
            at=inner.point,
        )
        usable = [
            there.have(
                finite(inner.mean(section)),
                *known,
                reordered,
                undone,
                use("linearity_scale", f=lam(inner.point, scaled), c=1 / outer.factor, P=inner.law),
            )
        ]
    area = there.have(
        equal(inner.area(body), inner.mean(section)), *known, *usable, inner.rule.where(g=lam(inner.point, body))
    )
    row = there.have(
        equal(inner.mean(weighted), outer.factor * inner.area(body)),
        *known,
        *usable,
        reordered,
        area,
        use("linearity_scale", f=lam(inner.point, section), c=outer.factor, P=inner.law),
    )
    rows = proof.have(
        same(nested.claim.args[1], outer.mean(outer.factor * inner.area(body))), *known, *exists, row, at=outer.point
    )
    if sign is not None:
        exists = [
            proof.have(forall(outer.point, inner.area(body) >= 0, where=outer.within), area, usable[-1], at=outer.point)
        ]
    return proof.have(
        equal(whole, outer.area(inner.area(body))),
        *known,
        *exists,
        nested,
        rows,
        outer.rule.where(g=lam(outer.point, inner.area(body))),
    )


def exchanged(proof: Argument, body: Term, first: Axis, second: Axis, sign: Step) -> Step:
    """Tonelli's theorem for two integrals."""
    orders = [iterated(proof, body, first, second, swapped, sign) for swapped in (False, True)]
    return proof.infer(equal(second.area(first.area(body)), first.area(second.area(body))), "order", *orders)
