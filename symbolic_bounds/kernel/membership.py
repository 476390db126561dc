"""Whether a term is finite, or an integer, judged from its syntax alone."""

from functools import lru_cache

from ..language.binding import bind, open_binder
from ..language.definitions import expand
from ..language.operators import FUNCTIONS
from ..language.signatures import COMPARISONS
from ..language.sorts import INTEGER, VALUE, Sort
from ..language.terms import Term, conjunction, node

_KEEP_INTEGERS = ("add", "mul", "neg", "abs", "min", "max")
_KEEP_FINITE: tuple[str, ...] = (
    "add",
    "mul",
    "neg",
    "tuple",
    "proj",
    "lam",
    "product_law",
    "law",
    "density",
    "indicator",
    "ite",
)
# On finite arguments these are finite. An entry, a power and the rest have a domain.
TOTAL_ON_MATRICES = ("matrix_add", "scale", "matmul", "transpose", "trace", "det", "norm", "identity", "zero")
_KEEP_FINITE += (*TOTAL_ON_MATRICES, "vector_of", "dimension")
_CONNECTIVES = ("and", "or", "not", "implies", "iff")


def _mentions_value(sort: Sort) -> bool:
    return sort == VALUE or any(map(_mentions_value, sort.parts))


def _head(term: Term) -> Term:
    return _head(term.args[0]) if term.op in ("app", "proj") else term


@lru_cache(maxsize=1 << 15)
def plainly_integer(term: Term) -> bool:
    if term.op == "num":
        return term.data.denominator == 1
    if term.op in _KEEP_INTEGERS:
        return all(map(plainly_integer, term.args))
    if term.op == "pow":
        return plainly_integer(term.args[0]) and _is_natural(term.args[1])
    if term.op in ("floor", "ceil", "indicator", "dimension"):
        return plainly_finite(term)
    return term.sort == INTEGER and _head(term).op in ("var", "bound") and plainly_finite(term)


def _is_natural(term: Term) -> bool:
    return term.op == "num" and term.data.denominator == 1 and term.data >= 0


def is_square(term: Term) -> bool:
    """Whether it is written as the inner product of something with itself."""
    product = term.args[0] if term.op == "trace" else term
    is_product = term.sort.is_numeric and product.op == "matmul" and product.args[0].op == "transpose"
    return is_product and product.args[0].args[0] == product.args[1]


def plainly_member(term: Term, sort: Sort) -> bool:
    return plainly_integer(term) if sort == INTEGER else plainly_finite(term)


@lru_cache(maxsize=1 << 15)
def plainly_finite(term: Term) -> bool:
    """Whether `finite(term)` holds whatever its names, bound ones included, stand for."""
    op, args = term.op, term.args
    if op in ("num", "pi", "e", "base", "true", "false"):
        return True
    if op in ("var", "bound"):
        return not _mentions_value(term.sort)
    if op == "app":
        return plainly_finite(args[0]) and plainly_member(args[1], args[0].sort.domain)
    if op in ("pow", "matrix_power"):
        return plainly_finite(args[0]) and _is_natural(args[1])
    if op == "div":
        return plainly_finite(args[0]) and args[1].op == "num" and args[1].data != 0
    if op in ("slice", "entry", "matrix_sum"):
        return plainly_finite(args[0]) and all(map(plainly_integer, args[1:]))
    total = op in FUNCTIONS and not FUNCTIONS[op].domain(*args)
    return (total or op in _KEEP_FINITE + _CONNECTIVES + COMPARISONS) and all(map(plainly_finite, args))


def membership(term: Term, sort: Sort) -> Term | None:
    """What must be proved before `term` may stand for a name of `sort`; None when there is nothing to prove."""
    if sort == VALUE:
        return None
    if sort == INTEGER:
        return None if plainly_integer(term) else node("integer", term)
    if sort.kind == "function":
        point, value = open_binder(term)
        inner = membership(value, sort.result)
        return None if inner is None else expand(node("forall", bind(point, inner)))
    if sort.kind == "tuple" and term.op == "tuple":
        parts = [part for part in map(membership, term.args, sort.parts) if part is not None]
        return conjunction(parts) if parts else None
    if sort.kind == "tuple" and term.sort != sort and sort.parts:
        return membership(node("tuple", *(node("proj", term, data=k) for k in range(len(sort.parts)))), sort)
    return None if plainly_finite(term) else node("finite", term)
