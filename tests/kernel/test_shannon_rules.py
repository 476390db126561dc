"""Each rule on information accepts a right inference, and rejects its near misses."""

import random
from collections import Counter
from itertools import product
from math import log

import pytest

from symbolic_bounds.kernel.checker import check
from symbolic_bounds.kernel.proofs import Proof, Rejected
from symbolic_bounds.kernel.rules.information_terms import Triple
from symbolic_bounds.kernel.rules.zero_information import index_conditions
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.notation import H, I, equal, finite, independent, markov
from symbolic_bounds.language.statements import statement
from symbolic_bounds.language.terms import OMEGA

X, Y, Z, W = map(n.random, "XYZW")
S, size, i = n.random_sequence("S"), n.integer("n"), n.integer("i")
P, Q, f = n.distribution("P"), n.distribution("Q"), n.function("f")


def accepts(rule, claim, premises=(), data=()):
    try:
        check(Proof(rule, claim, [Proof("assume", premise) for premise in premises], data), premises, claim, {})
    except Rejected:
        return False
    return True


def shannon(claim, order, rows=(), nulls=(), premises=(), copy=(), identities=()):
    """The first variable of `order` has the mask 1, the second 2, and so on."""
    return accepts("shannon", claim, premises, (tuple(n.lam(OMEGA, v) for v in order), rows, nulls, copy, identities))


def test_a_measure_is_not_negative_where_it_is_defined():
    alpha = n.real("alpha")
    assert accepts("measure_range", n.KL(P, Q) >= 0)
    assert accepts("measure_range", n.renyi(alpha, P, Q) >= 0, [alpha > 0])
    assert not accepts("measure_range", n.renyi(alpha, P, Q) >= 0, [alpha >= 0])
    assert not accepts("measure_range", n.KL(P, Q) > 0)
    assert not accepts("measure_range", n.KL(P, Q) >= 1)
    assert not accepts("measure_range", n.KL(P**size, Q**size) >= 0)
    assert not accepts("measure_range", H(n.log(X)) >= 0)
    assert not accepts("measure_range", n.E[X] >= 0)


def test_multipliers_must_be_exact_and_not_negative():
    rest = ((1, 1, 1, 1, 2),)
    assert shannon(I(X, Y) <= H(X), (X, Y), rest)
    assert not shannon(I(X, Y) <= 0.99999999 * H(X), (X, Y), rest)
    assert not shannon(I(X, Y) < H(X), (X, Y), rest)
    assert not shannon(I(X, Y) <= H(X), (X, Y))
    assert not shannon(I(X, Y) <= H(X), (X,), rest)
    for weight in ((-1, 1), (1, -1), (1, 0)):
        assert not shannon(H(X) <= I(X, Y), (X, Y), ((*weight, 1, 1, 2),))


def test_neither_side_may_subtract():
    assert shannon(H(X, Y) + I(X, Y) <= H(X), (X, Y))
    assert not shannon(H(X, Y) <= H(X) - I(X, Y), (X, Y))
    assert not shannon(H(X, Y) <= H(X) + -1 * I(X, Y), (X, Y))


def test_a_null_term_needs_its_premise():
    claim, rows, null = I(X, Z) <= I(X, Y), ((1, 1, 2, 1, 4),), I(X, Z, Y)
    assert shannon(claim, (Y, X, Z), rows, ((1, 1, null),), [equal(null, 0)])
    assert not shannon(claim, (Y, X, Z), rows, ((1, 1, null),))
    assert not shannon(claim, (Y, X, Z), rows, ((1, 1, null),), [equal(I(X, Y, Z), 0)])


def test_a_condition_is_refined_first_unless_something_is_finite():
    claim, early, late = H(X, (Y, Z)) <= H(X, Y), ((1, 1, 2, 4, 1),), ((1, 1, 1, 4, 2),)
    assert shannon(claim, (Y, X, Z), early)
    assert not shannon(claim, (X, Y, Z), late)
    assert not shannon(claim, (X, Y, Z), late, premises=[finite(H(Z))])
    for bounded in (H(X), H(Y), I(X, (Y, Z))):
        assert shannon(claim, (X, Y, Z), late, premises=[finite(bounded)])


def test_a_copy_agrees_with_its_source_only_beside_what_it_was_drawn_over():
    def cancelling(part):
        return shannon(H(X) <= H(X), (X, Y, Z), copy=(1, 2), identities=((1, 1, part), (-1, 1, part)))

    assert cancelling(2)
    assert cancelling(-1)
    assert not cancelling(4)


def test_a_term_within_another_is_no_larger_on_any_table():
    generator = random.Random(0)
    terms = [Triple(*sets) for sets in product(range(8), repeat=3)]
    pairs = [(a, b) for a, b in product(terms, terms) if a.is_within(b)]
    assert (Triple(1, 2, 4), Triple(1, 6, 0)) in pairs
    for _ in range(12):
        outcomes = [[generator.randrange(2) for _ in range(3)] for _ in range(generator.randrange(2, 9))]

        def entropy(joint, outcomes=outcomes):
            counts = Counter(tuple(v for k, v in enumerate(outcome) if joint >> k & 1) for outcome in outcomes)
            return -sum(c / len(outcomes) * log(c / len(outcomes)) for c in counts.values())

        value = {term: sum(sign * entropy(joint) for joint, sign in term.entropies()) for term in terms}
        assert all(value[a] <= value[b] + 1e-12 for a, b in pairs)


@pytest.mark.parametrize(
    ("structure", "null", "other"),
    [
        (markov(X, Y, Z, W), I(X, W, Z), I(X, W)),
        (markov(X, Y, Z, W), I(X, W, (Y, Z)), I(X, Y, Z)),
        (markov(X, Y, Z), I(Z, X, Y), I(X, Z, (Y, W))),
        (markov(X, (Y, W), Z), I(X, Z, (Y, W)), I(X, Z, Y)),
        (independent(X, Y, Z), I(X, Y, Z), I(X, Y, W)),
        (independent((X, Y), Z), I(X, Z, Y), I(X, Y)),
        (independent(X, Y), I(Y, X), H(X, Y)),
    ],
)
def test_separation(structure, null, other):
    assert accepts("separation", equal(null, 0), [structure])
    assert not accepts("separation", equal(other, 0), [structure])
    assert not accepts("separation", equal(null, 1), [structure])
    assert not accepts("separation", equal(null, 0), [~structure])


def test_a_function_is_known_from_its_arguments_alone():
    assert accepts("function_of", equal(H(f(X + Y), (X, Y)), 0))
    assert not accepts("function_of", equal(H(X, f(X)), 0))
    assert not accepts("function_of", equal(H(X + Y, X), 0))
    assert not accepts("function_of", equal(H(n.E(X, given=Y), X), 0))
    assert not accepts("function_of", equal(H(n.summation(S[i], (i, 1, size)), S[1]), 0))
    assert accepts("function_of", equal(H(Y, X), 0), [statement(equal(Y, f(X)))])
    assert not accepts("function_of", equal(H(X, Y), 0), [statement(equal(Y, f(X)))])
    assert not accepts("function_of", equal(H(Y, X), 0), [statement(Y <= f(X))])


def test_entries_need_their_conditions_on_indices():
    inside, apart, sample = expand(H(S[i], S[1:size])), expand(I(S[i], S[1 : i - 1])), n.iid(S, size)
    assert accepts("entries", equal(inside, 0), index_conditions(inside))
    assert not accepts("entries", equal(inside, 0))
    assert not accepts("entries", equal(H(S[1:size], S[i]), 0), index_conditions(inside))
    needs = index_conditions(apart, sample)
    assert accepts("entries", equal(apart, 0), [sample, *needs])
    assert not accepts("entries", equal(apart, 0), needs)
    assert not accepts("entries", equal(apart, 0), [sample, needs[0]])
    assert not accepts("entries", equal(apart, 0), [n.iid(n.random_sequence("T"), size), *needs])
    assert index_conditions(expand(H(S[n.floor(X)], S[1:size]))) is None
