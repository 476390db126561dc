"""Checks public papers as they are, and with errors planted in them.

    python benchmarks/public.py MANIFEST [NAME...] --clones DIR [--timeout SECONDS]

A manifest lists papers by `repo`, `commit`, `file`, `main` and `root`. DIR holds the git directory of each, as
OWNER+NAME/repo. A paper's `plants` replace the `nth` `old` of a `line` by `new`, which makes a relation on its `lines`
false. A step is flagged when it is refuted, a gap or a suspect. A fix is right when it gives the original line back.
"""

import argparse
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def unpacked(paper: Json, clones: Path, folder: Path) -> list[str | Path]:
    """Returns the arguments that check it."""
    git = ["git", f"--git-dir={clones / paper['repo'].replace('/', '+') / 'repo'}", "--literal-pathspecs"]
    listing = subprocess.run([*git, "ls-tree", "-rz", "--name-only", paper["commit"]], capture_output=True, text=True)
    if listing.returncode:
        sys.exit(f"{clones} has no clone of {paper['repo']} with commit {paper['commit'][:8]}")
    names = [name for name in listing.stdout.split("\0") if name.endswith((".tex", ".sty", ".cls", ".def"))]
    archive = subprocess.run([*git, "archive", paper["commit"], *names], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    main: list[str | Path] = ["--main", folder / paper["main"]] if paper["main"] else []
    return [folder / paper["file"], "--root", folder / paper["root"], *main]


def checked(arguments: list[str | Path], timeout: str, cache: Path) -> list[Json]:
    """The entries of the paper's own file."""
    command = [sys.executable, "-m", "symbolic_bounds", "check", "--json", "--timeout", timeout, *arguments]
    run = subprocess.run(command, capture_output=True, env={**os.environ, "SYMBOLIC_BOUNDS_CACHE_DIR": str(cache)})
    if not run.stdout:
        sys.exit(run.stderr.decode())
    return [step for step in json.loads(run.stdout)["steps"] if Path(step["file"]).samefile(arguments[0])]


def planted(lines: list[str], plants: list[Json]) -> list[str]:
    edited = list(lines)
    for plant in plants:
        parts, nth = edited[plant["line"] - 1].split(plant["old"]), plant.get("nth", 1)
        if len(parts) <= nth:
            sys.exit(f"line {plant['line']} has no {plant['old']!r}")
        edited[plant["line"] - 1] = plant["old"].join(parts[:nth]) + plant["new"] + plant["old"].join(parts[nth:])
    return edited


def is_flagged(step: Json) -> bool:
    return step["verdict"] in ("refuted", "gap") or step["suspect"]


def restores(fix: Json | None, edited: list[str], original: list[str]) -> bool:
    if fix is None:
        return False
    line, start = edited[fix["line"] - 1], fix["column"] - 1
    mended = line[:start] + fix["new"] + line[start + len(fix["old"]) :]
    return len({re.sub(r"[\s{}]", "", each) for each in (mended, original[fix["line"] - 1])}) == 1


def plant_counts(plants: list[Json], before: list[Json], after: list[Json], sources: list[list[str]]) -> Counter[str]:
    """`sources` are the lines with the plants and without. A flag that the paper had anyway does not count."""
    counts, old = Counter(plants=len(plants)), {(step["line"], step["read_as"]) for step in before if is_flagged(step)}
    for plant in plants:
        near = [step for step in after if plant["lines"][0] <= step["line"] <= plant["lines"][1]]
        flags = [step for step in near if is_flagged(step) and (step["line"], step["read_as"]) not in old]
        counts["flagged"] += bool(flags)
        counts["with a fix"] += any(step["fix"] for step in flags)
        counts["with the right fix"] += any(restores(step["fix"], *sources) for step in flags)
        counts["plants proved"] += {step["verdict"] for step in near} == {"proved"}
    return counts


def measure(paper: Json, clones: Path, timeout: str) -> Counter[str]:
    with tempfile.TemporaryDirectory() as name:
        arguments, cache = unpacked(paper, clones, Path(name)), Path(name) / ".cache"
        steps, source = checked(arguments, timeout, cache), Path(arguments[0])
        for step in filter(is_flagged, steps):
            print(f"  {paper['name']}:{step['line']}: {step['verdict']}: {step['read_as'][:150]}")
        shown = [step for step in steps if not step["inline"]]
        counts = Counter(relations=len(shown), proved=sum(step["verdict"] == "proved" for step in shown))
        counts["flags"] = sum(map(is_flagged, steps))
        if plants := paper.get("plants"):
            original = source.read_bytes().decode("latin-1").split("\n")  # so that every other byte stays
            edited = planted(original, plants)
            source.write_bytes("\n".join(edited).encode("latin-1"))
            counts.update(plant_counts(plants, steps, checked(arguments, timeout, cache), [edited, original]))
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these papers")
    parser.add_argument("--clones", type=Path, required=True, metavar="DIR")
    parser.add_argument("--timeout", default="4", metavar="SECONDS")
    options, total = parser.parse_args(), Counter[str]()
    for paper in json.loads(options.manifest.read_text(encoding="utf-8")):
        if paper["name"] in options.names or not options.names:
            total.update(counts := measure(paper, options.clones, options.timeout))
            print(f"{paper['name']}:", ", ".join(f"{count} {what}" for what, count in counts.items()), flush=True)
    print("all:", ", ".join(f"{count} {what}" for what, count in total.items()))
    return int(total["plants proved"] > 0)


if __name__ == "__main__":
    sys.exit(main())
