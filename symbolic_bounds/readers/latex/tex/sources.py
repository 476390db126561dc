"""The files that are open, as one stream of tokens."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .tokens import END_OF_FILE, Lexer, Stream, Token, joined


@dataclass(eq=False)
class OpenFile:
    path: Path
    lexer: Lexer
    tokens: Iterator[Token]
    imported: tuple[Path, ...] = ()  # the folders of the `\import`s around it, innermost first
    options: tuple[str, ...] = ()  # of a package or a class
    is_package: bool = False  # or input by one
    is_subdocument: bool = False  # it has a preamble of its own, which TeX passes over
    is_preamble_only: bool = False
    has_ended: bool = False
    after: list[Token] = field(default_factory=list)  # what was waiting when it was opened
    at_end: list[Callable[[], object]] = field(default_factory=list)


class Sources(Stream):
    """Only what macros produce waits in memory. Each file ends with END_OF_FILE, whose reader calls `close`."""

    def __init__(self, files: Sequence[OpenFile] = (), *, is_live: bool = True) -> None:
        """Unless it is live, the files only tell where the waiting tokens stand."""
        super().__init__()
        self.files, self._is_live = list(files), is_live

    def more(self) -> Token | None:
        if not (self.files and self._is_live) or (file := self.files[-1]).has_ended:
            return None
        token = next(file.tokens, None)
        file.has_ended = token is None
        return token or Token(END_OF_FILE, str(file.path), file.lexer.line, 1)

    def open(self, file: OpenFile) -> None:
        file.after = self.waiting[:]
        self.waiting.clear()
        self.files.append(file)

    def close(self) -> None:
        file = self.files.pop()
        self.waiting[:0] = file.after
        for action in file.at_end:
            action()

    def holds(self, command: str) -> bool:
        """Whether the command may still come in this file."""
        is_waiting = any(token.text == command for token in self.waiting)
        return is_waiting or (bool(self.files) and self.files[-1].lexer.holds(command))

    def verbatim(self, environment: str) -> str | None:
        """Passes the rest of an environment, its `\\end` included, whatever it holds."""
        passed = []
        while self.waiting and self.waiting[-1].text != END_OF_FILE:
            passed.append(token := self.waiting.pop())
            if token.text == "\\end" and joined(self.argument()) == environment:
                return joined(passed[:-1])
        rest = self.files[-1].lexer.verbatim(environment) if self.files else None
        return None if rest is None else joined(passed) + rest
