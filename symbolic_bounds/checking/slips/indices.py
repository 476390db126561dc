"""An index that comes from nowhere, inside a sum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .edits import Change, Edit
from .parts import BINDERS, NOWHERE, Part, Path

_INDEX_LETTERS = frozenset("ijklrst")


def _free(part: Part, path: Path = (), bound: frozenset[str] = frozenset()) -> Iterator[tuple[Path, Part]]:
    if part.op == "name" and part.text not in bound:
        yield path, part
    for position, arg in enumerate(part.args):
        is_inside = part.op in BINDERS and position < 2
        yield from _free(arg, (*path, position), bound | {part.args[1].text} if is_inside else bound)


def stray_indices(line: int, sketch: Part, others: Sequence[Part]) -> Iterator[Edit]:
    """A subscript is free once in the whole chain. Each edit makes it the index of a sum around it.

    That index must be missing from the sum's terms, or be the subscript of that letter elsewhere.
    """
    names = [name.text for each in (sketch, *others) for _, name in _free(each)]
    written = {part.key for each in (sketch, *others) for _, part in each.walk()}
    for path, name in _free(sketch):
        around = sketch.along(path)[:-1]
        is_subscript = around and around[-1].op == "unknown" and "(" not in around[-1].text
        if not (is_subscript and name.text in _INDEX_LETTERS and names.count(name.text) == 1):
            continue
        for total, position in zip(around, path, strict=True):
            if total.op in ("fold", "over") and total.text in ("sum", "prod") and position == 0:
                body, index = total.args[:2]
                is_missing = all(part.key != index.key for _, part in body.walk())
                if index.span != NOWHERE and (is_missing or around[-1].replaced(path[-1:], index).key in written):
                    yield Edit(Change.INDEX, line, sketch.replaced(path, index), name.span, (index.span,), path)
