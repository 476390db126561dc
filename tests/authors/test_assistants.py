"""Hypotheses from outside a paper: `--suggest`, and an assistant's answers over MCP."""

import asyncio
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from symbolic_bounds.checking.papers.suggesting import questions
from symbolic_bounds.checking.papers.trying import Flaw
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.running.advising import answer, quoted_at, trial_of
from symbolic_bounds.checking.running.named_papers import NamedPaper
from symbolic_bounds.checking.running.runner import Execution
from symbolic_bounds.language.errors import InputError

PAPER = r"""\documentclass{article}
\begin{document}
\begin{lemma}\label{lem:step}
Let $L > 0$ and $\eta > 0$. Our $\eta$ never outgrows
the reciprocal of $L$, a non-negative small thing. % a remark to ourselves
\[ L \eta^2 \le \eta \]
\end{lemma}
\end{document}
"""
QUOTE = r"$\eta$ never outgrows the reciprocal of $L$"


def test_suggestions_can_be_pasted_and_prove_what_they_say(cli):
    Path("p.tex").write_text(
        "\\[ 2\\theta + c \\le 3\\theta + c \\]\n\\[ \\theta + c \\le 4\\theta + c \\]\n"
        "\\section{B}\n\\[ \\mathrm{foo}(x) \\le \\baz x \\]\n\\section{C}\n\\[ y > 0 \\]"
    )
    printed = cli("check", "p.tex", "--suggest").out.rpartition("\n\n")[2]
    assert printed.splitlines()[1:] == ["p.tex:1: % sb: given theta > 0 % proves 2 steps"]
    assert cli("check", "p.tex:1", "--suggest").out.endswith(printed)
    Path("notes").write_text(printed)
    assert json.loads(cli("check", "p.tex", "--hypotheses", "notes", "--json").out)["summary"]["proved"] == 2


def test_a_suggestion_repeats_what_the_text_says_of_its_names(cli):
    """As a comment it overrides that."""
    Path("p.tex").write_text(
        r"Let $x < y$. Then \[ x \theta \le y \theta \]"
        + "\n\\section{B}\n"
        + r"Let $a \ne 1$ and $b > 2$. Then \[ a < a b \]"
    )
    printed = cli("check", "p.tex", "--suggest").out.rpartition("\n\n")[2]
    Path("notes").write_text(printed)
    assert cli("check", "p.tex", "--hypotheses", "notes", "--strict").status == 0, printed


def test_the_question_that_blocks_most_comes_first(cli):
    Path("p.tex").write_text(r"\[ R_a(x, y) \le \|u\|_1 \] \[ R_a(y, x) \le 2 \] \[ S_b(z, w) \le 1 \]")
    asked = questions(trial_of(NamedPaper(Path("p.tex")), None, Options(timeout=1), Execution(jobs=1)))
    assert [(each.about[0], len(each.steps)) for each in asked] == [("R", 2), ("S", 1)]


def tried(text, directive, quote=QUOTE):
    Path("p.tex").write_text(text)
    paper = NamedPaper(Path("p.tex"))
    trial = trial_of(paper, None, Options(timeout=2), Execution(jobs=1))
    return answer(trial, paper, Path("answers"), next(iter(trial.results)), directive, quote)[1]


@pytest.mark.parametrize(
    ("directive", "flaw"),
    [
        (r"given L \eta^2 \le \eta", Flaw.RESTATES),
        ("given eta > L*eta**2", Flaw.RESTATES),
        ("given 2*(L*eta**2) + 1 <= 2*eta", Flaw.RESTATES),
        ("given eta*(1 - L*eta) >= 0", Flaw.RESTATES),
        ("given L*eta**2 <= c, c <= eta", Flaw.RESTATES),
        ("given forall(t > 0, L*t**2 <= t)", Flaw.RESTATES),
        ("given eta < 0", Flaw.CONTRADICTS),
        ("given eta + L < 0", Flaw.CONTRADICTS),
        ("given z > 0", Flaw.IDLE),
    ],
)
def test_answers_that_are_refused(cli, directive, flaw):
    assert tried(PAPER, directive).flaw == flaw
    assert not Path("answers").exists()


def test_a_definition_may_not_restate_the_step_but_may_prove_it(cli):
    text = PAPER.replace(r"L \eta^2 \le \eta", r"R \le 2 \eta")
    assert tried(text, "let R = 2*eta").flaw == Flaw.RESTATES
    assert [each.verdict for each in tried(text, "let R = eta").changed] == ["proved"]
    assert "let R = eta" in cli("check", "p.tex", "--hypotheses", "answers").out


def test_a_definition_may_not_replace_the_texts_own(cli):
    text = PAPER.replace(r"L \eta^2 \le \eta", r"R \le 2 \eta").replace("Our", r"Let $R = 3 \eta$. Our")
    assert tried(text, "let R = eta").flaw == Flaw.IDLE
    Path("other.tex").write_text(r"Let $R = 3 \eta$.")
    assert tried(text.replace(r"Let $R = 3 \eta$.", r"\input{other}"), "let R = eta").flaw == Flaw.CONTRADICTS


def test_a_line_pasted_with_no_break_spaces_is_read(cli):
    Path("p.tex").write_text(PAPER)
    Path("notes").write_text(
        "p.tex:6: % sb: given 0 < eta <= 1/L, L > 0 % proves 1 step".replace(" ", "\xa0"), encoding="utf-8"
    )
    assert cli("check", "p.tex", "--hypotheses", "notes", "--strict").status == 0


def test_an_answer_lifts_no_doubt_and_so_refutes_nothing_that_unread_text_may_save(cli):
    assert tried(PAPER, "given L < 100").flaw is None
    assert cli("check", "p.tex", "--hypotheses", "answers").status == 0


@pytest.mark.parametrize("quote", ["eta is small", "a remark to ourselves", "negative small thing", "Our"])
def test_a_quote_must_be_words_of_the_text(cli, quote):
    Path("p.tex").write_text(PAPER)
    assert quoted_at(NamedPaper(Path("p.tex")), QUOTE).line == 4
    with pytest.raises(InputError):
        quoted_at(NamedPaper(Path("p.tex")), quote)


def test_a_client_drives_the_server(tmp_path):
    from mcp import Client, StdioServerParameters

    root, outside = tmp_path / "root", tmp_path / "outside.tex"
    root.mkdir()
    outside.write_text("\\[ 17 < 18 \\]")
    (root / "p.tex").write_text(PAPER)
    (root / "p.tex.hypotheses").write_text("% kept from before")
    (root / "link.tex").symlink_to(outside)
    (root / "inputs.tex").write_text(r"\input{../outside} \input{link}")
    (root / "q.tex").write_text(PAPER)
    (root / "q.tex.hypotheses").symlink_to(root / "p.tex")
    (root / "proof.py").write_text("open('ran', 'w')")
    for archive in (root / "p.zip", tmp_path / "outside.zip"):
        with zipfile.ZipFile(archive, "w") as zipped:
            zipped.writestr("main.tex", PAPER)
    arguments = ["-m", "symbolic_bounds", "mcp", "--root", str(root), "--jobs", "1"]

    async def session():
        async with Client(StdioServerParameters(command=sys.executable, args=arguments, env={**os.environ})) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, given)
                return result.content[0].text if result.is_error else result.structured_content

            names = {each.name for each in (await client.list_tools()).tools}
            assert names == {"check_paper", "prove", "list_questions", "answer_question"}
            assert (await call("prove", claim="log(1+x) <= x", given=["x > -1"]))["verdict"] == "proved"
            assert (await call("prove", claim="x <= x**2"))["witness"]
            assert "undecided" in (await call("check_paper", paper="p.tex"))["warning"]
            step = (await call("list_questions", paper="p.tex"))["questions"][0]["steps"][0]["id"]
            good = {"paper": "p.tex", "step": step, "answer": r"given \eta \le 1/L", "quote": QUOTE}
            for change, words in [
                ({"quote": "the step is small"}, "does not have these words"),
                ({"answer": "given eta < 0"}, "contradicts"),
                ({"answer": "given L*eta**2 <= eta"}, "restates"),
                ({"answer": "assume"}, "an answer is"),
                ({"step": "nowhere"}, "no step"),
                ({"paper": "q.tex"}, "may not be a link"),
            ]:
                assert words in await call("answer_question", **good | change)
            assert (await call("answer_question", **good))["changed"][0]["verdict"] == "proved"
            (theorem,) = (await call("check_paper", paper="p.tex::lem:step"))["theorems"]
            used = {"answer": good["answer"], "quote": QUOTE, "file": "p.tex.hypotheses", "line": 2}
            assert (theorem["verdict"], theorem["answers"]) == ("proved", [used])
            await call("answer_question", **good | {"paper": "p.zip", "step": None})
            assert (await call("check_paper", paper="p.zip"))["summary"] == {"proved": 1}
            for target in ("../outside.tex", str(outside), "link.tex", "../outside.zip", "../outside.zip/main.tex"):
                assert "outside the server's root" in await call("check_paper", paper=target)
            for target in ("proof.py", "proof.py::t", ".", "*.py", "egi"):
                assert "only a .tex file" in await call("check_paper", paper=target)
            report = await call("check_paper", paper="inputs.tex")
            assert not report["summary"] and len(report["skipped_files"]) == 2

    asyncio.run(session())
    assert not (root / "ran").exists() and (root / "p.tex").read_text() == PAPER
    assert (root / "p.tex.hypotheses").read_text().startswith("% kept from before\np.tex:6: % sb: given")
