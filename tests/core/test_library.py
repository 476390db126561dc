"""Every lemma is proved again from the axioms and the lemmas before it."""

import pytest

from symbolic_bounds.checking.foundations import recheck
from symbolic_bounds.library import catalogue


@pytest.mark.parametrize("name", catalogue.lemmas())
def test_lemma(name):
    found, recorded = recheck(name), catalogue.foundations()[name]
    for kind in ("axioms", "trusted"):
        assert set(found[kind]) <= set(recorded[kind]), "run: python -m symbolic_bounds.checking.foundations"


def test_each_fact_has_one_name_a_source_and_an_idea():
    assert catalogue.lemmas().keys().isdisjoint(catalogue.AXIOMS)
    assert [
        name for name, fact in catalogue.facts().items() if not (fact.title and fact.source and fact.intuition)
    ] == []
