"""The normal form of matrices against NumPy, and near misses of the rules on vectors and matrices."""

from random import Random

import numpy as np
import pytest

import symbolic_bounds as sb
from symbolic_bounds.kernel.algebra.normal_form import NormalForm
from symbolic_bounds.kernel.algebra.polynomials import TooLarge
from symbolic_bounds.kernel.axioms import AXIOMS
from symbolic_bounds.kernel.checker import check
from symbolic_bounds.kernel.proofs import RULES, Proof, Rejected
from symbolic_bounds.kernel.rules.derivatives import derivative_at
from symbolic_bounds.kernel.rules.linear import passed_through, quadratic_form
from symbolic_bounds.kernel.rules.linear import tested as entrywise
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.terms import FALSE, as_term, node

d, m = sb.dimension("d"), sb.dimension("m")
x, y, v = sb.vectors("x y v", d)
z = sb.vector("z", m)
A, B, P, Q = (sb.matrix(name, d, d) for name in "ABPQ")
W, eye = sb.matrix("W", m, d), sb.identity(d)
c, t, k, i = sb.real("c"), sb.real("t"), sb.integer("k"), sb.integer("i")
u, f = sb.sequence("u", x.sort), sb.function("f", x.sort)


def power(a, exponent):
    if exponent == round(exponent):
        return np.linalg.matrix_power(a, round(exponent))
    values, vectors = np.linalg.eigh(a)
    return vectors @ np.diag(values**exponent) @ vectors.T


OPERATIONS = {
    **dict.fromkeys(("add", "matrix_add"), np.add),
    **dict.fromkeys(("mul", "scale"), np.multiply),
    "neg": np.negative,
    "div": np.divide,
    "pow": pow,
    "abs": abs,
    "exp": np.exp,
    "log": np.log,
    "matmul": np.matmul,
    "transpose": np.transpose,
    "matrix_power": power,
    "trace": np.trace,
    "det": np.linalg.det,
    "norm": np.linalg.norm,
    "dimension": float,
    "identity": np.eye,
    "zero": lambda rows, columns: np.zeros((rows, columns)),
    "entry": lambda a, *at: a[(*(int(each) - 1 for each in at), 0)[:2]],
}


def value(term, model):
    if term.op in ("num", "var"):
        return float(term.data) if term.op == "num" else model[term.name]
    found = OPERATIONS[term.op](*(value(arg, model) for arg in term.args))
    return float(np.sum(found)) if term.sort.is_numeric else found


def draw(seed):
    random = np.random.default_rng(seed)
    shapes = {"x": (3, 1), "y": (3, 1), "z": (2, 1), "A": (3, 3), "B": (3, 3), "W": (2, 3), "P": (3, 3), "Q": (3, 3)}
    model = {name: random.normal(size=shape) for name, shape in shapes.items()}
    model |= {name: model[name] @ model[name].T + np.eye(3) for name in "PQ"}
    return model | {"d": 3, "m": 2, "1": 1, "c": random.normal(), "t": random.normal(), "k": seed % 4 - 1}


def definite(random):
    return random.choice([P, Q, P + Q, 2 * P, P + eye, P + x * x.T, W.T * W + eye, sb.inverse(P), sb.sqrt(Q), 3 * eye])


def square(random, depth):
    if not depth:
        return random.choice([A, B, A, P, eye, definite(random)])
    a, b = square(random, depth - 1), square(random, depth - 1)
    choices = [a * b, a * b, a + b, a - b, a.T, c * a, column(random, depth - 1) * column(random, 0).T, a**2]
    whole = random.choice([A, A + B, A * B, c * A, A.T, A + x * y.T, eye - c * B, definite(random)])
    root = definite(random)
    powers = [sb.inverse(whole), whole**k, whole * sb.inverse(whole), sb.sqrt(root), root**-0.5 * root, root**t]
    return random.choice([*choices, *powers, random.choice(powers) * a, b * random.choice(powers)])


def column(random, depth):
    if not depth:
        return random.choice([x, y, W.T * z])
    a, b = column(random, depth - 1), column(random, depth - 1)
    return random.choice([a + b, a - t * b, square(random, depth) * a, number(random, depth - 1) * a])


def number(random, depth):
    a, b, matrix = column(random, depth), column(random, 0), square(random, depth)
    choices = [sb.inner(a, b), a.T * matrix * b, sb.norm(c * a), sb.norm(a) ** 2, a[2], matrix[1, 3]]
    return random.choice([*choices, sb.trace(matrix), sb.trace(matrix * A.T), sb.det(matrix), sb.frobenius(matrix)])


@pytest.mark.parametrize("seed", range(3))
def test_the_normal_form_has_the_value_of_the_term(seed):
    random, compared = Random(seed), 0
    symmetric = {expand(sb.symmetric(P)), expand(sb.symmetric(Q))}
    for trial in range(120):
        term, model = expand(random.choice([square, column, number, number])(random, 1 + trial % 2)), draw(trial)
        try:
            tidy = expand(NormalForm(symmetric.__contains__).tidy(term))
        except TooLarge:
            continue
        if any(part.op == "det" and abs(value(part, model)) < 1e-6 for part in term.subterms()):
            continue
        compared += 1
        assert np.allclose(value(term, model), value(tidy, model), rtol=1e-4, atol=1e-5), (term, tidy)
    assert compared > 90


def accepts(claim, *premises):
    """By arithmetic. The premises also answer the normal form's questions."""
    stated = [expand(premise) for premise in premises]
    return RULES["arithmetic"](expand(claim), [*stated, *stated], (len(stated), "smt"))


finite_inverse = sb.finite(sb.inverse(A))


@pytest.mark.parametrize(
    ("true", "near_miss", "premises"),
    [
        (sb.equal((A * B).T, B.T * A.T), sb.equal((A * B).T, A.T * B.T), []),
        (sb.equal(A * (B + P), A * B + A * P), sb.equal(A * B, B * A), []),
        (sb.equal(sb.trace(A * B * P), sb.trace(P * A * B)), sb.equal(sb.trace(A * B * P), sb.trace(B * A * P)), []),
        (sb.equal(x.T * A * y, y.T * A.T * x), sb.equal(x.T * A * y, y.T * A * x), []),
        (sb.equal(x.T * A * y, y.T * A * x), sb.equal(x.T * A * B * y, y.T * A * B * x), [sb.symmetric(A)]),
        (sb.equal(sb.det(c * A), c**d * sb.det(A)), sb.equal(sb.det(c * A), c * sb.det(A)), []),
        (sb.equal(sb.det(A * B), sb.det(B * A)), sb.equal(sb.det(W * W.T), sb.det(W.T * W)), []),
        (sb.equal(sb.trace(eye), d), sb.equal(sb.trace(eye), m), []),
        (sb.equal(sb.norm(c * x), abs(c) * sb.norm(x)), sb.equal(sb.norm(c * x), c * sb.norm(x)), []),
        (sb.inner(A * x, A * x) >= 0, sb.inner(x, A * A * x) >= 0, []),
        (sb.equal(sb.inverse(A) * A, eye), sb.equal(sb.inverse(B) * B, eye), [finite_inverse]),
        (sb.equal(sb.inverse(A).T * A.T, eye), sb.equal(sb.inverse(A).T * A, eye), [finite_inverse]),
        (sb.equal(c * (x / c), x), sb.equal(t * (x / t), x), [c > 0]),
        (
            sb.equal(sb.sqrt(A) ** 2, A),
            sb.equal(sb.sqrt(A**2), A),
            [*map(sb.finite, (sb.sqrt(A), sb.sqrt(A) ** 2, sb.sqrt(A**2)))],
        ),
    ],
)
def test_arithmetic_on_matrices(true, near_miss, premises):
    assert accepts(true, *premises)
    assert not accepts(near_miss, *premises)


@pytest.mark.parametrize(
    ("term", "enough", "too_little"),
    [
        (sb.inverse(A), [sb.invertible(A)], [sb.psd(A)]),
        (sb.sqrt(A), [sb.psd(A)], [sb.symmetric(A), sb.invertible(A)]),
        (A**-0.5, [sb.pd(A)], [sb.psd(A)]),
        (A**k, [k >= 0], []),
        (sb.lambda_max(A), [sb.symmetric(A)], [sb.invertible(A)]),
        (x[t], [node("integer", t)], [t >= 1]),
        (sb.grad(f, x), [sb.norm(sb.grad(f, x)) <= 1], [~(sb.norm(sb.grad(f, x)) <= 1)]),
    ],
)
def test_a_partial_operator_needs_its_domain(term, enough, too_little):
    claim = expand(sb.finite(term))
    assert RULES["sign"](claim, [*map(expand, enough)], ())
    assert not RULES["sign"](claim, [*map(expand, too_little)], ())


def test_a_quadratic_form_passes_from_the_line_to_finite_vectors_only():
    data = ((x, y), tuple(map(expand, map(as_term, (1, -2, 1)))))
    on_line, claim = quadratic_form(*data)
    assert RULES["on_the_line"](claim, [on_line], data)
    assert not RULES["on_the_line"](claim, [], data)
    assert not RULES["on_the_line"](quadratic_form((x, y), (c, c, c))[1], [on_line], ((x, y), (c, c, c)))
    undefined = ((x, expand(y / c)), data[1])
    assert not RULES["on_the_line"](quadratic_form(*undefined)[1], [on_line], undefined)


def test_a_coefficient_is_not_captured_on_the_line():
    assert sb.real("a0") in quadratic_form((x,), (sb.real("a0"),))[0].free


def test_an_equation_needs_every_probe():
    claim = expand(sb.equal(v, y))
    assert RULES["entrywise"](claim, [entrywise(claim)], ())
    assert not RULES["entrywise"](claim, [expand(sb.forall(v, sb.equal(sb.inner(v, v), sb.inner(v, y))))], ())
    assert not RULES["entrywise"](expand(sb.unequal(v, y)), [entrywise(claim)], ())


@pytest.mark.parametrize(
    ("body", "is_linear"),
    [(x.T * A * v, True), (A * v, True), (v[1], True), (v.T * v, False), (sb.norm(v), False), (v + x, False)],
)
def test_only_a_linear_map_passes_through_a_sum(body, is_linear):
    function, whole = expand(sb.lam(v, body)), expand(sb.summation(u[i], (i, 1, k)))
    claim = node("eq", expand(function(whole)), passed_through(function, whole))
    assert RULES["linear_map"](claim, [], (function, whole)) == is_linear


def test_a_mean_must_be_finite_and_unconditional_for_a_map_to_pass_through():
    X, function = sb.random("X", x.sort), expand(sb.lam(v, sb.inner(x, v)))
    for whole, passes in ((expand(sb.E[X]), True), (expand(sb.E(X, given=sb.random("Y"))), False)):
        claim = node("eq", expand(function(whole)), passed_through(function, whole))
        assert RULES["linear_map"](claim, [sb.finite(claim.args[0])], (function, whole)) == passes
        assert not RULES["linear_map"](claim, [], (function, whole))


def test_a_gradient_gives_slopes_along_lines_only():
    assert FALSE not in derivative_at(expand(sb.lam(t, f(x + t * y))), c)[1]
    assert FALSE in derivative_at(expand(sb.lam(t, f(x + t**2 * y))), c)[1]
    assert FALSE in derivative_at(expand(sb.lam(t, sb.trace(sb.sqrt(P + t * Q)))), c)[1]


@pytest.mark.parametrize(
    "body",
    [
        sb.norm(x + t**2 * y),
        sb.norm(A * (x - t * y)) ** 2,
        sb.det(A + t * B),
        x.T * sb.inverse(A + t * B) * (t * y),
        sb.trace((A + t * B).T * (t * P)),
        (t * (A + t * B) * x)[2],
    ],
)
def test_derivatives_of_matrix_terms_match_difference_quotients(body):
    model, term = draw(1), expand(body)
    up, down = (value(term, model | {"t": model["t"] + step}) for step in (1e-6, -1e-6))
    assert value(derivative_at(sb.lam(t, term), t)[0], model) == pytest.approx((up - down) / 2e-6, rel=1e-5)


def test_an_instance_has_one_dimension_for_each_of_the_facts():
    fact = AXIOMS["det_rank_one"]
    good = Proof("fact", sb.equal(sb.det(sb.identity(m) + z * z.T), 1 + z.T * z), [], (fact.name, ((x, z), (y, z))))
    assert check(good, [], good.conclusion, AXIOMS).facts == (fact.name,)
    with pytest.raises(Rejected):
        check(Proof("fact", good.conclusion, [], (fact.name, ((x, z), (y, y)))), [], good.conclusion, AXIOMS)


@pytest.mark.parametrize(
    ("term", "right", "wrong"),
    [
        ((W * x)[k], sb.summation(W[k, i] * x[i], (i, 1, d)), sb.summation(W[i, k] * x[i], (i, 1, d))),
        (W.T[1, k], W[k, 1], W[1, k]),
        ((z * x.T)[k, 1], z[k] * x[1], z[1] * x[k]),
        (sb.identity(m)[k, 1], sb.indicator(sb.equal(k, 1)), as_term(1)),
        (sb.vector_of(c * i, i, m)[k], c * k, c * m),
    ],
)
def test_an_entry_is_written_out_within_its_range_only(term, right, wrong):
    within = [*map(expand, (node("le", 1, k), k <= m, node("le", 1, 1), node("le", 1, d), node("le", 1, m)))]
    assert RULES["written_out"](expand(sb.equal(term, right)), within, ())
    assert not RULES["written_out"](expand(sb.equal(term, wrong)), within, ())
    assert not RULES["written_out"](expand(sb.equal(term, right)), [each for each in within if each != (k <= m)], ())
