"""The named laws on the line."""

from collections.abc import Callable
from typing import NamedTuple

from ..terms import INFINITY, PI, Term, TermLike, node
from .functions import exp, log, sqrt


class Law(NamedTuple):
    """Each formula takes the parameters last. The kernel's axioms are made from them, so a released one is fixed.

    A law has a `density` on an open `interval`; or it has a `support`, and either finitely many `masses` or a `series`.
    """

    name: str
    parameters: dict[str, str]  # each one's letter in the axioms, and its name in the docs
    valid: Callable[..., Term]
    interval: Callable[..., tuple[TermLike, TermLike]] = lambda *_: (-INFINITY, INFINITY)
    density: Callable[..., Term] | None = None  # at x
    support: Callable[[Term], Term] | None = None
    masses: Callable[..., dict[int, Term]] | None = None
    series: Callable[..., Term] | None = None  # a value y, times the mass at k = 0, 1, 2, ...
    cumulants: Callable[..., Term] | None = None  # log E exp(tX) where that is finite, as a guess for the provers
    title: str = ""  # its name in a sentence, if that differs
    latex: str = ""  # the printed symbol, unless that is the capitalised name
    spellings: tuple[str, ...] = ()  # in a paper, beside the capitalised name
    yields: bool = False  # a paper may use its name for something else, without declaring it


_RECORDS = (
    Law(
        "normal",
        {"m": "mean", "v": "variance"},
        valid=lambda m, v: v > 0,
        density=lambda x, m, v: exp(-((x - m) ** 2) / (2 * v)) / sqrt(2 * PI * v),
        cumulants=lambda t, m, v: m * t + v * t**2 / 2,
        latex=r"\mathcal{N}",
        spellings=("N_cal",),
    ),
    Law(
        "uniform",
        {"a": "low", "b": "high"},
        valid=lambda a, b: a < b,
        interval=lambda a, b: (a, b),
        density=lambda x, a, b: 1 / (b - a),
        spellings=("Unif",),
    ),
    Law(
        "exponential",
        {"r": "rate"},
        valid=lambda r: r > 0,
        interval=lambda r: (0, INFINITY),
        density=lambda x, r: r * exp(-r * x),
        cumulants=lambda t, r: log(r / (r - t)),
    ),
    Law(
        "laplace",
        {"m": "mean", "b": "scale"},
        valid=lambda m, b: b > 0,
        density=lambda x, m, b: exp(-abs(x - m) / b) / (2 * b),
        cumulants=lambda t, m, b: m * t - log(1 - b**2 * t**2),
        title="Laplace",
        spellings=("Lap",),
        yields=True,
    ),
    Law(
        "bernoulli",
        {"p": "mean"},
        valid=lambda p: (p >= 0) & (p <= 1),
        support=lambda x: (x >= 0) & (x <= 1) & (node("eq", x, 0) | node("eq", x, 1)),
        masses=lambda p: {0: 1 - p, 1: p},
        cumulants=lambda t, p: log(1 - p + p * exp(t)),
        title="Bernoulli",
        spellings=("Ber", "Bern"),
    ),
    Law(
        "poisson",
        {"m": "mean"},
        valid=lambda m: m > 0,
        support=lambda x: (x >= 0) & node("integer", x),
        series=lambda y, k, m: y * exp(-m) * m**k / node("factorial", k),
        cumulants=lambda t, m: m * (exp(t) - 1),
        title="Poisson",
        spellings=("Poi", "Pois"),
    ),
)
LAWS = {record.name: record for record in _RECORDS}
