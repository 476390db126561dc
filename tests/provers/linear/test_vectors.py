"""Vectors, sandwiched limits and bounded differences: each claim beside a near miss that must stay open."""

from dataclasses import replace

import mpmath
import pytest

import symbolic_bounds as sb
from symbolic_bounds import E, equal, gaussian_vector, squared_distance, squared_norm, use
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.readers.plain import read_claim
from symbolic_bounds.reports.typeset.formulas import to_latex

MISS_SECONDS = 0.3  # a search that is going to fail is cut short
d, n, j, k = sb.integers("d n j k")
v, t = sb.reals("v t")
m, u, s = map(sb.sequence, "mus")
X, Y, S = sb.random_sequence("X"), sb.random_sequence("Y"), sb.random_sequence("S", m.sort)
NORMAL = [d >= 1, v > 0, gaussian_vector(X, m, v, d)]


def proved(claim, given, by=None, seconds=30):
    step = replace(lone_claim("claim", given, claim), granted=(), reasons=() if by is None else (by,))
    return prove_step(step, seconds).proved


def missed(claim, given, by=None):
    return not proved(claim, given, by, MISS_SECONDS)


def test_a_slice_is_read_inside_its_range_only():
    assert proved(equal(s[3:n][k], s[k + 2]), [1 <= k, k <= n - 2])
    assert missed(equal(s[3:n][k], s[k + 2]), [1 <= k, k <= n - 1])
    assert missed(equal(s[3:n][k], s[k + 2]), [0 <= k, k <= n - 2])
    assert missed(equal(s[3:n][k], s[k + 3]), [1 <= k, k <= n - 3])


def test_a_vector_has_a_law_only_where_its_formula_is_finite():
    has_law = sb.finite(sb.law(sb.lam(k, X[k] / t)[1:d]))
    assert proved(has_law, [t > 0])
    assert missed(has_law, [t >= 0])


def test_a_sample_mean_needs_independence_and_divides_the_variance_by_n():
    mean = sb.lam(k, sb.summation(S[j][k], (j, 1, n)) / n)
    given = [d >= 1, n >= 1, v > 0, gaussian_vector(S[1], m, v, d), sb.iid(S, n)]
    reason = use("gaussian_mean", S=S, Y=mean, m=m, v=v, n=n, d=d)
    assert proved(gaussian_vector(mean, m, v / n, d), given, reason)
    assert missed(gaussian_vector(mean, m, v / n**2, d), given, reason)
    assert missed(gaussian_vector(mean, m, v / n, d), given[:-1], reason)


def test_the_chi_squared_generating_function_is_infinite_from_its_edge_on():
    mean, values = E[sb.exp(t * squared_distance(m, X, d))], {"X": X, "m": m, "u": m, "v": v, "d": d, "lambda_": t}
    formula, infinite = use("chi_squared_mgf", **values), use("chi_squared_infinite", **values)
    assert proved(sb.finite(mean), [*NORMAL, 2 * v * t < 1], formula)
    assert missed(sb.finite(mean), [*NORMAL, 2 * v * t <= 1], formula)
    assert proved(equal(mean, sb.oo), [*NORMAL, 2 * v * t >= 1], infinite)
    assert missed(equal(mean, sb.oo), [*NORMAL, 3 * v * t >= 1], infinite)


def test_nothing_is_known_of_a_coordinate_beyond_the_dimension():
    reason = use("gaussian_coordinate", X=X, m=m, v=v, d=d, k=k)
    assert proved(sb.normal(X[k], m[k], v), [*NORMAL, 1 <= k, k <= d], reason)
    assert missed(sb.normal(X[k], m[k], v), [*NORMAL, 1 <= k, k <= d + 1], reason)


def test_a_helper_does_not_capture_the_authors_index():
    assert expand(squared_norm(S[k], k)) == expand(sb.summation(S[k][j] ** 2, (j, 1, k)))


@pytest.mark.parametrize(
    ("write", "complaint"),
    [
        (lambda: squared_norm(t, d), "a vector is a sequence of reals"),
        (lambda: sb.inner(S, m, d), "a vector is a sequence of reals"),
        (lambda: squared_distance(m, u, s), "a dimension is a number"),
        (lambda: gaussian_vector(X, 0, m, d), "a variance is a number"),
        (lambda: gaussian_vector(X, Y, 1, d), "cannot be random"),
    ],
)
def test_a_helper_says_what_is_wrong_with_its_arguments(write, complaint):
    with pytest.raises(sb.InputError, match=complaint):
        write()


@pytest.mark.parametrize(
    ("term", "latex"),
    [
        (gaussian_vector(X, m, t**2, d), r"X \sim \mathcal{N}(m, t^2 I_d)"),
        (gaussian_vector(X, 0, v + 1, d), r"X \sim \mathcal{N}\bigl(0, (v + 1)I_d\bigr)"),
        (sb.gaussian_law(1, d), r"\mathcal{N}(0, I_d)"),
        (sb.chi_squared_law(1, d), r"\chi_d^2"),
        (1 + squared_distance(X, m, d), r"1 + \|X - m\|^2"),
        (sb.inner(X, m, d), r"\langle X, m\rangle"),
    ],
)
def test_vectors_print_as_written_by_a_person(term, latex):
    assert to_latex(term) == latex


def test_the_exponential_of_a_quadratic_is_averaged_over_several_draws():
    def mean(exponent):
        return sb.evaluate(E[sb.exp(exponent), sb.drawn(s, sb.gaussian_law(1, 2))], {})

    def integrand(x, y):
        return mpmath.exp(x * y / 2 + x - y**2 - (x**2 + y**2) / 2) / (2 * mpmath.pi)

    with mpmath.workdps(10):
        expected = mpmath.quad(integrand, [-8, 1, 10], [-5, 5], method="gauss-legendre")
    assert float(mean(s[1] * s[2] / 2 + s[1] - s[2] ** 2)) == pytest.approx(float(expected), rel=1e-7)
    assert mean(s[1] * s[2]) == mpmath.inf


def test_a_limit_is_sandwiched_only_between_bounds_that_meet():
    f = sb.function("f")

    def bounded(width, radius=1):
        given = [sb.forall(t, abs(f(t)) <= width, where=[-1 <= t, t <= 1])]
        return given, use("sandwich", low=sb.lam(t, -width), high=sb.lam(t, width), radius=radius)

    assert proved(equal(sb.limit(f(t), t, 0), 0), *bounded(t**2))
    assert missed(equal(sb.limit(f(t), t, 0), 1), *bounded(t**2))
    assert missed(equal(sb.limit(f(t), t, 0), 0), *bounded(t**2 + 1))
    assert missed(equal(sb.limit(f(t), t, 2), 0), *bounded((t - 2) ** 2))
    failed = prove_step(replace(lone_claim("claim", [], t <= t + 1), reasons=(use("sandwich", low=t),)), 1)
    assert "needs a function of a real for `low`" in failed.message


SAMPLE = ["integer(n)", "n >= 1", "t > 0", "f: sequence(real) -> real"]
CHANGE = "forall(s: sequence(real), forall(i: integer, forall(z, implies(1 <= i <= n, {}))))"
EVEN = [*SAMPLE, "c > 0", CHANGE.format("abs(f(s) - f(update(s, i, z))) <= c")]
UNEVEN = [
    *SAMPLE,
    "sequence(c)",
    "sum(c[i]**2, (i, 1, n)) > 0",
    CHANGE.format("abs(f(update(s, i, z)) - f(s)) <= c[i]"),
]
IID, F, TAIL = "iid(X, n)", "f(X[1:n])", "exp(-2*t**2/(n*c**2))"
DRAWN = "Pr(f(s) >= E[f(s), s ~ P**n] + t, s ~ P**n)"


@pytest.mark.parametrize(
    ("given", "claim", "miss"),
    [
        ([*EVEN, IID], f"Pr({F} - E[{F}] >= t) <= {TAIL}", f"Pr({F} - E[{F}] >= t) <= exp(-3*t**2/(n*c**2))"),
        ([*EVEN, IID], f"Pr({F} < E[{F}] - t) <= {TAIL}", f"Pr({F} < E[{F}] + t) <= {TAIL}"),
        ([*EVEN, IID], f"Pr(abs({F} - E[{F}]) >= t) <= 2*{TAIL}", f"Pr(abs({F} - E[{F}]) >= t) <= {TAIL}"),
        (
            [*EVEN, IID],
            f"Pr({F}/n >= E[{F}]/n + t) <= exp(-2*n*t**2/c**2)",
            "Pr(f(X[1:n + 1])/n >= E[f(X[1:n + 1])]/n + t) <= exp(-2*n*t**2/c**2)",
        ),
        (
            [*UNEVEN, IID],
            f"Pr({F} - E[{F}] >= t) <= exp(-2*t**2/sum(c[i]**2, (i, 1, n)))",
            f"Pr({F} - E[{F}] >= t) <= exp(-2*t**2/c[1]**2)",
        ),
        ([*EVEN, "distribution(P)"], f"{DRAWN} <= {TAIL}", f"{DRAWN} <= exp(-2*t**2/c**2)"),
    ],
)
def test_bounded_differences_are_used_unprompted(given, claim, miss):
    assert prove_step(read_claim(claim, given), 30).proved
    assert not prove_step(read_claim(miss, given), MISS_SECONDS).proved


def test_bounded_differences_need_independence():
    claim = read_claim(f"Pr({F} - E[{F}] >= t) <= {TAIL}", [*EVEN, "X: random(sequence(real))"])
    assert not prove_step(claim, MISS_SECONDS).proved


def test_a_stated_law_does_not_disturb_a_bound_under_another_law():
    given = ["random(X)", "normal(X, 0, 1)", "distribution(P)", "t > 0", "subgaussian(x, 1, x ~ P)"]
    attempt = prove_step(read_claim("Pr(x - E[x, x ~ P] >= t, x ~ P) <= exp(-t**2/3)", given), 30)
    assert (attempt.proved, attempt.faults) == (True, ())
