"""Jensen's inequality for a convex function of a vector."""

from ...language import notation as n
from ...language.notation import convex, equal, forall, implies
from ...language.sorts import INTEGER
from ...language.terms import ONE, Term, TermLike
from ...language.theorems import use
from ..arguing import Argument
from ..declaring import directly
from .names import i, x
from .optimisation import f, stated

u, w = n.sequence("u", x.sort), n.function("w", INTEGER)
low, high, k = n.integers("m n k")


def total(body: Term, end: TermLike = high) -> Term:
    return n.summation(body, (i, low, end))


def _bound(end: Term) -> Term:
    return (total(w[i], end) > 0) & (
        total(w[i], end) * f(total(w[i] * u[i], end) / total(w[i], end)) <= total(w[i] * f(u[i]), end)
    )


vector_sum_last = stated(
    "vector_sum_last",
    [low <= k + 1],
    equal(total(u[i], k + 1), total(u[i], k) + u[k + 1]),
    "the last term of a sum of vectors",
    "It holds entry by entry.",
)

jensen_vectors_weighted = stated(
    "jensen_vectors_weighted",
    [convex(f), low <= high, forall(i, w[i] > 0, where=[low <= i, i <= high])],
    _bound(high),
    "Jensen's inequality (for a weighted mean of vectors)",
    "Each new point moves the mean along a chord.",
)
_proof, _carried = Argument(jensen_vectors_weighted), n.lam(k, implies(k <= high, _bound(k)))
_bodies = (w[i], w[i] * u[i], w[i] * f(u[i]))
_single = [_proof.search(equal(total(body, low), n.lam(i, body)(low))) for body in _bodies]
_first = _proof.have(_carried(low), _proof.have(_bound(low), _proof.search(w[low] > 0), *_single))

_longer = _proof.assuming(low <= k, k + 1 <= high, _bound(k))
_grown = [
    _longer.have(equal(total(body, k + 1), total(body, k) + n.lam(i, body)(k + 1)), use(name, u=n.lam(i, body), **ends))
    for body, name, ends in zip(
        _bodies,
        ("sum_last", "vector_sum_last", "sum_last"),
        ({"j": k, "n": k + 1}, {}, {"j": k, "n": k + 1}),
        strict=True,
    )
]
_mass, _weight, _sum = total(w[i], k), _longer.search(w[k + 1] > 0), total(w[i] * u[i], k)
_a, _b = n.reals("a b")
_pair = _proof.assuming(_a > 0, _b > 0).search(
    (_a + _b) * f((x + _b * u[k + 1]) / (_a + _b)) <= _a * f(x / _a) + _b * f(u[k + 1])
)
_added = _longer.have(_bound(k + 1), _weight, *_grown, use(_pair, a=_mass, b=w[k + 1], x=_sum))
_before = _proof.assuming(low <= k, _carried(k))
_step = _before.have(_carried(k + 1), _before.assuming(k + 1 <= high).have(_bound(k)), _added)
_proof.have(_bound(high), use(_proof.induction(_carried(k), k, low, _first, _step), k=high))

_count = high - low + 1
jensen_vectors = stated(
    "jensen_vectors",
    [convex(f), low <= high],
    _count * f(total(u[i]) / _count) <= total(f(u[i])),
    "Jensen's inequality (for a mean of vectors)",
    "All the weights are equal.",
)
_ones = [
    (total(body), plain) for body, plain in ((ONE, _count), (1 * u[i], total(u[i])), (1 * f(u[i]), total(f(u[i]))))
]
jensen_vectors.conclude(
    directly(*(jensen_vectors.have(equal(*pair)) for pair in _ones), use("jensen_vectors_weighted", w=n.lam(i, 1)))
)
