"""`O(...)`, `\\lesssim` and `\\approx`, as exact relations that imply them. Only a proof of that says anything."""

from collections.abc import Container

from ....language.rates import ABSOLUTE
from ...syntax import Syntax, bracket, call
from .names import factors, is_enclosure, mentions, name_of, run_of, scripts

_UPPER = ("O", "O_cal", "O_tilde", "O_cal_tilde")
_OTHERS = ("o", "Omega", "Theta", "Omega_tilde", "Theta_tilde")
_Terms = list[tuple[str, Syntax]]  # of a sum, each with its sign


def _scaled(part: Syntax) -> Syntax:
    return run_of([Syntax("built", (), "C_0", part.place, ABSOLUTE), part])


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


def _terms(side: Syntax) -> _Terms:
    return list(zip(side.text, side.parts, strict=True)) if side.kind == "sum" else [("+", side)]


def _total(terms: _Terms, beside: Syntax) -> Syntax:
    if not terms:
        return Syntax("num", (), "0", beside.place)
    signs, parts = zip(*terms, strict=True)
    return parts[0] if signs == ("+",) else Syntax("sum", parts, "".join(signs), beside.place)


def _parted(side: Syntax, declared: Container[str]) -> tuple[_Terms, _Terms]:
    """Its exact terms, and the `|f|` of each term `O(f)`."""
    exact, orders = _Terms(), _Terms()
    for sign, term in _terms(side):
        if len(factors(term)) == 2 and _is_order(term.parts[0], term.parts[1], declared):
            orders.append((sign, bracket(term.parts[1].parts[0], ends="||")))
        else:
            exact.append((sign, term))
    return exact, orders


def _without_shared(left: Syntax, right: Syntax) -> tuple[Syntax, Syntax]:
    """A term such as `o(n)` that both sides have may be the same quantity on both."""
    ours, theirs = _terms(left), _terms(right)
    for each in _terms(left):
        head, *rest = factors(each[1])
        if name_of(head) in _OTHERS and len(rest) == 1 and is_enclosure(rest[0]) and each in theirs:
            ours.remove(each)
            theirs.remove(each)
    return (left, right) if ours == _terms(left) else (_total(ours, left), _total(theirs, right))


def _within_orders(
    left: Syntax, relation: str, right: Syntax, declared: Container[str]
) -> tuple[Syntax, Syntax] | None:
    """`A + O(f) = B + O(g)` holds, whatever the constant of `f`, if `|A - B| + |f|` is at most a multiple of `|g|`."""
    (ours, small), (theirs, large) = _parted(left, declared), _parted(right, declared)
    if not large or (relation != "=" and (relation != "\\le" or not small or any(sign == "-" for sign, _ in large))):
        return None
    difference = _total(
        [("+", bracket(_total(ours, left))), *(("-+"[sign == "-"], each) for sign, each in theirs)], left
    )
    difference = difference if theirs else _total(ours, left)
    bounds = [each for _, each in large]
    extra = [("+", each) for _, each in small if each not in bounds]
    if relation == "=":
        difference = bracket(difference, ends="||")
    elif extra:
        difference = call("max", left.place, difference, _total([], left))
    return _total([("+", difference), *extra], left), _total([("+", _scaled(each)) for each in bounds], right)


def sufficient(
    left: Syntax, relation: str, right: Syntax, declared: Container[str]
) -> tuple[Syntax, str, Syntax, str] | None:
    """An exact relation that implies this inexact one, if there is such a relation, and what it takes for granted."""
    note = "the constant that is left unsaid as one number, whatever the other names"
    if relation == "\\lesssim":
        return left, "\\le", _scaled(bracket(right)), note
    if relation == "\\gtrsim":
        return _scaled(bracket(left)), "\\ge", right, note
    if relation == "\\approx":
        return _to_its_digits(left, right)
    if mentions(right).isdisjoint((*_UPPER, *_OTHERS)):
        return None
    ours, theirs = _without_shared(left, right)
    if sides := _within_orders(ours, relation, theirs, declared):
        return sides[0], "\\le", sides[1], note
    bound = _with_constants(theirs, declared)
    if bound is not theirs:
        return (ours, relation, bound, note) if relation in ("\\le", "<", "\\ge", ">") else None
    return None if ours is left else (ours, relation, theirs, "the asymptotic terms of both sides as the same")


def _to_its_digits(left: Syntax, right: Syntax) -> tuple[Syntax, str, Syntax, str] | None:
    (sign, number), *others = _terms(right)
    if others or number.kind != "num" or not (decimals := number.text.partition(".")[2]):
        return None
    unit = Syntax("num", (), "0." + "1".zfill(len(decimals)), right.place)
    error = _total([("+", bracket(left)), ("-+"[sign == "-"], number)], left)
    return bracket(error, ends="||"), "<", unit, "`\\approx` as within one unit of the last digit"
