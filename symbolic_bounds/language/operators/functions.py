"""The built-in functions. No formula here is evaluated on import, since their signatures are not yet declared."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, comb, factorial, floor
from typing import Any, NamedTuple

from ..terms import EULER, INFINITY, ONE, PI, ZERO, Term, node

exp, log, sqrt, _xlogx = (partial(node, op) for op in ("exp", "log", "sqrt", "xlogx"))
_MAX_EXACT_FACTORIAL = 2000


class Function(NamedTuple):
    """On finite arguments a function is finite where `domain` holds and undefined elsewhere; only `kl` differs.

    A function with a `definition` equals it throughout the domain. The others give `bounds` on their value `y`, whose
    parts are all finite on the domain; a `derivative` that holds inside it; and `ball`, which encloses their value on
    Arb balls inside it. The kernel trusts all that comes before the spellings.
    """

    name: str
    arity: int = 1
    domain: Callable[..., list[Term]] = lambda *_: []
    definition: Callable[..., Term] | None = None
    bounds: Callable[..., list[Term]] = lambda *_: []
    derivative: Callable[[Term], Term] | None = None
    ball: Callable[..., Any] | None = None
    exact: Callable[..., Fraction | int | None] = lambda *_: None  # its value at those rationals where that is known
    successor: Callable[[Term, Term], Term] | None = None  # its value at x + 1, from its value y at x > 0
    slope: int = 0  # 1 or -1 when strictly monotone on the branch
    curvature: int = 0  # 1 when convex there, -1 when concave
    branch: Callable[[Term], list[Term]] = lambda _: []  # with the domain, an interval
    parity: int = 0  # 1 when even, -1 when odd
    positive: bool = False
    continuous: bool = True  # on its domain
    limits: tuple[Term | None, Term | None] = (None, None)  # at -oo and at oo
    aliases: tuple[str, ...] = ()  # in plain notation
    spellings: tuple[str, ...] = ()  # words in a paper, beside its name
    yields: bool = False  # a paper may use its name for something else, without declaring it
    latex: str = ""  # the printed symbol, unless that is the name, upright
    bare: bool = False  # printed without brackets before a short argument
    sympy: str | Callable[..., Any] = ""  # SymPy's name if it differs, or a formula that takes SymPy itself first


def _zero_at_zero(x: Fraction) -> int | None:
    return None if x else 0


def _are_small(*values: Fraction) -> bool:
    return all(value.denominator == 1 and 0 <= value <= _MAX_EXACT_FACTORIAL for value in values)


def _xlog(sp: Any, x: Any, y: Any) -> Any:
    return sp.Piecewise((0, sp.Eq(x, 0)), (x * sp.log(y), True))


def _sign_of_argument(y: Term, x: Term, centre: Term = ZERO) -> list[Term]:
    return [node("iff", y > 0, x > centre), node("iff", y < 0, x < centre)]


def _picks(y: Term, a: Term, b: Term) -> Term:
    return node("eq", y, a) | node("eq", y, b)


_RECORDS = (
    Function(
        "exp",
        bounds=lambda y, x: [y > 0, *_sign_of_argument(y - 1, x)],
        derivative=exp,
        ball=lambda x: x.exp(),
        slope=1,
        curvature=1,
        limits=(ZERO, INFINITY),
        latex=r"\exp",
    ),
    Function(
        "log",
        domain=lambda x: [x > 0],
        bounds=lambda y, x: _sign_of_argument(y, x, ONE),
        derivative=lambda x: 1 / x,
        ball=lambda x: x.log(),
        slope=1,
        curvature=-1,
        limits=(None, INFINITY),
        aliases=("ln",),
        latex=r"\log",
        bare=True,
    ),
    Function(
        "log2",
        domain=lambda x: [x > 0],
        definition=lambda x: log(x) / log(2),
        slope=1,
        curvature=-1,
        spellings=("lg",),
        latex=r"\log_2",
        bare=True,
        sympy=lambda sp, x: sp.log(x, 2),
    ),
    Function("sqrt", domain=lambda x: [x >= 0], definition=lambda x: x ** (ONE / 2), slope=1, curvature=-1),
    Function(
        "abs",
        bounds=lambda y, x: [y >= 0, _picks(y, x, -x)],
        ball=abs,
        curvature=1,
        limits=(INFINITY, INFINITY),
        sympy="Abs",
    ),
    Function(
        "min",
        arity=2,
        bounds=lambda y, a, b: [y <= a, y <= b, _picks(y, a, b)],
        ball=lambda a, b: a.min(b),
        curvature=-1,
        exact=min,
        sympy="Min",
    ),
    Function(
        "max",
        arity=2,
        bounds=lambda y, a, b: [y >= a, y >= b, _picks(y, a, b)],
        ball=lambda a, b: a.max(b),
        curvature=1,
        exact=max,
        sympy="Max",
    ),
    Function(
        "floor",
        bounds=lambda y, x: [y <= x, x < y + 1],
        ball=lambda x: x.floor(),
        continuous=False,
        exact=floor,
        limits=(-INFINITY, INFINITY),
    ),
    Function(
        "ceil",
        bounds=lambda y, x: [y >= x, x > y - 1],
        ball=lambda x: x.ceil(),
        continuous=False,
        exact=ceil,
        limits=(-INFINITY, INFINITY),
        sympy="ceiling",
    ),
    Function(
        "sin",
        bounds=lambda y, x: [node("eq", y**2 + node("cos", x) ** 2, 1)],
        derivative=lambda x: node("cos", x),
        ball=lambda x: x.sin(),
        exact=_zero_at_zero,
        parity=-1,
        latex=r"\sin",
        bare=True,
    ),
    Function(
        "cos",
        bounds=lambda y, x: [y >= -1, y <= 1],
        derivative=lambda x: -node("sin", x),
        ball=lambda x: x.cos(),
        exact=lambda x: None if x else 1,
        parity=1,
        latex=r"\cos",
        bare=True,
    ),
    Function(
        "tan",
        domain=lambda x: [node("ne", node("cos", x), 0)],
        definition=lambda x: node("sin", x) / node("cos", x),
        latex=r"\tan",
        bare=True,
    ),
    Function(
        "atan",
        bounds=lambda y, x: [2 * y > -PI, 2 * y < PI, *_sign_of_argument(y, x)],
        derivative=lambda x: 1 / (1 + x**2),
        ball=lambda x: x.atan(),
        slope=1,
        exact=_zero_at_zero,
        parity=-1,
        limits=(-PI / 2, PI / 2),
        spellings=("arctan",),
        latex=r"\arctan",
        bare=True,
    ),
    Function("sinh", definition=lambda x: (exp(x) - exp(-x)) / 2, slope=1, latex=r"\sinh", bare=True),
    Function(
        "cosh", definition=lambda x: (exp(x) + exp(-x)) / 2, curvature=1, positive=True, latex=r"\cosh", bare=True
    ),
    Function("tanh", definition=lambda x: (exp(2 * x) - 1) / (exp(2 * x) + 1), slope=1, latex=r"\tanh", bare=True),
    Function("asinh", definition=lambda x: log(x + sqrt(1 + x**2)), slope=1, spellings=("arcsinh", "arsinh")),
    Function(
        "atanh",
        domain=lambda x: [x > -1, x < 1],
        definition=lambda x: (log(1 + x) - log(1 - x)) / 2,
        slope=1,
        spellings=("arctanh", "artanh"),
    ),
    Function(
        "erf",
        bounds=lambda y, x: [y > -1, y < 1, *_sign_of_argument(y, x)],
        derivative=lambda x: 2 * exp(-(x**2)) / sqrt(PI),
        ball=lambda x: x.erf(),
        slope=1,
        exact=_zero_at_zero,
        parity=-1,
        limits=(-ONE, ONE),
    ),
    Function("erfc", definition=lambda x: 1 - node("erf", x), slope=-1),
    Function(
        "Phi",
        definition=lambda x: (1 + node("erf", x / sqrt(2))) / 2,
        slope=1,
        latex=r"\Phi",
        sympy=lambda sp, x: sp.erfc(-x / sp.sqrt(2)) / 2,
    ),
    Function(
        "Q",
        definition=lambda x: (1 - node("erf", x / sqrt(2))) / 2,
        slope=-1,
        aliases=("normal_tail",),
        latex="Q",
        sympy=lambda sp, x: sp.erfc(x / sp.sqrt(2)) / 2,
    ),
    Function(
        "Gamma",
        domain=lambda x: [(x > 0) | ~node("integer", x)],
        bounds=lambda y, x: [node("ne", y, 0), (x <= 0) | (y > 0)],
        ball=lambda x: x.gamma(),
        exact=lambda x: factorial(int(x) - 1) if _are_small(x) and x > 0 else None,
        successor=lambda y, x: x * y,
        limits=(None, INFINITY),
        latex=r"\Gamma",
        sympy="gamma",
    ),
    Function("factorial", domain=lambda x: [(x > -1) | ~node("integer", x)], definition=lambda x: node("Gamma", x + 1)),
    Function(
        "digamma",
        domain=lambda x: [(x > 0) | ~node("integer", x)],
        bounds=lambda y, x: [(x <= 0) | ((y > log(abs(x)) - 1 / x) & (y < log(abs(x)) - 1 / (2 * x)))],
        ball=lambda x: x.digamma(),
        successor=lambda y, x: y + 1 / x,
        slope=1,
        curvature=-1,
        branch=lambda x: [x > 0],
        limits=(None, INFINITY),
        yields=True,
    ),
    # Gamma(n+1) / (Gamma(k+1) Gamma(n-k+1)), which is 0 where the denominator has a pole.
    Function(
        "binomial",
        arity=2,
        domain=lambda n, k: [(n > -1) | ~node("integer", n)],
        bounds=lambda y, n, k: [(k < 0) | (k > n) | (y > 0)],
        ball=lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
        exact=lambda n, k: comb(int(n), int(k)) if _are_small(n, k) else None,
    ),
    Function(
        "lambertw",
        domain=lambda x: [x >= -1 / EULER],
        bounds=lambda y, x: [y >= -1, node("eq", y * exp(y), x), *_sign_of_argument(y, x)],
        derivative=lambda x: exp(-node("lambertw", x)) / (1 + node("lambertw", x)),
        ball=lambda x: x.lambertw(),
        slope=1,
        curvature=-1,
        exact=_zero_at_zero,
        limits=(None, INFINITY),
        latex=r"\operatorname{W}",
        sympy="LambertW",
    ),
    Function(
        "xlogx",
        domain=lambda x: [x >= 0],
        bounds=lambda y, x: [node("iff", y > 0, x > 1), node("iff", y < 0, (x > 0) & (x < 1))],
        derivative=lambda x: 1 + log(x),
        ball=lambda x: x if x.is_zero() else x * x.log(),
        curvature=1,
        exact=_zero_at_zero,
        limits=(None, INFINITY),
        sympy=lambda sp, x: _xlog(sp, x, x),
    ),
    Function(
        "h2",
        domain=lambda p: [p >= 0, p <= 1],
        definition=lambda p: -_xlogx(p) - _xlogx(1 - p),
        curvature=-1,
        latex="h_2",
        sympy=lambda sp, p: -_xlog(sp, p, p) - _xlog(sp, 1 - p, 1 - p),
    ),
    # At q = 0 and q = 1, outside this domain, kl(p, q) is 0 when p = q and infinite for any other p in [0, 1].
    Function(
        "kl",
        arity=2,
        domain=lambda p, q: [p >= 0, p <= 1, q > 0, q < 1],
        definition=lambda p, q: _xlogx(p) + _xlogx(1 - p) - p * log(q) - (1 - p) * log(1 - q),
        curvature=1,
        sympy=lambda sp, p, q: _xlog(sp, p, p / q) + _xlog(sp, 1 - p, (1 - p) / (1 - q)),
    ),
)
FUNCTIONS = {record.name: record for record in _RECORDS}
