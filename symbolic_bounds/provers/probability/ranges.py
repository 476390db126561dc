"""Constants between which a function of a binder's point stays. These are guesses, for the caller to prove."""

from collections.abc import Iterator

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import INFINITY, ONE, ZERO, Term, node, number
from ..binders.linearity import constant_bound, grouped, product_of
from ..core.binders import Binder
from ..core.building import combined, is_order
from ..core.context import OBVIOUS, ROUTINE
from ..scalar.sampling import names_in

Range = tuple[Term | None, Term | None]
_ALWAYS = {"indicator": (0, 1), "sin": (-1, 1), "cos": (-1, 1), "erf": (-1, 1), "atan": (-2, 2)}


def _limits(binder: Binder, fact: Term) -> Iterator[tuple[Term, Term]]:
    """A comparison as pairs: something that varies, and a constant that is no smaller."""
    for left, right in (fact.args, fact.args[::-1]) if fact.op == "eq" else (fact.args,):
        if binder.point in left.free and binder.point not in right.free and right.op != "oo":
            yield from (
                (side, right) for side in ((left, left.args[0], -left.args[0]) if left.op == "abs" else (left,))
            )
        elif binder.point in right.free and binder.point not in left.free and INFINITY not in left.args:
            yield -right, -left


def _between_values(cases: Term) -> list[Term]:
    """The range that `X = 0 or X = 1` gives."""
    if any(case.op != "eq" or case.args[0] != cases.args[0].args[0] or case.args[1].op != "num" for case in cases.args):
        return []
    value, ends = cases.args[0].args[0], sorted((case.args[1] for case in cases.args), key=lambda end: end.data)
    return [node("le", ends[0], value), node("le", value, ends[-1])]


def stated_range(binder: Binder, quantity: Term) -> Range:
    """The bounds that one known fact gives, for this or for a shift or multiple of it."""
    context = binder.context
    context.describe(quantity)
    names, form = set(names_in(quantity)), context.normal_form
    ours = grouped(form(quantity), binder.point)
    lead = next((monomial for monomial in ours if monomial), ())
    ends: list[Term | None] = [None, None]
    facts = [fact for fact in context.known if fact.op in ("le", "lt", "eq") and is_order(fact)]
    facts += [end for fact in context.known if fact.op == "or" for end in _between_values(fact)]
    for side, limit in (pair for fact in facts for pair in _limits(binder, fact)) if lead else ():
        if names.isdisjoint(names_in(side)) or not (theirs := grouped(form(expand(side)), binder.point).get(lead)):
            continue
        ratio = poly.as_constant(poly.multiply(ours[lead], poly.inverse(theirs)))
        if ratio is not None and ends[ratio > 0] is None:
            end = expand(form.tidy(expand(quantity + number(ratio) * (limit - side))))
            ends[ratio > 0] = None if binder.point in end.free else end
    return ends[0], ends[1]


def _size(ends: Range) -> Term | None:
    low, high = ends
    if low is None or high is None:
        return None
    if low.op == high.op == "num":
        return number(max(abs(low.data), abs(high.data)))
    return high if low == ZERO else abs(low) + abs(high)


def _atom_range(binder: Binder, atom: Term, exponent: poly.Exponent) -> Range:
    low: Term | None
    high: Term | None
    if atom.op == "exp":
        high = value_range(binder, expand(number(exponent) * atom.args[0]))[1]
        return ZERO, None if high is None else node("exp", high)
    if atom.op in _ALWAYS:
        low, high = map(number, _ALWAYS[atom.op])
    elif atom.op == "abs":
        low, high = ZERO, _size(value_range(binder, atom.args[0]))
    elif isinstance(atom, poly.Base):
        low, high = value_range(binder, poly.to_term(atom.poly))
    else:
        low, high = stated_range(binder, atom)
    if atom.op in ("log", "abs") and (high is None or low is None):
        stated = stated_range(binder, atom)
        inner = value_range(binder, atom.args[0]) if atom.op == "log" else (None, None)
        logs = [node("log", end) if end is not None and binder.outer.by_sign(end > 0) else None for end in inner]
        low, high = (
            next((e for e in ends if e is not None), None) for ends in zip((low, high), stated, logs, strict=True)
        )
    if exponent == 1:
        return low, high
    if exponent < 0:
        positive = low is not None and binder.outer.prove(low > 0, OBVIOUS)
        return (ZERO, low ** number(exponent)) if positive and low is not None else (None, None)
    size = _size((low, high))
    top = None if size is None else size ** number(exponent)
    signed = exponent % 2 == 1 and low != ZERO
    return (None if top is None else -top) if signed else ZERO, top


def _product_range(binder: Binder, monomial: poly.Monomial) -> Range:
    stated = stated_range(binder, product_of(monomial))
    if all(end is not None for end in stated):
        return stated
    ranges = [_atom_range(binder, atom, exponent) for atom, exponent in monomial]
    if len(ranges) == 1:
        return ranges[0]
    sizes = [size for size in map(_size, ranges) if size is not None]
    top = combined("mul", sizes) if len(sizes) == len(ranges) else None
    return ZERO if all(low == ZERO for low, _ in ranges) else None if top is None else -top, top


def value_range(binder: Binder, body: Term) -> Range:
    stated = stated_range(binder, body)
    if all(end is not None for end in stated):
        return stated
    lows: list[Term | None] = []
    highs: list[Term | None] = []
    for monomial, coefficient in grouped(binder.context.normal_form(body), binder.point).items():
        weight = expand(poly.to_term(coefficient))
        ends = _product_range(binder, monomial) if monomial else (ONE, ONE)
        scaled = [None if end is None else weight * end for end in ends]
        if monomial and not binder.outer.prove(weight >= 0, OBVIOUS):
            if binder.outer.prove(weight <= 0, OBVIOUS):
                scaled.reverse()
            else:
                size = _size(ends)
                scaled = [None, None] if size is None else [-abs(weight) * size, abs(weight) * size]
        lows.append(scaled[0])
        highs.append(scaled[1])
    return _total(binder, lows, stated[0]), _total(binder, highs, stated[1])


def _total(binder: Binder, ends: list[Term | None], stated: Term | None) -> Term | None:
    known = [end for end in ends if end is not None]
    if len(known) < len(ends):
        return stated
    return expand(binder.context.normal_form.tidy(expand(combined("add", known))))


def size_bound(binder: Binder, body: Term) -> Term | None:
    """A constant that is at least the absolute value. For an exponential this is left among the known facts."""
    monomials = list(grouped(binder.context.normal_form(body), binder.point))
    if len(monomials) == 1 and len(monomials[0]) == 1 and monomials[0][0][0].op == "exp":
        ((atom, exponent),) = monomials[0]
        power = expand(number(exponent) * atom.args[0])
        high = value_range(binder, power)[1]
        shown = high is not None and binder.context.prove(node("exp", power) <= node("exp", high), ROUTINE)
        return node("exp", high) if shown and high is not None else None
    return _size(value_range(binder, body))


def learn_range(binder: Binder, leaf: Term) -> list[Proof]:
    """Learns that a mean lies within the range of its function, and returns what is new."""
    ends = zip(value_range(binder, binder.at(leaf.args[0])), (False, True), strict=True)
    found = [constant_bound(binder, leaf, end, upper, ROUTINE) for end, upper in ends if end is not None]
    return [
        proof for proof in found if proof and proof.conclusion not in binder.outer.known and binder.outer.add(proof)
    ]
