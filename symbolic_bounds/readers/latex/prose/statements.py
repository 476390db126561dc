"""One statement in words, or else narrative with the names that it brings in by the way."""

from __future__ import annotations

from ...syntax import Syntax
from ..syntax.masses import is_own_operator
from ..syntax.names import mentions
from . import vocabulary as known
from .clauses import Said
from .cursor import rule
from .nouns import Item
from .predicates import COPULAS, SATISFYING, WITH_PROBABILITY, PredicateReader
from .properties import Description
from .subjects import Listing, Subject, listing
from .vocabulary import CLOSED, DETERMINERS
from .words import DISPLAY, FORMULA, REFERENCE, Word

_ARGUMENTS = known.phrases("for the eigenvalues|entries|coordinates|rows|columns of $, for the pair|vectors|numbers $")
_DOING = known.words("minimise minimize maximise maximize map count measure run collect contain consist")


class Parser(PredicateReader):
    @rule
    def statement(self, *, takes_verb: bool, is_naming: bool, is_apposed: bool) -> Said | None:
        """None unless it accounts for every word up to the end of a clause."""
        start = self.at
        if FORMULA not in (rest := self.texts[start:]) and DISPLAY not in rest:
            return None
        if said := self._alternatives() or self._by_chance() or (takes_verb and self.array_statement()):
            return said
        if is_naming and (point := self.its_minimiser()):
            return point[1].of([Subject(point[0])])
        for read in (self._with_verb, self._of_unnamed, self._introduced) if takes_verb else ():
            if (said := read(is_naming)) and self._ends():
                return said
            self.back(start)
        if (first := self.item(is_apposed=is_apposed and self.peek() != FORMULA)) is None:
            return None
        listed, shared = [first], first.description
        is_shared = shared.is_plural or (not first.is_bare and not shared.has_noun and not shared.is_singular)
        while is_shared or (first.is_bare and not first.listed.is_relation):
            end = self.at
            other = self.item() if self._comma_and() else None
            if other is None or not other.is_bare or not (self.is_at_boundary or self.peek() in known.PREPOSITIONS):
                self.back(end)
                break
            if other.listed.is_relation and not (
                shared.is_plural and self.peek(-2) == "and" and other.listed.said.subjects
            ):
                self.back(end)
                break
            listed.append(other)
        self.tails(shared)
        is_subject = self.peek() in ("satisfies", "obeys") and "covariance" in shared.values
        is_subject |= first.listed.is_relation and self._is_of_method(start)  # a claim follows
        return self._said(listed, shared) if self._ends() or is_subject else None

    def _is_of_method(self, start: int) -> bool:
        """Whether the verb of "the method with $x < 1$ achieves" comes next, and leads to a display."""
        before = [text for text in self.texts[1:start] if text in ("with", *known.VERBS, *known.BREAKING)]
        is_claimed = DISPLAY in self.texts[self.at :] and self.peek() in known.ACHIEVING
        is_claimed &= self.peek() != "is" or self.peek(1) in ("bounded", "upper", "at")
        return is_claimed and before == ["with"] and known.HEDGES.isdisjoint(self.texts[:start])

    @property
    def names_some(self) -> bool:
        """ "an integer $m$", and not "an arbitrary $x$"."""
        return self.peek() in ("a", "an") and self.peek(1) not in ("arbitrary", "general", "generic")

    @rule
    def _alternatives(self) -> Said | None:
        """ "either $x > 1$ or $x < -1$"."""
        cases: list[Syntax] = []
        self.take("either")
        while self.peek() == FORMULA and (item := self.item()) and len(item.listed.said.statements) == 1:
            cases += item.listed.said.statements
            if not self.take("or"):
                break
        is_whole = len(cases) > 1 and self.peek(-1) == FORMULA and all(each.kind == "compare" for each in cases)
        if is_whole and self._ends() and self.peek() not in ("and", ","):
            return Said(statements=[Syntax("or", tuple(cases), "", cases[0].place)])
        return None

    @rule
    def _by_chance(self) -> Said | None:
        """ "$X = 1$ with probability $p$ and $X = 0$ with probability $1 - p$"."""
        subjects, found, end = set[Syntax](), Description({"random"}), self.at
        while (formula := self.words[self.at].formula if self.peek() == FORMULA else None) and formula.text == "eq":
            self.at += 1
            if not (self.phrase(WITH_PROBABILITY) and (mass := self.value())):
                break
            subjects.add(formula.parts[0])
            found.masses, end = [*found.masses, (formula.parts[1], mass)], self.at
            if not self._comma_and():
                break
        self.back(end)
        is_whole = len(subjects) == 1 < len(found.masses) and self._ends()
        return found.of([Subject(subjects.pop())]) if is_whole else None

    def _ends(self) -> bool:
        """ "with" goes on with a clause, unless a relation or a name's role follows."""
        text = self.peek()
        is_main = text in (FORMULA, "the", "this", "our", *known.YIELDING) or known.CUES.at(self.texts, self.at)
        if self.is_fronted and is_main and text not in ("with", "under", "from", "as", "case"):
            return True
        return self.is_at_boundary and not (
            self.peek() == "with" and self.peek(1) in ("probability", "high", "respect")
        )

    def _said(self, listed: list[Item], shared: Description) -> Said:
        merged = Listing([subject for each in listed for subject in each.listed.subjects])
        for each in listed:
            merged.said.add(each.listed.said)
            merged.law = merged.law or each.listed.law
        merged.is_subset = all(each.listed.is_subset for each in listed)
        merged = merged if listed[1:] else listed[0].listed
        return Item(merged, shared, False).said()

    def _with_verb(self, is_naming: bool) -> Said | None:
        listed, start = list[Item](), self.at
        while (item := self.item()) is not None:
            listed.append(item)
            has_comma = self.peek() == ","
            if item.listed.is_relation and has_comma and "be" not in self.texts[self.at : self.at + 8]:
                return None
            if not self._comma_and():
                break
        if not listed or self.peek(-1) in (",", "and"):
            return None
        found, verb = Description(), self.peek()
        is_gapped = self.has_gaps and (verb in ("a", "an", "the") or known.ADJECTIVES.at(self.texts, self.at))
        if is_gapped or (is_naming and (self.take("for") or verb in DETERMINERS or self.take("as"))):
            if not self.predicate(found):
                return None
        elif self._is_of_method(start) and listed[0].listed.is_relation:
            return None  # "the method with $x < 1$ satisfies": the verb is the method's
        elif self._satisfies():
            return self._described_only(listed)
        elif not self.verb_phrase(found):
            return None
        self.tails(found)
        if listed[1:] and (found.is_singular and "markov" not in found.certain):
            return None  # the verb is the last one's alone
        if listed[1:] and not found.is_plural and any(each.listed.is_relation for each in listed):
            return None
        if any(each.listed.is_relation for each in listed) and found.has_noun and not found.is_known:
            if not all(each.listed.said.subjects for each in listed) or found.words[-1] in known.HEDGES:
                return None
            if not found.mentioned and not any(map(known.CONSTRAINING.fullmatch, found.words)):
                found.certain -= {"vague"} if len(found.words) == 1 else set()
        said = Said()
        if all(each.is_bare or not each.description.certain - {"random"} for each in listed):
            for each in listed:  # "the random variable $Z$ takes ..."
                found.certain |= each.description.certain
        for each in listed:
            found.certain |= each.description.certain & {"iid"}
            said.add(each.description.of(each.listed.subjects))
        said.add(self._said(listed, found))
        return said

    @rule
    def _satisfies(self) -> bool:
        start = self.at
        formula = self.words[self.at].formula if self.phrase(SATISFYING) and self.peek() == FORMULA else None
        found = listing(formula) if formula else None
        is_displayed = self.at > start and self.peek() == DISPLAY and self.peek(-1) not in ("has", "have")
        return is_displayed or bool(found and found.is_relation)

    @rule
    def predicate_alone(self) -> Said | None:
        said = self._described_only([]) if self.peek() in ("satisfy", "obey") and self._satisfies() else None
        return said if self._ends() else None

    def _described_only(self, listed: list[Item]) -> Said | None:
        """ "$x$ and $y$ satisfy $x < y$"."""
        said = Said()
        for each in listed:
            said.add(each.said())
        if self.peek() == FORMULA and (relation := self.item()):
            self.phrase(known.SURELY)
            said.statements += relation.listed.said.statements
        return said

    def _introduced(self, is_naming: bool) -> Said | None:
        """ "$M \\ge 1$ be the ...": whatever follows, the formula holds, and more is said of its names."""
        listed = [self.item()]
        while listed[-1] and not listed[-1].listed.is_relation and self._comma_and():
            listed.append(self.item())
        verb = self.peek()
        is_doing = "let" in self.texts[: self.at] and self.take(*_DOING)
        if not all(listed) or not (is_doing or self.phrase(COPULAS) is not None or (is_naming and self.take("for"))):
            return None
        rest = self.narrative()
        texts = [word.text for word in rest]
        is_defining = (
            verb in ("be", "for")
            or verb.startswith(("denote", "stand", "indicate"))
            or texts[:1] in (["the"], ["a"], ["an"])
        )
        if not texts or not (is_defining or is_doing) or not known.ABSTRACT.isdisjoint(texts[:3]):
            return None
        found = Description(
            {"vague", *sorts_among(texts)}, words=[text if text[0].isalpha() else "formula" for text in texts]
        )
        found.certain |= {"random"} if "random variable" in " ".join(texts[:3]) else set()
        found.has_object = True
        found.mentioned = mentions(*(word.formula for word in rest if word.formula))
        said = Said()
        for each in filter(None, listed):
            said.add(each.said())
            said.add(found.of(each.listed.subjects))
            ordered = (chain for chain in each.listed.said.statements if any(x.text == "\\dots" for x in chain.parts))
            said.vague |= mentions(*ordered)  # of every member of `d_1 \ge \dots \ge d_p`
        return said

    def narrative(self) -> list[Word]:
        """Any words, up to the end of a clause."""
        start = self.at
        while self.peek() and not (
            self.is_at_boundary and (self.at > start or self.peek() == DISPLAY) and not self._is_phrasal
        ):
            self.at += 1
        return self.words[start : self.at]

    @property
    def _is_phrasal(self) -> bool:
        """ "a bound for the logarithm", "with respect to": no clause starts there."""
        ahead = self.texts[self.at + 1 : self.at + 5]
        is_of_words = (
            FORMULA not in ahead and self.peek(-1) != FORMULA and ahead[:1] not in (["all"], ["some"], ["every"])
        )
        is_of_words |= self.peek(-1) in known.RESULTS and self._names_arguments
        return (self.peek() == "for" and is_of_words) or (self.peek() == "with" and self.peek(1) == "respect")

    @property
    def _names_arguments(self) -> bool:
        """ "Jensen's inequality for the eigenvalues of $V$" says what it is applied to."""
        match = _ARGUMENTS.at(self.texts, self.at)
        formula = self.words[match[1] - 1].formula if match else None
        is_last = match is not None and self.peek(match[1] - self.at) in ("", ",", ":", DISPLAY, *known.YIELDING)
        return is_last and formula is not None and not any(each.kind == "compare" for each in formula.walk())

    def _of_unnamed(self, _: bool) -> Said | None:
        """ "the step size satisfies $\\eta < 1$", "the regret is $R = ...$"."""
        start = self.at
        subject = self.noun_phrase()
        self.tails(subject)
        is_plural = subject.is_plural and self.at == start + 1 and self.peek() in ("satisfy", "obey")
        if not (self.texts[start:][:1] in (["the"], ["our"], ["its"]) or is_plural) or not subject.has_noun:
            return None
        if self.peek() in ("has", "have") and {"suppose", "assume", "if"}.isdisjoint(self.texts[:start]):
            return None  # "the earlier paper has $x < 1$"
        if not known.ABSTRACT.isdisjoint(subject.words) or not self._satisfies():
            return None
        relation = self.item()
        self.phrase(known.SURELY)
        said = relation.listed.said if relation else Said()
        if relation and subject.is_known and said.subjects:
            said.likely += Description(likely=subject.likely).of(relation.listed.subjects).likely
        return said


def appositions(words: list[Word]) -> tuple[Said, list[int]]:
    """What narrative says by naming things as it goes, and the positions of its other formulas."""
    parser, said, loose = Parser(words), Said(), list[int]()
    while FORMULA in parser.texts[parser.at :] and (text := parser.peek()):
        at, before = parser.at, parser.peek(-1)
        may_start = text not in known.PREPOSITIONS and (before in ("", *CLOSED) or text in (FORMULA, *DETERMINERS))
        item = parser.item(is_apposed=True) if may_start and FORMULA in parser.texts[at : at + 6] else None
        if item is not None and parser.peek() not in ("is", "are") and not known.CONSTRAINING.fullmatch(parser.peek()):
            said.add(named := item.said())
            said.vague.update(named.subjects if _qualifies(parser.texts[parser.at :]) else ())
            continue
        parser.at, formula = at + 1, words[at].formula
        listed = listing(formula) if formula is not None and formula.text.split()[:1] in (["eq"], [":="]) else None
        point = listing(formula) if formula is not None and before in ("any", "every", "each", "all") else None
        if (
            point
            and point.said.statements
            and all(each.callee in ("vector", "matrix") for each in point.said.statements)
        ):
            said.add(point.said)  # "at any $w \in R^d$" restricts nothing
        elif (
            listed
            and formula
            and (listed.said.subjects or (formula.text == ":=" and is_own_operator(*formula.parts)))
            and (mentions(formula.parts[1]) or before == "by")
            and (before != "at" or formula.text == ":=")
        ):
            said.add(listed.said)  # a definition, if its name is new
        elif formula is not None:
            loose.append(at)
    return said, loose


def _qualifies(rest: list[str]) -> bool:
    """Whether the words after a name may say how it is arranged or chosen: "from largest to smallest"."""
    is_modifier = bool(rest) and (rest[0] in (*known.PREPOSITIONS, "as", "according") or rest[0].endswith(("ly", "ed")))
    return is_modifier and FORMULA not in rest and REFERENCE not in rest


def sorts_among(texts: list[str]) -> set[str]:
    """What the first noun of a description that is not read shows: that its subject may be no plain number."""
    found: set[str] = set()
    for position, text in enumerate(texts):
        if text in known.PREPOSITIONS or text in ("that", "whose"):
            break
        for table in (known.NOUNS, known.ADJECTIVES):
            found.update(match[0].certain.split() if (match := table.at(texts, position)) else ())
    return found & {"matrix", "vector", "complex", "set", "unnormalised", "wild"}
