"""Files, macros, displays and comments: what is read, before anything is judged."""

import json
from pathlib import Path

import pytest

from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper

LABELLED = Path(__file__).parents[2] / "data" / "claims" / "tex"


@pytest.fixture
def read(tmp_path):
    def read(text, files=None, **options):
        for name, content in {"paper.tex": text, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_paper(tmp_path / "paper.tex", **{key: tmp_path / value for key, value in options.items()})

    return read


def claims(paper):
    return [to_plain(each.variants[0].step.claim) if each.variants else "?" for each in paper.relations]


def given(paper, position=-1):
    return [to_plain(term) for term in paper.relations[position].variants[0].step.given]


def test_each_labelled_line_has_one_relation_with_one_reading():
    for name, labels in json.loads((LABELLED / "expected.json").read_text()).items():
        relations = [each for each in read_paper(LABELLED / name).relations if not each.is_inline]
        assert [each.place.line for each in relations] == [label["line"] for label in labels]
        assert [(len(each.variants), each.doubts) for each in relations] == [(1, [])] * len(labels)


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"\[ 2a \le 2b < 2c. \]", ["2*a <= 2*b", "2*b < 2*c"]),
        (r"\begin{eqnarray} 2a &=& b \nonumber\\[2pt] && + c \\ &\le& d \end{eqnarray}", ["2*a = b + c", "b + c <= d"]),
        (r"\begin{align} 2a &\le b \\ -c &\le d \end{align}", ["2*a <= b", "-c <= d"]),
        (r"\begin{align} 2a &\le b \\ &\quad - c \le d \end{align}", ["2*a <= b - c", "b - c <= d"]),
        (r"\begin{align} 2a &\le b & 2c &\le d \end{align}", ["2*a <= b", "2*c <= d"]),
        (r"\begin{align} 2a \le{}& b \times \\ & c, \\ \le{}& d \end{align}", ["2*a <= b*c", "b*c <= d"]),
        (r"\begin{align} 2a &\le b && \text{since $b = 2c$} \\ &\le d \end{align}", ["2*a <= b", "b <= d"]),
        (r"\begin{align} 2a &\le b \quad (\text{by \eqref{x}}) \\ &\quad + d \end{align}", ["2*a <= b + d"]),
        (r"\begin{align} 2a &\le b && \text{Jensen} \\ &\le c \quad \text{Markov} \end{align}", ["2*a <= b", "b <= c"]),
        (r"\begin{align} 2a &\le b && (b > 0) \\ &\mathrel{\phantom{=}} + d \end{align}", ["2*a <= b + d"]),
        (r"\begin{align} 2a &\le b && \text{as before} \\ &\quad (c + d) \end{align}", ["2*a <= b*(c + d)"]),
        (r"\begin{multline} a + b \\ - c \le d \\ + 1 \end{multline}", ["a + b - c <= d + 1"]),
        (r"\begin{gather} 2a \le b \\ 2c \le d \end{gather}", ["2*a <= b", "2*c <= d"]),
        (r"\begin{alignat}{2} 2a &\le b \end{alignat}", ["2*a <= b"]),
        (r"\[ \begin{split} 2a &\le \left( b \right. \\ &\left. + c \right) d \end{split} \]", ["2*a <= (b + c)*d"]),
        (r"$$ 2a \le b, \qquad 2c \le d \text{ and } 2p \ge q $$", ["2*a <= b", "2*c <= d", "2*p >= q"]),
        (r"\[ 2a = b \ \ \ \ 2c = d \]", ["2*a = b", "2*c = d"]),
        (r"\begin{align} 2a &\le (b \\ &\le c \\ &\le d \end{align}", ["?", "?", "c <= d"]),
        (r"\begin{align} 2a &\le b \\ &\vdots \\ &\le c \end{align}", ["2*a <= b", "b <= c"]),
        (r"\[ 2a \approx b = o(1) \]", ["?", "?"]),
        (r"\[ 2a_1 \le \dots \le a_n \]", ["2*a_1 <= a_n"] * 2),
        (r"\[ 2a, 2b \le c \]", ["?"]),
        (r"\[ 2a \le 2b \iff a \le b \]", ["iff(2*a <= 2*b, a <= b)"]),
        ("\\iffalse \\[ 2a < b \\] \\fi % \\[ 2c < d \\]\n\\begin{verbatim}\\[ 2p < q \\]\\end{verbatim}", []),
    ],
)
def test_displays(read, display, expected):
    assert claims(read(display)) == expected


@pytest.mark.parametrize(
    "display",
    [
        r"\[ \log x < x \quad \text{for all } x > 0. \]",
        r"\[ \log x < x, \quad x > 0 \]",
        r"\[ \log x < x \qquad (x > 0) \]",
        r"\[ \forall x > 0, \quad \log x < x \]",
        r"\[ \forall x > 0: \log x < x \]",
        r"\[ x > 0 \implies \log x < x \]",
        r"Let $x > 0$. Then \[ \log x < x \]",
        r"For positive $x$, \[ \log x < x \]",
        r"Let $x$ be a positive real number. Then \[ \log x < x \]",
        r"We have \[ \log x < x \] whenever $x > 0$.",
        r"Suppose that \[ x > 0. \] Then \[ \log x < x \]",
        r"\begin{lemma} If $x > 0$, the bound holds. \end{lemma} \begin{proof} \[ \log x < x \] \end{proof}",
        r"Let $x < 0$ first. Now let $x > 0$. Then \[ \log x < x \]",
    ],
)
def test_hypotheses_in_the_text(read, display):
    paper = read(display)
    assert (claims(paper), given(paper)) == (["log(x) < x"], ["x > 0"])
    assert paper.relations[0].inferred == paper.relations[0].variants[0].step.given


@pytest.mark.parametrize(
    "text",
    [
        r"This fails for $x > 0$. But \[ 2x < 1 \]",
        r"If $x > 0$ we are done. In general \[ 2x < 1 \]",
        r"For $x = 0$ it is clear. In general \[ 2x < 1 \]",
        r"It follows that $x > 0$, and \[ 2x < 1 \]",
        r"\begin{lemma} Let $x > 0$. \end{lemma} Elsewhere \[ 2x < 1 \]",
        r"\[ 2x < 1 \qquad (4x^2 < 1) \]",
        r"Let $x > 0$. \section{Next} \[ 2x < 1 \]",
    ],
)
def test_what_is_no_hypothesis(read, text):
    assert given(read(text)) == []


@pytest.mark.parametrize(
    ("display", "why"),
    [
        (r"\[ c := a + b \]", "definition"),
        (r"\[ c \stackrel{\text{def}}{=} a + b \]", "definition"),
        (r"\[ a + b =: c \]", "definition"),
        (r"Define \[ g(x) = x^2 \]", "definition"),
        ("% sb: define\n\\[ g(x) = x^2 \\]", "definition"),
        (r"\begin{definition} \[ g(x) = x^2 \] \end{definition}", "definition"),
        ("% sb: skip\n\\[ 1 < 0 \\]", "marked `skip`"),
        (r"\[ a + b \]", "no equation or inequality"),
    ],
)
def test_every_display_is_accounted_for(read, display, why):
    paper = read(display)
    assert (paper.relations, [reason for _, reason in paper.skipped]) == ([], [why])


@pytest.mark.parametrize(
    ("preamble", "use", "expected"),
    [
        (r"\newcommand{\p}[2][2]{#2^{#1}}", r"\p{a} + \p[3]b", "a**2 + b**3"),
        (r"\def\q(#1,#2){\frac{#1}{#2}}", r"\q(a,b)", "a/b"),
        (r"\let\was\log \renewcommand{\log}{2\was}", r"\log a", "2*log(a)"),
        (r"\newcommand{\w}{a} \providecommand{\w}{b}", r"2\w", "2*a"),
        (r"\DeclarePairedDelimiter\m{\lvert}{\rvert}", r"\m*{a} + \m[\big]{b}", "abs(a) + abs(b)"),
        (r"\NewDocumentCommand{\p}{o m}{\IfNoValueTF{#1}{#2}{#2^{#1}}}", r"\p{a} + \p[2]{b}", "a + b**2"),
        (r"\newif\ifwide \widetrue \ifwide\def\w{2a}\else\def\w{b}\fi", r"\w", "2*a"),
        (r"\def\v{0} \ifnum\v=1 \def\w{a} \else \def\w{2b} \fi", r"\w", "2*b"),
        (r"\makeatletter \def\x@y{\@z{ } \makeatother } \ExplSyntaxOn \cs_new:Npn \a #1 {$} \fi }", "2a", "2*a"),
        ("\\def\\sq#1{?}\n% sb: read \\sq{#1} as #1**2\n", r"\sq{a + b}", "(a + b)**2"),
        ("% sb: read \\kldiv{#1}{#2} as KL(#1, #2)\n\\def\\kldiv#1#2{K}", r"\kldiv{P}{Q}", "KL(P, Q)"),
    ],
)
def test_macros(read, preamble, use, expected):
    paper = read(f"\\documentclass{{article}}{preamble}\\begin{{document}}\\[ {use} < 1 \\]\\end{{document}}")
    assert claims(paper) == [f"{expected} < 1"]


def test_a_macro_may_make_a_display_and_lasts_as_long_as_its_group(read):
    text = r"\def\w{a} \def\al#1{\begin{align}#1\end{align}} {\def\w{b} \al{2\w < 1}} \al{2\w < 1}"
    assert claims(read(text)) == ["2*b < 1", "2*a < 1"]


def test_files_are_followed_and_relations_keep_their_own_place(read):
    main = "\\documentclass{own}\\usepackage{amsmath,mine}\\begin{document}\\input{parts/one}\\end{document}"
    files = {"own.cls": r"\def\a{2a}", "mine.sty": r"\def\b{b}", "parts/one.tex": "\n\\[ \\a \\le \\b \\]"}
    (relation,) = read(main, files).relations
    assert (Path(relation.place.file).name, relation.place.line, relation.place.column) == ("one.tex", 2, 7)
    assert relation.text == r"2 a \le b"


def test_a_chapter_takes_its_main_files_preamble(read):
    main = r"\documentclass{book}\def\w{2a}\begin{document}\[ 1 < 2 \]\end{document}"
    assert claims(read(r"\[ \w < 1 \]", {"main.tex": main}, main="main.tex")) == ["2*a < 1"]


def test_nothing_outside_the_root_is_opened(tmp_path):
    (tmp_path / "paper").mkdir()
    (tmp_path / "outside.tex").write_text(r"\[ 1 < 2 \]")
    (tmp_path / "paper" / "link.tex").symlink_to(tmp_path / "outside.tex")
    path = tmp_path / "paper" / "main.tex"
    path.write_text(r"\input{../outside} \input{link} \input{missing}")
    paper = read_paper(path)
    assert (paper.relations, ["root" in why for _, why in paper.skipped]) == ([], [True, True, False])
    assert len(read_paper(path, root=tmp_path).relations) == 2


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\\def\\a{\\b}\\def\\b{\\a}\n\\[ \\a < 1 \\]", 2, "`\\a` expands without end"),
        ("\\def\\a#1{#1#1}\n\\a\\a", 2, "without end"),
        ("\\newenvironment{a}{\\begin{a}}{}\n\\begin{a}", 2, "nested"),
        ("\n\\input{paper}", 2, "paper.tex -> paper.tex"),
        ("\n% sb: givne x > 0", 2, "did you mean `given`"),
        ("% sb: proofof x", 1, "did you mean `proof of`"),
        ("% sb: proof of nothing", 1, "no theorem"),
        ("% sb: assume x > 0", 1, "write `sb: given`"),
        ("% sb: let x + 1 = 2", 1, "NAME = VALUE"),
        ("% sb: by jensen\ntext", 1, "line of a step"),
        ("\n% sb: given sqr(x) > 0\n\\[ x < 1 \\]", 2, "did you mean `sqrt`"),
        ("\n\\[ x < 1", 2, "not closed"),
    ],
)
def test_errors_have_a_place(read, text, line, words):
    with pytest.raises(InputError) as caught:
        read(text)
    assert words in caught.value.message
    assert caught.value.place.line == line


CLEAN = "R\\'enyi.\n% sb: given \\alpha > 1\n\\[ 2\\alpha \\le \\alpha^2 \\] % sb: by jensen\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\\'e", "é").encode("latin-1"),
        CLEAN.replace("\\alpha", "α").replace("\\le", "≤").replace("^2", "²").encode(),
        CLEAN.replace("% sb: given", "%%SB :  Given").replace("sb: by jensen", "Sb:BY  Jensen ").encode(),
    ],
)
def test_the_same_paper_saved_differently(read, content):
    (clean,), (other,) = (read(each).relations for each in (CLEAN, content))
    steps = [each.variants[0].step for each in (clean, other)]
    assert len({(step.given, step.claim, step.reasons, step.place.line) for step in steps}) == 1


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        (r"x, y \in (0, 1]", ["0 < x", "x <= 1", "0 < y", "y <= 1"]),
        (r"0 \le x, y \le 1", ["0 <= x", "x <= 1", "0 <= y", "y <= 1"]),
        (r"$x \geq 2y$", ["x >= 2*y"]),
        (r"xy > 0", ["x*y > 0"]),
        (r"x(1 - y)^2 > 0", ["x*(1 - y)**2 > 0"]),
        (r"eps > 0", ["epsilon > 0"]),
        (r"x \in \mathbb{N}", ["x >= 1"]),
        (r"X \sim \mathcal{N}(0, \sigma^2)", ["normal(X, 0, sigma**2)"]),
        (r"subgaussian(X_{1}, \frac14)", ["subgaussian(X_1, 1/4)"]),
        (r"\forall t > 0: tx \le y", ["forall(t > 0, t*x <= y)"]),
        (r"sequence(a), a_i \ge 0", ["forall(i: integer, a[i] >= 0)"]),
    ],
)
def test_comments_in_either_notation(read, comment, expected):
    assert given(read(f"\\def\\eps{{\\varepsilon}}\n% sb: given {comment}\n\\[ 2x < y \\]")) == expected


def test_scopes(read):
    paper = read(
        "% sb: given a > 0\n"
        "\\begin{theorem}\\label{t}\n% sb: given b > 0\n\\[ 0 < ab \\]\\end{theorem}\n"
        "\\begin{proof}\n% sb: given c > 0\n\\[ 0 < abc \\]\\end{proof}\n"
        "\\[ 0 < a \\]\n"
        "% sb: reset\n\\[ 0 < a \\]\n"
        "\\begin{proof}\n% sb: proof of t\n\\[ 0 < b \\]\\end{proof}\n"
        "% sb: given d > 0\n\\section{Next}\\[ 0 < d \\]"
    )
    expected = [["a > 0", "b > 0"], ["a > 0", "b > 0", "c > 0"], ["a > 0"], [], ["a > 0", "b > 0"], []]
    assert [given(paper, position) for position in range(6)] == expected


def test_a_letter_with_a_range_is_no_constant(read):
    (relation,) = read("% sb: given 0 < \\pi < 1\n\\[ \\pi^2 < e \\]").relations
    assert [each.name for each in relation.variants[0].step.claim.free] == ["pi"]


def test_a_proof_of_a_theorem_that_is_not_found_is_doubted(read):
    (relation,) = read("% sb: given x > 0\n\\begin{proof}[Proof of Theorem 3] \\[ 2x < 1 \\] \\end{proof}").relations
    assert "which theorem" in relation.doubts[0]


def test_a_choice_made_in_passing_is_a_definition(read):
    (relation,) = read(r"We scale by $s = 2t$, and find \[ s^2 = 4t^2 \]").relations
    assert relation.notes == ["s as defined on line 1"]


def test_a_comment_overrides_the_prose(read):
    paper = read("Let $x > 0$ and $y > 0$.\n% sb: given x > -1\n\\[ \\log(1 + x) < x + y \\]")
    assert given(paper) == ["y > 0", "x > -1"]


def test_a_hypothesis_follows_a_name_that_is_defined_later(read):
    assert given(read("% sb: given u > 0\n% sb: let u = 2v\n\\[ 0 < u \\]")) == ["u > 0", "u = 2*v"]


def test_logarithms_and_information_take_the_papers_base(read):
    paper = read("% sb: log base 2\n% sb: given random(X)\n\\[ H(X) \\le \\log 3 + \\ln 3 \\]")
    assert claims(paper) == ["H(X)/log(2) <= log2(3) + log(3)"]


def test_reasons_and_their_values(read):
    paper = read("\\begin{align} 2a &\\le b \\\\ % sb: by Chain rule with t = 2s\n&\\le c % sb: assume\n\\end{align}")
    first, second = (each.variants[0].step for each in paper.relations)
    assert [(each.name, [(key, to_plain(value)) for key, value in each.values]) for each in first.reasons] == [
        ("chain_rule", [("t", "2*s")])
    ]
    assert (first.assumed, second.assumed, second.reasons) == (False, True, ())


def test_hypotheses_in_a_separate_file(read):
    text = "\\[ 0 < a \\]\n\\section{Two}\\begin{lemma}\\label{l}\n\\[ 0 < b \\]\n\\end{lemma}\n\\[ 0 < c \\]"
    notes = "given a > 0\n% a remark\nl: % sb: given b > 0\npaper.tex:5: % sb: given c > 0 % 1 step\n1: % sb: assume"
    paper = read(text, {"notes.txt": notes}, hypotheses="notes.txt")
    assert [given(paper, position) for position in range(3)] == [["a > 0"], ["a > 0", "b > 0"], ["a > 0", "c > 0"]]
    assert paper.relations[0].variants[0].step.assumed
    with pytest.raises(InputError, match=r"notes\.txt:1:.*no label `gone`"):
        read(text, {"notes.txt": "gone: % sb: given b > 0"}, hypotheses="notes.txt")


@pytest.mark.parametrize(
    ("formula", "readings"),
    [
        (r"a/bc", ["a/(b*c)", "a/b*c"]),
        (r"\mathbb{E}[X]^2", ["E[X]**2", "E[X**2]"]),
        (r"\log(a)^2", ["log(a)**2", "log(a**2)"]),
        (r"\log 2a", ["log(2*a)", "log(2)*a"]),
        (r"c(a + b)", ["c*(a + b)", "c(a + b)"]),
        (r"c(a + b) + c", ["c*(a + b) + c"]),
        (r"\lim_{t \to 0} t", ["limit(t, (t, 0))", 'limit(t, (t, 0, "+"))']),
        (r"\max_{0 \le k \le 3} k", ["max(k, (k, 0, 3))", 'sup(k, (k, 0, 3, "[]"))']),
        (r"\min_{0 < m < 1} m", ["inf(m, (m, 0, 1))"]),
        (r"H(XY)", ["H(X, Y)", "H(X*Y)"]),
    ],
)
def test_each_honest_reading_is_kept(read, formula, readings):
    (relation,) = read(f"% sb: given random(X, Y)\n\\[ {formula} < 1 \\]").relations
    assert [to_plain(each.step.claim.args[0]) for each in relation.variants] == readings


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"2\nabla (gh) + 1 \le 1", r"⟦2\nabla(gh)⟧ + 1 <= 1"),
        (r"\frac{\partial g}{\partial x} \le 1", r"⟦\frac{\partial g}{\partial x}⟧ <= 1"),
        (
            r"\sum_{i=1}^n \frac{\partial g}{\partial x_i} \le 1",
            r"sum(⟦\frac{\partial g}{\partial x_i}⟧[i], (i, 1, n)) <= 1",
        ),
        (r"\sup_{\theta} g(w) \le 1", r"⟦\sup_{\theta}g(w)⟧ <= 1"),
        (r"\max_{P_X} I(X;Y) \le 1", r"⟦\max_{P_X}I(X;Y)⟧ <= 1"),
    ],
)
def test_a_part_of_unknown_structure_is_one_opaque_quantity(read, formula, expected):
    (relation,) = read(f"\\[ {formula} \\]").relations
    assert to_plain(relation.variants[0].step.claim) == expected
    assert relation.blobs
    assert relation.doubts


def test_an_authors_text_reaches_a_report_only_as_standard_mathematics(read):
    (relation,) = read(
        r"\[ 2\theta_{\text{\write x}} \le \|v_{\text{\write}}\| + \|w\|_{\text{\write}} + g_{t}^{\text{\write}}(x) \]"
    ).relations
    parts = list(relation.variants[0].step.claim.subterms())
    sources = [part.data.latex if part.op == "named" else part.hint for part in parts if part.op in ("var", "named")]
    assert "w" in sources
    assert not any("\\write" in (source or "") for source in sources)
