"""Vectors and matrices in plain notation: their declarations, and the calls that take them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..language.errors import InputError
from ..language.linear import notation
from ..language.linear.sequences import inner
from ..language.sorts import OUTCOME, Sort, function_sort, matrix_sort
from ..language.terms import Term, dimension_token, node
from .scope import Scope
from .syntax import Syntax

# Each declaration, with how many of its last arguments are dimensions.
SHAPES = {"vector": 1, "matrix": 2, "random_vector": 1, "random_matrix": 2}
# The calls that take a function of a vector, with the positions of the function and of a point.
OBJECTIVES = {
    **dict.fromkeys(("smooth", "strongly_convex", "lipschitz", "differentiable", "is_norm"), (0, None)),
    **dict.fromkeys(("grad", "hessian", "bregman"), (0, 1)),
    **dict.fromkeys(("subgradient", "minimiser", "minimizer"), (1, 0)),
}
_ARITIES = {
    1: "transpose inverse trace det lambda_max lambda_min operator_norm symmetric psd pd invertible is_norm "
    "differentiable convex_set",
    2: "weighted_norm loewner strict_loewner dual_norms grad hessian smooth strongly_convex lipschitz projection",
    3: "bregman subgradient",
}
# Each call, with the numbers of arguments that it takes.
CALLS: dict[str, tuple[Callable[..., Term], tuple[int, ...]]] = {
    **{op: (partial(node, op), (count,)) for count, names in _ARITIES.items() for op in names.split()},
    **dict.fromkeys(("minimiser", "minimizer"), (notation.minimiser, (2, 3))),
    "tr": (notation.trace, (1,)),
    "inner": (inner, (2, 3)),
    "norm": (notation.norm, (1, 2)),
    "frobenius": (notation.frobenius, (1,)),
    "identity": (notation.identity, (1,)),
    "vector_of": (lambda entries, size: node("vector_of", entries, dimension_token(notation.dimension_of(size))), (2,)),
}


def dimension_names(text: Syntax) -> Iterator[Syntax]:
    """The names that stand as a dimension in a declaration or a sort."""
    for part in text.walk():
        if part.kind == "call" and part.callee in SHAPES:
            yield from (each for each in part.arguments[-SHAPES[part.callee] :] if each.kind == "name")


def shape(written: Syntax, build: Callable[[Syntax], Term]) -> Sort:
    """The sort that `vector(..., d)` or `matrix(..., m, n)` gives."""
    count = SHAPES[written.callee]
    if len(written.arguments) < count:
        raise written.error("a matrix has two dimensions, as in `matrix(A, m, n)`")
    dimensions = []
    for size in written.arguments[-count:]:
        try:
            dimensions.append(notation.dimension_of(build(size)))
        except InputError:
            raise size.error("a dimension is a name or a positive whole number") from None
    sort = matrix_sort(*dimensions)
    return function_sort(OUTCOME, sort) if written.callee.startswith("random") else sort


def objectives(text: Syntax, scope: Scope) -> Iterator[Syntax]:
    """The undeclared names that stand where a built-in takes a function."""
    for part in text.walk():
        if part.kind == "call" and part.callee in OBJECTIVES and scope.get(part.callee) is None:
            names = part.arguments[OBJECTIVES[part.callee][0] :][:1]
            yield from (each for each in names if each.kind == "name" and scope.get(each.text) is None)


def points_of(name: str, texts: Sequence[Syntax]) -> Iterator[Sequence[Syntax] | None]:
    """The arguments of a function at each use; None where the use only shows that it takes a vector."""
    for part in (part for text in texts for part in text.walk() if part.kind == "call"):
        function, point = OBJECTIVES.get(part.callee, (None, None))
        if part.callee == name:
            yield part.arguments
        elif part.callee == "dual_norms" and any(each.text == name for each in part.arguments):
            yield None
        elif function is not None and [each.text for each in part.arguments[function:][:1]] == [name]:
            yield None if point is None else part.arguments[point:][:1]
