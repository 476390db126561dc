"""Claims and terms in plain notation. docs/notation.md describes it; nothing is ever evaluated as Python."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..language.errors import InputError, Place
from ..language.signatures import RATES
from ..language.statements import Step, lone_claim
from ..language.terms import Term
from .building import Builder
from .declarations import apply_declarations, as_integers, build_statement, free_indices, generalise
from .plain_grammar import parse_plain
from .scope import Scope, distinct_variants
from .syntax import Syntax

_OF_RANDOM_ELEMENTS = ("entropy", "differential_entropy", "information", "sibson", "leakage")
_QUOTED = 60  # characters of the text that an error repeats


def read_claim(claim: str, given: Sequence[str] = (), *, id: str = "claim", place: Place | None = None) -> Step:
    """A claim with its hypotheses and declarations, in any order. A chain is the conjunction of its links."""
    with _placed([claim, *given], place):
        written, builder, stated = _read(claim, given)
        hypotheses = [part for parts in generalise(stated, builder.scope) for part in parts]
        terms = [build_statement(builder, written), *hypotheses]
        for name in (name for term in terms for name in _constants_in_slots(term)):
            if name.name not in builder.scope.names:
                raise written.error(f"`{name.name}` is not declared, so it is a constant: write `random({name.name})`")
        for growing in _growing(terms[0]):
            if (tied := next((each for each in hypotheses if _ties(each, growing)), None)) is not None:
                raise written.error(f"`{growing}` grows while other names stay fixed, so `{tied!r}` cannot hold")
        indices = set().union(*map(free_indices, terms))
        for index in sorted(indices, key=lambda each: each.name):
            if builder.scope.names.get(index.name) == index:
                raise written.error(f"`{index.name}` is declared real, and stands in an index: declare it `integer`")
        built, *hypotheses = (as_integers(term, indices) for term in terms)
        return lone_claim(id, hypotheses, built, place)


def _growing(claim: Term) -> list[str]:
    return [part.args[0].hint.name for part in claim.subterms() if part.op in RATES]


def _ties(hypothesis: Term, name: str) -> bool:
    """Whether it says more of a name than that it is large."""
    sides = hypothesis.args[::-1] if hypothesis.op in ("le", "lt") else hypothesis.args
    is_above = hypothesis.op in ("le", "lt", "ge", "gt") and sides[0].op == "var"
    return any(free.name == name for part in (sides[1:] if is_above else sides) for free in part.free)


def _constants_in_slots(term: Term) -> Iterator[Term]:
    """The names in each argument of an information term that does not depend on the outcome."""
    for measure in (part for part in term.subterms() if part.op in _OF_RANDOM_ELEMENTS):
        for value in (slot.args[0] for slot in measure.args if slot.op == "lam"):
            for entry in value.args if value.op == "tuple" else (value,):
                yield from () if entry.loose else sorted(entry.free, key=lambda name: name.name)


def read_term(text: str, given: Sequence[str] = ()) -> Term:
    """A value or a statement, with the names that `given` declares."""
    with _placed([text, *given], None):
        written, builder, _ = _read(text, given)
        built = builder.term(written)
        return as_integers(built, free_indices(built))


def _read(text: str, given: Sequence[str]) -> tuple[Syntax, Builder, list[Term]]:
    written, *stated = (parse_plain(each, Place("", number)) for number, each in enumerate([text, *given]))
    spellings = (part.text for each in (written, *stated) for part in each.walk() if part.kind == "name")
    builder = Builder(Scope(distinct=distinct_variants(spellings)))
    others = apply_declarations(builder.scope, stated, [written])
    return written, builder, [build_statement(builder, each) for each in others]


@contextmanager
def _placed(texts: Sequence[str], place: Place | None) -> Iterator[None]:
    """While reading, an error's line is the number of its text; this turns that into words and a real place."""
    try:
        try:
            yield
        except RecursionError:
            raise InputError("the formula is nested too deeply") from None
    except InputError as error:
        number, column = (error.place.line, error.place.column) if error.place else (0, 1)
        start = max(0, column - 1 - _QUOTED // 2) if len(texts[number]) > _QUOTED else 0
        quoted = "..." * (start > 0) + texts[number][start : start + _QUOTED]
        quoted += "..." * (len(texts[number]) > start + _QUOTED)
        role = f"hypothesis {number}" if number else "claim"
        where = Place(place.file, place.line, column) if place and place.line else Place(role, 1, column)
        raise type(error)(f"{error.message} (column {column} of `{quoted}`)", where) from None
