"""What each operator of a sketch shows of the shapes of its arguments, sorted by how strongly it shows it."""

from __future__ import annotations

from dataclasses import dataclass, field

from .....language.signatures import DIVERGENCES, FUNCTION_ARITIES
from .....language.terms import ZERO, Term
from ..reading import Reading
from .shapes import NUMBER, ONE, Pair, Product, Shape, Size, Slot, any_shape, name_slot, slot_for
from .sketches import NORMS, OF_FUNCTIONS, OF_SETS, OF_SQUARES, PROPERTIES, STATEMENTS, waiting

_ORDERS = ("le", "lt", "ge", "gt")
_LIKE_THEIR_BODY = ("sum", "product", "E", "condexp", "limit", "integral", "diff")


@dataclass(eq=False, slots=True)
class Part:
    """A subterm at one place of a sketch."""

    term: Term
    op: str
    parts: list[Part]
    slot: Slot
    text: str = ""
    is_pending: bool = False


@dataclass
class Named:
    """The values of a name."""

    term: Term
    shape: Shape
    label: str = ""


@dataclass
class Demands:
    structure: list[list[Pair]] = field(default_factory=list)  # a sum has terms of one shape
    products: list[Product] = field(default_factory=list)
    arrays: list[Shape] = field(default_factory=list)  # operands of norms, transpositions and traces
    numbers: list[list[Pair]] = field(default_factory=list)  # sides of inequalities, and denominators
    habits: list[list[Pair]] = field(default_factory=list)  # what is squared is no vector
    links: list[list[Pair]] = field(default_factory=list)  # an unknown function takes one sort of argument
    likely_arrays: list[Shape] = field(default_factory=list)  # `I`, and the point of a gradient
    likely_numbers: list[list[Pair]] = field(default_factory=list)  # arguments of scalar functions
    sizes: list[tuple[Shape, Term]] = field(default_factory=list)  # as in `I_d`
    traced: list[Shape] = field(default_factory=list)  # factors under a trace or a determinant
    names: list[Named] = field(default_factory=list)
    calls: list[Part] = field(default_factory=list)  # values of functions that may be matrices as their arguments are
    shapes: list[Shape] = field(default_factory=list)


def last_shape(slot: Slot) -> Shape | None:
    """Of a value, or of a function's values."""
    while not isinstance(slot, Shape) and len(slot) == 2:
        slot = slot[1]
    return slot if isinstance(slot, Shape) else None


def _at(slot: Slot, position: int) -> Slot:
    """A function's domain or result, or a law's points; nothing if it is no such thing."""
    return slot[position] if isinstance(slot, list) and position < len(slot) else []


class Survey:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.found = reading, Demands()
        self.slots: dict[Term, Slot] = {}
        self._seen: dict[tuple[int, ...], Part] = {}

    def part(self, term: Term, bound: tuple[Slot, ...] = ()) -> Part:
        key = (id(term), *map(id, bound[: term.loose]))
        if (known := self._seen.get(key)) is not None:
            return known
        is_shared = term != ZERO
        if term.op == "var":
            found = Part(term, "var", [], self._name(term))
            is_shared = term not in self.reading.opaque
        elif term.op == "bound":
            found = Part(term, "bound", [], bound[term.data[0]])
        elif term.op == "lam":
            point = self._fresh(slot_for(term.data))
            if isinstance(term.hint, Term) and isinstance(point, Shape) and point is not NUMBER:
                self.found.names.append(Named(term.hint, point, self.reading.labels.get(term.hint, "")))
            body = self.part(term.args[0], (point, *bound))
            found = Part(term, "lam", [body], [point, body.slot])
        elif term.op == "app" and (operator := waiting(term)):
            parts = [self.part(each, bound) for each in operator[2]]
            found = Part(term, operator[0], parts, self._pending(operator[0], parts), operator[1], True)
            is_shared = found.op not in ("identity", "ones")
        else:
            parts = [self.part(each, bound) for each in term.args]
            found = Part(term, term.op, parts, self._ordinary(term, parts))
            is_shared &= not (term.op in ("mul", "neg", "div") and any(each.op == "identity" for each in parts))
            if term.op in ("app", "abs") and isinstance(found.slot, Shape):
                self.found.calls.append(found)
        if is_shared:
            self._seen[key] = found
        return found

    def _fresh(self, slot: Slot) -> Slot:
        if isinstance(slot, Shape):
            self.found.shapes.append(slot)
        for inner in () if isinstance(slot, Shape) else slot:
            self._fresh(inner)
        return slot

    def _shape(self) -> Shape:
        self.found.shapes.append(shape := any_shape())
        return shape

    def _name(self, name: Term) -> Slot:
        """An unknown function may be two, as `\\psi` is of numbers and of vectors."""
        known = self.slots.get(name)
        if known is not None and not (name in self.reading.opaque and name.sort.kind == "function"):
            return known
        slot = self._fresh(name_slot(name.sort))
        self.found.links += [] if known is None else [[(known, slot)]]
        self.slots.setdefault(name, slot)
        if (shape := last_shape(slot)) is not None and shape is not NUMBER:
            self.found.names.append(Named(name, shape, self.reading.labels.get(name, "")))
        return slot

    def _same(self, *slots: Slot) -> Slot:
        self.found.structure += [[(slots[0], other)] for other in slots[1:] if other is not slots[0]]
        return slots[0]

    def _product(self, left: Slot, right: Slot, *, is_dot: bool = False) -> Slot:
        if left is NUMBER or right is NUMBER or not (isinstance(left, Shape) and isinstance(right, Shape)):
            return right if left is NUMBER else left
        self.found.products.append(product := Product(left, right, self._shape(), is_dot))
        return product.result

    def _ordinary(self, term: Term, parts: list[Part]) -> Slot:
        op, slots, found = term.op, [each.slot for each in parts], self.found
        if not parts:
            return self._shape() if term == ZERO else NUMBER if term.sort.is_numeric else slot_for(term.sort)
        if slots[1:] and term.args[-1].sort.kind == "law":
            self._same(_at(slots[-1], 0), *(_at(each.slot, 0) for each in parts if each.term.sort.kind == "function"))
        match op:
            case "named":
                if isinstance(slots[0], Shape) and (label := self.reading.labels.get(term.data.name)):
                    found.names.append(Named(term, slots[0], label))
                return slots[0]
            case "neg" | "slice":
                return slots[0]
            case "add":
                return self._same(*slots)
            case "ite":
                return self._same(*slots[1:])
            case "eq" | "ne" | "same" | "dominated":
                self._same(*slots)
                return []
            case "mul":
                return self._product(*slots)
            case "app":
                self._same(_at(slots[0], 0), slots[1])
                if term.args[0].op == "var" and term.args[0].name in self.reading.maps:
                    found.habits.append([(slots[1], _at(slots[0], 1))])
                return _at(slots[0], 1)
            case "tuple":
                return slots
            case "proj":
                return _at(slots[0], term.data)
            case "law":
                return [_at(slots[0], 1)]
            case "div":
                found.numbers.append([(slots[1], NUMBER)])
                return slots[0]
            case "pow":
                return self._power(term, *slots)
            case "normal" | "Var":
                return self._spread(op, slots)
        is_compared = op in _ORDERS
        numbers: list[Pair] = [(each, NUMBER) for each in slots if isinstance(each, Shape)]
        if op in (*DIVERGENCES, "renyi"):
            self._same(*slots[-2:])
        if op in _LIKE_THEIR_BODY or (op in FUNCTION_ARITIES and op != "abs"):
            found.likely_numbers.append(numbers)
            result = slots[0] if op in FUNCTION_ARITIES else _at(slots[0], 1)
            return self._same(result, *slots) if op in ("min", "max") else result
        result = self._fresh(slot_for(term.sort)) if op == "abs" or not term.sort.is_numeric else NUMBER
        numbers += [(result, NUMBER)] if op == "abs" else []
        if term.sort.is_numeric:
            numbers += [(shape, NUMBER) for each in slots if isinstance(each, list) and (shape := last_shape(each))]
        (found.numbers if is_compared else found.likely_numbers).append(numbers)
        return result

    def _power(self, term: Term, base: Slot, exponent: Slot) -> Slot:
        if base is NUMBER:  # of e
            self.found.likely_numbers.append([(exponent, NUMBER)])
            return exponent
        self.found.numbers.append([(exponent, NUMBER)])
        if isinstance(base, Shape) and not term.args[1].free and not term.args[1].loose:
            self.found.habits.append([(base.rows, base.columns)])
        return base

    def _spread(self, op: str, slots: list[Slot]) -> Slot:
        """A variance has a row and a column for each entry."""
        value = slots[0] if op == "normal" else _at(slots[0], 1)
        variance = slots[1] if op == "normal" else self._shape()
        if isinstance(value, Shape):
            pairs: list[Pair] = [(value.columns, ONE), (variance, Shape(value.rows, value.rows))]
            self.found.numbers.append(pairs)
        return [value] if op == "normal" else variance

    def _square(self, *slots: Slot) -> None:
        if isinstance(shape := self._same(*slots), Shape):
            self.found.structure.append([(shape.rows, shape.columns)])
            self.found.arrays.append(shape)

    def _pending(self, op: str, parts: list[Part]) -> Slot:
        found, slots = self.found, [each.slot for each in parts]
        first = slots[0] if isinstance(slots[0], Shape) else self._shape()
        if op in OF_FUNCTIONS or op in OF_SETS:
            return self._of_function(op, parts)
        if op in PROPERTIES or op in OF_SQUARES:
            self._square(*slots)
            found.traced += _factors(parts[0]) if op in OF_SQUARES else []
            return [] if op in PROPERTIES else NUMBER
        match op:
            case "dot":
                return self._product(*slots, is_dot=True)
            case "identity":
                size = Size()
                found.shapes.append(shape := Shape(size, size))
                is_bare = parts[0].term.op == "var" and parts[0].term.name == "I"  # it may well be a number
                found.likely_arrays += [] if is_bare else [shape]
                found.sizes += [(shape, each.term) for each in parts[1:]]
                return shape
            case "ones":
                found.shapes.append(shape := Shape(Size(True), ONE))
                found.links.append([(self.slots.setdefault(parts[0].term, shape), shape)])
                found.sizes += [(shape, each.term) for each in parts[1:]]
                return shape
            case "inverse":
                self._square(first)
                return first
            case "bars":
                found.likely_numbers.append([(first, NUMBER)])
                return NUMBER
            case "inner":
                self._same(*slots)
            case "weighted_norm":
                self._same(slots[1], Shape(first.rows, first.rows))
                self._same(first, Shape(first.rows, ONE))
            case "entry":
                found.numbers += [[(each, NUMBER)] for each in slots[1:]]
        assert op in ("transpose", "inner", "entry", "not_a_norm", "plain_norm", "rows", "least_singular", *NORMS)
        found.arrays.append(first)
        return Shape(first.columns, first.rows) if op == "transpose" else NUMBER

    def _of_function(self, op: str, parts: list[Part]) -> Slot:
        at, points = (OF_FUNCTIONS | OF_SETS)[op]
        domains = [_at(each.slot, 0) for each in parts if each.term.sort.kind == "function"]
        point = self._same(*domains, *(parts[n].slot for n in points)) if domains else self._shape()
        others = [each.slot for n, each in enumerate(parts) if n not in points and isinstance(each.slot, Shape)]
        self.found.numbers += [[(each, NUMBER)] for each in (*others, _at(parts[at].slot, 1)) if each]
        if not isinstance(point, Shape):
            point = self._shape()
        self.found.likely_arrays += [] if op in STATEMENTS else [point]  # a smooth function may be one of a number
        self.found.habits.append([(point.columns, ONE)])
        results: dict[str, Slot] = {"grad": point, "projection": point, "bregman": NUMBER}
        return Shape(point.rows, point.rows) if op == "hessian" else results.get(op, [])


def _factors(part: Part) -> list[Shape]:
    if part.op in ("mul", "add", "neg"):
        return [shape for each in part.parts for shape in _factors(each)]
    return [part.slot] if isinstance(part.slot, Shape) else []
