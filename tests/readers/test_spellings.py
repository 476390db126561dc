"""What authors type, in a paper and in its comments. Nothing is judged."""

import pytest

from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper


@pytest.fixture
def steps(tmp_path):
    def steps(text):
        (tmp_path / "paper.tex").write_text(text.replace("¶", "\n"))
        return [each for each in read_paper(tmp_path / "paper.tex").relations if not each.is_inline]

    return steps


def claim(relation):
    return to_plain(expand(relation.variants[0].step.claim)) if relation.variants else None


def given(relation):
    return "; ".join(to_plain(each) for each in relation.variants[0].step.given)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        (r"max(a, b) + log n + ln(x)", r"\max(a, b) + \log n + \ln(x)"),
        (r"max_{1 \le i \le n} (y_i + c_{min})", r"\max_{1 \le i \le n} (y_i + c_{\min})"),
        (r"x^{'} + y^{\prime\prime}", "x' + y''"),
        (r"D(P \mid\mid Q)", r"D(P \| Q)"),
        (r"\mathbb{V}\mathrm{ar}(X)", r"\mathrm{Var}(X)"),
        (r"\varDelta + \upmu", r"\Delta + \mu"),
        (r"\|\bm{\mathit{u}}\|", r"\|\mathbf{u}\|"),
        (r"u^{\mathsf{\scriptscriptstyle T}} v", r"u^\top v"),
        (r"u^{\mathpalette\up{\intercal}} v", r"u^\top v"),
        (r"\mathchoice{x}{y}{z}{w}", "x"),
    ],
)
def test_a_spelling_means_the_usual_one(steps, typed, usual):
    preamble = r"\newcommand\up[2]{\raisebox{0.2ex}{$#1#2$}}"
    first, second = (claim(steps(rf"{preamble} \[ {each} \le 1 \]")[0]) for each in (typed, usual))
    assert first == second and first is not None


@pytest.mark.parametrize(("typed", "read"), [("ln + 1", "l*n + 1 <= 1"), (r"x\raisebox{1ex}{$2$}", None)])
def test_a_near_spelling_does_not(steps, typed, read):
    assert claim(steps(rf"\[ {typed} \le 1 \]")[0]) == read


@pytest.mark.parametrize(
    ("interval", "expected"),
    [("]0, 1[", "0 < x; x < 1"), ("[0, 1[", "0 <= x; x < 1"), (r"\left]0, 1\right]", "0 < x; x <= 1")],
)
def test_reversed_brackets_are_open_ends(steps, interval, expected):
    assert given(steps(rf"Let $x \in {interval}$. Then \[ x \le 1 \]")[0]) == expected


WHERE = r"\begin{lemma} If $x > 0$, then \[ x \le C, \] where \[ C = 2x. \] %s \end{lemma}"
SUM, FAR = r"\sum_{i=1}^n", r"So $m > n$. \subsection{Later} "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let \[ a \buildrel \text{def} \over = 2x. \] Then \[ a \le 1 \]", "2*x <= 1"),
        (r"Define \[ a \equiv 2x. \] Then \[ a \le 1 \]", "2*x <= 1"),
        (r"The loss is \[ L(w) = w^2. \] Then \[ L(u) \le 1 \]", "u**2 <= 1"),
        (r"Let $w = 2$. The loss is \[ L(w) = w^2. \] Then \[ L(u) \le 1 \]", "L(u) <= 1"),
        (r"We claim that \[ L(w) = w^2. \] Then \[ L(u) \le 1 \]", "L(u) <= 1"),
        (r"So $g > 0$. We define the gap $g$ of at least one arm: \[ g = 2x. \] Then \[ g \le 1 \]", "2*x <= 1"),
        (r"So $g > 0$. We do not define the gap $g$ of at least one arm: \[ g = 2x. \] Then \[ g \le 1 \]", "g <= 1"),
        (r"The function $H$ is defined by \[ H(a) = a^2. \] Then \[ H(u) \le 1 \]", "u**2 <= 1"),
        (r"The function $H$ is defined by \[ H(a) = a^2. \] Then \[ H(X) \le 1 \]", "H(X) <= 1"),
        (r"Let $D(p \| q) = p/q$. Then \[ D(p - c \| p) \le 1 \]", "(p - c)/p <= 1"),
        (r"Let $D(p \| q) = p/q$. Then \[ D(P \| Q) \le 1 \]", "KL(P, Q) <= 1"),
        (r"Let $R_s(w) = a_s w$. Then \[ \sum_{t=1}^n R_{t+1}(u) \le 1 \]", "sum(a[t + 1]*u, (t, 1, n)) <= 1"),
        (r"Let $f_n(x) = nx$. Then \[ f_X(u) \le 1 \]", "f_X(u) <= 1"),
        (r"Let $c = 2s$ and $R_s(w) = c + s + w$. Then \[ R_{2s}(u) \le 1 \]", "R_2s(u) <= 1"),
        (rf"Let $F(p) := {SUM} p_i$. Then \[ F(p) \le F(q) \]", "sum(p[i], (i, 1, n)) <= sum(q[i], (i, 1, n))"),
        (rf"Let $F(p) := {SUM} p_i$. Then \[ F(2p) \le 1 \]", "F(2*p) <= 1"),
        (r"Let $L(w) := y^2$. Then \[ L(w) \le L(u) \]", "y**2 <= L(u)"),
        (r"% sb: let L_\mu(w) = w/\mu¶\[ L_{2\mu}(x) \le 1 \]", "x/(2*mu) <= 1"),
        (r"% sb: let \ell(w; z) := (w - z)^2¶\[ \ell(a; b) \le 1 \]", "(a - b)**2 <= 1"),
        (r"We get \[ \underbrace{a + b}_{=: A} \le \underbrace{c^2}_{T_1}. \] So \[ A \le T_1 \]", "a + b <= c**2"),
        (r"We get \[ \underbrace{a}_{T} \le 1. \] So \[ \underbrace{b}_{T} \le 1. \] So \[ T \le 1 \]", "b <= 1"),
        (r"Let $T > 0$. We get \[ \underbrace{a}_{T} \le 1. \] So \[ T \le 1 \]", "T <= 1"),
        (r"We get \[ \underbrace{a_1 + \dots + a_k}_{m} \le 1. \] So \[ m \le 1 \]", "m <= 1"),
        (r"We get \[ \underbrace{a}_{\le B} \le 1. \] So \[ B \le 1 \]", "B <= 1"),
        (r"We have \[ x \le C, \] where \[ C = 2A \] and \[ A = x^2. \]", "x <= 2*x**2"),
        (r"Let $C > 1$. We have \[ x \le C, \] where \[ C = 2x. \]", "x <= C"),
        (r"We have \[ x \le C, \] where \[ C = 2x \] is the cost or price.", "x <= 2*x"),
        (r"We have \[ x \le C. \] Now define \[ C = 2x. \]", "x <= C"),
        (r"So $H > 0$. The function $H$ is defined by \[ H(a) = a^2. \] Then \[ H(u) \le 1 \]", "u**2 <= 1"),
        (FAR + r"Suppose that it sits in a table of size $m = cn$. Then \[ m \le 1 \]", "c*n <= 1"),
        (FAR + r"We encode it by a code with $m = cn$. Then \[ m \le 1 \]", "c*n <= 1"),
        (FAR + r"Let $m > 1$. It may sit in a table of size $m = cn$. Then \[ m \le 1 \]", "m <= 1"),
        (FAR + r"Typically it sits in a table of size $m = cn$. Then \[ m \le 1 \]", "m <= 1"),
        (FAR + r"We use a table of size $m = cn$. Otherwise \[ m \le 1 \]", "m <= 1"),
        (FAR + r"If it sits in a table of size $m = cn$, we stop. Then \[ m \le 1 \]", "m <= 1"),
        (FAR + r"We apply Lemma 2 with $m = cn$. Then \[ m \le 1 \]", "m <= 1"),
        (FAR + r"It does not sit in a table of size $m = cn$. Then \[ m \le 1 \]", "m <= 1"),
        (WHERE % "" + r"\begin{proof} We get \[ C \le 1 \] \end{proof}", "2*x <= 1"),
        (WHERE % r"If $x < 0$, then \[ x \le C. \]" + r"\begin{proof} We get \[ C \le 1 \] \end{proof}", "C <= 1"),
        (r"We have $w^+(t) > 0$. So \[ w^+(1 - a) \le 2 \]", "w_plus(1 - a) <= 2"),
        (r"We have $c(t) > 1/c$. So \[ c(1 - a) \le 2 \]", "c*(1 - a) <= 2"),
    ],
)
def test_what_a_name_stands_for(steps, text, expected):
    assert claim(steps(text)[-1]) == expected


@pytest.mark.parametrize(
    ("relation", "expected"),
    [
        (r"a + O(1) = b + O(1)", "abs(a - b) <= C₀*abs(1)"),
        (r"a + O(n) = b + O(1)", "abs(a - b) + abs(n) <= C₀*abs(1)"),
        (r"a + O(1) \le b + O(n)", "max(a - b, 0) + abs(1) <= C₀*abs(n)"),
        (r"a - o(n) = b - o(n)", "a = b"),
        (r"a + O(1) \le b", None),
        (r"a + O(1) \le b - O(1)", None),
        (r"a - o(n) = b - o(1)", None),
        (r"\log_2 3 \approx 1.58", "abs(log2(3) - 1.58) < 0.01"),
        (r"a \approx b", None),
    ],
)
def test_an_inexact_relation_is_read_as_one_that_implies_it(steps, relation, expected):
    assert claim(steps(rf"\[ {relation} \]")[0]) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Let us now call $t$ the time of the first jump.",
        "Denote by $t$ the share of errors.",
        "The share of errors is denoted $t$.",
        "Next, $t$ is the share of errors.",
        "By $t$ we shall understand the share of errors.",
        "Here $t$ is a fraction.",
        "We call the fraction of errors $t$.",
        "In the second part $t$ plays the role of a bias.",
        "Now $t$ can be anything.",
        r"\subsection{B} Suppose that it has $t$ inversions.",
    ],
)
def test_a_name_that_gets_another_meaning_loses_its_range(steps, sentence):
    text = r"\subsection{A} Let $t > 1$. %s Then \[ t^2 \ge t \]"
    assert "t > 1" not in given(steps(text % sentence)[0])


@pytest.mark.parametrize("sentence", ["The step size $t$ is fixed.", r"\subsection{B} We go on."])
def test_a_name_that_is_only_described_keeps_it(steps, sentence):
    assert given(steps(rf"\subsection{{A}} Let $t > 1$. {sentence} Then \[ t^2 \ge t \]")[0]) == "t > 1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Suppose that $\forall i \in [n], a_i > 0$.", "forall(i: integer, implies(1 <= i <= n, a[i] > 0))"),
        (r"Suppose that $a_i > 0, \ \forall i$.", "forall(i: integer, a[i] > 0)"),
        (r"We claim that $\forall i: a_i > 0$.", ""),
        (r"We do not assume that $\forall i, a_i > 0$.", ""),
        (r"Suppose that $\forall i \exists j: a_j > 0$.", ""),
        (r"Let $a_0 = 0$.", "a[0] = 0"),
    ],
)
def test_what_inline_mathematics_says_of_a_sequence(steps, text, expected):
    found = given(steps(rf"{text} Then \[ {SUM} a_i \ge 0 \]")[-1])
    assert found.removesuffix("n >= 0").removesuffix("; ") == expected  # the sum presupposes that much


@pytest.mark.parametrize("subject", ["A real $z$", "A thing $u$ with weight $m$ and size $z$", "Any positive $z$"])
def test_what_a_lemma_says_that_its_subject_satisfies_is_no_hypothesis(steps, subject):
    text = (
        rf"\begin{{lemma}} {subject} satisfies $z^2 \le z$. \end{{lemma}} \begin{{proof}} \[ z^2 \le z \] \end{{proof}}"
    )
    assert "z**2" not in given(steps(text)[-1])


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"\boxed{a \le b}", ["a <= b"]),
        (r"\textcolor{red}{{a \le b} \le c}", ["a <= b", "b <= c"]),
        (r"\sum_{i = 1}^n i \le b", ["sum(i, (i, 1, n)) <= b"]),
    ],
)
def test_braces_hide_no_relation(steps, display, expected):
    assert [claim(each) for each in steps(rf"\[ {display} \]")] == expected


def test_a_shape_on_part_of_the_line_is_no_hypothesis(steps):
    assert not given(steps(r"Let $f$ be increasing for $x \ge 1$. Then \[ f(-2) \le f(-1) \]")[0])


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [
        (r"We get \[ x^2 \le x \footnote{Here $x$ is small.}. \]", True),
        (r"We get \[ x^2 \le x \footnote{See the book.}. \]", False),
        (r"We get \begin{align} x &\le x + 1 \\ \intertext{and for $x > 1$,} x^2 &\ge x \end{align}", True),
        (r"We get \begin{align} x &\le x + 1 \\ \intertext{and so} x^2 &\ge x \end{align}", False),
        (r"Let $X$ be random. $\forall c \in (0, 1)$, with probability $1 - c$, \[ X \le 1/c \]", True),
        (r"Let $X$ be random. We have \[ X \le 1/c \] with probability $1 - c$.", True),
        (r"We get \[ x^2 \le x, \] which vanishes as $x$ shrinks.", False),
        (r"We get \[ x^2 \le x, \] which is justified as $x$ shrinks.", True),
        (r"For any $a, b > 0$ the square satisfies \[ (a + b)^2 = a^2 + b^2. \]", False),
        (r"For any $a > 0$ the root satisfies \[ (a + b)^2 = a^2 + b^2. \]", True),
    ],
)
def test_words_in_and_around_a_display_may_hold_back_a_counterexample(steps, text, is_doubted):
    assert bool(steps(text)[-1].doubts) == is_doubted


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        (r"f : \R^d \to \R", ""),
        (r"x \in \mathcal{X}, x > 0", "x > 0"),
        (r"f \colon [0, 1] \to \R_+", "forall(ξ, implies(0 <= ξ <= 1, f(ξ) >= 0))"),
        (r"function(f), \forall t > 0: f(t) \le t", "forall(t > 0, f(t) <= t)"),
        (r"\forall i, a_i \ge 0", "forall(i: integer, a[i] >= 0)"),
        (r"a_i \ge 0 for all i", "forall(i: integer, a[i] >= 0)"),
        (r"a_1, \dots, a_n > 0", "n >= 1; forall(i: integer, implies(1 <= i <= n, a[i] > 0))"),
        (r"f is convex", "convex(f)"),
        (r"n is a positive integer", "n >= 1"),
        (r"$X$ and $Y$ are independent", "independent(X, Y)"),
        (r"X \perp Y", "independent(X, Y)"),
    ],
)
def test_a_comment_is_typed_as_in_a_paper(steps, comment, expected):
    assert given(steps(rf"\newcommand\R{{\mathbb{{R}}}}¶% sb: given {comment}¶\[ 1 \le 2 \]")[0]) == expected


@pytest.mark.parametrize("comment", ["f is not convex", "x is almost positive", "f is convex for x > 0", r"u \perp v"])
def test_words_that_are_not_read_in_full_are_an_error(steps, comment):
    with pytest.raises(InputError):
        steps(rf"% sb: given {comment}¶\[ 1 \le 2 \]")


def test_every_bad_comment_is_listed(steps):
    with pytest.raises(InputError) as caught:
        steps(r"% sb: givn x > 0¶% sb: given x >¶% sb: read foo¶% sb: lett y¶\[ x > 0 \]")
    assert [each.place.line for each in caught.value.errors] == [1, 2, 3, 4]
