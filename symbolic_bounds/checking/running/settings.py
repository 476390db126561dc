"""The `[tool.symbolic-bounds]` table of the nearest pyproject.toml."""

import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from ...language.errors import InputError, Place
from ..results import Options
from .claims_files import read_text
from .pool import DEFAULT_MEGABYTES
from .targets import suggestion

_RANGES = {
    "timeout": (0.01, 86400),
    "jobs": (1, 1024),
    "seed": (0, 2**63 - 1),
    "digits": (15, 2000),
    "memory": (1024, 2**24),
}


@dataclass(frozen=True)
class Settings:
    timeout: float = Options.timeout
    seed: int = Options.seed
    digits: int = Options.digits
    jobs: int | None = None
    memory: int = DEFAULT_MEGABYTES
    cache: bool = True
    strict: bool = False
    targets: tuple[str, ...] = ()  # what a command checks when it is given none

    @property
    def options(self) -> Options:
        return Options(timeout=float(self.timeout), seed=self.seed, digits=self.digits)

    @property
    def execution(self) -> dict[str, Any]:
        """The keywords of `check` and `run_steps` that say how steps are run."""
        return {"jobs": self.jobs, "cache": self.cache, "memory": self.memory}

    def overridden(self, **values: Any) -> "Settings":
        """With the values that are not None, as a command line gives them."""
        given = {name: value for name, value in values.items() if value is not None}
        for name, value in given.items():
            if wanted := _wanted(name, value):
                raise InputError(f"--{name} must be {wanted}")
        return replace(self, **given)


def _wanted(name: str, value: Any) -> str:
    """What the setting should have been, or nothing when the value will do."""
    if name in _RANGES:
        low, high = _RANGES[name]
        kinds, kind = ((int, float), "a number") if name == "timeout" else ((int,), "an integer")
        return "" if type(value) in kinds and low <= value <= high else f"{kind} from {low} to {high}"
    if name == "targets":
        return "" if isinstance(value, list) and all(isinstance(item, str) for item in value) else "a list of strings"
    return "" if isinstance(value, bool) else "true or false"


def read_settings(folder: Path | None = None) -> Settings:
    folder = (folder or Path()).resolve()
    for file in (parent / "pyproject.toml" for parent in (folder, *folder.parents)):
        if file.is_file() and "symbolic-bounds" in (text := read_text(file)):
            try:
                tools = tomllib.loads(text).get("tool")
            except tomllib.TOMLDecodeError as error:
                raise InputError(str(error), Place(str(file))) from None
            if isinstance(tools, dict) and isinstance(table := tools.get("symbolic-bounds"), dict):
                return _from_table(table, file)
    return Settings()


def _from_table(table: dict[str, Any], file: Path) -> Settings:
    known = [field.name for field in fields(Settings)]
    for name, value in table.items():
        if name not in known:
            hint = suggestion(name, known) or f"; the settings are {', '.join(known)}"
            raise InputError(f"[tool.symbolic-bounds] has no setting `{name}`{hint}", Place(str(file)))
        if wanted := _wanted(name, value):
            raise InputError(f"`{name}` in [tool.symbolic-bounds] must be {wanted}", Place(str(file)))
    paths = ((file.parent / target.partition("::")[0], target) for target in table.get("targets", ()))
    targets = tuple(str(file.parent / target) if path.exists() else target for path, target in paths)
    return Settings(**{**table, "targets": targets})
