"""A stand-in for the judge, run in real workers. A step's id says what happens to it."""

import os
import signal
import time
from pathlib import Path

from symbolic_bounds.checking.results import InternalError, Result, Verdict

JOB = "tests.runner.scripted:judge"


def judge(step, options):
    action = step.id.partition(":")[0]
    if action == "announce":
        Path(f"worker-{os.getpid()}").touch()
    if action in ("sleep", "announce"):
        time.sleep(600)
    if action == "spin":
        sum(range(10**15))  # in C, where no signal handler runs
    if action == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if action == "hoard":
        bytes(8 << 30)
    if action == "raise":
        raise KeyError("oops")
    if action == "contradict":
        raise InternalError("the lanes disagree")
    if action == "print":
        os.write(1, b"noise\n")
    if action == "late":
        return Result(step.id, step.place, Verdict.TESTED, timed_out=True)
    return Result(step.id, step.place, Verdict.PROVED, step, message=f"{step.claim!r} with seed {options.seed}")


def process_id():
    return os.getpid()
