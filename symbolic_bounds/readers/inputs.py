"""The files that a reading opened or looked for, so that a caller can tell when it would come out the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Inputs:
    found: dict[Path, Path | None] = field(default_factory=dict)  # the file to which each path led, if any
    texts: dict[Path, str] = field(default_factory=dict)


_recorded: ContextVar[Inputs | None] = ContextVar("inputs", default=None)


@contextmanager
def recording() -> Iterator[Inputs]:
    token = _recorded.set(inputs := Inputs())
    try:
        yield inputs
    finally:
        _recorded.reset(token)


def file_at(path: Path) -> Path | None:
    found = path.resolve() if path.is_file() else None
    if inputs := _recorded.get():
        inputs.found.setdefault(path, found)
    return found


def text_of(path: Path) -> str:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if inputs := _recorded.get():
        file_at(path)
        inputs.texts.setdefault(path, text)
    return text
