"""What follows a noun: "has mean $m$ and variance $v$", "lies in $[0, 1]$"."""

from __future__ import annotations

from ...syntax import Syntax, bracket, call, compare
from ..syntax.names import mentions, name_of
from . import vocabulary as known
from .cursor import rule
from .nouns import NounReader
from .properties import Description
from .subjects import numeral
from .vocabulary import Phrases, phrases

COPULAS = Phrases(
    {
        "is, denotes, stands for, represents, forms, being": "singular",
        "are": "plural",
        "be, to be, denote, stand for, represent, indicate, form, follow|follows": "",
    }
)
_HAVING = phrases("with, each? has|have|having, each with, of")
SATISFYING = phrases(
    "satisfy|satisfies|obey|obeys, is|are|be such that, is|are|be? defined|given by|as, is|are, has|have, "
    "are|be related|linked by, solve|solves, fulfil|fulfill|fulfils|fulfills|verify|verifies"
)
_TAKING = phrases("take|takes|taking each|either? of? the? value|values?, equal|equals, is|be equal to, is")
_LYING = phrases("lie|lies|lying in, belong|belongs|belonging to, take|takes|taking its? values in, supported on, in")
_DRAWN = phrases(
    "drawn|sampled iid|independently? from, iid|independently from, distributed|drawn|sampled according to"
)
_SUMMING = phrases("summing|sum|sums|adding|add|adds up? to")
_DEFINITE = phrases("positive definite, positive-definite")
_FINITE = ("alphabet", "alphabets", "support", "supports", "range", "ranges", "moments", "entropy")
_ON = phrases("on, over")
_VALUE = phrases("the value|values")
WITH_PROBABILITY = phrases("with probability|probabilities")
_EQUALLY = phrases("with equal probability|probabilities")
_MOMENT_OF = Phrases({"the mean|expectation of, the expected value of": "E", "the variance of": "Var"})
_ON_THE_LINE = phrases("on the reals, on the real line")
_COPY = phrases("an independent|iid copy of")
_RANGING = phrases("lie|lies|lying, belong|belongs|belonging, take|takes|taking|with|has|have its? values")
_UNIT_INTERVAL = Phrases({"the closed? unit interval": "[]", "the open unit interval": "()"})
_UNITS = phrases("the? open|closed? interval, the set|range")
_DEPENDING = phrases("depending|depends|depend on, a? function of")
_UNRELATED = phrases("independent of, not depending on, does|do not depend on")


class PredicateReader(NounReader):
    def tails(self, found: Description) -> None:
        while True:
            self.explained_copy(found)
            start, before = self.at, found.certain.copy()
            joined = self._comma_and()
            is_relative = self.take("that", "which")
            if joined and self.peek() in ("denote", "take"):  # a new clause
                self.back(start)
                return
            found.has_object &= not (joined and self.peek() in known.VERBS)
            if not ((joined or is_relative) and not found.has_object and self.verb_phrase(found)) and (
                is_relative or not self._tail(found, joined)
            ):
                found.certain = before
                self.back(start)
                return

    @rule
    def _tail(self, found: Description, is_joined: bool = False) -> bool:
        start = self.at
        if found.has_object:  # what follows may be about that object
            return self._preposition(found, is_joined)
        if self.phrase(known.SURELY) or self.array_tail(found) or self._masses(found) or self._comparison(found):
            return True
        if self.finite_tail(found) or self.sample_tail(found):
            return True
        if self.phrase(_UNRELATED):
            return self._object(found, is_independent=True)
        if self.phrase(_DEPENDING):
            found.words.append("depends")
            return self._object(found)
        if ("random" in found.certain or self.peek().startswith("tak")) and self.phrase(known.FINITE):
            found.certain.add("random")
            return True
        if self._in_words(found):
            return True
        if "function" in found.certain and self.phrase(_ON_THE_LINE):
            found.values["on"] = Syntax("symbol", (), "\\mathbb{R}", self.words[start].place)
            return True
        for table, attribute in ((_LYING, "values"), (_DRAWN, "law"), (_ON, "on"), (_SUMMING, "total")):
            if self.phrase(table) and (self.phrase(_UNITS) or True) and (value := self.value()):
                found.values[attribute] = value
                found.certain |= {"independent", "iid"}.intersection(self.texts[start : self.at])
                found.certain |= {"independent"} if "independently" in self.texts[start : self.at] else set()
                return True
            self.back(start)
        if self.phrase(_HAVING) and self._attributes(found, is_strict=self.peek(-1) == "of" or is_joined):
            return True
        self.back(start)
        return self._preposition(found, is_joined)

    @rule
    def _in_words(self, found: Description) -> bool:
        """ "lies in the unit interval", "takes values between one and two"."""
        if not self.phrase(_RANGING):
            return False
        if self._comparison(found):
            return True
        if not (self.take("in", "to") and (ends := self.phrase(_UNIT_INTERVAL))):
            return False
        near = Syntax("num", (), "0", self.words[self.at - 1].place)
        found.values["values"] = bracket(near, numeral("1", near), ends=ends)
        return True

    @rule
    def _preposition(self, found: Description, is_joined: bool) -> bool:
        is_role = found.has_noun and not found.certain & {"random", "function", "real", "integer"}
        if self.peek() in known.PREPOSITIONS and self.peek() not in ("with", "without", "by") and not is_joined:
            is_of_role = self.peek() in ("of", "at", "per") and not known.SORT_WORDS.issuperset(found.words)
            found.certain |= set() if is_of_role else {"vague"}  # "a constant from the unit ball"
            self.at += 1
            if (is_role or found.certain & {"distribution", "function"}) and self._object(found):
                return True
        return False

    def _object(self, found: Description, *, is_independent: bool = False) -> bool:
        """ "of the domain", "of $F$"."""
        words, start = self._skip_words(), self.at
        value = self.value()
        found.has_object = not is_independent
        other = name_of(value) if value is not None else ""
        is_of_chance = other[:1].isupper() and other not in known.COUNT_LETTERS and "constant" not in found.words
        if (
            is_independent
            and not found.certain & {"random", "independent"}
            and (self.texts[start - 1] == "on" or (found.has_noun and not is_of_chance))
        ):
            pass  # of a constant it says only that
        elif value is not None and is_independent:
            found.relations.append(("independent", value))
            found.certain |= {"random"} if is_of_chance else set()
        elif (
            value is not None
            or is_independent
            or any(map(known.CONSTRAINING.fullmatch, words))
            or known.ADJECTIVES.among(words)
        ):
            found.certain.add("vague")
            found.mentioned |= mentions(value) if value is not None and not is_independent else set()
        found.words += words
        return bool(words) or self.at > start

    @rule
    def _comparison(self, found: Description) -> bool:
        start = self.at
        if (relation := self.phrase(known.COMPARATIVES)) and (value := self.value()):
            found.relations.append((relation, value))
            return True
        self.back(start)
        is_strict = self.take("strictly")
        if self.take("between") and (low := self.value()) and self.take("and") and (high := self.value()):
            found.relations += [("gt" if is_strict else "ge", low), ("lt" if is_strict else "le", high)]
            found.likely |= {"fraction"} if (low.text, high.text) == ("0", "1") else set()
            return True
        return False

    def _attributes(self, found: Description, *, is_strict: bool) -> bool:
        """ "mean $m$, finite variance and values in $[0, 1]$", or "minimiser $w^*$"."""
        count, start = 0, self.at
        while self._attribute(found) or (not is_strict and not count and self._possession(found)):
            count, start = count + 1, self.at
            if not self._comma_and():
                break
        self.back(start)
        return count > 0

    @rule
    def _attribute(self, found: Description) -> bool:
        start = self.at
        self.take("a", "the")
        self.take("common", "same")
        is_finite, is_definite = self.take("finite"), self.phrase(_DEFINITE)
        before = self.value() if self.peek() in known.NUMERALS else None
        if attribute := self.phrase(known.ATTRIBUTES):
            attribute = "proxy" if self.peek(-1) in ("proxy", "factor") else attribute
            is_plural = self.peek(-1) in ("means", "variances")
            if value := before or self._named_value(found):
                if is_plural and self.peek() in (",", "and") and not before:  # one for each subject
                    return False
                if is_definite and attribute != "covariance":
                    return False
                found.values[attribute] = value
                found.others.statements += [call("pd", value.place, value)] * bool(is_definite)
                found.others.likely += [compare(value, "gt", numeral("0", value))] * (attribute == "deviation")
                found.others.words |= {name_of(value): ("",)} if name_of(value) else {}
                return True
            if is_finite:
                return True
        self.back(start)
        if self.take("finite", "full") and self.take(*_FINITE):
            found.certain |= {"vague"} if self.peek(-2) == "full" else set()
            return True
        return False

    @rule
    def _possession(self, found: Description) -> bool:
        other = self.item()
        if other is None or other.is_bare or "probability" in other.description.words:
            return False
        found.words += other.description.words[-1:] * (other.description.words[-1:] in (["precision"], ["scale"]))
        found.others.add(other.said())
        found.others.subjects.clear()
        found.others.vague |= {each.key for each in other.listed.subjects}
        found.certain.add("vague")
        found.has_object = True
        return True

    def _masses(self, found: Description) -> bool:
        """ "takes the values $a$ and $b$ with probability $p$ each, and $c$ with probability $q$"."""
        start = end = self.at
        masses: list[tuple[Syntax, Syntax]] = []
        while self.phrase(_TAKING) or (masses and (self.phrase(_VALUE) or True)):
            values = self._values()
            is_each = "each" in self.texts[end : self.at] or self.take(",") & self.take("each") or self.take("each")
            if len(masses) == len(values) == 1 and self.take("otherwise"):
                weights = [Syntax("sum", (numeral("1", values[0]), masses[0][1]), "+-", values[0].place)]
            elif len(values) > 1 and self.phrase(_EQUALLY):
                is_each, count = True, numeral(str(len(values)), values[0])
                weights = [Syntax("frac", (numeral("1", count), count), "", count.place)]
            else:
                is_weighted = bool(self.phrase(WITH_PROBABILITY))
                weights = self._values() if is_weighted else []
            is_each = self.take("each") or is_each
            weights *= len(values) if is_each and len(weights) == 1 else 1
            if not values or len(weights) < len(values):
                break
            if len(weights) > len(values):  # the list ran on into the next value
                self.at -= 2 * (len(weights) - len(values))
                self.at -= self.peek(-1) == ","
            masses += zip(values, weights, strict=False)
            end = self.at
            if not self._comma_and():
                break
        self.back(end if masses[1:] else start)
        found.masses += masses if masses[1:] else []
        return len(masses) > 1

    def _values(self) -> list[Syntax]:
        values, end = list[Syntax](), self.at
        while value := self.value():
            values, end = [*values, value], self.at
            if not (self._comma_and() or self.take("or")):
                break
        self.back(end)
        return values

    @rule
    def verb_phrase(self, found: Description) -> bool:
        if self._masses(found):
            return True
        has_law = (
            self.peek() in ("has", "have")
            and self.peek(1) in ("a", "the")
            and known.ADJECTIVES.at(self.texts, self.at + 2)
        )
        number = "" if has_law and self.take("has", "have") else self.phrase(COPULAS)
        if number is None:
            is_verb = self.peek() in known.VERBS or self.peek() in (
                "each",
                "depends",
                "depend",
                "sum",
                "add",
                "exceeds",
                "exceed",
            )
            return is_verb and self._tail(found)
        self.take("all", "both", "also", "each", "again")
        if self.predicate(found):
            found.is_singular |= number == "singular"
            found.is_plural |= number == "plural"
            return True
        return False

    @rule
    def _copy(self, found: Description) -> bool:
        """ "an independent copy of $X$"."""
        original = self.value() if self.phrase(_COPY) else None
        if original is not None and name_of(original):
            found.certain.add("random")
            found.relations += [("independent", original), ("alike", original)]
            found.is_singular = True
        return original is not None and bool(name_of(original))

    def predicate(self, found: Description) -> bool:
        start = self.at
        if self.peek() != "of" and self._tail(found):
            return True
        if (moment := self.phrase(_MOMENT_OF)) and (variable := self.value()) and name_of(variable)[:1].isupper():
            found.relations.append(("eq", call(moment, variable.place, variable)))
            return True
        self.back(start)
        if self._copy(found) or self.special_point(found):
            return True
        self.phrase(known.SURELY)
        own = self.noun_phrase()
        has_article = self.texts[start : self.at][:1] in (["a"], ["an"], ["the"], ["our"], ["its"], ["their"], ["any"])
        if (not known.ABSTRACT.isdisjoint(own.words[-1:]) and "event" not in own.certain) or (
            own.has_noun and not (own.is_known or has_article or own.words[-1].endswith("s"))
        ):
            return False
        if self.at == start or (own.words and (own.is_known or has_article) and not own.certain & {"random"}):
            if value := self.value():  # "be $2x$", "be the sample mean $...$"
                if self.at - start > 1 and (name_of(value) or own.certain & {"function", "distribution"}):
                    return False
                own = Description(relations=[("eq", value)], is_singular=True)
            elif self.at == start:
                return False
        found.certain |= own.certain
        found.likely |= own.likely
        found.values |= own.values
        found.relations += own.relations
        found.words += own.words
        found.others.add(own.others)
        found.has_noun, found.is_known, found.has_object = own.has_noun, own.is_known, own.has_object
        found.is_singular |= own.is_singular or (own.has_noun and not own.is_plural and has_article)
        found.is_plural |= own.is_plural
        return True
