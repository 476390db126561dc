"""A theorem's figures and tables, computed."""

import io
import warnings
from collections.abc import Callable
from itertools import cycle
from numbers import Integral
from typing import Any

from ...language.errors import InputError
from ...language.exhibits import Figure, Table
from ...language.terms import Term
from .outline import Entry
from .reasons import rounded

_STYLES = (
    ("#1f4e8c", "-"),
    ("#bc4c00", "--"),
    ("#1a7f37", "-."),
    ("#6639ba", ":"),
    ("#444444", (0, (5, 1, 1, 1, 1, 1))),
)
_SETTINGS: dict[Any, Any] = {
    "font.family": "STIXGeneral",
    "font.size": 10,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.unicode_minus": False,
    "svg.hashsalt": "symbolic-bounds",
}
_UNDATED: dict[str, Any] = {
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
}


def figures(entry: Entry) -> list[Figure]:
    return [exhibit for exhibit in entry.derivation.exhibits if isinstance(exhibit, Figure)]


def _computed(entry: Entry, what: str, compute: Callable[[], Any]) -> Any:
    """The author's own code runs here, so what it raises is an error in the derivation."""
    try:
        return compute()
    except Exception as error:
        raise InputError(f"{what} could not be computed: {error}", entry.statement.step.place) from error


def drawn(entry: Entry, figure: Figure, format: str) -> bytes:
    """As `pdf` or `svg`; the same bytes each time."""
    import matplotlib.figure
    import matplotlib.style
    from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

    def values() -> tuple[list[float], dict[str, list[float]]]:
        curves = {label: [float(curve(point)) for point in figure.points] for label, curve in figure.curves.items()}
        return list(map(float, figure.points)), curves

    points, curves = _computed(entry, f"the figure `{figure.caption[:40]}`", values)
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a missing glyph shows as a box
        drawing = matplotlib.figure.Figure(figsize=(4.8, 2.8 + 0.2 * ((len(curves) + 1) // 2)), layout="constrained")
        axes = drawing.subplots()
        lines = [
            axes.plot(points, heights, color=colour, linestyle=dashes, linewidth=1.4)[0]
            for heights, (colour, dashes) in zip(curves.values(), cycle(_STYLES), strict=False)
        ]
        axes.set(xlabel=figure.x, ylabel=figure.y, **{f"{name}scale": "log" for name in figure.log})
        for axis in (getattr(axes, f"{name}axis") for name in figure.log):
            low, high = axis.get_view_interval()
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
            axis.set_minor_formatter(NullFormatter())
        axes.grid(color="#e4e4e4", linewidth=0.5)
        drawing.legend(lines, list(curves), frameon=False, loc="outside upper center", ncols=2, fontsize=9)
        output = io.BytesIO()
        drawing.savefig(output, format=format, metadata=_UNDATED[format])
    return output.getvalue()


def _cell(value: Any) -> Term | str:
    if isinstance(value, Term | str):
        return value
    if callable(value):
        return _cell(value())
    found = None if isinstance(value, Integral) else rounded(str(value), 5)
    return str(value) if found is None else found[0] + (f"e{found[1]}" if found[1] else "")


def tables(entry: Entry) -> list[tuple[str, list[list[Term | str]]]]:
    """Each table's caption, and its rows with the header first."""

    def cells(table: Table) -> list[list[Term | str]]:
        rows = (table.header, *table.rows)
        return _computed(entry, f"the table `{table.caption[:40]}`", lambda: [list(map(_cell, row)) for row in rows])

    return [(exhibit.caption, cells(exhibit)) for exhibit in entry.derivation.exhibits if isinstance(exhibit, Table)]
