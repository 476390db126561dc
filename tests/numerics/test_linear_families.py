"""Matrix algebra against SymPy's, and each family of models against the definition of what it claims to be."""

from fractions import Fraction
from itertools import product
from math import inf
from random import Random

import pytest
import sympy

from symbolic_bounds.numerics.evaluation.linear import objectives, sets
from symbolic_bounds.numerics.evaluation.linear.objectives import Axis, Norm, Objective
from symbolic_bounds.numerics.systems import matrices, spectra
from symbolic_bounds.numerics.systems.arithmetic import Undecided
from symbolic_bounds.numerics.systems.exact import Exact, ball
from symbolic_bounds.numerics.systems.generic import generic
from symbolic_bounds.numerics.systems.matrices import Matrix
from symbolic_bounds.numerics.systems.rounded import Digits, Floats

F = Floats()


def near(value, wanted):
    return abs(float(ball(value).mid() if type(value).__name__ in ("fmpq", "arb") else value) - float(wanted)) < 1e-8


@pytest.mark.parametrize("system", [Floats, lambda: Digits(30), Exact])
@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_algebra_agrees_with_sympy(system, size):
    random, N = Random(size), system()
    factor = sympy.Matrix(size, size, lambda *_: random.randint(-3, 3))
    square = factor * factor.T + sympy.eye(size)
    a, b = (Matrix([N.number(int(x)) for x in each], size) for each in (square, factor))
    roots = sympy.Poly(square.charpoly()).nroots()
    with Exact().precision():
        assert near(matrices.determinant(N, b), factor.det())
        assert all(map(near, matrices.product(N, matrices.inverse(N, a), b), square.inv() * factor))
        assert near(spectra.extreme_eigenvalue(N, a), max(roots))
        assert near(spectra.extreme_eigenvalue(N, a, largest=False), min(roots))
        root = spectra.power(N, a, N.number(Fraction(1, 2)))
        assert all(map(near, matrices.product(N, root, root), square))
        assert near(spectra.extreme_eigenvalue(N, root), max(roots) ** 0.5)
        for shift, answer in ((-1e-6, True), (1e-6, False)):
            floor = matrices.diagonal(N, [N.number(Fraction(float(min(roots)) + shift))] * size)
            assert spectra.is_above(N, a, floor) is answer


def test_exact_definiteness_on_every_small_matrix():
    N = Exact()
    for a, b, c, d in product(range(-1, 3), repeat=4):
        ours = Matrix(map(N.number, (a, b, c, d)), 2)
        assert spectra.is_above(N, ours) is (b == c and a >= 0 and d >= 0 and a * d >= b * c)
        assert spectra.is_above(N, ours, strict=True) is (b == c and a > 0 and a * d > b * c)


def test_a_rotation_is_exactly_orthogonal():
    N = Exact()
    turn = matrices.rotation(N, 4, lambda i, j: N.number(Fraction(i + 2 * j, 3)))
    assert matrices.product(N, turn.T, turn) == matrices.identity(N, 4) != turn


def test_the_sign_at_a_generic_point_holds_at_each_point():
    N, random, decided = Exact(), Random(0), 0
    leaves = [lambda x, y: x, lambda x, y: y, lambda x, y: N.one, lambda x, y: -N.two, lambda x, y: N.sub(x, y)]
    unary = [N.abs, N.neg, lambda a: N.power(a, N.two), lambda a: N.sqrt(N.abs(a)), lambda a: N.max(a, N.zero)]

    def formula(depth):
        if not depth:
            return random.choice(leaves)
        f, g, outer, both = formula(depth - 1), formula(depth - 1), random.choice(unary), random.choice([N.add, N.mul])
        return lambda x, y: both(outer(f(x, y)), g(x, y)) if depth % 2 else N.sub(outer(f(x, y)), N.abs(g(x, y)))

    grid = [N.number(Fraction(k, 2)) for k in (-9, -2, 0, 1, 2, 7)]
    with N.precision():
        for f in (formula(random.choice((1, 1, 2))) for _ in range(500)):
            try:
                low, high = N.signs(f(generic(N), generic(N)))
            except Undecided:
                continue
            decided += (low, high) != (-1, 1)
            for x, y in product(grid, repeat=2) if (low, high) != (-1, 1) else ():
                least, most = N.signs(f(x, y))
                assert least <= high and most >= low
    assert decided > 100


def points(random, count=150):
    scales = [random.choice((0.02, 1, 1, 40)) for _ in range(count)]
    return [Matrix([random.gauss(0, scale), random.gauss(0, scale)]) for scale in scales]


@pytest.mark.parametrize(
    "profile", [objectives.FLAT, objectives.HUBER, objectives.ABS, objectives.LOG_COSH, objectives.WAVE]
)
@pytest.mark.parametrize(("curve", "weight"), [(0.0, 2.0), (1.0, 0.5), (0.0, -1.0)])
def test_an_objective_has_just_the_constants_that_it_states(profile, curve, weight):
    frame = matrices.rotation(F, 2, lambda *_: 0.5)
    f = Objective(
        F, [Axis(0.5, curve, weight), Axis(-1.0, 2 * curve, weight / 2)], profile, Matrix([0.0, 0.0]), frame, 3.0
    )
    xs, axes = points(Random(profile)), [Matrix(row) for row in frame.rows]
    xs += [matrices.scale(F, t, u) for u in axes for t in (0.0, 3.1415)]
    bends, slopes = [], [matrices.length(F, f.slope(x)) for x in xs]
    for x, u in product(xs, [*axes, Matrix([0.6, 0.8])]):
        before, here, after = (f(matrices.add(F, x, matrices.scale(F, t, u))) for t in (-1e-3, 0.0, 1e-3))
        bends.append((before + after - 2 * here) / 1e-6)
        assert abs(bends[-1]) > 5 or abs((after - before) / 2e-3 - matrices.dot(F, f.slope(x), u)) < 1e-2
    least, most = min(bends), max(map(abs, bends))
    assert not f.curves_by(least + 0.02) and not f.is_smooth(most - 0.02)
    assert f.curves_by(least - 0.02) is (least > -100) and f.is_smooth(most + 0.02) is (most < 100)
    assert not f.is_lipschitz(max(slopes) - 0.02) and f.is_lipschitz(max(slopes) * 1.1) is (curve == 0)


@pytest.mark.parametrize(
    "region",
    [
        sets.Ball(F, Matrix([1.0, 0.0]), 2.0),
        sets.Outside(F, Matrix([1.0, 0.0]), 2.0),
        sets.Box(F, Matrix([0.0, -1.0]), Matrix([2.0, 1.0])),
        sets.HalfSpace(F, Matrix([3.0, 4.0]), 1.0),
    ],
)
def test_a_projection_is_the_nearest_member(region):
    xs = points(Random(0), 60)
    members = [Matrix(region.nearest(x)) for x in xs]
    assert all(map(region, members)) and not all(map(region, xs))
    for x, nearest in zip(xs, members, strict=True):
        distances = [matrices.length(F, matrices.sub(F, x, y)) for y in (nearest, *members)]
        assert distances[0] <= min(distances) + 1e-9
    middles = (matrices.scale(F, 0.5, matrices.add(F, x, y)) for x, y in product(members[:25], repeat=2))
    assert all(map(region, middles)) is region.is_convex


@pytest.mark.parametrize("order", [1.0, 2.0, 3.0, inf])
def test_a_dual_norm_is_the_largest_inner_product(order):
    norm, y = Norm(F, order, [2.0, 0.5]), Matrix([1.0, -3.0])
    around = [Matrix([k / 100, sign * (1 - abs(k) / 100)]) for k in range(-100, 101) for sign in (1, -1)]
    assert max(matrices.dot(F, x, y) / norm(x) for x in around) == pytest.approx(norm.dual()(y), rel=1e-3)
    assert norm.dual().dual().equals(norm) and not norm.dual().equals(norm)
