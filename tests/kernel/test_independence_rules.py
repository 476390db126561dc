"""The rules that read dependence off a formula accept a right inference, and reject its near misses."""

import pytest

from symbolic_bounds.kernel.checker import check
from symbolic_bounds.kernel.proofs import Proof, Rejected
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.notation import E, equal, exp, finite, independent, log
from symbolic_bounds.language.statements import statement
from symbolic_bounds.language.terms import ONE

X, Y, Z = map(n.random, "XYZ")
S, (size, i, j) = n.random_sequence("S"), n.integers("n i j")
FIRST_AND_SECOND = ((0,), (1,))


def accepts(rule, claim, premises=(), data=()):
    claim, premises = statement(claim), [statement(premise) for premise in premises]
    try:
        check(Proof(rule, claim, [Proof("assume", premise) for premise in premises], data), premises, claim, {})
    except Rejected:
        return False
    return True


def test_functions_of_different_variables_are_independent():
    assert accepts("independent_parts", independent(exp(X), Y**2), [independent(X, Y)], FIRST_AND_SECOND)
    assert accepts("independent_parts", independent(X + Z, Y), [independent(X, Y, Z)], ((0, 2), (1,)))
    centred = X - E[X + Y]
    premises = [independent(X, Y), finite((centred,))]
    assert accepts("independent_parts", independent(centred, Y), premises, FIRST_AND_SECOND)
    assert accepts("independent_parts", independent(X, Z), [independent((X, Y), Z)], FIRST_AND_SECOND)


@pytest.mark.parametrize(
    ("claim", "premise", "shares"),
    [
        (independent(X + Y, Y), independent(X, Y), FIRST_AND_SECOND),
        (independent(X + Y, Y), independent(X, Y), ((0, 1), (1,))),
        (independent(X + Y, Y), independent(X, Y), ((0, 1), (-1,))),
        (independent(X + Z, Y), independent(X, Y), FIRST_AND_SECOND),
        (independent(X, Y), independent(X**2, Y), FIRST_AND_SECOND),
        (independent(X, Y), independent((X, Y), Z), FIRST_AND_SECOND),
        (independent(X, Y, Y), independent(X, Y), FIRST_AND_SECOND),
        (independent(X, Z), n.markov(X, Y, Z), ((0,), (2,))),
        (independent(E(X, given=Z), Y), independent(X, Y), FIRST_AND_SECOND),
    ],
)
def test_a_shared_or_foreign_variable_is_rejected(claim, premise, shares):
    assert not accepts("independent_parts", claim, [premise], shares)


def test_a_function_must_be_defined():
    claim = independent(log(X), Y)
    assert not accepts("independent_parts", claim, [independent(X, Y)], FIRST_AND_SECOND)
    assert accepts("independent_parts", claim, [independent(X, Y), finite((log(X),))], FIRST_AND_SECOND)


def test_entries_must_differ_and_lie_in_the_sample():
    conditions = [ONE <= i, i <= size, ONE <= j, j <= size, n.unequal(i, j)]
    claim, shares = independent(S[i], S[j] ** 2), ((i,), (j,))
    assert accepts("independent_parts", claim, [n.iid(S, size), *conditions], shares)
    for k in range(len(conditions)):
        assert not accepts("independent_parts", claim, [n.iid(S, size), *conditions[:k], *conditions[k + 1 :]], shares)
    assert not accepts("independent_parts", independent(S[i], S[j + 1]), [n.iid(S, size), *conditions], shares)


def test_only_a_function_of_the_condition_is_its_own_conditional_mean():
    def holds(value, condition, premises):
        return accepts("known_value", equal(E(value, given=condition), value), premises)

    inner = E(X, given=Y)
    assert holds(Y**2, Y, [finite(E[Y**2])])
    assert holds(inner, (Y, Z), [finite(E[inner])])
    assert not holds(inner, Z, [finite(E[inner])])
    assert not holds(Y**2, Y, [])
    assert not holds(Y, Y**2, [finite(E[Y])])
    assert not holds(X + Y, Y, [finite(E[X + Y])])
    assert not accepts("known_value", equal(E(Y, given=Y), 2 * Y), [finite(E[Y])])


def test_only_a_function_of_the_condition_is_taken_out():
    claim = equal(E(Y * X, given=Y), Y * E(X, given=Y))
    assert accepts("known_factor", claim, [finite(E[Y * X]), finite(E[X])])
    assert not accepts("known_factor", claim, [finite(E[Y * X])])
    assert not accepts("known_factor", claim, [finite(E[X])])
    integrable = [finite(E[Z * X]), finite(E[X])]
    assert not accepts("known_factor", equal(E(Z * X, given=Y), Z * E(X, given=Y)), integrable)
    assert not accepts("known_factor", equal(E(Z * X, given=Z), Z * E(X, given=Y)), integrable)
