"""Finite sets and mass functions: each kind of step is proved, and its near misses are not."""

import json
from pathlib import Path
from random import Random

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search
from symbolic_bounds.readers.plain import read_claim
from symbolic_bounds.reports.typeset.formulas import to_latex

SETS = ["finite_set(S, T)", "function(f, g, h)"]
MASSES = [*SETS, "function(p, q)", "pmf(p, S)", "pmf(q, S)"]
POSITIVE = [*MASSES, "forall(x in S, q(x) > 0)"]
VARIABLES = [*SETS, "random(X, Y)", "X in S", "Y in T"]
SUPPORTED = [*VARIABLES, "forall(x in S, Pr(X = x) > 0)"]
SIGNS = [*SETS, "integer(n)", "n >= 1", "iid(s, n)", "rademacher(s[1])", "r > 0"]
SIGNS += ["forall(x in S, sum(h(x, i)**2, (i, 1, n)) <= r**2)"]
JOINT = "Pr(X = x and Y = y)"
# A template, what makes it true, what makes it false, and the hypotheses.
PAIRS = [
    ("sum(f(x) + c, x in S) = sum(f(x), x in S) + {}", "c*size(S)", "c", SETS),
    ("sum(f(x)*sum(h(x, y), y in T), x in S) = sum(sum(f({})*h(x, y), x in S), y in T)", "x", "y", SETS),
    ("sum(indicator(x = {0})*f(x), x in S) = f({0})", "a", "b", [*SETS, "a in S"]),
    ("f({}) <= max(f(x), x in S)", "a", "b", [*SETS, "a in S"]),
    ("max(f(x) + g(x), x in S) {} max(f(x), x in S) + max(g(x), x in S)", "<=", ">=", SETS),
    ("g(argmin(f(x), x in S)) - min(g(x), x in S) <= {}*max(abs(f(x) - g(x)), x in S)", "2", "1", SETS),
    ("exists(x in S, f(x) {} sum(f(y), y in S)/size(S))", ">=", ">", SETS),
    ("product(1 - p(x), x in S) <= exp(-{}*sum(p(x), x in S))", "1", "2", MASSES),
    ("sum(p(x)*exp(f(x)), x in S) {} 0", ">", "<=", MASSES),
    ("sum(xlogy(p(x), {}), x in S) >= 0", "p(x)/q(x)", "q(x)/p(x)", POSITIVE),
    ("sum(abs(p(x) - q(x)), x in S)/{} = 1 - sum(min(p(x), q(x)), x in S)", "2", "1", MASSES),
    ("sum(p(x)**a*q(x)**({} - a), x in S) <= 1", "1", "3/4", [*POSITIVE, "0 < a < 1/2"]),
    ("f(sum(p(x)*x, x in S)) {} sum(p(x)*f(x), x in S)", "<=", ">=", [*MASSES, "convex(f)"]),
    ("sum(Pr(X = x), x in {}) = 1", "S", "T", VARIABLES),
    (f"sum({JOINT}, y in T) = Pr({{}} = x)", "X", "Y", VARIABLES),
    ("E[h(X, Y)] = sum({}*h(x, y), x in S, y in T)", JOINT, "Pr(X = x)*Pr(Y = y)", VARIABLES),
    (f"H({{}}) = -sum(xlogy({JOINT}, Pr(Y = y | X = x)), x in S, y in T)", "Y | X", "X | Y", VARIABLES),
    ("leakage(X, Y) = log(sum(max({}, x in S), y in T))", "Pr(Y = y | X = x)", JOINT, SUPPORTED),
    ("sum(Pr(K = k), (k, 1, {})) = 1", "n", "n - 1", ["integer(n)", "K: random(integer)", "1 <= K <= n"]),
    ("I(X; Y) <= log(size(T))/{}", "1", "2", VARIABLES),
    ("TV(law(X), law(Z)) = sum(abs(Pr(X = x) - Pr(Z = x)), x in S)/{}", "2", "1", [*VARIABLES, "random(Z)", "Z in S"]),
    ("Pr(exists(x in S, h(x, Z) > 0)) <= {}(Pr(h(x, Z) > 0), x in S)", "sum", "max", [*SETS, "random(Z)"]),
    ("E[max(sum(s[i]*h(x, i), (i, 1, n)), x in S)] <= r*sqrt({}*log(size(S)))", "2", "1", SIGNS),
]


def failure(step, depth=0.2):
    search = Search(Problem(step.hypotheses, step.claim))
    found = search.screen(30)
    found = found if found.counterexample or found.undefined or not depth else search.deepen(30, depth)
    return found.counterexample or found.undefined


def is_proved(step, work):
    return prove_step(step, 60, work=work).proved


@pytest.mark.parametrize(("template", "right", "wrong", "given"), PAIRS)
def test_a_step_is_proved_and_its_near_miss_refuted(template, right, wrong, given):
    true, false = (read_claim(template.format(part), given) for part in (right, wrong))
    assert is_proved(true, 20_000)
    assert failure(false).undefined is None
    assert not is_proved(false, 250)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("sum(p(x)*log(p(x)), x in S) <= 0", MASSES),  # a zero mass
        ("sum(xlogy(p(x), p(x)/q(x)), x in S) >= 0", MASSES),
        ("forall(x in S, sum(Pr(Y = y | X = x), y in T) = 1)", VARIABLES),
        ("max(a[i], (i, 1, n)) >= min(a[i], (i, 1, n))", ["sequence(a)", "integer(n)"]),  # an empty range
        ("sum(sum(c, (j, 1, m)), (i, 1, n)) = c*m*n", ["integer(m, n)"]),
        ("sum(indicator(a[i] = a[1]), (i, 1, n)) = 1", ["sequence(a)", "integer(n)", "n >= 1"]),  # a repeated element
    ],
)
def test_an_edge_case_is_found(claim, given):
    step = read_claim(claim, given)
    assert failure(step) is not None
    assert not is_proved(step, 250)


def random_term(random, names, depth):
    """Two spellings of one value, but for a slip now and then."""
    if depth == 0 or not (roll := random.randrange(7)):
        leaf = random.choice(["c", "2", *(f"f({x})" for x in names), *(f"h({x}, {y})" for x in names for y in names)])
        return leaf, leaf if random.random() < 0.93 else "c"
    if roll < 3:
        (a, b), (c, d) = (random_term(random, names, depth - 1) for _ in range(2))
        return f"({a} {'+*'[roll - 1]} {c})", f"({d} {'+*'[roll - 1]} {b})"
    x, y, where = f"x{depth}", f"y{depth}", random.choice("ST")
    (a, b), (c, d) = random_term(random, [*names, x], depth - 1), random_term(random, names, 0)
    if roll == 3:
        return f"sum({c}*{a}, {x} in {where})", f"({d}*sum({b}, {x} in {where}))"
    if roll == 4:
        return (
            f"sum({c} + {a}, {x} in {where})",
            f"({d}*size({random.choice(where * 3 + 'S')}) + sum({b}, {x} in {where}))",
        )
    if roll == 5:
        return f"max({a} + {c}, {x} in {where})", f"({d} + max({b}, {x} in {where}))"
    a, b = random_term(random, [*names, x, y], depth - 1)
    return f"sum({a}, {x} in S, {y} in {where})", f"sum({b}, {y} in {where}, {x} in S)"


def test_no_random_identity_is_both_proved_and_refuted():
    random, seen = Random(0), set()
    for _ in range(24):
        step = read_claim(" = ".join(random_term(random, [], 2)), SETS)
        seen.add((is_proved(step, 400), failure(step, depth=0) is not None))
    assert (True, True) not in seen
    assert {(True, False), (False, True)} <= seen


def test_a_witness_lists_the_set_and_tabulates_the_masses():
    values = failure(read_claim("sum(p(x)**2, x in S) <= 1/size(S)", MASSES)).values
    assert values["S"] == "{0, 1}"
    assert values["p"] in ("{0: 1, 1: 0}", "{0: 0, 1: 1}")


def test_each_claim_of_the_set_prints_as_it_reads():
    for line in (Path(__file__).parents[1] / "data/claims/fresh-sets.jsonl").read_text().splitlines():
        record = json.loads(line)
        claim = read_claim(record["claim"], record["given"]).claim
        assert read_claim(repr(claim), record["given"]).claim == claim, record["id"]


def test_the_python_form_is_the_plain_one():
    S, x, f = sb.finite_set("S"), sb.real("x"), sb.function("f")
    claim = sb.summation(f(x), (x, S)) <= sb.size(S) * f(sb.argmax(f(x), (x, S)))
    assert claim == read_claim("sum(f(x), x in S) <= size(S)*f(argmax(f(x), x in S))", SETS).claim
    assert to_latex(claim.args[0]) == r"\sum_{x\in S} f(x)"
    assert (sb.size(S) >= 1) in sb.Theorem("t", claim=claim).given


@pytest.mark.parametrize(
    ("claim", "given", "message"),
    [
        ("S = T", SETS, "is a set"),
        ("size(x) = 1", SETS, "a set is expected"),
        ("sum(x, x in F) = 1", ["F: set(real)"], "may be infinite"),
        ("x > 0", [*SETS, "random(S)"], "declared as a set too"),
    ],
)
def test_a_misused_set_is_an_error(claim, given, message):
    with pytest.raises(sb.InputError, match=message):
        read_claim(claim, given)
