"""Why a step holds, or fails, in words. All of it is read off the result."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from ...checking.results import Result, Use, Verdict, Witness
from ...language.definitions import expand
from ...language.sorts import OUTCOME
from ...language.statements import Fact
from ...language.terms import Term, as_term
from ...library import catalogue
from .outline import Entry, Line, Outline
from .prose import Binding, Code, Link, Part, Prose, capitalised, each, listing, sentence, separated
from .quoting import quoted
from .refolding import Refolder

_MOST_NAMED, _SHORT_CONDITION = 3, 8
_TRUSTED = {"z3": "Z3's polynomial arithmetic", "arb": "Arb's enclosures"}


class Detail(StrEnum):
    TERSE = "terse"  # the names of the facts
    NORMAL = "normal"  # with their numeric parameters
    FULL = "full"  # with every substitution and side condition


@dataclass(frozen=True)
class Application:
    """One fact as a step used it, in the author's notation."""

    link: Link
    fact: Fact | None
    instance: Term
    values: tuple[Binding, ...]
    conditions: tuple[tuple[Term, Prose], ...]

    @property
    def is_famous(self) -> bool:
        """A routine fact's letters mean nothing to a reader; those of a theorem with a name are conventional."""
        return self.fact is None or not self.link.text.islower()


class Reasons:
    def __init__(self, outline: Outline, entry: Entry) -> None:
        self.outline, self.entry = outline, entry
        self._applied_as: dict[tuple[Use, ...], list[Application]] = {}

    @cached_property
    def refolded(self) -> Refolder:
        return Refolder([term for step in self.entry.derivation.steps for term in (step.claim, *step.hypotheses)])

    def link(self, name: str) -> Link:
        return self.outline.link(name, self.entry)

    def applications(self, line: Line) -> list[Application]:
        if line.result.uses not in self._applied_as:
            self._applied_as[line.result.uses] = [self._application(use) for use in dict.fromkeys(line.result.uses)]
        return self._applied_as[line.result.uses]

    def _application(self, use: Use) -> Application:
        link = self.link(use.name)
        if link.text == use.name and use.title:
            link = Link(use.name, use.title)
        values = (Binding(name, self.refolded(value)) for name, value in use.values)
        is_own = self.outline.homes.get(use.name) is self.entry  # a step shares the theorem's hypotheses
        shared = set(map(expand, self.entry.statement.step.hypotheses)) if is_own else set()
        conditions = ((self.refolded(term), self._why(why)) for term, why in use.conditions if term not in shared)
        return Application(
            link,
            catalogue.facts().get(use.name) if link.is_fact else None,
            self.refolded(use.instance),
            tuple(value for value in values if value.value.op != "var" or value.value.name != value.name.name),
            tuple((condition, why) for condition, why in conditions if condition.free),
        )

    def _why(self, why: str) -> Prose:
        if why in self.outline.results:
            return ["see ", self.link(why)]
        wording = (
            "by the signs of its parts" if why == "signs" else f"see {why}" if why.startswith("(") else f"by {why}"
        )
        return [wording] if why else []

    def chief(self, line: Line) -> list[Application]:
        """One use of each fact that the author cites, or else of the outermost few."""
        firsts: dict[str, Application] = {}
        for found in self.applications(line):
            firsts.setdefault(found.link.text, found)
        asked = tuple(reason.name for reason in line.step.reasons)
        chosen = [found for found in firsts.values() if found.link.id.startswith(asked)] or [*firsts.values()][
            :_MOST_NAMED
        ]
        # "linearity" says nothing beside "linearity of expectation".
        return [one for one in chosen if not any(f"{one.link.text} " in other.link.text for other in chosen)]

    def grounds(self, line: Line, detail: Detail = Detail.NORMAL) -> Prose:
        """What completes "by ...". Empty when the proof needed nothing that has a name."""
        if line.result.verdict != Verdict.PROVED:
            return each(self.link(reason.name) for reason in line.step.reasons if reason.name != "numerically")
        applied = self.applications(line) if detail == Detail.FULL else self.chief(line)
        shown = {found.link.id for found in applied}
        items: list[Prose] = [
            [self.link(name)] for name in line.result.cites if name not in shown and name not in catalogue.facts()
        ]
        items += [self._applied(found, detail) for found in applied]
        items.sort(key=lambda item: (len(item) > 1, self._place(item[0])))
        return separated(items, "; and by ") if detail == Detail.FULL and len(applied) > 1 else listing(items)

    def _place(self, part: Part) -> int:
        """Steps are named in the order of the proof, and before anything else."""
        own = [line.step.id for line in self.entry.lines]
        return own.index(part.id) if isinstance(part, Link) and part.id in own else len(own)

    def _applied(self, found: Application, detail: Detail) -> Prose:
        values = [
            value for value in found.values if detail == Detail.FULL or (found.is_famous and _is_parameter(value))
        ]
        prose: Prose = [found.link]
        if values and detail != Detail.TERSE and self.outline.homes.get(found.link.id) is not self.entry:
            prose += [" with ", *each(values)]
        if found.conditions and detail == Detail.FULL:
            prose += [", since ", *each(dict.fromkeys(condition for condition, _ in found.conditions))]
        return prose

    def side_conditions(self, line: Line) -> Prose:
        """Grouped by why they hold. A long premise of a fact that only carries the step is no side condition."""
        chief = self.chief(line)
        groups: dict[tuple[Part, ...], dict[Term, None]] = {}
        for found in self.applications(line):
            for condition, why in found.conditions:
                if condition.depth <= _SHORT_CONDITION or (found in chief and found.is_famous):
                    groups.setdefault(tuple(why), {})[condition] = None
        return separated(([*each(terms), *([" (", *why, ")"] if why else [])] for why, terms in groups.items()), "; ")

    def hypotheses_used(self, line: Line) -> list[Term]:
        """The equations and inequalities between several things that a step leans on, as opposed to mere signs."""
        used = {expand(term) for term in line.result.hypotheses_used}
        return [term for term in line.step.given if expand(term) in used and (term.op == "eq" or term.depth > 3)]

    def because(self, line: Line, detail: Detail = Detail.NORMAL) -> Prose:
        """A whole sentence without its full stop; empty when there is nothing to say."""
        if grounds := self.grounds(line, detail):
            return ["By " if line.result.verdict == Verdict.PROVED else "The reason given is ", *grounds]
        if line.result.verdict != Verdict.PROVED:
            return []
        used = self.hypotheses_used(line)
        return ["Because ", *each(used)] if used else ["By algebra and the definitions"]

    def resting(self, result: Result) -> Prose:
        """The unproved results beneath one, each with its verdict."""
        verdicts = {name: found.verdict.value for name in result.rests_on if (found := self.outline.results.get(name))}
        return listing([self.link(name), f" ({verdicts.get(name, 'not checked')})"] for name in result.rests_on)

    def axioms(self, result: Result) -> Prose:
        titles = {self.link(name).text: self.link(name) for name in result.axioms}
        return separated(([link] for link in titles.values()), "; ")


def _is_parameter(value: Binding) -> bool:
    return value.name.sort.is_numeric and value.value.depth <= 7


def trusted(result: Result) -> Prose:
    return each(_TRUSTED.get(name, name) for name in result.trusted)


def rounded(number: str | None, digits: int = 2) -> tuple[str, int] | None:
    """A number's leading digits and its power of ten, which is 0 when it reads well without one."""
    from mpmath import isfinite, mpf, nstr

    try:
        value = mpf((number or "").replace("oo", "inf"))
    except (ValueError, ZeroDivisionError):
        return None
    if not isfinite(value):
        return None
    figures, _, exponent = nstr(value, digits, min_fixed=-4, max_fixed=max(digits, 5)).partition("e")
    return figures.removesuffix(".0"), int(exponent or 0)


def trials(line: Line) -> str:
    return line.result.numeric.describe()


def slack_name(line: Line) -> str:
    return "largest difference" if line.relation is not None and line.relation.op == "eq" else "smallest slack"


def _assignment(names: Mapping[str, Term], key: str, value: str) -> Prose:
    """One entry of a witness, or of an example: a number as mathematics, and anything else as it is typed."""
    shown = separated(([names.get(part.strip(), part.strip())] for part in key.split(",")), ", ")
    if key in names and names[key].sort.is_numeric and re.fullmatch(r"-?\d{1,12}(/[1-9]\d{0,11}|\.\d{1,12})?", value):
        return [Binding(names[key], as_term(Decimal(value) if "." in value else Fraction(value)))]
    is_random = "," in key or (key in names and names[key].sort.parts[:1] == (OUTCOME,))
    return [*shown, " with the law " if is_random else " = ", Code(value)]


def assignments(variables: Iterable[Term], values: Mapping[str, str]) -> Prose:
    names = {name.name: name for name in variables}
    items = [_assignment(names, key, value) for key, value in values.items()]
    return separated(items, "; " if any(len(item) > 1 for item in items) else ", ")


def counterexample(result: Result) -> Prose:
    witness = result.witness or Witness({})
    values = assignments(result.step.as_fact().variables if result.step else (), witness.values)
    sides = [
        f"the {side} side is {value}" for side, value in (("left", witness.left), ("right", witness.right)) if value
    ]
    prose: Prose = ["Take ", *values, ". "] if values else []
    if result.verdict == Verdict.GAP and witness.left and witness.right:  # the sides are those of a condition
        sides = [f"the condition compares {witness.left} with {witness.right}"]
    return prose + ([f"{'Then' if values else 'Here'} {' and '.join(sides)}."] if sides else [])


def findings(result: Result, link: Callable[[str], Link] | None = None) -> Prose:
    """The result's message and its witness. A message may quote the witness, which is then said only once.

    With `link`, which names the facts in the message, its formulas become terms.
    """
    message, witness = result.message, result.witness
    if witness:
        items = (f"{re.escape(name)} [~=] {re.escape(value)}(?![\\d/])" for name, value in witness.values.items())
        item = "|".join(["the witness", *items])
        message = re.sub(f" at ({item})(, ({item}))*", "", message)
        message = message.replace(f": the left side is {witness.left} and the right side is {witness.right}", "")
    if not message.strip() or (link and witness and message == "it fails"):
        return counterexample(result)
    said: Prose = quoted(message, result.step, link) if link and result.step else [message]
    first = said[0]
    if isinstance(first, str | Link):
        said[0] = capitalised(first) if isinstance(first, str) else replace(first, text=capitalised(first.text))
    if isinstance(last := said[-1], str):
        said[-1] = last.rstrip()
    stop = "" if isinstance(last, str) and sentence(last) == last.strip() else "."
    return [*said, f"{stop} ", *counterexample(result)]
