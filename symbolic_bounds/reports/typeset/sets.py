"""The layout of sums, extrema and quantifiers over a set."""

from collections.abc import Callable

from ...language.operators import BINDERS, sets
from ...language.terms import Term, node, variable
from . import arithmetic
from .boxes import Break, Row, scripted
from .setter import AT_RELATION, CALL, OR, RELATION, SUM, WORDS, Piece, Setter
from .symbols import sign, words


def _set(setter: Setter, elements: Term) -> Row:
    return setter.row(variable(sets.set_name(elements), latex=elements.hint))


def _variable(setter: Setter, term: Term) -> Piece:
    if sets.is_any_set(term):
        return Piece(_set(setter, term))
    if not sets.is_size(term):
        return arithmetic.LAYOUTS["var"](setter, term)
    name = variable(sets.set_name(term), latex=term.hint and term.hint[1:-1])
    return Piece(setter.within(setter.row(name), "||"), CALL)


def _with_sets(setter: Setter, term: Term) -> Piece:
    spelt = sets.spelling(term)
    assert spelt is not None
    word, arguments, point, elements = spelt
    if elements is None:
        return setter.piece(arguments[0] * node("log", arguments[1]), followed=setter.followed)
    if word == "finite_set":
        return Piece(_set(setter, elements) + words(" is a finite set"), RELATION)
    if point is None:
        return Piece((*setter.row(arguments[0], SUM), AT_RELATION, *sign(r"\in"), *_set(setter, elements)), RELATION)
    small = setter if word in ("forall", "exists") else setter.script
    where = small.row(point) + sign(r"\in") + _set(small, elements)
    if word in ("forall", "exists"):
        said = words(" for all " if word == "forall" else " for some ")
        return Piece((*setter.row(arguments[0], OR), Break(-3), *said, *where), WORDS)
    head = sign(BINDERS[word].latex if word in BINDERS else rf"\operatorname*{{arg\,{word[3:]}}}")
    return arithmetic.prefixed(setter, scripted(head, where, limits=True), arguments[0])


LAYOUTS: dict[str, Callable[[Setter, Term], Piece]] = {"var": _variable, "with sets": _with_sets}
