"""Means of random vectors: which are finite, and the classical inequalities among them."""

from ...kernel.axioms.declaring import KALLENBERG
from ...language import notation as n
from ...language.linear.definitions import inner
from ...language.linear.notation import matrix, norm, psd, vector_space
from ...language.notation import E, almost_surely, drawn, equal, finite
from ...language.sorts import space
from ...language.statements import Step
from ...language.terms import BASE, OMEGA, Term, node
from ...language.theorems import use
from ..arguing import Argument, lemma
from .names import c, d, rows, v

_A = space("A")
P, w = n.distribution("P", _A), n.point("x", _A)
f, g, h = (n.function(name, _A, to=v.sort)(w) for name in "fgh")
s, other = n.function("s", _A)(w), n.function("g", _A, to=vector_space(rows))(w)


def mean(body: Term) -> Term:
    return E[body, drawn(w, P)]


def square(vector: Term) -> Term:
    return mean(inner(vector, vector))


def surely(claim: Term) -> Term:
    return almost_surely(claim, drawn(w, P))


def _dominated(a: Argument, body: Term, first: Term, second: Term) -> Step:
    """A function is integrable when it is no larger than the sum of two that are."""
    add = use("linearity_sum", f=n.lam(w, first), g=n.lam(w, second))
    parts = [a.search(finite(mean(part))) for part in (first, second)]
    added = a.have(equal(mean(first + second), mean(first) + mean(second)), *parts, add)
    total = a.have(finite(mean(first + second)), *parts, added)
    below = a.search(surely(abs(body) <= first + second))
    return a.have(
        finite(mean(body)), total, below, use("dominated_integrable", f=n.lam(w, body), g=n.lam(w, first + second))
    )


@lemma(
    "inner_integrable",
    [finite(square(f)), finite(square(g))],
    finite(mean(inner(f, g))) & finite(mean(norm(f) * norm(g))),
    "integrability of an inner product",
    KALLENBERG,
    "It is no larger than the sum of the squared lengths.",
)
def inner_integrable(a: Argument) -> None:
    a.have(a.claim, *(_dominated(a, body, inner(f, f), inner(g, g)) for body in (inner(f, g), norm(f) * norm(g))))


@lemma(
    "square_integrable_sum",
    [finite(square(f)), finite(square(g)), surely(equal(h, c * f + g))],
    finite(square(h)),
    "square-integrability of a sum",
    KALLENBERG,
    "The squared length of a sum is at most twice the sum of the squared lengths.",
)
def square_integrable_sum(a: Argument) -> None:
    bounds = 2 * c**2 * inner(f, f), 2 * inner(g, g)
    _dominated(a, inner(h, h), *bounds)


@lemma(
    "jensen_norm",
    [finite(mean(norm(f)))],
    finite(mean(f)) & (norm(mean(f)) <= mean(norm(f))),
    "Jensen's inequality (for the norm)",
    KALLENBERG,
    "Measure the vector along the direction of its mean.",
    "The vector always points the same way.",
)
def jensen_norm(a: Argument) -> None:
    bound = norm(v) * norm(f)
    scaled = a.have(equal(mean(bound), norm(v) * mean(norm(f))), use("linearity_scale", c=norm(v), f=n.lam(w, norm(f))))
    below = a.search(surely(abs(inner(v, f)) <= bound))
    each = a.have(
        finite(mean(inner(v, f))),
        scaled,
        below,
        use("dominated_integrable", f=n.lam(w, inner(v, f)), g=n.lam(w, bound)),
    )
    exists = a.infer(finite(mean(f)), "entrywise", a.have(n.forall(v, finite(mean(inner(v, f)))), each, at=v))
    signed = a.search(surely(inner(v, f) <= bound))
    monotone = use("expectation_monotone", f=n.lam(w, inner(v, f)), g=n.lam(w, bound))
    compared = a.have(mean(inner(v, f)) <= norm(v) * mean(norm(f)), each, scaled, signed, monotone)
    moved = a.search(equal(mean(inner(v, f)), inner(v, mean(f))), exists)
    along = a.have(inner(v, mean(f)) <= norm(v) * mean(norm(f)), compared, moved, exists)
    a.have(a.claim, exists, use(along, v=mean(f)), a.search(mean(norm(f)) >= 0))


@lemma(
    "square_integrable_mean",
    [finite(square(f))],
    finite(mean(f)) & finite(mean(norm(f))),
    "integrability of a square-integrable vector",
    KALLENBERG,
    "A length is at most 1 more than its square.",
)
def square_integrable_mean(a: Argument) -> None:
    length = _dominated(a, norm(f), inner(f, f), n.as_term(1))
    a.have(a.claim, length, use("jensen_norm", f=n.lam(w, f)))


@lemma(
    "multiple_integrable",
    [finite(mean(s**2)), finite(square(f))],
    finite(mean(s * f)),
    "integrability of a random multiple",
    KALLENBERG,
    "Its length is at most the sum of the two squares.",
)
def multiple_integrable(a: Argument) -> None:
    length = _dominated(a, norm(s * f), s**2, inner(f, f))
    a.have(a.claim, length, use("jensen_norm", f=n.lam(w, s * f)))


@lemma(
    "outer_integrable",
    [finite(square(f)), finite(square(other))],
    finite(mean(f * other.T)),
    "integrability of an outer product",
    KALLENBERG,
    "Each entry is a product of square-integrable numbers.",
)
def outer_integrable(a: Argument) -> None:
    V = matrix("v", d, rows)
    body, image = inner(V, f * other.T), inner(V, V) * inner(other, other)
    scaled = a.search(finite(mean(image)))
    stretched = a.have(inner(V * other, V * other) <= image, use("frobenius_bound", A=V, x=other))
    crossed = a.search(abs(body) <= inner(f, f) + inner(V * other, V * other))
    here = a.have(abs(body) <= inner(f, f) + image, stretched, crossed)
    first, second = inner(f, f), image
    add = use("linearity_sum", f=n.lam(w, first), g=n.lam(w, second))
    total = a.have(equal(mean(first + second), mean(first) + mean(second)), scaled, add)
    below = a.have(surely(here.claim), here, at=w)
    each = a.have(
        finite(mean(body)),
        scaled,
        total,
        below,
        use("dominated_integrable", f=n.lam(w, body), g=n.lam(w, first + second)),
    )
    a.infer(a.claim, "entrywise", a.have(n.forall(V, finite(mean(body))), each, at=V))


@lemma(
    "cauchy_schwarz_means",
    [finite(square(f)), finite(square(g))],
    (mean(inner(f, g)) ** 2 <= square(f) * square(g)) & (square(f) >= 0) & (square(g) >= 0),
    "the Cauchy–Schwarz inequality (for random vectors)",
    KALLENBERG,
    "No combination of the two has a negative mean square.",
    "One is a fixed multiple of the other.",
)
def cauchy_schwarz_means(a: Argument) -> None:
    cross = mean(inner(f, g))
    exists, signs = a.search(finite(cross)), [a.search(square(each) >= 0) for each in (f, g)]
    value = square(f) - 2 * c * cross + c**2 * square(g)
    each = a.have(value >= 0, a.search(equal(square(f - c * g), value)), a.search(square(f - c * g) >= 0))
    claim = cross**2 <= square(f) * square(g)
    long = a.assuming(square(g) > 0).have(claim, exists, use(each, c=cross / square(g)))
    flat = a.assuming(square(g) <= 0).cases(
        claim, [equal(cross, 0)], exists, *signs, use(each, c=(square(f) + 1) / cross)
    )
    a.have(a.claim, a.cases(claim, [square(g) > 0], long, flat), *signs)


@lemma(
    "jensen_squared_norm",
    [finite(square(f))],
    inner(mean(f), mean(f)) <= square(f),
    "Jensen's inequality (for the squared norm)",
    KALLENBERG,
    "The difference is the mean squared distance from the mean.",
    "The vector is constant.",
)
def jensen_squared_norm(a: Argument) -> None:
    exists, spread = a.search(finite(mean(f))), square(f - v)
    value = square(f) - 2 * inner(v, mean(f)) + inner(v, v)
    each = a.have(value >= 0, a.search(equal(spread, value)), a.search(spread >= 0))
    a.have(a.claim, exists, use(each, v=mean(f)))


@lemma(
    "mean_length",
    [finite(square(f))],
    (mean(norm(f)) ** 2 <= square(f)) & (mean(norm(f)) >= 0),
    "Jensen's inequality (for the mean length)",
    KALLENBERG,
    "The square is convex.",
)
def mean_length(a: Argument) -> None:
    exists, same = a.search(finite(mean(norm(f)))), a.search(equal(mean(norm(f) ** 2), square(f)))
    a.have(a.claim, exists, same, a.search(mean(norm(f)) >= 0), use("jensen_square", f=n.lam(w, norm(f))))


@lemma(
    "second_moment_psd",
    [finite(mean(f * f.T))],
    psd(mean(f * f.T)),
    "positivity of a second moment",
    KALLENBERG,
    "Its quadratic form is the mean of a square.",
)
def second_moment_psd(a: Argument) -> None:
    moment = mean(f * f.T)
    form = a.search(equal(mean(inner(v, f) ** 2), inner(v, moment * v)))
    signed = a.have(inner(v, moment * v) >= 0, form, a.search(mean(inner(v, f) ** 2) >= 0))
    turned = a.search(equal(mean((f * f.T).T), moment))
    a.have(a.claim, a.search(equal(moment.T, moment), turned), a.have(n.forall(v, signed.claim), signed, at=v))


X, U = n.random("X", v.sort), n.random("U", _A)


def _given(body: Term) -> Term:
    return node("condexp", n.lam(OMEGA, body), n.lam(OMEGA, U), OMEGA)


_centre = _given(X)


@lemma(
    "conditional_square",
    [finite(E[inner(X, X)])],
    finite(E[inner(_centre, _centre)]) & almost_surely(inner(_centre, _centre) <= _given(inner(X, X))),
    "Jensen's inequality (for a conditional mean of vectors)",
    KALLENBERG,
    "The difference is the conditional mean of a squared distance, which is damped to keep it integrable.",
)
def conditional_square(a: Argument) -> None:
    size, top = inner(_centre, _centre), _given(inner(X, X))
    damped = inner(X - _centre, X - _centre) / (1 + size)
    exists = a.search(finite(E[X]))
    finite_centre = a.search(n.forall(OMEGA, finite(_centre)), exists)
    x, y = n.point("x", v.sort), n.point("y", v.sort)
    plain = a.search(abs(inner(x - y, x - y) / (1 + inner(y, y))) <= 2 + 2 * inner(x, x))
    below = a.search(abs(damped) <= 2 + 2 * inner(X, X), exists, finite_centre, plain)
    bound = a.search(finite(E[2 + 2 * inner(X, X)]))
    dominated = use("dominated_integrable", f=n.lam(OMEGA, damped), g=n.lam(OMEGA, 2 + 2 * inner(X, X)), P=BASE)
    integrable = a.have(finite(E[damped]), below, bound, dominated)
    value = a.search(equal(_given(damped), (top - size) / (1 + size)), exists, integrable)
    signed = a.search(_given(damped) >= 0, exists, integrable)
    jensen = a.have(size <= top, exists, finite_centre, value, signed)
    upper = a.search(finite(E[top]))
    sized = a.have(abs(size) <= top, exists, finite_centre, jensen)
    a.have(
        a.claim, jensen, upper, sized, use("dominated_integrable", f=n.lam(OMEGA, size), g=n.lam(OMEGA, top), P=BASE)
    )
