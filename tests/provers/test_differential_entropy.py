"""Differential entropy: how it is read and shown, and claims that are proved beside near misses that are not."""

from dataclasses import replace

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.plain import read_claim, read_term
from symbolic_bounds.reports.typeset.formulas import to_latex

X, Y, Z = map(sb.random, "XYZ")
S, d = sb.random_sequence("S"), sb.integer("d")
VARIABLES = ["random(X, Y, Z)"]
VECTOR = [*VARIABLES, "integer(d)", "d >= 1", "S: random(sequence(real))"]
APART = [*VARIABLES, "independent(X, Z)"]
NOISE = [*APART, "normal(Z, m, v)", "v > 0"]


def is_proved(claim, given, **changes):
    attempt = prove_step(replace(read_claim(claim, given), **changes), 20)
    assert not attempt.faults
    return attempt.proved


@pytest.mark.parametrize(
    ("term", "short", "latex"),
    [
        (sb.differential_entropy(X + 1), "h(X + 1)", "h(X + 1)"),
        (sb.differential_entropy(X, given=(Y, Z)), "h(X | Y, Z)", r"h(X \mid Y, Z)"),
        (sb.differential_entropy(S[1:d], given=Y), "h(S[1:d] | Y)", r"h(S_{1:d} \mid Y)"),
    ],
)
def test_it_reads_and_prints(term, short, latex):
    assert read_term(short, VECTOR) == read_term(to_plain(term), [*VECTOR, "function(h)"]) == term
    assert to_latex(term) == latex


def test_h_stays_a_name_of_the_authors():
    assert read_term("h(X)", [*VARIABLES, "function(h)"]) == sb.function("h")(X)
    assert read_term("h(X) + h", VARIABLES) == sb.differential_entropy(X) + sb.real("h")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h(x + 1)", "not a known function"),
        ("h(X, Y)", "is written"),
        ("h(X; Y)", "is written"),
        ("h(S)", "real variable, a vector or entries"),
        ("h(S[2:d])", "real variable, a vector or entries"),
        ("h(X > 0)", "real variable, a vector or entries"),
    ],
)
def test_what_it_is_not_of_is_an_error_with_a_place(text, message):
    with pytest.raises(InputError, match=message) as error:
        read_term(text, VECTOR)
    assert error.value.place.column == 1


@pytest.mark.parametrize(
    ("given", "true", "false"),
    [
        (NOISE, "h(Z) = log(2*pi*e*v)/2", "h(Z) = log(2*pi*v)/2"),
        (VARIABLES, "h(X | Y, Z) <= h(X | Y)", "h(X | Z) <= h(X | Y)"),
        (VECTOR, "h(S[1:d] | Y) <= h(S[1:d])", "h(S[1:d] | Y) < h(S[1:d])"),
        (VARIABLES, "I(Y; X | Z) = h(X | Z) - h(X | Y, Z)", "I(Y; X | Z) = h(X) - h(X | Y, Z)"),
        ([*VARIABLES, "a != 0"], "h(a*X + b) = h(X) + log(abs(a))", "h(a*X + b) = h(X)"),
        (VARIABLES, "h(X + Y | Y) = h(X | Y)", "h(X + Y | Z) = h(X | Z)"),
        (APART, "h(X + Z) >= h(X)", "h(X + Y) >= h(X)"),
        ([*VARIABLES, "Var(X) > 0"], "h(X | Y) <= log(2*pi*e*Var(X))/2", "h(Y) <= log(2*pi*e*Var(X))/2"),
        ([*NOISE, "E[X**2] <= P"], "I(X; X + Z) <= log(1 + P/v)/2", "I(X; X + Y) <= log(1 + P/v)/2"),
        ([*NOISE, "normal(X, 0, P)", "P > 0"], "I(X; X + Z) = log(1 + P/v)/2", "I(X; X + Z) = log(1 + v/P)/2"),
        (
            [*VARIABLES, "function(f)", "integer(n)"],
            "H(sum(f(k*X), (k, 1, n)) | X) = 0",
            "H(sum(f(k*X + Y), (k, 1, n)) | X) = 0",
        ),
        (
            ["space(A)", "U: random(A)", "V: random(A)", "W: random(A)", "f: A -> real", "U = V"],
            "f(U) = f(V)",
            "f(U) = f(W)",
        ),
        (
            ["integer(n, k)", "n >= 2", "s: sequence(sequence(real))"],
            "s[2:n][1][k] = s[2][k]",
            "s[2:n][n][k] = s[n + 1][k]",
        ),
    ],
)
def test_a_claim_is_proved_and_its_near_miss_is_not(given, true, false):
    assert is_proved(true, given)
    assert not is_proved(false, given)


@pytest.mark.parametrize("claim", ["I(X; Y) = h(X) - h(X | Y)", "h(X | Y) <= h(X)", "h(X) = h(X)"])
def test_an_entropy_that_may_be_infinite_or_undefined_is_not_used_as_a_number(claim):
    assert not is_proved(claim, VARIABLES, granted=())
