"""A goal that is a known fact with an index spelt otherwise, such as `k + 1 - 1` for `k`."""

from ...kernel.membership import plainly_integer
from ...kernel.proofs import Proof
from ...language.terms import Term, node
from ..core.building import restore, rewrite, rewritten
from ..core.context import ROUTINE, Context

_INDEXED = ("app", "slice", "sum", "product", "integral")


def _differences(ours: Term, theirs: Term, found: dict[Term, Term], is_index: bool = False) -> bool:
    """Whether the terms differ only in integer indices, which are collected."""
    if ours == theirs:
        return True
    if is_index and not ours.loose and not theirs.loose and plainly_integer(ours) and plainly_integer(theirs):
        return found.setdefault(ours, theirs) == theirs
    if (ours.op, ours.data, len(ours.args)) != (theirs.op, theirs.data, len(theirs.args)):
        return False
    pairs = enumerate(zip(ours.args, theirs.args, strict=True))
    return all(_differences(a, b, found, k > 0 and ours.op in _INDEXED) for k, (a, b) in pairs)


def respellings(context: Context, ours: Term, theirs: Term) -> list[Proof] | None:
    """Equations between indices that make the two terms one. Each longer spelling gives way to the shorter."""
    found: dict[Term, Term] = {}
    if not _differences(ours, theirs, found):
        return None
    if any(context.normal_form(first) != context.normal_form(second) for first, second in found.items()):
        return None
    pairs = [sorted(pair, key=lambda index: -index.depth) for pair in found.items()]
    return context.prove_all((node("eq", *pair) for pair in pairs), ROUTINE)


def respelt_index(context: Context, goal: Term, level: int) -> Proof | None:
    for fact, proof in list(context.known.items()):
        equations = respellings(context, goal, fact) if fact.op == goal.op else None
        if equations and (shown := rewrite(proof, *equations)).conclusion == rewritten(goal, *equations):
            return restore(goal, shown, *equations)
    return None
