"""Terms to print: random ones, and one of each operator."""

from fractions import Fraction

from hypothesis import strategies as st

from symbolic_bounds.language import notation as sb
from symbolic_bounds.language.operators import LAWS
from symbolic_bounds.language.signatures import FUNCTION_ARITIES
from symbolic_bounds.language.sorts import REAL, space
from symbolic_bounds.language.terms import BASE, FALSE, TRUE, Term, as_term, node, number

x, y, t, alpha, x1 = sb.reals("x y t alpha x_1")
n, k = sb.integers("n k")
a, f, g, A = sb.sequence("a"), sb.function("f"), sb.function("g", REAL, REAL), sb.event("A")
X, Y, Z = map(sb.random, "XYZ")
S = sb.random_sequence("S")
P, R = sb.distribution("P"), sb.distribution("R")
DECLARED = ["integer(n)", "sequence(a)", "function(f)", "random(X, Y, Z)", "distribution(P, R)"]

_LEAVES = [x, y, t, alpha, x1, n, a[n], sb.pi, sb.e, *map(as_term, (0, 1, 2, 10, 0.25))]
_MEASURES = [
    *(sb.I(X, Y), sb.I(X, (Y, Z)), sb.I(X, Y, Z), sb.H(X), sb.H((X, Y), Z), sb.sibson(alpha, X, Y), sb.leakage(X, Y)),
    *(sb.KL(P, R), sb.renyi(alpha, P, R), sb.TV(P, R), sb.chi2(P, R), sb.Var(X), sb.Cov(X, Y)),
]


def _fresh(body):
    """The LaTeX reader takes a name that also occurs in a subscript below for an integer."""
    return sb.real(f"u_{body.depth}")


def _compound(parts):
    def applied(build, count=1):
        return st.builds(build, *[parts] * count)

    def of(*ops, count):
        return st.builds(node, st.sampled_from(ops), *[parts] * count)

    return st.one_of(
        of("add", "mul", "div", "pow", count=2),
        of("add", "mul", "div", "pow", "min", "max", "binomial", count=2),
        of("neg", "log", "exp", "sqrt", "abs", count=1),
        of(*(op for op, arity in FUNCTION_ARITIES.items() if arity == 1), count=1),
        applied(lambda left, right: left - right, 2),
        st.one_of(
            applied(f),
            applied(lambda body: sb.summation(body * a[k], (k, 1, n))),
            applied(lambda body, end: sb.integral(body, (t, 0, end)), 2),
            applied(lambda body: sb.sup(body / _fresh(body), (_fresh(body), 0, sb.oo))),
            applied(lambda body: sb.limit(body, t, 0, "+")),
            applied(lambda body: sb.E[body * X]),
            applied(lambda body: sb.E[body * f(x), sb.drawn(x, P)]),
            applied(lambda bound: sb.Pr(X >= bound)),
            applied(lambda bound: sb.indicator(x < bound)),
        ),
    )


values = st.recursive(st.sampled_from(_LEAVES) | st.sampled_from(_MEASURES), _compound, max_leaves=7)
relations = st.builds(node, st.sampled_from(("eq", "le", "lt", "ge", "gt", "ne")), values, values)

_point = sb.point("w", space("W"))
EVERY_OPERATOR = [
    *_LEAVES,
    *_MEASURES,
    *(node(op, *[x, y + 1][:arity]) for op, arity in FUNCTION_ARITIES.items()),
    *(number(Fraction(-1, 3)) * x, -x / y, (x + y) ** -t, TRUE, FALSE, BASE, sb.oo),
    *(build(a[k], (k, 1, n)) for build in (sb.summation, sb.product, sb.max_over, sb.min_over)),
    *(sb.integral(f(t), (t, -sb.oo, x)), sb.sup(f(t), (t, 0, 1), "[)"), sb.inf(f(t), (t, -sb.oo, sb.oo))),
    *(sb.diff(f(x), x), sb.diff(x**2, x), sb.diff(x**2, x, 1), sb.limit(f(x), x, 0, "-")),
    *(node(op, psi, sb.oo, x) for op in ("legendre", "legendre_inverse") for psi in (f, sb.lam(t, t**2))),
    *(sb.if_else(x > 0, x, y), sb.update(a, n, x)[1], a[1:n], sb.lam((x, y), g(x, y)), sb.lam(_point, _point)),
    *(sb.lam((x, y), x).args[0], node("tuple"), sb.named("L", x + y, x, latex=r"\hat{L}_{#1}"), sb.named("gen", x)),
    *(
        sb.E(X, given=Y),
        sb.esssup(f(x), sb.drawn(x, P)),
        sb.cgf(X, t),
        P(A),
        sb.Pr(X > 0, given=Y > 0),
        sb.indicator(A(x)),
    ),
    *(sb.differential_entropy(X), sb.differential_entropy(S[1:n], (Y, Z))),
    *(sb.density(P, R)(x), sb.hellinger2(P, R), P * R, P**n, sb.law(X, Y), node("law", f, P)),
    *(P << R, *(getattr(sb, op)(X, *[t, t + 1][: len(record.parameters)]) for op, record in LAWS.items())),
    *(sb.independent(X, (Y, Z)), sb.markov(X, Y, Z), sb.iid(S, n), sb.alphabet(X, n), sb.subgaussian(X, t / 2)),
    *(sb.convex(f), sb.concave(f, 0, 1), sb.increasing(f), node("continuous", f, 0, sb.oo)),
    *(sb.finite(x), sb.finite(P), sb.defined(x), node("integer", x), node("same", x, y), sb.unequal(x, y)),
    *(
        sb.forall(t > 0, f(t) >= 0),
        sb.forall((k, _point), a[k] <= 1),
        sb.implies(x < y, ~(y < x)),
        sb.iff(x < y, y > x),
    ),
    *((x > 0) & (x <= 1) | sb.equal(x, y), sb.almost_surely(X > 0), sb.almost_surely(x > 0, sb.drawn(x, P))),
]


def _factors(term):
    if term.op == "neg":
        sign, factors = _factors(term.args[0])
        return -sign, factors
    if term.op == "mul":
        (sign, left), (other, right) = map(_factors, term.args)
        return sign * other, left + right
    if term.op == "div" and (top := _factors(term.args[0]))[1][0].op == "sum" and len(top[1]) == 1:
        return top[0], [1 / as_typeset(term.args[1]), *top[1]]
    if term.op == "div":
        sign, top = _factors(term.args[0])
        return sign, [Term("div", (_multiplied(1, top), as_typeset(term.args[1])))]
    if term.op == "xlogx":
        return _factors(term.args[0] * node("log", term.args[0]))
    return 1, [term.with_args(map(as_typeset, term.args))]


def _multiplied(sign, factors):
    product = factors[0]
    for factor in factors[1:]:
        product = product * factor
    return product if sign > 0 else -product


def as_typeset(term):
    """Without what typesetting does not show: how a product is grouped, where its minus sign is, and (1/n) sum."""
    return _multiplied(*_factors(term))
