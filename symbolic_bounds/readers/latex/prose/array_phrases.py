"""Phrases about vectors, matrices and functions of them: "$L$-smooth", "a subgradient of $f$ at $x$"."""

from __future__ import annotations

from ...syntax import Syntax, bracket, name
from ..syntax.formulas import NOTHING
from ..syntax.names import factors, is_symbol, name_of
from .cursor import Cursor, rule
from .properties import Description
from .vocabulary import Phrases, phrases
from .words import FORMULA

_MODULI = Phrases(
    {
        "-smooth, -lipschitz smooth, -lipschitz-smooth": "smooth",
        "-strongly convex, -strongly-convex": "strongly_convex",
        "-vector|-vectors": "size",
    }
)
_WITH = phrases("with, has|have|having")
_OF_GRADIENT = phrases("-lipschitz|-lipschitz-continuous continuous? gradient|gradients")
_HAVING = Phrases(
    {
        "a|the? unique? global? minimiser|minimizer": "minimiser",
        "euclidean? diameter, euclidean? diameter at most, euclidean? diameter bounded by": "diameter",
    }
)
_POINTS = Phrases(
    {
        "a|the|any unique? global? minimiser|minimizer of, a minimum point of": "minimiser",
        "a|any subgradient of": "subgradient",
        "the gradient of": "grad",
        "the euclidean projection of": "projection",
    }
)
_AT = phrases("at the? point|iterate?")
_UNIT = phrases("of|with|has|have unit norm|length")
_DEFINITE = phrases(
    "with positive definite covariance|covariances matrix|matrices?, "
    "with positive-definite|nonsingular|invertible covariance|covariances matrix|matrices?"
)
_ITS_MINIMISER = phrases("its unique? global? minimiser|minimizer by")


class ArrayReader(Cursor):
    def array_modifier(self, found: Description) -> bool:
        """ "$L$-smooth", "$d$-dimensional vector", "$m \\times n$ matrix"."""
        formula = self.words[self.at].formula if self.peek() == FORMULA else None
        if formula is None:
            return False
        ahead = self.texts[self.at + 1 : self.at + 6]
        if match := _MODULI.at(self.texts, self.at + 1):
            found.values[match[0]], self.at = formula, match[1]
            found.certain |= {"vector", "column"} if match[0] == "size" else {"function"}
            return True
        nouns = ("vector", "vectors") if ahead[:1] == ["-dimensional"] else ("matrix", "matrices")
        noun = next((n for n, text in enumerate(ahead) if text in nouns), None)
        is_size = ahead[:1] == ["-dimensional"] or any(is_symbol(each, "\\times") for each in factors(formula))
        if noun is None or not is_size or not all(text[-1].isalpha() for text in ahead[:noun]):
            return False
        found.values["size"] = formula
        self.at += 1 + (ahead[0] == "-dimensional")
        return True

    @rule
    def array_tail(self, found: Description) -> bool:
        """ "with minimiser $w^*$", "has an $L$-Lipschitz gradient", "of diameter $D$"."""
        if "column" in found.certain and self.phrase(_UNIT):
            found.certain.add("length-one")
            return True
        if "normal" in found.certain and self.phrase(_DEFINITE):
            found.certain.add("definite")
            return True
        if not (self.phrase(_WITH) or (self.take("of") and "set" in found.certain)):
            return False
        if (attribute := self.phrase(_HAVING)) and (value := self._named_value(found)):
            found.values[attribute] = value
            found.others.words |= {name_of(value): ("",)} if name_of(value) else {}
            return True
        self.take("a", "an")
        modulus = self.words[self.at].formula if self.peek() == FORMULA and not attribute else None
        if modulus is None or not (match := _OF_GRADIENT.at(self.texts, self.at + 1)):
            return False
        found.values["smooth"], self.at = modulus, match[1]
        found.certain.add("function")
        return True

    @rule
    def special_point(self, found: Description) -> bool:
        """ "a minimiser of $f$ over $K$", "a subgradient of $f$ at $x$"."""
        if not (relation := self.phrase(_POINTS)) or not (first := self.value()):
            return False
        has_second = self.take("over", "on", "in") if relation == "minimiser" else self.phrase(_AT) or self.take("onto")
        second = self.value() if has_second else None
        if (second is None and (has_second or relation != "minimiser")) or not self.is_at_boundary:
            return False
        parts: list[Syntax] = [first, *[second] * (second is not None)]  # type: ignore[list-item]
        parts = parts[::-1] if relation == "projection" else parts
        if not name_of(parts[0]):
            return False
        parts[0] = parts[0] if parts[0].kind == "script" else name(name_of(parts[0]), first.place)
        found.relations.append((relation, bracket(*parts)))
        found.words.append("" if relation in ("subgradient", "minimiser") else relation)
        found.is_singular = True
        return True

    @rule
    def its_minimiser(self) -> tuple[Syntax, Description] | None:
        """ "denote its minimiser by $x^*$". The context says which function that is."""
        point = self.value() if self.phrase(_ITS_MINIMISER) else None
        if point is None or not name_of(point) or not self.is_at_boundary:
            return None
        return point, Description(relations=[("minimiser", Syntax("bracket", (NOTHING,), "()", point.place))])
