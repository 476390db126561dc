"""Which line of an author's Python a theorem or a step is reported at."""

import inspect
import os
from collections.abc import Iterator
from types import FrameType

from .errors import Place

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_OWN_FOLDERS = tuple(os.path.join(_PACKAGE, name) for name in ("language", "deriving"))
_STANDARD_LIBRARY = os.path.dirname(os.__file__)


def caller(formula: object = None, identifier: str = "") -> Place:
    """The author's line that is being run.

    A function that was handed the formula, or a part of the id, is a helper. The line that calls it is reported.
    """
    frame = inspect.currentframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) in _OWN_FOLDERS:
        frame = frame.f_back
    if frame is None:
        return Place()
    while frame.f_back and _is_helper(frame, formula, identifier) and not _is_framework(frame.f_back, frame):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno, 1)


def _is_helper(frame: FrameType, formula: object, identifier: str) -> bool:
    is_built = identifier not in frame.f_code.co_consts
    return any(
        (value is formula and formula is not None)
        or (is_built and type(value) in (str, int) and value != "" and str(value) in identifier)
        for value in _received(frame)
    )


def _received(frame: FrameType) -> Iterator[object]:
    """A function's arguments, and the variables that it takes from an enclosing function."""
    named, rest, keywords, values = inspect.getargvalues(frame)
    yield from map(values.get, (*named, *frame.f_code.co_freevars))
    if rest and isinstance(more := values.get(rest), tuple):
        yield from more
    if keywords and isinstance(more := values.get(keywords), dict):
        yield from more.values()


def _is_framework(outer: FrameType, inner: FrameType) -> bool:
    """Whether another package made the call, as pytest calls a test with its parameters."""
    file = outer.f_code.co_filename
    is_installed = file.startswith((_STANDARD_LIBRARY, "<frozen")) or "site-packages" in file or "dist-packages" in file
    return is_installed and _package(outer) != _package(inner)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
