"""How terms, theorems and results show in Jupyter: Markdown with LaTeX in it."""

import re
from collections.abc import Iterable

from ..checking.results import Run
from ..language.statements import Derivation
from ..language.terms import Term
from .latex.writer import Equation, Writer
from .typeset.boxes import TEXT
from .typeset.formulas import to_latex, typeset
from .typeset.tex import escape, row_tex
from .views import statements
from .views.inline import binding_row
from .views.outline import Entry, Line, Outline
from .views.prose import Binding, Code, Link, Part, Symbols
from .views.reasons import Reasons, findings

_WIDTH = 480.0


def _text(text: str) -> str:
    """Entities keep a character from meaning anything to Markdown, HTML or MathJax's delimiters."""
    text = re.sub(r"[\\`*_{}\[\]<>#&|~!$]", lambda found: f"&#{ord(found[0])};", re.sub(r"\s+", " ", text))
    return text.replace("&#36;", "<span>&#36;</span>")


def _part(part: Part) -> str:
    if isinstance(part, Term):
        return f"${row_tex(typeset(part, style=TEXT))}$"
    if isinstance(part, Binding):
        return f"${row_tex(binding_row(part, lambda term: typeset(term, style=TEXT)))}$"
    if isinstance(part, Symbols):
        return f"${row_tex(part.row)}$"
    return _text(part.text if isinstance(part, Code | Link) else part)


def _prose(parts: Iterable[Part]) -> str:
    return "".join(map(_part, parts))


def _display(entry: Entry, lines: Iterable[Line]) -> str:
    equations = [Equation(line.step.claim, rf"\tag{{{escape(line.label)}}}" if line.label else "") for line in lines]
    source = Writer(_WIDTH, names=entry.names).display(equations)
    return f"$${source[2:-2]}$$" if source.startswith(r"\[") else f"$$\n{source}\n$$"


def _outcome(reasons: Reasons, line: Line) -> str:
    result, because = line.result, reasons.because(line)
    prose: list[Part] = [*because, ". "] if because else []
    prose += findings(result)
    prose += [" It rests on ", *reasons.resting(result), "."] if result.rests_on else []
    return f"**{line.standing}**. {_prose(prose)}".strip()


def _entry(outline: Outline, entry: Entry, checked: bool) -> str:
    step, reasons = entry.statement.step, Reasons(outline, entry)
    blocks = [
        f"**{_text(entry.heading)}**{'' if checked else ' (not checked)'}",
        _prose(statements.preamble(step.as_fact(), step.granted)),
        _display(entry, [entry.statement]),
        f"*Proof.* {_prose(statements.proof_notation(entry))}" if entry.displays else "",
    ]
    for display in entry.displays:
        blocks += [_prose(statements.lead_in(display, is_first=False)) if display.local else ""]
        blocks += [_display(entry, display.lines)]
        blocks += ["\n".join(f"- ({_text(line.label)}) {_outcome(reasons, line)}" for line in display.lines) * checked]
    blocks += [f"The statement: {_outcome(reasons, entry.statement)}" * checked]
    return "\n\n".join(block for block in blocks if block)


def term_latex(term: Term) -> str:
    return rf"$\displaystyle {to_latex(term)}$"


def derivation_markdown(derivation: Derivation) -> str:
    outline = Outline(Run((), (derivation,)))
    return _entry(outline, outline.theorems[0], checked=False)


def run_markdown(run: Run) -> str:
    outline = Outline(run)
    unread = [
        f"**{result.verdict.value}**. {_text(f'{result.id}: {result.message}')}"
        for result in outline.others
        if not result.step
    ]
    return "\n\n---\n\n".join([*(_entry(outline, entry, checked=True) for entry in outline.entries), *unread])
