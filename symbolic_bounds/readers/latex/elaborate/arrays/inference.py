"""The sort of each name: by declarations first, then by its uses, then by earlier text, and last by its letter."""

from __future__ import annotations

from collections.abc import Sequence

from .....language.sorts import UNIT, Sort, dimension_sort, matrix_sort
from .....language.terms import Term
from ...syntax import signs
from ...syntax.signs import ARRAYS, MATRIX, VECTOR, by_font
from ...tex import symbols
from ..reading import Reading
from .declaring import Declared
from .demands import Demands, Named, Part, Survey, last_shape
from .shapes import IS_MATRIX, IS_NUMBER, IS_VECTOR, NUMBER, ONE, Pair, Shape, Size, Slot, Unifier, shaped

_USUALLY_NUMBERS = ("eta", "epsilon", "varepsilon", "lambda", "alpha", "gamma", "kappa", "c", "n", "t")
_STATES = {VECTOR: IS_VECTOR, MATRIX: IS_MATRIX}


class Inference:
    def __init__(self, reading: Reading, declared: Declared) -> None:
        self.reading, self.declared = reading, declared
        self.survey, self.unifier = Survey(reading), Unifier()
        self.names: list[Named] = []
        self.guessed: list[Named] = []  # arrays whose sort neither a declaration nor a use settles
        self.unsure: list[Named] = []  # those of them for which a counterexample may be of the wrong sort
        self.shown: list[Named] = []  # those that a declaration or a use shows to be no numbers
        self.sizes: dict[str, Term] = dict(declared.sizes)  # what each named dimension is, in a sketch
        self._dimensions: dict[str, Size] = {"1": ONE}
        self._unnamed: dict[Size, str] = {}

    def solve(self, sides: Sequence[Term], others: Sequence[Term] = (), relations: Sequence[str] = ()) -> list[Part]:
        """The sides of one chain, and more terms. What an earlier call has settled stays."""
        unifier, found = self.unifier, Demands()
        self.survey.found = found
        parts = [self.survey.part(each) for each in sides]
        shapes = [each.slot for each in parts if isinstance(each.slot, Shape)]
        found.structure += [[(parts[0].slot, each.slot)] for each in parts[1:]]
        if shapes and any(each in symbols.MATRIX_ORDERS for each in relations):
            found.habits.append([(shapes[0].rows, shapes[0].columns)])
            found.likely_arrays += shapes[:1] * any(each.name[0].isupper() for side in sides for each in side.free)
        elif any(each not in ("=", "\\ne", *symbols.DEFINING) for each in relations):
            found.numbers += [[(each, NUMBER)] for each in shapes]
        parts += [self.survey.part(each) for each in others]
        self.names += found.names
        unifier.each([[(self.survey.slots[each], self._slot(sort))] for each, sort in self._exactly_declared()])
        unifier.each(found.structure)
        if not unifier.demand(products=found.products):
            for product in found.products:
                unifier.demand(products=[product])
        shown = self.declared.by_label
        unifier.each([[(each.shape, self._slot(shown[each.label]))] for each in found.names if each.label in shown])
        for each in found.names if self.reading.document.explains_bold else ():
            if (kind := by_font(each.label.rstrip("_("))) in ARRAYS and not each.label.endswith("__"):
                self._suggest(each.shape, kind)
        mark = unifier.mark()
        self._by_uses(found)
        settled = [each.shape.state for each in found.names]
        if said := [each for each in found.names if each.label[:1].isupper() and self._said(each.label) == MATRIX]:
            unifier.undo(mark)  # between operators, even an inequality shows no number
            for each in said:
                self._suggest(each.shape, MATRIX)
            self._by_uses(found)
        self._by_habit(found)
        self._by_letters(found)
        for shape, size in found.sizes:
            if shape.is_array and size.op == "var" and unifier.demand((shape.rows, self._size(size.name))):
                self.sizes.setdefault(size.name, size)
        self.shown += [each for each, state in zip(found.names, settled, strict=True) if True in state]
        self.guessed += [
            each
            for each, state in zip(found.names, settled, strict=True)
            if each.shape.is_array and each.shape.state != state
        ]
        self.unsure += [
            each
            for each, state in zip(found.names, settled, strict=True)
            if each.shape.is_array and each.shape.state != state and not self._is_safe(each, state)
        ]
        self._name_dimensions(found.names)
        return parts

    def _is_safe(self, name: Named, settled: tuple[bool | None, bool | None]) -> bool:
        """The text says so; or it is surely no number, and a vector is a matrix too."""
        kind = VECTOR if name.shape.state == IS_VECTOR else MATRIX
        is_bold = by_font(name.label.rstrip("_(")) == kind
        return self._said(name.label) == kind or (kind == VECTOR and (bool(settled[0]) or is_bold))

    def _exactly_declared(self) -> list[tuple[Term, Sort]]:
        return [(each, self.declared.sorts[each]) for each in self.survey.slots if each in self.declared.sorts]

    def _size(self, name: str) -> Size:
        return self._dimensions.setdefault(name, Size(True, name)) if name else Size(True)

    def _slot(self, sort: Sort) -> Slot:
        if sort.is_matrix:
            return Shape(*(ONE if part == UNIT else self._size(part.name) for part in sort.parts))
        return NUMBER if sort.is_numeric else [self._slot(part) for part in sort.parts]

    def _said(self, label: str) -> str:
        return kind if (kind := self.reading.kinds.get(label, "")) in ARRAYS else ""

    def _suggest(self, shape: Shape, kind: str) -> None:
        if not self.unifier.demand((shape, shaped(_STATES[kind]))):
            self._widen(shape)

    def _widen(self, shape: Shape) -> None:
        if not shape.is_array:
            self.unifier.demand((shape.rows, Size(True)))

    def _by_uses(self, found: Demands) -> None:
        for shape in found.arrays:
            self._widen(shape)
        self.unifier.each(found.numbers)

    def _by_habit(self, found: Demands) -> None:
        """A matrix of an earlier display comes before a scalar function, lest it be taken to commute."""
        unifier, reading, first = self.unifier, self.reading, dict[str, Shape]()
        known = [each for each in found.names if reading.kinds.get(each.label) != signs.NUMBER]
        recalled = [(each, reading.recalled[each.label]) for each in known if each.label in reading.recalled]
        for each in (each for each, sort in recalled if not sort.is_vector):
            self._suggest(each.shape, MATRIX)
        for each in found.names:
            if by_font(each.label.rstrip("_(")) in ARRAYS and not each.label.endswith("__"):
                self._widen(each.shape)
            elif self._said(each.label) == VECTOR:
                self._suggest(each.shape, VECTOR)
        unifier.each([*found.habits, *found.likely_numbers])
        for each in known:
            is_mate = not each.label.endswith(("__", "(")) and reading.kinds.get(_stem(each)) == MATRIX  # A_1 of A
            may_commute = each.label.rstrip("_") not in reading.unsettled and not is_mate
            if self._said(each.label) == MATRIX or (
                not may_commute and self._beside(each.shape, IS_MATRIX, (None, None))
            ):
                unifier.demand((each.shape, shaped(IS_MATRIX)))
        mates: list[list[Pair]] = [
            [(first.setdefault(each.label, each.shape), each.shape)] for each in found.names if each.label
        ]
        unifier.each([*found.links, *mates, *([(each.shape, shaped(IS_VECTOR))] for each, _ in recalled)])
        for shape in found.likely_arrays:
            self._widen(shape)

    def _by_letters(self, found: Demands) -> None:
        """Where a number would do, a matrix is the more general reading of a capital."""

        def turn(each: Named) -> int:
            return 0 if _stem(each) in _USUALLY_NUMBERS else 1 if each.shape.is_array else 3 - _stem(each)[:1].isupper()

        for call in found.calls:
            if isinstance(call.slot, Shape) and None in call.slot.state and _has_matrix(call):
                self._choose(call.slot, IS_MATRIX if self._beside(call.slot, IS_MATRIX, (None, None)) else IS_NUMBER)
        for each in sorted((each for each in found.names if None in each.shape.state), key=turn):
            if None in each.shape.state:
                self._choose(each.shape, self._likeliest(each, found))
        for shape in found.shapes:
            if None in shape.state:
                self._choose(shape, IS_NUMBER)

    def _choose(self, shape: Shape, first: tuple[bool, bool]) -> None:
        for state in dict.fromkeys((first, IS_NUMBER, IS_VECTOR, IS_MATRIX, (False, True))):
            if self.unifier.demand((shape, shaped(state))):
                return

    def _beside(self, shape: Shape, *states: tuple[bool | None, bool | None]) -> bool:
        """Whether it is a factor, and the other factor has one of these states."""
        products = self.unifier.products
        pairs = (pair for each in products for pair in ((each.left, each.right), (each.right, each.left)))
        return any(own.is_same(shape) and other.state in states for own, other in pairs)

    def _likeliest(self, name: Named, found: Demands) -> tuple[bool, bool]:
        shape, stem, hint = name.shape, _stem(name), self.reading.hints.get(name.term)
        is_capital = hint == MATRIX if hint else stem[:1].isupper()
        if shape.is_array or hint:
            return IS_MATRIX if is_capital else IS_VECTOR
        if stem in _USUALLY_NUMBERS:
            return IS_NUMBER
        if any(shape.is_same(each) for each in found.traced):
            return IS_MATRIX
        for left, right, result, is_dot in self.unifier.products:
            if shape.is_same(left) or shape.is_same(right):
                if is_capital and (left.is_array or right.is_array or result.is_array):
                    return IS_MATRIX
                if left.state[1] or right.state == (False, True) or (is_dot and stem[:1] in tuple("uvwxyz")):
                    return IS_VECTOR if left.is_array or right.is_array else IS_NUMBER
        return IS_NUMBER

    def _name_dimensions(self, names: Sequence[Named]) -> None:
        """A dimension that the text does not give keeps the name that it had in earlier displays."""
        arrays = sorted((each for each in names if each.shape.is_array), key=lambda each: (not each.label, each.label))
        wanted = [
            (size, part.name)
            for each in arrays
            if (recalled := self.reading.recalled.get(each.label))
            for size, part in zip(each.shape, recalled.parts, strict=True)
            if part.name.startswith(UNNAMED)
        ]
        for each in arrays:
            spelt = f"{UNNAMED}{each.label.rstrip('_(')}"
            wanted += [(each.shape.rows, spelt), (each.shape.columns, spelt + "'")]
        for size, name in wanted:
            self._dimension(size, name)

    def _dimension(self, size: Size, name: str = "dim_") -> Sort:
        root = size.root
        if not root.is_wide:
            return UNIT
        if not root.name and root not in self._unnamed:
            while name in self._unnamed.values():
                name += "'"
            self._unnamed[root] = name
        return dimension_sort(root.name or self._unnamed[root])

    def sort(self, slot: Slot, sketched: Sort) -> Sort:
        if isinstance(slot, Shape):
            is_array = slot.is_array and sketched.is_numeric
            return matrix_sort(self._dimension(slot.rows), self._dimension(slot.columns)) if is_array else sketched
        if len(slot) != len(sketched.parts) or not slot:
            return sketched
        return Sort(sketched.kind, tuple(map(self.sort, slot, sketched.parts)))

    def kinds(self) -> dict[str, str]:
        """By label. One array among the names with a label is enough."""
        found = {each.label: signs.NUMBER for each in self.names if each.label}
        return found | {label: VECTOR if sort.is_vector else MATRIX for label, sort in self.arrays(self.names).items()}

    def arrays(self, names: Sequence[Named]) -> dict[str, Sort]:
        labelled = (each for each in names if each.label and each.shape.is_array)
        return {each.label: matrix_sort(*map(self._dimension, each.shape)) for each in labelled}


UNNAMED = "dim_"  # starts the name of a dimension that the text does not give


def _stem(name: Named) -> str:
    return name.label.partition("_")[0].rstrip("(")


def _has_matrix(call: Part) -> bool:
    shapes = (last_shape(each.slot) for each in call.parts[call.op == "app" :])
    is_direct = any(shape is not None and shape.state == IS_MATRIX for shape in shapes)
    return is_direct or (call.op == "app" and call.parts[0].op == "app" and _has_matrix(call.parts[0]))
