"""What the script shows at each position of each slider."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...language.terms import Term
from ..views import examples
from ..views.outline import Entry
from ..views.prose import Prose
from .markup import number

_DIGITS = 5
Frame = dict[str, list[Any]]


@dataclass(frozen=True)
class Slider:
    names: tuple[Term, ...]  # the parameter, and those that move with it
    frames: list[Frame]
    start: int


@dataclass(frozen=True)
class Example:
    fixed: Prose  # the values that no slider moves
    unmet: tuple[Term, ...]
    frame: Frame
    sliders: list[Slider]


def _position(value: Fraction) -> str:
    """Always a decimal, so that two positions can be compared at a glance."""
    is_exact = Fraction(f"{float(value):.{_DIGITS}g}") == value
    return f"{'=' if is_exact else '≈'} {number(value, _DIGITS)}"


def _frame(reading: examples.Reading, names: tuple[Term, ...] = ()) -> Frame:
    return {
        "at": [_position(reading.values[name.name]) for name in names],
        "texts": [number(value, _DIGITS) for value in reading.numbers],
        "sizes": [float(value) if value is not None and abs(value) < 1e300 else None for value in reading.numbers],
    }


def _example(entry: Entry, rows: list[examples.Quantity], reading: examples.Reading) -> Example:
    sliders = []
    for sweep in examples.sweeps(entry, rows, reading):
        names = (sweep.parameter, *sweep.followers)
        sliders.append(Slider(names, [_frame(moved, names) for moved in sweep.readings], sweep.start))
    moving = {name.name for slider in sliders for name in slider.names}
    fixed = {name: value for name, value in reading.values.items() if name not in moving}
    return Example(examples.described(entry, fixed), reading.unmet, _frame(reading), sliders)


def explored(entry: Entry) -> tuple[list[examples.Quantity], list[Example]]:
    rows, readings = examples.tabulate(entry)
    return rows, [_example(entry, rows, reading) for reading in readings]
