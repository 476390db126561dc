"""What the text before a display has shown of the kinds of its names."""

import re
from collections.abc import Sequence

from ..syntax import Syntax
from .kinds import COMPLEX, MAP, MATRIX, MEASURE, NUMBER, SET, UNNORMALISED, UNSURE, VECTOR, by_font, kinds_of, label
from .names import factors, items, name_of
from .prose import FORMULA

_LIFETIME = 12  # displays; small letters are soon used for something else
_NOUNS = {
    "matri(?:x|ces)|operators?|unitar(?:y|ies)|hermitian|(?:semi-?)?definite|projections?": MATRIX,
    "complex(?: numbers?)?": COMPLEX,
    "vectors?": VECTOR,
    "(?<!ility )measures?|kernels?": UNNORMALISED,
    "(?:(?<=a )|(?<=the )|(?<=finite )|(?<=two )|(?<=be )|(?<=are )|sub)sets?": SET,
}
_IS_A = r"(?: ?(?:,|and|, and) ?§)* ?(?:be|is|are|denotes?) (?:(?!of |the number )[\w§-]+,? ){0,5}?"
_WORDING = [
    (re.compile(rf"(?:{noun}) (?:§ ?(?:,|and|, and) ?)*$"), re.compile(rf"{_IS_A}(?:{noun})\b"), kind)
    for noun, kind in _NOUNS.items()
]
_ANY_NOUN = re.compile("matri|operator|unitar|hermit|definite|projec|complex|vector|measure|kernel|set")


def _said_in_words(text: str, formulas: Sequence[Syntax]) -> dict[str, str]:
    found: dict[str, str] = {}
    for formula, mark in zip(formulas, re.finditer(FORMULA, text), strict=False) if _ANY_NOUN.search(text) else ():
        subjects = (part.parts[0] if part.kind in ("compare", "colon") else part for part in items(formula))
        before, after = text[max(0, mark.start() - 80) : mark.start()], text[mark.end() : mark.end() + 120]
        for key in (label(each) for each in subjects if name_of(each)):
            found |= {key: MATRIX} if key[0].isupper() and "matri" in text and not by_font(key) else {}
            found.update((key, kind) for first, last, kind in _WORDING if first.search(before) or last.match(after))
    return found


def _outside_scripts(factor: Syntax) -> set[str]:
    terms = factor.bare.parts if factor.bare.kind == "sum" else (factor,)
    return {label(each).partition("_")[0] for term in terms for each in factors(term)}


class Usage:
    def __init__(self) -> None:
        self._kinds: dict[str, tuple[str, int]] = {}  # each with the number of the display at which it was seen
        self._stated: dict[str, str] = {}  # the matrices and measures of the prose, which outlast their section
        self._displays = 0

    def start_section(self) -> None:
        self._kinds = {}

    def read_sentence(self, text: str, formulas: Sequence[Syntax]) -> dict[str, str]:
        """Returns what it states outright. `text` is in lower case, with FORMULA for each of `formulas`."""
        memberships = [each for each in formulas if any(part.text == "in" for part in items(each))]
        said = {key: kind for key, kind in kinds_of(memberships, {}).items() if kind != NUMBER}
        said |= _said_in_words(text, formulas)
        self._learn(kinds_of(formulas, {}))
        self._kinds |= {key: (kind, self._displays) for key, kind in said.items()}
        self._stated |= {key: kind for key, kind in said.items() if kind in (MATRIX, UNNORMALISED)}
        return said

    def read_display(self, formulas: Sequence[Syntax]) -> None:
        self._displays += 1
        self._learn(kinds_of(formulas, {}))

    def _learn(self, kinds: dict[str, str]) -> None:
        for key, kind in kinds.items():
            if self._kinds.get(key, ("",))[0] == COMPLEX:
                continue
            is_unnormalised = UNNORMALISED in (self._kinds.get(key, ("",))[0], self._stated.get(key))
            if kind in (NUMBER, UNSURE):
                self._kinds.pop(key, None)
            elif not (is_unnormalised and kind in (MAP, MEASURE)):
                self._kinds[key] = kind, self._displays

    def known(self, names: set[str], formulas: Sequence[Syntax]) -> dict[str, str]:
        """A matrix of an earlier section counts only when it multiplies another, so that their order matters."""
        if not self._kinds and not self._stated:
            return {}
        names = names | {name.partition("_")[0] for name in names}
        labels = [name + end for name in names for end in ("", "_", "(", "_(")]
        found = {}
        for key in (key for key in labels if key in self._kinds):
            kind, seen = self._kinds[key]
            if kind not in (VECTOR, SET, MAP) or self._displays - seen <= (2 if "(" in key else _LIFETIME):
                found[key] = kind
        earlier = {key: self._stated[key] for key in labels if key in self._stated}
        matrices = {key.rstrip("_(") for key, kind in (earlier | found).items() if kind == MATRIX}
        runs = (part for formula in formulas if earlier for part in formula.walk() if part.kind == "run")
        has_two = any(sum(not matrices.isdisjoint(_outside_scripts(each)) for each in run.parts) > 1 for run in runs)
        return {key: kind for key, kind in earlier.items() if has_two or kind != MATRIX} | found
