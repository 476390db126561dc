"""The subterms in which the two sides of a step differ."""

from ...language.display import mark
from ...language.terms import Term

# Operators whose parts can be highlighted one by one without changing how the whole is printed.
_TRANSPARENT = (
    *("add", "mul", "neg", "div", "pow", "sqrt", "abs", "exp", "log", "min", "max", "lam", "E", "esssup"),
    *("sum", "product", "integral", "sup", "inf", "limit", "max_over", "min_over"),
)


def _operands(term: Term, op: str) -> list[Term]:
    if term.op == op:
        return [operand for part in term.args for operand in _operands(part, op)]
    return [term]


def _whole(term: Term) -> Term:
    return -mark(term.args[0]) if term.op == "neg" else mark(term)


def _rewritten(term: Term, op: str, operands: list[Term]) -> Term:
    return term.with_args([_rewritten(part, op, operands) for part in term.args]) if term.op == op else operands.pop(0)


def _among(left: Term, right: Term, op: str) -> tuple[Term, Term] | None:
    """For two sums, or two products, with some operands in common."""
    sides = _operands(left, op), _operands(right, op)
    new = [[place for place, part in enumerate(side) if part not in other] for side, other in (sides, sides[::-1])]
    if len(new[0]) == len(sides[0]) or not any(new):
        return None
    if len(new[0]) == len(new[1]) == 1:
        sides[0][new[0][0]], sides[1][new[1][0]] = highlighted(sides[0][new[0][0]], sides[1][new[1][0]])
    else:
        for side, places in zip(sides, new, strict=True):
            for place in places:
                side[place] = _whole(side[place])
    return _rewritten(left, op, sides[0]), _rewritten(right, op, sides[1])


def highlighted(left: Term, right: Term) -> tuple[Term, Term]:
    """Both terms, with the smallest parts that differ marked."""
    if left == right:
        return left, right
    for op in ("add", "mul"):
        if op in (left.op, right.op) and (found := _among(left, right, op)):
            return found
    if left.op in _TRANSPARENT and (left.op, left.data) == (right.op, right.data):
        changed = [pair for pair in zip(left.args, right.args, strict=True) if pair[0] != pair[1]]
        if len(changed) == 1 and all(part.sort.is_numeric or part.op == "lam" for part in changed[0]):
            pairs = [highlighted(*pair) for pair in zip(left.args, right.args, strict=True)]
            return left.with_args(pair[0] for pair in pairs), right.with_args(pair[1] for pair in pairs)
    return _whole(left), _whole(right)
