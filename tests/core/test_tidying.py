"""What a substitution or SymPy leaves, as a person would write it."""

import random
from fractions import Fraction

import pytest

import symbolic_bounds as sb
from symbolic_bounds.deriving.phrasing import phrased
from symbolic_bounds.deriving.tidying import tidy
from symbolic_bounds.language.terms import as_term, node

x, y = sb.reals("x y")


@pytest.mark.parametrize(
    ("messy", "neat"),
    [
        ("(1 + 0)**2", "1"),
        ("(n - 1 + 1)*(-1)*s*m", "-n*s*m"),
        ("-1*n**(-1)", "-1/n"),
        ("exp(-(4*t)*n*t)", "exp(-4*n*t**2)"),
        ("(t/s**2)**2*s**2/2", "t**2/(2*s**2)"),
        ("x - (-1*y)", "x + y"),
        ("x/0", "x/0"),
    ],
)
def test_a_substitution_is_simplified(messy, neat):
    assert repr(tidy(sb.parse(messy))) == neat


def test_what_may_be_infinite_does_not_cancel():
    mean = sb.E[sb.random("X")]
    assert tidy(mean / mean) == mean / mean


def value(term, at):
    if term.op in ("num", "var"):
        return term.data if term.op == "num" else at[term]
    a, *b = (value(arg, at) for arg in term.args)
    return {
        "neg": lambda: -a,
        "add": lambda: a + b[0],
        "mul": lambda: a * b[0],
        "div": lambda: a / b[0],
        "pow": lambda: a ** b[0],
    }[term.op]()


def test_tidying_keeps_the_value():
    rng, compared = random.Random(0), 0

    def term(depth):
        op = rng.choice(["add", "mul", "mul", "div", "neg", "pow"])
        if not depth:
            return rng.choice([x, y, x, y, *map(as_term, (0, 1, 2, -1))])
        rest = {"neg": (), "pow": (rng.choice([-2, -1, 0, 1, 2]),)}.get(op)
        return node(op, term(depth - 1), *((term(rng.randrange(depth)),) if rest is None else rest))

    for _ in range(1500):
        messy, at = term(4), {x: Fraction(rng.randint(-3, 3)), y: Fraction(rng.randint(-9, 9), 4)}
        try:
            expected = value(messy, at)
        except ZeroDivisionError:
            continue
        compared += 1
        assert value(tidy(messy), at) == expected, messy
    assert compared > 700


@pytest.mark.parametrize(
    ("answer", "source", "printed"),
    [
        ("-log(d)/(2*t**2)", "d", "log(1/d)/(2*t**2)"),
        ("a - log(n)", "log(n)", "a - log(n)"),
        ("sqrt(2)*s*sqrt(-log(d))", "d", "s*sqrt(2*log(1/d))"),
        ("sqrt(2*a - 2*log(d))/(2*sqrt(n))", "log(1/d)", "sqrt((a + log(1/d))/(2*n))"),
        ("2*sqrt(v)*sqrt(y)", "v", "2*sqrt(v*y)"),
    ],
)
def test_an_answer_is_phrased_as_in_a_paper(answer, source, printed):
    assert repr(phrased(sb.parse(answer), sb.parse(source))) == printed
