"""A stand-in for the judge, run in real workers. A step's id says what happens to it."""

import os
import signal
import time
from pathlib import Path

from symbolic_bounds.checking.findings import noted
from symbolic_bounds.checking.results import InternalError, Result, Verdict

JOB = "tests.runner.scripted:judge"


def prepare():
    """A worker dies as it starts, once for each file that asks it to."""
    for request in sorted(Path().glob("die-at-start-*"))[:1]:
        request.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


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
    return Result(step.id, step.place, Verdict.PROVED, step, findings=noted(f"{step.claim!r} with seed {options.seed}"))


def solver_state():
    from symbolic_bounds.kernel.rules.arithmetic import _z3_context, decide
    from symbolic_bounds.provers.core.arithmetic import _core
    from symbolic_bounds.provers.scalar.planning import _region

    return sum(table.cache_info().currsize for table in (_z3_context, decide, _core, _region))


def process_id():
    return os.getpid()
