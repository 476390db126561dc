"""Constants between which a function of a binder's point stays. These are guesses, for the caller to prove."""

from ..kernel import polynomials as poly
from ..language.definitions import expand
from ..language.terms import ONE, ZERO, Term, node, number
from .binders import Binder
from .building import combined, is_order
from .context import OBVIOUS
from .linearity import grouped, product_of

Range = tuple[Term | None, Term | None]
_ALWAYS = {"indicator": (0, 1), "sin": (-1, 1), "cos": (-1, 1), "erf": (-1, 1), "atan": (-2, 2)}


def stated_range(binder: Binder, quantity: Term) -> Range:
    """The bounds that a known fact gives in so many words."""
    binder.context.describe(quantity)
    low = high = None
    for fact in binder.context.known:
        if not is_order(fact) or (fact in binder.context.derived and fact.op == "same"):
            continue
        left, right = fact.args
        if binder.point not in right.free and right.op != "oo" and high is None:
            high = right if left in (quantity, abs(quantity)) else None
        if binder.point not in right.free and low is None:
            low = expand(-right) if left == abs(quantity) else right if left == quantity and fact.op == "eq" else None
        if right == quantity and binder.point not in left.free and low is None:
            low = left
    return low, high


def _size(ends: Range) -> Term | None:
    low, high = ends
    if low is None or high is None:
        return None
    if low.op == high.op == "num":
        return number(max(abs(low.data), abs(high.data)))
    return high if low == ZERO else abs(low) + abs(high)


def _atom_range(binder: Binder, atom: Term, exponent: poly.Exponent) -> Range:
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
        shown = high is not None and binder.context.prove(node("exp", power) <= node("exp", high), OBVIOUS + 1)
        return node("exp", high) if shown and high is not None else None
    return _size(value_range(binder, body))
