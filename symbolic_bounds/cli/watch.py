"""Checking again whenever a file near the targets changes. The cache spares the steps that did not."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NoReturn

from ..checking.loading import BUNDLED, forget_bundled
from ..checking.targets import SUFFIXES, walk
from ..language.errors import InputError
from .terminal import complain, show_error

_PAUSE_SECONDS = 0.25
_MOST_FILES = 5000  # below one folder, so that a target in a home folder does not watch it all
_WATCHED = (*SUFFIXES, ".sty", ".cls", ".toml")


def _watched(targets: Sequence[str]) -> Iterator[Path]:
    yield Path("pyproject.toml")
    for target in targets or [""]:
        path = Path(target.partition("::")[0])
        is_bundled = not target or not (path.exists() or path.suffix in SUFFIXES)
        folder = BUNDLED if is_bundled else path if path.is_dir() else path.parent
        yield path
        yield from (file for file in islice(walk(folder), _MOST_FILES) if file.suffix in _WATCHED)


def _state(targets: Sequence[str]) -> dict[Path, tuple[int, int]]:
    state = {}
    for path in _watched(targets):
        with contextlib.suppress(OSError):  # editors replace a file by removing it first
            if path.is_file():
                status = path.stat()
                state[path] = (status.st_mtime_ns, status.st_size)
    return state


def keep_checking(targets: Sequence[str], check_once: Callable[[], object]) -> NoReturn:
    while True:
        before = _state(targets)
        try:
            check_once()
        except InputError as error:
            show_error(error)
        complain("Watching for changes; Ctrl-C stops.")
        while _state(targets) == before:
            time.sleep(_PAUSE_SECONDS)
        complain(f"\n{time.strftime('%X')}: checking again")
        forget_bundled()
