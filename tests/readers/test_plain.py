import json
from pathlib import Path

import pytest

from symbolic_bounds.language import notation as n
from symbolic_bounds.language.errors import InputError, Place
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.language.sorts import INTEGER, space
from symbolic_bounds.language.terms import node
from symbolic_bounds.readers.plain import read_claim, read_term

x, y, t = n.reals("x y t")
k = n.integer("k")
X, Y, Z = map(n.random, "XYZ")
P, Q = map(n.distribution, "PQ")
f = n.function("f")
GIVEN = ["random(X, Y, Z)", "distribution(P, Q)", "function(f)", "event(A)"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x**2", -(x**2)),
        ("2^x^y", 2 ** (x**y)),
        ("x**-2*y", x**-2 * y),
        ("x - y - t", (x - y) - t),
        ("x/y/t", (x / y) / t),
        ("2(x+1)**2", 2 * (x + 1) ** 2),
        ("(x+1)(y+1)^2", (x + 1) * (y + 1) ** 2),
        ("2x^2", 2 * x**2),
        ("0.1 + 1e-3", n.as_term(0.1) + 0.001),
        ("x!^2", n.factorial(x) ** 2),
        ("α*\\alpha*alpha", n.real("alpha") * n.real("alpha") * n.real("alpha")),
        ("x₁ − lambda", n.real("x_1") - n.real("lambda")),
        ("I*E + index", n.real("I") * n.real("E") + n.real("index")),
        ("0 < x ≤ 1", node("and", node("lt", 0, x), x <= 1)),
        ("x in (0, 1]", node("and", node("lt", 0, x), x <= 1)),
        ("x in [0, oo)", node("le", 0, x)),
        ("x > 0 implies y > 0 or t > 0 and x < 1", n.implies(x > 0, (y > 0) | ((t > 0) & (x < 1)))),
        ("max(x, y, t)", n.maximum(x, y, t)),
        ("max(k*x, (k, 1, 3))", n.max_over(k * x, (k, 1, 3))),
        ("integral(x*y, (x, 0, x))", n.integral(t * y, (t, 0, x))),
        ("sup(t, t in [0, x))", n.sup(t, (t, 0, x), "[)")),
        ('limit(1/x, (x, 0, "+"))', n.limit(1 / x, x, 0, "+")),
        ("forall(0 < t < 1, t*x <= y)", n.forall(t, t * x <= y, where=[node("lt", 0, t), t < 1])),
        ("E[X*Y | Y, Z]", n.E(X * Y, given=(Y, Z))),
        ("Pr(X > t | Y > 0)", n.Pr(X > t, given=Y > 0)),
        ("I(X; Y, Z | X)", n.I(X, (Y, Z), X)),
        ("E[f(x), x ~ P]", n.E[f(x), n.drawn(x, P)]),
        ("E[x*y, (x, y) ~ P*Q]", n.E[x * y, n.drawn((x, y), P * Q)]),
        ("density(P, Q)(x)", n.density(P, Q)(x)),
        ("Q(A)", Q(n.event("A"))),
        ("KL(P || Q)", n.KL(P, Q)),
    ],
)
def test_reads(text, expected):
    assert read_term(text, GIVEN) == expected


def test_q_is_the_normal_tail_unless_declared():
    assert read_term("Q(x)") == n.normal_tail(x)


def test_declarations_come_in_any_order():
    given = ["X >= 0", "convex(f)", "random(X)"]
    step = read_claim("f(E[X]) <= E[f(X)]", given)
    assert step.given == (n.almost_surely(X >= 0), n.convex(f))
    assert set(step.granted) == {n.finite(n.E[X]), n.finite(n.E[f(X)])}


def test_a_free_index_ranges_over_the_family():
    step = read_claim("E[X[1]] <= 1", ["integer(m)", "X[i] <= 1", "iid(X, m)"])
    i, family = n.integer("i"), n.random_sequence("X")
    assert step.given[0] == n.forall(i, n.almost_surely(family[i] <= 1), where=[node("le", 1, i), i <= n.integer("m")])


def test_an_index_with_a_hypothesis_of_its_own_is_one_index():
    step = read_claim("a[k + 1] > 0", ["sequence(a)", "a[k] > 0", "k >= 1"])
    assert step.given == (n.sequence("a")[k] > 0, k >= 1)


def test_a_negated_comparison_still_has_to_be_defined():
    assert read_claim("not (log(x) > x or x = 0)").claim == (n.log(x) <= x) & n.unequal(x, 0)


def test_abstract_spaces():
    given = ["loss: W -> sequence(Z) -> real", "space(W, Z)", "D: law(Z)", "w: W", "integer(m)"]
    term = read_term("E[loss(w, s), s ~ D**m]", given)
    assert {free.name: free.sort for free in term.free}["w"] == space("W")
    assert term.args[1].sort.domain.domain == INTEGER
    assert read_term(to_plain(term), given) == term


def test_variant_letters_are_one_name_unless_both_occur():
    assert read_term("\\varepsilon") == n.real("epsilon")
    assert len(read_term("\\varepsilon - \\epsilon").free) == 2


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("x + g(x) > 0", 5, "`g` is not a known function"),
        ("sqr(x) > 0", 1, "did you mean `sqrt`"),
        ("x > 0)", 6, "not expected"),
        ("(x > 0", 7, "not closed"),
        ("x $ y > 0", 3, "no meaning"),
        ("1/2x > 0", 4, "divisor"),
        ("x y > 0", 3, "operator is missing"),
        ("x + 1", 1, "a statement such as"),
        ("log(x, 2, 3) > 0", 1, "argument"),
        ("a[1] > 0", 1, "sequence(a)"),
        ("1 < __import__('os')", 5, "not a known function"),
        ("", 1, "empty"),
        ("(" * 20_000 + "x", 101, "nested"),
        ("9**9**9**9 > 0", 4, "digits"),
        ("factorial(10**12) > 0", 1, "digits"),
        ("1e999999999 > 0", 1, "digits"),
        ("1" * 5000 + " > 0", 1, "digits"),
        ("x" + " + x" * 30_000, 100_001, "characters"),
        ("x" + " + x" * 500 + " > 0", 1, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_have_a_column(text, column, words):
    with pytest.raises(InputError) as caught:
        read_claim(text, place=Place("claims.jsonl", 7))
    assert caught.value.place == Place("claims.jsonl", 7, column)
    assert words in caught.value.message


def test_an_error_names_its_hypothesis():
    with pytest.raises(InputError, match="hypothesis 2:1:9: `X` is declared twice"):
        read_claim("X > 0", ["random(X)", "integer(X)"])


def test_every_labelled_claim_reads_and_survives_printing():
    paths = sorted((Path(__file__).parents[1] / "data" / "claims").glob("*.jsonl"))
    claims = [json.loads(line) for path in paths for line in path.read_text().splitlines()]
    assert len(claims) > 300
    for claim in claims:
        read = read_claim(claim["claim"], claim["given"]).claim
        assert read_claim(to_plain(read), claim["given"]).claim == read, claim["claim"]


@pytest.mark.parametrize(
    ("claim", "given", "words"),
    [
        ("part((1, log(-1)), 1) = 1", [], "may be undefined"),
        ("(t -> 1)(1/0) = 1", [], "may be undefined"),
        ("a[x] = a[x]", ["sequence(a)", "real(x)"], "declared real"),
    ],
)
def test_nothing_written_is_dropped_or_overridden(claim, given, words):
    with pytest.raises(InputError, match=words):
        read_claim(claim, given)


def test_an_unused_argument_that_is_defined_may_go():
    assert read_term("(t -> 1)(x/2 + 1)") == read_term("1")
