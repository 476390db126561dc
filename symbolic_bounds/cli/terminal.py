"""Writing to the terminal: colour only where it is wanted, progress only where it is seen."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import replace

import typer

from ..checking.outcome import FAILING
from ..checking.results import Result
from ..checking.running.archives import as_named
from ..language.errors import InputError, Place

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_COLOURS = {
    "proved": "green",
    "tested": "cyan",
    "assumed": "blue",
    "unknown": "yellow",
    "gap": "red",
    "refuted": "red",
    "suspect": "magenta",
}
_QUIET_SECONDS = 0.7
_FEW_STEPS = 20  # the whole report on so few is not long in coming


def as_text(text: str) -> str:
    """A user's text cannot steer the terminal."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def paint(text: str, verdict: str) -> str:
    """Typer drops the colour when the output is not a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return typer.style(text, fg=_COLOURS[verdict], bold=True)


def say(text: str = "") -> None:
    typer.echo(as_text(text))


def complain(text: str) -> None:
    typer.echo(as_text(text), err=True)


def nearby(place: Place) -> Place:
    """With the path relative to the working folder, when the file is below it."""
    place = as_named(place)
    return replace(place, file=place.file.removeprefix(os.getcwd() + os.sep))


def show_error(error: InputError) -> None:
    where = str(nearby(error.place)) if error.place else ""
    complain(f"{where}: error: {error.message}" if where else f"error: {error.message}")


class Progress:
    """One line on standard error, once a run has lasted long enough to need it."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._shown = False
        self._found: list[Result] = []

    def found(self, result: Result) -> None:
        """A paper's fault is told with the next count, so that its author can start on it."""
        if result.verdict in FAILING:
            self._found.append(result)

    def __call__(self, done: int, total: int) -> None:
        for result in self._found if total > _FEW_STEPS else ():
            self.clear()
            complain(f"so far: {result.verdict} at {nearby(result.place)}: {result.read_as[:200]}")
        self._found.clear()
        elapsed = time.monotonic() - self._started
        if elapsed > _QUIET_SECONDS and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            bar = ("#" * (24 * done // total)).ljust(24, ".")
            print(f"\r\x1b[K[{bar}] {done}/{total} steps, {elapsed:.0f} s", end="", file=sys.stderr, flush=True)
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


@contextlib.contextmanager
def working() -> Iterator[Progress]:
    """Shows progress, and keeps standard output clear of whatever a derivation or its subprocesses print."""
    progress = Progress()
    sys.stdout.flush()
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        yield progress
    finally:
        progress.clear()
        sys.stdout.flush()
        os.dup2(output, 1)
        os.close(output)
