"""The part of a paper that is asked for."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..language.errors import Place


@dataclass(frozen=True)
class Selection:
    """A label, or else lines of one file."""

    label: str = ""
    file: Path = Path()
    first: int = 0
    last: int = 0

    def covers(self, place: Place) -> bool:
        return self.first <= place.line <= self.last and os.path.realpath(place.file) == os.path.realpath(self.file)
