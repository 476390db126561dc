"""Calling a theorem's bound, from Python and from the command line."""

import json
from fractions import Fraction
from math import ceil, exp, log, sqrt
from pathlib import Path

import pytest

import symbolic_bounds as sb

x, t, v, w, eta = sb.reals("x t v w eta")
n, i = sb.integers("n i")
X, Y, S = sb.random("X"), sb.random("Y"), sb.random_sequence("S")
TABLE = {"X,Y": [["1/2", "1/10"], ["1/5", "1/5"]], "A": {(0, 0), (1, 1)}}


def bound(claim, *given, **options):
    return sb.Bound(sb.Theorem("mine", given=given, claim=claim), **options)


squares = bound(2 * x <= t * x**2 + 1 / t, t > 0)
tail = bound(sb.Pr(X > eta) <= sb.exp(sb.I(X, Y) - 2 * n * eta**2), n >= 3, eta > 0)
shares = bound(sb.E[X] <= sb.summation(sb.sqrt(sb.I(X, S[i])), (i, 1, n)), n >= 1)


def test_the_value_is_the_theorems_own_side():
    answer = squares(x=4, t="1/2")
    assert (answer.value, answer.proved, answer.unchecked) == (10, True, ())
    assert bound(2 * x <= t * x**2 + 1 / t, t > 0, side="left")(x=4).value == 8
    assert bound((x <= x + 1) & (x <= x + 2), part=2)(x=1).value == 3


def test_a_false_or_conditional_theorem_is_not_called_proved():
    assert not bound(x <= x**2)(x=2).proved
    believed = sb.Fact("believed", (), sb.Gamma(x**2 + 2) >= 1)
    conditional = sb.Bound(sb.Theorem("mine", claim=2 * sb.Gamma(x**2 + 2) >= 2, by=believed))
    assert (conditional.result.verdict, conditional().proved) == ("assumed", False)


@pytest.mark.parametrize("key", ["I", "I(X;Y)", sb.I(X, Y)], ids=str)
def test_an_information_can_be_a_number(key):
    answer = tail({key: 1}, n=100, η=0.1)
    assert float(answer.value) == pytest.approx(exp(-1))


@pytest.mark.parametrize(("given", "total"), [(4, 6), ([1, 4, 9], 6), ("i**2", 6), ("n**2", 9)], ids=str)
def test_an_information_for_each_entry(given, total):
    answer = shares(n=3, I=given)
    assert (answer.value, answer.unchecked[0]) == (total, "finite(E[X])")


def test_an_equation_fixes_a_name_at_the_root_that_the_hypotheses_allow():
    for sign, root in ((w > 0, 3), (w < 0, -3)):
        answer = bound(w <= w + 1, sb.equal(w**2, v), sign)(v=9)
        assert (answer.value, answer.found) == (root + 1, {"w": root})


def test_a_function_is_given_by_its_formula():
    f = sb.function("f")
    assert bound(x <= f(x + 1))({"f(s)": "s**2"}, x=2).value == 9


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: squares(x=1, t=-1), "the hypothesis t > 0 fails at t = -1"),
        (lambda: squares(x=1), "no value was given for t"),
        (lambda: squares(x=1, tt=1), "has no tt; did you mean t"),
        (lambda: squares(x="t", t="x"), "in terms of itself"),
        (lambda: squares(x="x > 1", t=1), "the value of x: .* is not a number"),
        (lambda: squares([1, 2]), "given by name"),
        (lambda: squares.best("t", x=1, t=1), "t is sought"),
        (lambda: squares.best("s", x=1), "has no s"),
        (lambda: squares.best("x", t=-1), "no value of x .* t > 0 fails"),
        (lambda: tail(n=5, eta=1), r"for I\(X; Y\) \(or for X, Y, as tables\)"),
        (lambda: tail(n=5, eta=1, I=-1), r"I\(X; Y\) >= 0 fails"),
        (lambda: tail(n=5, eta=1, I="oo"), r"finite\(I\(X; Y\)\) fails"),
        (lambda: tail(n=5.5, eta=1, I=1), "not an integer"),
        (lambda: tail({"X,Y": [[1, 1], [1, 1]]}, n=5, eta=1), "add up to 4"),
        (lambda: tail.least("n", target=0.1, eta=0.1, I="n"), "no n up to .* does not reach 0.1"),
        (lambda: tail.least("X", target=0.1, n=5, eta=0.1, I=1), "changes with X|not a number"),
        (lambda: shares(n=3, I=[1, 1]), "no entry for 3"),
        (lambda: bound(x <= sb.sibson(t, X, Y), t > 0).best("t", sibson=1), "changes with t"),
        (lambda: bound(x <= sb.H(X) + sb.H(Y))(H=1), r"could be H\(X\) or H\(Y\)"),
        (lambda: bound(x <= sb.Pr(X > 0))(Pr=2), "<= 1 fails"),
        (lambda: bound(x <= v + w, sb.equal(v + w, 1))(v=1, w=1), r"v \+ w = 1 fails"),
        (lambda: bound(x <= v, sb.log(v) > 0)(v=-1), r"log\(v\) > 0 fails"),
        (lambda: bound(sb.equal(x * 2, x + x)).best("x"), "is an equation"),
        (lambda: bound(sb.iff(x <= 1, x + 1 <= 2)), "states no equation or inequality"),
        (lambda: bound(x <= x, part=2), "part is from 1 to 1"),
        (lambda: sb.Bound("egi.cor2")({**TABLE, "A": [(0, 0), (1, 1)]}, alpha=2), "an event is a set"),
        (lambda: sb.Bound("egi"), "not one theorem"),
    ],
)
def test_bad_input_is_a_clear_error(call, message):
    with pytest.raises(sb.InputError, match=message):
        call()


def test_the_best_parameter():
    answer = squares.best(t, x=7)
    assert (float(answer.value), float(answer.found["t"]), answer.at_edge) == pytest.approx((14, 1 / 7, False))
    assert bound(x**2 >= 2 * t * x - t**2).best("t", x=-5).value == 25
    assert bound(x <= n + 1000 / n, n >= 1).best("n").found == {"n": 32}


def test_the_best_parameter_stays_inside_the_hypotheses():
    closed, opened = (bound(2 * x <= t * x**2 + 1 / t, limit).best("t", x=7) for limit in (t >= 2, t > 2))
    assert (closed.found["t"], closed.at_edge) == (2, True)
    assert 2 < opened.found["t"] < 2.000001
    assert bound(x <= 1 / t, t > 0).best("t").at_edge


def test_no_order_on_a_grid_beats_the_best_one_for_a_table():
    corollary = sb.Bound("egi.cor2", digits=20)
    best = corollary.best("alpha", TABLE)
    assert all(0.7 < best.value < corollary(TABLE, alpha=1 + Fraction(k, 2)).value for k in range(1, 20))


@pytest.mark.parametrize(("accuracy", "delta"), [(0.1, 0.05), (0.001, 1e-9), (0.3, 0.5)])
def test_the_least_sample_size(accuracy, delta):
    answer = tail.least("n", target=delta, eta=accuracy, I=1)
    assert answer.found == {"n": ceil((1 + log(1 / delta)) / (2 * accuracy**2))}
    assert answer.value <= delta


def test_the_least_value_meets_the_hypotheses_and_a_real_one_is_rounded_up():
    assert tail.least("n", target=0.5, eta=10, I=0).found == {"n": 3}
    assert bound(x <= 1 / n, n >= 1).least("n", target="1/100").found == {"n": 100}
    least = bound(x >= t**2, t > 0).least("t", target=2).found["t"]
    assert least**2 >= 2
    assert float(least) == pytest.approx(sqrt(2), rel=1e-9)


def test_the_tail_bound_and_the_solved_threshold_give_one_sample_size():
    values = {"eta": 0.1, "alpha": 3, "sibson": 2}
    solved = sb.Bound("egi.cor5.repaired").least("n", values, delta=0.01)
    assert solved.found == sb.Bound("egi.cor4").least("n", values, target=0.01).found == {"n": 481}


@pytest.fixture
def claims(cli):
    lines = [
        {"id": "true", "given": ["random(X, Y)", "t > 0"], "claim": "I(X; Y) <= H(X) + t"},
        {"id": "false", "given": ["x > 0"], "claim": "x <= x**2"},
    ]
    Path("claims.jsonl").write_text("\n".join(map(json.dumps, lines)))
    Path("table.csv").write_text("1/4, 1/4\n0.5, 0\n")


@pytest.mark.parametrize("table", ["@table.csv", "[[1/4, 1/4], [0.5, 0]]", "{(0, 0): 1/4, (0, 1): 1/4, (1, 0): 1/2}"])
def test_the_command_reads_a_table(cli, claims, table):
    status, out, _ = cli("bound", "claims.jsonl::true", f"X,Y={table}", "t=1", "--json", "--digits", 30)
    found = json.loads(out)
    assert (status, found["proved"], found["value"]) == (0, True, "1.69314718055994530941723212146")


def test_the_command_warns_of_a_theorem_that_is_not_proved(cli, claims):
    status, out, _ = cli("bound", "claims.jsonl::false", "x=3")
    assert status == 1
    assert out.startswith("refuted: false")
    assert "may be no bound" in out


@pytest.mark.parametrize(
    "arguments",
    [["t"], ["t=1", "t=2"], ["X,Y=[[1,"], ["X,Y={[1]: 2}"], ["X,Y=[[open('ran', 'w')]]", "t=1"], ["--target", "1"]],
    ids=str,
)
def test_the_command_refuses_bad_values(cli, claims, arguments):
    status, out, err = cli("bound", "claims.jsonl::true", *arguments, "--json")
    assert (status, len(json.loads(out)["errors"]), Path("ran").exists()) == (2, 1, False)
    assert "error: " in err
