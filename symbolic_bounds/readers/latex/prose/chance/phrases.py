"""Phrases about a sample: "drawn i.i.d. from a distribution $D$", "of size $n$", "independent of the signs"."""

from __future__ import annotations

from ....syntax import Syntax, bracket
from ...syntax.formulas import NOTHING
from ...syntax.names import items, name_of, scripts, without
from ...syntax.samples import is_both_signs, listed
from ..cursor import rule
from ..finite_phrases import FiniteReader
from ..properties import Description
from ..vocabulary import INDEX_LETTERS, NUMERALS, Phrases, phrases, words
from ..words import FORMULA

COMPONENTS = (["components"], ["coordinates"], ["entries"])
_DRAWN = phrases("drawn|sampled|generated|chosen|distributed")
_HOW = Phrases(
    {
        "iid, independently and identically, in an iid manner|fashion": "iid",
        "independently at? random?": "independent",
    }
)
_FROM = phrases("from, according to")
_A_LAW = phrases(
    "a|an|the|some fixed? but? unknown|common|same|underlying? probability|data? distribution|law|measure, "
    "distribution|law"
)
_COUNTED = words("points examples samples observations instances draws pairs")
_APART = phrases("also? independent|independently of, drawn|sampled|chosen independently of")
_OTHERS = Phrases(
    {
        "the training|original? sample|dataset|set": "sample",
        "the training? data|observations, the two? samples, both samples, everything else?, "
        "all other random? variables|randomness": "data",
        "the random|rademacher? signs, the rademacher random? variables": "signs",
    }
)
_COPY = phrases("an independent|iid copy of, independent|iid copies of")
_OF_A_VARIABLE = phrases("of, of a|the generic? random? pair|variable|element|point")
_OF_FUNCTIONS = phrases("of measurable? real|real-valued|loss? functions|maps|losses")
_INTO = phrases("mapping? from? $ to|into, mapping $ to|into, taking|with values in, into")
_CLASSES = words("class family set collection")
INTERVALS = ("[],", "(),", "[),", "(],")
_AT_LEAST = phrases("with|containing|having at least")


def is_sample(found: Description) -> bool:
    return not {"iid", "independent", "sample", "ghost"}.isdisjoint((*found.certain, *found.words))


class SampleReader(FiniteReader):
    def sample_tail(self, found: Description) -> bool:
        if self._drawn(found) or self._uniform_signs(found) or self._least_size(found) or self._of_whole(found):
            return True
        if not _CLASSES.isdisjoint(found.words[-1:]) and (values := self._range_of_functions()):
            found.values["range"] = values
            return True
        is_random = is_sample(found) or "rademacher" in found.certain
        return self._copy_of(found) or (is_random and (self._apart(found) or self._counted(found)))

    @rule
    def explained_copy(self, found: Description) -> bool:
        """ ", that is, an independent copy of $S$"."""
        if self.texts[self.at : self.at + 3] != [",", "that", "is"]:
            return False
        self.at += 3
        self.take(",")
        return self._copy_of(found)

    @property
    def is_at_class(self) -> bool:
        """At the noun of "a family of functions from $X$ to $[0, 1]$"."""
        start, self.at = self.at, self.at + 1
        found = self.peek(-1) in _CLASSES and self._range_of_functions() is not None
        self.back(start)
        return found

    @rule
    def _range_of_functions(self) -> Syntax | None:
        """Also "of functions $f : X \\to [0, 1]$", and "of $[0, 1]$-valued functions"."""
        if self.texts[self.at : self.at + 4] == ["of", FORMULA, "-valued", "functions"]:
            values, self.at = self.words[self.at + 1].formula or NOTHING, self.at + 4
        elif self.phrase(_OF_FUNCTIONS):
            is_worded, values = self.phrase(_INTO), self._formula() or NOTHING
            is_mapped = values.kind == "colon" and values.parts[1].text == "\\to"
            values = values.parts[1].parts[1] if is_mapped else values if is_worded else NOTHING
        else:
            return None
        return values if values.text in INTERVALS else None

    @rule
    def _of_whole(self, found: Description) -> bool:
        """ "the components of $a$"."""
        whole = self.value() if found.words in COMPONENTS and self.take("of") else None
        found.values |= {"whole": whole} if whole is not None and name_of(whole) else {}
        return "whole" in found.values and whole is not None

    def _formula(self) -> Syntax | None:
        formula = self.words[self.at].formula if self.peek() == FORMULA and self.peek(1)[:1] != "-" else None
        self.at += formula is not None
        return formula

    @rule
    def _drawn(self, found: Description) -> bool:
        """ "drawn i.i.d. from a distribution $D$ over $Z$", or just "from $D$" after "an i.i.d. sample"."""
        is_drawn, how = self.phrase(_DRAWN), self.phrase(_HOW)
        if not self.phrase(_FROM):
            is_whole = is_drawn and how and self.is_at_boundary
            found.certain |= {"random", how} if how and is_whole else set()
            return bool(is_whole)
        is_named, law = self.phrase(_A_LAW), self.value()
        if law is None or not name_of(law) or not (how or {"iid", "independent"} & {*found.certain, *found.words}):
            return False
        if self.peek() in ("on", "over") and self.peek(1) == FORMULA:
            space = self.words[self.at + 1].formula or NOTHING
            is_abstract = all(name_of(each)[:1].isupper() and "_bb" not in name_of(each) for each in space.parts[::2])
            self.at += 2 * (is_abstract and space.kind in ("symbol", "run") and "bb" not in space.text)
        if not (is_named or is_sample(found) or name_of(law) in ("mu", "nu", "rho", "P", "Q", "D", "D_cal", "P_bb")):
            return False  # it may be a set
        found.values["law"], found.certain = law, found.certain | {"random", how or "random"}
        return True

    @rule
    def _uniform_signs(self, found: Description) -> bool:
        """ "uniform over $\\{-1, +1\\}$"."""
        self.phrase(_DRAWN)
        is_uniform = self.take("uniform", "uniformly") or "uniform" in found.certain
        self.phrase(_DRAWN)
        self.at += 2 * (self.texts[self.at : self.at + 2] == ["at", "random"])
        if not (is_uniform and self.take("on", "over", "in", "from") and is_both_signs(self._formula() or NOTHING)):
            return False
        found.certain = found.certain - {"uniform"} | {"random", "rademacher"}
        return True

    @rule
    def _least_size(self, found: Description) -> bool:
        """ "with at least two elements"."""
        is_ours = "finite" in found.words and self.phrase(_AT_LEAST) and self.peek() in NUMERALS
        if not (is_ours and (count := self.value()) and self.take("element", "elements", "points", "members")):
            return False
        found.values["least size"] = count
        return count.text != "0"

    @rule
    def _counted(self, found: Description) -> bool:
        """ "of size $n$", "of $n$ points", and the original of "copies of a random pair $(x, y)$"."""
        if found.words[-1:] == ["copies"]:
            original = self.value() if self.phrase(_OF_A_VARIABLE) else None
            if original is None or not all(map(name_of, original.parts if original.is_tuple else (original,))):
                return False
            found.values["original"] = original
            return True
        is_size = self.take("of") and self.take("size")
        count = self.value() if self.peek(-1) in ("of", "size") else None
        if count is None or not (is_size or self.take(*_COUNTED)):
            return False
        found.values["count"] = count
        return True

    def _whole(self) -> Syntax | None:
        """A sample by its name, by its entries, or as "the $X_i$'s"."""
        start = self.at
        self.take("the")
        self.take("sample")
        formula = self._formula() or NOTHING
        self.take("s")
        formula = formula.parts[1] if formula.text == "eq" else formula
        if (found := listed(items(formula))) is not None:
            return found.stems[0]
        if name_of(formula):
            return without(formula, below=True) if name_of(scripts(formula)[1]) in INDEX_LETTERS else formula
        self.back(start)
        return None

    @rule
    def _copy_of(self, found: Description) -> bool:
        """Of a whole sample. The copy of one variable is `PredicateReader`'s."""
        is_ours = self.phrase(_COPY)
        formula = self.words[self.at].formula if self.peek() == FORMULA else None
        is_listed = formula is not None and listed(items(formula.parts[1] if formula.text == "eq" else formula))
        if not (is_ours and (is_sample(found) or is_listed or self.peek() == "the") and (original := self._whole())):
            return False
        found.values["copy"] = original
        found.certain.add("random")
        return True

    @rule
    def _apart(self, found: Description) -> bool:
        if not self.phrase(_APART):
            return False
        others: list[Syntax] = []
        end = self.at
        while True:
            place = self.words[self.at - 1].place
            other = self._whole() or ((role := self.phrase(_OTHERS)) and Syntax("string", (), role, place))
            if not other or not (self.is_at_boundary or self.peek() == "to"):
                break
            others, end = [*others, other], self.at
            if not self.take("and"):
                break
            self.take("of")
        self.back(end)
        if others:
            found.values["apart"] = bracket(*found.values.get("apart", NOTHING).parts, *others)
        return bool(others)
