"""Section IV-A: the individual-sample bound for the mean of a Gaussian vector."""

import symbolic_bounds as sb
from symbolic_bounds import cgf, finite, forall, legendre_dual, log, oo, sqrt, use

from ..duals import scale
from ..learning import average, each_entry, every_entry, fresh, gen, i, individual, loss, n, sampled
from ..lemma2 import below_ratio
from ..setting import lam, w, y, z
from ..stating import corollary, lemma, remark
from ..theorem2 import integrable, upper_side
from . import setting as gaussian
from .error import is_gaussian, spread
from .information import one_entry
from .loss import chi_squared, generating, scaled, variance
from .setting import S, W, d, information, m, normal_sample, sigma

v = sb.real("v")
light = chi_squared(scale**2) <= d * scale**4 * lam**2
lower_tail = lemma("bzv.20", "The lower tail of a χ² variable is sub-Gaussian", [scale > 0, lam <= 0], light, tag="20")

b_minus, end = -oo, 1 / (2 * scale**2)
value = legendre_dual(v * lam**2, lam, end=-b_minus).inverse(y)
at_most = (value >= 0) & (value <= 2 * sqrt(v * y))
parabola = lemma("bzv.21.dual", "The inverse dual of a parabola on the whole half-line", [v > 0, y >= 0], at_most)
below = parabola.have((value >= 0) & (value <= (y + v * lam**2) / lam), given=lam > 0, by=below_ratio)
parabola.have(value <= 2 * sqrt(v * y), given=y > 0, by=use(below, lambda_=sqrt(y / v)))
slopes = [use(below, lambda_=1), use(below, lambda_=value / (2 * v))]
parabola.have(value <= 0, given=sb.equal(y, 0), by=["contradiction", *slopes])
parabola.conclude([use("cases", on=y > 0), use(below, lambda_=1)])

radicand = 2 * (n + 1) ** 2 / n**2 * log(n / (n - 1))
bound = sigma**2 * d * sqrt(radicand)
tails = forall(lam, cgf(loss(w, z), lam, fresh) <= chi_squared(scale**2), where=lam < end)
error = lemma(
    "bzv.21.general",
    "Theorem 2 for any loss with a χ² generating function",
    [n >= 2, *sampled, sigma > 0, *scaled, tails, every_entry(individual <= information), *integrable],
    gen <= bound,
)
# A declared function is finite everywhere, so the formula is continued by 0.
psi_plus, psi_minus = sb.lam(lam, sb.if_else(lam < end, chi_squared(scale**2), 0)), sb.lam(lam, d * scale**4 * lam**2)
share = legendre_dual(psi_minus, end=-b_minus).inverse(individual)
below_zero = error.have(cgf(loss(w, z), lam, fresh) <= psi_minus(-lam), given=lam <= 0, by=lower_tail)
left_tail = error.have(forall(lam, below_zero.claim, where=[-oo < lam, lam <= 0]), by=below_zero)
theorem2 = use(upper_side, psi_plus=psi_plus, psi_minus=psi_minus, b_plus=end, b_minus=b_minus)
closed = 2 * sqrt(d * scale**4 * information)
each = error.have(finite(share) & (share <= closed), given=each_entry, by=use(parabola, v=d * scale**4, y=individual))
termwise = error.have(every_entry(each.claim), by=each)
error.chain(gen).le(average(share), by=[theorem2, left_tail]).le(average(closed), by=termwise).eq(bound)

many, squared = [n >= 2, *normal_sample], gaussian.loss
sample_mean = corollary(
    "bzv.21", "The individual-sample bound for the sample mean", many, gaussian.gen <= bound, tag="21"
)
at_copies = squared(gaussian.w, gaussian.z)
tested = sample_mean.have(
    finite(sb.E[at_copies, gaussian.fresh]),
    by=[use("chi_squared_pair_mean", X=W, Y=S[1], m=m, v=sigma**2 / n, r=sigma**2), is_gaussian],
)
noise = sample_mean.have(finite(sb.E[squared(m, S[1])]), by=use("chi_squared_mean", X=S[1], u=m, m=m, v=sigma**2))
apart = use("distance_integrable", X=W, Y=S[i], u=m)
trained = sample_mean.have(finite(sb.E[squared(W, S[i])]), given=each_entry, by=[spread, noise, apart])
general = use(error, W=W, S=S, ell=sb.lam(gaussian.w, sb.lam(gaussian.z, at_copies)))
with_scale = sample_mean.have(sample_mean.claim, given=scaled, by=[generating, one_entry, tested, trained, general])
sample_mean.conclude(use(with_scale, sigma_l=sqrt(variance)))

order = (sigma**2 * d * sqrt(2 / n) <= bound) & (bound <= 3 * sigma**2 * d / sqrt(n))
rate = remark("bzv.21.rate", "The bound (21) falls as one over the root of n", [n >= 2, sigma > 0], order)
rate.have(bound <= 3 * sigma**2 * d / sqrt(n))
rate.have(sigma**2 * d * sqrt(2 / n) <= bound)
rate.remark("The order is stated with explicit constants, on both sides. The true error (18) falls faster, as 1/n.")
