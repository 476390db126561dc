"""Every lemma's stored proof is replayed, against today's statements of it and of the facts before it."""

import pytest

from symbolic_bounds.checking.audit import foundations
from symbolic_bounds.checking.audit.foundations import Unproved, recheck
from symbolic_bounds.language.notation import exp, real
from symbolic_bounds.library import catalogue, stored_proofs
from symbolic_bounds.library.declaring import Lemma

RENEW = "run: python -m symbolic_bounds.checking.audit.foundations"
x = real("x")


@pytest.mark.parametrize("name", catalogue.lemmas())
def test_lemma(name):
    assert recheck(name) == catalogue.foundations()[name], RENEW


def test_nothing_is_stored_but_the_lemmas():
    assert stored_proofs.names() == catalogue.lemmas().keys() == catalogue.foundations().keys(), RENEW


def test_each_fact_has_one_name_a_source_and_an_idea():
    assert catalogue.lemmas().keys().isdisjoint(catalogue.AXIOMS)
    assert [
        name for name, fact in catalogue.facts().items() if not (fact.title and fact.source and fact.intuition)
    ] == []


@pytest.fixture
def declare(monkeypatch, tmp_path):
    """A library of the axioms and the lemmas that a test declares, with a store of its own."""
    lemmas, facts = {}, dict(catalogue.AXIOMS)
    (tmp_path / "proofs").mkdir()
    monkeypatch.setattr(stored_proofs, "FOLDER", tmp_path / "proofs")
    for name, value in (("lemmas", lemmas), ("facts", facts), ("foundations", {})):
        monkeypatch.setattr(catalogue, name, lambda value=value: value)

    def add(name, claim, given=(), by=()):
        lemmas[name] = Lemma(name, name, given=given, claim=claim, source="", intuition="", by=by)
        facts[name] = lemmas[name].fact

    add("tangent", 1 + x <= exp(x), given=[x >= 0])
    add("weaker", x <= exp(x), given=[x >= 0], by="tangent")
    stored_proofs.names.cache_clear()
    assert foundations.main([]) == 0
    yield add
    stored_proofs.names.cache_clear()


def test_the_record_follows_a_proof_down_to_the_axioms(declare):
    assert "tangent" in stored_proofs.read("weaker")["weaker"]["facts"]
    assert "mean_value" in recheck("weaker")["axioms"]


@pytest.mark.parametrize(
    ("given", "claim"),
    [([x >= 0], 2 + x <= exp(x)), ([], 1 + x <= exp(x)), ([x >= 0, x <= 1], 1 + x <= exp(x))],
)
def test_a_changed_statement_fails_with_all_that_used_it(declare, given, claim):
    declare("tangent", claim, given)
    for name in ("tangent", "weaker"):
        with pytest.raises(Unproved):
            recheck(name)


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:99])])
def test_a_lost_proof_fails_until_the_command_writes_it_again(declare, damage):
    path, other = map(stored_proofs.path_of, ("tangent", "weaker"))
    before, written = path.read_bytes(), other.stat().st_mtime_ns
    damage(path)
    with pytest.raises(Unproved, match="no proof is stored"):
        recheck("tangent")
    assert foundations.main([]) == 0
    assert (path.read_bytes(), other.stat().st_mtime_ns) == (before, written)


def test_a_tampered_proof_fails(declare):
    proofs = stored_proofs.read("tangent")
    proofs["tangent"]["inferences"][-1][2] = []
    stored_proofs.write("tangent", proofs)
    with pytest.raises(Unproved, match="does not give"):
        recheck("tangent")


def test_a_proof_that_uses_a_later_fact_fails(declare):
    catalogue.facts()["tangent"] = catalogue.facts().pop("tangent")
    with pytest.raises(Unproved, match="rests on tangent"):
        recheck("weaker")


def test_the_command_stores_nothing_for_a_false_lemma(declare, capsys):
    declare("wrong", x <= 0, given=[x >= 1])
    assert foundations.main(["wrong"]) == 1
    assert "wrong: no proof was found" in capsys.readouterr().out
    assert stored_proofs.names() == {"tangent", "weaker"}
    assert foundations.main(["absent"]) == 2
