"""Vectors, sets, measures and the author's own functions: how they are read, and what can be proved about them."""

import pytest

from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper

MATRICES = "Let $A$ and $B$ be matrices."


@pytest.fixture
def write(tmp_path):
    def write(formula, before=""):
        (tmp_path / "paper.tex").write_text(f"{before}\n\\[ {formula} \\]")
        return tmp_path / "paper.tex"

    return write


def verdict(path, seconds):
    return check_paper(path, lambda steps: [judge(step, Options(timeout=seconds)) for step in steps]).results[-1]


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"2\|u - v\|_2^2 + \|u\|_\infty", "2*norm(u - v)**2 + norm(u, oo)"),
        (r"\langle u, Mv \rangle", "inner(u, M*v)"),
        (r"\|x^{(1)} (x^{(1)})^\top\|_F", "frobenius(x^[1]*transpose(x^[1]))"),
        (r"D_{x g(1/x)}(\mu^{(a, \nu)}, \nu)", "D_·((x -> x*g(1/x)), mu^(·,·)(a, nu), nu)"),
        (r"u^T M u", "transpose(u)*M*u"),
        (r"\|\theta^{t+1} - \theta^0\|_2", "norm(theta^[t + 1] - theta^[0])"),
        (r"\|\nabla g_t(w)\|_*", "dual_norm(grad(g_·(t), w))"),
        (r"\kappa(M M^\top)", "kappa(M*transpose(M))"),
        (r"R_{1-\alpha}(\mu, \kappa \circ \nu)", "R_·(1 - alpha, mu, compose(kappa, nu))"),
        (r"(\mu \otimes \kappa)(s \times t)", "apply(tensor(mu, kappa), cross(s, t))"),
        (r"q(y | x; \theta)", "q(·|·;·)(y, x, theta)"),
        (r"g(x_1, \dots, x_n)", "g((i: integer -> x[i])[1:n])"),
        (r"\log|\mathcal{H}| + |A \cup B|", "log(size(H_cal)) + size(union(A, B))"),
        (r"\sum_{x \in S} P_{X|Y}(x|y)", "sum(P_{X|Y}(member(S, x), y), (x, 1, size(S)))"),
        (r"\sum_{j=1, j \ne i}^n a_j", "sum(if_else(j != i, a[j], 0), (j, 1, n))"),
        (r"\sum_{\substack{1 \le i \le n \\ a_i > 0}} a_i", "sum(if_else(a[i] > 0, a[i], 0), (i, 1, n))"),
        (r"\sum_{i,j \in [n]} G_{ij}", "sum(sum(G[i][j], (j, 1, n)), (i, 1, n))"),
        (r"\sup_{h \in F} h(x) - g(h)", "sup(apply(h, x) - g(h), h in F)"),
        (r"\min_{w \in F} g(w) + g(w_t)", "inf(g(w), w in F) + g(w_t)"),
        (r"\arg\min_{w \in F} g(w)", "argmin((w -> g(member(F, w))))"),
        (r"\mathbb{E}_\sigma[\sigma_1 x]", "E[entry(sigma, 1)*x, sigma ~ law_of_sigma]"),
        (r"\int_x g(\frac{d\mu}{d\nu}(x)) \partial\nu", "integral_against((x -> g(density(mu, nu, x))), nu)"),
        (r"\int_S g(x) \mu(dx)", "integral_against((x -> indicator(is_in(x, S))*g(x)), mu)"),
        (r"\nu[x \mapsto |g(x)|]", "integral_against((x -> abs(g(x))), nu)"),
        (r"D(P_{XY} \| P_X P_Y)", "KL(law(X, Y), law(X)*law(Y))"),
    ],
)
def test_every_part_goes_into_the_term(write, latex, plain):
    (relation,) = read_paper(write(latex + r" \le 7")).relations
    assert to_plain(relation.variants[0].step.claim.args[0]) == plain
    assert not relation.blobs


def test_a_definition_that_is_not_read_leaves_its_name(write):
    (relation,) = read_paper(write(r"2N \le 7", r"Put $N := \text{the least size}$.")).relations
    assert (to_plain(relation.variants[0].step.claim), relation.blobs) == ("2*N <= 7", [])
    assert relation.doubts


def test_the_parts_of_a_named_pair_are_bound_with_it(write):
    (relation,) = read_paper(write(r"\sup_\theta g(w) \le 7", r"Let $\theta = (w, U)$.")).relations
    assert not relation.blobs
    assert "w" not in {each.name for each in relation.variants[0].step.claim.free}


@pytest.mark.parametrize(
    ("before", "formula"),
    [
        ("", r"\|u + v\|_2 \le \|u\|_2 + \|v\|_2"),
        ("", r"\|u - v\|_1 \le \|u - w\|_1 + \|w - v\|_1"),
        ("", r"\|u - v\|_2^2 = \|u\|_2^2 + \|v\|_2^2 - 2 u^\top v"),
        ("", r"\langle w, \sum_{i=1}^n c_i x^{(i)} \rangle = \sum_{i=1}^n c_i \langle w, x^{(i)} \rangle"),
        ("", r"U(I - \eta S)U^\top = UU^\top - \eta U S U^\top"),
        ("", r"\mathrm{tr}((AB)^\top) = \mathrm{tr}(A^\top B^\top)"),
        ("", r"\sum_{x \in S} (g(x) + 3) = \sum_{x \in S} g(x) + 3|S|"),
        ("", r"\sup_{h \in F} g(h) \le \sup_{h \in F} |g(h)|"),
        ("", r"\inf_{h \in F} (g(h) + c) = \inf_{h \in F} g(h) + c"),
        ("", r"\int g \, d\mu \le \int |g| \, d\mu"),
        ("", r"\|Mu\|_2 \le \|M\|_{\mathrm{op}} \|u\|_2"),
        ("", r"P_{XY}(x, y) \le P_X(x)"),
        ("", r"L(a) = L(a) - \hat L(a) + \hat L(a) + 0 \cdot L(b) + L(b) - L(b)"),
    ],
)
def test_proves(write, before, formula):
    assert verdict(write(formula, before), 10).verdict == "proved"


@pytest.mark.parametrize(
    ("before", "formula"),
    [
        (MATRICES + r" \section{Later}", r"2AB = 2BA"),
        (MATRICES, r"e^{A + B} = e^A e^B"),
        (MATRICES, r"f(A) B = B f(A)"),
        (MATRICES, r"A_1 \hat B = \hat B A_1"),
        (MATRICES, r"|A + B| \le |A| + |B|"),
        ("% sb: given A \\in \\mathbb{R}^{n \\times n}", r"2AB = 2BA"),
        ("", r"2 x^\top A y = 2 y^\top A x"),
        ("", r"\mathrm{tr}(\rho\sigma\tau) = \mathrm{tr}(\sigma\rho\tau)"),
        ("", r"\|A + B\|_2^2 = \|A\|_2^2 + 2\langle A, B\rangle + \|B\|_2^2"),
        ("", r"\|x + y\|_{1/2} \le \|x\|_{1/2} + \|y\|_{1/2}"),
        ("", r"\|x + y\|_2 \le \|x\|_2 - \|y\|_2"),
        ("", r"\|F(x + y)\|_2 = \|F(x) + F(y)\|_2"),
        ("", r"(\mathbf u \cdot \mathbf v)\mathbf w = \mathbf u (\mathbf v \cdot \mathbf w)"),
        ("", r"2(p + q)^T = 2p^T + 2q^T"),
        ("", r"\mu(A \times B) = \mu(B \times A)"),
        ("Let $A$ be a set.", r"|A - A| = 0"),
        (r"Let $\mu$ and $\nu$ be finite measures.", r"\mathrm{KL}(\mu, \nu) \ge 0"),
        ("", r"\int f g \, d\mu = f \int g \, d\mu"),
        ("", r"(\int f \, d\mu)^2 \le \int f^2 \, d\mu"),
        ("", r"p_X(x) \le 1"),
        (r"Let $\mu$ be a measure. Consider $f \circ g$.", r"2\mu[f] = 2f \cdot \mu[1]"),
        (r"Let $\mu(\mathcal{X}) = \nu(\mathcal{X})$.", r"2\mu(t) = 2\nu(t)"),
        ("", r"3 + B_\pi(x) \le \pi + B_\pi(x)"),
        ("", r"\|g\|_\infty < \infty"),
        ("", r"\sum_{n \in \mathbb{Z}} 1 \le 1 + \sum_{n \in \mathbb{Z}} 2"),
        (r"Let $P$ and $Q$ be Markov kernels.", r"2PQ = 2QP"),
        (r"Let $z \in \mathbb{C}$.", r"|z|^2 = z^2"),
        ("", r"\sup_{h \in F} g(h) + \sup_{h \in F} k(h) \le \sup_{h \in F} (g(h) + k(h))"),
        ("", r"\sup_{h \in F} (-g(h)) \le -\sup_{h \in F} g(h)"),
        ("", r"\sup_{x \in S} (x_1 + x_2) = x_1 + \sup_{x \in S} x_2"),
        ("% sb: given x > 0", r"\sup_{h \in F} h(x + 1) = (x + 1) \sup_{h \in F} h"),
        ("", r"\sum_{(x,y) \in S} \sum_{x=1}^n g(y) = \sum_{(x,y) \in S} \sum_{x=1}^n g(x)"),
        ("", r"\mathbb{E}_{s_i}[(\sum_{i=1}^n s_i)^2] = n^2 \mathbb{E}_{s_i}[s_i^2]"),
        ("", r"\mathbb{E}[R_S(F)] = R_S(F)"),
        ("% sb: given function(f, g), f(x) = g(x)", r"\nabla f(x) = \nabla g(x)"),
    ],
)
def test_what_holds_only_of_numbers_or_of_a_misreading_is_not_decided(write, before, formula):
    assert verdict(write(formula, before), 0.25).verdict == "unknown"


def test_a_gradient_follows_the_bound_variable_in_a_definition(write):
    (relation,) = read_paper(write(r"\sum_{k=1}^n \|\nabla g(x)\|_2 \le 7", "% sb: let g(x) = k*x")).relations
    assert expand(relation.variants[0].step.claim).args[0].args[0].args[0].loose


def test_nested_norms_are_refused_before_they_grow(write):
    (relation,) = read_paper(write(r"\lVert x + " * 22 + "y" + r"\rVert_2 x" * 22 + r"\le 7")).relations
    assert "nested too deeply" in relation.problem


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"3x^2 + x = O(x^2)", "proved"),
        (r"(x + 1)^2 = x^2 + O(x)", "proved"),
        (r"2x + 5 \lesssim x", "proved"),
        (r"x^3 = O(x^2)", "unknown"),
        (r"-x^3 = O(x^2)", "unknown"),
        (r"2000x \lesssim x", "proved"),
        (r"O(x) - O(x) \le O(1)", "unknown"),
    ],
)
def test_an_asymptotic_relation_is_proved_with_a_constant_or_not_decided(write, formula, expected):
    assert verdict(write(formula, "% sb: given x >= 1"), 2).verdict == expected


def test_a_factor_after_a_product_has_two_readings(write):
    (relation,) = read_paper(write(r"\prod_{i=1}^n a_i \cdot c \le 7")).relations
    assert [to_plain(each.step.claim.args[0]) for each in relation.variants] == [
        "product(a[i], (i, 1, n))*c",
        "product(a[i]*c, (i, 1, n))",
    ]


def test_a_function_of_pairs_can_be_an_argument(write):
    assert verdict(write(r"R((x, y) \mapsto xy) + R(g) \le 2R(g) + R((x, y) \mapsto x)"), 0.25).verdict == "unknown"
