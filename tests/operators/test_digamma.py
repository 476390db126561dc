import pytest
import sympy

import symbolic_bounds as sb
from symbolic_bounds.reports import to_latex

INCREASES = r"\operatorname{digamma}(x) < \operatorname{digamma}(y)"


@pytest.mark.parametrize(
    ("claim", "given", "expected"),
    [
        ("digamma(x) < digamma(y)", ["0 < x", "x < y"], "proved"),
        ("digamma(x + 1) = digamma(x) + 1/x", ["x > 0"], "proved"),
        ("digamma(x) < log(x)", ["x > 0"], "proved"),
        ("limit(digamma(x), (x, oo)) = oo", [], "proved"),
        ("digamma(x) >= digamma(y)", ["0 < x", "x < y"], "refuted"),
        ("digamma(x) < digamma(y)", ["x < y", "not integer(x)", "y > 0"], "refuted"),  # across a pole
        ("digamma(x + 1) = digamma(x) + 1/(x + 1)", ["x > 0"], "refuted"),
        ("digamma(x) < digamma(x + 1)", ["x >= 0"], "gap"),
        ("digamma(-1) = digamma(-1)", [], "gap"),
        # The user's own name.
        ("digamma**2 > digamma", ["digamma > 1"], "proved"),
        ("digamma(x) < digamma(y)", ["function(digamma)", "0 < x", "x < y"], "refuted"),
        ("digamma(0) = digamma(0)", ["function(digamma)"], "proved"),
    ],
)
def test_claims(verdict, claim, given, expected):
    assert verdict(claim, given) == expected


@pytest.mark.parametrize(
    ("before", "display", "expected"),
    [
        ("% sb: given 0 < x, x < y", INCREASES, "proved"),
        ("% sb: given function(digamma), 0 < x, x < y", INCREASES, "refuted"),
        ("% sb: given 0 < x, x < y", r"\psi(x) < \psi(y)", "unknown"),
        ("% sb: given digamma > 1, x > 0", r"\mathrm{digamma}(x + 1) > x + 1", "proved"),
        (r"Let $\mathrm{digamma} > 1$. Then", r"\mathrm{digamma}^2 > \mathrm{digamma}", "proved"),
        (r"Let $\mathrm{digamma}(x) = -x$ and $x > 0$. Then", r"\mathrm{digamma}(x) < 0", "proved"),
    ],
)
def test_papers(verdict_in_paper, before, display, expected):
    assert verdict_in_paper(before, display) == expected


def test_python():
    term = sb.digamma(sb.real("x"))
    assert term == sb.as_term(sympy.digamma(sympy.Symbol("x")))
    assert to_latex(term) == r"\operatorname{digamma}(x)"
    with pytest.raises(sb.InputError):
        sb.as_term(sympy.polygamma(1, sympy.Symbol("x")))
