"""Each new direction multiplies the determinant by one plus its squared length, and the trace caps the determinant."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, det, equal, forall, inverse, log, norm, summation, trace

d = sb.dimension("d")
a, V = sb.sequence("a", sb.vector_space(d)), sb.sequence("V", sb.matrix_space(d, d))
(ridge, L), (t, n) = sb.reals("lambda L"), sb.integers("t n")
length = a[t].T * inverse(V[t - 1]) * a[t]


def total(term):
    return summation(term, (t, 1, n))


potential = Theorem(
    "classics.elliptical_potential",
    "The elliptical potential lemma",
    given=[
        *(ridge > 0, n >= 1, equal(V[0], ridge * sb.identity(d))),
        forall(t >= 1, equal(V[t], V[t - 1] + a[t] * a[t].T) & (norm(a[t]) <= L)),
    ],
    claim=total(sb.minimum(1, length)) <= 2 * d * log(1 + n * L**2 / (d * ridge)),
)
update = potential.have(equal(det(V[t]), det(V[t - 1]) * (1 + length)), given=t >= 1)
spread = potential.have(trace(V[n]) <= d * ridge + n * L**2)
(
    potential.chain(total(sb.minimum(1, length)))
    .le(2 * total(log(1 + length)))
    .eq(2 * total(log(det(V[t])) - log(det(V[t - 1]))), by=update)
    .eq(2 * (log(det(V[n])) - d * log(ridge)))
    .le(2 * d * (log(trace(V[n]) / d) - log(ridge)), by="log_det_trace")
    .le(2 * d * log(1 + n * L**2 / (d * ridge)), by=spread)
    .conclude()
)
