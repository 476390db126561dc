"""A sentence as clauses. A cue sets the role of the clauses after it, and one word out of place leaves them unread."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, takewhile

from ...declarations import is_declaration
from ..syntax.names import mentions, name_of
from . import vocabulary as known
from .clauses import SUPPOSING, Clause, Cue, Role, Said, Span
from .hoisting import hoisted
from .moods import CONDITIONAL, CONSEQUENCES, PLAIN, QUANTIFYING, Moods, gives_values
from .narrative import working
from .narrative.relating import produced, qualifies, settle_labels, with_synonyms
from .narrative.weighing import is_hedged, is_negated, spoken_of, weigh
from .properties import OF_FUNCTIONS
from .subjects import listing
from .words import DISPLAY, FORMULA, Word

__all__ = ["is_hedged", "is_negated", "read_sentence", "spoken_of"]


def read_sentence(words: list[Word], *, is_assumed: bool = False) -> list[Clause]:
    """With `is_assumed`, as in an assumption, what has no cue is supposed."""
    words, default = _without_remarks(with_synonyms(words)), Cue(Role.ASSUME) if is_assumed else PLAIN
    samples, clauses = list[Clause](), _Reader(words, default).clauses()
    while found := hoisted(words, clauses):
        samples, words = [*samples, found[0]], found[1]
        clauses = _Reader(words, default).clauses()
    return [*samples, *clauses]


def _without_remarks(words: list[Word]) -> list[Word]:
    """Drops each parenthesis that can change nothing: an aside, a label or a name."""
    kept: list[Word] = []
    opened: list[int] = []
    for word in words:
        opened += [len(kept)] * (word.text == "(")
        kept.append(word)
        if word.text == ")" and opened:
            start = opened.pop()
            texts = [each.text for each in kept[start + 1 : -1]]
            is_plain = FORMULA not in texts and not is_hedged(texts) and known.PREPOSITIONS.isdisjoint(texts[:1])
            is_plain &= not known.OF_RANGES.among(texts) and texts[:1] not in (["which"], ["whose"])
            if DISPLAY not in texts and (is_plain or known.ASIDES.among(texts) or known.EXAMPLES.among(texts)):
                kept[start:] = [each for each in kept[start:] if each.text == "@"]
    return kept


class _Reader(Moods):
    def clauses(self) -> list[Clause]:
        parser, texts = self.parser, self.parser.texts
        while parser.peek():
            start = parser.at
            self._opening()
            if parser.peek():
                self._clause(start)
        is_example = bool(known.EXAMPLES.among(texts))
        is_given = any(
            word.text == "given" and after.formula and name_of(after.formula)[:1].isupper()
            for word, after in pairwise(parser.words)
        )
        is_given |= not {"conditionally", "conditioned"}.isdisjoint(texts)
        for clause in self.found:
            if is_given and any(each.callee.startswith(("random", "paired")) for each in clause.said.statements):
                clause.role = Role.UNREAD  # it is about their conditional law
                clause.said.statements = [each for each in clause.said.statements if is_declaration(each)]
                clause.said.vague.update(clause.said.subjects)
            if clause.role in (*SUPPOSING, Role.DESCRIBE) and is_example and clause.span > Span.ARGUMENT:
                clause.span = Span.ARGUMENT if DISPLAY in texts else clause.span
                clause.role = clause.role if DISPLAY in texts else Role.UNREAD
            clause.said.vague |= produced(clause)
            is_value = clause.said.subjects and all(each.text in ("eq", ":=") for each in clause.said.statements)
            if clause.role == Role.CHOOSE and known.SUBSTITUTING & {*clause.opening} and not clause.display:
                clause.role = Role.CHOOSE if is_value else Role.ASSERT
        settle_labels(self.found)
        for at, (last, clause) in enumerate(pairwise(self.found)):
            is_by_chance = clause.texts[:2] == ["with", "probability"] and not clause.is_read
            if is_by_chance and last.role == Role.DESCRIBE and any(each.text == "eq" for each in last.said.statements):
                last.role, last.is_denied = Role.UNREAD, True
            if qualifies(clause, last):
                last.said.vague.update(last.said.subjects or mentions(*last.formulas[-1:]))
                for idle in takewhile(lambda each: each.is_idle, self.found[at::-1]):
                    idle.said.vague |= spoken_of(idle.formulas)
        return self.found

    def _clause(self, start: int) -> None:
        parser, mood, first = self.parser, self.mood, self.parser.at
        if parser.peek() == DISPLAY:
            parser.at += 1
            clause = Clause(
                self._role_of_display(), parser.words[start : parser.at], display=parser.words[parser.at - 1]
            )
        else:
            clause = self._in_words(start)
        is_count = clause.texts[-2:-1] == [FORMULA] and known.NOUNS.at(clause.texts, len(clause.texts) - 1)
        if mood.kind == "for" and clause.is_read and is_count:  # "for $T$ rounds" binds nothing
            self._enter(mood := self.outer if self.outer.role in SUPPOSING else PLAIN)
            self.hosts, clause.role = [], mood.role
        if (not clause.is_read and mood.kind in QUANTIFYING) or clause.is_idle:
            mood = self.mood
        elif self._is_beside_for_all(clause):
            self._enter(mood := self.outer)
            self.hosts, clause.role = [], mood.role
        clause.cue, clause.opening = mood, parser.texts[start:first]
        if mood.kind not in CONDITIONAL:
            self.premise = None
        if clause.display and self.found and not {"and", *CONSEQUENCES} & {*self.joint}:
            self.found[-1].is_before_display = True
        clause.span = mood.span if mood.span == Span.SENTENCE or self.span == Span.SCOPE else self.span
        if mood.role != Role.ASSUME and self.span == Span.ARGUMENT and not known.FOR_A_WHILE.among(self.joint):
            clause.span = mood.span
        if (
            clause.is_read
            and self.is_spoilt
            and clause.role not in (Role.ASSERT, Role.DESCRIBE if clause.display else None)
        ):
            clause.role = Role.UNREAD
        if clause.role == Role.DESCRIBE and clause.is_read and clause.span == Span.DOCUMENT and not clause.display:
            clause.role = Role.CONVENTION
        if clause.role == Role.DESCRIBE and clause.is_read and parser.peek() in known.ACHIEVING:
            clause.span = min(clause.span, Span.ARGUMENT)  # "the method with $x < 1$ achieves", and another may not
        clause.is_denied = self.is_spoilt
        self._attach(clause)
        self.found.append(clause)
        self.run.append(clause)

    def _is_beside_for_all(self, clause: Clause) -> bool:
        """ "... for all $x$, with $c > 0$" is one more hypothesis, and no condition on x."""
        is_set_off = self.joint == [",", "with"] and self.mood.kind in QUANTIFYING and self.outer.role in SUPPOSING
        bound = {key for each in self.run for key in each.said.subjects}
        is_apart = clause.is_read and bool(bound) and bound.isdisjoint(mentions(*clause.formulas))
        return is_set_off and is_apart and bool(self.hosts) and self.hosts[-1].role in SUPPOSING

    def _in_words(self, start: int) -> Clause:
        parser, mood, first = self.parser, self.mood, self.parser.at
        if self.joint[-1:] == ["with"] and parser.peek() in ("probability", "confidence"):
            return self._narrative(start)  # what goes with it holds only sometimes
        parser.is_fronted = mood.is_fronted and not self.hosts
        parser.has_gaps = (mood.role == Role.DECLARE and bool(self.run)) or parser.texts[0] == "with"
        said = parser.statement(
            takes_verb=mood.kind not in QUANTIFYING or bool({"such", "which"} & {*self.joint}),
            is_naming=mood.kind == "naming",
            is_apposed=mood.role in (Role.DESCRIBE, Role.CITE, Role.ASSERT) and mood.kind != "exists",
        )
        if said is None and self.run and self.run[-1].is_read and self.joint == [","] and mood.role == Role.DECLARE:
            said = parser.predicate_alone()  # "let $a_1, \dots, a_n$, $n > 1$, satisfy"
        if said is None and mood.kind == "naming" and (said := self._named_first()) is None:
            parser.back(first)
        if said is None:
            return self._narrative(start)
        role, is_bare = mood.role, parser.at == first + 1
        if role == Role.ASSERT and "recall" in self.joint and any(said.words.values()):
            role = Role.DESCRIBE
        elif mood.kind == "exists" and role == Role.DESCRIBE and parser.peek(-1) not in known.COUNTED:
            said.vague.update(said.subjects)
        elif role == Role.CITE and not self.is_cued and mood.kind not in ("which", "instance"):
            role = Role.ASSERT if is_bare or "," in self.joint else role
        elif mood == PLAIN and is_bare and self.found and not (self.is_cued or (self.run and self.run[-1].is_read)):
            is_second = self.joint == ["and"] and all(map(_defines_function, (said, self.found[-1].said)))
            role = role if is_second else Role.ASSERT
        last, formula = self._last, parser.words[first].formula
        if last and formula and self.joint in (["and"], [","], [",", "and"]) and last.texts[-1] == FORMULA:
            is_listed = all(listed and not listed.is_relation for listed in map(listing, (last.formulas[-1], formula)))
            if is_listed and (not last.is_read or last.texts[-2:-1] in (["of"], ["on"], ["than"], ["between"])):
                last.said.vague.update(last.said.subjects)  # "the sum of $a$ and $b$ is positive"
                return Clause(Role.UNREAD, parser.words[start : parser.at], said)
        if mood.kind == "such" and self.is_cued and last and (last.said.has_object or not last.is_read):
            is_about_it = not mentions(
                *(word.formula for word in parser.words[first : parser.at] if word.formula)
            ).isdisjoint(last.said.subjects)
            if not (is_about_it or any(said.words.values())):  # "the set of all $i$ such that $a_i > 0$"
                self.is_spoilt = True
        is_of_words = (
            last is not None and not last.is_read and not any(each.formulas or each.display for each in self.found)
        )
        if role == Role.DESCRIBE and mood.kind == "where" and is_bare and is_of_words:  # "in [3], where $x > 1$"
            role = Role.ASSERT
        if role == Role.DESCRIBE and any(is_negated(each.texts) for each in self.found if not each.is_read):
            role = Role.ASSERT
        return Clause(role, parser.words[start : parser.at], said)

    def _named_first(self) -> Said | None:
        """ "denote the sample mean by $m$"."""
        parser = self.parser
        description = parser.noun_phrase()
        parser.tails(description)
        item = parser.item() if description.has_noun and parser.take("by", "as") else None
        if item is None or not parser.is_at_boundary:
            return None
        item.description = description
        return item.said()

    def _narrative(self, start: int) -> Clause:
        """Words that no rule reads whole. A role with its name, as in "after $k$ rounds", still counts."""
        parser, mood = self.parser, self.mood
        parser.is_fronted = False
        words = parser.narrative()
        if idle := self._idle(words, start):
            return idle
        texts = [word.text for word in words]
        clause = Clause(mood.role, parser.words[start : parser.at], is_read=False)
        if known.ASIDES.among(clause.texts) and mood.kind not in CONDITIONAL:
            self._spoil(Role.ASIDE if mood.role != Role.DECLARE else Role.UNREAD, keeps=True)
            self.mood = Cue(Role.ASIDE)
            return replace(clause, role=Role.ASIDE)
        is_supposing = mood.role in SUPPOSING or mood.kind == "where" or "with" in self.joint
        is_adverbial = texts[0] in known.PREPOSITIONS or texts[0].endswith("ly") or texts[0] == "given"
        is_naming = (
            self._last and self._last.display and texts[:2] in (["is", "the"], ["are", "the"], ["denotes", "the"])
        )
        is_by_chance = self.joint == [",", "with"] and mood.kind in QUANTIFYING and not self.hosts
        if is_by_chance and known.CHANCES.at(texts, 0):  # "for $x > 0$, with probability $p$": x is positive for sure
            self._enter(mood := self.outer)
            clause.role = Role.UNREAD
            is_supposing = mood.role in SUPPOSING
        if is_supposing and (is_hedged(texts) or is_adverbial) and not (is_naming and mood.kind == "where"):
            self._spoil(Role.UNREAD)
        self.is_spoilt |= "instead" in self.joint and texts[0] == "of"
        self.is_spoilt |= mood.kind == "which" or is_negated(texts)
        if mood.role in SUPPOSING or (mood.role == Role.DESCRIBE and self.is_spoilt):
            clause.role = Role.UNREAD
        weigh(clause, words, is_plain=not (self.is_spoilt and mood.kind != "which") and not mood.is_condition)
        return clause

    def _idle(self, words: list[Word], start: int) -> Clause | None:
        """The words as a clause that only tells how a step is made."""
        parser, mood, last = self.parser, self.mood, self._last
        texts, cued = [word.text for word in words], working.verb_among(self.joint)
        goes_on = last is not None and last.is_idle and self.joint in (["and"], ["for"])
        verb = cued or (working.verb_among(last.texts) if last and goes_on else "")
        if mood.role in SUPPOSING:
            is_next = "and" in self.joint and not self.is_cued and mood.role != Role.ASSUME and not mood.kind
            is_solved = self.joint == ["for"] and verb.startswith("solv")
            if not ((cued and not mood.kind) or is_solved or (is_next and working.is_operation(texts))):
                return None
        elif self.is_spoilt or mood.kind in ("such", "exists", "instance"):
            return None
        yielded = listing(words[-1].formula) if words[-1].formula and words[1:] else None
        is_yielded = bool(yielded and yielded.is_relation) and texts[-2] in ("that", *known.YIELDING)
        is_yielded &= mood.role not in SUPPOSING
        words = words[: len(words) - is_yielded]
        is_reason = mood.role == Role.CITE and mood.kind != "which" and "under" not in self.joint and self.is_cued
        is_reason = working.names_a_result(words) if self.joint[-1:] == ["with"] else is_reason
        ranges = working.told(words, is_reason=is_reason, verb=verb)
        if ranges is None:
            return None
        if mood.role in SUPPOSING:
            self.hosts = []
            self._enter(Cue(Role.CITE))
        parser.at, self.is_yielded = parser.at - is_yielded, is_yielded
        formulas = [word.formula for word in words if word.formula]
        said = Said(statements=[each for each in formulas if each.text == ":="], likely=ranges)
        said.mentioned = spoken_of([each for each in formulas if each.kind != "compare"])
        return Clause(Role.CITE, parser.words[start : parser.at], said, is_read=False, is_idle=True)

    def _role_of_display(self) -> Role:
        mood, last = self.mood, self._last
        lead = last if last and not last.is_read and not self.is_cued and last in self.run else None
        if mood.role in SUPPOSING or mood.kind == "where":
            role = Role.DEFINE if mood.kind == "where" else mood.role
            if lead:
                return Role.UNREAD if mood.role == Role.ASSUME or is_hedged(lead.texts) else Role.DEFINE
            is_joined = not self.run or self.is_cued or self.joint in ([], [":"]) or "and" in self.joint
            is_object = self.parser.peek(-2) in ("satisfy", "satisfies", "obey", "obeys", "by", "as", "is", "are", "be")
            if mood.kind in QUANTIFYING and not {"such", "satisfying"} & {*self.joint}:
                return Role.ASSERT
            if self.joint == [":"] and mood.role != Role.ASSUME and not mood.kind and last and gives_values(last):
                return Role.ASSERT  # "take $t = 1$:"
            if mood.role == Role.DECLARE and self.run and not self.joint and self.parser.peek(-2) == FORMULA:
                return Role.DEFINE  # "Let $x > 0$" may only lack its full stop
            is_made = is_joined and (self.joint or is_object or not mood.is_fronted)
            return role if is_made or is_object or known.RESTATING.among(self.joint) else Role.ASSERT
        if lead and known.DEFINING.among(lead.texts) and not is_hedged(lead.texts):
            return Role.DEFINE
        if mood == PLAIN and self.parser.peek(-3) == "defined" and last and last.is_read and not self.is_spoilt:
            return Role.DEFINE
        return Role.DESCRIBE if mood == PLAIN else Role.ASSERT

    def _reaches_here(self, clause: Clause) -> bool:
        """Whether it is a "for all" that governs the run. One behind its own statement ends at "and that"."""
        opening = self.run[0].opening if self.run else self.joint
        return clause.cue.kind in QUANTIFYING and not (clause.host and {"and", "that"} <= {*opening})

    def _attach(self, clause: Clause) -> None:
        """Ties a condition to the clauses that it qualifies."""
        kind = self.mood.kind
        if kind == "exists" and self.hosts:
            indices = {
                name_of(part.parts[1])
                for host in self.hosts
                for each in host.formulas
                for part in each.walk()
                if part.kind == "script"
            }
            if "some" not in clause.opening:  # "$f(x) > 0$ for a real $x$" may be meant of each
                parts = (part for host in self.hosts for each in host.formulas for part in each.walk())
                indices |= {name_of(each) for part in parts if part.kind == "bracket" for each in part.parts}
            if (
                not clause.is_read
                or indices & {*clause.said.subjects}
                or any(host.conditions or host.display for host in self.hosts)
            ):
                self._spoil(Role.UNREAD)
                clause.role = Role.UNREAD
        elif kind == "exists" and any(map(self._reaches_here, self.found)):
            clause.said.vague.update(clause.said.subjects)
            self.is_spoilt = True
        elif kind in CONDITIONAL and self.hosts:
            clause.host = self.hosts[-1]
            for host in self.hosts:
                is_about = (
                    bool(host.display) or kind == "if" or bool(mentions(*host.formulas) & {*clause.said.subjects})
                )
                is_about |= any(each.callee in OF_FUNCTIONS for each in host.said.statements)  # "convex for $x > 0$"
                host.conditions += [clause] if is_about or clause.role == Role.UNREAD else []
        elif self.premise and kind == "if":
            clause.conditions = [*takewhile(lambda each: each.cue.kind in QUANTIFYING, self.found[::-1])][::-1]
            for condition in clause.conditions:
                condition.host = clause
            self.premise, self.outer, self.fronted = None, self.default, [*self.fronted, clause]
        elif kind in CONDITIONAL:
            has_ended = bool(self.fronted) and self._last not in self.fronted
            self.fronted = [*([] if has_ended and "and" in self.joint else self.fronted), clause]
        elif clause.role in (*SUPPOSING, Role.DESCRIBE) and not (clause.display and clause.role == Role.DESCRIBE):
            names = mentions(*clause.formulas)
            for condition in self.fronted:
                if condition.cue.kind == "if" and (
                    clause.role != Role.ASSUME or {"suppose", "assume"} & {*clause.opening}
                ):
                    clause.span = min(clause.span, Span.ARGUMENT)
                elif (
                    clause.display
                    or condition.cue.kind == "if"
                    or not names.isdisjoint(mentions(*condition.formulas))
                    or not condition.is_read
                ):
                    clause.conditions.append(condition)
                    condition.host = clause if clause.role == Role.ASSUME else None


def _defines_function(said: Said) -> bool:
    """As each half of "the two risks are $R(f) = ...$ and $\\hat R(f) = ...$" does."""
    return len(said.statements) == 1 and said.statements[0].text == "eq" and said.statements[0].parts[0].kind == "run"
