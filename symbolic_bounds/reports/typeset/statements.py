"""The layout of propositions: in symbols where papers use symbols, and in words where they use words."""

from collections.abc import Callable

from ...language.display import chained, opened
from ...language.signatures import COMPARISONS, DIVERGENCES
from ...language.sorts import INTEGER, OUTCOME, REAL, Sort
from ...language.terms import BASE, INFINITY, OMEGA, ONE, Term
from .boxes import Break, Row, joined, scripted
from .probability import drawn, members
from .setter import AND, AT_RELATION, LIST, OR, POWER, RELATION, SUM, WORDS, Piece, Setter
from .symbols import name_row, sign, words

RELATIONS = {
    "eq": "=",
    "ne": r"\ne",
    "le": r"\le",
    "lt": "<",
    "ge": r"\ge",
    "gt": ">",
    "dominated": r"\ll",
    "same": r"\equiv",
}
_NEVER_NEGATIVE = ("entropy", "information", "sibson", "leakage", "renyi", "Var", *DIVERGENCES)
_SHAPES = {"convex": "convex", "concave": "concave", "increasing": "non-decreasing", "continuous": "continuous"}


def _said(text: str, cost: float = 1) -> Row:
    return (Break(cost), *words(text))


def _relation(setter: Setter, term: Term) -> Piece:
    left, right = term.args
    relation = RELATIONS[term.op]
    if term.op == "eq" and left.op == "law" and left.args[1] == BASE and right.op != "law":
        left, relation = left.args[0], r"\sim"
    return Piece((*setter.row(left, SUM), AT_RELATION, *sign(relation), *setter.row(right, SUM)), RELATION)


def _connective(setter: Setter, term: Term) -> Piece:
    first, last = term.args[0], term.args[-1]
    if len(term.args) == 2 and first.op in ("gt", "ge") and last.op in ("lt", "le") and term.op == "and":
        turned = term.with_args((Term("l" + first.op[1], first.args[::-1]), last))  # Python turns 0 < x into x > 0
        term = turned if chained(turned) else term
    if chained(term):
        links = [(AT_RELATION, *sign(RELATIONS[link.op]), *setter.row(link.args[1], SUM)) for link in term.args]
        return Piece(setter.row(term.args[0].args[0], SUM) + joined(links, ()), RELATION)
    return Piece(
        joined(
            [setter.row(part, AND if part.op == term.op == "and" else RELATION) for part in term.args],
            _said(f" {term.op} ", -2),
        ),
        AND if term.op == "and" else OR,
    )


def _arrow(setter: Setter, term: Term) -> Piece:
    left, right = (setter.row(part, OR) for part in term.args)
    return Piece((*left, Break(-3), *sign("\\" + term.op), *right), WORDS)


def space_row(sort: Sort) -> Row:
    """The set that a sort's points lie in."""
    if sort.kind == "tuple":
        rows = [
            (*sign("("), *space_row(part), *sign(")")) if part.kind == "tuple" else space_row(part)
            for part in sort.parts
        ]
        return joined(rows, sign(r"\times"))
    if sort.kind == "function":
        inner = space_row(sort.result)
        return scripted((*sign("("), *inner, *sign(")")) if len(inner) > 1 else inner, sup=space_row(sort.domain))
    if sort.is_matrix:
        sizes = [name_row(part.name) for part in (sort.parts[:1] if sort.is_vector else sort.parts)]
        return scripted(sign(r"\mathbb{R}"), sup=joined(sizes, sign(r"\times")))
    if sort.kind == "dimension":
        return sign(r"\mathbb{N}")
    if sort.kind == "space":
        return (
            sign(rf"\mathcal{{{sort.name}}}")
            if len(sort.name) == 1 and "A" <= sort.name <= "Z"
            else name_row(sort.name)
        )
    return sign({INTEGER: r"\mathbb{Z}", OUTCOME: r"\Omega"}.get(sort, r"\mathbb{R}"))


def _is_range(condition: Term, points: list[Term]) -> bool:
    """Whether it reads as `t > 0` or `0 <= t < b`, and so names the variable by itself."""
    if condition.op == "and" and len(condition.args) == 2 and condition.args[1].op in ("lt", "le"):
        low, high = condition.args
        ends = low.args[::-1] if low.op in ("gt", "ge") else low.args if low.op in ("lt", "le") else ()
        return bool(ends) and not ends[0].free and [ends[1]] == [high.args[0]] == points
    return condition.op in COMPARISONS and [condition.args[0]] == points


def _for_all(setter: Setter, term: Term) -> Piece:
    points: list[Term] = []
    while term.op == "forall":
        point, (term,) = opened(term.args, points)
        points.append(point)
    condition, claim = term.args if term.op == "implies" else (None, term)
    numbers = {point.sort for point in points} in ({REAL}, {INTEGER})
    which = " for all integers " if numbers and points[0].sort == INTEGER else " for all "
    if numbers and condition is not None and _is_range(condition, points):
        scope = setter.row(condition)
    else:
        bare = numbers and (condition is not None or points[0].sort == INTEGER)
        scope = joined(
            [setter.row(point) + (() if bare else sign(r"\in") + space_row(point.sort)) for point in points], LIST
        )
        scope += () if condition is None else _said(" with ", 3) + setter.row(condition, OR)
    if claim.op == "forall":
        return Piece((*setter.row(claim), *_said(which.replace("for", "and"), -3), *scope), WORDS)
    return Piece((*setter.row(claim, OR), *_said(which, -3), *scope), WORDS)


def _almost_surely(setter: Setter, term: Term) -> Piece:
    point, (claim,) = opened(term.args[:1], term.args[1:])
    if point == OMEGA and term.args[1] == BASE:
        return Piece(setter.row(claim, OR) + _said(" almost surely"), AND)
    where = _said(" for ", -2) + setter.row(term.args[1], POWER) + words("-almost every ") + setter.row(point)
    return Piece(setter.row(claim, OR) + where, WORDS)


def _finite(setter: Setter, term: Term) -> Piece:
    (value,) = term.args
    if value.op in _NEVER_NEGATIVE:
        return setter.piece(value < INFINITY)
    return Piece(
        setter.row(value, SUM) + _said(" is finite" if value.sort.is_numeric else " is well defined"), RELATION
    )


def _shape(setter: Setter, term: Term) -> Piece:
    row = setter.row(term.args[0], SUM) + _said(f" is {_SHAPES[term.op]}")
    if term.args[1:] != (-INFINITY, INFINITY):
        closed = [term.op == "continuous" and end not in (INFINITY, -INFINITY) for end in term.args[1:]]
        row += words(" on ") + setter.within(setter.listed(term.args[1:]), "(["[closed[0]] + ")]"[closed[1]])
    return Piece(row, RELATION)


def _sub_gaussian(setter: Setter, term: Term) -> Piece:
    inner, under, (value,) = drawn(setter, term.args[:1], term.args[2])
    proxy = setter.row(term.args[1], SUM if term.args[1].op == "div" else POWER)
    row = inner.row(value, SUM) + _said(" is ") + proxy + words("-sub-Gaussian")
    return Piece(row + (_said(" under ") + under if under else ()), RELATION)


def _slot(setter: Setter, function: Term) -> Row:
    values = members(function)
    return setter.row(values[0], SUM) if len(values) == 1 else setter.within(setter.listed(values))


def _independent(setter: Setter, term: Term) -> Piece:
    *others, last = (_slot(setter, slot) for slot in term.args)
    return Piece(joined(others, LIST) + _said(" and ", 4) + last + _said(" are independent"), RELATION)


def _markov(setter: Setter, term: Term) -> Piece:
    links = joined([_slot(setter, slot) for slot in term.args], (AT_RELATION, *sign(r"\to")))
    return Piece(links + _said(" is a Markov chain"), RELATION)


def _iid(setter: Setter, term: Term) -> Piece:
    _, (family,) = opened(term.args[:1])
    if family.sort.kind != "function":
        return Piece(setter.row(family) + _said(" is i.i.d."), RELATION)
    ends = [setter.row(family(ONE)), sign(r"\dots"), setter.row(family(term.args[1]))]
    return Piece(joined(ends, LIST) + _said(" are i.i.d."), RELATION)


def _alphabet(setter: Setter, term: Term) -> Piece:
    size = setter.row(term.args[1], SUM)
    return Piece(_slot(setter, term.args[0]) + _said(" takes at most ") + size + words(" values"), RELATION)


def _rate(setter: Setter, term: Term) -> Piece:
    point, (f, g) = opened(term.args)
    order = sign(_ORDERS[term.op]) + setter.within(setter.row(g))
    growing = words(" as ") + setter.row(point) + sign(r"\to\infty")
    return Piece((*setter.row(f, SUM), AT_RELATION, *sign("="), *order, *growing), WORDS)


def _up_to_a_constant(setter: Setter, term: Term) -> Piece:
    left, right = (setter.row(side, SUM) for side in term.args)
    return Piece((*left, AT_RELATION, *sign(r"\lesssim"), *right), RELATION)


_ORDERS = {"big_o": "O", "big_omega": r"\Omega", "big_theta": r"\Theta"}
LAYOUTS: dict[str, Callable[[Setter, Term], Piece]] = {
    **dict.fromkeys(RELATIONS, _relation),
    **dict.fromkeys(("and", "or"), _connective),
    **dict.fromkeys(("implies", "iff"), _arrow),
    **dict.fromkeys(("true", "false"), lambda _, term: Piece(words(term.op))),
    **dict.fromkeys(_SHAPES, _shape),
    "not": lambda setter, term: Piece(words("not ") + setter.row(term.args[0], SUM), RELATION),
    "defined": lambda setter, term: Piece(setter.row(term.args[0], SUM) + _said(" is defined"), RELATION),
    "integer": lambda setter, term: Piece(setter.row(term.args[0], SUM) + sign(r"\in\mathbb{Z}"), RELATION),
    **dict.fromkeys(_ORDERS, _rate),
    "lesssim": _up_to_a_constant,
    "finite": _finite,
    "forall": _for_all,
    "ae": _almost_surely,
    "subgaussian": _sub_gaussian,
    "independent": _independent,
    "markov": _markov,
    "iid": _iid,
    "alphabet": _alphabet,
}
