"""Every fact that a proof may use: the axioms, then the lemmas in the order in which they are proved."""

import json
from functools import cache
from importlib import import_module
from importlib.resources import files

from ..kernel.axioms import AXIOMS
from ..language.statements import Derivation, Fact
from .declaring import Lemma

MODULES = (
    "analysis.order_of_limits",
    "analysis.finite_sums",
    "measure.null_sets",
    "probability.expectations",
    "analysis.elementary",
    "analysis.series",
    "analysis.regrouping",
    "analysis.integration",
    "measure.iterated_integrals",
    "measure.splitting",
    "analysis.classical_series",
    "analysis.integrals",
    "analysis.special_functions",
    "measure.layers",
    "measure.beta_integral",
    "analysis.stirling",
    "analysis.counting",
    "analysis.legendre",
    "measure.holder",
    "probability.moments",
    "probability.named_laws",
    "probability.independence",
    "probability.conditioning",
    "probability.tails",
    "probability.concentration",
    "probability.averages",
    "probability.tilting",
    "probability.gaussian_vectors",
    "probability.chi_squared",
    "information.variational",
    "information.entropy",
    "information.adaptive_sequences",
    "information.divergences",
    "information.change_of_measure",
    "information.infinite_information",
    "information.finite_alphabets",
    "information.fano",
    "information.differential_entropy",
    "information.vector_channels",
    "information.real_channels",
    "probability.fixed_variables",
    "information.densities",
    "measure.polar_coordinates",
    "probability.second_moments",
    "probability.generating_functions",
    "information.divergence_processing",
    "analysis.choices",
    "analysis.weighted_sums",
    "analysis.sum_ranges",
    "probability.events",
    "probability.rademacher_averages",
    "probability.mean_extremes",
    "probability.symmetry",
    "probability.unlike_terms",
    "information.mass_functions",
    "information.finite_channels",
    "information.affinities",
    "linear.norms",
    "linear.inverses",
    "linear.definite",
    "linear.operator_norms",
    "linear.optimisation",
    "linear.perturbation",
    "linear.coordinates",
    "linear.proximal",
    "linear.averages",
    "linear.random_vectors",
    "linear.normal_vectors",
    "linear.entries",
    "linear.isotropic",
    "linear.channels",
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
