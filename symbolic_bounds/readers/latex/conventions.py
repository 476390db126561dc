"""What holds for a whole document: the base of its logarithms, and what a plain norm is."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..syntax import Syntax
from .prose.conventions.bases import BaseSaid, bases_in
from .prose.conventions.logarithms import usual_base
from .prose.conventions.notation import Topic, notation_in
from .prose.words import FORMULA, Word
from .tex.tokens import Token, joined

# These are shapes of formulas. What the sentences say is read in `prose/conventions/`.
_MARKED_NORM = re.compile(r"\\(?:\||rvert)_(?! ?(?:2|op|f)\b)")
_CONDITIONED = re.compile(
    r"\\math(?:bb|bf) ?e_([tkn])\b(?: ?(?:\\left)?\[ ?\\cdot ?(?:\\right)?\])? ?"
    r"(?::?=|\\coloneqq|\\triangleq) ?\\math(?:bb|bf) ?e ?(?:\\left)?\[ ?\\cdot ?(?:\\[,;] ?)?(?:\||\\mid)"
)
_DUAL_NORM = re.compile(r"\\[|r]\w*_ ?(?:\*|\\ast|\\star)")
_FUNCTION_SPACE = re.compile(r"\\in l[_^](?:\d|p|\\infty)|\bl[_^](?:\d|p|\\infty) ?\(")
_PRIMED = re.compile(r"\((\w)' ?\1\)\^-1")
_BARRED = re.compile(r"(?<!\\)\| ?\\sigma[\w ]{0,4}\|\^")
_LETTER = r"(?<![A-Za-z\\])(\\?[A-Za-z]+) ?"
_LISTED_ABOVE = re.compile(rf"{_LETTER}\^1 ?,(?: ?\\[lc]?dots ?,)? ?\1 ?\^")
_UPDATED_ABOVE = re.compile(rf"{_LETTER}\^(\w) ?\+ ?1 ?:?= ?\1 ?\^\2 ?[-+]")
_PLAIN_MOMENT = re.compile(r"(?<![a-z\\])(?:var|cov) ?(?:\(|\\left)")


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
    conditioned: frozenset[str] = frozenset()  # the `t` of an `E_t` that the text explains as a conditional mean
    has_other_norms: bool = False
    has_several_norms: bool = False  # some have a subscript other than 2
    matrix_norm: str = ""  # of a plain `\|A\|`, if the text speaks of it: operator, frobenius or open
    has_plain_e: bool = False  # `E(X)` is a mean, as `var(X)` beside it shows
    has_other_products: bool = False  # `\langle x, y \rangle` may be complex or weighted
    has_function_norms: bool = False
    restricts_arrays: bool = False  # "all matrices are symmetric"
    redefined: frozenset[str] = frozenset()  # the built-in properties that the text means in a wider sense
    has_primes: bool = False  # for transposition
    has_bars: bool = False  # for the determinant
    has_bregman: bool = False
    projects: bool = False  # in the Euclidean norm
    histories: frozenset[str] = frozenset()  # what each definition of `F_t` or `E_t` lists, as in "x 0,g -1"
    explains_bold: bool = False  # as vectors and matrices
    indexed_above: frozenset[str] = frozenset()  # letters whose superscripts are no powers


@dataclass
class Told:
    """What a document's sentences say of its notation."""

    bases: list[BaseSaid] = field(default_factory=list)
    said: dict[Topic, set[str]] = field(default_factory=dict)

    def read_sentence(self, words: Sequence[Word], displays: Mapping[int, Sequence[Token]]) -> None:
        """`displays` are by the id of their word."""
        self.bases += bases_in(words)
        shown = {key: joined(tokens) for key, tokens in displays.items()}
        items = [(each.text, each.written if each.text == FORMULA else shown.get(id(each), "")) for each in words]
        for topic, value in notation_in(items):
            self.said.setdefault(topic, set()).add(value)


def _from_usage(text: str, has_comments: bool) -> Bases:
    """Natural is usual, except in information theory, which also counts in bits."""
    usual = "e" if has_comments else usual_base(text)
    return Bases(("2", "e") if usual == "2" else ("e", "2"), is_first_usual=bool(usual))


def conventions_of(source: str, told: Told, *, has_comments: bool) -> Conventions:
    """`source`, the document after expansion, shows its usage. A `given` brings the natural logarithm with it."""
    said, topics = told.bases, told.said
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
        indexed_above=_indexed_above(re.sub(r"[${}]", "", source), topics.get(Topic.SUPERSCRIPT, ())),
        conditioned=frozenset(_CONDITIONED.findall(text)).union(topics.get(Topic.CONDITIONED, ())),
        **_of_arrays(text, topics),
    )


def _indexed_above(text: str, said: Collection[str]) -> frozenset[str]:
    """As in `x^1, x^2`, in `x^{k+1} = x^k - 1`, or in a sentence about superscripts."""
    letters = list(said)
    if "^" in text:
        letters += [found[1] for pattern in (_LISTED_ABOVE, _UPDATED_ABOVE) for found in pattern.finditer(text)]
    return frozenset(letter.lstrip("\\") for letter in letters) - {"e", "R"}


def in_bits(conventions: Conventions, formulas: Sequence[Syntax]) -> Conventions:
    """Where the unit is open, a chain whose logarithms are all `\\log_2` has its entropies in bits."""
    unit = conventions.information
    if unit.is_first_usual or not unit.possible[1:] or "2" not in unit.possible:
        return conventions
    parts = [part for each in formulas for part in each.walk()]
    count = sum(part.text in ("log", "ln", "lg", "exp", "e") for part in parts)
    binary = sum(part.kind == "script" and [each.text for each in part.parts[:2]] == ["log", "2"] for part in parts)
    if not 0 < count == binary:
        return conventions
    return replace(conventions, information=Bases(tuple(dict.fromkeys(("2", *unit.possible))), is_first_usual=True))


def _redefined(said: Mapping[Topic, set[str]]) -> frozenset[str]:
    """A definite matrix that need not be symmetric; smoothness as a bound from above, which is ours only if convex."""
    found = {"psd", "pd"} if Topic.SKEW_DEFINITE in said else set()
    is_convex = Topic.CONVEX in said and Topic.NOT_CONVEX not in said
    factors = said.get(Topic.SMOOTH_FROM_ABOVE, ())
    return frozenset(found | {"smooth" for each in factors if not (is_convex and "2" in each)})


def _of_arrays(text: str, said: Mapping[Topic, set[str]]) -> dict[str, Any]:
    plain, is_own = said.get(Topic.PLAIN_NORM, set()), Topic.OWN_PRODUCT in said
    is_said = bool(plain) and Topic.DUAL_NORM not in said and not plain & {"any", "general", "arbitrary"}
    has_other_norms = is_own or (not is_said and bool(plain or Topic.OTHER_NORM in said or _DUAL_NORM.search(text)))
    is_unmarked = Topic.FROBENIUS in said and not re.search(r"_ ?(?:\\\w+ ?)?f", text)
    named = {"frobenius" if each == "frobenius" else "operator" for each in plain - {"euclidean"}}
    is_open = is_unmarked or (bool(plain) and not named)
    is_projecting = Topic.PROJECTION in said and not has_other_norms and Topic.BREGMAN not in said
    return {
        "has_other_norms": has_other_norms,
        "has_several_norms": bool(_MARKED_NORM.search(text)),
        "matrix_norm": named.pop() if len(named) == 1 else "open" * (is_open or bool(named)),
        "has_plain_e": bool(_PLAIN_MOMENT.search(text)) and not re.search(r"\\mathbb ?e|\\mathbf ?e", text),
        "has_other_products": is_own or Topic.COMPLEX_SPACE in said,
        "has_function_norms": Topic.FUNCTION_SPACE in said or bool(_FUNCTION_SPACE.search(text)),
        "restricts_arrays": Topic.ALL_ARRAYS in said,
        "redefined": _redefined(said),
        "has_primes": Topic.PRIMES in said or bool(_PRIMED.search(text)),
        "has_bars": Topic.BARS in said or (Topic.COVARIANCE in said and bool(_BARRED.search(text))),
        "has_bregman": Topic.BREGMAN in said,
        "projects": (Topic.EUCLIDEAN_PROJECTION in said or is_projecting) and Topic.OTHER_PROJECTION not in said,
        "histories": frozenset(said.get(Topic.HISTORY, ())),
        "explains_bold": Topic.BOLD in said,
    }
