"""Times whole commands, and compares each figure with its target. Run it on an idle machine, under Linux or macOS.

    python benchmarks/speed.py [PART...] [--clones DIR] [--paper NAME]...

The part `public` checks the papers of papers/sixteen.json. DIR holds the git directory of each, as OWNER+NAME/repo.

Times are also given as multiples of `python -c "import sympy"`, so that they hold on a noisy machine.
"""

import argparse
import compileall
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from public import unpacked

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
# Checks a paper, and ends when every relation has its first verdict.
QUICK_PASS = """
import sys
from pathlib import Path
from symbolic_bounds.checking.running.runner import check
paths = {name.removeprefix("--"): Path(path) for name, path in zip(sys.argv[2::2], sys.argv[3::2])}
check(sys.argv[1], jobs=2, progress=lambda done, total: done == total and sys.exit(), **paths)
"""


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # of the largest single process
    steps: list[dict[str, Any]]
    processor_seconds: float  # with the workers'


class Row(NamedTuple):
    job: str
    shown: str
    target: str
    met: bool


def measure(*command: str | Path, cache: Path | None = None, worst: int = 0) -> Measured:
    """`worst` is the highest exit status to accept. Without a `cache` folder, the run starts from an empty one."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as output:
        environment = {**os.environ, "SYMBOLIC_BOUNDS_CACHE_DIR": str(cache or empty)}
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if not 0 <= process.returncode <= worst:
            sys.exit(f"exit status {process.returncode} from {' '.join(map(str, command))}")
        output.seek(0)
        steps = json.load(output)["steps"] if "--json" in command else []
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(seconds, megabytes, steps, usage.ru_utime + usage.ru_stime)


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


def edit_one_line(step: dict[str, Any]) -> bool:
    """Adds `0 +` after the step's relation sign, unless a macro wrote that."""
    lines = Path(step["file"]).read_bytes().split(b"\n")
    line = lines[step["line"] - 1]
    sign = re.compile(rb"(\\[lg]eq?\b|[=<>])\s*&?").match(line, step["column"] - 1)
    if sign:
        lines[step["line"] - 1] = line[: sign.end()] + b" 0 + " + line[sign.end() :]
        Path(step["file"]).write_bytes(b"\n".join(lines))
    return sign is not None


def public(chosen: list[dict[str, Any]], clones: Path, unit: float, scratch: Path) -> Iterator[Row]:
    """All the papers at the default settings, and then the one whose size is nearest to 100 relations."""
    run = partial(measure, *COMMAND, "check", "--json", "--jobs", "2", worst=1)
    targets = {paper["name"]: unpacked(paper, clones, scratch / paper["name"]) for paper in chosen}
    cold = {name: run(*arguments, cache=scratch / f"{name}.cache") for name, arguments in targets.items()}
    shown = {name: [step for step in each.steps if not step["inline"]] for name, each in cold.items()}
    count, seconds = sum(map(len, shown.values())), sum(each.processor_seconds for each in cold.values())
    imports = seconds / count / min(measure(sys.executable, "-c", "import sympy").processor_seconds for _ in range(5))
    job = f"processor time a relation, over {count} in {len(cold)} papers"
    yield Row(job, f"{seconds / count:.2f} s = {imports:.1f} imports", "≤ 1.5", imports <= 1.5)
    name = min(shown, key=lambda each: abs(len(shown[each]) - 100))
    again, size = partial(run, *targets[name], cache=scratch / f"{name}.cache"), len(shown[name])
    quick = measure(sys.executable, "-c", QUICK_PASS, *targets[name]).seconds
    yield relative(f"the quick pass over {name}, {size} relations", quick, unit, 20)
    yield relative("the same paper, unchanged", statistics.median(again().seconds for _ in range(5)), unit, 3)
    edits = [again().seconds for step in shown[name][size // 10 :: size // 5 or 1] if edit_one_line(step)]
    yield relative(f"the same, one line edited (median of {len(edits)})", statistics.median(edits), unit, 8)


PARTS: dict[str, Callable[[float, Path], Iterator[Row]]] = {
    part.__name__: part for part in (prove, papers, core, scaling)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}, public; default: all")
    parser.add_argument("--clones", type=Path, metavar="DIR", help="the part `public` needs it")
    parser.add_argument("--paper", action="append", metavar="NAME", help="only these public papers")
    options = parser.parse_args()
    listed = json.loads((ROOT / "benchmarks" / "papers" / "sixteen.json").read_text(encoding="utf-8"))
    chosen = [paper for paper in listed if not options.paper or paper["name"] in options.paper]
    if len(chosen) < len(set(options.paper or ())):
        parser.error(f"the papers are {', '.join(paper['name'] for paper in listed)}")
    if options.clones:
        PARTS["public"] = partial(public, chosen, options.clones)
    elif "public" in options.parts:
        parser.error("the part `public` needs --clones")
    names = options.parts or list(PARTS)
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
