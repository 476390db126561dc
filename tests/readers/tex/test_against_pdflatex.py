"""Generated sources, read by us and typeset by pdflatex."""

import random
import re
import subprocess

from symbolic_bounds.language.errors import InputError
from symbolic_bounds.readers.latex.syntax.cleaning import clean, mark_misprints
from symbolic_bounds.readers.latex.syntax.formulas import parse_formula, unparse
from symbolic_bounds.readers.latex.tex.expansion import Expander
from symbolic_bounds.readers.latex.tex.tokens import tokenize

PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,ifthen,etoolbox,verbatim,environ,import}
\pagestyle{empty} \raggedright
\def\A{1} \def\B{2} \def\C{12} \newcommand\pick[2][7]{#1#2} \def\swap#1,#2;{#2#1} \newcommand\ignore[1]{}
\newif\ifp \newboolean{q} \newtoggle{r} \newcounter{n} \newcount\m
\newenvironment{hide}{\comment}{\endcomment} \newenvironment{local}{\def\A{5}}{\B}
\NewEnviron{twice}{\BODY\BODY} \NewEnviron{never}{}
"""
FILES = {"one.tex": r"\gdef\B{4}3\endinput 6" "\n9", "sub/one.tex": "8", "sub/two.tex": r"\input{one}\def\C{7}"}
# A capital between angle brackets is replaced by one of its rows: Digit, Macro, Number, Primitive test, Test, Source.
GRAMMAR = {
    "D": list("0123"),
    "M": [r"\A", r"\B", r"\C"],
    "N": ["<D>", "<M>", r"\value{n}", r"\m", r"\numexpr<M>*<D>-\m/2\relax", "-<M>"],
    "P": [
        *(r"\iftrue", r"\iffalse", r"\ifp", r"\ifq", r"\if<D><M>", r"\if0 ", r"\ifx<M><M>", r"\ifx\D\undefined"),
        *(r"\ifnum<N>=<N> ", r"\ifnum<N>><N> ", r"\ifodd<N> ", r"\ifdefined\D", r"\ifdefined\eqref", r"\ifmmode"),
        *(r"\ifdefined\mathbb", r"\ifcsname D\endcsname", r"\unless\ifp", r"\unless\ifnum<N><<N> "),
    ],
    "T": [
        *(r"\boolean{p}", r"\boolean{q}", r"\equal{<M>}{<D>}", r"\isundefined{\D}", r"\isodd{<M>}", r"\value{n}><D>"),
        *(r"\NOT<T>", r"\(<T>\AND<T>\OR<T>\)"),
    ],
    "S": [
        *("<D>", "<M>{}", r"\arabic{n}", r"\the\m{}", r"\pick<M>{}", r"\pick[<D>]<D>", r"\swap<D>,<M>;{}"),
        *(r"\def<M>{<D>}", r"\gdef<M>{<D><D>}", r"\let<M>=<M>{}", r"\global\let<M><M>{}", r"\edef<M>{<M><D>}"),
        *(r"\def\D{1}", r"\providecommand<M>{9}", r"\expandafter\def\csname A\endcsname{<D>}", r"\csuse{B}"),
        *(r"\ptrue{}", r"\global\pfalse{}", r"\pfalse{}", r"\setboolean{q}{true}", r"\toggletrue{r}"),
        *(r"\stepcounter{n}", r"\setcounter{n}{<D>}", r"\m=<D> ", r"\advance\m by <D> ", r"\ignore{<S>}"),
        *(r"\input{one}", r"\import{sub/}{two}", r"\InputIfFileExists{none}{<D>}{<D>}", r"\phantom{<D>}"),
    ],
    "B": [
        *("<S>", "<S><S>", "<B><B>", "{<B>}", r"\begingroup{}<B>\endgroup{}", r"\begin{local}<B>\end{local}"),
        *(r"<P>{}<B>\fi{}", r"<P>{}<B>\else{}<B>\fi{}", r"\ifcase<N> {}<B>\or{}<B>\else{}<B>\fi{}"),
        *(r"\ifthenelse{<T>}{<B>}{<B>}", r"\iftoggle{r}{<B>}{<B>}", r"\ifdefstring<M>{<D>}{<B>}{<B>}"),
        *(r"\ifnumless{<N>}{<D>}{<B>}{<B>}", r"\begin{twice}<S>\end{twice}", r"\begin{never}<S>\end{never}"),
    ],
    "A": ["<D>", "x", r"\alpha ", r"\C ", r"\E ", r"\F ", "{<F>}"],
    "F": [
        *("<A>", r"\frac <A><A>", r"\binom <A><A>", r"\sqrt <A>", r"\sqrt[3]<A>", "y^<A>", "y_<A>", "<F>+<F>"),
        r"\ifmmode z\else 1\fi ",
    ],
}


def generated(symbol, chance, depth=0):
    rows = GRAMMAR[symbol]
    row = chance.choice(rows if depth < 5 else rows[:2])
    return re.sub("<([A-Z])>", lambda found: generated(found[1], chance, depth + 1), row)


def typeset(folder, preamble, body):
    (folder / "paper.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n")
    done = subprocess.run(["pdflatex", "-interaction=batchmode", "-halt-on-error", "paper"], cwd=folder, check=False)
    log = (folder / "paper.log").read_text(errors="replace")
    assert done.returncode == 0, log[-1500:]
    return log


def cases_of(text):
    return re.findall(r"\((.*?)\)", re.sub(r"\s", "", text))


def test_we_read_the_text_that_is_printed(tmp_path, seed=0):
    chance = random.Random(seed)
    reset = r"\gdef\A{1}\gdef\B{2}\gdef\C{12}\setcounter{n}{0}"
    hidden = "\\begin{hide}\n4 \\gdef\\A{3} \\fi }\n\\end{hide}\n"
    cases = [
        f"{reset}{{({generated('B', chance)}{hidden * (n % 9 == 0)}{generated('B', chance)}\\A\\B)}}"
        for n in range(600)
    ]
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    typeset(tmp_path, PREAMBLE, "\n\n".join(cases))
    subprocess.run(["pdftotext", "-raw", "paper.pdf"], cwd=tmp_path, check=True)
    printed = cases_of((tmp_path / "paper.txt").read_text())
    tokens = Expander(tmp_path).document(tmp_path / "paper.tex")
    read = cases_of(
        "".join("?" if each.doubt else each.text for each in tokens if each.doubt or each.text[0] not in "\\{}")
    )
    decided = [row for row in zip(cases, read, printed, strict=True) if "?" not in row[1]]
    assert [row for row in decided if row[1] != row[2]] == []
    assert len(decided) > 0.98 * len(cases)


def test_a_formula_as_we_read_it_has_the_printed_shape(tmp_path):
    """Both are typeset, and their boxes compared."""
    chance, macros = random.Random(0), r"\def\C{12}\def\E{a+b}\def\F{\sigma^2}"
    boxes = {}
    for formula in {generated("F", chance, 2) for _ in range(400)}:
        if not re.search(r"y[_^]\\F", formula):  # TeX refuses a double script
            tokens = mark_misprints(Expander().fragment(tokenize(macros + formula)))
            try:
                boxes[formula] = unparse(parse_formula(clean(tokens)))
            except InputError as error:
                assert "add braces" in error.message or "digits" in error.message, formula
    measure = r"\def\size#1{\setbox0\hbox{\medmuskip0mu$#1$}\wlog{size \the\wd0,\the\ht0,\the\dp0}}"
    log = typeset(
        tmp_path, PREAMBLE + macros + measure, "\n".join(f"\\size{{{a}}}\\size{{{b}}}" for a, b in boxes.items())
    )
    sizes = re.findall("^size (.*)", log, re.MULTILINE)
    assert [pair for pair, a, b in zip(boxes.items(), sizes[::2], sizes[1::2], strict=True) if a != b] == []
    assert len(boxes) > 100
