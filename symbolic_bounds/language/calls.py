"""The functions and laws in Python. Each name that is defined here, and has no underscore first, is public."""

from collections.abc import Callable

from .binding import bind
from .terms import BASE, OMEGA, Term, TermLike, as_term, node


def _unary(op: str) -> Callable[[TermLike], Term]:
    return lambda x: node(op, x)


def _has_law(op: str) -> Callable[..., Term]:
    return lambda value, *parameters: node("eq", node("law", bind(OMEGA, as_term(value)), BASE), node(op, *parameters))


exp, log, log2, sqrt, floor, ceil = map(_unary, ("exp", "log", "log2", "sqrt", "floor", "ceil"))
sin, cos, tan, atan = map(_unary, ("sin", "cos", "tan", "atan"))
sinh, cosh, tanh, asinh, atanh = map(_unary, ("sinh", "cosh", "tanh", "asinh", "atanh"))
erf, erfc, Phi, normal_tail = map(_unary, ("erf", "erfc", "Phi", "Q"))
Gamma, factorial, lambertw, xlogx, h2 = map(_unary, ("Gamma", "factorial", "lambertw", "xlogx", "h2"))
digamma = _unary("digamma")
indicator, finite, defined = map(_unary, ("indicator", "finite", "defined"))
normal, bernoulli, uniform = map(_has_law, ("normal", "bernoulli", "uniform"))
exponential, poisson = map(_has_law, ("exponential", "poisson"))
laplace = _has_law("laplace")


def binomial(n: TermLike, k: TermLike) -> Term:
    return node("binomial", n, k)


def kl(p: TermLike, q: TermLike) -> Term:
    return node("kl", p, q)
