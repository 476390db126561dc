"""The Donsker–Varadhan inequality, and two more consequences of the definition of information as a divergence."""

from ...kernel.axioms.declaring import POLYANSKIY
from ...kernel.axioms.information import VERDU, A, X, Y, alpha, apart, joint, x
from ...language import notation as n
from ...language.notation import KL, E, H, I, drawn, equal, exp, finite, lam, law, log, sibson
from ...language.terms import ONE, Term, node
from ..arguing import Argument, lemma, same, use

P, Q, g = n.distribution("P", A), n.distribution("Q", A), n.function("g", A)
c, guess, w = n.real("c"), n.random("Y", A), n.point("w", n.OMEGA.sort)


@lemma(
    "donsker_varadhan",
    [finite(E[g(x), drawn(x, P)])],
    E[g(x), drawn(x, P)] - log(E[exp(g(x)), drawn(x, Q)]) <= KL(P, Q),
    "the Donsker–Varadhan inequality",
    POLYANSKIY,
    "Divergence is the price of moving an average from one law to another.",
    "g is the logarithm of the density of P, up to a constant.",
)
def donsker_varadhan(proof: Argument) -> None:
    def mean(body: Term, under: Term = Q) -> Term:
        return E[body, drawn(x, under)]

    r, total = n.density(P, Q)(x), mean(exp(g(x)))
    positive = proof.have(total > 0, use("expectation_positive", f=lam(x, exp(g(x))), P=Q))
    usual = proof.assuming(finite(KL(P, Q)), equal(total, c), c > 0)
    dominated = usual.have(P << Q, "kl_dominated")
    means = [
        usual.have(equal(mean(n.xlogx(r)), KL(P, Q)), dominated, "kl_definition"),
        usual.have(equal(mean(g(x) * r), mean(g(x), P)), dominated, use("change_of_measure", f=g, R=Q)),
        usual.have(
            equal(mean(1 * r), 1),
            dominated,
            use("change_of_measure", f=lam(x, 1), R=Q),
            use("expectation_constant", c=1),
        ),
    ]
    parts = [(log(c) - 1, 1 * r, ONE), (1 / c, exp(g(x)), c)]
    envelope, value, summed = n.xlogx(r), KL(P, Q), means[0]
    for weight, part, size in parts:
        scaled = usual.have(
            equal(mean(weight * part), weight * size), means[2], use("linearity_scale", f=lam(x, part), c=weight, P=Q)
        )
        rule = use("linearity_sum", f=lam(x, envelope), g=lam(x, weight * part), P=Q)
        envelope, value = envelope + weight * part, value + weight * size
        summed = usual.have(equal(mean(envelope), value), summed, scaled, rule)
    below = usual.have(
        n.almost_surely(g(x) * r <= envelope, drawn(x, Q)), use("young_entropy", x=g(x) - log(c), y=r), at=x
    )
    averaged = usual.have(
        mean(g(x), P) <= value,
        means[1],
        summed,
        below,
        use("expectation_monotone", f=lam(x, g(x) * r), g=lam(x, envelope), P=Q),
    )
    bound = usual.have(mean(g(x), P) - log(c) <= KL(P, Q), averaged)
    proof.cases(
        proof.claim, [finite(KL(P, Q)), finite(total)], positive, proof.have(KL(P, Q) >= 0), use(bound, c=total)
    )


@lemma(
    "sibson_dominated",
    [alpha >= 1, finite(sibson(alpha, X, Y))],
    joint << apart,
    "the fact that Sibson's information is finite",
    VERDU,
    "From order one up, a singular part makes the information infinite.",
)
def sibson_dominated(proof: Argument) -> None:
    rules = use("sibson_monotone", alpha=1, beta=alpha), "sibson_one", "information_as_divergence"
    below = proof.have(KL(joint, apart) <= sibson(alpha, X, Y), *rules)
    proof.have(
        proof.claim,
        proof.have(finite(KL(joint, apart)), below, proof.have(KL(joint, apart) >= 0)),
        use("kl_dominated", P=joint, Q=apart),
    )


@lemma("reflexivity", [], equal(x, x), "the equality of a point with itself", POLYANSKIY, "It holds in any space.")
def reflexivity(proof: Argument) -> None:
    # The kernel's rules know this of numbers only, but any one equation about the point gives it.
    constant = lam(n.integer("k"), x)
    entry = proof.have(equal(constant[1:1][1], x), use("slice_entry", s=constant, a=1, b=1, k=1, i=1))
    proof.infer(proof.claim, "order", entry)


@lemma(
    "entropy_of_law",
    [equal(law(X), law(guess))],
    equal(H(X), H(guess)),
    "equality of laws (for entropy)",
    POLYANSKIY,
    "Entropy is a function of the law alone.",
)
def entropy_of_law(proof: Argument) -> None:
    doubled, steps = lam(x, (x, x)), []
    for variable in (X, guess):
        diagonal = node("law", doubled, law(variable))
        image = proof.have(
            equal(law(variable, variable), diagonal),
            proof.have(
                equal((variable, variable), (variable, variable)),
                use("reflexivity", x=lam(n.OMEGA, (variable, variable))(w)),
                at=w,
            ),
            use("image_of_law", U=variable, V=(variable, variable), T=doubled),
        )
        divergence = proof.have(
            equal(I(variable, variable), KL(law(variable, variable), law(variable) * law(variable))),
            use("information_as_divergence", X=variable, Y=variable),
        )
        moved = proof.infer(
            equal(I(variable, variable), KL(diagonal, law(variable) * law(variable))), "rewrite", divergence, image
        )
        steps += [moved, proof.have(equal(H(variable), I(variable, variable)))]
    alike = proof.infer(same(steps[0].claim.args[1], steps[2].claim.args[1]), "congruence", equal(law(X), law(guess)))
    proof.infer(proof.claim, "order", alike, *steps)
