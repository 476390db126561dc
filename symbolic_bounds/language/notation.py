"""Declarations and operators for writing formulas in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from .binding import bind, fresh, substitute
from .calls import *  # noqa: F403
from .errors import InputError, SortError
from .operators import BINDERS, sets
from .sorts import INTEGER, OUTCOME, PROPOSITION, REAL, VALUE, Sort, function_sort, law_sort, sequence_sort
from .terms import (
    BASE,
    EULER,
    INFINITY,
    OMEGA,
    ONE,
    PI,
    Term,
    TermLike,
    as_term,
    conjunction,
    conjuncts,
    node,
    size_of,
    variable,
)

oo, pi, e = INFINITY, PI, EULER
Range = tuple[Term, TermLike, TermLike] | tuple[Term, Term]  # a name with two ends, or with a set
Bound = Term | tuple[Term, ...]


def real(name: str, latex: str | None = None) -> Term:
    return variable(name, REAL, latex)


def reals(names: str) -> tuple[Term, ...]:
    return tuple(map(real, names.split()))


def integer(name: str, latex: str | None = None) -> Term:
    return variable(name, INTEGER, latex)


def integers(names: str) -> tuple[Term, ...]:
    return tuple(map(integer, names.split()))


def extended(name: str, latex: str | None = None) -> Term:
    """A name that may be infinite. Only a hypothesis such as `b > 0` makes it defined."""
    return variable(name, VALUE, latex)


def point(name: str, of: Sort, latex: str | None = None) -> Term:
    return variable(name, of, latex)


def sequence(name: str, of: Sort = REAL, latex: str | None = None) -> Term:
    return variable(name, sequence_sort(of), latex)


def function(name: str, *arguments: Sort, to: Sort = REAL, latex: str | None = None) -> Term:
    return variable(name, function_sort(*(arguments or (REAL,)), to), latex)


def event(name: str, *arguments: Sort, latex: str | None = None) -> Term:
    return function(name, *arguments, to=PROPOSITION, latex=latex)


def distribution(name: str, on: Sort = REAL, latex: str | None = None) -> Term:
    return variable(name, law_sort(on), latex)


def random(name: str, of: Sort = REAL, latex: str | None = None) -> Term:
    return variable(name, function_sort(OUTCOME, of), latex)(OMEGA)


def random_sequence(name: str, of: Sort = REAL, latex: str | None = None) -> Term:
    return random(name, sequence_sort(of), latex)


class Notation(NamedTuple):
    """How an abbreviation is shown. `latex` holds #1, #2 for the arguments; empty means the name itself."""

    name: str
    latex: str = ""


def named(name: str, body: TermLike, *arguments: Term, latex: str = "") -> Term:
    """`body`, shown by name."""
    return node("named", body, *arguments, data=Notation(name, latex))


def define(name: str, parameters: Bound, body: TermLike, latex: str = "") -> Callable[..., Term]:
    """An abbreviation with parameters, such as L(h)."""
    names = tuple(map(_variable, parameters if isinstance(parameters, tuple) else (parameters,)))
    template = named(name, body, *names, latex=latex)

    def use(*arguments: TermLike) -> Term:
        if len(arguments) != len(names):
            raise InputError(f"{name} takes {len(names)} argument(s), not {len(arguments)}")
        return substitute(template, dict(zip(names, map(as_term, arguments), strict=True)))

    return use


def _variable(candidate: Any) -> Term:
    term = as_term(candidate)
    if term.op != "var":
        raise SortError(f"only a plain name can be bound, and {term!r} is not one")
    return term


def lam(bound: Bound, body: TermLike) -> Term:
    """The function of `bound`."""
    return bind(tuple(map(_variable, bound)) if isinstance(bound, tuple) else _variable(bound), as_term(body))


def minimum(first: TermLike, *others: TermLike) -> Term:
    return reduce(lambda a, b: node("min", a, b), others, as_term(first))


def maximum(first: TermLike, *others: TermLike) -> Term:
    return reduce(lambda a, b: node("max", a, b), others, as_term(first))


def equal(a: TermLike, b: TermLike) -> Term:
    return node("eq", a, b)


def unequal(a: TermLike, b: TermLike) -> Term:
    return node("ne", a, b)


def implies(premise: Term, conclusion: Term) -> Term:
    return node("implies", premise, conclusion)


def iff(left: Term, right: Term) -> Term:
    return node("iff", left, right)


def if_else(test: Term, then: TermLike, otherwise: TermLike) -> Term:
    return node("ite", test, then, otherwise)


def update(entries: Term, index: TermLike, value: TermLike) -> Term:
    """The sequence with one entry changed."""
    return node("update", entries, index, value)


def forall(bound: Bound, claim: Term, where: Term | list[Term] | None = None) -> Term:
    """`forall(t > 0, claim)`, `forall(x, claim)`, or `forall((x, y), claim, where=[x < y])`."""
    conditions = list(map(as_term, where if isinstance(where, list) else [] if where is None else [where]))
    if not isinstance(bound, tuple) and (bound := as_term(bound)).sort == PROPOSITION:
        conditions.insert(0, bound)
        bound = next(conjuncts(bound)).args[0]
    body = implies(conjunction(conditions), claim) if conditions else claim
    for name in reversed(bound if isinstance(bound, tuple) else (bound,)):
        body = node("forall", lam(name, body))
    return body


def _over_range(op: str, body: TermLike, over: Range, data: str | None = None) -> Term:
    if len(over) == 2:
        return sets.over_set(op, body, *over)
    written, low, high = _variable(over[0]), over[1], over[2]
    index = variable(written.name, BINDERS[op].variable, written.hint)
    return node(op, lam(index, substitute(as_term(body), {written: index})), low, high, data=data)


def summation(body: TermLike, over: Range) -> Term:
    return _over_range("sum", body, over)


def product(body: TermLike, over: Range) -> Term:
    return _over_range("product", body, over)


def max_over(body: TermLike, over: Range) -> Term:
    return _over_range("max_over", body, over)


def min_over(body: TermLike, over: Range) -> Term:
    return _over_range("min_over", body, over)


def integral(body: TermLike, over: Range) -> Term:
    return _over_range("integral", body, over)


def sup(body: TermLike, over: Range, ends: str = "()") -> Term:
    return _over_range("sup", body, over, ends)


def inf(body: TermLike, over: Range, ends: str = "()") -> Term:
    return _over_range("inf", body, over, ends)


def diff(body: TermLike, x: Term, at: TermLike | None = None) -> Term:
    return node("diff", lam(x, body), x if at is None else at)


def limit(body: TermLike, x: Term, to: TermLike, side: str = "") -> Term:
    return node("limit", lam(x, body), to, data=side)


def _shape(op: str) -> Callable[..., Term]:
    return lambda f, low=-oo, high=oo: node(op, f, low, high)


convex, concave, increasing = map(_shape, ("convex", "concave", "increasing"))


def _of_outcome(value: TermLike) -> Term:
    return bind(OMEGA, as_term(value))


def _group(value: TermLike) -> Term:
    """The variables in one slot of an information term: always a tuple."""
    term = as_term(value)
    return _of_outcome(term if term.op == "tuple" else node("tuple", term))


@dataclass(frozen=True)
class Draw:
    """`x ~ P`."""

    bound: Bound
    law: Term


def drawn(bound: Bound, law: Term) -> Draw:
    return Draw(bound, law)


def _under(op: str, body: TermLike, draw: Draw | None) -> Term:
    return node(op, _of_outcome(body), BASE) if draw is None else node(op, lam(draw.bound, body), draw.law)


class _Expectation:
    """`E[X]`, `E[f(x), drawn(x, P)]`, or `E(X, given=Y)`."""

    def __getitem__(self, inside: TermLike | tuple[TermLike, Draw]) -> Term:
        return self(*inside) if isinstance(inside, tuple) else self(inside)

    def __call__(self, body: TermLike, draw: Draw | None = None, *, given: TermLike | None = None) -> Term:
        if given is None:
            return _under("E", body, draw)
        if draw is not None:
            raise InputError("a conditional expectation is over random variables, and takes no draw")
        return node("condexp", _of_outcome(body), _group(given), OMEGA)


E = _Expectation()


def Pr(happening: Term, draw: Draw | None = None, *, given: Term | None = None) -> Term:
    chance = _under("Pr", sets.as_event(as_term(happening)), draw)
    if given is None:
        return chance
    return node("Pr_given", chance.args[0], Pr(given, draw).args[0], chance.args[1])


def Var(body: TermLike, draw: Draw | None = None) -> Term:
    return _under("Var", body, draw)


def Cov(first: TermLike, second: TermLike) -> Term:
    return node("Cov", _of_outcome(first), _of_outcome(second), BASE)


def esssup(body: TermLike, draw: Draw | None = None) -> Term:
    return _under("esssup", body, draw)


def almost_surely(claim: Term, draw: Draw | None = None) -> Term:
    return _under("ae", claim, draw)


def cgf(body: TermLike, at: TermLike, draw: Draw | None = None) -> Term:
    """The centred cumulant generating function."""
    values, under = _under("E", body, draw).args
    return node("cgf", values, at, under)


def subgaussian(body: TermLike, proxy: TermLike, draw: Draw | None = None) -> Term:
    values, under = _under("E", body, draw).args
    return node("subgaussian", values, proxy, under)


def law(*values: TermLike) -> Term:
    """The law of a random element, or the joint law of several."""
    return _under("law", values[0] if len(values) == 1 else values, None)


RADEMACHER = Notation("rademacher", r"#1 \sim \operatorname{Rad}")


def sign_law() -> Term:
    coin = real("b")
    return node("law", lam(coin, 2 * coin - 1), node("bernoulli", ONE / 2))


def rademacher(value: TermLike) -> Term:
    """That it is 1 or -1, each with probability 1/2."""
    # Shown as a function of the outcome, since a free outcome would make the statement an almost-sure one.
    return node("named", equal(law(value), sign_law()), _of_outcome(value), data=RADEMACHER)


def density(p: Term, q: Term) -> Callable[..., Term]:
    return lambda *at: node("density", p, q, at[0] if len(at) == 1 else at)


def independent(*values: TermLike) -> Term:
    return node("independent", *map(_group, values))


def markov(*values: TermLike) -> Term:
    return node("markov", *map(_group, values))


def iid(family: Term, count: TermLike) -> Term:
    return node("iid", _of_outcome(family), count)


def alphabet(value: TermLike, size: TermLike) -> Term:
    return node("alphabet", _group(value), size)


def H(values: TermLike, given: TermLike = ()) -> Term:
    return node("entropy", _group(values), _group(given))


def differential_entropy(value: TermLike, given: TermLike = ()) -> Term:
    """Of a real variable, of a vector, or of the entries `X[1:d]` of a sequence."""
    term = as_term(value)
    while term.op == "named" and not term.sort.is_numeric:
        term = term.args[0]
    if term.sort.is_numeric:
        entries, dimension = Term("lam", (term,), INTEGER), ONE
    elif term.sort.is_vector:
        k = fresh("k", INTEGER, term.free)
        entries, dimension = lam(k, as_term(value)[k]), size_of(term.sort.rows)
    elif term.op == "slice" and term.args[1] == ONE and term.sort.result.is_numeric:
        entries, _, dimension = term.args
    else:
        raise SortError(f"a differential entropy is of a real variable, a vector or entries `X[1:d]`, not of {term!r}")
    return node("differential_entropy", _of_outcome(entries), dimension, _group(given))


def I(first: TermLike, second: TermLike, given: TermLike = ()) -> Term:  # noqa: E743
    return node("information", _group(first), _group(second), _group(given))


def sibson(order: TermLike, source: TermLike, output: TermLike) -> Term:
    return node("sibson", order, _of_outcome(source), _of_outcome(output))


def leakage(source: TermLike, output: TermLike) -> Term:
    return node("leakage", _of_outcome(source), _of_outcome(output))


def _divergence(op: str) -> Callable[[Term, Term], Term]:
    return lambda p, q: node(op, p, q)


KL, chi2, TV, hellinger2 = map(_divergence, ("KL", "chi2", "TV", "hellinger2"))


def renyi(order: TermLike, p: Term, q: Term) -> Term:
    return node("renyi", order, p, q)
