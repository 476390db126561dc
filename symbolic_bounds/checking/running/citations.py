"""What each result rests on.

A citation stands for a step only when the id, the hypotheses and the claim are all the same. A cited statement that no
step has is an assumption.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

from ...language.statements import Derivation, Fact, Step
from ...language.terms import Term
from ...language.theorems import Theorem
from ...library.declaring import Lemma
from ..findings import Finding, Kind
from ..outcome import as_good_as_weakest
from ..results import InternalError, Result, Verdict

Statement: TypeAlias = tuple[str, tuple[Term, ...], Term]


def _stated(step: Step) -> Statement:
    return step.id, step.hypotheses, step.claim


def cited_facts(step: Step) -> list[Fact]:
    return [*(reason.result for reason in step.reasons if reason.result is not None), *step.context]


class _Index:
    """Steps by their statement; a theorem's own entry comes with its derivation."""

    def __init__(self, entries: Iterable[Derivation | Step]) -> None:
        self.found: dict[Statement, list[Derivation | Step]] = defaultdict(list)
        for entry in entries:
            if isinstance(entry, Derivation):
                self.found[_stated(entry.conclusion)].append(entry)
            for step in entry.steps[:-1] if isinstance(entry, Derivation) else [entry]:
                self.found[_stated(step)].append(step)


def _live_derivations() -> list[Derivation]:
    """A citation holds only a statement, so the proof is looked for among all the theorems that exist."""
    gc.collect()
    theorems = (
        value for value in gc.get_objects() if issubclass(type(value), Theorem) and not isinstance(value, Lemma)
    )
    return [theorem.derivation() for theorem in theorems if hasattr(theorem, "fact")]  # one may be half built


def _library() -> Mapping[str, Fact]:
    from ...library.catalogue import facts

    return facts()


class Citations:
    """The steps that were asked for, then all that they may cite, at any depth. Steps are known by their position."""

    def __init__(self, entries: Sequence[Derivation | Step], neighbours: Iterable[Derivation] = ()) -> None:
        self.steps: list[Step] = []
        self.parts: dict[int, list[int]] = {}  # the steps of each theorem
        self._positions: dict[int, int] = {}
        self._cited: list[dict[str, list[int]]] = []
        self._assumptions: dict[Statement, Step] = {}
        self._indexes = [_Index(entries), _Index(neighbours)]
        self.positions = [self._add(entry) for entry in entries]
        self.asked = len(self.steps)
        while len(self._cited) < len(self.steps):
            step = self.steps[len(self._cited)]
            cited: dict[str, list[int]] = defaultdict(list)
            for fact in cited_facts(step):
                cited[fact.name] += [self._add(source)[-1] for source in self._sources(fact, step)]
            self._cited.append(dict(cited))

    def _add(self, entry: Derivation | Step) -> list[int]:
        steps = entry.steps if isinstance(entry, Derivation) else [entry]
        for step in steps:
            if self._positions.setdefault(id(step), len(self.steps)) == len(self.steps):
                self.steps.append(step)
        positions = [self._positions[id(step)] for step in steps]
        if isinstance(entry, Derivation):
            self.parts[positions[-1]] = positions[:-1]
        return positions

    def _sources(self, fact: Fact, citing: Step) -> Sequence[Derivation | Step]:
        statement = (fact.name, fact.given, fact.claim)
        for index in self._indexes:
            if statement in index.found:
                return index.found[statement]
        if len(self._indexes) == 2:
            self._indexes.append(_Index(_live_derivations()))
            return self._sources(fact, citing)
        if (known := _library().get(fact.name)) and (known.name, known.given, known.claim) == statement:
            return []
        assumption = Step(fact.name, fact.given, fact.claim, place=citing.place, note=fact.title, assumed=True)
        return [self._assumptions.setdefault(statement, assumption)]

    def link(self, judged: Sequence[Result]) -> tuple[list[Result], set[int]]:
        """The results with `rests_on` and `axioms` filled at any depth, and the positions that the asked ones need."""
        results = list(judged)
        needs = {position: self._needs(position, result) for position, result in enumerate(results)}
        needed = _reachable(range(self.asked), needs.__getitem__)
        circular = _break_cycles(needs)
        for position in circular:
            if results[position].verdict == Verdict.PROVED:
                findings = (Finding(Kind.CIRCULAR),)
                results[position] = replace(results[position], verdict=Verdict.UNKNOWN, findings=findings, proof=None)
        weak: dict[int, set[int]] = {}
        for position in TopologicalSorter(needs).static_order():
            below = needs[position]
            weak[position] = {other for other in below if results[other].verdict != Verdict.PROVED}
            weak[position].update(*(weak[other] for other in below))
            result = results[position]
            unproved = [results[other] for other in sorted(weak[position])]
            untraced = [name for name in result.cites if name not in self._cited[position] and name not in _library()]
            inherited = [name for other in below for name in results[other].rests_on]
            result = replace(
                result,
                rests_on=tuple(dict.fromkeys([*(other.id for other in unproved), *inherited, *untraced])),
                axioms=tuple(sorted({*result.axioms}.union(*(results[other].axioms for other in below)))),
                trusted=tuple(sorted({*result.trusted}.union(*(results[other].trusted for other in below)))),
            )
            if result.verdict == Verdict.REFUTED and result.cites and not result.rests_on and position not in circular:
                raise InternalError(f"{result.id} follows from proved results, and yet {result.message}")
            results[position] = as_good_as_weakest(result, unproved) if position in self.parts else result
        return results, needed

    def _needs(self, position: int, result: Result) -> list[int]:
        used = [other for name in result.cites for other in self._cited[position].get(name, ())]
        # A step printed in error does not count against a theorem, unless the theorem is declared to fail as well.
        counts_errata = bool(self.steps[position].erratum)
        parts = [part for part in self.parts.get(position, ()) if counts_errata or not self.steps[part].erratum]
        return list(dict.fromkeys(used + parts))


def _reachable(starts: Iterable[int], successors: Callable[[int], Iterable[int]]) -> set[int]:
    seen, stack = set(), list(starts)
    while stack:
        if (position := stack.pop()) not in seen:
            seen.add(position)
            stack.extend(successors(position))
    return seen


def _break_cycles(needs: dict[int, list[int]]) -> set[int]:
    """Finds the positions that need themselves, and removes their edges to one another."""
    try:
        TopologicalSorter(needs).prepare()
    except CycleError:
        circular = {position for position in needs if position in _reachable(needs[position], needs.__getitem__)}
        for position in circular:
            needs[position] = [other for other in needs[position] if other not in circular]
        return circular
    return set()
