"""The built-in functions, from their textbook definitions and apart from the records that the kernel reads."""

from collections.abc import Callable
from math import comb, inf

from .arithmetic import Arithmetic, Lifted, Number, Undecided, Undefined

_LARGEST_EXACT_BINOMIAL = 5000


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise Undefined(message)


def _direct(name: str, formula: Callable[[Arithmetic, Number], Number]) -> Callable[[Arithmetic, Number], Number]:
    """Plain numbers have the function itself, without the formula's cancellation."""
    return lambda N, x: formula(N, x) if isinstance(x, Lifted) else N.primitive(name, x)


def _primitive(name: str) -> Callable[[Arithmetic, Number], Number]:
    return lambda N, x: N.primitive_of(name, x)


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


def _gamma(N: Arithmetic, x: Number) -> Number:
    _require(not _is_pole(N, x), "Gamma has a pole there")
    return N.primitive_of("Gamma", x)


def _binomial(N: Arithmetic, n: Number, k: Number) -> Number:
    top, lower, rest = N.add(n, N.one), N.add(k, N.one), N.add(N.sub(n, k), N.one)
    _require(not _is_pole(N, top), "binomial needs an upper argument that is no negative integer")
    if _is_pole(N, lower) or _is_pole(N, rest):
        return N.zero
    if not isinstance(rest, Lifted):
        whole, part = N.whole(n), N.whole(k)
        if whole is not None and part is not None and min(part, whole - part) <= _LARGEST_EXACT_BINOMIAL:
            N.spend(min(part, whole - part) // 8)
            return N.number(comb(whole, part))
    return N.div(N.div(_gamma(N, top), _gamma(N, lower)), _gamma(N, rest))


def _lambertw(N: Arithmetic, x: Number) -> Number:
    _require(N.holds("ge", x, N.neg(N.exp(-N.one))), "lambertw needs an argument of at least -1/e")
    return N.primitive_of("lambertw", x)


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


FINITE_FUNCTIONS: dict[str, Callable[..., Number]] = {
    **{name: _primitive(name) for name in ("sin", "cos", "atan", "erf", "erfc", "floor")},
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
    "Gamma": _gamma,
    "factorial": lambda N, x: _gamma(N, N.add(x, N.one)),
    "binomial": _binomial,
    "lambertw": _lambertw,
    "xlogx": xlogx,
    "h2": lambda N, p: N.neg(N.add(xlogx(N, _probability(N, p)), xlogx(N, p))),
    "kl": _kl,
}


def call(N: Arithmetic, name: str, *args: Number) -> Number:
    """One of the functions that are undefined at an infinity."""
    if any(map(N.infinite, args)):
        raise Undefined(f"{name} of an infinity")
    return FINITE_FUNCTIONS[name](N, *args)
