"""The ways to name a paper: a file or an archive, whole, by `::LABEL`, or by `:FIRST-LAST`."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from ...language.errors import InputError, Place
from ..selection import Selection
from .archives import documents_in, is_archive, is_document, unpack

_LINES = re.compile(r"(.+?):([0-9]{1,9})(?:[-–]([0-9]{1,9})|:[0-9]+)?:?", re.DOTALL)


@dataclass(frozen=True)
class NamedPaper:
    path: Path
    root: Path | None = None
    main: Path | None = None
    only: Selection | None = None


def split_target(target: str) -> tuple[str, str, tuple[int, int] | None]:
    """The file, and the label or the lines that follow it."""
    if os.path.lexists(target):
        return target, "", None
    file, _, label = target.partition("::")
    if not label and (found := _LINES.fullmatch(file)):
        return found[1], "", (int(found[2]), int(found[3] or found[2]))
    return file, label, None


def archive_of(path: Path) -> Path | None:
    """The archive that the path names, or that it names a member of."""
    return next(filter(is_archive, (path, *path.parents)), None)


def papers_named(target: str, root: Path | None = None, main: Path | None = None) -> list[NamedPaper]:
    """None if it names something else. An archive may hold several, as a paper and its supplement."""
    file, label, lines = split_target(target)
    path, archive = Path(file), archive_of(Path(file))
    if not archive and path.suffix.lower() != ".tex":
        return []
    if lines and not 0 < lines[0] <= lines[1]:
        raise InputError("lines are given as FIRST-LAST, counted from 1", Place(target))
    if not archive:
        only = Selection(label, path, *(lines or ())) if label or lines else None
        return [NamedPaper(main, root, None, only) if only and main else NamedPaper(path, root, main, only)]
    folder = unpack(archive)
    member = None if path == archive else _member(archive, folder, path.relative_to(archive))
    if main:
        documents = [_member(archive, folder, main.relative_to(archive) if main.is_relative_to(archive) else main)]
    else:
        documents = [member] if member and is_document(member) else documents_in(folder)
    if not documents:
        raise InputError("no file in it has `\\begin{document}`", Place(str(archive)))
    if not (label or lines or member):
        return [NamedPaper(each, folder) for each in documents]
    if documents[1:]:
        names = ", ".join(str(each.relative_to(folder)) for each in documents)
        raise InputError(f"it holds several documents ({names}): name one with --main", Place(str(archive)))
    is_whole = member == documents[0] and not (label or lines)
    only = None if is_whole else Selection(label, member or documents[0], *(lines or (1, sys.maxsize)))
    return [NamedPaper(documents[0], folder, None, only)]


def _member(archive: Path, folder: Path, name: Path) -> Path:
    path = (folder / name).resolve()
    if not (path.is_relative_to(folder) and path.is_file()):
        raise InputError(f"it has no member `{name}`", Place(str(archive)))
    return path
