"""Every fact that a proof may use: the axioms, then the lemmas in the order in which they are proved."""

import json
from functools import cache
from importlib import import_module
from importlib.resources import files

from ..kernel.axioms import AXIOMS
from ..language.statements import Derivation, Fact
from .declaring import Lemma

MODULES = (
    "basics",
    "scalar",
    "series",
    "selections",
    "integrals",
    "special",
    "counting",
    "duality",
    "moments",
    "laws",
    "tails",
    "samples",
    "averages",
    "tilting",
    "vectors",
    "chi_squared",
    "entropy",
    "adaptive",
    "divergences",
    "transport",
    "singular",
    "differential",
    "channels",
    "differential_real",
    "angles",
    "freezing",
    "densities",
    "plane",
    "directions",
    "plane_samples",
    "circle",
    "circle_entropy",
    "spreads",
    "envelopes",
    "reweighting",
)


@cache
def lemmas() -> dict[str, Lemma]:
    modules = [import_module(f"{__package__}.{name}") for name in MODULES]
    found = [value for module in modules for value in vars(module).values() if isinstance(value, Lemma)]
    return {lemma.id: lemma for lemma in found}


@cache
def facts() -> dict[str, Fact]:
    return {**AXIOMS, **{name: lemma.fact for name, lemma in lemmas().items()}}


def facts_before(name: str) -> dict[str, Fact]:
    """What the proof of a lemma may use."""
    names = list(facts())
    return {earlier: facts()[earlier] for earlier in names[: names.index(name)]}


def is_axiom(name: str) -> bool:
    return name in AXIOMS


def derivation(name: str) -> Derivation | None:
    return lemmas()[name].derivation() if name in lemmas() else None


@cache
def foundations() -> dict[str, dict[str, list[str]]]:
    """For each lemma, the `axioms` and `trusted` programs that its proof rests on, at any depth."""
    return json.loads(files(__package__).joinpath("foundations.json").read_text(encoding="utf-8"))
