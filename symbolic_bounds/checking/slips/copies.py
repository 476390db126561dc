"""Where two consecutive lines differ: in what the step brings in or takes out, and in what it only rearranges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from .parts import BINDERS, Part, Path, combined, factors_of, number, terms_of
from .trials import Trials


def heads_of(parts: Iterable[Part]) -> frozenset[str]:
    return frozenset[str]().union(*(part.heads for part in parts)) - {"e", "pi"}


def unmatched(trials: Trials, ours: Sequence[Part], theirs: Sequence[Part]) -> tuple[list[Part], list[Part]]:
    """Each without those that have an equal in the other."""
    left, right = [], list(theirs)
    for part in ours:
        signature = trials.signature(part)
        twin = next(
            (each for each in right if each.key == part.key or signature == trials.signature(each) != b""), None
        )
        if twin is None:
            left.append(part)
        else:
            right.remove(twin)
    return left, right


def _atoms(part: Part) -> set[int]:
    if part.op in ("name", "unknown", "order", "chance"):
        return set() if part.text in ("e", "pi") else {part.key}
    if part.op in BINDERS:
        return _atoms(part.args[0]).union(*map(_atoms, part.args[2:])) - {part.args[1].key}
    return set().union(*map(_atoms, part.args[: 1 if part.op == "mean" else None]))


def _distributed(term: Part, foreign: set[int]) -> list[Part]:
    """`(a - 3) x` as `a x` and `-3 x`, where only `a` is foreign."""
    factors = factors_of(term)
    touched = [each for each in factors if _atoms(each) & foreign]
    if len(touched) != 1 or len(terms := terms_of(touched[0])) == 1:
        return [term]
    return [combined("mul", [inner if each is touched[0] else each for each in factors]) for inner in terms]


def _is_compound(factor: Part) -> bool:
    bare = factor.bare
    if bare.op == "div":
        return _is_compound(bare.args[1])
    return bare.op in ("add", "call") or (
        bare.op == "pow" and (bare.args[1].op != "number" or _is_compound(bare.args[0]))
    )


def _undone(op: str, part: Part) -> Part:
    return Part("neg", (part,)) if op == "add" else Part("div", (number(1), part))


def _copies(trials: Trials, ours: Part, theirs: Part) -> Iterator[tuple[Part, Part]]:
    ours, theirs = ours.bare, theirs.bare
    for op, split in (("add", terms_of), ("mul", factors_of)):
        if len(split(ours)) == len(split(theirs)) == 1 or (
            ours.op == theirs.op == "div" and ours.args[0].text == "1" == theirs.args[0].text
        ):
            continue
        left, right = unmatched(trials, split(ours), split(theirs))
        if len(left) == len(right) == 1:
            if left[0].size + right[0].size < ours.size + theirs.size + 2 * (
                "neg" in (ours.op, theirs.op) and op == "mul"
            ):
                yield from _copies(trials, left[0], right[0])
            return
        foreign = set().union(*map(_atoms, left)) ^ set().union(*map(_atoms, right))
        if op == "add":
            left, right = ([each for term in side for each in _distributed(term, foreign)] for side in (left, right))
        old, new = ([each for each in side if not _atoms(each) & foreign] for side in (left, right))
        # What is brought in may well stand for a multiple, or for a sum with one short term.
        is_rich = all(map(_is_compound, (*old, *new))) if op == "mul" else sum(each.size for each in (*old, *new)) >= 8
        if is_rich and heads_of(old) == heads_of(new) != frozenset() and len(left) > len(old) and len(right) > len(new):
            yield theirs, Part(op, (theirs, _undone(op, combined(op, new)), combined(op, old)))
        return
    if (ours.op, ours.text, len(ours.args)) == (theirs.op, theirs.text, len(theirs.args)):
        pairs = [(a, b) for a, b in zip(ours.args, theirs.args, strict=True) if a.key != b.key]
        if len(pairs) == 1 and ours.op not in ("unknown", "order"):
            yield from _copies(trials, *pairs[0])


def faithful_copies(trials: Trials, source: Part, line: Part) -> Iterator[Part]:
    """The line as it would be if it had the rest of the source unchanged."""
    paths: dict[int, Path] = {id(part): path for path, part in line.walk()}
    for part, copy in _copies(trials, source, line):
        if id(part) in paths:
            yield line.replaced(paths[id(part)], copy)
