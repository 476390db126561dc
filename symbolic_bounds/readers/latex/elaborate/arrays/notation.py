"""How papers write vectors, matrices and functions of them, as sketches."""

from __future__ import annotations

from .....language.binding import bind
from .....language.errors import InputError
from .....language.sorts import PROPOSITION, REAL, function_sort
from .....language.terms import ONE, Term, variable
from ....building import is_callable
from ....linear_forms import CALLS
from ....syntax import Syntax, bracket, name
from ...syntax.formulas import NOTHING, unparse
from ...syntax.names import (
    factors,
    is_enclosure,
    is_symbol,
    items,
    mentions,
    name_of,
    not_known,
    run_of,
    scripts,
    without,
)
from ...syntax.signs import ARRAYS, MATRIX, NUMBER, SET, VECTOR, label
from ..builder import LatexBuilder
from ..objects import decorated
from .sketches import OF_FUNCTIONS, pending, waiting

_OF_MATRICES = {
    **dict.fromkeys(("tr", "Tr", "trace", "Trace"), "trace"),
    **{"det": "det", "lambda_max": "lambda_max", "lambda_min": "lambda_min"},
    **{"sigma_max": "operator_norm", "sigma_min": "least_singular"},
    **{"eigmax": "lambda_max", "eigmin": "lambda_min"},
}
_PROJECTIONS = ("Pi", "proj", "Proj", "P_cal", "P")
_IDENTITIES = ("I", "I_bf", "Id", "I_bb")
ONES = ("\\mathbf{1}", "\\vec{1}", "\\vec{\\mathbf{1}}")
_ENTRY_LETTERS = frozenset("ijklr") | {"ell"}
_IN_A_NORM = ("smooth", "strongly_convex", "lipschitz")
_SPELLINGS = {"tr": "trace", "minimizer": "minimiser"}


def plain_call(builder: LatexBuilder, written: Syntax) -> Term:
    """A built-in of plain notation, from a comment or from the words of the text."""
    op, arguments = _SPELLINGS.get(written.callee, written.callee), written.arguments
    if op == "entry_at":
        return pending(builder, "entry", *map(builder.number, arguments))
    if len(arguments) not in CALLS.get(op, (op, (1,)))[1] or op == "vector_of" or (op == "inner" and arguments[2:]):
        raise written.error(f"`{written.callee}` cannot take these arguments here")
    if op in _IN_A_NORM and builder.reading.document.has_other_norms and not builder.reading.is_annotated:
        raise written.error("it is not clear in which norm this holds")
    if op in builder.reading.document.redefined and not builder.reading.is_annotated:
        raise written.error("the text gives this property a meaning of its own")
    at = OF_FUNCTIONS[op][0] if op in OF_FUNCTIONS else None
    values = [objective(builder, each) if n == at else builder.term(each) for n, each in enumerate(arguments)]
    if op == "identity":
        return pending(builder, op, ONE, *values)
    return pending(builder, "p_norm" if op == "norm" and values[1:] else op, *values)


def objective(builder: LatexBuilder, head: Syntax) -> Term:
    """The function that `f`, `f_t` or `(f + g)` stands for."""
    is_whole = head.kind == "arrow" or (is_callable(builder.meaning(head)) and not builder.has_index(head))
    if is_whole and (whole := builder.term(head)).sort.kind == "function" and whole.sort.result.is_numeric:
        return whole
    if not label(head):
        raise not_known(head)
    point = variable("ξ" + "'" * len(builder.scope.bound))
    inner = builder.within(builder.scope.binding([point]))
    value = inner.number(run_of([head, bracket(name(point.name, head.place))]))
    if point not in value.free or value.op == "mul":
        raise not_known(head)
    is_plain = value.op == "app" and value.args[1] == point and point not in value.args[0].free
    return value.args[0] if is_plain else bind(point, value)


def array_operator(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """If a trace, a determinant, an eigenvalue, a projection or a Bregman divergence stands first, takes it off."""
    head, argument = parts[0], parts[1] if parts[1:] else NOTHING
    (base, below, above), brackets = scripts(head), scripts(argument)[0]
    op = _OF_MATRICES.get(name_of(head), "") if argument is not NOTHING else ""
    if op and is_enclosure(argument) and len(brackets.parts) == 1:
        is_number = op.startswith("lambda") and brackets.parts[0].kind == "sum" and not _has_capital(brackets)
        is_singular = name_of(head).startswith("sigma")
        if is_number or (is_singular and not any(builder.kind(label(each)) == MATRIX for each in brackets.walk())):
            return None  # a number, times the bracket
        operand = builder.number(brackets.parts[0])
        is_inside = scripts(argument)[2] is not NOTHING and brackets.parts[0].kind in ("sum", "run")
        if is_inside or (op == "trace" and brackets.text == "()" and parts[2:] and is_enclosure(parts[2])):
            raise not_known(head)  # the operand may go on
        del parts[:2]
        return builder.raised(pending(builder, op, operand), argument)
    if op in ("trace", "det") and not is_enclosure(argument):
        del parts[0]
        return pending(builder, op, builder.number(builder.bare_operand(head, parts)))
    if below is NOTHING or above is not NOTHING or not is_enclosure(argument) or not builder.reading.has_arrays:
        return None
    where = builder.meaning(below)
    is_set = isinstance(where, Term) and where.sort == function_sort(REAL, PROPOSITION)
    if name_of(base) in _PROJECTIONS and is_set and len(brackets.parts) == 1 and builder.reading.document.projects:
        built = pending(builder, "projection", builder.term(below), builder.number(brackets.parts[0]))
    elif name_of(base) in ("B", "B_cal", "D", "Delta") and brackets.text[2:] in (",", "‖") and label(below):
        if not builder.reading.document.has_bregman or below.kind == "word" or builder.key(below) == "alpha":
            return None
        built = pending(builder, "bregman", objective(builder, below), *map(builder.number, brackets.parts))
    else:
        return None
    del parts[:2]
    return builder.raised(built, argument)


def applied(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """Takes off the front a vector of ones, the `w(t + 1)` of a sequence, or the `T x` of a map that is not linear."""
    head, argument, reading = parts[0], parts[1] if parts[1:] else NOTHING, builder.reading
    if _is_ones(builder, head, argument):
        base, below, _ = scripts(parts.pop(0))
        ones = pending(builder, "ones", ONE, *([] if below is NOTHING else [builder.number(below)]))
        return builder.raised(ones, without(head, below=True)) if head is not base else ones
    if name_of(head) in reading.timed and is_enclosure(argument) and builder.meaning(head) is None:
        inside = scripts(argument)[0]
        if inside.text == "()" and mentions(inside) <= set("ijkmnstKNT"):
            del parts[:2]
            member = builder.term(Syntax("script", (head, inside.bare, NOTHING), "", head.place))
            return builder.raised(member, argument)
    is_entry = scripts(head)[1] is not NOTHING and builder.kind(label(scripts(head)[0])) in ARRAYS
    if is_entry and is_enclosure(argument) and argument.bare.kind == "sum" and mentions(argument) - set("kmnstT"):
        return builder.term(parts.pop(0))
    if name_of(head) in reading.maps and builder.kind(label(head)) != SET and head.kind != "script":
        if label(argument) and argument.kind != "word":
            if parts[2:] and not is_symbol(parts[2], "/"):
                raise not_known(head)  # its operand may go on
            parts[1] = argument = bracket(argument)
        if is_enclosure(argument) and builder.meaning(head) is None:
            del parts[:2]
            return builder.raised(decorated(builder, head, scripts(argument)[0]), argument)
    return None


def _is_ones(builder: LatexBuilder, head: Syntax, after: Syntax) -> bool:
    """`\\mathbf{1}` and `\\mathbf{1}_n`, where no event follows."""
    base, below, above = scripts(head)
    if (
        not is_symbol(base, *ONES, *["\\mathbb{1}"] * (head is not base))
        or not builder.reading.has_arrays
        or builder.reading.is_strict
    ):
        return False
    is_sized = name_of(below) in tuple("dmnpN") and builder.key(below) not in builder.scope.bound
    is_turned = above is not NOTHING and (is_symbol(above, "\\top") or name_of(above) == "T")
    has_event = is_enclosure(after) and not is_turned and not any(is_symbol(each, *ONES) for each in after.walk())
    return (below is NOTHING or is_sized) and (above is NOTHING or is_turned) and not has_event


def over_entries(builder: LatexBuilder, index: Syntax, body: Syntax) -> Term | None:
    """How far `\\max_i |x_i|` or `\\sum_j A_{ij}` runs, where its index is that of a vector's or a matrix's entries."""
    found = []
    for part in (each for each in body.walk() if each.kind == "script" and name_of(each.parts[0])):
        base, below, _ = part.parts
        indices = [name_of(each) for item in items(below) for each in factors(item)]
        if name_of(index) in indices:
            is_entry = (
                builder.reading.arrays.get(label(part), NUMBER) == NUMBER and builder.kind(label(part)) not in ARRAYS
            )
            is_entry &= builder.kind(label(base)) == (VECTOR, MATRIX, "?")[min(len(indices), 3) - 1]
            found += [(base, indices.index(name_of(index)))] if is_entry else []
    if not found or name_of(index) not in _ENTRY_LETTERS:
        return None
    whole = builder.number(found[0][0])
    return pending(builder, "rows", pending(builder, "transpose", whole) if found[0][1] else whole)


def _has_capital(written: Syntax) -> bool:
    return any(each[0].isupper() for each in mentions(written))


def gradient(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """Takes `\\nabla f(x)`, `\\nabla^2 f(x)` or `\\nabla_x (...)` off the front, where its meaning is sure."""
    _, below, above = scripts(parts[0])
    if not parts[1:] or above.text not in ("", "2"):
        return None
    op, head, argument = "hessian" if above.text else "grad", parts[1], parts[2] if parts[2:] else NOTHING
    brackets = scripts(argument)[0]
    if name_of(head) and head.kind != "word" and brackets.text == "()" and len(brackets.parts) == 1:
        if below is not NOTHING and label(below).rstrip("_") != label(brackets.parts[0]).rstrip("_"):
            return None  # it may be by a parameter, or one partial derivative
        try:
            built = pending(builder, op, objective(builder, head), builder.number(brackets.parts[0]))
        except InputError:
            return None
        del parts[:3]
        is_turned = name_of(scripts(argument)[2]) == "T" and scripts(argument)[1] is NOTHING
        return pending(builder, "transpose", built) if is_turned else builder.raised(built, argument)
    if not name_of(below) or len(parts) != 2 or name_of(head):
        return None
    (bound,), inner = builder.binding_whole([below])
    body = inner.number(head)
    if bound not in body.free or builder.is_abstract(body):
        return None
    parts.clear()
    return pending(builder, op, bind(bound, body), builder.quietly(below))


def inner_product(builder: LatexBuilder, written: Syntax) -> Term:
    if written.text != "⟨⟩," or builder.reading.document.has_other_products:
        raise not_known(written)
    return pending(builder, "inner", *map(builder.number, written.parts))


def norm(builder: LatexBuilder, written: Syntax) -> Term:
    """`written` has no power."""
    bars, below, _ = scripts(written)
    if len(bars.parts) != 1 or is_symbol(bars.parts[0], "\\cdot"):
        raise not_known(written)
    value, order, word = builder.number(bars.parts[0]), unparse(below), name_of(below) or below.text
    if word in ("usual", "unnamed"):  # of a property whose norm the text does not name
        is_open = word == "unnamed" and not builder.reading.has_plain_norms  # a contraction may be one in any norm
        if is_open or builder.reading.document.has_several_norms or builder.reading.document.has_other_norms:
            raise written.error("it is not clear in which norm this holds")
        return pending(builder, "norm", value)
    if order in ("", "*"):
        return _unlabelled_norm(builder, value, is_dual=bool(order))
    word = "".join(map(name_of, below.parts)) if below.kind == "run" else word
    if word.lower() in ("f", "fro", "frob", "hs") and word != "f" and builder.kind(label(below)) != MATRIX:
        return pending(builder, "frobenius", value)
    if word.lower() in ("op", "sp", "spec"):
        return pending(builder, "operator_norm", value)
    if order == "\\infty" or (below.kind == "num" and float(order) >= 1) or word in ("p", "q"):
        return pending(builder, "p_norm", value, builder.number(below), text=order)
    names = [part for part in below.walk() if label(part)]
    is_inverse = unparse(scripts(below)[2]) == "-1" and _has_capital(below)
    if is_inverse or any(builder.kind(label(each)) == MATRIX for each in names[:1]):
        return pending(builder, "weighted_norm", value, builder.number(below))
    is_norm = below.kind == "word" or name_of(below)[:1].isupper()  # an order below 1 has no triangle inequality
    return pending(builder, "other_norm" if is_norm else "not_a_norm", value, *builder.labels(below), text=order)


def _unlabelled_norm(builder: LatexBuilder, value: Term, *, is_dual: bool) -> Term:
    document = builder.reading.document
    if document.has_other_norms or is_dual:
        readings = ("`\\|\\cdot\\|` as any norm", "`\\|\\cdot\\|` as Euclidean")
        has_matrix = is_dual and MATRIX in builder.reading.arrays.values()  # it may be the nuclear norm
        if has_matrix or not builder.choose("norm", *readings, general=True):
            return pending(builder, "dual_norm" if is_dual else "general_norm", value)
    is_frobenius = document.matrix_norm == "frobenius"
    if MATRIX in builder.reading.arrays.values() and document.matrix_norm in ("", "open"):
        readings = ("`\\|\\cdot\\|` of a matrix as the operator norm", "`\\|\\cdot\\|` of a matrix as Frobenius's")
        is_frobenius = bool(builder.choose("matrix norm", *readings, usual=None if document.matrix_norm else 0))
    return pending(builder, "plain_norm", value, text="F" * is_frobenius)


def identity(builder: LatexBuilder, written: Syntax, built: Term) -> Term:
    """`I` or `I_d` is the identity wherever it turns out to be a matrix, and else the name that is `built`."""
    base, below, above = scripts(written)
    is_sized = name_of(below) in tuple("dkmnprDKMN") and builder.key(below) not in builder.scope.bound
    if name_of(base) not in _IDENTITIES or above is not NOTHING or not (below is NOTHING or is_sized):
        return built
    if "I" in builder.reading.own or (
        builder.meaning(written) is not None and builder.key(written) not in builder.reading.guesses
    ):
        return built
    return pending(builder, "identity", built, *([builder.number(below)] if is_sized else []))


def entry_of(builder: LatexBuilder, written: Syntax) -> Term | None:
    """`x_i`, `A_{ij}` and `x_{t,i}`, where the uses have shown the whole to be an array and this to be a number."""
    base, below, above = written.parts
    indices = [each for item in items(below) for each in (factors(item) if item.kind == "run" else (item,))]
    if above is not NOTHING or written.text or builder.reading.arrays.get(label(written)) != NUMBER:
        return None
    is_index = [bool(mentions(each)) and mentions(each) <= _ENTRY_LETTERS for each in indices]
    is_index = [sure or each.text in tuple("123456789") for sure, each in zip(is_index, indices, strict=True)]
    if builder.key(written) in builder.scope.names or not is_index[-1]:
        return None
    if builder.kind(label(base)) == (VECTOR, MATRIX, "?")[min(len(indices), 3) - 1] and all(is_index):
        return pending(builder, "entry", builder.number(base), *map(builder.number, indices))
    row = Syntax("script", (base, indices[0], NOTHING), "", written.place)
    if len(indices) == 2 and builder.kind(label(row)) == VECTOR:
        return pending(builder, "entry", builder.number(row), builder.number(indices[1]))
    return None


def transposed(builder: LatexBuilder, value: Term) -> Term:
    """`A^\\top_{ij}` is an entry of the transpose."""
    if parts := _of_entry(value):
        return pending(builder, "entry", parts[0], parts[2], parts[1])
    return pending(builder, "transpose", value)


def power(builder: LatexBuilder, value: Term, exponent: Term) -> Term:
    """`A^{-1}_{ii}` and `P^n_{ij}` may be entries of a power. A square is usually that of the entry."""
    if parts := _of_entry(value):
        readings = ("`A^k_{ij}` as a power of the entry", "`A^k_{ij}` as an entry of the matrix power")
        is_square = exponent.op == "num" and exponent.data == 2
        if builder.choose("squared entry" if is_square else "raised entry", *readings, usual=0 if is_square else None):
            return pending(builder, "entry", parts[0] ** exponent, *parts[1:])
    return value**exponent


def _of_entry(value: Term) -> list[Term]:
    """The matrix, the row and the column, if the value is an entry of one."""
    op, _, parts = waiting(value) or ("", "", [])
    return parts if op == "entry" and len(parts) == 3 else []


def iterate(builder: LatexBuilder, written: Syntax) -> tuple[Syntax, Syntax] | None:
    """The family and the index of `x^{k}` or `W^{(t)}`. Other superscripts on a matrix are powers."""
    _, below, above = written.parts
    kind, stem = builder.kind(label(written)), without(written, above=True)
    if kind not in ARRAYS or below is not NOTHING or not name_of(stem) or builder.is_transposed(written):
        return None
    index, is_bracketed = above.bare, above.kind == "bracket" and above.text == "()"
    is_count = bool(mentions(index)) and (is_bracketed or mentions(index) <= set("ijklmnstKNT"))
    is_unknown = name_of(stem).partition("_")[0] in ("U", "V", "W", "X", "Y", "Z", "Theta") or "t" in mentions(index)
    is_start = index.kind == "num" and (is_bracketed or index.text in ("0", "1"))
    if (is_count or is_start) and (is_bracketed or kind == VECTOR or is_unknown) and unparse(index)[0] != "-":
        return name(builder.key(stem) + "^", written.place), index
    return None
