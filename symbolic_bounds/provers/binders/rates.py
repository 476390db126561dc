"""Orders of growth: the ratio has a finite limit, or a constant and a threshold are exhibited."""

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import Term, number
from ..core.building import assume, by_cases, by_logic, combined, noted
from ..core.context import ROUTINE, Context
from ..core.instantiation import specialise
from ..core.logic import bound_name
from .linearity import grouped

_GUESSES = ((4, 3), (100, 16))  # a factor for the constant, and the threshold


def _sizes(context: Context, side: Term, n: Term) -> Term:
    """The total size of the coefficients that do not vary with n."""
    groups = grouped(context.normal_form(side), n)
    return combined("add", (abs(poly.to_term(coefficient)) for coefficient in groups.values()))


def _exhibited(context: Context, never: Term, constant: Term, start: Term, level: int) -> Proof | None:
    denial = specialise(context, assume(never), [constant, start], ROUTINE)
    within = denial and context.prove(denial.conclusion.args[0], level)
    return denial and within and by_cases(never, by_logic(~never, denial, within), assume(~never))


def order_of_growth(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "or" or goal.args[0].op != "finite" or goal.args[0].args[0].op != "limit":
        return None
    converges, bounded = goal.args[0], goal.args[-1]
    if bounded.op != "not" or bounded.args[0].op != "forall" or not context.first_time("growth", goal):
        return None
    with context.budget.share(1000):
        if (proof := context.prove(converges, level)) is not None:
            return noted(by_logic(goal, proof), "growth", "the limit of the ratio")
    ratio = converges.args[0].args[0]
    n = context.fresh(bound_name(ratio), REAL)
    top, bottom = (_sizes(context, side, n) for side in expand(ratio(n)).args)
    scale = context.tidy(top / bottom if context.prove(bottom > 0, ROUTINE) else top)
    for factor, start in _GUESSES:
        with context.budget.share(1500):
            if proof := _exhibited(
                context.child(), bounded.args[0], expand(factor * (1 + scale)), number(start), level
            ):
                return noted(by_logic(goal, proof), "growth", "a constant that serves from some point on")
    return None
