"""Noun phrases: "positive reals $a$ and $b$", "an $L$-Lipschitz function"."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from ...syntax import Syntax, compare
from ..syntax.formulas import NOTHING
from ..syntax.names import factors, mentions, name_of, scripts
from . import vocabulary as known
from .arrays import Rest, of_normal_laws
from .chance import samples
from .chance.phrases import COMPONENTS, SampleReader
from .clauses import Said
from .cursor import rule
from .properties import Description
from .subjects import Listing, Subject, is_named_law, listing, numeral
from .vocabulary import CLOSED, DETERMINERS, phrases
from .words import FORMULA

_SORTS = {"random", "wild", "matrix", "complex"}
# By its form an adjective that picks out some values, where "learning rate" and "empirical mean" only name a role.
_QUALIFYING = re.compile(r"(?:sub|super|over|under|non)-?\w{4,}|\w*critical|\w{2,}(?:ous|ible|able)")
_UNNORMALISING = re.compile("un-?normali|sub|quasi|pseudo|signed|improper")
_SINGULAR = frozenset(("a", "an", "another", "each", "every"))
_LIPSCHITZ = phrases("lipschitz continuous? with lipschitz? constant")


@dataclass
class _NounPhrase:
    noun: known.Meaning | None = None
    adjectives: list[known.Meaning] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # words that may change what the others mean
    is_trusted: bool = True  # no unknown word stands before an adjective, as in "almost positive"

    def describe(self, found: Description) -> None:
        noun, unknown = self.noun, self.unknown
        found.has_noun, found.is_known = bool(noun or unknown), noun is not None or "size" in found.values
        for meaning in self.adjectives:  # with no known noun it may be a term of art: "negative entropy"
            properties = set(meaning.certain.split())
            is_kept = self.is_trusted and (noun is not None or not unknown)
            found.certain |= properties if is_kept else {"vague", *(properties & _SORTS)}
            found.likely.update(meaning.likely.split())
        if noun:
            signs = {"nonnegative", "unit"}.intersection(noun.certain.split() if unknown else ())  # "log probability"
            found.certain |= set(noun.certain.split()) - signs
            found.likely.update(noun.likely.split())
            is_undone = any(map(_UNNORMALISING.match, unknown))
            found.certain -= {"masses", "martingale"} if any(unknown) else set()  # "a local martingale"
            found.certain -= {"distribution"} if is_undone else set()
        is_sort = noun is not None and noun.is_generic and bool(noun.certain)
        is_sort &= found.certain.isdisjoint(("column", "grid"))  # `arrays.py` weighs their words
        is_unsaid = any(known.CONSTRAINING.fullmatch(each) or _QUALIFYING.fullmatch(each) for each in unknown)
        is_unsaid |= any(unknown) and (is_sort or not noun)
        found.certain |= (
            {"vague"}
            if is_unsaid or {"vector", "random"} <= found.certain - {"vector" * ("column" in found.certain)}
            else set()
        )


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
        if self.listed.is_subset and "convex" in description.certain:  # its description says whether more is meant
            description.certain.add("set")
            said.vague.difference_update(said.subjects)
        if self.listed.law is not None:
            description.values["law"] = self.listed.law
            description.certain |= {"random"} if description.certain & {"iid", "independent"} else {"random", "vague"}
        of_chance, description = samples.described(self.listed, description)
        if of_chance is not None:
            return of_chance
        if "markov" in description.certain and len(subjects) == 1 and subjects[0].written.text.rstrip("-") == "+":
            subjects = list(map(Subject, subjects[0].written.parts))  # X - Y - Z
        rest = Rest({*description.certain}, {**description.values}, description.relations)
        of_laws = of_normal_laws(self.listed.said.statements, rest)
        said.add(replace(description, **rest._asdict()).of(subjects))
        said.statements += of_laws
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


class NounReader(SampleReader):
    def noun_phrase(self) -> Description:
        """As many modifiers and nouns as stand here; there may be none."""
        found, phrase = Description(), _NounPhrase()
        while (text := self.peek()) in DETERMINERS:
            found.is_singular |= text in _SINGULAR
            found.is_plural |= text in ("two", "three", "four", "both", "all")
            found.certain |= {"vague"} if text in ("its", "their") else set()
            phrase.is_trusted &= text not in ("its", "their")  # "its negative"
            self.at += 1
        if (
            self.peek(1) == "of" and text in known.COLLECTIVES and not self.is_at_class
        ):  # "a sequence of positive reals"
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
        if not phrase.unknown and self.with_modulus(found):
            pass
        elif adjective and (not noun or adjective[1] > noun[1]):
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
        elif self.array_modifier(found):
            pass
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
        elif suffix == "subgaussian" and (scripts(formula)[2].text == "2" or name_of(formula) in ("sigma", "tau")):
            is_square = formula.kind == "script"
            square = Syntax("pow", (formula, numeral("2", formula)), "", formula.place)
            found.values["proxy"] = formula if is_square else square
            found.certain |= {"random", "vague"}  # most authors also mean that it is centred
        elif suffix == "measurable" and name_of(formula) and scripts(formula)[1] is not NOTHING:
            found.values["past"], found.certain = formula, found.certain | {"vague"}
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
            or (last in ("sets", "means") and listed.is_relation and bool(description.words[1:]))  # "the method sets"
            or (last.endswith(("ed", "ing", "ly")) and last not in known.HARMLESS and not description.is_known)
        ):
            return None
        self.at, listed.formula = self.at + 1, word.formula if word else None
        if description.words in COMPONENTS and self.texts[self.at : self.at + 2] == ["of", FORMULA]:
            marks = samples.components(listed, self.words[self.at + 1].formula or NOTHING)
            listed.said.statements += marks
            self.at, description = (self.at + 2, Description()) if marks else (self.at, description)
        if word and listed.law is not None and re.search(r"\bi\.?i\.?d\b", word.written, re.IGNORECASE):
            description.certain.add("iid")  # above the sign
        counted = known.NOUNS.at(self.texts, self.at)
        counted = counted or ((known.Meaning(), self.at + 1) if self.peek() in known.COUNTED else None)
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
