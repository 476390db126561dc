"""Follows the sentences of a paper: which conditions are in force, where a case ends, and what a theorem claims."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from ...declarations import is_declaration
from ...syntax import Syntax
from ..prose import vocabulary as known
from ..prose.clauses import SUPPOSING, Clause, Role, Span
from ..prose.sentences import is_hedged, is_negated, read_sentence
from ..prose.words import DISPLAY, FORMULA, Word, quote
from ..syntax.hypotheses import Entry, definition_pattern
from ..syntax.names import free_names, items, mentions, name_of
from . import assertions, citing, framing, remarks, wording
from .arrays import named_points
from .chance import ties
from .effects import Sentence
from .facts import replaces
from .information import idioms
from .linear import updates
from .linear.methods import Methods
from .named import NamedProperties
from .placing import absorb, explain, proviso, settle, take_in
from .results import induction, proofs
from .roles import Display, assign_roles
from .scopes import Context, Fact, Frame
from .sorts import Sorts


class Narration:
    def __init__(self, labels: Mapping[str, Frame], inline: Callable[[Word], Display | None]) -> None:
        self.labels, self.inline = labels, inline  # `inline` makes a step of an inline claim
        self.assumptions: list[Frame] = []
        self.introduces_list = False  # the last sentence was "Assume the following:"
        self._opens_list = False  # this one is "For $x > 0$ the following hold:"
        self._is_first_claim = False  # its theorem has claimed nothing before it
        self._sorts, self._named = Sorts(), NamedProperties()
        self.methods = Methods()
        self._earlier = 0  # how many assumptions stand in earlier sections
        self._frames: Sequence[Frame] = ()
        self._sentence = Sentence(0)
        self._passage = 0
        self._conditions: list[Clause] = []  # in force for the rest of this sentence
        self._lapsed: list[Clause] = []  # those of the sentence before
        self._rivalled: list[Fact] = []  # hypotheses beside which the text has mentioned another case
        self._shown: Display | None = None  # the display with which the sentence before ended
        self._is_opening = False  # no sentence has come since the edge of an environment
        self._asserted: list[Clause] = []  # the sentence before, if it was taken for a consequence

    @property
    def _context(self) -> Context:
        return self._frames[-1].context

    @property
    def _theorem(self) -> Frame | None:
        inner = next((frame for frame in reversed(self._frames) if frame.kind not in ("", "item")), None)
        return inner if inner and inner.is_statement else None

    def start_section(self) -> None:
        self._earlier = len(self.assumptions)
        self._sorts.start_section()

    def pause(self) -> None:
        """At the edge of an environment or an item."""
        self._lapsed, self._rivalled, self._shown, self._is_opening = [], [], None, True
        self._named.pause()

    def read(self, words: list[Word], frames: Sequence[Frame], displays: Mapping[int, Display]) -> None:
        """`displays` are by the id of their word."""
        if self._is_opening and frames[-1].is_statement:
            words = proofs.borrow(words, frames[-1], self.labels)
        self.methods.before(words, frames[-1].context, is_in_proof=any(each.proves for each in frames))
        rules = [fact.entry for fact in frames[-1].context.facts if fact.entry.is_rule]
        for named in self._named.spelt_out(words, frames[-1].context) if words else ():
            for sentence in updates.spelt_out(named, frames, displays):
                self._read(sentence, frames, displays)
        self.methods.after(words, frames[-1].context, rules)

    def _read(self, words: list[Word], frames: Sequence[Frame], displays: Mapping[int, Display]) -> None:
        self._frames, context = frames, frames[-1].context
        clauses, texts = read_sentence(words, is_assumed=frames[-1].is_assumed), [word.text for word in words]
        formulas = [word.formula for word in words if word.formula is not None]
        old = frozenset(context.seen.intersection(mentions(*formulas)))
        has_cases = not {"otherwise", "else", "elsewhere"}.isdisjoint(texts)
        self._sentence = Sentence(
            self._sentence.number + 1, old, has_cases, self._theorem is not None, old & context.recent
        )
        clauses = idioms.take_in(words, clauses, context, self._sentence)
        self._sentence = replace(self._sentence, is_paired="respectively" in texts)
        self._begin(words, clauses, formulas)
        before = context.copy() if self._shown and wording.looks_back(texts) else None
        shown = [] if self._constrains_nothing(words, clauses) else self._clauses(clauses, displays)
        wording.note_dependence(words, clauses, context)
        ties.note(words, clauses, context, old)
        remarks.note(words, context)
        bound = {key for each in clauses if each.cue.kind in ("for", "every") for key in each.said.subjects}
        context.seen |= mentions(*formulas) - {key for key in bound if not context.name(key).is_introduced}
        context.recent |= mentions(*formulas)
        if shown:
            absorb(shown[-1], context, shown[-1].context)
        if before and self._shown:
            absorb(self._shown, context, before)
            self._shown.doubts += framing.doubts_after(clauses, self._shown, is_own=False)
        induction.follow(words, shown, frames)
        citing.note(words, shown or ([self._shown] if self._shown else []), frames)
        if self._theorem and known.TURNS.among(texts):  # "and conversely"
            self._theorem.closing = {}
        self._shown = shown[-1] if shown and texts[-1] == DISPLAY else None

    def _constrains_nothing(self, words: list[Word], clauses: list[Clause]) -> bool:
        """A consequence opens a proof or follows from a display. The next sentence may show it to be a case."""
        context, texts = self._context, [word.text for word in words]
        for clause in self._asserted if is_hedged(texts) or known.TURNS.among(texts) or DISPLAY not in texts else ():
            context.leave_unread(clause.said.vague, clause.words[-1].place)
        is_due = self._is_opening or (self._shown is not None and texts[0] in ("hence", "thus", "so", "therefore"))
        is_due &= self._frames[-1].proves is not None and texts[-1] == FORMULA
        self._asserted = clauses if is_due and assertions.is_consequence(clauses, context) else []
        self._is_opening = False
        return bool(self._asserted) or assertions.is_glossary(words)

    def _begin(self, words: list[Word], clauses: list[Clause], formulas: list[Syntax]) -> None:
        """What the sentence as a whole changes."""
        frame, context, texts = self._frames[-1], self._context, [word.text for word in words]
        self.introduces_list = wording.introduces_suppositions(texts)
        self._opens_list = texts[-1] == ":" or "following" in texts
        if theorem := self._theorem:
            self._is_first_claim = not theorem.claims
            if assertions.adds_a_claim(clauses):
                context.facts = [each for each in context.facts if each.entry not in theorem.described]
                theorem.unchecked += [each.place for each in theorem.described[:1]]
            theorem.described = []
        if wording.starts_part(words):
            context.end(lambda fact: 0 < frame.part <= fact.sentence and not fact.entry.target)
            frame.part = self._sentence.number
        if not wording.goes_on(clauses):
            context.end(lambda fact: fact.span == Span.ARGUMENT)
        for clause in self._lapsed if wording.resumes(texts) else ():
            self._sentence.state(clause, context, Span.ARGUMENT)
        wording.note_sentence(words, clauses, context)
        if not self._cites_assumption(words):
            wording.note_suppositions(clauses, context)
        kinds = {key: kind for clause in clauses for key, kind in wording.kinds_in(clause).items()}
        declared = (each for clause in clauses if clause.role == Role.DECLARE for each in clause.said.statements)
        for key in {name_of(each.arguments[0]) for each in declared if each.callee in ("real", "integer")}:
            self._sorts.forget(key)
        if formulas:
            self._sorts.read_sentence(formulas, kinds)

    def _cites_assumption(self, words: list[Word]) -> bool:
        """Notes the assumptions that the sentence invokes, or gives up."""
        context, texts = self._context, [word.text for word in words]
        cited = [frame for label in citing.labels_in(words) if (frame := self.labels.get(label)) in self.assumptions]
        for text, number in pairwise(texts) if self.assumptions else ():
            if text in ("assumption", "assumptions") and number.isdecimal():
                cited += self.assumptions[int(number[:6]) - 1 :][:1]
        holds = not is_negated(texts) and not known.RETRACTIONS.among(texts) and "instead" not in texts
        context.cited |= dict.fromkeys(cited, holds)
        if cited and holds and known.EVERYWHERE.among(texts):
            context.facts = [
                replace(each, source=None, span=Span.DOCUMENT) if each.source in cited else each
                for each in context.facts
            ]
        return bool(cited)

    def _clauses(self, clauses: list[Clause], displays: Mapping[int, Display]) -> list[Display]:
        self._conditions, shown, done, lead, has_claim = [], list[Display](), set[Clause](), 0, False
        words = [word for clause in clauses for word in clause.words]
        for position, clause in enumerate(clauses):
            if theorem := self._theorem:
                goes_on = position > 0 and bool(theorem.closing) and not clause.is_read
                is_first = not (theorem.claims or clause.is_read)
                is_closing = (is_first or goes_on) and assertions.could_close(clause, self._context)
                closing = {key: self._context.name(key).unread for key in assertions.known_in(clause, self._context)}
                theorem.closing = closing | (theorem.closing if goes_on else {}) if is_closing else {}
            self._rename(wording.renamed(clause, words), clause)
            self._reuse(clause)
            self._change_case(clause)
            self._turn(clause)
            for member in named_points(clause, self._context):
                entry = Entry(member, member.place, is_inferred=True, quote=quote(clause.words))
                self._context.add(Fact(entry, sentence=self._sentence.number))
            if clause.display is not None:
                rest = clauses[position + 1 :]
                rest = rest[: next((n for n, each in enumerate(rest) if each.display), len(rest))]
                shown.append(display := displays[id(clause.display)])
                before = list(self._context.facts)
                done.update(self._display(display, clauses[lead : position + 1], rest))
                if clause.cue.kind == "if" and clause.host:
                    proviso(shown[:-1], display, before, self._context)
                if clause.cue.kind == "where":
                    explain(shown[:-1], display, before, self._context)
                lead, has_claim = position + 1, has_claim or display.has_claim
            elif clause in done or clause.role == Role.ASIDE:
                if clause.role == Role.ASIDE and self._theorem:  # "with equality if"
                    self._theorem.unchecked.append(clause.words[-1].place)
                continue
            elif clause.cue.is_condition or (clause.cue.kind == "such" and clause.span == Span.SENTENCE):
                has_claim = self._condition(clause, has_claim)
            else:
                has_claim |= self._main(clauses[lead : position + 1], clauses[position + 1 :])
            self._context.last_subjects = clause.said.subjects or self._context.last_subjects
        ending = [*takewhile(lambda each: each.display is None, clauses[::-1])]
        limits = [
            each for each in ending if each.cue.is_condition or (each.cue.kind == "where" and wording.is_range(each))
        ]
        for each in (each for each in clauses[: -len(ending) - 1] if each.display and not each.conditions and limits):
            names = mentions(*(formula for limit in limits for formula in limit.formulas))  # they may cover it too
            displays[id(each.display)].context.leave_unread(names, limits[0].words[0].place)
        self._lapsed = [each for each in self._conditions if each.cue.kind == "if" and shown and each.host is None]
        self._linger(bool(shown), has_claim, assertions.is_one_implication(clauses))
        return shown

    def _turn(self, clause: Clause) -> None:
        """Ends the cases and the hypotheses that its words put an end to."""
        context, texts, number = self._context, clause.texts, self._sentence.number
        names, is_unread = mentions(*clause.formulas), clause.role == Role.UNREAD or not clause.is_read
        if known.TURNS.among(texts) or texts[:1] == ["case"] or wording.starts_anew(clause):
            context.end(lambda fact: fact.span <= Span.PASSAGE and not fact.entry.is_likely)
            self._drop_conditions()
            self._passage += 1
        elif clause.cue.is_condition and (is_unread or clause.said.vague):
            context.end(lambda fact: fact.span <= Span.PASSAGE and fact.sentence != number and bool(names & fact.about))
        if is_unread and clause.opening[-1:] == ["let"] and clause.formulas and clause.role == Role.UNREAD:
            self._rename({name_of(clause.formulas[0])}, clause)  # "now let $x$ vary"
        if is_unread and known.RETRACTIONS.among(texts):
            is_about_all = not names and not (known.SUPPOSITIONS | {"them"}).isdisjoint(texts)
            context.end(lambda fact: fact.is_condition and (is_about_all or bool(names & fact.about)))
            context.leave_unread(names, clause.words[0].place)
            self._passage += 1
        if remarks.widens(clause) and not any(frame.is_numbered or frame.proves for frame in self._frames):
            context.end(lambda fact: fact.is_condition and fact.span < Span.DOCUMENT and fact.sentence != number)
        if is_unread and not names and known.CHANGES.among(texts):  # "we now double the step size"
            context.end(lambda fact: fact.entry.defined_name in context.last_subjects)
        is_anew = clause.role == Role.UNREAD and clause.cue.role == Role.ASSUME and wording.starts_anew(clause)
        if is_anew or (is_unread and known.REBINDINGS.among(texts)):
            bare = {name_of(each) for each in clause.formulas} if not is_anew else names
            context.end(lambda fact: fact.sentence != number and len(fact.about) == 1 and fact.about <= bare)

    def _rename(self, names: set[str], clause: Clause) -> None:
        """Ends what was known of them. A sort stays, or a random name would pass for a constant."""
        context, names = self._context, names & self._sentence.old
        earlier = (each for each in context.facts if names and each.sentence != self._sentence.number)
        stated = [
            each for each in earlier if not is_declaration(each.entry.formula) or each.entry.formula.callee == "integer"
        ]
        context.end(lambda fact: fact in stated and bool(names & (fact.about | fact.entry.free)))
        context.leave_unread(names, clause.words[0].place)
        self._passage += bool(names)

    def _reuse(self, clause: Clause) -> None:
        """ "Suppose that it has $m$ inversions", where an earlier subsection had an $m$ of its own."""
        is_loose = not clause.is_read or clause.said.vague
        if clause.role not in (Role.CITE, Role.ASIDE) and (
            called := [each for each in clause.formulas if each.kind == "run"]
        ):
            heads = {name_of(definition_pattern(each)[0]) for each in called}  # "$V(s)$ is the optimal value"
            self._context.end(
                lambda fact: fact.is_carried and fact.span == Span.DOCUMENT and fact.entry.defined_name in heads - {""}
            )
        if not (clause.formulas and is_loose) or clause.role in (Role.CITE, Role.ASIDE):
            return
        carried = [fact for fact in self._context.facts if fact.is_carried and not is_declaration(fact.entry.formula)]
        bare = {name_of(part) for each in clause.formulas for part in items(each)} if carried else set()
        compared = (part for each in clause.formulas if carried and each.kind == "compare" for part in each.parts)
        bare |= {name_of(part) for part in compared} & known.PARAMETER_LETTERS  # "the case $\gamma = 1$"
        stems = {key.partition("_")[0] for key in bare}  # `p_x` may have nothing to do with an earlier `p_i = ...`
        reused = [fact for fact in carried if bare & fact.about or fact.entry.defined_name[:-2] in stems - {""}]
        if reused:
            self._context.end(reused.__contains__)

    def _change_case(self, clause: Clause) -> None:
        """After "let $x > 1$; the case $x < 1$ is similar", "in that case" may mean either."""
        context, texts = self._context, clause.texts
        if self._rivalled and (known.TURNS.among(texts) or "case" in texts or texts[0] in ("there", "here")):
            context.end(lambda fact: fact in self._rivalled)
            self._rivalled, self._passage = [], self._passage + 1
        is_mentioned = not clause.is_read and "case" in texts
        for other in clause.formulas if not clause.is_read or clause.cue.is_condition else ():
            self._rivalled += [
                fact
                for fact in context.facts
                if other.kind == fact.entry.formula.kind == "compare" and not fact.entry.target
                if fact.about == free_names(other) and (is_mentioned or replaces(other, fact.entry.formula))
            ]

    def _drop_conditions(self) -> None:
        for clause in self._conditions:
            self._context.leave_unread(mentions(*clause.formulas), clause.words[0].place)
        self._conditions = []

    def _condition(self, clause: Clause, has_claim: bool) -> bool:
        """Returns whether the sentence has claimed anything under the conditions in force."""
        host = clause.host
        if host is None:
            if has_claim:
                self._drop_conditions()
            self._conditions.append(clause)
            return False
        if host.role == Role.ASIDE or (clause in host.conditions and (host.is_read or host.said.statements)):
            return has_claim
        if host.is_read and host.role in SUPPOSING and clause.cue.kind != "if":
            self._sentence.state(clause, self._context, host.span)  # "let $y = ax$ for a constant $a > 0$"
        elif clause.is_before_display and not clause.is_denied:
            self._conditions.append(clause)
        else:
            self._context.leave_unread(mentions(*clause.formulas), clause.words[0].place)
        return has_claim

    def _main(self, lead: list[Clause], rest: list[Clause]) -> bool:
        """Returns whether the last clause of `lead` claims anything."""
        clause, context, theorem = lead[-1], self._context, self._theorem
        is_bound = any(key in each.said.subjects for each in self._conditions for key in clause.said.subjects)
        is_plain = clause.role == Role.DESCRIBE and (is_bound or not self._sentence.is_news(clause, context))
        is_predicated = theorem is not None and assertions.is_predicated(clause)
        is_plain |= is_predicated and bool(self._conditions)
        is_plain |= clause.is_idle and theorem is not None and clause.cue.role in (Role.DESCRIBE, Role.ASSERT)
        is_claim = (clause.role == Role.ASSERT or is_plain) and bool(clause.formulas or self._conditions)
        is_claim &= clause.cue.kind != "where" or not clause.is_read
        if is_claim and (theorem or clause.is_read):
            here = self._under_conditions(clause.conditions)
            here.seen |= mentions(*clause.formulas)
            is_checked = clause.is_read and self._check_inline(lead, rest, here)
            if theorem:
                theorem.claims.append(here)
                theorem.unchecked += [] if is_checked else [clause.words[-1].place]
        is_worded = (
            not clause.is_read and clause.role in (Role.ASSERT, Role.DESCRIBE) and "following" not in clause.texts
        )
        if theorem and is_worded and not (theorem.claims or rest or lead[1:]):  # "The method converges."
            theorem.claims.append(context.copy())
        stated = replace(clause, role=Role.ASSERT) if is_bound and is_plain and clause.is_read else clause
        before = set(context.facts)
        self._sentence.state(stated, context, clause.span, as_claim=is_claim and theorem is not None)
        if theorem and is_predicated and not is_claim:
            theorem.described += assertions.predicated(clause, [each for each in context.facts if each not in before])
        return is_claim or not clause.is_read

    def _check_inline(self, lead: list[Clause], rest: list[Clause], context: Context) -> bool:
        """Outside a theorem, "since $x < 1$" may be the first that the text says of it, so that is left alone."""
        clause = lead[-1]
        formula, is_alone = clause.words[-1].formula, len(clause.words) == len(clause.opening) + 1
        is_worked = formula is not None and all(mentions(side) and not name_of(side) for side in formula.parts)
        is_claim = is_alone and not clause.is_denied and (self._theorem or (is_worked and clause.role == Role.ASSERT))
        display = self.inline(clause.words[-1]) if is_claim else None
        if display is not None:
            settle(display, context.copy(), self._sorts, self.assumptions[self._earlier :])
            assign_roles(display, Role.ASSERT, lambda *_: False, "")
            display.doubts += framing.doubts_before(lead, display) + framing.doubts_after(rest, display)
            is_reason = not {"since", "because", "as", "recall", "recalling"}.isdisjoint(clause.opening)
            is_reason = (is_reason and not clause.conditions) or any(each.is_idle for each in lead[-2:-1])
            display.doubts += ["the text gives it as known"] if is_reason else []
            display.is_goal = self._theorem is None or framing.is_goal(lead, display)
        return display is not None

    def _under_conditions(self, more: Iterable[Clause] = ()) -> Context:
        context = self._context.copy()
        for clause in dict.fromkeys((*self._conditions, *more)):
            self._sentence.state(clause, context, Span.SENTENCE)
        return context

    def _linger(self, has_display: bool, has_claim: bool, is_plain: bool) -> None:
        """ "For $x > 0$ ..." goes on to hold in the sentences that work on its claim. "If" does not."""
        context = self._context
        for clause in self._conditions:
            kind, span = clause.cue.kind, Span.SENTENCE
            is_new = bool(clause.said.subjects) and self._sentence.old.isdisjoint(clause.said.subjects)
            is_presupposed = kind == "for" and not has_claim and self._is_presupposed(clause)
            if kind == "if" or not clause.is_read or any(each.text == "eq" for each in clause.said.statements):
                span = Span.PASSAGE if self._theorem and clause.is_read and not has_claim else span
            elif self._theorem and not has_display and (self._opens_list or is_presupposed):
                span = Span.PASSAGE
            elif is_presupposed and is_new and not clause.host:
                span = Span.SCOPE
            elif has_display or (is_new and kind == "every" and not self._theorem):
                span = Span.ARGUMENT if kind == "for" and not is_new else Span.PASSAGE
            elif kind == "every":
                continue
            self._sentence.state(clause, context, span)
        if (theorem := self._theorem) and has_claim and is_plain and theorem.claims and self._is_first_claim:
            theorem.closing = assertions.of_premises(theorem.claims[0], context) | theorem.closing
        context.end(lambda fact: fact.span == Span.SENTENCE)

    def _is_presupposed(self, condition: Clause) -> bool:
        """ "For $c > 0$ put $V = A + cI$": what is defined does not take the name as a parameter."""
        made = [each.entry for each in self._context.facts if each.sentence == self._sentence.number]
        targets = [each.target for each in made if each.target]
        return bool(targets) and mentions(*targets).isdisjoint(condition.said.subjects)

    def _display(self, display: Display, lead: list[Clause], rest: list[Clause]) -> list[Clause]:
        """`lead` ends with its own clause. Returns the clauses after it that it has taken in."""
        clause, context, sentence = lead[-1], self._context, self._sentence
        is_other = sentence.has_cases or any(known.TURNS.among(each.texts) for each in rest[:1])
        is_other |= (
            bool(clause.conditions) or clause.opening[-1:] == ["and"] or any("for" in each.opening for each in rest)
        )
        if is_other and any(each.host and each.host.display for each in self._conditions):
            self._drop_conditions()  # "... if $x < 1$, and ... otherwise"
        stated = {fact.subject for fact in context.facts if fact.is_certain and fact.sentence != sentence.number}
        new, explaining = display.names - context.seen - stated, wording.explaining(rest)
        explaining += wording.naming(rest, new) + wording.assumed(rest) if clause.role not in SUPPOSING else []
        for each in explaining:  # a value for a name that had a range may be meant for the last line alone
            is_choice = display.is_chain and any(part.text == "eq" for part in each.said.statements)
            is_choice &= any(map(context.has_range, each.said.subjects))
            sentence.state(replace(each, role=Role.ASSERT) if is_choice else each, context, each.span)
        for each in clause.conditions if sentence.is_paired else ():
            each.role, each.is_read = Role.UNREAD, False
        bound = [key for each in rest if "for" in each.opening for key in each.said.subjects]
        for each in [each for each in clause.conditions if any(bound.count(key) > 1 for key in each.said.subjects)]:
            each.role = Role.UNREAD  # "for $x > 1$ and for $x < 0$"
        here = self._under_conditions(
            () if clause.role in SUPPOSING and clause.role != Role.DEFINE else clause.conditions
        )
        settle(display, here, self._sorts, self.assumptions[self._earlier :])
        self._sorts.read_display(display.formulas)
        take_in(display, lead, rest, sentence, context, new)
        display.doubts += framing.doubts_before(lead, display, self._shown) + framing.doubts_after(rest, display)
        display.is_goal, display.passage = framing.is_goal(lead, display), self._passage
        if display.has_claim:
            self._conditions += [each for each in clause.conditions if each not in self._conditions]
            if theorem := self._theorem:
                theorem.claims.append(here)
        here.seen |= display.names
        context.recent |= display.names
        context.seen.update(*map(free_names, display.formulas))
        return [*explaining, *clause.conditions]
