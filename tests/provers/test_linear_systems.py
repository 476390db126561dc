from fractions import Fraction

import pytest

from symbolic_bounds.provers.core.linear_systems import weights_for


@pytest.mark.parametrize(
    ("target", "vectors", "weights"),
    [
        ({"x": 1, "y": 1}, [{"x": 2}, {"x": 1, "y": 3}], [Fraction(1, 3), Fraction(1, 3)]),
        ({"x": 1, "y": 1}, [{"x": 2}], None),
        ({"x": 1}, [{"x": 2}, {"x": 4}], [Fraction(1, 2), 0]),
        ({}, [{}], [0]),
    ],
)
def test_weights(target, vectors, weights):
    assert weights_for(target, vectors) == weights
