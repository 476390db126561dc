"""Adds suspects, fixes and consequences to a paper's results. It changes no verdict."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ...language.definitions import expand
from ...language.statements import Step
from ...readers.latex.paper import Chain, Paper
from ...readers.latex.relations import Relation
from ..findings import Finding, Fix, Kind
from ..results import Result, Verdict
from .consequences import Reach, consequences, is_flagged
from .edits import Edit
from .evidence import Examiner, Lead
from .lines import Lines, Splice
from .reasons import Reasons
from .sources import Source

_FAILED = (Verdict.REFUTED, Verdict.GAP)
_OPEN = (Verdict.UNKNOWN, *_FAILED)
_MOST_PROOFS = 3  # for one step, of the edits from each screen
_CONVINCING = 8  # trials that the step itself passed


@dataclass(frozen=True)
class Questions:
    """What the search asks of the paper's check."""

    is_proved: Callable[[Relation, Relation], bool]  # an edited relation, in the place of the second
    failure: Callable[[Relation], Result | None]  # under all that is likely, if it has a witness there
    is_excused: Callable[[Relation], bool]  # it fails as read, and holds in a range that the author may mean
    users: Callable[[Relation], Sequence[Relation]]  # those whose proofs need it


@dataclass(frozen=True)
class _Mend:
    edit: Edit
    splice: Splice
    fix: Fix


def with_slips(paper: Paper, results: Mapping[Relation, Result], questions: Questions) -> dict[Relation, Result]:
    found = dict(results)
    lines = {chain: Lines(chain) for chain in paper.chains}
    reasons, reaches = Reasons(lines, paper.labels), dict[Relation, Reach]()

    def has_slip(chain: Chain) -> bool:
        return any(_is_slip(found[each]) for each in chain.relations if each in found)

    with np.errstate(all="ignore"):
        # A theorem comes after its proof, whose slips may explain its own.
        for chain in sorted(paper.chains, key=lambda chain: chain.statement_of is not None):
            unproved = [each for each in chain.relations if each in found and found[each].verdict in _OPEN]
            try:
                if unproved:
                    examiner = Examiner(lines[chain], reasons, has_slip)
                    reaches |= _ChainSearch(examiner, found, questions).run()
            except (ArithmeticError, LookupError, RecursionError, ValueError) as error:  # it costs only this chain
                fault = Finding(Kind.SEARCH_FAULT, text=repr(error))
                found[unproved[0]] = replace(found[unproved[0]], findings=(*found[unproved[0]].findings, fault))
    for chain in paper.chains:
        for relation in chain.relations:
            result = found.get(relation)
            if result and _is_slip(result) and not result.blamed:
                reach = reaches.get(relation, Reach.NOT_KNOWN)
                follow = consequences(paper, found, chain, relation, questions.users(relation), reach)
                found[relation] = replace(result, consequences=follow)
    return found


def _is_slip(result: Result) -> bool:
    return is_flagged(result) or result.verdict == Verdict.GAP


class _ChainSearch:
    def __init__(self, examiner: Examiner, results: dict[Relation, Result], questions: Questions) -> None:
        self.examiner, self.lines, self.results, self.questions = examiner, examiner.lines, results, questions
        self.chain: Chain = self.lines.chain

    @cached_property
    def source(self) -> Source:
        return Source(self.lines.statement.tokens, self.chain.start.file)

    def _verdict(self, n: int) -> Verdict | None:
        result = self.results.get(self.lines.relations[n]) if n in self.lines.relations else None
        return result.verdict if result else None

    def run(self) -> dict[Relation, Reach]:
        reaches = {}
        for n, relation in self.lines.relations.items():
            is_open = self._verdict(n) in _OPEN and self.lines.directions[n] is not None
            if is_open and not self.results[relation].blamed:
                reaches[relation] = self._examine(n, relation)
        return reaches

    def _examine(self, n: int, relation: Relation) -> Reach:
        result = self.results[relation]
        is_failed = result.verdict in _FAILED
        if not is_failed and self._has_held(relation):
            return Reach.NOT_KNOWN
        lead = self.examiner.lead(n)
        is_weak = lead is None or lead.evidence[0].kind == Kind.FAILS_EVERYWHERE  # a range could undo that
        if not is_failed and is_weak and self._is_excused(n, relation):
            return Reach.NOT_KNOWN
        edits = lead.edits if lead else self.examiner.mending(n) if is_failed else []
        mend = self._proved(n, edits)
        failure = result if is_failed else self.questions.failure(relation)
        hint = lead.edits[0] if lead and lead.edits and self._is_exact(n, lead) else None
        is_wanted = mend is None and (is_failed or hint is None)  # models would only find an exact edit again
        is_wanted &= self.lines.link(n) is not None
        if is_wanted and failure and failure.step and (is_failed or lead or _is_closed(relation, failure.step)):
            from .screening import Screen  # it loads the numeric lane

            screen = Screen(self.examiner, n, relation, failure.step, is_refuted=is_failed)
            if lead or is_failed:
                screened = [edit for edit, _ in screen.edits()]
                mend = self._proved(n, screened)
                hint = hint or (screened[0] if screened and not self.lines.directions[n] else None)
            elif screen.failures and self.lines.is_plain(n):
                tight = [
                    edit for edit, is_tight in screen.edits(partial(self.examiner.is_telling_alone, n)) if is_tight
                ]
                mend = self._proved(n, tight)
                lead = Lead(n, [Finding(Kind.FAILS_EVERYWHERE, number=screen.failures)]) if mend else None
        if not (lead or is_failed):
            return Reach.NOT_KNOWN
        best = mend or (self._spelt(hint) if hint else None)
        perhaps = [Finding(Kind.MAY_BE, fix=best.fix)] if best and not mend else []
        if is_failed:
            result = replace(result, findings=(*result.findings, *perhaps))
        elif lead:
            evidence = (*[Finding(Kind.ONE_EDIT)] * bool(mend), *lead.evidence, *perhaps)
            result = replace(result, suspect=evidence, witness=failure.witness if failure else None)
        self.results[relation] = replace(result, fix=mend.fix if mend else None)
        if best and self._blame(n, best, mend is not None, lead):
            return Reach.ITS_LINE
        line = best.edit.line if best else n + 1
        is_onward = line == len(self.lines.directions) or self._verdict(line) == Verdict.PROVED
        return Reach.ONWARD if is_onward else Reach.NOT_KNOWN

    def _is_excused(self, n: int, relation: Relation) -> bool:
        """An inequality that holds in a range that the author may mean. With opaque parts, it may only be undecided."""
        return bool(self.lines.directions[n]) and not relation.opaque and self.questions.is_excused(relation)

    def _has_held(self, relation: Relation) -> bool:
        """The reader's own terms met the claim in trials."""
        result = self.results[relation]
        if self.questions.is_excused(relation):
            return False
        return result.numeric.trials >= _CONVINCING and not self.questions.failure(relation) and not relation.opaque

    def _spelt(self, edit: Edit) -> _Mend | None:
        if (splice := self.lines.splice(edit)) is None:
            return None
        sketch = self.lines.sketches[edit.line]
        around = [part.span for part in reversed(sketch.along(edit.path))] if sketch and not edit.is_turn else []
        fix = self.source.fix(splice, around)
        return _Mend(edit, splice, fix) if fix else None

    def _is_proved(self, n: int, splice: Splice) -> bool:
        edited = self.lines.written.reread(splice.applied(self.lines.statement), n)
        return self.questions.is_proved(edited, self.lines.relations[n])

    def _proved(self, n: int, edits: Sequence[Edit]) -> _Mend | None:
        mends = (mend for edit in edits[: 2 * _MOST_PROOFS] if (mend := self._spelt(edit)))
        tried = (mend for _, mend in zip(range(_MOST_PROOFS), mends, strict=False))
        return next((mend for mend in tried if self._is_proved(n, mend.splice)), None)

    def _is_exact(self, n: int, lead: Lead) -> bool:
        """Whether its best edit does more than make the trials pass."""
        after = self.examiner.compared(n, lead.edits[0])
        is_equation = not self.lines.directions[n]
        return lead.is_exact or is_equation or lead.edits[0].is_turn or bool(after and after.is_identity)

    def _blame(self, n: int, mend: _Mend, is_proved: bool, lead: Lead | None) -> bool:
        """Marks the other relation beside the edited line. Returns whether the edit proves both."""
        other = n - 1 if mend.edit.line == n else n + 1
        if mend.edit.is_turn or self._verdict(other) not in (Verdict.UNKNOWN, Verdict.PROVED, *_FAILED):
            return False
        relation = self.lines.relations[other]
        result, is_mended = self.results[relation], self._is_proved(other, mend.splice)
        is_shared = is_mended or (result.verdict == Verdict.UNKNOWN and self.examiner.effect(n, mend.edit) > 1)
        is_shared |= (
            result.verdict == Verdict.UNKNOWN and lead is not None and lead.evidence[0].kind == Kind.CHAIN_CLOSES
        )
        if is_shared and result.verdict != Verdict.PROVED and not result.fix and not result.suspect:
            before = self.examiner.compared(other)
            if result.verdict in _FAILED or (before and not before.holds):
                self.results[relation] = replace(result, blamed=self.lines.relations[n].place)
        return is_mended and is_proved


def _is_closed(relation: Relation, step: Step) -> bool:
    """Whether the reader knows all its operations, and hypotheses tie each name of one side to the other side."""
    if relation.blobs or relation.unknowns or step.claim.op not in ("eq", "le", "lt", "ge", "gt"):
        return False
    left, right = (expand(side).free for side in step.claim.args)
    tied = (term.free for term in step.given if len(term.free) > 1 or term.op not in ("le", "lt", "ge", "gt", "ne"))
    return not (left ^ right).difference(*tied)
