"""Information measures of finite laws, from their definitions. A table maps tuples of labels to positive weights."""

from collections.abc import Sequence
from math import inf
from typing import Any, TypeAlias

from ..systems.arithmetic import Arithmetic, Number, Undefined
from .values import masses

Table: TypeAlias = dict[tuple[Any, ...], Number]
Pairs: TypeAlias = Sequence[tuple[Number, Number]]  # the two masses of each point


def marginal(N: Arithmetic, table: Table, *slots: int) -> Table:
    return masses(N, ((weight, tuple(key[slot] for slot in slots)) for key, weight in table.items()))


def information(N: Arithmetic, table: Table) -> Number:
    """I(A; B | C), for keys (a, b, c). Each ratio is formed before its logarithm, so that independence gives 0."""
    ac, bc, given = marginal(N, table, 0, 2), marginal(N, table, 1, 2), marginal(N, table, 2)
    return N.total(
        N.mul(p, N.log(N.div(N.div(p, ac[a, c]), N.div(bc[b, c], given[c,])))) for (a, b, c), p in table.items()
    )


def is_conditionally_independent(N: Arithmetic, table: Table) -> bool:
    ac, bc, given = marginal(N, table, 0, 2), marginal(N, table, 1, 2), marginal(N, table, 2)
    # Both sides are laws, so agreeing on the support of one they agree everywhere.
    return all(N.holds("eq", N.mul(p, given[c,]), N.mul(ac[a, c], bc[b, c])) for (a, b, c), p in table.items())


def _largest(N: Arithmetic, values: Sequence[Number]) -> Number:
    best = values[0]
    for value in values[1:]:
        best = N.max(best, value)
    return best


def _log_power_mean(N: Arithmetic, weighted: Pairs, exponent: Number) -> Number:
    """log(Σ w·x**exponent) / exponent for positive x, with the extreme x taken out so that no order overflows."""
    values = [x for _, x in weighted]
    extreme = _largest(N, values) if N.sign(exponent) > 0 else N.neg(_largest(N, [N.neg(x) for x in values]))
    if N.infinite(exponent):
        return N.log(extreme)
    total = N.total(N.mul(weight, N.power(N.div(x, extreme), exponent)) for weight, x in weighted)
    return N.add(N.log(extreme), N.div(N.log(total), exponent))


def _check_order(N: Arithmetic, order: Number) -> None:
    if N.sign(order) <= 0:
        raise Undefined("an order must be positive")


def sibson(N: Arithmetic, order: Number, table: Table) -> Number:
    """From the first slot to the second."""
    _check_order(N, order)
    if N.holds("eq", order, N.one):
        return information(N, {(x, y, 0): p for (x, y), p in table.items()})
    source, columns = marginal(N, table, 0), dict[Any, list[tuple[Number, Number]]]()
    for (x, y), p in table.items():
        columns.setdefault(y, []).append((source[x,], N.div(p, source[x,])))
    if N.infinite(order):
        return N.log(N.total(_largest(N, [p for _, p in column]) for column in columns.values()))
    if N.exact and is_conditionally_independent(N, {(x, y, 0): p for (x, y), p in table.items()}):
        return N.zero
    total = N.total(N.exp(_log_power_mean(N, column, order)) for column in columns.values())
    return N.mul(N.div(order, N.sub(order, N.one)), N.log(total))


def kullback_leibler(N: Arithmetic, pairs: Pairs) -> Number:
    return N.total(N.mul(p, N.log(N.div(p, q))) if N.sign(q) else inf for p, q in pairs if N.sign(p))


def renyi(N: Arithmetic, order: Number, pairs: Pairs) -> Number:
    _check_order(N, order)
    if N.holds("eq", order, N.one):
        return kullback_leibler(N, pairs)
    shared = [(p, N.div(p, q)) for p, q in pairs if N.sign(p) and N.sign(q)]
    if not shared or (N.holds("gt", order, N.one) and any(N.sign(p) and not N.sign(q) for p, q in pairs)):
        return inf
    return _log_power_mean(N, shared, N.sub(order, N.one))


def chi_squared(N: Arithmetic, pairs: Pairs) -> Number:
    return N.total(N.div(N.power(N.sub(p, q), N.two), q) if N.sign(q) else N.mul(p, inf) for p, q in pairs)


def total_variation(N: Arithmetic, pairs: Pairs) -> Number:
    return N.div(N.total(N.abs(N.sub(p, q)) for p, q in pairs), N.two)


def squared_hellinger(N: Arithmetic, pairs: Pairs) -> Number:
    return N.total(N.power(N.sub(N.sqrt(p), N.sqrt(q)), N.two) for p, q in pairs if not N.compare("eq", p, q))


DIVERGENCES = {"KL": kullback_leibler, "chi2": chi_squared, "TV": total_variation, "hellinger2": squared_hellinger}
