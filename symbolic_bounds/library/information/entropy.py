"""Entropy and mutual information: alphabets, events, and samples of any size."""

from collections.abc import Callable

from ...kernel.axioms.declaring import POLYANSKIY
from ...language import notation as n
from ...language.notation import H, I, Pr, equal, finite, leakage, log, sibson
from ...language.sorts import OUTCOME, space
from ...language.terms import BASE, OMEGA, ONE, Term, TermLike
from ...language.theorems import use
from ..declaring import Lemma

A, B = space("A"), space("B")
X, Y, M, p = n.random("X", A), n.random("Y", A), n.real("M"), n.real("p")
happens = n.event("C", OUTCOME)(OMEGA)

alphabet = Lemma(
    "entropy_alphabet",
    "the bound on entropy by the size of the alphabet",
    given=[n.alphabet(X, M)],
    claim=(M >= 1) & (H(X) <= log(M)),
    source=POLYANSKIY,
    intuition="A variable cannot leak more about itself than its alphabet can hold.",
    equality="X is uniform on M values.",
)
bounded = alphabet.chain(H(X)).eq(I(X, X)).eq(sibson(1, X, X)).le(leakage(X, X)).le(log(M))
alphabet.have(log(M) >= 0, by=bounded)

flag = Lemma(
    "entropy_indicator",
    "the formula for the entropy of an indicator",
    claim=equal(H(n.indicator(happens)), n.h2(Pr(happens))),
    source=POLYANSKIY,
    intuition="An indicator is a Bernoulli variable.",
)
flag.have(n.bernoulli(n.indicator(happens), Pr(happens)), by=use("indicator_law", C=happens, P=BASE))
flag.conclude(use("entropy_bernoulli", X=n.indicator(happens), p=Pr(happens)))

one_bit = Lemma(
    "entropy_one_bit",
    "the largest binary entropy",
    given=[p >= 0, p <= 1],
    claim=n.h2(p) <= log(2),
    source=POLYANSKIY,
    intuition="No coin is less predictable than a fair one.",
    equality="p is one half.",
    by=[use("young_entropy", x=-log(2), y=chance) for chance in (p, 1 - p)],
)

Z, W, size, i = n.random_sequence("Z", A), n.random("W", B), n.integer("n"), n.integer("i")
entries = (i, 1, size)


def telescope(lemma: Lemma, of_prefix: Callable[[TermLike], Term], increment: Term) -> None:
    """Each term of a chain rule is the difference of the measure on two prefixes."""
    within = [i >= 1, i <= size]
    steps = [
        lemma.have(n.forall(i, finite(increment), where=within)),
        lemma.have(n.forall(i, equal(increment, of_prefix(i + 1 - 1) - of_prefix(i - 1)), where=within)),
        lemma.have(equal(of_prefix(ONE - 1), 0)),
    ]
    rule = use("sum_telescoping", u=n.lam(i, increment), v=n.lam(i, of_prefix(i - 1)), m=1, n=size)
    (
        lemma.chain(n.summation(increment, entries))
        .eq(of_prefix(size + 1 - 1) - of_prefix(ONE - 1), by=[*steps, rule])
        .eq(of_prefix(size))
    )


news = I(W, Z[i], Z[1 : i - 1])
of_information = Lemma(
    "chain_rule_information",
    "the chain rule (for information)",
    given=[size >= 0, finite(I(W, Z[1:size]))],
    claim=equal(I(W, Z[1:size]), n.summation(news, entries)),
    source=POLYANSKIY,
    intuition="Each entry adds what it tells beyond the earlier ones.",
)
telescope(of_information, lambda k: I(W, Z[1:k]), news)

unbounded = Lemma(
    "chain_rule_information_extended",
    "the chain rule (for information that may be infinite)",
    given=[size >= 0],
    claim=equal(I(W, Z[1:size]), n.summation(news, entries)),
    source=POLYANSKIY,
    intuition="No term is negative, so none has to be finite.",
)
m = n.integer("m")
up_to = n.lam(m, equal(I(W, Z[1:m]), n.summation(news, (i, 1, m))))
latest = I(W, Z[m + 1], Z[1 : m + 1 - 1])
split = unbounded.have(equal(I(W, Z[1 : m + 1]), I(W, Z[1:m]) + latest), given=[m >= 0])
onwards = unbounded.have(
    up_to(m + 1),
    given=[m >= 0, up_to(m)],
    by=[use("directly"), split, use("sum_last", u=n.lam(i, news), m=1, j=m, n=m + 1)],
)
at_first = unbounded.have(up_to(0))
every = unbounded.have(n.forall(m, n.implies((m >= 0) & up_to(m), up_to(m + 1))), by=onwards)
any_size = unbounded.have(up_to(m), given=[m >= 0], by=[use("induction", on=m), at_first, every])
unbounded.conclude(use(any_size, m=size))

surprise = H(Z[i], Z[1 : i - 1])
of_entropy = Lemma(
    "chain_rule_entropy",
    "the chain rule (for entropy)",
    given=[size >= 0, finite(H(Z[1:size]))],
    claim=equal(H(Z[1:size]), n.summation(surprise, entries)),
    source=POLYANSKIY,
    intuition="Each entry adds what the earlier ones leave uncertain.",
)
telescope(of_entropy, lambda k: H(Z[1:k]), surprise)

U = n.random("U", space("C"))
news_given = I(W, Z[i], (Z[1 : i - 1], U))
of_information_given = Lemma(
    "chain_rule_information_conditional",
    "the chain rule (for conditional information)",
    given=[size >= 0, finite(I(W, Z[1:size], U))],
    claim=equal(I(W, Z[1:size], U), n.summation(news_given, entries)),
    source=POLYANSKIY,
    intuition="A condition is carried along in every term.",
)
telescope(of_information_given, lambda k: I(W, Z[1:k], U), news_given)

surprise_given = H(Z[i], (Z[1 : i - 1], U))
of_entropy_given = Lemma(
    "chain_rule_entropy_conditional",
    "the chain rule (for conditional entropy)",
    given=[size >= 0, finite(H(Z[1:size], U))],
    claim=equal(H(Z[1:size], U), n.summation(surprise_given, entries)),
    source=POLYANSKIY,
    intuition="A condition is carried along in every term.",
)
telescope(of_entropy_given, lambda k: H(Z[1:k], U), surprise_given)

sample = Lemma(
    "entropy_sample",
    "the independence of the entries (for entropy)",
    given=[size >= 1, n.iid(Z, size), finite(H(Z[1:size]))],
    claim=equal(H(Z[1:size]), size * H(Z[1])),
    source=POLYANSKIY,
    intuition="Independent entries with one law each add the same entropy.",
)
(
    sample.chain(H(Z[1:size]))
    .eq(n.summation(surprise, entries), by=of_entropy.id)
    .eq(n.summation(H(Z[i]), entries))
    .eq(n.summation(H(Z[1]), entries))
    .eq(size * H(Z[1]))
)

individual = Lemma(
    "individual_samples",
    "the independence of the entries (for information)",
    given=[size >= 0, n.iid(Z, size)],
    claim=n.summation(I(W, Z[i]), entries) <= I(W, Z[1:size]),
    source=POLYANSKIY,
    intuition="Knowing other entries, which are independent of this one, can only make it more telling.",
    equality="The entries are also independent given W.",
)
bounded_sum = (
    individual.chain(n.summation(I(W, Z[i]), entries), given=[finite(I(W, Z[1:size]))])
    .le(n.summation(news, entries))
    .eq(I(W, Z[1:size]), by=of_information.id)
)
individual.conclude([use("cases", on=finite(I(W, Z[1:size]))), bounded_sum])
