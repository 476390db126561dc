"""The term tree, which keeps a formula as it was written.

Binders take a `lam` argument whose variable is a de Bruijn index, so renaming a bound variable changes nothing and
substitution cannot capture. `==` compares trees; `equal(a, b)` builds the proposition. Applying a `lam`, or
projecting a tuple, reduces at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from operator import is_
from typing import Any, TypeAlias
from zlib import crc32

from ..conversions import convert
from .errors import InputError, SortError
from .linear_signatures import OVERLOADS
from .signatures import NUMERIC_RESULTS, result_sort
from .sorts import NUMERIC_KINDS, OUTCOME, REAL, Sort, carrier, matrix_sort

MAX_DEPTH = 400
_NO_VARIABLES: frozenset[Term] = frozenset()
_BUILT: dict[tuple[Any, ...], Term] = {}
_APPLIED: dict[tuple[int, int], tuple[Term, Term, Term]] = {}
_MOST_REMEMBERED = 120_000


def remember(table: dict[Any, Any], key: Any, value: Any) -> None:
    """For tables keyed by `id`, since equal terms may differ in their hints. The value must keep those terms alive."""
    if len(table) >= _MOST_REMEMBERED:
        table.clear()
    table[key] = value


@lru_cache(maxsize=1 << 14)
def _head_hash(op: str, data: Any) -> int:
    """The same in every process, so that search order depends on the input alone."""
    if isinstance(data, Fraction):
        return hash((2 * abs(data.numerator) + (data < 0), data.denominator))
    if op == "var" and isinstance(data[0], str):
        # The search numbers its points, as in x##3, and the letter comes from a hint.
        data = (data[0].rpartition("##")[2], *data[1:])
    return crc32(f"{op}{data!r}".encode())


class Term:
    """An operator with its arguments. `hint` is for display only, and takes no part in equality.

    `data` is a Fraction for `num`, (name, sort) for `var`, (index, sort) for `bound`, the variable's sort for `lam`,
    a position for `proj`, a side for `limit`, a pair of brackets for `sup` and `inf`, a Notation for `named`.
    """

    __slots__ = ("args", "core", "data", "depth", "free", "hint", "key", "loose", "op", "sort")
    op: str
    args: tuple[Term, ...]
    data: Any
    hint: Any
    sort: Sort
    key: int
    free: frozenset[Term]  # the free variables
    loose: int  # how many enclosing binders it refers to
    depth: int
    core: Term | None  # what `expand` made of it. It is kept here because an equal term may have other hints

    def __new__(cls, op: str, args: tuple[Term, ...] = (), data: Any = None, hint: Any = None) -> Term:
        """The same parts most often give the same object, which spares work. No answer depends on that."""
        parts = (op, data, id(hint), *map(id, args))
        term = _BUILT.get(parts)
        if term is None:
            term = object.__new__(cls)
            term._assemble(op, args, data, hint)
            remember(_BUILT, parts, term)
        return term

    def _assemble(self, op: str, args: tuple[Term, ...], data: Any, hint: Any) -> None:
        self.op, self.args, self.data, self.hint, self.core = op, args, data, hint, None
        free, loose, depth, numeric = _NO_VARIABLES, 0, 0, True
        keys = [_head_hash(op, data)]
        for arg in args:
            keys.append(arg.key)
            if arg.free and not arg.free <= free:
                free = free | arg.free if free else arg.free
            if arg.loose > loose:
                loose = arg.loose
            if arg.depth > depth:
                depth = arg.depth
            if arg.sort.kind not in NUMERIC_KINDS:
                numeric = False
        sort = NUMERIC_RESULTS.get((op, len(args))) if numeric and data is None else None
        self.sort = sort or result_sort(op, [arg.sort for arg in args], data)
        self.key = hash(tuple(keys))
        self.free = frozenset((self,)) if op == "var" else free
        self.loose = data[0] + 1 if op == "bound" else max(loose - 1, 0) if op == "lam" else loose
        self.depth = depth + 1
        if depth >= MAX_DEPTH:
            raise InputError(f"the formula is nested more than {MAX_DEPTH} levels deep")

    def __hash__(self) -> int:
        return self.key

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self.key == other.key
            and self.op == other.op
            and self.data == other.data
            and self.args == other.args
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.data, self.hint)

    def __bool__(self) -> bool:
        raise InputError("a formula has no truth value in Python: write `0 < x, x < 1` for `0 < x < 1`, & for `and`")

    def __repr__(self) -> str:
        return convert("plain", self)

    def _repr_latex_(self) -> str:
        return convert("term for a notebook", self)

    def to_sympy(self) -> Any:
        return convert("to SymPy", self)

    @property
    def name(self) -> str:
        return self.data[0]

    def with_args(self, args: Iterable[Term]) -> Term:
        args = tuple(args)
        if len(args) == len(self.args) and all(map(is_, args, self.args)):
            return self
        return Term(self.op, args, self.data, self.hint)

    def subterms(self) -> Iterator[Term]:
        """Itself and each distinct subterm, parents first, those under binders included."""
        seen, stack = set(), [self]
        while stack:
            term = stack.pop()
            if term not in seen:
                seen.add(term)
                yield term
                stack.extend(reversed(term.args))

    def __call__(self, *arguments: TermLike) -> Term:
        if self.sort.kind == "law":
            return node("Pr", *arguments, self)
        result = self
        for position, argument in enumerate(arguments):
            if result.sort.is_matrix:
                return node("entry", result, *arguments[position:])
            result = apply(result, as_term(argument))
        return result

    def __getitem__(self, index: TermLike | slice) -> Term:
        """An entry of a sequence, vector or matrix, or a slice with both ends included."""
        if self.sort.is_matrix and isinstance(index, tuple):
            return self(*index)
        return node("slice", self, index.start, index.stop) if isinstance(index, slice) else self(index)

    __iter__ = None  # or Python would iterate through __getitem__ for ever

    def __add__(self, other: TermLike) -> Term:
        return node("add", self, other)

    def __radd__(self, other: TermLike) -> Term:
        return node("add", other, self)

    def __sub__(self, other: TermLike) -> Term:
        return node("add", self, node("neg", other))

    def __rsub__(self, other: TermLike) -> Term:
        return node("add", other, -self)

    def __mul__(self, other: TermLike) -> Term:
        return node("product_law" if self.sort.kind == "law" else "mul", self, other)

    def __rmul__(self, other: TermLike) -> Term:
        return node("mul", other, self)

    __matmul__ = __mul__

    @property
    def T(self) -> Term:
        return node("transpose", self)

    def __truediv__(self, other: TermLike) -> Term:
        return node("div", self, other)

    def __rtruediv__(self, other: TermLike) -> Term:
        return node("div", other, self)

    def __pow__(self, other: TermLike) -> Term:
        return node("power_law" if self.sort.kind == "law" else "pow", self, other)

    def __rpow__(self, other: TermLike) -> Term:
        return node("pow", other, self)

    def __neg__(self) -> Term:
        return node("neg", self)

    def __abs__(self) -> Term:
        return node("abs", self)

    def __le__(self, other: TermLike) -> Term:
        return node("le", self, other)

    def __lt__(self, other: TermLike) -> Term:
        return node("lt", self, other)

    def __ge__(self, other: TermLike) -> Term:
        return node("ge", self, other)

    def __gt__(self, other: TermLike) -> Term:
        return node("gt", self, other)

    def __lshift__(self, other: Term) -> Term:
        return node("dominated", self, other)

    def __and__(self, other: Term) -> Term:
        return node("and", self, other)

    def __or__(self, other: Term) -> Term:
        return node("or", self, other)

    def __invert__(self) -> Term:
        return node("not", self)


TermLike: TypeAlias = Term | int | float | Fraction | Decimal | tuple["TermLike", ...]


def number(value: int | Fraction) -> Term:
    """One `num` leaf, whatever its sign or denominator."""
    return Term("num", (), Fraction(value))


def is_sympy(value: Any) -> bool:
    return type(value).__module__.startswith("sympy")


def as_term(value: Any) -> Term:
    """Numbers are exact, 0.1 included, and take the form in which one writes them. SymPy expressions are read."""
    if isinstance(value, Term):
        return value
    if type(value) is int and 0 <= value < len(_SMALL):
        return _SMALL[value]
    if isinstance(value, bool):
        raise SortError("found True or False in a formula: write equal(a, b) for a == b, unequal(a, b) for a != b")
    if isinstance(value, tuple):
        return node("tuple", *value)
    if isinstance(value, int | Fraction | float | Decimal):
        if value < 0:
            return -as_term(-value)
        if isinstance(value, Fraction) and value.denominator != 1:
            return node("div", value.numerator, value.denominator)
        if isinstance(value, float | Decimal) and not isfinite(value):
            raise SortError(f"{value} is not a number: write oo for infinity")
        return number(Fraction(str(value)) if isinstance(value, float) else Fraction(value))
    if is_sympy(value):
        return convert("from SymPy", value)
    raise SortError(f"{value!r} is not a formula")


def name_of(key: Any) -> str:
    """The key of a value, which may be written as text, as a term or as a SymPy symbol."""
    return repr(as_term(key)) if is_sympy(key) and not key.is_Symbol else str(key)


def by_name(values: Mapping[Any, Any] | None) -> dict[str, Any]:
    return {name_of(key): value for key, value in (values or {}).items()}


def node(op: str, *args: TermLike, data: Any = None) -> Term:
    terms = tuple([arg if isinstance(arg, Term) else as_term(arg) for arg in args])
    try:
        return Term(op, terms, data)
    except SortError:
        if (overloaded := _on_matrices(op, terms)) is None:
            raise
        return overloaded


def _on_matrices(op: str, args: tuple[Term, ...]) -> Term | None:
    """A scalar operator as it is written on matrices, where 0 may be a matrix and a factor may stand on the right."""
    shape = next((arg.sort for arg in args if arg.sort.is_matrix), None)
    if shape and op in ("add", "eq", "ne"):
        args = tuple(zero_of(shape) if arg in (ZERO, -ZERO) else arg for arg in args)
    elif shape and op == "mul" and args[1].sort.is_numeric:
        args = args[::-1]
    elif shape and op == "normal" and args[0] == ZERO:
        args = (zero_of(matrix_sort(shape.rows)), args[1])
    elif op == "convex" and args[1:] == (-INFINITY, INFINITY):
        args = args[:1]
    for name in OVERLOADS.get(op, ()):
        with suppress(SortError):
            return Term(name, args)
    return None


def dimension_token(dimension: Sort) -> Term:
    """The one value of a dimension's sort. It is a variable, so that no term of an abstract dimension is a constant."""
    return variable(dimension.name, dimension)


def size_of(dimension: Sort) -> Term:
    return number(int(dimension.name)) if dimension.is_numeral else Term("dimension", (dimension_token(dimension),))


def zero_of(shape: Sort) -> Term:
    return Term("zero", tuple(map(dimension_token, shape.parts)))


def variable(name: str, sort: Sort = REAL, latex: str | None = None) -> Term:
    return Term("var", (), (name, sort), latex)


def rebuild(term: Term, args: Iterable[Term]) -> Term:
    args = tuple(args)
    if term.op == "app":
        return apply(*args)
    if term.op == "proj":
        return project(args[0], term.data)
    return term.with_args(args)


def project(whole: Term, position: int) -> Term:
    return whole.args[position] if whole.op == "tuple" else Term("proj", (whole,), position)


def shift(term: Term, by: int, depth: int = 0) -> Term:
    if term.loose <= depth or by == 0:
        return term
    if term.op == "bound":
        return Term("bound", (), (term.data[0] + by, term.sort))
    return term.with_args([shift(arg, by, depth + (term.op == "lam")) for arg in term.args])


def _fill(term: Term, value: Term, depth: int) -> Term:
    if term.loose <= depth:
        return term
    if term.op == "bound":
        index = term.data[0]
        return shift(value, depth) if index == depth else Term("bound", (), (index - 1, term.sort))
    return rebuild(term, [_fill(arg, value, depth + (term.op == "lam")) for arg in term.args])


def apply(function: Term, argument: Term) -> Term:
    if function.op != "lam" or carrier(function.data) != carrier(argument.sort):
        return Term("app", (function, argument))
    key = id(function), id(argument)
    if (found := _APPLIED.get(key)) is None:
        remember(_APPLIED, key, found := (_fill(function.args[0], argument, 0), function, argument))
    return found[0]


def conjunction(parts: Iterable[Term]) -> Term:
    items = tuple(parts)
    return TRUE if not items else items[0] if len(items) == 1 else Term("and", items)


def conjuncts(statement: Term) -> Iterator[Term]:
    if statement.op == "and":
        for part in statement.args:
            yield from conjuncts(part)
    elif statement.op != "true":
        yield statement


_SMALL = tuple(map(number, range(10)))
ZERO, ONE, TWO = _SMALL[:3]
TRUE, FALSE = Term("true"), Term("false")
INFINITY, PI, EULER = Term("oo"), Term("pi"), Term("e")
BASE = Term("base")  # the law of the outcome
OMEGA = variable("ω", OUTCOME)  # the outcome: the random variable X is the term X(ω)
