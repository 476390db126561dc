"""A sketch's values in many trials at once. Vectors lie on the line, and an unknown is an arbitrary function.

A value is an array whose last axis is the trial. Each sum, integral or mean around it adds an axis in front.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np

from .parts import AVERAGES, BINDERS, Part, factors_of

Values: TypeAlias = Any
Rule: TypeAlias = Callable[[Part], Part | None]
TRIALS = 96
_TRIAL = np.arange(TRIALS)
IN_BITS = _TRIAL % 2 == 1  # where `log` is to base 2
SMALL, LARGE, MIXED, WIDE = ((_TRIAL >= a) & (_TRIAL < b) for a, b in ((0, 32), (32, 48), (48, 80), (80, 96)))
SIGNED = (_TRIAL % 8 >= 4) & ~WIDE  # where a quantity that could be negative may be
_ONES = np.ones(TRIALS)
_MEMBERS, _OUTCOMES, _EVENT_OUTCOMES, _NODES, _MOST_TERMS = 3, 3, 24, 16, 200
_MOST_CELLS, _SERIES_TERMS, _CUT = 200_000, 64, 9
_COUNTS = frozenset(["n", "N", "T"])
_NOT_RANDOM = frozenset(["e", "pi", "alpha", "beta", "gamma", "delta", "eta", "lambda", "mu", "theta"])
_MOSTLY_COUNTS = frozenset(["i", "j", "k", "m", "t", "d", "K"])
_POSITIVE = re.compile(
    r"alpha|beta|gamma|delta|(var)?epsilon|eta|kappa|lambda|nu|rho|sigma|tau|Pr|Var|KL|[cdh-kmnp-rtCDGHK-NPRT]"
)
_log_gamma = np.vectorize(lambda x: math.lgamma(x) if 0 < x < 1e15 else math.nan, otypes=[float])
_CALLS: dict[str, Callable[..., Values]] = {
    **{name: getattr(np, name) for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "arctan", "abs")},
    "floor": lambda x: np.floor(x + 1e-9),
    "ceil": lambda x: np.ceil(x - 1e-9),
    "ln": np.log,
    "lg": np.log2,
    "log": lambda x, base=None: np.log(x) / (np.where(IN_BITS, math.log(2), 1) if base is None else np.log(base)),
    "sqrt": lambda x, degree=2: x ** (1 / degree),
    "inner": np.multiply,
    "factorial": lambda x: np.exp(_log_gamma(x + 1)),
    "binom": lambda n, k: np.exp(_log_gamma(n + 1) - _log_gamma(k + 1) - _log_gamma(n - k + 1)),
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
}
_FOLDS: dict[str, tuple[Any, float]] = {
    **dict.fromkeys(("sum", "int"), (np.add, 0.0)),
    "union": (np.maximum, -np.inf),
    **{"prod": (np.multiply, 1.0), "max": (np.maximum, -np.inf), "min": (np.minimum, np.inf)},
}


@lru_cache(maxsize=1 << 12)
def _draws(name: str, rows: int = 4) -> Values:
    return np.random.default_rng(crc32(name.encode())).random((rows, TRIALS))


@lru_cache(maxsize=1 << 10)
def _constant(text: str) -> Values:
    return _ONES * float(Fraction(text))


@cache
def _quadrature() -> tuple[Values, Values]:
    """On [0, 1], with the points drawn towards the ends, where a root may vanish."""
    points, weights = np.polynomial.legendre.leggauss(_NODES)
    u = (points + 1) / 2
    return 3 * u**2 - 2 * u**3, weights * 3 * u * (1 - u)


_LOW = np.log(np.select([SMALL, LARGE, MIXED], [0.03, 1.1, 0.03], 1e-4))
_SPREAD = np.log(np.select([SMALL, LARGE, MIXED], [0.97, 12, 12], 1e4)) - _LOW


def _letter(name: str) -> str:
    return name.partition("(")[0].partition("_")[0].rstrip("'^")


def _quantity(name: str, size: Values, sign: Values) -> Values:
    value = np.exp(_LOW + _SPREAD * size)
    is_positive = _POSITIVE.fullmatch(_letter(name)) and (
        "(" not in name or _letter(name) in ("p", "q", "P", "Pr", "Var")
    )
    return value if is_positive else np.where(SIGNED & (sign < 0.5), -value, value)


def _mixed(name: str, arguments: Iterable[Values]) -> tuple[Values, Values]:
    """Two numbers in [0, 1] that depend on the arguments in no way that a paper could use."""
    draws = _draws(name)
    angle = draws[0] * 2 * np.pi
    for position, argument in enumerate(arguments):
        angle = angle + (1.5 + 2 * _draws(f"{name} {position}")[0]) * np.arcsinh(argument)
    return (1 + np.sin(angle)) / 2, (1 + np.sin(1.7 * angle + 6 * draws[1])) / 2


def _norm_factor(which: str) -> Values:
    """Against the Euclidean or spectral norm."""
    if which in ("", "\\mathrm{op}", "*", "\\star"):
        return 1
    share = _draws("1" if which == "\\infty" else which)[0]
    return np.exp({"F": share, "\\mathrm{F}": share, "1": share, "\\infty": -share}.get(which, 2 * share - 1))


class TooLarge(Exception):
    """Too many sums stand inside one another."""


class Trials:
    """Values for the names of some sketches. `definitions` stand for their names, or for the unknowns of that key."""

    def __init__(
        self,
        sketches: Iterable[Part],
        definitions: Mapping[int, Part] | None = None,
        *,
        scales: Mapping[str, float] | None = None,
        rules: Sequence[Rule] = (),
        is_flat: bool = False,
    ) -> None:
        """`scales` are factors for the values of some names. `rules` give meanings to unknowns.

        Where it `is_flat`, no quantity varies with an index or by chance. The inequalities of Jensen, Hölder and
        Cauchy and Schwarz are then equations.
        """
        self.rules, self.is_flat = rules, is_flat
        self.exponents: set[str] = set()  # of limits
        self.scales = scales or {}
        self.positive: set[str] = set()  # the factors of denominators and roots
        self.definitions = definitions or {}
        self.limits: set[str] = set()  # names that say how many terms a sum has
        self.indices: set[str] = set()
        self.fixed: set[str] = set()  # what occurs outside all means, and so is not random
        self.sets: dict[int, int] = {}
        self.work = 0
        self.tolerance = 1e-9
        self._signatures: dict[int, bytes] = {}
        sketches = list(sketches)
        # Series that are compared with each other need not converge, so they are cut off instead.
        self.is_cut_off = len(sketches) > 1 and all("endless" in each.ops for each in sketches)
        for sketch in (*sketches, *self.definitions.values()):
            self._survey(sketch, False)
        self._top = _Scope(self, {}, 1, None)

    def meaning(self, part: Part) -> Part | None:
        return self.definitions.get(part.key) or self.ruled(part)

    def ruled(self, part: Part) -> Part | None:
        """Its meaning, if it would keep one with other arguments."""
        return next(filter(None, (rule(part) for rule in self.rules)), None) if part.op == "unknown" else None

    def _survey(self, part: Part, is_averaged: bool) -> None:
        if self.rules and (meaning := self.ruled(part)):
            return self._survey(meaning, is_averaged)
        if part.op == "div" or part.text == "sqrt":
            self.positive.update(each.text for each in factors_of(part.args[part.op == "div"]))
        if part.op == "extreme" or (part.op == "fold" and part.text == "int"):
            self.tolerance = 1e-6
        elif part.op == "fold":
            self.limits.update(*(end.heads for end in part.args[2:]))
            self.exponents.update(*(each.args[1].heads for _, each in part.args[3].walk() if each.op == "pow"))
        elif part.op == "over" and len(part.args[2].args) == 1:
            self.sets[part.args[2].args[0].key] = _MEMBERS
        elif (part.op == "unknown" and "(" not in part.text) or part.text in ("factorial", "binom"):
            self.indices.update(*(arg.heads for arg in part.args))
        if part.op in ("name", "unknown") and not is_averaged:
            self.fixed.add(part.text)
        for position, arg in enumerate(part.args):
            self._survey(arg, is_averaged or (part.op in AVERAGES and position == 0))

    def is_count(self, name: str) -> bool:
        return name in self.limits or name in _COUNTS or (name in self.indices and _letter(name) in _MOSTLY_COUNTS)

    def quantity(self, name: str, size: Values, sign: Values) -> Values:
        return _quantity(name, size, _ONES if name in self.positive else sign) * self.scales.get(name, 1)

    def free(self, name: str) -> Values:
        size, sign, *_ = _draws(name)
        if name in ("e", "pi"):
            return _ONES * (math.e if name == "e" else math.pi)
        if name in self.exponents:
            return np.floor(1 + 2.3 * size)
        if name in self.limits:
            return np.floor((2 + size * (7 if name in _COUNTS else 5)) * min(max(self.scales.get(name, 1), 1), 20))
        count = np.floor(np.where(WIDE, np.exp(4 + 12 * size), 2 + 11 * size))
        count = count * max(self.scales.get(name, 1), 1)
        if self.is_count(name):
            return count
        value = self.quantity(name, size, sign)
        return np.where(_TRIAL < 8, value, count) if name in _MOSTLY_COUNTS else value

    def value(self, part: Part) -> Values:
        """Not a number where it is undefined. Call it where NumPy's warnings are off."""
        try:
            return self._top.value(part)
        except TooLarge:
            return _ONES * np.nan

    def signature(self, part: Part) -> bytes:
        """The same for parts of the same value, with their bound names free. Empty if it has none."""
        if part.key not in self._signatures:
            values = self.value(part)[8:56]
            is_known = np.isfinite(values)
            rounded = (np.where(is_known, values, 0) + 0.0).astype(np.float32)
            self._signatures[part.key] = rounded.tobytes() if is_known.sum() > 3 else b""
        return self._signatures[part.key]

    def unfolded(self, part: Part) -> Part:
        if not (self.definitions or self.rules):
            return part
        meaning = self.meaning(part)
        return self.unfolded(meaning) if meaning else Part(part.op, tuple(map(self.unfolded, part.args)), part.text)


class _Scope:
    def __init__(self, trials: Trials, bound: dict[str, Values], axes: int, outcome: Values, cells: int = TRIALS):
        if cells > _MOST_CELLS:
            raise TooLarge
        self.trials, self.bound, self.axes, self.outcome, self.cells = trials, bound, axes, outcome, cells
        self._known: dict[int, Values] = {}
        self._inner: dict[object, tuple[_Scope, Values]] = {}

    def value(self, part: Part) -> Values:
        found = self._known.get(part.key)
        if found is None:
            self.trials.work += 1 + self.cells // 1000
            definition = self.trials.meaning(part)
            found = self._known[part.key] = self._value(part if definition is None else definition)
        return found

    def _value(self, part: Part) -> Values:
        op, text = part.op, part.text
        if op in BINDERS:
            return self._extreme(part) if op == "extreme" else self._fold(part)
        if op in AVERAGES:
            return self._mean(part)
        if op == "unknown" and self.trials.is_flat and self.axes > 1:
            return self.trials.value(part)
        if op == "name":
            if text in self.bound:
                return self.bound[text]
            is_fixed = self.outcome is None or self.trials.is_flat or self.trials.is_count(text)
            is_fixed = is_fixed or text in self.trials.fixed or text in _NOT_RANDOM
            return self.trials.free(text) if is_fixed else self.trials.quantity(text, *_mixed(text, [self.outcome]))
        if op == "number":
            return _constant(text)
        if text == "abs" and part.args[0].key in self.trials.sets:
            return _ONES * _MEMBERS
        args = [self.value(arg) for arg in part.args]
        match op:
            case "add" | "mul":
                return reduce(np.add if op == "add" else np.multiply, args)
            case "neg":
                return -args[0]
            case "div":
                return args[0] / np.where(args[1] == 0, np.nan, args[1])
            case "pow":
                return np.where(np.isnan(args[0] + args[1]), np.nan, args[0] ** args[1])
            case "group":
                return args[0]
            case "norm":
                return np.abs(args[0]) * (1 if self.trials.is_flat else _norm_factor(text))
            case "event":
                gap = args[1] - args[0] if text[0] == "l" else args[0] - args[1]
                return np.where(np.isfinite(gap), gap >= 0, np.nan)
            case "call" if len(args) == 1 or text in ("log", "sqrt", "inner", "binom", "max", "min"):
                return _CALLS[text](*args)
        if text in self.trials.limits:
            return np.floor(2 + 4.9 * _mixed(text, args)[0])
        is_random = self.outcome is not None and text not in self.trials.fixed
        return self.trials.quantity(text, *_mixed(text, [*args, self.outcome] if is_random else args))

    def _axis(self, values: Values) -> Values:
        return values.reshape((len(values),) + (1,) * self.axes)

    def _mean(self, part: Part) -> Values:
        count = _EVENT_OUTCOMES if "event" in part.ops else _OUTCOMES
        key = count, *(arg.key for arg in part.args[1:])
        if key not in self._inner:
            outcome = self._axis(np.sinh(np.arange(count) * 0.77))
            weights = 0.2 + _mixed("weight", [outcome, *map(self.value, part.args[1:])])[0]
            scope = _Scope(self.trials, self.bound, self.axes + 1, outcome, self.cells * count)
            self._inner[key] = scope, weights / weights.sum(axis=0)
        scope, weights = self._inner[key]
        return (scope.value(part.args[0]) * weights).sum(axis=0)

    def _fold(self, part: Part) -> Values:
        key = part.text == "int", *(arg.key for arg in part.args[1:])
        if key not in self._inner:
            points, weights = self._range(part)
            bound = {**self.bound, part.args[1].text: points}
            self._inner[key] = (
                _Scope(self.trials, bound, self.axes + 1, self.outcome, self.cells * len(points)),
                weights,
            )
        scope, weights = self._inner[key]
        combine, neutral = _FOLDS[part.text]
        terms = np.where(weights == 0, neutral, scope.value(part.args[0]) * weights)
        total = combine.reduce(terms, axis=0)
        if part.args[-1].op != "endless" or self.trials.is_cut_off:
            return total
        return np.where(np.abs(terms[-2:]).sum(axis=0) <= 1e-12 * np.abs(total), total, np.nan)

    def _extreme(self, part: Part) -> Values:
        """By finer and finer grids. Not a number where it is not attained inside the first."""
        sign = 1 if part.text == "max" else -1
        grid = np.geomspace(1e-6, 1e6, 25)
        points = self._axis(np.concatenate([-grid[::-1], grid]) if part.args[2].text != "0" else grid)
        is_inside: Values = None
        for _ in range(7):
            bound = {**self.bound, part.args[1].text: points}
            scope = _Scope(self.trials, bound, self.axes + 1, self.outcome, self.cells * len(points))
            values, points = np.broadcast_arrays(np.nan_to_num(sign * scope.value(part.args[0]), nan=-np.inf), points)
            best = values.argmax(axis=0)[None]
            is_inside = (best[0] > 0) & (best[0] < len(points) - 1) if is_inside is None else is_inside
            low, high = (np.take_along_axis(points, np.clip(best + step, 0, len(points) - 1), 0) for step in (-1, 1))
            points = low + (high - low) * self._axis(np.linspace(0, 1, 13))
        return np.where(is_inside, sign * values.max(axis=0), np.nan)

    def _range(self, part: Part) -> tuple[Values, Values]:
        """The variable's values, each with a weight: 0 past the end, and not a number if the ends make no sense."""
        if part.op == "over":
            steps = self._axis(np.arange(_MEMBERS, dtype=float))
            size, sign = _mixed("member", [self.value(part.args[2]), np.sinh(steps)])
            is_count = _letter(part.args[1].text) in _COUNTS | _MOSTLY_COUNTS and part.text != "int"
            points = steps + 2 + np.floor(3 * size[:1]) if is_count else _quantity(part.args[1].text, size, sign)
            return points, np.ones_like(points) if part.text != "int" else 0.2 + sign
        if part.args[3].op == "endless":
            points = self.value(part.args[2]) + self._axis(np.arange(_CUT if self.trials.is_cut_off else _SERIES_TERMS))
            return points, np.where(self.trials.is_cut_off & (points >= _CUT), 0.0, 1.0)
        low, high = map(self.value, part.args[2:])
        if part.text == "int":
            points, weights = map(self._axis, _quadrature())
            return low + (high - low) * points, (high - low) * weights
        count = np.floor(high - low + 1 + 1e-9)
        is_sound = (count >= 1) & (count <= _MOST_TERMS) & (np.abs(low - np.round(low)) < 1e-9)
        steps = self._axis(np.arange(max(np.where(is_sound, count, 1).max(), 1), dtype=float))
        return low + steps, np.where(is_sound, steps < count, np.nan)
