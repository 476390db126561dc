"""The paper's comparisons, drawn from the statements that were checked. No curve is computed until a report asks."""

from fractions import Fraction
from functools import reduce

import symbolic_bounds as sb
from symbolic_bounds import exp, legendre_dual, log, oo, sqrt, summation, xlogx

from .gaussian_mean.bound import bound, sample_mean
from .gaussian_mean.error import true_error
from .gaussian_mean.loss import chi_squared, variance
from .gaussian_mean.setting import information
from .learning import n
from .process.algorithms import epsilon
from .process.error import rayleigh
from .process.information import by_length, mixed
from .process.phase import f as density
from .setting import R, lam, y
from .sgld.rates import L, after_b, after_c, c, level, logarithmic, noise, step_c, step_size, t
from .stating import result

j, k = sb.integers("j k")
RECALLED = "The chaining formula is recalled, not read, from Asadi, Abbe and Verdú (2018)."


def curve(term, **fixed):
    return lambda size: sb.evaluate(term, {"n": size, **fixed}, 6)


# Section IV-A, with the exact generating function in place of its bound (20).
s = sb.real("s")
chi_squared_upper = legendre_dual(chi_squared(s), lam, end=1 / (2 * s)).inverse(y)
chi_squared_lower = legendre_dual(chi_squared(s, -lam), lam).inverse(y)
by_exact_tail = legendre_dual(chi_squared(variance, -lam), lam).inverse(information)
sample_mean.figure(
    "The bound (21) against the true error (18), at d = 2 and σ = 1. The first falls as 1/√n, the second as 1/n",
    [2, 3, 5, 10, 20, 50, 100],
    {
        "the bound (21)": curve(bound, d=2, sigma=1),
        "with the exact tail in place of (20)": curve(by_exact_tail, d=2, sigma=1),
        "the true error (18)": curve(true_error, d=2, sigma=1),
    },
    x="n",
    log="xy",
)


def on_grid(term, angles, fineness):
    """With trapezoidal sums for the integrals over the radius and over the circle, where they converge fastest."""
    if term.op != "integral":
        return term if term.op == "lam" else term.with_args(on_grid(arg, angles, fineness) for arg in term.args)
    f, low, high = term.args
    if high != oo:
        step = (high if low == sb.as_term(0) else high - low) / angles  # the integrand has this period
        return step * summation(f(sb.named("phi", step * j, j, latex=r"\phi_{#1}")), (j, 1, angles))
    stretched = k / fineness - exp(-k / fineness)
    radius = sb.named("r", log(1 + exp(stretched)), k, latex="r_{#1}")
    weight = sb.named("w", (1 + exp(-k / fineness)) / (1 + exp(-stretched)) / fineness, k, latex="w_{#1}")
    return summation(weight * on_grid(f(radius), angles, fineness), (k, -3 * fineness, 9 * fineness))


# At scale k the circle has this many arcs. The output keeps the minimiser's arc, or else is uniform.
arcs = sb.named("m", 2 ** (k + 2), k, latex="m_{#1}")
elsewhere = (1 - epsilon) / arcs
told = log(arcs) + xlogx(epsilon + elsewhere) + (arcs - 1) * xlogx(elsewhere)


def up_to_scale(finest):
    return 3 * sqrt(2) / sqrt(n) * summation(sqrt(told) / 2**k, (k, -1, finest))


chaining = up_to_scale(oo)


def individual(angles):
    """The bound (32), with the information that (31) gives. Without noise, ε is 1."""
    return sqrt(2 * on_grid(by_length(mixed(density)), angles, 2))


by_chaining = sb.define("CMI", (n, epsilon), up_to_scale(8), latex=r"\mathrm{CMI}(#1, #2)")
by_entries = sb.define("ISMI", (n, epsilon), individual(8), latex=r"\mathrm{ISMI}(#1, #2)")
truth = sb.define("gen", (n, epsilon), epsilon * rayleigh, latex=r"\mathrm{gen}(#1, #2)")


def between(*point):
    return (truth(*point) < by_entries(*point)) & (by_entries(*point) < by_chaining(*point))


ATOMS = {
    "The paper's Figure 1, for the minimiser itself, where CMI is plain chaining": 1,
    "The paper's Figure 2, for noise with ε = 1/20": Fraction(1, 20),
}
figures = result(
    "claim",
    "bzv.figures",
    "Figures 1 and 2: the individual-sample bound lies between the truth and chaining",
    [],
    between(10, 1) & between(10, Fraction(1, 20)),
    by="numerically",
    note="This is a numerical comparison, as in the paper: the information (31) has no closed form, and is summed on a "
    f"grid. The claim is stated at n = 10, with the chaining series cut short, which only lowers it. The curves show "
    f"the other sizes, and the whole series. {RECALLED}",
)
for caption, atom in ATOMS.items():
    figures.figure(
        f"{caption}. {RECALLED}",
        [2, 3, 5, 10, 25, 100],
        {
            "chaining (CMI), as recalled": curve(chaining, epsilon=atom),
            "the individual-sample bound (ISMI)": curve(individual(16), epsilon=atom),
            "the true error": curve(epsilon * rayleigh, epsilon=atom),
        },
        x="n",
        log="xy",
    )


def shuffled(epochs):
    """The bound (38) when each epoch is a uniform shuffle: an entry's times are then independent and uniform."""
    times = [sb.integer(f"t_{epoch}") for epoch in range(epochs)]
    ratio = sb.lam(t, step_size**2 * L**2 / noise**2)
    total = sqrt(reduce(sb.Term.__add__, map(ratio, times)))
    for epoch, time in enumerate(times):
        total = summation(total, (time, epoch * n + 1, (epoch + 1) * n)) / n
    return R * total


leading_term = R * L * sqrt(c / n) * sqrt(level)  # step (c) without its o-term, which is no bound
step_c.figure(
    "The bounds for Langevin dynamics over K = 2 epochs, at c = R = L = 1, each times √n",
    [2, 3, 5, 10, 20, 35, 60],
    {
        label: curve(sqrt(n) * term, K=2, c=1, R=1, L=1)
        for label, term in (
            ("(39), from the whole sample", logarithmic),
            ("step (c), with its remainder", after_c),
            ("steps (a) and (b)", after_b),
            ("(38), for uniform shuffles", shuffled(2)),
            ("step (c) without its o-term: no bound", leading_term),
        )
    },
    x="n",
    log="x",
)
