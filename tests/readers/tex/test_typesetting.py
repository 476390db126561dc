"""What is read is what TeX prints; where that is not known, no step is read."""

import json
import tracemalloc
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from symbolic_bounds.readers.latex.document import outline
from symbolic_bounds.readers.latex.tex import machine, tokens
from symbolic_bounds.readers.latex.tex.expansion import Expander

LABELLED = Path(__file__).parents[2] / "data" / "claims" / "typesetting"
SHOW = r"\[ \K < 9 \]"
UNDECIDED = r"\ifdim\textwidth>9cm "


@pytest.fixture
def write(tmp_path):
    def write(body, preamble="", files=None, documentclass="{article}"):
        text = (
            f"\\documentclass{documentclass}\\def\\K{{1}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        )
        for name, content in {"paper.tex": text, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "paper.tex"

    return write


def claims(path, **options):
    relations = read_paper(path, **options).relations
    return [to_plain(each.variants[0].step.claim) if each.variants else each.problem for each in relations]


def test_the_labelled_sources_get_their_verdicts():
    allowed = {"true": {"proved"}, "false": {"refuted", "gap", "unknown"}}
    caught = []
    for name, labels in json.loads((LABELLED / "expected.json").read_text()).items():
        entries = sb.check(LABELLED / name).results
        folder = (LABELLED / name).parent
        found = {(Path(each.place.file).resolve(), each.place.line): each.verdict.value for each in entries}
        printed = {(folder / each.get("file", "main.tex"), each["line"]): each["truth"] for each in labels}
        printed = {(file.resolve(), line): truth for (file, line), truth in printed.items() if truth != "none"}
        assert found.keys() == printed.keys(), name
        assert all(found[place] in allowed[truth] for place, truth in printed.items()), name
        caught += [found[place] != "unknown" for place, truth in printed.items() if truth == "false"]
    assert caught.count(False) <= 1


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"\frac1\N", "1/10"),
        (r"\frac\N\N", "10/10"),
        (r"\frac a\S", "a/(a + b)"),
        (r"\binom\N2", "binomial(10, 2)"),
        (r"\sqrt{\N}", "sqrt(10)"),
        ("√10", "sqrt(10)"),
        ("√2.25 + √a + √(a + b)", "sqrt(2.25) + sqrt(a) + sqrt(a + b)"),
        (r"\log_23", "log2(3)"),
        (r"2 \phantom{+ 1} \hphantom\N", "2"),
        (r"2\ifmmode a\else b\fi", "2*a"),
        (r"2 \textcolor{red}{+ a}", "2 + a"),
    ],
)
def test_arguments(write, formula, expected):
    macros = r"\newcommand\N{10}\renewcommand\S{a + b}"
    assert claims(write(f"\\[ {formula} < 9 \\]", macros)) == [f"{expected} < 9"]


@pytest.mark.parametrize(
    "formula", [r"2^\N", "2^10", "x_12", r"\sqrt\N", "e^(a+b)", "2^-1", "√2x", "√x²", "2{3}", r"{2}\N"]
)
def test_a_formula_that_is_not_printed_as_it_seems_is_not_read(write, formula):
    (relation,) = read_paper(write(f"\\[ {formula} < 9 \\]", r"\newcommand\N{10}")).relations
    assert not relation.variants
    assert any(words in relation.problem for words in ("add braces", "where this `√` ends", "printed as part"))


@pytest.mark.parametrize(
    ("preamble", "value"),
    [
        (r"\newcommand\setK[1]{\def\K{#1}} \sloppy \setK{2}", 2),
        (r"\newcommand\ignore[1]{} \ignore{\def\K{2}}", 1),
        (r"{\def\K{2}}", 1),
        (r"\newcommand\K{2}", 1),
        (r"\def\blind{0} \if0\blind \def\K{2}\fi \if1\blind \def\K{3}\fi", 2),
        (r"\ifdefined\long@version\fi \ifdefined\arxiv \def\K{2}\fi", 1),
        ("\\usepackage{rare} % \\def\\arxiv{}\n\\ifx\\arxiv\\undefined \\def\\K{2}\\fi", 2),
        (r"\usepackage{amssymb} \makeatletter\@ifundefined{mathbb}{\def\K{2}}{\def\K{3}}", 3),
        (r"\usepackage{amssymb} \makeatletter\@ifpackageloaded{amssymb}{\def\K{2}}{\def\K{3}}", 2),
        (r"\def\e#1{\if\relax\detokenize{#1}\relax 2\else 3\fi} \edef\K{\e{}}", 2),
        (r"\def\e#1{\ifx\\#1\\2\else 3\fi} \edef\K{\e{a}}", 3),
        (r"\def\each#1{\ifx\each#1\else\expandafter\def\csname#1\endcsname{4}\expandafter\each\fi} \each JK\each", 4),
        (r"\newcount\n \loop\advance\n1 \ifnum\n<5 \repeat \edef\K{\the\n}", 5),
        (r"\usepackage{rare} \def\e#1{\ifx\empty#1\def\K{2}\else\def\K{3}\fi} \e\mathbb", 3),
        (r"\usepackage{rare} \ifthenelse{\equal{\mathbb{R}}{}}{\def\K{2}}{\def\K{3}}", 3),
        (r"\usepackage{scrlayer-scrpage} \ifoot*{a} \ifoot[a]{b} \iftrue\fi \ifoot\pagemark", 1),
        (r"\newbool{b}\booltrue{b} \notbool{b}{\def\K{2}}{\csdef{K}{3}}", 3),
        (r"\iffalse \newif\ifnew \ifdraft{a}{b} \[ a \iff b \] \def\K{2} \fi", 1),
        (r"\usepackage[full]{own}", 6),
        (r"\usepackage{own}", 7),
        (r"\IfFileExists{own.sty}{\def\K{2}}{\def\K{3}}", 2),
        (r"\pdfstringdefDisableCommands{\def\K{2}}", 1),
        (UNDECIDED + r"\def\K{1}\fi", 1),
        ("\\begin{filecontents}{made.tex}\n\\def\\K{8}\n\\end{filecontents}\n\\input{made}", 8),
    ],
)
def test_the_definition_in_force(write, preamble, value):
    own = r"\newif\if@full \DeclareOption{full}{\@fulltrue}\ProcessOptions \if@full\def\K{6}\else\def\K{7}\fi"
    assert claims(write(SHOW, preamble, {"own.sty": own})) == [f"{value} < 9"]


def test_class_options(write):
    test = r"\makeatletter\if@twocolumn\def\K{2}\fi"
    assert claims(write(SHOW, test, documentclass="[a4paper, twocolumn]{article}")) == ["2 < 9"]


@pytest.mark.parametrize(
    "body",
    [
        r"$\def\K{2}$",
        r"$$\def\K{2}$$",
        r"\bgroup\def\K{2}\egroup",
        r"\begin{center}\def\K{2}\end{center}",
        r"\textbf{\def\K{2}}",
        r"\newif\ifa {\atrue} \ifa\def\K{2}\fi",
        r"{\def\K{2}{\gdef\K{1}}}",
    ],
)
def test_a_group_ends_a_definition(write, body):
    assert claims(write(body + SHOW)) == ["1 < 9"]


def test_a_cell_ends_a_definition(write):
    assert claims(write(r"\begin{align} \def\K{2} \K &< \K \end{align}")) == ["2 < 1"]


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        ("", UNDECIDED + SHOW + r"\fi"),
        ("", r"\[ 1 " + UNDECIDED + r"+ 1 \fi < 9 \]"),
        (UNDECIDED + r"\def\K{2}\else\def\K{3}\fi", SHOW),
        (UNDECIDED + r"\def\K{2}\fi \edef\L{\K} \def\K{\L}", SHOW),
        (UNDECIDED + r"\def\more{}\else\def\more{+1}\fi", r"\[ 1 \more < 9 \]"),
        (UNDECIDED + r"\def\more{}\fi", r"\[ 1 \more < 9 \]"),
        (UNDECIDED + r"\def\full#1{#1}\else\def\full#1{}\fi", rf"\full{{{SHOW}}}"),
        (r"\newif\ifa" + UNDECIDED + r"\atrue\fi \ifa\def\K{2}\fi", SHOW),
        (r"\usepackage{rare}\ifdefined\other\def\K{2}\fi", SHOW),
        (r"\ifthenelse{\lengthtest{\textwidth>9cm}}{\def\K{2}}{}", SHOW),
        (r"\ifboolexpr{bool{a}}{\def\K{2}}{\def\K{3}}", SHOW),
        (r"\ifnum\value{page}>1 \def\K{2}\fi", SHOW),
        (UNDECIDED + r"\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi{\def\K{2}}{\def\K{3}}", SHOW),
        (r"\AtBeginEnvironment{proof}{\def\K{2}}", SHOW),
        (r"\AtBeginEnvironment{proof}{\gdef\K{2}}", SHOW),
        (r"\patchcmd{\K}{1}{2}{}{}", SHOW),
        (r"\def\change{\@tempswatrue\def\K{2}}\change", SHOW),
        (UNDECIDED + r"\excludecomment{proof}\fi", rf"\begin{{proof}}{SHOW}\end{{proof}}"),
        (r"\newenvironment{hide}{\setbox0\vbox\bgroup}{\egroup}", rf"\begin{{hide}}{SHOW}\end{{hide}}"),
        ("", UNDECIDED + r"\end{document}\fi" + SHOW),
        ("", UNDECIDED + r"\expandafter\endinput\fi" + "\n" + SHOW),
        ("", r"\foreach \K in {2, 3} {" + SHOW + "}"),
        ("", UNDECIDED + r"Let $x > 1$. \fi Then \[ x < x^2 \]"),
        ("", UNDECIDED + r"Let $y > 1$. \fi Let $x > y$. Then \[ x < x^2 \]"),
        ("", r"Let $c = 2t$. " + UNDECIDED + r"Now let $c = 3t$. \fi Then \[ c^2 = 4t^2 \]"),
        ("", UNDECIDED + r"\[ c := 2 \] \fi Then \[ 2c < 9 \]"),
        ("", r"\[ x < x^2 \] " + UNDECIDED + r"for $x > 1$\fi."),
        (UNDECIDED + r"\def\K{2}\fi", "% sb: given x > \\K\n\\[ x < x^2 \\]"),
        ("", r"\[ \log 2 = 1 \]" + UNDECIDED + r"All logarithms are to base 2. \fi"),
        (UNDECIDED + r"\def\K{2}\fi", r"Let $x > \K$. Then \[ x < x^2 \]"),
    ],
)
def test_what_depends_on_an_undecided_test_is_not_read(write, preamble, body):
    (problem,) = claims(write(body, preamble))
    assert "is not known: it depends on `" in problem
    assert "paper.tex:" in problem


def test_a_doubt_reaches_no_further_than_it_must(write):
    body = UNDECIDED + r"Let $y > 1$. \def\L{2} \fi \def\L{3} \[ \L x < \K \]"
    assert claims(write(body)) == ["3*x < 1"]


@pytest.mark.parametrize(
    "wrapper",
    [
        "\\if0\n#\n\\fi",
        r"\sout{#}",
        r"\todo[inline]{#}",
        r"\deleted{#}",
        r"\replaced{}{#}",
        r"\phantom{#}",
        r"\long\def\hide##1{\@bsphack\@esphack}\hide{#}",
        "\\excludecomment{draft}\n\\begin{draft}\n# } \\fi\n\\end{draft}\n",
        "\\let\\proof\\comment\n\\begin{proof}\n#\n\\end{proof}\n",
        r"\RenewEnviron{proof}{}\begin{proof}#\end{proof}",
        r"\NewDocumentEnvironment{hide}{+b}{}{}\begin{hide}#\end{hide}",
        "\\def\\code{\\begin{verbatim}}\\code\n# %\\end{verbatim}",
    ],
)
def test_hidden_text_gives_no_hypothesis_and_no_step(write, wrapper):
    hidden = wrapper.replace("##", "\0").replace("#", r"Let $x > 1$. \[ 2 < 1 \]").replace("\0", "#")
    (relation,) = read_paper(write(hidden + r" Then \[ x < x^2 \]")).relations
    assert (relation.text, relation.variants[0].step.given) == ("x < x^2", ())


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{empheq}[box=\fbox]{align} \K &< 9 \end{empheq}",
        r"\begin{empheq}[left=\empheqlbrace]{alignat=2} \K &< 9 \end{empheq}",
        r"\begin{xalignat}{2} \K &< 9 \end{xalignat}",
        r"\newcommand\code{\begin{verbatim}}" + SHOW,
        r"\newenvironment{eq}{\equation}{\endequation} \begin{eq} \K < 9 \end{eq}",
        r"\newenvironment{eq}{\csname align*\endcsname}{\csname endalign*\endcsname} \begin{eq} \K < 9 \end{eq}",
        r"\NewEnviron{eq}{\begin{align}\BODY\end{align}} \begin{eq} \K < 9 \end{eq}",
        r"\def\name{equation} \begin{\name} \K < 9 \end{\name}",
        r"\def\theequation{A\arabic{equation}} \[ \K < 9 \stepcounter{equation}\tag{\theequation} \]",
        r"\AtEndDocument{" + SHOW + "}",
        r"\lstinline|\iffalse| \verb+%+" + SHOW,
        r"\begin{algorithmic}\If{$a$} " + SHOW + r"\EndIf\end{algorithmic}",
    ],
)
def test_other_ways_to_print_a_display(write, body):
    assert claims(write(body)) == ["1 < 9"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (r"\begin{numcases}{y =} 1 & $x < 0$ \end{numcases}", "`numcases` is not read"),
        (r"\todo{" + SHOW + "}", "in `\\todo`"),
        (r"\begin{tikzpicture}\node{" + SHOW + r"};\end{tikzpicture}", "in `tikzpicture`"),
        (r"\def\eq{\@tempswatrue" + SHOW + r"}\eq", "not expanded"),
        (r"\iffalse" + SHOW, "no `\\fi`"),
        (r"\begin{comment}" + SHOW, "never ended"),
    ],
)
def test_a_display_that_is_not_read_is_listed(write, body, words):
    paper = read_paper(write(body))
    assert (paper.relations, [(place.line, words in why) for place, why in paper.skipped]) == ([], [(3, True)])


FILES = {
    "x.tex": r"\[ 1 < 9 \]",
    "a/x.tex": r"\[ 2 < 9 \]",
    "a/b/x.tex": r"\[ 3 < 9 \]",
    "a/plain.tex": r"\input{x}",
    "a/deeper.tex": r"\subimport{b/}{x} \input{x}",
    "a/sub.tex": r"\documentclass[../paper]{subfiles}\def\K{5}\begin{document}\input{x}\def\K{4}\end{document}" + SHOW,
    "last.tex": r"\end{document}",
    "guarded.tex": r"\ifdefined\seen\expandafter\endinput\fi" + "\n" + r"\def\seen{}\input{guarded}\input{x}",
}


@pytest.mark.parametrize(
    ("body", "values"),
    [
        (r"\input{a/plain}", [1]),
        (r"\import{a/}{plain} \input{x}", [2, 1]),
        (r"\inputfrom{a}{deeper}", [3, 2]),
        (r"\subfileinclude{a/sub}" + SHOW, [2, 1]),
        (r"\def\dir{a/b} \input \dir/x.tex", [3]),
        (r"\InputIfFileExists{a/x}{\input{x}}{\input{a/b/x}}", [1, 2]),
        (r"\includeonly{a/x}\include{x}\include{a/x}", [2]),
        (r"\input{last}" + SHOW, []),
        (r"\input{guarded}", [1]),
    ],
)
def test_files_are_found_as_tex_finds_them(write, body, values):
    assert claims(write(body, files=FILES)) == [f"{value} < 9" for value in values]


def test_a_subfile_alone_has_its_main_files_preamble(write):
    folder = write("", files={"part.tex": r"\documentclass[paper]{subfiles}\begin{document}" + SHOW}).parent
    assert claims(folder / "part.tex") == ["1 < 9"]


def test_only_the_files_that_tex_would_miss_are_missing(write):
    preamble = r"\usepackage{rare}\input{glyphtounicode}\input{macros}"
    path = write(r"\InputIfFileExists{a}{}{}\iffalse\input{b}\fi" + UNDECIDED + r"\input{c}\fi \include{d}", preamble)
    expander = Expander(path.parent)
    list(expander.document(path))
    found = [(each.message, each.place.line) for each in expander.missing]
    assert found == [("`macros` was not found", 1), ("`d` was not found", 3)]


def test_a_byte_that_is_not_utf8_spoils_only_its_own_step(write):
    text = "R\0nyi. Let\0$x ≥ 1$. \\[ x^2 ≥ x \\quad \\text{by H\0lder} \\] \\[ 0 ≤ x ≤ x\0 \\] \\[ x \0 0 \\]"
    notes = b"% R\xe9nyi\ngiven x < 5 % caf\xe9\n"
    folder = write("", files={"mixed.tex": text.encode().replace(b"\0", b"\xb2"), "notes.txt": notes}).parent
    first, second, third = claims(folder / "mixed.tex", hypotheses=folder / "notes.txt")
    assert (first, second, "not UTF-8" in third) == ("x**2 >= x", "0 <= x", True)
    assert ["not UTF-8" in why for _, why in read_paper(folder / "mixed.tex").skipped] == [True]
    (folder / "notes.txt").write_bytes(b"\ngiven x\xb2 < 5")
    with pytest.raises(InputError, match=r"notes\.txt:2:.*not UTF-8"):
        read_paper(folder / "mixed.tex", hypotheses=folder / "notes.txt")


def test_a_long_text_is_no_expansion_and_is_not_held_as_tokens(write, monkeypatch):
    monkeypatch.setattr(machine, "MAX_TOKENS", 1000)
    path = write("Some words, and so on. " * 4000 + SHOW)
    assert claims(path) == ["1 < 9"]
    tracemalloc.start()
    count, peak = sum(1 for _ in Expander(path.parent).document(path)), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count > 48_000
    assert peak < 1_000_000


def test_a_long_argument_is_not_endless(write, monkeypatch):
    monkeypatch.setattr(machine, "MAX_EXPANSION", 1000)
    assert claims(write(r"\def\new#1{#1}\new{" + r"\K " * 2000 + SHOW + "}")) == ["1 < 9"]


@pytest.mark.parametrize(
    ("module", "limit", "body", "words"),
    [
        (machine, "MAX_TOKENS", r"\K " * 200, "macros may produce at most 200"),
        (outline, "MAX_MATHEMATICS", "$x + y$ " * 50, "formulas may have at most 200"),
        (tokens, "MAX_ARGUMENT", r"\def\a{" + "x " * 200, "argument may have at most 200"),
        (tokens, "MAX_FILE_BYTES", "x " * 200, "at most 200 bytes"),
    ],
)
def test_each_limit_is_named(write, monkeypatch, module, limit, body, words):
    monkeypatch.setattr(module, limit, 200)
    with pytest.raises(InputError, match=words):
        read_paper(write(body))
