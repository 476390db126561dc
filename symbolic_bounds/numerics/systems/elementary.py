"""The built-in functions, from their textbook definitions and apart from the records that the kernel reads."""

from collections.abc import Callable
from functools import partial
from math import comb, inf
from typing import NamedTuple

from .arithmetic import Arithmetic, Lifted, Number, Undecided, Undefined

_LARGEST_EXACT_BINOMIAL = 5000


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise Undefined(message)


def _direct(name: str, formula: Callable[[Arithmetic, Number], Number]) -> Callable[[Arithmetic, Number], Number]:
    """Plain numbers have the function itself, without the formula's cancellation."""
    return lambda N, x: formula(N, x) if isinstance(x, Lifted) else N.primitive(name, x)


def _odd_root(N: Arithmetic, x: Number) -> Number:
    if N.signs(x)[1] < 0:
        return N.neg(_odd_root(N, N.neg(x)))
    return N.log(N.add(x, N.sqrt(N.add(N.one, N.power(x, N.two)))))


def _atanh(N: Arithmetic, x: Number) -> Number:
    above, below = N.add(N.one, x), N.sub(N.one, x)
    _require(N.sign(above) > 0 and N.sign(below) > 0, "atanh needs an argument in (-1, 1)")
    return N.div(N.sub(N.log(above), N.log(below)), N.two) if isinstance(x, Lifted) else N.primitive("atanh", x)


def _tail(N: Arithmetic, x: Number) -> Number:
    if isinstance(x, Lifted) and (direct := x.normal_tail()) is not None:
        return direct
    return N.div(N.primitive_of("erfc", N.div(x, N.sqrt(N.two))), N.two)


def _is_pole(N: Arithmetic, x: Number) -> bool:
    return N.signs(x)[0] <= 0 and N.integer(x) is not None


def _binomial(N: Arithmetic, n: Number, k: Number) -> Number:
    top, lower, rest = N.add(n, N.one), N.add(k, N.one), N.add(N.sub(n, k), N.one)
    # In a rounded system, k may pass for -1 where k + 1 does not pass for 0.
    whole, part = (None if isinstance(x, Lifted) else N.whole(x) for x in (n, k))
    _require((whole or 0) >= 0 and not _is_pole(N, top), "binomial needs an upper argument that is no negative integer")
    if _is_pole(N, lower) or _is_pole(N, rest):
        return N.zero
    if whole is not None and part is not None and (fewer := min(part, whole - part)) <= _LARGEST_EXACT_BINOMIAL:
        N.spend(max(fewer, 0) // 8)
        return N.number(comb(whole, part)) if fewer >= 0 else N.zero
    return N.div(N.div(_finite("Gamma", N, top), _finite("Gamma", N, lower)), _finite("Gamma", N, rest))


def xlogx(N: Arithmetic, x: Number) -> Number:
    low, high = N.signs(x)
    _require(high >= 0, "xlogx needs a non-negative argument")
    if low < 0:
        raise Undecided("the sign under xlogx is not known")
    return N.zero if high == 0 else N.mul(x, N.log(x)) if low > 0 else N.straddling("xlogx", x)


def _probability(N: Arithmetic, p: Number) -> Number:
    """The complement of a number in [0, 1]."""
    rest = N.sub(N.one, p)
    _require(N.holds("ge", p, N.zero) and N.holds("ge", rest, N.zero), "a probability must lie in [0, 1]")
    return rest


def _kl(N: Arithmetic, p: Number, q: Number) -> Number:
    total = N.zero
    for mass, other in ((p, q), (_probability(N, p), _probability(N, q))):
        if N.sign(mass):
            total = N.add(total, N.mul(mass, N.log(N.div(mass, other))) if N.sign(other) else inf)
    return total


def _log2(N: Arithmetic, x: Number) -> Number:
    value = N.div(N.log(x), N.log(N.two))
    if N.exact and not isinstance(x, Lifted) and abs(nearest := round(N.fraction(value))) < 4096:
        exponent = N.number(nearest)
        if N.compare("eq", N.power(N.two, exponent), x):
            return exponent
    return value


def no_slope(*_: object) -> Number:
    raise Undecided("a derivative is not known")


def _bell(N: Arithmetic, x: Number) -> Number:
    return N.div(N.mul(N.two, N.exp(N.neg(N.power(x, N.two)))), N.sqrt(N.constant("pi")))


class Primitive(NamedTuple):
    """A function that Arb and mpmath have under this name, in lower case."""

    slope: Callable[[Arithmetic, Number, Number], Number] = no_slope  # at x, given the value y
    monotone: bool = False  # on its whole domain
    defined: Callable[[Arithmetic, Number], bool] = lambda N, x: True
    otherwise: str = ""


PRIMITIVES = {
    "exp": Primitive(lambda N, x, y: y, monotone=True),
    "log": Primitive(lambda N, x, y: N.div(N.one, x), monotone=True),
    "sin": Primitive(lambda N, x, y: N.primitive_of("cos", x)),
    "cos": Primitive(lambda N, x, y: N.neg(N.primitive_of("sin", x))),
    "atan": Primitive(lambda N, x, y: N.div(N.one, N.add(N.one, N.power(x, N.two))), monotone=True),
    "erf": Primitive(lambda N, x, y: _bell(N, x), monotone=True),
    "erfc": Primitive(lambda N, x, y: N.neg(_bell(N, x)), monotone=True),
    "floor": Primitive(lambda N, x, y: N.zero if N.integer(x) is None else no_slope(), monotone=True),
    "lambertw": Primitive(
        lambda N, x, y: N.div(N.exp(N.neg(y)), N.add(N.one, y)),
        monotone=True,
        defined=lambda N, x: N.holds("ge", x, N.neg(N.exp(-N.one))),
        otherwise="needs an argument of at least -1/e",
    ),
    "Gamma": Primitive(
        lambda N, x, y: no_slope() if isinstance(x, Lifted) else N.mul(y, N.primitive("digamma", N.plain(x))),
        defined=lambda N, x: not _is_pole(N, x),
        otherwise="has a pole there",
    ),
    "digamma": Primitive(defined=lambda N, x: not _is_pole(N, x), otherwise="has a pole there"),
}


def _finite(name: str, N: Arithmetic, x: Number) -> Number:
    if not PRIMITIVES[name].defined(N, x):
        raise Undefined(f"{name} {PRIMITIVES[name].otherwise}")
    return N.primitive_of(name, x)


FINITE_FUNCTIONS: dict[str, Callable[..., Number]] = {
    **{name: partial(_finite, name) for name in PRIMITIVES if name not in ("exp", "log")},  # those two take infinities
    "log2": _log2,
    "ceil": lambda N, x: N.neg(N.primitive_of("floor", N.neg(x))),
    "tan": lambda N, x: N.div(N.primitive_of("sin", x), N.primitive_of("cos", x)),
    "sinh": _direct("sinh", lambda N, x: N.div(N.sub(N.exp(x), N.exp(N.neg(x))), N.two)),
    "cosh": _direct("cosh", lambda N, x: N.div(N.add(N.exp(x), N.exp(N.neg(x))), N.two)),
    "tanh": _direct("tanh", lambda N, x: N.sub(N.one, N.div(N.two, N.add(N.exp(N.mul(N.two, x)), N.one)))),
    "asinh": _direct("asinh", _odd_root),
    "atanh": _atanh,
    "Q": _tail,
    "Phi": lambda N, x: _tail(N, N.neg(x)),
    "factorial": lambda N, x: _finite("Gamma", N, N.add(x, N.one)),
    "binomial": _binomial,
    "xlogx": xlogx,
    "h2": lambda N, p: N.neg(N.add(xlogx(N, _probability(N, p)), xlogx(N, p))),
    "kl": _kl,
}


def call(N: Arithmetic, name: str, *args: Number) -> Number:
    """One of the functions that are undefined at an infinity."""
    if any(map(N.infinite, args)):
        raise Undefined(f"{name} of an infinity")
    return FINITE_FUNCTIONS[name](N, *args)
