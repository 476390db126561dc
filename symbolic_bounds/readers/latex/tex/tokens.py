"""TeX source as tokens that remember their place."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ....language.errors import InputError, Place
from ...inputs import text_of

MAX_FILE_BYTES = 20_000_000
MAX_ARGUMENT = 1_000_000  # tokens
BAD_BYTE = "\ufffd"  # stands for bytes that are not UTF-8
NOT_UTF8 = "it has a byte that is not UTF-8: save the file as UTF-8"
END_OF_FILE = "\\end of file"
_TOKEN = re.compile(
    r"(?P<verbatim>\\(?:verb\*?|lstinline(?:\[[^]\n]*\])?(?![{[]))(?P<fence>[^A-Za-z\s*]).*?(?P=fence)"
    r"|\\(?:url|href|lstinline)\{[^{}\n]*\})"
    r"|(?P<comment>%.*\n?[ \t]*)"
    r"|(?P<space>\s+)"
    r"|\\[A-Za-z@]+|\\[^\n]|#+[1-9]|[A-Za-z]+|."
)
_DIRECTIVE = re.compile(r"%+\s*sb\s*:[ \t]*(.*)", re.IGNORECASE)


class Token(NamedTuple):
    """A command, a run of letters, one other character, a space, or `%` and the text of an `sb:` comment."""

    text: str
    file: str = ""
    line: int = 0
    column: int = 0
    doubt: str = ""  # why TeX may print something else here

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column)

    def saying(self, text: str) -> "Token":
        return Token(text, self.file, self.line, self.column, self.doubt)


def doubted(tokens: list[Token], doubt: str) -> list[Token]:
    return [token if token.doubt else token._replace(doubt=doubt) for token in tokens] if doubt else tokens


def doubt_of(tokens: Iterable[Token]) -> str:
    return next((token.doubt for token in tokens if token.doubt), "")


def read_source(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"a source file may have at most {MAX_FILE_BYTES:,} bytes", Place(str(path)))
        text = text_of(path)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Place(str(path))) from None
    if "\0" in text:
        raise InputError("this is not a UTF-8 text file: save it as UTF-8", Place(str(path)))
    return text


class Lexer:
    """Makes each token when it is asked for, so that what has been read can decide how to read on."""

    def __init__(self, text: str, file: str = "", line: int = 1, column: int = 1) -> None:
        self.text, self.file, self.line = text, file, line
        self._position, self._end, self._line_start, self._comment_end = 0, len(text), 1 - column, 0

    def next(self) -> Token | None:
        while found := _TOKEN.match(self.text, self._position, self._end):
            piece, kind, start = found[0], found.lastgroup, self._position
            line, column = self.line, start - self._line_start + 1
            if kind is None:
                self._position = found.end()
                return Token(piece, self.file, line, column)
            self._pass(piece)
            if kind == "space":
                is_paragraph = self.line - line > (start != self._comment_end)
                return Token("\\par" if is_paragraph else " ", self.file, line, column)
            if kind == "comment":
                self._comment_end = self._position
                if directive := _DIRECTIVE.match(piece):
                    return Token("%" + directive[1].rstrip(), self.file, line, column + directive.start(1))
        return None

    def verbatim(self, environment: str) -> str | None:
        """The characters up to the `\\end` of this environment, which is passed too. None if there is no end."""
        ending = re.compile(rf"\\end\s*\{{{re.escape(environment)}\}}|\Z").search(self.text, self._position)
        assert ending is not None
        inside = self.text[self._position : ending.start()]
        self._pass(inside + ending[0])
        return inside if ending[0] else None

    def holds(self, command: str) -> bool:
        return re.compile(re.escape(command) + "(?![A-Za-z])").search(self.text, self._position) is not None

    def stop_after(self, line: int) -> None:
        found = self.text.find("\n", self._position) if line >= self.line else self._position
        self._end = self._end if found < 0 else found

    def _pass(self, piece: str) -> None:
        if breaks := piece.count("\n"):
            self.line, self._line_start = self.line + breaks, self._position + piece.rindex("\n") + 1
        self._position += len(piece)


def tokenize(text: str, file: str = "", line: int = 1, column: int = 1) -> list[Token]:
    return list(iter(Lexer(text, file, line, column).next, None))


def is_word(text: str) -> bool:
    return text.isalpha() and text.isascii()


def is_command(text: str) -> bool:
    return text[:1] == "\\"


def swallows_space(text: str) -> bool:
    return is_command(text) and text[1:].replace("@", "a").removesuffix("\0").isalpha()


def joined(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens if token.text[0] != "%").strip()


class Stream:
    """Tokens, read from the front, with TeX's ways of taking an argument."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self.waiting = list(reversed(tokens))

    def more(self) -> Token | None:
        """The token after all that are waiting."""
        return None

    def pop(self) -> Token | None:
        return self.waiting.pop() if self.waiting else self.more()

    def __iter__(self) -> Iterator[Token]:
        waiting = self.waiting
        while token := (waiting.pop() if waiting else self.more()):
            yield token

    def push(self, tokens: Sequence[Token]) -> None:
        self.waiting.extend(reversed(tokens))

    def peek(self) -> str:
        """The next text that is no space or comment."""
        for token in reversed(self.waiting):
            if token.text[0] not in " %":
                return token.text
        while later := self.more():
            self.waiting.insert(0, later)
            if later.text[0] not in " %":
                return later.text
        return ""

    def next(self) -> Token | None:
        """Takes what `peek` shows. Comments on the way stay in the stream."""
        comments = []
        while (token := self.pop()) and token.text[0] in " %":
            if token.text != " ":
                comments.append(token)
        self.push(comments)
        return token

    def take(self, text: str) -> bool:
        return self.peek() == text and self.next() is not None

    def until(self, closer: str, opener: str = "") -> list[Token]:
        """Up to a closer outside braces, which is dropped; or to the end of the group or the file."""
        taken: list[Token] = []
        braces = inner = 0
        for token in self:
            text = token.text
            if braces == 0 and text == closer:
                if inner == 0:
                    break
                inner -= 1
            inner += braces == 0 and text == opener
            braces += (text == "{") - (text == "}")
            if braces < 0 or text == END_OF_FILE:
                self.waiting.append(token)
                break
            taken.append(token)
            if len(taken) > MAX_ARGUMENT:
                raise InputError(f"an argument may have at most {MAX_ARGUMENT:,} tokens", taken[0].place)
        return taken

    def first_letter(self, token: Token) -> Token:
        """To TeX each letter is a token, so the rest of a word goes back."""
        if len(token.text) == 1 or not is_word(token.text):
            return token
        self.waiting.append(token._replace(text=token.text[1:], column=token.column + 1))
        return token.saying(token.text[0])

    def argument(self) -> list[Token]:
        """A group without its braces, or one character or command."""
        if self.peek() in ("}", END_OF_FILE) or (token := self.next()) is None:
            return []
        return self.until("}") if token.text == "{" else [self.first_letter(token)]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None
