"""Writing where the user asks, without ever replacing a file that is theirs.

Each file carries a seal: a comment with a hash of the rest. So an output that was edited, or pasted into a paper,
counts as the user's.
"""

import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from ...language.errors import InputError, Place
from ..results import Run
from .atomic import write_atomically
from .unsealed import is_unsealed_output

_COMMENTS = {".html": b"<!-- %s -->", ".svg": b"<!-- %s -->", ".css": b"/* %s */", ".js": b"/* %s */"}
_SEAL = b"symbolic-bounds seal %s: keep this line, and your edits are never written over."
_SEAL_LINE = re.compile(rb"^(?:%|<!--|/\*) symbolic-bounds seal ([0-9a-f]{16}):.*\n?", re.MULTILINE)


def _digest(content: bytes) -> bytes:
    """Blind to white space, which Git and editors change on their own."""
    return sha256(b" ".join(content.split())).hexdigest()[:16].encode()


def sealed(path: Path, content: str | bytes) -> bytes:
    content = content.encode(errors="replace") if isinstance(content, str) else content
    line = _COMMENTS.get(path.suffix, b"%% %s") % (_SEAL % _digest(content)) + b"\n"
    if path.suffix == ".pdf":  # after every object, so that no offset moves
        body, keyword, end = content.rpartition(b"startxref")
        return body + line + keyword + end
    return content.removesuffix(b"\n") + b"\n" + line


def has_intact_seal(content: bytes) -> bool:
    seal = _SEAL_LINE.search(content)
    return seal is not None and seal[1] == _digest(content[: seal.start()] + content[seal.end() :])


def _objection(path: Path, inputs: Iterable[Path]) -> str:
    if not (path.exists() or path.is_symlink()):
        nearest = next(folder for folder in path.absolute().parents if folder.exists() or folder.is_symlink())
        return "" if nearest.is_dir() else f"{nearest.name} is in the way, and is no folder"
    if not path.is_file():
        return "this is not an ordinary file"
    if any(path.samefile(each) for each in inputs):
        return "this file is one of those being checked"
    content = path.read_bytes()
    if _SEAL_LINE.search(content):
        return "" if has_intact_seal(content) else "this file holds more than symbolic-bounds wrote, or was edited"
    return "" if not content or is_unsealed_output(path, content) else "symbolic-bounds did not write this file"


def require_replaceable(paths: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Raises InputError unless each path is free, or holds our own output as we left it."""
    inputs = [path for path in inputs if path.is_file()]
    refused = [(path, why) for path in paths if (why := _objection(path, inputs))]
    if refused:
        (path, why), *others = refused
        more = f" Also in the way: {', '.join(str(other) for other, _ in others)}." if others else ""
        advice = "so nothing was written. Choose another place for the output, or move the file."
        raise InputError(f"{why}, {advice}{more}", Place(str(path)))


def write_outputs(files: Mapping[Path, bytes], inputs: Iterable[Path] = ()) -> None:
    """Writes none of them unless all may be written. A symbolic link stays, and its target is written."""
    require_replaceable(files, inputs)
    for path, content in files.items():
        write_atomically(path.resolve(), content)


def inputs_of(run: Run) -> frozenset[Path]:
    places = (*(result.place for result in run.results), *(each.place for each in run.skipped))
    return frozenset(map(Path, {place.file for place in places if place.file}))
