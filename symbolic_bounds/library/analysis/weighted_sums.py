"""Hölder's and Jensen's inequalities for finite sums."""

from ...kernel.axioms.declaring import POLYANSKIY, RUDIN
from ...kernel.axioms.sums import each, high, i, low, total, u, v, w
from ...language import notation as n
from ...language.notation import equal, finite, oo
from ...language.sorts import INTEGER, VALUE
from ...language.terms import Term
from ..arguing import Argument, lemma, use

a, b, s, t, c, y, z = n.reals("a b s t c y z")
f, x = n.function("f"), n.function("x", INTEGER, to=VALUE)
inside = [low <= i, i <= high]


@lemma(
    "weighted_means",
    [a > 0, b > 0, equal(a + b, 1), y >= 0, z >= 0, s > 0, t > 0],
    y**a * z**b <= s**a * t**b * (a * y / s + b * z / t),
    "the inequality of weighted means (at a tangent)",
    RUDIN,
    "A weighted geometric mean lies below its tangent plane.",
)
def weighted_means(proof: Argument) -> None:
    both = proof.assuming(y > 0, z > 0)
    mean = a * y / s + b * z / t
    tangents = [use("log_tangent", x=ratio / mean) for ratio in (y / s, z / t)]
    scaled = [
        both.have(k * n.log(r / mean) <= k * (r / mean - 1), by)
        for k, r, by in zip((a, b), (y / s, z / t), tangents, strict=True)
    ]
    whole = both.have(equal(a * (y / s / mean - 1) + b * (z / t / mean - 1), 0))
    logs = both.have(a * n.log(y / s / mean) + b * n.log(z / t / mean) <= 0, *scaled, whole)
    exponent = a * n.log(y / s) + b * n.log(z / t)
    lower = both.have(exponent <= n.log(mean), logs)
    raised = both.have(n.exp(exponent) <= mean, both.search(n.exp(exponent) <= n.exp(n.log(mean)), lower))
    proof.cases(proof.claim, [y > 0, z > 0], both.have(proof.claim, raised))


@lemma(
    "holder_sum",
    [
        *(a > 0, b > 0, equal(a + b, 1), total(u(i)) > 0, total(v(i)) > 0),
        each(finite(u(i)) & finite(v(i)) & finite(w(i))),
        each((u(i) >= 0) & (v(i) >= 0) & (w(i) <= u(i) ** a * v(i) ** b)),
    ],
    total(w(i)) <= total(u(i)) ** a * total(v(i)) ** b,
    "Hölder's inequality (for sums)",
    RUDIN,
    "Scale both sums to 1, and bound each weighted geometric mean by the arithmetic one.",
    "The two sequences are proportional.",
)
def holder_sum(proof: Argument) -> None:
    here = proof.assuming(*inside, s > 0, t > 0, equal(c, s**a * t**b))
    terms = here.search(finite(u(i)) & finite(v(i)) & (u(i) >= 0) & (v(i) >= 0) & (w(i) <= u(i) ** a * v(i) ** b))
    mixed = c * a / s * u(i) + c * b / t * v(i)
    tangent = here.have(w(i) <= mixed, terms, use("weighted_means", y=u(i), z=v(i)))
    named = proof.assuming(*here.given[2:], equal(total(u(i)), s), equal(total(v(i)), t))
    every = named.have(each(tangent.claim), tangent, at=i)
    larger = named.have(total(w(i)) <= total(mixed), every, use("sum_monotone", u=w, v=n.lam(i, mixed)))
    added = named.search(equal(total(mixed), c * a / s * total(u(i)) + c * b / t * total(v(i))))
    bound = named.have(total(w(i)) <= c, larger, added)
    proof.have(proof.claim, use(bound, s=total(u(i)), t=total(v(i)), c=total(u(i)) ** a * total(v(i)) ** b))


def _weighted(shape: Term) -> list[Term]:
    products = equal(u(i), w(i) * x(i)) & equal(v(i), w(i) * f(x(i)))
    return [shape, equal(total(w(i)), 1), each(finite(w(i)) & finite(x(i)) & (w(i) >= 0)), each(products)]


_JENSEN = RUDIN, "The function lies on one side of its supporting line at the mean."


@lemma("jensen_sum", _weighted(n.convex(f)), f(total(u(i))) <= total(v(i)), "Jensen's inequality (for sums)", *_JENSEN)
def jensen_sum(proof: Argument) -> None:
    slope, support = n.sup((f(y) - f(t)) / (y - t), (t, -oo, y)), use("convex_support", phi=f, a=-oo, b=oo)
    real = proof.have(finite(slope), support.where(z=y))
    here = proof.assuming(*inside, equal(slope, c))
    terms = here.search(
        finite(w(i)) & finite(x(i)) & (w(i) >= 0) & equal(u(i), w(i) * x(i)) & equal(v(i), w(i) * f(x(i)))
    )
    line = here.have(f(y) + c * (x(i) - y) <= f(x(i)), terms, support.where(z=x(i)))
    mixed = (f(y) - c * y) * w(i) + c * u(i)
    below = here.have(mixed <= v(i), terms, line)
    named = proof.assuming(equal(slope, c), equal(total(u(i)), y))
    every = named.have(each(below.claim), below, at=i)
    larger = named.have(total(mixed) <= total(v(i)), every, use("sum_monotone", u=n.lam(i, mixed)))
    added = named.search(equal(total(mixed), (f(y) - c * y) * total(w(i)) + c * total(u(i))))
    bound = named.have(f(y) <= total(v(i)), larger, added)
    at_mean = proof.assuming(equal(total(u(i)), y)).have(bound.claim, real, use(bound, c=slope))
    proof.have(proof.claim, use(at_mean, y=total(u(i))))


@lemma(
    "jensen_sum_concave",
    _weighted(n.concave(f)),
    total(v(i)) <= f(total(u(i))),
    "Jensen's inequality (for sums, and a concave function)",
    *_JENSEN,
)
def jensen_sum_concave(proof: Argument) -> None:
    shape = proof.search(n.convex(n.lam(y, -f(y))))
    negated = use("jensen_sum", f=n.lam(y, -f(y)), v=n.lam(i, -1 * v(i)))
    proof.have(proof.claim, shape, negated, use("sum_scale", u=v, c=-1), use("sum_finite", u=v), use("sum_finite"))


@lemma(
    "log_sum",
    [
        low <= high,
        each(finite(u(i)) & finite(v(i)) & (u(i) > 0) & (v(i) > 0)),
        *(s > 0, t > 0, equal(total(u(i)), s), equal(total(v(i)), t)),
    ],
    s * n.log(s / t) <= total(u(i) * n.log(u(i) / v(i))),
    "the log-sum inequality",
    POLYANSKIY,
    "Each logarithm is bounded by its tangent at the ratio of the totals.",
    "The two sequences are proportional.",
)
def log_sum(proof: Argument) -> None:
    proof.search(proof.claim)
