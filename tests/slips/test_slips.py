"""Suspects, fixes and consequences, from a file to its results."""

import pytest

from symbolic_bounds.checking.findings import Kind
from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.cli.document import entry

PAPER = r"""\documentclass{article}
\usepackage{amsmath,amsthm}
\newtheorem{lemma}{Lemma}
\newcommand{\step}{\eta}
\newcommand{\half}[1]{\frac{#1}{2}}
\newcommand{\sq}[1]{\left(#1\right)^2}
\begin{document}
%s
\end{document}
"""
READ = "Let $a>0$, $b>0$, $L>0$ and $\\step>0$. Then\n"
UNREAD = "Our $a$, $b$, $L$ and $\\step$ obey the peculiar regime of the appendix. Then\n"


@pytest.fixture
def check(tmp_path):
    def check(body, fix=None):
        text = PAPER % body
        (tmp_path / "paper.tex").write_text(fix.applied(text) if fix else text)
        run = check_paper(tmp_path / "paper.tex", lambda steps: [judge(each, Options(timeout=4)) for each in steps])
        assert not any(finding.kind == Kind.SEARCH_FAULT for each in run.results for finding in each.findings)
        return [each for each in run.results if not each.is_inline]

    return check


def chain(*lines):
    return "\\begin{align*}\n" + " \\\\\n&".join(lines) + "\n\\end{align*}\n"


def kinds(findings):
    return [finding.kind for finding in findings]


@pytest.mark.parametrize(
    ("relation", "old", "new"),
    [
        (r"\frac{1}{L} - \frac{L}{2} \cdot \frac{1}{L^2} = \frac{1}{L}", r"\frac{1}{L}", r"\frac{1}{2L}"),
        (r"\sq{a-b} = a^2 + 2ab + b^2", r"a^2 + 2ab + b^2", r"a^2 - 2ab + b^2"),
        (r"(a+b)^2 - (a-b)^2 = 17ab", "17ab", "4ab"),
        (r"\half{\step L} \cdot 2\step = L\step", r"L\step", r"L\step^2"),
        (r"\log a - \log b = \log\frac{b}{a}", r"\frac{b}{a}", r"\frac{a}{b}"),
        (r"a^2 + b^2 \leq 2ab", r"\leq", r"\geq"),
        (r"\frac{a}{L+1} + \frac{b}{L+1} = \frac{a+b}{L}", "{a+b}{L}", "{a+b}{L+1}"),
        (r"e^{a} e^{a} e^{b} = e^{a + b}", "a + b", "2a + b"),
    ],
)
def test_a_refuted_step_gets_a_fix_after_which_it_is_proved(check, relation, old, new):
    body = READ + f"\\[ {relation} \\]"
    (result,) = check(body)
    assert result.verdict == "refuted"
    assert result.fix.applied(PAPER % body) == PAPER % new.join(body.rsplit(old, 1))
    assert check(body, result.fix)[0].verdict == "proved"


def test_an_inequality_gets_the_tight_constant_and_needs_its_hypotheses(check):
    body = r"Let $0<\step\le 1$ and $a>0$. Then \[ \step a - \frac{\step^2}{2} a \ge \step a . \]"
    (result,) = check(body)
    assert result.fix.new.replace(" ", "").startswith((r"\frac{1}{2}\step", r"\le"))
    assert check(body, result.fix)[0].verdict == "proved"


def test_a_step_under_unread_text_is_a_suspect_with_its_witness_and_fix(check):
    body = UNREAD + r"\[ \sq{a-b} + 4ab = a^2 - 2ab + b^2 \]"
    (result,) = check(body)
    assert (result.verdict, kinds(result.suspect)) == ("unknown", [Kind.ONE_EDIT, Kind.FAILS_EVERYWHERE])
    assert result.witness is not None
    shown = entry(result)
    assert shown["suspect"] is True
    assert (shown["fix"]["line"], shown["fix"]["new"]) == (9, "+ 2ab")
    assert "should be" in shown["message"]
    assert check(body, result.fix)[0].verdict == "proved"


def test_one_wrong_line_is_blamed_once_and_does_not_carry(check):
    body = READ + chain("(a+b)(a-b) + 2b^2", "= a^2 - b^2 + 3b^2", "= a^2 + b^2")
    first, second = check(body)
    assert (first.fix.place.line, first.fix.new, first.blamed) == (11, "2b^2", None)
    assert (second.verdict, second.fix, second.blamed) == ("refuted", None, first.place)
    assert kinds(first.consequences) == [Kind.DOES_NOT_CARRY]
    assert [each.verdict for each in check(body, first.fix)] == ["proved", "proved"]


def test_a_slip_that_reaches_the_statement_names_the_results_that_cite_it(check):
    wrong = r"\[ (a+b)^2 - (a-b)^2 = 2ab \]"
    body = rf"""\begin{{lemma}}\label{{first}} Let $a>0$ and $b>0$. Then {wrong} \end{{lemma}}
\begin{{proof}} We have {wrong} \end{{proof}}
\begin{{lemma}}\label{{second}} Let $a>0$. Then \[ a^2 \ge 0 \] \end{{lemma}}
\begin{{proof}} By Lemma~\ref{{first}}, \[ 4a^2 \ge 0 . \] \end{{proof}}
\begin{{lemma}}\label{{third}} Let $a>0$. Then \[ a^3 \ge 0 \] \end{{lemma}}"""
    carries, rested = check(body)[1].consequences
    assert (carries.kind, carries.names) == (Kind.CARRIES, ("lemma `first`",))
    assert (rested.kind, rested.names) == (Kind.RESTED_ON, ("lemma `second`",))


def test_an_edit_with_no_proof_is_no_fix(check):
    (result,) = check(r"\[ (n+1) \Psi_{\undefined} = n \Psi_{\undefined} - \Psi_{\undefined} \]")
    assert result.fix is None
    assert kinds(result.suspect) == [Kind.FAILS_EVERYWHERE, Kind.MAY_BE]
    assert "perhaps `- " in result.message


def test_a_fix_that_only_the_models_can_see_is_found(check):
    body = r"Let $s>0$. Then \[ \frac{d}{ds} \left(\log s - \frac{1}{2s^2}\right) = \frac{1}{s} + \frac{1}{s^2} . \]"
    (result,) = check(body)
    assert result.fix.new.endswith("{s^3}")
    assert check(body, result.fix)[0].verdict == "proved"
