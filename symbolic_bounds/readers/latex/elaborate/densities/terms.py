"""Densities as functions of the variable of integration, and integrals as means.

If a law has the positive density `r`, then `\\int g` is the mean of `g/r` under it, whatever the base measure. `r` is a
density of the chain itself where that is positive, so that `\\mathbb{E}_q` is a plain mean.
"""

from __future__ import annotations

from .....language import notation
from .....language.binding import bind
from .....language.sorts import REAL, function_sort, law_sort
from .....language.terms import ONE, Term, node, variable
from ....syntax import Syntax, bracket
from ...syntax.formulas import unparse
from ...syntax.masses import Density, compares_laws, density_of, is_distance
from ...syntax.names import factors, is_symbol, mentions, name_of, run_of, scripts
from ..alphabets import Densities
from ..builder import LatexBuilder
from ..unknowns import shown
from .survey import drawn_by

_LAW = variable("reference_law", law_sort(REAL), "R")
_FUNCTION = function_sort(REAL, REAL)


def _spelling(head: Syntax, first: tuple[Syntax, ...], given: tuple[Syntax, ...]) -> str:
    halves = ("_".join(sorted(map(name_of, each))) for each in (first, given) if each)
    return f"{name_of(head)}_{'_given_'.join(halves)}"


class _Chain:
    def __init__(self, builder: LatexBuilder, table: Densities) -> None:
        self.builder, self.table, self.key = builder, table, name_of(table.letter)
        self.point = variable(self.key, REAL, unparse(table.letter))

    def _of(self, law: Syntax) -> Syntax:
        """`q`, `q(\\cdot|x)` or `q(z|x)`, at the variable."""
        head, *rest = factors(law)
        if rest and rest[0].parts:
            first = self.table.letter if is_symbol(rest[0].parts[0], "\\cdot") else rest[0].parts[0]
            return run_of([head, Syntax("bracket", (first, *rest[0].parts[1:]), rest[0].text, law.place)])
        own = {use.written for use in self.table.uses if use.head == head and use.first == (self.table.letter,)}
        return own.pop() if len(own) == 1 else run_of([head, bracket(self.table.letter)])

    def inner(self) -> LatexBuilder:
        """In which the variable is bound, and a density with no argument is taken at it."""
        inner = self.builder.within(self.builder.scope.binding([self.point]))
        inner.scope.names[self.builder.key(self.table.letter)] = self.point
        applied = {name_of(use.head) for use in self.table.uses}
        for key in sorted(self.table.heads - applied):
            inner.scope.names[key] = self._function(f"{key}_{self.key}", key, is_normalised=True)(self.point)
        return inner

    def _surely(self, claim: Term) -> Term:
        return node("ae", bind(self.point, claim), _LAW)

    def _reference(self) -> Term:
        law = self.table.reference
        if law is not None and (use := density_of(*factors(self._of(law)))) is not None:
            return self.value(use, is_reference=True)
        function = variable("reference_density", _FUNCTION, "r")
        density = function(self.point)
        self.builder.reading.notes[function] = "integrals as means under a law with a positive density"
        self.builder.reading.implied[self._surely(density > 0)] = None
        return density

    def integral(self, body: Term, weight: Term | None = None) -> Term:
        """Of `weight*body`."""
        reference = self._reference()
        if weight is None and body.op == "mul" and body.args[0] == reference:
            weight, body = body.args
        plain = body if weight == reference else (body if weight is None else weight * body) / reference
        return node("E", bind(self.point, plain), _LAW)

    def _function(self, spelt: str, key: str, *, is_normalised: bool, is_reference: bool = False) -> Term:
        function, implied = variable(spelt, _FUNCTION, f"{key[0]}"), self.builder.reading.implied
        value = function(self.point)
        implied[self._surely(value > 0 if key in self.table.positive else value >= 0)] = None
        self.builder.reading.notes[function] = "densities as positive under a logarithm, with finite entropies"
        self.builder.reading.notes[_LAW] = self.builder.reading.notes[function]
        if key not in self.table.declared:
            self.builder.reading.guessed[function] = f"`{key}` as a density"
        if is_normalised and not is_reference and value != self._reference():
            implied[notation.equal(self.integral(value), ONE)] = None
        if key in self.table.positive and self.table.reference is not None:
            implied[node("finite", node("E", bind(self.point, notation.log(value)), _LAW))] = None
        return function

    def _model(self, use: Density) -> tuple[Syntax, Syntax, tuple[Syntax, ...]] | None:
        """The head, the observation and the parameters of the joint density that this is a factor of."""
        letter, stem = self.table.letter, scripts(use.head)[0]
        joints = {
            (each.head, each.points[each.points[0] == letter], each.parameters)
            for each in self.table.uses
            if scripts(each.head)[0] == stem and len(each.points) == 2 and letter in each.points
            if each.first != (letter,)
        }
        if len(joints) != 1:
            return None
        ((head, observed, parameters),) = joints
        has_own_prior = any(each.head == head and each.points == (letter,) for each in self.table.uses)
        is_prior = use.points == (letter,) and use.head == stem and not use.parameters and not has_own_prior
        is_factor = (use.head, use.parameters) == (head, parameters) and {*use.points} <= {letter, observed}
        return (head, observed, parameters) if is_prior or is_factor else None

    def value(self, use: Density, *, is_reference: bool = False) -> Term:
        """At the variable. The densities of one model are all made of its joint density and its prior."""
        key, letter = name_of(use.head), self.table.letter
        model = None if is_reference else self._model(use)
        if model is None or use.points == (letter,):
            spelt = _spelling(use.head, use.first, (*use.given, *use.parameters))
            if letter not in use.points:
                return self._constant(spelt, key)
            is_own = use.first == (letter,)
            return self._function(spelt, key, is_normalised=is_own, is_reference=is_reference)(self.point)
        head, observed, parameters = model
        joint = self._function(_spelling(head, (observed, letter), parameters), key, is_normalised=False)(self.point)
        if use.first == (observed,) and use.given:
            priors = (each for each in self.table.uses if each.points == (letter,) and self._model(each))
            return joint / self.value(next(priors, Density(head, (letter,), (), parameters, use.written)))
        if len(use.first) == 2:
            return joint
        evidence = self._constant(_spelling(head, (observed,), parameters), key)
        self.builder.reading.implied[notation.equal(evidence, self.integral(joint))] = None
        if use.first == (observed,):
            return evidence
        if self.table.reference is not None and density_of(*factors(self._of(self.table.reference))) == use:
            posterior = self._reference()
            self.builder.reading.implied[self._surely(notation.equal(joint, evidence * posterior))] = None
            return posterior
        return joint / evidence

    def _constant(self, spelt: str, key: str) -> Term:
        value = variable(spelt, REAL, key[0])
        self.builder.reading.implied[value > 0 if key in self.table.positive else value >= 0] = None
        return value

    def divergence(self, head: Syntax, laws: Syntax) -> Term:
        first, second = (self.at(each) for each in laws.parts)
        if is_distance(head):
            return self.integral(abs(first - second)) / 2
        return self.builder.in_units("KL", self.integral(notation.log(first / second), first))

    def at(self, law: Syntax) -> Term:
        inner, law = self.inner(), self.builder.reading.alphabets.owned.get(name_of(law), law)
        is_bare = name_of(law) in self.table.heads and name_of(law) in inner.scope.names
        return inner.number(law if is_bare else self._of(law))


def _as_written(built: Term, *written: Syntax) -> Term:
    text = unparse(run_of(written))
    return shown(text, built, [], text)


def of_densities(builder: LatexBuilder, table: Densities, parts: list[Syntax]) -> Term | None:
    """If a density, a mean under one or a divergence between two stands first, takes it off the front."""
    chain, (head, argument) = _Chain(builder, table), parts[:2]
    brackets, is_bound = scripts(argument)[0], builder.key(table.letter) in builder.scope.bound
    if (drawn := drawn_by(head)) is not None and len(brackets.parts) == 1 and argument is brackets:
        built = _as_written(chain.integral(chain.inner().number(brackets.parts[0]), chain.at(drawn[1])), head, argument)
    elif compares_laws(head, brackets) and len(brackets.parts) == 2:
        built = _as_written(chain.divergence(head, brackets), head, brackets)
    elif name_of(head) in table.heads and (use := density_of(head, argument)) is not None:
        if (builder.scope.bound & mentions(head, brackets)) - {chain.key}:
            raise head.error(f"`{unparse(head)}` depends on more than one variable of integration")
        built = chain.value(use)
        if not is_bound and chain.point in built.free:
            built = bind(chain.point, built)(builder.quietly(table.letter))
    else:
        return None
    del parts[:2]
    return builder.raised(built, argument)


def integral(builder: LatexBuilder, table: Densities, body: Syntax) -> Term:
    chain = _Chain(builder, table)
    integrand = chain.inner().number(body)
    if chain.point not in integrand.free:
        raise body.error(f"it is not clear how `{unparse(body)}` depends on the point")
    return shown("integral_of", chain.integral(integrand), [bind(chain.point, integrand)], "\\int #1")
