"""Stirling's formula, from the Gamma integral."""

from ...kernel.axioms.declaring import RUDIN
from ...language import notation as n
from ...language.notation import (
    Gamma,
    diff,
    equal,
    exp,
    finite,
    forall,
    implies,
    integral,
    lam,
    limit,
    log,
    oo,
    pi,
    sqrt,
)
from ...language.statements import Step
from ...language.terms import ONE, Term
from ..arguing import Argument, Citable, lemma, same, use
from .integration import substituted

x, y, z, u, d, r = n.reals("x y z u d r")


def _line(body: Term) -> Term:
    return integral(body, (x, -oo, oo))


def _bump(power: Term) -> Term:
    return exp(-power * (exp(x) - 1 - x))


def _bell(precision: Term) -> Term:
    return exp(-precision * x**2 / 2)


def _below(proof: Argument, small: Term, large: Term, weight: Term, rest: Term, pointwise: Step, *by: Citable) -> Step:
    """The areas over the line, when small <= large + weight * rest."""
    ends = {"a": -oo, "b": oo}
    exist = proof.have(finite(_line(small)) & finite(_line(large)) & finite(_line(rest)), *by)
    linear = (
        use("integral_scale", f=lam(x, rest), c=weight, **ends),
        use("integral_add", f=lam(x, large), g=lam(x, weight * rest), **ends),
    )
    throughout = proof.have(forall(x, pointwise.claim, where=[-oo < x, x < oo]), pointwise, at=x)
    rule = use("integral_monotone", f=lam(x, small), g=lam(x, large + weight * rest), **ends)
    return proof.have(_line(small) <= _line(large) + weight * _line(rest), exist, throughout, *linear, rule)


@lemma(
    "stirling",
    [],
    equal(limit(Gamma(x) / (sqrt(2 * pi / x) * exp(x * n.log(x) - x)), x, oo), 1),
    "Stirling's formula",
    RUDIN,
    "The integrand of the Gamma function is nearly a Gaussian bump.",
)
def stirling(proof: Argument) -> None:
    """Within d of its top the integrand lies between two Gaussian bells, and beyond that all three are negligible."""
    positive, gap = proof.assuming(z > 0), exp(x) - 1 - x
    moved = substituted(positive, lam(x, x ** (z - 1) * exp(-x)), z * exp(x), (-oo, oo), (0, oo))
    stretched, factor = moved.claim.args[0], exp(z - z * log(z))
    value = positive.have(equal(stretched, Gamma(z)), moved, use("gamma_integral", s=z))
    slope = positive.search(equal(diff(z * exp(x), x), z * exp(x)))
    alike = positive.have(same(_line(_bump(z)), _line(factor * stretched.args[0](x))), slope, at=x)
    bump = positive.have(
        equal(_line(_bump(z)), factor * Gamma(z)),
        value,
        alike,
        use("integral_scale", f=stretched.args[0], c=factor, a=-oo, b=oo),
    )
    bell = positive.search(equal(_line(_bell(z)), sqrt(2 * pi / z)))

    narrow = proof.assuming(0 < d, d <= ONE / 2)
    cubic = proof.search(x**2 / 2 + x**3 / 6 <= gap, "exp_taylor_cubic")
    curved = narrow.assuming(x >= -d).have((1 - d) * x**2 / 2 <= gap, cubic)
    left = narrow.assuming(x < -d)
    steep = left.have(
        d**2 / 4 <= gap,
        left.have(exp(-d) * (1 + (x + d)) <= exp(x), use("exp_tangent", x=x + d)),
        left.search(exp(-d) <= 1),
        use(cubic, x=-d),
    )
    sizes = [
        proof.assuming(x >= 0, x <= ONE / 2).search(gap <= x**2 / 2 + x**3 / 2),
        proof.assuming(x <= 0).search(gap <= x**2 / 2),
    ]
    flat = narrow.assuming(x**2 <= d**2).cases(gap <= (1 + d) * x**2 / 2, [x >= 0], *sizes)

    large, tail = narrow.assuming(z >= 1), exp(-(z - 1) * d**2 / 4)

    def exceeds(case: Argument, small: Term, other: Term, *by: Citable) -> Step:
        grows = proof.assuming(y <= u).search(exp(y) <= exp(u))
        return case.have(exp(small) <= exp(other), case.have(small <= other, *by), use(grows, y=small, u=other))

    def exponent(term: Term) -> Term:
        return term.args[0]

    wide, thin = _bell(z * (1 - d)), _bell(z * (1 + d))
    upper = large.cases(
        _bump(z) <= wide + tail * _bump(ONE),
        [x >= -d],
        exceeds(large.assuming(x >= -d), exponent(_bump(z)), exponent(wide), curved),
        exceeds(large.assuming(x < -d), exponent(_bump(z)), exponent(tail) + exponent(_bump(ONE)), steep),
    )
    lower = large.cases(
        thin <= _bump(z) + tail * _bell(ONE),
        [x**2 <= d**2],
        exceeds(large.assuming(x**2 <= d**2), exponent(thin), exponent(_bump(z)), flat),
        exceeds(large.assuming(x**2 > d**2), exponent(thin), exponent(tail) + exponent(_bell(ONE))),
    )
    areas: list[Citable] = [
        bump,
        use(bump, z=1),
        *(use(bell, z=precision) for precision in (ONE, z * (1 - d), z * (1 + d))),
    ]
    ratio = lam(x, proof.claim.args[0].args[0](x))
    scale = sqrt(z / (2 * pi))
    related = large.have(equal(ratio(z), scale * _line(_bump(z))), bump)
    most = lam(z, lam(d, 1 / sqrt(1 - d) + scale * tail * exp(ONE)))
    least = lam(z, lam(d, 1 / sqrt(1 + d) - scale * tail * sqrt(2 * pi)))
    grown = proof.assuming(r >= 0, y <= u).have(r * y <= r * u)
    bounds = []
    for claim, compared in (
        (ratio(z) <= most(z, d), _below(large, _bump(z), wide, tail, _bump(ONE), upper, *areas)),
        (least(z, d) <= ratio(z), _below(large, thin, _bump(z), tail, _bell(ONE), lower, *areas)),
    ):
        small, big = compared.claim.args
        bounds.append(large.have(claim, related, *areas, compared, use(grown, r=scale, y=small, u=big)))

    width, far = x ** (-ONE / 4), proof.assuming(0 < x, 0 < x - 16)
    between = (least(x, width) <= ratio(x)) & (ratio(x) <= most(x, width))
    squeezed = far.have(between, far.search(width <= ONE / 2), *(use(bound, z=x, d=width) for bound in bounds))
    eventually = proof.have(forall(x, implies(0 < x, implies(0 < x - 16, between))), squeezed, at=x)
    limits = [
        proof.search(equal(limit(body, x, oo), value))
        for body, value in ((least(x, width), 1), (most(x, width), 1), (x - 16, oo))
    ]
    proof.infer(proof.claim, "squeeze", eventually, *limits)
