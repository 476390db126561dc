"""In a sketch, an operator on vectors or matrices is a function symbol that waits for the sorts of its arguments."""

from functools import reduce

from .....language import notation
from .....language.display import spine
from .....language.sorts import PROPOSITION, REAL, Sort, carrier, function_sort
from .....language.terms import Term, apply, variable
from ..builder import LatexBuilder

OF_SQUARES = ("trace", "det", "lambda_max", "lambda_min")
PROPERTIES = ("symmetric", "psd", "pd", "invertible", "loewner", "strict_loewner")
NORMS = ("norm", "frobenius", "operator_norm", "p_norm", "weighted_norm", "general_norm", "dual_norm", "other_norm")
# Where the function stands among the arguments, and which of the others are points.
OF_FUNCTIONS = {
    **dict.fromkeys(
        ("smooth", "strongly_convex", "lipschitz", "differentiable", "convex_function", "is_norm", "dual_norms"),
        (0, ()),
    ),
    **{"grad": (0, (1,)), "hessian": (0, (1,)), "bregman": (0, (1, 2))},
    **{"subgradient": (1, (0, 2)), "minimiser": (1, (0,))},
}
OF_SETS = {"convex_set": (0, ()), "projection": (0, (1,))}
STATEMENTS = frozenset((*PROPERTIES, *OF_FUNCTIONS, "convex_set")) - {"grad", "hessian", "bregman"}
_OTHERS: tuple[str, ...] = (
    "transpose",
    "inner",
    "dot",
    "identity",
    "entry",
    "bars",
    "inverse",
    "not_a_norm",
    "plain_norm",
)
_OTHERS += ("ones", "rows", "least_singular")
_BY_NAME = {f"{op}?": op for op in (*OF_SQUARES, *PROPERTIES, *NORMS, *OF_FUNCTIONS, *OF_SETS, *_OTHERS)}


def pending(builder: LatexBuilder, op: str, *arguments: Term, text: str = "") -> Term:
    """`text` tells apart the norms of which only a label is known."""
    builder.reading.has_arrays = True
    values = [notation.indicator(each) if each.sort == PROPOSITION else each for each in arguments]
    sort = function_sort(*(carrier(each.sort) for each in values), PROPOSITION if op in STATEMENTS else REAL)
    return reduce(apply, values, variable(f"{op}?{text}", sort))


def waiting(term: Term) -> tuple[str, str, list[Term]] | None:
    """The operator, the text and the arguments of what `pending` made."""
    head, arguments = spine(term)
    op, mark, text = head.name.partition("?") if head.op == "var" else ("", "", "")
    return (op, text, list(arguments)) if op + mark in _BY_NAME else None


def erased(sort: Sort) -> Sort:
    """As a sketch has it."""
    return REAL if sort.is_matrix else Sort(sort.kind, tuple(map(erased, sort.parts)), sort.name)
