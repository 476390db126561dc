"""Symmetric matrices: definiteness, eigenvalues, real powers and triangular factors."""

from typing import Any

from flint import arb, fmpq, fmpq_mat

from . import matrices
from .arithmetic import Arithmetic, Number, Truth, Undecided, Undefined
from .matrices import Matrix

_SWEEPS = 30


def eliminated(N: Arithmetic, rows: list[list[Number]], strict: bool = False) -> Truth:
    """Whether symmetric rows are positive semidefinite, or definite. If so, they turn from L D L^T into D L^T."""
    for k, lead in enumerate(rows):
        low, high = N.signs(lead[k])
        if high < 0 or (strict and high == 0):
            return False
        if low > 0:
            N.spend(len(rows) ** 2)
            for i in range(k + 1, len(rows)):
                factor = N.div(lead[i], lead[k])
                rows[i][i:] = [N.sub(x, N.mul(factor, y)) for x, y in zip(rows[i][i:], lead[i:], strict=True)]
            continue
        is_alone = matrices.all_of(N.compare("eq", x, N.zero) for x in lead[k + 1 :])
        if not is_alone or low < 0 or strict:
            return False if is_alone is False and low == high else None
    return True


def is_above(N: Any, a: Matrix, floor: Matrix | None = None, strict: bool = False) -> Truth:
    """Whether a - floor is symmetric and positive semidefinite, or definite."""
    gap = a if floor is None else matrices.sub(N, a, floor)
    if not N.exact:
        size = max(abs(N.plain(x)) for x in (*a, *(floor or ())))
        room = size * N.tolerance
        if any(abs(x - y) > room for x, y in zip(gap, gap.T, strict=True)):
            return False
        least = _by_rotations(N, gap)[0]
        return bool(least > room if strict else least >= -room)
    if (symmetric := matrices.is_symmetric(N, gap)) is False:
        return False
    return matrices.all_of([symmetric, eliminated(N, gap.rows, strict)])


def _by_rotations(N: Any, a: Matrix) -> list[Number]:
    """Jacobi's method, for the rounded systems."""
    rows, size = a.rows, max(abs(N.plain(x)) for x in a)
    pairs = [(p, q) for q in range(len(rows)) for p in range(q)]
    for _ in range(_SWEEPS):
        if all(abs(rows[p][q]) <= size * N.tolerance / 10**6 for p, q in pairs):
            break
        N.spend(len(pairs) * len(rows))
        for p, q in pairs:
            if abs(rows[p][q]) <= size * N.tolerance / 10**6:
                continue
            ratio = (rows[q][q] - rows[p][p]) / (2 * rows[p][q])
            tangent = (1 if ratio >= 0 else -1) / (abs(ratio) + (ratio * ratio + 1) ** 0.5)
            cosine = 1 / (tangent * tangent + 1) ** 0.5
            sine = tangent * cosine
            for row in rows:
                row[p], row[q] = cosine * row[p] - sine * row[q], sine * row[p] + cosine * row[q]
            both = list(zip(rows[p], rows[q], strict=True))
            rows[p], rows[q] = [cosine * x - sine * y for x, y in both], [sine * x + cosine * y for x, y in both]
    return sorted(matrices.denoised(N, row[k], size) for k, row in enumerate(rows))


def _of_rationals(N: Any, a: Matrix) -> list[Number]:
    """The distinct eigenvalues, in no order. Each is one object, so that it is seen to equal itself."""
    N.spend(20 * len(a))
    found = []
    for factor, _ in fmpq_mat(a.rows).charpoly().factor()[1]:
        if factor.degree() == 1:
            found.append(-factor[0] / factor[1])
            continue
        if (key := ("eigenvalues", *factor.coeffs())) not in N.balls:
            N.balls[key] = [root.real for root, _ in factor.complex_roots()]
        found += N.balls[key]
    return found


def _require_symmetric(N: Arithmetic, a: Matrix) -> None:
    if (symmetric := matrices.is_symmetric(N, a)) is None:
        raise Undecided("a matrix may not be symmetric")
    if not symmetric:
        raise Undefined("the matrix is not symmetric")


def _is_diagonal(N: Arithmetic, a: Matrix) -> bool:
    return all(k % (a.columns + 1) == 0 or N.signs(x) == (0, 0) for k, x in enumerate(a))


def extreme_eigenvalue(N: Any, a: Matrix, largest: bool = True) -> Number:
    _require_symmetric(N, a)
    error = None
    if _is_diagonal(N, a):
        values = list(a.diagonal)
    elif not N.exact:
        values = _by_rotations(N, a)
    elif all(type(x) is fmpq for x in a):
        values = _of_rationals(N, a)
    else:  # by Weyl's inequality, no eigenvalue moves by more than the norm of a symmetric change
        near = matrices.mirrored(a.like(N.number(N.fraction(_ball(N, x))) for x in a))
        values, error = _of_rationals(N, near), sum(abs(arb(x - y)) for x, y in zip(a, near, strict=True))
    best = values[0]
    for value in values[1:]:
        best = N.max(best, value) if largest else N.min(best, value)
    return best if error is None else arb(best) + error.union(-error)  # type: ignore[union-attr]


def _ball(N: Arithmetic, x: Number) -> Number:
    if type(N.plain(x)) not in (fmpq, arb):
        raise Undecided("the eigenvalues of a matrix of intervals")
    return x


def power(N: Any, a: Matrix, exponent: Number) -> Matrix:
    if N.infinite(exponent):
        raise Undefined("a power with an infinity")
    if (count := N.integer(exponent)) is not None:
        return matrices.whole_power(N, a, count)
    _require_symmetric(N, a)

    def raised(x: Number) -> Number:
        if N.sign(x) < 0:
            raise Undefined("the matrix is not positive semidefinite")
        return N.power(x, exponent)

    if _is_diagonal(N, a):
        return matrices.diagonal(N, list(map(raised, a.diagonal)))
    if not N.exact:
        values = _by_rotations(N, a)
        values = [x for k, x in enumerate(values) if not k or N.holds("ne", x, values[k - 1])]
    elif all(type(x) is fmpq for x in a):
        values = _of_rationals(N, a)
    else:
        raise Undecided("a root of an irrational matrix")
    # The polynomial that agrees with the power at the eigenvalues.
    unit = matrices.identity(N, a.columns)
    total = matrices.scale(N, N.zero, unit)
    for value in values:
        term = matrices.scale(N, raised(value), unit)
        for other in values:
            if other is not value:
                factor = matrices.sub(N, a, matrices.scale(N, other, unit))
                term = matrices.product(N, term, matrices.scale(N, N.div(N.one, N.sub(value, other)), factor))
        total = matrices.add(N, total, term)
    return matrices.mirrored(total)


def triangular(N: Arithmetic, a: Matrix) -> list[tuple[Number, Matrix]]:
    """Positive weights and vectors, such that a positive semidefinite matrix is the sum of weight · v v^T."""
    if (is_valid := is_above(N, a)) is None:
        raise Undecided("a covariance may not be positive semidefinite")
    if not is_valid:
        raise Undefined("a covariance must be symmetric and positive semidefinite")
    if not eliminated(N, rows := a.rows):
        raise Undecided("a covariance is too close to a singular one")
    return [
        (row[k], Matrix([*[N.zero] * k, N.one, *(N.div(x, row[k]) for x in row[k + 1 :])]))
        for k, row in enumerate(rows)
        if N.sign(row[k])
    ]
