"""The terms of one display under its hypotheses: which names are random, and what each reading gives."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from ....language import notation
from ....language.errors import InputError, Place
from ....language.sorts import INTEGER, OUTCOME, REAL, function_sort
from ....language.statements import statement
from ....language.terms import OMEGA, Term, node, variable
from ...declarations import (
    RANDOM,
    apply_declarations,
    build_statement,
    free_indices,
    generalise,
    is_declaration,
)
from ...scope import Definition, Scope
from ...syntax import Syntax, call, remembered
from ..syntax.formulas import NOTHING, unparse
from ..syntax.hypotheses import Entry, definition_pattern
from ..syntax.masses import quantifiers_of_events
from ..syntax.names import bound_in, factors, is_enclosure, is_symbol, letter_name, mentions, name_of, scripts
from ..syntax.signs import ARRAYS, NUMBER, label, of_members
from ..syntax.templates import Template
from ..tex import symbols
from .arrays.declaring import declare_shapes, is_shape
from .arrays.demands import Part
from .arrays.inference import Inference
from .arrays.symmetry import said_symmetric
from .arrays.typed import Typing
from .builder import family_sort
from .chance.subscripts import declare_pairs
from .defining import indexed_head
from .meaning import Elaborator
from .reading import Ambiguity, Nature, Reading, TooIntricate
from .roots import not_negative

_PASSES, _INFERENCES = 5, 2
_TOO_DEEP = "the formula is nested too deeply"
_COMMAND = re.compile(r"\\[A-Za-z@]+")
_ENTRY = re.compile(r"(.+?_)([0-9]+|[a-z]|\{.*\})")
_ASYMPTOTIC = ("O", "o", "O_cal", "O_tilde", "O_cal_tilde", "Omega", "Theta", "Omega_tilde", "Theta_tilde", "poly")


def require_readable(formula: Syntax, scope: Scope) -> None:
    """Raises at what must not become an opaque quantity, because it need not be one number."""
    for message, part, unless_declared in _obstacles(formula):
        if unless_declared not in scope.names:
            raise part.error(message) if message else UndefinedCommand(part.text, part.place)


class UndefinedCommand(InputError):
    def __init__(self, command: str, place: Place | None = None) -> None:
        super().__init__(f"`{command}` is not defined: say what it means with `% sb: read {command}... as ...`", place)
        self.command, self.args = command, (command, place)


@remembered
def _obstacles(formula: Syntax) -> list[tuple[str, Syntax, str]]:
    """What stops a reading: why, unless it is an undefined command; where; and the name that would excuse it."""
    found = [("dots stand for this side", formula, "")] if is_symbol(formula, "\\dots") else []
    in_events = quantifiers_of_events(formula)
    for part in formula.walk():
        if id(part) in in_events:
            continue
        if part.kind == "symbol" and _COMMAND.fullmatch(part.text) and not symbols.is_standard(part.text):
            found.append(("", part, ""))
        elif part.kind == "symbol" and part.text in ("\\pm", "\\mp", "\\forall", "\\exists", "$", "#"):
            found.append((f"`{part.text}` is not read inside a formula", part, ""))
        for head, argument in pairwise(part.parts) if part.kind == "run" else ():
            if (stem := name_of(scripts(head)[0])) in _ASYMPTOTIC and is_enclosure(argument):
                found.append((f"`{unparse(head)}(...)` is asymptotic notation, which is not checked", head, stem))
    return found


def _require_usual(formula: Syntax, own: frozenset[str]) -> None:
    """Raises at a sign to which the text gives a meaning of its own."""
    if own & {"*", "[]"}:
        arguments = {
            id(b)
            for part in formula.walk()
            for a, b in pairwise(factors(part))
            if is_symbol(a, "P", "E") or (a.kind != "num" and not letter_name(a.text).isalpha())
        }
        scripted = {id(each) for part in formula.walk() if part.kind == "script" for each in part.parts[1:]}
        for part in formula.walk():
            if (
                part.text in own
                and part.kind in ("symbol", "bracket")
                and not name_of(part)
                and id(part) not in (scripted if part.text == "*" else arguments)
            ):
                raise part.error(f"the text gives `{unparse(part)}` a meaning of its own")


@remembered
def _has_pi_below(formula: Syntax) -> bool:
    return any(
        name_of(part.parts[0]) and is_symbol(part.parts[1], "\\pi") for part in formula.walk() if part.kind == "script"
    )


def _calls(formulas: Sequence[Syntax]) -> Iterator[Syntax]:
    """Each `f(x, y)` as plain notation has it, to show how many arguments `f` takes."""
    for part in (part for formula in formulas for part in formula.walk()):
        for head, argument in zip(factors(part), factors(part)[1:], strict=False):
            if name_of(head) and is_enclosure(argument):
                yield call(name_of(head), head.place, *[NOTHING] * len(scripts(argument)[0].parts))


@dataclass
class Built:
    """One reading of a formula."""

    term: Term
    met: dict[str, Ambiguity]


class Setting:
    """A scope with its hypotheses. An entry from the prose that cannot be read goes to `unread`."""

    def __init__(
        self, entries: Sequence[Entry], formulas: Sequence[Syntax], reading: Reading, distinct: frozenset[str]
    ) -> None:
        self.entries, self.formulas, self.distinct = entries, formulas, distinct
        self.reading = replace(
            reading,
            not_negative=frozenset(),
            met={},
            opaque={},
            sorts={},
            natures={},
            labels={},
            hints={},
            kinds_of_terms={},
            tuples={},
            templates={},
            conventions={},
            implied={},
            supports={},
            notes={},
            guessed={},
        )
        self.scope = Scope(distinct=distinct, latex=reading.latex)
        self.builder = Elaborator(self.scope, self.reading)
        self.unread: list[Entry] = []
        self.definitions: dict[str, Entry] = {}
        self.hypotheses: list[tuple[Entry, Term]] = []
        self._built: dict[int, Built | InputError] = {}
        self.typing: Typing | None = None  # until then, and with no vector or matrix for good, a sketch is the term
        self._kept: list[Syntax] = []  # kept alive, or a later formula could get one's id
        self._parts: dict[int, Part] = {}
        self._typed: dict[int, Built | InputError] = {}
        self._declare()
        self._met: dict[Entry | None, dict[str, Ambiguity]] = {None: self.reading.met}  # None for the declarations
        stated: list[tuple[Entry, Term]] = []
        for entry in entries:
            if entry.target is not None or not is_declaration(entry.formula):
                self.reading.met = {}
                stated += self._entry(entry, stated)
                self._met[entry] = self.reading.met
        self._stated = stated
        self._generalise(stated)
        self.reading.not_negative = not_negative([term for _, term in self.hypotheses])

    def _generalise(self, stated: list[tuple[Entry, Term]]) -> None:
        formulas, reading, self.hypotheses = self.formulas, self.reading, []
        # The text's `p_n < 1` is about the n of the display, when that has one.
        bound = set().union(*map(bound_in, formulas))
        shown = () if reading.is_annotated else map(variable, (mentions(*formulas) - bound) | reading.fixed)
        general = iter(generalise([term for entry, term in stated if not entry.is_instance], self.scope, shown))
        for entry, term in stated:
            self.hypotheses += [(entry, part) for part in ([statement(term)] if entry.is_instance else next(general))]

    @classmethod
    def settled(
        cls, entries: Sequence[Entry], formulas: Sequence[Syntax], reading: Reading, distinct: frozenset[str]
    ) -> Setting:
        """Reads again while that teaches something new about the names that nothing declares."""
        setting = cls._sketched(entries, formulas, reading, distinct)
        for _ in range(_INFERENCES) if setting.reading.has_arrays else ():
            found = setting.give_sorts().kinds()
            if reading.has_arrays and not _is_news(setting.builder, found):
                break
            reading = replace(reading, has_arrays=True, arrays=reading.arrays | found)
            setting = cls._sketched(entries, formulas, reading, distinct)
        if setting.reading.has_arrays and setting.typing is None:
            setting.give_sorts()
        return setting

    @classmethod
    def _sketched(
        cls, entries: Sequence[Entry], formulas: Sequence[Syntax], reading: Reading, distinct: frozenset[str]
    ) -> Setting:
        for _ in range(_PASSES):
            known = dict(reading.guesses), len(reading.numbers) + len(reading.functions)
            setting = cls(entries, formulas, reading, distinct)
            built = [setting._sketch(formula) for formula in formulas]
            setting._guess_random([each.term for each in built if isinstance(each, Built)])
            if known[0] == reading.guesses and (
                known[1] == len(reading.numbers) + len(reading.functions)
                or not (setting.reading.opaque or any(isinstance(each, InputError) or each.met for each in built))
            ):
                break
        return setting

    def met_for(self, terms: Sequence[Term], names: Collection[str]) -> dict[str, Ambiguity]:
        """The ambiguities of the hypotheses, and of the definitions that these terms or these names use."""
        unclear = {entry: met for entry, met in self._met.items() if met}
        parts = (part for term in terms if unclear for part in term.subterms())
        shown = {self.definitions.get(part.data.name) for part in parts if part.op == "named"}
        shown.update(entry for entry, _ in self._stated)
        used = (
            met
            for entry, met in unclear.items()
            if entry is None or entry.target is None or entry in shown or entry.defined_name in names
        )
        return {text: each for met in used for text, each in met.items()}

    def choosing(self, choices: Mapping[str, int]) -> Setting:
        reading = replace(
            self.reading, choices=dict(choices), guesses=dict(self.reading.guesses), numbers=set(self.reading.numbers)
        )
        return Setting.settled(self.entries, self.formulas, reading, self.distinct)

    def give_sorts(self) -> Inference:
        """Turns the sketches of the hypotheses and of the sides into terms."""
        sides = {id(each): built for each in self.formulas if isinstance(built := self._sketch(each), Built)}
        self._declared.read_sizes(self.builder)
        inference = Inference(self.reading, self._declared)
        self.typing = typing = Typing(inference)
        sketches = [each.term for each in sides.values()]
        parts = inference.solve(sketches, [term for _, term in self._stated], self.reading.relations)
        typing.dimensions()
        stated = []
        for (entry, _), part in zip(self._stated, parts[len(sides) :], strict=True):
            try:
                stated.append((entry, typing.term(part, is_strict=entry.is_plain)))
            except InputError as error:
                raise InputError(error.message, entry.place) from None
            typing.symmetric |= said_symmetric([stated[-1][1]])
        self._generalise(stated)
        self._parts = dict(zip(sides, parts, strict=False))
        return inference

    def side(self, formula: Syntax) -> Built | InputError:
        sketch = self._sketch(formula)
        if self.typing is None or isinstance(sketch, InputError):
            return sketch
        if id(formula) not in self._typed:
            part = self._parts.get(id(formula)) or self.typing.inference.solve([sketch.term])[0]
            try:
                self._typed[id(formula)] = Built(self.typing.term(part, is_strict=self.reading.is_strict), sketch.met)
            except InputError as error:
                self._typed[id(formula)] = formula.error(error.message)
        return self._typed[id(formula)]

    def term(self, formula: Syntax) -> Term:
        """Of a formula beside the chain, such as a premise."""
        sketch = self.builder.term(formula)
        if not self.reading.has_arrays:
            return sketch
        typing = self.typing or Typing(Inference(self.reading, self._declared))
        return typing.term(typing.inference.solve([sketch])[0])

    def _sketch(self, formula: Syntax) -> Built | InputError:
        if id(formula) not in self._built:
            self._kept.append(formula)
            self.reading.met, self.reading.effort = {}, 0
            try:
                require_readable(formula, self.scope)
                _require_usual(formula, self.reading.own)
                if formula.kind == "bracket" and formula.text[:2] == "  ":
                    raise formula.error(f"`{unparse(formula)}` is a list, not one value")
                self._built[id(formula)] = Built(self.builder.term(formula), self.reading.met)
            except InputError as error:
                self._built[id(formula)] = error
            except (TooIntricate, RecursionError):
                self._built[id(formula)] = formula.error(_TOO_DEEP)
        return self._built[id(formula)]

    def _declare(self) -> None:
        hypotheses = [entry for entry in self.entries if entry.target is None]
        declare_pairs(self.scope, self.reading.samples)
        self._declared = declare_shapes(self.builder, hypotheses)
        hypotheses = [entry for entry in hypotheses if not is_shape(entry.formula)]
        uses = [*(entry.formula for entry in self.entries if not is_shape(entry.formula)), *self.formulas]
        uses += list(_calls(uses)) if any(entry.formula.callee == "function" for entry in hypotheses) else []
        try:
            apply_declarations(self.scope, [entry.formula for entry in hypotheses], uses)
        except InputError:  # an inner environment may declare a name anew
            for entry in hypotheses:
                try:
                    apply_declarations(self.scope, [entry.formula], uses)
                except InputError:
                    if entry.is_comment:
                        raise
                    self.unread.append(entry)
        for constant in self.reading.own & {"e", "pi"}:
            self.scope.names.setdefault(constant, variable(constant))
        for formula in (entry.formula for entry in hypotheses if entry.formula.kind == "compare"):
            for constant in mentions(formula) if mentions(formula) in ({"e"}, {"pi"}) else ():
                if any(name_of(side) == constant for side in formula.parts):  # after `0 < \pi < 1` it is a name
                    self.scope.names.setdefault(constant, variable(constant))
        if self.reading.kinds.get("pi", NUMBER) != NUMBER or any(map(_has_pi_below, self.formulas)):
            self.scope.names.setdefault("pi", variable("pi", latex="\\pi"))  # a prior or a policy
        for key, sort in self.reading.guesses.items():
            stem = key.rstrip("_")
            if (entry_of := _ENTRY.fullmatch(key)) and entry_of[1] in self.reading.guesses:
                continue  # `X_1` was guessed before `X` was known for a sequence
            is_taken = stem in self.reading.numbers or stem in self.reading.guesses or stem in self.scope.names
            is_taken |= any(stem + "_" * count in self.reading.guesses for count in range(1, len(key) - len(stem)))
            spelt = key if is_taken else stem
            guessed = variable(spelt, sort, self.scope.latex.get(stem))
            is_random = sort.kind == "function" and sort.domain == OUTCOME
            self.scope.names.setdefault(key, guessed(OMEGA) if is_random else guessed)

    def _entry(self, entry: Entry, earlier: list[tuple[Entry, Term]]) -> list[tuple[Entry, Term]]:
        was_strict, self.reading.is_strict = self.reading.is_strict, self.reading.is_strict or entry.is_plain
        self.reading.effort = 0
        try:
            require_readable(entry.formula, self.scope)
            member = entry.formula.arguments[-1] if entry.formula.callee == "forall" else entry.formula
            if member.text == "in" and of_members(member.parts[1]) and entry.is_comment:
                return []  # it tells a measure or a complex name from a real number
            _require_usual(entry.formula, self.reading.own)
            if (entry.is_instance or self._is_first_entry(entry)) and entry.target:
                equation, is_array = entry.formulas[0], self.builder.kind(label(entry.target)) in ARRAYS
                return [(entry, build_statement(self.builder, equation))] * (is_array or not entry.is_for_arrays)
            if entry.target is None:
                return [(entry, build_statement(self.builder, entry.formula))]
            return [(entry, link) for link in self._define(entry, entry.target, [term for _, term in earlier])]
        except (InputError, TooIntricate, RecursionError) as error:
            if entry.is_comment:
                cause = error if isinstance(error, InputError) else InputError(_TOO_DEEP)
                raise InputError(cause.message, cause.place or entry.place) from None
            self.unread.append(entry)
            return []
        finally:
            self.reading.is_strict = was_strict

    def _is_first_entry(self, entry: Entry) -> bool:
        """The text's `w_0 = 0`, where `w` is a sequence."""
        base, below, _ = scripts(entry.target or NOTHING)
        return entry.is_inferred and below.kind == "num" and isinstance(self.builder.family(base), Term)

    def _define(self, entry: Entry, target: Syntax, earlier: list[Term]) -> list[Term]:
        """Returns the equation that ties the name to earlier hypotheses about it, if there are any."""
        head, written = definition_pattern(target)
        if not entry.is_plain and (by_text := Template.of(target, entry.formula)):
            is_stated = entry.is_comment and target.parts[1].text.rstrip(",") in ("()", "[]") and not by_text.lettered
            self.reading.templates.setdefault(by_text.stem, []).insert(0, by_text)
            is_turned = self.reading.document.has_primes and all(
                scripts(each)[1] is NOTHING for each in entry.formula.walk()
            )
            if not (
                by_text.is_function or is_stated or (is_turned and not by_text.fixed and target.parts[1].text == "()")
            ):
                self.scope.names.pop(self.builder.key(head), None)
                self.definitions[self.builder.key(head)] = entry
                return []
        indexed = indexed_head(self.builder, entry, head, self.entries)
        if indexed is not None:
            head, written = indexed[:2]
        sorts = [indexed[2] if indexed else self._parameter_sort(each) for each in written]
        parameters = tuple(map(self.builder.variable, written, sorts))
        body = self.builder.within(self.scope.binding(parameters)).term(entry.formula)
        if not entry.is_comment and any(self.reading.nature(free) == Nature.TEXT for free in body.free):
            raise entry.formula.error("the name says more than a definition that is not read")
        key = self.builder.key(head)
        if entry.formula.is_tuple and not parameters and all(map(name_of, entry.formula.parts)):
            self.reading.tuples[key] = entry.formula.parts
        latex = self.scope.latex.get(key, "")
        if latex and parameters:
            slots = ", ".join(f"#{n + 1}" for n in range(len(parameters)))
            latex = f"{{{latex}}}_{{{slots}}}" if indexed else f"{latex}({slots})"
        template = notation.named(key, body, *parameters, latex=latex)
        old = self.scope.names.get(key, variable(key))
        self.scope.names[key + "_" * len(parameters) * bool(indexed)] = Definition(template, parameters, bool(indexed))
        self.definitions[key] = entry
        if (
            parameters
            or isinstance(old, Definition)
            or not body.sort.is_numeric
            or not old.sort.is_numeric
            or old.free <= body.free
        ):
            return []
        is_constrained = (
            old.sort == INTEGER
            or any(old.free <= term.free for term in earlier)
            or any(
                isinstance(other, Definition) and old.free <= other.template.free and old not in other.parameters
                for other in self.scope.names.values()
            )
        )
        return [node("eq", old, body)] if is_constrained else []

    def _parameter_sort(self, written: Syntax) -> notation.Sort:
        declared = self.builder.meaning(written)
        return (
            declared.sort if isinstance(declared, Term) and declared.sort.kind in ("law", "integer", "space") else REAL
        )

    def _guess_random(self, terms: list[Term]) -> None:
        """A name that occurs only under expectations may be random, and each expectation has a random name."""
        averages: list[Term] = []
        fixed: set[Term] = set()
        for term in terms:
            _survey(term, averages, fixed)
        for _, hypothesis in self.hypotheses:
            inside: set[Term] = set()
            _survey(hypothesis, averages, inside)
            fixed |= {free for free in inside if not _is_capital(free)}
        counts = set().union(*map(counting_names, terms))
        declares_random = any(
            isinstance(each, Term) and OMEGA in each.free and key not in self.reading.guesses
            for key, each in self.scope.names.items()
        )
        for average in averages:
            free = {each for each in average.free - counts if self._is_open(each)}
            chosen = set() if declares_random and self.reading.is_annotated else free - fixed
            if not chosen and not average.args[0].loose:
                chosen = set(filter(_is_capital, free)) or free - fixed or free
            chosen = {each for each in chosen if each.name.rstrip("_") not in self.reading.samples.steady}
            stems = {each: {each.name.rstrip("_"), _family_key(each), each.name.partition("{")[0]} for each in free}
            chosen |= {each for each in free if self.reading.chancy & stems[each]}
            for each in chosen:
                if each.sort == REAL:
                    self.reading.guesses[each.name] = RANDOM
                else:
                    self.reading.guesses[_family_key(each)] = function_sort(OUTCOME, each.sort)

    def _is_open(self, free: Term) -> bool:
        if free in self.reading.opaque:
            return False
        if free.sort == REAL:
            return free.name not in self.scope.names
        return _family_key(free) != "" and _family_key(free) in self.reading.guesses


def _family_key(free: Term) -> str:
    """Under which a family of numbers is guessed, with one `_` for each index. Empty for anything else."""
    count = next((count for count in (1, 2, 3) if free.sort == family_sort(count)), 0)
    return free.name.rstrip("_") + "_" * count if count else ""


def _is_news(builder: Elaborator, found: Mapping[str, str]) -> bool:
    """Whether the sketches were made with a wrong idea of some name, or before `x_i` was known for an entry."""
    for key, kind in found.items():
        is_entry = kind == NUMBER and key.endswith("_") and key not in builder.reading.arrays
        if is_entry and any(builder.kind(key[:end]) in ARRAYS for end in (-1, -2)):
            return True
        if (kind if kind in ARRAYS else "") != (old if (old := builder.kind(key)) in ARRAYS else ""):
            return True
    return False


def _is_capital(free: Term) -> bool:
    return free.name[0].isupper() and not free.name[1:2].isalpha()


def _survey(term: Term, averages: list[Term], fixed: set[Term]) -> None:
    """Collects the functions of the outcome, and the names outside them."""
    stack, seen = [term], set()
    while stack:
        part = stack.pop()
        if part in seen:
            continue
        seen.add(part)
        if part.op == "ae":
            stack.append(part.args[0].args[0])
        elif part.op == "lam" and part.data == OUTCOME:
            averages += [inner for inner in part.subterms() if inner.op == "lam" and inner.data == OUTCOME]
        elif part.op == "var":
            fixed.add(part)
        else:
            stack += part.args


def averaged_names(terms: Sequence[Term]) -> set[Term]:
    """Those under an expectation, a variance or a probability."""
    averages: list[Term] = []
    for term in terms:
        _survey(term, averages, set())
    return {name for each in averages for name in each.free}


@lru_cache(maxsize=1 << 10)
def counting_names(term: Term) -> frozenset[Term]:
    """The real names that have to be integers: indices, and the ends of sums."""
    found = free_indices(term)
    for part in term.subterms():
        if part.op in ("sum", "product", "max_over", "min_over", "slice"):
            ends = list(part.args[1:])
            while ends:
                end = ends.pop()
                ends += end.args if end.op in ("add", "neg") else ()
                found |= {end} if end.op == "var" and end.sort == REAL else set()
    return frozenset(found)
