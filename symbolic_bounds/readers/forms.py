"""The built-in calls of plain notation, one entry each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import Protocol, Self

from ..language import notation
from ..language.binding import bind
from ..language.errors import InputError
from ..language.operators import BINDERS, FUNCTIONS, LAWS
from ..language.operators.binders import BRACKETS, OVER_RANGES
from ..language.operators.sets import as_event
from ..language.signatures import DIVERGENCES, FUNCTION_ARITIES, RATES
from ..language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort
from ..language.terms import BASE, INFINITY, OMEGA, Term, conjunction, node
from .linear_forms import CALLS
from .lists import plain_lists
from .scope import Scope
from .syntax import Syntax

_ALWAYS_DEFINED = (
    "var",
    "num",
    "pi",
    "e",
    "add",
    "neg",
    "mul",
    "abs",
    "exp",
    "min",
    "max",
    "app",
    "tuple",
    "proj",
    "named",
    *("matrix_add", "matrix_neg", "scale", "matmul", "transpose", "inner", "norm", "dimension"),
)


class Builder(Protocol):
    """What builds the arguments of a call."""

    scope: Scope

    def term(self, syntax: Syntax) -> Term: ...
    def terms(self, parts: Sequence[Syntax]) -> list[Term]: ...
    def event(self, written: Syntax, point: Term) -> Term: ...
    def pattern(self, written: Syntax, sort: Sort) -> tuple[notation.Bound, Self]: ...


Form = Callable[[Builder, Syntax], Term]


def _arguments(syntax: Syntax, *counts: int, separators: str = ",") -> tuple[Syntax, ...]:
    if stray := syntax.text.strip(separators):
        raise syntax.error(f"`{stray[0]}` has no meaning among the arguments of `{syntax.callee}`")
    if counts and len(syntax.arguments) not in counts:
        expected = " or ".join(map(str, counts))
        raise syntax.error(f"`{syntax.callee}` takes {expected} argument(s), not {len(syntax.arguments)}")
    return syntax.arguments


def _simple(make: Callable[..., Term], *counts: int, separators: str = ",") -> Form:
    return lambda builder, syntax: make(*builder.terms(_arguments(syntax, *counts, separators=separators)))


def _operator(op: str, *counts: int, separators: str = ",") -> Form:
    return _simple(partial(node, op), *counts, separators=separators)


def _slots(syntax: Syntax) -> tuple[list[list[Syntax]], str]:
    """The comma-separated groups, and the other separators between them."""
    groups = [[syntax.arguments[0]]]
    for separator, argument in zip(syntax.text, syntax.arguments[1:], strict=True):
        if separator != ",":
            groups.append([])
        groups[-1].append(argument)
    return groups, syntax.text.replace(",", "")


def require_defined(dropped: Iterable[Term]) -> None:
    """A value that the term will not keep must have no way of being undefined, since nothing could check it later."""
    for value in dropped:
        for part in value.subterms() if value.sort.is_numeric or value.sort.is_matrix or value.op == "tuple" else ():
            is_fraction = part.op == "div" and part.args[1].op == "num" and part.args[1].data != 0
            is_power = part.op == "pow" and part.args[1].op == "num" and part.args[1].data.denominator == 1
            if part.op not in _ALWAYS_DEFINED and not is_fraction and not is_power:
                raise InputError(f"`{value!r}` is not used here and may be undefined: leave it out")


def _group(builder: Builder, parts: list[Syntax]) -> Term | tuple[Term, ...]:
    return builder.term(parts[0]) if len(parts) == 1 else tuple(builder.terms(parts))


def _is_range(written: Syntax) -> bool:
    return (written.is_tuple and len(written.parts) >= 3) or (written.kind == "compare" and written.text == "in")


def _over_range(op: str) -> Form:
    """`(x, a, b)`; for sup and inf also `x in [a, b)` or `(x, a, b, "[)")`."""

    def form(builder: Builder, syntax: Syntax) -> Term:
        sort, takes_ends = BINDERS[op].variable, BINDERS[op].options == BRACKETS
        if takes_ends and len(syntax.arguments) == 2 and syntax.arguments[1].kind == "name":
            bound, inner = builder.pattern(syntax.arguments[1], sort)
            return node(op, notation.lam(bound, inner.term(syntax.arguments[0])), -INFINITY, INFINITY, data="()")
        body, over, *more = _arguments(syntax, *((2, 3) if takes_ends else (2,)))
        parts, ends = [*over.parts, *more] if over.is_tuple else [], "()"
        if takes_ends and over.kind == "compare" and over.text == "in" and over.parts[1].kind == "bracket":
            parts, ends = [over.parts[0], *over.parts[1].parts, *more], over.parts[1].text[:2]
        elif takes_ends and len(parts) == 4 and parts[3].kind == "string":
            ends = parts.pop().text
        if len(parts) != 3 or ends not in BRACKETS:
            raise over.error(f"`{syntax.callee}` needs a range, such as `(k, 1, n)`")
        bound, inner = builder.pattern(parts[0], sort)
        function = notation.lam(bound, inner.term(body))
        return node(op, function, *builder.terms(parts[1:]), data=ends if takes_ends else None)

    return form


def _extremum(op: str) -> Form:
    def form(builder: Builder, syntax: Syntax) -> Term:
        arguments = _arguments(syntax)
        if len(arguments) == 2 and _is_range(arguments[1]):
            return _over_range(f"{op}_over")(builder, syntax)
        if len(arguments) < 2:
            raise syntax.error(f"`{op}` takes two or more values, or a value and a range")
        return reduce(partial(node, op), builder.terms(arguments))

    return form


def _log(builder: Builder, syntax: Syntax) -> Term:
    value, *base = builder.terms(_arguments(syntax, 1, 2))
    return notation.log(value) / notation.log(base[0]) if base else notation.log(value)


def _diff(builder: Builder, syntax: Syntax) -> Term:
    body, by = _arguments(syntax, 2)
    written, at = by.parts if by.is_tuple and len(by.parts) == 2 else (by, by)
    bound, inner = builder.pattern(written, REAL)
    return node("diff", notation.lam(bound, inner.term(body)), builder.term(at))


def _limit(builder: Builder, syntax: Syntax) -> Term:
    body, over = _arguments(syntax, 2)
    sides = [part.text if part.kind == "string" else "?" for part in over.parts[2:]]
    if not over.is_tuple or len(over.parts) < 2 or sides not in ([], ["+"], ["-"]):
        raise over.error('`limit` needs `(x, point)`, `(x, point, "+")` or `(x, point, "-")`')
    bound, inner = builder.pattern(over.parts[0], REAL)
    return node("limit", notation.lam(bound, inner.term(body)), builder.term(over.parts[1]), data="".join(sides))


def is_index(name: str, *texts: Syntax) -> bool:
    """Whether the name occurs as an index of a sequence, other than as the end of a slice."""
    return any(
        inner.kind == "name" and inner.text == name
        for text in texts
        for part in text.walk()
        if part.kind == "index" and part.callee not in ("E", "Pr", "Var", "Cov") and part.parts[1].kind != "colon"
        for argument in part.arguments
        for inner in argument.walk()
    )


def quantified_name(condition: Syntax) -> Syntax:
    """The t of `t > 0`, `0 < t`, `a < t < b` or `t in (0, 1)`."""
    while condition.bare.kind == "and":
        condition = condition.bare.parts[0]
    sides = condition.bare.parts if condition.bare.kind == "compare" else ()
    for side in (*sides[1:-1], *sides):
        if side.kind == "name":
            return side
    raise condition.error("`forall` starts with a name, or a condition on one, such as `t > 0`")


def _forall(builder: Builder, syntax: Syntax) -> Term:
    """`forall(t > 0, claim)`, `forall(x, claim)`, `forall((x, y), x < y, claim)`, `forall(w: W, claim)`."""
    if len(_arguments(syntax)) < 2:
        raise syntax.error("`forall` takes a name or a condition, then a statement")
    first, *conditions, claim = syntax.arguments
    conditions = plain_lists(conditions, [each.callee for each in conditions])
    if first.bare.kind in ("compare", "and"):
        first, conditions = quantified_name(first), [first, *conditions]
    names: list[notation.Bound] = []
    for written in first.parts if first.is_tuple else (first,):
        declared = builder.scope.get(written.text)
        sort = INTEGER if is_index(written.text, claim) else REAL
        if isinstance(declared, Term) and declared.op == "var" and declared.sort.kind in ("integer", "space", "matrix"):
            sort = declared.sort
        bound, builder = builder.pattern(written, sort)
        names.append(bound)
    body = builder.term(claim)
    if conditions:
        body = notation.implies(conjunction(builder.terms(conditions)), body)
    for bound in reversed(names):
        body = node("forall", notation.lam(bound, body))
    return body


def _rate(builder: Builder, syntax: Syntax) -> Term:
    *sides, name = _arguments(syntax, 3)
    declared = builder.scope.get(name.text)
    ranges = (part for side in sides for part in side.walk() if part.callee in ("sum", "product"))
    is_end = any(each.text == name.text for part in ranges for each in part.arguments[-1].walk())
    is_whole = is_end or is_index(name.text, *sides) or (isinstance(declared, Term) and declared.sort == INTEGER)
    bound, inner = builder.pattern(name, INTEGER if is_whole else REAL)
    return node(syntax.callee, *(notation.lam(bound, side) for side in inner.terms(sides)))


def _lam(builder: Builder, syntax: Syntax) -> Term:
    written, body = _arguments(syntax, 2)
    return builder.term(Syntax("arrow", (written, body), "", syntax.place))


def _is_draw(written: Syntax) -> bool:
    return written.kind == "compare" and written.text == "~"


def _drawn(builder: Builder, parts: list[Syntax]) -> tuple[list[Syntax], Builder, notation.Bound, Term]:
    """Takes off a last `x ~ P`; without one the outcome is drawn."""
    if len(parts) < 2 or not _is_draw(parts[-1]):
        return parts, builder, OMEGA, BASE
    law = builder.term(parts[-1].parts[1])
    if law.sort.kind != "law":
        raise parts[-1].parts[1].error("a law is expected after `~`: declare it with `distribution(...)`")
    bound, inner = builder.pattern(parts[-1].parts[0], law.sort.domain)
    return parts[:-1], inner, bound, law


def _averaged(op: str, bodies: int = 1, parameters: int = 0) -> Form:
    """An operator on functions of a draw, then parameters, then the law."""

    def form(builder: Builder, syntax: Syntax) -> Term:
        parts, inner, bound, law = _drawn(builder, list(_arguments(syntax)))
        if len(parts) != bodies + parameters:
            raise syntax.error(f"`{syntax.callee}` takes {bodies + parameters} argument(s), and optionally `x ~ P`")
        functions = [bind(bound, inner.term(part)) for part in parts[:bodies]]
        return node(op, *functions, *builder.terms(parts[bodies:]), law)

    return form


def _expectation(builder: Builder, syntax: Syntax) -> Term:
    groups, separators = _slots(syntax)
    if not separators:
        return _averaged("E")(builder, syntax)
    if separators != "|" or len(groups[0]) != 1:
        raise syntax.error("a conditional expectation is written `E[X | Y, Z]`")
    return notation.E(builder.term(groups[0][0]), given=_group(builder, groups[1]))


def _variance(builder: Builder, syntax: Syntax) -> Term:
    groups, separators = _slots(syntax)
    if separators != "|" or len(groups[0]) != 1:
        return _averaged("Var")(builder, syntax)
    value, given = builder.term(groups[0][0]), _group(builder, groups[1])
    return notation.E((value - notation.E(value, given=given)) ** 2, given=given)


def _probability(builder: Builder, syntax: Syntax) -> Term:
    groups, separators = _slots(syntax)
    if separators not in ("", "|"):
        raise syntax.error("a probability is written `Pr(A)` or `Pr(A | B)`")
    last, inner, bound, law = _drawn(builder, groups[-1])
    point = node("tuple", *bound) if isinstance(bound, tuple) else bound
    events = [conjunction(inner.event(part, point) for part in group) for group in (*groups[:-1], last)]
    if any(happening.sort != PROPOSITION for happening in events):
        raise syntax.error("`Pr` takes an event, such as `X >= t`")
    return node("Pr_given" if separators else "Pr", *(bind(bound, as_event(each)) for each in events), law)


def _law(builder: Builder, syntax: Syntax) -> Term:
    parts, inner, bound, law = _drawn(builder, list(_arguments(syntax)))
    return node("law", notation.lam(bound, _group(inner, parts)), law)


def _entropy(builder: Builder, syntax: Syntax) -> Term:
    groups, separators = _slots(syntax)
    if separators not in ("", "|"):
        raise syntax.error("an entropy is written `H(X, Y | Z)`")
    return notation.H(*(_group(builder, group) for group in groups))


def _differential_entropy(builder: Builder, syntax: Syntax) -> Term:
    groups, separators = _slots(syntax)
    if separators not in ("", "|") or len(groups[0]) != 1:
        raise syntax.error("a differential entropy is written `h(X | Y, Z)`, or `h(X[1:d] | Y, Z)` for a vector")
    return notation.differential_entropy(*(_group(builder, group) for group in groups))


def _information(builder: Builder, syntax: Syntax) -> Term:
    groups, separators = _slots(syntax)
    if separators not in (";", ";|"):
        raise syntax.error("a mutual information is written `I(X; Y | Z)`")
    return notation.I(*(_group(builder, group) for group in groups))


def _density(builder: Builder, syntax: Syntax) -> Term:
    p, q, *at = builder.terms(_arguments(syntax, 2, 3))
    if p.sort.kind != "law":
        raise syntax.error("`density` takes two laws")
    if at:
        return node("density", p, q, *at)
    return Term("lam", (node("density", p, q, Term("bound", (), (0, p.sort.domain))),), p.sort.domain)


def _named_law(op: str) -> Form:
    """With a random variable first, the statement that it has this law."""
    count = len(LAWS[op].parameters)

    def make(*values: Term) -> Term:
        law = node(op, *values[-count:])
        return law if len(values) == count else notation.equal(notation.law(values[0]), law)

    return _simple(make, count, count + 1)


def _function_argument(builder: Builder, written: Syntax) -> Term:
    """A function, a built-in such as `exp` included."""
    if written.kind == "name" and builder.scope.get(written.text) is None and FUNCTION_ARITIES.get(written.text) == 1:
        x = notation.real("x")
        return notation.lam(x, node(written.text, x))
    return builder.term(written)


def _of_function(op: str, *counts: int) -> Form:
    def form(builder: Builder, syntax: Syntax) -> Term:
        function, *others = _arguments(syntax, *counts)
        return node(op, _function_argument(builder, function), *(builder.terms(others) or (-INFINITY, INFINITY)))

    return form


def _part(builder: Builder, syntax: Syntax) -> Term:
    whole, position = builder.terms(_arguments(syntax, 2))
    if whole.sort.kind != "tuple" or position.op != "num" or not 1 <= position.data <= len(whole.sort.parts):
        raise syntax.error("`part` takes a tuple and the position of one of its entries, from 1")
    require_defined(whole.args if whole.op == "tuple" else ())
    return Term("proj", (whole,), int(position.data) - 1)


def _integer(builder: Builder, syntax: Syntax) -> Term:
    return conjunction(node("integer", value) for value in builder.terms(_arguments(syntax)))


def _of_event(op: str, count: int) -> Form:
    def form(builder: Builder, syntax: Syntax) -> Term:
        first, *others = _arguments(syntax, count)
        test = builder.term(first)
        if test.sort.kind == "function" and test.sort.domain == OUTCOME:
            test = test(OMEGA)
        return node(op, as_event(test), *builder.terms(others))

    return form


FORMS: dict[str, Form] = {
    **{word: _operator(op, record.arity) for op, record in FUNCTIONS.items() for word in (op, *record.aliases)},
    **{op: _operator(op, 1) for op in ("finite", "defined")},
    **{op: _operator(op, 2) for op in ("same", "implies", "iff", "dominated", "product_law", "power_law")},
    **{op: _operator(op, 3) for op in ("update", "slice")},
    **{op: _operator(op, 2, separators=",‖") for op in DIVERGENCES},
    **{op: _named_law(op) for op in LAWS},
    **{op.capitalize(): _operator(op, len(record.parameters)) for op, record in LAWS.items()},
    **{op: _over_range(op) for op in OVER_RANGES},
    **{op: _extremum(op) for op in ("min", "max")},
    **{op: _of_function(op, 1, 3) for op in ("convex", "concave", "increasing", "continuous")},
    **{op: _of_function(op, 3) for op in ("legendre", "legendre_inverse")},
    **{op: _averaged(op, parameters=1) for op in ("cgf", "subgaussian")},
    **dict.fromkeys(("ae", "almost_surely"), _averaged("ae")),
    **dict.fromkeys(("ite", "if_else"), _of_event("ite", 3)),
    **{word: _simple(make, *counts) for word, (make, counts) in CALLS.items()},
    "covariance": _averaged("covariance"),
    "indicator": _of_event("indicator", 1),
    "log": _log,
    "renyi": _operator("renyi", 3, separators=",‖"),
    "diff": _diff,
    "limit": _limit,
    "forall": _forall,
    "lam": _lam,
    **dict.fromkeys(RATES, _rate),
    "lesssim": _operator("lesssim", 2),
    "integer": _integer,
    "part": _part,
    "E": _expectation,
    "Var": _variance,
    "Cov": _averaged("Cov", bodies=2),
    "esssup": _averaged("esssup"),
    "Pr": _probability,
    "law": _law,
    "density": _density,
    "H": _entropy,
    "differential_entropy": _differential_entropy,
    "I": _information,
    "sibson": _simple(notation.sibson, 3),
    "leakage": _simple(notation.leakage, 2),
    "independent": _simple(notation.independent),
    "markov": _simple(notation.markov),
    "iid": _simple(notation.iid, 2),
    "alphabet": _simple(notation.alphabet, 2),
}
