"""What holds for a whole document: the base of its logarithms, and what a plain norm is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .prose.bases import BaseSaid

_NOT_NATURAL = re.compile(
    r"\\log \(?(?:[248]|16|32|64)\)? ?&?= ?\d+(?!\.?\d)|\d ?= ?\\log \(?(?:[248]|16|32|64)\b|"
    r"\bbits?\b|\\log ?\(?e\b|\\log ?\(?2\^|2\^[-( ]*\w? ?(?:\\log\b|[hid] ?\(|r\b)"
)
_INFORMATION = re.compile(
    r"(?<![a-z])(?:h(?:_\w)? ?(?:\\left|\\bigl?)?\(|i ?(?:\\left|\\bigl?)?\([^()]*;|kl\b|d ?\([^()]*\\\|)"
)
_ANY_NORM = re.compile(
    r"\b(?:dual|arbitrary|general|generic|any|a|some|non-euclidean) norms?\b|\bnormed\b|banach"
    r"|\\[|r]\w*_ ?(?:\*|\\ast|\\star)"
    r"|(?:\\ell|l)_?(?:1|p|\\infty)[ -]norm|\b(?:sup|supremum|max|maximum|uniform)[ -]norm"
)


@dataclass(frozen=True)
class Bases:
    """The bases that a logarithm may have: `e`, or a whole number."""

    possible: tuple[str, ...] = ("e",)
    is_first_usual: bool = False


@dataclass(frozen=True)
class Conventions:
    logarithm: Bases = Bases()
    information: Bases = Bases()  # the unit of entropies and divergences
    is_base_discussed: bool = False  # the text speaks of it, so that a `given` does not make it natural
    has_other_norms: bool = False


def _from_usage(text: str, has_comments: bool) -> Bases:
    """Natural is usual, except in information theory, which also counts in bits."""
    has_ln, has_log2 = "\\ln" in text, "\\log_2" in text
    is_open = bool(_NOT_NATURAL.search(text) or (has_ln and not has_log2 and re.search(r"\\log\b", text)))
    if not is_open and _INFORMATION.search(text):
        is_open = has_log2 or not (has_ln or re.search(r"\\exp\b|(?<![a-z])e\^|\bnats\b", text))
    return Bases(("e", "2"), is_first_usual=has_comments or not is_open)


def conventions_of(source: str, said: Sequence[BaseSaid], *, has_comments: bool) -> Conventions:
    """`source`, the document after expansion, shows its usage. A `given` brings the natural logarithm with it."""
    text = re.sub(r"\\(?:emph|text\w*|mathrm|operatorname|mathop)\b|\\[()]|[${}]", "", source).lower()
    text = re.sub(r" (?=[_^])", "", re.sub(r"[~ ]{2,}|~", " ", text))
    logarithms = [base for each in said for base in each.logarithms]
    units = [base for each in said for base in each.units]
    mentioned = [base for each in said for base in each.mentioned]
    in_part = any(each.is_of_a_part for each in said)

    def bases_for(stated: list[str]) -> Bases:
        if stated:
            return Bases(tuple(sorted({*stated, *"e" * in_part}, reverse=True)))
        return Bases(tuple(dict.fromkeys(["e", "2", *mentioned]))) if mentioned else _from_usage(text, has_comments)

    logarithm = bases_for(logarithms or units)
    return Conventions(
        logarithm,
        bases_for(units) if units else logarithm,
        bool(logarithms or units or mentioned),
        bool(_ANY_NORM.search(text)),
    )
