"""What a sentence may cite: labels, a result by its name or number, and the values at which it is taken."""

from collections.abc import Sequence
from itertools import pairwise

from ...syntax import Syntax
from ..prose.words import REFERENCE, Word
from ..syntax.names import name_of
from .roles import Display
from .scopes import Frame

_RESULTS = frozenset(
    ("lemma", "theorem", "proposition", "corollary", "claim", "fact", "inequality", "identity", "bound")
)
_FILLERS = _RESULTS | {"", "the", "of", "a", "an", "for", "on", "and", "in", "s"}


def note(words: Sequence[Word], displays: Sequence[Display], frames: Sequence[Frame]) -> None:
    """Gives a sentence's citations to the displays that it holds or follows, and to the theorem being proved."""
    labels, titles, values = labels_in(words), titles_in(words), values_in(words)
    citing: list[Display | Frame] = [*displays, *[each.proves for each in frames if each.proves][-1:]]
    for each in citing:
        each.references += labels
        each.titles += titles
        each.cited_at += values


def labels_in(words: Sequence[Word]) -> list[str]:
    return [label.strip() for word in words if word.text == REFERENCE for label in word.written.split(",")]


def titles_in(words: Sequence[Word]) -> list[frozenset[str]]:
    """The words of a sentence that may name a result, with "lemma 2" as one; nothing if it speaks of none."""
    texts = [word.text for word in words]
    numbered = (f"{kind} {number}" for kind, number in pairwise(texts) if kind in _RESULTS and number.isdecimal())
    is_citing = not _RESULTS.isdisjoint(texts) or not {"by", "using", "applying", "apply", "from"}.isdisjoint(texts)
    parts = (part for text in texts for part in text.split("-"))
    return [frozenset((*parts, *numbered)) - _FILLERS] if is_citing else []


def title_words(title: str) -> frozenset[str]:
    """Those by which a result is cited: "young" for "Young's inequality, \\cite{y}"."""
    own = title.partition("\\cite")[0].partition(",")[0].lower()
    return frozenset("".join(each if each.isalnum() else " " for each in own).split()) - _FILLERS


def values_in(words: Sequence[Word]) -> list[Syntax]:
    """Each `x = a` of a sentence that cites something."""
    formulas = (word.formula for word in words if word.formula is not None)
    equations = (part for each in formulas for part in each.walk() if part.kind == "compare" and len(part.parts) == 2)
    found = [each for each in equations if each.text in ("eq", ":=") and name_of(each.parts[0])]
    return found if labels_in(words) or titles_in(words) else []
