"""What each operator on vectors and matrices does with the values of its arguments."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from ....language.binding import bind, fresh
from ....language.signatures import DIVERGENCES
from ....language.sorts import Sort
from ....language.terms import TWO, Term, zero_of
from ...systems import matrices, spectra
from ...systems.arithmetic import Arithmetic, Number, Truth, Undecided, Undefined
from ...systems.generic import generic_matrix
from ...systems.matrices import Matrix
from .. import calculus, quantifiers
from ..values import index_of
from . import properties, random_vectors, sets
from .objectives import p_norm

Operation = Callable[..., Any]
_PROPERTIES = {"convex_function", "strongly_convex", "differentiable", "smooth", "lipschitz", "is_norm", "dual_norms"}
_PROPERTIES |= {"convex_set", "subgradient", "minimiser"}


def _shape(ev: Any, sort: Sort) -> tuple[int, int]:
    return ev.size(sort.rows), ev.size(sort.columns)


def _negation(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _entry(N: Arithmetic, a: Matrix, *indices: Number) -> Number:
    if any(not getattr(i, "is_whole", bool)() and N.integer(i) is None for i in indices):
        raise Undefined("an index must be an integer")
    sizes = (a.height, a.columns) if len(indices) == 2 else (len(a),)
    places = [index_of(N, i, 0, size + 1) for i, size in zip(indices, sizes, strict=True)]
    if not all(0 < k <= size for k, size in zip(places, sizes, strict=True)):
        return N.zero
    return a[places[-1] - 1 + (places[0] - 1) * a.columns * (len(places) - 1)]


def _sum(N: Arithmetic, shape: tuple[int, int], f: Operation, low: Number, high: Number) -> Matrix:
    total = matrices.build(*shape, lambda *_: N.zero)
    if N.infinite(high) and high > 0:
        return total.like(calculus.summation(N, lambda t, k=k: f(t)[k], low, high) for k in range(len(total)))  # type: ignore[misc]
    for index in calculus.indices(N, low, high):
        total = matrices.add(N, total, f(index))
    return total


def _operator_norm(N: Arithmetic, a: Matrix) -> Number:
    if 1 in (a.height, a.columns):
        return matrices.length(N, a)
    if matrices.is_symmetric(N, a):
        return N.max(spectra.extreme_eigenvalue(N, a), N.neg(spectra.extreme_eigenvalue(N, a, largest=False)))
    return N.sqrt(spectra.extreme_eigenvalue(N, matrices.mirrored(matrices.product(N, a.T, a))))


def _divided(N: Arithmetic, a: Matrix, c: Number) -> Matrix:
    return matrices.scale(N, N.div(N.one, c), a)


def _property(ev: Any, op: str, space: Sort, *values: Any) -> Truth:
    return getattr(properties.Properties(ev, ev.size(space.rows)), op)(*values)


_ON_VALUES: dict[str, Operation] = {
    "dimension": lambda N, size: N.number(size),
    "identity": matrices.identity,
    "zero": lambda N, height, columns: matrices.build(height, columns, lambda *_: N.zero),
    "vector_of": lambda N, f, size: Matrix([matrices.finite(N, f(N.number(k + 1))) for k in range(size)]),
    "matrix_add": matrices.add,
    "matrix_neg": matrices.negated,
    "scale": matrices.scale,
    "matrix_div": _divided,
    "matmul": matrices.product,
    "transpose": lambda _, a: a.T,
    "inverse": matrices.inverse,
    "matrix_power": spectra.power,
    "matrix_sqrt": lambda N, a: spectra.power(N, a, N.number(Fraction(1, 2))),
    "trace": lambda N, a: N.total(a.diagonal),
    "det": matrices.determinant,
    "lambda_max": spectra.extreme_eigenvalue,
    "lambda_min": partial(spectra.extreme_eigenvalue, largest=False),
    "inner": matrices.dot,
    "norm": matrices.length,
    "p_norm": p_norm,
    "operator_norm": _operator_norm,
    "weighted_norm": lambda N, x, a: N.sqrt(matrices.dot(N, x, matrices.product(N, a, x))),
    "entry": _entry,
    "symmetric": matrices.is_symmetric,
    "invertible": lambda N, a: N.compare("ne", matrices.determinant(N, a), N.zero),
    "psd": spectra.is_above,
    "pd": partial(spectra.is_above, strict=True),
    "loewner": lambda N, a, b: spectra.is_above(N, b, a),
    "strict_loewner": lambda N, a, b: spectra.is_above(N, b, a, strict=True),
    "multinormal": random_vectors.normal,
    "grad": properties.gradient,
    "hessian": properties.hessian,
    "bregman": properties.bregman,
    "projection": lambda _, members, x: sets.projection(members, x),
}


def operation(ev: Any, term: Term) -> Operation | None:
    """None for an operator that has nothing to do with matrices."""
    N, op, first, last = ev.N, term.op, term.args[0].sort, term.args[-1].sort
    if op == "matmul" and term.sort.is_numeric:
        return partial(matrices.dot, N)
    if op in _ON_VALUES:
        return partial(_ON_VALUES[op], N)
    if op in _PROPERTIES:
        return partial(_property, ev, op, first if first.is_matrix else first.domain)
    if op in ("matrix_sum", "matrix_mean"):
        whole = _sum if op == "matrix_sum" else random_vectors.mean
        return lambda *values: whole(N, _shape(ev, term.sort), *values)
    if op == "covariance":
        return lambda f, law: random_vectors.covariance(N, ev.size(term.sort.rows), f, law)
    is_law = last.kind == "law" and last.domain.is_vector
    if op in ("eq", "ne") and (first.is_matrix or is_law):
        same = partial(random_vectors.same_law if is_law else matrices.same, N)
        return same if op == "eq" else lambda a, b: _negation(same(a, b))
    if is_law and op in DIVERGENCES:
        return partial(random_vectors.divergence, N, op)
    if is_law and op == "dominated":
        return partial(random_vectors.dominated, N)
    if is_law and op == "renyi":
        return lambda order, p, q: random_vectors.divergence(N, op, p, q, order)
    return None


def squared(N: Arithmetic, term: Term) -> tuple[Operation, tuple[Term, ...]] | None:
    """An even power of a norm needs no root: it stays exact, and smooth at 0, and a polynomial in normal draws."""
    base, exponent = term.args
    if exponent.op != "num" or exponent.data <= 0 or exponent.data % 2:
        return None
    half = int(exponent.data) // 2
    if base.op == "norm" or (base.op == "p_norm" and base.args[1] == TWO):
        return lambda a: N.power(matrices.square(N, a), N.number(half)), base.args[:1]
    if base.op == "weighted_norm":
        return lambda x, a: N.power(random_vectors.weighted_square(N, x, a), N.number(half)), base.args
    return None


def written_set(N: Arithmetic, members: Term) -> tuple[Operation, tuple[Term, ...]] | None:
    """A ball or a half-space, from its formula. The operation gives None where the parameters make it neither."""
    x = fresh("x", members.sort.domain, members.free)
    if (body := members(x)).op not in ("le", "ge"):
        return None
    left, bound = body.args[:: 1 if body.op == "le" else -1]
    if x in bound.free or not left.args:
        return None
    parts = (
        (left.args[0].args[0], left.args[1]) if left.op == "matmul" and left.args[0].op == "transpose" else left.args
    )
    if left.op in ("inner", "matmul") and len(others := [a for a in parts if x not in a.free]) == 1 and x in parts:
        return (partial(sets.half_space, N), (others[0], bound)) if others[0].sort == x.sort else None
    inside = left.args[0]
    if left.op == "norm" and inside == x:
        return partial(sets.ball, N), (zero_of(x.sort), bound)
    if left.op == "norm" and inside.op == "matrix_add" and inside.args[0] == x and x not in inside.args[1].free:
        return partial(sets.ball, N), (-inside.args[1], bound)
    return None


def guarding_set(N: Arithmetic, statement: Term) -> Term | None:
    """For a statement about all points, a set outside which it says nothing."""
    x = fresh("x", statement.sort.domain, statement.free)
    body, inner = statement(x), {x}
    while body.op in ("forall", "implies"):
        if body.op == "forall":
            inner.add(point := fresh("y", body.args[0].sort.domain, body.free | inner))
            body = body.args[0](point)
            continue
        for guard in body.args[0].args if body.args[0].op == "and" else body.args[:1]:
            if guard.op == "app" and guard.args[1] == x and inner.isdisjoint(guard.args[0].free):
                return guard.args[0]
            if guard.free & inner == {x} and written_set(N, bind(x, guard)) is not None:
                return bind(x, guard)
        body = body.args[1]
    return None


def for_all(ev: Any, sort: Sort, holds: Callable[[Matrix], Truth], within: Any) -> Truth:
    """Certain when it holds at a generic point, or on intervals around the set that guards it."""
    N, shape = ev.N, _shape(ev, sort)
    region = within if isinstance(within, sets.Region) else sets.Region(N)
    ev.nesting += 1
    try:
        for point in () if N.sampling else filter(None, (region.hull(), generic_matrix(N, *shape))):
            seen = ev.undefined
            with suppress(Undecided):
                if holds(point):
                    return True
            ev.undefined = seen
        points = [*region.extremes(), *quantifiers.matrix_samples(ev, *shape)]
        answer = quantifiers.sampled(holds, points[: (24, 8, 5)[min(ev.nesting - 1, 2)]])
        return answer if N.sampling or answer is False else None
    finally:
        ev.nesting -= 1
