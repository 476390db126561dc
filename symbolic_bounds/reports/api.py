from pathlib import Path
from typing import Any

from ..checking.results import Run


def write_report(run: Run, format: str, directory: Path | str) -> list[Path]:
    """Writes `tex`, `pdf` or `html` and returns the files. Raises InputError when that cannot be done."""
    raise NotImplementedError


def snippet(run: Run, **options: Any) -> Any:
    raise NotImplementedError


def explain(run: Run) -> Any:
    raise NotImplementedError
