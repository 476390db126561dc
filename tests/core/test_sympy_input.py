"""Each public function and method gives, for SymPy's expressions, what it gives for our own terms."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
import sympy

import symbolic_bounds as sb
from symbolic_bounds import measures
from symbolic_bounds.language.operators import FUNCTIONS, LAWS
from tests.core.test_public_api import surface

x, t, n = sb.real("x"), sb.real("t"), sb.integer("n")
OURS = SimpleNamespace(x=x, t=t, n=n, half=Fraction(1, 2), two=2, oo=sb.oo, f=sb.lam(t, t**2), matrix=list)
x, t, n = *sympy.symbols("x t"), sympy.Symbol("n", integer=True)
THEIRS = SimpleNamespace(
    x=x, t=t, n=n, half=sympy.S.Half, two=sympy.S(2), oo=sympy.oo, f=sympy.Lambda(t, t**2), matrix=sympy.Matrix
)
del x, t, n
X, Y, V, P, u = sb.random("X"), sb.random("Y"), sb.random_sequence("V"), sb.distribution("P"), sb.sequence("u")
v, A, S = sb.vector("v", "d"), sb.matrix("A", "d", "d"), sb.finite_set("S")
g, K = sb.function("g", v.sort), sb.event("K", v.sort)


def theorem(s):
    return sb.Theorem("a", given=s.t > 0, claim=2 * s.x <= s.t * s.x**2 + 1 / s.t)


def chain(s):
    return sb.Theorem("a", given=s.x > 0, claim=s.x >= 0).chain(s.x, given=s.t > 0).le(s.t + s.x / s.t)


def after(s, method, *arguments):
    getattr(made := theorem(s), method)(*arguments)
    return made.derivation()


def dual(s):
    return sb.legendre_dual(s.t**2 / 2, s.t, s.oo, given=s.n > 0)


def joint(s):
    return s.matrix([[s.half, 0], [s.half / 2, s.half / 2]])


def laws(s):
    return [s.half, s.half], [s.half / 2, 3 * s.half / 2]


# Arguments, for the functions that are simply called.
ARGUMENTS = {
    **{op: lambda s, n=f.arity: [s.x**2, s.t][:n] for op, f in FUNCTIONS.items() if op in sb.__all__},
    **{op: lambda s, names=law.parameters: [s.x, s.n, s.two][: len(names) + 1] for op, law in LAWS.items()},
    "normal_tail finite defined as_term wrapped E Var esssup law H differential_entropy": lambda s: [s.x**2],
    "minimum maximum equal unequal phase Cov cgf subgaussian independent I leakage": lambda s: [s.x, s.t],
    "phase_density normal_point markov sibson": lambda s: [s.x, s.t, s.two],
    "indicator Pr almost_surely": lambda s: [s.x > 0],
    "implies iff": lambda s: [s.x > 0, s.t > 0],
    "if_else": lambda s: [s.x > 0, s.t, s.two],
    "summation product max_over min_over integral sup inf": lambda s: [s.t**2, (s.t, s.two, s.n)],
    "diff limit": lambda s: [s.t**2, s.t, s.x],
    "convex concave increasing": lambda s: [s.f, s.x, s.oo],
    "alphabet": lambda s: [X, s.n],
    "gaussian_law chi_squared_law": lambda s: [s.t, s.n],
    "inner squared_distance": lambda s: [u, u, s.n],
    "squared_norm": lambda s: [u, s.n],
    "gaussian_vector": lambda s: [V, s.x, s.t, s.n],
    "norm": lambda s: [s.x * v, s.two],
    "weighted_norm": lambda s: [s.x * v, A / s.t],
    "transpose inverse trace det frobenius lambda_max lambda_min symmetric invertible psd pd": lambda s: [s.x * A],
    "loewner strict_loewner": lambda s: [A, s.x * A],
    "smooth strongly_convex lipschitz": lambda s: [g, s.t**2],
    "grad hessian": lambda s: [g, s.x * v],
    "bregman": lambda s: [g, v, s.x * v],
    "subgradient": lambda s: [s.x * v, g, v],
    "minimiser": lambda s: [s.x * v, g],
    "projection": lambda s: [K, s.x * v],
    "covariance": lambda s: [s.x * X * v],
    "vector_of": lambda s: [s.n**2, s.n, "d"],
    "xlogy lesssim": lambda s: [s.x, s.t**2],
    "rademacher": lambda s: [s.x * X],
    "big_o big_omega big_theta": lambda s: [s.x**s.n, s.n**2, s.n],
    "argmin argmax": lambda s: [s.t**2, (s.t, S)],
    "for_each for_some": lambda s: [s.t, S, s.t > s.x],
    "member": lambda s: [s.x**2, S],
    "iid": lambda s: [V, s.n],
    "update": lambda s: [u, s.n, s.x],
    "renyi": lambda s: [s.t, P, P],
    "named": lambda s: ["a", s.x**2, s.x],
    "lam": lambda s: [(s.x, s.t), s.x + 1],
    "evaluate": lambda s: [s.x**2 + s.n, {s.x: s.half, "n": s.two}],
    "solve_for": lambda s: [2 * s.x >= s.t, s.x, s.t > 0],
    "measures.entropy measures.conditional_entropy measures.mutual_information measures.maximal_leakage": lambda s: [
        joint(s)
    ],
    "measures.kl_divergence measures.chi_squared measures.total_variation measures.squared_hellinger": laws,
    "measures.renyi_divergence": lambda s: [s.oo, *laws(s)],
    "measures.sibson_information": lambda s: [s.two, joint(s)],
    "measures.joint_table": lambda s: [laws(s)[0], s.matrix(laws(s))],
}
CALLS = {
    name: lambda s, name=name, given=given: getattr(measures if "." in name else sb, name.rpartition(".")[2])(*given(s))
    for names, given in ARGUMENTS.items()
    for name in names.split()
} | {
    "Term": lambda s: [s.x + X, X - s.x, s.x * X, s.x / X, s.x**X, X >= s.x, u[s.n], u[1 : s.n], (X > 0) & (s.x > 0)],
    "forall": lambda s: [sb.forall(s.t > 0, s.t > s.x), sb.forall((s.x, s.t), s.t >= s.x, where=[s.t > s.x])],
    "define": lambda s: sb.define("g", s.t, s.t**2)(s.x),
    "drawn": lambda s: sb.E[s.x**2, sb.drawn(s.x, P)],
    "density": lambda s: sb.density(P, P)(s.x),
    "prove": lambda s: sb.prove(s.x**2 > 0, s.x > 0).verdict,
    "check": lambda s: sb.check(theorem(s)).summary,
    "use": lambda s: sb.use("holder", p=s.two),
    "Fact": lambda s: sb.use(sb.Fact("f", (s.x > 1,), s.x > 0)),
    "Theorem": lambda s: theorem(s).fact,
    "Theorem.chain": lambda s: (chain(s).start, chain(s).local),
    "Theorem.have": lambda s: theorem(s).have(s.x > 0, s.x > 1, witness={s.x: s.two}).witness,
    "Theorem.example": lambda s: after(s, "example", {s.x: s.half}).examples,
    "Theorem.table": lambda s: after(s, "table", "", [s.x], [[s.x**2]]).exhibits,
    "Theorem.figure": lambda s: after(s, "figure", "", [s.half], {"a": abs}).exhibits,
    "Theorem.solve": lambda s: theorem(s).solve(2 * s.x >= 1, s.x, s.t > 1).claim,
    "Chain": lambda s: chain(s).conclude().claim,
    **{f"Chain.{op}": lambda s, op=op: getattr(chain(s), op)(s.x**2).end for op in ("eq", "le", "lt", "ge", "gt")},
    "Chain.apply": lambda s: chain(s).eq(sb.log(s.x)).apply(sb.Fact("f", (), sb.log(s.t) <= s.t), to=sb.log(s.x)).end,
    "Chain.substitute": lambda s: chain(s).substitute({s.t: s.two}).end,
    "Chain.optimise": lambda s: chain(s).optimise(s.t).end,
    "legendre_dual": lambda s: [dual(s)(s.x), sb.legendre_dual(s.f)(s.x)],
    "dual.closed_form": lambda s: dual(s).closed_form(s.x),
    "dual.theorem": lambda s: dual(s).theorem("d", s.x, equals=s.x**2 / 2).claim,
    "dual.evaluate": lambda s: dual(s).evaluate(s.two, 10),
    "dual.inverse": lambda s: dual(s).inverse.theorem("d", s.x).claim,
    "Bound": lambda s: sb.Bound(theorem(s))({s.x: s.two, s.t: 1 / s.x}).value,
    "Bound.best": lambda s: sb.Bound(theorem(s)).best(s.t, {s.x: s.two}).found,
    "Bound.least": lambda s: sb.Bound(theorem(s)).least(s.t, {s.x: 0}, target=s.half).found,
}
# These take only text, sorts, laws or results, of which SymPy has none.
WITHOUT_FORMULAS = """
    INTEGER REAL InputError Result Run Verdict e oo pi KL TV chi2 hellinger2 distribution event extended function
    integer integers point random random_sequence real reals sequence space load parse Bound.result Chain.conclude
    Theorem.conclude Theorem.remark Theorem.slip dimension vector vectors matrix vector_space matrix_space identity
    is_norm dual_norms differentiable convex_set finite_set any_set size pmf
"""


def test_no_public_name_is_forgotten():
    names = {line.partition("(")[0] for line in surface() if not line.startswith(("Result.", "Run."))}
    assert names >= set(sb.__all__)
    assert names == {*CALLS, *WITHOUT_FORMULAS.split()}, "add a call with SymPy's expressions for each new name"


@pytest.mark.parametrize("name", CALLS)
def test_sympy_input_means_the_same(name):
    expected = CALLS[name](OURS)
    assert expected is not None
    assert CALLS[name](THEIRS) == expected
