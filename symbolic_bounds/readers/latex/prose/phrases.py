"""Noun phrases and predicates: "positive reals $a$ and $b$", "has mean $m$ and variance $v$"."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ...syntax import Syntax, bracket, call, compare
from ..syntax.formulas import NOTHING
from ..syntax.names import factors, mentions, name_of, scripts
from . import vocabulary as known
from .clauses import Said
from .properties import Description
from .subjects import Listing, Subject, is_named_law, listing, numeral
from .vocabulary import CLOSED, DETERMINERS, Phrases, T, phrases
from .words import DISPLAY, FORMULA, Word

_SORTS = {"random", "wild", "matrix", "complex"}
_SINGULAR = frozenset(("a", "an", "another", "each", "every"))
COPULAS = Phrases(
    {
        "is, denotes, stands for, represents, forms, being": "singular",
        "are": "plural",
        "be, to be, denote, stand for, represent, form, follow|follows": "",
    }
)
_HAVING = phrases("with, each? has|have|having, each with, of")
SATISFYING = phrases("satisfy|satisfies|obey|obeys, is|are|be such that, is|are|be? defined|given by|as, is|are")
_TAKING = phrases("take|takes|taking each|either? of? the? value|values?, equal|equals, is|be equal to, is")
_LYING = phrases("lie|lies|lying in, belong|belongs|belonging to, take|takes|taking its? values in, supported on, in")
_DRAWN = phrases(
    "drawn|sampled iid|independently? from, iid|independently from, distributed|drawn|sampled according to"
)
_SUMMING = phrases("summing|sum|sums|adding|add|adds up? to")
_ON = phrases("on, over")
_VALUE = phrases("the value|values")
WITH_PROBABILITY = phrases("with probability|probabilities")
_EQUALLY = phrases("with equal probability|probabilities")
_MOMENT_OF = Phrases({"the mean|expectation of, the expected value of": "E", "the variance of": "Var"})
_ON_THE_LINE = phrases("on the reals, on the real line")
_LIPSCHITZ = phrases("lipschitz continuous? with lipschitz? constant")
_COPY = phrases("an independent|iid copy of")
_RANGING = phrases("lie|lies|lying, belong|belongs|belonging, take|takes|taking|with|has|have its? values")
_UNIT_INTERVAL = Phrases({"the closed? unit interval": "[]", "the open unit interval": "()"})
_UNITS = phrases("the? open|closed? interval, the set|range")
_DEPENDING = phrases("depending|depends|depend on, a? function of")
_UNRELATED = phrases("independent of, not depending on, does|do not depend on")


P = ParamSpec("P")
R = TypeVar("R", bound="PhraseReader")


def rule(read: Callable[Concatenate[R, P], T]) -> Callable[Concatenate[R, P], T]:
    """A rule that fails reads nothing."""

    @wraps(read)
    def attempt(parser: R, /, *arguments: P.args, **options: P.kwargs) -> T:
        start = parser.at
        if not (found := read(parser, *arguments, **options)):
            parser.at = start
        return found

    return attempt


@dataclass
class _NounPhrase:
    noun: known.Meaning | None = None
    adjectives: list[known.Meaning] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # words that may change what the others mean
    is_trusted: bool = True  # no unknown word stands before an adjective, as in "almost positive"

    def describe(self, found: Description) -> None:
        noun, unknown = self.noun, self.unknown
        found.has_noun, found.is_known = bool(noun or unknown), noun is not None
        for meaning in self.adjectives:  # with no known noun it may be a term of art: "negative entropy"
            properties = set(meaning.certain.split())
            is_kept = self.is_trusted and (noun is not None or not unknown)
            found.certain |= properties if is_kept else {"vague", *(properties & _SORTS)}
            found.likely.update(meaning.likely.split())
        if noun:
            signs = {"nonnegative", "unit"}.intersection(noun.certain.split() if unknown else ())  # "log probability"
            found.certain |= set(noun.certain.split()) - signs
            found.likely.update(noun.likely.split())
        is_sort = noun is not None and noun.is_generic and bool(noun.certain)
        is_unsaid = any(map(known.CONSTRAINING.fullmatch, unknown)) or (any(unknown) and (is_sort or not noun))
        found.certain |= {"vague"} if is_unsaid or {"vector", "random"} <= found.certain else set()


@dataclass
class Item:
    """A formula in its noun phrase."""

    listed: Listing
    description: Description
    is_bare: bool  # no word stands before it

    def said(self) -> Said:
        said = Said()
        said.add(self.listed.said)
        description, subjects = self.description, self.listed.subjects
        if self.listed.law is not None:
            description.values["law"] = self.listed.law
            description.certain |= {"random"} if description.certain & {"iid", "independent"} else {"random", "vague"}
        if "markov" in description.certain and len(subjects) == 1 and subjects[0].written.text.rstrip("-") == "+":
            subjects = list(map(Subject, subjects[0].written.parts))  # X - Y - Z
        said.add(description.of(subjects))
        laws = [each for each in self.listed.said.statements if each.text == "~"]
        is_rescaled = "deviation" in self.description.values or {"precision", "scale"} & {*self.description.words}
        if is_rescaled and any(
            scripts(factors(each.parts[1])[-1].parts[-1])[2].text != "2"
            for each in laws
            if factors(each.parts[1])[-1].parts
        ):
            said.statements = [each for each in said.statements if each not in laws]  # its parameter is no variance
            said.vague.update(said.subjects)
        return said


@dataclass
class PhraseReader:
    """Each rule reads from `at`, and returns None or False if it fails."""

    words: list[Word]
    at: int = 0
    has_gaps: bool = False  # the verb may be left out: "let $x$ be real and $n$ an integer"
    is_fronted: bool = False  # the main clause may follow with no comma
    texts: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.texts = [word.text for word in self.words]

    def peek(self, ahead: int = 0) -> str:
        return self.texts[self.at + ahead] if 0 <= self.at + ahead < len(self.texts) else ""

    def take(self, *texts: str) -> bool:
        self.at += (found := self.peek() in texts)
        return found

    def phrase(self, table: Phrases[T]) -> T | None:
        if found := table.at(self.texts, self.at):
            self.at = found[1]
            return found[0]
        return None

    def back(self, start: int) -> None:
        self.at = start

    @property
    def is_at_boundary(self) -> bool:
        text = self.peek()
        if text in known.BREAKING:
            return bool(known.CUES.at(self.texts, self.at + (text in ("we", "one"))))
        return text in ("", ",", ";", ":", "(", ")", "and", "but", "with", DISPLAY) or (
            self.peek(1) == "such" and text == "be"
        )

    def _comma_and(self) -> bool:
        return self.take(",") | self.take("and")

    def value(self) -> Syntax | None:
        """One term, as a formula or in words."""
        word = self.words[self.at] if self.peek() else Word("")
        text = known.NUMERALS.get(word.text, word.text)
        if text.replace(".", "", 1).isdecimal() and text.isascii():
            self.at += 1
            return Syntax("num", (), text, word.place)
        found = listing(word.formula) if word.formula is not None else None
        is_one = found is not None and len(found.subjects) == 1 and not found.said.ranges
        is_one |= word.formula is not None and word.formula.is_tuple
        if found and is_one and not found.is_relation and not self.peek(1).startswith("-"):
            self.at += 1
            return word.formula
        return None

    def _named_value(self, description: Description) -> Syntax | None:
        """The `v` of "variance $v$" or "variance $v > 0$"."""
        word = self.words[self.at] if self.peek() else Word("")
        found = listing(word.formula) if word.formula is not None else None
        if found and found.is_relation and len(found.subjects) == 1:
            self.at += 1
            description.others.statements += found.said.statements
            return found.subjects[0].written
        return self.value()

    # Noun phrases

    def noun_phrase(self) -> Description:
        """As many modifiers and nouns as stand here; there may be none."""
        found, phrase = Description(), _NounPhrase()
        while (text := self.peek()) in DETERMINERS:
            found.is_singular |= text in _SINGULAR
            found.is_plural |= text in ("two", "three", "four", "both", "all")
            found.certain |= {"vague"} if text in ("its", "their") else set()
            phrase.is_trusted &= text not in ("its", "their")  # "its negative"
            self.at += 1
        if self.peek(1) == "of" and (text in known.COLLECTIVES):  # "a sequence of positive reals"
            found.certain |= {"sequence"} if text == "sequence" else set()
            self.at, found.is_singular = self.at + 2, False
        first = self.at
        while not found.has_object:
            start = self.at
            if self.peek() in (",", "and") and self.at > first and not phrase.noun and self._modifier_follows():
                self._comma_and()
            elif self._law(found) or self._word(found, phrase):
                found.words += [text for text in self.texts[start : self.at] if text[-1].isalpha()]
            else:
                break
        phrase.describe(found)
        return found

    def _word(self, found: Description, phrase: _NounPhrase) -> bool:
        text = self.peek()
        noun, adjective = known.NOUNS.at(self.texts, self.at), known.ADJECTIVES.at(self.texts, self.at)
        if adjective and (not noun or adjective[1] > noun[1]):
            if phrase.noun and text == "independent" and self.peek(1) == "of":
                return False
            phrase.adjectives.append(adjective[0])
            self.at, phrase.is_trusted = adjective[1], phrase.is_trusted and not phrase.unknown
        elif noun:
            if phrase.noun:  # "real number", "integer parameter", "error probability"
                phrase.adjectives += [phrase.noun] * phrase.noun.is_generic
                phrase.unknown += [""] * (not phrase.noun.is_generic)
            phrase.noun, self.at = noun
            found.is_plural |= self.peek(-1).endswith("s") and not self.peek(-1).endswith(("ss", "us"))
            if self.peek(-1) == "sequence" and self.peek() == "of" and known.ADJECTIVES.at(self.texts, self.at + 1):
                self.at += 1
            elif self.peek(-1) == "of":  # "number of rounds"
                found.is_singular, found.is_plural, found.has_object = True, False, True
                self._skip_words()
        elif text == FORMULA and self.peek(1).startswith("-"):
            self._compound(found)
        elif text == "lipschitz" and (constant := _LIPSCHITZ.at(self.texts, self.at)):
            self.at = constant[1]
            value = self._named_value(found)
            found.values |= {"lipschitz": value} if value else {}
            found.certain |= {"function"} if value else {"vague"}
        elif text in known.HARMLESS:
            self.at += 1
        elif text[:1].isalpha() and text not in CLOSED and not known.COMPARATIVES.at(self.texts, self.at):
            if phrase.noun and (text.endswith(("ed", "ing")) or text in ("drawn", "chosen")):
                return False
            phrase.unknown.append(text)
            phrase.noun, self.at = None, self.at + 1
        else:
            return False
        return True

    def _law(self, found: Description) -> bool:
        """The `$N(0, 1)$` of "i.i.d. $N(0, 1)$ variables", or the "($p$)" of "Bernoulli($p$)"."""
        if self.peek(-1) in ("bernoulli", "poisson") and self.texts[self.at : self.at + 3] == ["(", FORMULA, ")"]:
            found.values["parameter"], self.at = self.words[self.at + 1].formula or NOTHING, self.at + 3
            return True
        formula = self.words[self.at].formula if self.peek() == FORMULA else None
        is_placed = self.peek(-1) in ("iid", "independent", "a", "an", "be", "is", "are", "distributed")
        if formula is None or not (is_placed and is_named_law(formula)):
            return False
        found.values["law"], found.certain, self.at = formula, found.certain | {"random"}, self.at + 1
        return True

    def _skip_words(self) -> list[str]:
        start = self.at
        while self.peek()[:1].isalpha() and (self.peek() not in CLOSED or self.peek() in DETERMINERS):
            self.at += 1
        return self.texts[start : self.at]

    def _modifier_follows(self) -> bool:
        ahead = 1 + (self.peek() == "," and self.peek(1) == "and")
        is_compound = self.peek(ahead) == FORMULA and self.peek(ahead + 1).startswith("-")
        is_adjective = self.peek(ahead) in known.HARMLESS or known.ADJECTIVES.at(self.texts, self.at + ahead)
        return bool(is_compound or is_adjective) and not known.CUES.at(self.texts, self.at + ahead)

    def _compound(self, found: Description) -> None:
        """ "$k$-th", "$[0, 1]$-valued", "$\\sigma$-sub-Gaussian", "$L$-smooth"."""
        formula, suffix = self.words[self.at].formula or NOTHING, self.peek(1).replace("-", "")
        self.at += 2
        if suffix == "valued":
            found.values["values"] = formula
        elif suffix == "subgaussian" and (scripts(formula)[2].text == "2" or name_of(formula) == "sigma"):
            is_square = formula.kind == "script"
            square = Syntax("pow", (formula, numeral("2", formula)), "", formula.place)
            found.values["proxy"] = formula if is_square else square
            found.certain |= {"random", "vague"}  # most authors also mean that it is centred
        elif suffix == "lipschitz":
            found.values["lipschitz"], found.certain = formula, found.certain | {"function"}
        elif suffix not in ("th", "st", "nd"):
            found.certain |= {"vague", "vector"} if suffix in ("vector", "dimensional") else {"vague"}
            found.others.vague |= mentions(formula)
            found.others.likely += [compare(formula, "gt", numeral("0", formula))] if name_of(formula) else []

    @rule
    def item(self, *, is_apposed: bool = False) -> Item | None:
        """With `is_apposed` no cue says that a name is being introduced, so the noun has to."""
        start = self.at
        description = self.noun_phrase()
        word, is_bare = self.words[self.at] if self.peek() == FORMULA else None, self.at == start
        listed = listing(word.formula) if word and word.formula else None
        last = description.words[-1] if description.words else ""
        if (
            listed is None
            or last in known.ABSTRACT
            or (last.endswith(("ed", "ing", "ly")) and last not in known.HARMLESS and not description.is_known)
        ):
            return None
        self.at += 1
        if word and listed.law is not None and re.search(r"\bi\.?i\.?d\b", word.written, re.IGNORECASE):
            description.certain.add("iid")  # above the sign
        counted = known.NOUNS.at(self.texts, self.at)
        if counted and self.texts[counted[1] - 1].endswith("s") and not description.has_noun:  # "$T > 1$ rounds"
            self.at, description = counted[1], Description(likely={"integer", "count"}, is_known=True)
        is_new_role = self.texts[start] in ("a", "an") and len(description.words) == 1 and listed.is_relation
        if is_apposed and not (description.is_known or is_new_role):
            return None
        if (
            listed.is_relation
            and "vague" in description.certain
            and not description.is_known
            and not any(map(known.CONSTRAINING.fullmatch, description.words))
            and description.certain == {"vague"}
            and description.has_noun
            and len(description.words) == 1
        ):
            description.certain.clear()  # an unknown role, whose range the formula gives
        return Item(listed, description, is_bare)

    # What follows a noun

    def tails(self, found: Description) -> None:
        while True:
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
        if self.phrase(known.SURELY) or self._masses(found) or self._comparison(found):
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
        is_finite = self.take("finite")
        before = self.value() if self.peek() in known.NUMERALS else None
        if attribute := self.phrase(known.ATTRIBUTES):
            attribute = "proxy" if self.peek(-1) in ("proxy", "factor") else attribute
            is_plural = self.peek(-1) in ("means", "variances")
            if value := before or self._named_value(found):
                if is_plural and self.peek() in (",", "and") and not before:  # one for each subject
                    return False
                found.values[attribute] = value
                found.others.likely += [compare(value, "gt", numeral("0", value))] * (attribute == "deviation")
                found.others.words |= {name_of(value): ("",)} if name_of(value) else {}
                return True
            if is_finite:
                return True
        self.back(start)
        if self.take("finite", "full") and self.take("alphabet", "alphabets", "support", "range", "moments", "entropy"):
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
        if self._copy(found):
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
