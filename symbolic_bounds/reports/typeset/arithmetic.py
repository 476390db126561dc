"""The layout of numbers, names, arithmetic and calculus, in the order in which the author wrote them."""

from collections.abc import Callable

from ...language.definitions import DEFINITIONS
from ...language.display import digits, is_mark, opened, spine
from ...language.linear_signatures import SCALAR_FORMS
from ...language.operators.binders import BINDERS, OVER_RANGES
from ...language.operators.functions import FUNCTIONS
from ...language.sorts import INTEGER, PROPOSITION, REAL
from ...language.terms import INFINITY, OMEGA, Term, variable
from .boxes import (
    DISPLAY,
    PRIME,
    SCRIPT,
    THIN,
    Bracket,
    Break,
    Cases,
    Glyph,
    Group,
    Over,
    Root,
    Row,
    Scripts,
    Spelled,
    joined,
    nesting,
    nucleus,
    scripted,
)
from .metrics import measure, smaller
from .setter import (
    AT_FACTOR,
    AT_SUM,
    ATOM,
    CALL,
    FRACTION,
    POWER,
    PRODUCT,
    RELATION,
    SIGN,
    SUM,
    WORDS,
    Piece,
    Setter,
)
from .symbols import name_row, read_tex, sign, words
from .vectors import LAYOUTS as VECTOR_LAYOUTS

_CLEAR_BASES: tuple[str, ...] = ("app", "named", "abs", "indicator", "Pr", "entropy", "information", "TV", "KL")
_CLEAR_BASES += ("norm", "p_norm", "weighted_norm", "operator_norm", "inner", "grad", "hessian")
_MINUS = sign("-")


def scalar_op(term: Term) -> str:
    """Its operator, or the one on numbers that it is written as."""
    return SCALAR_FORMS.get(term.op, term.op)


def _classified(row: Row) -> Piece:
    """How tightly an author's own notation holds together."""
    depth, outer = 0, []
    for item in row:
        if depth == 0 and not isinstance(item, Break):
            outer.append(item)
        depth += nesting(item)
    kinds = {core.kind for item in outer if isinstance(core := nucleus(item), Glyph)}
    if kinds & {"rel", "bin"}:
        return Piece(row, RELATION if "rel" in kinds else SUM)
    last = row[-1] if row else None
    if nesting(last) if last else False:
        return Piece(row, POWER if isinstance(last, Scripts) and last.sup else CALL)
    if len(outer) > 1:
        return Piece(row, PRODUCT, bool(kinds & {"large", "op"}))
    return Piece(row, FRACTION if isinstance(last, Over) else POWER if isinstance(last, Scripts) and last.sup else ATOM)


def _variable(setter: Setter, term: Term) -> Piece:
    source = setter.notation.symbols.get(term.name) or term.hint
    if isinstance(source, str):
        return _classified(read_tex(source, setter.style))
    twin = any(name != term.name and name_row(name) == name_row(term.name) for name in setter.names)
    return _classified(name_row(term.name, twin))


def _named(setter: Setter, term: Term) -> Piece:
    arguments = term.args[1:]
    if term.data in VECTOR_LAYOUTS and term.data.name not in setter.notation.symbols:
        return VECTOR_LAYOUTS[term.data](setter, *arguments)

    def argument(position: int, style: int, set_off: bool) -> Row:
        if position not in range(len(arguments)):
            return words("?")
        return setter.at(style).row(arguments[position], WORDS if set_off else CALL)

    source = setter.notation.symbols.get(term.data.name) or term.data.latex
    row = read_tex(source, setter.style, argument) if source else name_row(term.data.name)
    if arguments and "#" not in source:
        row += setter.within(setter.listed(arguments))
    return _classified(row)


def _application(setter: Setter, term: Term) -> Piece:
    head, arguments = spine(term)
    if not arguments:
        return setter.piece(head)
    if term.sort == PROPOSITION:
        point = setter.listed(arguments)
        return Piece(
            (setter.within(point) if arguments[1:] else point) + sign(r"\in") + setter.row(head, CALL), RELATION
        )
    row = setter.row(head, POWER)
    sort = head.sort.result if head.sort.domain == OMEGA.sort and arguments[0].sort != OMEGA.sort else head.sort
    while arguments and sort.domain == INTEGER:
        row, sort = scripted(row, setter.script.row(arguments.pop(0))), sort.result
    if len(arguments) == 1 and arguments[0].op == "tuple":
        arguments = list(arguments[0].args)
    return Piece(row + setter.within(setter.listed(arguments)), CALL) if arguments else _classified(row)


def _sum(setter: Setter, term: Term) -> Piece:
    parts: list[Row] = []
    while scalar_op(term) == "add":
        term, right = term.args
        operator, right = ("-", right.args[0]) if scalar_op(right) == "neg" else ("+", right)
        parts.insert(0, (AT_SUM, *sign(operator), *setter.row(right, PRODUCT)))
    return Piece(setter.row(term, SUM) + joined(parts, ()), SUM)


def _negation(setter: Setter, term: Term) -> Piece:
    return Piece(_MINUS + setter.row(term.args[0], PRODUCT), SIGN, setter.piece(term.args[0]).open_ended)


def factors(term: Term) -> list[Term]:
    if scalar_op(term) != "mul":
        return [term]
    return [factor for part in term.args for factor in ([part] if _is_form(part, term) else factors(part))]


def _is_form(factor: Term, product: Term) -> bool:
    """A row times a column is one number, which a matrix beside it would seem to continue."""
    return factor.op == "matmul" and factor.sort.is_numeric and product.sort.is_matrix


def _unsigned(term: Term) -> Term | None:
    """The term without its leading minus sign, if it has one: -a/b is written with the sign in front."""
    if scalar_op(term) == "neg":
        return term.args[0]
    if scalar_op(term) in ("mul", "div") and (first := _unsigned(term.args[0])) is not None:
        return term.with_args((first, term.args[1]))
    return None


def _between(left: Row, right: Row, both_compound: bool) -> Row:
    last, first = left[-1], nucleus(right[0])
    numeral = isinstance(first, Glyph) and first.text[:1].isdigit() and first.text.isascii()
    mixed_number = isinstance(first, Over) and isinstance(last, Glyph) and last.text[:1].isdigit()
    if numeral or mixed_number or (isinstance(last, Over) and isinstance(first, Over)):
        return (Break(AT_FACTOR.cost), *sign(r"\cdot"))
    is_word = any(
        isinstance(end, Glyph) and end.kind == "ord" and end.tex.startswith(r"\mathrm")
        for end in (nucleus(last), first)
    )
    is_operator = isinstance(first, Glyph) and first.kind in ("op", "large")
    after_call = nesting(last) < 0 and isinstance(first, Glyph)
    apart = (both_compound or after_call or is_word or isinstance(last, Root)) and not is_operator
    return (AT_FACTOR if both_compound or measure(left).width > 25 else Break(20, True), *([THIN] if apart else []))


def _product(setter: Setter, term: Term) -> Piece:
    if (unsigned := _unsigned(term)) is not None:
        return setter.piece(-unsigned, followed=setter.followed)
    row: Row = ()
    parts, compound = factors(term), False
    for place, factor in enumerate(parts, 1):
        followed = setter.followed or place < len(parts)
        piece = setter.piece(factor, followed=followed)
        slashed = (scalar_op(factor) == "div" and piece.binding == PRODUCT) or _is_form(factor, term)
        part = setter.within(piece.row) if slashed else setter.row(factor, PRODUCT, followed=followed)
        starts_plainly = not isinstance(nucleus(part[0]), Bracket)
        row += (_between(row, part, compound and piece.binding == CALL and starts_plainly) if row else ()) + part
        compound = piece.binding == CALL
    return Piece(row, PRODUCT, piece.open_ended and not followed and not slashed)


def _quotient(setter: Setter, term: Term) -> Piece:
    if (unsigned := _unsigned(term)) is not None:
        return setter.piece(-unsigned, followed=setter.followed)
    top, bottom = term.args
    if scalar_op(top) == "sum":  # a sum is hard to read above a bar
        return setter.piece(1 / bottom * top, followed=setter.followed)
    inner = setter.at(smaller(setter.style))
    above, below = inner.piece(top), inner.piece(bottom)
    stacked = (Over(above.row, below.row),)
    simple = above.binding >= PRODUCT and below.binding >= POWER and not any(isinstance(i, Over) for i in above.row)
    # Small fractions are hard to read, and a wide one cannot be broken.
    slash = simple and setter.style >= SCRIPT and not setter.followed
    if slash or measure(stacked, setter.style).width > setter.room:
        over = (*([] if slash else [Break(4)]), *sign("/"))
        return Piece(
            setter.row(top, PRODUCT, followed=True) + over + setter.row(bottom, POWER, followed=True), PRODUCT, True
        )
    return Piece(stacked, FRACTION)


def raised(setter: Setter, base: Term, exponent: Row) -> Piece:
    piece = setter.piece(base, followed=True)
    core = base.args[0] if is_mark(base) else base
    # E[X]^2 and log(x)^2 have two readings.
    clear = piece.binding == ATOM or (piece.binding == CALL and core.op in _CLEAR_BASES)
    return Piece(scripted(piece.row if clear else setter.within(setter.row(base)), sup=exponent), POWER)


def _power(setter: Setter, term: Term) -> Piece:
    base, exponent = term.args
    row = setter.script.row(exponent)
    if base.op == "e" and measure(row, setter.script.style).width > min(setter.room, 150) / 2:
        return setter.piece(Term("exp", (exponent,)))
    return raised(setter, base, row)


def _root(setter: Setter, term: Term) -> Piece:
    row = (Root(setter.row(term.args[0])),)
    if measure(row, setter.style).width > setter.room:
        return raised(setter, term.args[0], sign("1/2"))
    return Piece(row, FRACTION)


def _function(setter: Setter, term: Term) -> Piece:
    argument = setter.piece(term.args[0])
    takes_bare = FUNCTIONS[term.op].bare and not setter.followed and "#" not in setter.notation.macros.get(term.op, "")
    fraction = term.op.startswith("log") and isinstance(argument.row[0], Over) and argument.binding == FRACTION
    if takes_bare and (
        fraction or (argument.binding == ATOM and len(argument.row) == 1) or term.args[0].op in ("E", "Pr", "app")
    ):
        return Piece(setter.symbol(term.op) + argument.row, PRODUCT, open_ended=True)
    return setter.call(term.op, [argument.row, *map(setter.row, term.args[1:])])


def _extremum(setter: Setter, term: Term) -> Piece:
    parts = [term]
    while parts[0].op == term.op:
        parts[:1] = parts[0].args
    return Piece(sign("\\" + term.op) + setter.within(setter.listed(parts), "{}"), CALL)


def _enclosed(shapes: str) -> Callable[[Setter, Term], Piece]:
    return lambda setter, term: Piece(setter.within(setter.row(term.args[0]), shapes), CALL)


def prefixed(setter: Setter, head: Row, body: Term) -> Piece:
    """An operator, such as a sum, whose reach ends at the next plus sign."""
    piece = setter.piece(body)
    return Piece(head + (piece.row if piece.binding >= PRODUCT else setter.within(piece.row)), PRODUCT, open_ended=True)


def _over_range(setter: Setter, term: Term) -> Piece:
    point, (body,) = opened(term.args[:1], term.args[1:])
    index, low, high = (setter.script.row(part, SUM) for part in (point, *term.args[1:]))
    symbol = sign(BINDERS[scalar_op(term)].latex)
    if scalar_op(term) in ("sum", "product"):
        return prefixed(setter, scripted(symbol, index + sign("=") + low, high, limits=True), body)
    if term.op == "integral":
        inside = prefixed(setter, scripted(symbol, low, high), body).row
        return Piece((*inside, THIN, *setter.symbol("d"), *setter.row(point, POWER)), PRODUCT)
    below, above = (sign(r"\le" if end in "[]" else "<") for end in term.data or "[]")
    match term.args[1] == -INFINITY, term.args[2] == INFINITY:
        case True, True:
            where = index + sign(r"\in\mathbb{R}" if point.sort == REAL else r"\in\mathbb{Z}")
        case True, False:
            where = index + above + high
        case False, True:
            where = index + sign(">" if below == sign("<") else r"\ge") + low
        case _:
            where = low + below + index + above + high
    return prefixed(setter, scripted(symbol, where, limits=True), body)


def _limit(setter: Setter, term: Term) -> Piece:
    point, (body,) = opened(term.args[:1], term.args[1:])
    small = setter.script
    target = raised(small, term.args[1], sign(term.data)).row if term.data else small.row(term.args[1])
    below = small.row(point) + sign(r"\to") + target
    return prefixed(setter, scripted(sign(BINDERS["limit"].latex), below, limits=True), body)


def function_name(setter: Setter, function: Term) -> Row | None:
    """`f`, for the function that takes x to f(x)."""
    if function.op != "lam":
        return setter.row(function, POWER)
    point, (body,) = opened([function])
    if body.op == "app" and body.args[1] == point and point not in body.args[0].free:
        return setter.row(body.args[0], POWER)
    if body.op == "named" and body.args[1:] == (point,):
        source = setter.notation.symbols.get(body.data.name) or body.data.latex
        if "#" not in (head := source.removesuffix("(#1)")):
            return read_tex(head, setter.style) if head else name_row(body.data.name)
    return None


def _lambda(setter: Setter, term: Term) -> Piece:
    point, (body,) = opened([term])
    if point == OMEGA:
        return setter.piece(body)
    if name := function_name(setter, term):
        return _classified(name)
    return Piece(setter.row(point) + sign(r"\mapsto") + setter.row(body, SUM), WORDS)


def _derivative(setter: Setter, term: Term) -> Piece:
    function, at = term.args
    if name := function_name(setter, function):
        return Piece(scripted(name, sup=(PRIME,)) + setter.within(setter.row(at)), CALL)
    in_place = at.op == "var" and at not in function.free
    point, (body,) = (at, [function(at)]) if in_place else opened([function], [at])
    operator = Over(setter.symbol("d"), setter.symbol("d") + setter.at(smaller(setter.style)).row(point, POWER))
    row = (operator, *setter.within(setter.row(body), "[]"))
    if in_place:
        return Piece(row, PRODUCT)
    return Piece(scripted(row, setter.script.row(point) + sign("=") + setter.script.row(at)), PRODUCT)


def _legendre(setter: Setter, term: Term) -> Piece:
    function, end, at = term.args
    name = function_name(setter, function)
    if name is None and term.op == "legendre":
        return setter.piece(DEFINITIONS["legendre"](*term.args))
    domain = setter.script.within(sign("0,") + setter.script.row(end), "[)") if name is None and end != INFINITY else ()
    if name is None or _classified(name).binding < ATOM:
        name = setter.within(setter.row(function))
    head = scripted(name, domain, sign("*" if term.op == "legendre" else "*-1"))
    return Piece(head + setter.within(setter.row(at)), CALL)


def _cases(setter: Setter, term: Term) -> Piece:
    inner, rows = setter.at(max(smaller(DISPLAY), setter.style)), []
    while term.op == "ite":
        rows.append((inner.row(term.args[1]), words("if ") + inner.row(term.args[0])))
        term = term.args[2]
    return Piece((Cases((*rows, (inner.row(term), words("otherwise")))),), SUM)


def _slice(setter: Setter, term: Term) -> Piece:
    low, high = (setter.script.row(end) for end in term.args[1:])
    return _classified(scripted(setter.row(term.args[0], POWER), low + sign(":") + high))


def _update(setter: Setter, term: Term) -> Piece:
    change = setter.script.row(term.args[1]) + sign(r"\leftarrow") + setter.script.row(term.args[2])
    return raised(setter, term.args[0], setter.script.within(change))


def _binomial(setter: Setter, term: Term) -> Piece:
    top, bottom = map(setter.at(smaller(setter.style)).row, term.args)
    return Piece((Over(top, bottom, ruled=False),), ATOM)


def _euler(setter: Setter, _: Term) -> Piece:
    row = sign(r"\mathrm{e}") if "e" in setter.names else setter.symbol("e")
    return Piece((Group(row),) if isinstance(row[0], Spelled) else row)


LAYOUTS: dict[str, Callable[[Setter, Term], Piece]] = {
    **dict.fromkeys(FUNCTIONS, _function),
    "num": lambda _, term: Piece((Glyph(text := digits(term.data) or "0", text),)),
    "var": _variable,
    "bound": lambda setter, term: setter.piece(variable(f"u_{term.data[0]}")),
    "pi": lambda *_: Piece(sign(r"\pi")),
    "oo": lambda *_: Piece(sign(r"\infty")),
    "e": _euler,
    "named": _named,
    "app": _application,
    "lam": _lambda,
    "tuple": lambda setter, term: Piece(setter.within(setter.listed(term.args))),
    "proj": lambda setter, term: raised(setter, term.args[0], sign(f"({term.data + 1})")),
    "slice": _slice,
    "update": _update,
    "ite": _cases,
    "add": _sum,
    "neg": _negation,
    "mul": _product,
    "div": _quotient,
    "pow": _power,
    "sqrt": _root,
    "abs": _enclosed("||"),
    "floor": _enclosed("⌊⌋"),
    "ceil": _enclosed("⌈⌉"),
    "min": _extremum,
    "max": _extremum,
    "binomial": _binomial,
    "factorial": lambda setter, term: Piece(setter.row(term.args[0], ATOM) + sign("!"), POWER),
    "xlogx": lambda setter, term: setter.piece(term.args[0] * Term("log", term.args), followed=setter.followed),
    **dict.fromkeys(OVER_RANGES, _over_range),
    "limit": _limit,
    "diff": _derivative,
    **dict.fromkeys(("legendre", "legendre_inverse"), _legendre),
}
