"""Section IV-A: the law of the squared loss, at a fixed output and at the sample mean."""

import symbolic_bounds as sb
from symbolic_bounds import Var, cgf, equal, forall, gaussian_vector, law, log, use

from ..duals import scale
from ..learning import i
from ..setting import R, lam
from ..stating import lemma, remark
from .error import is_gaussian
from .setting import W, d, fresh, loss, m, n, sampled, sigma, w, z


def chi_squared(variance, at=lam):
    """The centred generating function of `variance` times a χ² variable with d degrees of freedom."""
    return -d * variance * at - d / 2 * log(1 - 2 * variance * at)


variance = (n + 1) * sigma**2 / n
scaled, example = [scale > 0, equal(scale**2, variance)], sb.random("Y", w.sort, latex=r"\tilde{Z}")
distribution = lemma(
    "bzv.mean.chi2",
    "The loss of the mean at a fresh example is a scaled χ² variable",
    [*sampled, *scaled, gaussian_vector(example, m, sigma**2), sb.independent(W, example)],
    equal(law(loss(W, example)), sb.chi_squared_law(scale**2, d)),
    by=[is_gaussian, "chi_squared_difference"],
)

generating = lemma(
    "bzv.mean.cgf",
    "The generating function of the loss of independent copies",
    [*sampled, *scaled, lam < 1 / (2 * scale**2)],
    equal(cgf(loss(w, z), lam, fresh), chi_squared(scale**2)),
    by=[is_gaussian, use("chi_squared_pair_cgf", w=scale**2)],
)

Z, c, x, v = sb.random("Z", w.sort), sb.real("c"), sb.real("x"), sigma**2
cumulant, spread, nonzero = cgf(loss(w, Z), lam), Var(loss(w, Z)), sb.unequal(lam, 0)
heavy = remark(
    "bzv.mean.not_subgaussian",
    "The squared loss is not sub-Gaussian, and no bound on its generating function serves every output",
    [sigma > 0, gaussian_vector(Z, m, v)],
    equal(spread, 2 * d * sigma**4 + 4 * v * loss(w, m))
    & ~forall(w, spread <= c)
    & sb.implies(nonzero, ~forall(w, cumulant <= c))
    & ~sb.subgaussian(loss(w, Z), R**2),
)
heavy.have(equal(spread, 2 * d * sigma**4 + 4 * v * loss(w, m)), by=use("chi_squared_variance", X=Z, u=w, m=m, v=v))
ones = sb.vector_of(1, i, d)
length = heavy.chain(sb.norm(ones) ** 2).eq(sb.summation(ones[i] ** 2, (i, 1, d)), by="norm_entries")
length.eq(sb.summation(1, (i, 1, d))).eq(d)
far = sb.define("far", x, m + sb.sqrt(x) * ones, latex="w^{(#1)}")
distance = heavy.have(equal(loss(far(x), m), d * x), given=x >= 0, by=length)
# Each of the two is at least `rate` times the squared distance of w from the mean, so it passes c far enough out.
for name, term, rate, fact, given in (
    ("a", spread, 4 * v, "chi_squared_variance", []),
    ("b", cumulant, 2 * v * lam**2 / (1 + 2 * v * abs(lam)), "chi_squared_cgf_lower", [nonzero]),
):
    reach = sb.named(name, (abs(c) + 1) / rate)
    reasons = ["directly", use(f"{fact}_vector", X=Z, u=far(reach), v=v), use(distance, x=reach)]
    beyond = heavy.have(sb.lam(w, term)(far(reach)) > c, given, by=reasons)
    heavy.have(~forall(w, term <= c), given, by=beyond)
heavy.have(~sb.subgaussian(loss(w, Z), R**2), by=use("chi_squared_cgf_infinite", X=Z, m=m, u=w, v=v, lambda_=1 / v))
heavy.remark("The number c is arbitrary: at no λ but 0 does any ψ(λ) bound the generating functions of all outputs.")
