"""TeX source as tokens that remember their place."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...language.errors import InputError, Place

MAX_FILE_BYTES = 20_000_000
_TOKEN = re.compile(
    r"(?P<verbatim>\\begin\s*\{(?P<environment>verbatim|Verbatim|comment|lstlisting|minted|filecontents)\*?\}"
    r"(?s:.*?)(?:\\end\s*\{(?P=environment)\*?\}|\Z)"
    r"|\\verb\*?(?P<fence>[^A-Za-z\s*]).*?(?P=fence)|\\(?:url|href)\{[^{}\n]*\})"
    r"|(?P<comment>%.*\n?)"
    r"|(?P<space>\s+)"
    r"|\\[A-Za-z@]+|\\[^\n]|#+[1-9]|[A-Za-z]+|."
)
_DIRECTIVE = re.compile(r"%+\s*sb\s*:\s*(.*)", re.IGNORECASE)


class Token(NamedTuple):
    """A command, a run of letters, one other character, a space, or `%` and the text of an `sb:` comment."""

    text: str
    file: str = ""
    line: int = 0
    column: int = 0

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column)

    def saying(self, text: str) -> "Token":
        return Token(text, self.file, self.line, self.column)


def read_source(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"a source file may have at most {MAX_FILE_BYTES} bytes", Place(str(path)))
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            text = path.read_text(encoding="latin-1")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Place(str(path))) from None
    if "\0" in text:
        raise InputError("this is not a UTF-8 or Latin-1 text file", Place(str(path)))
    return text


def tokenize(text: str, file: str = "", line: int = 1, column: int = 1) -> list[Token]:
    tokens: list[Token] = []
    line_start = 1 - column
    for found in _TOKEN.finditer(text):
        piece, kind, start = found[0], found.lastgroup, found.start()
        if kind is None:
            tokens.append(Token(piece, file, line, start - line_start + 1))
            continue
        breaks = piece.count("\n")
        if kind == "space":
            is_paragraph = breaks > (start != line_start)
            tokens.append(Token("\\par" if is_paragraph else " ", file, line, start - line_start + 1))
        elif kind == "comment" and (directive := _DIRECTIVE.match(piece)):
            tokens.append(Token("%" + directive[1].rstrip(), file, line, start - line_start + directive.start(1) + 1))
        if breaks:
            line, line_start = line + breaks, start + piece.rindex("\n") + 1
    return tokens


def is_word(text: str) -> bool:
    return text.isalpha() and text.isascii()


def joined(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens if token.text[0] != "%").strip()


class Stream:
    """Tokens, read from the front, with TeX's ways of taking an argument."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self.waiting = list(reversed(tokens))

    def __iter__(self) -> Iterator[Token]:
        while self.waiting:
            yield self.waiting.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self.waiting.extend(reversed(tokens))

    def peek(self) -> str:
        """The next text that is no space or comment."""
        for token in reversed(self.waiting):
            if token.text[0] not in " %":
                return token.text
        return ""

    def next(self) -> Token | None:
        """Takes what `peek` shows. Comments on the way stay in the stream."""
        comments = []
        while self.waiting and self.waiting[-1].text[0] in " %":
            if (passed := self.waiting.pop()).text != " ":
                comments.append(passed)
        token = self.waiting.pop() if self.waiting else None
        self.push(comments)
        return token

    def take(self, text: str) -> bool:
        return self.peek() == text and self.next() is not None

    def until(self, closer: str, opener: str = "") -> list[Token]:
        """Up to a closer outside braces, which is dropped; or to the end."""
        taken, braces, inner = [], 0, 0
        for token in self:
            if braces == 0 and token.text == closer:
                if inner == 0:
                    break
                inner -= 1
            inner += braces == 0 and token.text == opener
            braces += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        """A group without its braces, or one character or command."""
        if self.peek() == "}" or (token := self.next()) is None:
            return []
        if token.text == "{":
            return self.until("}")
        if len(token.text) > 1 and is_word(token.text):
            self.waiting.append(Token(token.text[1:], token.file, token.line, token.column + 1))
            return [token.saying(token.text[0])]
        return [token]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None
