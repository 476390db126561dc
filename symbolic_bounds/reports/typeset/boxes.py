"""A formula as TeX sees it: a flat row of items. Brackets are items too, so a line can break between them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TypeAlias

DISPLAY, TEXT, SCRIPT, SCRIPT_OF_SCRIPT = range(4)  # TeX's styles
STRETCHED = 5  # the size of a bracket that is taller than \Bigg


@dataclass(frozen=True)
class Item:
    marked: bool = field(default=False, kw_only=True)


Row: TypeAlias = tuple[Item, ...]


@dataclass(frozen=True)
class Glyph(Item):
    """`kind` is TeX's class (ord, op, bin, rel, punct), or `words` for prose and `large` for a sum or integral sign."""

    tex: str
    text: str
    kind: str = "ord"
    italic: bool = False


@dataclass(frozen=True)
class Bracket(Item):
    shape: str
    opens: bool
    size: int = 0  # 1 to 4 are \big to \Bigg


@dataclass(frozen=True)
class Space(Item):
    tex: str
    width: float


@dataclass(frozen=True)
class Break(Item):
    """A place where a line may end. Between factors the next line starts with a multiplication sign."""

    cost: float
    between_factors: bool = False


@dataclass(frozen=True)
class Over(Item):
    top: Row
    bottom: Row
    ruled: bool = True  # a fraction, or else a binomial coefficient


@dataclass(frozen=True)
class Root(Item):
    body: Row


@dataclass(frozen=True)
class Scripts(Item):
    base: Item
    sub: Row = ()
    sup: Row = ()
    limits: bool = False  # above and below, in a display


@dataclass(frozen=True)
class Group(Item):
    """`body` in braces after `command`, which may be an accent that looks like `accent`."""

    body: Row
    command: str = ""
    accent: str = ""


@dataclass(frozen=True)
class Spelled(Item):
    """A user's macro, which is taken to look like `body`."""

    tex: str
    body: Row


@dataclass(frozen=True)
class Cases(Item):
    rows: tuple[tuple[Row, Row], ...]


@dataclass(frozen=True)
class Grid(Item):
    """A matrix, in round brackets."""

    rows: tuple[tuple[Row, ...], ...]


PRIME = Glyph("'", "′")
THIN = Space(r"\,", 1.7)
COMMA = Glyph(",", ",", "punct")
TIMES = Glyph(r"\times", "×", "bin")


def marked(row: Row) -> Row:
    return tuple(replace(item, marked=True) for item in row)


def joined(rows: list[Row], between: Row) -> Row:
    return tuple(item for index, row in enumerate(rows) for item in (*(between if index else ()), *row))


def scripted(row: Row, sub: Row = (), sup: Row = (), limits: bool = False) -> Row:
    """Scripts on a row's last item. A second subscript joins the first, and a second superscript goes outside."""
    *before, last = row or (Group(()),)
    if isinstance(last, Scripts) and not (sup and last.sup):
        sub = (*last.sub, COMMA, *sub) if last.sub and sub else last.sub or sub
        if last.marked == all(item.marked for item in (*sub, *sup)) or not last.marked:
            return (*before, replace(last, sub=sub, sup=last.sup or sup))
        base = replace(last.base, marked=True)
        return (*before, Scripts(base, marked(sub), marked(last.sup) or sup, last.limits))
    return (*before, Scripts(Group((last,)) if isinstance(last, Scripts) else last, sub, sup, limits))


def nucleus(item: Item) -> Item:
    return item.base if isinstance(item, Scripts) else item


def nesting(item: Item) -> int:
    """How an item changes the depth of brackets."""
    core = nucleus(item)
    return (1 if core.opens else -1) if isinstance(core, Bracket) else 0
