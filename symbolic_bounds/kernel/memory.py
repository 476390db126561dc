"""The tables through which one step could change the search for the next. A worker empties them between steps."""

from collections.abc import Callable

_FORGETTERS: list[Callable[[], None]] = []


def between_steps(forget: Callable[[], None]) -> Callable[[], None]:
    """Registers a function that empties such a table."""
    _FORGETTERS.append(forget)
    return forget


def forget_earlier_steps() -> None:
    for forget in _FORGETTERS:
        forget()
