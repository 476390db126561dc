"""What a name on the command line stands for: files, folders, bundled derivations, single results."""

import difflib
import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from ...language.errors import InputError, Place
from ...language.statements import Derivation, Step
from ...language.theorems import Theorem
from ..files.outputs import has_intact_seal
from ..results import Result
from .claims_files import read_claims
from .loading import Imported, Loaded, bundled_names, load_bundled, load_file
from .named_papers import NamedPaper

Target: TypeAlias = str | os.PathLike[str] | NamedPaper | Theorem | Derivation | Step
SUFFIXES = (".py", ".tex", ".jsonl")
_NOT_SEARCHED = ("__pycache__", "node_modules", "site-packages", "build", "dist")


class NoTheorems(InputError):
    """A Python file ran, but is no derivation."""


@dataclass
class Source:
    """One file or package, read. A Result among the entries is a claim that could not be read."""

    entries: list[Derivation | Step | Result] = field(default_factory=list)
    paper: NamedPaper | None = None  # it is read as it is checked
    loaded: Loaded = field(default_factory=Loaded)


def load(name: str | os.PathLike[str]) -> Theorem:
    """The theorem that has this id, or has a step with it: a bundled id, `file.py::id`, or a file with one theorem."""
    file, _, identifier = os.fspath(name).partition("::")
    if Path(file).suffix == ".py":
        loaded = load_file(_existing(file))
    elif file in bundled_names():
        loaded = load_bundled(file)
    else:
        loaded, identifier = _bundle_with(file), file
    if identifier:
        theorem = _select(loaded, identifier, file)[0]
    elif len(loaded.theorems) == 1:
        theorem = loaded.theorems[0]
    else:
        ids = ", ".join(theorem.id for theorem in loaded.theorems[:5])
        raise InputError(f"holds {len(loaded.theorems)} theorems ({ids}): name one of them", Place(file))
    _in_use[os.fspath(name)] = loaded
    return theorem


_in_use: dict[str, Loaded] = {}  # the lemmas that a loaded theorem cites must stay alive to be checked


def expand(target: Target, discover: bool = False) -> list[tuple[Target, bool]]:
    """A folder's files, a wildcard's matches, or the target itself; each with whether it was named outright."""
    # Windows shells leave wildcards to the program. Click would expand them in every argument, formulas included.
    if isinstance(target, str) and not os.path.lexists(target):
        matches = sorted(glob.glob(os.path.expanduser(target), recursive=True))
        if matches:
            return [part for match in matches for part in expand(match, discover)]
    if discover and isinstance(target, str | os.PathLike) and os.path.isfile(target):
        path = Path(target)
        return [(path, False)] if is_checkable(path) or _is_annotated(path) else []
    if not isinstance(target, str | os.PathLike) or not os.path.isdir(target):
        return [(target, True)]
    files = files_in(Path(target))
    if files:
        return [(file, False) for file in files]
    if target in bundled_names():
        return [(target, True)]
    raise InputError("this folder holds no derivation, claims file or LaTeX document", Place(os.fspath(target)))


def files_in(folder: Path) -> list[Path]:
    """The files to check below a folder. LaTeX fragments count only where there is no document to include them."""
    found = [path for path in walk(folder) if is_checkable(path)]
    if not any(path.suffix == ".tex" for path in found):
        found += [path for path in walk(folder) if _is_annotated(path)]
    return found


def searched_folders(folder: Path) -> Iterator[tuple[Path, list[str]]]:
    """The folder and those below it that may hold targets, each with the names of its files."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_searched(Path(parent, name)))
        yield Path(parent), sorted(name for name in names if not name.startswith("."))


def walk(folder: Path) -> Iterator[Path]:
    return (parent / name for parent, names in searched_folders(folder) for name in names)


def is_checkable(path: Path) -> bool:
    """Whether a file that nobody named is ours to check. Python that shows no sign of being a derivation is not run."""
    if path.suffix == ".py":
        is_test = path.name == "conftest.py" or path.name.startswith("test_")
        return not is_test and _mentions(path, "Theorem(", "from symbolic_bounds", "import symbolic_bounds")
    if path.suffix == ".tex":
        return _mentions(path, "\\documentclass") and not _is_report(path)
    return path.suffix == ".jsonl" and _mentions(path, '"claim"')


def _is_report(path: Path) -> bool:
    return os.access(path, os.R_OK) and has_intact_seal(path.read_bytes())


def _is_annotated(path: Path) -> bool:
    return path.suffix == ".tex" and _mentions(path, "% sb:")


def is_searched(folder: Path) -> bool:
    return not (folder.name.startswith(".") or folder.name in _NOT_SEARCHED or (folder / "pyvenv.cfg").exists())


def _mentions(path: Path, *texts: str) -> bool:
    try:
        return path.is_file() and any(text.encode() in path.read_bytes() for text in texts)
    except OSError:
        return True  # reading it as a target reports why


def read(target: Target, named: bool = True, imported: Imported | None = None) -> Source:
    if isinstance(target, NamedPaper):
        _existing(str(target.path))
        return Source(paper=target)
    if isinstance(target, Theorem):
        return Source([target.derivation()])
    if isinstance(target, Derivation | Step):
        return Source([target])
    if not isinstance(target, str | os.PathLike):
        raise InputError(f"{target!r} cannot be checked: give a theorem, a path or a bundled name")
    file, _, identifier = os.fspath(target).partition("::")
    suffix = Path(file).suffix.lower()
    if suffix == ".jsonl":
        claims = [claim for claim in read_claims(_existing(file)) if identifier in ("", claim.id)]
        if not claims:
            raise InputError(f"has no claim with the id {identifier}", Place(file))
        return Source([*claims])
    if suffix == ".py":
        loaded = load_file(_existing(file), imported)
        if named and not loaded.theorems:
            raise NoTheorems("defines no Theorem at module level", Place(file))
    elif file in bundled_names():
        loaded = load_bundled(file)
    elif os.path.isfile(file):
        raise InputError(f"only {', '.join(SUFFIXES)} files and archives of papers can be checked", Place(file))
    else:
        loaded, identifier = _bundle_with(file), file
    derivations = _with_distinct_ids(loaded)
    return Source([_select(loaded, identifier, file)[1]] if identifier else [*derivations], loaded=loaded)


def _existing(file: str) -> Path:
    if not os.path.isfile(file):
        raise InputError("no such file", Place(file))
    return Path(file)


def _with_distinct_ids(loaded: Loaded) -> list[Derivation]:
    derivations = [theorem.derivation() for theorem in loaded.theorems]
    first: dict[str, Step] = {}
    for step in (step for derivation in derivations for step in derivation.steps):
        if first.setdefault(step.id, step) is not step:
            raise InputError(f"the id {step.id} is used twice: first at {first[step.id].place}", step.place)
    return derivations


def _ids(loaded: Loaded) -> list[str]:
    return [step.id for theorem in loaded.findable for step in theorem.derivation().steps]


def _select(loaded: Loaded, identifier: str, where: str) -> tuple[Theorem, Derivation | Step]:
    for theorem in loaded.findable:
        derivation = theorem.derivation()
        for step in derivation.steps:
            if step.id == identifier:
                return theorem, derivation if step is derivation.conclusion else step
    raise InputError(f"has no result with the id {identifier}{suggestion(identifier, _ids(loaded))}", Place(where))


def _bundle_with(identifier: str) -> Loaded:
    known = bundled_names()
    likely = [name for name in known if identifier.startswith(f"{name}.")]
    for name in likely or bundled_names():
        loaded = load_bundled(name)
        if identifier in (ids := _ids(loaded)):
            return loaded
        known += ids
    hint = suggestion(identifier, known) or f"; the bundled names are {', '.join(bundled_names())}"
    raise InputError(f"no such file, folder or bundled result{hint}", Place(identifier))


def suggestion(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name, known, n=3)
    return f"; did you mean {' or '.join(close)}?" if close else ""
