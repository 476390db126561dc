"""A mean against a mean over more variables: those that both share are held fixed, and the ghosts averaged."""

from collections.abc import Sequence

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import OUTCOME, tuple_sort
from ...language.terms import BASE, ONE, Term, node, project
from ..core.building import by_order, generalise, is_order, leaves, restore, rewrite
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..probability.independence import has_independence, independent_groups
from .agreeing import means_agree

_WORK = 2000


def variables_in(body: Term, outcome: Term) -> list[Term]:
    """The random variables and families that a formula reads at an outcome."""
    found = (part for part in body.subterms() if part.op == "app" and part.args[1] == outcome)
    return sorted({part for part in found if part.args[0].op == "var"}, key=lambda part: part.args[0].name)


def sample_sizes(context: Context, outcome: Term) -> dict[Term, Term]:
    return {expand(fact.args[0](outcome)): fact.args[1] for fact in context.known if fact.op == "iid"}


def packed(values: Sequence[Term]) -> Term:
    return values[0] if len(values) == 1 else node("tuple", *values)


def unpacked(point: Term, count: int) -> list[Term]:
    return [point] if count == 1 else [project(point, k) for k in range(count)]


def _read_through(context: Context, left: Term, right: Term, index: Term | None) -> Proof | None:
    """An entry of a slice from 1 is that entry of the sequence."""
    reads = {part for part in left.subterms() if part.op == "app" and part.args[0].op == "slice" and not part.loose}
    entries = [
        context.use(Cite.slice_entry, ROUTINE, s=cut.args[0], a=ONE, b=cut.args[2], k=at, i=at)
        for cut, at in (part.args for part in sorted(reads, key=lambda part: part.key))
    ]
    return Proof("congruence", node("same", left, right), list(filter(None, entries))) if all(entries) else None


def _averaged(context: Context, goal: Term, outcome: Term, level: int, cuts: dict[Term, Term]) -> Proof | None:
    """`cuts` gives the slice that stands for each sample, where only that much is known to be independent."""
    low, high = (expand(side.args[0](outcome)) for side in goal.args)
    shared = variables_in(low, outcome)
    ghosts = [each for each in variables_in(high, outcome) if each not in shared]
    U, V = (packed([cuts.get(each, each) for each in group]) for group in (shared, ghosts))
    apart = independent_groups(context, [bind(outcome, node("tuple", each)) for each in (U, V)])
    if apart is None:
        return None
    u, v = (context.fresh("z", tuple_sort(*(x.sort for x in g)) if g[1:] else g[0].sort) for g in (shared, ghosts))
    fixed = dict(zip(shared, unpacked(u, len(shared)), strict=True))
    smaller, larger = (expand(replace(body, fixed)) for body in (low, high))
    both = expand(replace(larger, dict(zip(ghosts, unpacked(v, len(ghosts)), strict=True))))
    if outcome in smaller.free | both.free:
        return None

    def cut(inner: Context, body: Term) -> Proof | None:
        sides = [expand(node("E", bind(outcome, each), BASE)) for each in (replace(body, cuts), body)]
        return means_agree(inner, sides[0], sides[1], _read_through)

    inner = context.child(("ghosts",))
    links = list(filter(None, (cut(context, low), cut(context, high), cut(inner, larger))))
    if len(links) < 3 or (exist := context.prove_all((node("finite", side) for side in goal.args), ROUTINE)) is None:
        return None
    if (each := inner.prove(smaller <= links[2].conclusion.args[1], level)) is None:
        return None
    every = generalise(u, by_order(smaller <= links[2].conclusion.args[0], each, links[2]))
    finite = [
        restore(node("finite", link.conclusion.args[0]), proof, link) for link, proof in zip(links, exist, strict=False)
    ]
    values = {"U": bind(outcome, U), "V": bind(outcome, V), "g": bind(u, smaller), "f": bind(u, bind(v, both))}
    proof = context.use(Cite.ghost_sample, ROUTINE, apart, every, *finite, **values)
    return proof and by_order(goal, proof, *links[:2])


def by_ghost_sample(context: Context, goal: Term, level: int) -> Proof | None:
    is_ours = goal.op == "le" and all(side.op == "E" and side.args[1] == BASE for side in goal.args)
    if not is_ours or not has_independence(context) or ("ghosts",) in context.done:
        return None
    outcome = context.fresh("w", OUTCOME)
    low, high = (expand(side.args[0](outcome)) for side in goal.args)
    if not set() < set(variables_in(low, outcome)) < set(variables_in(high, outcome)):
        return None
    if not any(part.op in ("max_over", "sup", "abs", "max") for part in high.subterms()):
        return None
    slices = {family: node("slice", family, ONE, size) for family, size in sample_sizes(context, outcome).items()}
    with context.budget.share(_WORK * level):
        for cuts in ({}, slices) if slices else ({},):
            if (proof := _averaged(context, goal, outcome, level, cuts)) is not None:
                return proof
    return None


def iterated(context: Context, goal: Term, level: int) -> Proof | None:
    """A mean under a product of laws is taken one factor at a time, beside a mean of means under one of them."""
    means = [leaf for leaf in leaves(goal) if leaf.op == "E"] if is_order(goal) else []
    nested = {mean.args[1] for mean in means if any(part.op == "E" for part in mean.args[0].subterms())}
    for mean in (each for each in means if each.args[1].op == "product_law" and ("iterated", each) not in context.done):
        first, second = mean.args[1].args
        for name in (
            name for name, outer in ((Cite.tonelli_swapped, first), (Cite.tonelli, second)) if outer in nested
        ):
            inner = context.child(("iterated", mean))
            with context.budget.share(_WORK * level):
                exists = inner.prove(node("finite", mean), ROUTINE)
                split = inner.use(name, ROUTINE, f=mean.args[0], P=first, Q=second)
                inner.add(exists and split and rewrite(exists, split))
                if (proof := inner.prove_by([split], goal, level)) is not None:
                    return proof
    return None
