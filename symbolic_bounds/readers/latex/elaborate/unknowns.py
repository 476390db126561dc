"""Unknown operations: a function symbol for each, applied to the terms that the text gives it.

An object that is no number, such as a set or a kernel, is a real number that stands for it. What is proved for every
function symbol holds for the author's, and no counterexample is believed.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache, reduce

from ....language import notation
from ....language.binding import open_binder
from ....language.signatures import FUNCTION_ARITIES
from ....language.sorts import PROPOSITION, REAL, Sort, carrier, function_sort
from ....language.terms import Term, apply, variable
from ...syntax import Syntax
from ..syntax.names import not_known
from ..syntax.signs import ARRAYS, MATRIX
from ..tex import symbols
from .builder import LatexBuilder
from .reading import Nature, TooIntricate

MAX_SIZE = 50_000  # of a term written out as a tree; a shown part holds its arguments twice
_ARITHMETIC = ("add", "neg", "mul", "div", "pow", "ite", *FUNCTION_ARITIES)
_BINDERS = ("sum", "product", "max_over", "min_over", "integral", "sup", "inf", "limit", "diff")
_AVERAGES = ("E", "condexp", "Var", "Cov")


@lru_cache(maxsize=1 << 14)
def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.args))


def shown(name: str, body: Term, arguments: Sequence[Term], latex: str = "") -> Term:
    """`body`, printed as the author's operation. `latex` has #1, #2 for the arguments."""
    is_usable = len(arguments) < 10 and symbols.is_printable(latex.replace("#", "").replace("\\operatorname", ""))
    built = notation.named(name, body, *arguments, latex=latex if is_usable else "")
    if _size(built) > MAX_SIZE:
        raise TooIntricate
    return built


def unknown(
    builder: LatexBuilder,
    name: str,
    written: Syntax,
    arguments: Sequence[Term],
    result: Sort = REAL,
    latex: str | None = None,
    nature: Nature = Nature.NAME,
) -> Term:
    """One name with other sorts of argument is another operation."""
    if builder.reading.is_strict:
        raise not_known(written)
    values = [notation.indicator(each) if each.sort == PROPOSITION else each for each in arguments]
    sort = function_sort(*(carrier(each.sort) for each in values), result)
    name = name if nature == Nature.NAME else "\\" + name  # no name of the author's is spelt so
    while builder.reading.sorts.setdefault(name, sort) != sort:
        name += "_"
    words = "\\,".join(re.findall(r"[A-Za-z0-9]+", name.replace("∇", "grad "))) or "op"
    symbol = variable(name, sort, latex or (None if name.isidentifier() else f"\\mathrm{{{words}}}"))
    builder.reading.opaque.setdefault(symbol, written)
    builder.reading.natures[name] = nature
    return reduce(apply, values, symbol)


def operation(
    builder: LatexBuilder,
    name: str,
    written: Syntax,
    arguments: Sequence[Term],
    latex: str,
    result: Sort = REAL,
    nature: Nature = Nature.SIGN,
) -> Term:
    """An unknown operation of the notation's own, whose name cannot be one of the author's."""
    return shown(name, unknown(builder, name, written, arguments, result, nature=nature), arguments, latex)


def slots(count: int, between: str = ", ", first: int = 1) -> str:
    return between.join(f"#{n}" for n in range(first, first + count))


def marked(builder: LatexBuilder, term: Term, kind: str | None) -> Term:
    """Records that the term is a vector, a set and so on."""
    if kind and term.free and term.sort.is_numeric:
        builder.reading.kinds_of_terms[term.args[0] if term.op == "named" else term] = kind
    return term


def kind_of(builder: LatexBuilder, term: Term) -> str:
    """Empty for a number, and for what nothing shows to be anything else."""
    known = builder.reading.kinds_of_terms
    if not known:
        return ""
    if term in known:
        return known[term]
    if term.op == "named":
        return kind_of(builder, term.args[0])
    if term.op in (*_BINDERS, *_AVERAGES) and term.args[0].op == "lam":
        kind = kind_of(builder, open_binder(term.args[0])[1])
        return known.setdefault(term, kind if kind in ARRAYS else "")
    if term.op not in _ARITHMETIC:
        return ""
    kinds = [kind_of(builder, arg) for arg in term.args]
    kind = MATRIX if MATRIX in kinds else next((each for each in kinds if each in ARRAYS), "")
    return known.setdefault(term, kind or (max(kinds) if term.op in ("add", "neg", "mul") else ""))
