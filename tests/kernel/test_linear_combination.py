"""The rules for means of vectors accept their own conclusions and refuse near misses."""

import pytest

from symbolic_bounds.kernel.proofs import RULES
from symbolic_bounds.kernel.rules.linear import tested_surely as probed
from symbolic_bounds.kernel.rules.means import combination
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.binding import bind
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.linear import notation as m
from symbolic_bounds.language.linear.definitions import inner
from symbolic_bounds.language.terms import BASE, OMEGA, node

a, h, k = m.vectors("a h k", "d")
A, c, i = m.matrix("A", "d", "d"), n.extended("c"), n.integer("i")
X, Y, s = n.random("X", a.sort), n.random("Y", a.sort), n.random("s")
u = n.sequence("u", a.sort)


def mean(body):
    return expand(node("E", bind(OMEGA, body), BASE))


def given(body, condition=Y):
    return expand(node("condexp", bind(OMEGA, body), bind(OMEGA, condition), OMEGA))


def total(body, last=5):
    return expand(n.summation(body, (i, 1, last)))


def surely(claim):
    return expand(node("ae", bind(OMEGA, claim), BASE))


GOOD = [
    (mean(A * X + a), OMEGA, A * h + a, ((h, mean(X)),)),
    (mean(c * inner(a, X)), OMEGA, c * inner(a, h), ((h, mean(X)),)),
    (given(inner(Y, X)), OMEGA, inner(Y, h), ((h, given(X)),)),
]
BAD = {
    "a square": (mean(inner(X, X)), OMEGA, inner(h, h), ((h, mean(X)),)),
    "a product": (mean(inner(X, Y)), OMEGA, inner(h, k), ((h, mean(X)), (k, mean(Y)))),
    "a norm": (mean(m.norm(X)), OMEGA, m.norm(h), ((h, mean(X)),)),
    "a random coefficient": (mean(inner(Y, X)), OMEGA, inner(Y, h), ((h, mean(X)),)),
    "an unknown coefficient": (given(s * X), OMEGA, s * h, ((h, given(X)),)),
    "another condition": (given(A * X), OMEGA, A * h, ((h, given(X, s)),)),
    "a mean for a conditional mean": (given(A * X), OMEGA, A * h, ((h, mean(X)),)),
    "a constant in a sum": (total(u[i] + a), i, h + a, ((h, total(u[i])),)),
    "another range": (total(A * u[i]), i, A * h, ((h, total(u[i], 4)),)),
    "a coefficient with the index": (total(i * u[i]), i, i * h, ((h, total(u[i])),)),
    "an index that is in use": (total(A * u[i], i), i, A * h, ((h, total(u[i], i)),)),
}


@pytest.mark.parametrize("data", GOOD)
def test_a_combination_needs_each_premise(data):
    claim, here, finite = combination(*data)
    premises, accepts = [surely(here), *dict.fromkeys(finite)], RULES["linear_combination"]
    assert accepts(claim, premises, data)
    for left_out in (each for each in premises if each.op == "ae" or each.args[0].op in ("E", "matrix_mean")):
        assert not accepts(claim, [each for each in premises if each != left_out], data)


def test_an_infinite_coefficient_is_refused():
    claim, here, finite = combination(*GOOD[1])
    assert not RULES["linear_combination"](claim, [surely(here.args[0]), *finite], GOOD[1])


@pytest.mark.parametrize("name", BAD)
def test_what_is_no_linear_combination_is_refused(name):
    assert combination(*BAD[name]) is None


def test_a_conditional_mean_shows_integrability_only_with_a_bound():
    accepts, bound = RULES["conditional_exists"], m.norm(Y)
    assert accepts(node("finite", mean(X)), [surely(n.equal(given(X), Y))], ())
    assert not accepts(node("finite", mean(Y)), [surely(n.equal(given(X), Y))], ())
    assert not accepts(node("finite", mean(X)), [surely(~n.equal(given(X), Y))], ())
    assert accepts(node("finite", mean(s)), [surely(given(s) <= bound), node("finite", mean(bound))], ())
    assert not accepts(node("finite", mean(s)), [surely(given(s) <= bound)], ())
    assert not accepts(node("finite", mean(s)), [surely(given(s) >= bound), node("finite", mean(bound))], ())


def test_an_almost_sure_equation_is_tested_against_every_vector():
    claim, accepts = surely(n.equal(X, Y)), RULES["entrywise"]
    assert accepts(claim, [probed(claim)], ())
    assert not accepts(claim, [surely(n.equal(inner(a, X), inner(a, Y)))], ())
    assert not accepts(surely(n.unequal(X, Y)), [probed(claim)], ())
