"""What `check` shows of a paper: in the terminal, to an editor, and on a pull request."""

import json
import re
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.findings import Finding, Fix, Kind
from symbolic_bounds.checking.results import CheckedPaper, Result, Run, Verdict
from symbolic_bounds.cli.annotations import show_github
from symbolic_bounds.cli.paper import show_run
from symbolic_bounds.language.errors import Place

DOCS = Path(sb.__file__).parents[1] / "docs"
PAPER = r"""\documentclass{article}
\begin{document}
\begin{lemma}\label{lem:gap}
\[ 2\theta + c \le 3\theta + c \]
\end{lemma}
\begin{lemma}[Squares]\label{lem:squares}
Let $a, b > 0$. Then \[ 2ab \le a^2 + b^2 \]
\end{lemma}
\begin{proof}
\[ (a - b)^2 = a^2 - 2ab + b^2 \label{eq:square} \]
\end{proof}
\section{More}\label{sec:more}
Let $x > 0$. Then
\[ x + 1 \le x \]
\[ \foo y \le 1 \]
\[ \foo z \le 1 \]
\end{document}
"""


@pytest.fixture
def paper(cli):
    Path("p.tex").write_text(PAPER)


def lines_of(outcome):
    return [step["line"] for step in outcome.steps.values()]


def test_the_worst_comes_first_then_theorems_then_the_undecided(cli, paper):
    status, out, _ = cli("check", "p.tex")
    marks = ["p.tex:14:10: refuted", "p.tex:4:16: gap", "p.tex:6:1: proved: Squares", "2 of 6 steps are undecided"]
    assert status == 1 and out.startswith(marks[0])
    assert sorted(marks, key=out.index) == marks
    source, caret = out.splitlines()[1:3]
    assert source.endswith(r"\[ x + 1 \le x \]") and caret.count("^") == 3
    assert re.search(r"2  could not be read\n +2  `\\foo` is not defined", out)
    assert "p.tex:16" not in out and "p.tex:16" in cli("check", "p.tex", "--verbose").out
    assert "p.tex:16" in cli("check", "p.tex", "--strict").out
    assert "Squares" not in cli("check", "p.tex", "--quiet").out


def test_a_theorem_points_to_the_slip_in_its_proof(cli):
    theorem = r"\begin{lemma}\label{a} The method converges. \end{lemma}"
    Path("p.tex").write_text(theorem + "\n\\begin{proof} Let $x > 0$. Then \\[ x + 1 \\le x \\] \\end{proof}")
    assert "p.tex:1:1: unknown: [a]  (see line 2)" in cli("check", "p.tex").out


def run_of(*results):
    run = Run(results)
    return replace(run, papers=(CheckedPaper(Path("p.tex"), None, None, run),))


def test_a_suspect_is_shown_once_with_the_caret_under_its_fix(cli, capfd):
    line = "\tword " * 40 + r"好 $x = \frac{1}{L}$" + " word" * 40
    Path("p.tex").write_text(line)
    fix = Fix(Place("p.tex", 1, line.index("L") + 1), "L", "2L")
    slip = Result("a", Place("p.tex", 1, 5), Verdict.UNKNOWN, suspect=(Finding(Kind.ONE_EDIT),), fix=fix)
    show_run(run_of(Result("b", Place("p.tex", 2, 1), Verdict.UNKNOWN, blamed=slip.place), slip))
    head, source, caret, *rest = capfd.readouterr().out.splitlines()
    assert head.startswith("p.tex:1:5: suspect") and len(source) < 130
    assert caret.index("^") == source.index("L") + 1  # one character before it is two cells wide
    assert "\n".join(rest).count("`L` should be `2L`") == 1
    assert "p.tex:2:1 fails through this slip" in "\n".join(rest) and "1 of the unknown is a suspect" in rest[-1]


def test_a_long_paper_tells_its_faults_as_they_come(cli):
    Path("p.tex").write_text("Let $x > 0$. Then \\[ x + 1 \\le x \\]\n\\section{B}" + "\\[ \\foo \\le 1 \\]\n" * 25)
    assert cli("check", "p.tex").err.startswith("so far: refuted at p.tex:1:")


@pytest.mark.parametrize(
    ("part", "lines"), [("::lem:squares", [7, 10]), ("::eq:square", [10]), (":10-14", [10, 14]), (":14", [14])]
)
def test_a_part_is_checked_in_the_whole_papers_context(cli, paper, part, lines):
    whole, outcome = cli("check", "p.tex", "--json").steps, cli("check", f"p.tex{part}", "--json")
    assert lines_of(outcome) == lines and outcome.status == (14 in lines)
    for name, step in outcome.steps.items():
        assert (step["verdict"], step["given"]) == (whole[name]["verdict"], whole[name]["given"])
    assert [each["label"] for each in json.loads(outcome.out)["theorems"]] == ["lem:squares"] * (7 in lines)


def test_only_the_selected_part_is_judged(cli, paper):
    from symbolic_bounds.checking.running.runner import check

    heard = []
    check("p.tex::lem:squares", cache=False, on_result=heard.append)
    assert {each.place.line for each in heard} == {7, 10}


def test_lines_of_a_chapter_have_the_context_of_the_main_file(cli):
    Path("main.tex").write_text("\\documentclass{article}\\begin{document}Let $x > 1$.\n\\input{part}\\end{document}")
    Path("part.tex").write_text("Then\n\\[ x^2 > x \\]")
    (step,) = cli("check", "part.tex:2", "--main", "main.tex", "--json").steps.values()
    assert step["verdict"] == "proved"


@pytest.mark.parametrize(
    ("part", "words"),
    [("::lem:square", "did you mean lem:squares"), ("::sec:more", "neither"), (":1-2", "no step"), (":9-3", "FIRST")],
)
def test_a_part_that_is_not_there_is_an_error(cli, paper, part, words):
    status, _, err = cli("check", f"p.tex{part}")
    assert status == 2 and words in err


def test_annotations_for_a_pull_request(cli, paper):
    status, out, _ = cli("check", "p.tex", "--format", "github")
    first, second, notice = out.splitlines()
    assert status == 1 and first.startswith("::error file=p.tex,line=14,col=") and "title=gap::" in second
    assert notice.startswith("::notice title=symbolic-bounds::2 proved, 2 unknown, 1 gap, 1 refuted. 2 of 6 steps")


def test_no_text_can_end_an_annotation(capsys):
    words = Finding(Kind.NOTE, text="5%0A\r\n::error::x")
    show_github(run_of(Result("a", Place("a,b:c.tex", 1, 2), Verdict.GAP, findings=(words,))), strict=False)
    expected = "::error file=a%2Cb%3Ac.tex,line=1,col=2,endColumn=2,title=gap::5%250A%0D%0A::error::x"
    assert capsys.readouterr().out.splitlines()[0] == expected


def test_the_documented_editor_task_matches_what_watch_prints(cli, paper):
    block = re.search(r'title="\.vscode/tasks\.json"\n(.*?)```', (DOCS / "editors.md").read_text(), re.DOTALL)
    (task,) = json.loads(block[1])["tasks"]
    pattern, background = task["problemMatcher"]["pattern"], task["problemMatcher"]["background"]
    command = [sys.executable, "-m", "symbolic_bounds", *task["args"]]
    Path("p.tex").rename("paper.tex")

    def problems(process):
        lines = []
        while not re.search(background["endsPattern"], line := process.stdout.readline()):
            assert line
            lines.append(line.rstrip("\n"))
        found = filter(None, (re.search(pattern["regexp"], line) for line in lines))
        return lines, [tuple(each[pattern[key]] for key in ("file", "line", "severity")) for each in found]

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            assert problems(process)[1] == [("paper.tex", "14", "error"), ("paper.tex", "4", "error")]
            Path("paper.tex").write_text(PAPER.replace("x + 1", "x - 1"))
            lines, found = problems(process)
            assert found == [("paper.tex", "4", "error")]
            assert any(re.search(background["beginsPattern"], line) for line in lines)
        finally:
            process.send_signal(signal.SIGTERM)
