"""What holds for a whole document: the base of its logarithms, and what a plain norm is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..syntax import Syntax
from .prose.bases import BaseSaid
from .prose.logarithms import usual_base

_CONDITIONED = re.compile(
    r"\\math(?:bb|bf) ?e_([tkn])\b(?: ?(?:\\left)?\[ ?\\cdot ?(?:\\right)?\])? ?"
    r"(?:(?::?=|\\coloneqq|\\triangleq) ?\\math(?:bb|bf) ?e ?(?:\\left)?\[ ?\\cdot ?(?:\\[,;] ?)?(?:\||\\mid)"
    r"|(?:denotes?|is|be|for|stands for|to denote) "
    r"(?:the )?(?:conditional expectation|expectation (?:conditioned|given)))"
    r"|conditional expectation[^.]{0,60} by \\math(?:bb|bf) ?e_([tkn])\b"
)
_ANY_NORM = re.compile(
    r"\b(?:dual|arbitrary|general|generic|any|a|some|non-euclidean) norms?\b|\bnormed\b|banach"
    r"|\\[|r]\w*_ ?(?:\*|\\ast|\\star)"
    r"|(?:\\ell|l)_?(?:1|p|\\infty)[ -]norm|\b(?:sup|supremum|max|maximum|uniform)[ -]norm"
)
_MARKED_NORM = re.compile(r"\\(?:\||rvert)_(?! ?(?:2|op|f)\b)")
_DUAL_NORM = re.compile(r"\bdual norm|\b(?:arbitrary|general|any|non-euclidean) norms?\b|banach")
_NORM = r"(euclidean|spectral|operator|frobenius|any|general|arbitrary|(?:\\ell_)?2)[ -]norms?"
_BARE = r"\\(?:\||rvert) ?(?:\\right ?)?(?![ _^]*[_^])"
_PLAIN_NORM = re.compile(
    rf"{_BARE},? ?(?:is|be|denotes?|to denote|stands for|for|means) "
    rf"(?:always )?(?:the |an? )?(?:usual |standard )?{_NORM}"
    rf"|\b(?:all )?norms are (?:the )?{_NORM}|\b{_NORM} (?:is denoted )?(?:by )?\\(?:\||lvert) ?\\cdot ?{_BARE}"
)
_DEFINING = r"\b(?:let|write|define|set|put|where|by|product|norm) "
_OWN_NORM = re.compile(
    rf"{_DEFINING}\\(?:\||lvert) ?\\?\w+ ?\\(?:\||rvert) ?(?::?=|\\coloneqq) ?(?:\\(?:max|sup|sum|int)|\\\|)"
)
_MEANING = (
    r",? ?(?:(?:will|shall|always|here|is|to) )*"
    r"(?:means?|denotes?|stands? for|(?:short )?for(?= the | \\)|defined|understood|refers?|:=|\\coloneqq|\\triangleq)"
)
_EXPLAINED_NORM = re.compile(
    rf"\\(?:\||lvert) ?\\?\w+ ?{_BARE}{_MEANING}"
    r"(?![^.]{0,40}(?:euclid|(?:ell|l)_?2|2-norm|usual|standard|spectral|operator|frobenius|sqrt|1/2|frac12))"
)
_EXPLAINED_PRODUCT = re.compile(
    rf"\\langle ?\\?[a-z]+ ?, ?\\?[a-z]+ ?\\rangle{_MEANING}"
    r"(?= ?\\int|[^.]{0,30}(?:weighted|induced|\\top \S+ \w\b(?! a)))"
)
_OWN_PRODUCT = re.compile(rf"{_DEFINING}\\langle \\?[a-z]+ ?, ?\\?[a-z]+ ?\\rangle ?(?::?=|\\coloneqq) ?")
_USUAL_PRODUCT = re.compile(r"\w\^(?:\\top |t ?)\w\b(?! ?\w\b(?<! a))|\\sum|\\?tr|\w ?\\cdot|[01]\b")
_COMPLEX_SPACE = re.compile(r"\bcomplex (?:hilbert|inner|vector|euclidean)")
_FUNCTION_SPACE = re.compile(r"\\in l[_^](?:\d|p|\\infty)|function space|sobolev|\bl[_^](?:\d|p|\\infty) ?\(")
_OF_ALL_ARRAYS = re.compile(
    r"\b(?:all|every|each) (?:\w+ ){0,2}(?:matri\w+|vectors?) (?:[a-z]{2,} ){1,7}"
    r"(?:symmetric|\w*definite|diagonal|orthogonal|unit|normali|non-?neg|positive|commut|bounded|stochastic|invertible)"
)
_UNSYMMETRIC = r"(?:not (?:\w+ ){0,3}|non-?|a|un)(?:symmetric|hermitian)"
_SKEW_DEFINITE = re.compile(rf"definite[^.]{{0,50}}\b{_UNSYMMETRIC}|\b{_UNSYMMETRIC}[^.]{{0,40}}definite")
_SMOOTH_FROM_ABOVE = re.compile(
    r"smooth\w*(?: \w+){0,6}?\W{1,4}(?:i\.e|that is|if|when|mean\w+|in the sense)\b[^|]{0,90}?"
    r"\\leq? ?[^|]{0,30}\\nabla[^|]{0,60}?\+ ?([^+|]{0,24})\|"
)
_PRIMES = re.compile(
    r"(?:\bprimes?|') ?(?:\w+ ){0,3}(?:denotes?|is|for|means|indicates?) (?:\w+ ){0,2}transpos"
    r"|transpos\w+ (?:\w+ ){0,5}(?:by|with|as|using) (?:(?:a )?primes?|\w?')|\((\w)' ?\1\)\^-1"
)
_LETTER = r"(?<![A-Za-z\\])(\\?[A-Za-z]+) ?"
_LISTED_ABOVE = re.compile(rf"{_LETTER}\^1 ?,(?: ?\\[lc]?dots ?,)? ?\1 ?\^")
_UPDATED_ABOVE = re.compile(rf"{_LETTER}\^(\w) ?\+ ?1 ?:?= ?\1 ?\^\2 ?[-+]")
_ABOUT_SUPERSCRIPTS = re.compile(r"[^.]*\b(?:[Ss]uperscript|[Uu]pper ind)[^.]*")
_BARS = re.compile(
    r"(?<!\\)\|[^|.]{1,12}\|[^.|]{0,40} determinant|determinant[^.|]{0,40}(?<!\\)\||(?<!\\)\| ?\\sigma[\w ]{0,4}\|\^"
)
_PLAIN_MOMENT = re.compile(r"(?<![a-z\\])(?:var|cov) ?(?:\(|\\left)")
_BOLD = re.compile(r"(?<!\\)\bbold[^.]{0,80}\b(?:vectors|matrices)|\b(?:vectors|matrices)[^.]{0,60}(?<!\\)\bbold")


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
    explains_bold: bool = False  # as vectors and matrices
    indexed_above: frozenset[str] = frozenset()  # letters whose superscripts are no powers


def _from_usage(text: str, has_comments: bool) -> Bases:
    """Natural is usual, except in information theory, which also counts in bits."""
    usual = "e" if has_comments else usual_base(text)
    return Bases(("2", "e") if usual == "2" else ("e", "2"), is_first_usual=bool(usual))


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
        indexed_above=_indexed_above(re.sub(r"[${}]", "", source)),
        conditioned=frozenset(found[1] or found[2] for found in _CONDITIONED.finditer(text * ("e_" in text))),
        **_of_arrays(text),
    )


def _indexed_above(text: str) -> frozenset[str]:
    """As in `x^1, x^2`, in `x^{k+1} = x^k - 1`, or in a sentence about superscripts."""
    said = _ABOUT_SUPERSCRIPTS.findall(text) if "uperscript" in text or "pper ind" in text else []
    letters = [letter for sentence in said for letter in re.findall(rf"{_LETTER}\^", sentence)]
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


def _redefined(text: str) -> frozenset[str]:
    """A definite matrix that need not be symmetric; smoothness as a bound from above, which is ours only if convex."""
    found = {"psd", "pd"} if "definite" in text and _SKEW_DEFINITE.search(text) else set()
    is_convex = "convex" in text and not re.search(r"\b(?:non-?|not (?:\w+ ){0,3})convex", text)
    factors = _SMOOTH_FROM_ABOVE.findall(text) if "smooth" in text else []
    return frozenset(found | {"smooth" for each in factors if not (is_convex and "2" in each)})


def _of_arrays(text: str) -> dict[str, Any]:
    plain = {found[1] or found[2] or found[3] for found in _PLAIN_NORM.finditer(text)} if "norm" in text else set()
    is_said = bool(plain) and not _DUAL_NORM.search(text) and not plain & {"any", "general", "arbitrary"}
    is_own = any(not _USUAL_PRODUCT.match(text, found.end()) for found in _OWN_PRODUCT.finditer(text))
    is_own = is_own or ("langle" in text and bool(_EXPLAINED_PRODUCT.search(text)))
    patterns = (_ANY_NORM, _OWN_NORM, _EXPLAINED_NORM)
    has_other_norms = is_own or (not is_said and bool(plain or any(each.search(text) for each in patterns)))
    is_unmarked = "frobenius" in text and not re.search(r"_ ?(?:\\\w+ ?)?f", text)
    named = {"frobenius" if each == "frobenius" else "operator" for each in plain - {"euclidean"}}
    is_open = is_unmarked or (bool(plain) and not named)
    return {
        "has_other_norms": has_other_norms,
        "has_several_norms": bool(_MARKED_NORM.search(text)),
        "matrix_norm": named.pop() if len(named) == 1 else "open" * (is_open or bool(named)),
        "has_plain_e": bool(_PLAIN_MOMENT.search(text)) and not re.search(r"\\mathbb ?e|\\mathbf ?e", text),
        "has_other_products": is_own or ("complex" in text and bool(_COMPLEX_SPACE.search(text))),
        "has_function_norms": bool(_FUNCTION_SPACE.search(text)),
        "restricts_arrays": bool(_OF_ALL_ARRAYS.search(text)),
        "redefined": _redefined(text),
        "has_primes": ("'" in text or "prime" in text) and bool(_PRIMES.search(text)),
        "has_bars": ("determinant" in text or "covariance" in text) and bool(_BARS.search(text)),
        "has_bregman": "bregman" in text,
        "projects": "euclidean projection" in text
        or ("project" in text and not has_other_norms and "bregman" not in text),
        "explains_bold": "bold" in text and bool(_BOLD.search(text)),
    }
