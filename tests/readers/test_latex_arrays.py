"""Vectors and matrices in a paper: their sorts, their notation, and what the words about them give."""

import pytest

from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from symbolic_bounds.readers.latex.elaborate.arrays.sketches import waiting
from tests.readers.conftest import verdicts

X = r"Let $x, y \in \mathbb{R}^d$. "
A = r"Let $A, B \in \mathbb{R}^{d \times d}$. "


@pytest.fixture
def last(tmp_path):
    def last(text):
        (tmp_path / "paper.tex").write_text(text)
        relation = read_paper(tmp_path / "paper.tex").relations[-1]
        terms = (term for each in relation.variants for term in (each.step.claim, *each.step.given))
        assert not any(waiting(part) for term in terms for part in term.subterms())
        return relation

    return last


def sorts(relation):
    free = relation.open_variants[0].step.claim.free
    return {each.name: str(each.sort) for each in free if each.sort.kind not in ("dimension", "unit")}


def stated(relation):
    return [to_plain(each) for each in relation.inferred]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (X + r"\[ x + z = y \]", {"x": "vector(d)", "y": "vector(d)", "z": "vector(d)"}),
        (X + r"\[ \|Mx - \eta z\| \le 1 \]", {"M": "matrix(dim_M, d)", "eta": "real", "z": "vector(dim_M)"}),
        (r"\[ u^\top M v \le 1 \]", {"u": "vector(dim_M)", "M": "matrix(dim_M, dim_M')", "v": "vector(dim_M')"}),
        (X + r"Let $L > 0$. \[ \|L x\| \le 1 \]", {"L": "real"}),
        (r"\[ \mathrm{tr}(\rho\sigma) \le 1 \]", {"rho": "matrix(dim_rho, dim_rho')"}),
        (r"Let $M$ be an $m \times n$ matrix. \[ \|Mv\| \le 1 \]", {"M": "matrix(m, n)", "v": "vector(n)"}),
        (r"Let $v$ be a row vector. \[ 2v = w \]", {"w": "matrix(1, dim_v')"}),
        (r"Let $u, v \in \mathbb{R}^d$ be row vectors. \[ u^\top v = v^\top u \]", {"u": "matrix(1, d)"}),
        (r"Let $v$ be a $3$-vector. \[ 2v = w \]", {"w": "vector(3)"}),
        (r"Let $a_1, \dots, a_n \in \mathbb{R}^k$. \[ \sum_{i=1}^n a_i = s \]", {"s": "vector(k)"}),
        (r"Let $f : \mathbb{R}^n \to \mathbb{R}$. \[ f(x) \le 1 \]", {"x": "vector(n)"}),
        ("% sb: given vector(x, d)\n" + r"\[ 2x = z \]", {"z": "vector(d)"}),
        ("% sb: given f : \\mathbb{R}^d \\to \\mathbb{R}\n" + r"\[ f(x) \le 1 \]", {"x": "vector(d)"}),
        (r"\[ \|u\| \le 1 \] and \[ 2u = w \]", {"w": "vector(dim_u)"}),
        (r"\[ \|u\| \le 1 \] Let $u$ be real. \[ 2u = w \]", {"u": "real"}),
        (r"\[ \|u\| \le 1 \] and \[ u^2 + 1 \ge 2u \]", {"u": "real"}),
        (X + r"\[ I + \|x\| \le 3 \]", {"I": "real"}),
    ],
)
def test_sorts_follow_from_declarations_and_uses(last, text, expected):
    assert expected.items() <= sorts(last(text)).items()


@pytest.mark.parametrize(
    ("before", "latex", "plain"),
    [
        (X, r"x^T y + x^{\mathsf{T}} x + x \cdot y", "transpose(x)*y + transpose(x)*x + inner(x, y)"),
        (X + "Let $T \\ge 1$.", r"T x^T y", "T*transpose(x)*y"),
        (X + "A prime denotes transposition.", r"x'(x + y)", "transpose(x)*(x + y)"),
        (X, r"\|x'\|", "norm(x')"),
        (X, r"\|x\|_1 + \|x\|_p + \|x\|_\infty", "norm(x, 1) + norm(x, p) + norm(x, oo)"),
        (A, r"\|A\|_F + \|A\|_{\mathrm{op}} + \|A\|_2", "frobenius(A) + norm(A) + norm(A)"),
        (A + r"Here $\|\cdot\|$ denotes the Frobenius norm.", r"\|A\|", "frobenius(A)"),
        (X + A, r"\|x\|_A + \|x\|_{B^{-1}}", "weighted_norm(x, A) + weighted_norm(x, inverse(B))"),
        (
            A,
            r"\det(I + A^{1/2} B^{-1}) + \operatorname{tr} A^3",
            "det(identity(d) + A**(1/2)*inverse(B)) + trace(A**3)",
        ),
        (A + r"Let $|\cdot|$ be the determinant.", r"|A|", "det(A)"),
        (A, r"|A|", "array_abs(A)"),
        (A, r"\lambda_{\max}(A^\top A)", "lambda_max(transpose(A)*A)"),
        (A, r"\lambda_{\max}(AB)", "array_lambda_max(A*B)"),
        (X + A, r"\sum_{i=1}^d x_i A_{ii}", "sum(x[i]*A[i, i], (i, 1, d))"),
        (X, r"\|x_1 - x\|", "norm(x_1 - x)"),
        ("", r"\|x^{k+1} - x^k\| + \|x^{(t)} - x^*\|", "norm(x^[k + 1] - x^[k]) + norm(x^[t] - x_star)"),
        (X + A, r"\|A^k x\|", "norm(A**k*x)"),
        (X, r"\|x^2\|", "norm(array_pow(x, 2))"),
        (X, r"\nabla f(x)^T \nabla^2 f(x) y", "transpose(grad(f, x))*hessian(f, x)*y"),
        (X, r"\|\nabla_x (x^\top y)\|", "norm(grad((x: vector(d) -> transpose(x)*y), x))"),
        (X, r"\|\nabla_\theta f(x)\|", "norm(∇_{\\theta}f(x))"),
        (X + "We use Bregman divergences.", r"D_\psi(x, y)", "bregman(psi, x, y)"),
        (X + "Let $K$ be a convex set, with its projection.", r"\|\Pi_K(x)\|", "norm(projection(K, x))"),
        ("Let $Z$ be a random vector.", r"\mathrm{tr}(\mathrm{Cov}(Z))", "trace(covariance(Z))"),
    ],
)
def test_notation(last, before, latex, plain):
    assert to_plain(last(rf"{before} \[ {latex} \le 7 \]").open_variants[0].step.claim.args[0]) == plain


USE = r" \[ f(x) + f(w) + u^\top A u + \|g\| + \|\nabla f(x)\| \le 7 \]"
PROPERTIES = [
    ("$u$", "a unit vector", "norm(u) = 1"),
    ("$A$", "a symmetric matrix", "symmetric(A)"),
    ("$A$", "positive definite", "pd(A)"),
    ("$A$", "a positive semidefinite matrix", "psd(A)"),
    ("$A$", "negative definite", "pd(-A)"),
    ("$A$", "a nonsingular matrix", "invertible(A)"),
    ("$f$", "$L$-smooth", "smooth(f, L)"),
    ("$f$", r"$\mu$-strongly convex", "strongly_convex(f, mu)"),
    ("$f$", "a function with $L$-Lipschitz gradient", "smooth(f, L)"),
    ("$f$", "convex with minimiser $w$", "minimiser(w, f)"),
    ("$w$", "a minimiser of $f$", "minimiser(w, f)"),
    ("$g$", "a subgradient of $f$ at $x$", "subgradient(g, f, x)"),
    ("$u$", "a random vector with mean $m$ and covariance matrix $A$", "covariance(u) = A"),
    ("$u$", "a standard Gaussian random vector", "law(u) = Normal(0, identity(dim_A))"),
]


@pytest.mark.parametrize(("subject", "words", "expected"), PROPERTIES)
def test_words_give_a_hypothesis_only_when_they_suppose_it(last, subject, words, expected):
    assert expected in stated(last(f"Let {subject} be {words}." + USE))
    assert expected in stated(last(f"Suppose that {subject} is {words}." + USE))
    for text in (
        f"Suppose that {subject} is not {words}.",
        f"We never assume that {subject} is {words}.",
        f"Typically {subject} is {words}.",
        f"Hence {subject} is {words}.",
        f"We claim that {subject} is {words}.",
    ):
        assert expected not in stated(last(text + USE)), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $0 \prec A \preceq B$.", "loewner(A, B)"),
        (r"Let $A \in \mathbb{S}^n_{++}$.", "pd(A)"),
        (r"Let $f$ be convex and $g \in \partial f(x)$.", "subgradient(g, f, x)"),
        (r"Let $f : \mathbb{R}^n \to \mathbb{R}$ be $G$-Lipschitz.", "lipschitz(f, G)"),
        (r"Let $f$ be $L$-smooth, and denote its minimizer by $w$.", "minimiser(w, f)"),
        (r"Let $K$ be a closed convex set and let $w$ be a minimiser of $f$ over $K$.", "minimiser(w, f, K)"),
        (r"Let $K \subset \mathbb{R}^n$ be a convex set and $w \in K$.", "convex_set(K)"),
    ],
)
def test_other_hypotheses(last, text, expected):
    assert expected in stated(last(text + USE))


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        (r"Let $f$ be $L$-smooth on $K$.", "smooth"),
        (r"Let $f : K \to \mathbb{R}$ be $L$-smooth.", "smooth"),
        (r"Let $f$ be convex on $K$.", "convex"),
        (r"Let $f$ be locally $L$-smooth.", "smooth"),
        (r"Let $f$ be a non-convex function.", "convex"),
        (r"Let $f$ be $L$-smooth for $\|x\| \le 1$.", "smooth"),
        (r"Fix a norm and its dual norm. Let $f$ be $L$-smooth.", "smooth"),
        (r"Let $K$ be a convex set. Let $w$ be a minimiser of $f$.", "minimiser"),
        (r"Let $w$ be a local minimiser of $f$.", "minimiser"),
        (r"Let $f$ and $h$ be convex, and denote its minimiser by $w$.", "minimiser"),
        (r"Let $A$ be symmetric.", "symmetric"),
        (r"Let $A$ be a skew symmetric matrix.", "symmetric"),
        (r"Let $A$ be a nonsymmetric positive definite matrix.", "pd"),
        (r"Let $A$ be a positive definite, not necessarily symmetric matrix.", "pd"),
        (r"Let $A$ be a positive definite kernel.", "pd"),
        (r"Let $A$ be a positive matrix.", "A"),
        (r"Let $u \preceq g$.", "loewner"),
    ],
)
def test_a_property_that_holds_in_part_or_in_another_sense_is_no_hypothesis(last, text, absent):
    assert not [each for each in stated(last(text + USE)) if absent in each]


def test_iterates_that_a_claim_names_are_defined_by_their_update(last):
    update, use = r"$x^{k+1} = x^k - \nabla f(x^k)$", r" \[ \|x^{k+1}\| \le 7 \]"
    assert "x^[k + 1] = x^[k] - grad(f, x^[k])" in stated(last(f"Then the iterates {update} converge." + use))
    assert not stated(last(f"Then {update}." + use))
    assert not stated(last(f"We do not study the iterates {update}." + use))


def test_a_point_of_a_convex_set_may_be_named_in_passing(last):
    def has(words):
        return "K(u)" in stated(last(rf"Let $K$ be a convex set. {words} \[ \|u\| \le 7 \]"))

    assert has(r"The method starts at some $u \in K$.")
    assert has(r"Then the regret against any $u \in K$ is small.")
    assert not has(r"The method does not start at $u \in K$.")
    assert not has(r"Fix $u$. The regret against any $u \in K$ is small.")
    assert not has(r"Then the method finds some $u \in K$.")


def test_a_new_point_leaves_the_minimiser_and_the_iterates_as_they_are(last):
    before = r"Let $x^*$ be a minimiser of $f$, and $\|x\| \le 1$. Let $x \in \mathbb{R}^d$. "
    assert stated(last(before + r"\[ f(x^*) \le f(x) \]")) == ["minimiser(x_star, f)"]


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        (r"Let $\langle x, y \rangle = x^\top M y$. \[ \langle u, v \rangle \le 1 \]", "inner("),
        (r"Work in a complex Hilbert space. \[ \langle u, v \rangle \le 1 \]", "inner("),
        (r"Write $\|x\| = \max_i |x_i|$. \[ 2\|u\| \le 1 \]", "*norm("),
        (r"Here $\|z\|$ means $\max_j |z_j|$. \[ 2\|u\| \le 1 \]", "*norm("),
        (r"We use $\|\cdot\|$ for the largest absolute entry. \[ 2\|u\| \le 1 \]", "*norm("),
        (r"Here $\langle x, y \rangle$ denotes the weighted product. \[ \langle u, v \rangle \le 1 \]", "inner("),
        (r"Let $u \in L^2(S)$. \[ \|u\|_\infty \le 1 \]", "norm(u, oo)"),
    ],
)
def test_the_texts_own_norms_and_products_are_not_the_usual_ones(last, text, absent):
    assert absent not in to_plain(last(text).open_variants[0].step.claim)
    assert absent in to_plain(last(text[text.index(r"\[") :]).open_variants[0].step.claim)


@pytest.mark.parametrize(
    ("words", "wider"),
    [
        ("$A$ be positive definite", ", but not necessarily symmetric"),
        ("$A$ be positive semidefinite", " (possibly non-symmetric)"),
        ("$f$ be $L$-smooth", r", i.e., $f(y) \le f(x) + \langle \nabla f(x), y-x \rangle + \frac L2 \|y-x\|^2$"),
        ("$f$ be convex and $L$-smooth", r", that is, $f(y) \leq f(x) + \nabla f(x)^T (y-x) + L \|y-x\|^2$"),
    ],
)
def test_a_property_in_a_wider_sense_is_not_the_built_in_one(last, words, wider):
    def has(more):
        found = stated(last(rf"Let {words}{more}. \[ \|A \nabla f(u)\| \le L \]"))
        return any(each.startswith(("pd(", "psd(", "smooth(")) for each in found)

    assert has("")
    assert not has(wider)


def test_a_script_beside_the_indices_may_be_of_the_whole_matrix(last):
    def readings(formula):
        return [to_plain(each.step.claim) for each in last(rf"{A}\[ {formula} \]").variants]

    assert readings(r"A^\top_{ij} \le 1") == ["A[j, i] <= 1"]
    assert readings(r"A^{-1}_{ii} \le 1") == ["A[i, i]**(-1) <= 1", "inverse(A)[i, i] <= 1"]
    assert "A[12]" not in readings(r"A_{12} \le 1")[0]


def test_the_usual_product_may_be_restated(last):
    text = r"Write $\langle x, y \rangle = x^\top y$ for vectors. \[ \langle u, v \rangle \le 1 \]"
    assert to_plain(last(text).variants[0].step.claim) == "inner(u, v) <= 1"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("All matrices are symmetric. " + A + r"\[ 2A^T = 2A \]", "all its vectors or matrices"),
        (X + r"\[ \|x\|^2 = \sum_{i=0}^{d-1} x_i^2 \]", "counted from 0"),
        (r"Let $x$ be a vector. \[ \|x\|_1 \le \sqrt{d} \|x\|_2 \]", "does not give the dimension"),
    ],
)
def test_why_a_counterexample_may_be_none(last, text, doubt):
    assert any(doubt in each for each in last(text).doubts)


def test_a_dimension_that_is_an_expression_has_an_equation(last):
    step = last(r"Let $x \in \mathbb{R}^{2n}$. \[ \|x\|_1 \le n \]").variants[0].step
    assert "dim(2n) = 2*n" in map(to_plain, step.given)


def test_what_is_said_of_a_dimension_bears_on_its_vectors(last):
    assert "d <= 1" in stated(last(r"Let $d \le 1$ and $x \in \mathbb{R}^d$. \[ \|x\|_1 \le \|x\|_2 \]"))


def test_a_comment_whose_dimensions_do_not_fit_is_an_error(last):
    with pytest.raises(InputError, match=r"matrix\(n, n\), vector\(m\)"):
        last("% sb: given matrix(A, n, n), vector(x, m), A*x = 0\n\\[ x = x \\]")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (A + r"\[ \mathrm{tr}(AB) = \mathrm{tr}(BA) \]", "proved"),
        (A + r"\[ 2AB = 2BA \]", "refuted"),
        (
            r"Let $z$ be a random vector. \[ 2\mathbb{E}[zz^\top] = \mathbb{E}[zz^\top] + \mathbb{E}[zz^\top] \]",
            "proved",
        ),
        (X + r"\[ \|x - y\|^2 = \|x\|^2 + 2x^\top y + \|y\|^2 \]", "refuted"),
        (r"Let $A \succ 0$. \[ A \preceq 2A \]", "proved"),
        (r"Fix a norm and its dual norm. \[ \langle x, y \rangle \le \|x\| \|y\|_* \]", "proved"),
        (r"\[ \|u + v\|_2 \le \|u\|_2 \]", "unknown"),
        (A + r"\[ \sum_{k=1}^d A_{1k}^2 = \sum_{k=1}^d A_{1k} A_{k1} \]", "unknown"),
        (r"\[ \sum_{k=1}^n a_{2k} = \sum_{k=1}^n a_{k2} \]", "unknown"),
        (r"Let $P$ be a matrix. \[ \mathrm{tr}(P P^{-1}) = d \]", "unknown"),
        (r"Let $p$ be a probability vector. \[ \|p\|_2 \le 1 \]", "unknown"),
        (r"Let $A$ and $B$ be operators with $0 \le A \le B$. \[ A^2 \le B^2 \]", "unknown"),
    ],
)
def test_verdicts(check, text, expected):
    assert verdicts(check(text))[-1] == expected
