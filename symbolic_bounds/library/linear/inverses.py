"""Inverses and determinants, and their changes under an update of rank one."""

from ...language.linear.definitions import inner
from ...language.linear.notation import det, inverse, invertible, matrix, norm, vector
from ...language.notation import equal, finite, forall, unequal
from ...language.terms import Term
from ...language.theorems import use
from ..declaring import Lemma, directly
from .names import A, B, M, d, eye, rows, stated, v, x, y

det_product = stated(
    "det_product", [], equal(det(A * B), det(A) * det(B)), "the determinant of a product", "Volumes scale in turn."
)

inverse_exists = stated(
    "inverse_exists",
    [finite(inverse(A))],
    invertible(A),
    "the determinant of an invertible matrix",
    "The determinant of the inverse is its reciprocal.",
)
inverse_exists.conclude(directly(inverse_exists.have(det(inverse(A)) ** 2 >= 0)))

positive_invertible = stated(
    "positive_invertible",
    [forall(v, inner(v, A * v) > 0, where=norm(v) > 0)],
    invertible(A),
    "invertibility of a matrix with a positive quadratic form",
    "The form would vanish at a null vector.",
)
_null = positive_invertible.have(equal(inner(v, A * v), 0), [equal(A * v, 0)])
_short = positive_invertible.have(norm(v) <= 0, [equal(A * v, 0)], by=[use("cases", on=norm(v) > 0), _null])
positive_invertible.conclude(["det_nonzero", _short])


def _cancel(name: str, side: str, first: Term, second: Term) -> Lemma:
    def times(factor: Term, term: Term) -> Term:
        return term * factor if "right" in side else factor * term

    lemma = stated(
        name,
        [invertible(M), equal(times(M, first), times(M, second))],
        equal(first, second),
        f"cancelling an invertible matrix ({side})",
        "Multiply both sides by its inverse.",
    )
    undone = [times(inverse(M), times(M, each)) for each in (first, second)]
    lemma.chain(first).eq(undone[0]).eq(undone[1]).eq(second)
    return lemma


cancel_left = _cancel("cancel_left", "on the left", matrix("X", d, rows), matrix("Y", d, rows))
cancel_right = _cancel("cancel_right", "on the right", matrix("X", rows, d), matrix("Y", rows, d))
cancel_left_vector = _cancel("cancel_left_vector", "before a vector", *(vector(name, d) for name in "XY"))

_gain = 1 + inner(y, inverse(A) * x)
determinant_lemma = stated(
    "determinant_lemma",
    [invertible(A)],
    equal(det(A + x * y.T), det(A) * _gain),
    "the matrix determinant lemma",
    "Take the matrix out as a factor; what is left differs from the identity by rank one.",
)
determinant_lemma.conclude(
    directly(use("det_product", B=eye + inverse(A) * x * y.T), use("det_rank_one", x=inverse(A) * x))
)

sherman_morrison = stated(
    "sherman_morrison",
    [invertible(A), unequal(_gain, 0)],
    equal(inverse(A + x * y.T), inverse(A) - inverse(A) * x * y.T * inverse(A) / _gain),
    "the Sherman–Morrison formula",
    "Multiply it out.",
)
sherman_morrison.conclude(sherman_morrison.have(invertible(A + x * y.T), by=directly("determinant_lemma")))
