"""Inequalities between elementary functions. The provers derive each from the mean value theorem and those before it.

A lemma with one function alone on a side, applied to plain names, is also a bound that the search tries unasked.
"""

from ...kernel.axioms.declaring import BOUCHERON, POLYANSKIY, RUDIN
from ...language import notation as n
from ...language.notation import exp, log
from ...language.sorts import VALUE
from ...language.terms import ZERO, Term, node
from ...language.theorems import use
from ..declaring import Lemma

HARDY = "Hardy, Littlewood and Pólya, Inequalities (1952)"
MITRINOVIC = "Mitrinović, Analytic Inequalities (1970)"
a, b, p, q, r, t, x, y = n.reals("a b p q r t x y")


def _lemma(
    name: str, title: str, given: list[Term], claim: Term, intuition: str, equality: str = "", source: str = MITRINOVIC
) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=source, intuition=intuition, equality=equality)


_LOGS, _POWERS = "taking logarithms", "raising both sides to a power"
_KEEPS_ORDER = "An increasing function keeps the order of its arguments."
log_reflects = _lemma("log_reflects", _LOGS, [x > 0, y > 0, log(x) <= log(y)], x <= y, _KEEPS_ORDER, source=RUDIN)
log_reflects_strict = _lemma(
    "log_reflects_strict", f"{_LOGS} (strict)", [x > 0, y > 0, log(x) < log(y)], x < y, _KEEPS_ORDER, source=RUDIN
)
log_reflects.have(n.implies(y < x, log(y) < log(x)))
log_reflects_strict.have(n.implies(y <= x, log(y) <= log(x)))
power_reflects = _lemma(
    "power_reflects", _POWERS, [x >= 0, y >= 0, r > 0, x**r <= y**r], x <= y, _KEEPS_ORDER, source=RUDIN
)
power_reflects.have(n.implies(y < x, y**r < x**r))
power_reflects_strict = _lemma(
    "power_reflects_strict",
    f"{_POWERS} (strict)",
    [x >= 0, y >= 0, r > 0, x**r < y**r],
    x < y,
    _KEEPS_ORDER,
    source=RUDIN,
)
power_reflects_strict.have(n.implies(y <= x, y**r <= x**r))


def _towards_limit(direction: int, weak: Lemma | None = None) -> Lemma:
    """For an end on the left when `direction` is 1. The strict form is proved from the `weak` one."""
    f, end = n.function("f", to=VALUE), n.extended("a")
    body, side = n.lam(t, f(t)), "+" if direction > 0 else "-"
    limit = node("limit", body, end, data=side)
    relation, suffix = ("le", "") if weak is None else ("lt", "_strict")

    def before(first: Term, second: Term, op: str = "lt") -> Term:
        return node(op, *(first, second)[::direction])

    slope = n.forall(
        t, before(ZERO, n.diff(f(t), t), relation), where=[before(end, t), before(t, x, "le")][::direction]
    )
    lemma = _lemma(
        ("rising_from_limit" if direction > 0 else "falling_to_limit") + suffix,
        f"monotonicity and a limit ({'strictly ' * bool(suffix)}{'rising from' if direction > 0 else 'falling to'} it)",
        [before(end, x), slope, n.defined(limit)],
        node(relation, limit, f(x)),
        "A function that falls all the way to an end stays above its limit there.",
        source=RUDIN,
    )
    rising, (low, high) = body if direction > 0 else n.lam(t, -f(t)), (y, x)[::direction]
    between = [before(end, y), before(y, x)]
    theorem = use("mean_value" + suffix, f=rising, a=low, b=high)
    rises = lemma.have(node(relation, rising(low), rising(high)), given=between, by=theorem)
    smooth = n.finite(n.diff(f(t), t, y)) & n.finite(n.diff(f(t), t, x))
    growth = lemma.have(smooth & node(relation, f(y), f(x)), given=between, by=use(rises, y=y))
    if weak is None:
        each = lemma.have(n.forall(t, f(t) <= f(x), where=[before(end, t), before(t, x)][::direction]), by=growth)
        ends = dict(zip("ab", (end, x)[::direction], strict=True))
        lemma.conclude([each, use("limit_at_most_" + ("right" if direction > 0 else "left"), f=body, c=f(x), **ends)])
        return lemma
    above = lemma.have(limit <= f(y), given=between, by=use(weak.id, f=body, a=end, x=y))
    strictly = lemma.have(limit < f(x), given=between, by=[above, growth])
    near = lemma.have(limit < f(x), given=[n.finite(end)], by=use(strictly, y=(x + end) / 2))
    far = lemma.have(limit < f(x), given=[~n.finite(end)], by=use(strictly, y=x - direction))
    lemma.conclude([use("cases", on=n.finite(end)), near, far])
    return lemma


rising_from_limit, falling_to_limit = _towards_limit(1), _towards_limit(-1)
rising_from_limit_strict = _towards_limit(1, rising_from_limit)
falling_to_limit_strict = _towards_limit(-1, falling_to_limit)

_ABOVE, _BELOW = "A convex function lies above its tangents.", "A concave function lies below its tangents."
_TAYLOR = "The remainder of the Taylor series keeps one sign here."
_RATIONAL = "The two sides agree at one point, and their slopes differ by a square."

exp_tangent = _lemma("exp_tangent", "the tangent to exp", [], 1 + x <= exp(x), _ABOVE, "x = 0", HARDY)
exp_tangent_strict = _lemma(
    "exp_tangent_strict", "the tangent to exp (strict)", [n.unequal(x, 0)], 1 + x < exp(x), _ABOVE, "", HARDY
)
log_tangent = _lemma("log_tangent", "the tangent to log", [x > 0], log(x) <= x - 1, _BELOW, "x = 1", HARDY)
log_tangent_strict = _lemma(
    "log_tangent_strict", "the tangent to log (strict)", [x > 0, n.unequal(x, 1)], log(x) < x - 1, _BELOW, "", HARDY
)
log_reciprocal = _lemma(
    "log_reciprocal", "the tangent to log, at 1/x", [x > 0], log(x) >= 1 - 1 / x, _BELOW, "x = 1", HARDY
)
exp_reciprocal = _lemma(
    "exp_reciprocal", "the tangent to exp, at -x", [x < 1], exp(x) <= 1 / (1 - x), _ABOVE, "x = 0", HARDY
)
log_linear = _lemma("log_linear", "the tangent to log through 0", [x > 0], log(x) <= x / n.e, _BELOW, "x = e", HARDY)
xlogx_tangent = _lemma("xlogx_tangent", "the tangent to x log x", [x >= 0], n.xlogx(x) >= x - 1, _ABOVE, "x = 1", HARDY)

_EXP_SERIES, _LOG_BOUND = "Taylor's bound for exp", "a rational bound for log"
exp_taylor_lower = _lemma(
    "exp_taylor_lower_bound",
    f"{_EXP_SERIES} (quadratic, from below)",
    [x >= 0],
    exp(x) >= 1 + x + x**2 / 2,
    _TAYLOR,
    "x = 0",
)
exp_taylor_upper = _lemma(
    "exp_taylor_upper_bound",
    f"{_EXP_SERIES} (quadratic, from above)",
    [x <= 0],
    exp(x) <= 1 + x + x**2 / 2,
    _TAYLOR,
    "x = 0",
)
exp_taylor_cubic = _lemma(
    "exp_taylor_cubic", f"{_EXP_SERIES} (cubic)", [], exp(x) >= 1 + x + x**2 / 2 + x**3 / 6, _TAYLOR, "x = 0"
)
exp_quadratic = _lemma(
    "exp_quadratic",
    f"{_EXP_SERIES} (with a doubled square)",
    [x <= 1],
    exp(x) <= 1 + x + x**2,
    _TAYLOR,
    "x = 0",
    BOUCHERON,
)
exp_bernstein = _lemma(
    "exp_bernstein",
    "Bernstein's bound for exp",
    [x >= 0, x < 3],
    exp(x) <= 1 + x + x**2 / (2 * (1 - x / 3)),
    "From the third term on, the series is below a geometric one.",
    "x = 0",
    BOUCHERON,
)
log_pade_large = _lemma(
    "log_pade_large",
    f"{_LOG_BOUND} (from below, above 1)",
    [x >= 1],
    log(x) >= 2 * (x - 1) / (x + 1),
    _RATIONAL,
    "x = 1",
)
log_pade_small = _lemma(
    "log_pade_small",
    f"{_LOG_BOUND} (from above, below 1)",
    [x > 0, x <= 1],
    log(x) <= 2 * (x - 1) / (x + 1),
    _RATIONAL,
    "x = 1",
)
log_mean_large = _lemma(
    "log_mean_large", f"{_LOG_BOUND} (from above, above 1)", [x >= 1], log(x) <= (x - 1 / x) / 2, _RATIONAL, "x = 1"
)
log_mean_small = _lemma(
    "log_mean_small",
    f"{_LOG_BOUND} (from below, below 1)",
    [x > 0, x <= 1],
    log(x) >= (x - 1 / x) / 2,
    _RATIONAL,
    "x = 1",
)
log_pade = _lemma(
    "log_pade",
    f"{_LOG_BOUND} (from above, everywhere)",
    [x > 0],
    log(x) <= (x - 1) * (x + 5) / (4 * x + 2),
    _RATIONAL,
    "x = 1",
)

_BERNOULLI = "Bernoulli's inequality"
bernoulli = _lemma(
    "bernoulli_inequality", _BERNOULLI, [x >= 0, r >= 1], x**r >= 1 + r * (x - 1), _ABOVE, "x = 1 or r = 1", HARDY
)
bernoulli_concave = _lemma(
    "bernoulli_inequality_concave",
    f"{_BERNOULLI} (for a concave power)",
    [x >= 0, r >= 0, r <= 1],
    x**r <= 1 + r * (x - 1),
    _BELOW,
    "x = 1",
    HARDY,
)
bernoulli_negative = _lemma(
    "bernoulli_inequality_negative",
    f"{_BERNOULLI} (for a negative power)",
    [x > 0, r <= 0],
    x**r >= 1 + r * (x - 1),
    _ABOVE,
    "x = 1 or r = 0",
    HARDY,
)
power_exp = _lemma(
    "power_exp",
    "the tangent to log (for a power)",
    [x >= 0, r >= 0],
    x**r <= exp(r * (x - 1)),
    _BELOW,
    "x = 1 or r = 0",
    HARDY,
)
am_gm = _lemma(
    "am_gm",
    "the inequality of weighted means",
    [x >= 0, y >= 0, t >= 0, t <= 1],
    x**t * y ** (1 - t) <= t * x + (1 - t) * y,
    "The logarithm of a mean is at least the mean of the logarithms.",
    "x = y",
    HARDY,
)
young = _lemma(
    "young",
    "Young's inequality",
    [x >= 0, y >= 0, p > 1, q > 1, n.equal(1 / p + 1 / q, 1)],
    x * y <= x**p / p + y**q / q,
    "The two powers are each other's Legendre duals.",
    "x to the power p equals y to the power q",
    HARDY,
)
young_entropy = _lemma(
    "young_entropy",
    "Young's inequality for exp",
    [y >= 0],
    x * y <= exp(x) + n.xlogx(y) - y,
    "y log y - y is the Legendre dual of exp.",
    "y is the exponential of x",
    HARDY,
)
power_subadditive = _lemma(
    "power_subadditive",
    "subadditivity of a concave power",
    [x >= 0, y >= 0, r > 0, r <= 1],
    (x + y) ** r <= x**r + y**r,
    "A concave function gains less from each further step.",
    "r = 1, x = 0 or y = 0",
    HARDY,
)
exp_chord = _lemma(
    "exp_chord",
    "convexity of exp",
    [a < b, a <= x, x <= b],
    exp(t * x) <= (b - x) / (b - a) * exp(t * a) + (x - a) / (b - a) * exp(t * b),
    "A convex function lies below its chords.",
    "x = a, x = b or t = 0",
    BOUCHERON,
)
cosh_gaussian = _lemma(
    "cosh_gaussian",
    "the Gaussian bound on cosh",
    [],
    n.cosh(x) <= exp(x**2 / 2),
    "The slope of log cosh is at most x.",
    "x = 0",
    BOUCHERON,
)
hoeffding_core = _lemma(
    "bernoulli_cgf_bound",
    "the bound on a Bernoulli generating function",
    [p >= 0, p <= 1],
    log(1 - p + p * exp(t)) - p * t <= t**2 / 8,
    "The second derivative is the variance of a coin, which is at most 1/4.",
    "t = 0",
    BOUCHERON,
)
binary_pinsker = _lemma(
    "binary_pinsker",
    "Pinsker's inequality for two coins",
    [p >= 0, p <= 1, q > 0, q < 1],
    n.kl(p, q) >= 2 * (p - q) ** 2,
    "The slope in q is (q - p)/(q(1 - q)), and q(1 - q) is at most 1/4.",
    "p = q",
    POLYANSKIY,
)
sin_tangent = _lemma(
    "sin_tangent", "the tangent to sin", [x >= 0], n.sin(x) <= x, "The slope of sin is at most 1.", "x = 0"
)
cos_taylor = _lemma("cos_taylor", "Taylor's bound for cos", [], n.cos(x) >= 1 - x**2 / 2, _TAYLOR, "x = 0")

_TAIL, _MILLS = "the Gaussian tail bound", "Mills' ratio"
_density = exp(-(x**2) / 2) / n.sqrt(2 * n.pi)
_VANISH = "Both sides vanish at infinity, and their slopes are easier to compare."
mills_upper = _lemma("mills_ratio", _MILLS, [x > 0], n.normal_tail(x) <= _density / x, _VANISH)
mills_lower = _lemma(
    "mills_ratio_reverse", f"{_MILLS} (from below)", [], n.normal_tail(x) >= _density * x / (1 + x**2), _VANISH
)
normal_tail_chernoff = _lemma(
    "normal_tail_chernoff", _TAIL, [x >= 0], n.normal_tail(x) <= exp(-(x**2) / 2) / 2, _VANISH, "x = 0", BOUCHERON
)
erf_lower = _lemma(
    "erf_chernoff", f"{_TAIL} (for erf)", [x >= 0], n.erf(x) >= 1 - exp(-(x**2)), _VANISH, "x = 0", BOUCHERON
)
erf_lower.have(n.normal_tail(n.sqrt(2) * x) <= exp(-(x**2)) / 2, by=use("normal_tail_chernoff", x=n.sqrt(2) * x))
