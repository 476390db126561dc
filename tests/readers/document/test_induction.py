"""An induction hypothesis is the theorem's claim, at the value that the text names and nowhere else."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper

ON, STEP = r"We use induction on $k$. ", r"Then \[ a_k + a_{k-1} + a_m \le 9 . \]"
AT_K = ON + r"Suppose that the claim holds for $k$. "


def lemma(proof):
    claim = r"For every integer $k \ge 0$, \begin{equation} \label{c} \sum_{i=0}^k a_i \le 2. \end{equation}"
    return rf"\begin{{lemma}} {claim} \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}"


@pytest.mark.parametrize(
    ("proof", "supposed"),
    [
        (ON + r"The case $k = 0$ is clear. Suppose that the claim holds for $k$. " + STEP, "sum(a[i], (i, 0, k)) <= 2"),
        (ON + r"Assume it is true for some $k \ge 0$. " + STEP, "sum(a[i], (i, 0, k)) <= 2"),
        (r"Assume that \eqref{c} holds at step $k$. " + STEP, "sum(a[i], (i, 0, k)) <= 2"),
        (ON + r"Assume the bound holds for $k - 1$. " + STEP, "implies(k - 1 >= 0, sum(a[i], (i, 0, k - 1)) <= 2)"),
        (ON + r"Suppose the statement holds for $k = m$. " + STEP, "implies(m >= 0, sum(a[i], (i, 0, m)) <= 2)"),
        (ON + STEP, None),
        (AT_K + r"That case is easy. Otherwise we have \[ a_k \le 9 . \]", None),
        (ON + r"We compute.\footnote{Suppose that the claim holds for $k$.} " + STEP, None),
        (ON + r"Earlier proofs assume that the claim holds for $k$. " + STEP, None),
        (AT_K + r"That step is easy. This completes the induction. " + STEP, None),
        (AT_K + r"That step is easy. Hence for all $k \ge 1$, \[ a_k \le 2 . \]", None),
        (ON + r"Suppose that the claim does not hold for $k$. " + STEP, None),
        (AT_K + r"That step is easy. It remains to treat the base case. " + STEP, None),
        (AT_K + r"That step is easy. For $k = 0$ we have \[ a_k \le 2 . \]", None),
        (r"We show by induction that $a_k \le 9$. Suppose that the claim holds for $k$. " + STEP, None),
        (ON + r"We have \[ a_k \le 2 \] if we assume that the claim holds for $k$.", None),
    ],
)
def test_what_is_supposed(tmp_path, proof, supposed):
    (tmp_path / "paper.tex").write_text(lemma(proof))
    given = map(to_plain, read_paper(tmp_path / "paper.tex").relations[-1].variants[0].step.given)
    assert next((each for each in given if "<= 2" in each), None) == supposed


def test_the_step_follows_and_the_theorem_does_not(check):
    theorem, step = check(lemma(AT_K + r"Then \[ 2\sum_{i=0}^k a_i \le 4 . \]")).results
    assert step.verdict.value == "proved"
    assert [each.words for each in step.quotes] == ["Suppose that the claim holds for $k$"]
    assert theorem.verdict.value == "unknown"
