"""Uses a hypothesis that a named function is convex or concave."""

from collections.abc import Iterator
from itertools import combinations

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import is_order, leaves, noted
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from ..core.logic import split
from ..core.matching import Match
from ..core.schemas import Schema


def _curvature(fact: Term) -> tuple[str, Term, Term, Term] | None:
    """The shape, the function and the interval of an expanded `convex` or `concave`."""
    if fact.op != "forall" or (inner := fact.args[0].args[0]).op != "forall":
        return None
    rule = inner.args[0].args[0]
    limits = rule.args[0].args if rule.op == "implies" and rule.args[1].op == "forall" else ()
    if len(limits) != 3 or not all(map(is_order, limits)):
        return None
    low, high = limits[0].args[0], limits[2].args[1]
    for function in (name for name in fact.free if name.sort.kind == "function" and name.sort.domain == REAL):
        for shape in ("convex", "concave") if function.sort.result.is_numeric and not low.loose + high.loose else ():
            if expand(node(shape, function, low, high)) == fact:
                return shape, function, low, high
    return None


def curvature_facts(context: Context, function: Term) -> Iterator[tuple[Proof, str, Term, Term]]:
    for fact, proof in list(context.known.items()):
        if function in fact.free and (found := _curvature(fact)) is not None and found[1] == function:
            yield proof, found[0], *found[2:]


class _Unmatched(Schema):
    """Matching a chord against f(x) has endless solutions, so only `chords` makes its instances."""

    def candidates(self, *_: object, **__: object) -> list[Match]:
        return []


def reserve_chords(context: Context, goal: Term, level: int) -> None:
    for fact in context.search.hypotheses if ("chords reserved",) not in context.done else ():
        if fact in context.known and _curvature(fact) is not None:
            context.search.schemas[id(context.known[fact])] = _Unmatched(context.known[fact])
    context.done.add(("chords reserved",))


def _through_chord(context: Context, goal: Term, shape: Proof, first: Term, second: Term, weight: Term) -> Proof | None:
    def in_case(inner: Context) -> Proof | None:
        forwards = expand(first <= second) in inner.known or inner.prove(first <= second, OBVIOUS)
        chord = specialise(inner, shape, (first, second, weight) if forwards else (second, first, 1 - weight), ROUTINE)
        return chord and by_arithmetic(inner, goal, SEARCH, noted(chord, "convexity", "convexity"))

    return split(context, first <= second, in_case)


def chords(context: Context, goal: Term, level: int) -> Proof | None:
    """Three values of the function, one of them between the others."""
    values = [leaf for leaf in leaves(goal) if leaf.op == "app" and leaf.args[0].op == "var"] if is_order(goal) else []
    for trio in combinations(values[:5], 3):
        function = trio[0].args[0]
        for shape, *_ in curvature_facts(context, function) if all(v.args[0] == function for v in trio) else ():
            for k in range(3):
                middle, first, second = (trio[k - j].args[1] for j in range(3))
                weight = expand(context.normal_form.tidy(expand((middle - second) / (first - second))))
                between = context.prove((weight >= 0) & (weight <= 1), ROUTINE)
                if between and (proof := _through_chord(context, goal, shape, first, second, weight)):
                    return proof
    return None
