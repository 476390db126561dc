"""The measures on tables, against dit."""

from fractions import Fraction
from math import log

import dit
import mpmath
import numpy
import pytest
from dit import divergences, multivariate

from symbolic_bounds import measures
from symbolic_bounds.language.errors import InputError

JOINT = [["1/2", "1/10"], ["1/5", "1/5"]]


def random_table(seed, *shape):
    weights = numpy.random.default_rng(seed).integers(0 if len(shape) > 1 else 1, 9, shape)
    return weights / weights.sum()


def in_dit(table):
    outcomes = list(numpy.ndindex(table.shape))
    return dit.Distribution(outcomes, [table[outcome] for outcome in outcomes])


def bits(value):
    return pytest.approx(float(value) / log(2), abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_shannon_measures_match_dit(seed):
    pair, triple = random_table(seed, 3, 4), random_table(seed, 2, 3, 2)
    assert multivariate.entropy(in_dit(pair)) == bits(measures.entropy(pair))
    assert multivariate.entropy(in_dit(pair), [0], [1]) == bits(measures.conditional_entropy(pair))
    assert multivariate.coinformation(in_dit(pair)) == bits(measures.mutual_information(pair))
    assert multivariate.coinformation(in_dit(triple), [[0], [1]], [2]) == bits(measures.mutual_information(triple))


@pytest.mark.parametrize("seed", range(4))
def test_divergences_match_dit(seed):
    p, q = random_table(seed, 4), random_table(seed + 10, 4)
    theirs = in_dit(p), in_dit(q)
    assert divergences.kullback_leibler_divergence(*theirs) == bits(measures.kl_divergence(p, q))
    for order in (0.5, 3):
        assert divergences.renyi_divergence(*theirs, alpha=order) == bits(measures.renyi_divergence(order, p, q))
    assert divergences.variational_distance(*theirs) == pytest.approx(float(measures.total_variation(p, q)))
    assert 2 * divergences.hellinger_distance(*theirs) ** 2 == pytest.approx(float(measures.squared_hellinger(p, q)))
    assert 2 ** divergences.renyi_divergence(*theirs, alpha=2) - 1 == pytest.approx(float(measures.chi_squared(p, q)))


def test_orders_next_to_one_and_huge_are_stable():
    with mpmath.workdps(60):
        near = measures.sibson_information(1 + Fraction(1, 10**70), JOINT)
        assert abs(near - measures.mutual_information(JOINT)) < 1e-49
        assert abs(measures.sibson_information(10**60, JOINT) - mpmath.log(mpmath.mpf(4) / 3)) < 1e-49
        assert abs(measures.renyi_divergence(10**60, [0.5, 0.5], [0.25, 0.75]) - mpmath.log(2)) < 1e-49
    assert measures.sibson_information("oo", JOINT) == measures.maximal_leakage(JOINT)


def test_precision_is_the_callers():
    with mpmath.workdps(320):
        assert abs(measures.entropy({"heads": "1/2", "tails": "1/2"}, digits=300) - mpmath.log(2)) < mpmath.mpf(
            "1e-300"
        )


def test_a_channel_gives_its_joint_table():
    joint = measures.joint_table(["3/5", "2/5"], [["5/6", "1/6"], [0.5, 0.5]])
    assert measures.mutual_information(joint) == measures.mutual_information(JOINT)
    assert measures.sibson_information(2, measures.joint_table([0.3, 0.7], [[0.1, 0.9]] * 2)) == 0


def test_singular_laws_are_infinitely_far():
    assert measures.kl_divergence([0.5, 0.5], [1, 0]) == mpmath.inf
    assert measures.renyi_divergence(0.5, {"a": 1}, {"b": 1}) == mpmath.inf
    assert float(measures.renyi_divergence(0.5, [0.5, 0.5], [1, 0])) == pytest.approx(log(2))


@pytest.mark.parametrize(
    ("measure", "arguments", "complaint"),
    [
        (measures.entropy, ([0.5, 0.6],), "add up to 1.1"),
        (measures.entropy, ([1.5, -0.5],), "negative"),
        (measures.entropy, ([],), "not a table"),
        (measures.entropy, ([float("nan"), 1],), "not a number"),
        (measures.mutual_information, ([0.5, 0.5],), "joint table"),
        (measures.kl_divergence, ([1], [0.5, 0.5]), "different shapes"),
        (measures.sibson_information, (0, JOINT), "order must be positive"),
        (measures.joint_table, ([0.5, 0.5], [[1, 0]]), "one row for each input"),
        (measures.joint_table, ([0.5, 0.5], [[1, 0.5], [0.5, 0]]), "add up to 1.5"),
    ],
)
def test_what_is_no_distribution_gets_a_clear_error(measure, arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        measure(*arguments)
