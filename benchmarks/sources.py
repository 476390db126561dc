"""Counts how much of some real LaTeX sources is read, and with --check how much is proved.

    python benchmarks/sources.py SOURCE... [--check SECONDS] [--sample N] [--opaque]

A source is a main .tex file, or a folder, of which the largest document is taken. A relation is `parsed` when it has a
term, and `read` when no part of that term is opaque: each part is a known operation, or an unknown one applied to its
arguments. An asymptotic relation counts as neither.
"""

import argparse
import random
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.checking.results import Options, Verdict
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.readers.latex import Paper, read_paper
from symbolic_bounds.readers.latex.tex.tokens import read_source

VERDICTS = (Verdict.PROVED, Verdict.TESTED, Verdict.GAP, Verdict.REFUTED)


def document(source: Path) -> tuple[Path, Paper]:
    if source.is_file():
        return source, read_paper(source)
    papers = {}
    for path in sorted(source.rglob("*.tex")):
        with suppress(InputError):
            if re.search(r"^[^%\n]*\\begin\{document\}", read_source(path), re.MULTILINE):
                papers[path] = read_paper(path)
    if not papers:
        sys.exit(f"{source}: no readable document")
    return max(papers.items(), key=lambda found: sum(bool(relation.variants) for relation in found[1].relations))


def verdicts(path: Path, seconds: float) -> list[int]:
    """The count of each verdict, and of the proofs that rest on nothing. Prints each refutation."""
    results = check_paper(path, lambda steps: [judge(step, Options(timeout=seconds)) for step in steps]).results
    for result in (each for each in results if each.verdict == Verdict.REFUTED):
        print(f"refuted: {result.id}: {result.read_as}: {result.message}", file=sys.stderr)
    counts = Counter(result.verdict for result in results)
    outright = sum(result.verdict == Verdict.PROVED and not result.rests_on for result in results)
    return [*(counts[verdict] for verdict in VERDICTS), outright]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--check", type=float, metavar="SECONDS", help="judge each step, with this time-out")
    parser.add_argument("--sample", type=int, default=0, metavar="N", help="show N read relations of each source")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--opaque", action="store_true", help="list the commonest opaque parts")
    options = parser.parse_args()
    print("source | relations | parsed | read" + " | proved | tested | gap | refuted | outright" * bool(options.check))
    for source in options.sources:
        path, paper = document(source)
        parsed = [relation for relation in paper.relations if relation.variants and not relation.is_asymptotic]
        read = [relation for relation in parsed if not relation.blobs]
        counts = [len(parsed), len(read), *(verdicts(path, options.check) if options.check else ())]
        shares = (f"{count} ({count / max(len(paper.relations), 1):.1%})" for count in counts)
        print(" | ".join([str(path), str(len(paper.relations)), *shares]), flush=True)
        for relation in random.Random(options.seed).sample(read, min(options.sample, len(read))):
            print(f"  {relation.id}\n    {relation.text}\n    {relation.variants[0].step.claim!r}")
        blobs = Counter(text for relation in parsed for text in set(relation.blobs))
        for text, count in blobs.most_common(30 * options.opaque):
            print(f"  {count} {text[:100]}")


if __name__ == "__main__":
    main()
