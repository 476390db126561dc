"""The named laws, from their textbook definitions and apart from the records that the kernel reads."""

from collections.abc import Callable
from math import comb, factorial, inf, prod
from typing import NamedTuple

from ..systems.arithmetic import Arithmetic, Number, Undecided


class Family(NamedTuple):
    """A law as a line in one standard draw. A draw's `shape` is a parameter that no line can stand for."""

    valid: Callable[..., bool]  # of the parameters
    moment: Callable[[Arithmetic, int, Number], Number]  # of the draw, given its shape, for a power from 1 on
    density: Callable[[Arithmetic, Number, Number], Number]  # inside the support
    support: tuple[float, float]
    spots: tuple[float, ...]  # where to try an almost-sure statement
    standard: tuple[int, ...] = ()  # the parameters of the draw; without them, the law's one parameter is the shape
    placed: Callable[..., Number] = lambda N, x, *_: x  # the line, given the draw and the parameters
    mirror: int | None = None  # `mirror - x` has the law of the draw x
    entropy: Callable[[Arithmetic], Number] | None = None
    whole: bool = False  # it lives on the integers


def _poisson_moment(N: Arithmetic, k: int, mean: Number) -> Number:
    lower = (N.mul(N.number(comb(k - 1, j)), _poisson_moment(N, j, mean)) for j in range(k))
    return N.mul(mean, N.total(lower)) if k else N.one


def _pareto_moment(N: Arithmetic, k: int, index: Number) -> Number:
    if N.holds("le", index, N.number(k)):
        raise Undecided("a moment is infinite")
    return N.div(index, N.sub(index, N.number(k)))


FAMILIES = {
    "normal": Family(
        valid=lambda N, mean, variance: N.sign(variance) > 0,
        moment=lambda N, k, _: N.number(0 if k % 2 else prod(range(1, k, 2))),
        density=lambda N, x, _: N.div(N.exp(N.div(N.power(x, N.two), -N.two)), N.sqrt(N.mul(N.two, N.constant("pi")))),
        support=(-inf, inf),
        spots=(-9, -2, -0.5, 0.25, 1, 3, 9),
        standard=(0, 1),
        placed=lambda N, x, mean, variance: N.add(mean, N.mul(N.sqrt(variance), x)),
        mirror=0,
    ),
    "uniform": Family(
        valid=lambda N, a, b: N.sign(N.sub(b, a)) > 0,
        moment=lambda N, k, _: N.div(N.one, N.number(k + 1)),
        density=lambda N, x, _: N.one,
        support=(0, 1),
        spots=(2**-9, 0.25, 0.625, 1 - 2**-9),
        standard=(0, 1),
        placed=lambda N, x, a, b: N.add(a, N.mul(N.sub(b, a), x)),
        mirror=1,
        entropy=lambda N: N.zero,
    ),
    "exponential": Family(
        valid=lambda N, rate: N.sign(rate) > 0,
        moment=lambda N, k, _: N.number(factorial(k)),
        density=lambda N, x, _: N.exp(N.neg(x)),
        support=(0, inf),
        spots=(2**-9, 0.5, 2, 30),
        standard=(1,),
        placed=lambda N, x, rate: N.div(x, rate),
        entropy=lambda N: N.one,
    ),
    "laplace": Family(
        valid=lambda N, mean, scale: N.sign(scale) > 0,
        moment=lambda N, k, _: N.number(0 if k % 2 else factorial(k)),
        density=lambda N, x, _: N.div(N.exp(N.neg(N.abs(x))), N.two),
        support=(-inf, inf),
        spots=(-30, -2, -0.5, 0.25, 1, 3, 30),
        standard=(0, 1),
        placed=lambda N, x, mean, scale: N.add(mean, N.mul(scale, x)),
        mirror=0,
        entropy=lambda N: N.add(N.one, N.log(N.two)),
    ),
    "poisson": Family(
        valid=lambda N, mean: N.sign(mean) > 0,
        moment=_poisson_moment,
        density=lambda N, x, m: N.div(N.exp(N.sub(N.mul(x, N.log(m)), m)), N.primitive_of("Gamma", N.add(x, N.one))),
        support=(0, inf),
        spots=(0, 1, 2, 9),
        whole=True,
    ),
    # Only models use it. It exceeds x >= 1 with probability x**-index.
    "pareto": Family(
        valid=lambda N, index: N.sign(index) > 0,
        moment=_pareto_moment,
        density=lambda N, x, index: N.mul(index, N.power(x, N.sub(-N.one, index))),
        support=(1, inf),
        spots=(1 + 2**-9, 2, 30, 2**20),
    ),
}
