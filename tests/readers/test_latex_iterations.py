"""Update rules, least points, and words for matrices and maps: what each gives, and the wordings that give nothing."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import verdicts


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "paper.tex").write_text(text)
        step = read_paper(tmp_path / "paper.tex").relations[-1].open_variants[0].step
        return to_plain(step.claim), "; ".join(map(to_plain, step.given))

    return read


SPELLINGS = [
    ("x_{k+1}", "x_k", "x[k + 1] = x[k] - eta*grad(f, x[k])"),
    ("x^{k+1}", "x^k", "x^[k + 1] = x^[k] - eta*grad(f, x^[k])"),
    ("x^{(k+1)}", "x^{(k)}", "x^[k + 1] = x^[k] - eta*grad(f, x^[k])"),
    ("x(k+1)", "x(k)", "x[k + 1] = x[k] - eta*grad(f, x[k])"),
]


@pytest.mark.parametrize(("new", "old", "plain"), SPELLINGS)
def test_a_rule_in_any_spelling(read, new, old, plain):
    rule, use = rf"{new} = {old} - \eta \nabla f({old})", rf" Then \[ \|{new} - {old}\| \le 1. \]"
    general = f"forall(k: integer, implies(k >= 1, {plain}))"
    for text in (
        f"Let ${rule}$.",
        f"Gradient descent iterates ${rule}$.",
        f"The method is defined by \\[ {rule}. \\]",
        f"Then gradient descent, ${rule}$, converges.",
        f"We run ${rule}$.",
        f"Consider the iteration ${rule}$.",
    ):
        assert general in read(text + use)[1], text
    for text in (
        f"We do not use the update ${rule}$.",
        f"If the test succeeds, the method sets ${rule}$.",
        f"The method sets ${rule}$ in even rounds, and otherwise stays.",
        f"We claim that ${rule}$.",
        rf"Let ${old} = 2 y_k$. We obtain the recursion ${rule}$.",
    ):
        assert general not in read(text + use)[1], text


def test_a_rule_holds_from_zero_only_where_the_sequence_starts_there(read):
    use, from_zero = r" \[ \|x_1 - x_0\| \le 1 \]", "implies(k >= 0"
    assert from_zero in read(r"Let $x_{k+1} = A x_k$." + use)[1]
    assert from_zero not in read(r"Let $x_{k+1} = A x_k$. \[ \|x_k\| \le 1 \]")[1]
    assert from_zero not in read(r"Let $x_1 = y$ and $x_{k+1} = A x_k$." + use)[1]
    assert from_zero not in read(r"Let $x_{k+1} = x_k - x_{k-1}$." + use)[1]
    assert from_zero not in read(r"Let $x_{k+1} = x_k - y/k$." + use)[1]


SQUARE, TALL = r"Let $A \in \mathbb{R}^{n \times n}$ ", r"Let $A \in \mathbb{R}^{n \times k}$ "
MAP, VALUE = r"Let $T : \mathbb{R}^n \to \mathbb{R}^n$ be ", r"Let $f : \mathbb{R}^n \to \mathbb{R}$ be "
CONVEX = r"Let $K \subset \mathbb{R}^n$ be a convex set. "
GRAM, STRETCH = "transpose(A)*A = identity", "norm(T(ξ) - T(ζ)) <= q*norm(ξ - ζ)"
# Words that give the hypothesis, and words that must not.
WORDS = [
    (GRAM, SQUARE + "be an orthogonal matrix.", TALL + "be an orthogonal matrix."),
    (GRAM, SQUARE + "be an orthogonal matrix.", SQUARE + "be a nearly orthogonal matrix."),
    (GRAM, SQUARE + "be an orthogonal matrix.", r"Let $A$ and $B$ be mutually orthogonal matrices."),
    (GRAM, TALL + "have orthonormal columns.", TALL + "have orthonormal rows."),
    ("A*A = A", SQUARE + "be an orthogonal projection.", r"Let $A$ be the orthogonal projection of $B$ onto $K$."),
    (
        "A*A = A",
        "Let $A$ be the orthogonal projector onto a subspace.",
        "Let $A$ be the orthogonal projection onto $K$.",
    ),
    ("transpose(A) = A", SQUARE + "be an orthogonal projection.", SQUARE + "be idempotent."),
    ("transpose(A) = -A", SQUARE + "be skew-symmetric.", SQUARE + "be not skew-symmetric."),
    ("invertible(transpose(A)*A)", TALL + "have full column rank.", TALL + "have full rank."),
    ("sum(A[iota, kappa], (kappa", SQUARE + "be row-stochastic.", SQUARE + "be a column-stochastic matrix."),
    (
        "a[1] = lambda_max(A)",
        SQUARE + r"be symmetric with eigenvalues $a_1 \ge \dots \ge a_n$.",
        SQUARE + r"be symmetric with eigenvalues $a_1 \le \dots \le a_n$.",
    ),
    (
        "= trace(A)",
        SQUARE + r"be symmetric. Let $a_1 \ge \dots \ge a_n$ be the eigenvalues of $A$.",
        SQUARE + r"be symmetric. Let $a_1 \ge \dots \ge a_r$ be the eigenvalues of $A$.",
    ),
    (STRETCH, MAP + "a contraction with modulus $q$.", MAP + "a $q$-contraction in the sup norm."),
    (STRETCH, MAP + "$q$-Lipschitz.", MAP + r"$q$-Lipschitz. We use $\|x\|_1$."),
    (STRETCH, MAP + "a $q$-contraction.", r"Let $T : B \to B$ be a $q$-contraction."),
    ("inner(T(ξ) - T(ζ), ξ - ζ) >= q*", MAP + "$q$-strongly monotone.", MAP + "monotone."),
    ("T(x) = x", MAP + "a $q$-contraction, and let $x$ be its fixed point.", MAP + "a map with no fixed point $x$."),
    ("q <= f(ξ)", VALUE + "bounded below by $q$.", VALUE + "bounded above by $q$."),
    ("q <= f(ξ)", VALUE + "convex with minimum value $q$.", VALUE + "convex with maximum value $q$."),
    ("q <= f(ξ)", "Let $f$ be $L$-smooth and bounded below by $q$.", "Let $f$ be $L$-smooth on $B$ with infimum $q$."),
    (
        "A*x_star = b",
        "We consider $A x = b$ with solution $x^*$.",
        "We fit $A x = b$ with least-squares solution $x^*$.",
    ),
    ("convex_set(K)", r"Let $x \in K$, where $K \subset \mathbb{R}^n$ is closed and convex.", "Let $K$ be convex."),
    (
        "minimiser(x, (ξ",
        r"For any $y$, let $x = \mathrm{prox}_f(y)$.",
        r"For any $y$, let $x = \mathrm{prox}_{f,B}(y)$.",
    ),
    ("strongly_convex(f, q)", VALUE + "strongly convex with parameter $q$.", VALUE + "convex with parameter $q$."),
    ("smooth(f, q)", VALUE + "smooth with constant $q$.", VALUE + "not smooth with constant $q$."),
    (
        "A*x = q*x",
        SQUARE + "be given, and let $x$ be an eigenvector of $A$ with eigenvalue $q$.",
        SQUARE + "be given, and let $x$ be a left eigenvector of $A$ with eigenvalue $q$.",
    ),
    ("psd(A)", "Let $A$ be a covariance matrix.", "Let $A$ be a cross-covariance matrix."),
    ("smooth(f, q)", r"Suppose that $\nabla f$ is $q$-Lipschitz.", "Suppose that $f$ is $q$-Lipschitz."),
    ("minimiser(x, f, K)", CONVEX + "Let $x$ minimise $f$ over $K$.", "Let $x$ minimise $f$ over $K$."),
    (
        "minimiser(x, (ξ: vector(n) -> f(ξ) + norm(ξ - y_t)), K)",
        VALUE + "convex. " + CONVEX + r"Let $x = \arg\min_{y \in K} f(y) + \|y - y_t\|$.",
        VALUE + "convex. " + CONVEX + r"Let $x = \arg\max_{y \in K} f(y) + \|y - y_t\|$.",
    ),
    (
        "q/2*any_norm(ζ - ξ)**2",
        VALUE + r"$q$-strongly convex with respect to a norm $\|\cdot\|$.",
        VALUE + r"$q$-strongly convex with respect to $\|\cdot\|_1$ or a norm $\|\cdot\|$.",
    ),
]


@pytest.mark.parametrize(("expected", "said", "other"), WORDS)
def test_words_for_matrices_and_maps(read, expected, said, other):
    use = r" \[ \|A x\| + \|T(x)\| + f(x) + q + a_1 \le 1 \]"
    assert expected in read(said + use)[1]
    assert expected not in read(other + use)[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x \in \mathbb{R}^n$. \[ \mathbf{1}^\top x \le 1 \]", "transpose(vector_of((i: integer -> 1), n))*x"),
        (r"Let $x \in \mathbb{R}^n$. \[ \|x - \mathbf{1}_n\| \le 1 \]", "norm(x - vector_of((i: integer -> 1), n))"),
        (r"\[ \mathbb{1}_n^\top x \le \frac{1}{n} \]", "<= 1/n"),
        (r"\[ \|x\| \mathbf{1}(y > 0) \le 1 \]", "indicator(y > 0)"),
        (r"Let $x \in \mathbb{R}^n$. \[ \max_i \lvert x_i \rvert \le 1 \]", "max(abs(x[i]), (i, 1, n))"),
        (TALL + r"be given. \[ \sum_j A_{1j} \le 1 \]", "sum(A[1, j], (j, 1, k))"),
        (r"Let $x_i \in \mathbb{R}^n$ and $x \in \mathbb{R}^n$. \[ \sum_i \|x_i - x\| \le 1 \]", "size(range_i)"),
        (TALL + r"be given. \[ \sigma_{\max}(A) \le 1 \]", "norm(A) <= 1"),
        (TALL + r"be given. \[ \sigma_{\min}(A) \le 1 \]", "array_least_singular(A)"),
        (r"\[ \|\mathcal{T} U - \mathcal{T}(V + U)\| \le 1 \]", "T_cal(U) - T_cal(V + U)"),
        (r"Let $\mathcal{T}$ be a linear operator. \[ \|\mathcal{T} U\| \le 1 \]", "T_cal*U"),
        (SQUARE + r"be given. \[ \|A e\| \le \|e\| \]", "norm(A*e) <= norm(e)"),
    ],
)
def test_notation(read, text, expected):
    assert expected in read(text)[0]


def test_a_guessed_vector_may_be_a_witness_and_a_guessed_matrix_may_not(check):
    claim = r"For all ${0}$ and ${1}$ we have \[ \|{0} + {1}\|^2 + \|{0} - {1}\|^2 = 2\|{0}\|^2 + {2}\|{1}\|^2. \]"
    assert verdicts(check(claim.format("u", "v", 3))) == ["refuted"]
    assert verdicts(check(claim.format("U", "V", 2))) == ["unknown"]


def test_a_least_point_is_not_least_for_every_value_of_its_parameter(read):
    given = read(r"For any $y$, let $x = \arg\min_z \|z - y\|^2 + f(z)$. \[ \|x - y\| \le 1 \]")[1]
    assert given.startswith("minimiser(x, ")


def test_an_arrow_is_a_rule_only_between_two_members(read):
    use = r" \[ \|x_{k+1} - x_k\| \le \|g_k\| \]"
    assert "x[k + 1] = x[k] - g[k]" in read(r"The method updates $x_{k+1} \leftarrow x_k - g_k$." + use)[1]
    assert " = " not in read(r"The method updates $x \leftarrow x - g_k$. \[ \|x\| \le \|g_k\| \]")[1]


def test_a_definition_keeps_the_range_of_its_parameter_only(read):
    assert "lambda > 0" in read(r"For $\lambda > 0$ put $V = X^\top X + \lambda I$. \[ \det V \ge \lambda \]")[1]
    assert "lambda > 0" not in read(r"For $\lambda > 0$ put $V(\lambda) = \lambda I$. \[ \det V(2) \ge \lambda \]")[1]


def test_the_past_holds_the_current_iterate_and_not_the_next(read):
    text = r"Let $x_{t+1} = x_t - g_t$. Then \[ \mathbb{E}[\|x_{t+1}\| \mid \mathcal{F}_t] \le \|x_t\|. \]"
    assert read(text)[0].startswith("E[norm(x[t + 1]) | F_cal_t, x[t]]")


def test_the_next_member_of_a_random_sequence_is_no_constant(check):
    text = r"Let $x_t$ be a random variable. Then \[ \mathbb{E}[x_t x_{t+1}] = \mathbb{E}[x_t] x_{t+1}. \]"
    assert verdicts(check(text)) != ["proved"]


def test_a_modulus_named_in_passing_has_no_minimiser(read):
    text = r"Let $f$ be $m$-strongly convex and $M$-smooth on $\mathbb{R}^n$, $0 < m \le M$, with minimizer $z$."
    given = read(text + r" \[ f(x) \ge f(z) + m \|x - z\|^2 \]")[1]
    assert "minimiser(z, m)" not in given
    assert "minimiser(z, M)" not in given


DESCENT, NOISY = r"Gradient descent iterates $x_{k+1} = x_k - \eta \nabla f(x_k)$", r"Let $x_{t+1} = x_t - g_t$. "
STEP, MEAN = r" Then \[ \|x_{k+1} - x_k\| \le 1. \]", r" \[ \mathbb{E}[\|x_{t+1}\| \mid \mathcal{F}_t] \le 1 \]"
ONTO = CONVEX + r"Let $\Pi_K$ denote the projection onto $K$%s. \[ \|\Pi_K(x)\|_2 \le 1 \]"


@pytest.mark.parametrize(
    ("expected", "text", "plain", "qualified"),
    [
        ("projection(", ONTO, "", " in the sense of $A$"),
        ("x[k + 1] = ", DESCENT + "%s." + STEP, r", where $\eta > 0$", ", and then we round it"),
        ("x[k + 1] = ", DESCENT + ". %s is fast." + STEP, "The method", "The heavy-ball method"),
        ("x[k + 1] = ", r"\subsection{A}" + DESCENT + r". \subsection{%s}" + STEP, "Analysis", "Acceleration"),
        (", x[t]]", r"Let $\mathcal{F}_t = \sigma(g_1, \dots, g_{t-%s})$. " + NOISY + MEAN, "1", "2"),
        (STRETCH, MAP + r"a $q$-contraction. \[ \|T(x)\|%s \le q \]", "", "_2"),
    ],
)
def test_what_qualifies_a_reading_takes_it_away(read, expected, text, plain, qualified):
    assert expected in " ".join(read(text % plain))
    assert expected not in " ".join(read(text % qualified))
