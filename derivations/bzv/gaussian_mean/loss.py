"""Section IV-A: the law of the squared loss, at a fixed output and at the sample mean."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, Var, cgf, equal, forall, gaussian_vector, law, log, squared_norm, use

from ..duals import scale
from ..setting import PAPER, R, lam
from .error import is_gaussian
from .setting import S, W, d, fresh, k, loss, m, n, sampled, sigma, w, z


def chi_squared(variance, at=lam):
    """The centred generating function of `variance` times a χ² variable with d degrees of freedom."""
    return -d * variance * at - d / 2 * log(1 - 2 * variance * at)


scaled = [scale > 0, equal(scale**2, (n + 1) * sigma**2 / n)]
example = sb.random_sequence("Y", latex=r"\tilde{Z}")
distribution = Theorem(
    "bzv.mean.chi2",
    "The loss of the mean at a fresh example is a scaled χ² variable",
    kind="lemma",
    given=[*sampled, *scaled, gaussian_vector(example, m, sigma**2, d), sb.independent(W, example)],
    claim=equal(law(loss(W, example)), sb.chi_squared_law(scale**2, d)),
    grant=False,
    source=PAPER,
)
G, zero = sb.named("G", sb.lam(k, (W[k] - example[k]) / scale)), sb.lam(k, 0)
weights = {"a": 1 / scale, "b": -1 / scale, "v": sigma**2 / n, "r": sigma**2}
standard = distribution.have(
    gaussian_vector(G, 0, 1, d),
    by=[use("gaussian_sum", X=W, Y=example, Z=G, m=m, p=m, u=zero, w=1, d=d, **weights), is_gaussian],
)
power = distribution.have(
    equal(law(G[1:d]), sb.gaussian_law(1, d)), by=[use("gaussian_centred_law", X=G, Y=G, m=zero, v=1, d=d), standard]
)
norm = (
    distribution.chain(scale**2 * squared_norm(G[1:d], d))
    .eq(scale**2 * squared_norm(G, d))
    .eq(loss(W, example))
    .conclude()
)
image = use("image_of_law", U=G[1:d], V=loss(W, example), T=sb.lam(z, scale**2 * squared_norm(z, d)))
distribution.conclude([image, norm, power])

generating = Theorem(
    "bzv.mean.cgf",
    "The generating function of the loss of independent copies",
    kind="lemma",
    given=[*sampled, *scaled, lam < 1 / (2 * scale**2)],
    claim=equal(cgf(loss(w, z), lam, fresh), chi_squared(scale**2)),
    grant=False,
    source=PAPER,
)
pair = {"X": W, "Y": S[1], "m": m, "v": sigma**2 / n, "r": sigma**2, "d": d}
generating.conclude([use("chi_squared_pair_cgf", **pair, w=scale**2, lambda_=lam), is_gaussian])

Z, c, v = sb.random_sequence("Z"), sb.real("c"), sigma**2
cumulant, variance = cgf(loss(w, Z), lam), Var(loss(w, Z))
heavy = Theorem(
    "bzv.mean.not_subgaussian",
    "The squared loss is not sub-Gaussian, and no bound on its generating function serves every output",
    kind="remark",
    given=[d >= 1, sigma > 0, gaussian_vector(Z, m, v, d)],
    claim=equal(variance, 2 * d * sigma**4 + 4 * v * loss(w, m))
    & ~forall(w, variance <= c)
    & sb.implies(sb.unequal(lam, 0), ~forall(w, cumulant <= c))
    & ~sb.subgaussian(loss(w, Z), R**2),
    grant=False,
    source=PAPER,
)
at_w = {"X": Z, "m": m, "u": w, "v": v, "d": d}
x, slope = sb.real("x"), 2 * v * lam**2 / (1 + 2 * v * abs(lam))
far = sb.define("far", x, sb.lam(k, m[k] + sb.sqrt(x)), latex="w^{(#1)}")
distance = heavy.have(equal(loss(far(x), m), d * x), given=x >= 0)


def exceeds(name, term, rate, fact, given=(), **values):
    """A term that is at least `rate` times the squared distance of w from the mean passes c, far enough out."""
    reach = sb.named(name, (abs(c) + 1) / rate)
    there = far(reach)
    reasons = ["directly", use(fact, **{**at_w, "u": there}, **values), use(distance, x=reach)]
    return heavy.have(sb.lam(w, term)(there) > c, given=given, by=reasons)


heavy.have(equal(variance, 2 * d * sigma**4 + 4 * v * loss(w, m)), by=use("chi_squared_variance", **at_w))
heavy.have(~forall(w, variance <= c), by=exceeds("a", variance, 4 * v, "chi_squared_variance"))
nonzero = sb.unequal(lam, 0)
heavy.have(
    ~forall(w, cumulant <= c),
    given=nonzero,
    by=exceeds("b", cumulant, slope, "chi_squared_cgf_lower", nonzero, lambda_=lam),
)
heavy.have(~sb.subgaussian(loss(w, Z), R**2), by=use("chi_squared_cgf_infinite", **at_w, lambda_=1 / v))
heavy.remark("The number c is arbitrary: at no λ but 0 does any ψ(λ) bound the generating functions of all outputs.")
