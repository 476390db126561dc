"""At poles, at the edges of domains and past the largest numbers, each arithmetic answers or says that it cannot."""

from contextlib import nullcontext, suppress
from fractions import Fraction
from itertools import product

import pytest

import symbolic_bounds as sb
from symbolic_bounds.numerics.systems.arithmetic import Undecided, Undefined
from symbolic_bounds.numerics.systems.elementary import FINITE_FUNCTIONS, call
from symbolic_bounds.numerics.systems.exact import Exact
from symbolic_bounds.numerics.systems.rounded import Digits, Floats

NEAR = [Fraction(7, 10**15), Fraction(1, 10**61)]
POINTS = [whole + off for whole in (-2, -1, 0, 1, 3) for off in (0, *NEAR, *(-each for each in NEAR))]
POINTS += [sign * size for sign in (1, -1) for size in (172, 10**17, 10**300)]


@pytest.fixture(params=[Floats, lambda: Digits(50), Exact], ids=["floats", "digits", "exact"])
def N(request):
    system = request.param()
    with system.precision() if system.exact else nullcontext():
        yield system


def is_finite(N, value):
    return bool(value.is_finite() if hasattr(value, "is_finite") else abs(value) - abs(value) == 0)


def test_no_function_fails_near_a_pole(N):
    for name in FINITE_FUNCTIONS:
        for point in product(POINTS, repeat=2 if name in ("binomial", "kl") else 1):
            with suppress(Undefined, Undecided):
                assert is_finite(N, call(N, name, *map(N.number, point))) or name == "kl", (name, point)


@pytest.mark.parametrize(("name", "at"), [("Gamma", 0), ("Gamma", -3), ("log", 0), ("log", -1), ("atanh", 1)])
def test_an_argument_rounded_out_of_the_domain_is_undecided(N, name, at):
    with pytest.raises(Undecided):
        N.primitive(name, N.number(at))


@pytest.mark.parametrize("name", ["exp", "sinh", "cosh", "Gamma", "factorial", "power"])
def test_too_large_is_not_undefined(N, name):
    def grown(x):
        return N.exp(x) if name == "exp" else N.power(x, x) if name == "power" else call(N, name, x)

    value = N.number(9)
    with pytest.raises(Undecided):
        for _ in range(8):
            value = grown(value)
            assert not N.infinite(value)


x = sb.real("x")


@pytest.mark.parametrize(
    "tower", [9 ** (9 ** (9 ** sb.as_term(9))), sb.exp(sb.exp(sb.exp(sb.exp(9)))), sb.factorial(sb.factorial(x**x))]
)
def test_overflow_faults_no_true_claim(tower):
    assert sb.prove(tower > 1, [x >= 99], timeout=2).verdict in ("proved", "tested", "unknown")


def test_pascals_rule_in_a_paper(tmp_path):
    paper = tmp_path / "pascal.tex"
    paper.write_text(
        r"Let $n \ge 1$ and $0 \le k \le n$ be integers. Then \[ \binom{n}{k} = \binom{n-1}{k} + \binom{n-1}{k-1} \]"
    )
    (result,) = sb.check(paper, timeout=2).results
    assert result.verdict in ("proved", "tested")


def test_a_vast_constant_in_a_paper_is_no_gap(tmp_path):
    paper = tmp_path / "tower.tex"
    paper.write_text(r"\[ 9^{9^{9^9}} > 1 \] \[ \log(9^{9^{9^9}}) > 0 \]")
    assert sb.check(paper).summary == {"proved": 2}
