"""The layout of vectors, matrices and functions of vectors. Their arithmetic is laid out as that of numbers is."""

from collections.abc import Callable

from ...language.display import opened
from ...language.linear_signatures import SCALAR_FORMS
from ...language.sorts import UNIT
from ...language.terms import TWO, Term
from . import arithmetic, probability
from .arithmetic import function_name, raised
from .boxes import Break, Row, scripted
from .setter import AT_RELATION, ATOM, CALL, LIST, POWER, PRODUCT, RELATION, SUM, Piece, Setter
from .symbols import sign, words

Layout = Callable[[Setter, Term], Piece]
_ADJECTIVES = {
    "symmetric": "symmetric",
    "invertible": "invertible",
    "convex_function": "convex",
    "convex_set": "convex",
    "differentiable": "differentiable",
    "is_norm": "a norm",
    "strongly_convex": "-strongly convex",
    "smooth": "-smooth",
    "lipschitz": "-Lipschitz",
}
_ORDERS = {"psd": r"\succeq", "pd": r"\succ", "loewner": r"\preceq", "strict_loewner": r"\prec"}
_CALLS = {
    "trace": r"\operatorname{tr}",
    "det": r"\det",
    "lambda_max": r"\lambda_{\max}",
    "lambda_min": r"\lambda_{\min}",
}


def _raised_to(exponent: str) -> Layout:
    return lambda setter, term: raised(setter, term.args[0], sign(exponent))


def _norm(setter: Setter, term: Term) -> Piece:
    value, *parameters = term.args
    kind = setter.script.row(parameters[0]) if parameters else ()
    if UNIT not in value.sort.parts:
        kind = sign("F" if term.op == "norm" else r"\mathrm{op}")
    row = setter.within(setter.row(value), "‖‖")
    return Piece(scripted(row, kind) if kind else row, CALL)


def _entry(setter: Setter, term: Term) -> Piece:
    value, *indices = term.args
    rows = [setter.script.row(index) for index in indices]
    is_short = all(index.op in ("var", "num") and len(row) == 1 for index, row in zip(indices, rows, strict=True))
    is_short = is_short and all(index.op == "var" or index.data < 10 for index in indices)
    where = rows[0] + (() if is_short else LIST[:1]) + rows[1] if rows[1:] else rows[0]
    is_plain = value.op in ("var", "app") and setter.piece(value).binding == ATOM
    return Piece(scripted(setter.row(value) if is_plain else setter.within(setter.row(value)), where))


def _vector_of(setter: Setter, term: Term) -> Piece:
    index, (entry,) = opened(term.args[:1], term.args[1:])
    first, last = setter.script.row(index) + sign("=1"), setter.script.row(term.args[1])
    return Piece(scripted(setter.within(setter.row(entry)), first, last), POWER)


def _function(setter: Setter, function: Term) -> Row:
    return function_name(setter, function) or setter.within(setter.row(function))


def _set(setter: Setter, members: Term) -> Row:
    if (name := function_name(setter, members)) is not None:
        return name
    point, (test,) = opened([members])
    return setter.within(setter.row(point) + sign(":") + setter.row(test), "{}")


def _derivative(setter: Setter, term: Term) -> Piece:
    function, at = term.args
    nabla = sign(r"\nabla") if term.op == "grad" else scripted(sign(r"\nabla"), sup=setter.script.row(TWO))
    if (name := function_name(setter, function)) is not None:
        return Piece(nabla + name + setter.within(setter.row(at)), CALL)
    in_place = at.op == "var" and at not in function.free
    point, (body,) = (at, [function(at)]) if in_place else opened([function], [at])
    row = scripted(nabla, setter.script.row(point)) + setter.within(setter.row(body), "[]")
    where = setter.script.row(point) + sign("=") + setter.script.row(at)
    return Piece(row if in_place else scripted(row, where), PRODUCT)


def _subscripted(symbol: str, subject: Callable[[Setter, Term], Row]) -> Layout:
    def layout(setter: Setter, term: Term) -> Piece:
        head = scripted(sign(symbol), subject(setter.script, term.args[0]))
        return Piece(head + setter.within(setter.listed(term.args[1:])), CALL)

    return layout


def _related(left: Row, relation: str, right: Row) -> Piece:
    return Piece((*left, AT_RELATION, *sign(relation), *right), RELATION)


def _order(setter: Setter, term: Term) -> Piece:
    right = setter.row(term.args[1], SUM) if term.args[1:] else sign("0")
    return _related(setter.row(term.args[0], SUM), _ORDERS[term.op], right)


def _described(setter: Setter, term: Term) -> Piece:
    subject, *constants = term.args
    named = _set if term.op == "convex_set" else _function
    row = (*(setter.row(subject, SUM) if subject.sort.is_matrix else named(setter, subject)), Break(1))
    if not constants:
        return Piece(row + words(f" is {_ADJECTIVES[term.op]}"), RELATION)
    constant = setter.row(constants[0], SUM if constants[0].op == "div" else POWER)
    return Piece(row + words(" is ") + constant + words(_ADJECTIVES[term.op]), RELATION)


def _dual_norms(setter: Setter, term: Term) -> Piece:
    first, second = (_function(setter, each) for each in term.args)
    return Piece((*first, *words(" and "), *second, Break(1), *words(" are dual norms")), RELATION)


def _subgradient(setter: Setter, term: Term) -> Piece:
    slope, function, at = term.args
    slopes = sign(r"\partial") + _function(setter, function) + setter.within(setter.row(at))
    return _related(setter.row(slope, SUM), r"\in", slopes)


def _minimiser(setter: Setter, term: Term) -> Piece:
    best, function, *within = term.args
    head, where = sign(r"\operatorname*{arg\,min}"), _set(setter.script, within[0]) if within else ()
    if (name := function_name(setter, function)) is not None:
        return _related(setter.row(best, SUM), r"\in", (scripted(head, where, limits=True) if where else head) + name)
    point, (body,) = opened([function], term.args)
    head = scripted(head, setter.script.row(point) + (sign(r"\in") + where if where else ()), limits=True)
    return _related(setter.row(best, SUM), r"\in", arithmetic.prefixed(setter, head, body).row)


def _covariance(setter: Setter, term: Term) -> Piece:
    inner, under, (value,) = probability.drawn(setter, term.args[:1], term.args[1])
    return setter.call("Cov", [inner.row(value)], sub=under)


_SCALAR = {**arithmetic.LAYOUTS, **probability.LAYOUTS}
LAYOUTS: dict[str, Layout] = {
    **{op: _SCALAR[scalar] for op, scalar in SCALAR_FORMS.items() if scalar in _SCALAR},
    **dict.fromkeys(("norm", "p_norm", "weighted_norm", "operator_norm"), _norm),
    **dict.fromkeys(("grad", "hessian"), _derivative),
    **dict.fromkeys(_ORDERS, _order),
    **dict.fromkeys(_ADJECTIVES, _described),
    **dict.fromkeys(_CALLS, lambda s, term: Piece(sign(_CALLS[term.op]) + s.within(s.row(term.args[0])), CALL)),
    "dimension": lambda setter, term: setter.piece(term.args[0]),
    "identity": lambda setter, term: Piece(scripted(sign("I"), setter.script.row(term.args[0]))),
    "zero": lambda *_: Piece(sign("0")),
    "transpose": _raised_to(r"\top"),
    "inverse": _raised_to("-1"),
    "matrix_sqrt": _raised_to("1/2"),
    "inner": lambda setter, term: Piece(setter.within(setter.listed(term.args), "⟨⟩"), CALL),
    "entry": _entry,
    "vector_of": _vector_of,
    "bregman": _subscripted("D", _function),
    "projection": _subscripted(r"\Pi", _set),
    "dual_norms": _dual_norms,
    "subgradient": _subgradient,
    "minimiser": _minimiser,
    "covariance": _covariance,
    "multinormal": lambda setter, term: setter.call("normal", list(map(setter.row, term.args))),
}
