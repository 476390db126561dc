import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from symbolic_bounds.checking.results import Result, Verdict
from symbolic_bounds.checking.running.saved_proofs import _alike, _grounded
from symbolic_bounds.kernel import storage
from symbolic_bounds.kernel.proofs import Proof
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.errors import Place
from symbolic_bounds.language.notation import function, lam, real
from symbolic_bounds.language.statements import Fact, Step
from symbolic_bounds.language.terms import node
from symbolic_bounds.library import catalogue, stored_proofs
from symbolic_bounds.library.catalogue import is_axiom

FILE, DATA = Path("proofs.json"), Path(__file__).parents[1] / "data"
PROOF = """from symbolic_bounds.language.theorems import Theorem
from symbolic_bounds.language.notation import E, Pr, random, real
X, t = random("X"), real("t")
tail = Theorem("tail", given=[X >= 0, t > 0], claim=Pr(X >= t) <= E[X] / t + 7, by="markov")
"""


@pytest.fixture
def saved(cli):
    Path("proof.py").write_text(PROOF)
    assert cli("check", "proof.py", "--strict", "--save-proofs", FILE).status == 0
    return json.loads(FILE.read_text())


def replayed(cli, content):
    FILE.write_text(json.dumps(content))
    outcome = cli("replay", FILE, "--json")
    return outcome.status, outcome.steps["tail"]


def test_saved_proofs_replay_down_to_the_axioms(cli, saved):
    status, step = replayed(cli, saved)
    assert (status, step["verdict"], step["rests_on"]) == (0, "proved", [])
    assert saved["lemmas"] and step["axioms"] and all(map(is_axiom, step["axioms"]))


@pytest.mark.parametrize("path", [FILE, DATA / "proofs-format-1.json"])
def test_replay_loads_no_prover(saved, path):
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1", "SYMBOLIC_BOUNDS_DEBUG": "1"}
    command = [sys.executable, "-m", "symbolic_bounds", "replay", path, "--jobs", "1"]
    imports = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr
    assert "symbolic_bounds.kernel.checker" in imports
    assert not any(f"symbolic_bounds.{part}" in imports for part in ("provers", "numerics", "library.catalogue"))


def test_a_proof_of_another_claim_is_rejected(cli, saved):
    for row in saved["results"][0]["proof"]["terms"]:
        if row[2] == {"ratio": ["0x7", "0x1"]}:
            row[2] = {"ratio": ["-0x7", "0x1"]}
    status, step = replayed(cli, saved)
    assert (status, step["verdict"]) == (1, "unknown") and "rejects" in step["message"]


def test_a_proof_that_the_file_lacks_is_taken_from_the_library_and_checked(cli, saved):
    whole, (status, step) = replayed(cli, saved)[1], replayed(cli, {**saved, "lemmas": []})
    assert (status, step["rests_on"], step["axioms"]) == (0, [], whole["axioms"])


def test_a_library_fact_is_not_taken_on_trust(cli, saved, monkeypatch):
    read = stored_proofs.read
    monkeypatch.setattr(
        stored_proofs, "read", lambda name: {key: {**proof, "inferences": []} for key, proof in read(name).items()}
    )
    status, step = replayed(cli, {**saved, "lemmas": []})
    assert status == 1 and step["rests_on"]


def test_the_name_of_a_library_fact_grounds_no_other_statement(cli):
    x = real("x")
    forged = Fact("law_has_mass", (), x < x)
    proof = storage.save(Proof("fact", x < x, (), (forged.name, ((x, x),))), (), x < x, {forged.name: forged})
    status, step = replayed(cli, {"format": 1, "results": [{"id": "tail", "proof": proof}], "lemmas": []})
    assert (status, step["rests_on"]) == (1, ["law_has_mass"])


@pytest.mark.parametrize("proof", [None, {}, [], {"format": 99}])
def test_a_missing_or_damaged_proof_is_unknown(cli, proof):
    status, step = replayed(cli, {"format": 1, "results": [{"id": "tail", "proof": proof}], "lemmas": []})
    assert (status, step["verdict"]) == (1, "unknown")


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format": 1, "results": [], "lemmas": []}'])
def test_another_kind_of_file_is_refused(cli, text):
    FILE.write_text(text)
    status, _, err = cli("replay", FILE)
    assert status == 2 and err.startswith("proofs.json: error: ")


def test_only_the_same_claim_from_no_more_hypotheses_grounds_a_fact():
    x = real("x")

    def rests_on(*proofs):
        checked = [(Result(s.id, Place(), Verdict.PROVED, s), [u.as_fact() for u in used]) for s, used in proofs]
        return [result.rests_on for result in _grounded(checked)]

    goal, lemma = Step("goal", (), x > -1), Step("lemma", (x > 1,), x > 0)
    assert rests_on((goal, [lemma]), (Step("lemma", (), x > 0), []))[0] == ()
    assert rests_on((goal, [lemma]), (Step("lemma", (x > 2,), x > 0), []))[0] == ("lemma",)
    assert rests_on((goal, [lemma]), (Step("lemma", (x > 1,), x >= 0), []))[0] == ("lemma",)
    assert rests_on((goal, [lemma]), (lemma, [goal])) == [("lemma",), ("goal",)]


def test_a_stored_file_of_format_1_still_replays(cli):
    outcome = cli("replay", DATA / "proofs-format-1.json", "--json")
    assert outcome.status == 0
    assert [(step["verdict"], step["rests_on"]) for step in outcome.steps.values()] == [("proved", [])] * 6
    assert "mean_value" in outcome.steps["logarithm"]["axioms"]
    assert "expectation_monotone" in outcome.steps["markov"]["rules"]


def test_every_axiom_of_format_1_is_still_a_fact_as_it_was_stated():
    stated = storage.load(json.loads((DATA / "axioms-format-1.json").read_text()))[3]
    assert len(stated) == 160
    for name, old in stated.items():
        new = catalogue.facts()[name]
        assert (_alike(old.given), _alike([old.claim])) == (_alike(map(expand, new.given)), _alike([expand(new.claim)]))


def test_a_function_is_alike_only_to_its_own_values():
    f, x, y = function("f"), real("x"), real("y")

    def alike(first, second):
        return _alike([node("continuous", first, 0, 1)]) == _alike([node("continuous", second, 0, 1)])

    assert alike(f, lam(x, f(x)))
    assert not any(alike(f, lam(x, body)) for body in (f(y), f(-x), f(f(x)), function("g")(x)))
    assert _alike([lam(y, lam(x, f(y)))]) != _alike([lam(y, f)])
