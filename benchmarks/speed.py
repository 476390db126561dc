"""Times whole commands, and compares each figure with its target. Run it on an idle machine, under Linux or macOS.

    python benchmarks/speed.py [PART...]

Times are also given as multiples of `python -c "import sympy"`, so that they hold on a noisy machine.
"""

import argparse
import compileall
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
COMMAND = (sys.executable, "-m", "symbolic_bounds")
PAPERS = ("egi", "bzv")
CORE = (
    *("egi.thm1", "egi.cor2", *(f"egi.{number}" for number in range(11, 17))),
    *("egi.27", "egi.28", "egi.29", "egi.cor4", "egi.33", "egi.34", "egi.cor6"),
    *("bzv.10", "bzv.12", "bzv.13", "bzv.14", "bzv.thm1", "bzv.dual.subgaussian", "bzv.mean.dual"),
    *("egi.lemma1", *(f"egi.{number}" for number in range(35, 39))),
)
# Appended to a copy of a derivation: one step's relation is written the other way round.
EDIT = """
from dataclasses import replace as _replace
from symbolic_bounds.language.theorems import Theorem as _Theorem
from symbolic_bounds.language.terms import node as _node
_chains = [b for t in list(vars().values()) if isinstance(t, _Theorem) for b in t._blocks if isinstance(b, list)]
_chain, _at = next((c, at) for c in _chains for at, step in enumerate(c) if step.claim.op == "le")
_chain[_at] = _replace(_chain[_at], claim=_node("ge", *_chain[_at].claim.args[::-1]))
"""


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # of the largest single process
    steps: list[dict[str, Any]]


class Row(NamedTuple):
    job: str
    shown: str
    target: str
    met: bool


def measure(*command: str | Path, cache: Path | None = None) -> Measured:
    """Without a `cache` folder, the run starts from an empty one."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as output:
        environment = {**os.environ, "SYMBOLIC_BOUNDS_CACHE_DIR": str(cache or empty)}
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"exit status {process.returncode} from {' '.join(map(str, command))}")
        output.seek(0)
        steps = json.load(output)["steps"] if "--json" in command else []
    return Measured(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), steps)


def median_seconds(*command: str | Path, cache: Path | None = None) -> float:
    return statistics.median(measure(*command, cache=cache).seconds for _ in range(5))


def check(*arguments: str | Path, cache: Path | None = None) -> Measured:
    return measure(*COMMAND, "check", "--json", *arguments, cache=cache)


def import_seconds() -> float:
    return median_seconds(sys.executable, "-c", "import sympy")


def relative(job: str, seconds: float, unit: float, most: float) -> Row:
    unit = min(unit, import_seconds())  # a slow moment at the start must not flatter the rest
    return Row(job, f"{seconds:.2f} s = {seconds / unit:.1f} imports", f"≤ {most}", seconds <= most * unit)


def prove(unit: float, scratch: Path) -> Iterator[Row]:
    seconds = median_seconds(*COMMAND, "prove", "log(1+x) <= x", "--given", "x > -1", "--no-cache")
    yield relative("`prove`, no cache", seconds, unit, 3)


def papers(unit: float, scratch: Path) -> Iterator[Row]:
    cache = scratch / "cache"
    cold = check(*PAPERS, "--jobs", "2", cache=cache)
    yield relative(f"`check egi bzv`, empty cache, {len(cold.steps)} steps", cold.seconds, unit, 100)
    yield relative("the same, nothing changed", median_seconds(*COMMAND, "check", *PAPERS, cache=cache), unit, 3)
    copy = Path(shutil.copytree(ROOT / "derivations", scratch / "derivations"))
    lemma = next(Path(step["file"]) for step in cold.steps if step["id"] == "egi.lemma1")
    with (copy / lemma.parent.name / lemma.name).open("a", encoding="utf-8") as file:
        file.write(EDIT)
    edited = check(*(copy / name for name in PAPERS), cache=cache)
    again = sum(not step["cached"] for step in edited.steps)
    yield relative(f"the same, one step edited ({again} checked again)", edited.seconds, unit, 6)
    yield Row("largest process", f"{cold.megabytes:.0f} MB", "≤ 500", cold.megabytes <= 500)
    alone = check(*PAPERS, "--jobs", "1")
    speedup = alone.seconds / cold.seconds
    yield Row("two workers against one", f"{speedup:.2f} times", "≥ 1.6", speedup >= 1.6)
    pairs = zip(cold.steps, alone.steps, strict=True)
    differing = sum(any(a[key] != b[key] for key in ("verdict", "witness", "rests_on")) for a, b in pairs)
    yield Row("verdicts or witnesses that differ between the two", str(differing), "0", not differing)


def core(unit: float, scratch: Path) -> Iterator[Row]:
    run = check(*CORE, "--jobs", "2", "--strict")
    tested = all(step["numeric"]["trials"] for step in run.steps if step["id"] in CORE)
    shown = f"{run.seconds:.1f} s" + ("" if tested else ", some without trials")
    yield Row(f"the four core derivations, {len(run.steps)} steps", shown, "≤ 60", run.seconds <= 60 and tested)


def scaling(unit: float, scratch: Path) -> Iterator[Row]:
    runs = []
    for size in (200, 2000):
        claims = ({"given": ["x > 0"], "claim": f"log(1 + {k}*x) <= {k}*x"} for k in range(1, size + 1))
        (scratch / "many.jsonl").write_text("\n".join(map(json.dumps, claims)))
        runs.append(check(scratch / "many.jsonl", "--strict"))
    times, sizes = [run.seconds for run in runs], [run.megabytes for run in runs]
    for what, sign, (small, large) in (("time", "s", times), ("memory", "MB", sizes)):
        shown = f"{small:.0f} to {large:.0f} {sign} = {large / small:.1f} times"
        yield Row(f"{what}, from 200 steps to 2,000", shown, "≤ 11", large <= 11 * small)


PARTS = {part.__name__: part for part in (prove, papers, core, scaling)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    names = parser.parse_args().parts or list(PARTS)
    if not set(names) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    for folder in ("symbolic_bounds", "derivations"):
        compileall.compile_dir(ROOT / folder, quiet=1)
    unit = import_seconds()
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}; an import is {unit:.2f} s\n"
    )
    print("| job | measured | target | met |\n| --- | --- | --- | --- |")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for row in (row for name in names for row in PARTS[name](unit, Path(scratch))):
            print(f"| {row.job} | {row.shown} | {row.target} | {'yes' if row.met else 'NO'} |", flush=True)
            missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
