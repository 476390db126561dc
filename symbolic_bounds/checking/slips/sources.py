"""An edit of a formula's tokens as an edit of the author's own source, with their macros and spacing."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from ...language.errors import Place
from ...readers.latex.tex import symbols
from ...readers.latex.tex.tokens import Token
from ..findings import Fix
from .lines import Splice, source_text
from .parts import Span

_PIECE = re.compile(r"\\[A-Za-z@]+\*?|\\.|.", re.DOTALL)
_SIZED = re.compile(r"\\(m?left|m?right|[Bb]igg?[lr]?)\s*$")
_SIZE = re.compile(r"\\(m?left|m?right|[Bb]igg?[lr]?)")
_COMMAND_AT_END = re.compile(r"\\[A-Za-z@]+$")
_LONGEST_CONTEXT = 48  # characters
_SHORTEST_CONTEXT = 4


@lru_cache(maxsize=4)
def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _is_balanced(text: str) -> bool:
    pieces = _PIECE.findall(text)
    for opener, closer in (("{", "}"), ("\\left", "\\right")):
        depths = list(accumulate((piece == opener) - (piece == closer) for piece in pieces))
        if depths and (min(depths) < 0 or depths[-1]):
            return False
    return True


def _joined(pieces: Iterable[str]) -> str:
    text = ""
    for piece in pieces:
        text += " " + piece if piece[:1].isalpha() and _COMMAND_AT_END.search(text) else piece
    return text


class Source:
    """A macro's body stands at the place of its use, so only what is whole in the source has a text."""

    def __init__(self, tokens: Sequence[Token], file: str) -> None:
        self.tokens, self.file = tokens, file
        self.text = source_text(file)
        self.starts = starts = _line_starts(self.text)
        # The expander puts braces of its own round an argument, so braces tell nothing.
        self.offsets = [
            starts[token.line - 1] + token.column - 1 if token.file == file and 0 < token.line < len(starts) else -1
            for token in tokens
        ]
        self.taken = sorted(
            offset for offset, token in zip(self.offsets, tokens, strict=True) if token.text not in "{}"
        )

    def _is_free(self, start: int, end: int) -> bool:
        """Whether no token of the formula stands there."""
        return bisect_left(self.taken, start) == bisect_left(self.taken, end)

    def _after(self, at: int) -> int:
        """The end of the character or command there, with the arguments that became no tokens of their own."""
        piece = _PIECE.match(self.text, at)
        end = piece.end() if piece else at
        if piece and _SIZE.fullmatch(piece[0]):
            return self._after(end + len(self.text[end : end + 9]) - len(self.text[end : end + 9].lstrip()))
        while piece and len(piece[0]) > 2:
            argument = re.compile(r"\s*(\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9])").match(self.text, end)
            if not argument or not self._is_free(end, argument.end()):
                break
            end = argument.end()
        return end

    def extent(self, span: Span) -> Span | None:
        """In characters."""
        own = [self.offsets[at] for at in range(*span) if self.tokens[at].text not in "{}"]
        if not own or min(own) < 0:
            return None
        start, end = min(own), self._after(max(own))
        if sized := _SIZED.search(self.text, max(start - 10, 0), start):
            start = sized.start()
        for _ in range(8):  # the braces of a macro's argument
            if _is_balanced(self.text[start:end]) or not (brace := re.compile(r"\s*\}").match(self.text, end)):
                break
            end = brace.end()
        is_whole = bisect_left(self.taken, end) - bisect_left(self.taken, start) == len(own)
        return (start, end) if is_whole and _is_balanced(self.text[start:end]) else None

    def _swapped(self, pieces: Sequence[Span]) -> tuple[Span, str] | None:
        """Two parts change places, and what stands between them stays."""
        second, first = self.extent(pieces[0]), self.extent(pieces[2])
        if not (first and second and first[1] <= second[0]):
            return None
        texts = (self.text[slice(*each)] for each in (second, (first[1], second[0]), first))
        return (first[0], second[1]), _joined(texts)

    def _replacement(self, splice: Splice) -> tuple[Span, str] | None:
        spans = [piece for piece in splice.pieces if not isinstance(piece, str)]
        if len(spans) == len(splice.pieces) == 3 and spans[2][1] == spans[1][0] and spans[1][1] == spans[0][0]:
            return self._swapped(spans)
        extent, texts = self.extent(splice.span), []
        for piece in splice.pieces:
            if isinstance(piece, str):
                texts.append(self._spelt(piece))
            elif own := self.extent(piece):
                texts.append(self.text[slice(*own)])
            else:
                return None
        return extent and (extent, _joined(texts))

    def _spelt(self, latex: str) -> str:
        """A relation as this author writes it."""
        for long in ("\\leqslant", "\\geqslant", "\\leq", "\\geq") if latex in ("\\le", "\\ge") else ():
            if long in self.text:
                return latex + long[3:]
        return latex

    def _is_bare_argument(self, start: int, token: int) -> bool:
        """Whether a command before it, of which no token is left as it was, may be taking it without braces."""
        command = _COMMAND_AT_END.search(self.text[max(start - 40, 0) : start].rstrip())
        if command is None or symbols.is_standard(command[0]) or command[0] in symbols.INVISIBLE:
            return False
        return command[0] not in symbols.SYNONYMS and (token == 0 or self.tokens[token - 1].text in symbols.OPENERS)

    def fix(self, splice: Splice, around: Sequence[Span] = ()) -> Fix | None:
        """`around` are the parts that hold the edit, innermost first. One of them is quoted with it."""
        if (found := self._replacement(splice)) is None:
            return None
        (start, end), new = found
        if self._is_bare_argument(start, splice.span[0]):
            return None
        before, after = self.text[max(start - 40, 0) : start], self.text[end : end + 1]
        new = _joined((before, new, after))[len(before) : -len(after) or None]
        old = self.text[start:end]
        if "\n" in old:
            return self._on_one_line(start, old, new)
        low, high = start, end
        for extent in filter(None, map(self.extent, around)):
            extent = min(extent[0], start), max(extent[1], end)
            wider = self.text[slice(*extent)]
            if high - low >= _SHORTEST_CONTEXT and new and _is_balanced(old) and high - low > end - start:
                break
            if "\n" not in wider and len(wider) <= _LONGEST_CONTEXT:
                low, high = extent
        if high - low < _SHORTEST_CONTEXT and old in ("+", "-"):  # its term is too long, so the start of that
            following = re.compile(r" *(\\[A-Za-z]+|[A-Za-z0-9(]){1,3}").match(self.text, end)
            high = following.end() if following else high
        return self._placed(low, self.text[low:high], self.text[low:start] + new + self.text[end:high])

    def _on_one_line(self, start: int, old: str, new: str) -> Fix | None:
        olds, news = old.split("\n"), new.split("\n")
        changed = [n for n, (was, now) in enumerate(zip(olds, news, strict=False)) if was != now]
        if len(olds) != len(news) or len(changed) != 1 or not olds[changed[0]]:
            return None
        return self._placed(
            start + sum(len(each) + 1 for each in olds[: changed[0]]), olds[changed[0]], news[changed[0]]
        )

    def _placed(self, start: int, old: str, new: str) -> Fix | None:
        line = bisect_left(self.starts, start + 1)
        is_plain = "\n" not in new and "%" not in old + new and old.count("&") == new.count("&")
        return Fix(Place(self.file, line, start - self.starts[line - 1] + 1), old, new) if is_plain else None
