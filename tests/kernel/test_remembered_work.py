"""What the kernel remembers between proofs must never change an answer."""

import pytest

import symbolic_bounds as sb
from symbolic_bounds.kernel.checker import check
from symbolic_bounds.kernel.proofs import Proof, Rejected
from symbolic_bounds.kernel.rules.arithmetic import STRATEGIES, run_z3
from symbolic_bounds.language import terms
from symbolic_bounds.language.binding import bind, substitute
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.terms import apply

x, y = sb.reals("x y")


def by_arithmetic(claim, answers=(), premises=()):
    given = [expand(part) for part in (*answers, *premises)]
    proof = Proof("arithmetic", expand(claim), [Proof("assume", part) for part in given], (len(answers), "bare"))
    return check(proof, given, claim, {})


def test_an_encoding_is_not_used_again_without_its_sign():
    claim = sb.equal(sb.log(x**2 + 1) * abs(x), sb.log(x**2 + 1) * x)
    assert by_arithmetic(claim, answers=[x >= 0])
    with pytest.raises(Rejected):
        by_arithmetic(claim)
    with pytest.raises(Rejected):
        by_arithmetic(claim, answers=[x <= 0])


def test_terms_that_share_a_hash_stay_apart():
    first, second = sb.reals("clash_1 clash_2")
    second.key = first.key
    assert by_arithmetic(first >= 0, premises=[first >= 1])
    with pytest.raises(Rejected):
        by_arithmetic(second >= 0, premises=[first >= 1])


def test_equal_terms_keep_their_own_bound_names():
    in_x, in_y = sb.integral(sb.sqrt(x), (x, 0, 1)), sb.integral(sb.sqrt(y), (y, 0, 1))
    assert in_x == in_y
    assert [expand(term).args[0].hint for term in (in_x, in_y)] == [x, y]


def test_full_tables_lose_nothing(monkeypatch):
    monkeypatch.setattr(terms, "_MOST_REMEMBERED", 2)
    for k in range(200):
        assert apply(bind(x, x + k), y * k) == substitute(x + k, {x: y * k}) == y * k + k


def test_nothing_of_one_query_reaches_the_next():
    declared, solve = "(declare-const x Real)", f"(check-sat-using {STRATEGIES['bare']})"
    assert run_z3(f"{declared}(assert (< x x)){solve}", 10_000) == "unsat"
    assert run_z3(f"{declared}(assert (< x 1.0)){solve}", 10_000) == "sat"
    assert run_z3(f"{declared}(assert (< x x))(assert undeclared){solve}", 10_000).startswith("error")
    assert run_z3(f"{declared}(assert (< x x)){solve}", 1) != "sat"
    assert run_z3(f"{declared}(assert (< x 1.0)){solve}", 10_000) == "sat"
