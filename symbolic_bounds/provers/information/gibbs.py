"""Gibbs' inequality for densities: the mean of a logarithm, where a hypothesis gives the mean of its argument."""

from collections.abc import Iterator

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import BASE, ZERO, Term, node
from ..binders.linearity import linearised
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import flipped, leaves, rewrite
from ..core.cited import Cite
from ..core.context import ROUTINE, Context


def _stated_means(context: Context, law: Term) -> Iterator[Proof]:
    """Each hypothesis `E[h] = c` under that law, where `c` is no mean."""
    for fact in (each for each in context.search.hypotheses if each.op == "eq" and each in context.known):
        for equation in (context.known[fact], flipped(context.known[fact])):
            mean, value = equation.conclusion.args
            if mean.op == "E" and mean.args[1] == law and not leaves(value) and value != ZERO:
                yield equation


def by_stated_mean(context: Context, goal: Term, level: int) -> Proof | None:
    means = [leaf for leaf in leaves(goal) if leaf.op == "E" and leaf.args[1] != BASE] if goal.op == "le" else []
    logs = [leaf for leaf in means if any(part.op in ("log", "log2") for part in leaf.subterms())]
    if not logs or not context.first_time("stated mean", goal):
        return None
    inner, bounds = context.child(), []
    with context.budget.share(800):
        for equation in _stated_means(inner, logs[0].args[1]):
            mean = equation.conclusion.args[0]
            binder = binder_at(inner, mean)
            of_log = expand(binder.of(node("log", binder.at(mean.args[0]))))
            for proof in linearised(inner, of_log):
                inner.add(proof)
            bound = inner.prove(node("finite", of_log), ROUTINE) and inner.use(
                Cite.jensen_log, f=mean.args[0], P=mean.args[1]
            )
            bounds += [rewrite(bound, equation)] if bound else []
        for proof in linearised(inner, *means) if bounds else ():
            inner.add(proof)
        return by_arithmetic(inner, goal, ROUTINE, *bounds) if bounds else None
    return None
