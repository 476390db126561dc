"""The links between results, with each step's own verdict scripted."""

from dataclasses import replace

import pytest

from symbolic_bounds.checking.outcome import passes
from symbolic_bounds.checking.results import InternalError, Numeric, Result, Verdict
from symbolic_bounds.checking.running.citations import Citations, cited_facts
from symbolic_bounds.language.notation import real
from symbolic_bounds.language.statements import Fact, Reason, Step
from symbolic_bounds.language.theorems import Theorem

x = real("x")


def linked(*entries, trials=100, **verdicts):
    """Steps are proved from all that they cite, unless `verdicts` says otherwise."""

    def judge(step):
        verdict = Verdict(verdicts.get(step.id, "assumed" if step.assumed else "proved"))
        cites = tuple(fact.name for fact in cited_facts(step)) if verdict == "proved" else ()
        return Result(step.id, step.place, verdict, step, cites=cites, axioms=(f"{step.id}!",), numeric=Numeric(trials))

    citations = Citations([entry.derivation() if isinstance(entry, Theorem) else entry for entry in entries])
    results, _ = citations.link([judge(step) for step in citations.steps])
    return {result.id: result for result in reversed(results)}


def theorem(name, bound, **options):
    made = Theorem(name, claim=x <= bound)
    made.have(x < bound, id=f"{name}_step", **options)
    return made


def test_results_outside_the_targets_are_checked_at_any_depth():
    base = theorem("base", 1)
    middle = theorem("middle", 2, by=base)
    results = linked(theorem("top", 3, by=middle), base_step="tested")
    assert set(results["top_step"].rests_on) == {"base_step", "base", "middle"}
    assert results["top_step"].verdict == "proved"
    assert results["top"].verdict == "tested"
    assert not passes(results["top_step"], strict=True)


def test_a_sound_chain_is_clean_and_gathers_its_axioms():
    base = theorem("base", 1)
    top = linked(theorem("top", 3, by=base))["top"]
    assert (top.verdict, top.rests_on) == ("proved", ())
    assert top.axioms == ("base!", "base_step!", "top!", "top_step!")


@pytest.mark.parametrize(
    ("step", "whole"),
    [("tested", "tested"), ("assumed", "assumed"), ("unknown", "unknown"), ("gap", "gap"), ("refuted", "gap")],
)
def test_a_theorem_is_as_good_as_its_weakest_step(step, whole):
    result = linked(theorem("t", 1), t_step=step)["t"]
    assert (result.verdict, result.rests_on) == (whole, ("t_step",))
    assert "t_step" in result.message


def test_a_theorem_is_not_called_tested_without_trials():
    assert linked(theorem("t", 1), t_step="tested", trials=3)["t"].verdict == "unknown"


def test_a_refuted_statement_stays_refuted():
    assert linked(theorem("t", 1), t_step="gap", t="refuted")["t"].verdict == "refuted"


def test_a_declared_erratum_counts_only_where_it_is_cited():
    paper = Theorem("t", claim=x <= 1)
    printed = paper.have(x < 0, id="printed", erratum="refuted")
    results = linked(paper, printed="refuted")
    assert (results["t"].verdict, results["t"].rests_on) == ("proved", ())
    assert passes(results["printed"])
    assert not passes(linked(paper)["printed"])
    assert not passes(linked(paper, printed="gap")["printed"])
    paper.have(x < 1, id="user", by=printed)
    assert linked(paper, printed="refuted")["t"].verdict == "gap"


def test_a_bare_fact_is_an_assumption():
    results = linked(theorem("t", 1, by=Fact("folklore", (), x <= 7)))
    assert results["folklore"].step.assumed
    assert results["t_step"].rests_on == ("folklore",)
    assert results["t"].verdict == "assumed"


@pytest.mark.parametrize("forgery", [{"claim": x <= -1}, {"given": ()}])
def test_a_fact_cannot_borrow_the_id_of_a_proved_step(forgery):
    honest = Step("lemma", (x < 0,), x <= 1)
    forged = replace(honest.as_fact(), **forgery)
    assert linked(honest, theorem("t", 1, by=forged))["t_step"].rests_on == ("lemma",)


def test_a_fact_cannot_borrow_the_name_of_a_library_fact():
    from symbolic_bounds.library.catalogue import facts

    name, real_fact = next(iter(facts().items()))
    assert linked(theorem("t", 1, by=real_fact))["t"].rests_on == ()
    assert linked(theorem("t", 1, by=Fact(name, (), x <= 7)))["t"].rests_on == (name,)


def test_of_two_steps_with_one_id_and_statement_both_count():
    sound = Step("lemma", (), x <= 1)
    assert linked(sound, replace(sound, assumed=True), theorem("t", 1, by=sound))["t_step"].rests_on == ("lemma",)


def test_a_theorem_cannot_prove_itself():
    circular = Theorem("t", claim=x <= 1)
    circular.have(x < 2, id="step", by=circular)
    results = linked(circular, theorem("later", 3, by=circular))
    assert results["t"].verdict == results["step"].verdict == results["later"].verdict == "unknown"
    assert "circular" in results["t"].message
    assert "t" in results["later_step"].rests_on


def test_two_steps_cannot_prove_each_other():
    a, b = Step("a", (), x <= 1), Step("b", (), x <= 2)
    pair = [replace(one, reasons=(Reason(other.id, result=other.as_fact()),)) for one, other in ((a, b), (b, a))]
    assert [result.verdict for result in linked(*pair).values()] == ["unknown", "unknown"]


def test_a_long_chain_of_citations_needs_no_recursion():
    steps = [Step("s0", (), x <= 0)]
    for number in range(1, 3000):
        steps.append(Step(f"s{number}", (), x <= number, context=(steps[-1].as_fact(),)))
    citations = Citations(steps)
    judged = [Result(s.id, s.place, Verdict.PROVED, s, cites=tuple(f.name for f in s.context)) for s in steps]
    judged[0] = replace(judged[0], verdict=Verdict.TESTED)
    assert citations.link(judged)[0][-1].rests_on == ("s0",)


def test_a_counterexample_to_what_follows_from_proved_results_is_a_defect():
    lemma = Step("lemma", (), x <= x)
    user = Step("user", (), x < x, context=(lemma.as_fact(),))
    refuted = Result("user", user.place, Verdict.REFUTED, user, cites=("lemma",))
    citations = Citations([lemma, user])
    assert citations.link([Result("lemma", lemma.place, Verdict.ASSUMED, lemma), refuted])[0][1].verdict == "refuted"
    with pytest.raises(InternalError, match="follows from proved results"):
        citations.link([Result("lemma", lemma.place, Verdict.PROVED, lemma), refuted])
