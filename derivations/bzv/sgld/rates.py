"""Section V-C: the two bounds for Langevin dynamics with step sizes c/t, as sums and in closed form."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, asinh, equal, integral, log, sqrt, summation, use

from ..setting import PAPER, R, entries, i, n

K, k, t, T = sb.integers("K k t T")
c, L, A, x = sb.reals("c L A x")
constants = [n >= 1, c > 0, R > 0, L > 0]


def claim(identifier, title, statement, given, **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, source=PAPER, **options)


step_size = c / t
noise = sqrt(step_size)
schedule = claim(
    "bzv.sgld.schedule", "The signal-to-noise ratio of a step", equal(step_size**2 / noise**2, c / t), [c > 0, t >= 1]
)

harmonic = claim("bzv.sgld.harmonic", "The harmonic sum", summation(1 / k, (k, 1, T)) <= log(T) + 1, [T >= 1])


def over_entries(later_epochs):
    return R * L * sqrt(c) / n * summation(sqrt(1 / i + later_epochs), entries)


after_a = over_entries(summation(1 / (n * k), (k, 1, K - 1)))
after_b = over_entries((log(K - 1) + 1) / n)
printed_b = claim(
    "bzv.sgld.b",
    "Step (b), as printed",
    after_a <= after_b,
    [*constants, K >= 1],
    erratum="gap",
    note="With one epoch the right side holds log 0. The step needs K ≥ 2; one epoch has a bound of its own.",
)
step_b = claim("bzv.sgld.b.repaired", "Step (b), for two epochs or more", after_a <= after_b, [*constants, K >= 2])
later = (
    step_b.chain(summation(1 / (n * k), (k, 1, K - 1)))
    .eq(summation(1 / k, (k, 1, K - 1)) / n)
    .le((log(K - 1) + 1) / n, by=use(harmonic, T=K - 1))
    .conclude()
)
step_b.conclude(
    step_b.have(sqrt(1 / i + later.claim.args[0]) <= sqrt(1 / i + later.claim.args[1]), given=i >= 1, by=later)
)

one_epoch = claim(
    "bzv.sgld.one_epoch", "Steps (b) and (c) for one epoch", over_entries(0) <= 2 * R * L * sqrt(c / n), constants
)
roots = one_epoch.have(summation(sqrt(1 / i + 0), entries) <= 2 * sqrt(n))
one_epoch.chain(over_entries(0)).le(R * L * sqrt(c) / n * (2 * sqrt(n)), by=roots).eq(2 * R * L * sqrt(c / n))


def area(level):
    return sqrt(1 + level) + asinh(sqrt(level)) / sqrt(level)


level = log(K - 1) + 1
end = sb.real("X")


def primitive(at, level=A):
    return sqrt(at) * sqrt(1 + level * at) + asinh(sqrt(level) * sqrt(at)) / sqrt(level)


curve = sqrt(1 / x + A)
up_to = claim(
    "bzv.sgld.primitive",
    "The integral of step (c), up to any end",
    equal(integral(curve, (x, 0, end)), primitive(end)),
    [A > 0, end > 0],
)
root = up_to.have(equal(curve, sqrt(1 + A * x) / sqrt(x)), given=x > 0)
slope = up_to.chain(sb.diff(primitive(x), x), given=x > 0).eq(sqrt(1 + A * x) / sqrt(x)).eq(curve, by=root).conclude()
smooth = up_to.have(sb.finite(sb.diff(curve, x)), given=x > 0)
at_zero = up_to.have(equal(sb.limit(primitive(x), x, 0, "+"), 0))
at_end = up_to.have(equal(sb.limit(primitive(x), x, end, "-"), primitive(end)))
calculus = use(
    "fundamental_theorem_improper", f=sb.lam(x, curve), F=sb.lam(x, primitive(x)), a=0, b=end, p=0, q=primitive(end)
)
up_to.conclude([calculus, slope, smooth, at_zero, at_end])

closed_form = claim(
    "bzv.sgld.integral.repaired", "The integral of step (c)", equal(integral(curve, (x, 0, 1)), area(A)), [A > 0]
)
closed_form.chain(integral(curve, (x, 0, 1))).eq(primitive(1), by=use(up_to, X=1)).eq(area(A))
closed_form.remark("Step (c) takes A = 1 + log(K − 1). As transcribed, the root closes before the logarithm.")

riemann = claim(
    "bzv.sgld.riemann",
    "The sum of step (c) is below its integral",
    summation(sqrt(1 / i + A / n), entries) <= sqrt(n) * area(A),
    [n >= 1, A > 0],
)
height = sqrt(1 / x + A / n)
(
    riemann.chain(summation(sqrt(1 / i + A / n), entries))
    .le(
        integral(height, (x, 1 + -1, n + 1 + -1)),
        by=use("sum_below_integral", u=sb.lam(i, sqrt(1 / i + A / n)), f=sb.lam(x, height), m=1, n=n, c=-1),
    )
    .eq(primitive(n, A / n), by=use(up_to, A=A / n, X=n))
    .eq(sqrt(n) * area(A))
)

step_c = claim(
    "bzv.sgld.c.repaired",
    "Step (c), with its remainder written out",
    after_b <= R * L * sqrt(c / n) * area(level),
    [*constants, K >= 2],
)
(
    step_c.chain(after_b)
    .le(R * L * sqrt(c) / n * (sqrt(n) * area(level)), by=use(riemann, A=level))
    .eq(R * L * sqrt(c / n) * area(level))
)

step_c.remark("The o-term of step (c) is replaced by an explicit bound, which holds for each n and each K ≥ 2.")

earlier = sqrt(R**2 / n * summation(step_size**2 * L**2 / noise**2, (t, 1, n * K)))
logarithmic = R * L / sqrt(n) * sqrt(c * log(n * K) + c)
comparison = claim("bzv.39.sums", "The bound (34) for these step sizes", earlier <= logarithmic, [*constants, K >= 1])
(
    comparison.chain(earlier)
    .eq(sqrt(R**2 / n * summation(c * L**2 * (1 / t), (t, 1, n * K))))
    .eq(sqrt(R**2 / n * c * L**2 * summation(1 / t, (t, 1, n * K))))
    .le(sqrt(R**2 / n * c * L**2 * (log(n * K) + 1)), by=use(harmonic, T=n * K))
    .eq(logarithmic)
)
