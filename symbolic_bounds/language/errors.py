"""Errors in what a user wrote, with their place."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1; 0 means not known."""

    file: str = ""
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class InputError(Exception):
    """Something that a user wrote has no meaning."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        where = str(self.place or "")
        return f"{where}: {self.message}" if where else self.message


class SortError(InputError):
    """An operator was given the wrong kind of argument."""
