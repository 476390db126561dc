"""The value of every kind of term, against closed forms."""

from fractions import Fraction

import mpmath
import pytest

from symbolic_bounds.language import notation as n
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.notation import E, Pr, drawn, oo
from symbolic_bounds.language.signatures import FUNCTION_ARITIES
from symbolic_bounds.language.sorts import space
from symbolic_bounds.language.terms import node
from symbolic_bounds.numerics.evaluate import evaluate
from symbolic_bounds.readers.plain import read_claim, read_term

A, B = space("A"), space("B")
X, Y, x, y = n.random("X", A), n.random("Y", B), n.point("x", A), n.point("y", B)
alpha, beta, a, b, t = n.reals("alpha beta a b t")
event, count, i = n.event("C", A, B), n.integer("n"), n.integer("i")


def agrees(value, expected, digits=45):
    with mpmath.workdps(digits + 15):
        expected = mpmath.mpf(expected)
        return value == expected or abs(value - expected) <= abs(expected) * mpmath.mpf(10) ** -digits


@pytest.mark.parametrize(
    ("written", "closed_form"),
    [
        ("integral(exp(-x**2), (x, -oo, oo))", "sqrt(pi)"),
        ("integral(min(1, 3*exp(-x**2)), (x, 0, oo))", "sqrt(log(3)) + 3*sqrt(pi)/2*erfc(sqrt(log(3)))"),
        ("integral(abs(sin(x)), (x, 4*pi, 0))", "-8"),
        ("integral(sqrt(log(2/x)), (x, 0, 2))", "sqrt(pi)"),
        ("sum(k/2**k, (k, 1, oo))", "2"),
        ("sum(k, (k, 5, 2)) + product(k, (k, 1, 5)) + max(k*(5 - k), (k, 1, 4))", "126"),
        ("sup(3*t - t**2/2, (t, 0, oo))", "9/2"),
        ("sup(t/(1 + t), (t, 0, oo))", "1"),
        ("inf(2/t + 3*t, (t, 0, 1))", "2*sqrt(6)"),
        ("limit((1 + 2/n)**n, (n, oo))", "exp(2)"),
        ("limit(kl(1/3, 1/3 + h)/h**2, (h, 0))", "9/4"),
        ("limit((2**x - 2)/(x - 1), (x, 1, '+'))", "2*log(2)"),
        ("log(1 + exp(-300))*exp(300)", "1"),
        ("binomial(1/2, 2) + binomial(3, 5) + factorial(4) + 0**0", "199/8"),
        ("0*oo + 1/oo + exp(-oo) + min(oo, 3) + oo**(-1)", "3"),
        ("kl(0, 0) + h2(1) + xlogx(0) + kl(1, 1/2)", "log(2)"),
    ],
)
def test_closed_forms(written, closed_form):
    assert agrees(evaluate(read_term(written.replace("'", '"'))), evaluate(read_term(closed_form)))


@pytest.mark.parametrize("name", sorted(FUNCTION_ARITIES))
def test_every_function_matches_mpmath(name):
    mp = mpmath.mp
    special = {
        "log2": lambda u: mp.log(u, 2),
        "Gamma": mp.gamma,
        "Phi": mp.ncdf,
        "Q": lambda u: mp.ncdf(-u),
        "xlogx": lambda u: u * mp.log(u),
        "h2": lambda u: -u * mp.log(u) - (1 - u) * mp.log(1 - u),
        "kl": lambda u, v: u * mp.log(u / v) + (1 - u) * mp.log((1 - u) / (1 - v)),
        **{"abs": abs, "min": min, "max": max},
    }
    arguments = [Fraction(3, 8), Fraction(1, 4)][: FUNCTION_ARITIES[name]]
    with mpmath.workdps(60):
        expected = (special.get(name) or getattr(mp, name))(*(mp.mpf(float(each)) for each in arguments))
    assert agrees(evaluate(node(name, *arguments)), expected)


@pytest.mark.parametrize(
    "written",
    [
        "oo - oo",
        "oo/oo",
        "1/0",
        "log(0)",
        "(-8)**(1/3)",
        "0**(-2)",
        "2**oo",
        "sin(oo)",
        "0*log(-1)",
        "Gamma(-2)",
        "atanh(1)",
        "indicator(1 < 2 or 1/0 < 2)",
        "sum(k, (k, 1, 5/2))",
        "sum(1/k, (k, 1, oo))",
        "sum((-1)**k, (k, 1, oo))",
        "sup(t, (t, 1, 1))",
        "limit(abs(x)/x, (x, 0))",
    ],
)
def test_undefined_terms_are_errors(written):
    with pytest.raises(InputError, match="is undefined"):
        evaluate(read_term(written))


def test_derivatives():
    assert agrees(evaluate(n.diff(n.diff(t**t, t), t), {"t": 1}), 2)
    assert evaluate(n.diff(t * abs(t), t), {"t": 0}) == 0
    with pytest.raises(InputError, match="kink"):
        evaluate(n.diff(abs(t), t), {"t": 0})


def test_a_statement_with_an_undefined_side_is_false():
    assert evaluate(1 / t <= oo, {"t": 0}) is False
    assert evaluate(~(1 / t > 0), {"t": 0}) is True
    assert evaluate(node("same", 1 / t, n.log(t)), {"t": 0}) is True
    assert evaluate(n.if_else(t > 0, 1 / t, 5), {"t": 0}) == 5


def test_legendre_inverse():
    parabola = n.lam(t, t**2 / 2)
    assert agrees(evaluate(node("legendre_inverse", parabola, oo, 8)), 4)
    assert agrees(evaluate(node("legendre_inverse", parabola, 1, 8)), "8.5")
    assert evaluate(node("legendre_inverse", parabola, oo, -1)) == 0
    assert evaluate(node("legendre", parabola, oo, -3)) == 0


def test_functions_may_be_callables_tables_or_terms():
    P, f = n.distribution("P"), n.function("f")
    mean, law_of_t = E[f(t), drawn(t, P)], {"1/2": "1/4", 2: 0.75}
    for square in (lambda u: u**2, {Fraction(1, 2): "1/4", 2: 4}, n.lam(t, t**2)):
        assert evaluate(mean, {"P": law_of_t, "f": square}) == 3.0625
    assert agrees(evaluate(f(1), {"f": mpmath.exp}), evaluate(n.e))


def test_samples_and_sequences():
    P, s, loss = n.distribution("P", A), n.sequence("s", A), n.function("loss", A)
    total = n.summation(loss(s[i]), (i, 1, count))
    values = {"P": {"low": "3/4", "high": "1/4"}, "loss": {"low": 0, "high": 1}, "n": 3}
    assert evaluate(Pr(total >= 2, drawn(s, P**count)), values) == 10 / 64
    assert evaluate(loss(n.update(s, 2, x)[1:3][2]), {**values, "s": ["low"] * 3, "x": "high"}) == 1
    S = n.random_sequence("S")
    assert evaluate(n.iid(S, 2), {"S": {(u, v): "1/4" for u in (0, 1) for v in (0, 1)}}) is True
    assert evaluate(n.iid(S, 2), {"S": {(0, 0): "1/2", (1, 1): "1/2"}}) is False


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("independent(X, Z)", True),
        ("independent(X, Y, Z)", False),
        ("markov(X, Y, Z)", False),
        ("markov(X, X, Y)", True),
        ("I(X; Y | Z) = log(2)", True),
        ("E[E[X*Y | Z]**2] = 1/8", True),
        ("alphabet(X + Y, 2)", False),
        ("Pr(X = 1 | X + Y >= 1) = 2/3", True),
        ("subgaussian(X, 1/4)", True),
        ("subgaussian(X, 0.24)", False),
        ("Cov(X, X + Y) = Var(X)", True),
    ],
)
def test_statements_about_a_parity(claim, truth):
    table = {(u, v, u ^ v): "1/4" for u in (0, 1) for v in (0, 1)}
    assert evaluate(read_claim(claim, ["random(X, Y, Z)"]).claim, {"X,Y,Z": table}) is truth


def test_named_laws():
    def mean(body, name, *parameters):
        return evaluate(E[body, drawn(t, node(name, *parameters))], digits=20)

    assert mean(t**4, "normal", 0, 2) == 12
    assert agrees(mean(n.indicator(t > 1), "exponential", 2), evaluate(n.exp(-2)), 18)
    assert agrees(mean(2**t, "poisson", 3), evaluate(n.exp(3)), 18)
    assert agrees(mean(n.log(t), "uniform", 0, 1), -1, 18)
    assert agrees(evaluate(n.KL(node("normal", 1, 1), node("normal", 0, 1))), 0.5)


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"alpha": 2}, "no value was given for"),
        ({"alpha": "two +", "X,Y": [[1]]}, "alpha"),
        ({"alpha": None, "X,Y": [[1]]}, "not a number"),
        ({"alpha": 2, "X,Y": [[0.5, 0.4]]}, "add up to 0.9"),
        ({"alpha": 2, "X,Y": [[1.5, -0.5]]}, "negative"),
        ({"alpha": 2, "X,Y": [0.5, 0.5]}, "another length"),
        ({"alpha": 2, "X,Y": [[0.5], [0.25, 0.25]]}, "different lengths"),
    ],
)
def test_bad_values_get_clear_errors(values, complaint):
    with pytest.raises(InputError, match=complaint):
        evaluate(n.sibson(alpha, X, Y), values)
