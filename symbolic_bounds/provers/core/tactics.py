"""Reasons that name a way to argue, where a fact's name would not do."""

from collections.abc import Mapping

from ...kernel.proofs import Proof
from ...language.errors import InputError
from ...language.terms import Term, node
from .applying import finish_with
from .building import opposite, surface
from .context import Context, Method
from .descent import extremum_at
from .instantiation import specialise
from .logic import split


def _required(values: Mapping[str, Term], name: str, tactic: str) -> Term:
    if name not in values:
        raise InputError(f"the reason `{tactic}` needs a value for `{name}`")
    return values[name]


def by_cases(values: Mapping[str, Term], then: Method) -> Method:
    case = _required(values, "on", "cases")
    return lambda context, goal, level: split(context, case, lambda inner: then(inner, goal, level))


def by_at(values: Mapping[str, Term], then: Method) -> Method:
    """Takes each supremum, infimum and one-name `forall` in sight at a point that the author chooses."""
    point = _required(values, "point", "at")

    def run(context: Context, goal: Term, level: int) -> Proof | None:
        inner = context.child()
        for fact, proof in list(context.known.items()):
            if fact.op == "forall" and fact.args[0].sort.domain.is_numeric and fact not in context.derived:
                inner.add(specialise(inner, proof, [point], level))
        stated = [*context.search.hypotheses, *context.local]
        extrema = dict.fromkeys(part for term in (goal, *stated) for part in surface(term) if part.op in ("sup", "inf"))
        links = [
            link for extremum in extrema if (link := extremum_at(inner, extremum, point, level)) and inner.add(link)
        ]
        for link in links:
            if (found := finish_with(inner, goal, link, level)) is not None:
                return found
        return then(inner, goal, level)

    return run


def by_contradiction(values: Mapping[str, Term], then: Method) -> Method:
    """Assumes the opposite comparison, and derives the goal from it."""

    def run(context: Context, goal: Term, level: int) -> Proof | None:
        if goal.op not in ("le", "lt"):
            return split(context, goal, lambda inner: then(inner, goal, level))
        denial = opposite(goal)

        def in_case(inner: Context) -> Proof | None:
            if denial in inner.known:
                return then(inner, goal, level)
            defined = inner.prove_all((node("defined", side) for side in goal.args), level)
            return None if defined is None else Proof("totality", goal, [inner.known[~denial], *defined])

        return split(context, denial, in_case)

    return run
