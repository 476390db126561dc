"""The parts of a sentence as boxes, and as plain text."""

from collections.abc import Callable, Iterable

from ...language.display import opened
from ...language.plain import to_plain
from ...language.sorts import PROPOSITION
from ...language.terms import Term
from ..typeset.boxes import Glyph, Row
from ..typeset.setter import AT_RELATION
from ..typeset.symbols import sign
from .prose import Binding, Code, Link, Part, Symbols


def _sides(binding: Binding) -> tuple[Term, Term]:
    """A function is given by its value at a point."""
    name, value = binding.name, binding.value
    while value.op == "lam" and name.sort.kind == "function":
        point, (value,) = opened([value], [name])
        # The fact's own spaces are abstract, so its name is applied at the sort that stood for them.
        head = name if name.op != "var" else Term("var", (), (name.name, binding.value.sort), name.hint)
        name = Term("app", (head, point))
    return name, value


def binding_row(binding: Binding, row: Callable[[Term], Row]) -> Row:
    name, value = _sides(binding)
    equals = (
        sign(r"\iff") if value.sort == PROPOSITION else (Glyph(":=", ":=", "rel"),) if binding.defines else sign("=")
    )
    return (*row(name), AT_RELATION, *equals, *row(value))


def plain_text(parts: Iterable[Part]) -> str:
    return "".join(map(_plain, parts)).strip()


def _plain(part: Part) -> str:
    if isinstance(part, Binding):
        name, value = _sides(part)
        equals = "means" if value.sort == PROPOSITION else ":=" if part.defines else "="
        return f"{to_plain(name)} {equals} {to_plain(value)}"
    if isinstance(part, Code | Link):
        return part.text
    return part.plain if isinstance(part, Symbols) else part if isinstance(part, str) else to_plain(part)
