"""Whatever the text, a reader returns a result or raises InputError with a place."""

import json
import random
import re
from pathlib import Path

import pytest

from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.forms import FORMS
from symbolic_bounds.readers.latex import read_latex_term, read_paper
from symbolic_bounds.readers.plain import read_claim

CLAIMS = Path(__file__).parents[1] / "data" / "claims"
GIVEN = ["random(X, Y)", "distribution(P, Q)", "function(f)", "event(A)", "integer(n)", "sequence(a)", "iid(Z, n)"]
PLAIN = [
    *FORMS,
    *[
        "(",
        ")",
        "(",
        ")",
        "[",
        "]",
        ",",
        ",",
        ";",
        "|",
        ":",
        "~",
        "->",
        "+",
        "-",
        "*",
        "/",
        "**",
        "!",
        "<",
        "<=",
        "=",
        "in",
        "and",
        "not",
        "x",
        "X",
        "P",
        "f",
        "A",
        "n",
        "a",
        "Z",
        "0",
        "1",
        "2.5",
        "oo",
        '"+"',
        "α",
        "²",
        "٣",
        "()",
    ],
]
LATEX = r"""
    { } { } ( ) ( ) [ ] \{ \} | \| ^ _ ^ _ ' + - / ! , ; : . = < \le \in \sim \to \mid \mapsto := \iff \implies \forall
    x X P f A n a Z i d e 0 1 2 α ² ٣ \dots \cdot \infty \frac \sqrt \binom \over \hat \mathbb \mathrm \text \rm
    \log \exp \sum \int \sup \max \lim \mathbb{E} \Pr \mathbb{1} H I D \mathrm{KL} \mathrm{Var} \mathcal{N} \otimes \cup
    & \\ \quad \text{if} \overset \underbrace \begin{cases} \end{cases} \begin{aligned} \end{aligned} {} ()
    \lvert \rvert \left \right \top \nabla \circ \times \langle \rangle \partial \mu \arg \substack \begin{bmatrix}
""".split()  # noqa: SIM905
DOCUMENT = r"""
    $ $$ \[ \] \begin \end \begin{align} \end{align} \begin{proof} \end{proof} \def \let \newcommand #1 ## \input \label
    \ifnum \else \fi \section \endinput % Let where
    \if \ifx \ifcase \or \ifpdf \unless \expandafter \csname \endcsname \edef \global \begingroup \endgroup \ifthenelse
    \newenvironment \NewEnviron \comment \begin{verbatim} \begin{empheq} \usepackage \import \setbox \numexpr \the √
""".split()  # noqa: SIM905
DOCUMENT += ["\n", "\n\n", *(f"\n% sb: {word} " for word in ("given", "let", "by", "read", "define", "log base"))]


def mutated(text, words, chance):
    pieces = re.findall(r"\\?[A-Za-z]+|.", text, re.DOTALL)
    for _ in range(chance.randint(1, 2 + len(pieces) // 80)):
        at = chance.randrange(len(pieces) + 1)
        pieces[at : at + chance.choice((0, 1, 1, 3))] = [
            f" {word} " for word in chance.choices(words, k=chance.randrange(3))
        ]
    return "".join(pieces)


def is_read(read, *arguments):
    try:
        read(*arguments)
    except InputError as error:
        assert error.place is not None, arguments
        return False
    return True


def fuzz_plain(seed, count):
    chance = random.Random(seed)
    claims = [json.loads(line) for path in sorted(CLAIMS.glob("*.jsonl")) for line in path.read_text().splitlines()]

    def read(claim, given):
        to_plain(read_claim(claim, given).claim)

    for claim in chance.choices(claims, k=count):
        yield is_read(read, mutated(claim["claim"], PLAIN, chance), claim["given"])
        yield is_read(
            read, claim["claim"], [mutated(each, PLAIN, chance) for each in claim["given"][:1]] + claim["given"][1:]
        )
        arguments = chance.choice(",,;|").join(
            chance.choices(["x", "X", "P", "f", "A", "1", "()", "x ~ P", "(k, 1, n)", "X > 0"], k=chance.randint(1, 4))
        )
        yield is_read(read, f"{chance.choice(list(FORMS))}({arguments}) = 1", GIVEN)


def fuzz_formulas(seed, count, path):
    chance = random.Random(seed)
    tests = (Path(__file__).with_name(f"test_latex_{each}.py").read_text() for each in ("formulas", "objects"))
    seeds = [seed for text in tests for seed in re.findall(r'[( ]r"(.*?)"[,)]', text)]
    for _ in range(count):
        text = (
            mutated(chance.choice(seeds), LATEX, chance)
            if chance.random() < 0.7
            else " ".join(chance.choices(LATEX, k=chance.randint(1, 7)))
        )
        yield is_read(read_latex_term, text, GIVEN)
        path.write_text(
            chance.choice(
                ("Let ${0}$. \\[ {0} \\le x \\]", "\\[ x = {0} \\]", "% sb: given {0}\n\\[ 2x < 1 \\]")
            ).format(text)
        )
        yield is_read(read_paper, path)


def fuzz_papers(seed, count, path):
    chance = random.Random(seed)
    papers = [each.read_text() for each in sorted((CLAIMS / "tex").glob("*.tex"))]
    for paper in chance.choices(papers, k=count):
        uncommented = re.sub(r"% sb:.*", "", paper) if chance.random() < 0.5 else paper
        path.write_text(mutated(uncommented, LATEX + DOCUMENT, chance))
        yield is_read(read_paper, path)


def test_plain_notation():
    assert set(fuzz_plain(0, 600)) == {True, False}


@pytest.mark.parametrize(("fuzz", "count"), [(fuzz_formulas, 500), (fuzz_papers, 150)])
def test_latex(fuzz, count, tmp_path):
    assert set(fuzz(0, count, tmp_path / "paper.tex")) == {True, False}


@pytest.mark.parametrize(
    "side",
    [
        r"\log" * 60 + " x",
        r"\sum_{i=1}^n" * 500 + " i",
        r"\mathbb{E}" * 300 + "X",
        "x" + "_{x" * 2000 + "}" * 2000,
        "x" + "^2" * 3000,
        r"\text{$" * 300 + "x" + "$}" * 300,
        r"\mathbf{" * 2000 + "x" + "}" * 2000,
        "(" * 20_000 + "x" + ")" * 20_000,
        "x" + r"\cdot -x" * 1200,
        "|" * 3001,
        r"\sum_{i=1}^n (i" + " + i" * 390 + ")",
        "9^{9^{9^9}}",
    ],
    ids=lambda side: side[:14],
)
def test_a_huge_formula_is_accounted_for(side, tmp_path):
    (tmp_path / "paper.tex").write_text(f"Let ${side} > 0$. \\[ 2x < {side} \\]")
    paper = read_paper(tmp_path / "paper.tex")
    assert len(paper.relations) + len(paper.skipped) == 1
