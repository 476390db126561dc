"""Tries a new line of a hypotheses file on a paper: which steps it touches, and whether it may be believed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from ...language.definitions import expand
from ...language.errors import InputError
from ...language.plain import to_plain
from ...language.statements import Step, paper_step
from ...language.terms import Term, conjunction, conjuncts, node, number, variable
from ...readers.latex import read_paper
from ...readers.latex.paper import Paper
from ...readers.latex.relations import Relation
from ...readers.latex.tex.tokens import read_source
from ..findings import Kind
from ..results import Result, Verdict
from ..selection import Selection
from ..steps.effort import DEEP, with_effort
from .asking import JudgeSteps
from .policy import FAILED
from .scheduling import Pace, checked
from .selecting import selected

_ORDERS = ("eq", "ne", "le", "lt", "ge", "gt")
_LOGIC = ("and", "or", "not", "implies", "iff")


class Flaw(Enum):
    IDLE = auto()  # it bears on no step, or proves none of those that it should
    SPOILS = auto()  # with it a step can no longer be read, or is no longer proved
    CONTRADICTS = auto()
    RESTATES = auto()


@dataclass(frozen=True)
class Outcome:
    flaw: Flaw | None = None
    at: Result | None = None  # the step at which the flaw shows
    changed: tuple[Result, ...] = ()  # the steps that have a new verdict


class Trial:
    """A checked paper, to which lines are added one by one. Each is tried together with those that were kept."""

    def __init__(
        self,
        path: Path,
        judge_steps: JudgeSteps,
        *,
        root: Path | None = None,
        main: Path | None = None,
        hypotheses: Path | None = None,
        only: Selection | None = None,
        pace: Pace | None = None,
    ) -> None:
        self._path, self._root, self._main, self._judge_steps, self._pace = path, root, main, judge_steps, pace
        self._lines = [read_source(hypotheses)] if hypotheses else []
        self.paper = read_paper(path, root=root, main=main, hypotheses=hypotheses)
        self.wanted = selected(self.paper, path, only) if only else self.paper.relations
        self.check = checked(self.paper, judge_steps, pace, self.wanted if only else None)
        self.results = {relation.id: result for relation, result in self.check.results.items()}

    def add(self, line: str, *, to_prove: Sequence[str] = ()) -> Outcome:
        """Keeps the line unless it has a flaw. Raises InputError if it has no meaning.

        With `to_prove`, it has to prove one of those steps, and may fault none.
        """
        paper = self._read([*self._lines, line])
        before, after = ({each.id: each for each in reading.relations} for reading in (self.paper, paper))
        touched = [each for name, each in after.items() if name in before and _steps(each) != _steps(before[name])]
        lost = [each for name, each in before.items() if each.variants and not (name in after and after[name].variants)]
        if lost:
            self._settle(lost[:1])
            return Outcome(Flaw.SPOILS, self.results[lost[0].id])
        if not touched or (to_prove and not self._helps([each for each in touched if each.id in to_prove])):
            return Outcome(Flaw.IDLE)
        self._settle([before[each.id] for each in touched])
        for relation in touched:
            if flaw := self._flaw(before[relation.id], relation):
                return Outcome(flaw, self.results[relation.id])
        results = checked(paper, self._judge_steps, self._pace, touched).results
        changed = [
            results[each]
            for each in touched
            if each.id in self.results and results[each].verdict != self.results[each.id].verdict
        ]
        if spoilt := [each for each in changed if self.results[each.id].verdict == Verdict.PROVED]:
            return Outcome(Flaw.SPOILS, spoilt[0])
        if to_prove and (faulted := [each for each in changed if each.verdict in FAILED]):
            return Outcome(Flaw.SPOILS, faulted[0])
        if to_prove and not any(each.verdict == Verdict.PROVED for each in changed):
            return Outcome(Flaw.IDLE)
        self._lines.append(line)
        self.paper = paper
        self.results |= {relation.id: result for relation, result in results.items()}
        return Outcome(changed=tuple(changed))

    def _settle(self, relations: Sequence[Relation]) -> None:
        """A line can reach beyond the part of the paper that was checked."""
        if missing := [each for each in relations if each.id not in self.results]:
            results = checked(self.paper, self._judge_steps, self._pace, missing).results
            self.results |= {relation.id: result for relation, result in results.items()}

    def _helps(self, relations: Sequence[Relation]) -> bool:
        """A glance that spares most candidates the full trial."""
        steps = (each.step for relation in relations for each in relation.open_variants[:1])
        effort = replace(DEEP, is_for_proof=True)
        return any(self._judge_steps([with_effort(step, effort)])[0].verdict == Verdict.PROVED for step in steps)

    def _read(self, lines: Sequence[str]) -> Paper:
        with TemporaryDirectory(prefix="symbolic-bounds-") as folder:
            file = Path(folder, "hypotheses")
            file.write_text("\n".join(lines), encoding="utf-8")
            try:
                return read_paper(self._path, root=self._root, main=self._main, hypotheses=file)
            except InputError as error:
                raise InputError(error.message) from None

    def _judged(self, given: Sequence[Term], claim: Term) -> Result:
        return self._judge_steps([with_effort(paper_step("a trial", dict.fromkeys(given), claim), DEEP)])[0]

    def _is_impossible(self, given: Sequence[Term]) -> bool:
        result = self._judged(given, node("lt", number(1), number(0)))
        return result.verdict == Verdict.PROVED or any(each.kind == Kind.CONTRADICTION for each in result.findings)

    def _flaw(self, old: Relation, new: Relation) -> Flaw | None:
        meanings = _definitions(new)
        if any(meanings.get(name, meaning) != meaning for name, meaning in _definitions(old).items()):
            return Flaw.CONTRADICTS
        # A comment overrides the text, so the old hypotheses are not all among the new.
        held = [term for each in old.variants[:1] for term in each.step.given if term not in old.presupposed]
        if self._is_impossible([*held, *new.variants[0].step.given]) and not self._is_impossible(held):
            return Flaw.CONTRADICTS
        if self.results[old.id].verdict == Verdict.PROVED:
            return None
        known = {term for each in old.variants for term in each.step.given}
        claims = {expand(each.step.claim) for each in old.variants}
        for step in (each.step for each in new.open_variants):
            added = [term for term in step.given if term not in known and term not in new.presupposed]
            claim = expand(step.claim)
            is_defined_so = claim not in claims and claim.op in _ORDERS and _are_one(claim, claims)
            if is_defined_so or self._restates([expand(each) for each in added], claim, held):
                return Flaw.RESTATES
        return None

    def _restates(self, added: Sequence[Term], claim: Term, held: Sequence[Term]) -> bool:
        """Whether the step is one of them, an instance of one, or follows by moving terms and scaling alone.

        Equivalence would be too wide a test: `eta <= 1/L` is a real hypothesis of `L*eta**2 <= eta`.
        """
        parts = [part for each in added for part in conjuncts(each)]
        if any(_is_instance(part, claim) for each in parts for part in _conclusions(each)):
            return True
        if claim.op not in _ORDERS or not all(side.sort.is_numeric for side in claim.args):
            return False
        # The range of one name says something else than a comparison of two expressions.
        parts = [each for each in parts if not (_is_range(each) and all(side.free for side in claim.args))]
        atoms: dict[Term, Term] = {}
        if (
            parts
            and self._judged([_linear(conjunction(parts), atoms)], _linear(claim, atoms)).verdict == Verdict.PROVED
        ):
            return True
        for each in (each for each in parts if each.op in _ORDERS and each.args[0].sort.is_numeric):
            for left, right in (each.args, each.args[::-1]) if each.free == claim.free else ():
                same = node("eq", left - right, claim.args[0] - claim.args[1])
                if self._judged(held, same).verdict == Verdict.PROVED:
                    return True
        return False


def _steps(relation: Relation) -> list[tuple[tuple[Term, ...], Term]]:
    steps: Iterator[Step] = (each.step for each in relation.variants)
    return [(step.given, expand(step.claim)) for step in steps]


def _definitions(relation: Relation) -> dict[str, str]:
    """What each defined name in it stands for, as written, so that a new sort or an inner definition is no change."""
    terms = (term for each in relation.variants[:1] for term in (each.step.claim, *each.step.given))
    named = (part for term in terms for part in term.subterms() if part.op == "named" and not part.loose)
    return {to_plain(part): to_plain(part.args[0]) for part in named}


def _are_one(claim: Term, before: set[Term]) -> bool:
    """Whether a definition has turned one side into the other, which it has left as it was."""
    left, right = claim.args
    return left == right and any(left in each.args for each in before)


def _is_range(term: Term) -> bool:
    return term.op in _ORDERS and any(a.op == "var" and not b.free for a, b in (term.args, term.args[::-1]))


def _conclusions(term: Term) -> Iterator[Term]:
    """What it asserts under its quantifiers and conditions."""
    if term.op == "and":
        yield from (part for each in term.args for part in _conclusions(each))
    elif term.op in ("forall", "lam", "implies"):
        yield from _conclusions(term.args[-1])
    else:
        yield term
        if mirrored := {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt", "eq": "eq"}.get(term.op):
            yield node(mirrored, *term.args[::-1])


def _is_instance(pattern: Term, term: Term) -> bool:
    if pattern.op == "bound" or pattern == term:
        return True
    is_stronger = (pattern.op, term.op) in (("lt", "le"), ("gt", "ge"), ("eq", "le"), ("eq", "ge"))
    is_alike = (is_stronger or pattern.op == term.op) and pattern.data == term.data
    return is_alike and len(pattern.args) == len(term.args) and all(map(_is_instance, pattern.args, term.args))


def _linear(term: Term, atoms: dict[Term, Term]) -> Term:
    """With a new name for each part that is no sum and no multiple."""
    is_scaled = (term.op == "mul" and sum(bool(each.free) for each in term.args) < 2) or (
        term.op == "div" and not term.args[1].free
    )
    is_scalar = all(each.sort.is_numeric for each in term.args)
    if term.op in _LOGIC or (is_scalar and (term.op in (*_ORDERS, "num", "add", "sub", "neg") or is_scaled)):
        return term.with_args(_linear(each, atoms) for each in term.args)
    atom = atoms.setdefault(term, variable(f"part{len(atoms)}"))
    return atom if term.sort.is_numeric else node("gt", atom, number(0))
