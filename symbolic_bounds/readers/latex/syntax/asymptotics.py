"""`O(...)` on the right and `\\lesssim`, with a constant put in. Only a proof of that says anything."""

from collections.abc import Container

from ...syntax import Syntax, bracket
from .names import factors, is_enclosure, name_of, run_of, scripts

CONSTANT = 1000
_UPPER = ("O", "O_cal", "O_tilde", "O_cal_tilde")


def _scaled(part: Syntax) -> Syntax:
    return run_of([Syntax("num", (), str(CONSTANT), part.place), part])


def _is_order(head: Syntax, argument: Syntax, declared: Container[str]) -> bool:
    is_single = argument.kind == "bracket" and is_enclosure(argument) and len(argument.parts) == 1
    return name_of(head) in _UPPER and name_of(head) not in declared and is_single and scripts(head)[0] is head


def _with_constants(part: Syntax, declared: Container[str]) -> Syntax:
    parts = [_with_constants(each, declared) for each in part.parts]
    for position in range(len(parts) - 2, -1, -1) if part.kind == "run" else ():
        if _is_order(parts[position], parts[position + 1], declared):
            parts[position : position + 2] = [bracket(_scaled(bracket(parts[position + 1].parts[0], ends="||")))]
    is_same = len(parts) == len(part.parts) and all(new is old for new, old in zip(parts, part.parts, strict=True))
    return part if is_same else Syntax(part.kind, tuple(parts), part.text, part.place)


def sufficient(
    left: Syntax, relation: str, right: Syntax, declared: Container[str]
) -> tuple[Syntax, str, Syntax] | None:
    """An exact relation that implies this one, if this one is asymptotic and there is such a relation."""
    if relation == "\\lesssim":
        return left, "\\le", _scaled(bracket(right))
    if relation == "\\gtrsim":
        return _scaled(bracket(left)), "\\ge", right
    if (
        not any(name_of(part) in _UPPER for part in right.walk())
        or (bound := _with_constants(right, declared)) is right
    ):
        return None
    if relation in ("\\le", "<", "\\ge", ">"):
        return left, relation, bound
    *others, error = right.parts if right.kind == "sum" else (right,)
    if relation != "=" or len(factors(error)) != 2 or not _is_order(error.parts[0], error.parts[1], declared):
        return None
    signs = "+" + right.text[: len(others)].translate(str.maketrans("+-", "-+"))
    difference = Syntax("sum", (bracket(left), *others), signs, left.place) if others else left
    return bracket(difference, ends="||"), "\\le", _with_constants(error, declared)
