"""The mean of the exponential of a quadratic in several normal draws, where nested quadrature is out of reach."""

from collections.abc import Callable
from math import inf
from typing import Any

from ..systems.arithmetic import Arithmetic, Number
from .continuous_draws import Needs, Polynomial, Source, draw
from .probability import expectation
from .values import Law


def _without(N: Arithmetic, exponent: Number, source: Source) -> Number:
    """The logarithm of the mean of exp(exponent) over one draw, by completing the square."""
    if not isinstance(exponent, Polynomial):
        return exponent
    parts = [N.zero] * 3
    for monomial, term in exponent.terms.items():
        for other in monomial:
            term = term if other == source else N.mul(term, draw(N, other))
        parts[monomial.count(source)] = N.add(parts[monomial.count(source)], term)
    constant, slope, curvature = parts
    precision = N.sub(N.one, N.mul(N.two, curvature))
    if N.sign(precision) <= 0:
        return inf
    gain = N.mul(N.mul(slope, slope), N.div(N.one, precision))
    return N.add(constant, N.mul(N.sub(gain, N.log(precision)), N.div(N.one, N.two)))


def _log_mean(N: Arithmetic, exponent: Callable[[Any], Number], law: Law) -> Number | None:
    if len(law.sources) < 2 or len(law.atoms) > 1 or law.after or any(each.kind != "normal" for each in law.sources):
        return None
    law = law.copy(N)
    try:
        value = exponent(law.atoms[0].point)
    except Needs:
        return None
    if isinstance(value, Polynomial) and max(map(len, value.terms)) > 2:
        return None
    for source in law.sources:
        value = _without(N, value, source)
    return value


def mean_exp(N: Arithmetic, exponent: Callable[[Any], Number], law: Law) -> Number:
    logarithm = _log_mean(N, exponent, law)
    return expectation(N, lambda point: N.exp(exponent(point)), law) if logarithm is None else N.exp(logarithm)


def log_mean_exp(N: Arithmetic, exponent: Callable[[Any], Number], law: Law) -> Number:
    logarithm = _log_mean(N, exponent, law)
    return N.log(expectation(N, lambda point: N.exp(exponent(point)), law)) if logarithm is None else logarithm
