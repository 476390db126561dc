"""Unknown operations: a function symbol for each, applied to the terms that the text gives it.

An object that is no number, such as a set or a kernel, is a real number that stands for it. What is proved for every
function symbol holds for the author's, and no counterexample is believed.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache, reduce

from ....language import notation
from ....language.display import spine
from ....language.sorts import PROPOSITION, REAL, Sort, carrier, function_sort
from ....language.terms import Term, apply, variable
from ...syntax import Syntax
from ..syntax.names import not_known
from ..syntax.signs import ARRAYS
from ..tex import symbols
from .builder import LatexBuilder
from .reading import Nature, TooIntricate

MAX_SIZE = 50_000  # of a term written out as a tree; a shown part holds its arguments twice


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
    """Records that the term is a set, a measure and so on. Of a vector or a matrix it is a hint for the inference."""
    body = term.args[0] if term.op == "named" else term
    if kind in ARRAYS and (head := spine(body)[0]) in builder.reading.opaque:
        builder.reading.hints[head] = kind
    if kind and term.free and term.sort.is_numeric:
        builder.reading.kinds_of_terms[body] = kind
    return term


def kind_of(builder: LatexBuilder, term: Term) -> str:
    """Empty for a number, and for what nothing shows to be anything else."""
    known = builder.reading.kinds_of_terms
    if not known or term in known:
        return known.get(term, "")
    if term.op == "named":
        return kind_of(builder, term.args[0])
    if term.op not in ("add", "neg", "mul"):
        return ""
    return known.setdefault(term, max(kind_of(builder, arg) for arg in term.args))
