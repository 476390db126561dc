"""One relation symbol as steps: its readings, what they took for granted, and why to doubt a counterexample."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, product
from typing import Any

from ...language import notation
from ...language.definitions import expand
from ...language.errors import InputError, Place
from ...language.sorts import REAL, function_sort
from ...language.statements import Reason, Step, lone_claim
from ...language.terms import INFINITY, OMEGA, Term, conjunction, node
from ..declarations import as_integers, family_ranges
from ..syntax import Syntax
from . import symbols
from .asymptotics import CONSTANT, sufficient
from .directives import Directive
from .displays import Statement
from .formulas import parse_formula, unparse
from .hypotheses import Entry
from .kinds import COMPLEX, label
from .linear import DIMENSION, laws_of_norms
from .names import mentions, name_of
from .prose import PROPERTIES, SHAPES
from .reading import TooIntricate
from .roles import Display
from .setting import Built, Setting, counting_names
from .tokens import Token

MAX_READINGS = 8
# What the reading of some notation takes for granted, by the start of the name of its unknown operation.
_GRANTS = {
    **dict.fromkeys(("⟨coordinates", "⟨dimension", "⟨matrix", "⟨transpose", "⟨trace"), "vectors and matrices as real"),
    **dict.fromkeys(("⟨member", "⟨range", "⟨size"), "sums, sizes and suprema over sets as finite"),
    **dict.fromkeys(("⟨weight", "⟨normalised"), "measures as non-negative and σ-finite"),
}


@dataclass(frozen=True)
class Variant:
    """One honest reading of a relation."""

    step: Step
    choices: tuple[str, ...] = ()


@dataclass(eq=False)
class Relation:
    """One relation symbol. Without `variants` it could not be read, and `problem` says why."""

    id: str
    place: Place
    text: str = ""
    variants: list[Variant] = field(default_factory=list)
    problem: str = ""
    is_annotated: bool = False  # a `given` is in scope
    is_asymptotic: bool = False  # its variants are stronger than it is
    inferred: tuple[Term, ...] = ()  # those of the hypotheses that no comment states
    in_prose: tuple[Term, ...] = ()  # conditions in the text, on names that comments speak for
    opaque: dict[Term, str] = field(default_factory=dict)  # the names that stand for parts of unknown meaning
    notes: list[str] = field(default_factory=list)  # what else the reading took for granted
    doubts: list[str] = field(default_factory=list)  # why a counterexample may not be one
    names: frozenset[str] = frozenset()
    cites: list[tuple[str, tuple[tuple[str, Term], ...]]] = field(default_factory=list)  # `by \eqref`, with values
    advice: list[str] = field(default_factory=list)  # directives that would settle a doubt

    @property
    def blobs(self) -> list[str]:
        """The parts that stand for their text, so that their structure is not seen."""
        return [text for symbol, text in self.opaque.items() if symbol.name[0] == "⟦"]

    @property
    def unknowns(self) -> list[str]:
        """The operations of which nothing is known but their arguments."""
        return [text for symbol, text in self.opaque.items() if not symbol.name.startswith(("⟦", *_GRANTS))]

    def undetermined(self, step: Step) -> list[str]:
        """The opaque parts that one side depends on freely, so that no proof of the step can exist."""
        if step.claim.op not in ("eq", "le", "lt", "ge", "gt"):
            return []
        left, right = map(expand, step.claim.args)
        free = left.free ^ right.free
        free = free.difference(*(hypothesis.free for hypothesis in step.given if not _is_sign(hypothesis)))
        if step.claim.op != "eq":
            free &= _unbounded(left) | _unbounded(right)
            free = free.difference(*(hypothesis.free for hypothesis in step.given))
        lone = (each for each in free if each in self.opaque and _count(each, left) + _count(each, right) == 1)
        return sorted(self.opaque[each] for each in lone)


def _count(symbol: Term, term: Term) -> int:
    """What occurs twice may cancel."""
    return 0 if symbol not in term.free else sum(_count(symbol, arg) for arg in term.args) if term.args else 1


def _is_sign(hypothesis: Term) -> bool:
    return hypothesis.op == "ge" and hypothesis.args[0].op == "var"


def _unbounded(side: Term) -> set[Term]:
    """The names and functions that enter it through sums, products and means alone."""
    if side.op == "var":
        return {side}
    if side.op in ("div", "app", "sum", "E", "lam", "named"):
        return _unbounded(side.args[0])
    return set().union(*map(_unbounded, side.args)) if side.op in ("add", "neg", "mul") else set()


class ChainReader:
    def __init__(self, setting: Setting, display: Display, statement: Statement, overridden: list[Entry]) -> None:
        self.setting, self.display, self.statement, self.overridden = setting, display, statement, overridden
        self.alternatives: dict[frozenset[tuple[str, int]], Setting] = {frozenset(): setting}
        self.rewritten: list[Syntax] = []  # a setting remembers each side by its id, so these must stay alive

    def read(
        self,
        relation: Relation,
        symbol: Token,
        left: Syntax | InputError,
        right: Syntax | InputError,
        marks: list[tuple[Directive, list[Entry]]],
        tag: str,
    ) -> None:
        try:
            if isinstance(left, InputError) or isinstance(right, InputError):
                raise left if isinstance(left, InputError) else right  # type: ignore[misc]
            relation.text, relation.names = (
                f"{unparse(left)} {symbol.text} {unparse(right)}",
                frozenset(mentions(left, right)),
            )
            if exact := sufficient(left, symbol.text, right, self.setting.scope.names):
                left, symbol, right, relation.is_asymptotic = exact[0], symbol.saying(exact[1]), exact[2], True
                relation.notes.append(f"the constant that is left unsaid as {CONSTANT}")
                self.rewritten += [left, right]
            if symbol.text not in symbols.COMPARISONS:
                raise InputError(f"`{symbol.text}` is not an exact relation between numbers", symbol.place)
            step, met = self._step(self.setting, relation, symbol, left, right)
        except (TooIntricate, RecursionError):
            relation.problem = "the formula is nested too deeply"
            return
        except InputError as error:
            relation.problem = error.message + (
                f" (line {error.place.line}, column {error.place.column})" if error.place and error.place.line else ""
            )
            if undefined := re.match(r"`(\\[A-Za-z]+)` is not defined", error.message):
                relation.advice.append(f"read {undefined[1]}{{#1}} as ...")
            return
        self._describe(relation, step, left, right)
        relation.doubts += self._unstated_properties(step)

        def build(setting: Setting) -> Step:
            is_same = setting.hypotheses == self.setting.hypotheses and not self.statement.is_equivalent
            if is_same and all(_term(setting, side) == _term(self.setting, side) for side in (left, right)):
                return step
            return self._step(setting, relation, symbol, left, right)[0]

        steps = self._readings(relation, step, met, build)
        options = self._marked(relation, marks, step)
        tag = tag if re.fullmatch(r"[\w.*']{1,8}", tag) and not tag.isalpha() else ""
        relation.variants = [Variant(replace(each.step, tag=tag, **options), each.choices) for each in steps]

    def _readings(
        self, relation: Relation, first: Step, met: dict[str, tuple[str, ...]], build: Callable[[Setting], Step]
    ) -> list[Variant]:
        """One step for each combination of the choices that make a difference to it."""

        def under(choices: dict[str, int]) -> Step:
            key = frozenset((text, n) for text, n in choices.items() if n)
            try:
                if key not in self.alternatives:
                    self.alternatives[key] = self.setting.choosing(dict(key))
                return build(self.alternatives[key])
            except InputError:
                return first

        tried = list(islice(met, MAX_READINGS))
        open_texts = [text for text in tried if any(under({text: n}) != first for n in range(1, len(met[text])))]
        combinations = list(islice(product(*(range(len(met[text])) for text in open_texts)), MAX_READINGS + 1))
        if len(combinations) > MAX_READINGS or len(tried) < len(met):
            relation.doubts.append("it has too many readings to try")
        variants: dict[Step, Variant] = {}
        for combination in combinations[:MAX_READINGS]:
            choices = dict(zip(open_texts, combination, strict=True))
            step = under(choices) if any(combination) else first
            variants.setdefault(step, Variant(step, tuple(met[text][n] for text, n in choices.items())))
        return list(variants.values())

    def _step(
        self, setting: Setting, relation: Relation, symbol: Token, left: Syntax, right: Syntax
    ) -> tuple[Step, dict[str, tuple[str, ...]]]:
        sides = []
        for formula in (left, right):
            built = setting.side(formula)
            if not isinstance(built, Built):
                raise built
            sides.append(built)
        terms = [side.term for side in sides]
        _require_real(setting, (left, right), terms)
        if terms[0].sort.is_numeric != terms[1].sort.is_numeric and symbol.text == "=":
            written = (left, right)[terms[0].sort.is_numeric]
            raise written.error(f"`{unparse(written)}` is not a number, and the other side is")
        claim = node(symbols.COMPARISONS[symbol.text], *terms)
        if self.statement.is_equivalent and self.statement.premise is not None:
            if len(self.statement.relations) > 1:
                raise InputError("a chain on one side of `\\iff` is not checked", symbol.place)
            claim = notation.iff(setting.builder.term(parse_formula(self.statement.premise.tokens)), claim)
        stated = _connected(setting.hypotheses, claim)
        ranges = family_ranges([term for _, term in stated], claim)
        norms = _side_conditions(setting, conjunction([claim, *(term for _, term in stated)]), claim)
        counts = set().union(*map(counting_names, (claim, *(term for _, term in stated))))
        given = [as_integers(term, counts) for term in (*(term for _, term in stated), *ranges, *norms)]
        if setting is self.setting:
            relation.inferred = tuple(
                as_integers(term, counts) for term in (*(t for entry, t in stated if entry.is_inferred), *ranges)
            )
            relation.notes += [f"{each.name} as an integer" for each in sorted(counts, key=lambda each: each.name)]
            relation.in_prose = tuple(as_integers(term, counts) for term in self._overridden if term not in given)
        step = lone_claim(relation.id, dict.fromkeys(given), as_integers(claim, counts), relation.place)
        return step, setting.met | sides[0].met | sides[1].met

    @cached_property
    def _overridden(self) -> list[Term]:
        if not self.overridden:
            return []
        setting = Setting([*self.setting.entries, *self.overridden], (), self.setting.reading, self.setting.distinct)
        return [term for entry, term in setting.hypotheses if entry in self.overridden]

    def _describe(self, relation: Relation, step: Step, left: Syntax, right: Syntax) -> None:
        """Says what the reading took for granted, and why a counterexample to it may be none to the paper."""
        setting, reading = self.setting, self.setting.reading
        free = _reach(step.claim, step.given)
        parts = list(step.claim.subterms())
        operators = {part.data.name if part.op == "named" else part.op for part in parts}
        operators |= {"mass"} if any(each.startswith("P_") for each in operators) else set()
        relation.opaque = {
            symbol: unparse(written) for symbol, written in reading.opaque.items() if symbol in step.claim.free
        }
        ordered = sorted((symbol for symbol in reading.opaque if symbol in free), key=lambda each: each.name[0] == "⟨")
        hidden = list(dict.fromkeys(unparse(reading.opaque[symbol]) for symbol in ordered))
        relation.notes += dict.fromkeys(
            text for start, text in _GRANTS.items() if any(symbol.name.startswith(start) for symbol in relation.opaque)
        )
        relation.doubts += [f"it is not known what `{text}` is" for text in hidden[:2]]
        functions = [
            name_of(written)
            for symbol, written in reading.opaque.items()
            if symbol in step.claim.free
            and symbol.name.rstrip("_") == name_of(written)
            and symbol.sort == function_sort(REAL, REAL)
        ]
        relation.advice += [f"let {each}(x) = ..." for each in functions]
        undeclared: list[str] = []
        for each in sorted(free - reading.opaque.keys(), key=lambda each: each.name):
            guess = reading.guesses.get(each.name) or reading.guesses.get(each.name + "_")
            if guess == each.sort:
                kind = _kind(each)
                relation.notes.append(f"{each.name} as {kind[1]}")
                undeclared += [each.name] if kind[0] != "sequence" else []
                relation.advice += [f"given {kind[0]}({each.name})"] if kind[0] else []
        relation.doubts += [f"nothing declares {', '.join(undeclared)}"] if undeclared else []
        for op, text in reading.conventions.items():
            if op in operators:
                relation.notes.append(text)
                relation.doubts += (
                    [f"it was read with {text}"]
                    if op in ("limit", "hellinger2", "mass", "legendre", "legendre_inverse")
                    or not relation.is_annotated
                    else []
                )
        shown = {part.data.name for part in parts if part.op == "named"}
        relation.notes += [
            f"{key} as defined on line {entry.place.line}"
            for key, entry in setting.definitions.items()
            if key in shown and not entry.is_comment
        ]
        relation.doubts += [
            f"the definition of {key} is taken from the text"
            for key, entry in setting.definitions.items()
            if key in shown and entry.is_inferred and entry.place.line < self._nearby()
        ]
        names = {each.name for each in free} | shown | relation.names - ({"e", "pi"} - self.display.named.keys())
        names |= {key for key, entry in setting.definitions.items() if entry.is_inferred and entry.names & names}
        commented = {name for entry in setting.entries if entry.is_comment for name in entry.names}
        spoken = commented.union(*(entry.names for entry in setting.entries if entry not in setting.unread))
        unsure = {name: place for name, place in self.display.described.items() if name not in commented}
        unsure |= {name: entry.place for entry in setting.unread for name in entry.names - commented}
        if not relation.is_annotated:
            unsure = {name: place for name, place in self.display.named.items() if name not in spoken} | unsure
            relation.doubts += _doubts_from_form(step, left, right, is_alone=len(self.statement.relations) == 1)
        relation.doubts += [
            f"line {unsure[name].line} says more about {name}" for name in sorted(names & unsure.keys())
        ][:3]

    def _unstated_properties(self, step: Step) -> list[str]:
        """The text calls a random variable or a function of the step independent, convex..., and no hypothesis does."""
        abstract = {free.name: free for free in step.claim.free if free.sort.kind == "function"}
        doubts = {}
        for (name, word), place in self.display.properties.items():
            stem = next((key for key in (name, name.partition("_")[0]) if key in abstract), None)
            if stem is None or (abstract[stem].sort.domain.kind == "outcome") == (word in SHAPES):
                continue
            if not any(part.op in PROPERTIES[word] for hypothesis in step.given for part in hypothesis.subterms()):
                doubts[word] = f"line {place.line} says “{word}” of {name}, and no hypothesis does"
        return list(doubts.values())

    def _nearby(self) -> int:
        """The first line of the environment, or of the passage, that the display stands in."""
        starts = [frame.place.line for frame in self.display.frames if frame.kind]
        return min(starts, default=self.display.place.line - 15)

    def _marked(self, relation: Relation, marks: list[tuple[Directive, list[Entry]]], step: Step) -> dict[str, Any]:
        reasons = []
        counts = {notation.real(each.name) for each in step.claim.free if each.sort.kind == "integer"}
        for directive, entries in marks:
            values = tuple(
                (self.setting.scope.key(e.defined_name), as_integers(self.setting.builder.term(e.formula), counts))
                for e in entries
            )
            cited = (
                re.split(r"\s+with\s+", directive.text, maxsplit=1, flags=re.IGNORECASE)[0]
                if directive.keyword == "by"
                else ""
            )
            for labels in re.findall(r"\\\w*ref\s*\{(.*?)\}", cited):
                relation.cites += [(label.strip(), values) for label in labels.split(",")]
            for words in re.split(r",|\band\b", re.sub(r"(\w+[ ~])?\(?\\\w*ref\s*\{.*?\}\)?", "", cited)):
                if spelt := re.sub(r"[\s-]+", "_", words.strip(" .").lower()):
                    reasons.append(Reason(spelt, values))
        return {"reasons": tuple(reasons), "assumed": any(directive.keyword == "assume" for directive, _ in marks)}


def _require_real(setting: Setting, sides: tuple[Syntax, Syntax], terms: list[Term]) -> None:
    """Raises at what the reading would settle by itself, since it takes each unknown to be real and finite."""
    reading = setting.reading
    if COMPLEX in reading.kinds.values():
        for part in (part for side in sides for part in side.walk() if reading.kinds.get(label(part)) == COMPLEX):
            raise part.error(f"`{unparse(part)}` is complex, and only real numbers are read")
    for side, term, other in zip(sides, terms, terms[::-1], strict=True):
        if other in (INFINITY, -INFINITY) and not term.free.isdisjoint(reading.opaque):
            raise side.error(f"it is not known whether the parts of `{unparse(side)}` are finite")


def _term(setting: Setting, side: Syntax) -> Term | None:
    built = setting.side(side)
    return built.term if isinstance(built, Built) else None


def _kind(guessed: Term) -> tuple[str, str]:
    """The declaration that would say so, and the words for it."""
    sort = guessed.sort
    if sort.kind == "law":
        return "distribution", "a probability law"
    if sort.result.kind == "proposition":
        return "event", "an event"
    if sort.domain.kind == "outcome":
        return ("random", "a random variable") if sort.result.is_numeric else ("", "a sequence of random variables")
    return "sequence", "a sequence"


def _reach(claim: Term, hypotheses: Sequence[Term]) -> set[Term]:
    """The claim's names, and those that hypotheses tie to them at any remove."""
    reached, count = set(claim.free), 0
    while count < len(reached):
        count = len(reached)
        reached.update(*(term.free for term in hypotheses if not term.free.isdisjoint(reached)))
    return reached


def _connected(hypotheses: list[tuple[Entry, Term]], claim: Term) -> list[tuple[Entry, Term]]:
    """Every comment's hypothesis, and those from the text that bear on the claim."""
    reached = _reach(claim, [term for _, term in hypotheses])
    return [(entry, term) for entry, term in hypotheses if not entry.is_inferred or not term.free.isdisjoint(reached)]


def _side_conditions(setting: Setting, statement: Term, claim: Term) -> list[Term]:
    """A vector has a coordinate, an opaque size is not negative, and a supremum over an unknown set is finite."""
    found = [DIMENSION >= 1] if DIMENSION in statement.free else []
    found += laws_of_norms(claim) if found else []
    for symbol, written in setting.reading.opaque.items():
        if (
            symbol.name[0] == "⟦"
            and symbol in statement.free
            and symbol.sort.is_numeric
            and written.text in ("‖‖", "||")
        ):
            found.append(symbol >= 0)
    if setting.reading.opaque:
        closed = (part for part in claim.subterms() if not part.loose and OMEGA not in part.free)
        found += [notation.finite(part) for part in closed if part.op in ("sup", "inf") and _is_over_members(part)]
    return found


def _is_over_members(extreme: Term) -> bool:
    return any(free.name.startswith("⟨member") for free in extreme.args[0].free)


def _doubts_from_form(step: Step, left: Syntax, right: Syntax, *, is_alone: bool) -> list[str]:
    """Without comments, some relations look like a fact about particular quantities, not about all numbers."""
    claim = step.claim
    if any(not free.sort.is_numeric for free in claim.free):
        return ["what the text says of its random variables, laws and functions is not read"]
    if claim.op not in symbols.COMPARISONS.values():
        return []
    ours, theirs = (side.free for side in claim.args)
    linked = any(len(term.free) > 1 and not term.free.isdisjoint(ours ^ theirs) for term in step.given)
    if claim.op == "eq" and any(
        part.kind == "num" and "." in part.text for side in (left, right) for part in side.walk()
    ):
        return ["its decimals may be rounded"]
    if claim.op == "ne" or (claim.op == "eq" and ours != theirs and (is_alone or not linked)):
        return ["it may be an equation that fixes a name, rather than an identity"]
    if not linked and (
        not (ours <= theirs or theirs <= ours)
        or (ours != theirs and any(side.op in ("var", "num") for side in claim.args) and not step.given)
    ):
        return ["it may be a condition on its names, rather than true of all values"]
    return []
