"""Section IV-A: the sample mean minimises the empirical risk, and its generalization error exactly."""

from symbolic_bounds import (
    E,
    Theorem,
    almost_surely,
    equal,
    extended,
    finite,
    forall,
    gaussian_vector,
    lam,
    random,
    reals,
    summation,
    use,
)

from .. import setting as general
from ..setting import PAPER
from .setting import S, W, d, empirical, gen, i, j, k, loss, m, n, population, sampled, sigma, w, z


def risk(output):
    return general.average(general.loss(output, general.S[i]))


rival, best = general.w, risk(general.W)
true_risk = general.population(general.W)
nonnegative = Theorem(
    "bzv.mean.nonnegative",
    "A minimiser of the empirical risk has a non-negative generalization error",
    kind="remark",
    given=[*general.sampled, forall(rival, best <= risk(rival)), finite(E[true_risk]), finite(E[best])],
    claim=general.gen >= 0,
    grant=False,
    source=PAPER,
)
has_risk = finite(general.population(rival))
fair = use("unbiased_mean", S=general.S, n=n, f=general.loss(rival))
beaten = nonnegative.have(E[best] <= general.population(rival), given=has_risk, by=fair)
real_risk = nonnegative.have(finite(true_risk), by=use("integrable_finite", f=true_risk))
at_output = nonnegative.have(E[best] <= true_risk, by=[beaten, real_risk])
nonnegative.chain(general.gen).eq(E[true_risk] - E[best]).ge(0, by=at_output)
nonnegative.remark("The loss and the algorithm are arbitrary. The two expected risks are taken to be finite.")

erm = Theorem(
    "bzv.mean.erm",
    "The sample mean minimises the empirical risk, and is Gaussian",
    kind="lemma",
    given=sampled,
    claim=almost_surely(forall(w, empirical(W) <= empirical(w))) & gaussian_vector(W, m, sigma**2 / n, d),
    grant=False,
    source=PAPER,
)
coordinates = erm.have(forall(k, equal(W[k], summation(S[j][k], (j, 1, n)) / n), where=[1 <= k, k <= d]))
of_mean = {"S": S, "Y": W, "n": n, "d": d}
erm.have(forall(w, empirical(W) <= empirical(w)), by=["directly", use("least_squares", **of_mean), coordinates])
is_gaussian = erm.have(
    gaussian_vector(W, m, sigma**2 / n, d),
    by=["directly", use("gaussian_mean", **of_mean, m=m, v=sigma**2), coordinates],
)

A, B, C, D = (random(name, extended(name).sort) for name in "ABCD")
a, b = reals("a b")
means = Theorem(
    "bzv.18.means",
    "A difference of means, from two decompositions",
    kind="lemma",
    given=[finite(B), finite(D), equal(A, a + D), equal(C, B + D), equal(E[C], a), equal(E[D], b)],
    claim=equal(E[A - B], 2 * b),
    grant=False,
)
means.have(equal(E[A - B], E[a + 2 * D - C]))

exact = Theorem(
    "bzv.18",
    "The generalization error of the sample mean, exactly",
    given=sampled,
    claim=equal(gen, 2 * sigma**2 * d / n),
    grant=False,
    source=PAPER,
    tag="18",
)
noise = d * sigma**2
image = exact.have(equal(population(w), E[loss(w, S[1])]), by="pushforward")
at_example = [image, use("chi_squared_mean", X=S[1], m=m, v=sigma**2, d=d, u=w)]
true = exact.have(
    equal(population(w), noise + loss(m, w)),
    by=["directly", *at_example, use("squared_distance_symmetric", u=w, y=m, d=d)],
)
at_output = exact.have(equal(population(W), noise + loss(m, W)), by=true)
at_mean = exact.have(
    equal(empirical(m), empirical(W) + loss(m, W)),
    by=["directly", use("least_squares_excess", **of_mean, u=m), coordinates],
)
spread = exact.have(
    equal(E[loss(m, W)], noise / n), by=[use("chi_squared_mean", X=W, m=m, u=m, v=sigma**2 / n, d=d), is_gaussian]
)
unbiased = exact.have(
    equal(E[empirical(m)], noise), by=["directly", use(true, w=m), use("unbiased_mean", S=S, n=n, f=lam(z, loss(m, z)))]
)
decomposed = use(means, A=population(W), B=empirical(W), C=empirical(m), D=loss(m, W), a=noise, b=noise / n)
exact.conclude(["directly", at_output, at_mean, spread, unbiased, decomposed])
