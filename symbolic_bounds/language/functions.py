"""One record for each built-in function: all that the rest of the system knows about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .terms import EULER, ONE, PI, ZERO, Term, node


@dataclass(frozen=True)
class Function:
    """On finite arguments a function is finite where `domain` holds and undefined elsewhere; only `kl` differs.

    A function with a `definition` equals it throughout the domain. The others give `bounds` on their value `y`, a
    `derivative` that holds inside the domain, and `ball`, which encloses their value on Arb balls inside the domain.
    """

    name: str
    domain: Callable[..., list[Term]] = lambda *_: []
    definition: Callable[..., Term] | None = None
    bounds: Callable[..., list[Term]] = lambda *_: []
    derivative: Callable[[Term], Term] | None = None
    ball: Callable[..., Any] | None = None
    slope: int = 0  # 1 or -1 when strictly monotone on a domain that is an interval
    curvature: int = 0  # 1 when convex, -1 when concave
    continuous: bool = True  # on its domain


def _exp(x: Term) -> Term:
    return node("exp", x)


def _log(x: Term | int) -> Term:
    return node("log", x)


def _sqrt(x: Term | int) -> Term:
    return node("sqrt", x)


def _xlogx(x: Term) -> Term:
    return node("xlogx", x)


def _sign_of_argument(y: Term, x: Term, centre: Term = ZERO) -> list[Term]:
    return [node("iff", y > 0, x > centre), node("iff", y < 0, x < centre)]


def _picks(y: Term, a: Term, b: Term) -> Term:
    return node("eq", y, a) | node("eq", y, b)


_RECORDS = (
    Function(
        "exp",
        bounds=lambda y, x: [y > 0, *_sign_of_argument(y - 1, x)],
        derivative=_exp,
        ball=lambda x: x.exp(),
        slope=1,
        curvature=1,
    ),
    Function(
        "log",
        domain=lambda x: [x > 0],
        bounds=lambda y, x: _sign_of_argument(y, x, ONE),
        derivative=lambda x: 1 / x,
        ball=lambda x: x.log(),
        slope=1,
        curvature=-1,
    ),
    Function("log2", domain=lambda x: [x > 0], definition=lambda x: _log(x) / _log(2), slope=1, curvature=-1),
    Function("sqrt", domain=lambda x: [x >= 0], definition=lambda x: x ** (ONE / 2), slope=1, curvature=-1),
    Function("abs", bounds=lambda y, x: [y >= 0, _picks(y, x, -x)], ball=abs, curvature=1),
    Function("min", bounds=lambda y, a, b: [y <= a, y <= b, _picks(y, a, b)], ball=lambda a, b: a.min(b), curvature=-1),
    Function("max", bounds=lambda y, a, b: [y >= a, y >= b, _picks(y, a, b)], ball=lambda a, b: a.max(b), curvature=1),
    Function("floor", bounds=lambda y, x: [y <= x, x < y + 1], ball=lambda x: x.floor(), continuous=False),
    Function("ceil", bounds=lambda y, x: [y >= x, x > y - 1], ball=lambda x: x.ceil(), continuous=False),
    Function(
        "sin",
        bounds=lambda y, x: [node("eq", y**2 + node("cos", x) ** 2, 1)],
        derivative=lambda x: node("cos", x),
        ball=lambda x: x.sin(),
    ),
    Function(
        "cos", bounds=lambda y, x: [y >= -1, y <= 1], derivative=lambda x: -node("sin", x), ball=lambda x: x.cos()
    ),
    Function(
        "tan", domain=lambda x: [node("ne", node("cos", x), 0)], definition=lambda x: node("sin", x) / node("cos", x)
    ),
    Function(
        "atan",
        bounds=lambda y, x: [2 * y > -PI, 2 * y < PI, *_sign_of_argument(y, x)],
        derivative=lambda x: 1 / (1 + x**2),
        ball=lambda x: x.atan(),
        slope=1,
    ),
    Function("sinh", definition=lambda x: (_exp(x) - _exp(-x)) / 2, slope=1),
    Function("cosh", definition=lambda x: (_exp(x) + _exp(-x)) / 2, curvature=1),
    Function("tanh", definition=lambda x: (_exp(2 * x) - 1) / (_exp(2 * x) + 1), slope=1),
    Function("asinh", definition=lambda x: _log(x + _sqrt(1 + x**2)), slope=1),
    Function("atanh", domain=lambda x: [x > -1, x < 1], definition=lambda x: (_log(1 + x) - _log(1 - x)) / 2, slope=1),
    Function(
        "erf",
        bounds=lambda y, x: [y > -1, y < 1, *_sign_of_argument(y, x)],
        derivative=lambda x: 2 * _exp(-(x**2)) / _sqrt(PI),
        ball=lambda x: x.erf(),
        slope=1,
    ),
    Function("erfc", definition=lambda x: 1 - node("erf", x), slope=-1),
    Function("Phi", definition=lambda x: (1 + node("erf", x / _sqrt(2))) / 2, slope=1),
    Function("Q", definition=lambda x: (1 - node("erf", x / _sqrt(2))) / 2, slope=-1),
    Function(
        "Gamma",
        domain=lambda x: [(x > 0) | ~node("integer", x)],
        bounds=lambda y, x: [node("ne", y, 0), (x <= 0) | (y > 0)],
        ball=lambda x: x.gamma(),
    ),
    Function("factorial", domain=lambda x: [(x > -1) | ~node("integer", x)], definition=lambda x: node("Gamma", x + 1)),
    # Gamma(n+1) / (Gamma(k+1) Gamma(n-k+1)), which is 0 where the denominator has a pole.
    Function(
        "binomial",
        domain=lambda n, k: [(n > -1) | ~node("integer", n)],
        bounds=lambda y, n, k: [(k < 0) | (k > n) | (y > 0)],
        ball=lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
    ),
    Function(
        "lambertw",
        domain=lambda x: [x >= -1 / EULER],
        bounds=lambda y, x: [y >= -1, node("eq", y * _exp(y), x), *_sign_of_argument(y, x)],
        derivative=lambda x: _exp(-node("lambertw", x)) / (1 + node("lambertw", x)),
        ball=lambda x: x.lambertw(),
        slope=1,
        curvature=-1,
    ),
    Function(
        "xlogx",
        domain=lambda x: [x >= 0],
        bounds=lambda y, x: [node("iff", y > 0, x > 1), node("iff", y < 0, (x > 0) & (x < 1))],
        derivative=lambda x: 1 + _log(x),
        ball=lambda x: x if x.is_zero() else x * x.log(),
        curvature=1,
    ),
    Function("h2", domain=lambda p: [p >= 0, p <= 1], definition=lambda p: -_xlogx(p) - _xlogx(1 - p), curvature=-1),
    # At q = 0 and q = 1, outside this domain, kl(p, q) is 0 when p = q and infinite for any other p in [0, 1].
    Function(
        "kl",
        domain=lambda p, q: [p >= 0, p <= 1, q > 0, q < 1],
        definition=lambda p, q: _xlogx(p) + _xlogx(1 - p) - p * _log(q) - (1 - p) * _log(1 - q),
        curvature=1,
    ),
)
FUNCTIONS = {record.name: record for record in _RECORDS}
