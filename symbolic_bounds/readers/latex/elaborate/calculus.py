"""Limits, integrals and derivatives."""

from __future__ import annotations

from ....language import notation
from ....language.binding import open_binder
from ....language.sorts import REAL
from ....language.terms import INFINITY, ZERO, Term, node
from ...syntax import Syntax, bracket
from ..syntax.formulas import NOTHING, unparse
from ..syntax.names import (
    factors,
    is_enclosure,
    is_symbol,
    name_of,
    run_of,
    scripts,
)
from ..syntax.signs import is_differential, label
from .builder import LatexBuilder
from .chance.measures import integral, is_measure
from .densities import terms as densities


def last_differential(parts: tuple[Syntax, ...] | list[Syntax]) -> int | None:
    """The position of the `d` of the last `dx`."""
    found = [n for n, part in enumerate(parts[:-1]) if _starts_differential(part, parts[n + 1])]
    return found[-1] if found else None


def _starts_differential(part: Syntax, following: Syntax) -> bool:
    is_measure = is_enclosure(following) and len(scripts(following)[0].parts) == 1
    return is_differential(part) and (
        bool(label(following)) or (is_measure and not name_of(scripts(following)[0].parts[0]))
    )


def limit(builder: LatexBuilder, below: Syntax, body: Syntax) -> Term:
    sides = {"\\to": "", "\\downarrow": "+", "\\searrow": "+", "\\uparrow": "-", "\\nearrow": "-"}
    if below.kind != "compare" or below.text not in sides:
        raise below.error("a limit needs `x \\to a` below it")
    (written, target), side = below.parts, sides[below.text]
    if target.kind == "script" and is_symbol(target.parts[2], "+", "-") and target.parts[1] is NOTHING:
        target, side = target.parts[0], target.parts[2].text
    at, text = builder.number(target), unparse(below)
    function = builder.function_of(written, REAL, body)
    if not side and at == ZERO:
        readings = (f"`{text}` as from both sides", f"`{text}` as from above")
        usual = int(_needs_positive(function))
        side = "+" * builder.choose(f"{text} {usual}", *readings, usual=usual)
    if name_of(written) in tuple("kmnNT"):
        builder.reading.conventions["limit"] = f"the limit in `{unparse(written)}` as over the reals"
    return node("limit", function, at, data="" if at in (INFINITY, -INFINITY) else side)


def _needs_positive(function: Term) -> bool:
    """Whether it takes a logarithm or a root of its variable. A limit is taken within the domain."""
    point, body = open_binder(function)
    return any(
        part.args[:1] in ((point,), (1 / point,))
        and (part.op in ("log", "log2", "sqrt") or (part.op == "pow" and point in part.args[1].free))
        for part in body.subterms()
    )


def integrated(builder: LatexBuilder, head: Syntax, rest: list[Syntax], after: list[Syntax]) -> Term:
    """What follows its `dx` goes to `after`."""
    _, below, above = scripts(head)
    if (
        rest
        and rest[0].kind == "frac"
        and not is_differential(factors(rest[0].parts[1])[0])
        and (cut := last_differential(top := factors(rest[0].parts[0]))) is not None
        and cut == len(top) - 2
    ):
        numerator = run_of(top[:cut]) if cut else Syntax("num", (), "1", head.place)
        rest = [Syntax("frac", (numerator, rest[0].parts[1]), "", rest[0].place), *top[cut:], *rest[1:]]
    depth, position = 1, 0
    while depth and position < len(rest) - 1:
        depth += is_symbol(scripts(rest[position])[0], "\\int") - _starts_differential(*rest[position : position + 2])
        position += 1
    if (
        depth
        and len(rest) > 2
        and is_enclosure(rest[-1])
        and last_differential(last := factors(rest[-1].parts[0])) == 0
    ):
        # f(x) \mu(dx)
        return integrated(builder, head, [*rest[:-2], last[0], rest[-2], bracket(run_of(last[1:]))], after)
    if depth and rest and (table := builder.reading.alphabets.densities) is not None:
        end = next((n for n, part in enumerate(rest) if is_symbol(scripts(part)[0], "\\int")), len(rest))
        after[:0] = rest[end:]
        return densities.integral(builder, table, run_of(rest[:end] or rest))
    if depth:
        raise head.error("this integral has no `dx`")
    body = run_of(rest[: position - 1]) if position > 1 else Syntax("num", (), "1", head.place)
    written, following = rest[position], rest[position + 1 :]
    if (table := builder.reading.alphabets.densities) is not None and not (following and is_enclosure(following[0])):
        after += following
        return densities.integral(builder, table, body)
    if last_differential(following[:2]) == 0 and not builder.scope.bound and not after:
        raise head.error("this integral has more differentials than signs")
    is_over_line = is_symbol(below, "\\mathbb{R}") and not is_measure(builder, written)
    if above is NOTHING and not is_over_line:
        if below is NOTHING and (built := _against_law(builder, body, written, following)) is not None:
            return built
        if builder.reading.is_strict or (position == 1 and following):
            raise head.error("the range of this integral is not given")
        after += following
        return integral(builder, head, body, written, after)
    if is_symbol(below, "\\mathbb{R}") and above is NOTHING:
        low, high = -INFINITY, INFINITY
    else:
        low, high = builder.number(below.parts[1] if below.text == "eq" else below), builder.number(above)
    if (following and (is_enclosure(following[0]) or position == 1)) or is_measure(builder, written):
        raise written.error("it is not clear where this integral ends")
    after += following
    return node("integral", builder.function_of(written, REAL, body), low, high)


def _against_law(builder: LatexBuilder, body: Syntax, measure: Syntax, following: list[Syntax]) -> Term | None:
    """`\\int f \\, dP` and `\\int f(x) \\, dP(x)`, for a declared law."""
    law = builder.meaning(measure)
    if not isinstance(law, Term) or law.sort.kind != "law" or len(following) > 1:
        return None
    if not following:
        function = builder.term(body)
        return node("E", function, law) if function.sort.kind == "function" else None
    bound, inner = builder.pattern(following[0], law.sort.domain)
    return node("E", notation.lam(bound, inner.number(body)), law)


def differentiated(builder: LatexBuilder, fraction: Syntax, operand: Syntax) -> Term:
    top, bottom = (factors(part) for part in fraction.parts)
    order = scripts(top[0])[2]
    written = bottom[1] if order is NOTHING else scripts(bottom[1])[0]
    if (
        len(bottom) != 2
        or order.text not in ("", "2", "3")
        or (order is not NOTHING and scripts(bottom[1])[2] != order)
    ):
        raise fraction.error(f"`{unparse(fraction)}` is not understood")
    bound, inner = builder.pattern(written, REAL)
    value = inner.number(operand)
    if not isinstance(bound, Term) or bound not in value.free:
        raise fraction.error(f"it is not clear how `{unparse(operand)}` depends on `{unparse(written)}`")
    for _ in range(int(order.text or 1) - 1):
        value = notation.diff(value, bound)
    return notation.diff(value, bound, builder.number(written))


def derivative(builder: LatexBuilder, fraction: Syntax) -> Term:
    """`\\frac{dP}{dQ}` for two laws, as a function; otherwise `\\frac{d f(x)}{dx}`."""
    top, bottom = (factors(part)[1:] for part in fraction.parts)
    if not top:
        raise fraction.error("this derivative lacks its operand")
    under = builder.meaning(bottom[0])
    if isinstance(under, Term) and under.sort.kind == "law":
        return builder.form("density", fraction, run_of(top), run_of(bottom))
    return differentiated(builder, fraction, run_of(top))
