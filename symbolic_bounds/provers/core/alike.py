"""Two sides that differ only in how a part is written: an event or a power."""

from ...kernel.proofs import Proof
from ...kernel.rules.signs import NEGATIVE
from ...language.definitions import expand
from ...language.terms import Term, node
from .arithmetic import by_arithmetic
from .building import by_order, is_order, opposite, surface
from .context import ROUTINE, Context
from .logic import split


def equal_events(context: Context, goal: Term, level: int) -> Proof | None:
    """Each comparison gives the other, as `y >= s` and `2**y >= 2**s` do."""
    if goal.op not in ("eq", "same") or any(side.op != "indicator" for side in goal.args):
        return None
    ours, theirs = (side.args[0] for side in goal.args)
    if not {ours.op, theirs.op} <= {"le", "lt"}:
        return None

    def in_case(inner: Context) -> Proof | None:
        holds = ours in inner.known
        shown = inner.prove_all([theirs] if holds else [opposite(ours), opposite(theirs)], level)
        equal = shown and by_arithmetic(inner, node("eq", *goal.args), ROUTINE, *shown)
        return (equal if goal.op == "eq" else by_order(goal, equal)) if equal else None

    with context.budget.share(300):
        return split(context, ours, in_case)
    return None


def by_sign_of_base(context: Context, goal: Term, level: int) -> Proof | None:
    """The laws of powers ask for a positive base or else an exponent that is not negative. One may be known to hold."""
    powers = (part for part in surface(goal) if part.op == "pow" and part.args[1].op != "num") if is_order(goal) else ()
    for base in (part.args[0] for part in powers if context.sign(part.args[0]) & NEGATIVE):
        positive = expand(base > 0)
        others = [fact.args[1] for fact in context.known if fact.op == "or" and fact.args[0] == positive]
        if others and ~positive not in context.known:

            def in_case(inner: Context, positive: Term = positive, others: list[Term] = others) -> Proof | None:
                inner.prove_all([] if positive in inner.known else others, ROUTINE)
                return inner.prove(goal, level)

            with context.budget.share(300):
                return split(context, positive, in_case)
            return None
    return None
