"""A known fact serves for a goal that spells an index otherwise, and for no other index."""

import pytest

import symbolic_bounds as sb
from symbolic_bounds.kernel.checker import check
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.provers.binders.respelling import respelt_index
from symbolic_bounds.provers.core.context import ROUTINE
from symbolic_bounds.provers.search import StepSearch

j, k, t = sb.integers("j k t")
X, W, holds, a = sb.random("X"), sb.random_sequence("W"), sb.event("C", sb.INTEGER), sb.sequence("a")
FACTS = {
    "entry": holds,
    "slice": lambda end: sb.I(X, W[0:end]) <= 1,
    "two places": lambda end: sb.summation(a[t], (t, 1, end)) <= a[end],
}


def is_respelt(known, goal):
    context = StepSearch(lone_claim("test", [known], goal), {}, 60).root
    proof = respelt_index(context, expand(goal), ROUTINE)
    return proof is not None and check(proof, (known,), goal, {}) is not None


@pytest.mark.parametrize("fact", FACTS.values(), ids=list(FACTS))
def test_only_the_same_index_is_accepted(fact):
    assert is_respelt(fact(k), fact(k + 1 - 1))
    assert is_respelt(fact(2 * (k + 1)), fact(2 * k + 2))
    assert not is_respelt(fact(k), fact(k + 1))
    assert not is_respelt(fact(k), fact(j))


def test_every_index_must_agree():
    assert not is_respelt(a[k] <= a[j], a[k + 1 - 1] <= a[j + 1])
