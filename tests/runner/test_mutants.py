import pytest

from symbolic_bounds.checking.audit.mutants import KINDS, mutants
from symbolic_bounds.language.notation import named, real
from symbolic_bounds.language.statements import Step
from symbolic_bounds.readers.plain import read_claim

TAIL = ["random(X)", "subgaussian(X, v)", "t > 0", "v > 0"]


def described(claim, given=()):
    return {mutant.description: mutant.step for mutant in mutants(read_claim(claim, given))}


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("<= became >=", "sqrt(2*x) >= x**3 + 1"),
        ("1 became 1/2 in x**3 + 1 on the right", "sqrt(2*x) <= x**3 + 1/2"),
        ("3 became 4 in x**3 on the right", "sqrt(2*x) <= x**4 + 1"),
        ("a plus became a minus in x**3 + 1 on the right", "sqrt(2*x) <= x**3 - 1"),
        ("a factor 2 was lost in 2*x on the left", "sqrt(x) <= x**3 + 1"),
        ("a square root was lost in sqrt(2*x) on the left", "2*x <= x**3 + 1"),
        ("the right side was halved", "sqrt(2*x) <= (x**3 + 1)/2"),
    ],
)
def test_a_description_says_what_changed(description, expected):
    assert described("sqrt(2*x) <= x**3 + 1")[description].claim == read_claim(expected).claim


def test_mutants_are_distinct_repeatable_and_mixed():
    step = read_claim("Pr(X - E[X] >= t) <= exp(-t**2/(2*v))", TAIL)
    found = mutants(step)
    assert found == mutants(read_claim("Pr(X - E[X] >= t) <= exp(-t**2/(2*v))", TAIL))
    assert {mutant.kind for mutant in found[:5]} == set(KINDS)
    statements = {(mutant.step.given, mutant.step.claim) for mutant in found}
    assert len(statements) == len({mutant.step.id for mutant in found}) == len(found)
    assert (step.given, step.claim) not in statements


def test_only_used_hypotheses_are_dropped():
    step = read_claim("x*y > 0", ["x > 0", "y > 0", "z > 0"])
    dropped = [mutant for mutant in mutants(step, step.given[:1]) if mutant.kind == "hypothesis"]
    assert [(mutant.dropped, mutant.step.given) for mutant in dropped] == [(step.given[0], step.given[1:])]


def test_an_almost_sure_claim_and_each_link_of_a_chain_are_mutated():
    reversed_claim = described("X <= X**2 + 1", ["random(X)"])["<= became >="].claim
    assert reversed_claim == read_claim("X >= X**2 + 1", ["random(X)"]).claim
    assert {"< became >", "<= became >="} <= described("0 < x <= 1").keys()


def test_an_abbreviation_is_not_changed_behind_its_name():
    short = named("c", 2 * real("x") + 1)
    for mutant in mutants(Step("s", (), short <= real("y"))):
        assert short in mutant.step.claim.subterms()


def test_changes_that_strengthen_the_claim_come_first():
    found = list(described("p <= 2*exp(-2*n*t)"))
    assert "2 became 3/2 in 2*exp(-2*n*t) on the right" in found[:-1]
    assert "2 became 3 in -2*n on the right" in found[:-1]
    assert found[-1] == "a minus sign was lost in -2*n on the right"
