"""Section IV-A: the sample mean minimises the empirical risk, and its generalization error exactly."""

from symbolic_bounds import E, almost_surely, equal, finite, forall, gaussian_vector, lam, use

from .. import learning, setting
from ..learning import n
from ..stating import lemma, remark, theorem
from .setting import S, W, d, empirical, gen, loss, m, population, sampled, sigma, w, z

rival, output = setting.w, setting.W
best, true_risk = learning.empirical(output), learning.population(output)
nonnegative = remark(
    "bzv.mean.nonnegative",
    "A minimiser of the empirical risk has a non-negative generalization error",
    [*learning.sampled, forall(rival, best <= learning.empirical(rival)), finite(E[true_risk]), finite(E[best])],
    learning.gen >= 0,
)
fair = use("unbiased_mean", S=learning.S, n=n, f=learning.loss(rival))
beaten = nonnegative.have(E[best] <= learning.population(rival), given=finite(learning.population(rival)), by=fair)
at_output = nonnegative.have(E[best] <= true_risk, by=[beaten, nonnegative.have(finite(true_risk))])
nonnegative.chain(learning.gen).eq(E[true_risk] - E[best]).ge(0, by=at_output)
nonnegative.remark("The loss and the algorithm are arbitrary. The two expected risks are taken to be finite.")

erm = lemma(
    "bzv.mean.erm",
    "The sample mean minimises the empirical risk, and is Gaussian",
    sampled,
    almost_surely(forall(w, empirical(W) <= empirical(w))) & gaussian_vector(W, m, sigma**2 / n),
)
scatter = erm.have(equal(empirical(w), empirical(W) + loss(w, W)))
erm.have(forall(w, empirical(W) <= empirical(w)), by=["directly", "least_squares_vector"])
is_gaussian = erm.have(gaussian_vector(W, m, sigma**2 / n), by="gaussian_mean")

noise, true_error = d * sigma**2, 2 * sigma**2 * d / n
exact = theorem(
    "bzv.18", "The generalization error of the sample mean, exactly", sampled, equal(gen, true_error), tag="18"
)
true = exact.chain(population(w)).eq(E[loss(w, S[1])], by="pushforward").eq(noise + loss(m, w), by="chi_squared_mean")
spread = exact.have(equal(E[loss(m, W)], noise / n), by=["chi_squared_mean", is_gaussian])
unbiased = exact.have(equal(E[empirical(m)], noise), by=[use(true, w=m), use("unbiased_mean", f=lam(z, loss(m, z)))])
at_output = exact.have(equal(population(W), noise + loss(m, W)), by=true)
gap = noise + 2 * loss(m, W) - empirical(m)
pointwise = exact.have(equal(population(W) - empirical(W), gap), by=["directly", at_output, use(scatter, w=m)])
exact.have(equal(E[gap], true_error), by=[spread, unbiased])
exact.conclude(["directly", use("equal_means", U=population(W) - empirical(W), V=gap)])
