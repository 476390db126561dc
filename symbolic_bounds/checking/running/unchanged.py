"""A paper's whole run, kept while none of its files changes, so that it need not even be read again."""

import os
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from ...readers.inputs import file_at, recording, text_of
from ..results import Run
from .cache import Cache


def unless_unchanged(check: Callable[[], Run], arguments: object, is_settled: Callable[[], bool]) -> Run:
    """`arguments` prints as all that `check` depends on, beside the files that it reads.

    `is_settled` tells, afterwards, that no step was lost to an accident that another run might escape.
    """
    cache = Cache()
    key = cache.key_of("paper", os.getcwd(), repr(arguments))
    assert key is not None
    if (kept := cache.get(key)) and _are_as_they_were(*kept[:2]):
        return kept[2]
    with recording() as inputs:
        run = check()
    if is_settled() and not run.errors:
        digests = {path: _digest(text) for path, text in inputs.texts.items()}
        recalled = replace(run, results=tuple(replace(each, cached=each.step is not None) for each in run.results))
        cache.put(key, (inputs.found, digests, recalled))
    return run


def _digest(text: str) -> bytes:
    return sha256(text.encode()).digest()


def _are_as_they_were(found: dict[Path, Path | None], digests: dict[Path, bytes]) -> bool:
    try:
        is_found = all(file_at(path) == file for path, file in found.items())
        return is_found and all(_digest(text_of(path)) == digest for path, digest in digests.items())
    except OSError:
        return False
