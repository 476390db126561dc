"""A bound and its hypotheses at the values that a user gave, with a few names left to vary."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import product
from typing import Any

from ..checking.running.targets import suggestion
from ..language.binding import bind
from ..language.errors import InputError
from ..language.notation import oo, real
from ..language.plain import to_plain
from ..language.sorts import INTEGER, PROPOSITION, REAL
from ..language.terms import Term, as_term, name_of
from ..numerics.evaluate import evaluate
from ..numerics.models.plans import signature
from ..numerics.models.user_values import exact_number
from ..numerics.systems.arithmetic import Undecided, Undefined
from ..readers.plain import read_term
from .quantities import Quantity, quantities, standing_in

_FUNCTION = re.compile(r"(\w+)\((\w+)\)")
_CHECKED_DIGITS = 30
_SHOWN = 40  # characters of a value that an error repeats


class Broken(InputError):
    """The values do not meet a hypothesis."""


def spelled(written: str) -> str:
    """`α` is `alpha`, as in plain notation."""
    with suppress(InputError):
        if not written.isascii() and (name := read_term(written)).op == "var":
            return name.name
    return written.strip()


def _tight(text: str) -> str:
    return "".join(text.split())


def _names(terms: Iterable[Term]) -> dict[str, Term]:
    return {name.name: name for term in terms for name in term.free}


def _is_event(value: Any) -> bool:
    """A list of points is not an event: it would be read as a table of truth values."""
    if isinstance(value, list | tuple | Mapping):
        return all(map(_is_event, value.values() if isinstance(value, Mapping) else value))
    return isinstance(value, Set | bool) or callable(value)


class Inputs:
    def __init__(
        self, formula: Term, hypotheses: Sequence[Term], values: Mapping[Any, Any], varying: Sequence[str] = ()
    ) -> None:
        self._written, self._varying = formula, set(varying)
        self.names = _names([formula, *hypotheses])
        self._offered = [
            list(dict.fromkeys(q for t in terms for q in quantities(t))) for terms in ([formula], hypotheses)
        ]
        self._chosen: dict[Term, Quantity] = {}
        self._ranges: list[tuple[str, Term]] = []
        self.values: dict[str, Any] = {}
        self._unclaimed: list[str] = []
        for key, value in values.items():
            self._take(key, value)
        self._check_keys()
        self.formula = standing_in(formula, self._chosen)
        stated = [(to_plain(term), standing_in(term, self._chosen)) for term in hypotheses]
        self._roots = self._solve([term for _, term in stated if term.op == "eq"])
        self._check_complete()
        self.conditions = self._ranges + [pair for pair in stated if not self._missing(pair[1])]
        self._open = [text for text, term in stated if self._missing(term)]
        self.unchecked: dict[str, None] = {}  # at the last values that were completed
        self._met: set[tuple[Term, int]] = set()

    def _take(self, key: Any, value: Any) -> None:
        name = spelled(name_of(key))
        function = _FUNCTION.fullmatch(name)
        try:
            if name in self.names:
                value = self._read(self.names[name], value)
            elif function and function[1] in self.names and self.names[function[1]].sort.parts == (REAL, REAL):
                name, value = function[1], bind(real(spelled(function[2])), as_term(self._number(value)))
            elif quantity := self._quantity(name):
                name, value = quantity.key, self._replace(quantity, value)
            elif not all(part.strip() in self.names for part in name.split(",")):
                self._unclaimed.append(name)
                with suppress(InputError):
                    value = self._number(value)
        except InputError as error:
            raise InputError(f"the value of {name}: {error.message}") from None
        if name in self.values or name in self._varying:
            raise InputError(f"{name} is given twice" if name in self.values else f"{name} is sought: give it no value")
        self.values[name] = value

    def _number(self, value: Any) -> Any:
        number = exact_number(value)
        if isinstance(number, Term) and not number.sort.is_numeric:
            raise InputError(f"{number!r} is not a number")
        return number

    def _read(self, name: Term, value: Any) -> Any:
        if name.sort.is_numeric:
            return self._number(value)
        value = value.tolist() if hasattr(value, "tolist") else value
        if name.sort.kind == "function" and signature(name.sort)[1] == PROPOSITION and not _is_event(value):
            raise InputError("an event is a set of points, such as {(0, 0), (1, 1)}")
        # A list would be continued by zeros, and a short one would go unnoticed.
        is_listed = name.sort.parts == (INTEGER, REAL) and isinstance(value, list | tuple)
        return dict(enumerate(value, 1)) if is_listed else value

    def _quantity(self, name: str) -> Quantity | None:
        for offered in self._offered:
            found = [q for q in offered if _tight(name) in (_tight(q.name), q.short_name)]
            if len(found) > 1:
                raise InputError(f"it could be {' or '.join(q.name for q in found)}: write one of them in full")
            if found:
                return found[0]
        return None

    def _replace(self, quantity: Quantity, value: Any) -> Any:
        (stand_in,) = quantity.stand_in.free - {quantity.index}
        value = self._read(stand_in, value)
        if quantity.index is not None:
            value = (
                {k: self._number(x) for k, x in value.items()} if isinstance(value, Mapping) else self._number(value)
            )
        self._chosen[quantity.term] = quantity
        used = _names([value] if isinstance(value, Term) else [])
        if moving := sorted((self._varying & _names([quantity.term]).keys()) - used.keys()):
            raise InputError(f"it changes with {moving[0]}, so give a table, or a formula in {moving[0]}")
        if quantity.index is None or quantity.index.name not in used:
            for entry in value.values() if isinstance(value, Mapping) else [value]:
                limits = zip(quantity.limits(quantity.term), quantity.limits(_as_term(entry)), strict=True)
                self._ranges += [(to_plain(shown), limit) for shown, limit in limits]
        if quantity.index is not None and isinstance(value, Term):
            return bind(real(quantity.index.name), value)
        return value

    def _check_keys(self) -> None:
        """A name that the theorem lacks is a mistake, unless another value's formula uses it."""
        used = _names(value for value in self.values.values() if isinstance(value, Term))
        known = [*self.names, *(quantity.name for offered in self._offered for quantity in offered)]
        for name in (*self._unclaimed, *self._varying):
            if name not in used and name not in self.names:
                hint = suggestion(name, known) or f"; the bound has {', '.join(sorted(_names([self._written])))}"
                raise InputError(f"the theorem has no {name}{hint}")

    def _reach(self, term: Term, roots: Mapping[str, list[Term]], path: tuple[str, ...] = ()) -> set[str]:
        """The names that a term needs, through the formulas that stand for its own."""
        found = set(_names([term]))
        for name in sorted(found):
            if name in path:
                raise InputError(f"the value of {name} is given in terms of itself")
            formulas: list[Any] = [*roots.get(name, ()), self.values.get(name)]
            for value in formulas:
                if isinstance(value, Term):
                    found |= self._reach(value, roots, (*path, name))
        return found

    def _missing(self, term: Term, roots: Mapping[str, list[Term]] | None = None) -> set[str]:
        roots = self._roots if roots is None else roots
        tabled = {part.strip() for key in self.values for part in key.split(",")}
        return self._reach(term, roots) - {*self.values, *tabled, *self._varying, *roots}

    def _solve(self, equations: list[Term]) -> dict[str, list[Term]]:
        """The names that an equation ties to the given ones, such as a conjugate exponent."""
        roots: dict[str, list[Term]] = {}
        for equation in equations * len(equations):
            missing = self._missing(equation, roots)
            unknown = _names([equation]).get(missing.pop()) if len(missing) == 1 else None
            if unknown is not None and unknown.sort.is_numeric and (found := _solutions(equation, unknown)):
                roots[unknown.name] = found
        return roots

    def _check_complete(self) -> None:
        if not (missing := self._missing(self.formula)):
            return
        unknown = [
            q for q in dict.fromkeys(quantities(self.formula, nested=False)) if _names([q.term]).keys() & missing
        ]
        laws = sorted(name for name in missing if name in self.names and not self.names[name].sort.is_numeric)
        if not unknown:
            raise InputError(f"no value was given for {', '.join(sorted(missing))}")
        wanted = ", ".join([*sorted(missing.difference(laws)), *(quantity.name for quantity in unknown)])
        raise InputError(f"no value was given for {wanted}" + f" (or for {', '.join(laws)}, as tables)" * bool(laws))

    def depends_on(self, term: Term, name: str) -> bool:
        return name in self._reach(term, self._roots)

    def complete(self, point: Mapping[str, Any]) -> dict[str, Any]:
        """All the values, with the varying names at `point`. Raises Broken unless they meet the hypotheses."""
        failures = []
        for choice, roots in enumerate(product(*self._roots.values())):
            self.unchecked = dict.fromkeys(self._open)
            values = {**self.values, **point, **dict(zip(self._roots, roots, strict=True))}
            if (failure := next(self._failures(values, choice), None)) is None:
                return values
            failures.append(failure)
        raise Broken(failures[0])

    def _failures(self, values: Mapping[str, Any], choice: int) -> Iterator[str]:
        # What the user wrote comes first, since a tied name can have no value where that fails.
        for text, term in sorted(self.conditions, key=lambda pair: not self._roots.keys().isdisjoint(_names(pair[1:]))):
            if (term, choice) in self._met:
                continue
            reached = self._reach(term, self._roots)
            try:
                holds = evaluate(term, values, _CHECKED_DIGITS)
            except InputError as error:
                if isinstance(error.__context__, Undefined):
                    yield f"the hypothesis {text} fails: {error.message}"
                elif not isinstance(error.__context__, Undecided):
                    raise
                self.unchecked[text] = None
                continue
            if not holds:
                shown = (name for name in sorted(reached) if name in values and len(str(values[name])) <= _SHOWN)
                at = ", ".join(f"{name} = {values[name]}" for name in shown)
                yield f"the hypothesis {text} fails" + f" at {at}" * bool(at)
            elif reached.isdisjoint(self._varying):
                self._met.add((term, choice))

    def tied(self, values: Mapping[str, Any], digits: int) -> dict[str, Any]:
        return {name: evaluate(values[name], values, digits) for name in self._roots}

    def edges(self, name: str, point: Mapping[str, Any]) -> list[Any]:
        """The numbers that a hypothesis compares a name with."""
        found = []
        for _, term in self.conditions:
            for side, other in (term.args, term.args[::-1]) if len(term.args) == 2 else ():
                if side.op == "var" and side.name == name and other.sort.is_numeric:
                    with suppress(InputError):
                        found.append(evaluate(other, {**self.values, **point}, _CHECKED_DIGITS))
        return found


def _as_term(number: Any) -> Term:
    return (oo if number > 0 else -oo) if isinstance(number, float) else as_term(number)


def _solutions(equation: Term, unknown: Term) -> list[Term]:
    """Guesses: the equation is a hypothesis like the others, and is evaluated at each."""
    for side, other in (equation.args, equation.args[::-1]):
        if side == unknown and unknown not in other.free:
            return [other]
    from .solving import roots

    return roots(equation, unknown)
