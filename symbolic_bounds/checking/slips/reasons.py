"""What the paper says elsewhere that a step may be using: definitions, cited results, and earlier lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...language.errors import Place
from ...readers.latex.paper import Chain
from ...readers.latex.relations import Relation
from ...readers.latex.syntax.hypotheses import Entry
from .lines import Lines
from .parts import BINDERS, Part, number
from .sketches import Sketcher, Usage

_NEARBY = 8  # chains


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

    def instances(self, line: Part) -> Iterator[tuple[Part, Part]]:
        """The parts of the line that it speaks of, each with what it gives for that."""
        for _, part in line.walk():
            values: dict[str, Part] = {}
            if part.op != "group" and (part.key == self.old.key or _match(self.old, part, self.general, values)):
                yield part, _filled(self.new, values)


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


def _stated(lines: Lines, is_general: bool, is_named: bool, has_slip: bool) -> Iterator[Reason]:
    for first, direction, last in lines.spans():
        old, new = lines.sketches[first], lines.sketches[last]
        if old and new and (first == 0 or last == first + 1) and lines.guessed.isdisjoint((first, last)):
            place = lines.statement.tokens[lines.statement.relations[last - 1]].place
            for ours, way, theirs in ((old, direction, new), (new, -direction, old)):
                if ours.heads:
                    general = _names(ours, theirs) if is_general and ours.size > 1 else frozenset()
                    yield Reason(ours, way, theirs, place, general, is_named, has_slip)
