"""Entropy and information of normal laws and their mixtures, against values that are known otherwise."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import mpmath
import pytest

import symbolic_bounds as sb
from symbolic_bounds.language.binding import replace as replaced
from symbolic_bounds.library import catalogue
from symbolic_bounds.numerics.models import random_numbers
from symbolic_bounds.numerics.models.model import Model
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search
from symbolic_bounds.numerics.systems.arithmetic import Undecided, Undefined
from symbolic_bounds.numerics.systems.rounded import Digits
from symbolic_bounds.readers.plain import read_claim

X, Y, B, U = map(sb.random, "XYBU")
k, h = sb.integer("k"), sb.differential_entropy
SOURCES = (sb.normal(X, 1, 4), sb.normal(Y, 0, 1), sb.bernoulli(B, Fraction(1, 3)), sb.uniform(U, 2, 5))
UNIT = mpmath.log(2 * mpmath.pi * mpmath.e) / 2


def value(term):
    problem = Problem((*SOURCES, sb.independent(X, Y, B, U)), sb.equal(0, 0))
    ev = problem.evaluator(Digits(20))
    ev.enter(Model(problem.plan, problem.given, Random(0), random_numbers.BARE))
    return ev.value(term)


def pair(first, second):
    return sb.lam(k, sb.if_else(sb.equal(k, 1), first, second))[1:2]


def mixture_entropy(gap):
    def density(x):
        return (2 * mpmath.npdf(x) + mpmath.npdf(x, gap)) / 3

    return mpmath.quad(lambda x: -density(x) * mpmath.log(density(x)), [-12, 0, gap, gap + 12])


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (h(X), UNIT + mpmath.log(2)),
        (h(X, X + Y), UNIT + mpmath.log(0.8) / 2),
        (h(pair(X + Y, X - 2 * Y)), 2 * UNIT + mpmath.log(6)),
        (h(-2 * U, (X, B)), mpmath.log(6)),
        (h(Y + 3 * B), mixture_entropy(3)),
        (h(Y + 3 * B, B), UNIT),
        (h(Y * (1 + B), B), UNIT + mpmath.log(2) / 3),
        (h(pair(Y + 3 * B, X + 8 * B)), mixture_entropy(5) + UNIT + mpmath.log(2)),
        (h(Y, (B, Y + 3 * B)), -mpmath.inf),
        (sb.I(B, Y + 3 * B), mixture_entropy(3) - UNIT),
        (sb.I(B, (Y, Y + B)), mpmath.log(3) - 2 * mpmath.log(2) / 3),
        (sb.I(X, X + Y + B, B), mpmath.log(5) / 2),
        (h(B), -mpmath.inf),
        (h(X * B), -mpmath.inf),
        (h(pair(X, 2 * X)), -mpmath.inf),
        (h(X + Y, (X, Y)), -mpmath.inf),
        (h(sb.lam(k, X)[1:0]), 0),
        (sb.Pr(sb.equal(X + U, 3)), 0),
        (sb.Pr(sb.equal(X * B, 0)), 2 / 3),
    ],
    ids=repr,
)
def test_a_value(term, expected):
    assert float(value(term)) == pytest.approx(float(expected), abs=1e-11)


@pytest.mark.parametrize("term", [h(X**2), h(X + U), h(Y * (1 + B)), h(U, X + U), h(U + B)], ids=repr)
def test_what_has_no_formula_is_undecided(term):
    with pytest.raises(Undecided):
        value(term)


@pytest.mark.parametrize("term", [h(sb.lam(k, X)[1:-1]), h(X, sb.oo * B), h(X + sb.log(B))], ids=repr)
def test_what_has_no_meaning_is_undefined(term):
    with pytest.raises(Undefined):
        value(term)


def test_laws_of_vectors_are_compared_by_their_covariances_and_weights():
    half = (X - 1) / 2
    assert value(sb.equal(sb.law(half, Y, B), sb.law((3 * half + 4 * Y) / 5, (4 * half - 3 * Y) / 5, B))) is True
    assert value(sb.equal(sb.law(half, Y), sb.law(half, (3 * half + 4 * Y) / 5))) is False
    assert value(sb.equal(sb.law(half, Y + B), sb.law(half, Y + 1 - B))) is False


def evidence(given, claim):
    search = Search(Problem(given, claim, probabilistic=True))
    found = search.screen(600)
    return found if found.counterexample else search.deepen(600, 0.5)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("h(X) >= 0", []),
        ("h(X | Y) = h(X)", []),
        ("h(X + Y) >= h(X)", []),
        ("h(X) = log(2*pi*e*Var(X))/2", []),
        ("I(X; X + Y) <= log(1 + P)/3", ["normal(Y, 0, 1)", "independent(X, Y)", "E[X**2] <= P"]),
    ],
)
def test_a_false_claim_has_a_certified_counterexample(claim, given):
    step = read_claim(claim, ["random(X, Y)", *given])
    assert evidence(step.hypotheses, step.claim).counterexample.certified


d, (a, v) = sb.integer("d"), sb.reals("a v")


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("differential_gaussian", d / 2, sb.as_term(1) / 2),
        ("maximum_entropy", sb.e, sb.as_term(2)),
        ("differential_affine", abs(a), a**2),
        ("gaussian_channel", d / 2, d / 4),
        ("gaussian_term_information", d / 2, sb.as_term(1) / 2),
    ],
)
def test_a_fact_with_a_planted_error_is_caught(name, right, wrong):
    fact = catalogue.facts()[name]
    broken = replace(fact, claim=replaced(fact.claim, {right: wrong}))
    assert broken.claim != fact.claim
    found = evidence(broken.given, broken.claim)
    assert found.counterexample or found.suspicion
