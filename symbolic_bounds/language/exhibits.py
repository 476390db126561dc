"""Figures, tables and slips that go with a theorem. Nothing in them is computed until a report is written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Figure:
    """Each curve is a function from a point to a number."""

    caption: str
    points: tuple[Any, ...]
    curves: Mapping[str, Callable[[Any], Any]]
    x: str = ""
    y: str = ""
    log: str = ""  # the axes that are logarithmic: "x", "y" or "xy"


@dataclass(frozen=True)
class Table:
    """A cell is text, a term, a number, or a function without arguments that gives one."""

    caption: str
    header: tuple[Any, ...]
    rows: tuple[Sequence[Any], ...]


class Slip(str):
    """A remark on an error in the source that no step stands for. Reports list it with the errata."""

    id: str
    where: str
    text: str

    @classmethod
    def at(cls, id: str, where: str, text: str) -> "Slip":
        slip = cls(f"A slip in the source, as transcribed. {where}: {text}")
        slip.id, slip.where, slip.text = id, where, text
        return slip
