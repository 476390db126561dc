"""Times two families of Shannon inequalities for 4 to 12 variables, beside PSITIP when it is installed.

    python benchmarks/shannon.py [--psitip PYTHON] [--most 12]

PSITIP is under the GPL and is no dependency: install it with ortools in an environment of its own, and name that
environment's interpreter. Times are processor seconds, the least of three runs, after a warm-up that loads the
libraries. Ours include reading the claim, the search, the kernel's check and saving the certificate.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import reduce
from operator import add

FAMILIES = {"han": "Han", "markov": "data processing"}
FEWEST, RUNS, TARGET_FROM, TARGET = 4, 3, 9, 3
SLOW = 10  # seconds beyond which a run is not repeated

Prover = Callable[[str, list[str]], bool]


def ours(family: str, names: list[str]) -> bool:
    from symbolic_bounds.checking.steps.proving import prove_step
    from symbolic_bounds.readers.plain import read_claim

    everything = ", ".join(names)
    given = [f"random({everything})"]
    if family == "han":
        without_one = (f"H({', '.join(other for other in names if other != name)})" for name in names)
        claim = f"{len(names) - 1}*H({everything}) <= {' + '.join(without_one)}"
    else:
        claim = f"I({names[0]}; {names[-1]}) <= I({names[1]}; {names[-2]})"
        given.append(f"markov({everything})")
    return prove_step(read_claim(claim, given), 60).proved


def theirs(family: str, names: list[str]) -> bool:
    import psitip

    psitip.PsiOpts.setting(solver="ortools.GLOP")
    X, H, I = [psitip.rv(name) for name in names], psitip.H, psitip.I
    if family == "han":
        without_one = (H(reduce(add, X[:k] + X[k + 1 :])) for k in range(len(X)))
        return bool((len(X) - 1) * H(reduce(add, X)) <= reduce(add, without_one))
    return bool(psitip.markov(*X) >> (I(X[0] & X[-1]) <= I(X[1] & X[-2])))


def seconds(prover: Prover, family: str, count: int) -> float:
    """Each run has new names, so that none is answered from a cache."""
    times: list[float] = []
    while len(times) < RUNS and sum(times) < SLOW:
        started = time.process_time()
        if not prover(family, [f"{'XYZ'[len(times)]}{count}v{k}" for k in range(count)]):
            raise SystemExit(f"{prover.__name__}: {family} on {count} variables was not proved")
        times.append(time.process_time() - started)
    return min(times)


def timings(prover: Prover, most: int) -> dict[str, list[float]]:
    prover("han", ["A", "B", "C"])
    return {family: [seconds(prover, family, count) for count in range(FEWEST, most + 1)] for family in FAMILIES}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--psitip", metavar="PYTHON", help="an interpreter that can import psitip")
    parser.add_argument("--most", type=int, default=12, help="the largest number of variables")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_peer:
        print(json.dumps(timings(theirs, arguments.most)))
        return 0
    mine, peer, met = timings(ours, arguments.most), None, True
    if arguments.psitip:
        command = [arguments.psitip, __file__, "--as-peer", "--most", str(arguments.most)]
        peer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])
    print("| inequality | variables | symbolic-bounds | PSITIP | ratio |\n| --- | --- | --- | --- | --- |")
    for family, title in FAMILIES.items():
        for k, spent in enumerate(mine[family]):
            other = "- | -" if peer is None else f"{peer[family][k]:.3f} | {peer[family][k] / spent:.1f}"
            met &= peer is None or FEWEST + k < TARGET_FROM or peer[family][k] >= TARGET * spent
            print(f"| {title} | {FEWEST + k} | {spent:.3f} | {other} |")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
