"""A sentence as clauses. A cue sets the role of the clauses after it, and one word out of place leaves them unread."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, takewhile

from ...declarations import is_declaration
from ..syntax.names import mentions, name_of
from . import vocabulary as known
from .clauses import SUPPOSING, Clause, Cue, Role, Said, Span
from .hoisting import hoisted
from .narrative import working
from .narrative.relating import produced, qualifies, settle_labels, with_synonyms
from .narrative.weighing import is_hedged, is_negated, spoken_of, weigh
from .properties import OF_FUNCTIONS
from .statements import Parser
from .subjects import listing
from .vocabulary import CUES, FILLERS, THEN
from .words import DISPLAY, FORMULA, REFERENCE, Word

__all__ = ["is_hedged", "is_negated", "read_sentence", "spoken_of"]

PLAIN = Cue(Role.DESCRIBE)
INSTANCE = Cue(Role.CITE, kind="instance")  # the values that a cited result is taken at
_REASONS = ("since", "because", "as", "note", "in")
_MARKS = (",", ";", ":", "(", ")")
_QUANTIFYING = ("for", "every")
_CONDITIONAL = ("for", "every", "if")
_CONSEQUENCES = ("so", "hence", "thus", "therefore", "whence", "consequently")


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


class _Reader:
    def __init__(self, words: list[Word], default: Cue) -> None:
        self.parser, self.default = Parser(words), default
        self.found: list[Clause] = []
        self.mood = default  # the cue in force
        self.outer = default  # the one that comes back when a condition ends
        self.run: list[Clause] = []  # the clauses under the mood
        self.hosts: list[Clause] = []  # what a condition in force comes after
        self.fronted: list[Clause] = []  # the conditions before the main clause
        self.joint: list[str] = []  # the marks and fillers since the last clause
        self.is_cued = False  # they hold a cue too
        self.is_spoilt = False  # a word in the run may undo what it says
        self.span = Span.SCOPE
        self.premise: Cue | None = None  # the "if" of "if for all $t$ ...", until its own clause comes
        self.is_yielded = False  # the last clause was "Jensen's inequality gives", and a relation follows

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
            if qualifies(clause, last):
                last.said.vague.update(last.said.subjects or mentions(*last.formulas[-1:]))
                for idle in takewhile(lambda each: each.is_idle, self.found[at::-1]):
                    idle.said.vague |= spoken_of(idle.formulas)
        return self.found

    @property
    def _last(self) -> Clause | None:
        return self.found[-1] if self.found else None

    def _opening(self) -> None:
        """Reads the marks, fillers and cues before a clause."""
        parser, self.joint, self.is_cued = self.parser, [], False
        if self.is_yielded:
            self._enter(THEN)
            self.is_yielded = False
        while text := parser.peek():
            cue, filler = CUES.at(parser.texts, parser.at), self._signpost() or FILLERS.at(parser.texts, parser.at)
            is_cue = cue is not None and (not filler or cue[1] >= filler[1])
            if not (is_cue or filler or text in (*_MARKS, REFERENCE)):
                break
            end = cue[1] if cue and is_cue else filler[1] if filler else parser.at + 1
            said, parser.at = parser.texts[parser.at : end], end
            if cue and is_cue:
                self._turn(cue[0], said)
                parser.at += text == "case" and parser.peek().isalnum() and len(parser.peek()) < 4
            elif text in (";", "but") or (text == "(" and not self.is_cued and not CUES.at(parser.texts, parser.at)):
                if text == "(" and parser.peek() in ("resp", "respectively", "or"):
                    self._spoil(Role.UNREAD)
                self._enter(THEN if text == "(" else self.default)
                self.outer, self.hosts, self.is_cued = self.default, [], False
            self.joint += said
        if known.EVERYWHERE.among(self.joint) and {"proof", "section"}.isdisjoint(self.joint):
            self.span = Span.DOCUMENT
        elif known.FOR_A_WHILE.among(self.joint) or working.SIGNPOSTS.among(self.joint).startswith("for the"):
            self.span = Span.ARGUMENT
        if self.is_cued and self.mood.role == Role.CHOOSE and self.joint[-1] in (",", ":", REFERENCE):
            is_fronted = self.mood.is_fronted and parser.peek() == DISPLAY and self.joint[-1] != ":"
            if is_fronted or known.SUBSTITUTING & {*self.joint}:  # "Substituting," chooses nothing: a claim follows
                self._enter(THEN)
        while not self.is_cued and self.mood.is_fronted and not self._goes_on():
            if self.premise and self.mood.kind in _QUANTIFYING and self.parser.peek() != DISPLAY:
                return self._enter(self.premise)
            self._enter(self.outer)
            self.hosts, self.outer = [], self.default if self.outer.is_fronted else self.outer

    def _signpost(self) -> tuple[bool, int] | None:
        """ "For the second term," before the clause that it is about."""
        parser = self.parser
        found = working.SIGNPOSTS.at(parser.texts, parser.at)
        is_leading = not self.found or not {";", "and", "where", "here"}.isdisjoint(self.joint)
        if found and is_leading and self.mood.role not in SUPPOSING:
            return found if parser.peek(found[1] - parser.at) in (",", ":", "we", "one", "it", DISPLAY) else None
        return None

    def _enter(self, cue: Cue) -> None:
        self.mood, self.run, self.is_spoilt = cue, [], False

    def _turn(self, cue: Cue, said: list[str]) -> None:
        """Takes in a cue, whose meaning may depend on the clause before it."""
        last, was_cued, self.is_cued = self._last, self.is_cued, True
        is_after = last is not None and not was_cued and {"and", "that", ";", ":", "but"}.isdisjoint(self.joint)
        is_supposing = self.mood.role in SUPPOSING and not self.is_spoilt
        is_denied = last is not None and not last.is_read and is_hedged(last.texts) and {*_MARKS}.isdisjoint(self.joint)
        is_denied &= not (last and self.joint == ["and"] and said == ["let"] and not is_negated(last.texts))
        is_assuming = cue.role == Role.ASSUME and not cue.kind and cue.is_fronted
        if is_assuming and is_after and last and last.display and last.role not in SUPPOSING:
            cue = Cue(Role.ASSUME, Span.SENTENCE, "if", True)
        around = self.outer if self.hosts else self.mood
        if said == ["so", "that"] and is_supposing and "," not in self.joint:
            cue = Cue(Role.ASSUME, kind="such")
        if said == ["for"] and is_after and last and last.role in SUPPOSING and self.parser.names_some:
            cue = Cue(Role.DECLARE, kind="exists")  # "$T = 2^m$ for an integer $m$"
        if said == ["for", "which"] and "," in self.joint and last and _gives_values(last):
            cue = THEN
        if cue.kind in _QUANTIFYING and self.mood.kind == "if" and was_cued and not self.run:
            self.premise = self.mood
        if cue == THEN and self.premise and said[0] not in (*_CONSEQUENCES, *_REASONS, "then"):
            return self._enter(self.premise)
        if said == ["with"] and (REFERENCE in self.joint or (last and not known.RESULTS.isdisjoint(last.texts))):
            cue = INSTANCE
        elif cue.kind == "such" or (said == ["with"] and is_after):
            if is_supposing and last and last.display is None:
                if self.mood.kind not in _CONDITIONAL:
                    self.mood = Cue(Role.ASSUME, self.mood.span, "such")
                return
            is_cited = self.mood.role == Role.CITE
            qualifying = Cue(Role.CITE) if is_cited else Cue(Role.DESCRIBE, kind="where" * bool(last and last.display))
            cue = qualifying if said == ["with"] else Cue(Role.ASSERT, kind="such")
        elif cue == THEN and self.outer.role == Role.ASSUME and said[0] not in (*_CONSEQUENCES, *_REASONS):
            cue = self.outer if (self.fronted and not self.hosts) or not self.found else cue  # "for all t we have"
        if cue.kind in (*_CONDITIONAL, "exists"):
            cue = self._condition(cue, last if is_after else None, is_supposing and not self.mood.is_fronted, was_cued)
        else:
            self.hosts, self.outer = [], self.default if cue.is_fronted or cue.role in SUPPOSING else THEN
            is_standing = around.role in SUPPOSING and around.span > Span.SENTENCE and not self.is_spoilt
            if cue.kind == "where" and is_standing and last and last.is_read:
                cue = replace(cue, role=Role.ASSUME if around.role == Role.ASSUME else Role.DEFINE, span=around.span)
        self._enter(cue)
        self.is_spoilt = is_denied

    def _condition(self, cue: Cue, last: Clause | None, is_supposing: bool, was_cued: bool) -> Cue:
        """Finds what a "for" or an "if" qualifies, and the mood to go back to. `last` is a clause just before it."""
        mood, has_comma = self.mood, "," in self.joint
        is_of_premise = mood.kind == "if" and cue.kind != "if" and not has_comma  # "if $a_i > 0$ for all $i$"
        is_leading = last is None or (has_comma and not last.is_read) or (last in self.fronted and not is_of_premise)
        self.hosts = [] if is_leading or last is None else self.hosts or self._qualified(last)
        if is_of_premise and self.hosts:
            self.outer = mood
        elif mood.kind not in _CONDITIONAL:
            goes_on = is_supposing and (was_cued or self.hosts or "and" in self.joint)
            self.outer = mood if goes_on or mood.kind == "where" else THEN if was_cued else self.default
        return replace(cue, role=Role.DESCRIBE) if cue.kind == "exists" and self.outer.role not in SUPPOSING else cue

    def _qualified(self, last: Clause) -> list[Clause]:
        """What a condition after `last` may be about: it, and the hypotheses listed just before it."""
        listed = takewhile(lambda each: each.is_read and each.role in SUPPOSING, reversed(self.run))
        return list(listed)[::-1] or [last]

    def _goes_on(self) -> bool:
        """Whether the next clause is one more condition, as in "if $a > 0$, $b > 0$, then"."""
        parser = self.parser
        formula = parser.words[parser.at].formula if parser.peek() == FORMULA else None
        listed = listing(formula) if formula else None
        if parser.peek() == DISPLAY and self.mood.kind == "if" and self.joint in ([], [":"]) and self.run:
            return self.run[-1].is_read and self.run[-1].texts[-1] in known.OBEYING  # "if $x$ satisfies"
        is_range = bool(listed and listed.said.subjects and (not listed.is_relation or _is_plain(listed.said)))
        if self.hosts:
            is_bare = bool(self.run) and not self.run[-1].said.statements
            return (
                self.joint == ["and"]
                and parser.peek() != DISPLAY
                and (not listed or (is_range and not (is_bare and listed.is_relation)))
            )
        if "and" in self.joint:
            return "we" not in self.joint
        rest = parser.texts[parser.at + 1 :]
        cues = (found[0] if (found := CUES.at(rest, n)) else None for n in range(len(rest)))
        end = next((n for n, cue in enumerate(cues) if cue == THEN or rest[n] == DISPLAY), None)
        if self.joint != [","] or end is None or parser.peek() == DISPLAY:
            return False
        if rest[end] in (*_CONSEQUENCES, "since", "because", "as") or rest[max(end - 1, 0)] == "and":
            return False
        return is_range if rest[end] != "then" else self.mood.kind == "if" or is_range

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
        if (not clause.is_read and mood.kind in _QUANTIFYING) or clause.is_idle:
            mood = self.mood
        elif self._is_beside_for_all(clause):
            self._enter(mood := self.outer)
            self.hosts, clause.role = [], mood.role
        clause.cue, clause.opening = mood, parser.texts[start:first]
        if mood.kind not in _CONDITIONAL:
            self.premise = None
        if clause.display and self.found and not {"and", *_CONSEQUENCES} & {*self.joint}:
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
        clause.is_denied = self.is_spoilt
        self._attach(clause)
        self.found.append(clause)
        self.run.append(clause)

    def _is_beside_for_all(self, clause: Clause) -> bool:
        """ "... for all $x$, with $c > 0$" is one more hypothesis, and no condition on x."""
        is_set_off = self.joint == [",", "with"] and self.mood.kind in _QUANTIFYING and self.outer.role in SUPPOSING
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
            takes_verb=mood.kind not in _QUANTIFYING or bool({"such", "which"} & {*self.joint}),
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
        if known.ASIDES.among(clause.texts) and mood.kind not in _CONDITIONAL:
            self._spoil(Role.ASIDE if mood.role != Role.DECLARE else Role.UNREAD, keeps=True)
            self.mood = Cue(Role.ASIDE)
            return replace(clause, role=Role.ASIDE)
        is_supposing = mood.role in SUPPOSING or mood.kind == "where" or "with" in self.joint
        is_adverbial = texts[0] in known.PREPOSITIONS or texts[0].endswith("ly") or texts[0] == "given"
        is_naming = (
            self._last and self._last.display and texts[:2] in (["is", "the"], ["are", "the"], ["denotes", "the"])
        )
        is_by_chance = self.joint == [",", "with"] and mood.kind in _QUANTIFYING and not self.hosts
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

    def _spoil(self, role: Role, *, keeps: bool = False) -> None:
        """With `keeps`, what stands before a comma is left as it is."""
        if not (keeps and {*_MARKS} & {*self.joint}):
            for clause in (*self.run, *self.hosts):
                if clause.role in (*SUPPOSING, Role.DESCRIBE) and not (clause.display and clause.role == Role.DESCRIBE):
                    clause.role = role
        self.is_spoilt = True

    def _role_of_display(self) -> Role:
        mood, last = self.mood, self._last
        lead = last if last and not last.is_read and not self.is_cued and last in self.run else None
        if mood.role in SUPPOSING or mood.kind == "where":
            role = Role.DEFINE if mood.kind == "where" else mood.role
            if lead:
                return Role.UNREAD if mood.role == Role.ASSUME or is_hedged(lead.texts) else Role.DEFINE
            is_joined = not self.run or self.is_cued or self.joint in ([], [":"]) or "and" in self.joint
            is_object = self.parser.peek(-2) in ("satisfy", "satisfies", "obey", "obeys", "by", "as", "is", "are", "be")
            if mood.kind in _QUANTIFYING and not {"such", "satisfying"} & {*self.joint}:
                return Role.ASSERT
            if self.joint == [":"] and mood.role != Role.ASSUME and not mood.kind and last and _gives_values(last):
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
        return clause.cue.kind in _QUANTIFYING and not (clause.host and {"and", "that"} <= {*opening})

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
        elif kind in _CONDITIONAL and self.hosts:
            clause.host = self.hosts[-1]
            for host in self.hosts:
                is_about = (
                    bool(host.display) or kind == "if" or bool(mentions(*host.formulas) & {*clause.said.subjects})
                )
                is_about |= any(each.callee in OF_FUNCTIONS for each in host.said.statements)  # "convex for $x > 0$"
                host.conditions += [clause] if is_about or clause.role == Role.UNREAD else []
        elif self.premise and kind == "if":
            clause.conditions = [*takewhile(lambda each: each.cue.kind in _QUANTIFYING, self.found[::-1])][::-1]
            for condition in clause.conditions:
                condition.host = clause
            self.premise, self.outer, self.fronted = None, self.default, [*self.fronted, clause]
        elif kind in _CONDITIONAL:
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


def _gives_values(clause: Clause) -> bool:
    statements = clause.said.statements
    return (
        clause.is_read and bool(statements) and all(each.text == "eq" and name_of(each.parts[0]) for each in statements)
    )


def _defines_function(said: Said) -> bool:
    """As each half of "the two risks are $R(f) = ...$ and $\\hat R(f) = ...$" does."""
    return len(said.statements) == 1 and said.statements[0].text == "eq" and said.statements[0].parts[0].kind == "run"


def _is_plain(said: Said) -> bool:
    """A range or a value for a name, and no claim about a term."""
    return all(
        each.kind != "compare"
        or (any(name_of(side) for side in each.parts) and sum(map(bool, map(mentions, each.parts))) <= 2)
        for each in said.statements
    )
