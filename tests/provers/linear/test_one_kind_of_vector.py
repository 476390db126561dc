"""The names that read a sequence as a vector also take a vector, and so do the Gaussian and channel lemmas."""

from dataclasses import replace

import pytest

import symbolic_bounds as sb
from symbolic_bounds import E, I, equal, gaussian_vector, log, norm, use
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.errors import SortError
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.readers.plain import read_claim
from symbolic_bounds.reports.typeset.formulas import to_latex

d, (v, P, t), (n, i) = sb.dimension("d"), sb.reals("v P t"), sb.integers("n i")
x, y, m = sb.vectors("x y m", d)
X, N, S = sb.random("X", x.sort), sb.random("N", x.sort), sb.random_sequence("S", x.sort)
s, mean = sb.sequence("s"), sb.summation(S[i], (i, 1, n)) / n
NORMAL = [v > 0, gaussian_vector(X, m, v)]


def proved(claim, given, *reasons, work=3000):
    step = replace(lone_claim("claim", given, claim), granted=(), reasons=tuple(map(use, reasons)))
    return prove_step(step, 60, work=work).proved


def test_each_name_means_the_usual_term():
    assert sb.squared_norm(x) == sb.squared_norm(x, d) == norm(x) ** 2
    assert sb.squared_distance(x, y) == sb.squared_distance(x, y, d) == norm(x - y) ** 2
    assert sb.inner(x, y, d) == sb.inner(x, y)
    assert gaussian_vector(X, m, v) == gaussian_vector(X, m, v, d) == sb.normal(X, m, v * sb.identity(d))
    assert gaussian_vector(X, 0, v) == equal(sb.law(X), sb.gaussian_law(v, d))
    assert sb.gaussian_law(v, sb.vector_space(3)).sort.domain == sb.vector_space(3)
    assert sb.gaussian_law(v, 3).sort.domain == s.sort


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: sb.squared_norm(x, 3), "has d entries, and not 3"),
        (lambda: sb.inner(x, y, n), "has d entries, and not n"),
        (lambda: sb.squared_distance(x, s, d), "s is not a vector"),
        (lambda: sb.squared_norm(sb.identity(d)), "is not a vector"),
        (lambda: sb.squared_norm(s), "does not know its dimension"),
        (lambda: gaussian_vector(X, N, 1), "cannot be random"),
        (lambda: sb.gaussian_law(1, sb.REAL), "is on a `vector_space`"),
    ],
)
def test_a_mixture_of_kinds_is_refused(build, message):
    with pytest.raises(SortError, match=message):
        build()


def test_the_entropy_of_a_vector_is_read_and_shown_as_written():
    entropy = sb.differential_entropy(X + N, given=N)
    assert repr(entropy) == "differential_entropy(X + N | N)"
    assert "X + N" in to_latex(entropy) and "1:d" not in to_latex(entropy)
    assert read_claim("h(X + N | N) <= 1", ["random_vector(X, N, d)"]).claim.args[0] == entropy


SAMPLE = [n >= 2, v > 0, gaussian_vector(S[1], m, v), 1 <= i, i <= n]
TOLD = equal(I(S[i], mean), d / 2 * log(n / (n - 1)))
U, C = sb.random("U", sb.space("A")), sb.random("C", sb.space("B"))
g, f = sb.function("g", U.sort, C.sort, to=x.sort), sb.function("f", C.sort, to=x.sort)
CHANNEL = [t > 0, gaussian_vector(N, 0, 1), E[norm(g(U, C)) ** 2] <= P, equal(X, f(C) + g(U, C) + t * N)]


@pytest.mark.parametrize(
    ("claim", "given", "needed", "reason"),
    [
        (equal(sb.Var(norm(m - X) ** 2), 2 * d * v**2), NORMAL[:1], NORMAL[1], "chi_squared_variance"),
        (equal(sb.Var(norm(x - N) ** 2), 2 * d + 4 * norm(x) ** 2), [], CHANNEL[1], "chi_squared_variance"),
        (TOLD, SAMPLE, sb.iid(S, n), use("gaussian_mean_information", S=S, v=v)),
        (I(U, X, C) <= d / 2 * log(1 + P / (d * t**2)), CHANNEL, sb.independent(N, (U, C)), "gaussian_channel"),
        (log(1 + t / d) * d <= t, [], t >= 0, None),
    ],
)
def test_a_lemma_serves_vectors_and_keeps_its_conditions(claim, given, needed, reason):
    reasons = [reason] if reason else []
    assert proved(claim, [*given, needed], *reasons)
    assert not proved(claim, given, *reasons, work=200)
