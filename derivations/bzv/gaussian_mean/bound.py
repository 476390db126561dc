"""Section IV-A: the individual-sample bound for the mean of a Gaussian vector."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, cgf, equal, finite, forall, legendre_dual, log, oo, sqrt, use

from ..duals import d, scale
from ..lemma2 import below_ratio
from ..setting import PAPER, average, each_entry, every_entry, fresh, gen, i, individual, lam, loss, n, sampled, w, y, z
from ..theorem2 import averaged, from_above, integrable
from . import setting as gaussian
from .error import is_gaussian, spread
from .information import one_entry
from .loss import chi_squared, generating, scaled
from .setting import information, sigma

u = sb.real("u")

lower_tail = Theorem(
    "bzv.20",
    "The lower tail of a χ² variable is sub-Gaussian",
    kind="lemma",
    given=[d >= 1, scale > 0, lam <= 0],
    claim=chi_squared(scale**2) <= d * scale**4 * lam**2,
    source=PAPER,
    tag="20",
)
taylor = lower_tail.have(u - log(1 + u) <= u**2 / 2, given=u >= 0)
lower_tail.conclude(use(taylor, u=-2 * scale**2 * lam))

bound = sigma**2 * d * sqrt(2 * (n + 1) ** 2 / n**2 * log(n / (n - 1)))
b_minus = -oo
inverse = legendre_dual(d * scale**4 * lam**2, lam, end=-b_minus).inverse
v = sb.real("v")
value = legendre_dual(v * lam**2, lam, end=-b_minus).inverse(y)
parabola = Theorem(
    "bzv.21.dual",
    "The inverse dual of a parabola on the whole half-line",
    kind="lemma",
    given=[v > 0, y >= 0],
    claim=(value >= 0) & (value <= 2 * sqrt(v * y)),
)
below = parabola.have(
    (value >= 0) & (value <= (y + v * lam**2) / lam),
    given=lam > 0,
    by=use(below_ratio, psi=sb.lam(lam, v * lam**2), b=-b_minus, y=y, lambda_=lam),
)
is_finite = parabola.have((value >= 0) & (value < oo), by=use(below, lambda_=1))
inside = parabola.have(value <= 2 * sqrt(v * y), given=y > 0, by=use(below, lambda_=sqrt(y / v)))
edge = parabola.have(
    value <= 0, given=equal(y, 0), by=[use("contradiction"), is_finite, use(below, lambda_=value / (2 * v))]
)
parabola.have(value <= 2 * sqrt(v * y), by=[use("cases", on=y > 0), inside, edge])
closed_form = use(parabola, v=d * scale**4)
end = 1 / (2 * scale**2)

error = Theorem(
    "bzv.21.general",
    "Theorem 2 for any loss with a χ² generating function",
    kind="lemma",
    given=[
        n >= 2,
        *sampled,
        d >= 1,
        sigma > 0,
        *scaled,
        forall(lam, cgf(loss(w, z), lam, fresh) <= chi_squared(scale**2), where=lam < end),
        every_entry(individual <= information),
        *integrable,
    ],
    claim=gen <= bound,
    grant=False,
)
# A declared function is finite everywhere, so the formula is continued by 0.
psi_plus = sb.lam(lam, sb.if_else(lam < end, chi_squared(scale**2), 0))
psi_minus = sb.lam(lam, d * scale**4 * lam**2)
at_each = error.have(finite(psi_plus(lam)))
is_real = error.have(forall(lam, at_each.claim), by=at_each)
below_zero = error.have(cgf(loss(w, z), lam, fresh) <= d * scale**4 * (-lam) ** 2, given=lam <= 0, by=lower_tail)
light = error.have(forall(lam, below_zero.claim, where=[-oo < lam, lam <= 0]), by=below_zero)
bounded = error.have(every_entry(finite(individual)))
real_terms = error.have(finite(inverse(individual)), given=each_entry, by=[use(closed_form, y=individual), bounded])
upper_side = error.have(forall(lam, cgf(loss(w, z), lam, fresh) <= psi_plus(lam), where=[0 <= lam, lam < end]))
closed = (
    error.chain(inverse(individual), given=each_entry)
    .le(2 * sqrt(d * scale**4 * individual), by=[use(closed_form, y=individual), bounded])
    .le(2 * sqrt(d * scale**4 * information))
    .conclude()
)
termwise = [error.have(every_entry(step.claim), by=step) for step in (real_terms, closed)]
(
    error.chain(gen)
    .le(
        average(inverse(individual)),
        by=[
            use(from_above, psi_plus=psi_plus, psi_minus=psi_minus, b_plus=end, b_minus=b_minus),
            is_real,
            light,
            upper_side,
            bounded,
        ],
    )
    .le(
        average(2 * sqrt(d * scale**4 * information)),
        by=["directly", averaged(inverse(individual), 2 * sqrt(d * scale**4 * information)), *termwise],
    )
    .eq(2 * sqrt(d * scale**4 * information))
    .eq(bound)
)

sample_mean = Theorem(
    "bzv.21",
    "The individual-sample bound for the sample mean",
    kind="corollary",
    given=[n >= 2, *gaussian.sampled[1:]],
    claim=gaussian.gen <= bound,
    grant=False,
    source=PAPER,
    tag="21",
)
W, S, squared = gaussian.W, gaussian.S, gaussian.loss
at_copies = squared(gaussian.w, gaussian.z)
tails = sample_mean.have(
    forall(lam, cgf(at_copies, lam, gaussian.fresh) <= chi_squared(scale**2), where=lam < end),
    given=scaled,
    by=generating,
)
informations = sample_mean.have(every_entry(gaussian.individual <= information), by=one_entry)
pair = {"X": W, "Y": S[1], "m": gaussian.m, "v": sigma**2 / n, "r": sigma**2, "d": d}
tested = sample_mean.have(
    finite(sb.E[at_copies, gaussian.fresh]), by=[use("chi_squared_pair_mean", **pair), is_gaussian]
)
noise = use("chi_squared_mean", X=S[1], m=gaussian.m, u=gaussian.m, v=sigma**2, d=d)
at_entry = sample_mean.have(
    finite(sb.E[squared(W, S[i])]),
    given=each_entry,
    by=["directly", spread, noise, use("distance_integrable", X=W, Y=S[i], u=gaussian.m, d=d)],
)
trained = sample_mean.have(every_entry(at_entry.claim), by=at_entry)
objects = {"W": W, "S": S, "ell": sb.lam(gaussian.w, sb.lam(gaussian.z, at_copies))}
with_scale = sample_mean.have(
    sample_mean.claim, given=scaled, by=["directly", tails, informations, tested, trained, use(error, **objects)]
)
sample_mean.conclude(use(with_scale, sigma_l=sqrt((n + 1) * sigma**2 / n)))

rate = Theorem(
    "bzv.21.rate",
    "The bound (21) falls as one over the root of n",
    kind="remark",
    given=[n >= 2, d >= 1, sigma > 0],
    claim=(sigma**2 * d * sqrt(2 / n) <= bound) & (bound <= 3 * sigma**2 * d / sqrt(n)),
    source=PAPER,
)
radicand = 2 * (n + 1) ** 2 / n**2 * log(n / (n - 1))
at_least = rate.have(log(n / (n - 1)) >= 1 / n)
at_most = rate.have(log(n / (n - 1)) <= 1 / (n - 1))
small = rate.chain(radicand).le(2 * (n + 1) ** 2 / n**2 / (n - 1), by=at_most).le(9 / n).conclude()
large = rate.chain(radicand).ge(2 * (n + 1) ** 2 / n**2 / n, by=at_least).ge(2 / n).conclude()
rate.chain(bound).le(sigma**2 * d * sqrt(9 / n), by=small).eq(3 * sigma**2 * d / sqrt(n))
rate.have(sigma**2 * d * sqrt(2 / n) <= bound, by=large)
rate.remark("The order is stated with explicit constants, on both sides. The true error (18) falls faster, as 1/n.")
