"""Running Python derivations, a user's or the bundled ones, and finding their theorems."""

import contextlib
import importlib
import importlib.util
import sys
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias
from zlib import crc32

from ...language.errors import InputError, Place
from ...language.theorems import Theorem
from .worker import allow_deep_terms

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the derivations inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "_derivations" if (_PACKAGE / "_derivations").is_dir() else _PACKAGE.parent / "derivations"
_BUNDLED_NAME = "_symbolic_bounds_bundled"

Imported: TypeAlias = dict[Path, dict[str, ModuleType]]  # by folder, then by name


@dataclass(frozen=True)
class Loaded:
    theorems: tuple[Theorem, ...] = ()
    modules: tuple[ModuleType, ...] = ()  # the file and its local imports, which keep the cited theorems alive
    supporting: tuple[Theorem, ...] = ()  # checked only when they are cited, or named by id

    @property
    def findable(self) -> tuple[Theorem, ...]:
        return self.theorems + self.supporting


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob("*/__init__.py"))


def bundled_title(name: str) -> str:
    return (_bundled_module(name).__doc__ or name).strip().splitlines()[0].rstrip(".")


def load_bundled(name: str) -> Loaded:
    """A package's theorems: the modules in its `MODULES` first, then any others by name.

    A folder whose name starts with `_` holds supporting lemmas.
    """
    package = _bundled_module(name)
    paths = (BUNDLED / name).rglob("[!_]*.py")
    present = sorted(".".join(path.relative_to(BUNDLED / name).with_suffix("").parts) for path in paths)
    stems = dict.fromkeys([*getattr(package, "MODULES", ()), *present])
    listed = [package, *(_bundled_module(f"{name}.{stem}") for stem in stems if not stem.startswith("_"))]
    hidden = [_bundled_module(f"{name}.{stem}") for stem in stems if stem.startswith("_")]
    return Loaded(_defined_in(listed), (*listed, *hidden), _defined_in(hidden))


def _defined_in(modules: Iterable[ModuleType]) -> tuple[Theorem, ...]:
    return tuple(dict.fromkeys(theorem for module in modules for theorem in _own_theorems(module, ())))


def forget_bundled() -> None:
    """The next load reads the bundled files again."""
    for name in [name for name in sys.modules if name.partition(".")[0] == _BUNDLED_NAME]:
        del sys.modules[name]


def load_file(path: Path, imported: Imported | None = None) -> Loaded:
    """Runs the file with its siblings importable, and leaves no trace of it in `sys.modules`.

    Files of one folder that are loaded with the same `imported` run what they have in common only once.
    """
    path = path.resolve()
    root = path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    modules = {} if imported is None else imported.setdefault(path.parent, {})
    top = f"_symbolic_bounds_folder{crc32(bytes(path.parent))}"
    parent = ".".join([top, *path.parent.relative_to(root).parts])
    with _local_imports(top, [path.parent, root], modules), _running(path):
        _namespace(top, root)
        module = importlib.import_module(parent)
        if path.name != "__init__.py":
            known = (other for other in modules.values() if _file_of(other) == str(path))
            module = next(known, None) or _execute(f"{parent}.{path.stem.replace('.', ' ')}", path)
    return Loaded(tuple(_own_theorems(module, modules.values())), tuple(modules.values()))


def _execute(name: str, path: Path) -> ModuleType:
    if name in sys.modules:  # its package has imported it
        return sys.modules[name]
    module = sys.modules[name] = importlib.util.module_from_spec(ModuleSpec(name, None, origin=str(path)))
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _namespace(name: str, folder: Path) -> None:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules.setdefault(name, importlib.util.module_from_spec(spec))


def _bundled_module(name: str) -> ModuleType:
    _namespace(_BUNDLED_NAME, BUNDLED)
    with _running(BUNDLED.joinpath(*name.split("."))):
        return importlib.import_module(f"{_BUNDLED_NAME}.{name}")


@contextlib.contextmanager
def _local_imports(top: str, folders: list[Path], modules: dict[str, ModuleType]) -> Iterator[None]:
    """What comes from the folders is kept in `modules` instead, so that two projects' siblings never mix."""

    def is_local(name: str) -> bool:
        head = name.partition(".")[0]
        spec = getattr(sys.modules.get(head), "__spec__", None)
        places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
        return head == top or (head != _PACKAGE.name and any(Path(place).parent in folders for place in places))

    known, search, no_bytecode = set(sys.modules), sys.path[:], sys.dont_write_bytecode
    sys.path[:0] = map(str, folders)
    sys.dont_write_bytecode = True  # bytecode can outlive an edit made within the same second
    importlib.invalidate_caches()
    sys.modules.update(modules)
    try:
        yield
    finally:
        local = [name for name in list(sys.modules) if name not in known and is_local(name)]
        modules.update({name: sys.modules.pop(name) for name in local})
        sys.path[:], sys.dont_write_bytecode = search, no_bytecode


@contextlib.contextmanager
def _running(path: Path) -> Iterator[None]:
    """Sends what a file prints to standard error, and turns what it raises into an error at its own line."""
    allow_deep_terms()
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except SyntaxError as error:
        place = Place(error.filename or str(path), error.lineno or 0, error.offset or 0)
        raise InputError(f"{type(error).__name__}: {error.msg}", place) from None
    except InputError as error:
        placed = error.place is not None and Path(error.place.file).is_file()
        raise InputError(error.message, error.place if placed else _authors_line(error, path)) from None
    except SystemExit as error:
        raise InputError("the file ends the program while it is loaded", _authors_line(error, path)) from None
    except Exception as error:
        raise InputError(f"{type(error).__name__}: {error}", _authors_line(error, path)) from None


def _authors_line(error: BaseException, path: Path) -> Place:
    """The innermost line that belongs to neither this package nor a library."""
    libraries = (_PACKAGE, Path(contextlib.__file__).parent)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        foreign = not file.is_absolute() or "site-packages" in file.parts or any(map(file.is_relative_to, libraries))
        if not foreign or file == path or file.is_relative_to(BUNDLED):
            return Place(frame.filename, frame.lineno or 0, (frame.colno or 0) + 1)
    return Place(str(path))


def _theorems_in(values: Iterable[Any], depth: int = 3) -> Iterator[Theorem]:
    for value in values:
        if isinstance(value, Theorem):
            yield value
        elif depth and isinstance(value, list | tuple | dict):
            yield from _theorems_in(value.values() if isinstance(value, dict) else value, depth - 1)


def _module_level(module: ModuleType) -> Iterator[Theorem]:
    return _theorems_in(value for name, value in vars(module).items() if name != "__builtins__")


def _own_theorems(module: ModuleType, neighbours: Iterable[ModuleType]) -> list[Theorem]:
    """In source order. One that another file's function built counts, unless that file has it too."""
    lines: dict[Theorem, int] = {}
    line = 0
    for theorem in _module_level(module):
        place = theorem.derivation().conclusion.place
        if place.file == module.__file__:
            line = place.line
        else:
            makers = [*neighbours, *sys.modules.values()]
            if any(theorem in _module_level(maker) for maker in makers if _file_of(maker) == place.file):
                continue
        lines.setdefault(theorem, line)
    return sorted(lines, key=lines.__getitem__)


def _file_of(module: ModuleType) -> str | None:
    return getattr(module, "__dict__", {}).get("__file__")
