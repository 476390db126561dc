"""Section IV-B: a standard normal point in the plane, and a linear loss on the unit circle."""

import symbolic_bounds as sb
from symbolic_bounds import E, cos, drawn, equal, law, sin, summation

from .._plane.notation import PLANE, first, second
from ..learning import n

standard = sb.normal_point(0, 0, 1)
x, y, phi = sb.reals("x y phi")
S, z, j = sb.random_sequence("S", PLANE), sb.point("z", PLANE), sb.integer("j")
sampled = [n >= 1, sb.iid(S, n), equal(law(S[1]), standard)]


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
