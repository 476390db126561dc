"""Claims that are false as a reader means them, and that a proof of something else must not pass."""

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim

VANISHING = "exp(-integral(1, (x, 0, oo)))"


@pytest.mark.parametrize(
    "claim",
    [
        f"finite({VANISHING})",
        f"same({VANISHING}, 0)",
        f"integer(floor({VANISHING}))",
        f"continuous(t -> {VANISHING}, 0, 1)",
        f"implies(not({VANISHING} <= 1), 0 = 1)",
    ],
)
def test_no_kind_of_statement_reads_a_divergent_integral_as_infinite(claim):
    assert not prove_step(read_claim(claim), 1).proved


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("I(X; Y) = 0", []),
        ("I(X; Y) = 0", ["random(X)"]),
        ("differential_entropy(X + Y) = differential_entropy(X)", []),
    ],
)
def test_an_undeclared_name_is_no_random_variable(claim, given):
    with pytest.raises(sb.InputError, match="is not declared"):
        read_claim(claim, given)


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("h(X | X) + 1 > h(X | X)", "random(X)", "unknown"),
        ("h(2*X) > h(X)", "bernoulli(X, 1/2)", "unknown"),
        ("H(X) + 1 > H(X)", "normal(X, 0, 1)", "unknown"),
        ("H(X) + 1 > H(X)", "bernoulli(X, 1/2)", "proved"),
        ("h(2*X) > h(X)", "random(X)", "proved"),
    ],
)
def test_a_granted_entropy_needs_a_model(claim, given, verdict):
    assert judge(read_claim(claim, [given])).verdict == verdict


def test_a_forgotten_declaration_is_pointed_out():
    claim = "E[X*Y] = E[X]*E[Y]"
    assert prove_step(read_claim(claim), 5).message == "read as constant, not random: X, Y"
    assert prove_step(read_claim(claim, ["random(X, Y)", "independent(X, Y)"]), 5).message == ""
