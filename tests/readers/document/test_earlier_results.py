"""A step may use cited results and earlier displays, at other values too, and says what it rests on."""

import pytest

ITERATES = r"Let $a$ and $b$ be the sequences that the oracle happens to produce. "


def proof(text):
    return f"\\begin{{proof}}\n{text}\n\\end{{proof}}\n"


def lemma(text, title=""):
    return f"\\begin{{lemma}}{title}\\label{{l}} {text}\n\\end{{lemma}}\n"


def last(run):
    """Its verdict, and the lines that it rests on."""
    lines = {each.id: each.place.line for each in run.results}
    return run.results[-1].verdict.value, sorted(lines[name] for name in run.results[-1].rests_on)


EVERY = "For every $t \\ge 1$,\n\\[ a_t \\le b_t - b_{t+1}. \\]\n"
PHI = r"Let $\phi(x)$ be the value that the oracle happens to return." + "\n"
BOUND = r"For all $x > 0$, \[ \phi(x) \le x. \]"


@pytest.mark.parametrize(
    ("earlier", "claim", "holds"),
    [
        (EVERY, r"a_{t+1} \le b_{t+1} - b_{t+2}", True),
        (EVERY, r"a_t + a_{t+1} \le b_t - b_{t+2}", True),
        (EVERY, r"\sum_{s=1}^{9} a_s \le \sum_{s=1}^{9} (b_s - b_{s+1})", True),
        (EVERY, r"\sum_{s=0}^{9} a_s \le \sum_{s=0}^{9} (b_s - b_{s+1})", False),
        (r"By construction \[ \sum_{i=1}^n a_i = b_1 . \]", r"\sum_{i=1}^{n+1} a_i = b_1", False),
        (EVERY, r"a_{t-1} \le b_{t-1} - b_t", False),
        (EVERY, r"a_{t+1} \le b_t - b_{t+1}", False),
        (EVERY.replace("every", "some"), r"a_{t+1} \le b_{t+1} - b_{t+2}", False),
        (
            EVERY.replace("For every $t \\ge 1$,", "Let $t$ be the last round. Then"),
            r"a_{t+1} \le b_{t+1} - b_{t+2}",
            False,
        ),
        ("Fix $t \\ge 1$. Let $i$ be the arm played. Then\n\\[ a_i \\le b_t. \\]\n", r"a_i \le b_{t+1}", False),
    ],
)
def test_a_display_is_used_at_other_indices(check, earlier, claim, holds):
    run = check(ITERATES + proof(f"{earlier}Hence \\[ {claim}. \\]"))
    assert last(run) == (("proved", [3]) if holds else ("unknown", []))


@pytest.mark.parametrize(
    ("statement", "citation", "claim", "holds"),
    [
        (BOUND, r"Lemma~\ref{l}", r"\phi(2y) \le 2y", True),
        (BOUND, r"\cref{l} with $x = y + 1$", r"\phi(y+1) - 1 \le y", True),
        (BOUND, "the oracle bound", r"\phi(y) + \phi(2y) \le 3y", True),
        (BOUND, "Lemma 1", r"\phi(y) \le 2y", True),
        (BOUND, r"Lemma~\ref{l}", r"\phi(y-1) \le y-1", False),
        (BOUND, r"Lemma~\ref{l} with $x = -y$", r"\phi(-y) \le -y", False),
        (BOUND, r"Lemma~\ref{l}", r"\phi(2y) \le y", False),
        (r"Suppose $c > 1$. " + BOUND, r"Lemma~\ref{l}", r"\phi(y) \le y", False),
        (r"Suppose that the oracle is honest. " + BOUND, r"Lemma~\ref{l}", r"\phi(y) \le y", False),
        (r"Let $y > 0$ be tame enough. Then \[ \phi(y) \le y. \]", r"Lemma~\ref{l}", r"\phi(y) \le 2y", False),
    ],
)
def test_a_lemma_is_used_where_its_hypotheses_hold(check, statement, citation, claim, holds):
    theorem = r"\begin{theorem} The method converges. \end{theorem}"
    run = check(
        PHI + lemma(statement, "[Oracle bound]") + theorem + proof(rf"Let $y > 0$. By {citation}, \[ {claim}. \]")
    )
    assert last(run) == (("proved", [2]) if holds else ("unknown", []))


def test_a_lemma_of_the_appendix_is_used_unless_it_rests_on_the_theorem(check):
    theorem = r"\begin{theorem}\label{t} For all $y > 0$, \[ \phi(y) \le 2y. \] \end{theorem}" + proof(r"See \cref{l}.")
    run = check(PHI + theorem + lemma(BOUND) + proof(r"By \cref{t}."))
    assert [(each.verdict, each.rests_on) for each in run.results] == [
        ("proved", (run.results[1].id,)),
        ("unknown", ()),
    ]
    assert [each.result.verdict for each in run.theorems] == ["unknown", "unknown"]


def test_a_proof_does_not_use_its_own_claim(check):
    run = check(PHI + lemma(BOUND) + proof(r"By Lemma~\ref{l}, \[ \phi(2x) \le 2x. \]"))
    assert last(run) == ("unknown", [])


def test_a_case_does_not_outlast_itself(check):
    cases = r"Case 1: $c > 1$. Then \begin{equation}\label{e} \phi(1) \le 1. \end{equation} Case 2: $c \le 1$. "
    assert last(check(PHI + proof(cases + r"By \eqref{e}, \[ \phi(1) \le 2. \]"))) == ("unknown", [])


def test_a_refuted_line_supports_nothing(check):
    run = check(proof(r"Let $x > 0$. Then \[ x^2 \le x. \] Hence \[ 2x^2 \le 2x. \]"))
    assert [each.verdict for each in run.results] == ["refuted", "refuted"]


def test_a_name_that_hides_the_index_is_not_generalised(check):
    run = check(
        ITERATES + proof("For every $t \\ge 1$,\n\\[ a^{(t)} \\le b_t. \\] Hence \\[ a^{(t)} \\le b_{t+1}. \\]")
    )
    assert last(run) == ("unknown", [])


def test_lines_that_contradict_each_other_prove_nothing(check):
    run = check(PHI + proof(r"We have \[ \phi(1) \le 0 \] and \[ \phi(1) \ge 1. \] Hence \[ \phi(1) \ge 7. \]"))
    assert last(run) == ("unknown", [])


@pytest.mark.parametrize(("power", "verdict"), [("T", "proved"), ("T+1", "unknown")])
def test_a_recursion_is_unrolled(check, power, verdict):
    step = "For all $t \\ge 0$,\n\\[ a_{t+1} \\le \\rho a_t. \\]\n"
    text = rf"Let $\rho > 0$, and let $T \ge 0$ be an integer. {step}Hence \[ a_T \le \rho^{{{power}}} a_0. \]"
    assert last(check(ITERATES + proof(text))) == (verdict, [3] * (verdict == "proved"))
