"""The names that a paper uses as sequences. `a_t` is then an entry in every display, so that one can use another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...syntax import Syntax
from ..prose.vocabulary import COUNT_LETTERS, INDEX_LETTERS
from ..syntax.formulas import NOTHING, unparse
from ..syntax.names import bound_in, mentions, name_of
from .linear.updates import ruled
from .roles import Display

_IN_AN_INDEX = frozenset("0123456789+- {}").union(INDEX_LETTERS, COUNT_LETTERS)


def _subscripts(formulas: Iterable[Syntax]) -> Iterator[tuple[str, Syntax]]:
    for part in (part for formula in formulas for part in formula.walk() if part.kind == "script"):
        if part.parts[1] is not NOTHING and (stem := name_of(part.parts[0])):
            yield stem, part.parts[1]


def _is_index(below: Syntax) -> bool:
    return below.kind not in ("run", "word", "words") and _IN_AN_INDEX.issuperset(unparse(below))


class Sequences:
    def __init__(self, displays: Sequence[Display]) -> None:
        uses, stems, self._letters = Counter[str](), set[str](), set[str]()
        for display in displays:
            formulas = display.formulas
            found = [(stem, below) for stem, below in _subscripts(formulas) if _is_index(below)]
            bound = set().union(*map(bound_in, formulas)) if found else set()
            uses.update({stem for stem, _ in found})
            for stem, below in found:  # an index that is shifted by one, or summed over, counts
                if name_of(below) in bound or unparse(below).replace(" ", "")[1:] in ("+1", "-1"):
                    stems.add(stem)
                    self._letters |= mentions(below)
        self._stems = {stem for stem in stems if uses[stem] > 1}

    def among(self, display: Display, formulas: Iterable[Syntax]) -> frozenset[str]:
        """Those whose every subscript in these formulas is an index."""
        verdicts: dict[str, bool] = {}
        stems = self._stems | ruled(display.entries, "_")
        for stem, below in _subscripts(formulas) if stems and not display.is_annotated else ():
            if stem in stems and below.text != "*":
                letters = mentions(below)
                counts = letters <= (
                    self._letters if stem in self._stems else INDEX_LETTERS
                ) | COUNT_LETTERS and _is_index(below)
                is_real = any(
                    display.context.name(each).is_whole and "real" in display.context.name(each).words
                    for each in letters
                )
                verdicts[stem] = verdicts.get(stem, True) and counts and not is_real
        return frozenset(stem for stem, is_sequence in verdicts.items() if is_sequence)
