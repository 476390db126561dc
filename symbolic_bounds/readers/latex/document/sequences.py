"""The families that a paper indexes. `a_t` is then an entry in every display, so that one can use another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...syntax import Syntax, remembered
from ..prose.vocabulary import COUNT_LETTERS, INDEX_LETTERS
from ..prose.words import Word
from ..syntax.hypotheses import Entry
from ..syntax.indices import Ranges, family_of, is_choice, is_shifted, is_wrapped, letters_of, parted
from ..syntax.names import bound_in, bound_names, is_symbol, mentions, name_of, scripts
from .linear.updates import ruled
from .roles import Display
from .scopes import Context, Frame

_INTEGERS = INDEX_LETTERS | COUNT_LETTERS
_OVER_WORDS = re.compile(
    r"\b(sum|max|min|sup|inf|product|averag)\w* (\S+ ){0,4}over (all |the |every )*(?!all )[a-z]{3}"
)
_OF_THE_REST = re.compile(
    r"\b(other|remaining) (entr|coordinate|component|element|term|weight|value)\w* (are|is|being)"
)
_NEAR = 8  # lines


@remembered
def _entries_in(formula: Syntax) -> list[Syntax]:
    return [part for part in formula.walk() if part.kind == "script" and family_of(part)]


def _entries(formulas: Iterable[Syntax]) -> Iterator[tuple[str, tuple[Syntax, ...]]]:
    return ((family_of(part), parted(part)[1]) for formula in formulas for part in _entries_in(formula))


def _counting(formula: Syntax) -> Iterator[str]:
    """The letters that an operator runs from one integer to another."""
    for part in (part for part in formula.walk() if part.kind == "script" and bound_names(part)):
        below = part.parts[1]
        where = below.parts[1] if below.text == "in" else below
        if below.text == "eq" or where.text == "[]" or any(is_symbol(each, "\\dots") for each in where.parts):
            yield from bound_names(part)


class Sequences:
    def __init__(self, displays: Sequence[Display]) -> None:
        uses, self._counters = Counter[str](), set[str]()
        varied: dict[str, set[str]] = defaultdict(set)  # the letters that run in each family's indices
        for display in displays:
            formulas = display.formulas
            found = list(_entries(formulas))
            bound = set().union(*map(bound_in, formulas)) if found else set()
            self._counters.update(*map(_counting, formulas if bound else ()))
            uses.update({family for family, _ in found})
            for family, index in ((family, index) for family, indices in found for index in indices):
                if running := letters_of(index) & (bound | _INTEGERS if is_shifted(index) else bound):
                    varied[family] |= running
        self._varied = {family: letters for family, letters in varied.items() if uses[family] > 1}
        self._running = set().union(*varied.values())
        self._counters |= _INTEGERS
        sections: dict[Frame, list[Syntax]] = defaultdict(list)
        for display in displays:
            sections[display.frames[1]] += display.formulas
        self._ranges = {section: Ranges.of(formulas) for section, formulas in sections.items()}

    def ranges(self, display: Display, wording: "Wording") -> Ranges:
        """A sum up to m is a partial one where the text lists the family up to n."""
        found = Ranges() if display.is_annotated else self._ranges[display.frames[1]]
        listed = (display.context.name(key).indices for key in display.names) if found.last else ()
        ends = {name_of(each[1]) if each[1] else "" for each in listed if each}
        narrowed = frozenset(key for key in display.names if wording.narrows(display, key.rstrip("'")))
        last = {key: each for key, each in found.last.items() if not ends or name_of(each) in ends}
        return replace(found, last=last, narrowed=narrowed)

    def among(self, display: Display, formulas: Sequence[Syntax], entries: Sequence[Entry]) -> dict[str, bool]:
        """The families that these are about, each with whether its indices are integers."""
        if display.is_annotated:
            return {}
        found = list(_entries([*formulas, *(part for each in entries for part in each.formulas)]))
        running = set().union(*map(bound_in, formulas)) if found else set()
        for family, indices in _entries(each.target for each in entries if each.target):
            running |= self._varied.get(family, set()).intersection(map(name_of, indices))
        letters: dict[str, set[str]] = defaultdict(set)
        updated = {f"{stem} ·" for stem in ruled(display.entries, "_")}
        for family, indices in found:
            letters[family] |= self._varied.get(family, set()) | (running & mentions(*indices))
            letters[family] |= _INTEGERS if family in updated else set()
        kinds = {family: not own.isdisjoint(self._counters) for family, own in letters.items() if own}
        for family, indices in found:
            if kinds.get(family) and any(map(is_wrapped, indices)):
                kinds[family] = False
            elif kinds.get(family) and not all(self._counts(display, each) for each in indices):
                del kinds[family]  # as `\sigma_X` beside `\sigma_i`
        return kinds

    def _counts(self, display: Display, index: Syntax) -> bool:
        letters, name = letters_of(index), display.context.name
        if any(part.kind in ("word", "words", "other") for part in index.walk()):
            return False
        if scripts(index)[1].kind != "nothing" and not is_choice(index):
            return False
        if any(name(each).is_whole and "real" in name(each).words for each in letters):
            return False
        return letters <= (self._running & self._counters) | COUNT_LETTERS | INDEX_LETTERS


class Wording:
    """What sentences say of ranges, beyond what the grammar reads. It keeps a formula from being taken too widely."""

    def __init__(self) -> None:
        self._ranged: set[str] = set()  # "i ranges over S"
        self._worded: set[Display] = set()  # after "summing over the active indices"
        self._is_pending = False  # the last sentence said so

    def read_sentence(self, words: Sequence[Word], shown: Sequence[Display], context: Context) -> None:
        text = " ".join(word.text for word in words)
        for word, after in pairwise(words) if "over" in text else ():
            if word.formula is not None and after.text in ("range", "ranges", "ranging", "runs", "run", "running"):
                self._ranged |= mentions(word.formula)
        says_so = "over" in text and bool(_OVER_WORDS.search(text))
        self._worded.update(shown if says_so or self._is_pending else ())
        self._is_pending = says_so and not shown
        if _OF_THE_REST.search(text):  # so the entries that were just defined are not all
            defining = [fact for fact in context.facts if fact.entry.target and family_of(fact.entry.target)]
            near = [fact for fact in defining if words[0].place.line - fact.entry.place.line in range(_NEAR)]
            context.end(near.__contains__)
            stems = (name_of(scripts(fact.entry.target)[0]) for fact in near if fact.entry.target)
            context.leave_unread(stems, words[0].place)

    def narrows(self, display: Display, letter: str) -> bool:
        return display in self._worded or letter in self._ranged
