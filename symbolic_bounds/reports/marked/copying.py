"""A copy of the paper's folder, with the marks written into its sources. No line moves."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from ...checking.running.targets import is_searched
from ...language.errors import InputError
from ...readers.latex.tex.symbols import RELATIONS, SYNONYMS
from .document import Document
from .marks import FLAGGED, Mark

MOST_FILES, MOST_BYTES = 5_000, 500_000_000
DEFINITIONS = "sb-marks.tex"
_UP = "sb-up"  # a link to the folder above, since TeX is not allowed `..`
_MADE_BY_TEX = (".aux", ".log", ".out", ".toc", ".lof", ".lot", ".fls", ".fmt", ".blg", ".gz", ".zip")
_SOURCES = (".tex", ".sty", ".cls")
_RELATION = re.compile(r"(?:\\not\s*)?(\\[A-Za-z]+|.)(?:(?<=[:<>=])=|(?<==):)?")
_FRAGMENT = r"\documentclass{article}\usepackage{amsmath,amssymb,amsthm}"


def _files(folder: Path) -> Iterator[Path]:
    """The nearest first, without following links to folders."""
    waiting = [folder]
    for current in waiting:
        try:
            entries = sorted(current.iterdir())
        except OSError:
            continue
        waiting += [each for each in entries if each.is_dir() and not each.is_symlink() and is_searched(each)]
        yield from (
            each for each in entries if each.is_file() and each.name[0] != "." and each.suffix not in _MADE_BY_TEX
        )


def _insertion(line: str, mark: Mark) -> tuple[int, str] | None:
    """After a plain relation, which may be a macro's argument; before a macro, which may have arguments of its own."""
    at = mark.place.column - 1
    if not (found := _RELATION.match(line, at)):
        return None
    arguments = f"{{{mark.number}}}{{{mark.kind}}}{{{int(mark.kind in FLAGGED)}}}"
    is_plain = SYNONYMS.get(found[1], found[1]) in (*RELATIONS, ":", ":=", "=:") or not found[1].isascii()
    if is_plain and not re.match(r"\s*[_^']", line[found.end() :]):
        return found.end(), rf"\sbAfter{arguments}"
    return (at, rf"\sbBefore{arguments}") if is_plain or found[1][0] == "\\" else None


def _edits(document: Document, marks: list[Mark]) -> dict[str, list[tuple[int, int, str]]]:
    source, edits = document.source, dict[str, list[tuple[int, int, str]]]()
    worst = {source.key(mark.place): mark for mark in sorted(marks, key=lambda mark: -mark.severity)}
    for place, mark in worst.items():
        if found := _insertion(source.line(place), mark):
            edits.setdefault(place.file, []).append((place.line, *found))
    for number, theorem in enumerate(document.theorems.values()):
        if (end := theorem.end) and source.line(end).startswith(("\\end{", "\\end "), end.column - 1):
            edits.setdefault(end.file, []).append((end.line, end.column - 1, rf"\sbTheorem{{{number}}}"))
    return edits


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="surrogateescape")


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="surrogateescape")


def marked_copy(document: Document, marks: list[Mark], scratch: Path) -> Path:
    """Returns the file to compile, whose name TeX can take. It inputs `DEFINITIONS`, which the caller writes."""
    source = document.source
    root, main, paper = source.root, source.main.resolve(), source.paper.path.resolve()
    if not (main.is_relative_to(root) and paper.is_relative_to(root)):
        raise InputError("it lies outside the root folder: see --root")
    edits, room = _edits(document, marks), MOST_BYTES
    copied: set[Path] = set()
    for path in (path for group in ([main, paper], source.files, _files(main.parent), _files(root)) for path in group):
        if len(copied) >= MOST_FILES:
            break
        real = path.resolve()
        if path in copied or not (real.is_relative_to(root) and os.access(real, os.R_OK)) or real.stat().st_size > room:
            continue
        copied.add(path)
        room -= real.stat().st_size
        (copy := scratch / path.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
        if str(real) in edits or (path.suffix in _SOURCES and main.parent != root):
            lines = _read(real).split("\n")
            for line, at, text in sorted(set(edits.get(str(real), ())), reverse=True):
                lines[line - 1] = lines[line - 1][:at] + text + lines[line - 1][at:]
            _write(
                copy,
                re.sub(r"(?<![.\w])\.\./", f"{_UP}/", "\n".join(lines)) if main.parent != root else "\n".join(lines),
            )
        else:
            shutil.copyfile(real, copy)
    start = scratch / main.relative_to(root)
    for folder in start.parents[: len(main.relative_to(root).parts) - 1]:
        if not (folder / _UP).exists():
            (folder / _UP).symlink_to(folder.parent, target_is_directory=True)
    text = _read(start)
    if not source.is_whole:
        preamble = re.split(r"(?m)^[^%\n]*\\begin\s*\{document\}", text)[0]
        text = f"{preamble}\\begin{{document}}\n{_read(scratch / paper.relative_to(root))}\n\\end{{document}}"
    elif not any(token.text == "\\begin{document}" for token in source.tokens):
        theorems = {part.name for part in document.theorems.values() if re.fullmatch("[A-Za-z]+", part.name)}
        declared = "".join(rf"\newtheorem{{{name.lower()}}}{{{name}}}" for name in sorted(theorems))
        text = f"{_FRAGMENT}{declared}\\begin{{document}}{text}\n\\end{{document}}"
    job = start.with_name((main.stem if re.fullmatch(r"\w[\w-]*", main.stem, re.ASCII) else "sb-paper") + ".tex")
    if job.stem != start.stem and start.with_suffix(".bbl").is_file():
        shutil.copyfile(start.with_suffix(".bbl"), job.with_suffix(".bbl"))
    _write(job, f"\\input{{{DEFINITIONS}}}{text}")
    job.with_suffix(".pdf").unlink(missing_ok=True)
    return job
