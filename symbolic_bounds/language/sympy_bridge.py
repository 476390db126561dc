"""Terms to and from SymPy. Nothing is parsed from text, and no SymPy assumption becomes a hypothesis unasked."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial, reduce
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from . import notation
from .display import opened, spine
from .errors import InputError
from .operators import BINDERS, FUNCTIONS
from .signatures import FUNCTION_ARITIES
from .sorts import INTEGER, REAL, VALUE
from .terms import FALSE, OMEGA, TRUE, Term, as_term, conjunction, node, number, variable

_CONSTANTS = {"pi": sp.pi, "e": sp.E, "oo": sp.oo, "true": sp.true, "false": sp.false}
_LOGIC = ("eq", "ne", "le", "lt", "ge", "gt", "and", "or", "not", "implies")
_CLASSES: dict[str, Any] = {**{op: getattr(sp, op.capitalize()) for op in _LOGIC}, "iff": sp.Equivalent}
_OPERATORS = {kind: op for op, kind in _CLASSES.items()}
_RANGES = {op: getattr(sp, record.sympy) for op, record in BINDERS.items() if record.sympy}
_FORMULAS: dict[str, Callable[..., Any]] = {
    **_CLASSES,
    **{op: partial(f.sympy, sp) if callable(f.sympy) else getattr(sp, f.sympy or op) for op, f in FUNCTIONS.items()},
    "add": sp.Add,
    "mul": sp.Mul,
    "pow": sp.Pow,
    "tuple": sp.Tuple,
    "neg": lambda x: -x,
    "div": lambda a, b: a / b,
    "indicator": lambda test: sp.Piecewise((1, test), (0, True)),
    "ite": lambda test, a, b: sp.Piecewise((a, test), (b, True)),
    "integer": lambda x: sp.Contains(x, sp.S.Integers),
}


def to_sympy(term: Term) -> Any:
    """SymPy simplifies on construction, so the result may be defined where the term is not: x/x becomes 1."""
    try:
        return _lower(term)
    except (TypeError, ValueError) as error:  # such as a comparison with log(-1)
        raise InputError(f"SymPy cannot hold {term!r}: {error}") from error


def _lower(term: Term) -> Any:
    op = term.op
    if op == "num":
        return sp.Rational(*term.data.as_integer_ratio())
    if op == "named":
        return _lower(term.args[0])
    if op in _CONSTANTS:
        return _CONSTANTS[op]
    if op in _FORMULAS:
        return _FORMULAS[op](*map(_lower, term.args))
    if op == "dimension":
        size = term.args[0]
        return sp.Integer(size.name) if size.sort.is_numeral else sp.Symbol(size.name, integer=True)
    if op == "var" and term.sort.is_numeric:
        kind = {INTEGER: "integer", REAL: "real", VALUE: "extended_real"}[term.sort]
        return sp.Symbol(term.name, **{kind: True})
    if op == "app" and term.sort.is_numeric and OMEGA not in term.free:
        head, arguments = spine(term)
        if head.op == "var" and all(argument.sort.is_numeric for argument in arguments):
            if _domains(head) == {INTEGER}:
                return sp.IndexedBase(head.name, real=True)[tuple(map(_lower, arguments))]
            return sp.Function(head.name, real=True)(*map(_lower, arguments))
    if op in (*_RANGES, "diff", "limit"):
        return _lower_binder(term)
    raise InputError(f"SymPy has no counterpart of {term!r}")


def _domains(function: Term) -> set[Any]:
    sort, found = function.sort, set()
    while sort.kind == "function":
        found.add(sort.domain)
        sort = sort.result
    return found


def _lower_binder(term: Term) -> Any:
    point, (value,) = opened(term.args[:1])
    x, body, ends = _lower(point), _lower(value), [_lower(end) for end in term.args[1:]]
    if term.op == "limit":
        return sp.Limit(body, x, ends[0], term.data or "+-")
    if term.op == "diff":
        return sp.Derivative(body, x) if ends[0] == x else sp.Subs(sp.Derivative(body, x), x, ends[0])
    low, high = ends
    if term.op != "integral" and not (high - low + 1).is_nonnegative:
        high = sp.Max(high, low - 1)  # SymPy negates a reversed sum, where ours is empty
    return _RANGES[term.op](body, (x, low, high))


_SIGNS = {"positive": "gt", "negative": "lt", "nonnegative": "ge", "nonpositive": "le", "nonzero": "ne"}


def _name(symbol: Any) -> Term:
    if symbol.is_extended_real is False or not symbol.is_commutative:
        raise InputError(f"the SymPy symbol {symbol} is not a real number")
    name = f"{symbol.name}_{symbol.dummy_index}" if isinstance(symbol, sp.Dummy) else symbol.name
    if symbol.is_integer:
        return variable(name, INTEGER)
    return variable(name, VALUE if symbol.is_extended_real and not symbol.is_finite else REAL)


def _sign(symbol: Any) -> str | None:
    """The strongest sign that a symbol carries. Any other assumption but its sort is an error."""
    kinds = ("integer", "real", "extended_real", "complex", "finite")
    known = (*kinds, *_SIGNS, *(f"extended_{sign}" for sign in _SIGNS))
    carried = {key: True for key in known if symbol.assumptions0.get(key)}
    if extra := sorted(symbol.assumptions0.items() - sp.Dummy(**carried).assumptions0.items()):
        what = next((key for key, value in extra if value), f"not {extra[0][0]}")
        raise InputError(f"the SymPy symbol {symbol} is assumed {what}: use a plain symbol, and a hypothesis")
    return next((sign for sign in _SIGNS if carried.get(f"extended_{sign}")), None)


def sympy_hypotheses(*expressions: Any) -> tuple[Term, ...]:
    """What the free symbols' sign assumptions say, such as `x > 0` for `Symbol("x", positive=True)`."""
    symbols = {symbol for expression in expressions for symbol in expression.free_symbols if symbol.is_Symbol}
    signs = ((symbol, _sign(symbol)) for symbol in sorted(symbols, key=sp.default_sort_key))
    return tuple(node(_SIGNS[sign], _name(symbol), 0) for symbol, sign in signs if sign)


def from_sympy(expression: Any, *, signs_stated: bool = False) -> Term:
    """Symbols are real, or integers if SymPy says so.

    SymPy has already used a symbol's sign, turning sqrt(x**2) into x, and a term has nowhere to keep it. So a signed
    symbol is refused until the caller takes `sympy_hypotheses(expression)` as hypotheses, and says so.
    """
    if not isinstance(expression, sp.Basic):
        raise InputError(f"{expression!r} is not a SymPy expression")
    if expression.has(sp.MatrixExpr, sp.MatrixBase):
        raise InputError("SymPy's matrices are not read: write them with `vector` and `matrix`")
    names: dict[str, Any] = {}
    for symbol in sorted(expression.free_symbols, key=sp.default_sort_key):
        if symbol.is_Symbol and not isinstance(symbol, sp.Indexed) and names.setdefault(str(symbol), symbol) != symbol:
            raise InputError(f"two different SymPy symbols are called {symbol}")
    if (signs := sympy_hypotheses(expression)) and not signs_stated:
        raise InputError(
            f"SymPy's symbols carry the assumption {conjunction(signs)!r}, which would be lost: use plain symbols and "
            "state it as a hypothesis"
        )
    return _lift(expression)


@cache
def _head(op: str) -> tuple[Any, ...] | None:
    """The class that SymPy makes of a function, and any constants that it puts before the arguments."""
    points = sp.symbols(f"x:{FUNCTION_ARITIES[op]}")
    made = None if callable(FUNCTIONS[op].sympy) else _FORMULAS[op](*points)
    return (type(made), made.args[: -len(points)]) if isinstance(made, sp.Function) else None


def _lift(expression: Any) -> Term:
    kind, args = type(expression), expression.args
    for op, constant in _CONSTANTS.items():
        if expression is constant:
            return Term(op)
    if expression is sp.S.NegativeInfinity:
        return -notation.oo
    if isinstance(expression, sp.Symbol):
        return _name(expression)
    if isinstance(expression, sp.Rational):
        return as_term(Fraction(int(expression.p), int(expression.q)))
    if isinstance(expression, sp.Float):
        value = Fraction(str(expression))  # the decimal that SymPy shows, as for a Python float
        return -number(-value) if value < 0 else number(value)
    if kind is sp.Add:
        return reduce(_plus, map(_signed, expression.as_ordered_terms()[1:]), _lift(expression.as_ordered_terms()[0]))
    if kind in (sp.Mul, sp.Pow):
        return _lift_product(expression)
    if kind in (sp.Min, sp.Max):
        return reduce(partial(node, kind.__name__.lower()), map(_lift, args))
    if kind in _OPERATORS:
        return node(_OPERATORS[kind], *map(_lift, args))
    for op, arity in FUNCTION_ARITIES.items():
        if _head(op) == (kind, args[:-arity]):
            return node(op, *map(_lift, args[-arity:]))
    if kind is sp.log:
        return notation.log(_lift(args[0])) / notation.log(_lift(args[1]))
    if kind is sp.Tuple:
        return node("tuple", *map(_lift, args))
    if kind is sp.Contains and args[1] is sp.S.Integers:
        return node("integer", _lift(args[0]))
    if kind is sp.Piecewise and args[-1].cond is sp.true:
        cases = reversed(args[:-1])
        return reduce(lambda rest, case: _case(_lift(case.cond), _lift(case.expr), rest), cases, _lift(args[-1].expr))
    if isinstance(expression, AppliedUndef | sp.Indexed):
        return _lift_application(expression)
    return _lift_binder(expression)


def _case(test: Term, then: Term, otherwise: Term) -> Term:
    if (then, otherwise) == (number(1), number(0)) and test not in (TRUE, FALSE):
        return notation.indicator(test)
    return notation.if_else(test, then, otherwise)


def _signed(part: Any) -> tuple[bool, Term]:
    negative = part.as_coeff_Mul()[0].is_negative
    return bool(negative), _lift(-part if negative else part)


def _plus(total: Term, part: tuple[bool, Term]) -> Term:
    return total - part[1] if part[0] else total + part[1]


def _lift_power(base: Any, exponent: Any) -> Term:
    if exponent is sp.S.One:
        return _lift(base)
    return notation.sqrt(_lift(base)) if exponent is sp.S.Half else _lift(base) ** _lift(exponent)


def _lift_product(expression: Any) -> Term:
    above: list[Term] = []
    below: list[Term] = []
    negative = False
    for factor in expression.as_ordered_factors():
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [number(abs(int(factor.p)))] * (abs(factor.p) != 1)
            below += [number(int(factor.q))] * (factor.q != 1)
        elif not factor.is_Pow:
            above.append(_lift(factor))
        elif factor.exp.is_Rational and factor.exp.p < 0:
            below.append(_lift_power(factor.base, -factor.exp))
        else:
            above.append(_lift_power(factor.base, factor.exp))
    first, *others = above or [number(1)]
    top = reduce(Term.__mul__, others, -first if negative else first)
    return top / reduce(Term.__mul__, below) if below else top


def _lift_application(expression: Any) -> Term:
    indexed = isinstance(expression, sp.Indexed)
    name, arguments = (expression.base.name, expression.indices) if indexed else (expression.name, expression.args)
    if any(getattr(expression, f"is_{key}") for key in (*_SIGNS, "integer")) or expression.is_real is False:
        raise InputError(f"{name} carries a SymPy assumption: declare it without, and state a hypothesis")
    return notation.function(name, *[INTEGER if indexed else REAL] * len(arguments))(*map(_lift, arguments))


def _bound(symbol: Any, within: bool = False) -> Term:
    """A binder's variable. Its sign may have been used in the body, so the range must bear it out."""
    if _sign(symbol) and not within:
        raise InputError(f"the bound SymPy symbol {symbol} is assumed {_sign(symbol)}, which its range does not ensure")
    return _name(symbol)


def _lift_range(expression: Any, body: Term, limits: Any) -> Term:
    symbol, low, high = limits
    is_integral = isinstance(expression, sp.Integral)
    if is_integral and symbol.is_integer:
        raise InputError(f"an integral's variable is real, and the SymPy symbol {symbol} is an integer")
    emptied = not is_integral and isinstance(high, sp.Max) and low - 1 in high.args
    if emptied:
        high = sp.Max(*(end for end in high.args if end != low - 1))
    elif not is_integral and not (high - low + 1).is_extended_nonnegative:
        raise InputError(
            f"SymPy inverts the range {low}..{high} when it is reversed, and here it would be empty: "
            f"declare its ends so that it cannot be, or end it at Max({high}, {low - 1})"
        )
    sign = _sign(symbol)
    if is_integral:  # the ends of an integral do not matter
        sign = {"positive": "nonnegative", "negative": "nonpositive"}.get(sign or "", sign)
    ends = (low,) if not is_integral and sign in ("positive", "nonnegative") else (low, high)
    within = sign != "nonzero" and all(getattr(end, f"is_extended_{sign}", False) for end in ends)
    build = {sp.Sum: notation.summation, sp.Product: notation.product, sp.Integral: notation.integral}
    return build[type(expression)](body, (_bound(symbol, within), _lift(low), _lift(high)))


def _lift_binder(expression: Any) -> Term:
    kind, args = type(expression), expression.args
    if kind in _RANGES.values() and all(len(limits) == 3 for limits in expression.limits):
        return reduce(lambda body, limits: _lift_range(expression, body, limits), expression.limits, _lift(args[0]))
    if kind is sp.Limit:
        side = "" if args[2].is_infinite or str(args[3]) == "+-" else str(args[3])
        from_above = args[2].is_extended_positive or (args[2].is_zero and side == "+")
        symbol = _bound(args[1], bool(from_above and args[1].is_nonnegative))
        return notation.limit(_lift(args[0]), symbol, _lift(args[2]), side)
    if kind is sp.Derivative and all(x.is_Symbol and count.is_Integer for x, count in expression.variable_count):
        return reduce(notation.diff, map(_name, expression.variables), _lift(args[0]))
    if kind is sp.Lambda and all(symbol.is_Symbol for symbol in expression.signature):
        return reduce(lambda body, x: notation.lam(_bound(x), body), reversed(expression.variables), _lift(args[1]))
    if kind is sp.Subs and len(args[1]) == 1:
        return notation.lam(_bound(args[1][0]), _lift(args[0]))(_lift(args[2][0]))
    raise InputError(f"the SymPy expression {expression} has no counterpart here")
