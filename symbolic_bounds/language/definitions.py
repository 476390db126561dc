"""The operators that abbreviate others. The kernel sees a statement only after `expand`."""

from collections.abc import Callable

from .binding import bind, fresh
from .linear.definitions import LINEAR_DEFINITIONS
from .rates import RATE_DEFINITIONS
from .sorts import INTEGER, REAL, Sort
from .terms import EULER, INFINITY, ONE, ZERO, Term, node, number, project, rebuild, size_of


def _function(name: str, sort: Sort, body: Callable[[Term], Term], *parts: Term) -> Term:
    point = fresh(name, sort, [free for part in parts for free in part.free])
    return bind(point, body(point))


def _mean(body: Callable[[Term], Term], law: Term, *parts: Term) -> Term:
    inner = _function("x", law.sort.domain, body, law, *parts)
    return node("E", Term("lam", inner.args, inner.data, parts[0].hint if parts[0].op == "lam" else inner.hint), law)


def _for_all(name: str, body: Callable[[Term], Term], *parts: Term) -> Term:
    return node("forall", _function(name, REAL, body, *parts))


def _centred(f: Term, law: Term, point: Term) -> Term:
    return f(point) - node("E", f, law)


def _on_pairs(f: Term, low: Term, high: Term, claim: Callable[[Term, Term], Term]) -> Term:
    def pairs(x: Term) -> Term:
        return _for_all(
            "y", lambda y: node("implies", node("and", low < x, x <= y, y < high), claim(x, y)), f, low, high, x
        )

    return _for_all("x", pairs, f, low, high)


def _curved(relation: str) -> Callable[[Term, Term, Term], Term]:
    def chord(f: Term, x: Term, y: Term) -> Term:
        def weighted(t: Term) -> Term:
            mixed = node(relation, f(t * x + (1 - t) * y), t * f(x) + (1 - t) * f(y))
            return node("implies", (t >= 0) & (t <= 1), node("and", node("finite", f(x)), node("finite", f(y)), mixed))

        return _for_all("t", weighted, f, x, y)

    return lambda f, low, high: _on_pairs(f, low, high, lambda x, y: chord(f, x, y))


def _legendre_inverse(psi: Term, end: Term, y: Term) -> Term:
    def candidate(x: Term) -> Term:
        return node("ite", node("legendre", psi, end, x) > y, x, INFINITY)

    return node("inf", _function("x", REAL, candidate, psi, end, y), ZERO, INFINITY, data="[)")


DEFINITIONS: dict[str, Callable[..., Term]] = {
    **LINEAR_DEFINITIONS,
    **RATE_DEFINITIONS,
    "named": lambda body, *_: body,
    "ge": lambda a, b: node("le", b, a),
    "gt": lambda a, b: node("lt", b, a),
    "sqrt": lambda x: x ** number(ONE.data / 2),
    "Pr": lambda event, law: _mean(lambda x: node("indicator", event(x)), law, event),
    "Pr_given": lambda event, given, law: (
        _mean(lambda x: node("indicator", event(x) & given(x)), law, event, given) / node("Pr", given, law)
    ),
    "Var": lambda f, law: _mean(lambda x: _centred(f, law, x) ** 2, law, f),
    "Cov": lambda f, g, law: _mean(lambda x: _centred(f, law, x) * _centred(g, law, x), law, f, g),
    "cgf": lambda f, t, law: node("log", _mean(lambda x: node("exp", t * _centred(f, law, x)), law, f, t)),
    "subgaussian": lambda f, v, law: node(
        "and",
        node("finite", node("E", f, law)),
        node("finite", v),
        _for_all("t", lambda t: node("cgf", f, t, law) <= t**2 * v / 2, f, v, law),
    ),
    "update": lambda s, i, x: _function("j", INTEGER, lambda j: node("ite", node("eq", j, i), x, s(j)), s, i, x),
    "legendre": lambda psi, end, x: node(
        "sup", _function("lambda", REAL, lambda t: t * x - psi(t), psi, x), ZERO, end, data="[)"
    ),
    "legendre_inverse": _legendre_inverse,
    "convex": _curved("le"),
    "concave": _curved("ge"),
    "increasing": lambda f, low, high: _on_pairs(f, low, high, lambda x, y: f(x) <= f(y)),
}


def rational_value(term: Term) -> Term:
    """Folds -3 and 1/2 into one leaf."""
    if term.op == "neg" and term.args[0].op == "num":
        return number(-term.args[0].data)
    if term.op == "div" and term.args[0].op == term.args[1].op == "num" and term.args[1].data != 0:
        return number(term.args[0].data / term.args[1].data)
    return term


def expand(term: Term) -> Term:
    """The same value, in core operators alone."""
    if term.core is None:
        term.core = _expanded(term) if term.args else term
    return term.core


def _gives_matrices(sort: Sort) -> bool:
    return _gives_matrices(sort.result) if sort.kind == "function" else sort.is_matrix


def _expanded(term: Term) -> Term:
    if term.op == "named":
        return expand(term.args[0])
    args = [expand(arg) for arg in term.args]
    if term.op in DEFINITIONS:
        return expand(DEFINITIONS[term.op](*args))
    if term.op == "finite" and args[0].op == "lam" and _gives_matrices(args[0].sort):
        return expand(node("forall", args[0].with_args([node("finite", args[0].args[0])])))
    if term.op == "dimension":
        return size_of(args[0].sort)
    if term.op == "pow" and args[0] == EULER:
        return node("exp", args[1])
    if term.op == "tuple" and args[0].op == "proj":
        whole = args[0].args[0]
        if args == [project(whole, position) for position in range(len(whole.sort.parts))]:
            return whole
    return rational_value(rebuild(term, args))
