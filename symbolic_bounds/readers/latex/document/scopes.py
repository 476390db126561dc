"""What holds at one point of a paper: the facts in force, and a table of the names."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ....language.errors import Place
from ...declarations import is_declaration
from ...syntax import Syntax
from ..prose.clauses import Span
from ..prose.subjects import subject_of
from ..prose.vocabulary import PARAMETER_LETTERS, SORT_WORDS
from ..syntax.hypotheses import Entry
from ..syntax.names import mentions, name_of
from ..syntax.signs import shows_arrays

MAX_FACTS = 120  # in force at once; the names of older ones count as unread
# What a reservation is about: every step, those about random variables, those that a narrower range could save,
# those that are undefined somewhere, or those whose truth may depend on the base of logarithms.
EVERYTHING, CHANCE, RANGES, DOMAINS, LOGARITHMS = "everything", "chance", "ranges", "domains", "logarithms"
_STATEMENTS = ("theorem", "lemma", "corollary", "proposition", "claim")


@dataclass(frozen=True)
class Name:
    """What the text has said of a name since it last declared it."""

    is_introduced: bool = False
    is_whole: bool = False  # it is said to range over all reals
    is_local: bool = False  # a theorem's statement declares it
    is_arbitrary: bool = False  # what is said of it is said of every value that meets its hypotheses
    since: int = 0  # the sentence that last spoke of what it is
    is_fixed: bool = False  # it is one particular value, also as an index
    is_worded: bool = False  # unread text gives it a property that no comment may have, such as independence
    is_tied: bool = False  # words may make it depend on random variables
    is_unsettled: bool = False  # it need not be a number
    may_be_continuous: bool = False  # so that its `H` may be a differential entropy
    unread: Place | None = None  # of text that may constrain it
    lapsed: Entry | None = None  # a case that has ended, if that is all the unread text
    words: tuple[str, ...] = ()  # that describe it
    depends: frozenset[str] = frozenset()  # it may be a function of these
    domain: Syntax | None = None
    indices: tuple[Syntax, Syntax | None] | None = None  # of a family


UNKNOWN = Name()


@dataclass(frozen=True, eq=False)
class Fact:
    entry: Entry
    span: Span = Span.SCOPE
    is_certain: bool = True  # else a witness has to meet it, and no proof may use it
    sentence: int = -1
    source: Frame | None = None  # the assumption that states it
    is_partial: bool = False  # a definition under a condition
    is_label: bool = False  # a definition by a brace, which the next brace may make anew
    is_explaining: bool = False  # a definition in a display after "where"
    is_carried: bool = False  # from an earlier subsection, whose names the text is free to use again

    @cached_property
    def subject(self) -> str:
        formula = self.entry.formula
        while formula.callee == "forall":
            formula = formula.arguments[-1]
        written = None if self.entry.target else subject_of(formula)
        return self.entry.defined_name or (name_of(written) if written else "")

    @cached_property
    def about(self) -> frozenset[str]:
        """A definition says nothing of the names in its body."""
        return frozenset([self.entry.defined_name]) if self.entry.target else self.entry.free

    @property
    def is_condition(self) -> bool:
        """It is no definition, declaration or update."""
        return not (self.entry.target or self.entry.is_rule or is_declaration(self.entry.formula))

    @property
    def doubted(self) -> Fact:
        return replace(self, is_certain=False)


@dataclass
class Context:
    facts: list[Fact] = field(default_factory=list)
    names: dict[str, Name] = field(default_factory=dict)
    seen: set[str] = field(default_factory=set)  # the names that have occurred at all
    own: set[str] = field(default_factory=set)  # built-in notation to which the text gives another meaning
    reservations: dict[str, tuple[str, Span]] = field(default_factory=dict)  # why no step may be refuted
    cited: dict[Frame, bool] = field(default_factory=dict)  # assumptions, and whether they are said to hold
    recent: set[str] = field(default_factory=set)  # the names that have occurred in this result, or since a heading
    generic: frozenset[str] = frozenset()  # constants that may have another value at each occurrence
    last_subjects: list[str] = field(default_factory=list)  # what a pronoun may stand for
    defined: set[tuple[str, str]] = field(default_factory=set)  # each definition so far; all copies share it

    def copy(self) -> Context:
        tables = {**self.names}, {*self.seen}, {*self.own}, {**self.reservations}, {**self.cited}, {*self.recent}
        return Context([*self.facts], *tables, self.generic, defined=self.defined)

    def name(self, key: str) -> Name:
        return self.names.get(key, UNKNOWN)

    def introduces(self, key: str) -> bool:
        """Whether the text has said what the name is, or what an entry of it is."""
        is_entry = any(name.is_introduced and other.startswith(key + "_") for other, name in self.names.items())
        return self.name(key).is_introduced or is_entry

    def has_range(self, key: str) -> bool:
        stated = (fact for fact in self.facts if fact.is_certain and not fact.entry.target)
        return any(key in fact.about and not is_declaration(fact.entry.formula) for fact in stated)

    def has_recursion(self, stem: str) -> bool:
        return any(fact.entry.is_rule and fact.entry.defined_name.startswith(stem + "_") for fact in self.facts)

    def turn(self, *, is_standing: bool) -> None:
        """At a heading the cases and choices end. With `is_standing`, a plain supposition goes on."""
        self.end(lambda fact: fact.span < Span.PASSAGE + (fact.entry.is_passing or not is_standing))

    def carry(self, older: Container[Entry]) -> None:
        """A subsection ends, at whose start `older` held."""
        self.facts = [
            fact if fact.entry in older or fact.source or fact.span > Span.SCOPE else replace(fact, is_carried=True)
            for fact in self.facts
        ]

    def note(self, key: str, **changes: object) -> None:
        self.names[key] = replace(self.name(key), **changes)  # type: ignore[arg-type]

    def leave_unread(self, keys: Iterable[str], place: Place) -> None:
        for key in keys:
            if self.name(key).unread is not place:
                self.note(key, unread=place)

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        if len(self.facts) > MAX_FACTS:
            oldest = min(self.facts[: MAX_FACTS // 2], key=lambda each: (each.is_certain, each.span))
            self.end(lambda each: each is oldest)

    def end(self, is_over: Callable[[Fact], bool]) -> None:
        """What stops holding may now be false, so its names are left unread."""
        kept = []
        for fact in self.facts:
            if is_over(fact):
                is_case = fact.is_certain and fact.entry.formula.kind == "compare" and fact.about == {fact.subject}
                if is_case and not (fact.entry.target or self.name(fact.subject).unread):
                    self.note(fact.subject, lapsed=fact.entry)
                is_sized = fact.entry.formula.callee in ("vector", "matrix")  # it said nothing of its sizes
                self.leave_unread(fact.about - mentions(*fact.entry.formula.parts[2:] * is_sized), fact.entry.place)
            else:
                kept.append(fact)
        self.facts = kept

    def declare(
        self, key: str, sentence: int, *, is_total: bool, keeps_sort: bool = True, is_point: bool = False
    ) -> None:
        """Makes a new name. Unless its range `is_total`, a witness still respects what held of the old one."""
        kept, old = [], self.name(key)
        for fact in self.facts:
            entry = fact.entry
            is_sort = entry.formula.callee in (
                "integer",
                "random",
                "random_sequence",
                "function",
                "distribution",
                "event",
            )
            is_entry = entry.defined_name.startswith(key + "_") and entry.is_instance
            is_kept = (is_sort and keeps_sort) or (not is_total and _is_parameter(key, entry))
            is_of_points = is_point or entry.formula.callee == "minimiser" or any(map(shows_arrays, entry.formulas))
            is_kept |= is_of_points and key in fact.about and _is_of_iterates(key, entry)
            if fact.sentence == sentence or (key not in fact.about and not is_entry) or is_kept:
                kept.append(fact)
            elif not (entry.target or is_sort or (is_total and len(fact.about) == 1)):
                kept.append(fact.doubted)
        self.facts = kept
        self.names[key] = Name(True) if is_total else replace(old, is_introduced=True, is_whole=False)


def _is_of_iterates(key: str, entry: Entry) -> bool:
    """A new vector `x` leaves `x_t` and `x^*` as they are. `x_i` may be an entry of the old one."""
    parts = [part for formula in entry.formulas for part in formula.walk()]
    apart = {
        id(part.parts[0])
        for part in parts
        if part.kind == "script" and (entry.is_rule or "*" in (part.parts[1].text, part.parts[2].text))
    }
    return all(id(part) in apart for part in parts if name_of(part) == key)


def _is_parameter(key: str, entry: Entry) -> bool:
    """Of an update, which holds also for the step size that is chosen later."""
    is_iterate = any(each.startswith(key + "_") for each in entry.names) or "_" in key
    return entry.is_rule and not entry.target and not is_iterate


@dataclass(frozen=True)
class Induction:
    """What a proof has said of its induction so far."""

    name: str = ""
    has_another_claim: bool = False  # "the claim" may not be its theorem's
    value: Syntax | None = None  # at which the claim is supposed
    label: str = ""  # of the claim, if the text cites one
    quote: str = ""


@dataclass(eq=False)
class Frame:
    """An environment, an item, an aside, or the top level of a section."""

    kind: str = ""
    name: str = ""
    place: Place = field(default_factory=Place)
    title: str = ""
    context: Context = field(default_factory=Context)
    entries: list[Entry] = field(default_factory=list)  # from comments
    inherited: list[Entry] = field(default_factory=list)  # of a statement: the comments that held where it stood
    proves: Frame | None = None
    induction: Induction | None = None
    claims: list[Context] = field(default_factory=list)  # of a statement: what holds at each of its claims
    unchecked: list[Place] = field(default_factory=list)  # its claims that are no step
    references: list[str] = field(default_factory=list)  # of a statement: the labels that its proof cites
    titles: list[frozenset[str]] = field(default_factory=list)  # the same for names of results
    cited_at: list[Syntax] = field(default_factory=list)  # and for the `x = a` beside either
    closing: dict[str, Place | None] = field(default_factory=dict)  # what is unread apart from its one claim
    described: list[Entry] = field(default_factory=list)  # by its last sentence, which may be its claim
    part: int = 0  # the sentence at which its last "(ii)" stands
    is_assumed: bool = False  # what it says with no cue is supposed
    is_adrift: bool = False  # a proof whose title names a theorem that was not found
    level: int = 0  # of the heading that opens a proof with no environment

    @property
    def is_numbered(self) -> bool:
        return self.kind not in ("", "item", "unsure", "aside")

    @property
    def is_statement(self) -> bool:
        return self.kind in _STATEMENTS


def entered(outer: Context, kind: str) -> Context:
    """A result starts from the standing suppositions, with no case or choice of the text before it."""
    context = outer.copy()
    if kind in _STATEMENTS:
        context.facts = [fact for fact in context.facts if fact.is_certain or fact.span > Span.PASSAGE]
        context.end(lambda fact: fact.span < Span.PASSAGE or (fact.span == Span.PASSAGE and fact.entry.is_passing))
        context.facts = [replace(fact, span=Span.SCOPE) if fact.span < Span.SCOPE else fact for fact in context.facts]
        context.reservations = {key: each for key, each in context.reservations.items() if each[1] > Span.ARGUMENT}
        context.cited, context.recent = {}, set()
    return context


def of_proof(theorem: Frame, here: Context) -> Context:
    """The hypotheses that all the theorem's claims share, and the definitions that the text has made since."""
    claims = theorem.claims or [theorem.context]
    context, held = claims[-1].copy(), [{fact.entry for fact in each.facts} for each in claims]
    context.facts += [fact for fact in theorem.context.facts if fact.entry not in held[-1] and fact.entry.target]
    context.facts = [fact for fact in context.facts if fact.entry not in theorem.described]
    later = (
        fact for fact in theorem.context.facts if all(fact.entry not in each for each in (*held, theorem.described))
    )
    stating = {(fact.entry.formula, fact.entry.place) for each in claims for fact in each.facts}
    context.facts += [  # what it supposes after its claims may be meant for them
        fact.doubted
        for fact in later
        if not fact.entry.target and (fact.entry.formula, fact.entry.place) not in stating
    ]
    for other in (*claims[:-1], theorem.context):
        for key, name in other.names.items():
            known = context.names.setdefault(key, name)
            if name.unread and not known.unread:
                context.names[key] = replace(known, unread=name.unread)
        context.reservations |= other.reservations
        context.own |= other.own
        lost = (fact for fact in other.facts if fact.entry not in held[-1] and not fact.entry.target)
        last = {(fact.entry.formula, fact.entry.place) for fact in claims[-1].facts}
        lost = (fact for fact in lost if (fact.entry.formula, fact.entry.place) not in last)
        for fact in lost if other is not theorem.context else ():
            context.leave_unread(fact.about, fact.entry.place)

    for key, place in theorem.closing.items():
        context.note(key, unread=place)
    explained = {fact.entry for fact in theorem.context.facts if fact.is_explaining and len(claims) == 1}

    # A condition that two claims stand under is stated anew for each.
    stated = [{(fact.entry.formula, fact.entry.place) for fact in each.facts if fact.is_certain} for each in claims]

    def is_of_some(fact: Fact) -> bool:
        """A name that only one claim has cannot be taken for another's."""
        lacking = [each for each, entries in zip(claims, held, strict=True) if fact.entry not in entries]
        if len(lacking) == len(claims) and not fact.is_certain:
            return False
        if lacking and not fact.entry.target and all((fact.entry.formula, fact.entry.place) in each for each in stated):
            return False
        is_global = fact.entry.target is not None and (fact.span >= Span.SCOPE or fact.entry in explained)
        return not is_global and any(
            fact.subject in each.seen or not fact.subject or len(fact.about) > 1 for each in lacking
        )

    context.end(is_of_some)
    context.facts = [replace(fact, span=max(fact.span, Span.SCOPE)) for fact in context.facts]
    context.reservations = {key: (why, Span.SCOPE) for key, (why, _) in context.reservations.items()}
    context.seen |= theorem.context.seen
    context.generic |= here.generic
    context.recent |= theorem.context.recent
    entries = {fact.entry for fact in context.facts}
    for fact in here.facts:
        if fact.entry not in entries and fact.subject not in context.seen and fact.span >= Span.SCOPE:
            context.add(fact if fact.entry.target or context.seen.isdisjoint(fact.about) else fact.doubted)
    context.names = here.names | context.names
    return context


def leave(inner: Frame, outer: Context) -> Context:
    """What holds after an environment or an item."""
    context, before = inner.context, {fact.entry for fact in outer.facts}
    if inner.kind == "aside":
        return outer
    if inner.is_assumed and inner.kind != "assumption":
        return context
    if inner.kind == "assumption":
        context.end(lambda fact: fact.entry not in before and fact.span < Span.PASSAGE)
        context.facts = [
            fact if fact.entry in before or fact.entry.target else replace(fact, source=inner, span=Span.SCOPE)
            for fact in context.facts
        ]
        context.cited = outer.cited
        return context
    for key, name in context.names.items():
        if name is outer.names.get(key) and not name.is_introduced:
            continue
        if not outer.name(key).is_introduced or (inner.kind in ("item", "unsure") and name.unread):
            is_open = name.unread or name.is_introduced
            outer.names[key] = replace(name, is_introduced=False, unread=inner.place if is_open else None)
    for fact in (fact for fact in context.facts if fact.entry not in before):
        place = fact.entry.place
        is_in_text = inner.level and place.file == inner.place.file and place.line >= inner.place.line
        if fact.entry.target and (inner.kind in ("definition", "item") or is_in_text) and fact.span >= Span.SCOPE:
            outer.declare(fact.entry.defined_name, fact.sentence, is_total=True)
            outer.add(replace(fact, span=Span.DOCUMENT) if inner.kind == "definition" else fact)
            outer.seen.add(fact.entry.defined_name)
        elif fact.entry.formula.callee == "means" and inner.kind == "definition":
            outer.add(replace(fact, span=Span.DOCUMENT))
        elif inner.kind in ("item", "unsure"):
            outer.leave_unread(fact.about, fact.entry.place)
        elif inner.is_statement and fact.is_certain and not fact.entry.target:  # the text after it may be its proof
            outer.add(replace(fact, is_certain=False, span=Span.PASSAGE))
    if inner.kind in ("definition", "item", "unsure"):
        outer.own |= context.own
        outer.reservations |= context.reservations if inner.kind != "definition" else {}
    return outer


def restricted(footnote: Context, outer: Context) -> frozenset[str]:
    """The names of which a footnote says something, read or not."""
    unread = (key for key, name in footnote.names.items() if name.unread != outer.name(key).unread)
    return frozenset(unread).union(*(fact.about for fact in footnote.facts if fact not in outer.facts))


def _is_standing(fact: Fact, context: Context) -> bool:
    """Whether later sections go on using it: the range of "the discount factor $\\gamma$", or a displayed `V(s) :=`."""
    entry = fact.entry
    if not fact.is_certain or fact.span != Span.SCOPE or fact.source or fact.is_partial or entry.is_passing:
        return False
    if entry.target is not None:
        return entry.is_displayed and not entry.is_inferred and entry.target.kind == "run"
    name = context.name(fact.subject)
    is_range = entry.formula.kind == "compare" and entry.formula.text != "eq" and fact.about == {fact.subject}
    is_said = name.since == fact.sentence and not SORT_WORDS.issuperset(filter(None, name.words))
    return is_range and is_said and fact.subject in PARAMETER_LETTERS


def next_section(context: Context, *, sets_notation: bool) -> Context:
    """Only what is said for the whole paper stays certain. With `sets_notation` that is all that was declared."""
    context = entered(context, "theorem") if sets_notation else context.copy()
    lasting = Span.SCOPE if sets_notation else Span.DOCUMENT
    context.facts = [
        replace(fact, span=Span.DOCUMENT, is_carried=True)
        if not sets_notation and _is_standing(fact, context)
        else fact
        for fact in context.facts
    ]
    context.end(
        lambda fact: fact.span < lasting and not fact.source and (bool(fact.entry.target) or fact.span < Span.PASSAGE)
    )
    context.facts = [
        replace(fact, span=Span.DOCUMENT)
        if fact.span >= lasting
        else fact
        if fact.source
        else replace(fact, is_certain=False, span=Span.SCOPE)
        for fact in context.facts
    ]
    context.seen = {key for fact in context.facts if fact.is_certain for key in fact.about}
    context.names = {
        key: replace(name, is_whole=False, is_introduced=key in context.seen)
        if name.is_whole or name.is_introduced != (key in context.seen)
        else name
        for key, name in context.names.items()
    }
    context.reservations = {key: each for key, each in context.reservations.items() if each[1] >= lasting}
    context.cited, context.recent = {}, set()
    context.own = {key for key in context.own if sets_notation or not key.endswith("^")}
    return context
