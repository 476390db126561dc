"""A run arranged as its reader meets it: theorems, their displays, and the lines of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from string import ascii_lowercase

from ...checking.findings import Finding, Kind
from ...checking.results import Result, Run, Verdict
from ...deriving.tidying import tidy
from ...language.binding import substitute
from ...language.display import opened
from ...language.exhibits import Slip
from ...language.signatures import COMPARISONS
from ...language.statements import Block, Derivation, Fact, Step
from ...language.terms import BASE, Term
from ...library import catalogue
from .prose import Link, capitalised

NUMBERED = re.compile(r"(?i)^(theorem|lemma|corollary|proposition|remark|example|claim)\s+\d[\d.]*[:,]?\s*")
_LONE = "lone claim"
STANDINGS = {
    "proved": "The kernel accepted a proof, definedness included.",
    "conditional": "Proved, but from results that are not.",
    "tested": "No proof was found, and no counterexample either.",
    "assumed": "Taken as given by the author.",
    "unknown": "Could not be read, evaluated or finished.",
    "gap": "A side is undefined, or a condition fails, at a point that meets the hypotheses.",
    "refuted": "False at a certified point that meets the hypotheses.",
}


def letters() -> Iterator[str]:
    """a to z, then aa."""
    return ("".join(word) for length in count(1) for word in product(ascii_lowercase, repeat=length))


def slug(identifier: str) -> str:
    """Safe in a file name, a URL and a label, and different for different ids."""
    return re.sub(r"[^A-Za-z0-9._]|^\.", lambda found: f"-{ord(found[0]):x}-", identifier)


def standing_of(result: Result) -> str:
    """The verdict, unless something beneath it is weaker."""
    return "conditional" if result.verdict == Verdict.PROVED and result.rests_on else result.verdict.value


def relation_of(claim: Term) -> tuple[Term, bool] | None:
    """The comparison that a claim is, and whether it holds only almost surely."""
    surely = claim.op == "ae" and claim.args[1] == BASE
    core = opened(claim.args[:1])[1][0] if surely else claim
    return (core, surely) if core.op in COMPARISONS and core.args[0].sort.is_numeric else None


def is_substitution(step: Step) -> bool:
    """Whether its claim is that of its only reason at some values, as `Chain.substitute` writes it."""
    if len(step.reasons) != 1 or (fact := step.reasons[0].result) is None or not step.reasons[0].values:
        return False
    values = dict(step.reasons[0].values)
    put = {name: values[name.name] for name in fact.claim.free if name.name in values}
    return (
        all(name.sort.is_numeric and value.sort.is_numeric for name, value in put.items())
        and substitute(fact.claim, put) == step.claim
    )


def _tidied(block: Block) -> list[Step]:
    """The line that a substitution wrote is no author's, and is shown simplified."""
    first, *rest = block.steps
    if not (block.is_chain and first.claim.op in COMPARISONS and is_substitution(first)):
        return [first, *rest]
    assert first.reasons[0].result is not None
    written = set(first.reasons[0].result.claim.subterms())
    left, right = (tidy(side, written.__contains__) for side in first.claim.args)
    if rest and rest[0].claim.op in COMPARISONS:
        if right == rest[0].claim.args[1]:
            return [first, *rest]
        rest[0] = replace(rest[0], claim=rest[0].claim.with_args((right, rest[0].claim.args[1])))
    return [replace(first, claim=first.claim.with_args((left, right))), *rest]


@dataclass(frozen=True)
class Line:
    step: Step
    result: Result
    label: str = ""  # the author's number, or else a letter

    @cached_property
    def relation(self) -> Term | None:
        found = relation_of(self.step.claim)
        return found[0] if found else None

    @property
    def is_sound(self) -> bool:
        return self.result.verdict == Verdict.PROVED and not self.result.rests_on

    @property
    def standing(self) -> str:
        return standing_of(self.result)


@dataclass(frozen=True)
class Display:
    lines: tuple[Line, ...]
    local: tuple[Term, ...] = ()  # hypotheses beside the theorem's

    @property
    def almost_surely(self) -> bool:
        return any(line.relation is not None and line.step.claim.op == "ae" for line in self.lines)

    @property
    def is_summary(self) -> bool:
        """Whether it only joins the ends of a chain."""
        return len(self.lines) == 1 and bool(self.lines[0].step.context)


@dataclass(frozen=True)
class Entry:
    """A theorem with its proof, or a lone claim."""

    derivation: Derivation
    statement: Line
    displays: tuple[Display, ...]

    @property
    def id(self) -> str:
        return self.statement.step.id

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for display in self.displays for line in display.lines)

    @property
    def group(self) -> str:
        """`paper`, for a theorem whose id is `paper.1`. A group shares a report."""
        return self.id.partition(".")[0] if "." in self.id.strip(".") and self.derivation.kind != _LONE else "report"

    @property
    def name(self) -> str:
        return self.derivation.title or self.id

    @property
    def heading(self) -> str:
        title, kind = self.derivation.title, capitalised(self.derivation.kind.replace(_LONE, "claim"))
        return capitalised(title) or f"{kind} {self.id}"

    @property
    def remarks(self) -> list[str]:
        """Without the slips, which go with the errata."""
        return [remark for remark in self.derivation.remarks if not isinstance(remark, Slip)]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(free.name for step in self.derivation.steps for free in step.as_fact().variables)


class Outline:
    def __init__(self, run: Run) -> None:
        self.run = run
        stated = (theorem.result for theorem in run.theorems)
        self.results = {result.id: result for result in (*stated, *run.cited, *run.results)}
        self._by_step = {id(result.step): result for result in run.results}
        self.theorems = [self.entry(derivation) for derivation in run.derivations]
        inside = {id(line.result) for entry in self.theorems for line in (entry.statement, *entry.lines)}
        self.others = [result for result in run.results if id(result) not in inside]
        self.claims = [self.entry(Derivation(result.step, kind=_LONE)) for result in self.others if result.step]
        self.homes = {line.step.id: entry for entry in self.entries for line in (entry.statement, *entry.lines)}
        self.lines = {line.step.id: line for entry in self.entries for line in (entry.statement, *entry.lines)}
        self._cited = {
            reason.name: reason.result
            for result in self.results.values()
            for reason in (result.step.reasons if result.step else ())
            if reason.result is not None
        }

    @property
    def entries(self) -> list[Entry]:
        return self.theorems + self.claims

    @property
    def asked(self) -> list[Entry]:
        """Without the results that are in the run only because others rest on them."""
        beneath = {name for result in self.run.results for name in result.rests_on}
        return self.theorems + [entry for entry in self.claims if entry.id not in beneath]

    def entry(self, derivation: Derivation) -> Entry:
        spare, shared = letters(), set(derivation.conclusion.given)
        tags = {step.tag for step in derivation.steps}

        def display(block: Block) -> Display:
            labels = (step.tag or next(letter for letter in spare if letter not in tags) for step in block.steps)
            lines = tuple(
                Line(shown, self._result(step), label)
                for step, shown, label in zip(block.steps, _tidied(block), labels, strict=True)
            )
            return Display(lines, tuple(term for term in block.steps[0].given if term not in shared))

        conclusion = derivation.conclusion
        return Entry(
            derivation,
            Line(conclusion, self._result(conclusion), conclusion.tag),
            tuple(map(display, derivation.blocks)),
        )

    def _result(self, step: Step) -> Result:
        found = self._by_step.get(id(step)) or self.results.get(step.id)
        if found and found.step and (found.step.claim, found.step.hypotheses) == (step.claim, step.hypotheses):
            return found
        return Result(step.id, step.place, Verdict.UNKNOWN, step, findings=(Finding(Kind.NOT_CHECKED),))

    def link(self, name: str, within: Entry | None = None) -> Link:
        """How to speak of a result or a fact."""
        if home := self.homes.get(name):
            line = self.lines[name]
            if line is home.statement:
                return Link(name, home.name)
            return Link(
                name, f"({line.label})" if home is within or line.step.tag else f"({line.label}) of {home.name}"
            )
        if name not in self.results and (fact := catalogue.facts().get(name)):
            return Link(name, fact.title or name, is_fact=True)
        step = self.results[name].step if name in self.results else None
        title = self._cited[name].title if name in self._cited else ""
        return Link(name, title or (f"({step.tag})" if step and step.tag else name))

    def fact(self, name: str) -> Fact | None:
        """The statement of a result that a step cites."""
        return self._cited.get(name) or (self.lines[name].step.as_fact() if name in self.lines else None)

    def cited_by(self, entry: Entry) -> list[str]:
        """The other theorems that its proof uses."""
        cited = (name for line in (entry.statement, *entry.lines) for name in line.result.cites)
        homes = (self.homes[name].id for name in cited if name in self.homes)
        return [name for name in dict.fromkeys(homes) if name != entry.id]

    def supporting(self, entries: list[Entry]) -> list[Fact]:
        """The results that their proofs cite, and that are proved outside the report."""
        sound = {result.id for result in self.run.cited if standing_of(result) == "proved"} - self.homes.keys()
        names = (name for entry in entries for line in (*entry.lines, entry.statement) for name in line.result.cites)
        return [self._cited[name] for name in dict.fromkeys(names) if name in sound and name in self._cited]

    def facts_in(self, entries: list[Entry]) -> list[Fact]:
        """The library facts that carry their steps, in order of first use."""
        results = (line.result for entry in entries for line in (*entry.lines, entry.statement))
        names = (use.name for result in results for use in result.explanation.reasons)
        return [
            catalogue.facts()[name]
            for name in dict.fromkeys(names)
            if name not in self.results and name in catalogue.facts()
        ]
