"""Fano's inequality, for a variable of any kind that takes at most M values."""

from ...kernel.axioms.declaring import POLYANSKIY
from ...kernel.axioms.information import A, M, X, x
from ...language import notation as n
from ...language.notation import E, H, I, almost_surely, drawn, equal, exp, finite, forall, indicator, lam, law, log
from ...language.statements import Step
from ...language.terms import BASE, OMEGA, TRUE, Term
from ..arguing import Argument, Citable, lemma, same, use
from ..declaring import Lemma
from ..probability.conditioning import combination
from ..probability.independence import there
from .variational import guess

miss = n.Pr(n.unequal(X, guess))
y, w, weight = n.point("y", A), n.point("w", OMEGA.sort), n.function("h", A)
a, b, c, d, e = n.reals("a b c d e")
P, twice = law(X), law(X, X)
ratio = n.density(twice, P * P)  # on the diagonal, the reciprocal of the mass


def _mean(body: Term, point: n.Bound = x, under: Term = P) -> Term:
    return E[body, drawn(point, under)]


def _surely(claim: Term, point: n.Bound = x, under: Term = P) -> Term:
    return almost_surely(claim, drawn(point, under))


def _diagonal(proof: Argument, dominated: Step) -> Step:
    """The mean of the density on the diagonal counts the values, and so does the exponential of the leakage."""
    top = n.esssup(ratio(x, y), drawn(x, P))
    below, event = ratio(x, y) <= top, lam((x, y), ratio(x, y) <= n.esssup(ratio(x, y), drawn(x, P)))
    sections = proof.have(_surely(_surely(below), y), use("esssup_upper", f=lam(x, ratio(x, y)), P=P), at=y)
    apart = proof.have(_surely(below, (x, y), P * P), sections, use("product_null", C=event, P=P, Q=P))
    joint = proof.have(
        _surely(below, (x, y), twice), apart, dominated, use("dominated_null", C=event, P=twice, R=P * P)
    )
    seen = proof.have(event((X, X)), joint, use("pushforward_null", D=event, T=(X, X), P=BASE))
    single = proof.have(_surely(event((y, y)), y), seen, use("pushforward_null", D=lam(y, event((y, y))), T=X, P=BASE))
    leaked = proof.have(equal(_mean(top, y), exp(n.leakage(X, X))), dominated, use("leakage_identity", Y=X))
    few = proof.have(n.leakage(X, X) <= log(M), use("leakage_alphabet", Y=X))
    rules = (
        use("expectation_nonnegative", f=lam(y, ratio(y, y)), P=P),
        use("expectation_monotone", f=lam(y, ratio(y, y)), g=lam(y, top), P=P),
    )
    return proof.have(
        _mean(ratio(x, x)) <= M,
        single,
        leaked,
        proof.search(exp(n.leakage(X, X)) <= M, few, "entropy_alphabet"),
        *rules,
    )


def _forecast(proof: Argument, *by: Citable) -> Step:
    """Gibbs' inequality, for the forecast that gives a to the guess and b to each other value."""
    case = proof.assuming(
        a > 0, b > 0, forall(x, weight(x) > 0), _surely(equal(weight(x), ratio(x, x))), equal(H(X), E[log(weight(X))])
    )
    positive, hit, apart = case.search(weight(x) > 0), indicator(equal(x, y)), P * law(guess)
    test = log(weight(x)) + log(b) + (log(a) - log(b)) * hit
    envelope = a * (ratio(y, y) * hit) + b * ratio(x, x)
    on = case.assuming(equal(x, y))
    moved = on.infer(same(ratio(x, x), ratio(y, y)), "congruence", equal(x, y))
    values = [
        on.have(
            equal(exp(test), a * weight(x)),
            positive,
            on.have(equal(hit, 1)),
            on.have(equal(test, log(a) + log(weight(x))), positive),
        )
    ]
    off = case.assuming(~equal(x, y))
    values.append(
        off.have(equal(exp(test), b * weight(x)), positive, off.have(equal(test, log(b) + log(weight(x))), positive))
    )
    pointwise = case.assuming(equal(weight(x), ratio(x, x))).cases(
        exp(test) <= envelope, [equal(x, y)], positive, moved, *values
    )
    chance = case.have(
        equal(_mean(hit), n.Pr(equal(X, y))) & finite(_mean(hit)), use("pushforward", h=lam(x, hit), T=X, P=BASE)
    )
    atom = case.have(ratio(y, y) * _mean(hit) <= 1, chance, use("density_diagonal", k=y))
    counted = case.have(finite(_mean(ratio(x, x))), *by, use("expectation_nonnegative", f=lam(x, ratio(x, x)), P=P))
    scaled = [
        use("linearity_scale", c=factor, f=lam(x, body), P=P)
        for factor, body in ((ratio(y, y), hit), (a, ratio(y, y) * hit), (b, ratio(x, x)))
    ]
    added = use("linearity_sum", f=lam(x, envelope.args[0]), g=lam(x, envelope.args[1]), P=P)
    total = case.have(_mean(envelope) <= a + b * M, *by, chance, atom, counted, *scaled, added)
    signed = case.have(_mean(exp(test)) >= 0, positive, use("expectation_nonnegative", f=lam(x, exp(test)), P=P))
    section = case.have(
        _mean(exp(test)) <= a + b * M,
        total,
        signed,
        case.have(_surely(pointwise.claim), pointwise, at=x),
        use("expectation_monotone", f=lam(x, exp(test)), g=lam(x, envelope), P=P),
    )
    decoupled = _mean(exp(test), (x, y), apart)
    exists = case.have(
        decoupled > 0,
        case.have(_surely(exp(test) > 0, (x, y), apart), positive, at=(x, y)),
        use("expectation_positive", f=decoupled.args[0], P=apart),
    )
    nested = case.have(
        equal(decoupled, _mean(_mean(exp(test)), y, law(guess))),
        exists,
        use("tonelli", f=decoupled.args[0], P=P, Q=law(guess)),
    )
    rules = (
        use("expectation_constant", c=a + b * M, P=law(guess)),
        use("expectation_monotone", f=nested.claim.args[1].args[0], g=lam(y, a + b * M), P=law(guess)),
    )
    normalised = case.have(
        decoupled <= a + b * M, nested, case.have(_surely(section.claim, y, law(guess)), section, at=y), *rules
    )
    logarithm = case.have(
        finite(log(decoupled)) & (log(decoupled) <= a + b * M - 1), exists, normalised, use("log_tangent", x=decoupled)
    )

    score, wrong = lam(x, lam(y, test)), indicator(n.unequal(X, guess))
    parts = combination(
        case,
        [(1, log(weight(X))), (log(a), indicator(TRUE)), (log(b) - log(a), wrong)],
        *by,
        case.have(finite(miss)),
        case.have(equal(E[indicator(TRUE)], 1)),
    )
    alike = case.have(same(E[score(X, guess)], parts.claim.args[0]), use(positive, x=there(X)), at=w)
    value = H(X) + (1 - miss) * log(a) + miss * log(b)
    scored = case.have(
        equal(E[score(X, guess)], value) & finite(E[score(X, guess)]),
        *by,
        parts,
        alike,
        case.have(finite(miss)),
        case.have(equal(E[indicator(TRUE)], 1)),
    )
    everywhere = case.have(forall((x, y), finite(test)), positive, first=x, second=y)
    priced = case.have(
        E[score(X, guess)] - log(decoupled) <= I(X, guess),
        scored,
        everywhere,
        use("donsker_varadhan_information", g=score, Y=guess),
    )
    split = case.search(finite(I(X, guess)) & equal(H(X, guess), H(X) - I(X, guess)), by[0])
    return case.have(
        H(X, guess) <= a + b * M - 1 - (1 - miss) * log(a) - miss * log(b), *by, scored, logarithm, priced, split
    )


@lemma(
    "fano",
    [n.alphabet(X, M)],
    H(X, guess) <= n.h2(miss) + miss * log(M),
    "Fano's inequality",
    POLYANSKIY,
    "To describe X given a guess, say whether the guess is wrong, and if so name X.",
)
def fano(proof: Argument) -> None:
    size = proof.have((M >= 1) & (H(X) <= log(M)), "entropy_alphabet")
    real = proof.have(finite(H(X)), size, proof.have(H(X) >= 0))
    itself = proof.have(equal(H(X), I(X, X)))
    dominated = proof.have(twice << P * P, real, itself, use("information_dominated", Y=X))
    logs = lam((x, y), log(ratio(x, y)))
    rules = (
        use("information_as_divergence", Y=X),
        use("kl_definition_mean", P=twice, Q=P * P),
        use("pushforward", h=logs, T=(X, X), P=BASE),
    )
    entropy = proof.have(equal(H(X), E[log(ratio(X, X))]), itself, dominated, *rules)
    positive = proof.have(
        ratio(X, X) > 0,
        proof.have(finite(log(ratio(X, X))), real, entropy, use("integrable_finite", f=log(ratio(X, X)), P=BASE)),
    )
    version = lam(x, n.if_else(ratio(x, x) > 0, ratio(x, x), 1))
    agree = proof.have(equal(version(X), ratio(X, X)), positive)
    needs = [
        proof.have(forall(x, version(x) > 0)),
        proof.have(
            _surely(equal(version(x), ratio(x, x))),
            agree,
            use("pushforward_null", D=lam(x, equal(version(x), ratio(x, x))), T=X, P=BASE),
        ),
        proof.have(equal(H(X), E[log(version(X))]), entropy, agree, at=w),
    ]
    forecast = _forecast(proof, real, size, _diagonal(proof, dominated))

    # The best forecast may rule values out, so each chance is raised by d.
    raised = proof.assuming(d > 0, c >= 0)
    eased = raised.cases(n.xlogx(c) <= c * log(c + d), [c > 0])
    near, chances = proof.assuming(d > 0), (1 - miss + d, (miss + d) / M)
    ranged = proof.have((miss >= 0) & (miss <= 1))
    bound = lam(a, lam(b, forecast.claim))(*chances)
    loose = near.have(bound, size, ranged, *needs, use(forecast, h=version, a=chances[0], b=chances[1]))
    left, most = proof.claim.args
    known = proof.search(finite(left), real)
    nearly = near.have(left <= most + 2 * d, size, ranged, known, loose, use(eased, c=miss), use(eased, c=1 - miss))
    exists = proof.have(finite(most), size, ranged)
    absurd = proof.assuming(left > most).have(proof.claim, known, exists, use(nearly, d=(left - most) / 4))
    proof.search(proof.claim, "contradiction", "directly", known, exists, absurd)


weak = Lemma(
    "fano_weak",
    "Fano's inequality (weak form)",
    given=[n.alphabet(X, M)],
    claim=H(X, guess) <= log(2) + miss * log(M),
    source=POLYANSKIY,
    intuition="Saying whether the guess is wrong takes at most one bit.",
)
weak.have(n.h2(miss) <= log(2), by="entropy_one_bit")
weak.have(H(X, guess) <= n.h2(miss) + miss * log(M), by="fano")
