"""A table of numbers from a file, as a spreadsheet saves it or a person types it."""

import csv
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ..checking.running.claims_files import read_text
from ..language.errors import InputError, Place
from ..language.terms import Term
from ..numerics.models.user_values import exact_number

_TAB_BETWEEN_CELLS = re.compile(r"[^,\s] *\t[ \t]*[^,\s]")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d*,\d+(?:[eE][-+]?\d+)?%?")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[,.]\d{3}")


class _Cell(NamedTuple):
    text: str
    file: Path
    row: int
    column: int

    def error(self, message: str) -> InputError:
        return InputError(f"row {self.row}, column {self.column}: {message}", Place(str(self.file), self.row))


def _cells(path: Path) -> list[list[_Cell]]:
    """Without blank rows, comments, and empty cells around the table."""
    lines = ["" if re.match(r"\s*#(\s|$)|sep=.$", line) else line for line in read_text(path).split("\n")]
    text = "\n".join(lines)
    delimiter = ";" if ";" in text else "\t" if _TAB_BETWEEN_CELLS.search(text) else ","
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [[_Cell(cell.strip(), path, reader.line_num, k) for k, cell in enumerate(row, 1)] for row in reader]
    except csv.Error as error:
        raise InputError(f"row {reader.line_num}: {error}", Place(str(path), reader.line_num)) from None
    filled = [found for row in rows if (found := [cell for cell in row if cell.text])]
    if not filled:
        raise InputError("the table is empty", Place(str(path)))
    margin = min(row[0].column for row in filled)
    for row in filled:
        for column, cell in enumerate(row, margin):
            if cell.column != column:
                raise cell._replace(column=column).error("the cell is empty: write 0 if that is meant")
    return filled


def _respelled(cell: _Cell, has_decimal_commas: bool) -> str:
    # 1,234 needs another decimal comma to settle it, and beside one 1.234 is in doubt.
    if _THOUSANDS.fullmatch(cell.text) and ("." in cell.text) == has_decimal_commas:
        whole, part = re.split("[,.]", cell.text)
        raise cell.error(f"{cell.text} is ambiguous: write {whole}{part}, or {cell.text}0 for the decimal")
    text = cell.text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell.text) else cell.text
    return f"({text[:-1]})/100" if text.endswith("%") else text


def _is_number(text: str, names: Collection[str]) -> bool:
    try:
        number = exact_number(text)
    except InputError:
        return False
    return not isinstance(number, Term) or (number.sort.is_numeric and all(free.name in names for free in number.free))


def read_table(path: Path, names: Collection[str] = ()) -> list[list[str]]:
    """Rows of plain notation, in which formulas may use `names`. A table of words alone holds labels."""
    rows = _cells(path)
    cells = [cell for row in rows for cell in row]
    commas = any(_DECIMAL_COMMA.fullmatch(cell.text) and not _THOUSANDS.fullmatch(cell.text) for cell in cells)
    texts = {cell: _respelled(cell, commas) for cell in cells}
    if not all(cell.text.isidentifier() for cell in cells):
        for cell in cells:
            if not _is_number(texts[cell], names):
                raise cell.error(f"`{cell.text[:40]}` is not a number; a table holds numbers alone, with no headings")
    for row in rows:
        if len(row) != len(rows[0]):
            raise row[-1].error(f"this row has {len(row)} cell(s), and row {rows[0][0].row} has {len(rows[0])}")
    return [[texts[cell] for cell in row] for row in rows]
