"""Every reference value, from the terms that the derivations state. No formula is written here."""

import json
import re
from fractions import Fraction
from functools import cache
from importlib import import_module
from itertools import permutations, product
from pathlib import Path

import mpmath
import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.running.loading import load_bundled

REFERENCE = json.loads((Path(__file__).parents[1] / "data/reference-values.json").read_text())
NAMES = {
    "joint_rows_x_columns_y": "X,Y",
    "I_alpha": "sibson",
    "eps": "epsilon",
}


@cache
def module(name):
    paper, _, stem = name.partition(".")
    return import_module(f"{load_bundled(paper).modules[0].__name__}.{stem}")


def term(name):
    owner, _, attribute = name.rpartition(".")
    return getattr(module(owner), attribute)


@cache
def bound(identifier, side):
    return sb.Bound(identifier, side=side, digits=32)


def stated(identifier, side="right"):
    """A side of a theorem or a step, under its hypotheses."""
    return lambda values: bound(identifier, side)(values).value


def defined(find):
    """A term that is no side of a statement."""

    def value(values):
        formula = term(find) if isinstance(find, str) else find()
        if "sibson" in values:
            return sb.Bound(sb.Theorem("defined", claim=sb.equal(formula, formula)))(values).value
        return sb.evaluate(formula, values, 32)

    return value


def at_order(name, order):
    """The derivation's term with a constant for α, which as a declared real cannot be infinite."""
    return defined(lambda: sb.lam(term("egi.setting.alpha"), term(name))(order))


def sibson():
    return next(part for part in sb.load("egi.cor2.sibson").claim.subterms() if part.op == "sibson")


@cache
def phase_information(size, atom):
    integral = sb.load("bzv.31" if atom == "1" else "bzv.gp.noisy.information").claim.args[1]
    return sb.evaluate(module("bzv.figures").on_grid(integral, 56, 4), {"n": size, "epsilon": atom}, 14)


def individual_sample_bound(values):
    theorem = sb.Bound("bzv.32" if values["epsilon"] == "1" else "bzv.gp.noisy.bound", part=2)
    return theorem(n=values["n"], I=phase_information(values["n"], values["epsilon"])).value


def step_c(values):
    if values["K"] > 1:
        return stated("bzv.sgld.c.repaired")(values)
    return stated("bzv.sgld.one_epoch")({name: value for name, value in values.items() if name != "K"})


def shuffled(values):
    return sb.evaluate(module("bzv.figures").shuffled(values["K"]), values, 32)


# By id, without the values of its parameters and the letter of its table.
SOURCES = {
    "egi.mutual_information": defined(lambda: sb.lam(term("egi.setting.alpha"), sibson())(1)),
    "egi.maximal_leakage": stated("egi.leakage_is_sibson", "left"),
    "egi.mean_D_inf": defined(lambda: sb.load("egi.intro.chain").claim.args[0].args[1]),
    "egi.renyi.alpha=inf": at_order("egi.corollaries.corollary1.divergence", sb.oo),
    "egi.renyi": defined("egi.corollaries.corollary1.divergence"),
    "egi.sibson.closed": defined(sibson),
    "egi.sibson.minimised": defined(sibson),
    "egi.cor1.rhs": stated("egi.cor1"),
    "egi.cor2.rhs": stated("egi.cor2"),
    "egi.cor1-3.lhs": stated("egi.cor3", "left"),
    "egi.cor3.rhs": stated("egi.cor3"),
    **{f"egi.{line}.lhs": stated(f"egi.{line}", "left") for line in range(11, 17)},
    **{f"egi.{line}.rhs": stated(f"egi.{line}") for line in range(11, 17)},
    "egi.cor4": stated("egi.cor4"),
    "egi.cor5": defined(lambda: sb.load("egi.cor5.repaired").given[-1].args[1]),
    "egi.cor6": stated("egi.cor6"),
    "egi.thm2": stated("egi.thm2.repaired"),
    "egi.thm2.b": defined("egi.theorem2.b"),
    "egi.thm2.sharp": defined("egi.theorem2.sharp"),
    "egi.cor7": stated("egi.cor7.repaired"),
    "egi.lemma1.integral": defined("egi.lemma1.envelope"),
    "egi.lemma1.bound": stated("egi.lemma1.wider"),
    "bzv.dual.subgaussian": stated("bzv.dual.subgaussian"),
    "bzv.dual.subgamma": defined("bzv.duals.subgamma"),
    "bzv.dual.bennett": defined("bzv.duals.bennett"),
    "bzv.dual.chi2.upper": defined("bzv.figures.chi_squared_upper"),
    "bzv.dual.chi2.lower": defined("bzv.figures.chi_squared_lower"),
    "bzv.18": stated("bzv.18"),
    "bzv.19": stated("bzv.19"),
    "bzv.21": stated("bzv.21"),
    "bzv.21.exact_cgf": defined("bzv.figures.by_exact_tail"),
    "bzv.gp.cmi": defined("bzv.figures.chaining"),
    "bzv.gp.information": lambda values: phase_information(values["n"], values["epsilon"]),
    "bzv.gp.ismi": individual_sample_bound,
    "bzv.gp.true": stated("bzv.26"),
    "bzv.sgld.a": defined("bzv.sgld.rates.after_a"),
    "bzv.sgld.b": stated("bzv.sgld.b.repaired"),
    "bzv.sgld.c": step_c,
    "bzv.sgld.c.leading": defined("bzv.figures.leading_term"),
    "bzv.34": stated("bzv.39.sums", "left"),
    "bzv.38": shuffled,
    "bzv.39": stated("bzv.39"),
}


def source(identifier):
    general = re.sub(r"\.(A|B|erm|noisy)(?=\.)", "", identifier)
    return SOURCES.get(general) or SOURCES[re.sub(r"\.\w+=.*", "", general)]


def values_of(entry):
    values = {NAMES.get(name, name): value for name, value in entry["inputs"].items()}
    if "event_xy" in values:
        values["A"] = set(map(tuple, values.pop("event_xy")))
    if "sigma2" in values:
        values["sigma"] = f"sqrt({values.pop('sigma2')})"
    return values


def agrees(value, expected, digits):
    with mpmath.workdps(50):
        return mpmath.almosteq(value, mpmath.mpf(expected), rel_eps=mpmath.mpf(10) ** -digits, abs_eps=0)


def test_there_are_345_values():
    assert len({entry["id"] for entry in REFERENCE}) == 345


@pytest.mark.parametrize("entry", REFERENCE, ids=lambda entry: entry["id"])
def test_each_value_is_reproduced_to_its_digits_less_two(entry):
    value = source(entry["id"])(values_of(entry))
    assert agrees(value, entry["value"], entry["digits"] - 2), value


def test_the_shuffled_bound_is_the_mean_of_38_over_all_paths():
    values = {"n": 3, "K": 2, "c": 1, "R": 2, "L": 3}
    schedule = {"eta": [Fraction(1, t) for t in range(1, 7)], "sigma": [f"1/sqrt({t})" for t in range(1, 7)]}
    paths = [[*first, *second] for first, second in product(permutations([1, 2, 3]), repeat=2)]
    on_path = sb.load("bzv.38.path").claim.args[1]
    each = [sb.evaluate(on_path, {**values, **schedule, "T": 6, "u": path}) for path in paths]
    assert agrees(sum(each) / len(each), shuffled(values), 13)


@pytest.mark.parametrize("size", [2, 3, 5, 10, 50, 100])
@pytest.mark.parametrize("atom", ["1", "1/20"])
def test_the_figures_claim_holds_along_the_curves(size, atom):
    values = {"n": size, "epsilon": atom}
    true, by_entries, by_chaining = (SOURCES[f"bzv.gp.{name}"](values) for name in ("true", "ismi", "cmi"))
    assert true < by_entries < by_chaining
