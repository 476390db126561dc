"""Gradients, Hessians and projections. The derivative rule goes the other way, from a gradient to a slope."""

from ...language import notation as n
from ...language.linear import notation as m
from ...language.linear.definitions import inner
from ...language.notation import diff, equal, finite, forall
from ...language.sorts import VALUE
from .declaring import RUDIN, axiom
from .linear import A, d, v, x, y

NESTEROV = "Nesterov, Lectures on Convex Optimization (2018)"

g, t = m.vector("g", d), n.real("t")
f, h, K = n.function("f", x.sort, to=VALUE), n.function("h", to=VALUE), n.event("K", x.sort)
field = n.function("G", x.sort, to=x.sort)
nearest = m.projection(K, x)

AXIOMS = (
    axiom(
        "gradient",
        [forall(v, equal(diff(f(x + t * v), t, 0), inner(g, v)))],
        equal(m.grad(f, x), g),
        "the definition of the gradient",
        NESTEROV,
        "Its inner product with a direction is the slope in that direction.",
    ),
    axiom(
        "hessian",
        [
            forall(y, equal(m.grad(f, y), field(y))),
            forall((y, v), equal(diff(inner(y, field(x + t * v)), t, 0), inner(y, A * v))),
        ],
        equal(m.hessian(f, x), A),
        "the definition of the Hessian",
        NESTEROV,
        "It takes a direction to the rate at which the gradient changes along it.",
    ),
    axiom(
        "projection",
        [finite(nearest)],
        K(nearest) & forall(y, m.norm(x - nearest) <= m.norm(x - y), where=K(y)),
        "the definition of the projection",
        NESTEROV,
        "It is the nearest point of the set.",
    ),
    axiom(
        "slope_at_minimum",
        [finite(diff(h(t), t, 0)), forall(t, h(0) <= h(t), where=[t > 0, t < 1])],
        diff(h(t), t, 0) >= 0,
        "the slope at a least value",
        RUDIN,
        "No difference quotient to the right is negative, so neither is their limit.",
    ),
)
