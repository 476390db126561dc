"""Sequences in which each term depends on the earlier ones: bounds on their information, and Markov chains."""

from collections.abc import Callable

from ...kernel.axioms.declaring import KALLENBERG, POLYANSKIY
from ...language import notation as n
from ...language.notation import H, I, equal, forall, independent, markov, summation
from ...language.sorts import INTEGER, VALUE, space
from ...language.statements import Step, statement
from ...language.terms import ONE, Term, TermLike
from ...language.theorems import Theorem, use
from ..declaring import Lemma

A, B, C = space("A"), space("B"), space("C")
W, X, Y = n.random_sequence("W", A), n.random("X", B), n.random("Y", C)
t, k, T = n.integers("t k T")
c = n.function("c", INTEGER, to=VALUE)
steps, past = [1 <= t, t <= T], W[0 : t - 1]


def each_step(claim: Term, *conditions: Term) -> Term:
    return forall(t, statement(claim), where=[*steps, *conditions])


BEFORE = ONE - 1  # time 0, as induction spells it


def by_steps(theorem: Theorem, claim: Callable[[TermLike], Term], end: Term, start: Step, step: Step) -> Step:
    """`claim(end)`, from `claim(BEFORE)` and from the step from `t - 1` to `t`."""
    onward = theorem.have(forall(t, claim(t), where=[1 <= t, t <= end, claim(t - 1)]), by=step)
    return theorem.have(claim(end), by=["directly", use("stepwise", C=n.lam(t, claim(t)), m=1, T=end), start, onward])


def _within(end: TermLike) -> Term:
    return I(X, W[0:end]) <= summation(c(t), (t, 1, end))


accumulated = Lemma(
    "accumulated_information",
    "the chain rule (with a bound on each step)",
    given=[T >= 0, independent(X, W[0]), each_step(I(X, W[t], past) <= c(t))],
    claim=_within(T),
    source=POLYANSKIY,
    intuition="A sequence tells at most the sum of what each term adds to the earlier ones.",
    equality="Each bound is attained.",
)
_signs = accumulated.have(each_step(c(t) >= 0))
_longer = (
    accumulated.chain(I(X, W[0:t]), given=[*steps, _within(t - 1)])
    .le(I(X, past) + I(X, W[t], past))
    .le(summation(c(t), (t, 1, t - 1)) + c(t), by=_signs)
    .eq(summation(c(t), (t, 1, t)), by=[use("sum_last", u=c, m=1, j=t - 1, n=t), _signs])
    .conclude()
)
by_steps(accumulated, _within, T, accumulated.have(_within(BEFORE)), _longer)

first_speaks = n.event("C", INTEGER)


def _apart(end: TermLike) -> Term:
    return equal(I(X, Y, W[0:end]), 0)


dialogue = Lemma(
    "dialogue",
    "the rectangle property of a dialogue",
    given=[
        0 <= k,
        k <= T,
        _apart(0),
        each_step(equal(I(W[t], Y, (past, X)), 0), first_speaks(t)),
        each_step(equal(I(W[t], X, (past, Y)), 0), ~first_speaks(t)),
    ],
    claim=_apart(k),
    source=POLYANSKIY,
    intuition="Each message multiplies the joint law by a factor in one party's input alone, so it stays a product.",
)
_on = [*steps, _apart(t - 1)]
_split = equal(I(X, Y, (past, W[t])), 0)
_turns = [
    dialogue.have(_split, given=[*_on, turn], by=use("at", point=t)) for turn in (first_speaks(t), ~first_speaks(t))
]
_either = (
    dialogue.chain(I(X, Y, W[0:t]), given=_on)
    .eq(I(X, Y, (W[0:t], past, W[t])))
    .eq(I(X, Y, (past, W[t])))
    .eq(0, by=[use("cases", on=first_speaks(t)), *_turns])
    .conclude()
)
by_steps(dialogue, _apart, k, dialogue.have(_apart(BEFORE)), _either)

V, D, state = n.random("V", space("D")), n.random("D", space("E")), n.random("C", A)
refined = Lemma(
    "past_refined",
    "conditioning on more of the past",
    given=[equal(I(Y, X, state), 0), equal(H(state, D), 0), equal(H((D, V), X), 0)],
    claim=equal(I(Y, V, D), 0),
    source=POLYANSKIY,
    intuition="Once the state is known, no part of the past tells anything more.",
)
_wider = refined.have(equal(I(Y, (D, V), state), 0))
refined.chain(I(Y, V, D)).le(I(Y, V, (D, state))).eq(0, by=_wider)

Z, source = n.random("Z", space("F")), n.random("R", space("D"))
_channel = [markov((X, D), (state, source), Y), equal(H(state, D), 0), equal(H(Z, X), 0)]
through_input = Lemma(
    "past_input",
    "data processing, given the past",
    given=_channel,
    claim=I(Z, Y, D) <= I(Z, source, D),
    source=POLYANSKIY,
    intuition="Beyond the past D, which holds the state C, the output Y hears of X only through the input R.",
)
through_input.have(equal(I(Z, Y, (D, source)), 0), by=through_input.have(equal(I(Z, Y, (D, source, state)), 0)))

shorter = Lemma(
    "past_shorter",
    "forgetting the past of a Markov step",
    given=[*_channel, equal(H(source, Z), 0)],
    claim=I(Z, Y, D) <= I(Z, Y, state),
    source=POLYANSKIY,
    intuition="The past beyond the state can only have told some of what the output tells of its input.",
)

S, path, i, size = n.random_sequence("S", B), n.sequence("u", INTEGER), n.integer("i"), n.integer("n")
sample, others, read = S[1:size], (S[1 : i - 1], S[i + 1 : size]), S[path[t]]
on_sample = each_step((1 <= path[t]) & (path[t] <= size))
memoryless = markov((sample, past), (W[t - 1], read), W[t])

posterior = Lemma(
    "posterior_product",
    "reading one entry of a sample at a time",
    given=[
        n.iid(S, size),
        independent(sample, W[0]),
        on_sample,
        each_step(memoryless),
        1 <= i,
        i <= size,
        0 <= k,
        k <= T,
    ],
    claim=equal(I(S[i], others, W[0:k]), 0),
    source=POLYANSKIY,
    intuition="No step reads two entries, so given all the steps the entries are still independent.",
)
_turn = equal(path[t], i)
_whole, _state = (sample, past), (W[t - 1], read)
_link = posterior.have(equal(I(W[t], (_whole,), (_state,)), 0), given=steps, by=use("at", point=t))
_silent = []
for _speaker, _listener, _when in ((S[i], others, _turn), (others, S[i], ~_turn)):
    _now, _heard = [*steps, _when], (past, _speaker)
    _held = posterior.have(equal(H((_state,), (_heard,)), 0), given=_now, by=use("at", point=t))
    _part = posterior.have(equal(H((_heard, _listener), (_whole,)), 0), given=_now)
    _nested = posterior.have(
        equal(I(W[t], (_listener,), (_heard,)), 0),
        given=_now,
        by=["directly", use(refined.id, Y=W[t], X=_whole, C=_state, D=_heard, V=_listener), _link, _held, _part],
    )
    _none = posterior.have(equal(I(W[t], (_listener,), _heard), 0), given=_now, by=_nested)
    _silent.append(posterior.have(each_step(_none.claim, _when), by=_none))
_start = (
    posterior.chain(I(S[i], (others,), W[0:0])).eq(I(S[i], others, (W[0:0], W[0]))).eq(I(S[i], others, W[0])).eq(0)
).conclude()
posterior.have(
    equal(I(S[i], (others,), W[0:k]), 0),
    by=["directly", use(dialogue.id, W=W, X=S[i], Y=others, C=n.lam(t, _turn), k=k, T=T), _start, *_silent],
)

j = n.integer("j")
pairs = Lemma(
    "posterior_pair",
    "reading one entry of a sample at a time (for two entries)",
    given=[*posterior.given, 1 <= j, j <= size, n.unequal(i, j)],
    claim=equal(I(S[i], S[j], W[0:k]), 0),
    source=POLYANSKIY,
    intuition="Another entry is a part of the rest of the sample.",
)
pairs.chain(I(S[i], S[j], W[0:k])).le(I(S[i], others, W[0:k])).eq(
    0, by=["directly", use(posterior.id, S=S, W=W, u=path, n=size, i=i, k=k, T=T)]
)

N, rule = n.random_sequence("N", C), n.function("F", INTEGER, A, B, C, to=A)
recursion = Lemma(
    "noisy_recursion",
    "the Markov property of a recursion with fresh noise",
    given=[
        n.iid(N, T),
        independent((sample, W[0]), N[1:T]),
        on_sample,
        each_step(equal(W[t], rule(t, W[t - 1], read, N[t]))),
        *steps,
    ],
    claim=independent(N[t], (read, W[t - 1])) & memoryless,
    source=KALLENBERG,
    intuition="The earlier terms are functions of the earlier noise, so the new noise is independent of them.",
)


def _known(end: TermLike) -> Term:
    return equal(H(W[0:end], (sample, W[0], N[1:end])), 0)


_made = recursion.have(equal(H(W[t], (W[t - 1], read, N[t])), 0), by=use("at", point=t))
_entry = recursion.have(equal(H(read, sample), 0), by=use("at", point=t))
_sources = (sample, W[0], N[1:t])
_old = recursion.have(equal(H(past, _sources), 0), given=[_known(t - 1)])
_new = recursion.have(equal(H(W[t], (past, sample, N[t])), 0), by=[_made, _entry])
_both = recursion.have(equal(H((past, W[t]), _sources), 0), given=[_known(t - 1)], by=[_old, _new])
_grown = recursion.have(_known(t), given=[_known(t - 1)], by=_both)
_earlier = [1 <= k, k <= t - 1, _known(k - 1)]
_then = recursion.have(_known(k), given=_earlier, by=use(_grown, t=k))
_onward = recursion.have(forall(k, _known(k), where=_earlier), by=_then)
_origin = recursion.have(_known(BEFORE))
_history = recursion.have(
    _known(t - 1), by=["directly", use("stepwise", C=n.lam(k, _known(k)), m=1, T=t - 1), _origin, _onward]
)
_unrelated = recursion.have(equal(I(N[t], (sample, W[0], N[1 : t - 1])), 0))
_fresh = recursion.have(equal(I(N[t], (sample, past)), 0), by=[_history, _unrelated])
_widely = recursion.have(equal(I(N[t], (sample, past, read, W[t - 1])), 0), by=[_fresh, _entry])
recursion.have(independent(N[t], (read, W[t - 1])), by=_widely)
recursion.have(memoryless, by=[_widely, _made])
