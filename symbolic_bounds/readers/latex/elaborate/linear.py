"""Vectors and matrices. Each is one unknown; sums and multiples are ordinary, and products keep their order.

A norm or an inner product is spelt out in unknown coordinates, so the kernel proves its laws and nothing assumes them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import mul

from ....language import notation
from ....language.binding import bind, open_binder
from ....language.display import spine
from ....language.signatures import FUNCTION_ARITIES
from ....language.sorts import INTEGER
from ....language.terms import OMEGA, ONE, ZERO, Term, node, variable
from ...syntax import Syntax
from ..syntax.formulas import NOTHING, unparse
from ..syntax.names import is_symbol, name_of, not_known, scripts
from ..syntax.signs import ARRAYS, MATRIX, VECTOR
from .builder import LatexBuilder
from .unknowns import kind_of, marked, shown, unknown

DIMENSION = variable("⟨dimension⟩", INTEGER, "\\dim")  # zeros pad shorter vectors to this length
_PRODUCT, _TRANSPOSE = "⟨matrix product⟩", "⟨transpose⟩"
_INDEX = variable("⟨coordinate⟩", INTEGER, "j")


def is_array(builder: LatexBuilder, term: Term) -> bool:
    return kind_of(builder, term) in ARRAYS


def _linearly(builder: LatexBuilder, function: Callable[[Term], Term], term: Term, *fixed: Term) -> Term:
    """A linear function, taken inside sums, multiples and means. `fixed` are its other operands."""
    builder.spend()

    def of(part: Term) -> Term:
        return _linearly(builder, function, part, *fixed)

    op, args = term.op, term.args
    if term == ZERO:
        return term
    if op == "named" and (is_array(builder, args[0]) or args[0].op in ("add", "neg", "named")):
        return of(args[0])
    if op in ("add", "neg"):
        return term.with_args(map(of, args))
    if op in ("mul", "div") and is_array(builder, args[0]) and not is_array(builder, args[1]):
        return term.with_args((of(args[0]), args[1]))
    if op == "mul" and is_array(builder, args[1]) and not is_array(builder, args[0]):
        return args[0] * of(args[1])
    if op in ("sum", "E") and args[0].op == "lam" and args[-1].op != "oo":
        point, body = open_binder(args[0], [free for each in fixed for free in each.free])
        return term.with_args((bind(point, of(body)), *args[1:]))
    return function(term)


def _operands(term: Term, name: str) -> list[Term]:
    head, arguments = spine(term)
    return list(arguments) if head.op == "var" and head.name == name else []


def _letters(word: Term) -> list[Term]:
    halves = _operands(word, _PRODUCT)
    return [halves[0], *_letters(halves[1])] if halves else [word]


def _is_row(builder: LatexBuilder, letter: Term) -> bool:
    return any(kind_of(builder, each) == VECTOR for each in _operands(letter, _TRANSPOSE))


def _word(builder: LatexBuilder, written: Syntax, letters: Sequence[Term]) -> Term:
    """The product of these arrays, where a row and the next column make a number."""
    letters = [each for each in letters if not (each.op == "var" and each.name in ("I", "I_bf"))] or letters[:1]
    start = None
    for position, letter in enumerate(letters):
        if _is_row(builder, letter):
            start = position
        elif kind_of(builder, letter) == VECTOR and start is not None:
            column = _word(builder, written, letters[start + 1 : position + 1])
            number = _paired(builder, written, _operands(letters[start], _TRANSPOSE)[0], column)
            rest = [*letters[:start], *letters[position + 1 :]]
            return number * _word(builder, written, rest) if rest else number
        elif kind_of(builder, letter) != MATRIX:
            start = None
    kind = VECTOR if kind_of(builder, letters[-1]) == VECTOR else MATRIX
    return reduce(
        lambda rest, first: marked(builder, unknown(builder, _PRODUCT, written, [first, rest]), kind), letters[::-1]
    )


def times(builder: LatexBuilder, written: Syntax, terms: Sequence[Term]) -> Term:
    """Factors side by side. Numbers commute with everything, and arrays do not."""
    if sum(is_array(builder, term) for term in terms) < 2:
        return reduce(mul, terms)

    def two(left: Term, right: Term) -> Term:
        if not (is_array(builder, left) and is_array(builder, right)):
            return left * right

        def by(first: Term) -> Term:
            return _linearly(
                builder, lambda last: _word(builder, written, _letters(first) + _letters(last)), right, first
            )

        return _linearly(builder, by, left, right)

    return shown("matmul", reduce(two, terms), terms, " ".join(f"#{n + 1}" for n in range(len(terms))))


def _turned(builder: LatexBuilder, written: Syntax, letter: Term) -> Term:
    if inside := _operands(letter, _TRANSPOSE):
        return inside[0]
    if letter.op == "var" and letter.name in ("I", "I_bf"):
        return letter
    return marked(builder, unknown(builder, _TRANSPOSE, written, [letter]), MATRIX)


def transposed(builder: LatexBuilder, written: Syntax, term: Term) -> Term:
    def of_word(word: Term) -> Term:
        return _word(builder, written, [_turned(builder, written, each) for each in reversed(_letters(word))])

    body = _linearly(builder, of_word, term)
    return shown("transpose", body, [term], "{#1}^{\\top}")


def trace(builder: LatexBuilder, written: Syntax, term: Term) -> Term:
    def of_word(word: Term) -> Term:
        letters = _letters(word)
        if _is_row(builder, letters[-1]) and not is_array(
            builder, number := _word(builder, written, _last_first(letters))
        ):
            return number
        mirrored = [_turned(builder, written, each) for each in reversed(letters)]
        turns = (each[n:] + each[:n] for each in (letters, mirrored) for n in range(len(letters)))
        is_plain = all(kind_of(builder, each) == MATRIX and not _is_row(builder, each) for each in letters)
        return unknown(
            builder, "⟨trace⟩", written, [_word(builder, written, min(turns, key=repr)) if is_plain else word]
        )

    body = (
        _linearly(builder, of_word, term) if is_array(builder, term) else unknown(builder, "⟨trace⟩", written, [term])
    )
    return shown("trace", body, [term], "\\operatorname{tr}(#1)")


def _last_first(letters: list[Term]) -> list[Term]:
    return letters[-1:] + letters[:-1]


def _coordinate(builder: LatexBuilder, written: Syntax, term: Term, system: str, *parameters: Term) -> Term:
    builder.reading.opaque.setdefault(DIMENSION, written)
    name = f"⟨coordinates {system}⟩"
    return _linearly(
        builder, lambda atom: unknown(builder, name, written, [*parameters, atom, _INDEX]), term, *parameters
    )


def _paired(builder: LatexBuilder, written: Syntax, left: Term, right: Term) -> Term:
    first, second = (_coordinate(builder, written, each, "2") for each in (left, right))
    return node("sum", bind(_INDEX, first * second), ONE, DIMENSION)


def _bilinear(builder: LatexBuilder, written: Syntax, left: Term, right: Term) -> Term:
    """An inner product, which goes inside sums and means so that no proof has to exchange them."""

    def has_binder(term: Term) -> bool:
        return any(part.op in ("sum", "E") and is_array(builder, part) for part in term.subterms() if not part.loose)

    def with_right(first: Term) -> Term:
        if has_binder(right):
            return _linearly(builder, lambda last: _paired(builder, written, first, last), right, first)
        return _paired(builder, written, first, right)

    return _linearly(builder, with_right, left, right) if has_binder(left) else with_right(left)


def inner_product(builder: LatexBuilder, written: Syntax) -> Term:
    if written.text != "⟨⟩,":
        raise not_known(written)
    left, right = map(builder.number, written.parts)
    return shown("inner", _bilinear(builder, written, left, right), [left, right], "\\langle #1, #2 \\rangle")


def dot_product(builder: LatexBuilder, written: Syntax, left: Term, right: Term) -> Term | None:
    """`u \\cdot v`, if both are vectors."""
    left, right = (guarded(builder, written, each) for each in (left, right))
    if not kind_of(builder, left) == kind_of(builder, right) == VECTOR:
        return None
    return shown("inner", _paired(builder, written, left, right), [left, right], "\\langle #1, #2 \\rangle")


def norm(builder: LatexBuilder, written: Syntax) -> Term:
    """`written` has no power. Each kind of norm has its own coordinates, so that no two kinds are compared."""
    bars, below, _ = scripts(written)
    if len(bars.parts) != 1 or builder.reading.is_strict:
        raise not_known(written)
    inside, order = bars.parts[0], unparse(below)
    if is_symbol(inside, "\\cdot"):
        return unknown(builder, f"norm_{order}", written, builder.labels(below))
    value = builder.number(inside)
    spelt = "norm" + ("_" + (name_of(below) or order.replace("\\infty", "oo").lstrip("\\"))) * bool(order)
    latex = f"\\| #1 \\|_{{{order}}}" if order else "\\| #1 \\|"
    is_vector = kind_of(builder, value) == VECTOR
    if not order and is_vector:
        readings = ("`\\|\\cdot\\|` as any norm", "`\\|\\cdot\\|` as Euclidean")
        usual = None if builder.reading.document.has_other_norms else 1
        is_euclidean = bool(builder.choose("norm", *readings, usual=usual, general=True))
    else:
        is_euclidean = name_of(below) == "F" or (order == "2" and is_vector)
    if is_euclidean:
        return shown(spelt, notation.sqrt(_paired(builder, written, value, value)), [value], latex)
    parameters = builder.labels(below)
    is_norm = below is NOTHING or order in ("\\infty", "*") or below.kind == "word" or name_of(below)[:1].isupper()
    if is_norm or (below.kind == "num" and float(order) >= 1):
        # By Hahn and Banach, any norm of finitely many vectors is the largest of some linear functionals.
        entry = _coordinate(builder, written, value, "max" + order, *parameters)
        body = node("max_over", bind(_INDEX, abs(entry)), ONE, DIMENSION)
    else:  # an order below 1 has no triangle inequality
        body = abs(unknown(builder, f"⟨norm {order}⟩", written, [*parameters, value]))
    return shown(spelt, body, [value], latex)


def laws_of_norms(claim: Term) -> list[Term]:
    """Instances, on the claim's own norms, of two laws that coordinates do not give: `|Mx| <= |M| |x|` and Hölder's."""
    parts = [part for part in claim.subterms() if part.op == "named" and not part.loose and OMEGA not in part.free]
    norms = {(part.data.name, part.args[1]): part for part in parts if part.data.name.startswith("norm_")}
    found = []
    for (name, inside), whole in norms.items():
        if name in ("norm_2", "norm_op", "norm_F") and inside.op == "named" and inside.data.name == "matmul":
            firsts = [norms.get((each, inside.args[1])) for each in ("norm_op", "norm_2", "norm_F")]
            last = (
                norms.get((name, inside.args[-1])) if len(inside.args) == 3 and not _is_small(inside.args[1]) else None
            )
            found += [whole <= first * last for first in firsts if first is not None and last is not None]
    for part in (part for part in parts if part.data.name == "inner"):
        for left, right in (part.args[1:], part.args[:0:-1]):
            if ("norm_1", left) in norms and ("norm_oo", right) in norms and _is_small(left) and _is_small(right):
                found.append(abs(part) <= norms["norm_1", left] * norms["norm_oo", right])
    return found


def _is_small(term: Term) -> bool:
    """Whether no name in it can be a matrix, whose norms of order 1 and oo are not those of its entries."""
    return not any(each.name[0].isupper() for each in term.free)


def guarded(builder: LatexBuilder, written: Syntax, term: Term) -> Term:
    """Takes away the laws of real numbers from a power, a quotient or a function of an array."""
    op = term.op
    if not builder.reading.kinds_of_terms or not is_array(builder, term):
        return term
    if op in ("product", "max_over", "min_over", "sup", "inf"):
        raise not_known(written)
    if op not in ("add", "neg", "mul", "div", "pow", *FUNCTION_ARITIES):
        return term
    args = [guarded(builder, written, arg) for arg in term.args]
    arrays = [is_array(builder, arg) for arg in args]
    if op in ("add", "neg") or (op == "div" and not arrays[1]):
        return term.with_args(args)
    if op == "mul":
        return times(builder, written, args)
    if op == "pow" and args[1].op == "num" and args[1].data in (2, 3) and kind_of(builder, args[0]) == MATRIX:
        return times(builder, written, args[:1] * int(args[1].data))
    kind = MATRIX if MATRIX in (kind_of(builder, arg) for arg in args) else VECTOR
    return marked(builder, unknown(builder, f"array_{op}", written, args), kind)
