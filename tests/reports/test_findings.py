"""Findings and witnesses are data, and the views word them."""

import pickle
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from symbolic_bounds.checking.findings import Finding, Kind, noted
from symbolic_bounds.checking.results import Options, Result, Verdict
from symbolic_bounds.checking.steps.judge import judge, judge_briefly
from symbolic_bounds.language.errors import Place
from symbolic_bounds.language.notation import random, reals
from symbolic_bounds.language.statements import Step
from symbolic_bounds.language.terms import INFINITY, Term
from symbolic_bounds.language.witnesses import Assignment, Compound, Shape, Witness
from symbolic_bounds.readers.plain import read_claim
from symbolic_bounds.reports.latex.writer import Writer
from symbolic_bounds.reports.views.inline import plain_text
from symbolic_bounds.reports.views.reasons import findings
from symbolic_bounds.reports.views.values import assignments
from symbolic_bounds.reports.views.wording import findings_text, value_text

x, y = reals("x y")
PAPER = r"""\documentclass{article}\newtheorem{theorem}{Theorem}
\begin{document}
\begin{theorem}[Squares]\label{thm:sq} Let $x$ be real. Then \[ x^2 \ge 0 \] \end{theorem}
\begin{theorem}[Slip] Let $x>0$. Then \[ x^2 \ge x \] \end{theorem}
%s
\end{document}
"""


def witness(claim, *given):
    return judge_briefly(read_claim(claim, list(given)), Options()).witness


def test_a_refutation_holds_numbers_and_terms_and_survives_a_pickle():
    result = judge(read_claim("x**2 >= x", ["x > 0"]), Options(timeout=60))
    failure, remedy = pickle.loads(pickle.dumps(result)).findings
    assert (failure.kind, remedy) == (Kind.FAILS, Finding(Kind.HOLDS_IF, (x >= 1,)))
    assert failure.witness == result.witness
    assert result.witness.point == (((x,), Fraction(1, 2)),)
    assert result.witness.sides == (Fraction(1, 4), Fraction(1, 2))
    assert (result.witness.values, result.witness.left, result.witness.right) == ({"x": "1/2"}, "1/4", "1/2")
    assert result.message == "it fails at x = 1/2: the left side is 1/4 and the right side is 1/2; it holds if x >= 1"
    assert Writer(400.0).prose(findings(result)).startswith(r"It fails; it holds if $x \ge 1$. Take $x = ")


@pytest.mark.parametrize(
    ("claim", "fault"),
    [(x <= 0, "exceeds"), (x < 0, "is not below"), (x >= 0, "is less than"), (x > 0, "is not above")],
    ids=str,
)
def test_a_counterexample_says_what_goes_wrong(claim, fault):
    found = Witness((), claim, (Fraction(1), Fraction(2)))
    remedy = Finding(Kind.HOLDS_RELATED, (x >= 0, x <= 0))
    prose = findings(Result("a", Place(), Verdict.REFUTED, Step("a", (), claim), findings=(remedy,), witness=found))
    assert f"which {fault} the right side" in plain_text(prose)
    assert Writer(400.0).prose(prose).startswith(r"It holds with $\ge$ for $\le$.")


def test_a_large_law_is_a_table_or_is_counted():
    def law(size):
        masses = [Fraction(2 * k, size * (size + 1)) for k in range(1, size + 1)]
        return Writer(400.0).prose(
            assignments(
                [
                    Assignment(
                        (random("X").args[0],),
                        Compound(Shape.LAW, tuple(zip(map(Fraction, range(size)), masses, strict=True))),
                    )
                ]
            )
        )

    assert r"\begin{cases}" in law(4)
    assert law(200) == "$X$ with a law on 200 points (too long to list here)"


def test_an_infinite_side_is_a_term():
    found = witness("E[X**2] < oo", "random(X)", "E[abs(X)] < oo")
    assert (found.sides, found.left) == ((INFINITY, INFINITY), "oo")


def test_the_sides_have_digits_enough_to_differ():
    found = witness("1 - exp(-40) >= 1")
    assert Fraction(found.left) < Fraction(found.right)


def test_a_small_law_is_a_phrase():
    found = witness("E[X**2] <= E[X]**2", "random(X)")
    ((_, law),) = found.point
    assert law.shape == Shape.LAW and sum(mass for _, mass in law.parts) == 1
    half = Fraction(1, 2)
    coin = Assignment(found.point[0].names, Compound(Shape.LAW, ((Fraction(1), half), (Fraction(0), half))))
    assert plain_text(assignments([coin])) == "X uniform on {0, 1}"
    assert Witness((coin,)).values == {"X": "{0: 1/2, 1: 1/2}"}


@pytest.mark.parametrize("text", ["-3/4", "10**(-9)", "15*10**(-10)", "1 - 3*10**(-9)", "-7/3*10**20"])
def test_an_exact_number_is_written_exactly(text):
    assert value_text(eval(text.replace("10", "Fraction(10)", 1).replace("/", "/Fraction(1)/"))) == text


def test_every_kind_and_shape_has_words_of_its_own():
    full = Finding(Kind.NOTE, (x > 0, x >= 0, y), ("lemma",), 3, "so", Witness((Assignment((x,), Fraction(1)),), x > 0))
    assert len({findings_text([replace(full, kind=kind)]) for kind in Kind}) == len(Kind)
    pairs = (("a", "b"),) * 3
    # A law is written as a table, and a matrix as the sequence of its rows.
    assert len({value_text(Compound(shape, pairs)) for shape in Shape}) == len(Shape) - 2


def test_a_note_that_looks_like_our_words_stays_text():
    result = Result("a", Place(), Verdict.UNKNOWN, Step("a", (), x > 0), findings=noted("it holds if x > 0", "", "{0}"))
    assert result.message == "it holds if x > 0; {0}"
    assert not any(isinstance(part, Term) for part in findings(result))


def test_check_gives_each_theorem_one_line(cli):
    Path("p.tex").write_text(PAPER % "")
    out = cli("check", "p.tex").out
    assert out.splitlines()[-4:-2] == ["p.tex:3:1: proved: Squares [thm:sq]", "p.tex:4:1: refuted: Slip"]
    assert out.count("Squares") == 1


@pytest.mark.parametrize("command", ["explain", "latex"])
def test_a_missing_input_is_an_error(cli, command):
    Path("p.tex").write_text(PAPER % r"\input{nowhere}")
    status, _, err = cli(command, "p.tex")
    assert status == 2 and "p.tex:5:1: error: `nowhere` was not found" in err
