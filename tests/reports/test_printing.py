import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings

from symbolic_bounds.language import notation as sb
from symbolic_bounds.language import signatures
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.language.terms import MAX_DEPTH, number
from symbolic_bounds.readers.latex import read_latex_term
from symbolic_bounds.readers.plain import read_term
from symbolic_bounds.reports import to_latex
from symbolic_bounds.reports.typeset import tex
from symbolic_bounds.reports.typeset.breaking import break_lines
from symbolic_bounds.reports.typeset.formulas import typeset
from symbolic_bounds.reports.typeset.mathml import math
from symbolic_bounds.reports.typeset.metrics import measure
from symbolic_bounds.reports.views.changes import highlighted
from tests.reports.formulas import DECLARED, EVERY_OPERATOR, P, X, Y, a, as_typeset, f, k, n, relations, t, values, x, y

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@quick
@given(values | relations)
def test_plain_notation_reads_back(term):
    assert read_term(to_plain(term), DECLARED) == term


@quick
@given(values | relations)
def test_latex_reads_back(term):
    # A paper has to say what its L and its W mean.
    assume(all(part.op not in ("leakage", "lambertw") for part in term.subterms()))
    assert as_typeset(read_latex_term(to_latex(term), DECLARED)) == as_typeset(term)


@pytest.mark.parametrize(
    ("term", "plain", "latex"),
    [
        (y - (x - t), "y - (x - t)", "y - (x - t)"),
        (-(x**2) / t, "-x**2/t", r"-\frac{x^2}{t}"),
        ((-x) ** 2 * 2, "(-x)**2*2", r"(-x)^2 \cdot 2"),
        (x ** (1 / t), "x**(1/t)", "x^{1/t}"),
        (sb.log(x) * y, "log(x)*y", r"\log(x)\,y"),
        (sb.E[X] ** 2, "E[X]**2", r"(\mathbb{E}[X])^2"),
        (sb.summation(a[k], (k, 1, n)) * x, "sum(a[k], (k, 1, n))*x", r"\biggl(\sum_{k=1}^n a_k\biggr)\,x"),
        (sb.integral(x, (x, 0, x)), "integral(x_1, (x_1, 0, x))", r"\int_0^x x_1 \,dx_1"),
        (sb.real("x1") + sb.real("x_1"), "x1 + x_1", r"\mathrm{x1} + x_1"),
        (sb.real("e") + sb.e, "e + e", r"e + \mathrm{e}"),
        (sb.real("lambda") * sb.real("b", "b_+"), "lambda*b", r"\lambda b_{+}"),
        (sb.named("L", x + y, x + y, latex=r"2#1"), "L(x + y)", "2(x + y)"),
        (sb.E[f(x), sb.drawn(x, sb.law(X))], "E[f(x), x ~ law(X)]", r"\mathbb{E}_{P_X}[f(X)]"),
        # X cannot stand for the bound variable where it also stands for itself.
        (sb.E[f(x) * X, sb.drawn(x, sb.law(X))], "E[f(x)*X, x ~ law(X)]", r"\mathbb{E}_{x\sim P_X}[f(x)\,X]"),
        (
            sb.density(sb.law(X, Y), P * P)(x, y),
            "density(law(X, Y), P*P)(x, y)",
            r"\frac{dP_{XY}}{d(P \otimes P)}(x, y)",
        ),
        (sb.node("legendre_inverse", f, sb.oo, y), "legendre_inverse(f, oo, y)", "f^{*-1}(y)"),
        (number(Fraction(-1, 8)), "-0.125", "-0.125"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_spelling(term, plain, latex):
    assert (to_plain(term), to_latex(term)) == (plain, latex)


def test_every_operator_prints_and_compiles_at_its_estimated_width(paper):
    covered = {part.op for term in EVERY_OPERATOR for part in term.subterms()}
    assert covered >= signatures._FIXED.keys()
    rows = [typeset(term) for term in EVERY_OPERATOR]
    for term, row in zip(EVERY_OPERATOR, rows, strict=True):
        assert "ω" not in to_plain(term)
        ElementTree.fromstring(math(row).replace("&nbsp;", " "))
    boxes = (rf"\setbox0\hbox{{$\displaystyle {tex.row_tex(row)}$}}\typeout{{width \the\wd0}}" for row in rows)
    widths = re.findall(r"^width ([\d.]+)pt", paper("x\n" + "\n".join(boxes)).log, re.MULTILINE)
    misses = {
        tex.row_tex(row): (round(measure(row).width), width)
        for row, width in zip(rows, widths, strict=True)
        if measure(row).width != pytest.approx(float(width), abs=4, rel=0.05)
    }
    assert not misses


def test_the_deepest_term_and_the_longest_number_print():
    term = x
    while term.depth < MAX_DEPTH - 1:
        term = sb.exp(term)
    assert to_plain(term).count("exp") == to_latex(term).count("exp") == MAX_DEPTH - 2
    assert len(to_plain(number(10**5000))) == 5001


def test_nested_brackets_take_no_exponential_time():
    horner = x
    for _ in range(40):
        horner = 1 - x * (horner + 1) ** 2
    assert to_latex(horner).count("^2") == 40


def test_a_line_breaks_outside_brackets_when_it_can():
    part = sb.exp(x + y + t + 1)
    lines = break_lines(typeset(part + part + part), 200).lines
    assert [tex.row_tex(line.row).count("exp") for line in lines] in ([2, 1], [1, 2])
    assert tex.row_tex(lines[1].row).startswith(r"+\exp")


def test_any_character_is_safe_as_text(paper):
    source = tex.escape("".join(map(chr, [*range(0x400), *range(0x2000, 0x2300), 0x4E2D, 0x1F600, 0xD800])))
    assert "Missing character" not in paper(source.replace("]}", "]} ")).log


@pytest.mark.parametrize(
    ("left", "right", "marked"),
    [
        (2 * sb.exp(x) + y, 2 * sb.exp(t) + y, ("2*exp(«x») + y", "2*exp(«t») + y")),
        (x - y, x - y - t, ("x - y", "x - y - «t»")),
        (sb.E[X * x], sb.E[X * y], ("E[X*«x»]", "E[X*«y»]")),
        (x / y, t, ("«x/y»", "«t»")),
    ],
    ids=str,
)
def test_what_changes_is_marked(left, right, marked):
    assert tuple(map(to_plain, highlighted(left, right))) == marked
