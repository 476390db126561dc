"""Vectors and matrices: claims and their near misses, hypotheses that no model meets, and values from users."""

from fractions import Fraction

import pytest
import sympy

import symbolic_bounds as sb
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.terms import TRUE
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search
from symbolic_bounds.numerics.search.satisfiability import has_model
from symbolic_bounds.readers.plain import read_claim
from symbolic_bounds.reports.typeset.formulas import to_latex, typeset
from symbolic_bounds.reports.typeset.mathml import math
from symbolic_bounds.reports.typeset.tex import row_tex
from symbolic_bounds.reports.views.inline import plain_text
from symbolic_bounds.reports.views.values import assignments
from tests.numerics.linear_claims import CLAIMS, GD, SEQ, F, K, M, R, V

PATIENCE = 600  # seconds: effort is counted in operations


def search(claim, given, witness=None):
    step = read_claim(claim, given.split("; "))
    return Search(Problem(step.hypotheses, step.claim, witness))


@pytest.mark.parametrize(("given", "true", "false"), CLAIMS, ids=[row[2][:50] for row in CLAIMS])
def test_a_claim_holds_and_its_near_miss_is_refuted(given, true, false):
    evidence = search(true, given).screen(PATIENCE, brief=True)
    assert evidence.trials and (evidence.counterexample, evidence.undefined, evidence.suspicion) == (None, None, None)
    missed = search(false, given)
    found = missed.screen(PATIENCE).counterexample or missed.deepen(PATIENCE).counterexample
    assert found and "no finite description" not in str(found.values)
    assert plain_text(assignments(found.point))
    assert all(to_latex(term) and math(typeset(term)) for term in (*missed.problem.hypotheses, found.link))


@pytest.mark.parametrize(
    ("given", "possible", "impossible"),
    [
        (f"{M}; pd(A); ?", "det(A) = 1", "det(A) = 0"),
        (f"{M}; psd(A); trace(A) ? 0", ">", "<"),
        (f"{F}; strongly_convex(f, 2); smooth(f, ?)", "2", "199/100"),
        (f"{F}; strongly_convex(f, ?); lipschitz(f, 1)", "0", "1/1000000"),
        (f"{F}; minimiser(x, f); grad(f, ?) != 0", "y", "x"),
        (f"{F}; forall(v: vector(d), f(v) >= norm(v)**2); forall(v: vector(d), f(v) <= ? + 10**9)", "norm(v)**2", "1"),
        (f"{V}; x != 0; forall(v: vector(d), inner(x, v) <= 10**9 + ?)", "norm(v)**2", "0"),
        (f"{V}; {K}; x in K; y in K; not (?) in K", "2*x - y", "(x + y)/2"),
        (f"{V}; dual_norms(N, D); inner(x, y) ? N(x)*D(y)", "<", ">"),
        (f"{SEQ}; vector(u, d); u != 0; x[t+1] = x[t] + ?; norm(x[t]) <= 10**6", "0*u", "u"),
        (f"{SEQ}; x[0] != 0; x[t+1] = ?*x[t]", "1/2", "0"),
        (f"{SEQ}; x[0] != 0; x[t+1] = x[t]/2; forall(t: integer, t ? 0, norm(x[t]) <= 10**9)", "=", "<="),
        (f"{SEQ}; vector(u, d); u != 0; x[1] = g[1] + u; g[?] = x[1]", "2", "1"),
        (f"{SEQ}; vector(u, d); u != 0; forall(t: integer, t >= 10, x[t] = x[?] + u)", "0", "10"),
        (f"{SEQ}; forall(t: integer, t >= 1, x[t+1] = x[t]/(t ? 50))", "+", "-"),
        (f"{SEQ}; x[5] != 0; x[1] = 0; forall(t: integer, t >= 1, x[t+1] = 2*x[t] + ?*g[t])", "1", "0"),
        (f"{SEQ}; x[0] != 0; forall(t: integer, t >= 0, norm(x[t+1]) <= norm(x[t]) ? 1/1000)", "+", "-"),
        (f"{GD}; x[t+1] = x[t] - grad(f, x[t])/(2*L); x[0] != u; f(x[t+1]) ? f(x[t])", "<=", ">"),
        (f"{R}; E[X] = 0; covariance(X) = identity(d); E[norm(X)**2] ? d", "=", "<"),
        (f"{R}; covariance(X) = S; trace(S) ? 0", ">", "<"),
        (f"{R}; X ~ normal(m, S); det(S) ? 0", ">", "<"),
        (f"{R}; E[X | Y] = ?; E[Y] = 0; E[X] != 0", "Y + m", "Y"),
    ],
)
def test_only_hypotheses_that_can_hold_have_a_certified_model(given, possible, impossible):
    def is_met(text, seed):
        return has_model(Problem(read_claim("0 = 0", given.replace("?", text).split("; ")).given, TRUE), seed, PATIENCE)

    assert any(is_met(possible, seed) for seed in range(3))
    assert not is_met(impossible, 0)


@pytest.mark.parametrize(
    ("claim", "given", "why"),
    [
        ("inverse(A)*A = identity(d)", M, "singular"),
        ("lambda_max(A) <= frobenius(A)", M, "not symmetric"),
        ("sqrt(A)**2 = A", f"{M}; symmetric(A)", "not positive semidefinite"),
        ("norm(x/norm(x)) = 1", V, "division by 0"),
        ("x[1/2] <= norm(x)", V, "integer"),
    ],
)
def test_an_undefined_side_is_a_gap(claim, given, why):
    evidence = search(claim, given).screen(PATIENCE)
    assert evidence.counterexample is None and why in evidence.undefined.why


def test_a_counterexample_is_small_and_shows_both_sides():
    result = sb.prove("A*B = B*A", [M])
    assert result.verdict == "refuted"
    a, b, left, right = (
        sympy.Matrix(sympy.sympify(text))
        for text in (*result.witness.values.values(), result.witness.left, result.witness.right)
    )
    assert (a * b, b * a) == (left, right) and left != right and set(a) | set(b) <= {-1, 0, 1}
    assert r"\begin{array}" in row_tex(assignments(result.witness.point)[0].row)


def test_a_witness_is_given_as_lists():
    given = {"x": [3, "4/3"], "A": [[1, 2], [0, 1]]}
    found = search("inner(x, A*y) = inner(A*x, y)", f"{V}; {M}", given).screen(PATIENCE).counterexample
    assert (found.values["x"], found.values["A"]) == ("(3, 4/3)", "[[1, 2], [0, 1]]")
    listed = search("x[1] = x[2]", SEQ, {"x": [[1, 0], [0, 1]]}).screen(PATIENCE).counterexample
    assert listed.values["x"] == "[(1, 0), (0, 1)]"


def test_values_are_evaluated_from_lists():
    x, a = sb.vector("x", "d"), sb.matrix("A", "d", "d")
    values = {"x": [3, 4], "A": [[2, 1], [1, 2]]}
    assert sb.evaluate(sb.norm(x), values) == 5
    assert sb.evaluate(a * x, values) == [10, 11]
    assert sb.evaluate(3 * sb.inverse(a), values) == [[2, -1], [-1, 2]]
    assert sb.evaluate(sb.pd(a), values) is True
    assert abs(sb.evaluate(sb.trace(a ** Fraction(1, 2)), values) - (1 + 3**0.5)) < 1e-14


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"x": [1, 2, 3], "A": [[1, 0], [0, 1]]}, "dimension d"),
        ({"x": 1, "A": [[1]]}, "give a list"),
        ({"x": [1, 2], "A": [[1, 0], [1]]}, "rows of one length"),
        ({"x": ["oo"], "A": [[1]]}, "finite"),
        ({"x": [1, 1], "A": [[1, 2], [2, 4]]}, "singular"),
        ({"A": [[1]]}, "no value was given for x"),
    ],
)
def test_bad_values_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        sb.evaluate(sb.norm(sb.inverse(sb.matrix("A", "d", "d")) * sb.vector("x", "d")), values)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("norm(x - 2*y)**2", r"\|x - 2y\|^2"),
        ("transpose(x)*y*z", r"(x^{\top} y)\,z"),
        ("transpose(A*B) - inverse(A)", r"(AB)^{\top} - A^{-1}"),
        ("A[1, 2] + (A*x)[2]", r"A_{12} + (Ax)_2"),
        ("frobenius(A)**2 + weighted_norm(x, A)", r"\|A\|_F^2 + \|x\|_A"),
        ("inner(grad(f, x), y)", r"\langle\nabla f(x), y\rangle"),
        ("loewner(A, identity(d))", r"A \preceq I_d"),
        ("smooth(f, 2*L)", r"f \text{ is } (2L) \text{-smooth}"),
    ],
)
def test_printed_forms(text, latex):
    assert to_latex(sb.parse(text, f"{F}; {M}".split("; "))).replace(" ", "") == latex.replace(" ", "")


def test_sympy_is_refused_a_matrix_either_way():
    with pytest.raises(InputError, match="no counterpart"):
        sb.norm(sb.vector("x", "d")).to_sympy()
    with pytest.raises(InputError, match="matrices are not read"):
        sb.prove(sympy.Ge(sympy.Trace(sympy.MatrixSymbol("A", 2, 2)), 0))
    assert (2 * sb.dimension("d")).to_sympy() == 2 * sympy.Symbol("d", integer=True)
