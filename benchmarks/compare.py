"""Gives SymPy, Z3, cvc5, Maxima and symbolic-bounds the same scalar claims.

    python benchmarks/compare.py [CLAIMS.jsonl] [--timeout 3] [--tool NAME]...

Each tool has the same processor time for a claim. cvc5 (`pip install ".[peers]"`) and Maxima are used when installed.
No peer is lent a numeric search. A peer cannot tell "false" from "undefined", so either answer counts as caught.
"""

import argparse
import shutil
from importlib.util import find_spec
from pathlib import Path

from score import SETS, labelled, score_claims

from symbolic_bounds.checking.running import pool

PEERS = {
    "SymPy": "with_sympy:decide",
    "Z3": "with_smt:z3_decides",
    "cvc5": "with_smt:cvc5_decides",
    "Maxima": "with_maxima:decide",
}
OURS = "symbolic-bounds"


def is_installed(peer: str) -> bool:
    return bool(shutil.which("maxima") if peer == "Maxima" else find_spec(peer.lower()))


def row(tool: str, truths: list[bool], answers: list[bool | None]) -> str:
    pairs = list(zip(truths, answers, strict=True))
    proved, caught = pairs.count((True, True)), pairs.count((False, False))
    wrong = pairs.count((True, False)) + pairs.count((False, True))
    return f"| {tool} | {proved}/{sum(truths)} | {caught}/{truths.count(False)} | {wrong} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("claims", nargs="?", type=Path, default=SETS / "scalar.jsonl")
    parser.add_argument("--timeout", type=float, default=3)
    parser.add_argument("--jobs", type=int, default=pool.cores())
    parser.add_argument("--tool", action="append", choices=[*PEERS, OURS], help="default: all")
    arguments = parser.parse_args()
    tools, seconds = arguments.tool or [*PEERS, OURS], arguments.timeout
    claims = labelled(arguments.claims)
    truths = [claim["truth"] == "true" for claim in claims]
    together: list[bool | None] = [None] * len(claims)
    print("| tool | true claims proved | others caught | wrong |\n| --- | --- | --- | --- |")
    for peer in (tool for tool in tools if tool in PEERS):
        if not is_installed(peer):
            print(f"| {peer} | not installed | | |")
            continue
        pool.shut_down()  # so that each peer is imported before its clock starts
        calls = [(claim["claim"], claim["given"], seconds) for claim in claims]
        found = dict(pool.run_jobs(f"peers.{PEERS[peer]}", calls, seconds=seconds + 1, jobs=arguments.jobs))
        answers = [answer if isinstance(answer, bool) else None for _, answer in sorted(found.items())]
        together = [new if new == truth else old for truth, new, old in zip(truths, answers, together, strict=True)]
        print(row(peer, truths, answers), flush=True)
    print(row("right answers of any peer", truths, together))
    if OURS in tools:
        scored = score_claims(claims, ["--timeout", str(seconds), "--jobs", str(arguments.jobs)])
        print(
            row(OURS, truths, [{"proved": True, "refuted": False, "gap": False}.get(each.verdict) for each in scored])
        )


if __name__ == "__main__":
    main()
