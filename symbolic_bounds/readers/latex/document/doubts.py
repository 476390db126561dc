"""Carries a doubt about what TeX prints from the text that has it to the steps that depend on that text."""

import re
from collections.abc import Iterable

from ....language.errors import InputError
from ...syntax import Syntax
from ..syntax.hypotheses import Entry
from ..syntax.names import mentions
from ..tex.tokens import Token, joined
from .roles import Display
from .scopes import Frame

_SETS_BASE = re.compile(r"\b(logarithms?|logs|base|bits|nats)\b(?! case)")
_HAS_BASE = re.compile(r"\\log|KL|[HhID](_.|\\left|\\[Bb]igg?l?)*\(")


class Doubts:
    """The names of which a doubtful text speaks, by the environment where it does."""

    def __init__(self) -> None:
        self._causes: dict[Frame, dict[str, str]] = {}
        self._about_base = ""
        self._with_base: list[Display] = []

    def read_sentence(self, frame: Frame, text: str, formulas: list[Syntax], cause: str) -> None:
        self.cast(frame, mentions(*formulas), cause)
        self._about_base = self._about_base or (cause if _SETS_BASE.search(text) else "")

    def read_display(self, display: Display, tokens: list[Token], cause: str) -> None:
        self.settle(display, cause)
        if _HAS_BASE.search(joined(tokens)):
            self._with_base.append(display)

    def finish(self) -> None:
        """The base of logarithms holds for the whole document, so also for the displays before its sentence."""
        for display in self._with_base if self._about_base else ():
            if not display.problem and not display.log_base:
                _spoil(display, f"the base of logarithms is not known: {self._about_base}")

    def cast(self, frame: Frame, names: Iterable[str], cause: str) -> None:
        if cause:
            self._causes.setdefault(frame, {}).update(dict.fromkeys(names, cause))

    def cast_by(self, frame: Frame, entries: Iterable[Entry], cause: str) -> None:
        for entry in entries:
            self.cast(frame, [entry.defined_name] if entry.target else entry.names, cause)

    def pass_on(self, inner: Frame, outer: Frame) -> None:
        if inner in self._causes:
            self._causes.setdefault(outer, {}).update(self._causes[inner])

    def settle(self, display: Display, own: str = "") -> None:
        """Makes its steps unreadable if it is doubtful, or if its names or those tied to them are."""
        causes = {name: cause for frame in display.frames for name, cause in self._causes.get(frame, {}).items()}
        message = own and f"what is printed here is not known: {own}"
        if causes and not own:
            names, count = display.names, -1
            while count < len(names):
                count = len(names)
                tied = [
                    each
                    for each in display.entries
                    if (each.defined_name in names if each.target else each.names & names)
                ]
                names.update(*(each.names for each in tied))
            if name := min(names & causes.keys(), default=""):
                message = f"what the text says about {name} is not known: {causes[name]}"
        if message:
            _spoil(display, message)


def _spoil(display: Display, message: str) -> None:
    display.problem = problem = InputError(message)
    for sides in display.sides.values():
        sides[:] = [problem] * len(sides)
