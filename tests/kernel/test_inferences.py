"""Each rule accepts a sound inference and rejects its near misses."""

import copy
import json
import random

import pytest

import symbolic_bounds as sb
from symbolic_bounds import E, almost_surely, drawn, equal, exp, finite, forall, implies, log, oo, sqrt
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.kernel import checker, storage
from symbolic_bounds.kernel.proofs import Proof, Rejected
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.sorts import REAL
from symbolic_bounds.language.terms import Term, as_term, node
from symbolic_bounds.library import catalogue
from symbolic_bounds.readers.plain import read_claim

x, y, t = sb.reals("x y t")
k = sb.integer("k")
v, w = sb.extended("v"), sb.extended("w")
f, a = sb.function("f"), sb.sequence("a")
P, Q = sb.distribution("P"), sb.distribution("Q")
Z3 = (0, "nlsat")


def same(left, right):
    return node("same", left, right)


def surely(claim, law=P):
    return almost_surely(claim, drawn(x, law))


def accepts(rule, premises, conclusion, data=()):
    data = tuple(expand(item) if isinstance(item, Term) else item for item in data)
    proof = Proof(rule, conclusion, [Proof("assume", premise) for premise in premises], data)
    try:
        checker.check(proof, premises, conclusion, catalogue.facts())
    except Rejected:
        return False
    return True


def integrand(**values):
    name = "expectation_nonnegative"
    return name, tuple((variable, expand(values[variable.name])) for variable in catalogue.facts()[name].variables)


top, pointwise = sb.sup(f(t), (t, 0, 1)), forall(x, implies(x > 0, x >= 0))
everywhere, choice = forall(t, sb.defined(f(t)), where=(0 < t) & (t < 1)), sb.if_else(log(x) > 0, 1, 2)
step = forall(k, implies((0 <= k) & (a[k] > 0), a[k + 1] > 0))

# A rule, its data, then a sound inference, then inferences that must fail.
CASES = [
    ("logic", (), ([(x > 0) & (y > 0)], y > 0), ([(x > 0) | (y > 0)], y > 0), ([], finite(1 / x))),
    ("modus_ponens", (), ([implies(x > 0, y > 0), x > 0], y > 0), ([implies(x > 0, y > 0), y > 0], x > 0)),
    (
        "iff_intro",
        (),
        ([implies(x > 0, y > 0), implies(y > 0, x > 0)], sb.iff(x > 0, y > 0)),
        ([implies(x > 0, y > 0)] * 2, sb.iff(x > 0, y > 0)),
    ),
    (
        "cases",
        (v > 0,),
        ([implies(v > 0, y > 0), implies(~(v > 0), y > 0)], y > 0),
        ([implies(v > 0, y > 0), implies(v <= 0, y > 0)], y > 0),
    ),
    (
        "forall_elim",
        (1 / y,),
        ([forall(x, f(x) > 0), finite(1 / y)], f(1 / y) > 0),
        ([forall(x, f(x) > 0)], f(1 / y) > 0),
    ),
    ("forall_elim", (y,), ([forall(k, a[k] > 0), node("integer", y)], a[y] > 0), ([forall(k, a[k] > 0)], a[y] > 0)),
    (
        "rewrite",
        (),
        ([f(x) > 0, equal(x, y)], f(y) > 0),
        ([f(x) > 0, x <= y], f(y) > 0),
        ([forall(x, f(x) > x), equal(x, y)], forall(x, f(x) > y)),
    ),
    ("congruence", (), ([equal(x, y)], same(f(x), f(y))), ([equal(x, y)], equal(1 / x, 1 / y)), ([], same(f(x), f(y)))),
    (
        "order",
        (),
        ([v <= w, w < x], v < x),
        ([v <= w, w <= x], v < x),
        ([], v <= v),
        ([same(v, w)], equal(v, w)),
        ([v <= w], equal(v, w)),
    ),
    (
        "totality",
        (),
        ([~(v < w), sb.defined(w), sb.defined(v)], w <= v),
        ([~(v < w)], w <= v),
        ([~(v < w), sb.defined(w), sb.defined(v)], w < v),
    ),
    (
        "almost_everywhere",
        (),
        ([pointwise, finite(P), surely(x > 0)], surely(x >= 0)),
        ([pointwise, finite(Q), surely(x > 0)], surely(x >= 0, Q)),
    ),
    (
        "induction",
        (as_term(0),),
        ([a[0] > 0, step], forall(k, a[k] > 0, where=0 <= k)),
        ([a[1] > 0, step], forall(k, a[k] > 0, where=0 <= k)),
        ([a[0] > 0, step], forall(k, a[k] > 0)),
    ),
    (
        "branch",
        (),
        ([~(log(x) > 0), finite(log(x) > 0)], same(choice, 2)),
        ([~(log(x) > 0)], same(choice, 2)),
        ([log(x) > 0, finite(log(x) > 0)], same(choice, 2)),
    ),
    (
        "rearrange",
        (),
        ([], same(v + w + x, x + (w + v))),
        ([], same(v + v, v)),
        ([], equal(v + w, w + v)),
        ([], same(v - v, 0)),
    ),
    (
        "sign",
        (),
        ([v > 0], v + 1 > 0),
        ([v > 0], finite(v)),
        ([v >= 0, w >= 0], sb.defined(v - w)),
        ([x >= 0], x * oo > 0),
        ([], sqrt(x) >= 0),
    ),
    (
        "monotone",
        (),
        ([x <= y, t >= 0, sb.defined(x * t), sb.defined(y * t)], x * t <= y * t),
        ([x <= y, sb.defined(x * t), sb.defined(y * t)], x * t <= y * t),
        ([x <= y], log(x) <= log(y)),
    ),
    (
        "extremum",
        ("attained", top, y),
        ([everywhere, 0 < y, y < 1], f(y) <= top),
        ([everywhere, 0 <= y, y < 1], f(y) <= top),
        ([0 < y, y < 1], f(y) <= top),
    ),
    (
        "arithmetic",
        Z3,
        ([x > 0], equal(x / x, 1)),
        ([], equal(x / x, 1)),
        ([], equal(sqrt(x) ** 2, x)),
        ([], equal(sqrt(x**2), x)),
        ([x >= 0], equal(exp(log(x)), x)),
    ),
    (
        "arithmetic",
        Z3,
        ([finite(v)], equal(v - v, 0)),
        ([v > 0], equal(v - v, 0)),
        ([x * y > 0], equal(log(x * y), log(x) + log(y))),
        ([x < y], x + 1 <= y),
    ),
    (
        "arithmetic",
        Z3,
        ([x > 0], x**y > 0),
        ([x >= 0], x**y >= 0),
        ([], sb.indicator(log(x) > 0) >= 0),
        ([], f(1 / x) <= f(1 / x)),
        ([], exp(as_term(2) ** -40) <= 1 + as_term(2) ** -40),
    ),
    (
        "fact",
        integrand(f=f, P=P),
        ([surely(f(x) >= 0)], E[f(x), drawn(x, P)] >= 0),
        ([surely(f(x) >= 0, Q)], E[f(x), drawn(x, P)] >= 0),
        ([surely(f(x) >= 0)], E[f(x), drawn(x, P)] > 0),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_rule(case):
    rule, data, sound, *near_misses = case
    assert accepts(rule, *sound, data)
    assert [miss for miss in near_misses if accepts(rule, *miss, data)] == []


def test_a_name_in_an_open_assumption_cannot_be_generalised():
    proof = Proof("forall_intro", forall(x, x > 0), [Proof("assume", x > 0)], (x,))
    with pytest.raises(Rejected):
        checker.check(proof, [x > 0], forall(x, x > 0), catalogue.facts())


def test_an_assumption_must_be_given_or_discharged():
    with pytest.raises(Rejected):
        checker.check(Proof("assume", x > 0), [x >= 0], x > 0, catalogue.facts())
    closed = Proof("implies_intro", implies(x > 0, x > 0), [Proof("assume", x > 0)])
    assert checker.check(closed, [], implies(x > 0, x > 0), catalogue.facts()).hypotheses == ()


def test_a_loose_index_is_rejected():
    assert not accepts("logic", [], finite(Term("bound", (), (0, REAL))))


@pytest.fixture(scope="module")
def saved():
    step = read_claim("E[X*Y] <= E[X]", ["random(X, Y)", "X >= 0", "0 <= Y <= 1"])
    return json.loads(json.dumps(prove_step(step, 30).proof))


def test_a_saved_proof_replays(saved):
    assert "expectation_monotone" in storage.replay(saved, catalogue.facts()).facts


def test_a_saved_proof_cannot_restate_an_axiom(saved):
    forged = copy.deepcopy(saved)
    forged["facts"]["expectation_monotone"] = forged["facts"]["expectation_monotone"][-1:]
    with pytest.raises(Rejected, match="neither an axiom"):
        storage.replay(forged, catalogue.facts())


def tampered(saved, chance):
    proof = copy.deepcopy(saved)
    inference, row = chance.choice(proof["inferences"]), chance.choice(proof["terms"])
    match chance.randrange(6):
        case 0:
            inference[0] = chance.choice(["logic", "sign", "order", "assume", "arithmetic", "rewrite", "nonsense"])
        case 1:
            inference[2] = inference[2][1:]
        case 2:
            inference[1] = chance.choice(proof["inferences"])[1]
        case 3:
            row[1].reverse()
        case 4:
            row[0] = {"le": "lt", "mul": "add", "add": "mul", "E": "esssup"}.get(row[0], "le")
        case 5:
            proof["hypotheses"].pop(chance.randrange(len(proof["hypotheses"])))
    return proof


def test_no_tampered_proof_of_a_false_claim_is_accepted(saved):
    chance, rejected, verdicts = random.Random(0), 0, {}
    for _ in range(300):
        proof = tampered(saved, chance)
        try:
            certificate = storage.replay(proof, catalogue.facts())
        except Rejected:
            rejected += 1
            continue
        statement = certificate.hypotheses, certificate.claim
        if statement not in verdicts:
            verdicts[statement] = sb.prove(certificate.claim, certificate.hypotheses).verdict
    assert rejected > 200
    assert "refuted" not in verdicts.values()
