"""The vector of ones, and the norms that are written with entries."""

from ...language import notation as n
from ...language.linear.definitions import inner
from ...language.linear.notation import matrix, norm, vector, vector_of
from ...language.notation import equal, forall, oo
from ...language.terms import Term
from ...language.theorems import use
from ..declaring import Lemma, directly
from .names import c, d, i, rows, stated, x, y

ones, z, (a, b), j = vector_of(1, i, d), vector("z", d), n.reals("a b"), n.integer("j")
_in_range = [1 <= i, i <= d]

ones_length = stated(
    "ones_length", [equal(x, ones)], equal(inner(x, x), d), "the length of the vector of ones", "Each entry adds 1."
)
_entries = ones_length.have(equal(ones[i] * ones[i], 1), _in_range)
_chain = ones_length.chain(inner(ones, ones))
_chain.eq(n.summation(ones[i] * ones[i], (i, 1, d)), by=directly(use("inner_entries", x=ones, y=ones)))
ones_length.conclude(_chain.eq(n.summation(1, (i, 1, d)), by=directly(_entries, at=i)).eq(d).conclude())


def _largest_below(lemma: Lemma, whole: Term, *by: object) -> None:
    """Concludes `norm(whole, oo) <= bound` from the same of each entry."""
    bound, last = lemma.claim.args[1], norm(whole, oo).args[0].sort.rows
    size = rows if last.name == "m" else d
    each = lemma.have(abs(whole[i]) <= bound, [1 <= i, i <= size], by=directly(*by))  # type: ignore[arg-type]
    every = lemma.have(forall(i, each.claim, where=[1 <= i, i <= size]), by=directly(each, at=i))
    attained = use("max_over_attained", C=n.lam(c, c <= bound), u=n.lam(i, abs(whole[i])), m=1, n=size)
    lemma.conclude(directly(every, attained))


_combined = [equal(z, a * x + b * y)]
triangle_largest = stated(
    "triangle_largest",
    _combined,
    norm(z, oo) <= abs(a) * norm(x, oo) + abs(b) * norm(y, oo),
    "the triangle inequality (for the largest entry)",
    "It holds entry by entry.",
)
_entry = abs(z[i]) <= abs(a) * abs(x[i]) + abs(b) * abs(y[i])
_terms = [triangle_largest.have(abs(each[i]) <= norm(each, oo), _in_range, by="max_over_term") for each in (x, y)]
_largest_below(triangle_largest, z, triangle_largest.have(_entry, _in_range), *_terms)

triangle_total = stated(
    "triangle_total",
    _combined,
    norm(z, 1) <= abs(a) * norm(x, 1) + abs(b) * norm(y, 1),
    "the triangle inequality (for the 1-norm)",
    "It holds entry by entry.",
)
_each = triangle_total.have(_entry, _in_range)
_chain = triangle_total.chain(norm(z, 1)).le(n.summation(_entry.args[1], (i, 1, d)), by=directly(_each, at=i))
_chain.eq(triangle_total.claim.args[1])

P, w = matrix("P", rows, d), vector("z", rows)
_rows = [1 <= i, i <= rows]
_proof = largest_row_sum = stated(
    "largest_row_sum",
    [equal(w, P * x), forall(i, n.summation(abs(P[i, j]), (j, 1, d)) <= c, where=_rows)],
    norm(w, oo) <= c * norm(x, oo),
    "the bound by the largest row sum",
    "Each entry of the product is a weighted sum of entries.",
)
_term = _proof.have(abs(x[j]) <= norm(x, oo), [1 <= j, j <= d], by="max_over_term")
_each = _proof.have(abs(P[i, j] * x[j]) <= abs(P[i, j]) * norm(x, oo), [*_rows, 1 <= j, j <= d], by=directly(_term))
_sizes, _products = n.summation(abs(P[i, j]), (j, 1, d)), n.summation(P[i, j] * x[j], (j, 1, d))
_spread = n.summation(abs(P[i, j] * x[j]), (j, 1, d))
_steps = [
    _proof.have(equal(w[i], _products), _rows),
    _proof.have(abs(_products) <= _spread, _rows, by="sum_triangle"),
    _proof.have(_spread <= n.summation(abs(P[i, j]) * norm(x, oo), (j, 1, d)), _rows, by=directly(_each, at=j)),
    _proof.have(equal(n.summation(abs(P[i, j]) * norm(x, oo), (j, 1, d)), _sizes * norm(x, oo)), _rows),
    _proof.have(_sizes <= c, _rows),
    _proof.have(norm(x, oo) >= 0),
]
_largest_below(_proof, w, *_steps)
