"""Claims on limits, integrals, sums and products, each beside a near miss that must stay open."""

import subprocess
import sys
from dataclasses import replace

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.kernel.storage import replay
from symbolic_bounds.language.notation import diff, exp, integer, real, sin
from symbolic_bounds.language.statements import Reason
from symbolic_bounds.library import catalogue
from symbolic_bounds.numerics.evaluate import evaluate
from symbolic_bounds.provers.analysis import proposals
from symbolic_bounds.provers.analysis.antiderivatives import Calculus
from symbolic_bounds.provers.core.budget import Budget
from symbolic_bounds.provers.core.context import Context, Search
from symbolic_bounds.provers.order import STRATEGY
from symbolic_bounds.readers.plain import read_claim

COUNT = ["integer(n)", "n >= 1"]
TERMS = [*COUNT, "sequence(a, b)"]

# The hypotheses, a true claim, and a change of text that makes the step false or undefined.
LIMITS = [
    ([], "limit((sin(x) - x)/x**3, (x, 0)) = -1/6", "-1/6", "1/6"),
    ([], "limit(sqrt(x**2 + x) - x, (x, oo)) = 1/2", "1/2", "0"),
    ([], "limit(1/x**2, (x, 0)) = oo", "x**2", "x**3"),
    ([], "limit(sin(x)/x, (x, oo)) = 0", "/x", "*x"),
    ([], 'limit(floor(x), (x, 1, "-")) = 0', '"-"', '"+"'),
    (["a > 0"], 'limit(x**a*log(x), (x, 0, "+")) = 0', "a > 0", "a >= 0"),
    (["p > 0"], "limit(floor(n*p)/n, (n, oo)) = p", "= p", "= floor(p)"),
    ([], "limit(cosh(t/sqrt(n))**n, (n, oo)) = exp(t**2/2)", "t**2/2", "t**2"),
    ([], "limit(log(exp(n*a) + exp(n*b))/n, (n, oo)) = max(a, b)", "max(a, b)", "a"),
    ([], "limit(factorial(n)**(1/n)/n, (n, oo)) = 1/e", "1/e", "1"),
    ([], "not defined(limit(abs(x)/x, (x, 0)))", "/x", "/abs(x)"),
    ([], "limit(integral(exp(-x), (x, 0, t)), (t, oo)) = 1", "(x, 0,", "(x, 1,"),
    ([], "limit(binomial(2*n, n)*sqrt(n)/4**n, (n, oo)) = 1/sqrt(pi)", "sqrt(pi)", "sqrt(2*pi)"),
    (["a > 0", "b > 0"], "limit(n*kl(a/n, b/n), (n, oo)) = a*log(a/b) - a + b", " - a + b", ""),
]
INTEGRALS = [
    (["n >= 1"], "integral((1 - x**2)**n, (x, 0, 1)) >= 2/(3*sqrt(n))", "2/(3", "2.01/(3"),
    ([], "integral(x**2, (x, 0, t)) = t**3/3", "t**3", "abs(t)**3"),
    ([], "integral(1/x**2, (x, -2, -1)) = 1/2", "-2, -1)) = 1/2", "-1, 1)) = -2"),
    (["a > 1"], "integral(x**(-a), (x, 1, oo)) = 1/(a - 1)", "a > 1", "a > 1/2"),
    (["a > 0"], "integral(exp(-x**2/a**2), (x, t, oo)) = a*sqrt(pi)/2*erfc(t/a)", "a > 0", "a != 0"),
    (["0 < b < a"], "integral(1/((x + a)*(x + b)), (x, 0, oo)) = log(a/b)/(a - b)", "b < a", "b <= a"),
    ([], "integral(exp(-x)*cos(x), (x, 0, oo)) = 1/2", "exp(-x)", "exp(x)"),
    (["0 <= c <= 1"], "integral(max(x - c, 0), (x, 0, 1)) = (1 - c)**2/2", "c <= 1", "c <= 2"),
    (["k > -1"], "integral(log(1/u)**k, (u, 0, 1)) = Gamma(k + 1)", "k > -1", "k > -2"),
    (["D > 0"], "integral(sqrt(log(D/eps)), (eps, 0, D)) = D*sqrt(pi)/2", "D*sqrt", "sqrt"),
    ([], "integral(1/(1 + x**2), (x, 0, 1)) = pi/4", "pi/4", "pi/2"),
    ([], "integral(1/sqrt(p*(1 - p)), (p, 0, 1)) = pi", "= pi", "= pi/2"),
    ([], "integral(integral(x*y, (y, 0, x)), (x, 0, 1)) = 1/8", "1/8", "1/4"),
    (["t > 0"], "integral(exp(-x**3), (x, t, oo)) <= exp(-t**3)/(3*t**2)", "<=", ">="),
    (["s > 0"], "integral(log(1 + s*x)*exp(-x), (x, 0, oo)) <= log(1 + s)", "<=", ">="),
    ([], "finite(integral(exp(-x**2)*sin(x), (x, 0, oo)))", "-x**2", "x**2"),
    (["random(X)"], "integral(2*t*Pr(X >= t**2), (t, 0, oo)) = integral(Pr(X >= u), (u, 0, oo))", "2*t", "t"),
    ([], "not defined(integral(x/(1 + x**2), (x, -oo, oo)))", "(1 + x**2)", "(1 + x**2)**2"),
    (["a > 0"], "integral(1/sqrt(a**2 - x**2), (x, 0, a)) = pi/2", "pi/2", "a*pi/2"),
    ([], "integral(abs(sin(x)), (x, 0, 4*pi)) = 8", "= 8", "= 0"),
]
SUMS = [
    (COUNT, "sum((k**2 + 1)*factorial(k), (k, 1, n)) = n*factorial(n + 1)", "(k, 1,", "(k, 0,"),
    ([], "sum(k/factorial(k + 1), (k, 1, oo)) = 1", "(k, 1,", "(k, 2,"),
    (COUNT, "sum(k**2, (k, 1, n)) = n*(n + 1)*(2*n + 1)/6", "n >= 1", "n >= -2"),
    ([*COUNT, "r != 1"], "sum(r**k, (k, 0, n)) = (1 - r**(n + 1))/(1 - r)", "r != 1", "r != 2"),
    (COUNT, "sum((-1)**k*binomial(n, k), (k, 0, n)) = 0", "n >= 1", "n >= 0"),
    ([*COUNT, "0 <= p <= 1"], "sum(k*binomial(n, k)*p**k*(1 - p)**(n - k), (k, 0, n)) = n*p", "= n*p", "= p"),
    (COUNT, "product(k, (k, 1, n)) = factorial(n)", "(k, 1, n)", "(k, 0, n)"),
    (COUNT, "sum(sum(1/t**3, (s, 1, t)), (t, 1, n)) < pi**2/6", "t**3", "t**2"),
    (COUNT, "sum(1/k, (k, 1, n)) <= 1 + log(n)", "<=", "<"),
    ([], "max_over(k*(4 - k), (k, 0, 4)) = 4", "= 4", "= 3"),
    (["-1 < r < 1"], "sum(r**k, (k, 0, oo)) = 1/(1 - r)", "-1 < r", "-1 <= r"),
    (["m > 0"], "sum(k*m**k/factorial(k), (k, 0, oo)) = m*exp(m)", "m*exp(m)", "exp(m)"),
    (["p > 1"], "sum(k**(-p), (k, 1, oo)) <= p/(p - 1)", "p/(p - 1)", "1/(p - 1)"),
    ([], "not defined(sum(1/k, (k, 1, oo)))", "1/k", "1/k**2"),
    ([], "not defined(sum(1/(k - 3) - 1/(k - 2), (k, 1, oo)))", "(k, 1,", "(k, 4,"),
    (TERMS, "sum(a[i + 1] - a[i], (i, 1, n)) = a[n + 1] - a[1]", "a[n + 1]", "a[n]"),
    (TERMS, "abs(sum(a[i], (i, 1, n))) <= sum(abs(a[i]), (i, 1, n))", "<=", ">="),
    (TERMS, "sum(a[i], (i, 1, n))**2 <= n*sum(a[i]**2, (i, 1, n))", "n*sum", "sum"),
    ([*TERMS, "a[i] >= 0"], "a[1] <= sum(a[i], (i, 1, n))", "a[i] >= 0", "a[i] >= -1"),
    ([*TERMS, "a[i] > 0"], "sum(log(a[i]), (i, 1, n))/n <= log(sum(a[i], (i, 1, n))/n)", "<=", ">="),
    (TERMS, "log(sum(exp(a[i]), (i, 1, n))) <= max_over(a[i], (i, 1, n)) + log(n)", "max_over", "min_over"),
    (TERMS, "exp(sum(a[i], (i, 1, n))) = product(exp(a[i]), (i, 1, n))", "product", "sum"),
    ([*TERMS, "0 <= a[i] <= 1"], "product(1 - a[i], (i, 1, n)) >= 1 - sum(a[i], (i, 1, n))", "a[i] <= 1", "a[i] <= 9"),
    ([*TERMS, "a[i] > 0", "sum(a[i], (i, 1, n)) = 1"], "sum(-a[i]*log(a[i]), (i, 1, n)) <= log(n)", "<=", "<"),
]
PAIR = ["integer(n, m)", "1 <= m <= n/2"]
COUNTING = [
    (COUNT, "factorial(n) >= sqrt(2*pi*n)*(n/e)**n", ">= sqrt", "<= sqrt"),
    (COUNT, "factorial(n) >= 2*3**(n - 2)", "2*3", "2.1*3"),
    (COUNT, "binomial(2*n, n) <= 4**n/sqrt(pi*n)", "pi*n", "3.2*n"),
    (PAIR, "sum(binomial(n, k), (k, 0, m)) <= exp(n*h2(m/n))", "n/2", "n"),
]
CASES = [pytest.param(*case, id=case[1]) for case in (*LIMITS, *INTEGRALS, *SUMS, *COUNTING)]


@pytest.mark.parametrize(("given", "claim", "old", "new"), CASES)
def test_a_claim_is_proved_and_replays(given, claim, old, new):
    attempt = prove_step(read_claim(claim, given), 60)
    assert attempt.proved
    assert replay(attempt.proof, catalogue.facts()).facts == attempt.facts


@pytest.mark.parametrize(("given", "claim", "old", "new"), CASES)
def test_its_near_miss_is_not(given, claim, old, new):
    changed = claim.replace(old, new, 1), [text.replace(old, new) if old not in claim else text for text in given]
    assert changed != (claim, given)
    assert not prove_step(read_claim(*changed), 0.4).proved


def by_induction(claim, given, **values):
    return prove_step(replace(read_claim(claim, given), reasons=(Reason("induction").where(**values),)), 2)


def test_induction_as_a_reason_starts_where_the_hypotheses_do():
    attempt = by_induction("n**2 <= 2**n", ["integer(n)", "n >= 4"], on=integer("n"))
    assert attempt.proved
    assert "induction" in attempt.rules
    assert not by_induction("n**2 <= 2**n", ["integer(n)", "n >= 2"], on=integer("n")).proved


def test_induction_on_a_real_name_is_an_error_that_says_so():
    assert "integer name" in by_induction("x <= 2**x", ["x >= 0"], on=real("x")).message


def proposed(body):
    context = Context(Search(STRATEGY, {}, Budget(60)))
    return proposals.sympy_antiderivative(Calculus(context, context, real("x")), body), context.budget.spent


def test_sympy_proposes_a_real_antiderivative_or_nothing():
    x = real("x")
    assert float(evaluate(diff(proposed(1 / (x**4 - 4))[0], x), {"x": 1})) == pytest.approx(-1 / 3)
    assert proposed(exp(sin(x)))[0] is None


def test_a_question_that_was_cut_short_leaves_no_trace_in_sympy(monkeypatch):
    body = sin(real("x")) ** 2
    with monkeypatch.context() as patched:
        patched.setattr(proposals, "MAX_CALLS", 50_000)
        assert proposed(body)[0] is None
    proposals._answer.cache_clear()
    first, remembered = proposed(body), proposed(body)
    assert first[0] is not None
    assert first == remembered


def test_common_integrals_and_sums_do_not_load_sympy():
    claims = ["integral(x*exp(-x), (x, 0, oo)) = 1", "sum(1/(k*(k + 1)), (k, 1, oo)) = 1"]
    script = f"""
import sys
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim
print(all(prove_step(read_claim(claim, []), 60).proved for claim in {claims}), "sympy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]
