"""The evidence from sketches, with no verdict: what it flags, and the true steps that it must leave alone."""

import numpy as np
import pytest

from symbolic_bounds.checking.findings import Kind
from symbolic_bounds.checking.slips.evidence import Examiner
from symbolic_bounds.checking.slips.lines import Lines
from symbolic_bounds.checking.slips.reasons import Reasons
from symbolic_bounds.checking.slips.sources import Source
from symbolic_bounds.readers.latex import read_paper

PREAMBLE = r"""\documentclass{article}\usepackage{amsmath,amssymb,amsthm}\newtheorem{lemma}{Lemma}
\newcommand{\E}{\mathbb{E}}\newcommand{\norm}[1]{\left\|#1\right\|}\newcommand{\twice}[1]{#1 + #1}
\begin{document}
"""


def document(body):
    return (body if "\\[" in body else f"\\[ {body} \\]") + "\n\\end{document}\n"


@pytest.fixture
def leads(tmp_path):
    def leads(body):
        """The first kind of evidence for each link that has any, and the source after the best edit."""
        text = PREAMBLE + document(body)
        (tmp_path / "paper.tex").write_text(text)
        paper, found = read_paper(tmp_path / "paper.tex"), []
        chains = {chain: Lines(chain) for chain in paper.chains}
        reasons = Reasons(chains, paper.labels)
        for chain, lines in chains.items():
            examiner = Examiner(lines, reasons, lambda _: False)
            for n in lines.relations:
                with np.errstate(all="ignore"):
                    if lead := examiner.lead(n):
                        splice = lines.splice(lead.edits[0]) if lead.edits else None
                        fix = splice and Source(lines.statement.tokens, chain.start.file).fix(splice)
                        found.append((lead.evidence[0].kind, fix and fix.applied(text)))
        return found

    return leads


# Each has «the slip|what mends it».
@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        (
            Kind.FAILS_EVERYWHERE,
            r"\sum_{a \in A} w(a) (\phi(a) - c)^2 = \sum_{a \in A} w(a) (\phi(a)^2 «+|-» 2c\phi(a) + c^2)",
        ),
        (
            Kind.FAILS_EVERYWHERE,
            r"\E\norm{x - \eta g}^2 = \E\norm{x}^2 - 2\eta\E\langle x, g\rangle + «\eta|\eta^2» \E\norm{g}^2",
        ),
        (Kind.FAILS_EVERYWHERE, r"\Pr(2\Lambda(Z) - m \ge s) = \Pr(\Lambda(Z) «\le|\ge» (s+m)/2)"),
        (Kind.FAILS_EVERYWHERE, r"\int_0^T \frac{K}{\sqrt{x}} \, dx = «K|2K»\sqrt{T}"),
        (Kind.FAILS_EVERYWHERE, r"\inf_{s>0} \left(\frac{A}{s} + sB\right) = «4|2»\sqrt{AB}"),
        (Kind.FAILS_EVERYWHERE, r"\E[\Lambda(Z)^2] «\le|\ge» (\E[\Lambda(Z)])^2"),
        (Kind.FAILS_EVERYWHERE, r"\sum_{t=1}^T (\Phi_t - \Phi_{t+1}) = \Phi_1 «+|-» \Phi_{T+1}"),
        (Kind.FAILS_EVERYWHERE, r"\log (n^{3n}) + O(\log n) = «2|3»n \log n + O(\log n)"),
        (Kind.FAILS_EVERYWHERE, r"\frac{m\rho - 3}{m} = \rho - «3|\frac{3}{m}»"),
        (Kind.FAILS_EVERYWHERE, r"\E\sum_{k \in S} \frac{Z^k}{k!} = \sum_{k \in S} \frac{\E[Z^k]}{«k|k!»}"),
        (Kind.FAILS_EVERYWHERE, r"\sum_a w(a) \sum_b \frac{r(a,b)}{w(a)} u(b) = \sum_{ab} r(a,b) u(«a|b»)"),
        (Kind.FAILS_EVERYWHERE, r"\big|\norm{u - z} - \norm{v - z}\big| «\ge|\le» \norm{u - v}"),
        (Kind.FAILS_EVERYWHERE, r"\sum_{i=1}^m |z_i| \le \sqrt{\frac{m}{«8|4»} \sum_{i=1}^m (2z_i)^2}"),
        (
            Kind.FAILS_EVERYWHERE,
            r"\operatorname{Var}(3Z + W) = «3|9»\operatorname{Var}(Z) + \operatorname{Var}(W)"
            r" + 6\operatorname{Cov}(Z, W)",
        ),
        (Kind.FAILS_EVERYWHERE, r"I(U;V|W) = H(U|W) - H(«V \mid U|U \mid V»,W)"),
        (Kind.FAILS_EVERYWHERE, r"g(v) \le g(u) «-|+» \langle \nabla g(u), v - u \rangle + \frac{L}{2} \norm{v - u}^2"),
        (Kind.FAILS_EVERYWHERE, r"\Lambda(Z) \sum_{k=2}^\infty \rho^k = \frac{\rho^«3|2» \Lambda(Z)}{1 - \rho}"),
        (Kind.STRAY_INDEX, r"\Lambda(w) \le \sum_{i=1}^m w_i \log w_«j|i»"),
        (Kind.STANDARD_DIFFERS, r"\Pr(\Lambda(Z) \ge 4s) \le \frac{\E[\Lambda(Z)]}{«8|4»s}"),
        (Kind.STANDARD_DIFFERS, r"\Pr(\bigcup_{j=1}^m B_j) «\ge|\le» \sum_{j=1}^m \Pr(B_j)"),
        (Kind.REASON_DIFFERS, r"\Psi(u) - 2s \le n s \implies s \ge \frac{\Psi(u)}{n «-|+» 2}"),
        (
            Kind.REASON_DIFFERS,
            r"We have \[ \Psi_t \le \frac{D}{\eta} \] and \[ \Xi_t \le \eta G^2 . \] So"
            r" \[ R_t = 2\Psi_t + n\Xi_t \le \frac{«D|2D»}{\eta} + n \eta G^2 \]",
        ),
        (Kind.TURNED_ROUND, r"R(f) \le R_n(f) + \epsilon «\ge|\le» R_n(g_1, \dots, g_n) + \dots + \epsilon"),
        (Kind.PARTS_DIFFER, r"\E[W^2] + (1-\mu)^2 V_t = \sigma^2 + V_t - 2\mu V_t + «\mu|\mu^2» V_t"),
        (Kind.TURNED_ROUND, r"R(f) \le R_n(f) + \epsilon «\ge|\le» R_n(g) + \epsilon \le R(g) + 2\epsilon"),
        (
            Kind.CHAIN_CLOSES,
            r"A_n + \frac{\log K}{2\eta} \le B_n + \frac{\log K}{«4|2»\eta} \le D_n + \frac{\log K}{2\eta}",
        ),
        (
            Kind.REASON_DIFFERS,
            r"\begin{equation}\label{e} \Psi(u) \le \frac{u^2}{8} \end{equation}"
            r" By \eqref{e}, \[ n\Psi(2s) \le \frac{n s^2}{«8|2»} \]",
        ),
    ],
)
def test_a_slip_is_found_with_its_edit(leads, kind, marked):
    before, _, rest = marked.partition("«")
    choice, _, after = rest.partition("»")
    wrong, right = (before + each + after for each in choice.split("|"))
    found = leads(wrong)
    assert found[0][0] == kind
    assert found[0][1] == PREAMBLE + document(right)
    assert leads(right) == []


@pytest.mark.parametrize(
    "body",
    [
        r"x_{t+1} = x_t",
        r"\Pr(S \ge t) = \Pr(-S \ge t)",
        r"\eta^2 L \le \eta L",
        r"T/5 - 2 \ge T/6",
        r"\E[XY] = \E[X]\E[Y]",
        r"\norm{u + v}^2 = \norm{u}^2 + \norm{v}^2 = 2",
        r"\E[(A + B)^2] = \E[A^2] + \E[B^2]",
        r"e^{-\epsilon |B - D|} + B = e^{-\epsilon (B - D)} + B = 1",
        r"(1-\epsilon)\norm{v}^2 \le \norm{Xv}^2 \le (1+\epsilon)\norm{v}^2",
        r"R_1 + \gamma R_2 + \dots = R_1 + \gamma (R_2 + \dots)",
        r"c \cdot 4 n \sqrt{d} \le c \cdot n \sqrt{d}",
        r"n \log n + 3 + O(1) = n \log n + 2 + O(1)",
        r"\norm{x_{t+1} - x^*}^2 \le \norm{x_t - x^*}^2 - \eta \Delta_t",
        r"\sum_{t=1}^T t^{-2} + n \le \sum_{t=1}^\infty t^{-2} + n",
        r"2 n a_t = n b_t",
        r"\log 1000 = 3",
        r"\frac{200}{3 \cdot 4} = 16.67",
        r"40\% \cdot 50\% + 10\% = 30\%",
        r"\E[\max_{v \in V} \langle -Z, v \rangle] = \E[\max_{v \in V} \langle Z, v \rangle] = w",
        r"\mu(\bigcup_{j \in J} B_j) = \sum_{j \in J} \mu(B_j) = 1",
        r"\Pr(|Z - 1| \ge s) \le \Pr(Z - 1 \ge s) + \Pr(1 - Z \ge s)",
        r"\Pr(|Z - \theta| \ge s) \le \frac{\operatorname{Var}(Z)}{s^2}",
        r"\operatorname{Var}(Z + W) = \operatorname{Var}(Z) + \operatorname{Var}(W)",
        r"H(U) + H(V|U) + H(V) \ge H(U) + 2H(V|U)",
        r"\Lambda_j \le \sum_{i=1}^m w_i \log w_j",
        r"\E[e^Z] = 1 + \sum_{k=2}^\infty \frac{\E[Z^k]}{k!}",
        r"H(U|V,W) = H(U|V) \le H(U)",
        r"f(x^*) \le f(x - \nabla f(x) / L)",
        r"(QR)(QR)^\top = QQ^\top = \Sigma",
        r"\Psi(u) \le n s \implies \Psi(u) \le 2 n s",
        r"x + y = 1 \implies x^2 + y = x^2 - x + 1",
        r"Solve \[ 3u + 2v = 0 \] and \[ 3u + 5v = 0 \]",
        r"\frac{1}{2}(|u+v| - |u-v|) = uv = s",
        r"A^\top = A^{-1}",
        r"\pi^2 \le \pi",
        r"Modulo $7$, \[ 3 \cdot 5 = 1 \]",
        r"Then \[ n^2 + n + 1 \le n^2 + n , \] a contradiction.",
        r"Let $q = 1 - p$. Then \[ p(1-p) + q^2 = q(p + q) = q \]",
    ],
)
def test_a_step_that_is_false_only_as_read_is_left_alone(leads, body):
    assert leads(body) == []


def test_a_statement_and_the_end_of_its_proof_must_agree(leads):
    def body(claim):
        return (
            rf"\begin{{lemma}} \[ \Psi(u) \le {claim} \] \end{{lemma}}"
            r"\begin{proof} \[ \Psi(u) \le \Xi(u) \le \frac{s^2}{n} \] \end{proof}"
        )

    assert leads(body(r"\frac{s^2}{2n}"))[0][0] == Kind.REASON_DIFFERS
    assert leads(body(r"\frac{s^2}{n}")) == []


def test_an_argument_that_a_macro_repeats_is_not_edited(leads):
    ((_, edited),) = leads(r"\twice{3a} = 5a + a + a")
    assert r"\twice{3a}" in edited
