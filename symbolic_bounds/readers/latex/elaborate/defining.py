"""Which scripts of a defined name are its parameters: the k of `a_k = 2k`, and both of `d_{ij} = x_i - x_j`."""

from __future__ import annotations

from collections.abc import Sequence

from ....language.sorts import INTEGER, REAL, Sort
from ....language.terms import variable
from ...syntax import Syntax, name
from ..syntax.hypotheses import Entry
from ..syntax.indices import family_of, is_wrapped, parted
from ..syntax.names import bound_in, mentions, name_of
from .builder import LatexBuilder

_INDEX_LETTERS = tuple("ijklmnst")


def indexed_head(
    builder: LatexBuilder, entry: Entry, head: Syntax, others: Sequence[Entry]
) -> tuple[Syntax, tuple[Syntax, ...], Sort] | None:
    """The stem, the indices and their sort, if the definition holds for all values of those."""
    if entry.is_instance or head is not entry.target:
        return None
    indices: tuple[Syntax, ...]
    if head.kind == "name":
        stem, _, letter = head.text.partition("_")
        stem_name, indices = name(stem, head.place), (name(letter, head.place),)
    else:
        stem_name, indices = parted(head)
    letters, is_counted = [name_of(each) for each in indices], builder.reading.sequences.get(family_of(head))
    if not letters or len(set(letters)) < len(letters) or any(map(is_wrapped, indices)):
        return None
    for index, letter in zip(indices, letters, strict=True):
        is_running = is_counted is not None and index.kind == "symbol" and letter.islower()
        if letter not in _INDEX_LETTERS and not (is_running and letter not in builder.reading.fixed):
            return None
        if builder.scope.names.get(letter, variable(letter, INTEGER)) != variable(letter, INTEGER):
            return None
        if letter in builder.reading.picked and not entry.is_comment:
            return None
        if not _shows(builder, entry.formula, letter, is_running=is_running):
            return None
    if not entry.is_comment and _is_one_of_several(entry, head, others):
        return None
    is_general = is_counted is False and not set(letters) <= set(_INDEX_LETTERS)
    return stem_name, indices, REAL if is_general else INTEGER


def _shows(builder: LatexBuilder, body: Syntax, letter: str, *, is_running: bool) -> bool:
    """Whether the body depends on the letter, other than through a name that has it as a mere label."""
    if letter in bound_in(body):
        return False
    scripted = [part for part in body.walk() if part.kind == "script" and name_of(part.parts[0])]
    labels = {id(each) for part in scripted for each in (part.parts[1], *parted(part)[1])}
    if any(name_of(part) == letter and id(part) not in labels for part in body.walk()):
        return True
    indexed = [part for part in scripted if letter in mentions(*parted(part)[1])]
    return any(
        is_running or family_of(part) in builder.reading.sequences or builder.family(stem, len(indices)) is not None
        for part in indexed
        for stem, indices in [parted(part)]
    )


def _is_one_of_several(entry: Entry, head: Syntax, others: Sequence[Entry]) -> bool:
    """After `a_i = 1 + i` and `a_j = 2j`, each is about its own index."""
    family, letters = family_of(head), parted(head)[1]
    rivals = (each.target for each in others if each is not entry and each.target and not each.is_instance)
    return bool(family) and any(
        family_of(each) == family and parted(each)[1] != letters and all(map(name_of, parted(each)[1]))
        for each in rivals
    )
