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


def _distributed(term: Part, foreign: frozenset[int]) -> list[Part]:
    """`(a - 3) x` as `a x` and `-3 x`, where only `a` is foreign."""
    factors = factors_of(term)
    touched = [each for each in factors if each.atoms & foreign]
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


def _monomials(part: Part) -> list[tuple[int, Part]]:
    """Its terms, with scalar factors, sums and means distributed. Terms that differ by such factors get one key."""
    found = []
    for term in terms_of(part):
        scalars = [each for each in factors_of(term) if each.is_coefficient]
        core = combined("mul", [each.bare for each in factors_of(term) if not each.is_coefficient])
        if core.op == "add":
            inner = _monomials(core)
        elif core.op == "mean" or (core.op in BINDERS and core.text == "sum"):
            around = core.replaced((0,), number(0)).key
            inner = [(hash((around, key)), core.replaced((0,), each)) for key, each in _monomials(core.args[0])]
        else:
            inner = [(core.shape, core)]
        found += [(key, combined("mul", [*scalars, each])) for key, each in inner]
    return found


def _rescaled(trials: Trials, ours: Part, theirs: Part, is_equation: bool) -> tuple[Part, Part] | None:
    """The one term that both have with different numbers in front, beside terms that have nothing to do with it."""
    left, right = _monomials(ours), _monomials(theirs)
    shared = {key for key, _ in left} & {key for key, _ in right}
    foreign = [[term for key, term in side if key not in shared] for side in (left, right)]
    pairs = [[combined("add", [term for at, term in side if at == key]) for side in (left, right)] for key in shared]
    changed = [(old, new) for old, new in pairs if trials.signature(old) != trials.signature(new)]
    if len(changed) != 1 or not (any if is_equation else all)(foreign):
        return None
    ((old, new),) = changed
    own = [part for _, part in old.walk() if part.key in old.atoms and not part.is_coefficient]
    others = combined("add", [*foreign[0], *foreign[1]])
    is_apart = own and all(
        part.key not in others.atoms and (is_equation or part.text not in others.heads) for part in own
    )
    return (old, new) if is_apart and old.atoms == new.atoms and "add" not in (old.op, new.op) else None


def _is_no_multiple(trials: Trials, old: Sequence[Part], new: Sequence[Part]) -> bool:
    """A factor has been turned over, or has become its complement."""
    ours, theirs = combined("mul", old), combined("mul", new)
    one = trials.signature(number(1))
    return any(trials.signature(Part(op, (ours, theirs))) == one for op in ("mul", "add"))


def _copies(trials: Trials, ours: Part, theirs: Part, is_equation: bool) -> Iterator[tuple[Part, Part]]:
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
                yield from _copies(trials, left[0], right[0], is_equation)
            return
        foreign = combined(op, left).atoms ^ combined(op, right).atoms
        if op == "add":
            left, right = ([each for term in side for each in _distributed(term, foreign)] for side in (left, right))
        old, new = ([each for each in side if not each.atoms & foreign] for side in (left, right))
        # What is brought in may well stand for a multiple, or for a sum with one short term.
        is_rich = all(map(_is_compound, (*old, *new))) if op == "mul" else sum(each.size for each in (*old, *new)) >= 8
        if op == "mul" and not is_rich:
            brought = combined(op, [each for each in (*left, *right) if each.atoms & foreign])
            is_rich = _is_no_multiple(trials, old, new) and brought.atoms.isdisjoint(combined(op, old).atoms)
        if op == "mul" and is_rich:  # what is brought in may hold one more factor
            ratios = (Part("div", (combined(op, a), combined(op, b))) for a, b in ((old, new), (new, old)))
            letters = {trials.signature(each) for _, each in ours.walk() if each.key in ours.atoms}
            is_rich = letters.isdisjoint(map(trials.signature, ratios)) or _is_no_multiple(trials, old, new)
        if op == "add" and (pair := _rescaled(trials, ours, theirs, is_equation)):
            yield theirs, Part(op, (theirs, _undone(op, pair[1]), pair[0]))
        if (
            is_rich
            and combined(op, old).atoms == combined(op, new).atoms != frozenset()
            and len(left) > len(old)
            and len(right) > len(new)
        ):
            yield theirs, Part(op, (theirs, _undone(op, combined(op, new)), combined(op, old)))
        return
    if (ours.op, ours.text, len(ours.args)) == (theirs.op, theirs.text, len(theirs.args)):
        pairs = [(a, b) for a, b in zip(ours.args, theirs.args, strict=True) if a.key != b.key]
        if len(pairs) == 1 and ours.op not in ("unknown", "order"):
            yield from _copies(trials, *pairs[0], is_equation)


def faithful_copies(trials: Trials, source: Part, line: Part, *, is_equation: bool) -> Iterator[Part]:
    """The line as it would be if it had the rest of the source unchanged."""
    paths: dict[int, Path] = {id(part): path for path, part in line.walk()}
    for part, copy in _copies(trials, source, line, is_equation):
        if id(part) in paths:
            yield line.replaced(paths[id(part)], copy)
