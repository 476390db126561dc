"""Lemma 1: from a Gaussian tail to a bound on the mean."""

from symbolic_bounds import (
    E,
    Pr,
    Theorem,
    e,
    equal,
    erfc,
    evaluate,
    exp,
    finite,
    forall,
    integral,
    lam,
    log,
    minimum,
    oo,
    pi,
    random,
    real,
    reals,
    sqrt,
    use,
)

from .setting import PAPER, eta

a, b = reals("a b")
X, centre = random("X"), real("x_hat", r"\hat{x}")
distance, tail = abs(X - centre), 2 * b * exp(-(eta**2) / a**2)
u, switch = sqrt(log(2 * b)), sqrt(a**2 * log(2 * b))
has_tail = forall(eta > 0, Pr(distance >= eta) <= tail)
envelope = integral(minimum(1, tail), (eta, 0, oo))
halves = integral(1, (eta, 0, switch)) + integral(tail, (eta, switch, oo))


def tail_to_mean(identifier, title, range_of_b, ids=(None,) * 4):
    """The lemma and its proof, which are the same for both ranges of b."""
    lemma = Theorem(
        identifier,
        title,
        kind="lemma",
        given=[a > 0, range_of_b, has_tail],
        claim=E[distance] <= a * (u + 1 / (2 * u)),
        grant=False,
        source=PAPER,
    )
    (
        lemma.chain(E[distance])
        .eq(integral(Pr(distance >= eta), (eta, 0, oo)), by="layer_cake", id=ids[0], tag="35")
        .le(envelope, id=ids[1], tag="36", note="We also use that no probability exceeds 1.")
        .eq(
            halves,
            by=use("integral_split", c=switch),
            id=ids[2],
            tag="37",
            note="The split is where the two bounds meet.",
        )
        .le(a * (u + 1 / (2 * u)), by="gaussian_tail", id=ids[3], tag="38")
    )
    return lemma


lemma1 = tail_to_mean("egi.lemma1", "Lemma 1", b >= e, ["egi.35", "egi.36", "egi.37", "egi.38"])
wider = tail_to_mean("egi.lemma1.wider", "Lemma 1, for every b > 1/2", 2 * b > 1)

exact = Theorem(
    "egi.lemma1.exact",
    "The integral (36), exactly",
    kind="remark",
    given=[a > 0, 2 * b > 1],
    claim=equal(envelope, a * (u + b * sqrt(pi) * erfc(u))) & (envelope <= a * (u + 1 / (2 * u))),
    source=PAPER,
)
exact.chain(envelope).eq(halves, by=use("integral_split", c=switch)).eq(a * (u + b * sqrt(pi) * erfc(u)))
exact.have(halves <= a * (u + 1 / (2 * u)), by="gaussian_tail")
integral_at = lam(a, lam(b, exact.claim.args[0].args[1]))
exact.example(a=1, b="e")
exact.example(a=1, b="3/5")
exact.figure(
    "Lemma 1's bound and the integral (36), at a = 1",
    [0.55 * 1.25**k for k in range(24)],
    {
        "the bound (38)": lambda at: evaluate(lemma1.claim.args[1], {"a": 1, "b": at}),
        "the integral (36)": lambda at: evaluate(exact.claim.args[0].args[1], {"a": 1, "b": at}),
    },
    x="b",
    log="x",
)


def integrate_tail(theorem, lemma, variable, scale, weight, tails, given=()):
    """The reasons for a theorem's bound on E|variable|, by a version of the lemma with a = scale and b = weight."""
    root, tail = sqrt(log(2 * weight)), 2 * weight * exp(-(eta**2) / scale**2)
    steps = [
        theorem.have(forall(eta > 0, Pr(abs(variable - 0) >= eta) <= tail), given, by=tails),
        theorem.have(equal(theorem.claim.args[0], E[abs(variable - 0)]), given),
        theorem.have(equal(scale * (root + 1 / (2 * root)), theorem.claim.args[1]), given),
    ]
    return [use(lemma, X=variable, x_hat=0, a=scale, b=weight), *steps]


def at_any_information(theorem, information, *tail):
    """The wider lemma shows that the mean is finite when the information is; otherwise the bound is infinite."""
    bounded = finite(information)
    usual = theorem.have(theorem.claim, bounded, by=integrate_tail(theorem, wider, *tail, given=bounded))
    theorem.conclude([use("cases", on=bounded), usual])
