"""The operators on vectors and matrices that abbreviate others."""

from collections.abc import Callable
from fractions import Fraction

from ..binding import bind, fresh
from ..sorts import INTEGER, REAL, UNIT, Sort, matrix_sort
from ..terms import INFINITY, ONE, Term, node, number, size_of


def inner(a: Term, b: Term) -> Term:
    """The dot product, and for matrices the trace of that product."""
    product = node("matmul", node("transpose", a), b)
    return product if product.sort.is_numeric else node("trace", product)


def _norm(x: Term) -> Term:
    return node("norm", x)


def _each(names: dict[str, Sort], body: Callable[..., Term], *parts: Term) -> Term:
    """`body` for all values of names that none of `parts` mentions."""
    taken = [free for part in parts for free in part.free]
    points = [fresh(name, sort, taken) for name, sort in names.items()]
    claim = body(*points)
    for point in reversed(points):
        claim = node("forall", bind(point, claim))
    return claim


def _pairs(f: Term, body: Callable[[Term, Term], Term], *parts: Term) -> Term:
    return _each(dict.fromkeys("xy", f.sort.domain), body, f, *parts)


def _chords(f: Term, body: Callable[[Term, Term, Term, Term], Term], *parts: Term) -> Term:
    def on_segment(x: Term, y: Term, t: Term) -> Term:
        return node("implies", (t >= 0) & (t <= 1), body(x, y, t, t * x + (1 - t) * y))

    return _each({"x": f.sort.domain, "y": f.sort.domain, "t": REAL}, on_segment, f, *parts)


def _is_real(f: Term) -> Term:
    return _each({"x": f.sort.domain}, lambda x: node("finite", f(x)), f)


def _strongly_convex(f: Term, mu: Term) -> Term:
    def below(x: Term, y: Term, t: Term, between: Term) -> Term:
        return f(between) <= t * f(x) + (1 - t) * f(y) - mu / 2 * t * (1 - t) * _norm(x - y) ** 2

    return node("and", _is_real(f), node("finite", mu), _chords(f, below, mu))


def _psd(a: Term) -> Term:
    return node("symmetric", a) & _each({"v": matrix_sort(a.sort.rows, UNIT)}, lambda v: inner(v, a * v) >= 0, a)


def _p_norm(x: Term, p: Term) -> Term:
    i = fresh("i", INTEGER, x.free | p.free)
    size, entry = size_of(x.sort.rows), abs(node("entry", x, i))
    largest = node("max_over", bind(i, entry), 1, size)
    if p.op == "num" and p.data in (1, 2):
        return node("sum", bind(i, entry), 1, size) if p == ONE else _norm(x)
    power_mean = node("sum", bind(i, entry**p), 1, size) ** (1 / p)
    if p.op == "num" or p.sort in (REAL, INTEGER):
        return power_mean
    return largest if p == INFINITY else node("ite", node("eq", p, INFINITY), largest, power_mean)


def _covariance(f: Term, law: Term) -> Term:
    point = fresh("x", law.sort.domain, f.free | law.free)
    centred = f(point) - node("matrix_mean", f, law)
    spread = bind(point, centred * node("transpose", centred))
    return node("matrix_mean", Term("lam", spread.args, spread.data, f.hint if f.op == "lam" else spread.hint), law)


def _is_norm(f: Term) -> Term:
    space = f.sort.domain
    return node(
        "and",
        _is_real(f),
        _pairs(f, lambda x, y: f(x + y) <= f(x) + f(y)),
        _each({"c": REAL, "x": space}, lambda c, x: node("eq", f(c * x), abs(c) * f(x)), f),
        _each({"x": space}, lambda x: (f(x) >= 0) & node("implies", _norm(x) > 0, f(x) > 0), f),
    )


def _dual_norms(f: Term, g: Term) -> Term:
    """g(y) is the least c with <x, y> <= c f(x) at every x."""

    def least(y: Term, c: Term) -> Term:
        return node("implies", _each({"x": y.sort}, lambda x: inner(x, y) <= c * f(x), f, y, c), g(y) <= c)

    holder = _pairs(f, lambda x, y: inner(x, y) <= f(x) * g(y), g)
    return node("and", _is_norm(f), _is_norm(g), holder, _each({"y": f.sort.domain, "c": REAL}, least, f, g))


def _minimiser(x: Term, f: Term, within: Term | None = None) -> Term:
    if within is None:
        return _each({"y": x.sort}, lambda y: f(x) <= f(y), x, f)
    return within(x) & _each({"y": x.sort}, lambda y: node("implies", within(y), f(x) <= f(y)), x, f, within)


LINEAR_DEFINITIONS: dict[str, Callable[..., Term]] = {
    "matrix_neg": lambda a: node("scale", -1, a),
    "matrix_div": lambda a, c: node("scale", 1 / c, a),
    "inverse": lambda a: node("matrix_power", a, -1),
    "matrix_sqrt": lambda a: node("matrix_power", a, number(Fraction(1, 2))),
    "inner": inner,
    "p_norm": _p_norm,
    "weighted_norm": lambda x, a: node("sqrt", inner(x, a * x)),
    "operator_norm": lambda a: (
        _norm(a) if UNIT in a.sort.parts else node("sqrt", node("lambda_max", node("transpose", a) * a))
    ),
    "lambda_min": lambda a: -node("lambda_max", -a),
    "symmetric": lambda a: node("eq", node("transpose", a), a),
    "invertible": lambda a: node("ne", node("det", a), 0),
    "psd": _psd,
    "pd": lambda a: _psd(a) & node("invertible", a),
    "loewner": lambda a, b: node("psd", b - a),
    "strict_loewner": lambda a, b: node("pd", b - a),
    "covariance": _covariance,
    "is_norm": _is_norm,
    "dual_norms": _dual_norms,
    "convex_function": lambda f: _is_real(f) & _chords(f, lambda x, y, t, z: f(z) <= t * f(x) + (1 - t) * f(y)),
    "strongly_convex": _strongly_convex,
    "differentiable": lambda f: _each({"x": f.sort.domain}, lambda x: node("finite", node("grad", f, x)), f),
    "smooth": lambda f, c: node(
        "and",
        node("differentiable", f),
        node("finite", c),
        _pairs(f, lambda x, y: _norm(node("grad", f, x) - node("grad", f, y)) <= c * _norm(x - y), c),
    ),
    "lipschitz": lambda f, c: node("finite", c) & _pairs(f, lambda x, y: abs(f(x) - f(y)) <= c * _norm(x - y), c),
    "subgradient": lambda g, f, x: _each({"y": x.sort}, lambda y: f(x) + inner(g, y - x) <= f(y), g, f, x),
    "minimiser": _minimiser,
    "bregman": lambda f, x, y: f(x) - f(y) - inner(node("grad", f, y), x - y),
    "convex_set": lambda k: _chords(k, lambda x, y, t, z: node("implies", k(x) & k(y), k(z))),
}
