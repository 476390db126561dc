"""What the paper says elsewhere that a step may be using: definitions, cited results, and earlier lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...language.errors import Place
from ...readers.latex.paper import Chain
from ...readers.latex.relations import Relation
from ...readers.latex.syntax.displays import Statement
from ...readers.latex.syntax.hypotheses import Entry
from .lines import DIRECTIONS, Lines, side_spans
from .parts import BINDERS, Part, number
from .sketches import Sketcher, Usage, parsed

_NEARBY = 8  # chains
_WAYS = {"eq": 0, "le": 1, "lt": 1, "ge": -1, "gt": -1}


@dataclass(frozen=True)
class Reason:
    """`old` is at most, equal to or at least `new`, as `direction` is 1, 0 or -1."""

    old: Part
    direction: int
    new: Part
    place: Place
    general: frozenset[str] = frozenset()  # the names that may take other values
    is_named: bool = False  # the text cites it, or it is the other end of a theorem and its proof
    has_slip: bool = False  # in its own chain, so a step that departs from it may be right
    is_premise: bool = False  # it stands before the step's `\implies`

    def instances(self, line: Part) -> Iterator[tuple[Part, Part]]:
        """The parts of the line that it speaks of, each with what it gives for that."""
        for _, part in line.walk():
            values: dict[str, Part] = {}
            if part.op != "group" and (part.key == self.old.key or _match(self.old, part, self.general, values)):
                yield part, _filled(self.new, values)

    def __call__(self, part: Part) -> Part | None:
        """What it gives for that very part."""
        values: dict[str, Part] = {}
        return _filled(self.new, values) if _match(self.old, part, self.general, values) else None

    @property
    def is_formula(self) -> bool:
        """Whether it defines a function of its arguments by arithmetic alone."""
        is_explicit = all(part.op != "unknown" or "(" not in part.text for _, part in self.new.walk())
        return self.old.op == "unknown" and "(" in self.old.text and bool(self.general) and is_explicit


def _match(pattern: Part, part: Part, general: frozenset[str], values: dict[str, Part]) -> bool:
    pattern, part = pattern.bare, part.bare
    if pattern.op == "name" and pattern.text in general:
        return values.setdefault(pattern.text, part).key == part.key
    if (pattern.op, pattern.text, len(pattern.args)) != (part.op, part.text, len(part.args)):
        return False
    return all(_match(ours, theirs, general, values) for ours, theirs in zip(pattern.args, part.args, strict=True))


def _filled(pattern: Part, values: Mapping[str, Part]) -> Part:
    if pattern.op == "name":
        return values.get(pattern.text, pattern)
    if pattern.op in BINDERS:
        values = {name: value for name, value in values.items() if name != pattern.args[1].text}
    return Part(pattern.op, tuple(_filled(arg, values) for arg in pattern.args), pattern.text) if values else pattern


def _names(old: Part, new: Part) -> frozenset[str]:
    """Those that can be replaced throughout. An `X` cannot where there is also an `X^+` or an `X_i`."""
    found = frozenset(each.text for _, each in old.walk() if each.op == "name")
    stems = {re.split(r"[_^(']", each.text)[0] for _, each in new.walk() if each.op == "unknown"}
    return frozenset() if old.bare.op == "name" else found - stems - {"e", "pi"}


def norms_by_entries(sides: Sequence[Part]) -> list[Reason]:
    """The norm of a vector whose entries a sum beside it runs over."""
    found = []
    parts = [part for side in sides for _, part in side.walk()]
    for fold in (part for part in parts if part.op == "fold" and part.text != "int"):
        for _, entry in fold.args[0].walk():
            if entry.op != "unknown" or not entry.args or entry.args[0].key != fold.args[1].key:
                continue
            name = entry.text.replace("_(", "(") if "_(" in entry.text else entry.text.removesuffix("_")
            whole = Part("unknown" if entry.args[1:] else "name", entry.args[1:], name)
            size = Part("call", (entry,), "abs")
            for norm in (part for part in parts if part.op == "norm" and part.args[0].key == whole.key):
                body, kind = {"": (Part("pow", (size, number(2))), "sum"), "1": (size, "sum")}.get(
                    norm.text, (size, "max")
                )
                total = Part("fold", (body, *fold.args[1:]), kind)
                if norm.text in ("", "1", "\\infty"):
                    found.append(Reason(norm, 0, total if norm.text else Part("call", (total,), "sqrt"), Place()))
    return found


class Reasons:
    def __init__(self, lines: Mapping[Chain, Lines], labels: Mapping[str, Sequence[Relation]]) -> None:
        self.lines, self.labels = lines, labels
        self.order = {chain: position for position, chain in enumerate(lines)}
        self.chains = list(lines)
        self.chain_of = {relation: chain for chain in lines for relation in chain.relations}
        firsts = (each.sketches[0] for each in lines.values() if each.directions[0] == 0)
        # What some equation may define, so that it is not free of the other names.
        self.bound = frozenset(first.bare.text for first in firsts if first and first.bare.op in ("name", "unknown"))
        self._defined: dict[Entry, Reason] = {}
        self._assumed: dict[Entry, list[Reason]] = {}

    def assumptions(self, lines: Lines) -> list[Reason]:
        """The comparisons that are in force, the latest first."""
        display = lines.written.display
        entries = [each for each in (*display.entries, *display.possible) if not (each.target or each.is_plain)]
        for entry in entries:
            if entry not in self._assumed:
                formula, sketcher = entry.formula, Sketcher((), Usage.of([entry.formula]))
                self._assumed[entry] = []
                if formula.kind == "compare" and formula.text in _WAYS:
                    old, new = map(sketcher.sketch, formula.parts)
                    if old.size + new.size > 3:  # a mere range is seldom what a step is tight at
                        self._assumed[entry].append(Reason(old, _WAYS[formula.text], new, entry.place))
        return [reason for entry in reversed(entries) for reason in self._assumed[entry]]

    def around(self, chain: Chain, results: Iterable[Reason]) -> list[Reason]:
        """All that a step may follow from, or be a form of, once each."""
        lines = self.lines[chain]
        premise = lines.statement.premise
        found = [replace(each, is_premise=True) for each in _unclaimed(premise, lines.usage)] if premise else []
        found += [*results, *reversed(self.definitions(lines)), *self.assumptions(lines)]
        unique: dict[frozenset[int], Reason] = {}
        for reason in found:
            unique.setdefault(frozenset((reason.old.key, reason.new.key)), reason)
        return list(unique.values())

    def definitions(self, lines: Lines) -> list[Reason]:
        display = lines.written.display
        entries = [*display.entries, *display.possible, *display.local.get(id(lines.statement), ())]
        return [self._definition(entry) for entry in entries if entry.target and not entry.is_plain]

    def _definition(self, entry: Entry) -> Reason:
        if entry not in self._defined:
            assert entry.target is not None
            sketcher = Sketcher((), Usage.of([entry.target, entry.formula]))
            old, new = sketcher.sketch(entry.target), sketcher.sketch(entry.formula)
            self._defined[entry] = Reason(old, 0, new, entry.place, _names(old, new))
        return self._defined[entry]

    def restatements(self, chain: Chain) -> Iterator[Reason]:
        """The claims of the theorem that it proves, or what the proof of its theorem shows."""
        for other in self.chains:
            if (chain.proof_of and other.statement_of is chain.proof_of) or (
                chain.statement_of and other.proof_of is chain.statement_of and not other.is_tentative
            ):
                yield from _stated(self.lines[other], False, True, False)

    def results(self, chain: Chain, has_slip: Callable[[Chain], bool]) -> Iterator[Reason]:
        labels = [*chain.references, *(label for relation in chain.relations for label, _ in relation.cites)]
        cited = dict.fromkeys(self.chain_of[each] for label in labels for each in self.labels.get(label, ()))
        at = self.order[chain]
        nearby = [
            other
            for other in self.chains[max(at - 4 * _NEARBY, 0) : at]
            if (other.section, other.proof_of, other.passage) == (chain.section, chain.proof_of, chain.passage)
            and not other.statement_of
        ][-_NEARBY:]
        proof = (
            [other for other in self.chains[at:] if other.proof_of is chain.statement_of] if chain.statement_of else []
        )
        for other in dict.fromkeys([*cited, *proof[::-1], *nearby[::-1]]):
            if other is not chain and not other.is_tentative and (other.statement_of or chain) is not chain.proof_of:
                yield from _stated(
                    self.lines[other], other in cited, (other in cited or other in proof), has_slip(other)
                )


def _unclaimed(statement: Statement, usage: Usage) -> Iterator[Reason]:
    """The links of a statement that may be no chain, and its two ends."""
    formulas = [parsed(statement.tokens, span) for span in side_spans(statement)]
    sides = [formula and Sketcher((), usage).sketch(formula) for formula in formulas]
    ways = [DIRECTIONS.get(statement.tokens[at].text) for at in statement.relations]
    for first, last in dict.fromkeys([(0, len(ways)), *((n, n + 1) for n in range(len(ways)))]):
        old, new, between = sides[first], sides[last], set(ways[first:last]) - {0}
        if old and new and first < last and len(between) < 2 and None not in between:
            yield Reason(old, next(iter(between), 0) or 0, new, statement.tokens[statement.relations[last - 1]].place)


def _stated(lines: Lines, is_general: bool, is_named: bool, has_slip: bool) -> Iterator[Reason]:
    for first, direction, last in lines.spans():
        old, new = lines.sketches[first], lines.sketches[last]
        if old and new and (first == 0 or last == first + 1) and lines.guessed.isdisjoint((first, last)):
            place = lines.statement.tokens[lines.statement.relations[last - 1]].place
            for ours, way, theirs in ((old, direction, new), (new, -direction, old)):
                if ours.heads:
                    general = _names(ours, theirs) if is_general and ours.size > 1 else frozenset()
                    yield Reason(ours, way, theirs, place, general, is_named, has_slip)
