import pytest
import sympy as sp

from symbolic_bounds.language import notation as sb
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.sympy_bridge import from_sympy, sympy_hypotheses, to_sympy

x, y, t = sp.symbols("x y t", real=True)
n, k = sp.symbols("n k", integer=True)
a, f = sp.IndexedBase("a", real=True), sp.Function("f", real=True)


@pytest.mark.parametrize(
    "expression",
    [
        -2 * x / (3 * y**2) - sp.sqrt(x) + 1 / sp.sqrt(y),
        sp.exp(-(x**2) / 2) * sp.erfc(x) + sp.E**2 - sp.pi,
        sp.Max(x, y, 1) * sp.Abs(x) ** y,
        sp.Integral(f(t) * sp.gamma(t), (t, 0, sp.oo)),
        sp.Sum(a[k], (k, 1, sp.Max(n, 0))),
        sp.Product(k, (k, 1, 5)),
        sp.Limit(sp.sin(x) / x, x, 0, "-"),
        sp.Derivative(f(x), x),
        sp.Piecewise((x, x > 0), (y, True)),
        sp.Implies(sp.And(x > 0, sp.Ne(y, 0)), x / y <= sp.binomial(n, k)),
    ],
    ids=str,
)
def test_there_and_back(expression):
    assert to_sympy(from_sympy(expression)) == expression


def test_reads_as_one_would_write():
    assert repr(from_sympy(x - 2 * y / (3 * t))) == "x - 2*y/(3*t)"
    assert from_sympy(n) == sb.integer("n")
    assert from_sympy(sp.Symbol("x")) == sb.real("x")
    assert sb.real("y") + sp.Float(0.1) == sb.real("y") + 0.1


def test_a_sign_is_refused_until_it_is_a_hypothesis():
    s = sp.Symbol("s", positive=True)
    with pytest.raises(InputError, match="s > 0"):
        from_sympy(sp.sqrt(s**2))
    assert sympy_hypotheses(s + x) == (sb.real("s") > 0,)
    assert from_sympy(sp.sqrt(s**2), signs_stated=True) == sb.real("s")


def test_a_bound_symbols_sign_must_follow_from_its_range():
    s = sp.Symbol("s", positive=True)
    assert repr(from_sympy(sp.Integral(s, (s, 0, 1)))) == "integral(s, (s, 0, 1))"
    with pytest.raises(InputError, match="range"):
        from_sympy(sp.Integral(sp.Abs(s), (s, -1, 1)))


def test_a_reversed_sum_stays_empty():
    total = to_sympy(sb.summation(sb.integer("k"), (sb.integer("k"), 1, sb.integer("n"))))
    assert [total.subs(n, value).doit() for value in (-4, 3)] == [0, 6]
    with pytest.raises(InputError, match="reversed"):
        from_sympy(sp.Sum(k, (k, 1, n)))


@pytest.mark.parametrize(
    "expression",
    [sp.I * x, sp.zeta(x), sp.zoo, sp.nan, sp.Integral(x, x), sp.Symbol("m", even=True), x + sp.Symbol("x")],
    ids=str,
)
def test_what_we_cannot_hold_is_an_error(expression):
    with pytest.raises(InputError):
        from_sympy(expression)


def test_what_sympy_cannot_hold_is_an_error():
    with pytest.raises(InputError, match=r"counterpart of E\[X\]"):
        to_sympy(1 + sb.E[sb.random("X")])


def test_a_name_is_never_run():
    name = "__import__('math')"
    assert to_sympy(sb.real(name)).name == name
