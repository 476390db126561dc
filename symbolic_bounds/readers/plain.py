"""Claims and terms in plain notation. docs/notation.md describes it; nothing is ever evaluated as Python."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..language.errors import InputError, Place
from ..language.sorts import INTEGER
from ..language.statements import Step, lone_claim
from ..language.terms import Term
from .building import Builder
from .declarations import apply_declarations, build_hypothesis, build_statement, declare, free_indices, note_families
from .plain_grammar import parse_plain
from .scope import Scope, distinct_variants
from .syntax import Syntax

_QUOTED = 60  # characters of the text that an error repeats


def read_claim(claim: str, given: Sequence[str] = (), *, id: str = "claim", place: Place | None = None) -> Step:
    """A claim with its hypotheses and declarations, in any order. A chain is the conjunction of its links."""
    with _placed([claim, *given], place):
        written, scope, hypotheses = _read(claim, given)
        return lone_claim(id, hypotheses, build_statement(scope, written), place)


def read_term(text: str, given: Sequence[str] = ()) -> Term:
    """A value or a statement, with the names that `given` declares."""
    with _placed([text, *given], None):
        written, scope, _ = _read(text, given)
        return Builder(scope).term(written)


def _read(text: str, given: Sequence[str]) -> tuple[Syntax, Scope, list[Term]]:
    written, *stated = (parse_plain(each, Place("", number)) for number, each in enumerate([text, *given]))
    spellings = (part.text for each in (written, *stated) for part in each.walk() if part.kind == "name")
    scope = Scope(distinct=distinct_variants(spellings))
    others = apply_declarations(scope, stated, [written])
    note_families(scope, others)
    _declare_fixed_indices(scope, others)
    hypotheses = [part for each in others for part in build_hypothesis(scope, each)]
    for index in free_indices(scope, written):
        declare(scope, index, INTEGER)
    return written, scope, hypotheses


def _declare_fixed_indices(scope: Scope, hypotheses: Sequence[Syntax]) -> None:
    """Beside `n >= 1`, the hypothesis `a[n] > 0` is about that one n."""
    indices = [{index.text: index for index in free_indices(scope, each)} for each in hypotheses]
    if any(indices):
        for each, own in zip(hypotheses, indices, strict=True):
            free = {part.name for part in Builder(scope).term(each).free}.difference(map(scope.key, own))
            for index in (index for found in indices for index in found.values() if scope.key(index.text) in free):
                declare(scope, index, INTEGER)


@contextmanager
def _placed(texts: Sequence[str], place: Place | None) -> Iterator[None]:
    """While reading, an error's line is the number of its text; this turns that into words and a real place."""
    try:
        yield
    except InputError as error:
        number, column = (error.place.line, error.place.column) if error.place else (0, 1)
        start = max(0, column - 1 - _QUOTED // 2) if len(texts[number]) > _QUOTED else 0
        quoted = "..." * (start > 0) + texts[number][start : start + _QUOTED]
        quoted += "..." * (len(texts[number]) > start + _QUOTED)
        role = f"hypothesis {number}" if number else "claim"
        where = Place(place.file, place.line, column) if place and place.line else Place(role, 1, column)
        raise type(error)(f"{error.message} (column {column} of `{quoted}`)", where) from None
