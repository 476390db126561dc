"""Section V-C: the two bounds for Langevin dynamics with step sizes c/t, as sums and in closed form."""

import symbolic_bounds as sb
from symbolic_bounds import asinh, equal, integral, lam, log, sqrt, summation, use

from ..learning import entries, i, n
from ..setting import R
from ..stating import remark

K, k, t = sb.integers("K k t")
c, L, A, x, X = sb.reals("c L A x X")
constants = [n >= 1, c > 0, R > 0, L > 0]
step_size, noise, level = c / t, sqrt(c / t), log(K - 1) + 1
schedule = remark(
    "bzv.sgld.schedule", "The signal-to-noise ratio of a step", [c > 0, t >= 1], equal(step_size**2 / noise**2, c / t)
)


def over_entries(later_epochs):
    return R * L * sqrt(c) / n * summation(sqrt(1 / i + later_epochs), entries)


def area(level):
    return sqrt(1 + level) + asinh(sqrt(level)) / sqrt(level)


def primitive(at, level=A):
    return sqrt(at) * sqrt(1 + level * at) + asinh(sqrt(level) * sqrt(at)) / sqrt(level)


later = summation(1 / (n * k), (k, 1, K - 1))
after_a, after_b, after_c = over_entries(later), over_entries(level / n), R * L * sqrt(c / n) * area(level)
printed_b = remark(
    "bzv.sgld.b",
    "Step (b), as printed",
    [*constants, K >= 1],
    after_a <= after_b,
    erratum="gap",
    note="With one epoch the right side holds log 0. The step needs K ≥ 2; one epoch has a bound of its own.",
)
step_b = remark("bzv.sgld.b.repaired", "Step (b), for two epochs or more", [*constants, K >= 2], after_a <= after_b)
step_b.conclude(step_b.chain(later).eq(summation(1 / k, (k, 1, K - 1)) / n).le(level / n))

one_epoch = remark(
    "bzv.sgld.one_epoch", "Steps (b) and (c) for one epoch", constants, over_entries(0) <= 2 * R * L * sqrt(c / n)
)

curve = sqrt(1 / x + A)
up_to = remark(
    "bzv.sgld.primitive",
    "The integral of step (c), up to any end",
    [A > 0, X > 0],
    equal(integral(curve, (x, 0, X)), primitive(X)),
)
up_to.have(sb.finite(sb.diff(curve, x)), given=x > 0)
up_to.conclude(
    use("fundamental_theorem_improper", f=lam(x, curve), F=lam(x, primitive(x)), a=0, b=X, p=0, q=primitive(X))
)

whole = equal(integral(curve, (x, 0, 1)), area(A))
closed_form = remark("bzv.sgld.integral.repaired", "The integral of step (c)", [A > 0], whole, by=up_to)
closed_form.remark("Step (c) takes A = 1 + log(K − 1). As transcribed, the root closes before the logarithm.")

heights = summation(sqrt(1 / i + A / n), entries)
riemann = remark(
    "bzv.sgld.riemann", "The sum of step (c) is below its integral", [n >= 1, A > 0], heights <= sqrt(n) * area(A)
)
riemann.chain(heights).le(integral(sqrt(1 / x + A / n), (x, 0, n)), by="sum_below_integral").eq(
    sqrt(n) * area(A), by=up_to
)

step_c = remark(
    "bzv.sgld.c.repaired", "Step (c), with its remainder written out", [*constants, K >= 2], after_b <= after_c
)
step_c.chain(after_b).le(R * L * sqrt(c) / n * (sqrt(n) * area(level)), by=riemann).eq(after_c)
step_c.remark("The o-term of step (c) is replaced by an explicit bound, which holds for each n and each K ≥ 2.")

earlier = sqrt(R**2 / n * summation(step_size**2 * L**2 / noise**2, (t, 1, n * K)))
logarithmic = R * L / sqrt(n) * sqrt(c * log(n * K) + c)
comparison = remark("bzv.39.sums", "The bound (34) for these step sizes", [*constants, K >= 1], earlier <= logarithmic)
harmonic = comparison.have(summation(1 / t, (t, 1, n * K)) <= log(n * K) + 1)
comparison.chain(earlier).eq(sqrt(R**2 / n * c * L**2 * summation(1 / t, (t, 1, n * K)))).le(logarithmic, by=harmonic)
