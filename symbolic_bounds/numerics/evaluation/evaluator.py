"""Compiles a term, as written, into a Python function that evaluates it in a chosen number system."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from math import inf
from operator import itemgetter
from typing import Any, Protocol, TypeAlias

from ...language.binding import fresh
from ...language.signatures import COMPARISONS, DIVERGENCES, NAMED_LAWS
from ...language.sorts import OUTCOME, PROPOSITION, REAL, Sort
from ...language.terms import EULER, Term
from ..systems import elementary, matrices
from ..systems.arithmetic import Arithmetic, Lifted, Number, Truth, Undecided, Undefined
from ..systems.derivatives import derivative
from . import angles, calculus, gaussian, information, over_sets, pareto, probability, quadratic_exponents, quantifiers
from .breakpoints import boundaries, landmarks, thresholds
from .continuous_draws import Needs
from .linear import operators as linear
from .linear import random_vectors
from .values import Entries, Law, equal, index_of, is_label, joined, leaves, named_law, padding

Bound: TypeAlias = tuple[Any, ...]  # the values of the enclosing binders, innermost first
Code: TypeAlias = Callable[[Bound], Any]
_ARITHMETIC = {"add", "neg", "mul", "div", "exp", "log", "sqrt", "abs", "min", "max"}
_CHEAP = {
    *_ARITHMETIC,
    *elementary.FINITE_FUNCTIONS,
    "pow",
    "app",
    "proj",
    "tuple",
    "lam",
    "ite",
    "indicator",
    "update",
}
_SHAPES = ("convex", "concave", "increasing", "continuous")


class World(Protocol):
    """What gives the names their values."""

    def value(self, name: Term, ev: Evaluator) -> Any: ...
    def base(self, ev: Evaluator) -> Law: ...
    def points(self, space: Sort) -> list[Any]: ...
    def size(self, dimension: Sort, ev: Evaluator) -> int: ...
    def kinks(self, ev: Evaluator) -> list[Number]:
        """Where the functions that have been read so far may break."""

    def horizon(self, ev: Evaluator) -> int:
        """How many entries of a sequence matter."""


@lru_cache(maxsize=1 << 14)
def _indices(term: Term) -> tuple[int, ...]:
    """The enclosing binders that a term refers to."""
    if not term.loose:
        return ()
    if term.op == "bound":
        return (term.data[0],)
    shift = term.op == "lam"
    return tuple(sorted({k - shift for arg in term.args for k in _indices(arg) if k >= shift}))


def mentions_probability(*terms: Term) -> bool:
    return any(part.sort.kind in ("law", "outcome") for term in terms for part in term.subterms())


class Evaluator:
    def __init__(self, N: Arithmetic, world: World, probabilistic: bool = True) -> None:
        self.N, self.probabilistic = N, probabilistic
        self.thrifty = False  # whether it leaves out the methods that only pay on a doubtful step
        self._closed: dict[Term, Code] = {}
        self._codes: dict[tuple[Term, bool], Code] = {}
        self.memo: dict[Any, Any] = {}
        self.enter(world)

    def enter(self, world: World) -> None:
        self.world, self.nesting = world, 0
        self.undefined: Undefined | None = None  # the last reason for which a comparison was false
        self.memo.clear()
        self.N.balls.clear()

    def value(self, term: Term, *arguments: Any) -> Any:
        """Of a closed term, applied to the arguments. A statement gives True, False or None."""
        try:
            code = self._closed.get(term) or self._closed.setdefault(term, self.code(term))
            result = code(())
            for argument in arguments:
                result = result(argument)
            return result
        except Needs:
            raise Undecided("this is only evaluated for finite laws") from None

    def points(self, space: Sort) -> list[Any]:
        if space == OUTCOME:
            return [atom.point for atom in self.base().finite_atoms()]
        return self.memo.get(space) or self.memo.setdefault(space, self.world.points(space))

    def size(self, dimension: Sort) -> int:
        if dimension not in self.memo:
            size = int(dimension.name) if dimension.name.isdecimal() else self.world.size(dimension, self)
            self.memo[dimension] = matrices.checked_size(size)
        return self.memo[dimension]

    def padding(self, sort: Sort) -> Any:
        return padding(self.N, sort, self._first_point)

    def _first_point(self, sort: Sort) -> Any:
        if sort.is_matrix:
            return matrices.build(self.size(sort.rows), self.size(sort.columns), lambda *_: self.N.zero)
        return self.points(sort)[0]

    def at_all_matrices(self, sort: Sort, holds: Callable[[Any], Truth]) -> Truth:
        return linear.for_all(self, sort, holds, None)

    def base(self) -> Law:
        if "base" not in self.memo:
            self.memo["base"] = self.world.base(self)
        return self.memo["base"]

    def code(self, term: Term, strict: bool = False) -> Code:
        """In a `strict` statement, the test of an indicator, an undefined side is an error and not a falsehood."""
        strict = strict and (term.sort == PROPOSITION or term.op == "lam")
        if (term, strict) not in self._codes:
            if term.op == "named":
                code = self.code(term.args[0], strict)
            elif term.op == "lam":
                code = self._region(term, self._function(term, strict))
            elif term.sort == PROPOSITION and term.op != "var":
                code = self._statement(term, strict)
            else:
                code = self._expression(term)
                if term.op == "var" or (term.args and (not term.loose or term.op not in _CHEAP)):
                    code = self._remembered(code, _indices(term))
            self._codes[term, strict] = code
        return self._codes[term, strict]

    def _remembered(self, code: Code, indices: tuple[int, ...]) -> Code:
        memo, N, picked = self.memo, self.N, itemgetter(*indices or (0,))

        def closed(bound: Bound) -> Any:
            if code not in memo:
                memo[code] = code(bound)
            return memo[code]

        def open_(bound: Bound) -> Any:
            key = (code, picked(bound))
            if N.trace is not None and not all(is_label(value) for value in map(bound.__getitem__, indices)):
                return code(bound)
            try:
                return memo[key]
            except KeyError:
                pass
            except (TypeError, ValueError):  # a value that stands for many has no hash
                return code(bound)
            memo[key] = value = code(bound)
            return value

        return open_ if indices else closed

    def _function(self, term: Term, strict: bool) -> Code:
        inner = term.args[0]
        if inner.op == "app" and inner.args[1] == Term("bound", (), (0, term.data)) and not inner.args[0].loose:
            return self.code(inner.args[0])  # the function itself, with what it knows of its shape
        body, spend, size = self.code(inner, strict), self.N.spend, 1 + _inline_size(inner)

        def function(bound: Bound) -> Callable[[Any], Any]:
            def at(x: Any) -> Any:
                spend(size)
                return body((x, *bound))

            return at

        return function

    def _region(self, term: Term, function: Code) -> Code:
        """A set of vectors that is written as a ball or a half-space knows its nearest points."""
        is_set = term.sort.domain.is_vector and term.sort.result == PROPOSITION
        if not is_set or (found := linear.written_set(self.N, term)) is None:
            return function
        built = self._strictly(term, found[0], list(map(self.code, found[1])))

        def region(bound: Bound) -> Any:
            with suppress(Undefined):
                return built(bound) or function(bound)
            return function(bound)

        return region

    def _strictly(self, term: Term, operation: Callable[..., Any], args: list[Code]) -> Code:
        """An operation on the values of all the arguments, which takes the blame for being undefined."""

        def blamed(error: Undefined) -> Undefined:
            error.term = term if error.term is None else error.term
            return error

        first, last = args[0], args[-1]

        def unary(bound: Bound) -> Any:
            try:
                return operation(first(bound))
            except Undefined as error:
                raise blamed(error) from None

        def binary(bound: Bound) -> Any:
            try:
                return operation(first(bound), last(bound))
            except Undefined as error:
                raise blamed(error) from None

        def general(bound: Bound) -> Any:
            try:
                return operation(*[arg(bound) for arg in args])
            except Undefined as error:
                raise blamed(error) from None

        return {1: unary, 2: binary}.get(len(args), general)

    def _expression(self, term: Term) -> Code:
        N, op = self.N, term.op
        if not term.args and op != "tuple":
            return self._leaf(term)
        args = [self.code(arg, strict=op in ("indicator", "ite", "Pr", "Pr_given")) for arg in term.args]
        if op == "tuple":
            return lambda bound: tuple([arg(bound) for arg in args])
        if op == "app":
            function, argument = args
            return lambda bound: function(bound)(argument(bound))
        if op == "ite":
            return lambda bound: args[1 if _decided(args[0](bound)) else 2](bound)
        if op == "pow" and term.args[0] == EULER:
            return self._strictly(term, N.exp, args[1:])
        if op == "pow" and (found := linear.squared(N, term)) is not None:
            return self._strictly(term, found[0], list(map(self.code, found[1])))
        if op == "Pr" and (gap := _gap(term.args[0])) is not None:
            return self._strictly(term, self._coincidence, [self.code(gap), *args])
        if op in ("E", "Pr") and (parts := angles.split(term.args[0])) is not None:
            return self._strictly(term, partial(self._by_angle, op), [*(self.code(f, True) for f in parts), *args])
        if op == "E" and term.args[0].op == "lam" and (body := term.args[0].args[0]).op == "exp":
            exponent = self.code(term.args[0].with_args(body.args))
            return self._strictly(term, partial(quadratic_exponents.mean_exp, N), [exponent, args[1]])
        if op in (
            "density",
            "condexp",
            "matrix_condexp",
            "cgf",
        ):  # a function of one argument, built once from the two others
            builders: dict[str, Any] = {
                "density": partial((random_vectors if term.args[-1].sort.is_vector else probability).density, N),
                "condexp": self._conditional,
                "matrix_condexp": lambda f, given: random_vectors.conditional_mean(N, f, given, self.base()),
                "cgf": self._cgf,
            }
            a, b, at = (0, 2, 1) if op == "cgf" else (0, 1, 2)
            indices = tuple(sorted({*_indices(term.args[a]), *_indices(term.args[b])}))
            built = self._remembered(self._strictly(term, builders[op], [args[a], args[b]]), indices)
            return self._strictly(term, lambda f, x: f(x), [built, args[at]])
        code = self._strictly(term, self._operation(term), args)
        return over_sets.listed(N, self.code, term, code) if op in ("sup", "inf") else code

    def _leaf(self, term: Term) -> Code:
        N = self.N
        if term.sort.kind in ("dimension", "unit"):
            return lambda _: self.size(term.sort)
        if term.op == "var":
            return lambda _: self.world.value(term, self)
        if term.op == "bound":
            return itemgetter(term.data[0])
        if term.op == "base":
            return lambda _: self.base()
        if term.op in ("pi", "e"):
            return self._remembered(lambda _: N.constant(term.op), ())
        try:
            value = inf if term.op == "oo" else N.number(term.data)
        except Undecided:
            return lambda _: N.number(term.data)
        return lambda _: value

    def _conditional(self, f: Any, given: Any) -> Any:
        return probability.conditional_expectation(self.N, f, given, self.base())

    def _indicator(self, truth: Truth) -> Number:
        return self.N.straddling("indicator") if truth is None else self.N.one if truth else self.N.zero

    def _probability(self, event: Any, law: Law) -> Number:
        if law.sources and (tail := pareto.chance(self.N, event, law)) is not None:
            return tail
        return probability.expectation(self.N, lambda x: self._indicator(event(x)), law)

    def _coincidence(self, gap: Any, event: Any, law: Law) -> Number:
        return self.N.zero if probability.has_no_zeros(self.N, gap, law) else self._probability(event, law)

    def _by_angle(self, op: str, g: Any, point: Any, f: Any, law: Law) -> Number:
        value = g if op == "E" else lambda x: self._indicator(g(x))
        if not self.thrifty and (mean := angles.mean(self.N, value, point, law)) is not None:
            return mean
        return probability.expectation(self.N, f, law) if op == "E" else self._probability(f, law)

    def _covariance(self, f: Any, g: Any, law: Law) -> Number:
        N = self.N
        a = probability.expectation(N, f, law)
        if f is g:
            return probability.expectation(N, lambda x: N.power(N.sub(f(x), a), N.two), law)
        b = probability.expectation(N, g, law)
        return probability.expectation(N, lambda x: N.mul(N.sub(f(x), a), N.sub(g(x), b)), law)

    def _cgf(self, f: Any, law: Law) -> Callable[[Number], Number]:
        N, mean = self.N, probability.expectation(self.N, f, law)
        if law.sources:
            return lambda t: quadratic_exponents.log_mean_exp(N, lambda x: N.mul(t, N.sub(f(x), mean)), law)
        centred = [(weight, N.sub(f(point), mean)) for weight, point in law.atoms]

        def at(t: Number) -> Number:
            N.spend(3 * len(centred))
            return N.log_mean_exp(t, centred)

        return at

    def _slice(self, sort: Sort, s: Any, low: Number, high: Number) -> Entries:
        return Entries(self.N, tuple(map(s, calculus.indices(self.N, low, high))), self.padding(sort))

    def _power_law(self, sort: Sort, law: Law, count: Number) -> Law:
        N, rest = self.N, self.padding(sort)
        if (n := N.integer(count)) is None or n < 0:
            raise Undefined("a power of a law needs a natural number")
        if n > 10000:
            raise Undecided("a product law has too many factors")
        return joined(N, [law] * n, lambda points: Entries(N, points, rest))

    def _update(self, s: Any, i: Number, x: Any) -> Any:
        N = self.N
        if isinstance(s, Entries) and N.compare("ge", i, N.one) and N.compare("le", i, N.number(len(s.items))):
            k = index_of(N, i, 1, len(s.items))
            return Entries(N, (*s.items[: k - 1], x, *s.items[k:]), s.rest)
        return lambda j: x if N.holds("eq", j, i) else s(j)

    def _operation(self, term: Term) -> Callable[..., Any]:
        N, op, data = self.N, term.op, term.data
        if op in _ARITHMETIC or op == "pow":
            return getattr(N, "power" if op == "pow" else op)
        if (on_matrices := linear.operation(self, term)) is not None:
            return on_matrices
        if op in elementary.FINITE_FUNCTIONS:
            return partial(elementary.call, N, op)
        if op == "integral":
            return partial(calculus.integral, N, may_be_infinite=self.probabilistic, fixed=not term.args[0].loose)
        if op in NAMED_LAWS:
            return partial(named_law, N, op)
        if op in DIVERGENCES:
            return partial(probability.divergence, N, op)
        table = lambda *variables: probability.table(N, self.base(), variables)  # noqa: E731
        operations: dict[str, Callable[..., Any]] = {
            "proj": lambda whole: whole[data],
            "indicator": self._indicator,
            "sum": partial(calculus.summation, N),
            "product": partial(calculus.product, N),
            "max_over": partial(calculus.extreme, N, N.max),
            "min_over": partial(calculus.extreme, N, N.min),
            "sup": partial(calculus.supremum, N, ends=data),
            "inf": partial(calculus.infimum, N, ends=data),
            "diff": partial(derivative, N),
            "limit": partial(calculus.limit, N, side=data),
            "legendre": partial(calculus.legendre, N),
            "legendre_inverse": partial(calculus.legendre_inverse, N),
            "E": partial(probability.expectation, N),
            "esssup": partial(probability.essential_supremum, N),
            "Pr": self._probability,
            "Pr_given": lambda a, b, law: N.div(
                self._probability(lambda x: _every([a(x), b(x)]), law), self._probability(b, law)
            ),
            "Var": lambda f, law: self._covariance(f, f, law),
            "Cov": self._covariance,
            "law": partial(probability.image, N),
            "product_law": lambda p, q: joined(N, [p, q], tuple),
            "power_law": lambda law, n: self._power_law(term.sort.domain.result, law, n),
            "slice": lambda s, low, high: self._slice(term.sort.result, s, low, high),
            "update": self._update,
            "renyi": lambda order, p, q: probability.divergence(N, op, p, q, order),
            "entropy": lambda a, c: probability.mutual_information(N, self.base(), a, a, c),
            "differential_entropy": lambda x, d, c: gaussian.differential_entropy(N, self.base(), x, d, c),
            "information": lambda *groups: probability.mutual_information(N, self.base(), *groups),
            "sibson": lambda order, x, y: information.sibson(N, order, table(x, y)),
            "leakage": lambda x, y: information.sibson(N, inf, table(x, y)),
        }
        return operations[op]

    def _statement(self, term: Term, strict: bool) -> Code:
        op = term.op
        if op in ("true", "false"):
            return lambda _: op == "true"
        if op in ("and", "or", "not", "implies", "iff"):
            return _connective(op, [self.code(arg, strict) for arg in term.args], strict)
        if op in ("defined", "finite", "same", "integer"):
            args = [self.code(arg, strict=True) for arg in term.args]
            atom: Code = partial(self._inspect, term, args)
        elif op == "forall":
            atom = over_sets.listed(self.N, self.code, term, self._for_all(term.args[0]))
            atom = self._remembered(atom, _indices(term))
        elif op == "app":
            atom = self._expression(term)
        elif op in ("convex", "concave", "increasing"):
            ends = partial(quantifiers.between, self.N, *map(self.code, term.args[1:]))
            shape = self._strictly(
                term, lambda f, both: self._relation(term)(f, *both), [self.code(term.args[0]), ends]
            )
            atom = self._remembered(shape, _indices(term))
        else:
            atom = self._strictly(term, self._relation(term), [self.code(arg) for arg in term.args])
            if op not in COMPARISONS:
                atom = self._remembered(atom, _indices(term))
        if strict and op in (*COMPARISONS, "app"):
            return atom

        def classical(bound: Bound) -> Truth:
            try:
                return atom(bound)
            except Undefined as error:
                self.undefined = error
                return False

        return classical

    def _inspect(self, term: Term, args: list[Code], bound: Bound) -> Truth:
        values = []
        for arg in args:
            try:
                values.append(arg(bound))
            except Undefined:
                values.append(Undefined)
        if any(value is Undefined for value in values):
            return term.op == "same" and values[0] is values[1]
        if term.op == "same":
            return self._equal(*values)
        if term.op == "integer":
            return bool(getattr(values[0], "is_whole", bool)()) or self.N.integer(values[0]) is not None
        return term.op == "defined" or self._is_finite(term.args[0].sort, values[0])

    def _is_finite(self, sort: Sort, value: Any) -> Truth:
        if sort.kind == "tuple":
            return _every([self._is_finite(part, x) for part, x in zip(sort.parts, value, strict=True)])
        if sort.kind != "function" or isinstance(value, Entries):
            return not any(map(self.N.infinite, leaves(value)))

        def finite_at(x: Any) -> Truth:
            try:
                return self._is_finite(sort.result, value(x))
            except Undefined:
                return False

        return getattr(value, "proper", False) or quantifiers.for_all(self, sort.domain, finite_at, list)

    def _equal(self, a: Any, b: Any) -> bool:
        return probability.same_law(self.N, a, b) if isinstance(a, Law) else equal(self.N, a, b)

    def _subgaussian(self, f: Any, proxy: Number, law: Law) -> Truth:
        N = self.N
        if N.infinite(proxy) or N.infinite(probability.expectation(N, f, law)):
            return False
        # The bound near t = 0, which samples of t would miss, and which is all there is to a constant or a normal law.
        variance = self._covariance(f, f, law)
        if not (tight := N.compare("le", variance, proxy)) or N.compare("eq", variance, N.zero):
            return tight
        if law.sources:
            return probability.is_normal(N, probability.image(N, f, law)) or None
        cgf = self._cgf(f, law)
        unit = N.number(N.fraction(N.power(variance, N.div(-N.one, N.two)))) if N.sampling else N.one

        def bounded(t: Number) -> Truth:
            t = N.mul(t, unit)
            return N.compare("le", cgf(t), N.div(N.mul(N.power(t, N.two), proxy), N.two))

        return quantifiers.for_all(self, REAL, bounded, list)

    def _for_all(self, function: Term) -> Code:
        """Its samples include the values at which the statement's comparisons turn."""
        holds, sort, marks = self.code(function), function.sort.domain, list[Term]()
        if sort.is_matrix and (members := linear.guarding_set(self.N, function)) is not None:
            within = self.code(members)
            return lambda bound: linear.for_all(self, sort, holds(bound), within(bound))
        if sort == REAL:
            point = fresh("t", REAL, function.free)
            body = function(point)
            marks = [*boundaries(point, body), *landmarks(point, body, comparisons_only=True), *thresholds(point, body)]
        codes = [self.code(mark) for mark in dict.fromkeys(marks)]

        def values(bound: Bound) -> list[Number]:
            found = []
            for code in codes:
                with suppress(Undefined, Undecided):
                    value = code(bound)
                    found += [atom.point for atom in value.finite_atoms()] if isinstance(value, Law) else [value]
            return [x for x in found if not self.N.infinite(x) and not isinstance(x, Lifted)][:12]

        return lambda bound: quantifiers.for_all(self, sort, holds(bound), partial(values, bound))

    def _relation(self, term: Term) -> Callable[..., Truth]:
        N, op = self.N, term.op
        if op in COMPARISONS and term.args[0].sort.is_numeric:
            return partial(N.compare, op)
        if (on_matrices := linear.operation(self, term)) is not None:
            return on_matrices
        if op in _SHAPES:
            return partial(quantifiers.has_shape, self, op)
        relations: dict[str, Callable[..., Truth]] = {
            "eq": self._equal,
            "ne": lambda a, b: not self._equal(a, b),
            "big_o": partial(calculus.is_within, N),
            "big_omega": lambda f, g: calculus.is_within(N, g, f),
            "big_theta": lambda f, g: _every([calculus.is_within(N, f, g), calculus.is_within(N, g, f)]),
            "ae": partial(probability.almost_surely, N),
            "subgaussian": self._subgaussian,
            "dominated": partial(probability.dominated, N),
            "independent": lambda *groups: probability.is_chain(N, self.base(), groups, remembers=False),
            "markov": lambda *groups: probability.is_chain(N, self.base(), groups, remembers=True),
            "iid": lambda family, n: probability.is_iid(N, self.base(), family, n),
            "alphabet": lambda f, size: N.compare("le", probability.alphabet_size(N, self.base(), f), size),
        }
        return relations[op]


@lru_cache(maxsize=1 << 12)
def _inline_size(term: Term) -> int:
    """The operations in a binder's body that are done again at each point."""
    return 0 if not term.loose or term.op == "lam" else bool(term.args) + sum(map(_inline_size, term.args))


def _gap(event: Term) -> Term | None:
    """The difference of the sides, for an event that is an equation between numbers."""
    body = event.args[0] if event.op == "lam" else event
    return event.with_args([body.args[0] - body.args[1]]) if body.op == "eq" and body.args[0].sort.is_numeric else None


def _decided(truth: Truth) -> bool:
    if truth is None:
        raise Undecided("a condition is too close to call")
    return truth


def _every(truths: list[Truth]) -> Truth:
    return False if False in truths else None if None in truths else True


def _negation(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _connective(op: str, args: list[Code], strict: bool) -> Code:
    if op == "not":
        return lambda bound: _negation(args[0](bound))
    if op == "iff":
        return lambda bound: None if None in (pair := [arg(bound) for arg in args]) else pair[0] == pair[1]
    # One argument with its decisive value settles the whole.
    decisive = list(zip(args, [False, True] if op == "implies" else [op == "or"] * len(args), strict=True))

    def combined(bound: Bound) -> Truth:
        settled, unknown = False, False
        for arg, value in decisive:
            try:
                answer = arg(bound)
            except Undecided as error:
                if strict or isinstance(error, calculus.NeedsEnclosures):
                    raise
                answer = None
            settled, unknown = settled or answer is value, unknown or answer is None
            if settled and not strict:
                break
        return op != "and" if settled else None if unknown else op == "and"

    return combined
