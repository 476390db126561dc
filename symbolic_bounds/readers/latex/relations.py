"""One relation symbol as steps: its readings, what they took for granted, and why to doubt a counterexample."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from ...language import notation
from ...language.definitions import expand
from ...language.display import spine
from ...language.errors import InputError, Place
from ...language.sorts import INTEGER, REAL, function_sort
from ...language.statements import Reason, Step, paper_step
from ...language.terms import INFINITY, Term, conjunction, node, variable
from ..declarations import as_integers, family_ranges
from ..syntax import Syntax
from .document.roles import Display
from .elaborate.arrays import defined as arrays
from .elaborate.arrays.sketches import erased
from .elaborate.finite import vanishing
from .elaborate.presupposed import is_grant, presupposed
from .elaborate.reading import Ambiguity, Nature, TooIntricate
from .elaborate.sample_table import COORDINATE
from .elaborate.setting import Built, Setting, UndefinedCommand, counting_names
from .elaborate.variants import Standing, Variant, variants_of
from .generality import Reach
from .possible import (
    Possible,
    has_moments,
    possible_context,
    require_discrete,
    require_no_dependence,
    require_no_tie,
    unread_text,
)
from .syntax.asymptotics import sufficient
from .syntax.displays import Statement
from .syntax.formulas import parse_formula, unparse
from .syntax.hypotheses import Entry
from .syntax.names import free_names, mentions, name_of
from .syntax.signs import COMPLEX, WILD, label
from .tex import symbols
from .tex.directives import Directive
from .tex.tokens import Token

_NUMBER_SET = re.compile(r"\b[NZQRC]_bb")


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
    problem_place: Place | None = None
    is_inline: bool = False
    has_unread: bool = False  # text that is not read may make it true of what its names stand for
    inferred: tuple[Term, ...] = ()  # those of the hypotheses that no comment states
    presupposed: tuple[Term, ...] = ()  # those that only say that its terms are defined
    sources: dict[Term, Entry] = field(default_factory=dict)  # where the text states each of them
    possible: Callable[[], Possible] = Possible  # what a witness has to meet as well; built when a step fails
    opaque: dict[Term, str] = field(default_factory=dict)  # the names that stand for parts of unknown meaning
    natures: dict[Term, Nature] = field(default_factory=dict)  # of those, and of such names in its hypotheses
    notes: list[str] = field(default_factory=list)  # what else the reading took for granted
    doubts: list[str] = field(default_factory=list)  # why a counterexample may not be one
    names: frozenset[str] = frozenset()
    cites: list[tuple[str, tuple[tuple[str, Term], ...]]] = field(default_factory=list)  # `by \eqref`, with values
    answers: tuple[Entry, ...] = ()  # those of a hypotheses file that bear on it
    reach: Reach = field(default_factory=Reach)
    advice: list[str] = field(default_factory=list)  # directives that would settle a doubt

    @property
    def open_variants(self) -> list[Variant]:
        return [each for each in self.variants if each.standing == Standing.OPEN]

    @property
    def blobs(self) -> list[str]:
        """The parts that stand for their text, so that their structure is not seen."""
        return [text for symbol, text in self.opaque.items() if self.natures[symbol] == Nature.TEXT]

    @property
    def unknowns(self) -> list[str]:
        """The operations of which nothing is known but their arguments."""
        return [text for symbol, text in self.opaque.items() if self.natures[symbol] in (Nature.NAME, Nature.SIGN)]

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
                relation.notes.append(exact[3])
                self.rewritten += [left, right]
            if symbol.text not in (*symbols.COMPARISONS, *symbols.MATRIX_ORDERS):
                raise InputError(f"`{symbol.text}` is not an exact relation between numbers", symbol.place)
            step, met = self._step(self.setting, relation, symbol, left, right)
        except (TooIntricate, RecursionError):
            relation.problem = "the formula is nested too deeply"
            return
        except InputError as error:
            relation.problem, relation.problem_place = error.message, error.place
            if isinstance(error, UndefinedCommand):
                relation.advice.append(f"read {error.command}{{#1}} as ...")
            return
        self._describe(relation, step, left, right)

        def under(choices: dict[str, int]) -> Step:
            key = frozenset((text, n) for text, n in choices.items() if n)
            try:
                if key not in self.alternatives:
                    self.alternatives[key] = self.setting.choosing(dict(key))
                setting = self.alternatives[key]
                is_same = setting.hypotheses == self.setting.hypotheses and not self.statement.is_equivalent
                if is_same and all(_term(setting, side) == _term(self.setting, side) for side in (left, right)):
                    return step
                return self._step(setting, relation, symbol, left, right)[0]
            except InputError:  # that reading makes no sense here
                return step

        try:
            variants, is_complete = variants_of(met, under)
        except InputError as error:
            relation.problem = error.message
            return
        relation.doubts += [] if is_complete else ["it has too many readings to try"]
        options = self._marked(relation, marks, step)
        tag = tag if re.fullmatch(r"[\w.*']{1,8}", tag) and not tag.isalpha() else ""
        relation.variants = [replace(each, step=replace(each.step, tag=tag, **options)) for each in variants]

    def _step(
        self, setting: Setting, relation: Relation, symbol: Token, left: Syntax, right: Syntax
    ) -> tuple[Step, dict[str, Ambiguity]]:
        sides = []
        for formula in (left, right):
            built = setting.side(formula)
            if not isinstance(built, Built):
                raise built
            sides.append(built)
        terms = [side.term for side in sides]
        _require_real(setting, (left, right), terms)
        require_no_dependence(setting, self.display.context, (left, right))
        if terms[0].sort.is_numeric != terms[1].sort.is_numeric and symbol.text == "=":
            written = (left, right)[terms[0].sort.is_numeric]
            raise written.error(f"`{unparse(written)}` is not a number, and the other side is")
        claim = _compared(symbol, *terms)
        require_discrete(setting, self.display.context, claim, symbol.place)
        if self.statement.is_equivalent and self.statement.premise is not None:
            if len(self.statement.relations) > 1:
                raise InputError("a chain on one side of `\\iff` is not checked", symbol.place)
            claim = notation.iff(setting.term(parse_formula(self.statement.premise.tokens)), claim)
        stated = _connected(setting.hypotheses, claim)
        require_no_tie(setting, self.display.context, [claim, *(term for _, term in stated)], symbol.place)
        implied = vanishing.bearing_on(_reach(claim, [term for _, term in stated]), claim, setting.reading.implied)
        stated = _connected(setting.hypotheses, conjunction([claim, *implied])) if implied else stated
        claim, positive = vanishing.settled(claim, setting.reading.supports, implied, [term for _, term in stated])
        if positive is None and setting is self.setting:
            relation.doubts.append("a mass that is zero may follow a convention")
        ranges = family_ranges([term for _, term in stated], claim)
        norms = _side_conditions(setting, conjunction([claim, *(term for _, term in stated)]), claim)
        others = () if setting.reading.is_annotated else (_term(setting, each) for each in setting.formulas)
        beside = [each for each in others if each is not None and each not in terms]
        counts = set().union(*map(counting_names, (claim, *(term for _, term in stated))))
        counts |= claim.free.intersection(set().union(*map(counting_names, beside)))
        given = [as_integers(term, counts) for term in (*(term for _, term in stated), *ranges, *norms, *implied)]
        if setting is self.setting:
            relation.inferred = tuple(
                as_integers(term, counts) for term in (*(t for entry, t in stated if entry.is_inferred), *ranges)
            )
            relation.notes += [f"{each.name} as an integer" for each in sorted(counts, key=lambda each: each.name)]
            relation.sources = {as_integers(term, counts): entry for entry, term in stated}
        step = paper_step(relation.id, dict.fromkeys(given), as_integers(claim, counts), relation.place)
        if not setting.reading.is_annotated:
            whole = {key for key, each in self.display.context.names.items() if each.is_whole}
            roles = {key for entry in self.display.possible if entry.is_likely for key in entry.free}
            roles |= {each.args[0].name for each in implied if _is_sign(each) and each not in relation.inferred}
            defined = presupposed(step, whole, roles, [as_integers(each, counts) for each in beside])
            defined += tuple(as_integers(each, counts) for each in positive or ())
            convergent = tuple(filter(is_grant, defined))  # as grants, they need a model
            defined = tuple(each for each in defined if each not in convergent)
            step = replace(step, given=(*step.given, *defined), granted=(*step.granted, *convergent))
            relation.presupposed = defined if setting is self.setting else relation.presupposed
        if setting.typing is not None:
            defined = tuple(arrays.presupposed(step.claim, step.given))
            step = replace(step, given=(*step.given, *defined))
            relation.presupposed += defined if setting is self.setting else ()
        return step, setting.met_for([step.claim, *step.given], relation.names) | sides[0].met | sides[1].met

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
        relation.natures = {each: reading.natures[each.name] for each in reading.opaque if each in free}
        ordered = sorted(relation.natures, key=lambda each: relation.natures[each] not in (Nature.NAME, Nature.TEXT))
        hidden = list(dict.fromkeys(unparse(reading.opaque[symbol]) for symbol in ordered))
        relation.notes += dict.fromkeys(
            text for symbol in relation.opaque if isinstance(text := relation.natures[symbol].value, str)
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
            guess = next(filter(None, (reading.guesses.get(each.name + "_" * count) for count in range(4))), None)
            if guess == erased(each.sort):
                kind = _kind(variable(each.name, guess))
                relation.notes.append(f"{each.name} as {kind[1]}")
                undeclared += (
                    [each.name] if guess.domain != INTEGER and not has_moments(each, relation.inferred) else []
                )
                relation.advice += [f"given {kind[0]}({each.name})"] if kind[0] else []
        relation.doubts += [f"nothing declares {', '.join(undeclared)}"] if undeclared else []
        unsettled: list[str] = []
        if setting.typing is not None:
            unsettled = arrays.doubts(setting.typing.inference, step.claim, free)
            relation.doubts += unsettled
            relation.notes += arrays.notes(setting.typing.inference, step.claim)
        taken = [text for each, text in reading.guessed.items() if each in free]
        relation.notes += dict.fromkeys([*taken, *(text for each, text in reading.notes.items() if each in free)])
        relation.doubts += [f"it was read with {text}" for text in taken[:1]]
        if vanishing.computes_with_letters(step.claim, reading.notes):
            relation.doubts.append("the text does not say which numbers its alphabet holds")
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
        names = {each.name.rstrip("_") for each in free} | shown | free_names(left) | free_names(right)
        names = names - ({"e", "pi"} - reading.own)
        unread = unread_text(setting, self.display, step, names)
        relation.doubts, relation.has_unread = relation.doubts + unread, bool(unread or unsettled)
        relation.possible = cache(partial(possible_context, setting, self.display, self.overridden, step, names))
        if not relation.is_annotated:
            stated = {
                each
                for term in step.given
                if term not in relation.presupposed
                for each in term.free
                if each.sort.is_numeric or erased(each.sort) != each.sort
            }
            unsaid = {
                each for each in step.claim.free - stated if not self.display.context.introduces(each.name.rstrip("_^"))
            }
            unsaid = {each for each in unsaid if not has_moments(each, relation.inferred)}
            unsaid -= vanishing.of_sets(step.claim.free) | reading.notes.keys()
            unsaid = {each for each in unsaid if each.name != COORDINATE}
            relation.doubts += arrays.unmentioned(setting.typing.inference, unsaid) if setting.typing else []
            relation.has_unread |= any(each.sort.is_matrix for each in unsaid)  # it is introduced somewhere else
            told = replace(step, given=tuple(each for each in step.given if each not in relation.presupposed))
            relation.doubts += _doubts_from_form(told, left, right, len(self.statement.relations) == 1, unsaid)

    def _marked(self, relation: Relation, marks: list[tuple[Directive, list[Entry]]], step: Step) -> dict[str, Any]:
        reasons = []
        counts = {notation.real(each.name) for each in step.claim.free if each.sort.kind == "integer"}
        for directive, entries in marks:
            values = tuple(
                (self.setting.scope.key(e.defined_name), as_integers(self.setting.term(e.formula), counts))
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


def _compared(symbol: Token, left: Term, right: Term) -> Term:
    if left.sort.is_matrix and symbol.text not in ("=", "\\ne", *symbols.MATRIX_ORDERS):
        raise InputError(f"it is not known what `{symbol.text}` means between vectors or matrices", symbol.place)
    if symbol.text in symbols.COMPARISONS:
        return node(symbols.COMPARISONS[symbol.text], left, right)
    if not left.sort.is_square:
        raise InputError(f"`{symbol.text}` is not an exact relation between numbers", symbol.place)
    low, high = (left, right) if "prec" in symbol.text else (right, left)
    return node("loewner" if symbol.text.endswith("eq") else "strict_loewner", low, high)


def _require_real(setting: Setting, sides: tuple[Syntax, Syntax], terms: list[Term]) -> None:
    """Raises at what the reading would settle by itself, since it takes each unknown to be real and finite."""
    reading = setting.reading
    if COMPLEX in reading.kinds.values():
        for part in (part for side in sides for part in side.walk() if reading.kinds.get(label(part)) == COMPLEX):
            raise part.error(f"`{unparse(part)}` is complex, and only real numbers are read")
    if WILD in reading.kinds.values():
        for part in (part for side in sides for part in side.walk() if reading.kinds.get(label(part)) == WILD):
            raise part.error(f"`{unparse(part)}` may be infinite or have no mean, which a step takes for granted")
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
    if sort.domain == INTEGER and sort.result.kind == "function":
        return "", "a family of numbers"
    if sort.domain.kind == "outcome":
        return ("random", "a random variable") if sort.result.is_numeric else ("", "a sequence of random variables")
    return "sequence", "a sequence"


def _reach(claim: Term, hypotheses: Sequence[Term]) -> set[Term]:
    """The claim's names, and those that hypotheses tie to them at any remove."""
    reached, count = arrays.with_dimensions(claim.free), 0
    while count < len(reached):
        count = len(reached)
        reached.update(*(term.free for term in hypotheses if not term.free.isdisjoint(reached)))
    return reached


def _connected(hypotheses: list[tuple[Entry, Term]], claim: Term) -> list[tuple[Entry, Term]]:
    """Every comment's hypothesis, and those from the text that bear on the claim."""
    reached = _reach(claim, [term for _, term in hypotheses])
    return [(entry, term) for entry, term in hypotheses if not entry.is_inferred or not term.free.isdisjoint(reached)]


def _side_conditions(setting: Setting, statement: Term, claim: Term) -> list[Term]:
    """A norm is one, an opaque size is not negative, and a supremum over an unknown set is finite."""
    meanings = setting.typing.meanings if setting.typing else {}
    found = [said for name, said in meanings.items() if name in arrays.with_dimensions(statement.free)]
    for symbol, written in setting.reading.opaque.items():
        if (
            setting.reading.nature(symbol) == Nature.TEXT
            and symbol in statement.free
            and symbol.sort.is_numeric
            and written.text in ("‖‖", "||")
        ):
            found.append(symbol >= 0)
    if setting.reading.opaque:
        closed = (part for part in claim.subterms() if not part.loose)
        found += [
            notation.finite(part) for part in closed if part.op in ("sup", "inf") and _is_over_members(setting, part)
        ]
    return found


def _is_over_members(setting: Setting, extreme: Term) -> bool:
    """Whether its set is unknown. Over a set of numbers that all know, it may be infinite in every model."""
    names = extreme.args[0].free
    is_listed = any(setting.reading.nature(each) == Nature.OF_SETS for each in names)
    return is_listed and not any(_NUMBER_SET.search(each.name) for each in names)


def _doubts_from_form(step: Step, left: Syntax, right: Syntax, is_alone: bool, unsaid: set[Term]) -> list[str]:
    """Without comments, some relations look like a fact about particular quantities, not about all numbers."""
    claim = step.claim
    unsaid = {each for each in unsaid if each.sort.kind not in ("dimension", "unit")}
    is_open = bool(unsaid)
    if objects := sorted(each.name for each in unsaid if not erased(each.sort).is_numeric):
        return [f"the text does not say what {objects[0]} is"]
    if claim.op not in symbols.COMPARISONS.values():
        return []
    listings = vanishing.of_sets(claim.free)
    ours, theirs = (
        {each for each in expand(side).free - listings if each.sort.kind not in ("dimension", "unit")}
        for side in claim.args
    )
    linked = any(len(term.free) > 1 and not term.free.isdisjoint(ours ^ theirs) for term in step.given)
    linked |= any(part.op == "named" and not part.args[1:] for part in claim.subterms())
    if claim.op == "eq" and any(
        part.kind == "num" and "." in part.text for side in (left, right) for part in side.walk()
    ):
        return ["its decimals may be rounded"]
    if claim.op == "ne" or (
        claim.op == "eq" and ours != theirs and not linked and (is_alone or is_open or not (ours and theirs))
    ):
        return ["it may be an equation that fixes a name, rather than an identity"]
    spoken = set().union(*(term.free for term in step.given))
    lone = [name for side in claim.args if (name := spine(side)[0]).op == "var" and name in (ours ^ theirs) - spoken]
    return [f"nothing that was read limits {lone[0].name}, so it may be a condition on it"] if lone else []
