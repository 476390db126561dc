"""Hölder's inequality, from Young's. Either mean may be infinite."""

from ...kernel.axioms.declaring import FOLLAND
from ...kernel.axioms.measure import f, g, mean, surely, top, x
from ...language import notation as n
from ...language.notation import equal, finite, lam, oo
from ...language.statements import Step
from ...language.terms import Term
from ..arguing import Argument, Citable, lemma, same, use

bound, u, w = n.extended("c"), n.extended("u"), n.extended("w")
a, b, p, q, y, z = n.reals("a b p q y z")


def _vanishes(proof: Argument, body: Term, *by: Citable) -> Step:
    """The mean is 0, from steps that give 0 at x."""
    level = proof.have(surely(same(body, 0)), *by, at=x)
    rules = use("expectation_congruence", f=lam(x, body), g=lam(x, 0)), use("expectation_constant", c=0)
    return proof.have(equal(mean(body), 0), level, *rules)


@lemma(
    "nonnegative_scale",
    [bound >= 0, surely(f(x) >= 0)],
    equal(mean(bound * f(x)), bound * mean(f(x))),
    "linearity of expectation (for a non-negative multiple)",
    FOLLAND,
    "Without signs, even an infinite factor leaves the average.",
)
def nonnegative_scale(proof: Argument) -> None:
    scaled = bound * f(x)
    signs = [proof.have(mean(body) >= 0, use("expectation_nonnegative", f=lam(x, body))) for body in (f(x), scaled)]
    real = proof.assuming(finite(bound)).have(proof.claim, *signs, use("linearity_scale", c=bound))
    null = proof.assuming(mean(f(x)) <= 0)
    nothing = null.have(
        proof.claim, *signs, _vanishes(null, scaled, null.have(surely(equal(f(x), 0)), "expectation_zero"))
    )
    # An infinite multiple with a finite mean is finite, and so 0, almost surely.
    small = proof.assuming(equal(bound, oo), finite(mean(scaled)))
    scalar = proof.assuming(u >= 0, equal(bound, oo), finite(bound * u)).cases(equal(u, 0), [u > 0])
    bounded = small.have(surely(finite(scaled)), use("integrable_finite", f=lam(x, scaled)))
    zero = _vanishes(small, f(x), small.have(surely(equal(f(x), 0)), bounded, use(scalar, u=f(x)), at=x))
    proof.cases(proof.claim, [finite(bound), mean(f(x)) <= 0, finite(mean(scaled))], *signs, real, nothing, zero)


@lemma(
    "holder_endpoint",
    [surely(f(x) >= 0), surely(g(x) >= 0)],
    mean(f(x) * g(x)) <= top * mean(g(x)),
    "Hölder's inequality with exponents ∞ and 1",
    FOLLAND,
    "One factor is replaced by its largest value.",
    "f is at its essential supremum wherever g is positive.",
)
def holder_endpoint(proof: Argument) -> None:
    below = proof.have(surely(f(x) <= top), "esssup_upper")
    signed = proof.have(top >= 0, use("esssup_lower", c=0))
    bodies = f(x) * g(x), top * g(x)
    scalar = proof.assuming(u >= 0, w >= 0, u <= bound)
    grows = scalar.infer(u * w <= bound * w, "monotone", n.defined(u * w), n.defined(bound * w), w >= 0, u <= bound)
    larger = proof.have(surely(bodies[0] <= bodies[1]), below, use(grows, u=f(x), w=g(x), c=top), at=x)
    signs = [proof.have(mean(body) >= 0, signed, use("expectation_nonnegative", f=lam(x, body))) for body in bodies]
    rules = use("expectation_monotone", f=lam(x, bodies[0]), g=lam(x, bodies[1])), use("nonnegative_scale", c=top, f=g)
    proof.have(proof.claim, signed, larger, *signs, *rules)


@lemma(
    "holder",
    [p > 1, q > 1, equal(1 / p + 1 / q, 1), surely(f(x) >= 0), surely(g(x) >= 0)],
    mean(f(x) ** (1 / p) * g(x) ** (1 / q)) <= mean(f(x)) ** (1 / p) * mean(g(x)) ** (1 / q),
    "Hölder's inequality",
    FOLLAND,
    "The average of a geometric mean is at most the geometric mean of the averages.",
    "f and g are proportional almost surely.",
)
def holder(proof: Argument) -> None:
    product, left = f(x) ** (1 / p) * g(x) ** (1 / q), proof.claim.args[0]
    signs = [
        proof.have(mean(body) >= 0, use("expectation_nonnegative", f=lam(x, body))) for body in (f(x), g(x), product)
    ]
    nulls = []
    for function in (f, g):
        null = proof.assuming(mean(function(x)) <= 0)
        zero = null.have(surely(equal(function(x), 0)), use("expectation_zero", f=function))
        nulls.append(null.have(proof.claim, *signs, _vanishes(null, product, zero)))

    points = proof.assuming(a > 0, b > 0, y >= 0, z >= 0)
    factor = a ** (1 / p) * b ** (1 / q)
    roots = (y / a) ** (1 / p), (z / b) ** (1 / q)
    powers = [
        points.cases(equal(root**order, share), [value > 0])
        for root, order, share, value in ((roots[0], p, y / a, y), (roots[1], q, z / b, z))
    ]
    young = points.have(roots[0] * roots[1] <= y / a / p + z / b / q, *powers, use("young", x=roots[0], y=roots[1]))
    regrouped = points.cases(equal(y ** (1 / p) * z ** (1 / q), factor * (roots[0] * roots[1])), [y > 0, z > 0])
    weights = factor / (a * p), factor / (b * q)
    pointwise = points.have(y ** (1 / p) * z ** (1 / q) <= weights[0] * y + weights[1] * z, young, regrouped)

    scaled = proof.assuming(a > 0, b > 0, equal(mean(f(x)), a), equal(mean(g(x)), b))
    real = [scaled.have(surely(finite(function(x))), use("integrable_finite", f=function)) for function in (f, g)]
    parts = weights[0] * f(x), weights[1] * g(x)
    means = [
        scaled.have(equal(mean(weight * function(x)), factor / order), use("linearity_scale", c=weight, f=function))
        for weight, function, order in zip(weights, (f, g), (p, q), strict=True)
    ]
    added = scaled.have(
        equal(mean(parts[0] + parts[1]), factor), *means, use("linearity_sum", f=lam(x, parts[0]), g=lam(x, parts[1]))
    )
    below = scaled.have(surely(product <= parts[0] + parts[1]), *real, use(pointwise, y=f(x), z=g(x)), at=x)
    averaged = scaled.have(
        left <= factor,
        signs[2],
        added,
        below,
        use("expectation_monotone", f=lam(x, product), g=lam(x, parts[0] + parts[1])),
    )
    tests = [test(mean(function(x))) for test in (lambda value: value <= 0, finite) for function in (f, g)]
    proof.cases(proof.claim, tests, *signs, *nulls, use(averaged, a=mean(f(x)), b=mean(g(x))))
