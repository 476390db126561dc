"""A display as rows of cells, each row with its labels and its tag."""

import re
from dataclasses import dataclass, field

from ...readers.latex.tex.tokens import Stream, Token
from .formulas import pass_row_end
from .source import CHANGE

_INNER = re.compile(r"\\(begin|end)\{(split|aligned|gathered|multlined)\}")
_ONE_NUMBER = ("equation", "multline", "dmath", "displaymath")


@dataclass
class Row:
    cells: list[list[Token]] = field(default_factory=lambda: [[]])
    labels: list[str] = field(default_factory=list)
    changes: list[Token] = field(default_factory=list)
    tag: list[Token] | None = None
    is_numbered: bool = True
    before: list[Token] = field(default_factory=list)  # the words of an `\intertext`

    @property
    def is_empty(self) -> bool:
        return all(token.text == " " for cell in self.cells for token in cell)


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """The rows of a `split` that fills its display are the display's."""
    ends = [at for at, token in enumerate(tokens) if _INNER.fullmatch(token.text)]
    if len(ends) != 2:
        return tokens
    outside = (*tokens[: ends[0]], *tokens[ends[1] + 1 :])
    if not all(re.match(r"[ .,]|\\(label|nonumber|notag|change )", token.text) for token in outside):
        return tokens
    inside = Stream(tokens[ends[0] + 1 : ends[1]])
    if [token.text for token in inside.waiting[:-4:-2]] == ["[", "]"]:
        inside.optional()
    return [*tokens[: ends[0]], *inside, *tokens[ends[1] + 1 :]]


def rows_of(environment: str, tokens: list[Token]) -> list[Row]:
    name = environment.removesuffix("*")
    stream = Stream(_unwrapped(tokens) if name in _ONE_NUMBER else tokens)
    if name.endswith(("alignat", "IEEEeqnarray")):
        stream.optional()
        stream.argument()
    is_numbered = environment == name != "displaymath"
    rows, depth = [Row(is_numbered=is_numbered)], 0
    for token in stream:
        text, row = token.text, rows[-1]
        depth += (text == "{" or text.startswith("\\begin{")) - (text == "}" or text.startswith("\\end{"))
        if text.startswith("\\label{"):
            row.labels.append(text[7:-1])
        elif text == CHANGE:
            row.changes.append(token)
        elif text in ("\\nonumber", "\\notag", "\\IEEEnonumber", "\\IEEEyesnumber"):
            row.is_numbered = text == "\\IEEEyesnumber"
        elif text == "\\tag":
            row.tag = stream.argument()
        elif text in ("\\intertext", "\\shortintertext"):
            row.before += stream.argument()
        elif depth == 0 and text in ("\\\\", "\\cr"):
            pass_row_end(stream)
            rows.append(Row(is_numbered=is_numbered))
        elif depth == 0 and text == "&":
            row.cells.append([])
        else:
            row.cells[-1].append(token)
    if name in _ONE_NUMBER:
        last = next((row for row in reversed(rows) if not row.is_empty), rows[0])
        labels, tag = [label for row in rows for label in row.labels], next((row.tag for row in rows if row.tag), None)
        is_numbered = all(row.is_numbered for row in rows)
        for row in rows:
            row.labels, row.tag, row.is_numbered = (labels, tag, is_numbered) if row is last else ([], None, False)
    if name.endswith("eqnarray"):  # its relation has a column of its own
        for row in rows:
            row.cells[1:3] = [[token for cell in row.cells[1:3] for token in cell]] * (len(row.cells) > 1)
    return rows
