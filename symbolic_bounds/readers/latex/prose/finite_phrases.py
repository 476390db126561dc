"""Phrases about alphabets: "on a finite set $S$", "with full support", "with respect to a filtration"."""

from __future__ import annotations

from ...syntax import Syntax, bracket, call
from ..syntax.formulas import NOTHING
from ..syntax.masses import use_of
from ..syntax.names import factors, items, name_of
from .array_phrases import ArrayReader
from .cursor import rule
from .finite import SET_ADJECTIVES, SET_NOUNS
from .properties import Description
from .vocabulary import phrases
from .words import FORMULA

_ON = phrases("on, over, take|takes|taking|with its|their? values in|on, supported|defined on")
_WITH_MASSES = phrases(
    "with|has|have|having the? probability? mass function|functions, with|has|have|having the? pmf|pmfs"
)
_SUPPORT = phrases("with|of|has|have|having full support")
_ADAPTED = phrases("with respect to a|the? filtration?, adapted|relative to a|the? filtration?")
_NOUNS = (*SET_NOUNS, "sets", "alphabets", "spaces")


class FiniteReader(ArrayReader):
    def finite_tail(self, found: Description) -> bool:
        return (
            self._on_alphabet(found) or self._support(found) or self._mass_functions(found) or self._filtration(found)
        )

    @rule
    def _on_alphabet(self, found: Description) -> bool:
        is_taking = self.peek().startswith("tak")
        if not (is_taking or found.certain & {"random", "masses", "distribution", "uniform"}) or not self.phrase(_ON):
            return False
        self.take("a", "the", "some")
        start = self.at
        while self.take(*SET_ADJECTIVES):
            pass
        if "finite" not in self.texts[start : self.at] or not self.take(*_NOUNS):
            return False
        is_plural, named = self.peek(-1).endswith("s") and self.peek(-1) != "class", list[Syntax]()
        while self.peek() == FORMULA and (value := self.value()):
            named.append(value)
            if not (is_plural and self.peek() in (",", "and") and self.peek(1) == FORMULA and self._comma_and()):
                break
        if not all(map(name_of, named)) or (is_plural and len(named) == 1):
            return False
        self.take("respectively")
        found.values["alphabet"] = bracket(*named) if named[1:] else named[0] if named else NOTHING
        found.certain |= set() if found.certain & {"masses", "distribution"} else {"random"}
        return True

    @rule
    def _mass_functions(self, found: Description) -> bool:
        """ "has mass function $p$", "with pmfs $p$ and $q$ on $S$"."""
        if not self.phrase(_WITH_MASSES):
            return False
        is_plural, named = self.peek(-1).endswith("s"), list[Syntax]()
        while (formula := self.words[self.at].formula if self.peek() == FORMULA else None) is not None:
            named, self.at = [*named, *items(formula)], self.at + 1
            if not (is_plural and self.peek() == "and" and self.peek(1) == FORMULA and self.take("and")):
                break
        heads = [factors(each)[0] if len(factors(each)) == 2 and use_of(*factors(each)) else each for each in named]
        is_simple = all(len(factors(each)[-1].parts) < 2 for each in named if each.kind == "run")
        if not named or not is_simple or not all(map(name_of, heads)):
            return False
        where = [self.value() or NOTHING] if self.peek(1) == FORMULA and self.take("on", "over") else []
        if not all(map(name_of, where)):
            return False
        found.others.statements += [call("masses", each.place, each, *where) for each in heads]
        found.others.words |= {name_of(each): ("pmf",) for each in heads}
        found.values["mass functions"] = Syntax("bracket", tuple(heads), "  ", heads[0].place)
        return True

    @rule
    def _support(self, found: Description) -> bool:
        if found.certain.isdisjoint(("masses", "distribution")) or not self.phrase(_SUPPORT):
            return False
        found.certain.add("supported")
        return True

    @rule
    def _filtration(self, found: Description) -> bool:
        formula = self.words[self.at].formula if self.phrase(_ADAPTED) and self.peek() == FORMULA else None
        if formula is None or "martingale" not in found.certain:
            return False
        found.values["filtration"], self.at = formula, self.at + 1
        return True
