"""The layout of expectations, laws and information measures."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...language.binding import substitute
from ...language.definitions import DEFINITIONS
from ...language.display import is_mark, measured, opened, spine
from ...language.signatures import DIVERGENCES, NAMED_LAWS
from ...language.terms import BASE, OMEGA, Term, variable
from .arithmetic import prefixed, raised, scalar_op
from .boxes import Break, Over, Row, joined, scripted
from .metrics import measure, smaller
from .setter import AT_COMMA, ATOM, CALL, FRACTION, LIST, POWER, PRODUCT, SUM, Piece, Setter
from .symbols import sign

_GIVEN = (Break(6), *sign(r"\mid"))
_VERSUS = (Break(9), *sign(r"\,\|\,"))
_SEMICOLON = (*sign(";")[:1], AT_COMMA)


def members(function: Term) -> list[Term]:
    """The random variables in one slot of an information term."""
    _, (value,) = opened([function])
    return list(value.args) if value.op == "tuple" else [value]


def _parts(point: Term) -> tuple[Term, ...]:
    return point.args if point.op == "tuple" else (point,)


def _random_names(law: Term) -> list[Term]:
    """The random variables whose law, or product of laws, this is."""
    if law.op == "product_law":
        return [name for part in law.args for name in _random_names(part)]
    if law.op == "law" and law.args[1] == BASE:
        return [spine(value)[0] for value in members(law.args[0]) if value.op == "app" and not spine(value)[1]]
    return []


def _is_drawn(name: Term, term: Term) -> bool:
    """Whether a random variable occurs outside of a law's name."""
    return name in term.free and term.op != "law" and (term == name or any(_is_drawn(name, arg) for arg in term.args))


def _is_held_fixed(points: Sequence[Term], body: Term) -> bool:
    """Whether a point stands inside a random element, where a capital letter would read as random too."""
    return any(p.op == "lam" and p.data == OMEGA.sort and not p.free.isdisjoint(points) for p in body.subterms())


def drawn(setter: Setter, functions: Sequence[Term], law: Term) -> tuple[Setter, Row, list[Term]]:
    """The setter for what stands under a law, the subscript that says so, and the functions' values."""
    point, bodies = opened(functions, [law])
    small = setter.script
    if point == OMEGA:
        return setter, () if law == BASE else small.row(law), bodies
    names, parts = _random_names(law), _parts(point)
    if (
        setter.notation.short_subscripts
        and len(set(names)) == len(names) == len(parts)
        and not any(_is_drawn(name, body) for name in names for body in bodies)
        and not any(_is_held_fixed(parts, body) for body in bodies)
        and not any(
            free in setter.implicit and free.name == name.name
            for name in names
            for function in functions
            for free in function.free
        )
    ):
        shown = {part: variable(name.name, part.sort, name.hint) for part, name in zip(parts, names, strict=True)}
        inner = replace(setter, implicit=setter.implicit | set(shown.values()))
        return inner, small.row(law), [substitute(body, shown) for body in bodies]
    return setter, small.row(point) + sign(r"\sim") + small.row(law), bodies


def _moment(setter: Setter, term: Term) -> Piece:
    inner, sub, bodies = drawn(setter, term.args[:-1], term.args[-1])
    op = scalar_op(term)
    return setter.call(op, [inner.row(body) for body in bodies], sub=sub, shapes="[]" if op == "E" else "()")


def _probability(setter: Setter, term: Term) -> Piece:
    *events, law = term.args
    point, bodies = opened(events, [law])
    sets = [_set_of(body, point) for body in bodies]
    if point != OMEGA and all(found is not None for found in sets):
        inside = joined([setter.row(found) for found in sets if found is not None], _GIVEN)
        return Piece(setter.row(law, POWER) + setter.within(inside), CALL)
    inner, sub, bodies = drawn(setter, events, law)
    return setter.call("Pr", [joined([inner.row(body) for body in bodies], _GIVEN)], sub=sub)


def _set_of(membership: Term, point: Term) -> Term | None:
    """A, where the event is that the point lies in A."""
    head, arguments = spine(membership)
    whole = arguments in ([point], list(_parts(point)))
    return head if whole and head.free.isdisjoint(_parts(point)) else None


def _essential_supremum(setter: Setter, term: Term) -> Piece:
    """Its point is held fixed, so a capital would be taken for the random variable."""
    explicit = replace(setter, notation=replace(setter.notation, short_subscripts=False))
    _, sub, (body,) = drawn(replace(explicit, _done={}), term.args[:1], term.args[1])
    head = setter.symbol("esssup")
    return prefixed(setter, scripted(head, sub, limits=True) if sub else head, body)


def _at(setter: Setter, point: Sequence[Term], names: Sequence[Term] = ()) -> Row:
    """The point at which a density or an indicator is taken. Short subscripts leave the obvious one out."""
    coordinates = [part for argument in point for part in _parts(argument)]
    if setter.implicit.issuperset(coordinates) and [part.name for part in coordinates] == [name.name for name in names]:
        return ()
    return setter.within(setter.listed(coordinates))


def _indicator(setter: Setter, term: Term) -> Piece:
    head, arguments = spine(term.args[0])
    if arguments and "#" not in setter.notation.macros.get("indicator", ""):
        return Piece(scripted(setter.symbol("indicator"), setter.script.row(head)) + _at(setter, arguments), CALL)
    return setter.call("indicator", [setter.row(term.args[0])], shapes="{}")


def _density(setter: Setter, term: Term) -> Piece:
    inner = setter.at(smaller(setter.style))
    top, bottom = (
        setter.symbol("d") + inner.row(law, PRODUCT if _side_by_side(setter, law) else POWER) for law in term.args[:2]
    )
    at = _at(setter, term.args[2:], _random_names(term.args[0]))
    return Piece((Over(top, bottom), *at), FRACTION)


def _law(setter: Setter, term: Term) -> Piece:
    if term.args[1] != BASE:
        return Piece(
            setter.row(term.args[1], POWER) + sign(r"\circ") + raised(setter, term.args[0], sign("-1")).row, SUM
        )
    values = members(term.args[0])
    rows = [setter.script.row(value) for value in values]
    letters = all(
        value.op == "app" and not spine(value)[1] and measure(row).width < 12
        for value, row in zip(values, rows, strict=True)
    )
    return Piece(scripted(setter.symbol("law"), joined(rows, () if letters else LIST)), ATOM)


def _side_by_side(setter: Setter, law: Term) -> bool:
    """Whether it is a product of marginals that is written with no sign."""
    return setter.notation.short_subscripts and law.op == "product_law" and all(part.op == "law" for part in law.args)


def _product_law(setter: Setter, term: Term) -> Piece:
    left, right = (setter.row(law, POWER) for law in term.args)
    return Piece(left + (() if _side_by_side(setter, term) else sign(r"\otimes")) + right, PRODUCT)


def _conditional(setter: Setter, term: Term) -> Piece:
    value, condition, at = term.args
    inside = setter.row(value) + (_GIVEN + setter.listed(members(condition)) if members(condition) else ())
    row = setter.call("E", [inside], shapes="[]").row
    return Piece(row if at == OMEGA else row + setter.within(setter.row(at)), CALL)


def _information(setter: Setter, term: Term) -> Piece:
    groups = (measured(term), term.args[2]) if term.op == "differential_entropy" else term.args
    *slots, condition = (setter.listed(members(slot)) for slot in groups)
    slots = [slot or sign(r"\emptyset") for slot in slots]
    slots[-1] += _GIVEN + condition if condition else ()
    return setter.call(term.op, slots, between=_SEMICOLON)


def _ordered(setter: Setter, term: Term) -> Piece:
    order, *sides = term.args
    between = _SEMICOLON if term.op == "sibson" else _VERSUS
    return setter.call(term.op, [setter.row(side) for side in sides], between=between, sub=setter.script.row(order))


def _divergence(setter: Setter, term: Term) -> Piece:
    between = {"KL": _VERSUS, "chi2": _VERSUS, "leakage": sign(r"\to")}.get(term.op, LIST)
    return setter.call(term.op, [setter.row(side) for side in term.args], between=between)


def _generating_function(setter: Setter, term: Term) -> Piece:
    parts = (arg.args[0] if is_mark(arg) else arg for arg in term.args)
    return setter.piece(DEFINITIONS["cgf"](*parts), followed=setter.followed)


LAYOUTS: dict[str, Callable[[Setter, Term], Piece]] = {
    **dict.fromkeys(("E", "Var", "Cov"), _moment),
    **dict.fromkeys(("Pr", "Pr_given"), _probability),
    **dict.fromkeys(("entropy", "differential_entropy", "information"), _information),
    **dict.fromkeys(("sibson", "renyi"), _ordered),
    **dict.fromkeys((*DIVERGENCES, "leakage", *NAMED_LAWS), _divergence),
    "esssup": _essential_supremum,
    "indicator": _indicator,
    "density": _density,
    "condexp": _conditional,
    "cgf": _generating_function,
    "base": lambda setter, _: Piece(setter.symbol("Pr")),
    "law": _law,
    "product_law": _product_law,
    "power_law": lambda setter, term: raised(
        setter, term.args[0], sign(r"\otimes") + setter.script.row(term.args[1], POWER)
    ),
}
