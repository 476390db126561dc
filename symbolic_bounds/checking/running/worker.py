"""The inside of a worker process: it runs one job after another, each under a cap on memory and processor time."""

import contextlib
import gc
import math
import os
import pickle
import pkgutil
import signal
import sys
import time
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ...kernel.memory import forget_earlier_steps
from ...language.errors import InputError
from ..results import InternalError

RECURSION_LIMIT = 20_000  # terms nest up to 400 deep, and a walk takes several frames a level
_STACK_BYTES = 64 << 20


@dataclass(frozen=True)
class Failure:
    """Why a job gave no answer. A `defect` is a fault of ours that must stop the run."""

    message: str
    timed_out: bool = False
    defect: bool = False
    recurs: bool = False  # it was out of processor time, as it would be on another run


def allow_deep_terms() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))


def send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes | None:
    """The next message, or None when the other end has gone."""
    header = stream.read(8)
    message = stream.read(int.from_bytes(header))
    return message if len(header) == 8 and len(message) == int.from_bytes(header) else None


def describe(error: BaseException) -> str:
    """An unexpected exception in one line, with where it was raised."""
    frames = traceback.extract_tb(error.__traceback__)
    where = f" ({Path(frames[-1].filename).name}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:300]}{where}"


def _limit(name: str, value: int) -> None:
    """Sets a soft limit, where the system has it."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        kind = getattr(resource, f"RLIMIT_{name}")
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))


def _answer(request: bytes) -> bytes:
    answer: Any
    try:
        job, arguments, seconds, megabytes = pickle.loads(request)
        _limit("AS", megabytes << 20)
        # The system enforces this one, so it also ends a worker whose parent was killed.
        _limit("CPU", math.ceil(time.process_time() + seconds))
        forget_earlier_steps()
        return pickle.dumps(pkgutil.resolve_name(job)(*arguments))
    except InternalError as error:
        answer = Failure(str(error), defect=True)
    except InputError as error:
        answer = Failure(error.message)
    except MemoryError:
        answer = Failure("ran out of memory")
    except RecursionError:
        answer = Failure("the formula is nested too deeply to check")
    except Exception as error:
        traceback.print_exc()
        answer = Failure(f"the checker failed on this step: {describe(error)}")
    return pickle.dumps(answer)


def serve(first_job: str) -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not reach the answers
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    allow_deep_terms()
    _limit("STACK", _STACK_BYTES)
    _limit("CORE", 0)
    # Terms are many and long-lived, so the old ones are seldom swept. The young are swept while still in the cache.
    gc.set_threshold(10_000, 100, 20)
    try:
        # A job's module may load its tables now, while the parent is still reading.
        getattr(sys.modules[pkgutil.resolve_name(first_job).__module__], "prepare", lambda: None)()
    except Exception as error:
        send(answers, pickle.dumps(Failure(f"a worker could not start: {describe(error)}", defect=True)))
        raise
    gc.freeze()
    send(answers, pickle.dumps(None))
    while (request := receive(sys.stdin.buffer)) is not None:
        send(answers, _answer(request))
    os._exit(0)
