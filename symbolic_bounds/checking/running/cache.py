"""Results kept between runs, one file each.

An entry holds what one step's own check found. What the step rests on is worked out anew in each run.
"""

import contextlib
import dataclasses
import os
import pickle
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from functools import cache, wraps
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from ...language.errors import Place
from ...language.sorts import Sort
from ...language.statements import Fact, Step
from ...language.terms import Term
from ..files.atomic import write_atomically
from ..results import Options

_Function = TypeVar("_Function", bound=Callable[..., Any])
_LIBRARIES = ("sympy", "mpmath", "flint", "z3", "highspy", "numpy")
_SOURCES = (".py", ".json", ".txt")
_VIEWS = ("cli", "reports", "_derivations")  # they decide nothing
_KEPT_SECONDS = 14 * 24 * 3600


def cache_folder() -> Path:
    if chosen := os.environ.get("SYMBOLIC_BOUNDS_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("symbolic-bounds")


@cache
def engine_version() -> str:
    """Changes with any of our source that can affect a result, and with the libraries under it."""
    digest = sha256(sys.version.encode())
    package = str(Path(__file__).parents[2])
    for folder, inner, names in os.walk(package):
        inner[:] = sorted(name for name in inner if name != "__pycache__" and (folder != package or name not in _VIEWS))
        for name in sorted(name for name in names if name.endswith(_SOURCES)):
            with open(os.path.join(folder, name), "rb") as source:
                digest.update(sha256(source.read()).digest())
    for name in _LIBRARIES:
        if (spec := find_spec(name)) and spec.origin:
            digest.update(f"{spec.origin} {os.stat(spec.origin).st_mtime_ns}".encode())
    return digest.hexdigest()[:32]


class _Fingerprints:
    """Hashes that depend on a value alone; a pickle also depends on which of its parts are shared."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Any, bytes]] = {}

    def of(self, value: Any) -> bytes:
        if (known := self._known.get(id(value))) is not None:
            return known[1]
        kind = type(value).__qualname__
        if isinstance(value, Term):
            digest = self._joined("Term", (value.op, value.data, value.hint, *value.args))
        elif value is None or isinstance(value, str | int | float | Fraction | Decimal):
            digest = sha256(f"{kind} {value!a}".encode()).digest()
        elif isinstance(value, Sort):
            digest = self._joined(kind, value)
        elif isinstance(value, Fact):
            digest = self._joined(kind, vars(value).values())
        else:
            return self._of_changeable(kind, value)
        self._known[id(value)] = value, digest
        return digest

    def _of_changeable(self, kind: str, value: Any) -> bytes:
        if isinstance(value, tuple | list):
            return self._joined(kind, value)
        if isinstance(value, dict):
            return self._joined(kind, value.items())
        if isinstance(value, set | frozenset):
            return sha256(kind.encode() + b":" + b"".join(sorted(map(self.of, value)))).digest()
        if dataclasses.is_dataclass(value):
            return self._joined(kind, [getattr(value, field.name) for field in dataclasses.fields(value)])
        raise TypeError(f"a {kind} has no fingerprint")

    def _joined(self, kind: str, parts: Any) -> bytes:
        return sha256(kind.encode() + b":" + b"".join(map(self.of, parts))).digest()


class Cache:
    """A cache that cannot be read or written only costs time."""

    def __init__(self) -> None:
        self._folder = cache_folder() / f"engine-{engine_version()}"
        self._fingerprints = _Fingerprints()
        with contextlib.suppress(OSError):
            if not self._folder.exists():
                self._drop_old_engines()

    def key(self, job: str, step: Step, options: Options) -> str | None:
        return self.key_of(job, dataclasses.replace(step, place=Place(), note=""), options)

    def key_of(self, *values: Any) -> str | None:
        """None when a value could change unseen, as a Python function can."""
        try:
            return self._fingerprints.of((engine_version(), *values)).hex()
        except (TypeError, ValueError):
            return None

    def get(self, key: str) -> Any:
        """None when there is no sound entry."""
        try:
            entry = (self._folder / key).read_bytes()
        except OSError:
            return None
        seal, content = entry[:32], entry[32:]
        return pickle.loads(content) if seal == _seal(key, content) else None

    def put(self, key: str, value: Any) -> None:
        content = pickle.dumps(value)
        with contextlib.suppress(OSError):
            write_atomically(self._folder / key, _seal(key, content) + content)

    def _drop_old_engines(self) -> None:
        for folder in self._folder.parent.glob("engine-" + "[0-9a-f]" * 32):
            if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _seal(key: str, content: bytes) -> bytes:
    """Tells a damaged entry, and one that was stored under another key."""
    return sha256(key.encode() + content).digest()


_in_use: ContextVar[Cache | None] = ContextVar("cache", default=None)


@contextlib.contextmanager
def remembering(cache: Cache | None) -> Iterator[None]:
    token = _in_use.set(cache)
    try:
        yield
    finally:
        _in_use.reset(token)


def remembered(function: _Function) -> _Function:
    """For a slow, pure function of terms that a derivation calls as it loads; a generator is run to its end.

    Its answers only write the lines of a proof, which are then checked, so none of them can give a verdict.
    """

    @wraps(function)
    def recall(*arguments: Any, **keywords: Any) -> Any:
        cache = _in_use.get()
        key = cache and cache.key_of(function.__module__, function.__qualname__, arguments, keywords)
        if not (cache and key):
            return function(*arguments, **keywords)
        if (kept := cache.get(key)) is None:
            answer = function(*arguments, **keywords)
            kept = (True, list(answer)) if isinstance(answer, Iterator) else (False, answer)
            cache.put(key, kept)
        return iter(kept[1]) if kept[0] else kept[1]

    return cast(_Function, recall)
