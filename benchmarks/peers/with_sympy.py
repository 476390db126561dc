"""SymPy tries signs, simplification, substitutions that build in the hypotheses, `minimum`, `solveset` and `ask`."""

import signal
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import sympy as sp

from symbolic_bounds.language.sorts import INTEGER
from symbolic_bounds.language.terms import Term, variable

from . import Claim, all_of, read

Values = dict[Term, Any]
_BUILDERS = {
    **{op: getattr(sp, op.capitalize()) for op in ("add", "mul", "pow", "abs", "min", "max", "le", "lt", "eq", "ne")},
    "neg": lambda x: -x,
    "div": lambda a, b: a / b,
    "ceil": sp.ceiling,
    "Gamma": sp.gamma,
    "pi": lambda: sp.pi,
    "e": lambda: sp.E,
    "oo": lambda: sp.oo,
}
_HOLDS = {"eq": "is_zero", "ne": "is_nonzero", "lt": "is_positive", "le": "is_nonnegative"}

# SymPy imports much of itself on first use, which should not count against the first claim.
_x = sp.Symbol("x", positive=True)
sp.ask(sp.simplify(sp.integrate(_x * sp.exp(-(_x**2)), (_x, 0, sp.oo)) + sp.log(_x)) > 0, _x > 2)


class _OutOfTime(BaseException):
    """Not an Exception, which SymPy would catch."""


def _expire(*_: object) -> None:
    raise _OutOfTime


def _within(seconds: float, tactic: Callable[[], Any]) -> Any:
    """None when the tactic fails or is slow, so that the others still get their turn."""
    signal.signal(signal.SIGVTALRM, _expire)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        try:
            return tactic()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except (Exception, _OutOfTime):
        return None


def _value(term: Term, values: Values) -> Any:
    """With its sums, integrals, limits and extrema evaluated."""
    if term.op == "num":
        return sp.Rational(*term.data.as_integer_ratio())
    if term.op == "var":
        return values[term] if term.sort.is_numeric else sp.IndexedBase(term.name, real=True)
    if term.args and term.args[0].op == "lam":
        return _bound(term, values)
    args = [_value(arg, values) for arg in term.args]
    return args[0][args[1]] if term.op == "app" else (_BUILDERS.get(term.op) or getattr(sp, term.op))(*args)


def _bound(term: Term, values: Values) -> Any:
    function, (low, *high) = term.args[0], [_value(end, values) for end in term.args[1:]]
    if function.sort.domain == INTEGER:
        x = sp.Dummy(integer=True, nonnegative=low.is_nonnegative or None)
    else:
        right_of_zero = low.is_extended_positive or (low.is_zero and (term.op != "limit" or term.data == "+"))
        x = sp.Dummy(real=True, positive=(right_of_zero and term.op != "diff") or None)
    point = variable(f"bound {term.depth}", function.sort.domain)
    body = _value(function(point), {**values, point: x})
    if term.op == "diff":
        return body.diff(x).subs(x, low)
    if term.op == "limit":
        return sp.limit(body, x, low, term.data or ("+-" if low.is_finite else "-"))
    if term.op in ("sup", "inf"):
        return _supremum(body, x, low, *high) if term.op == "sup" else -_supremum(-body, x, low, *high)
    return {"sum": sp.summation, "product": sp.product, "integral": sp.integrate}[term.op](body, (x, low, *high))


def _between(low: Any, high: Any, u: Any) -> Any:
    return sp.factor(low + (high - low) * u / (1 + u))


def _supremum(body: Any, x: Any, low: Any, high: Any) -> Any:
    """At a stationary point when the function is concave; otherwise by `maximum`."""
    u = sp.Dummy(positive=True)
    inner = x if low.is_infinite else low + u if high.is_infinite else _between(low, high, u)
    if sp.factor(sp.simplify(body.diff(x, 2).subs(x, inner))).is_nonpositive:
        for root in sp.solve(body.diff(x), x):
            margins = [root - low] * bool(low.is_finite) + [high - root] * bool(high.is_finite)
            if root.is_real is not False and all(sp.factor(margin).is_nonnegative for margin in margins):
                return body.subs(x, root)
    return sp.maximum(body, x, sp.Interval.open(low, high))


def _signed_symbols(claim: Claim) -> Values:
    values = {}
    for name in claim.names:
        floors = [h for h in claim.given if h.op in ("le", "lt") and h.args[1] == name and h.args[0].op == "num"]
        floors = [floor for floor in floors if floor.args[0].data >= 0]
        positive = any(floor.op == "lt" or floor.args[0].data > 0 for floor in floors)
        known = {"integer": name.sort == INTEGER, "nonnegative": floors, "positive": positive}
        values[name] = sp.Symbol(name.name, real=True, **{key: True for key, holds in known.items() if holds})
    for hypothesis in claim.given:
        if hypothesis.op == "eq" and hypothesis.args[0] in values:
            values[hypothesis.args[0]] = _value(hypothesis.args[1], values)
    return values


def _parametrised(name: Term, claim: Claim, values: Values) -> list[Any]:
    """A symbol knows only its sign, so a < x becomes x = a + u. A closed upper end is a case of its own."""

    def ends(side: int) -> list[tuple[str, Any]]:
        usable = (h for h in claim.given if h.op != "ne" and h.args[1 - side] == name)
        return [(h.op, _value(h.args[side], values)) for h in usable if h.args[side].free <= values.keys()]

    lower, upper = ends(0), ends(1)
    if fixed := [end for op, end in lower + upper if op == "eq"]:
        return fixed[:1]
    whole = name.sort == INTEGER and all(end.is_Integer for _, end in lower)
    symbol = partial(sp.Symbol, name.name, real=True, integer=whole or None)
    if not lower + upper:
        return [symbol()]
    op, end = (lower or upper)[-1]
    u = symbol(nonnegative=True, positive=op == "lt" or None)
    if lower and upper and not whole:
        closing, top = upper[-1]
        return [_between(end, top, u), *[top] * (closing == "le")]
    if lower and whole and end.is_positive:
        return [end - 1 + symbol(positive=True)]
    return [end + u if lower else end - u]


def _cases(claim: Claim) -> list[Values]:
    cases: list[Values] = [{}]
    for name in claim.names:
        cases = [{**case, name: value} for case in cases for value in _parametrised(name, claim, case)]
    return cases


def _logs_split(gap: Any) -> Any:
    return sp.expand(sp.expand_log(gap.replace(sp.log, lambda inside: sp.log(sp.factor(inside)))))


_CHEAP = (lambda gap: gap, sp.factor, lambda gap: sp.factor(_logs_split(gap)))
_COSTLY = (
    sp.simplify,
    lambda gap: sp.simplify(sp.powsimp(sp.expand(_logs_split(gap).rewrite(sp.exp).rewrite(sp.erf)))),
)


def _by_sign(op: str, gap: Any, costly: bool) -> bool | None:
    for shaped in (shape(gap) for shape in (_COSTLY if costly else _CHEAP)):
        if shaped.is_real and (holds := getattr(shaped, _HOLDS[op])) is not None:
            return holds
    return gap.equals(0) if costly and op == "eq" else None


def _decide_goal(goal: Term, claim: Claim, signed: Values, cases: list[Values], seconds: float) -> bool | None:
    op, difference, every = goal.op, goal.args[1] - goal.args[0], [signed, *cases]
    gap = cache(lambda case: _value(difference, every[case]))

    def in_cases(numbers: range, costly: bool) -> bool | None:
        answers = {case: _by_sign(op, gap(case), costly) for case in numbers}
        for case in (case for case, answer in answers.items() if answer is False):
            # `equals` samples points blind, so a "no" counts only when the symbols carry every hypothesis.
            blind = case > 0 or (costly and op == "eq")
            if blind and any(_value(h, every[case]).simplify() != sp.true for h in claim.given):
                return None
        return all_of(answers.values())

    def on_a_line() -> tuple[Any, Any, Any]:
        x = sp.Symbol("x", real=True)
        values = {claim.names[0]: x}
        domain = sp.Intersection(sp.S.Reals, *(_value(hypothesis, values).as_set() for hypothesis in claim.given))
        return _value(difference, values), x, domain

    def by_minimum() -> bool | None:
        least = sp.minimum(*on_a_line())
        return False if least.is_extended_negative else _BUILDERS[op](0, least) == sp.true or None

    def by_solveset() -> bool | None:
        function, x, domain = on_a_line()
        failures = sp.solveset(sp.Not(_BUILDERS[op](0, function)), x, domain)
        return None if failures.has(sp.ConditionSet) else failures.is_empty

    def by_asking() -> bool | None:
        return sp.ask(_BUILDERS[op](0, gap(0)), sp.And(*(_value(hypothesis, signed) for hypothesis in claim.given)))

    groups = (range(1), range(1, len(every)))
    tactics: list[Callable[[], bool | None]] = [partial(in_cases, group, False) for group in groups]
    if op != "eq" and len(claim.names) == 1 and claim.names[0].sort != INTEGER:
        tactics += [by_minimum, by_solveset]
    tactics += [partial(in_cases, group, True) for group in groups] + [by_asking] * (op != "eq")
    _within(0.7 * seconds, partial(gap, 0))
    return next((answer for tactic in tactics if (answer := _within(seconds / 3, tactic)) is not None), None)


def decide(text: str, hypotheses: list[str], seconds: float) -> bool | None:
    claim = read(text, hypotheses)
    signed = _signed_symbols(claim)
    cases = _within(seconds / 6, partial(_cases, claim)) or [signed]
    return all_of(_decide_goal(goal, claim, signed, cases, seconds) for goal in claim.goals)
