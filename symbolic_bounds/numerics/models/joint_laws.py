"""Builds a joint law for the random variables that has the stated independence, Markov chains and marginals.

An outcome's label holds one symbol for each slot: a random variable, or one entry of a random sequence.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ...language.sorts import INTEGER, OUTCOME, Sort
from ...language.terms import Term
from ..evaluation.continuous_draws import Source, draw
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Atom, Entries, Law, Outcome, fill, joined, masses
from ..systems.arithmetic import Arithmetic, Number, Undecided, Undefined
from . import added_noise, heavy_tails, random_numbers, set_values
from .cells import Cells
from .plans import Root, signature

_MOST_ATOMS = 750
_ENOUGH_ATOMS = 40  # past this many, further variables are mostly functions of the earlier ones
NETWORK, SCATTERED, LINEAR = range(3)


class Slot(NamedTuple):
    name: Term | None  # None for noise that no variable shows
    entry: int = 0


class Row(NamedTuple):
    weight: Number
    label: tuple[int, ...]
    values: dict[str, Any]


def _is_sequence(name: Term) -> bool:
    return name.sort.result.kind == "function" and name.sort.result.domain == INTEGER


def _length(model: Cells, ev: Evaluator, name: Term) -> int:
    if name not in model.plan.families:
        return min(model.horizon(ev), 4)
    count = ev.N.integer(ev.value(model.plan.families[name]))
    if count is None or count > 9:
        raise Undecided("a family is too long")
    return max(count, 1)


def _slots(model: Cells, ev: Evaluator) -> list[Slot]:
    if "slots" not in ev.memo:
        plan = model.plan
        stated = {name for root in plan.roots for name in root.names} | set(plan.pins)
        slots = [
            Slot(name, k)
            for name in plan.random
            if name not in stated
            for k in range(-(name in plan.from_zero), _length(model, ev, name) if _is_sequence(name) else 1)
        ]
        free = [name for name in plan.names if name not in plan.rules]
        hidden = any(OUTCOME in signature(name.sort)[0][1:] or name.sort.parts == (OUTCOME,) for name in free)
        ev.memo["slots"] = [*slots, Slot(None)] if hidden else slots
    return ev.memo["slots"]


def _symbol_sort(name: Term) -> Sort:
    return name.sort.result.result if _is_sequence(name) else name.sort.result


def _letters(model: Cells, ev: Evaluator, name: Term) -> list[Any]:
    if not (elements := set_values.elements(ev, model.plan.members[name])):
        raise Undecided("a variable lies in a set with no elements to list")
    return elements


def _alphabet(model: Cells, ev: Evaluator, slot: Slot) -> int:
    if slot.name in model.plan.members:
        return len(_letters(model, ev, slot.name))
    if slot.name is not None and _symbol_sort(slot.name).kind == "space":
        return len(ev.points(_symbol_sort(slot.name)))
    count = len(_slots(model, ev))
    likely: tuple[int, ...] = (1, 1, 1, 2, 2, 3, 0) if count < 3 else (1, 1, 1, 1, 2) if count < 5 else (1,)
    if count < 3 and model.style >= random_numbers.WIDE:
        likely += (5, 8, 11) if count == 1 else (4, 5)
    return 1 + model.choice(("symbols", _title(slot)), 12, (1,) if model.style == random_numbers.BARE else likely)


def _title(slot: Slot) -> str:
    return "" if slot.name is None else slot.name.name


def variable(model: Cells, ev: Evaluator, name: Term) -> Callable[[Outcome], Any]:
    if model.heavy or any(name in root.names for root in model.plan.roots):
        return lambda outcome: outcome.values[name.name]
    slots, sort, known = _slots(model, ev), _symbol_sort(name), dict[Any, Any]()
    places = [k - len(slots) for k, slot in enumerate(slots) if slot.name == name]
    bounded = name in model.plan.envelopes

    def symbol(outcome: Outcome, label: int, *index: Number) -> Any:
        if name in model.plan.members:
            return _letters(model, ev, name)[label]
        if sort.kind == "space" and not bounded:
            return ev.points(sort)[label]
        return model.function(ev, name, sort, (outcome, *index), (label, *[0] * len(index)))

    def at(outcome: Outcome) -> Any:
        labels = tuple(map(outcome.label.__getitem__, places))
        key = outcome if bounded else labels
        if key not in known:
            if _is_sequence(name):
                first = int(name not in model.plan.from_zero)
                items = tuple(symbol(outcome, label, ev.N.number(k)) for k, label in enumerate(labels, first))
                known[key] = Entries(ev.N, items[1 - first :], items[0])
            else:
                known[key] = symbol(outcome, labels[0])
        return known[key]

    if added_noise.is_blurred(model, name):
        return lambda outcome: added_noise.with_noise(model, ev, name, outcome, at(outcome))
    return at


def _root_law(model: Cells, ev: Evaluator, root: Root) -> Law:
    try:
        law = ev.value(root.law)
    except Undefined:
        raise Undecided("a stated law is undefined") from None
    if law.after:
        raise Undecided("a stated law is neither finite nor a named one")
    if (
        root.copies
        and root.names[0] not in model.plan.families
        and model.choice(("alike", root.names[0].name), 2, (0, 0, 1))
    ):
        length, law = _length(model, ev, root.names[0]), law.copy(ev.N)  # nothing says that the entries are independent
        return Law([Atom(weight, Entries(ev.N, (x,) * length, x)) for weight, x in law.atoms], law.sources)
    if root.copies:
        return joined(ev.N, [law] * _length(model, ev, root.names[0]), lambda xs: Entries(ev.N, xs, xs[0]))
    return law.copy(ev.N)


def _coupled(model: Cells, ev: Evaluator, root: Root, law: Law, sources: list[Source]) -> Law:
    """A second named law need not be independent of the first: it may share its draw, or part of it."""
    N = ev.N
    if len(law.sources) != 1 or not sources or sources[-1].kind != law.sources[0].kind or sources[-1].mean is not None:
        return law
    if any((name, other) in model.plan.barred for name in root.names for other in model.plan.random):
        return law
    way = model.choice(("coupling", root.names[0].name), 4)
    own, earlier = draw(N, law.sources[0]), draw(N, sources[-1])
    if way == 0:
        return law
    if way == 3 and sources[-1].kind == "normal":
        shared = N.add(N.mul(N.number(Fraction(3, 5)), earlier), N.mul(N.number(Fraction(4, 5)), own))
    elif way == 2 and sources[-1].family.mirror is not None:
        shared = N.sub(N.number(sources[-1].family.mirror), earlier)
    else:
        shared = earlier
    return Law([Atom(weight, fill(point, {law.sources[0]: shared})) for weight, point in law.atoms], law.sources)


def _stated(model: Cells, ev: Evaluator) -> tuple[list[Row], list[Source]]:
    """The outcomes of the variables whose laws are given. Each such law adds one symbol to the label."""
    N, roots = ev.N, model.plan.roots
    rows = [Row(weight, point.label, point.values) for weight, point in model.given.base(ev).atoms]
    sources: list[Source] = []
    for position, root in enumerate(roots):
        law = _coupled(model, ev, root, _root_law(model, ev, root), sources)
        sources += law.sources
        if len(rows) * len(law.atoms) > _MOST_ATOMS:
            raise Undecided("a model has too many outcomes")
        free = not any(name == first for name in root.names for first, _ in model.plan.barred)
        if position and free and model.choice(("together", position), 2, (0, 0, 1)):
            pairs = list(_in_step(N, rows, law))
        else:
            pairs = [(N.mul(row.weight, atom.weight), row, k) for row in rows for k, atom in enumerate(law.atoms)]
        rows = [Row(w, (*row.label, k), row.values | _named(root, law.atoms[k].point)) for w, row, k in pairs]
    return rows, sources


def _in_step(N: Arithmetic, rows: list[Row], law: Law) -> Iterator[tuple[Number, Row, int]]:
    """The coupling that runs through both lists in order, so that equal laws give a copy."""
    k, room = 0, law.atoms[0].weight
    for row in rows:
        left = row.weight
        while N.sign(left) > 0 and k < len(law.atoms):
            shared = N.min(left, room)
            yield shared, row, k
            left, room = N.sub(left, shared), N.sub(room, shared)
            if N.sign(room) <= 0 and (k := k + 1) < len(law.atoms):
                room = law.atoms[k].weight


def _named(root: Root, point: Any) -> dict[str, Any]:
    return dict(zip((name.name for name in root.names), point if len(root.names) > 1 else (point,), strict=True))


def _network(model: Cells, ev: Evaluator, rows: list[Row]) -> list[Row]:
    """Each slot is drawn given some of the earlier ones: at random, as a function of them, or as a copy or a sum."""
    N, plan, random = ev.N, model.plan, model.random
    earlier: list[tuple[Term | None, ...]] = [(None,), *(root.names for root in plan.roots)]
    density = random.choice((0.7, 1, 1, 1) if model.style == random_numbers.BARE else (0.3, 0.7, 1, 1))
    density *= not model.unrelated
    barred, partly = plan.barred, plan.indexed - plan.families.keys()
    if partly and model.choice(("unbarred",), 2, (0, 1, 1)):
        barred = {pair for pair in barred if partly.isdisjoint(pair)}
    for slot in _slots(model, ev):
        count, title = _alphabet(model, ev, slot), _title(slot)
        iid, apart = slot.name in plan.families, plan.barred if slot.entry < 0 else barred
        parents = [
            place
            for place, names in enumerate(earlier)
            if not iid and (place or len(model.given.tables)) and all((slot.name, n) not in apart for n in names)
            if model.choice(("parent", title, slot.entry, place), 2, (int(random.random() < density),))
        ]
        manners = "rfssss" if model.style == random_numbers.BARE else "rrrffs" if len(rows) < _ENOUGH_ATOMS else "ffs"
        manner = random.choice(manners) if parents else "r"
        kernel: dict[tuple[int, ...], list[tuple[Number, int]]] = {}
        grown = []
        for row in rows:
            given = tuple(row.label[place] for place in parents)
            if given not in kernel:
                key = ("weight", title, 0 if iid else slot.entry, given)
                if manner != "r" and (*key, 0) not in model.cells:
                    model.concentrate(key, count, sum(given) % count if manner == "s" else None)
                kernel[given] = model.weights(ev, key, count)
            grown += [Row(N.mul(row.weight, weight), (*row.label, k), row.values) for weight, k in kernel[given]]
        rows = grown
        N.spend(4 * len(rows))
        if len(rows) > _MOST_ATOMS:
            raise Undecided("a model has too many outcomes")
        earlier.append((slot.name,))
    return rows


def _scattered(model: Cells, ev: Evaluator) -> list[tuple[Number, tuple[int, ...]]]:
    """A few outcomes, on which each variable is an arbitrary function."""
    count = 1 + model.choice(("outcomes",), 8, (1, 2, 2, 3, 3, 3, 4, 5, 7))
    sizes = [(slot, _alphabet(model, ev, slot)) for slot in _slots(model, ev)]
    if ("weight", "", 0) not in model.cells and model.random.random() < 0.4:
        model.cells.update({("weight", "", k): Fraction(1) for k in range(count)})
    return [
        (weight, (0, *(model.choice(("symbol", _title(slot), slot.entry, k), size) for slot, size in sizes)))
        for weight, k in model.weights(ev, ("weight", ""), count)
    ]


def _linear(model: Cells, ev: Evaluator) -> list[tuple[Number, tuple[int, ...]]]:
    """Each variable is a parity, or a pair of parities, of a few fair bits."""
    bits = 1 + model.choice(("bits",), 4, (0, 1, 1, 1, 2, 2, 3))
    columns = []
    for slot in _slots(model, ev):
        width = _alphabet(model, ev, slot).bit_length() - 1
        masks = [model.choice(("mask", _title(slot), slot.entry, k), 2**bits) for k in range(width)]
        columns.append([sum(((x & mask).bit_count() % 2) << k for k, mask in enumerate(masks)) for x in range(2**bits)])
    weight = ev.N.number(Fraction(1, 2**bits))
    return [(weight, (0, *(column[x] for column in columns))) for x in range(2**bits)]


def base_law(model: Cells, ev: Evaluator) -> Law:
    if model.heavy:
        return heavy_tails.base_law(model, ev.N)
    law, names = _unblurred(model, ev), [name for name in model.plan.random if added_noise.is_blurred(model, name)]
    lengths = {name: _length(model, ev, name) if _is_sequence(name) else 1 for name in names}
    return added_noise.blurred(model, ev, law, lengths) if names else law


def _unblurred(model: Cells, ev: Evaluator) -> Law:
    plan, way = model.plan, NETWORK
    if not (plan.roots or plan.families or model.given.tables) and len(_slots(model, ev)) > 1:
        way = model.choice(("joint",), 3, (NETWORK,) * (5 if plan.barred else 3) + (SCATTERED,) * 3 + (LINEAR,))
    if way == NETWORK:
        rows, sources = _stated(model, ev)
        return Law([Atom(w, Outcome(label, values)) for w, label, values in _network(model, ev, rows)], (*sources,))
    totals = masses(ev.N, (_scattered if way == SCATTERED else _linear)(model, ev))
    return Law([Atom(weight, Outcome(label, {})) for label, weight in totals.items()])
