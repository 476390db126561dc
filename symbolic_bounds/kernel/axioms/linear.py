"""Determinants and eigenvalues. Products, transposes, powers and traces are in the normal form."""

from ...language import notation as n
from ...language.linear import notation as m
from ...language.linear.definitions import inner
from ...language.notation import equal, forall
from .declaring import axiom

HORN = "Horn and Johnson, Matrix Analysis (2013)"

d = m.dimension("d")
x, y, v = m.vectors("x y v", d)
A = m.matrix("A", d, d)
c = n.real("c")
eye = m.identity(d)

AXIOMS = (
    axiom(
        "det_rank_one",
        [],
        equal(m.det(eye + x * y.T), 1 + inner(y, x)),
        "the determinant of a rank-one change of the identity",
        HORN,
        "All its eigenvalues but one are 1.",
    ),
    axiom(
        "det_nonzero",
        [forall(v, n.implies(equal(A * v, 0), m.norm(v) <= 0))],
        m.invertible(A),
        "invertibility of a matrix with no null vector",
        HORN,
        "A square matrix that is one to one is onto.",
    ),
    axiom(
        "det_trace",
        [m.psd(A)],
        m.det(A) <= (m.trace(A) / d) ** d,
        "the AM–GM inequality for eigenvalues",
        HORN,
        "The determinant is the product of the eigenvalues, and the trace their sum.",
        "The matrix is a multiple of the identity.",
    ),
    axiom(
        "rayleigh",
        [m.symmetric(A)],
        n.iff(m.lambda_max(A) <= c, forall(v, inner(v, A * v) <= c * inner(v, v))),
        "the Rayleigh quotient",
        HORN,
        "The largest eigenvalue is the largest value of the quadratic form on the unit sphere.",
    ),
)
