"""Downloads from Overleaf and arXiv, unpacked into a temporary folder that lasts as long as this process."""

import gzip
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from ...language.errors import InputError, Place

MAX_BYTES = 500_000_000  # unpacked
MAX_MEMBERS = 10_000
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_BODY = re.compile(rb"^(?:[^%\n]|\\%)*\\begin\s*\{document\}", re.MULTILINE)
_PART = re.compile(rb"^[^%\n]*\\documentclass\s*(\[[^]]*\])?\s*\{(subfiles|standalone)\}", re.MULTILINE)
_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class _Unpacked:
    version: tuple[int, int]
    holder: TemporaryDirectory[str]
    folder: Path


_unpacked: dict[Path, _Unpacked] = {}


def is_archive(path: Path) -> bool:
    """By its content too, since arXiv names a download by the paper's number alone."""
    if not os.path.isfile(path) or path.suffix.lower() in (".py", ".tex", ".jsonl"):
        return False
    if path.suffix.lower() in (".zip", ".gz", ".tgz", ".tar"):
        return True
    if path.suffix[1:2].isalpha():
        return False
    with path.open("rb") as file:
        start = file.read(200_000)
    return start.startswith((_ZIP, _GZIP)) or start[257:262] == b"ustar" or bool(_BODY.search(start))


def unpack(archive: Path) -> Path:
    """The folder with its members. It has the archive's name."""
    status = archive.stat()
    version = (status.st_mtime_ns, status.st_size)
    if known := _unpacked.get(archive):
        if known.version == version:
            return known.folder
        _unpacked.pop(archive).holder.cleanup()
    holder = TemporaryDirectory(prefix="symbolic-bounds-")
    folder = Path(holder.name).resolve() / archive.name
    try:
        _extract(archive, folder)
    except (InputError, *_DAMAGED) as error:
        holder.cleanup()
        why = error.message if isinstance(error, InputError) else getattr(error, "strerror", None) or error
        raise InputError(f"cannot be unpacked: {why}", Place(str(archive))) from None
    _unpacked[archive] = _Unpacked(version, holder, folder)
    return folder


def as_named(place: Place) -> Place:
    """A place in an unpacked file, as `paper.zip/sections/proof.tex`."""
    for archive, each in _unpacked.items():
        if place.file.startswith(f"{each.folder}{os.sep}"):
            return replace(place, file=str(archive / Path(place.file).relative_to(each.folder)))
    return place


def is_document(path: Path) -> bool:
    """Whether it has `\\begin{document}`, and is neither a figure nor a chapter that compiles alone."""
    text = path.read_bytes().replace(b"\r", b"\n")
    return bool(_BODY.search(text)) and not _PART.search(text)


def documents_in(folder: Path) -> list[Path]:
    sources = (path for path in folder.rglob("*") if path.suffix.lower() in (".tex", ".ltx", "") and path.is_file())
    # macOS adds a shadow `._main.tex` for each file.
    return sorted(path for path in sources if not path.name.startswith(".") and is_document(path))


def _extract(archive: Path, folder: Path) -> None:
    folder.mkdir()
    room = MAX_BYTES
    for count, (name, content) in enumerate(_members(archive), 1):
        if count > MAX_MEMBERS:
            raise InputError(f"it has more than {MAX_MEMBERS:,} members")
        written = PureWindowsPath(name)  # which knows both separators, and drives
        if written.anchor or ".." in written.parts or any(":" in part and os.name == "nt" for part in written.parts):
            raise InputError(f"`{name}` would lie outside its folder")
        if content is not None:
            path = folder.joinpath(*written.parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            with content, path.open("wb") as file:
                room -= _copy(content, file, room)


def _copy(source: IO[bytes] | gzip.GzipFile, target: IO[bytes], room: int) -> int:
    """Counts the bytes that come, since a header can lie about them."""
    size = 0
    while block := source.read(1 << 20):
        if (size := size + len(block)) > room:
            raise InputError(f"it holds more than {MAX_BYTES // 10**6} MB")
        target.write(block)
    return size


def _members(archive: Path) -> Iterator[tuple[str, IO[bytes] | None]]:
    """Each name with its content, which a folder lacks."""
    with archive.open("rb") as file:
        start = file.read(4)
    if start == _ZIP or archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if stat.S_ISLNK(entry.external_attr >> 16):
                    raise InputError(f"`{entry.filename}` is a link")
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others are read unbounded
                    raise InputError(f"`{entry.filename}` is not compressed by deflate")
                yield entry.filename, None if entry.is_dir() else zipped.open(entry)
        return
    with TemporaryFile() as plain:
        with gzip.open(archive) if start.startswith(_GZIP) else archive.open("rb") as source:
            _copy(source, plain, MAX_BYTES)
        plain.seek(0)
        is_tar = plain.read(262)[257:] == b"ustar"
        plain.seek(0)
        if not is_tar:  # arXiv packs a paper of one file without tar
            yield archive.name.removesuffix(".gz").removesuffix(".tar").removesuffix(".tex") + ".tex", plain
            return
        with tarfile.open(fileobj=plain, mode="r:") as tar:
            for member in tar:
                if not (member.isfile() or member.isdir()):
                    kind = "a link" if member.issym() or member.islnk() else "no ordinary file"
                    raise InputError(f"`{member.name}` is {kind}")
                yield member.name, tar.extractfile(member)
