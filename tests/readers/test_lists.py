"""A comma lists the subjects of one relation, or parts two statements."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.plain import read_claim
from tests.readers.conftest import verdicts


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("0 < x, y < 1", "0 < x < 1; 0 < y < 1"),
        ("1 > x, y >= 0", "1 > x >= 0; 1 > y >= 0"),
        ("x, y > 0", "x > 0; y > 0"),
        ("0 < x, y", "0 < x; 0 < y"),
        ("0 <= a, b, c <= 1", "0 <= a <= 1; 0 <= b <= 1; 0 <= c <= 1"),
        ("x, y in (0,1)", "0 < x < 1; 0 < y < 1"),
        ("1 <= i, j <= n", "1 <= i <= n; 1 <= j <= n"),
        ("-M <= x, y <= M", "-M <= x <= M; -M <= y <= M"),
        ("n >= 1, 0 < x, y < 1, z, w > 2", "n >= 1; 0 < x < 1; 0 < y < 1; z > 2; w > 2"),
        ("abs(x), abs(y) <= 1", "abs(x) <= 1; abs(y) <= 1"),
        ("sequence(a, b), 0 < a[i], b[i] < 1", "sequence(a, b); 0 < a[i] < 1; 0 < b[i] < 1"),
        ("X, Y ~ Normal(0, 1)", "X ~ Normal(0, 1); Y ~ Normal(0, 1)"),
        ("forall((x, y), 0 < x, y < 1, x*y < c)", "forall((x, y), 0 < x < 1, 0 < y < 1, x*y < c)"),
    ],
)
def test_one_relation_with_several_subjects(written, meant):
    assert read_claim("0 < 1", [written]).given == read_claim("0 < 1", meant.split("; ")).given


@pytest.mark.parametrize(
    "written",
    [
        "0 < x, y < z",
        "x > 0, y < 1",
        "0 < x, y > 1",
        "0 < x, x < 1",
        "0 < x, y < 2*x",
        "a <= b, c <= d",
        "2 <= n, p < 1",
        "0 < x + y, z < 1",
        "(0 < x), y < 1",
        "event(A), random(X), A, X > 0",
        "convex(f), x > 0",
    ],
)
def test_separate_statements_keep_their_meaning(written):
    assert read_claim("0 < 1", [written]).given == read_claim("0 < 1", written.split(", ")).given


@pytest.mark.parametrize(
    "text",
    [
        "% sb: given 0 < x, y < 1\n\\[ xy < 1 \\]",
        "% sb: given n \\ge 1, 0 < x, y < 1\n\\[ xy < n \\]",
        "% sb: given x, y in (0, 1)\n\\[ xy < 1 \\]",
        r"Let $1 > x, y > 0$. Then \[ xy < 1 \]",
        r"Let $0 < x, y, z < 1$. Then \[ xyz < 1 \]",
        r"Suppose that \[ 0 < x, y < 1. \] Then \[ xy < 1 \]",
        r"\[ xy < 1 \quad \text{for } 0 < x, y < 1 \]",
        r"\[ xyz \le 1, \qquad 0 \le x, y, z \le 1 \]",
    ],
)
def test_in_a_paper(check, text):
    assert verdicts(check(text)) == ["proved"]


def test_conditions_that_are_set_apart_stay_apart(check):
    (result,) = check(r"\[ xy < 1 \quad \text{for } 0 < x, \quad y < 1 \]").results
    assert list(map(to_plain, result.step.given)) == ["0 < x", "y < 1"]
