"""What a reason does to a verdict, and what a theorem may and may not take for granted."""

import pytest

import symbolic_bounds as sb
from symbolic_bounds import E, InputError, Pr, Theorem, drawn, equal, law, log, use
from symbolic_bounds.checking.steps.proving import prove_step

x, t = sb.reals("x t")
X, Y = sb.random("X"), sb.random("Y")


def verdicts(theorem):
    return {result.id: result for result in sb.check(theorem, timeout=5).results}


def test_a_reason_whose_condition_fails_is_a_gap_though_the_step_is_true():
    lemma = Theorem("lemma", given=x >= 3, claim=log(x) >= 0)
    user = Theorem("user", given=t >= 2, claim=log(t) >= 0, by=lemma)
    result = verdicts(user)["user"]
    assert result.verdict == "gap"
    assert "lemma" in result.message


def test_a_reason_that_does_not_match_is_mentioned():
    result = verdicts(Theorem("other", given=x > 0, claim=x + 1 / x >= 2, by="markov"))["other"]
    assert result.verdict == "proved"
    assert "markov does not match" in result.message


def test_markov_needs_a_sign():
    assert verdicts(Theorem("m", given=t > 0, claim=Pr(X >= t) <= E[X] / t, by="markov"))["m"].verdict == "refuted"


def test_a_step_is_granted_nothing_beyond_its_statement():
    theorem = Theorem("heavy", claim=E[X] <= E[abs(X)])
    theorem.have(equal(E[X**2] - E[X**2], 0), id="cancelled")
    assert verdicts(theorem)["cancelled"].verdict != "proved"


def test_a_fact_of_the_joint_law_is_not_one_of_the_product():
    u, v = sb.reals("u v")
    under = {"joint": law(X, Y), "product": law(X) * law(Y)}
    given = sb.almost_surely(u <= v, drawn((u, v), under["joint"]))
    found = {name: sb.prove(equal(Pr(u > v, drawn((u, v), P)), 0), [given]).verdict for name, P in under.items()}
    assert found["joint"] == "proved"
    assert found["product"] != "proved"


def test_a_chains_own_hypothesis_does_not_leak():
    theorem = Theorem("leak", claim=x >= 0)
    theorem.chain(x, given=x > 0).ge(0)
    assert verdicts(theorem)["leak"].verdict == "refuted"


def test_a_theorem_is_as_good_as_its_weakest_step():
    theorem = Theorem("weak", claim=sb.sin(x) <= 1)
    theorem.have(sb.sin(x) <= 1, id="taken", assumed=True)
    assert verdicts(theorem)["weak"].verdict != "proved"


def test_a_misspelt_name_in_a_reason_is_reported():
    lemma = Theorem("lemma", claim=x**2 >= 0)
    assert "no name z" in verdicts(Theorem("user", claim=t**2 >= 0, by=use(lemma, z=t)))["user"].message


@pytest.mark.parametrize(
    "mistake", [lambda: 0 < x < 1, lambda: Theorem("t", claim=x == 1), lambda: Theorem("t", claim=x)]
)
def test_python_habits_get_a_clear_error(mistake):
    with pytest.raises(InputError):
        mistake()


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (~(log(x) > 0), [x <= 1]),
        (sb.iff(log(x) > 0, x > 1), []),
        (sb.integral(1 / x, (x, 0, 1)) >= 0, []),
    ],
    ids=["negation", "equivalence", "divergent integral"],
)
def test_a_claim_is_not_true_by_being_undefined(claim, given):
    assert sb.prove(claim, given, timeout=3).verdict not in ("proved", "refuted")


def test_a_false_grant_is_not_blamed_on_the_hypotheses():
    assert sb.prove("E[X] >= 5", ["random(X)", "E[X] = oo"]).verdict == "proved"


def test_the_order_of_two_hypotheses_does_not_choose_the_order_of_integration():
    laws = ["uniform(X, 0, 1)", "uniform(Y, 0, 1)"]
    for ordered in (laws, laws[::-1]):
        given = ["random(X, Y)", "independent(X, Y)", *ordered]
        assert sb.prove("Pr(X < (X + Y)/3) = 1/4", given, timeout=30).verdict == "proved"


def test_a_reason_is_not_faulted_at_an_infinite_value_that_nobody_gave():
    A, y = sb.event("A", x.sort, x.sort), sb.real("y")
    joint, apart, hit = law(X, Y), law(X) * law(Y), sb.indicator(A(x, y))
    claim = equal(E[hit, drawn((x, y), joint)], E[hit * sb.density(joint, apart)(x, y), drawn((x, y), apart)])
    attempt = prove_step(Theorem("moved", claim=claim, by="change_of_measure").derivation().conclusion, 10)
    conditions = [unmet.condition for unmet in attempt.unmet]
    assert (joint << apart) in conditions
    assert not any(sb.oo in condition.subterms() for condition in conditions)
