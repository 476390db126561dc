"""Gives a display what holds where it stands, and takes from it what it defines or supposes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....language.errors import Place
from ...syntax import Syntax, compare
from ..prose import vocabulary as known
from ..prose.clauses import SUPPOSING, Clause, Role, Span
from ..prose.words import quote
from ..syntax.formulas import NOTHING
from ..syntax.hypotheses import Entry, definition_pattern
from ..syntax.names import mentions, name_of
from . import wording
from .effects import Sentence
from .facts import Limits, bound_by, index_ranges, is_recursion, limits_of, stem_of
from .linear import updates
from .results import defining
from .roles import Display, assign_roles
from .scopes import Context, Fact, Frame
from .sorts import Sorts

_OF_CHANCE = ("E", "P", "Pr", "D", "Var", "Cov")
_OF_NUMBERS = ("real", "integer", "sequence", "distribution", "gt", "lt")


def settle(display: Display, context: Context, sorts: Sorts, at_hand: Sequence[Frame]) -> None:
    """`at_hand` are the assumptions of this section. They hold where none is cited and none is a rival."""
    stated = [fact for fact in context.facts if fact.source]

    started = updates.started(display, context)

    def is_certain(fact: Fact) -> bool:
        if len(fact.entry.names) > 1 and not context.generic.isdisjoint(fact.entry.free):
            return False
        if fact.entry in started and fact.source is None:
            return True
        if fact.source is None or context.cited.get(fact.source) or not fact.is_certain:
            return fact.is_certain
        has_rival = any(other.source is not fact.source and other.about == fact.about for other in stated)
        return fact.source in at_hand and not context.cited and not has_rival

    def position(entry: Entry) -> tuple[int, int]:
        return (entry.place.line, entry.place.column) if entry.place.file == display.place.file else (0, 0)

    formulas, comments = display.formulas, display.entries
    certain, possible = index_ranges(formulas, context)
    facts = [fact.entry for fact in context.facts if is_certain(fact)]
    facts += [Entry(each, display.place, is_inferred=True) for each in certain]
    display.context, display.entries = context, sorted([*facts, *comments], key=position) if comments else facts
    display.possible = [fact.entry for fact in context.facts if not is_certain(fact)]
    display.possible += [Entry(each, display.place, is_inferred=True, is_likely=True) for each in possible]
    numbers = (each.names for each in comments if (each.formula.callee or each.formula.text) in _OF_NUMBERS)
    relevant = display.names.union(*(entry.names for entry in display.entries)).difference(*numbers)
    display.kinds = sorts.known(relevant, formulas)


def absorb(display: Display, context: Context, before: Context) -> None:
    """What the text says just after a display may be meant for it, so a witness has to respect it."""

    def is_after(place: Place) -> bool:
        return place.file == display.end.file and (place.line, place.column) > (display.end.line, display.end.column)

    held = {fact.entry for fact in before.facts}
    display.possible += [fact.entry for fact in context.facts if fact.entry not in held and is_after(fact.entry.place)]
    lapsed = {fact.entry.place for fact in before.facts if fact.is_certain}  # its own conditions, which end with it
    for key, each in context.names.items():
        if each.unread and each.unread not in (before.name(key).unread, *lapsed) and is_after(each.unread):
            display.context.note(key, unread=each.unread)
    display.context.reservations |= context.reservations


def explain(earlier: Sequence[Display], where: Display, before: Sequence[Fact], context: Context) -> None:
    """The definitions of a display after "where" are those of the displays before it in its sentence."""
    made = [fact.entry for fact in context.facts if fact not in before and fact.entry.target]
    for display in earlier:
        for entry in made:
            key = entry.defined_name
            stated = (each for each in display.entries if each.target is None or each.defined_name == key)
            if any(key in each.names for each in stated):
                display.context.note(key, unread=entry.place)  # it may be a choice for the last line alone
            else:
                display.entries = _before_its_uses(entry, display.entries)
        undefined = (each for each in where.formulas[:1] if not made)
        display.context.leave_unread(mentions(*undefined), where.place)


def proviso(earlier: Sequence[Display], condition: Display, before: Sequence[Fact], context: Context) -> None:
    """A display after "provided that" is a hypothesis of the one before it."""
    made = [fact.entry for fact in context.facts if fact not in before and fact.is_certain and not fact.entry.target]
    is_read = bool(made) and not any(context.name(key).unread for key in condition.names)
    for display in earlier[-1:]:
        display.entries = [*display.entries, *made]
        display.context.leave_unread(() if is_read else condition.names, condition.place)
    for display in earlier[:-1]:
        display.context.leave_unread(condition.names, condition.place)
    context.end(lambda fact: fact.entry in made)


def _before_its_uses(definition: Entry, entries: list[Entry]) -> list[Entry]:
    at = next((n for n, each in enumerate(entries) if definition.defined_name in each.free), len(entries))
    return [*entries[:at], definition, *entries[at:]]


def take_in(
    display: Display, lead: list[Clause], rest: list[Clause], sentence: Sentence, context: Context, new: set[str]
) -> None:
    """`lead` ends with the display's own clause. `new` are the names that had no meaning before its sentence."""
    clause = lead[-1]
    headed = [frame.proves for frame in display.frames if frame.level]
    is_in_text = all(frame.level or not frame.is_numbered or frame in headed for frame in display.frames)
    is_named = clause.cue.kind == "naming" or not lead[-2:][0].is_read

    own = {key for each in lead for key in each.said.subjects} - sentence.old
    inner = next((frame for frame in reversed(display.frames) if frame.is_numbered), Frame())
    is_claimed = inner.is_statement and clause.role in (Role.ASSERT, Role.DESCRIBE) and clause.cue.kind != "where"

    is_by_chance = any(not each.is_read and "probability" in each.texts[:3] for each in rest[:1])

    def is_introduced(target: Syntax, is_new: bool) -> bool:
        """A name that is not new stays the subject of a claim, unless the words are defining that very name."""
        is_new = (is_new and not context.introduces(defining.stem(target))) or defining.stem(target) in own
        is_given = is_new and defining.is_defined_so(lead) and not is_claimed and not sentence.has_cases
        return is_given or defining.is_announced(lead, target, is_new=is_new)

    def sets(target: Syntax, body: Syntax) -> bool:
        """It defines something, in a form that cannot be unfolded."""
        if definition_pattern(target)[0] is NOTHING and (stem := defining.stem(target)) and stem not in mentions(body):
            return stem not in known.BUILT_IN and stem not in _OF_CHANCE and is_introduced(target, stem in new)
        is_first = not (display.is_chain or is_recursion(target, body) or context.has_recursion(defining.stem(target)))
        return is_first and not inner.is_numbered and defining.is_update(lead, target, body)

    def defines(target: Syntax, body: Syntax) -> bool:
        key = name_of(definition_pattern(target)[0])
        if is_recursion(target, body):
            is_first = not context.has_recursion(stem_of(target)) and not display.is_chain
            return clause.role in SUPPOSING or (is_first and clause.role == Role.DESCRIBE and wording.states_rule(lead))
        stem, defined = defining.stem(target), {each.subject for each in context.facts if each.entry.target}
        is_fixed = (("'" in key or "star" in key) and stem in defined) or context.has_recursion(stem)
        if clause.role in (Role.DESCRIBE, Role.ASSERT) and (is_fixed or is_by_chance or defining.is_loose(lead)):
            return False  # a derivative, a closed form or an approximation is a claim
        if key not in mentions(body) and clause.role != Role.ASSERT and wording.announces(lead, target):
            return True
        if key not in mentions(body) and is_introduced(target, key in new):
            return True
        if key in mentions(body) or clause.role in (Role.ASSERT, Role.UNREAD, Role.CITE):
            return False
        if clause.role == Role.DESCRIBE:
            parameters = {*map(name_of, definition_pattern(target)[1])}
            is_general = parameters <= mentions(body) and not any(fact.subject in parameters for fact in context.facts)
            return key in new and is_general and is_in_text
        return key in new or (clause.role != Role.ASSUME and (not is_named or wording.defines(lead)))

    words = quote([word for each in lead for word in each.words])
    span, added = clause.span if clause.role in SUPPOSING else Span.SCOPE, list[Entry]()
    is_put_in = clause.role == Role.CHOOSE and known.SUBSTITUTING & {*clause.opening}  # a value, or else a claim
    role = Role.UNREAD if is_put_in else clause.role
    is_considered = "consider" in clause.opening or not lead[-2:][0].is_read
    if role in (Role.DECLARE, Role.CHOOSE) and is_considered and defining.is_argument(display):
        role = Role.DEFINE  # what it does not define, it claims
        display.doubts.append(f"the text before it says “{quote(lead[-2:][0].words)}”")
    named = _name_parts(display, sentence, context, new) if role != Role.UNREAD else []
    skipped = wording.why_no_claim(lead, rest, display)
    if not skipped and (display.is_programme or (not display.is_annotated and defining.is_condition(lead))):
        skipped = "an optimisation problem" if display.is_programme else "a condition that is not read"
        context.leave_unread(display.names, display.place)
    for made in assign_roles(display, role, defines, skipped, sets):
        limits = limits_of(clause.conditions if made.is_definition or clause.role in SUPPOSING else [])
        if made.is_definition:  # a condition that is not read still makes it partial
            beside = made.formulas if made.conditions is None else made.conditions
            said = limits or Limits(bound_by(made.formulas), made.formulas)
            limits = Limits([*said.bound, *bound_by(beside)], [*said.tests, *beside])
        entry = Entry(NOTHING, made.place, is_inferred=not made.is_told, is_displayed=made.is_definition, quote=words)
        fact = Fact(replace(entry, is_passing=clause.role == Role.CHOOSE), span, True, sentence.number)
        fact = replace(fact, is_explaining=clause.cue.kind == "where")
        for each in made.formulas:
            sentence.add(context, fact, each, limits, defines=made.is_definition, is_adding=wording.is_adding(clause))
        context.leave_unread(made.unread, made.place)
        display.context.leave_unread(made.unread, made.place)
        added += [each.entry for each in context.facts if each.entry.place == made.place and each.entry.target]
        display.local[id(made.statement)] = [*named, *added]


def _name_parts(display: Display, sentence: Sentence, context: Context, new: set[str]) -> list[Entry]:
    """Takes in what its braces define. Returns the definitions that the display itself may use."""
    held, made = {fact.entry for fact in context.facts}, set[str]()
    for target, body, is_told in display.braced:
        key = name_of(definition_pattern(target)[0])
        is_free = key in new or (key not in context.seen | display.names and not context.introduces(key))
        is_free &= not any(key in entry.names for entry in display.entries)
        if is_told or is_free or any(fact.is_label and fact.subject == key for fact in context.facts):
            fact = Fact(Entry(NOTHING, body.place, is_inferred=True), sentence=sentence.number, is_label=True)
            sentence.add(context, fact, compare(target, ":=", body), Limits([], []), defines=True, is_adding=False)
            made.add(key)
    display.entries = [each for each in display.entries if each.is_comment or each.defined_name not in made]
    return [fact.entry for fact in context.facts if fact.entry not in held] if made else []
