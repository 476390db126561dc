import pytest

import symbolic_bounds as sb
from symbolic_bounds.readers.plain import read_term
from symbolic_bounds.reports import to_latex

STATED = ["laplace(X, m, b)"]


@pytest.mark.parametrize(
    ("claim", "given", "expected"),
    [
        ("E[X] = m", STATED, "proved"),
        ("Var(X) = 2*b**2", STATED, "proved"),
        ("Pr(X >= m + t) = exp(-t/b)/2", [*STATED, "t >= 0"], "proved"),
        ("E[X] = m + b", STATED, "refuted"),
        ("Var(X) = b**2", STATED, "refuted"),
        ("X >= m", STATED, "refuted"),
        ("h(X) = 1 + log(b)", STATED, "refuted"),
        ("E[x, x ~ Laplace(0, b)] = 0", ["b >= 0"], "gap"),
        # The user's own name.
        ("laplace**2 > laplace", ["laplace > 1"], "proved"),
        ("laplace(x, 1) > 0", ["function(laplace)", "laplace(x, 1) > 1"], "proved"),
        ("x > 0", ["laplace: real -> event", "laplace(x)", "x > 1"], "proved"),
    ],
)
def test_claims(verdict, claim, given, expected):
    assert verdict(claim, given) == expected


def test_a_declared_event_makes_nothing_random():
    assert read_term("x", ["laplace: real -> event", "laplace(x)"]) == sb.real("x")


@pytest.mark.parametrize(
    ("before", "display", "expected"),
    [
        (r"Let $X \sim \operatorname{Laplace}(0, b)$. Then", r"\mathbb{E}[X^2] = 2b^2", "proved"),
        (r"% sb: given X \sim \mathrm{Lap}(0, b)", r"\mathbb{E}[X^2] = b^2", "refuted"),
        ("% sb: given function(Lap), Lap(x, y) > 1", r"\mathrm{Lap}(x, y) > 0", "proved"),
        (r"Let $\mathrm{laplace} > 1$. Then", r"\mathrm{laplace}^2 > 1", "proved"),
    ],
)
def test_papers(verdict_in_paper, before, display, expected):
    assert verdict_in_paper(before, display) == expected


def test_python():
    stated = sb.laplace(sb.random("X"), *sb.reals("m b"))
    assert repr(stated) == STATED[0]
    assert to_latex(stated) == r"X \sim \operatorname{Laplace}(m, b)"
