"""How much a search may spend."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf


class OutOfTime(BaseException):
    """The step's time is up. Like an interrupt, it passes through whatever catches a method's errors."""


class OverBudget(BaseException):
    """The whole search has used the work that it was given."""


class _OutOfWork(BaseException):
    """One attempt has used its share."""


class Budget:
    """Time or work ends the whole search. Shares within it are counted in work, which does not depend on the machine.

    One unit of work is about a millisecond.
    """

    def __init__(self, seconds: float, work: float = inf) -> None:
        self._deadline = time.process_time() + seconds
        self._next_look = time.monotonic() + seconds
        self._limit, self._most = inf, work
        self.spent = 0.0

    def spend(self, work: float = 1) -> None:
        self.spent += work
        if self.spent > self._most:
            raise OverBudget
        if time.monotonic() >= self._next_look:  # the processor's clock is dear to read, and runs no faster
            if (left := self._deadline - time.process_time()) < 0:
                raise OutOfTime
            self._next_look = time.monotonic() + left
        if self.spent > self._limit:
            raise _OutOfWork

    def deduct(self, work: float) -> None:
        """Work that counts against the whole search, and against no share of it."""
        self._most -= work

    @contextmanager
    def share(self, work: float) -> Iterator[None]:
        """Leaves the block quietly once it has spent `work`."""
        outer = self._limit
        self._limit = min(outer, self.spent + work)
        try:
            yield
        except _OutOfWork:
            if self.spent > outer:
                raise
        finally:
            self._limit = outer
