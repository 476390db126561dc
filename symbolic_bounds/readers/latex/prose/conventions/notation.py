"""The convention clause for notation: "$\\|\\cdot\\|$ is the Frobenius norm", "a prime denotes transposition"."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from ..vocabulary import CLOSED, VERBS, Phrases, phrases, words


class Topic(Enum):
    PLAIN_NORM = auto()  # with the name that it is given
    OTHER_NORM = auto()  # some norm may not be Euclidean
    DUAL_NORM = auto()  # so a plain one is not, whatever else is said
    OWN_PRODUCT = auto()
    COMPLEX_SPACE = auto()
    FUNCTION_SPACE = auto()
    ALL_ARRAYS = auto()  # "all matrices are symmetric"
    SKEW_DEFINITE = auto()
    SMOOTH_FROM_ABOVE = auto()  # with the factor of the square
    CONVEX = auto()
    NOT_CONVEX = auto()
    PRIMES = auto()
    BARS = auto()
    BOLD = auto()
    SUPERSCRIPT = auto()  # with a letter that carries one
    CONDITIONED = auto()  # with the `t` of `E_t`
    FROBENIUS = auto()
    BREGMAN = auto()
    PROJECTION = auto()
    EUCLIDEAN_PROJECTION = auto()
    OTHER_PROJECTION = auto()  # words qualify it
    HISTORY = auto()  # what `F_t` or `E_t` is said to hold, as in "x 0,g -1"
    COVARIANCE = auto()


class Noted(NamedTuple):
    topic: Topic
    value: str = ""


# A formula is one word of the sentence: the first of these shapes that it has.
_BAR = r"(?:\\left|\\right)?\\(?:\||[lr]vert)(?:\\right)?"
_NORM, _PRODUCT = rf"{_BAR}(?:\\?\w+|\.){_BAR}", r"(?:\\left)?\\langle\\?[a-z]+,\\?[a-z]+(?:\\right)?\\rangle"
_DEFINED = r"(?::=|\\coloneqq|\\triangleq)"
_USUAL_NORM = r"euclid|(?:ell|l)_?2|sqrt|1/2|frac12"
_USUAL_PRODUCT = r"\\?\w+\^(?:\\top|t)\\?\w(?:$|[,.=])|\\sum|\\?tr|\w\\cdot|[01]\b"
_SHAPES = {
    "$own-norm": rf"{_NORM}{_DEFINED}(?!.{{0,40}}(?:{_USUAL_NORM})).*",
    "$set-norm": rf"{_NORM}(?:=|{_DEFINED})(?:\\(?:max|sup|sum|int)|\\\|).*",
    "$set-product": rf"{_PRODUCT}(?:=|{_DEFINED})(?!{_USUAL_PRODUCT}).*",
    "$norm": r".*\\(?:\||rvert)(?:\\right)?,?",
    "$product": _PRODUCT,
    "$mean": r"\\math(?:bb|bf)e_[tkn](?:(?:\\left)?\[\\cdot(?:\\right)?\])?",
    "$prime": r"\S{0,12}(?:'|\\prime)",
    "$bars": r".*(?<!\\)\|[^|]{1,12}\|.*",
    "2": r"(?:\\ell_|l_)?2",
    "$p": r"(?:\\ell|l)_?(?:1|p|\\infty)",
}
_SHAPE = re.compile("|".join(f"({each})" for each in _SHAPES.values()))
_TYPOGRAPHY = re.compile(r"\\(?:emph|text\w*|mathrm|operatorname|mathop)\b|\\[,;! ]|[${}\s]")
_UPPER_BOUND = re.compile(r"\\le[^|]{0,30}\\nabla[^|]{0,60}?\+([^+|]{0,24})\|")
_WEIGHTED = re.compile(r"\\int.*|.*\\top\\?[a-z]+\w.*")
_RAISED = re.compile(r"(?<![A-Za-z\\])\\?([A-Za-z]+) ?\^")

_NAMES = "euclidean|spectral|operator|frobenius|any|general|arbitrary|2"
_NAMED = phrases(f"{_NAMES} norm|norms")
_MENTIONS = Phrases(
    {
        "dual|arbitrary|general|any|noneuclidean norm|norms, banach": (Topic.DUAL_NORM, Topic.OTHER_NORM),
        "generic|a|some|$p|l1|lp|sup|supremum|max|maximum|uniform norm|norms, normed, $own-norm, "
        "let|write|define|set|put|where|by|product|norm $set-norm": (Topic.OTHER_NORM,),
        "let|write|define|set|put|where|by|product|norm $set-product": (Topic.OWN_PRODUCT,),
        "complex hilbert|inner|vector|vectors|euclidean": (Topic.COMPLEX_SPACE,),
        "function space|spaces, sobolev": (Topic.FUNCTION_SPACE,),
        "convex|convexity": (Topic.CONVEX,),
        "nonconvex|nonconvexity": (Topic.NOT_CONVEX,),
        "frobenius": (Topic.FROBENIUS,),
        "bregman": (Topic.BREGMAN,),
        "project|projects|projected|projecting|projection|projections|projector": (Topic.PROJECTION,),
        "euclidean projection|projections": (Topic.EUCLIDEAN_PROJECTION,),
        "covariance|covariances|determinant|determinants": (Topic.COVARIANCE,),
    }
)
_IS = phrases("is|be|denote|denotes|for|means|indicate|indicates, to denote, stand|stands for")
_MEANS = phrases("mean|means|denote|denotes|defined|understood|refer|refers, stand|stands for, short? for the|$")
_FILLERS = words(", always the a an usual standard")
_AUXILIARIES = words(", will shall always here is to")
_USUAL = words("euclidean 2 usual standard spectral operator frobenius")
_CONDITIONAL = phrases("conditional expectation, expectation conditioned|conditional|given")
_ARRAYS = words("matrix matrices vector vectors")
_PROPERTY = re.compile(
    r"\w*symmetric|\w*definite|diagonal|orthogonal|unit|normali|nonneg|positive|commut|bounded|stochastic|invertible"
)
_UNSYMMETRIC = words("nonsymmetric asymmetric unsymmetric nonhermitian")
_EXPLAINING = phrases("that is, if, when, means|meaning, in the sense")
_ABOVE = phrases("superscript|superscripts, upper index|indices")
_PROJECTOR = re.compile(r"\\pi|proj|^(?:\\mathcal)?p(?:_|$)")
_NEAREST = words("euclidean orthogonal metric usual standard exact 2")
_OF_TARGET = _NEAREST | words(
    ", $ $norm onto on to of in the a an this its point vector set closed convex compact nonempty feasible constraint "
    "domain ball unit radius subspace operator map step back norm distance with respect defined given by as i.e."
)
_NEXT_CLAUSE = words("; and where so then is are does satisfies we")
_GEOMETRIES = words("norm metric divergence geometry mahalanobis kl approximate approximately inexact weighted oblique")
_OTHER_DISTANCE = re.compile(r"(?:\||vert)_(?!2)|min.*(?:d_|kl|\\top)")
_HISTORY = re.compile(
    r"(?:\\[{(]?|\()?\\math(?:calf|bbe|bfe)_[tkn]([-+]\d)?(?:(?:\\left)?\[\\cdot(?:\\right)?\])?"
    rf"(?:(?:=|{_DEFINED})(?:\\sigma|\\mathb[bf]e(?:\\left)?\[\\cdot)(.*)|\\?\)?(?:_.*)?)"
)
_HOLDING = phrases("given, conditioned|conditional|conditions|conditioning on, generated by, with respect to")
_FONT = re.compile(r"\\(?:math(?:bf|cal|bb)|boldsymbol|bm)")
_HELD = re.compile(r"([a-z]+)[_^]\(?(?:\d:)?[tkn]([-+]\d)?")


class _Sentence:
    def __init__(self, items: Sequence[tuple[str, str]]) -> None:
        self.texts, self.formulas, self.written = list[str](), dict[int, str](), [each for _, each in items if each]
        for text, written in items:
            if written:
                self.formulas[len(self.texts)] = formula = _TYPOGRAPHY.sub("", written).lower().rstrip(".,")
                shape = _SHAPE.fullmatch(formula) if len(formula) < 200 else None
                self.texts.append([*_SHAPES][shape.lastindex - 1] if shape and shape.lastindex else "$")
            else:
                self.texts += filter(None, text.split("-"))

    def past(self, at: int, fillers: frozenset[str]) -> int:
        return next((n for n in range(at, len(self.texts)) if self.texts[n] not in fillers), len(self.texts))

    def has(self, start: int, length: int, *beginnings: str) -> bool:
        return any(text.startswith(beginnings) for text in self.texts[max(start, 0) : start + length])

    def after(self, table: Phrases[bool], start: int, gap: int) -> int | None:
        """Where a phrase ends that starts at most `gap` words on."""
        return next((found[1] for at in range(start, start + gap + 1) if (found := table.at(self.texts, at))), None)

    def of_norm(self, at: int) -> Iterator[Noted]:
        texts = self.texts
        verb = self.after(_IS, self.past(at + 1, frozenset(",")), 0)
        if verb and _NAMED.at(texts, name := self.past(verb, _FILLERS)):
            yield Noted(Topic.PLAIN_NORM, texts[name])
        before = next((n for n in range(at - 1, -1, -1) if texts[n] not in ("is", "denoted", "by")), 0)
        if before and _NAMED.at(texts, before - 1) and "\\cdot" in self.formulas[at]:
            yield Noted(Topic.PLAIN_NORM, texts[before - 1])
        if (end := self._explained(at)) and re.fullmatch(_NORM, self.formulas[at].rstrip(",")):
            is_usual = any(re.search(_USUAL_NORM, self.formulas.get(n, "")) for n in range(end - 1, end + 7))
            yield from [] if is_usual or _USUAL & {*texts[end : end + 7]} else [Noted(Topic.OTHER_NORM)]

    def _explained(self, at: int) -> int | None:
        verb = self.past(at + 1, _AUXILIARIES)
        is_for_formula = self.texts[verb : verb + 1] == ["for"] and verb + 1 in self.formulas
        return verb + 2 if is_for_formula else self.after(_MEANS, verb, 0)

    def of_product(self, at: int) -> Iterator[Noted]:
        if end := self._explained(at):
            is_weighted = any(_WEIGHTED.fullmatch(self.formulas.get(n, "")) for n in range(end - 1, end + 5))
            yield from [Noted(Topic.OWN_PRODUCT)] * (is_weighted or self.has(end, 6, "weighted", "induced"))

    def of_mean(self, at: int) -> Iterator[Noted]:
        verb = self.after(_IS, at + 1, 0)
        is_said = bool(verb and _CONDITIONAL.at(self.texts, self.past(verb, _FILLERS)))
        is_said = is_said or self.texts[at + 1 : at + 3] == ["conditions", "on"]
        if is_said or (self.texts[at - 1 : at] == ["by"] and _CONDITIONAL.among(self.texts[max(at - 12, 0) : at])):
            yield Noted(Topic.CONDITIONED, self.formulas[at].partition("_")[2][0])

    def of_prime(self, at: int) -> Iterator[Noted]:
        verb = self.after(_IS, at + 1, 3)
        is_last = self.has(at - 2, 2, "by", "with", "as", "using") and self.has(at - 8, 8, "transpos")
        yield from [Noted(Topic.PRIMES)] * bool(is_last or (verb and self.has(verb, 3, "transpos")))

    def of_bars(self, at: int) -> Iterator[Noted]:
        yield from [Noted(Topic.BARS)] * self.has(at - 8, 17, "determinant")

    def of_all(self, at: int) -> Iterator[Noted]:
        noun = next((n for n in range(at + 1, at + 4) if _ARRAYS & {*self.texts[n : n + 1]}), len(self.texts))
        for count, text in enumerate(self.texts[noun + 1 : noun + 9]):
            if not text.isalpha():
                break
            yield from [Noted(Topic.ALL_ARRAYS)] * bool(count and _PROPERTY.match(text))

    def of_norms(self, at: int) -> Iterator[Noted]:
        name = self.past(at + 2, _FILLERS)
        is_all = self.texts[at - 1 : at] in ([], ["all"]) and name + 1 == len(self.texts)  # "all norms are spectral"
        if self.texts[at + 1 : at + 2] == ["are"] and _NAMED.at([*self.texts, *["norm"] * is_all], name):
            yield Noted(Topic.PLAIN_NORM, self.texts[name])

    def of_not(self, at: int) -> Iterator[Noted]:
        yield from [Noted(Topic.NOT_CONVEX)] * self.has(at + 1, 4, "convex")

    def of_smoothness(self, at: int) -> Iterator[Noted]:
        end = self.after(_EXPLAINING, at + 1, 9)
        found = (_UPPER_BOUND.search(self.formulas.get(n, "")) for n in range(end or 0, end + 16 if end else 0))
        yield from [Noted(Topic.SMOOTH_FROM_ABOVE, each[1]) for each in found if each][:1]

    def of_projection(self, at: int) -> Iterator[Noted]:
        """Where its symbol stands, every word about it has to be one that leaves it Euclidean."""
        texts, is_named = self.texts, any(map(_PROJECTOR.search, self.formulas.values()))
        before = next((text for text in texts[:at][::-1] if text not in _NEAREST), "the")
        own = [*takewhile(lambda text: text not in _NEXT_CLAUSE, texts[at + 1 :])]
        near = texts[max(at - 1, 0) :]
        is_other = not _GEOMETRIES.isdisjoint(near) and _NEAREST.isdisjoint(near) and (not own or "onto" not in own)
        if is_named or "onto" in own:
            is_other |= before.startswith("$") or not (before in CLOSED | VERBS or before in (",", "denote", "denotes"))
            is_other |= any(_OTHER_DISTANCE.search(self.formulas.get(at + 1 + n, "")) for n in range(len(own)))
            is_other |= not {"norm", "distance", "respect"}.isdisjoint(own) and _NEAREST.isdisjoint(own)
            is_other |= not _OF_TARGET.issuperset(own) if is_named else not _GEOMETRIES.isdisjoint(own)
        yield from [Noted(Topic.OTHER_PROJECTION)] * is_other

    def of_history(self, at: int) -> Iterator[Noted]:
        if not (found := _HISTORY.fullmatch(self.formulas[at])):
            return
        start = None if found[2] else self.after(_HOLDING, at + 1, 8)
        ends = takewhile(lambda n: self.texts[n] not in (";", "so", "then"), range(start or 0, len(self.texts)))
        listed = found[2] or ",".join(self.formulas[n] for n in ends if start and n in self.formulas)
        is_vague = re.fullmatch(r"(?:[tkn](?:-1)?)?", listed) and not ("-" in listed and "iterates" in self.texts)
        if not is_vague:
            held = _HELD.findall(_FONT.sub("", listed.replace("\\mathcalf", "history")))
            shifted = (f"{stem} {int(shift or 0) - int(found[1] or 0)}" for stem, shift in held)
            yield Noted(Topic.HISTORY, ",".join(shifted))

    def as_a_whole(self) -> Iterator[Noted]:
        texts, count = self.texts, len(self.texts)
        if any(text.endswith("definite") for text in texts):
            is_denied = any(
                text == "not" and self.has(at + 1, 4, "symmetric", "hermitian") for at, text in enumerate(texts)
            )
            yield from [Noted(Topic.SKEW_DEFINITE)] * (is_denied or not _UNSYMMETRIC.isdisjoint(texts))
        if not {"vectors", "matrices"}.isdisjoint(texts) and self.has(0, count, "bold"):
            yield Noted(Topic.BOLD)
        for written in self.written if _ABOVE.among(texts) else ():
            yield from (Noted(Topic.SUPERSCRIPT, each) for each in _RAISED.findall(re.sub("[${}]", "", written)))


_RULES = {  # by the word at which each starts
    "$norm": _Sentence.of_norm,
    "norms": _Sentence.of_norms,
    "$product": _Sentence.of_product,
    "$mean": _Sentence.of_mean,
    "$bars": _Sentence.of_bars,
    "not": _Sentence.of_not,
    **dict.fromkeys(("projection", "projections", "projects"), _Sentence.of_projection),
    **dict.fromkeys(("$prime", "prime", "primes"), _Sentence.of_prime),
    **dict.fromkeys(("all", "every", "each"), _Sentence.of_all),
    **dict.fromkeys(("smooth", "smoothness"), _Sentence.of_smoothness),
}


def notation_in(items: Sequence[tuple[str, str]]) -> Iterator[Noted]:
    """Each item is a word, or else a formula or a display as it is written."""
    sentence = _Sentence(items)
    for at, text in enumerate(sentence.texts):
        yield from map(Noted, found[0] if (found := _MENTIONS.at(sentence.texts, at)) else ())
        yield from _RULES[text](sentence, at) if text in _RULES else ()
        yield from sentence.of_history(at) if at in sentence.formulas else ()
    yield from sentence.as_a_whole()
