"""A chain as the sketches of its lines, and an edit of it as tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from ...language.errors import InputError
from ...readers.latex.document.scopes import LOGARITHMS
from ...readers.latex.paper import Chain
from ...readers.latex.prose.vocabulary import OTHER_ARITHMETIC
from ...readers.latex.relations import Relation
from ...readers.latex.syntax.cleaning import clean
from ...readers.latex.syntax.displays import Statement
from ...readers.latex.tex.tokens import Token, read_source, tokenize
from .edits import Edit, Piece
from .parts import Part, Span
from .sketches import Sketcher, Usage, parsed
from .trials import Trials

_CONTRADICTION = re.compile(r"contradict|contrary|absurd|impossible")
_NEARBY_LINES = 5
DIRECTIONS = {"=": 0, "\\le": 1, "<": 1, "\\ge": -1, ">": -1}


@dataclass(frozen=True)
class Splice:
    span: Span
    pieces: tuple[Piece, ...]

    def applied(self, statement: Statement) -> Statement:
        tokens, (start, end) = statement.tokens, self.span
        new: list[Token] = []
        for piece in self.pieces:
            made = (
                [tokens[start].saying(each.text) for each in clean(tokenize(piece))] if isinstance(piece, str) else []
            )
            new += made if isinstance(piece, str) else tokens[slice(*piece)]
        relations = [at + (len(new) - end + start) * (at >= end) for at in statement.relations]
        return replace(statement, tokens=[*tokens[:start], *new, *tokens[end:]], relations=relations)


def source_text(file: str) -> str:
    try:
        return read_source(Path(file))
    except InputError:  # it has gone since it was read
        return ""


def side_spans(statement: Statement) -> list[Span]:
    return [(start + 1, end) for start, end in pairwise([-1, *statement.relations, len(statement.tokens)])]


class Lines:
    """Link `n` relates line `n` to line `n + 1`. A line that does not parse has no sketch."""

    def __init__(self, chain: Chain) -> None:
        assert chain.written is not None
        self.chain, self.written, self.statement = chain, chain.written, chain.written.statement
        tokens = self.statement.tokens
        self.texts = [token.text for token in tokens]
        self.relations: dict[int, Relation] = dict(zip(self.written.links, chain.relations, strict=True))
        self.directions = [DIRECTIONS.get(self.texts[at]) for at in self.statement.relations]
        formulas = [parsed(tokens, span) for span in side_spans(self.statement)]
        if self.statement.is_cut:
            formulas[-1] = None
        self.usage = replace(Usage.of(filter(None, formulas)), own=frozenset(self.written.display.context.own))
        self.sketches: list[Part | None] = []
        self.guessed: set[int] = set()  # the lines that could as well be read otherwise
        for formula in formulas:
            sketcher = Sketcher(tokens, self.usage)
            sketch = sketcher.sketch(formula) if formula else None
            self.sketches.append(None if sketch is None or _has_dots(sketch) else sketch)
            self.guessed |= {len(self.sketches) - 1} if sketcher.is_guess else set()

    def _words(self, first: int) -> set[str]:
        """From that line, or from just before the display, to just after it."""
        display = self.written.display
        first = max(min(first, display.place.line - _NEARBY_LINES) - 1, 0)
        lines = source_text(self.chain.start.file).split("\n")[first : display.end.line + _NEARBY_LINES]
        return set(re.findall(r"[a-z]+", " ".join(lines).lower()))

    @cached_property
    def is_by_contradiction(self) -> bool:
        """The word often follows the display, where the reader's context does not look."""
        start, frames = self.chain.start, self.written.display.frames
        proofs = (frame.place.line for frame in frames if frame.kind == "proof" and frame.place.file == start.file)
        return any(map(_CONTRADICTION.match, self._words(min(proofs, default=start.line))))

    def is_claimed(self, n: int) -> bool:
        """Whether the link is meant as it stands, and not in another arithmetic or to an unknown base."""
        is_modular = not self._words(self.chain.start.line).isdisjoint({"pmod", "bmod", *OTHER_ARITHMETIC})
        has_own_base = LOGARITHMS in self.written.display.context.reservations and any(
            token.text.endswith("log") for token in self.statement.tokens
        )
        return not has_own_base and (not is_modular or bool(self.directions[n]))

    def is_plain(self, n: int) -> bool:
        """Whether it is claimed, under no premise and not for a contradiction."""
        return self.is_claimed(n) and not self.statement.premise and not self.is_by_contradiction

    def link(self, n: int) -> tuple[Part, int, Part] | None:
        if not 0 <= n < len(self.directions):
            return None
        left, direction, right = self.sketches[n], self.directions[n], self.sketches[n + 1]
        return None if left is None or direction is None or right is None else (left, direction, right)

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Each two lines that the chain relates, with the direction."""
        for first in range(len(self.directions)):
            seen: set[int] = set()
            for last in range(first, len(self.directions)):
                if (direction := self.directions[last]) is None or -direction in seen - {0}:
                    break
                seen.add(direction)
                if self.sketches[first] and self.sketches[last + 1]:
                    yield first, sum(seen), last + 1

    def splice(self, edit: Edit) -> Splice | None:
        """The edit with as few brackets as make it mean what its sketch does."""
        if edit.is_turn:
            return Splice(edit.span, edit.pieces)
        trials = Trials([edit.sketch])
        for before, after in (("", ""), ("{", "}"), ("(", ")"), ("{(", ")}")):
            pieces: Sequence[Piece] = [piece for piece in (before, *edit.pieces, after) if piece]
            splice = Splice(edit.span, tuple(pieces))
            edited = splice.applied(self.statement)
            formula = parsed(edited.tokens, side_spans(edited)[edit.line])
            if formula and not _has_loose_script(
                edited.tokens, edit.span[0], len(edited.tokens) - len(self.texts), edit
            ):
                sketch = Sketcher(edited.tokens, self.usage).sketch(formula)
                if sketch.key == edit.sketch.key or trials.signature(sketch) == trials.signature(edit.sketch) != b"":
                    return splice
        return None


def _has_dots(part: Part) -> bool:
    """As terms or factors. Among arguments they do no harm."""
    return part.text.startswith("\\dots") or (part.op != "unknown" and any(map(_has_dots, part.args)))


def _has_loose_script(tokens: Sequence[Token], start: int, growth: int, edit: Edit) -> bool:
    """Several tokens where a script without braces had one."""
    is_script = start > 0 and tokens[start - 1].text in ("^", "_") and edit.span[1] - start == 1
    return is_script and growth > 0 and tokens[start].text != "{"
