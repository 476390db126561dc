"""Checking again whenever a file near the targets changes. The cache spares the steps that did not."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NoReturn

from ..checking.running.loading import BUNDLED, forget_bundled
from ..checking.running.named_papers import archive_of, split_target
from ..checking.running.targets import SUFFIXES, is_searched, searched_folders
from ..language.errors import InputError
from .terminal import complain, show_error

_MOST_FOLDERS = 1000  # below one target, so that a file in a home folder does not watch it all
_WATCHED = (*SUFFIXES, ".sty", ".cls", ".toml")


def _folders(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        is_bundled = not (path.exists() or path.suffix in SUFFIXES)
        if path.is_file():
            yield path.resolve().parent  # it may be a link
        below = searched_folders(BUNDLED if is_bundled else path if path.is_dir() else path.parent)
        yield from (folder.resolve() for folder, _ in islice(below, _MOST_FOLDERS))


def _changes(targets: Sequence[str]) -> Iterator[object]:
    """Yields what has changed since it was first advanced, or an empty set after a short wait."""
    from watchfiles import watch

    paths = [Path(split_target(target)[0]) for target in targets] or [BUNDLED]
    paths = [archive_of(path) or path for path in paths]
    folders, named = set(_folders(paths)), {path.resolve() for path in (*paths, Path("pyproject.toml"))}

    def matters(_: object, changed: str) -> bool:
        path = Path(changed)
        is_source = path.suffix in _WATCHED and not path.name.startswith(".")
        is_new_folder = path not in folders and path.is_dir() and is_searched(path)
        return path in named or (path.parent in folders and (is_source or is_new_folder))

    return watch(Path.cwd(), *folders, watch_filter=matters, recursive=False, rust_timeout=100, yield_on_timeout=True)


def keep_checking(targets: Sequence[str], check_once: Callable[[], object]) -> NoReturn:
    while True:
        changes = _changes(targets)
        next(changes)  # before the check, so that a file saved during it is noticed
        try:
            check_once()
        except InputError as error:
            show_error(error)
        complain("Watching for changes; Ctrl-C stops.")
        next(filter(None, changes))
        complain(f"\n{time.strftime('%X')}: checking again")
        forget_bundled()
