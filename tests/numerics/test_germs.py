import pytest
from flint import arb

from symbolic_bounds.numerics.systems.arithmetic import Undecided
from symbolic_bounds.numerics.systems.asymptotics import _rounded_up
from symbolic_bounds.numerics.systems.exact import Exact


def test_a_rate_too_vast_to_round_is_undecided():
    assert 0.5 <= float(_rounded_up(Exact(), arb(0.5))) < 0.5001
    with pytest.raises(Undecided):
        _rounded_up(Exact(), arb(2) ** 10**7)
