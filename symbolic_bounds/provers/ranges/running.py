"""The sign of a quantity that a recursion builds up, such as a running sum of positive terms."""

from ...kernel.proofs import Proof
from ...kernel.rules.signs import NEGATIVE
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import Term
from ..analysis.induction import first_value, induction, recursive_sequences
from ..core.building import is_order, surface
from ..core.context import ROUTINE, Context

_NEEDING_A_SIGN = ("pow", "log", "log2", "div")


def _routinely(context: Context, goal: Term, level: int) -> Proof | None:
    return context.prove(goal, ROUTINE)


def learn_signs(context: Context, goal: Term, level: int) -> Proof | None:
    """By induction, for the entries under a root, a logarithm or a fraction, and for one whose sign is asked."""
    if not is_order(goal) or ("induction",) in context.done or context.local:
        return None
    holders = [part for part in surface(goal) if part.op in _NEEDING_A_SIGN]
    holders += [goal] if any(side.op == "num" for side in goal.args) else []
    entries = dict.fromkeys(part for each in holders for part in surface(each) if part.op == "app")
    recursive = recursive_sequences(context) if entries else set()
    is_learnt = False
    for entry in (each for each in entries if each.args[0] in recursive and each.sort.is_numeric):
        names = [name for name in entry.args[1].free if name.sort == INTEGER]
        start = first_value(context, names[0]) if len(names) == 1 and context.sign(entry) & NEGATIVE else None
        if start is not None and context.first_time("running sign", entry):
            for claim in (0 < entry, 0 <= entry):
                with context.budget.share(120):
                    if context.add(induction(context, expand(claim), names[0], start, ROUTINE, _routinely)):
                        is_learnt = True
                        break
    return context.by_sign(goal) if is_learnt else None
