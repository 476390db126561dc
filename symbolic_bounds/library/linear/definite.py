"""Semidefinite matrices, extreme eigenvalues and the operator norm."""

from ...language.linear.definitions import inner
from ...language.linear.notation import det, inverse, lambda_max, lambda_min, loewner, norm, pd, psd, symmetric, trace
from ...language.notation import equal, forall, log, sqrt
from ...language.theorems import use
from ..declaring import directly
from .names import A, B, c, d, eye, stated, v, x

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

form_below_trace = stated(
    "form_below_trace",
    [psd(A)],
    inner(x, A * x) <= trace(A) * inner(x, x),
    "the trace as a bound on a quadratic form",
    "The largest eigenvalue is one of the terms of the trace, and none of them is negative.",
)
form_below_trace.conclude(
    directly(
        use("trace_of_product", B=inner(x, x) * eye - x * x.T), form_below_trace.have(psd(inner(x, x) * eye - x * x.T))
    )
)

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
