"""A theorem's bound as something to call: its value, its best parameter, and the least sample that suffices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..checking.results import Result, Verdict
from ..language.errors import InputError
from ..language.sorts import INTEGER
from ..language.statements import Derivation, Step
from ..language.terms import OMEGA, Term, as_term, conjuncts, name_of

if TYPE_CHECKING:
    from ..checking.running.targets import Target
    from .bound_values import Inputs

_DIRECTIONS = {"le": 1, "lt": 1, "ge": -1, "gt": -1, "eq": 0}  # of the right side: above the left, or below
_SEARCH_DIGITS = 25
Values = Mapping[Any, Any] | None


@dataclass(frozen=True)
class Answer:
    bound: Bound = field(repr=False)
    value: Any  # an mpmath number
    found: dict[str, Any]  # the names that were sought, exactly, and those that an equation fixed
    unchecked: tuple[str, ...]  # hypotheses that the values say too little about
    at_edge: bool = False  # the best parameter lies at an end of its range, or of the search

    @property
    def proved(self) -> bool:
        """Whether the theorem is, with nothing unproved beneath it. The first call checks it."""
        return self.bound.result.verdict == Verdict.PROVED and not self.bound.result.rests_on

    def __repr__(self) -> str:
        from mpmath import nstr

        found = "".join(f", {name}={nstr(as_mpf(value), 10)}" for name, value in self.found.items())
        return f"Answer({nstr(self.value, 10)}{found}, proved={self.proved})"


def as_mpf(value: Any) -> Any:
    from mpmath import mpmathify

    return value if isinstance(value, int) else mpmathify(value)


class Bound:
    """One side of a theorem's relation, to evaluate under the theorem's hypotheses.

    `part` counts the relations of a claim that has several. Values are given as for `evaluate`, and an expectation,
    a probability or an information term can also be given as a number.
    """

    def __init__(self, theorem: Target, *, part: int = 1, side: str = "right", digits: int = 50) -> None:
        from ..checking.running.targets import read

        self._source = read(theorem)  # keeps the results that it cites alive
        if len(self._source.entries) != 1:
            raise InputError(f"{theorem} is not one theorem: name one, as in FILE::ID")
        if isinstance(entry := self._source.entries[0], Result):
            raise InputError(entry.message, entry.place)
        self._entry: Derivation | Step = entry
        self._step = entry.conclusion if isinstance(entry, Derivation) else entry
        relations = [term for term in conjuncts(self._step.claim) if _relates_numbers(term)]
        if not relations:
            raise InputError(f"{self._step.id} states no equation or inequality between numbers", self._step.place)
        if part not in range(1, len(relations) + 1):
            raise InputError(f"part is from 1 to {len(relations)} for {self._step.id}, not {part}")
        if side not in ("left", "right"):
            raise InputError(f"side is left or right, not {side}")
        self.id, self.relation = self._step.id, relations[part - 1]
        self.formula = self.relation.args[side == "right"]
        self._direction = _DIRECTIONS[self.relation.op] * (1 if side == "right" else -1)
        self._digits = digits
        self.names = frozenset(free.name for free in self._step.as_fact().variables)

    @cached_property
    def result(self) -> Result:
        """The theorem's verdict."""
        from ..checking.calls import check

        return next(result for result in check(self._entry).results if result.id == self._step.id)

    def __call__(self, values: Values = None, /, **named: Any) -> Answer:
        return self._answer(self._inputs(values, named), {})

    def best(self, name: str | Term, values: Values = None, /, **named: Any) -> Answer:
        """At the value of a parameter that makes the bound tightest, among those that the hypotheses allow."""
        name = _sought(name)
        inputs = self._inputs(values, named, name)
        found = self._tightest(inputs, name, {})
        if isinstance(found, InputError):
            raise InputError(f"no value of {name} was found that meets the hypotheses: {found.message}")
        return self._answer(inputs, *found)

    def least(
        self,
        name: str | Term,
        values: Values = None,
        /,
        *,
        target: Any = None,
        best: str | Term | None = None,
        **named: Any,
    ) -> Answer:
        """At the least positive value of a name that meets the hypotheses and brings the bound within `target`.

        With `best`, that parameter is chosen anew at each value.
        """
        from ..numerics.search import line_search
        from .bound_values import Broken

        name, inner = _sought(name), None if best is None else _sought(best)
        if name == inner:
            raise InputError(f"{name} cannot be both the least and the best")
        inputs = self._inputs(values, named, name, *([inner] if inner else []))
        within = self._within(inputs, target)
        passed: dict[Fraction, tuple[dict[str, Any], bool]] = {}
        obstacles = [f"the bound does not reach {target}"]

        def passes(x: Fraction) -> bool:
            found = self._tightest(inputs, inner, {name: x}) if inner else ({name: x}, False)
            try:
                if isinstance(found, InputError):
                    raise Broken(found.message)
                complete = inputs.complete(found[0])
            except Broken as error:
                obstacles.append(error.message)
                return False
            obstacles.append(obstacles[0])
            passed[x] = found
            return within is None or bool(_evaluate(within, complete, self._digits))

        least = line_search.first(passes, _edges(inputs, name, {}), _is_whole(inputs, name))
        if least is None:
            raise InputError(f"no {name} up to {line_search.LARGEST:.0e} is enough: {obstacles[-1]}")
        return self._answer(inputs, *passed[least])

    def _inputs(self, values: Values, named: Mapping[str, Any], *varying: str) -> Inputs:
        from .bound_values import Inputs

        if not isinstance(values, Mapping | None):
            raise InputError(f"values are given by name, in a dictionary or as keywords, and not as {values!r}")
        given = {**(values or {}), **{name.removesuffix("_"): value for name, value in named.items()}}
        return Inputs(self.formula, self._step.hypotheses, given, varying)

    def _within(self, inputs: Inputs, target: Any) -> Term | None:
        from ..numerics.models.user_values import exact_number

        if target is None:
            return None
        limit = as_term(exact_number(target))
        if not limit.sort.is_numeric:
            raise InputError(f"the target {target} is not a number")
        return inputs.formula >= limit if self._direction < 0 else inputs.formula <= limit

    def _tightest(
        self, inputs: Inputs, name: str, point: Mapping[str, Any]
    ) -> tuple[dict[str, Any], bool] | InputError:
        """The point with `name` at its best and whether that is at an edge, or else why no value was allowed."""
        from ..numerics.search.line_search import grid_around, lowest

        if not self._direction:
            raise InputError(f"{self._step.id} is an equation, so no value of {name} is better than another")
        if not inputs.depends_on(inputs.formula, name):
            raise InputError(f"the bound does not depend on {name}")
        obstacles: list[InputError] = []

        def height(x: Fraction) -> Any:
            try:
                return _evaluate(signed, inputs.complete({**point, name: x}), _SEARCH_DIGITS)
            except InputError as error:
                obstacles.append(error)
                return None

        signed = inputs.formula if self._direction > 0 else -inputs.formula
        whole = _is_whole(inputs, name)
        found = lowest(height, grid_around(_edges(inputs, name, point), whole), whole)
        if found is None:
            return obstacles[-1] if obstacles else InputError("the bound is infinite throughout")
        return {**point, name: found[0]}, found[1]

    def _answer(self, inputs: Inputs, point: Mapping[str, Any], at_edge: bool = False) -> Answer:
        values = inputs.complete(point)
        value = _evaluate(inputs.formula, values, self._digits)
        sought = {name: int(x) if _is_whole(inputs, name) else x for name, x in point.items()}
        found = sought | inputs.tied(values, self._digits)
        return Answer(self, value, found, tuple(inputs.unchecked), at_edge)


def _relates_numbers(term: Term) -> bool:
    return term.op in _DIRECTIONS and term.args[0].sort.is_numeric and OMEGA not in term.free


def _sought(name: str | Term) -> str:
    from .bound_values import spelled

    return spelled(name if isinstance(name, str) else name_of(name))


def _is_whole(inputs: Inputs, name: str) -> bool:
    sort = inputs.names[name].sort if name in inputs.names else None
    if sort is not None and not sort.is_numeric:
        raise InputError(f"{name} is not a number, so it cannot be sought")
    return sort == INTEGER


def _edges(inputs: Inputs, name: str, point: Mapping[str, Any]) -> list[Fraction]:
    from ..numerics.models.user_values import exact_number

    return [edge for edge in map(exact_number, inputs.edges(name, point)) if isinstance(edge, Fraction)]


def _evaluate(term: Term, values: Mapping[str, Any], digits: int) -> Any:
    from ..numerics.evaluate import evaluate

    return evaluate(term, values, digits)
