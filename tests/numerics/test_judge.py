"""How the two lanes' findings become one verdict."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic_bounds.checking.results import InternalError, Options, Verdict
from symbolic_bounds.checking.steps import proving
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.checking.steps.proving import Attempt, Unmet
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.language.terms import as_term, node
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search import counterexamples
from symbolic_bounds.readers.plain import read_claim

x, y = n.reals("x y")
PATIENT = Options(timeout=600)


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(counterexamples, "_DEEP_WORK", 60_000)


@pytest.fixture
def answer(monkeypatch):
    """Stands in for the symbolic lane on the step itself; side questions get no proof."""

    def install(step, attempt):
        monkeypatch.setattr(proving, "prove_step", lambda asked, *_, **__: attempt if asked is step else Attempt())
        return judge(step, PATIENT)

    return install


def test_a_proved_step_is_also_tested_at_the_chosen_precision():
    result = judge(read_claim("x**2 + 1 >= 2*x", []), replace(PATIENT, digits=80))
    assert result.verdict == Verdict.PROVED
    assert result.proof is not None
    assert (result.numeric.digits, result.numeric.slack) == (80, "0")
    assert result.numeric.trials >= result.numeric.compared >= 20


def test_a_false_step_gets_its_witness():
    result = judge(read_claim("x <= x**2", ["x > 0"]), PATIENT)
    assert result.verdict == Verdict.REFUTED
    assert (result.witness.values, result.witness.left, result.witness.right) == ({"x": "1/2"}, "1/2", "1/4")


@pytest.mark.parametrize(
    ("claim", "hypotheses", "remedy"),
    [
        ("x**3 >= 0", [], "it holds if x >= 0"),
        ("x**2 > 0", [], "it holds with >= for >"),
        ("x**2 + y**2 <= 2*x*y", [], "it holds with >= for <="),
        ("(x + y)**2 - (x - y)**2 = 2*x*y", [], "multiplied by 2"),
    ],
)
def test_a_remedy_is_named(claim, hypotheses, remedy):
    assert remedy in judge(read_claim(claim, hypotheses), PATIENT).message


def test_no_remedy_is_named_without_a_proof(answer):
    assert "holds" not in answer(read_claim("x**3 >= 0", []), Attempt()).message


def test_an_undefined_point_is_a_gap_unless_the_claim_also_fails():
    result = judge(read_claim("x/x = 1", []), PATIENT)
    assert (result.verdict, result.witness.values) == (Verdict.GAP, {"x": "0"})
    assert judge(read_claim("x/x = x", []), PATIENT).verdict == Verdict.REFUTED


def test_contradictory_hypotheses_are_a_gap():
    result = judge(read_claim("x = 5", ["x > 1", "x < 0"]), PATIENT)
    assert (result.verdict, result.proof) == (Verdict.GAP, None)


@pytest.mark.parametrize(
    ("claim", "verdict"), [("x + 2/x > 2*sqrt(2)", Verdict.REFUTED), ("(x**2 - 2)/(x**2 - 2) = 1", Verdict.GAP)]
)
def test_an_irrational_point_is_certified_exactly_or_by_the_kernel(claim, verdict, answer, monkeypatch):
    monkeypatch.setattr(counterexamples, "_DEEP_WORK", 300_000)
    step = read_claim(claim, ["x > 0"])
    result = judge(step, PATIENT)
    assert (result.verdict, result.witness.values) == (verdict, {"x": "sqrt(2)"})
    # The square of a root is exact, so only the sum needs the kernel.
    assert answer(step, Attempt()).verdict == (Verdict.GAP if verdict == Verdict.GAP else Verdict.TESTED)


def test_a_proof_of_a_false_step_is_an_internal_error(answer):
    with pytest.raises(InternalError, match="was proved, and yet it fails at x"):
        answer(read_claim("x <= x**2", []), Attempt(proved=True))


def test_a_proof_from_a_false_earlier_result_is_not(answer):
    result = answer(read_claim("x <= x**2", []), Attempt(proved=True, cites=("earlier",)))
    assert (result.verdict, result.proof) == (Verdict.REFUTED, None)


@pytest.mark.parametrize(("condition", "verdict"), [(x >= 3, Verdict.GAP), (x > 0, Verdict.PROVED)])
def test_an_unmet_condition_is_a_gap_only_where_it_fails(answer, condition, verdict):
    attempt = Attempt(proved=True, rules=("squares",), unmet=(Unmet("the lemma", (), condition),))
    result = answer(read_claim("x**2 >= 0", ["x >= 1"]), attempt)
    assert result.verdict == verdict
    assert ("the lemma" in result.message and "squares" in result.message) == (verdict == Verdict.GAP)


def test_without_a_proof_a_step_is_tested_or_unknown(answer):
    assert answer(read_claim("x**2 >= 0", []), Attempt()).verdict == Verdict.TESTED
    assert answer(read_claim("pi > 3", []), Attempt()).numeric.trials == 1
    assert answer(read_claim("x > 0", ["x**2 < 0"]), Attempt()).verdict == Verdict.UNKNOWN
    assert answer(read_claim("x**2 >= 0", []), Attempt(timed_out=True)).timed_out


def test_an_assumed_step_is_tested_and_can_be_refuted():
    assumed = judge(replace(read_claim("x**2 >= 0", []), assumed=True), PATIENT)
    assert (assumed.verdict, assumed.proof) == (Verdict.ASSUMED, None)
    assert judge(replace(read_claim("x**3 >= 0", []), assumed=True), PATIENT).verdict == Verdict.REFUTED


def test_an_authors_witness_is_checked_and_not_believed(answer):
    step = read_claim("x**5 + x != 371306", ["x > y"])
    result = answer(replace(step, witness=(("x", 13),)), Attempt())
    assert (result.verdict, result.witness.values["x"]) == (Verdict.REFUTED, "13")
    for wrong in ((("x", 12),), (("x", 13), ("y", 14))):
        step = replace(read_claim("x**5 + x != 371306 + y - y", ["x > y", "x < 13"]), witness=wrong)
        assert answer(step, Attempt()).verdict == Verdict.TESTED
    assert "could not be read" in answer(replace(step, witness=(("x", None),)), Attempt()).message


def _grown(terms):
    unary = st.builds(node, st.sampled_from(["neg", "exp", "log", "sqrt", "abs", "floor", "tanh"]), terms)
    return unary | st.builds(node, st.sampled_from(["add", "mul", "div", "pow", "min", "max"]), terms, terms)


TERMS = st.recursive(st.sampled_from([x, x, y, *map(as_term, (0, 1, 2, 0.5))]), _grown, max_leaves=4)


def test_nothing_proved_has_a_certified_counterexample():
    proved = []

    @settings(derandomize=True, max_examples=120, deadline=None, database=None)
    @given(TERMS, TERMS, st.sampled_from(["le", "lt", "eq"]), st.sampled_from([[], [x > 0, y > 0], [x >= 1, x <= y]]))
    def check(left, right, relation, hypotheses):
        step = lone_claim("random", hypotheses, node(relation, left, left + right if relation == "le" else right))
        if proving.prove_step(step, 0.1).proved:
            proved.append(step)
            evidence = counterexamples.Search(Problem(step.hypotheses, step.claim)).screen(600)
            assert (evidence.counterexample, evidence.undefined) == (None, None)

    check()
    assert len(proved) >= 10
