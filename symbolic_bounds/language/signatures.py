"""Every operator's arguments and result. The records in `operators/` declare their own."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .errors import SortError
from .linear_signatures import linear_sort
from .sorts import (
    INTEGER,
    OUTCOME,
    PROPOSITION,
    REAL,
    VALUE,
    Sort,
    carrier,
    function_sort,
    is_space,
    law_sort,
    sequence_sort,
    tuple_sort,
)

# One letter an argument: n number, p proposition, s sequence of numbers, f real function, o outcome,
# r real random variable, v random vector, x random element, * repeats the letter before it.
_NUMBERS = {
    **dict.fromkeys(("pi", "e", "oo"), ""),
    **dict.fromkeys(("add", "mul", "div", "pow"), "nn"),
    **dict.fromkeys(("legendre", "legendre_inverse"), "fnn"),
    "neg": "n",
    "indicator": "p",
    "condexp": "rxo",
    "entropy": "xx",
    "differential_entropy": "vnx",
    "information": "xxx",
    "sibson": "nxx",
    "leakage": "xx",
}
_PROPOSITIONS = {
    **dict.fromkeys(("true", "false"), ""),
    **dict.fromkeys(("le", "lt", "ge", "gt"), "nn"),
    **dict.fromkeys(("defined", "integer"), "n"),
    **dict.fromkeys(("and", "or"), "pp*"),
    **dict.fromkeys(("implies", "iff"), "pp"),
    **dict.fromkeys(("convex", "concave", "increasing", "continuous"), "fnn"),
    "not": "p",
    "independent": "xx*",
    "markov": "xxx*",
    "iid": "xn",
    "alphabet": "xn",
}
DIVERGENCES = ("KL", "chi2", "TV", "hellinger2")
RATES = ("big_o", "big_omega", "big_theta")
COMPARISONS = ("eq", "ne", "le", "lt", "ge", "gt")
FUNCTION_ARITIES: dict[str, int] = {}
NAMED_LAWS: set[str] = set()
_FIXED: dict[str, tuple[str, Sort, tuple[str | None, ...]]] = {}
# By operator and number of arguments, when all of those are numbers: most terms need no other look.
NUMERIC_RESULTS = dict.fromkeys((("eq", 2), ("ne", 2), ("same", 2), ("finite", 1)), PROPOSITION)


def declare(op: str, letters: str, result: Sort, options: tuple[str | None, ...] = (None,)) -> None:
    _FIXED[op] = letters, result, options
    if set(letters) <= {"n"}:
        NUMERIC_RESULTS[op, len(letters)] = result


for _table, _result in ((_NUMBERS, VALUE), (_PROPOSITIONS, PROPOSITION), ({"base": ""}, law_sort(OUTCOME))):
    for _op, _letters in _table.items():
        declare(_op, _letters, _result)


def _is_function(sort: Sort, domain: Sort) -> bool:
    return sort.kind == "function" and sort.domain == domain


def _fits(letter: str, sort: Sort) -> bool:
    if letter == "n":
        return sort.is_numeric
    if letter == "x":
        return _is_function(sort, OUTCOME) and is_space(carrier(sort.result))
    if letter == "v":
        return _is_function(sort, OUTCOME) and _fits("s", sort.result)
    if letter in "po":
        return sort == (PROPOSITION if letter == "p" else OUTCOME)
    return _is_function(sort, {"s": INTEGER, "f": REAL, "r": OUTCOME}[letter]) and sort.result.is_numeric


def _over(function: Sort, law: Sort) -> Sort | None:
    """The result of a function on the points of a law."""
    return function.result if law.kind == "law" and _is_function(function, law.domain) else None


def _is_numeric_over(function: Sort, law: Sort) -> bool:
    result = _over(function, law)
    return result is not None and result.is_numeric


def _polymorphic(op: str, sorts: Sequence[Sort], data: Any) -> Sort | None:
    match op, sorts:
        case "num", [] if isinstance(data, Fraction):
            return REAL
        case "var", [] if isinstance(data[0], str) and isinstance(data[1], Sort):
            return data[1]
        case "bound", [] if isinstance(data[0], int) and data[0] >= 0 and isinstance(data[1], Sort):
            return data[1]
        case "lam", [body] if data == INTEGER or data.kind == "law" or is_space(data):
            return function_sort(data, body)
        case "app", [f, x] if f.kind == "function" and carrier(f.domain) == carrier(x):
            return f.result
        case "named", [body, *_]:
            return body
        case "tuple", _:
            return tuple_sort(*sorts)
        case "proj", [whole] if whole.kind == "tuple" and data in range(len(whole.parts)):
            return whole.parts[data]
        case "eq" | "ne" | "same", [a, b] if carrier(a) == carrier(b) and (a.kind == "law" or is_space(carrier(a))):
            return PROPOSITION
        case "finite", [_]:
            return PROPOSITION
        case "ite", [test, a, b] if test == PROPOSITION and carrier(a) == carrier(b) and is_space(carrier(a)):
            return VALUE if a.is_numeric else carrier(a)
        case "forall", [f] if f.kind == "function" and f.result == PROPOSITION:
            return PROPOSITION
        case "update", [s, i, x] if _is_function(s, INTEGER) and i.is_numeric and carrier(s.result) == carrier(x):
            return carrier(s)
        case "slice", [s, low, high] if _is_function(s, INTEGER) and low.is_numeric and high.is_numeric:
            return carrier(s)
        case "E" | "esssup" | "Var", [f, law] if _is_numeric_over(f, law):
            return VALUE
        case "Cov", [f, g, law] if _is_numeric_over(f, law) and _is_numeric_over(g, law):
            return VALUE
        case "cgf" | "subgaussian", [f, t, law] if _is_numeric_over(f, law) and t.is_numeric:
            return VALUE if op == "cgf" else PROPOSITION
        case "Pr" | "ae", [f, law] if _over(f, law) == PROPOSITION:
            return VALUE if op == "Pr" else PROPOSITION
        case "Pr_given", [f, g, law] if _over(f, law) == _over(g, law) == PROPOSITION:
            return VALUE
        case "law", [f, law] if _over(f, law) is not None and is_space(carrier(f.result)):
            return law_sort(carrier(f.result))
        case "product_law", [p, q] if p.kind == q.kind == "law":
            return law_sort(tuple_sort(p.domain, q.domain))
        case "power_law", [p, n] if p.kind == "law" and n.is_numeric:
            return law_sort(sequence_sort(p.domain))
        case "density", [p, q, x] if p.kind == "law" and p == q and carrier(x) == p.domain:
            return VALUE
        case "lesssim", [a, b] if a.is_numeric and b.is_numeric:
            return PROPOSITION
        case _, [f, g] if op in RATES and f.kind == "function" and f.domain.is_numeric and _is_function(g, f.domain):
            return PROPOSITION if f.result.is_numeric and g.result.is_numeric else None
        case "dominated", [p, q] if p.kind == "law" and p == q:
            return PROPOSITION
        case "renyi", [order, p, q] if order.is_numeric and p.kind == "law" and p == q:
            return VALUE
        case _, [p, q] if op in DIVERGENCES and p.kind == "law" and p == q:
            return VALUE
    return linear_sort(op, sorts)


def result_sort(op: str, sorts: Sequence[Sort], data: Any) -> Sort:
    """The sort of an operator's result; raises SortError when the arguments do not fit."""
    if op in _FIXED:
        letters, result, options = _FIXED[op]
        if letters.endswith("*"):
            letters = letters[:-1].ljust(len(sorts), letters[-2])
        if len(letters) == len(sorts) and all(map(_fits, letters, sorts)) and data in options:
            return result
    elif (found := _polymorphic(op, sorts, data)) is not None:
        return found
    kinds = ", ".join("number" if sort.is_numeric else str(sort) for sort in sorts)
    raise SortError(f"{op} cannot be applied to ({kinds})")
