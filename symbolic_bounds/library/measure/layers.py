"""Two uses of the exchange of a mean with an integral: the layer-cake formula, and countably many null sets."""

from collections.abc import Callable

from ...kernel.axioms.declaring import FOLLAND, KALLENBERG
from ...kernel.axioms.measure import A, P, f, mean, surely, t, x
from ...language import notation as n
from ...language.notation import (
    E,
    Pr,
    almost_surely,
    drawn,
    equal,
    finite,
    forall,
    implies,
    indicator,
    integral,
    lam,
    oo,
)
from ...language.sorts import INTEGER, REAL
from ...language.statements import Step
from ...language.terms import FALSE, ONE, ZERO, Term
from ..arguing import Argument, Citable, lemma, same, use
from .iterated_integrals import half_line, r, u

i, y, chosen, holds = n.integer("i"), n.point("y", A), n.event("R", INTEGER), n.event("C", INTEGER, A)


def raised(proof: Argument, event: Term, *by: Citable) -> Step:
    """The indicator of an event at t is 1. Arithmetic sees that only of an event that it cannot look into."""
    happens = n.event("K", REAL)
    general = proof.assuming(happens(t)).have(equal(indicator(happens(t)), 1))
    return proof.have(equal(indicator(event), 1), *by, use(general, K=lam(t, event)))


def _level(proof: Argument, body: Term, start: Term, end: Term, height: int, *by: Citable) -> Step:
    """The area under a function that is level between two points."""
    return proof.have(same(integral(body, (t, start, end)), integral(height, (t, start, end))), *by, at=t)


@lemma(
    "layer_cake",
    [surely(f(x) >= 0)],
    equal(mean(f(x)), n.integral(Pr(f(x) >= t, drawn(x, P)), (t, 0, oo))),
    "the layer-cake formula",
    FOLLAND,
    "The area under the graph, counted in horizontal slices.",
)
def layer_cake(proof: Argument) -> None:
    _in_layers(proof, lambda value: value >= t)


@lemma(
    "layer_cake_strict",
    [surely(f(x) >= 0)],
    equal(mean(f(x)), n.integral(Pr(f(x) > t, drawn(x, P)), (t, 0, oo))),
    "the layer-cake formula (with a strict inequality)",
    FOLLAND,
    "The top of each column has no height, so it does not matter whether the slices count it.",
)
def layer_cake_strict(proof: Argument) -> None:
    _in_layers(proof, lambda value: value > t)


def _in_layers(proof: Argument, reaches: Callable[[Term], Term]) -> None:
    layer = indicator(reaches(u))
    real, endless = proof.assuming(u >= 0, finite(u)), proof.assuming(equal(u, oo))
    split = real.have(
        equal(half_line(layer), integral(layer, (t, 0, u)) + integral(layer, (t, u, oo))),
        use("integral_split", f=lam(t, layer), a=0, b=oo, c=u),
    )
    nothing = use("fundamental_theorem_improper", f=lam(t, 0), F=lam(t, 0), a=u, b=oo, p=0, q=0)
    areas = [
        real.have(equal(integral(1, (t, 0, u)), u), use("integral_constant", a=0, b=u, c=1)),
        real.search(equal(integral(0, (t, u, oo)), 0), nothing),
    ]
    claim = equal(half_line(layer), u)
    bounded = real.have(claim, split, _level(real, layer, ZERO, u, 1), _level(real, layer, u, oo, 0), *areas)
    whole = proof.search(
        equal(half_line(ONE), oo), use("fundamental_theorem_improper", f=lam(t, 1), F=lam(t, t), a=0, b=oo, p=0, q=oo)
    )
    unbounded = endless.have(claim, whole, _level(endless, layer, ZERO, oo, 1, raised(endless, reaches(u))))
    height = proof.assuming(u >= 0).cases(claim, [finite(u)], bounded, unbounded)
    stacked = proof.have(same(mean(f(x)), mean(half_line(indicator(reaches(f(x)))))), use(height, u=f(x)), at=x)
    proof.have(proof.claim, stacked, use("half_line_exchange", f=lam(x, lam(t, indicator(reaches(f(x)))))))


@lemma(
    "surely_every",
    [forall(i, almost_surely(holds(i, y), drawn(y, P)), where=chosen(i))],
    almost_surely(forall(i, holds(i, y), where=chosen(i)), drawn(y, P)),
    "countable additivity",
    KALLENBERG,
    "Countably many null sets make a null set.",
)
def surely_every(proof: Argument) -> None:
    # Count the failures of the integers near each t > 0. The count has the mean 0, and one failure would show in it.
    def fine(index: Term) -> Term:
        return implies(chosen(index), holds(index, y))

    under = drawn(y, P)
    inside = proof.assuming(chosen(i))
    wanted = inside.have(almost_surely(fine(i), under), inside.search(almost_surely(holds(i, y), under)))
    each = proof.cases(wanted.claim, [chosen(i)], wanted)
    halves = []
    for sign in (1, -1):
        index = sign * n.floor(t)
        failure = indicator(~fine(index))
        count = half_line(failure)
        null = proof.have(equal(E[failure, under], 0), use(each, i=index), use("null_criterion", C=lam(y, fine(index))))
        level = proof.have(same(half_line(E[failure, under]), half_line(ZERO)), null, at=t)
        nothing = proof.search(
            equal(half_line(ZERO), 0),
            use("fundamental_theorem_improper", f=lam(t, 0), F=lam(t, 0), a=0, b=oo, p=0, q=0),
        )
        averaged = proof.have(
            equal(E[count, under], 0), level, nothing, use("half_line_exchange", f=lam(y, lam(t, failure)))
        )

        def area(start: Term, end: Term, body: Term = failure) -> Term:
            return integral(body, (t, start, end))

        signed = proof.assuming(r <= u).have(area(r, u) >= 0, use("integral_nonnegative", f=lam(t, failure), a=r, b=u))
        vanishes = proof.have(
            almost_surely(equal(count, 0), under),
            averaged,
            proof.have(forall(y, count >= 0), use(signed, r=0, u=oo), at=y),
            use("vanishing_criterion", f=lam(y, count)),
        )
        at = sign * i
        broken = proof.assuming(at >= 0, ~fine(i), equal(count, 0))
        near = broken.assuming(at < t, t < at + 1)
        same_index = near.have(equal(index, i), near.have(n.floor(t) <= at), near.have(n.floor(t) >= at))
        fails = near.infer(~fine(index), "rewrite", near.have(~fine(i)), same_index)
        one = broken.have(
            equal(area(at, at + 1), 1),
            _level(broken, failure, at, at + 1, 1, raised(near, ~fine(index), fails)),
            use("integral_constant", a=at, b=at + 1, c=1),
        )
        cuts = [
            use("integral_split", f=lam(t, failure), a=start, c=cut, b=oo) for start, cut in ((0, at), (at, at + 1))
        ]
        tail = broken.have(area(at, oo) > 0, one, use(signed, r=at + 1, u=oo), cuts[1])
        absurd = broken.have(FALSE, broken.have(count > 0, tail, use(signed, r=0, u=at), cuts[0]))
        halves.append((vanishes, proof.assuming(at >= 0, equal(count, 0)).cases(fine(i), [fine(i)], absurd)))
    clear = proof.assuming(*(step.given[-1] for _, step in halves))
    every = clear.have(forall(i, fine(i)), clear.cases(fine(i), [i >= 0], *(step for _, step in halves)), at=i)
    proof.have(proof.claim, *(step for step, _ in halves), every, at=y)
