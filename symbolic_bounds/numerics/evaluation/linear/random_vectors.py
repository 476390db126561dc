"""Means and covariances of random matrices, normal vectors, and the divergences between those."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from math import inf
from typing import Any

from ...systems import matrices, spectra
from ...systems.arithmetic import Arithmetic, Number, Undecided, Undefined
from ...systems.matrices import Matrix
from .. import probability
from ..continuous_draws import Needs, Polynomial, Source, affine, draw
from ..values import Atom, Classes, Law

Variable = Callable[[Any], Matrix]


def _weighted(N: Arithmetic, rows: list[tuple[Number, Matrix]]) -> Matrix:
    weights = [weight for weight, _ in rows]
    return rows[0][1].like(matrices.dot(N, weights, entries) for entries in zip(*(x for _, x in rows), strict=True))


def mean(N: Arithmetic, shape: tuple[int, int], f: Variable, law: Law) -> Matrix:
    if not law.sources:
        return _weighted(N, [(weight, f(point)) for weight, point in law.atoms])
    if not law.after and all(source.kind != "pareto" for source in law.sources):
        with suppress(Needs):
            drawn = law.copy(N)
            whole = _weighted(N, [(weight, f(point)) for weight, point in drawn.atoms])
            return whole.like(x.mean(set(drawn.sources)) if isinstance(x, Polynomial) else x for x in whole)
    entries = (probability.expectation(N, lambda x, k=k: f(x)[k], law) for k in range(shape[0] * shape[1]))  # type: ignore[misc]
    return Matrix([matrices.finite(N, entry) for entry in entries], shape[1])


def covariance(N: Arithmetic, size: int, f: Variable, law: Law) -> Matrix:
    centre = mean(N, (size, 1), f, law)

    def spread(point: Any) -> Matrix:
        away = matrices.sub(N, f(point), centre)
        return matrices.product(N, away, away.T)

    return matrices.mirrored(mean(N, (size, size), spread, law))


def conditional_mean(N: Arithmetic, f: Variable, given: Callable[[Any], Any], base: Law) -> Variable:
    classes, groups = Classes(N), dict[int, list[tuple[Number, Matrix]]]()
    for weight, point in base.finite_atoms():
        groups.setdefault(classes.of(given(point)), []).append((weight, f(point)))
    means = {
        k: matrices.scale(N, N.div(N.one, N.total(weight for weight, _ in rows)), _weighted(N, rows))
        for k, rows in groups.items()
    }
    return lambda point: means[classes.of(given(point))]


def normal(N: Arithmetic, centre: Matrix, spread: Matrix) -> Law:
    """Any factor of the covariance gives the same law as its root does, and the triangular one is more often exact."""
    parts = [(Source("normal"), *part) for part in spectra.triangular(N, spread)]
    steps = (matrices.scale(N, N.mul(N.sqrt(weight), draw(N, source)), v) for source, weight, v in parts)
    point = reduce(lambda a, b: matrices.add(N, a, b), steps, centre)
    return Law([Atom(N.one, point)], tuple(source for source, _, _ in parts))


def _moments(N: Arithmetic, law: Law) -> tuple[Matrix, Matrix]:
    """Of a normal vector, which may be a constant."""
    if law.after or len(law.atoms) > 1 or any(source.kind != "normal" for source in law.sources):
        raise Undecided("divergences are evaluated for finite and normal laws")
    centre, slopes = zip(*(affine(N, x) for x in law.atoms[0].point), strict=True)
    if not all(source in law.sources for row in slopes for source in row):
        raise Undecided("a law depends on a continuous draw")
    rows = [[N.zero, *(row.get(source, N.zero) for source in law.sources)] for row in slopes]
    size = len(rows)
    return Matrix(centre), matrices.mirrored(matrices.build(size, size, lambda i, j: matrices.dot(N, rows[i], rows[j])))


def _form(N: Arithmetic, a: Matrix, x: Matrix) -> Number:
    return matrices.dot(N, x, matrices.product(N, matrices.inverse(N, a), x))


def divergence(N: Arithmetic, name: str, p: Law, q: Law, order: Number = None) -> Number:
    if not p.sources and not q.sources:
        return probability.divergence(N, name, p, q, order)
    (a, ours), (b, theirs) = _moments(N, p), _moments(N, q)
    volumes, apart = [matrices.determinant(N, each) for each in (ours, theirs)], matrices.sub(N, a, b)
    if not all(map(N.sign, volumes)) or name == "TV":
        raise Undecided("this divergence of normal vectors is not evaluated")
    first, second = map(N.log, volumes)

    def log_affinity(share: Number) -> Number:
        """log of the integral of p^share q^(1 - share)."""
        rest = N.sub(N.one, share)
        mixed = matrices.add(N, matrices.scale(N, share, theirs), matrices.scale(N, rest, ours))
        if (converges := spectra.is_above(N, mixed, strict=True)) is None:
            raise Undecided("a divergence may be infinite")
        if not converges:
            return inf
        logs = N.sub(N.add(N.mul(rest, first), N.mul(share, second)), N.log(matrices.determinant(N, mixed)))
        return N.div(N.sub(logs, N.mul(N.mul(share, rest), _form(N, mixed, apart))), N.two)

    if name == "chi2":
        return N.sub(N.exp(log_affinity(N.two)), N.one)
    if name == "KL" or (name == "renyi" and N.holds("eq", order, N.one)):
        trace = matrices.dot(N, matrices.inverse(N, theirs), ours)
        spread = N.add(N.sub(trace, N.number(len(a))), N.sub(second, first))
        return N.div(N.add(spread, _form(N, theirs, apart)), N.two)
    if name != "renyi" or N.infinite(order) or N.sign(order) <= 0:
        raise Undecided("this divergence of normal vectors is not evaluated")
    return N.div(log_affinity(order), N.sub(order, N.one))


def density(N: Arithmetic, p: Law, q: Law) -> Callable[[Matrix], Number]:
    if not p.sources and not q.sources:
        return probability.density(N, p, q)
    (a, ours), (b, theirs) = _moments(N, p), _moments(N, q)
    volumes = [matrices.determinant(N, each) for each in (ours, theirs)]
    if not all(map(N.sign, volumes)):
        raise Undecided("the density of a singular normal vector is not evaluated")

    def ratio(x: Matrix) -> Number:
        exponent = N.sub(_form(N, theirs, matrices.sub(N, x, b)), _form(N, ours, matrices.sub(N, x, a)))
        return N.mul(N.sqrt(N.div(volumes[1], volumes[0])), N.exp(N.div(exponent, N.two)))

    return ratio


def dominated(N: Arithmetic, p: Law, q: Law) -> bool:
    """Two normal vectors that are not singular have positive densities."""
    return callable(density(N, p, q)) if p.sources or q.sources else probability.dominated(N, p, q)


def same_law(N: Arithmetic, p: Law, q: Law) -> bool | None:
    if p is q or not (p.sources and q.sources) or len(p.atoms) > 1 or len(q.atoms) > 1:
        return probability.same_law(N, p, q)
    return matrices.all_of(matrices.same(N, *pair) for pair in zip(_moments(N, p), _moments(N, q), strict=True))


def weighted_square(N: Arithmetic, x: Matrix, a: Matrix) -> Number:
    """The square of a weighted norm, which for a normal vector is still a polynomial."""
    form = matrices.dot(N, x, matrices.product(N, a, x))
    if isinstance(form, Polynomial):
        if not any(isinstance(entry, Polynomial) for entry in a) and spectra.is_above(N, a):
            return form
    elif N.signs(form)[1] < 0:
        raise Undefined("sqrt needs a non-negative argument")
    return N.power(N.sqrt(form), N.two)
