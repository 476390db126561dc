"""Convex, smooth and Lipschitz functions of a vector, their minimisers, and projections."""

from ...kernel.axioms.optimisation import NESTEROV
from ...language import notation as n
from ...language.linear.definitions import inner
from ...language.linear.notation import (
    convex_set,
    grad,
    lipschitz,
    minimiser,
    norm,
    projection,
    smooth,
    strongly_convex,
    subgradient,
    vector,
)
from ...language.notation import convex, diff, equal, finite, forall
from ...language.statements import Step
from ...language.terms import Term, node
from ...language.theorems import Citable, use
from ..declaring import Lemma, directly
from .names import c, d, v, x, y

f, K = n.function("f", x.sort), n.event("K", x.sort)
t, mu, L, G = n.reals("t mu L G")
slope, inside = grad(f, x), [t > 0, t < 1]
between = t * y + (1 - t) * x
linear = f(x) + inner(slope, y - x)


def stated(name: str, given: list[Term], claim: Term, title: str, intuition: str) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=NESTEROV, intuition=intuition)


def least_at_zero(lemma: Lemma, body: Term, rate: Term, *by: Citable) -> Step:
    """That `rate`, the slope at 0 of a function of t, is not negative, since the function does not fall from there."""
    h = n.lam(t, body)
    value = lemma.have(equal(diff(body, t, 0), rate))
    rises = lemma.have(h(0) <= body, inside, by=list(by))
    everywhere = lemma.have(forall(t, h(0) <= body, where=inside), by=directly(rises, at=t))
    return lemma.have(rate >= 0, by=directly(value, everywhere, use("slope_at_minimum", h=h)))


def _from_chords(lemma: Lemma) -> Lemma:
    """A lower bound on f(y), whose excess over the tangent plane also lowers the chords."""
    lower = lemma.claim.args[0]
    chord = t * f(y) + (1 - t) * f(x) - t * (1 - t) * (lower - linear)
    below = lemma.have(f(between) <= chord, inside)
    lemma.conclude(directly(least_at_zero(lemma, chord - f(between), f(y) - lower, *directly(below))))
    return lemma


convex_gradient = _from_chords(
    stated(
        "convex_gradient",
        [convex(f), finite(slope)],
        linear <= f(y),
        "convexity (by the tangent plane)",
        "The chords lie above the graph, and the tangent is their limit.",
    )
)
strong_convexity = _from_chords(
    stated(
        "strong_convexity",
        [strongly_convex(f, mu), finite(slope)],
        linear + mu / 2 * norm(y - x) ** 2 <= f(y),
        "strong convexity (by the tangent paraboloid)",
        "Less a parabola, the function is still convex.",
    )
)

strongly_convex_is_convex = stated(
    "strongly_convex_is_convex",
    [strongly_convex(f, mu), mu >= 0],
    convex(f),
    "convexity of a strongly convex function",
    "The extra term only lowers the chord.",
)
_plain, _closed = t * f(x) + (1 - t) * f(y), [t >= 0, t <= 1]
_lowered = _plain - mu / 2 * t * (1 - t) * norm(x - y) ** 2
_strong = strongly_convex_is_convex.have(f(t * x + (1 - t) * y) <= _lowered, _closed)
_lower = strongly_convex_is_convex.have(_lowered <= _plain, _closed)
_weak = strongly_convex_is_convex.have(f(t * x + (1 - t) * y) <= _plain, _closed, by=directly(_strong, _lower))
strongly_convex_is_convex.have(forall((x, y, t), _weak.claim, where=_closed), by=directly(_weak, a=x, b=y, c=t))


def _growth(name: str, kind: str, *given: Term) -> Lemma:
    gain = mu / 2 * norm(y - x) ** 2
    lemma = stated(
        name,
        [strongly_convex(f, mu), *given],
        f(x) + gain <= f(y),
        f"quadratic growth ({kind})",
        "No chord from the minimiser may dip below the least value.",
    )
    chord = t * f(y) + (1 - t) * f(x) - t * (1 - t) * gain
    stays = [lemma.have(K(between), inside)] if len(given) > 1 else []
    bounds = lemma.have(f(x) <= f(between), inside, by=stays), lemma.have(f(between) <= chord, inside)
    lemma.conclude(directly(least_at_zero(lemma, chord, f(y) - f(x) - gain, *directly(*bounds))))
    return lemma


quadratic_growth = _growth("quadratic_growth", "from the minimiser", minimiser(x, f))
quadratic_growth_within = _growth("quadratic_growth_within", "within a set", convex_set(K), minimiser(x, f, K), K(y))

gradient_lipschitz = stated(
    "gradient_lipschitz",
    [smooth(f, L)],
    norm(slope - grad(f, y)) <= L * norm(x - y),
    "smoothness",
    "It is the definition.",
)

descent_lemma = stated(
    "descent_lemma",
    [smooth(f, L)],
    (f(y) <= linear + L / 2 * norm(y - x) ** 2) & (linear - L / 2 * norm(y - x) ** 2 <= f(y)),
    "the descent lemma",
    "Along a segment the slope changes by at most L times the distance.",
)
_moved, _step = x + t * (y - x), y - x
_change = inner(grad(f, _moved) - slope, _step)
_near = descent_lemma.have(
    norm(grad(f, _moved) - slope) <= L * t * norm(_step), inside, by=directly(use("gradient_lipschitz", x=_moved, y=x))
)
_small = descent_lemma.have(
    abs(_change) <= L * t * inner(_step, _step),
    inside,
    by=directly(_near, use("cauchy_schwarz_vectors", x=grad(f, _moved) - slope, y=_step)),
)
for _sign in (1, -1):
    _room = L * t**2 / 2 * inner(_step, _step) + _sign * (f(x) + t * inner(slope, _step) - f(_moved))
    _rate = descent_lemma.have(equal(diff(_room, t), L * t * inner(_step, _step) - _sign * _change))
    _rises = descent_lemma.have(diff(_room, t) >= 0, inside, by=directly(_rate, _small))
    _always = descent_lemma.have(forall(t, diff(_room, t) >= 0, where=inside), by=directly(_rises, at=t))
    _h = n.lam(t, _room)
    descent_lemma.have(_h(0) <= _h(1), by=directly(_always, use("mean_value", f=_h, a=0, b=1)))

stationary_point = stated(
    "stationary_point",
    [minimiser(x, f), finite(slope)],
    equal(slope, 0),
    "the vanishing of the gradient at a minimiser",
    "A step against a gradient that is not 0 would lower the function.",
)
_flat = least_at_zero(stationary_point, f(x - t * slope), -inner(slope, slope))
stationary_point.conclude(
    directly(_flat, use("norm_definite", x=slope, y=node("zero", *stationary_point.claim.args[1].args)))
)

first_order_optimality = stated(
    "first_order_optimality",
    [convex_set(K), minimiser(x, f, K), K(y), finite(slope)],
    inner(slope, y - x) >= 0,
    "first-order optimality",
    "The segment towards another point of the set stays in the set.",
)
_stays = first_order_optimality.have(K(between), inside)
_above = first_order_optimality.have(f(x) <= f(between), inside, by=_stays)
least_at_zero(first_order_optimality, f(between), inner(slope, y - x), *directly(_above))

gradient_below_gap = stated(
    "gradient_below_gap",
    [smooth(f, L), L > 0, forall(v, c <= f(v))],
    norm(slope) ** 2 <= 2 * L * (f(x) - c),
    "the bound on a gradient by the optimality gap",
    "One gradient step gains that much, and cannot gain more than the gap.",
)
_next = x - slope / L
gradient_below_gap.conclude(directly(use("descent_lemma", y=_next), gradient_below_gap.have(c <= f(_next))))

_jump = grad(f, y) - slope
cocoercivity = stated(
    "cocoercivity",
    [convex(f), smooth(f, L), L > 0],
    linear + norm(_jump) ** 2 / (2 * L) <= f(y),
    "co-coercivity",
    "Take one gradient step from y on the function less its tangent at x.",
)
_z = y - _jump / L
cocoercivity.conclude(directly(use("convex_gradient", y=_z), use("descent_lemma", x=y, y=_z)))

cocoercivity_strong = stated(
    "cocoercivity_strong",
    [strongly_convex(f, mu), smooth(f, L), mu < L],
    linear + mu / 2 * norm(y - x) ** 2 + norm(_jump - mu * (y - x)) ** 2 / (2 * (L - mu)) <= f(y),
    "co-coercivity (of a strongly convex function)",
    "Less a parabola, the function is convex and smooth.",
)
_z = y - (_jump - mu * (y - x)) / (L - mu)
cocoercivity_strong.conclude(directly(use("strong_convexity", y=_z), use("descent_lemma", x=y, y=_z)))

g = vector("g", d)
_gain = mu / 2 * norm(y - x) ** 2
strong_convexity_subgradient = _proof = stated(
    "strong_convexity_subgradient",
    [strongly_convex(f, mu), subgradient(g, f, x)],
    f(x) + inner(g, y - x) + _gain <= f(y),
    "strong convexity (at a subgradient)",
    "No chord may dip below the supporting plane.",
)
_chord, _plane = t * f(y) + (1 - t) * f(x) - t * (1 - t) * _gain, f(x) + inner(g, between - x)
_bounds = _proof.have(_plane <= f(between), inside), _proof.have(f(between) <= _chord, inside)
_proof.conclude(directly(least_at_zero(_proof, _chord - _plane, f(y) - _proof.claim.args[0], *directly(*_bounds))))

lipschitz_subgradient = stated(
    "lipschitz_subgradient",
    [lipschitz(f, G), G >= 0, subgradient(g, f, x)],
    norm(g) <= G,
    "the bound on a subgradient of a Lipschitz function",
    "The function rises along it at least at that rate.",
)
_up = lipschitz_subgradient.have(f(x) + inner(g, (x + g) - x) <= f(x + g))
lipschitz_subgradient.conclude(directly(_up, lipschitz_subgradient.have(abs(f(x + g) - f(x)) <= G * norm((x + g) - x))))

lipschitz_gradient = stated(
    "lipschitz_gradient",
    [lipschitz(f, G), G >= 0, finite(slope)],
    norm(slope) <= G,
    "the bound on the gradient of a Lipschitz function",
    "The function rises along it at that rate.",
)
_along = x + t * slope
_limit = lipschitz_gradient.have(abs(f(_along) - f(x)) <= G * norm(_along - x))
_room = t * G * norm(slope) - f(_along)
lipschitz_gradient.conclude(
    directly(least_at_zero(lipschitz_gradient, _room, G * norm(slope) - inner(slope, slope), *directly(_limit)))
)

nearest = projection(K, x)
projection_nearest = stated(
    "projection_nearest",
    [finite(nearest), K(y)],
    norm(x - nearest) <= norm(x - y),
    "the projection as the nearest point",
    "It is the definition.",
)
projection_nearest.conclude(
    projection_nearest.have(forall(y, projection_nearest.claim, where=K(y)), by=directly("projection"))
)

projection_angle = stated(
    "projection_angle",
    [convex_set(K), finite(nearest), K(y)],
    inner(x - nearest, y - nearest) <= 0,
    "the obtuse angle at a projection",
    "Otherwise a point on the way to y would be nearer.",
)
_towards = t * y + (1 - t) * nearest
_stays = projection_angle.have(K(_towards), inside, by=projection_angle.have(K(nearest)))
_further = projection_angle.have(
    norm(x - nearest) <= norm(x - _towards), inside, by=directly(_stays, use("projection_nearest", y=_towards))
)
projection_angle.conclude(
    directly(
        least_at_zero(
            projection_angle, norm(x - _towards) ** 2, -2 * inner(x - nearest, y - nearest), *directly(_further)
        )
    )
)
