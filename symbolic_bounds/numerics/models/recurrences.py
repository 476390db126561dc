"""Random sequences of vectors that hypotheses define entry by entry, as the iterates of an algorithm are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from ...language.binding import bind, fresh, replace
from ...language.sorts import INTEGER, OUTCOME
from ...language.terms import Term, conjunction, node
from ..evaluation.breakpoints import solve
from ..evaluation.evaluator import Evaluator
from ..systems.arithmetic import Undecided

_DEEPEST = 30


class Rule(NamedTuple):
    """Two functions of the first `arity` arguments of a name: whether the rule applies, and the value that it gives."""

    applies: Term
    value: Term
    arity: int


def read_rule(arguments: Sequence[Term], points: Sequence[Term], guards: Sequence[Term], value: Term) -> Rule | None:
    """From `name(arguments) = value`, which holds at all the points that meet the guards."""
    if len(arguments) < 2 or all(point.sort != OUTCOME for point in points):
        return None
    taken = value.free.union(points, *(term.free for term in (*arguments, *guards)))
    parameters, conditions, meanings = list[Term](), list(guards), dict[Term, Term]()
    for position, argument in enumerate(arguments):
        parameter = fresh(f"·{position}", INTEGER if argument.sort.is_numeric else argument.sort, taken)
        parameters.append(parameter)
        unknown = [point for point in points if point in argument.free and point not in meanings]
        if not unknown and argument.sort.is_numeric:
            conditions.append(node("eq", parameter, argument))
        elif unknown and argument.sort.kind == "function":  # such as a random sample, of which the value is a function
            meanings[argument] = parameter
        elif len(unknown) == 1 and (roots := solve(unknown[0], argument, parameter)):
            meanings[unknown[0]] = roots[0]
        else:
            return None
    terms = [replace(term, meanings) for term in (conjunction(conditions), value)]
    if any(term.free.intersection(points) for term in terms):
        return None
    applies, result = (reduce(lambda body, name: bind(name, body), reversed(parameters), term) for term in terms)
    return Rule(applies, result, len(parameters))


def follower(ev: Evaluator, rules: Sequence[Rule], otherwise: Callable[[], Any]) -> Any:
    """The function that obeys the rules."""
    known: dict[tuple[Any, ...], Any] = {}
    depth = 0

    def applied(term: Term, arguments: tuple[Any, ...]) -> Any:
        return reduce(lambda function, x: function(x), arguments, ev.code(term)(()))

    def computed(arguments: tuple[Any, ...]) -> Any:
        for rule in rules:
            if (applies := applied(rule.applies, arguments)) is None:
                raise Undecided("a condition is too close to call")
            if applies:
                return applied(rule.value, arguments)
        return otherwise()

    def taking(arguments: tuple[Any, ...]) -> Any:
        nonlocal depth
        if len(arguments) < rules[0].arity:
            return lambda x: taking((*arguments, x))
        if depth > _DEEPEST:
            raise Undecided("a recurrence does not end")
        key = tuple(x if type(x) in (int, str, type(ev.N.zero)) else (id(x),) for x in arguments)
        if key not in known:
            depth += 1
            try:
                known[key] = computed(arguments), arguments  # kept, so that no other object takes their ids
            finally:
                depth -= 1
        return known[key][0]

    return taking(())
