"""Times the reading of a long LaTeX paper, before any step is judged, and compares it with its targets.

    python benchmarks/reading.py

The paper is the labelled sample files, once with their comments and once without, repeated to length.
"""

import multiprocessing
import re
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from symbolic_bounds.cli import collect_rarely
from symbolic_bounds.readers.latex import read_paper

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "data" / "claims" / "tex"
CHARACTERS_PER_PAGE = 3_000
PAGES = 40
MOST_SECONDS = 3.0
MOST_GROWTH = 12.0


def sections() -> list[str]:
    """Each sample as a section. The braces keep its macros to itself."""
    texts = [path.read_text() for path in sorted(SAMPLES.glob("*.tex"))]
    texts += [re.sub(r"% sb:.*", "", text) for text in texts]
    frame = r"\\documentclass.*|\\(begin|end)\{document\}"
    return ["\\section{Next}\n{" + re.sub(frame, "", text) + "}\n" for text in texts]


def timed_reading(path: Path) -> tuple[float, int]:
    collect_rarely()  # as the command does
    started = time.process_time()
    relations = len(read_paper(path).relations)
    return time.process_time() - started, relations


def seconds_to_read(pages: int, folder: Path) -> tuple[float, int]:
    """The better of two runs, and the number of relations. Each has a fresh process, so none finds its terms built."""
    parts, length = [], 0
    for section in cycle(sections()):
        if length >= pages * CHARACTERS_PER_PAGE:
            break
        parts.append(section)
        length += len(section)
    path = folder / "paper.tex"
    path.write_text("\\documentclass{article}\n\\begin{document}\n" + "".join(parts) + "\\end{document}\n")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        return min(fresh.apply(timed_reading, (path,)) for _ in range(2))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        (short, few), (long, many) = (seconds_to_read(pages, Path(folder)) for pages in (PAGES, 10 * PAGES))
    print(f"{PAGES} pages, {few} relations: {short:.2f} s (target: under {MOST_SECONDS:g} s)")
    print(f"{10 * PAGES} pages, {many} relations: {long:.2f} s, {long / short:.1f} times (target: {MOST_GROWTH:g})")
    return int(short >= MOST_SECONDS or long / short > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
