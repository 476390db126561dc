"""Semidefinite matrices, extreme eigenvalues and the operator norm."""

from ...language.linear.definitions import inner
from ...language.linear.notation import (
    det,
    frobenius,
    inverse,
    lambda_max,
    lambda_min,
    loewner,
    matrix,
    norm,
    pd,
    psd,
    symmetric,
    trace,
)
from ...language.notation import equal, forall, log, sqrt
from ...language.theorems import use
from ..declaring import directly
from .names import A, B, c, d, eye, rows, stated, v, x

root = sqrt(A)

det_nonnegative = stated(
    "det_nonnegative",
    [psd(A)],
    det(A) >= 0,
    "the determinant of a semidefinite matrix",
    "It is the square of the determinant of the root.",
)
det_nonnegative.conclude(directly(use(det_nonnegative.have(det(B * B) >= 0), B=root)))

definite_form = stated(
    "definite_form",
    [pd(A), norm(x) > 0],
    inner(x, A * x) > 0,
    "positive definiteness",
    "The form is the squared length of an invertible image of the vector.",
)
definite_form.conclude(directly(use("cauchy_schwarz_vectors", x=root * x, y=inverse(root) * x)))

trace_of_product = stated(
    "trace_of_product",
    [psd(A), psd(B)],
    trace(A * B) >= 0,
    "the trace of a product of semidefinite matrices",
    "It is the squared Frobenius norm of the product of their roots.",
)
trace_of_product.conclude(directly(trace_of_product.have(inner(root * sqrt(B), root * sqrt(B)) >= 0)))

log_det_trace = stated(
    "log_det_trace",
    [pd(A)],
    (trace(A) > 0) & (log(det(A)) <= d * log(trace(A) / d)),
    "the AM–GM inequality for eigenvalues (in logarithms)",
    "The logarithm is concave.",
    "The matrix is a multiple of the identity.",
)
_mean = log_det_trace.have((det(A) > 0) & (trace(A) >= 0) & (det(A) <= (trace(A) / d) ** d), by=["det_trace"])
_positive = log_det_trace.have(trace(A) > 0, by=directly(_mean))
_logs = log_det_trace.have(log(det(A)) <= log((trace(A) / d) ** d), by=[_mean, _positive])
log_det_trace.have(log(det(A)) <= d * log(trace(A) / d), by=directly(_logs, _positive))

det_monotone = stated(
    "det_monotone",
    [pd(A), loewner(A, B)],
    det(A) <= det(B),
    "monotonicity of the determinant",
    "Seen in the larger matrix's own coordinates, the smaller has eigenvalues of at most 1.",
)
_larger = det_monotone.have(pd(B))
_seen = inverse(sqrt(B)) * A * inverse(sqrt(B))
_shares = det_monotone.have(
    trace(A * inverse(B)) <= d, by=directly(_larger, use("trace_of_product", A=B - A, B=inverse(B)))
)
_definite = det_monotone.have(pd(_seen), by=_larger)
_logs = det_monotone.have(log(det(_seen)) <= 0, by=directly(_larger, _definite, _shares, use("log_det_trace", A=_seen)))
det_monotone.conclude(directly(_larger, _logs))

rayleigh_bound = stated(
    "rayleigh_bound",
    [symmetric(A)],
    loewner(A, lambda_max(A) * eye),
    "the Rayleigh quotient (as a bound)",
    "The quadratic form is largest along the top eigenvector.",
)
_everywhere = rayleigh_bound.have(
    forall(v, inner(v, A * v) <= lambda_max(A) * inner(v, v)), by=directly(use("rayleigh", c=lambda_max(A)))
)
rayleigh_bound.conclude(_everywhere)

eigenvalue_at_most = stated(
    "eigenvalue_at_most",
    [symmetric(A), forall(v, inner(v, A * v) <= c * inner(v, v))],
    lambda_max(A) <= c,
    "the Rayleigh quotient (as the least bound)",
    "The top eigenvector is among the vectors.",
)
eigenvalue_at_most.conclude(directly("rayleigh"))

_top = lambda_max(inverse(A))
least_eigenvalue_positive = stated(
    "least_eigenvalue_positive",
    [pd(A)],
    (lambda_min(A) > 0) & (_top * lambda_min(A) >= 1),
    "positivity of the eigenvalues of a definite matrix",
    "The largest eigenvalue of the inverse is finite.",
)
_proof = least_eigenvalue_positive
_through = _proof.have(inner(root * v, inverse(A) * (root * v)) <= _top * inner(root * v, root * v))
_traces = use("trace_of_product", A=_top * eye - inverse(A), B=A), use("trace_of_product", B=eye)
_positive = _proof.have(_top > 0, by=directly(use("rayleigh_bound", A=inverse(A)), *_traces))
_form = _proof.have(inner(v, -A * v) <= -1 / _top * inner(v, v), by=directly(_through, _positive))
_proof.conclude(directly(_proof.have(lambda_max(-A) <= -1 / _top, by=[_positive, _form]), _positive))

eigenvalue_of_inverse = stated(
    "eigenvalue_of_inverse",
    [pd(A)],
    equal(_top * lambda_min(A), 1),
    "the eigenvalues of an inverse",
    "They are the reciprocals of those of the matrix.",
)
_proof, _w = eigenvalue_of_inverse, inverse(root) * v
_least = _proof.have(least_eigenvalue_positive.claim, by=directly("least_eigenvalue_positive"))
_low = _proof.have(lambda_min(A) * inner(_w, _w) <= inner(_w, A * _w))
_form = _proof.have(inner(v, inverse(A) * v) <= 1 / lambda_min(A) * inner(v, v), by=directly(_low, _least))
_proof.conclude(directly(_least, _proof.have(_top <= 1 / lambda_min(A), by=[_least, _form])))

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
