"""Splits a run whose files share ids, as two papers called `paper.tex` do, so that each result keeps its page."""

from collections import defaultdict
from dataclasses import replace

from ...checking.results import Result, Run
from ...language.statements import Derivation


def without_clashes(run: Run) -> list[Run]:
    """Runs in each of which an id names one result. A file joins the first that has room for its ids."""
    files = {id(step): each.conclusion.place.file for each in run.derivations for step in each.steps}
    results: dict[str, list[Result]] = defaultdict(list)
    for result in run.results:
        results[files.get(id(result.step), result.place.file)].append(result)
    taken: list[set[str]] = []
    part_of: dict[str, int] = defaultdict(int)
    for file, own in results.items():
        ids = {result.id for result in own}
        part_of[file] = next((at for at, others in enumerate(taken) if ids.isdisjoint(others)), len(taken))
        taken += [set()] * (part_of[file] == len(taken))
        taken[part_of[file]] |= ids
    if len(taken) < 2:
        return [run]

    def part(at: int) -> Run:
        inside = [result for file, own in results.items() if part_of[file] == at for result in own]
        outside = [result for file, own in results.items() if part_of[file] != at for result in own]
        derivations: tuple[Derivation, ...] = tuple(
            each for each in run.derivations if part_of[each.conclusion.place.file] == at
        )
        theorems = tuple(each for each in run.theorems if part_of[each.place.file] == at)
        others = tuple(result for result in (*run.cited, *outside) if result.id not in taken[at])
        return replace(run, results=tuple(inside), derivations=derivations, theorems=theorems, cited=others)

    return [part(at) for at in range(len(taken))]
