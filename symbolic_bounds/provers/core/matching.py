"""Finds values for a pattern's unknowns at which it is a given term, up to the order and form of arithmetic.

A match is a guess: the instance that it leads to is proved, and then compared with the goal, like any other fact.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.normal_form import NormalForm
from ...language.binding import bind, replace, substitute
from ...language.definitions import expand
from ...language.errors import SortError
from ...language.sorts import Sort, match_spaces, replace_spaces
from ...language.terms import ONE, Term, apply, node, variable
from .building import combined, is_transparent, operands, surface

ALL_POSITIVE = NormalForm(lambda question: question.args[0].op == "num")  # guesses that every sign is positive


def is_unknown(term: Term) -> bool:
    return term.op == "var" and term.name.startswith("?") and term.sort.kind != "dimension"


@lru_cache(maxsize=1 << 12)
def _unknowns_among(names: frozenset[Term]) -> list[Term]:
    return sorted(filter(is_unknown, names), key=lambda unknown: unknown.name)


def spaces_in(sort: Sort) -> Iterator[Sort]:
    """Its abstract spaces and dimensions."""
    is_abstract = sort.kind in ("space", "dimension") and not sort.is_numeral
    yield from [sort] if is_abstract else (space for part in sort.parts for space in spaces_in(part))


@dataclass(frozen=True)
class Match:
    values: Mapping[Term, Term] = field(default_factory=dict)
    spaces: Mapping[Sort, Sort] = field(default_factory=dict)

    def unify(self, pattern: Sort, sort: Sort) -> Match | None:
        spaces = dict(self.spaces)
        return Match(self.values, spaces) if match_spaces(pattern, sort, spaces) else None

    def assign(self, unknown: Term, value: Term) -> Match | None:
        fitted = self.unify(unknown.sort, value.sort)
        return fitted and Match({**self.values, unknown: expand(value)}, fitted.spaces)

    def open_in(self, pattern: Term) -> list[Term]:
        return [unknown for unknown in _unknowns_among(pattern.free) if unknown not in self.values]

    def ground(self, pattern: Term, points: tuple[Term, ...] = ()) -> Term:
        """The pattern with what is known put in, and `points` for the binders around it, innermost last."""
        term = substitute(pattern, self.values, self.spaces)
        for point in reversed(points):
            term = apply(Term("lam", (term,), point.sort), point) if term.loose else term
        return expand(term)


Problem = tuple[Term, Term, tuple[Term, ...]]  # a pattern, its target, and the points that stand for enclosing binders


def _spine(term: Term) -> tuple[Term, list[Term]]:
    if term.op != "app":
        return term, []
    head, arguments = _spine(term.args[0])
    return head, [*arguments, term.args[1]]


def _is_flexible(pattern: Term, match: Match) -> bool:
    head = _spine(pattern)[0]
    return is_unknown(head) and head not in match.values


def _mentions(term: Term, points: tuple[Term, ...]) -> bool:
    return any(not term.free.isdisjoint(point.free) for point in points)


def _abstract(pattern: Term, target: Term, points: tuple[Term, ...], match: Match) -> Match | None:
    """Solves f(arguments) = target for f."""
    head, arguments = _spine(pattern)
    sort, names = replace_spaces(head.sort, match.spaces), []
    for position, argument in enumerate(arguments):
        value, name = match.ground(argument, points), variable(f"z#{position}", sort.domain)
        components = {part: node("proj", name, data=k) for k, part in enumerate(value.args) if value.op == "tuple"}
        target, sort = replace(target, {**components, value: name}), sort.result
        names.append(name)
    if _mentions(target, points):
        return None
    for name in reversed(names):
        target = bind(name, target)
    return match.assign(head, target)


def alike(left: Term, right: Term) -> bool:
    """Whether two terms look equal, were everything positive."""
    if left == right:
        return True
    if left.sort.is_numeric and right.sort.is_numeric and (is_transparent(left) or is_transparent(right)):
        try:
            if not poly.together(poly.subtract(ALL_POSITIVE(left), ALL_POSITIVE(right)))[0]:
                return True
        except poly.TooLarge:
            return False
    if left.sort.is_matrix and left.sort == right.sort and not (left.loose or right.loose):
        with suppress(poly.TooLarge):
            return ALL_POSITIVE.matrices(left) == ALL_POSITIVE.matrices(right)
    if (left.op, left.data, len(left.args)) != (right.op, right.data, len(right.args)):
        return False
    return all(alike(a, b) for a, b in zip(left.args, right.args, strict=True))


def solve_linear(difference: poly.Poly, unknown: Term, points: tuple[Term, ...] = ()) -> Term | None:
    """The value at which the part of `difference` that varies most vanishes, when it is linear in the unknown."""
    numerator = poly.together(difference)[0]
    if any(unknown in atom.free and atom != unknown for atom in poly.atoms(numerator)):
        return None
    groups: dict[poly.Monomial, dict[poly.Exponent, poly.Poly]] = {}
    for monomial, coefficient in numerator.items():
        varying = tuple(power for power in monomial if _mentions(power[0], points))
        rest = tuple(power for power in monomial if power not in varying and power[0] != unknown)
        groups.setdefault(varying, {}).setdefault(dict(monomial).get(unknown, 0), {})[rest] = coefficient
    for _, by_degree in sorted(groups.items(), key=lambda group: -len(group[0])):
        degree = max(by_degree)
        if degree and set(by_degree) <= {0, degree} and (0 in by_degree or not points):
            value = poly.to_term(poly.multiply(poly.scale(by_degree.get(0, {}), -1), poly.inverse(by_degree[degree])))
            return expand(value if degree == 1 else ALL_POSITIVE.tidy(expand(value ** (1 / Fraction(degree)))))
    return None


def _solved(pattern: Term, target: Term, points: tuple[Term, ...], match: Match) -> Match | None:
    unknowns = match.open_in(pattern)
    if (
        len(unknowns) != 1
        or not unknowns[0].sort.is_numeric
        or not (pattern.sort.is_numeric and is_transparent(pattern))
    ):
        return None
    difference = poly.subtract(ALL_POSITIVE(match.ground(pattern, points)), ALL_POSITIVE(target))
    value = solve_linear(difference, unknowns[0], points)
    return None if value is None else match.assign(unknowns[0], value)


def _signed(op: str, term: Term) -> list[Term]:
    """Factors with a divisor as its reciprocal, or summands."""
    if op == "mul" and term.op == "div":
        return [*_signed(op, term.args[0]), expand(ONE / term.args[1])] if term.args[0] != ONE else [term]
    return [p for arg in term.args for p in _signed(op, arg)] if term.op == op else [term]


def _distributions(pattern: Term, target: Term, points: tuple[Term, ...], match: Match) -> Iterator[list[Problem]]:
    """The ways to hand a sum's or product's parts to those of the pattern."""
    op = pattern.op
    ours, theirs = operands(op, pattern), _signed(op, target)
    if len(ours) ** len(theirs) > 300:
        return
    for owners in product(range(len(ours)), repeat=len(theirs)):
        shares = [[part for part, owner in zip(theirs, owners, strict=True) if owner == k] for k in range(len(ours))]
        if all(
            len(share) == 1 or _is_flexible(part, match) or (share and not match.open_in(part))
            for part, share in zip(ours, shares, strict=True)
        ):
            yield [(part, combined(op, share), points) for part, share in zip(ours, shares, strict=True)]


def _point(sort: Sort, name: str) -> Term:
    if sort.kind == "tuple":
        return node("tuple", *(_point(part, f"{name}.{k}") for k, part in enumerate(sort.parts)))
    return variable(name, sort)


def _options(problem: Problem, match: Match) -> Iterator[tuple[list[Problem], Match | None]]:
    pattern, target, points = problem
    if not match.open_in(pattern):
        match = (match.unify(pattern.sort, target.sort) if pattern.sort.is_matrix else None) or match
        spaces_known = all(s in match.spaces or not s.name.startswith("?") for s in spaces_in(pattern.sort))
        yield [], match if spaces_known and alike(match.ground(pattern, points), target) else None
        return
    if _is_flexible(pattern, match) and not any(match.open_in(argument) for argument in _spine(pattern)[1]):
        yield [], _abstract(pattern, target, points, match)
        return
    if _is_flexible(pattern, match):
        # f(g(?x)): look for the argument inside the target, and then abstract it.
        argument = next(argument for argument in _spine(pattern)[1] if match.open_in(argument))
        if argument.args:
            for part in (part for part in surface(target) if part.op == argument.op and part != target):
                for found in islice(solve([(argument, part, points)], match), 2):
                    yield [problem], found
    if pattern.op == "lam":
        if target.sort.kind == "function":
            point = _point(target.sort.domain, f"point#{len(points)}")
            yield (
                [(pattern.args[0], expand(apply(target, point)), (*points, point))],
                match.unify(pattern.data, point.sort),
            )
        return
    head = _spine(pattern)[0]
    if head in match.values and match.values[head].op == "lam":
        reduced = expand(substitute(pattern, match.values, match.spaces))
        yield [(reduced, target, points)], match
        return
    if (pattern.op, pattern.data, len(pattern.args)) == (target.op, target.data, len(target.args)):
        yield [(a, b, points) for a, b in zip(pattern.args, target.args, strict=True)], match
    if pattern.op == "scale" and target.op == "identity":  # a unit covariance is written without its factor
        yield [(pattern.args[0], ONE, points), (pattern.args[1], target, points)], match
    if pattern.op in ("add", "mul") and target.sort.is_numeric:
        ways = list(_distributions(pattern, target, points, match))
        ways.sort(key=lambda way: sum(part.op == "num" for _, part, _ in way))
        yield from ((way, match) for way in ways)
    if target.sort.is_numeric:
        yield [], _solved(pattern, target, points, match)


def _urgency(problem: Problem, match: Match) -> int:
    """Rigid parts first: they tell the most, and what they find makes the others easy."""
    pattern = problem[0]
    if not match.open_in(pattern):
        return 0
    if _is_flexible(pattern, match):
        arguments = _spine(pattern)[1]
        return 4 if any(match.open_in(argument) for argument in arguments) else 1
    return 3 if pattern.op in ("add", "mul", "div", "neg") else 2


def solve(problems: list[Problem], match: Match) -> Iterator[Match]:
    if not problems:
        yield match
        return
    first = min(range(len(problems)), key=lambda k: _urgency(problems[k], match))
    rest = problems[:first] + problems[first + 1 :]
    try:
        for more, extended in _options(problems[first], match):
            if extended is not None:
                yield from solve(more + rest, extended)
    except (SortError, poly.TooLarge):
        return


def matches(pattern: Term, target: Term, match: Match) -> Iterator[Match]:
    return solve([(pattern, target, ())], match)
