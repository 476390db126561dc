"""Differential entropy. It can be either infinity, or undefined, so each fact says when it may be subtracted."""

from ...language import notation as n
from ...language.linear.sequences import VECTOR, gaussian_vector, squared_norm
from ...language.notation import E, e, equal, forall, law, log, pi
from ...language.sorts import space
from ...language.terms import OMEGA, Term, TermLike, node
from .declaring import POLYANSKIY, axiom

A, B = space("A"), space("B")
X, Y, T = map(n.random_sequence, "XYT")
C, D, U, V = n.random("C", A), n.random("D", B), n.random("U", A), n.random("V", A)
f, g, m = n.function("f", A, to=VECTOR), n.function("g", A, to=B), n.sequence("m")
(a, v), (d, k) = n.reals("a v"), n.integers("d k")


def of_slots(op: str, *slots: TermLike) -> Term:
    """Whole slots, so that any group of variables, or none, can stand for each."""
    return node(op, *(n.lam(OMEGA, slot) for slot in slots))


def h(vector: Term, given: TermLike = ()) -> Term:
    return node("differential_entropy", n.lam(OMEGA, vector), d, n.lam(OMEGA, given))


reduced = h(X, C) - of_slots("information", (X[1:d],), D, C)
normal_entropy = d / 2 * log(2 * pi * e * v)

AXIOMS = (
    axiom(
        "differential_conditioning",
        [d >= 1, equal(of_slots("entropy", C, D), 0), n.defined(reduced)],
        equal(h(X, D), reduced),
        "information as a fall in differential entropy",
        POLYANSKIY,
        "A finer condition lowers the entropy by what it tells beyond the coarser one.",
    ),
    axiom(
        "differential_affine",
        [
            d >= 1,
            n.unequal(a, 0),
            equal(of_slots("entropy", (T[1:d],), C), 0),
            forall(k, equal(Y[k], a * X[k] + T[k]), where=[1 <= k, k <= d]),
        ],
        node("same", h(Y, C), h(X, C) + d * log(abs(a))),
        "the change of differential entropy under scaling and translation",
        POLYANSKIY,
        "A shift that the condition determines keeps volumes, and a factor a multiplies them by |a| in each dimension.",
    ),
    axiom(
        "differential_of_law",
        [equal(law(U), law(V))],
        node("same", h(f(U), g(U)), h(f(V), g(V))),
        "equality of laws (for differential entropy)",
        POLYANSKIY,
        "Differential entropy is a function of the joint law alone.",
    ),
    axiom(
        "differential_gaussian",
        [d >= 1, v > 0, gaussian_vector(X, m, v, d)],
        equal(h(X), normal_entropy),
        "the entropy of a Gaussian vector",
        POLYANSKIY,
        "The logarithm of the density is quadratic, so its mean needs only the variance.",
    ),
    axiom(
        "maximum_entropy",
        [d >= 1, v > 0, E[squared_norm(X, d)] <= d * v],
        h(X) <= normal_entropy,
        "the maximum-entropy property of the Gaussian",
        POLYANSKIY,
        "The gap is at least the divergence from the centred Gaussian with that power.",
        "X is a centred Gaussian vector with variance v.",
    ),
)
