"""Operator norms from quadratic forms, and how eigenvalues and inverses move with a matrix."""

from ...language.linear.definitions import inner
from ...language.linear.notation import (
    dimension,
    frobenius,
    identity,
    inverse,
    invertible,
    lambda_max,
    lambda_min,
    matrix,
    norm,
    symmetric,
)
from ...language.notation import equal, forall, reals
from ...language.theorems import use
from ..declaring import directly
from .names import A, B, M, c, d, rows, stated, v, x

_proof = operator_norm_between = stated(
    "operator_norm_between",
    [
        symmetric(A),
        c >= 0,
        forall(v, inner(v, A * v) <= c * inner(v, v)),
        forall(v, -c * inner(v, v) <= inner(v, A * v)),
    ],
    norm(A) <= c,
    "the operator norm of a symmetric matrix",
    "Its singular values are the sizes of its eigenvalues.",
)
_bounds = []
for _scale, _case in ((c, c > 0), (1, c <= 0)):
    _up, _down = _scale * v + A * v, _scale * v - A * v
    _above = _proof.have(inner(_up, A * _up) <= c * inner(_up, _up))
    _below = _proof.have(-c * inner(_down, _down) <= inner(_down, A * _down))
    _square = _proof.have(inner(A * v, A * v) <= c**2 * inner(v, v), [_case], by=directly(_above, _below))
    _bounds.append(_proof.have(norm(A * v) <= c * norm(v), [_case], by=directly(_square)))
_each = _proof.have(norm(A * v) <= c * norm(v), by=[use("cases", on=c > 0), *directly(*_bounds)])
_proof.conclude(
    directly(_proof.have(forall(v, _each.claim), by=directly(_each, at=v)), use("operator_norm_at_most", A=A))
)

operator_norm_at_a_vector = stated(
    "operator_norm_at_a_vector",
    [norm(A) <= c],
    norm(A * x) <= c * norm(x),
    "a bound on the operator norm (at a vector)",
    "The matrix stretches no vector by more.",
)
operator_norm_at_a_vector.conclude(directly(use("operator_norm_bound", A=A)))

form_within_norm = stated(
    "form_within_norm",
    [norm(A) <= c],
    (inner(x, A * x) <= c * inner(x, x)) & (-c * inner(x, x) <= inner(x, A * x)),
    "a bound on the operator norm (at a quadratic form)",
    "The eigenvalues are no larger in size.",
)
form_within_norm.conclude(directly("operator_norm_form"))

_proof = inverse_below_form = stated(
    "inverse_below_form",
    [invertible(A), c > 0, forall(v, c * inner(v, v) <= inner(v, A * v))],
    norm(inverse(A)) <= 1 / c,
    "the operator norm of an inverse",
    "The matrix shrinks no vector by more than that factor.",
)
_w = inverse(A) * v
_form = _proof.have(c * inner(_w, _w) <= inner(_w, A * _w))
_each = _proof.have(norm(_w) <= 1 / c * norm(v), by=directly(_form, use("cauchy_schwarz_vectors", x=_w, y=v)))
_everywhere = _proof.have(forall(v, _each.claim), by=directly(_each, at=v))
_proof.conclude(directly(_everywhere, use("operator_norm_at_most", A=inverse(A), c=1 / c)))

_proof = weyl_largest = stated(
    "weyl_largest",
    [symmetric(A), symmetric(B)],
    lambda_max(A) <= lambda_max(B) + norm(A - B),
    "Weyl's inequality (for the largest eigenvalue)",
    "The quadratic form moves by at most the operator norm.",
)
_bound = weyl_largest.claim.args[1]
_own = _proof.have(inner(v, B * v) <= lambda_max(B) * inner(v, v))
_each = _proof.have(inner(v, A * v) <= _bound * inner(v, v), by=directly(_own, use("operator_norm_form", A=A - B, x=v)))
_proof.conclude(
    directly(_proof.have(forall(v, _each.claim), by=directly(_each, at=v)), use("eigenvalue_at_most", c=_bound))
)

weyl = stated(
    "weyl",
    [symmetric(A), symmetric(B), equal(M, A - B)],
    (abs(lambda_max(A) - lambda_max(B)) <= norm(M)) & (abs(lambda_min(A) - lambda_min(B)) <= norm(M)),
    "Weyl's inequality",
    "No eigenvalue moves by more than the operator norm.",
)
_moves = [use("weyl_largest", A=first, B=second) for first, second in ((A, B), (B, A), (-A, -B), (-B, -A))]
_parts = [
    weyl.have(abs(each(A) - each(B)) <= norm(A - B), by=directly(*moves))
    for each, moves in ((lambda_max, _moves[:2]), (lambda_min, _moves[2:]))
]
weyl.conclude(directly(*_parts, weyl.have(equal(norm(M), norm(A - B)))))

a, b = reals("a b")
_proof = operator_norm_of_product = stated(
    "operator_norm_of_product",
    [equal(M, c * (A * B))],
    norm(M) <= abs(c) * norm(A) * norm(B),
    "submultiplicativity of the operator norm (for a matrix that equals a product)",
    "The two stretches follow one another.",
)
_scaled = _proof.have(norm(M) <= abs(c) * norm(A * B), by=use("operator_norm_multiple", A=A * B))
_proof.conclude([_scaled, use("operator_norm_product", A=A, B=B)])

_proof = operator_norm_of_sum = stated(
    "operator_norm_of_sum",
    [equal(M, a * A + b * B)],
    norm(M) <= abs(a) * norm(A) + abs(b) * norm(B),
    "the triangle inequality (for a matrix that equals a sum)",
    "It holds at each vector.",
)
_split = _proof.have(norm(M) <= norm(a * A) + norm(b * B), by=use("operator_norm_sum", A=a * A, B=b * B))
_proof.conclude(directly(_split, use("operator_norm_multiple", c=a, A=A), use("operator_norm_multiple", c=b, A=B)))

_left, _right = matrix("A", dimension("l"), rows), matrix("B", rows, d)
_gram = _left.T * _left
frobenius_product = stated(
    "frobenius_product",
    [],
    frobenius(_left * _right) <= norm(_left) * frobenius(_right),
    "the Frobenius norm of a product",
    "The first factor stretches each column of the second.",
)
_room = lambda_max(_gram) * identity(rows) - _gram
_square = frobenius_product.have(
    inner(_left * _right, _left * _right) <= lambda_max(_gram) * inner(_right, _right),
    by=directly(use("rayleigh_bound", A=_gram), use("trace_of_product", A=_room, B=_right * _right.T)),
)
frobenius_product.conclude(directly(_square))
