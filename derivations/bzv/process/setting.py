"""Section IV-B: a standard normal point in the plane, a linear loss on the unit circle, and two algorithms."""

from functools import partial

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, cos, drawn, equal, law, pi, sin, summation

from .._plane.notation import PLANE, first, second
from ..setting import PAPER, i, n

standard = sb.normal_point(0, 0, 1)
x, y, phi, epsilon = sb.reals("x y phi epsilon")
S, z, j = sb.random_sequence("S", PLANE), sb.point("z", PLANE), sb.integer("j")
each_entry = [1 <= i, i <= n]
sampled = [n >= 1, sb.iid(S, n), equal(law(S[1]), standard)]
result = partial(Theorem, kind="lemma", source=PAPER, grant=False)


def direction(angle):
    """The paper swaps the two coordinates, which is a misprint: (30) needs this order."""
    return cos(angle), sin(angle)


def inner(point, w):
    return first(point) * w[0] + second(point) * w[1]


def squared(point):
    return first(point) ** 2 + second(point) ** 2


def length(point):
    return sb.named("length", sb.sqrt(squared(point)), point, latex=r"\|#1\|")


def loss(w, point):
    return -inner(point, w)


def population(w):
    return sb.named("L_mu", E[loss(w, z), drawn(z, standard)], w, latex=r"L_\mu#1")


def empirical(w, sample=S):
    return sb.named("L_S", summation(loss(w, sample[j]), (j, 1, n)) / n, w, latex="L_S#1")


def mean_of(sample):
    parts = ((name, summation(part(sample[j]), (j, 1, n)) / n) for name, part in (("x", first), ("y", second)))
    return tuple(sb.named(f"mean_{name}", value, latex=rf"\bar {name.upper()}") for name, value in parts)


def gen(angle, shown="W"):
    w = direction(angle)
    return sb.named(f"gen({shown})", E[population(w) - empirical(w)], latex=rf"\mathrm{{gen}}({shown})")


mean = mean_of(S)
W = sb.named("W", sb.phase(*mean))

# The noise is 0 with probability ε, and otherwise uniform.
B, U = sb.random("B"), sb.random("U")
xi = sb.named("xi", (1 - B) * U)
noise = [0 <= epsilon, epsilon <= 1, sb.bernoulli(B, epsilon), sb.uniform(U, -pi, pi)]
noisy = [*noise, sb.independent(S, B, U)]
NOISE = "The noise is ξ = (1 - B)U, for a Bernoulli B and a uniform U that are independent of each other and of S."


def perturbed(angle):
    return sb.wrapped(xi + angle)


W_noisy = sb.named("W_prime", perturbed(W), latex="W'")
