"""Inner products and the norms of vectors."""

from ...language import notation as n
from ...language.linear.definitions import inner
from ...language.linear.notation import dual_norms, frobenius, is_norm, matrix, norm
from ...language.notation import equal, oo, sqrt, unequal
from ...language.terms import Term, as_term
from ...language.theorems import use
from ..declaring import Lemma, directly
from .names import c, d, i, rows, stated, v, x, y


def _cauchy_schwarz(name: str, kind: str, x: Term, y: Term) -> Lemma:
    lemma = stated(
        name,
        [],
        abs(inner(x, y)) <= frobenius(x) * frobenius(y),
        f"the Cauchy–Schwarz inequality (for {kind})",
        "No combination of the two has a negative squared length.",
        "One is a multiple of the other.",
    )
    square = lemma.have(inner(x - c * y, x - c * y) >= 0)
    flat = lemma.have(
        equal(inner(x, y), 0),
        [equal(inner(y, y), 0)],
        by=[use("cases", on=equal(inner(x, y), 0)), use(square, c=(inner(x, x) + 1) / inner(x, y))],
    )
    squared = inner(x, y) ** 2 <= inner(x, x) * inner(y, y)
    long = lemma.have(squared, [inner(y, y) > 0], by=directly(use(square, c=inner(x, y) / inner(y, y))))
    lemma.conclude(directly(lemma.have(squared, by=[use("cases", on=inner(y, y) > 0), *directly(flat, long)])))
    return lemma


def _triangle(name: str, kind: str, x: Term, y: Term, bound: Lemma) -> Lemma:
    lemma = stated(
        name,
        [],
        frobenius(x + y) <= frobenius(x) + frobenius(y),
        f"the triangle inequality (for {kind})",
        "Square both sides, and bound the cross term by Cauchy–Schwarz.",
        "They point the same way.",
    )
    lemma.conclude(directly(bound.id))
    return lemma


_X, _Y = matrix("x", rows, d), matrix("y", rows, d)
cauchy_schwarz_vectors = _cauchy_schwarz("cauchy_schwarz_vectors", "vectors", x, y)
cauchy_schwarz_matrices = _cauchy_schwarz("cauchy_schwarz_matrices", "matrices", _X, _Y)
triangle_vectors = _triangle("triangle_vectors", "vectors", x, y, cauchy_schwarz_vectors)
triangle_matrices = _triangle("triangle_matrices", "matrices", _X, _Y, cauchy_schwarz_matrices)

norm_definite = stated(
    "norm_definite", [norm(x - y) <= 0], equal(x, y), "definiteness of the norm", "Only 0 has no length."
)
_same = norm_definite.have(equal(inner(v, x), inner(v, y)), by=directly(use("cauchy_schwarz_vectors", x=v, y=x - y)))
norm_definite.conclude(_same)

norm_positive = stated(
    "norm_positive", [unequal(x, y)], norm(x - y) > 0, "positivity of the norm", "Distinct points are apart."
)
norm_positive.conclude([use("cases", on=norm(x - y) <= 0), *directly("norm_definite")])

inner_entries = stated(
    "inner_entries",
    [],
    equal(inner(x, y), n.summation(x[i] * y[i], (i, 1, d))),
    "the definition of the inner product",
    "It is the sum of the products of the entries.",
)

p, q = n.reals("p q")
holder_vectors = stated(
    "holder_vectors",
    [p > 1, q > 1, equal(1 / p + 1 / q, 1)],
    abs(inner(x, y)) <= norm(x, p) * norm(y, q),
    "Hölder's inequality (for vectors)",
    "It is the inequality for sums, at the entries.",
)
_chain = holder_vectors.chain(abs(inner(x, y))).eq(abs(inner_entries.claim.args[1]), by=directly("inner_entries"))
_chain.le(n.summation(abs(x[i] * y[i]), (i, 1, d)), by="sum_triangle")
_chain.eq(n.summation(abs(x[i]) * abs(y[i]), (i, 1, d)))
_sizes = [n.summation(abs(z[i]) ** order, (i, 1, d)) for z, order in ((x, p), (y, q))]
_last = n.summation(abs(x[i]) * abs(y[i]), (i, 1, d)) <= _sizes[0] ** (1 / p) * _sizes[1] ** (1 / q)
_some = holder_vectors.have(_last, [size > 0 for size in _sizes])
_none = []
for _z, _order, _size in zip((x, y), (p, q), _sizes, strict=True):
    _nil = [_size <= 0, 1 <= i, i <= d]
    _term = holder_vectors.have(abs(_z[i]) ** _order <= _size, _nil, by=use("sum_term", u=_size.args[0], j=i))
    _entry = holder_vectors.have(equal(_z[i], 0), _nil, by=directly(_term))
    _product = holder_vectors.have(equal(abs(x[i]) * abs(y[i]), 0), _nil, by=directly(_entry))
    _all = holder_vectors.have(equal(_last.args[0], n.summation(0, (i, 1, d))), _nil[:1], by=directly(_product, at=i))
    _none.append(holder_vectors.have(_last, _nil[:1], by=_all))
_chain.le(_last.args[1], by=[*(use("cases", on=size > 0) for size in _sizes), *directly(_some, *_none)])

_one, _top = norm(x, 1), norm(x, oo)
_in_range = [1 <= i, i <= d]
holder_vectors_endpoint = stated(
    "holder_vectors_endpoint",
    [],
    abs(inner(x, y)) <= _one * norm(y, oo),
    "Hölder's inequality (for the 1-norm and the largest entry)",
    "No entry of the second vector exceeds its largest.",
)
_largest = holder_vectors_endpoint.have(abs(y[i]) <= norm(y, oo), _in_range, by="max_over_term")
_each = holder_vectors_endpoint.have(abs(x[i] * y[i]) <= abs(x[i]) * norm(y, oo), _in_range, by=directly(_largest))
_chain = holder_vectors_endpoint.chain(abs(inner(x, y)))
_chain.eq(abs(n.summation(x[i] * y[i], (i, 1, d))), by=directly("inner_entries"))
_chain.le(n.summation(abs(x[i] * y[i]), (i, 1, d)), by="sum_triangle")
_chain.le(n.summation(abs(x[i]) * norm(y, oo), (i, 1, d)), by=_each).eq(_one * norm(y, oo))

norm_comparisons = stated(
    "norm_comparisons",
    [],
    (_top <= norm(x)) & (norm(x) <= _one) & (_one <= sqrt(d) * norm(x)) & (norm(x) <= sqrt(d) * _top),
    "the comparison of the usual norms",
    "They agree on a coordinate axis, and differ most on the diagonal.",
)
_squares = n.summation(x[i] * x[i], (i, 1, d))
_sum = norm_comparisons.have(equal(inner(x, x), _squares), by=directly(use("inner_entries", y=x)))
_term = norm_comparisons.have(x[i] * x[i] <= _squares, _in_range, by=use("sum_term", u=n.lam(i, x[i] * x[i]), j=i))
_entry = norm_comparisons.have(abs(x[i]) <= norm(x), _in_range, by=directly(_term, _sum))
_attained = use("max_over_attained", C=n.lam(c, c <= norm(x)), u=n.lam(i, abs(x[i])), m=1, n=d)
_first = norm_comparisons.have(
    _top <= norm(x),
    by=directly(norm_comparisons.have(n.forall(i, abs(x[i]) <= norm(x), where=_in_range), by=_entry), _attained),
)
_mass = norm_comparisons.have(_one >= 0)
norm_comparisons.have(norm(x) <= _one, by=directly(use("holder_vectors_endpoint", y=x), _first, _mass))
_spread = norm_comparisons.have(_one**2 <= d * _squares)
norm_comparisons.have(_one <= sqrt(d) * norm(x), by=directly(_spread, _sum))
_flat, _signed = norm_comparisons.have(_one <= d * _top), norm_comparisons.have(_top >= 0)
_square = norm_comparisons.have(
    inner(x, x) <= d * _top**2, by=directly(use("holder_vectors_endpoint", y=x), _flat, _signed)
)
norm_comparisons.have(norm(x) <= sqrt(d) * _top, by=directly(_square, _signed))

N, dual = n.function("N", x.sort), n.function("M", x.sort)
a, b = n.reals("a b")
norm_combination = stated(
    "norm_combination",
    [is_norm(N)],
    N(a * x + b * y) <= abs(a) * N(x) + abs(b) * N(y),
    "the triangle inequality (for any norm)",
    "Scalars leave a norm as their sizes.",
)
_parts = [norm_combination.have(equal(N(c * z), abs(c) * N(z))) for c, z in ((a, x), (b, y))]
norm_combination.conclude(directly(*_parts, norm_combination.have(N(a * x + b * y) <= N(a * x) + N(b * y))))

holder_dual_norms = stated(
    "holder_dual_norms",
    [dual_norms(N, dual)],
    (abs(inner(x, y)) <= N(x) * dual(y)) & (N(x) >= 0) & (dual(y) >= 0),
    "Hölder's inequality (for dual norms)",
    "The dual norm is the least constant for which it holds.",
)
_bounds = [holder_dual_norms.have(inner(z, y) <= N(z) * dual(y)) for z in (x, -1 * x)]
_signs = [holder_dual_norms.have(size >= 0) for size in (N(x), dual(y))]
holder_dual_norms.conclude(
    directly(*_bounds, *_signs, holder_dual_norms.have(equal(N(-1 * x), abs(as_term(-1)) * N(x))))
)

u, (low, high) = n.sequence("u", x.sort), n.integers("m n")
_total, _lengths = (n.summation(each, (i, low, high)) for each in (u[i], norm(u[i])))
_energy, _count = n.summation(norm(u[i]) ** 2, (i, low, high)), high - low + 1
norm_of_sum = stated(
    "norm_of_sum",
    [],
    norm(_total) <= _lengths,
    "the triangle inequality (for a sum of vectors)",
    "Measure each term along the direction of the sum.",
)
_chain = norm_of_sum.chain(inner(v, _total)).eq(n.summation(inner(v, u[i]), (i, low, high)))
_along = _chain.le(n.summation(norm(v) * norm(u[i]), (i, low, high))).eq(norm(v) * _lengths).conclude()
norm_of_sum.conclude(directly(use(_along, v=_total), norm_of_sum.have(_lengths >= 0)))

norm_of_sum_squared = stated(
    "norm_of_sum_squared",
    [low <= high + 1],
    inner(_total, _total) <= _count * _energy,
    "the Cauchy–Schwarz inequality (for a sum of vectors)",
    "The squared length of a mean is at most the mean squared length.",
)
norm_of_sum_squared.conclude(directly("norm_of_sum", norm_of_sum_squared.have(_lengths**2 <= _count * _energy)))
