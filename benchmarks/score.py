"""Scores the command on labelled sets: claims files, or folders of .tex files with an expected.json.

    python benchmarks/score.py [SET...] [--variants] [--list]

The command sees neither labels nor ids. Exits with 1 on any wrong verdict.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from variants import VARIANTS, rewritten

SETS = Path(__file__).resolve().parent.parent / "tests" / "data" / "claims"
RIGHT = {"true": "proved", "false": "refuted", "undefined": "gap"}
# `gap` for a false claim is not wrong: it may be undefined somewhere as well.
WRONG = {"true": ("refuted", "gap"), "false": ("proved",), "undefined": ("proved", "refuted")}


class Scored(NamedTuple):
    name: str
    truth: str
    verdict: str = "missing"
    message: str = ""
    seconds: float = 0.0


def labelled(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def checked(target: Path, flags: list[str]) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "symbolic_bounds", "check", str(target), "--json", "--no-cache", *flags]
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode > 1 or not ended.stdout:
        sys.exit(f"{target.name}: exit status {ended.returncode}\n{ended.stderr}")
    return json.loads(ended.stdout)["steps"]


def scored(name: str, truth: str, step: dict[str, Any] | None) -> Scored:
    return Scored(name, truth, step["verdict"], step["message"], step["seconds"]) if step else Scored(name, truth)


def score_claims(claims: list[dict[str, Any]], flags: list[str]) -> list[Scored]:
    with tempfile.TemporaryDirectory() as folder:
        blind = Path(folder, "claims.jsonl")
        blind.write_text("".join(json.dumps({"given": c["given"], "claim": c["claim"]}) + "\n" for c in claims))
        steps = {step["line"]: step for step in checked(blind, flags)}
    return [scored(claim["id"], claim["truth"], steps.get(line)) for line, claim in enumerate(claims, 1)]


def score_papers(folder: Path, flags: list[str]) -> list[Scored]:
    rows = []
    for name, labels in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        steps = {step["line"]: step for step in checked(folder / name, flags)}
        rows += [scored(f"{name}:{label['line']}", label["truth"], steps.get(label["line"])) for label in labels]
    return rows


def varied(claims: list[dict[str, Any]], variant: str) -> tuple[list[dict[str, Any]], int]:
    """Every claim, rewritten where the variant applies, and how many were."""
    written = [rewritten(variant, claim["claim"], claim["given"]) for claim in claims]
    pairs = zip(claims, written, strict=True)
    changed = [{**claim, "claim": new[0], "given": new[1]} if new else claim for claim, new in pairs]
    return changed, sum(map(bool, written))


def share(rows: list[Scored]) -> str:
    right = sum(row.verdict == RIGHT[row.truth] for row in rows)
    return f"{right}/{len(rows)} ({right / len(rows):.0%})" if rows else "-"


def report(title: str, rows: list[Scored], list_open: bool) -> int:
    """Prints a row of the table, and returns the number of wrong verdicts."""
    wrong = [row for row in rows if row.verdict in WRONG[row.truth]]
    for row in rows:
        if row in wrong or (list_open and row.verdict != RIGHT[row.truth]):
            mark = "WRONG" if row in wrong else "open"
            print(f"{mark} {row.name}: {row.truth}, got {row.verdict}. {row.message[:100]}", file=sys.stderr)
    true, others = ([row for row in rows if (row.truth == "true") == wanted] for wanted in (True, False))
    median = statistics.median(row.seconds for row in rows)
    print(f"| {title} | {share(true)} | {share(others)} | {len(wrong)} | {median:.2f} |", flush=True)
    return len(wrong)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path, default=[*sorted(SETS.glob("*.jsonl")), SETS / "tex"])
    parser.add_argument("--variants", action="store_true", help="also renamed, reordered and with terms moved across")
    parser.add_argument("--list", action="store_true", help="name each claim that is left open")
    parser.add_argument("--timeout", default="10")
    parser.add_argument("--jobs")
    arguments = parser.parse_args()
    flags = ["--timeout", arguments.timeout, *(["--jobs", arguments.jobs] if arguments.jobs else [])]
    print("| set | true claims proved | others caught | wrong | median s |\n| --- | --- | --- | --- | --- |")
    wrong = 0
    for path in arguments.sets:
        rows = score_papers(path, flags) if path.is_dir() else score_claims(labelled(path), flags)
        wrong += report(path.stem, rows, arguments.list)
        for variant in VARIANTS if arguments.variants and path.is_file() else ():
            claims, changed = varied(labelled(path), variant)
            wrong += report(f"{path.stem}, {changed} {variant}", score_claims(claims, flags), arguments.list)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
