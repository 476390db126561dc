"""Warm, killable worker processes.

Each is a fresh interpreter, not a fork, so nothing that a user's file did to this process can change a verdict.

Two libraries were tried in this place, against tests/runner/test_workers.py. With loky 3.7, a worker that dies or is
stopped fails the other steps too. With pebble 5.2, one that dies as it starts ends the run, and `sb.check` fails in a
script with no `__main__` guard. Both start every worker at once, which on two cores took a one-step check from 0.9 s of
processor time to 1.8 s.
"""

import atexit
import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ..results import InternalError
from .worker import Failure, allow_deep_terms, receive, send

DEFAULT_MEGABYTES = 3072
_START_SECONDS = 120.0
_GRACE = 1.5  # seconds, so that a busy worker meets its limit on processor time first
_MOST_CROWDING = 8.0
_MOST_FALSE_STARTS = 2  # in a row, beyond one for each worker
_ENTRY = f"import sys; _, job, *sys.path = sys.argv; from {__package__}.worker import serve; serve(job)"
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
    # Z3 frees and takes large blocks at each query, which glibc would hand back to the system each time.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _crowding(workers: int) -> float:
    """How many processes share a core. Soft limits count processor time, so the wall clock runs slower by as much."""
    load = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0.0
    return min(max(1.0, max(load, workers) / cores()), _MOST_CROWDING)


class _Worker:
    def __init__(self, job: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _ENTRY, job, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("SYMBOLIC_BOUNDS_DEBUG") else subprocess.DEVNULL,
            env={**os.environ, **_ENVIRONMENT},
        )
        self.ready = False
        self.task: int | None = None
        self.seconds_left = _START_SECONDS
        _alive.add(self)

    def listen(self, inbox: "queue.SimpleQueue[tuple[_Worker, bytes | None]]") -> None:
        """Puts this worker's next message in the inbox, when it comes."""

        def wait() -> None:
            assert self.process.stdout is not None
            try:
                inbox.put((self, receive(self.process.stdout)))
            except (OSError, ValueError):
                inbox.put((self, None))

        threading.Thread(target=wait, daemon=True).start()

    def start(self, task: int, request: bytes, seconds: float) -> None:
        assert self.process.stdin is not None
        self.task, self.seconds_left = task, seconds + _GRACE
        with contextlib.suppress(OSError):  # `listen` reports a worker that has died
            send(self.process.stdin, request)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                assert pipe is not None
                pipe.close()
        _alive.discard(self)

    def cause_of_death(self) -> Failure:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        status = self.process.returncode
        if hasattr(signal, "SIGXCPU") and status == -signal.SIGXCPU:
            return replace(_TIMED_OUT, recurs=True)
        return Failure(f"the worker died with status {status}, perhaps out of memory")


_TIMED_OUT = Failure("stopped at the time limit", timed_out=True)
_alive: set[_Worker] = set()
_idle: list[_Worker] = []


@atexit.register
def shut_down() -> None:
    _idle.clear()
    for worker in list(_alive):
        worker.kill()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_alive.clear)
    os.register_at_fork(after_in_child=_idle.clear)


def warm_up(job: str) -> None:
    """Starts a worker now, so that it loads the engine while the caller reads its input."""
    if not _idle:
        _idle.append(_Worker(job))


def _hire(job: str) -> _Worker:
    with contextlib.suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.kill()
        return worker
    return _Worker(job)


def _next_task(waiting: dict[int, None], last: int | None) -> int:
    """A worker goes on to the next task, which shares most with its last, or else halves the longest run left."""
    if last is None or last + 1 not in waiting:
        runs = [[task for _, task in run] for _, run in groupby(enumerate(waiting), lambda pair: pair[1] - pair[0])]
        longest = max(runs, key=len)
        task = longest[len(longest) // 2 if longest[0] else 0]
    else:
        task = last + 1
    del waiting[task]
    return task


def run_jobs(
    job: str, arguments: Sequence[tuple[Any, ...]], *, seconds: float, jobs: int, megabytes: int = DEFAULT_MEGABYTES
) -> Generator[tuple[int, Any], None, None]:
    """Calls the function named `module:function` on each tuple. Yields (index, answer or Failure) as they finish."""
    allow_deep_terms()
    waiting = dict.fromkeys(range(len(arguments)))
    last: dict[_Worker, int] = {}
    answers: list[tuple[int, Any]] = []
    inbox: queue.SimpleQueue[tuple[_Worker, bytes | None]] = queue.SimpleQueue()
    busy: set[_Worker] = set()
    false_starts = 0  # a worker that dies before it has a task is replaced, and costs no verdict
    try:
        while waiting or any(worker.task is not None for worker in busy):
            while len(busy) < jobs and len(waiting) > sum(not worker.ready for worker in busy):
                worker = _hire(job)
                busy.add(worker)
                if worker.ready:
                    task = last[worker] = _next_task(waiting, last.get(worker))
                    try:
                        request = pickle.dumps((job, arguments[task], seconds, megabytes))
                    except (pickle.PicklingError, AttributeError, TypeError) as error:
                        busy.remove(worker)
                        _idle.append(worker)
                        yield task, Failure(f"the step holds a Python value that cannot be sent to a worker: {error}")
                        continue
                    worker.start(task, request, seconds)
                worker.listen(inbox)
            yield from answers  # only now, so that no worker waits for the caller
            answers = []
            for index, answer in _collect(busy, inbox) if busy else ():
                if index is not None:
                    answers.append((index, answer))
                    false_starts = 0
                elif answer.defect or (false_starts := false_starts + 1) > _MOST_FALSE_STARTS + jobs:
                    raise InternalError(answer.message if answer.defect else f"no worker could start: {answer.message}")
        yield from answers
    finally:
        for worker in busy:
            worker.kill()


def _collect(
    busy: set[_Worker], inbox: "queue.SimpleQueue[tuple[_Worker, bytes | None]]"
) -> list[tuple[int | None, Any]]:
    """Waits briefly for one message, and kills the workers that are out of time. A failure to start has no task."""
    finished: dict[_Worker, Any] = {}
    started = time.monotonic()
    with contextlib.suppress(queue.Empty):
        sender, message = inbox.get(timeout=0.1)
        if sender in busy:
            finished[sender] = sender.cause_of_death() if message is None else pickle.loads(message)
    elapsed = min(time.monotonic() - started, 1.0) / _crowding(len(busy))  # a suspended run is not charged
    for worker in busy:
        worker.seconds_left -= elapsed
        if worker.seconds_left < 0:
            finished.setdefault(worker, _TIMED_OUT)
    answers: list[tuple[int | None, Any]] = []
    for worker, answer in finished.items():
        if worker.task is not None or isinstance(answer, Failure):
            answers.append((worker.task, answer))
        busy.remove(worker)
        if isinstance(answer, Failure):
            worker.kill()  # its state is no longer known
        else:
            worker.ready, worker.task = True, None
            _idle.append(worker)
    return answers
