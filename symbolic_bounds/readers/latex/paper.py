"""A paper as chains of steps, each with its readings and with the reasons to doubt a counterexample."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ...language.errors import InputError, Place
from ..declarations import is_declaration
from ..scope import distinct_variants
from ..syntax import Syntax
from .chapters import BadComments, read_outline
from .conventions import Bases, Conventions, conventions_of, in_bits
from .document.facts import replaces
from .document.linear.properties import defined_by, maps_in
from .document.linear.updates import adapted, timed
from .document.outline import Outline
from .document.roles import Display, parse_side
from .document.scopes import Context, Frame, Induction, Name
from .document.sequences import Sequences
from .document.sorts import may_be_random, not_commuting, raised_together
from .document.uses import kinds_of
from .elaborate.arrays.memory import Memory, constants_as_vectors, has_plain_norms, iterated
from .elaborate.chance.samples import sampled
from .elaborate.finite.survey import implied_names, surveyed
from .elaborate.reading import Reading
from .elaborate.sample_table import Samples
from .elaborate.setting import Setting
from .generality import reach_of
from .inductive import suppose
from .prose.clauses import Span
from .prose.vocabulary import COUNT_LETTERS, SORT_WORDS
from .relations import ChainReader, Relation
from .syntax.displays import Layout, Statement
from .syntax.ellipses import across_dots
from .syntax.formulas import parse_formula, unparse
from .syntax.hypotheses import Entry, as_hypotheses, rejoined
from .syntax.indices import outside_operators
from .syntax.names import mentions, name_of, scripts
from .syntax.signs import ARRAYS, FUNCTION_LETTERS, MATRIX, VECTOR, shows_arrays
from .syntax.usage import Usage
from .tex import symbols
from .tex.directives import Directive
from .tex.tokens import Token

_OF_FUNCTIONS = frozenset(("function", "functions", "map", "mapping", "operator", "kernel", "functional", "transform"))


@dataclass(frozen=True, eq=False)
class Written:
    """A chain as its author wrote it."""

    display: Display
    statement: Statement
    links: tuple[int, ...]  # which of the statement's relation symbols are the chain's
    reread: Callable[[Statement, int], Relation]  # one link of an edited statement, in the same surroundings


@dataclass(eq=False)
class Chain:
    relations: list[Relation]
    start: Place  # of its display
    section: Frame
    statement_of: Frame | None = None
    proof_of: Frame | None = None
    references: tuple[str, ...] = ()  # labels that the text around it refers to
    is_tentative: bool = False  # the wording makes it a goal or a condition
    passage: int = 0  # as of its display
    titles: tuple[frozenset[str], ...] = ()  # the words of the sentences around it that may name a result
    written: Written | None = None


@dataclass
class Stated:
    """A theorem, a lemma or the like."""

    frame: Frame
    label: str = ""
    claims: list[Relation] = field(default_factory=list)
    unchecked: list[Place] = field(default_factory=list)  # claims that are no step: inline, or not a comparison


@dataclass
class Paper:
    chains: list[Chain] = field(default_factory=list)
    skipped: list[tuple[Place, str]] = field(default_factory=list)
    outside: list[tuple[Place, str]] = field(default_factory=list)  # the skipped files that lie outside the root
    labels: dict[str, list[Relation]] = field(default_factory=dict)  # empty for what is no step
    displays: list[Place] = field(default_factory=list)
    theorems: dict[Frame, Stated] = field(default_factory=dict)
    errors: list[InputError] = field(default_factory=list)  # included files that were not found
    conventions: Conventions = field(default_factory=Conventions)

    @property
    def relations(self) -> list[Relation]:
        return [relation for chain in self.chains for relation in chain.relations]


def read_paper(
    path: str | Path,
    *,
    root: str | Path | None = None,
    main: str | Path | None = None,
    hypotheses: str | Path | None = None,
) -> Paper:
    """`main` is the document that a chapter is part of; `hypotheses` holds directives that are not in the source."""
    with _without_collection():
        document, answers = Path(main or path), Path(hypotheses) if hypotheses else None
        outline, source = read_outline(Path(path), Path(root or document.parent), document, answers)
        has_comments = any(display.is_annotated for display in outline.displays)
        return _Assembler(outline, conventions_of(source, outline.told, has_comments=has_comments)).paper()


@contextmanager
def _without_collection() -> Iterator[None]:
    """Nearly all that reading allocates stays, so the collector would only walk it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _relevant(entries: Sequence[Entry], names: set[str], described: set[str]) -> tuple[list[Entry], list[Entry]]:
    """The entries to use, and the prose's conditions on names that comments speak for."""
    commented = {name for entry in entries if entry.is_comment for name in entry.names}
    usable, overridden = [], []
    for entry in entries:
        if not entry.is_inferred or not (
            entry.defined_name in commented or (entry.free <= commented and not entry.target)
        ):
            usable.append(entry)
        elif (
            entry.target is None
            and (len(entry.free) > 1 or entry.formula.kind == "call")
            and not is_declaration(entry.formula)
        ):
            overridden.append(entry)
    reached, chosen = set(names), {entry for entry in usable if entry.is_comment}
    reached.update(*(entry.names for entry in chosen))
    # A definition matters to what mentions its name, and to its own names if something is said about it.
    constrained = described.union(*(entry.names for entry in usable if entry.target is None))
    handles = {
        entry: defined_by(entry) or entry.free
        if entry.target is None
        else entry.names
        if entry.defined_name in constrained
        else {entry.defined_name, entry.defined_name.partition("_")[0], name_of(scripts(entry.target)[0])}
        for entry in usable
    }
    while more := [e for e in usable if e not in chosen and not reached.isdisjoint(handles[e])]:
        chosen.update(more)
        reached.update(*(entry.names for entry in more))
    return [entry for entry in usable if entry in chosen], [entry for entry in overridden if entry.names & reached]


def _may_be_function(key: str, name: Name) -> bool:
    is_described = bool(name.words and FUNCTION_LETTERS.fullmatch(key))
    return name.is_unsettled or is_described or not _OF_FUNCTIONS.isdisjoint(name.words)


def _is_picked(name: Name) -> bool:
    """As in "let i be the chosen arm"."""
    return not name.is_arbitrary and not SORT_WORDS.issuperset(filter(None, name.words))


def _described(context: Context) -> set[str]:
    """The names of which unread text says more. A standing definition counts only while it is spoken of."""
    standing = {fact.entry.defined_name for fact in context.facts if fact.span == Span.DOCUMENT} - context.recent
    return {key for key, each in context.names.items() if each.unread} - standing


class _Assembler:
    def __init__(self, outline: Outline, conventions: Conventions) -> None:
        self.outline, self.conventions = outline, conventions
        self.result = Paper(skipped=list(outline.expander.unfollowed), errors=list(outline.expander.missing))
        self.result.conventions = conventions
        self.result.outside += outline.expander.outside
        self.distinct = distinct_variants(outline.letters)
        self.letters = frozenset(outline.letters)
        self.sequences = Sequences(outline.displays)
        self.memory = Memory()
        self.vectors = constants_as_vectors([each for display in outline.displays for each in display.formulas])
        self.ids: set[str] = set()
        self.stated_in: dict[Relation, Display] = {}
        self.theorems, self.labels = self.result.theorems, self.result.labels  # also for a twin with its own result
        self.marks = self._place_marks()
        self.last_side: Syntax | InputError | None = None

    def paper(self) -> Paper:
        for display in self.outline.displays:
            self.result.displays += [] if display.is_inline else [display.place]
            try:
                self._display(display)
            except InputError as error:  # only a comment's mathematics stops the reading
                self.outline.errors.append(error)
        errors = list({str(error): error for error in self.outline.errors}.values())
        if errors:
            raise BadComments(errors) if errors[1:] else errors[0]
        for label, frame in self.outline.labels.items():
            if frame in self.outline.earlier:
                continue
            theorem = self._theorem(frame) if frame.is_statement else Stated(frame)
            theorem.label = theorem.label or label
            self.result.labels.setdefault(label, theorem.claims)
        for relation in self.result.relations:
            for label, _ in relation.cites:
                if label not in self.result.labels:
                    relation.doubts.append(f"it cites `{label}`, which is no label of the files that were read")
        return self.result

    def _theorem(self, frame: Frame) -> Stated:
        stated = Stated(frame, unchecked=list(frame.unchecked))
        return stated if frame in self.outline.earlier else self.result.theorems.setdefault(frame, stated)

    def _conventions(self, display: Display) -> Conventions:
        if not display.log_base and (self.conventions.is_base_discussed or not display.is_annotated):
            return self.conventions
        bases = Bases((display.log_base.text if display.log_base else "e",))
        return replace(self.conventions, logarithm=bases, information=bases)

    def _place_marks(self) -> dict[Token, list[tuple[Directive, list[Entry]]]]:
        """A mark is for the relations on its line; failing that, for the one whose side it follows."""
        displayed = [each for each in self.outline.displays if not each.is_inline]
        by_line: dict[tuple[str, int], list[Token]] = {}
        for symbol in (symbol for each in displayed for symbol in _relation_symbols(each)):
            by_line.setdefault((symbol.file, symbol.line), []).append(symbol)
        placed: dict[Token, list[tuple[Directive, list[Entry]]]] = {}
        for directive, line, values, display in self.outline.marks:
            marked = by_line.get((line.file, line.line), [])
            if not marked:
                near = (
                    each
                    for each in displayed
                    if each.place.file == line.file and each.place.line - 1 <= line.line <= each.end.line
                )
                around = display or next(near, None)
                symbols_there = _relation_symbols(around) if around else []
                before, after = (
                    [s for s in symbols_there if s.line < line.line],
                    [s for s in symbols_there if s.line > line.line],
                )
                is_alone = around is not None and line.line not in around.lines
                marked = (after[:1] or before[-1:]) if is_alone else (before[-1:] or after[:1])
            if not marked:
                message = f"`sb: {directive.keyword}` belongs on the line of a step"
                self.outline.errors.append(InputError(message, directive.place))
            for symbol in marked:
                placed.setdefault(symbol, []).append((directive, values))
        return placed

    def _display(self, display: Display) -> None:
        before = len(self.result.chains), len(self.result.skipped)
        rows: list[tuple[int, Relation]] = []
        inner = _innermost(display)
        stated = inner and (inner if inner.is_statement else inner.proves)
        theorem = self._theorem(stated) if stated else None
        theorem = theorem if stated is inner else None
        for statement in display.layout.statements:
            role = display.roles.get(id(statement), "")
            if any(other.premise is statement for other in display.layout.statements) and statement.premise is None:
                role = role or "premise of an implication"
            links = [
                n for n, at in enumerate(statement.relations) if statement.tokens[at].text in symbols.STEP_RELATIONS
            ]
            is_definition = role.startswith("definition")
            skipped = [
                n
                for n in links
                if role
                and (
                    not is_definition
                    or role == f"definition {n}"
                    or statement.tokens[statement.relations[n]].text in symbols.DEFINING
                )
            ]
            why = {"condition": "side condition", "remark": "remark"}.get(role, "definition" if is_definition else role)
            self.result.skipped += [(statement.tokens[statement.relations[n]].place, why) for n in skipped]
            if steps := [n for n in links if n not in skipped]:
                relations = self._chain(display, statement, steps)
                rows += [(statement.rows[n], relation) for n, relation in zip(steps, relations, strict=True)]
            if theorem and statement.relations and not role and len(links) < len(statement.relations):
                theorem.unchecked.append(display.place)
            if statement.role == "claim" and statement.relations and not display.is_inline:
                self.last_side = display.sides[id(statement)][-1]
        has_words = any(each.doubts for each in display.layout.statements if not display.roles.get(id(each)))
        if theorem and (has_words or any("$" in words for _, words in display.layout.intertext)):
            theorem.unchecked.append(display.place)
        if theorem:
            theorem.claims += [relation for _, relation in rows]
        for row, label in display.layout.labels:
            on_row = [relation for at, relation in rows if at == row] or [
                relation for at, relation in rows if at < row
            ][-1:]
            self.result.labels[label] = on_row if len(display.layout.labels) > 1 else [relation for _, relation in rows]
        if before == (len(self.result.chains), len(self.result.skipped)):
            marked = "marked `skip`" in display.roles.values()
            why = (
                display.problem.message
                if display.problem
                else "marked `skip`"
                if marked
                else "no equation or inequality"
            )
            self.result.skipped.append((display.place, why))
            if theorem and not marked and "hypothesis" not in display.roles.values():
                theorem.unchecked.append(display.place)

    def _identifier(self, place: Place) -> str:
        identifier = f"{Path(place.file).name}:{place.line}:{place.column}"
        while identifier in self.ids:
            identifier += "'"
        self.ids.add(identifier)
        return identifier

    def _chain(self, display: Display, statement: Statement, links: list[int]) -> list[Relation]:
        sides, doubts = list(display.sides[id(statement)]), [*statement.doubts]
        if not statement.sides[0] and self.last_side is not None and statement is display.layout.statements[0]:
            sides[0] = self.last_side
            doubts.append("its left side is taken from the display before")
        if statement.is_cut:
            sides[-1] = InputError("text after it may be part of the formula", statement.tokens[-1].place)
        entries, unsure = _conditions(statement)
        doubts += unsure
        held = [each for each in display.entries if not (each.is_inferred and _is_rebound(each, entries))]
        samples, stated = Samples(), held
        if not display.is_annotated:
            samples, held, sides = sampled(stated, sides, display.context.names)
        formulas = [side for side in sides if isinstance(side, Syntax)]
        values = [
            entry
            for at in statement.relations
            for _, given in self.marks.get(statement.tokens[at], ())
            for entry in given
        ]
        names = mentions(*formulas, *(entry.formula for entry in (*entries, *values)))
        context = display.context
        unread = _described(context)
        beside, entries = entries, [each for each in entries if not name_of(each.formula)]
        used, overridden = _relevant(
            [*held, *display.local.get(id(statement), ())], names | implied_names(formulas), unread
        )
        alphabets, used = surveyed(used, formulas, context.names, is_annotated=display.is_annotated)
        alphabets.taken += set(stated).difference(held)
        histories = self._conventions(display).histories
        alphabets.known += [each for each in adapted(used, histories) if each not in alphabets.known]
        unsettled = not_commuting(formulas, context, samples.stems)
        everything = [*formulas, *(part for entry in (*used, *entries) for part in entry.formulas)]
        kinds = alphabets.without_masses(kinds_of(everything, display.kinds | raised_together(formulas, context)))
        recalled = self.memory.recall(display, everything)
        signs = tuple(statement.tokens[at].text for at in statement.relations)
        has_arrays = (
            bool(recalled or unsettled)
            or not set(ARRAYS).isdisjoint(kinds.values())
            or any(map(shows_arrays, everything))
        )
        chancy = (may_be_random(names, context) | samples.moving) - samples.fixed
        reading = Reading(
            is_strict=False,
            is_annotated=display.is_annotated,
            document=in_bits(self._conventions(display), formulas),
            bare_letters=self.letters,
            usage=Usage() if display.is_annotated else self.outline.uses,
            mapping=frozenset(key for key in names if _may_be_function(key, context.name(key))),
            picked=frozenset(k for k, each in context.names.items() if each.is_fixed and _is_picked(each)),
            own=frozenset(context.own - {key for entry in used if entry.is_comment for key in entry.names})
            | self.vectors,
            fixed=frozenset(key for key, each in context.names.items() if each.is_fixed),
            chancy=frozenset() if display.is_annotated else chancy,
            samples=samples,
            sequences=self.sequences.among(display, formulas, used),
            ranges=self.sequences.ranges(display, self.outline.wording),
            outside=frozenset().union(*map(outside_operators, formulas)),
            kinds=kinds,
            alphabets=alphabets,
            has_arrays=has_arrays or not set(signs).isdisjoint(symbols.MATRIX_ORDERS),
            relations=signs,
            recalled=recalled,
            unsettled=unsettled,
            arrays={key: VECTOR if sort.is_vector else MATRIX for key, sort in recalled.items()},
            timed=(in_time := timed(used, everything)),
            maps=maps_in(context) if has_arrays else frozenset(),
            has_plain_norms=has_plain_norms(formulas),
            iterated=iterated(everything) if has_arrays else frozenset(),
        )
        reading.sequences |= {f"{stem} ·": True for stem in in_time}
        reader = ChainReader(
            Setting.settled([*used, *entries], formulas, reading, self.distinct), display, statement, overridden
        )
        relations, reach = [], reach_of(display, names, beside, reader.setting)
        if reader.setting.typing is not None:
            self.memory.learn(reader.setting.typing.inference)
        for n in links:
            symbol = statement.tokens[statement.relations[n]]
            relation = Relation(self._identifier(symbol.place), symbol.place, is_annotated=reading.is_annotated)
            relation.answers = tuple(each for each in used if each.answer)
            relation.is_inline, relation.reach = display.is_inline, reach
            relation.doubts += [*doubts, *display.doubts]
            left, sign, right = across_dots(sides, signs, n)
            reader.read(
                relation,
                symbol if sign == symbol.text else symbol.saying(sign),
                left,
                right,
                self.marks.get(symbol, []),
                display.layout.tags.get(statement.rows[n], ""),
            )
            if display.induction:
                suppose(relation, self._supposed(display.induction, display), display, reader.setting)
            relations.append(relation)
            self.stated_in[relation] = display
        inner = _innermost(display)
        self.result.chains.append(
            Chain(
                relations,
                display.place,
                display.frames[1],
                inner if inner and inner.is_statement else None,
                inner.proves if inner else None,
                tuple(display.references),
                display.is_goal or bool(statement.doubts),
                display.passage,
                tuple(display.titles),
                Written(display, statement, tuple(links), partial(self._reread, display, statement, self.last_side)),
            )
        )
        return relations

    def _supposed(self, induction: Induction, display: Display) -> list[tuple[Relation, Display]]:
        """The claims that an induction hypothesis is about. A theorem that has others, unread, gives none."""
        inner = _innermost(display)
        theorem = self.theorems.get(inner.proves) if inner and inner.proves else None
        claims = theorem.claims if theorem and not theorem.unchecked else []
        if induction.label and self.outline.labels.get(induction.label) is not (inner and inner.proves):
            claims = self.labels.get(induction.label, [])
        return [(each, self.stated_in[each]) for each in claims]

    def _reread(
        self, display: Display, original: Statement, last_side: Syntax | InputError | None, edited: Statement, link: int
    ) -> Relation:
        twin = copy(self)
        twin.result, twin.ids, twin.last_side = Paper(), set(), last_side
        twin.marks = {
            edited.tokens[new]: self.marks.get(original.tokens[old], [])
            for old, new in zip(original.relations, edited.relations, strict=True)
        }
        display = replace(
            display,
            layout=Layout([edited if each is original else each for each in display.layout.statements]),
            sides={id(edited): [parse_side(side, edited) for side in edited.sides]},
            local={id(edited): display.local.get(id(original), [])},
        )
        return twin._chain(display, edited, [link])[0]


def _innermost(display: Display) -> Frame | None:
    """The statement or the proof that it stands in."""
    frames = reversed(display.frames)
    return next((frame for frame in frames if frame.is_statement or frame.kind == "proof" or frame.proves), None)


def _relation_symbols(display: Display) -> list[Token]:
    return [each.tokens[at] for each in display.layout.statements if each.role == "claim" for at in each.relations]


def _is_rebound(entry: Entry, conditions: Sequence[Entry]) -> bool:
    """Whether a condition beside the display, such as "for all x", speaks of a new name."""
    if entry.target is not None:
        return any(each.free == {entry.defined_name} for each in conditions)
    is_range = len(entry.free) == 1 and not is_declaration(entry.formula)
    return any(
        replaces(each.formula, entry.formula) or (is_range and entry.free == {name_of(each.formula)} - COUNT_LETTERS)
        for each in conditions
    )


def _conditions(statement: Statement) -> tuple[list[Entry], list[str]]:
    """The hypotheses that the display itself states, and the doubts that come of those that cannot be read."""
    entries, doubts = [], []
    premises, premise = list[Statement](), statement.premise
    while premise is not None and not statement.is_equivalent and len(premises) < 20:
        premises, premise = [premise, *premises], premise.premise
    for condition in (*rejoined(statement.conditions), *(each.tokens for each in premises)):
        try:
            parts = as_hypotheses(parse_formula(condition))
            entries += [Entry(part, part.place, is_inferred=True, quote=unparse(part)) for part in parts]
        except InputError:
            doubts.append("a condition beside it could not be read")
    return entries, doubts
