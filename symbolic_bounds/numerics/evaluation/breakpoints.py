"""Solves for a name that occurs once, to find where a hypothesis or a claim turns from true to false."""

from collections.abc import Iterator
from functools import lru_cache

from ...language.binding import bind, fresh
from ...language.signatures import COMPARISONS
from ...language.terms import EULER, ONE, PI, TWO, ZERO, Term, conjuncts, node

_INVERSES = {"exp": "log", "log": "exp", "sinh": "asinh", "asinh": "sinh", "tanh": "atanh", "atanh": "tanh"}
_SPECIAL_ARGUMENTS = {
    **dict.fromkeys(("abs", "sqrt", "sin", "Gamma"), (ZERO,)),
    **dict.fromkeys(("log", "log2", "h2"), (ZERO, ONE)),
    **dict.fromkeys(("cos", "tan"), (PI / 2,)),
    "atanh": (ONE, -ONE),
    "xlogx": (ZERO, 1 / EULER),
}


def _preimages(term: Term, position: int, goal: Term) -> list[Term]:
    """The values of one argument at which the term may equal the goal."""
    other = term.args[1 - position] if len(term.args) == 2 else ZERO
    match term.op, position:
        case "add", _:
            return [(other.args[0] if other.op == "neg" else -other) if goal == ZERO else goal - other]
        case "neg", _:
            return [goal if goal == ZERO else goal.args[0] if goal.op == "neg" else -goal]
        case "mul", _:
            return [goal if goal == ZERO else goal / other]
        case "div", _:
            return [other / goal if position else goal if goal == ZERO else goal * other]
        case "pow", 0 if other == TWO:
            return [goal] if goal == ZERO else [node("sqrt", goal), -node("sqrt", goal)]
        case "pow", _:
            return [node("log", goal) / node("log", other) if position else goal ** (1 / other)]
        case "abs", _:
            return [goal, -goal]
        case "sqrt", _:
            return [goal**2]
        case "log2", _:
            return [2**goal]
        case (("named" | "min" | "max" | "floor" | "ceil"), _):
            return [goal]
    return [node(_INVERSES[term.op], goal)] if term.op in _INVERSES else []


def solve(name: Term, left: Term, right: Term) -> list[Term]:
    """Terms without the name, at which the two sides may be equal. The caller checks them."""
    if name in right.free:
        left, right = right, left
    if name in right.free or name not in left.free:
        return []
    if left == name:
        return [right]
    args = left.args[:1] if left.op == "named" else left.args
    inside = [position for position, arg in enumerate(args) if name in arg.free]
    if len(inside) == 2 and left.op in ("mul", "div") and right == ZERO:
        return [root for arg in args for root in solve(name, arg, ZERO)]
    if len(inside) != 1 or not right.sort.is_numeric:
        return []
    return [root for goal in _preimages(left, inside[0], right) for root in solve(name, args[inside[0]], goal)]


def _equations(term: Term) -> Iterator[tuple[Term, Term]]:
    if term.op in (*COMPARISONS, "min", "max", "kl"):
        yield term.args[0], term.args[1]
    elif term.op in ("add", "div", "pow"):
        yield {"add": term, "div": term.args[1], "pow": term.args[0]}[term.op], ZERO
    for special in _SPECIAL_ARGUMENTS.get(term.op, ()):
        yield term.args[0], special


@lru_cache(maxsize=4096)
def landmarks(name: Term, statement: Term, comparisons_only: bool = False) -> tuple[Term, ...]:
    """Values of the name at which a comparison turns, or a subterm vanishes or leaves its domain."""
    found: dict[Term, None] = {}
    for term in statement.subterms():
        if name in term.free and (term.op in COMPARISONS or not comparisons_only):
            for left, right in _equations(term):
                found.update(dict.fromkeys(root for root in solve(name, left, right) if not root.loose))
    return tuple(found)[:16]


def boundaries(name: Term, statement: Term) -> list[Term]:
    """The ends of a quantifier's range. Unlike landmarks, they may refer to the enclosing binders."""
    guards = conjuncts(statement.args[0]) if statement.op == "implies" else ()
    return [root for guard in guards if guard.op in COMPARISONS for root in solve(name, *guard.args)]


def thresholds(point: Term, statement: Term) -> list[Term]:
    """The law of each quantity whose tail at the point is taken: a tail bound is tightest at its atoms."""
    laws = []
    for term in statement.subterms():
        if term.op == "Pr" and not term.loose and term.args[0].op == "lam":
            inner = fresh("x", term.args[0].data, statement.free)
            marks = landmarks(point, term.args[0](inner), comparisons_only=True)
            laws += [node("law", bind(inner, mark), term.args[1]) for mark in marks]
    return laws


def extremes(law: Term) -> list[Term]:
    """The largest and the smallest atom of one of those laws."""
    quantity, under = law.args
    opposite = Term("lam", (-quantity.args[0],), quantity.data, quantity.hint)
    return [node("esssup", quantity, under), -node("esssup", opposite, under)]
