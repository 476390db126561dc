"""That a limit, an integral or a series has no value, or no finite one."""

from collections.abc import Callable

from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.definitions import expand
from ...language.terms import FALSE, Term, node, number
from ..core.building import assume, by_cases, by_logic, by_order, leaves, modus_ponens, noted, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.instantiation import specialise
from ..scalar.equations import solve_for
from .approach import tidy, value_of
from .estimates import bounds
from .evaluation import is_explicit
from .folds import is_series, names_of, term_at, typical
from .integrals import guessed_primitive, is_primitive
from .limits import limit_at
from .series import combination

_SAMPLES = (1, -1, 2, -2, 10, -10)


def _limit_clash(context: Context, leaf: Term, level: int) -> None:
    """A limit that exists equals both one-sided limits."""
    function, target = leaf.args
    if leaf.data or direction(target) or not context.prove(node("defined", leaf), OBVIOUS):
        return
    rule, itself = (
        context.use(Cite.limit_sides, f=function, c=target, p=leaf),
        context.prove(node("eq", leaf, leaf), OBVIOUS),
    )
    sides = [limit_at(context, function, target, side) for side in "+-"]
    if rule is None or itself is None or sides[0] is None or sides[1] is None:
        return
    both = modus_ponens(rule, itself)
    links = [by_logic(part, both) for part in both.conclusion.args]
    context.add(by_order(node("eq", value_of(sides[0]), value_of(sides[1])), sides[0], sides[1], *links))


def _integral_clash(context: Context, leaf: Term, level: int) -> None:
    """An integral that converges has a primitive with finite limits."""
    binder, (function, a, b) = typical(context, leaf), leaf.args
    primitive = guessed_primitive(binder, leaf, ROUTINE)
    inside = (
        None if primitive is None else binder.close(is_primitive(binder.context, binder.point, primitive, function))
    )
    if primitive is None or inside is None:
        return
    places = [*map(number, _SAMPLES), a + 1, b - 1, (a + b) / 2]
    for place in (place for place in places if not any(part.op == "oo" for part in surface(place))):
        if not context.by_sign(node("finite", leaf)) and context.prove(term_at(leaf, place) < 0, ROUTINE):
            context.add(context.use(Cite.integral_signed, ROUTINE, **names_of(leaf), c=place))
            context.prove(node("finite", leaf), OBVIOUS)
    if context.add(context.use(Cite.integral_converges, ROUTINE, inside, F=primitive, **names_of(leaf))):
        context.add(limit_at(context, primitive, a, "+"))
        context.add(limit_at(context, primitive, b, "-"))


def _series_clash(context: Context, leaf: Term, level: int) -> None:
    """A series that converges has finite terms, and neither it nor its negative grows without bound."""
    function, low, _ = leaf.args
    converges = context.use(Cite.series_finite, OBVIOUS, u=function, m=low)
    if converges is None:
        return
    binder = typical(context, leaf)
    body = binder.at(function)
    divisors = [part.args[1] for part in surface(body) if part.op == "div" and binder.point in part.args[1].free]
    for place in [low, *(tidy(context, root) for d in divisors for root in solve_for(d, binder.point))][:8]:
        broken = context.prove(low <= place, OBVIOUS) and context.prove(~node("finite", term_at(leaf, place)), ROUTINE)
        if broken and context.add(
            specialise(context, by_logic(converges.conclusion.args[1], converges), [place], ROUTINE)
        ):
            return
    context.add(by_logic(node("finite", leaf), converges))
    if binder.context.prove(body <= 0, ROUTINE):
        negated = combination(
            binder, expand(-body), [(number(-1), by_order(node("eq", leaf, leaf), context.known[node("finite", leaf)]))]
        )
        leaf = negated.conclusion.args[0] if negated and context.add(negated) else leaf
    for link in bounds(context, leaf, False, level):
        if direction(link.conclusion.args[0]):
            context.add(link)
            return


_CLASHES: dict[str, Callable[[Context, Term, int], None]] = {
    "limit": _limit_clash,
    "integral": _integral_clash,
    "sum": _series_clash,
}


def diverges(context: Context, goal: Term, level: int) -> Proof | None:
    """Assumes that a limit, an integral or a series has a value, and derives a contradiction."""
    if goal.op != "not" or goal.args[0].op not in ("defined", "finite"):
        return None
    supposed = goal.args[0]
    for leaf in leaves(supposed):
        if leaf.op not in _CLASHES or (leaf.op == "sum" and not is_series(leaf)) or not is_explicit(leaf):
            continue
        inner = context.assuming(supposed)
        with context.budget.share(500 * level):
            inner.prove(node("finite", leaf), OBVIOUS) or inner.prove(node("defined", leaf), OBVIOUS)
            _CLASHES[leaf.op](inner, leaf, level)
            if (absurd := inner.prove(FALSE, ROUTINE)) is not None:
                return noted(by_cases(supposed, by_logic(goal, absurd), assume(goal)), "divergence", "divergence")
    return None
