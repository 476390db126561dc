"""The normal law on vectors, with any covariance."""

from ...language import notation as n
from ...language.linear import notation as m
from ...language.linear.definitions import inner
from ...language.notation import E, drawn, equal, exp, finite, forall, iff, log
from ...language.terms import Term, node
from .declaring import axiom

ANDERSON = "Anderson, An Introduction to Multivariate Statistical Analysis (2003)"

d = m.dimension("d")
x, t, mu, nu = m.vectors("x t mu nu", d)
S, T = m.matrix("S", d, d), m.matrix("T", d, d)
Q = n.distribution("Q", x.sort)
first, second = node("multinormal", mu, S), node("multinormal", nu, T)


def energy(centre: Term, spread: Term) -> Term:
    """Minus the logarithm of the density at x, but for a constant."""
    return (inner(x - centre, m.inverse(spread) * (x - centre)) + log(m.det(spread))) / 2


def generates(law: Term) -> Term:
    return equal(E[exp(inner(t, x)), drawn(x, law)], exp(inner(t, mu) + inner(t, S * t) / 2))


AXIOMS = (
    axiom(
        "multinormal_law",
        [],
        iff(finite(first), m.psd(S))
        & n.implies(m.psd(S), equal(E[x, drawn(x, first)], mu) & equal(E[x * x.T, drawn(x, first)], S + mu * mu.T)),
        "the parameters of a normal vector",
        ANDERSON,
        "They are its mean and its covariance, which may be singular.",
    ),
    axiom(
        "multinormal_characterisation",
        [m.psd(S)],
        forall(t, generates(first)) & n.implies(forall(t, generates(Q)), equal(Q, first)),
        "the generating function of a normal vector",
        ANDERSON,
        "It is the exponential of a quadratic, and no other law has it.",
    ),
    axiom(
        "multinormal_density",
        [m.pd(S), m.pd(T)],
        (first << second)
        & n.almost_surely(equal(n.density(first, second)(x), exp(energy(nu, T) - energy(mu, S))), drawn(x, second)),
        "the density of a normal vector",
        ANDERSON,
        "Both laws have positive densities, and that of one under the other is their ratio.",
    ),
)
