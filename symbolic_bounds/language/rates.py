"""Orders of growth: `O`, `Ω` and `Θ` as one name grows, and `≲` with one constant for all values of the names."""

from collections.abc import Callable

from .binding import bind, fresh
from .errors import SortError
from .sorts import REAL
from .terms import INFINITY, Term, TermLike, as_term, node, variable

# A claim that holds this name says that some number can stand for it. `checking/steps/rates.py` finds one.
ABSOLUTE = variable("C₀", REAL, "C_0")


def _rate(op: str, f: TermLike, g: TermLike, n: Term) -> Term:
    n = as_term(n)
    if n.op != "var" or not n.sort.is_numeric:
        raise SortError(f"what grows is a plain name, and {n!r} is not one")
    return node(op, bind(n, as_term(f)), bind(n, as_term(g)))


def big_o(f: TermLike, g: TermLike, n: Term) -> Term:
    return _rate("big_o", f, g, n)


def big_omega(f: TermLike, g: TermLike, n: Term) -> Term:
    return _rate("big_omega", f, g, n)


def big_theta(f: TermLike, g: TermLike, n: Term) -> Term:
    return _rate("big_theta", f, g, n)


def lesssim(a: TermLike, b: TermLike) -> Term:
    return node("lesssim", a, b)


def eventually_within(f: Term, g: Term) -> Term:
    """Some C and N have |f(n)| <= C |g(n)| for all n >= N. A finite limit of the ratio implies that."""
    taken = f.free | g.free
    c, start, x, n = (fresh(name, sort, taken) for name, sort in zip("CNxn", (*[REAL] * 3, f.sort.domain), strict=True))
    within = node("forall", bind(n, node("implies", start <= n, abs(f(n)) <= c * abs(g(n)))))
    never = node("forall", bind(c, node("forall", bind(start, ~within))))
    return node("finite", node("limit", bind(x, f(x) / g(x)), INFINITY, data="")) | ~never


RATE_DEFINITIONS: dict[str, Callable[..., Term]] = {
    "big_o": eventually_within,
    "big_omega": lambda f, g: node("big_o", g, f),
    "big_theta": lambda f, g: node("big_o", f, g) & node("big_o", g, f),
}
