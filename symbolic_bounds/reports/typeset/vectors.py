"""The layout of norms and Gaussian laws, whose templates alone would put needless brackets in and around them."""

from collections.abc import Callable

from ...language.linear import sequences as vectors
from ...language.notation import Notation
from ...language.terms import ONE, ZERO, Term
from .boxes import Row, scripted
from .setter import AT_RELATION, CALL, LIST, POWER, PRODUCT, RELATION, SUM, Piece, Setter
from .symbols import read_tex, sign


def _squared(setter: Setter, inside: Row) -> Piece:
    return Piece(sign(r"\|") + inside + read_tex(r"\|^2", setter.style), POWER)


def _distance(setter: Setter, x: Term, y: Term) -> Piece:
    return _squared(setter, setter.row(x, SUM) + sign("-") + setter.row(y, PRODUCT))


def _scaled(setter: Setter, factor: Term, symbol: Row) -> Row:
    return symbol if factor == ONE else setter.row(factor, PRODUCT, followed=True) + symbol


def _normal(setter: Setter, mean: Term, variance: Term, size: Term) -> Piece:
    covariance = _scaled(setter, variance, scripted(sign("I"), setter.script.row(size)))
    return Piece(read_tex(r"\mathcal{N}", setter.style) + setter.within(setter.row(mean) + LIST[:1] + covariance), CALL)


def _gaussian(setter: Setter, x: Term, *parameters: Term) -> Piece:
    return Piece((*setter.row(x, SUM), AT_RELATION, *sign(r"\sim"), *_normal(setter, *parameters).row), RELATION)


def _chi_squared(setter: Setter, scale: Term, size: Term) -> Piece:
    return Piece(_scaled(setter, scale, scripted(sign(r"\chi"), setter.script.row(size), sign("2"))), PRODUCT)


LAYOUTS: dict[Notation, Callable[..., Piece]] = {
    vectors.NORM: lambda setter, x: _squared(setter, setter.row(x)),
    vectors.DISTANCE: _distance,
    vectors.GAUSSIAN: _gaussian,
    vectors.GAUSSIAN_LAW: lambda setter, variance, size: _normal(setter, ZERO, variance, size),
    vectors.CHI_SQUARED: _chi_squared,
}
