"""A theorem's hypotheses reach its proof wherever that stands, and go no further."""

import pytest

from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper

STEP = r"We have \[ 2x \le x^2 . \]"
FIRST = r"\begin{theorem}\label{a} Let $x \ge 2$. Then \[ x \le x^2 . \] \end{theorem}"
OTHER = r"\begin{lemma}\label{b} Let $y > 0$. Then \[ y < 2y . \] \end{lemma}"
TEXT = rf"\section{{Results}} {FIRST} {OTHER} \section{{Appendix}} "


def given(relation):
    return [to_plain(each) for each in relation.inferred]


@pytest.fixture
def last(tmp_path):
    def last(text):
        (tmp_path / "paper.tex").write_text(text.replace("STEP", STEP))
        return read_paper(tmp_path / "paper.tex").relations[-1]

    return last


@pytest.mark.parametrize(
    "text",
    [
        r"\section{Proof of Theorem~\ref{a}} STEP",
        r"\section{Proof of \cref{a}}\label{s} \subsection{Step 1} STEP",
        r"\subsection*{Proof of Theorem \ref{a}: the rate} STEP",
        r"\paragraph{Proof of Theorem~\ref{a}.} STEP",
        r"\noindent\textbf{Proof of Theorem~\ref{a}.} STEP",
        r"{\bf Proof (Theorem \ref{a})} STEP",
        r"\subsection{Proof of Theorem \ref{a}} \begin{proof} STEP \end{proof}",
        r"\subsection{Proof of Theorem \ref{a}} \begin{lemma} It works. \end{lemma} STEP",
        r"\begin{proof}\textbf{(Theorem \ref{a})} STEP \end{proof}",
        r"\begin{proof}{of Theorem \ref{a}} STEP \end{proof}",
        r"\begin{corollary} Under the conditions of Theorem~\ref{a}, \[ 2x \le x^2 . \] \end{corollary}",
        r"\begin{lemma} Suppose that the assumptions of \cref{a} hold. STEP \end{lemma}",
    ],
)
def test_the_hypotheses_reach(last, text):
    assert given(last(TEXT + text)) == ["x >= 2"]


@pytest.mark.parametrize(
    "text",
    [
        r"\subsection{Proof of Theorem \ref{a}} It is clear. \subsection{Other bounds} STEP",
        r"\section{Proof of Theorem \ref{a}} It is clear. \section{Other bounds} STEP",
        r"\subsection{Proof of Theorem \ref{a}} \subsection{Proof of Lemma \ref{b}} STEP",
        r"\section{Proof of Theorem \ref{a}} \subsection{Proof of Lemma \ref{b}} STEP",
        r"\textbf{Proof of Theorem~\ref{a}.} It is clear. \qed STEP",
        r"\textbf{Proof of Theorem~\ref{a}.} It is clear. $\square$ STEP",
        r"\textbf{Proof of Theorem~\ref{a}.} It is clear. \paragraph{Remarks} STEP",
        r"\section{Proof of Theorem \ref{a}} \begin{lemma} STEP \end{lemma}",
        r"\section{Proof of Theorem \ref{a}} \begin{lemma} It works. \end{lemma} \begin{proof} STEP \end{proof}",
        r"\section{Proof of Theorem \ref{a} and Lemma \ref{b}} STEP",
        r"\section{Beyond the proof of Theorem \ref{a}} STEP",
        r"Proof of Theorem~\ref{a} is left out. STEP",
        r"\begin{proof}[Proof using Theorem~\ref{a}] STEP \end{proof}",
        r"\begin{proof}[Proof of the converse of Theorem~\ref{a}] STEP \end{proof}",
        r"\section{Proof of Theorem \ref{a}} It is clear. \qed STEP",
        r"\section{Proof of Theorem \ref{a}} \subsection{All numbers} STEP",
        r"\begin{lemma} Under the conditions of \cref{a}, \[ 1 < x . \] Without them, \[ 2x \le x^2 \] \end{lemma}",
        r"\begin{lemma} Under the conditions of \cref{a}, if it is halved, \[ 2x \le x^2 \] \end{lemma}",
        r"We omit the proof of Theorem~\ref{a}. STEP",
        r"\begin{lemma} Under the conditions of Theorem~\ref{a}, except the first, \[ 2x \le x^2 \] \end{lemma}",
        r"\begin{lemma} Under the conditions of Theorem~\ref{a} or Lemma~\ref{b}, \[ 2x \le x^2 \] \end{lemma}",
        r"\begin{lemma} With the notation of Theorem~\ref{a}, \[ 2x \le x^2 \] \end{lemma}",
    ],
)
def test_and_go_no_further(last, text):
    assert "x >= 2" not in given(last(TEXT + text))


def test_a_heading_that_names_no_known_theorem_holds_a_counterexample_back(last):
    assert "which theorem" in last(r"\section{Proof of Theorem \ref{z}} Let $x > 0$. STEP").doubts[0]


def test_a_restated_theorem_is_the_one_that_the_next_proof_proves(last):
    stated = r"\begin{restatable}{theorem}{main} Let $x \ge 2$. Then \[ x \le x^2 . \] \end{restatable}"
    text = rf"\usepackage{{thm-restate}} {stated} {OTHER} \section{{Proofs}} %s \begin{{proof}} STEP \end{{proof}}"
    assert given(last(text % r"\main*")) == ["x >= 2"]
    assert given(last(text % "")) == []


@pytest.fixture
def chapter(tmp_path):
    def chapter(before, text, *, is_included=True):
        body = before + r" \input{part} " * is_included + r"\[ 1 < 2 \] \[ never closed"
        (tmp_path / "main.tex").write_text(rf"\documentclass{{article}} \begin{{document}} {body} \end{{document}}")
        (tmp_path / "part.tex").write_text(text.replace("STEP", STEP))
        return read_paper(tmp_path / "part.tex", main=tmp_path / "main.tex")

    return chapter


def test_a_chapter_is_read_after_what_its_document_says_before_it(chapter):
    paper = chapter(TEXT + r"\input{lost}", r"\begin{proof}[Proof of Theorem~\ref{a}] STEP \end{proof}")
    (step,) = paper.relations
    assert given(step) == ["x >= 2"]
    assert not (paper.theorems or paper.errors or paper.skipped or step.doubts)


def test_a_definition_of_another_file_is_unfolded_and_its_unread_text_is_named(chapter):
    before = r"\section{Notation} Write $c = 3z$. Let $x$ be a tiny number."
    (step,) = chapter(before, r"\section{Bounds} We have \[ c + x \le 7 . \]").relations
    assert to_plain(expand(step.variants[0].step.claim)) == "3*z + x <= 7"
    assert "line 1 of main.tex says more about x" in step.doubts


@pytest.mark.parametrize(
    ("before", "is_included"),
    [(TEXT, False), (TEXT + r"\chapter{More}", True), (TEXT + r"$ \par \end{document}", True)],
)
def test_a_document_that_does_not_lead_to_the_chapter_gives_only_its_preamble(chapter, before, is_included):
    (step,) = chapter(before, r"\begin{proof}[Theorem~\ref{a}] STEP \end{proof}", is_included=is_included).relations
    assert not given(step) and "which theorem" in step.doubts[0]
