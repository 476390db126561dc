"""The `% sb:` comments, in a paper or in a file beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from ....language.errors import InputError, Place
from .tokens import BAD_BYTE, NOT_UTF8, Token, read_source, tokenize

_WITH_TEXT = ("given", "let", "by", "read", "proof of", "log base")
_ALONE = ("assume", "define", "skip", "reset")
QUOTING = ' % the text says "'  # after an answer: a hypothesis that someone has read off the text
_KEYWORD = re.compile(r"\s*(proof\s+of|log\s+base|[A-Za-z]*)\s*:?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Directive:
    keyword: str
    text: str
    place: Place  # of the text
    quote: str = ""  # of an answer


def parse_directive(comment: Token) -> Directive:
    written = comment.text[1:].replace("\xa0", " ")  # as a line pasted from a web page has them
    found = _KEYWORD.match(written)
    assert found is not None
    keyword, text = " ".join(found[1].lower().split()), written[found.end() :].split(" %")[0].strip()
    if keyword not in (*_WITH_TEXT, *_ALONE):
        known = (*_WITH_TEXT, *_ALONE)
        two_words = " ".join(written.lower().split()[:2])
        close = get_close_matches(keyword, known, 1, 0.5) or get_close_matches(two_words, known, 1, 0.5)
        advice = f"did you mean `{close[0]}`?" if close else f"the directives are {', '.join(known)}"
        raise InputError(f"`sb: {keyword or written}` is no directive: {advice}", comment.place)
    if keyword in _WITH_TEXT and not text:
        raise InputError(f"`sb: {keyword}` needs something after it", comment.place)
    if keyword in ("given", "let", "read") and BAD_BYTE in text:
        raise InputError(f"this directive cannot be read, since {NOT_UTF8}", comment.place)
    if keyword == "assume" and re.search(r"[<>=≤≥]|\\[lg]e", text):
        raise InputError("`sb: assume` marks the step on its line: write `sb: given` for a hypothesis", comment.place)
    quote = written.partition(QUOTING)[2].removesuffix('"')
    return Directive(keyword, text, Place(comment.file, comment.line, comment.column + found.end()), quote)


@dataclass
class Annotations:
    """Directives from a separate file: for the whole paper, for a line of a source, or for a label."""

    everywhere: list[Token] = field(default_factory=list)
    at_line: dict[tuple[str, int], list[Token]] = field(default_factory=dict)
    at_label: dict[str, list[Token]] = field(default_factory=dict)
    lines_of: dict[Place, tuple[str, int]] = field(default_factory=dict)  # the source line that each one stands on

    def insert(self, tokens: Iterator[Token], path: Path, lines: int) -> Iterator[Token]:
        """Puts each directive for this file at the start of its line."""
        mine = [
            key for key in self.at_line if not key[0] or path.match(key[0]) or path.resolve() == Path(key[0]).resolve()
        ]
        placed = [(key[1], self.at_line.pop(key)) for key in sorted(mine, key=lambda key: -key[1]) if key[1] <= lines]
        return self._merged(tokens, placed) if placed else tokens

    def _merged(self, tokens: Iterator[Token], mine: list[tuple[int, list[Token]]]) -> Iterator[Token]:
        for token in tokens:
            while mine and mine[-1][0] <= token.line:
                line, comments = mine.pop()
                for comment in comments:
                    self.lines_of[comment.place] = (token.file, line)
                    yield comment
            yield token

    def require_all_used(self) -> None:
        for where, comments in (*self.at_line.items(), *self.at_label.items()):
            what = f"label `{where}`" if isinstance(where, str) else f"line {where[1]} of {where[0] or 'the paper'}"
            raise InputError(f"there is no {what}", comments[0].place)


def read_annotations(path: Path | None) -> Annotations:
    """Each line is `[FILE:LINE: | LINE: | LABEL:] % sb: DIRECTIVE`, a bare directive, or a `%` comment."""
    annotations = Annotations()
    for number, line in enumerate(read_source(path).split("\n") if path else (), 1):
        where, percent, rest = line.partition("%")
        comments = tokenize(percent + rest, str(path), number, len(where) + 1)
        where = where.strip().removesuffix(":").strip()
        if not comments:
            annotations.everywhere += [Token("%" + line.strip(), str(path), number, 1)] if where else []
        elif not where:
            annotations.everywhere += comments
        elif found := re.fullmatch(r"(?:(.+\.\w+):)?([0-9]{1,9})(?::[0-9]+)?", where):
            annotations.at_line.setdefault((found[1] or "", int(found[2])), []).extend(comments)
        else:
            annotations.at_label.setdefault(where, []).extend(comments)
    return annotations
