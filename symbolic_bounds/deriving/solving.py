"""Stationary points, thresholds and simpler forms: guessed by SymPy, and returned only once the kernel agrees."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..checking.running.cache import remembered
from ..language.binding import replace
from ..language.definitions import expand
from ..language.errors import InputError
from ..language.notation import iff
from ..language.places import caller
from ..language.signatures import FUNCTION_ARITIES
from ..language.statements import Step, hypotheses, statement
from ..language.terms import Term, as_term, conjunction, node, rebuild, variable
from ..language.theorems import listed
from .phrasing import phrased

SECONDS = 10
_ALGEBRA = ("add", "mul", "div", "neg", "pow", "num", "var", "pi", "e", *FUNCTION_ARITIES)


@remembered
def holds(step: Step, seconds: float = SECONDS) -> bool:
    from ..checking.steps.proving import prove_step

    return prove_step(step, seconds).proved


def follows(claim: Term, given: Sequence[Term], seconds: float = SECONDS) -> bool:
    return holds(Step("derived", tuple(given), claim), seconds)


def readable(term: Term) -> Term:
    """Undoes what `expand` does to roots and fractions."""
    if term.op == "num":
        return as_term(term.data)
    if term.op == "pow" and expand(term.args[1]) == expand(node("div", 1, 2)):
        return node("sqrt", readable(term.args[0]))
    return rebuild(term, map(readable, term.args)) if term.args else term


class _Algebra:
    """Terms as SymPy expressions in which whatever is not algebra is a symbol, and proved signs are assumptions."""

    def __init__(self, terms: Iterable[Term], given: Sequence[Term] | None, unknown: Term | None = None) -> None:
        import sympy

        self.sympy, self.given, self.unknown = sympy, given, unknown
        self.names: dict[Term, Term] = {}
        for term in terms:
            self._collect(term)
        self.plain = {part: name.to_sympy() for part, name in self.names.items()}
        self.symbols = {part: sympy.Symbol(f"s{k}", **self._sign(part)) for k, part in enumerate(self.names)}

    def _collect(self, term: Term) -> None:
        if term.op == "named" and self.unknown in term.free:
            self._collect(term.args[0])
        elif term.op == "var" or term.op not in _ALGEBRA:
            self.names.setdefault(term, variable(f"s{len(self.names)}"))
        else:
            for arg in term.args:
                self._collect(arg)

    def _sign(self, part: Term) -> dict[str, bool]:
        if part != self.unknown and self.given is not None:
            for assumption, claim in (("positive", part > 0), ("nonnegative", part >= 0)):
                if follows(claim, self.given, 0.3):
                    return {assumption: True}
        return {"real": True}

    def to(self, term: Term) -> Any:
        lowered = expand(replace(term, self.names)).to_sympy()
        return lowered.xreplace({self.plain[part]: symbol for part, symbol in self.symbols.items()})

    def back(self, expression: Any) -> Iterator[Term]:
        """Nothing, when SymPy's answer has no counterpart."""
        try:
            term = as_term(expression.xreplace({symbol: self.plain[part] for part, symbol in self.symbols.items()}))
        except InputError:
            return
        yield replace(term, {name: part for part, name in self.names.items()})

    def roots(self, expression: Any) -> Iterator[Term]:
        """Solving for the reciprocal as well finds a root in the form that has no false pole."""
        assert self.unknown is not None
        sympy, unknown = self.sympy, self.symbols[self.unknown]
        found = []
        for turn in (lambda value: value, lambda value: 1 / value):
            with suppress(NotImplementedError):
                turned = sympy.numer(sympy.together(expression.xreplace({unknown: turn(unknown)})))
                found += [turn(self.shortest(root)) for root in sympy.solve(turned, unknown, check=False)]
        for root in sorted(dict.fromkeys(found), key=self._size):
            yield from self.back(root)

    def _size(self, expression: Any) -> float:
        """Counts operations, with a penalty for log(x**k), which SymPy prefers to the k*log(x) that authors write."""
        powers = [power for log in expression.atoms(self.sympy.log) for power in log.atoms(self.sympy.Pow)]
        return self.sympy.count_ops(expression) + 20 * sum(power.exp != -1 for power in powers)

    def _without_radicals(self, expression: Any) -> Iterator[Any]:
        """Simplifies with each square root as a name of its own."""
        sympy = self.sympy
        radicands = {power.base for power in expression.atoms(sympy.Pow) if power.exp.is_Rational and power.exp.q == 2}
        undo = {}
        for radicand in sorted(radicands, key=lambda r: (r.is_Symbol, str(r))):
            root = sympy.Dummy(positive=True)
            linear = [
                s
                for s in sorted(radicand.free_symbols, key=str, reverse=True)
                if not radicand.diff(s).has(s) and s not in radicands - {radicand}
            ]
            if linear and (values := sympy.solve(radicand - root**2, linear[0], check=False)):
                expression, undo[root] = expression.xreplace({linear[0]: values[0]}), sympy.sqrt(radicand)
        if undo:
            factored = sympy.factor(sympy.simplify(expression))
            yield from (form.xreplace(undo) for form in (factored, sympy.expand(factored)))

    def shortest(self, expression: Any) -> Any:
        sympy = self.sympy
        simple = sympy.simplify(expression)
        split = sympy.expand(sympy.expand_log(simple, force=True))
        forms = [expression, simple, split, sympy.factor(split), sympy.logcombine(sympy.factor(split))]
        forms += [sympy.collect(sympy.expand(simple, log=False), simple.atoms(sympy.log), sympy.factor)]
        forms += [sympy.collect(split, sorted(split.atoms(sympy.log), key=str), sympy.factor)]
        return min([*forms, *self._without_radicals(simple)], key=self._size)


@remembered
def simpler_forms(term: Term, given: Sequence[Term]) -> Iterator[Term]:
    algebra = _Algebra([term], given)
    if term.op == "exp":  # a tail bound is left as one exponential
        yield from (node("exp", form) for form in simpler_forms(term.args[0], given))
    yield from _phrasings(algebra.back(algebra.shortest(algebra.to(term))), term)


def _phrasings(answers: Iterable[Term], source: Term) -> Iterator[Term]:
    """Each as a paper would print it, and then as it came, which the kernel may find easier."""
    for answer in answers:
        yield from dict.fromkeys((phrased(answer, source), answer))


def roots(equation: Term, name: Term) -> list[Term]:
    """Guesses, for the caller to check."""
    algebra = _Algebra([*equation.args, name], None, name)
    return list(algebra.roots(algebra.to(equation.args[0] - equation.args[1])))[::-1]


def simplified(term: Term, given: Sequence[Term]) -> Term:
    return next((form for form in simpler_forms(term, given) if follows(node("eq", term, form), given)), term)


@remembered
def stationary_values(body: Term, name: Term, given: Sequence[Term]) -> Iterator[Term]:
    algebra = _Algebra([body, name], given, name)
    slope = algebra.sympy.diff(algebra.to(body), algebra.symbols[name])
    yield from _phrasings(algebra.roots(slope), body)


def stationary_value(body: Term, name: Term, allowed: Sequence[Term], given: Sequence[Term]) -> Term | None:
    """A stationary point that provably meets the conditions `allowed`."""
    for value in stationary_values(body, name, given):
        if follows(replace(conjunction([node("finite", name), *allowed]), {name: value}), given, 2):
            return value
    return None


def solve_for(inequality: Any, name: Term, given: Any = ()) -> Term:
    """A threshold such as `n >= ...` that is proved equivalent to the inequality under `given`."""
    inequality, name, known = statement(inequality), as_term(name), hypotheses(listed(given))
    if inequality.op not in ("le", "lt", "ge", "gt") or name.op != "var":
        raise InputError("solve_for takes an inequality and a name", caller())
    algebra = _Algebra([inequality.args[0], inequality.args[1], name], known, name)
    left, right = map(algebra.to, inequality.args)
    logs = [algebra.sympy.expand_log(algebra.sympy.log(side), force=True) for side in (left, right)]
    for difference in (logs[0] - logs[1], left - right) if (left - right).has(algebra.sympy.exp) else (left - right,):
        for root in _phrasings(algebra.roots(difference), inequality):
            for relation in ("ge", "le") if inequality.op in ("le", "ge") else ("gt", "lt"):
                if follows(iff(inequality, threshold := node(relation, name, root)), known, 4):
                    return threshold
    raise InputError(f"found no threshold on {name!r} that is provably equivalent to {inequality!r}", caller())
