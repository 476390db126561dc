"""The operator norm."""

from ...language.linear.definitions import inner
from ...language.linear.notation import (
    dimension,
    frobenius,
    lambda_max,
    lambda_min,
    matrix,
    norm,
    psd,
    symmetric,
    vector,
)
from ...language.notation import equal, forall, integer, sqrt
from ...language.statements import Step
from ...language.terms import Term
from ...language.theorems import use
from ..arguing import Argument
from ..declaring import Lemma, directly
from .names import A, c, d, eye, rows, stated, v, x

root = sqrt(A)
W = matrix("A", rows, d)
_gram = W.T * W
operator_norm_defined = stated(
    "operator_norm_defined",
    [],
    lambda_max(_gram) >= 0,
    "the definition of the operator norm",
    "The eigenvalues of a Gram matrix are not negative.",
)
_parts = operator_norm_defined.have(inner(W, W) >= 0)
operator_norm_defined.conclude(
    directly(_parts, use("rayleigh_bound", A=_gram), use("trace_of_product", A=lambda_max(_gram) * eye - _gram, B=eye))
)

operator_norm_bound = stated(
    "operator_norm_bound",
    [],
    norm(W * x) <= norm(W) * norm(x),
    "the operator norm (as a bound)",
    "It is the most that the matrix stretches any vector.",
)
_squared = operator_norm_bound.have(
    inner(x, _gram * x) <= lambda_max(_gram) * inner(x, x), by=use("rayleigh_bound", A=_gram)
)
operator_norm_bound.conclude(directly(_squared))

operator_norm_at_most = stated(
    "operator_norm_at_most",
    [c >= 0, forall(v, norm(W * v) <= c * norm(v))],
    norm(W) <= c,
    "the operator norm (as the least bound)",
    "Some vector is stretched by exactly that much.",
)
_each = operator_norm_at_most.have(norm(W * v) <= c * norm(v))
_squared = operator_norm_at_most.have(inner(v, _gram * v) <= c**2 * inner(v, v), by=directly(_each))
operator_norm_at_most.conclude(
    directly(
        operator_norm_at_most.have(lambda_max(_gram) <= c**2, by=[use("eigenvalue_at_most", A=_gram, c=c**2), _squared])
    )
)

frobenius_bound = stated(
    "frobenius_bound",
    [],
    norm(W * x) <= frobenius(W) * norm(x),
    "the Frobenius norm as a bound",
    "Apply Cauchy–Schwarz to each row.",
)
_outer = frobenius_bound.have(equal(frobenius(W * x * x.T), norm(W * x) * norm(x)))
frobenius_bound.conclude(directly(_outer, use("cauchy_schwarz_matrices", x=W, y=W * x * x.T)))

operator_norm_form = stated(
    "operator_norm_form",
    [],
    (inner(x, A * x) <= norm(A) * inner(x, x)) & (-norm(A) * inner(x, x) <= inner(x, A * x)),
    "the operator norm as a bound on a quadratic form",
    "Cauchy–Schwarz, and then the stretch.",
)
operator_norm_form.conclude(directly(use("cauchy_schwarz_vectors", y=A * x), use("operator_norm_bound", A=A)))

operator_norm_eigenvalue = stated(
    "operator_norm_eigenvalue",
    [symmetric(A)],
    (lambda_max(A) <= norm(A)) & (-norm(A) <= lambda_min(A)),
    "the operator norm as a bound on the eigenvalues",
    "An eigenvector is stretched by the size of its eigenvalue.",
)
_form = operator_norm_eigenvalue.have(
    abs(inner(v, A * v)) <= norm(A) * inner(v, v),
    by=directly(use("cauchy_schwarz_vectors", x=v, y=A * v), use("operator_norm_bound", A=A, x=v)),
)
_up = operator_norm_eigenvalue.have(inner(v, A * v) <= norm(A) * inner(v, v), by=directly(_form))
_down = operator_norm_eigenvalue.have(inner(v, -A * v) <= norm(A) * inner(v, v), by=directly(_form))
operator_norm_eigenvalue.have(lambda_max(A) <= norm(A), by=[use("eigenvalue_at_most", c=norm(A)), _up])
operator_norm_eigenvalue.have(lambda_max(-A) <= norm(A), by=[use("eigenvalue_at_most", A=-A, c=norm(A)), _down])

operator_norm_semidefinite = stated(
    "operator_norm_semidefinite",
    [psd(A)],
    equal(norm(A), lambda_max(A)),
    "the operator norm of a semidefinite matrix",
    "Its singular values are its eigenvalues.",
)
_sign = operator_norm_semidefinite.have(lambda_max(A) >= 0)
_twice = operator_norm_semidefinite.have(inner(root * v, A * (root * v)) <= lambda_max(A) * inner(root * v, root * v))
_once = operator_norm_semidefinite.have(inner(v, A * v) <= lambda_max(A) * inner(v, v))
_form = operator_norm_semidefinite.have(
    inner(v, A.T * A * v) <= lambda_max(A) ** 2 * inner(v, v), by=directly(_twice, _once, _sign)
)
_square = operator_norm_semidefinite.have(
    lambda_max(A.T * A) <= lambda_max(A) ** 2, by=[use("eigenvalue_at_most", A=A.T * A, c=lambda_max(A) ** 2), _form]
)
operator_norm_semidefinite.conclude(directly(_square, _sign, "operator_norm_eigenvalue"))


def _from_vectors(lemma: Lemma, claim: Term, *by: Term) -> Step:
    """`norm(M) <= c`, from what M does to each vector. `by` are the products whose lengths that needs."""
    matrix_norm, bound = claim.args
    whole, point = matrix_norm.args[0], vector("v", matrix_norm.args[0].sort.columns.name)
    lengths = [use("operator_norm_bound", A=each.args[0], x=each.args[1]) for each in by]
    there = lemma.have(norm(whole * point) <= bound * norm(point), by=lengths)
    everywhere = lemma.have(forall(point, there.claim), by=directly(there, at=point))
    return lemma.have(claim, by=directly(everywhere, use("operator_norm_at_most", A=whole, c=bound)))


_left, _other = matrix("A", dimension("l"), rows), matrix("B", rows, d)
operator_norm_product = stated(
    "operator_norm_product",
    [],
    norm(_left * _other) <= norm(_left) * norm(_other),
    "submultiplicativity of the operator norm",
    "The two stretches follow one another.",
)
_from_vectors(operator_norm_product, operator_norm_product.claim, _left * (_other * v), _other * v)

operator_norm_sum = stated(
    "operator_norm_sum",
    [],
    norm(W + _other) <= norm(W) + norm(_other),
    "the triangle inequality (for the operator norm)",
    "It holds at each vector.",
)
_from_vectors(operator_norm_sum, operator_norm_sum.claim, W * v, _other * v)

operator_norm_multiple = stated(
    "operator_norm_multiple",
    [],
    equal(norm(c * W), abs(c) * norm(W)),
    "homogeneity of the operator norm",
    "It holds at each vector.",
)
_above = _from_vectors(operator_norm_multiple, norm(c * W) <= abs(c) * norm(W), W * v)
operator_norm_multiple.conclude([use("cases", on=equal(c, 0)), *directly(_above, use(_above, c=1 / c, A=c * W))])

operator_norm_transpose = stated(
    "operator_norm_transpose",
    [],
    equal(norm(W.T), norm(W)),
    "the operator norm of a transpose",
    "A matrix and its transpose have the same singular values.",
)
_u = vector("v", rows)
_back = operator_norm_transpose.have(
    norm(W.T * _u) <= norm(W) * norm(_u),
    by=directly(use("cauchy_schwarz_vectors", x=_u, y=W * (W.T * _u)), use("operator_norm_bound", x=W.T * _u)),
)
_everywhere = operator_norm_transpose.have(forall(_u, _back.claim), by=directly(_back, at=_u))
_above = operator_norm_transpose.have(
    norm(W.T) <= norm(W), by=directly(_everywhere, use("operator_norm_at_most", A=W.T, c=norm(W)))
)
operator_norm_transpose.conclude(directly(_above, use(_above, A=W.T)))

k = integer("k")
operator_norm_power = stated(
    "operator_norm_power",
    [k >= 0],
    norm(A**k) <= norm(A) ** k,
    "submultiplicativity of the operator norm (for a power)",
    "The same stretch, k times over.",
)
_proof, _claim = Argument(operator_norm_power), operator_norm_power.claim
_further = _proof.assuming(k >= 0, _claim)
_product = _further.have(norm(A ** (k + 1)) <= norm(A) * norm(A**k), use("operator_norm_product", A=A, B=A**k))
_next = _further.search(norm(A ** (k + 1)) <= norm(A) ** (k + 1), _product)
_proof.induction(_claim, k, 0, _from_vectors(operator_norm_power, norm(A**0) <= norm(A) ** 0), _next)
