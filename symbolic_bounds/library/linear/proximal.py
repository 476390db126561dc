"""Least points of a convex function plus a differentiable one, and the sign of a smoothness constant."""

from ...language import notation as n
from ...language.linear.definitions import inner
from ...language.linear.notation import convex_set, grad, minimiser, norm, smooth
from ...language.notation import convex, equal, finite
from ...language.terms import Term
from ...language.theorems import use
from ..declaring import Lemma, directly
from .coordinates import ones
from .names import v, x, y
from .optimisation import K, L, between, f, inside, least_at_zero, stated, t

h = n.function("h", x.sort)
_total = n.lam(v, h(v) + f(v))


def _optimality(name: str, kind: str, *given: Term) -> Lemma:
    lemma = stated(
        name,
        [convex(h), finite(grad(f, x)), finite(f(x)), *given],
        h(x) <= h(y) + inner(grad(f, x), y - x),
        f"first-order optimality ({kind})",
        "The chord of the convex part lies above it on the way to y.",
    )
    chord = t * h(y) + (1 - t) * h(x)
    stays = [lemma.have(K(between), inside)] if len(given) > 1 else []
    least = lemma.have(h(x) + f(x) <= h(between) + f(between), inside, by=stays)
    bounds = least, lemma.have(h(between) <= chord, inside)
    rate = h(y) - h(x) + inner(grad(f, x), y - x)
    lemma.conclude(directly(least_at_zero(lemma, chord + f(between), rate, *directly(*bounds))))
    return lemma


proximal_optimality = _optimality("proximal_optimality", "with a convex term", minimiser(x, _total))
proximal_optimality_within = _optimality(
    "proximal_optimality_within", "with a convex term, in a set", convex_set(K), minimiser(x, _total, K), K(y)
)

smoothness_sign = stated(
    "smoothness_sign", [smooth(f, L)], L >= 0, "the sign of a smoothness constant", "It bounds a length by a length."
)
_apart = smoothness_sign.have(norm(ones - 2 * ones) > 0, by=directly(use("ones_length", x=ones)))
smoothness_sign.conclude(directly(_apart, use("gradient_lipschitz", x=ones, y=2 * ones)))

equal_products = stated(
    "equal_products",
    [equal(x, y)],
    equal(inner(v, x), inner(v, y)),
    "taking the inner product of both sides",
    "Equal vectors have equal products.",
)

_jump, _gap = grad(f, y) - grad(f, x), f(y) - f(x) - inner(grad(f, x), y - x)
_proof = cocoercivity_scaled = stated(
    "cocoercivity_scaled",
    [convex(f), smooth(f, L)],
    inner(_jump, _jump) <= 2 * L * _gap,
    "co-coercivity (for any constant)",
    "With a constant of 0 the gradient does not move.",
)
_sign = _proof.have(L >= 0, by=directly("smoothness_sign"))
_curved = _proof.have(_proof.claim, [L > 0], by=directly("cocoercivity"))
_flat = _proof.have(_proof.claim, [L <= 0], by=directly(_sign, use("gradient_lipschitz", x=y, y=x)))
_proof.conclude([use("cases", on=L > 0), *directly(_curved, _flat)])
