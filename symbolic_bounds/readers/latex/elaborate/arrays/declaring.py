"""Declarations of vectors, matrices and functions of them, from comments and from the text."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from .....language.errors import InputError
from .....language.sorts import OUTCOME, PROPOSITION, REAL, UNIT, Sort, dimension_sort, function_sort, matrix_sort
from .....language.terms import OMEGA, Term, variable
from ....declarations import apply_declarations, is_declaration
from ....linear_forms import SHAPES, dimension_names
from ....scope import Scope
from ....syntax import Syntax
from ...syntax.formulas import NOTHING, unparse
from ...syntax.hypotheses import Entry
from ...syntax.names import name_of
from ...syntax.signs import MATRIX, VECTOR, label
from ..builder import LatexBuilder
from .sketches import OF_SETS, erased


@dataclass
class Declared:
    sorts: dict[Term, Sort] = field(default_factory=dict)  # by the name, as a sketch has it
    by_label: dict[str, Sort] = field(default_factory=dict)  # so `x_t` speaks for `x_0`, and `x` for `x^*`
    written: dict[str, Syntax] = field(default_factory=dict)  # each dimension
    sizes: dict[str, Term] = field(default_factory=dict)  # the same, once the definitions are known

    def read_sizes(self, builder: LatexBuilder) -> None:
        for name, written in self.written.items():
            with suppress(InputError):
                self.sizes[name] = builder.number(written)


def is_shape(formula: Syntax) -> bool:
    return is_declaration(formula) and any(part.callee in SHAPES for part in formula.walk())


def shapes_in(formula: Syntax, scope: Scope) -> list[tuple[Syntax, Sort]]:
    """Each name of `vector(x, y, d)` or `matrix(A, m, n)`. A dimension that is not given has no name."""
    count = SHAPES.get(formula.callee, 0)
    sizes = [dimension_sort(_spelt(each, scope)) for each in formula.arguments[-count:]] if count else []
    names = formula.arguments[:-count]
    return [(each, matrix_sort(sizes[0], sizes[1] if sizes[1:] else UNIT)) for each in names if name_of(each)]


def _spelt(size: Syntax, scope: Scope) -> str:
    if size is NOTHING or size.text.isdecimal():
        return size.text.lstrip("0")
    return scope.key(name_of(size)) or f"dim({unparse(size).replace(' ', '')})"


def declare_shapes(builder: LatexBuilder, entries: Sequence[Entry]) -> Declared:
    """Enters the names in the scope as a sketch has them, and returns their true sorts."""
    scope, declared = builder.scope, Declared()
    rows = {label(each.formula.arguments[0]) for each in entries if _is_row(each.formula)}
    for entry in entries:
        formula = entry.formula
        if formula.callee in OF_SETS and builder.is_undeclared(formula.arguments[0]):
            name = builder.variable(formula.arguments[0], function_sort(REAL, PROPOSITION))
            scope.names[name.name] = name
        if not is_shape(formula):
            continue
        builder.reading.has_arrays = True
        if entry.is_plain or formula.kind == "colon":
            _declare_plainly(scope, formula, declared)
            builder.reading.arrays = builder.reading.arrays | {
                key: VECTOR if sort.is_vector else MATRIX for key, sort in declared.by_label.items()
            }
            continue
        for written, shape in shapes_in(formula, scope):
            sort = matrix_sort(UNIT, shape.rows) if shape.is_vector and label(written) in rows else shape
            if label(written) not in declared.by_label or all(part.name for part in sort.parts):
                declared.sorts[variable(builder.key(written))] = declared.by_label[label(written)] = sort
            sizes = formula.arguments[-SHAPES[formula.callee] :]
            declared.written |= {_spelt(each, scope): each for each in sizes if each.kind not in ("nothing", "num")}
    return declared


def _is_row(formula: Syntax) -> bool:
    """As the words "a row vector" declare it. Its length may come from `x \\in \\mathbb{R}^d`."""
    return formula.callee == MATRIX and formula.arguments[-1] is NOTHING and formula.arguments[-2].text == "1"


def _declare_plainly(scope: Scope, formula: Syntax, declared: Declared) -> None:
    own = Scope(spaces=scope.spaces, distinct=scope.distinct, latex=scope.latex)
    apply_declarations(own, [formula])
    declared.written |= {scope.key(each.text): each for each in dimension_names(formula)}
    for key, meaning in own.names.items():
        name = meaning.args[0] if isinstance(meaning, Term) and meaning.op == "app" else meaning
        if isinstance(name, Term) and name.op == "var":
            sketch = variable(name.name, erased(name.sort), name.hint)
            declared.sorts[sketch] = name.sort
            scope.names[key] = sketch(OMEGA) if name.sort.parts[:1] == (OUTCOME,) else sketch
            declared.by_label |= {key: name.sort} if name.sort.is_matrix else {}
