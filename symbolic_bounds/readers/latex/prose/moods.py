"""The cue in force at each point of a sentence, and how the words between two clauses change it."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from ..syntax.names import mentions, name_of
from . import vocabulary as known
from .clauses import SUPPOSING, Clause, Cue, Role, Said, Span
from .narrative import working
from .narrative.weighing import is_hedged, is_negated
from .statements import Parser
from .subjects import listing
from .vocabulary import CUES, FILLERS, THEN
from .words import DISPLAY, FORMULA, REFERENCE, Word

PLAIN = Cue(Role.DESCRIBE)
INSTANCE = Cue(Role.CITE, kind="instance")  # the values that a cited result is taken at
_REASONS = ("since", "because", "as", "note", "in")
MARKS = (",", ";", ":", "(", ")")
QUANTIFYING = ("for", "every")
CONDITIONAL = ("for", "every", "if")
CONSEQUENCES = ("so", "hence", "thus", "therefore", "whence", "consequently")


class Moods:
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
            if not (is_cue or filler or text in (*MARKS, REFERENCE)):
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
            if self.premise and self.mood.kind in QUANTIFYING and self.parser.peek() != DISPLAY:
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
        is_denied = last is not None and not last.is_read and is_hedged(last.texts) and {*MARKS}.isdisjoint(self.joint)
        is_denied &= not (last and self.joint == ["and"] and said == ["let"] and not is_negated(last.texts))
        is_assuming = cue.role == Role.ASSUME and not cue.kind and cue.is_fronted
        if is_assuming and is_after and last and last.display and last.role not in SUPPOSING:
            cue = Cue(Role.ASSUME, Span.SENTENCE, "if", True)
        around = self.outer if self.hosts else self.mood
        if said == ["so", "that"] and is_supposing and "," not in self.joint:
            cue = Cue(Role.ASSUME, kind="such")
        if said == ["for"] and is_after and last and last.role in SUPPOSING and self.parser.names_some:
            cue = Cue(Role.DECLARE, kind="exists")  # "$T = 2^m$ for an integer $m$"
        if said == ["for", "which"] and "," in self.joint and last and gives_values(last):
            cue = THEN
        if cue.kind == "every" and self.mood.kind == "if" and was_cued and not self.run:
            self.premise = self.mood
        if cue == THEN and self.premise and said[0] not in (*CONSEQUENCES, *_REASONS, "then"):
            return self._enter(self.premise)
        if said == ["with"] and (REFERENCE in self.joint or (last and not known.RESULTS.isdisjoint(last.texts))):
            cue = INSTANCE
        elif cue.kind == "such" or (said == ["with"] and is_after):
            if is_supposing and last and last.display is None:
                if self.mood.kind not in CONDITIONAL:
                    self.mood = Cue(Role.ASSUME, self.mood.span, "such")
                return
            is_cited = self.mood.role == Role.CITE
            qualifying = Cue(Role.CITE) if is_cited else Cue(Role.DESCRIBE, kind="where" * bool(last and last.display))
            cue = qualifying if said == ["with"] else Cue(Role.ASSERT, kind="such")
        elif cue == THEN and self.outer.role == Role.ASSUME and said[0] not in (*CONSEQUENCES, *_REASONS):
            cue = self.outer if (self.fronted and not self.hosts) or not self.found else cue  # "for all t we have"
        if cue.kind in (*CONDITIONAL, "exists"):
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
        after = [text for text in self.parser.texts[self.parser.at : self.parser.at + 3] if text != ","]
        is_leading |= (
            bool(last and last.display) and cue.kind == "if" and after[:2] in ([FORMULA, "then"], [FORMULA, DISPLAY])
        )
        self.hosts = [] if is_leading or last is None else self.hosts or self._qualified(last)
        if is_of_premise and self.hosts:
            self.outer = mood
        elif mood.kind not in CONDITIONAL:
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
        if self.premise and "then" in rest[:2]:
            return False
        cues = (found[0] if (found := CUES.at(rest, n)) else None for n in range(len(rest)))
        end = next((n for n, cue in enumerate(cues) if cue == THEN or rest[n] == DISPLAY), None)
        if self.joint != [","] or end is None or parser.peek() == DISPLAY:
            return False
        if rest[end] in (*CONSEQUENCES, "since", "because", "as") or rest[max(end - 1, 0)] == "and":
            return False
        return is_range if rest[end] != "then" else self.mood.kind == "if" or is_range

    def _spoil(self, role: Role, *, keeps: bool = False) -> None:
        """With `keeps`, what stands before a comma is left as it is."""
        if not (keeps and {*MARKS} & {*self.joint}):
            for clause in (*self.run, *self.hosts):
                if clause.role in (*SUPPOSING, Role.DESCRIBE) and not (clause.display and clause.role == Role.DESCRIBE):
                    clause.role = role
        self.is_spoilt = True


def gives_values(clause: Clause) -> bool:
    statements = clause.said.statements
    return (
        clause.is_read and bool(statements) and all(each.text == "eq" and name_of(each.parts[0]) for each in statements)
    )


def _is_plain(said: Said) -> bool:
    """A range or a value for a name, and no claim about a term."""
    return all(
        each.kind != "compare"
        or (any(name_of(side) for side in each.parts) and sum(map(bool, map(mentions, each.parts))) <= 2)
        for each in said.statements
    )
