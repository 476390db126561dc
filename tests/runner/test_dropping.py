"""What a statement comes to without one of its hypotheses."""

from fractions import Fraction

import symbolic_bounds as sb
from symbolic_bounds.checking.audit import dropping
from symbolic_bounds.checking.audit.auditing import hypotheses
from symbolic_bounds.checking.audit.mutants import dropped_hypotheses
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.running.runner import Execution
from symbolic_bounds.language.statements import Step
from symbolic_bounds.readers.plain import read_claim


def without(step, position):
    mutant = dropped_hypotheses(step)[position]
    return dropping.seek(dropping.denying(mutant.step, mutant.dropped), Options(timeout=20))


def test_bernstein_fails_without_its_bound_and_the_numbers_are_round():
    P, f, z = sb.distribution("P"), sb.function("f"), sb.real("z")
    (t, v, b), one = sb.reals("t v b"), sb.drawn(z, P)
    given = (t > 0, v > 0, b > 0, sb.equal(sb.E[f(z), one], 0), sb.E[f(z) ** 2, one] <= v, sb.forall(z, abs(f(z)) <= b))
    result = without(Step("s", given, sb.Pr(f(z) >= t, one) <= sb.exp(-(t**2) / (2 * (v + b * t / 3)))), -1)
    assert result.verdict == "refuted"
    assert Fraction(result.witness.left).denominator <= 101


def test_each_hypothesis_is_needed_implied_unused_or_open():
    x, y, z = sb.reals("x y z")
    implied = sb.Theorem("implied", given=[x > 1, y > 1, sb.equal(1 / x + 1 / y, 1), z > 0], claim=x * y >= 4)
    found = hypotheses(sb.check(implied), Execution())
    assert [case.need for case in found] == ["unused", "unused", "needed", "unused"]
    assert not found[3].is_implied
    assert dropping.is_implied(without(implied.derivation().conclusion, 0))


def test_a_hypothesis_that_nearly_follows_is_not_implied():
    result = without(read_claim("x**2 >= 0", ["x >= 0", "x > 0"]), 1)
    assert not dropping.is_implied(result) and not dropping.is_counterexample(result)


def test_a_counterexample_keeps_to_what_is_granted():
    P, Q = sb.distribution("P"), sb.distribution("Q")
    divergence = sb.KL(P, Q)
    step = Step("s", (P << Q,), divergence < divergence + 1, granted=(sb.finite(divergence),))
    result = without(step, 0)
    assert not dropping.is_counterexample(result) and not dropping.is_implied(result)
