"""Independence, conditional expectation and the named laws."""

from ...language import notation as n
from ...language.notation import (
    E,
    almost_surely,
    drawn,
    equal,
    exp,
    finite,
    forall,
    independent,
    law,
    log,
    oo,
    pi,
    sqrt,
)
from ...language.sorts import INTEGER, VALUE, space
from ...language.statements import Fact
from ...language.terms import OMEGA, Term, TermLike, node
from ...language.vectors import inner, squared_norm
from .declaring import KALLENBERG, axiom

A, B = space("A"), space("B")
X, Z, U, V = n.random("X", VALUE), n.random("Z", VALUE), n.random("U", A), n.random("V", B)
Y, family, entry = n.random("Y"), n.random_sequence("S", A), n.function("u", INTEGER, A)
T, f, g = n.function("T", A, to=B), n.function("f", to=VALUE), n.function("f")
P, y, chosen, holds = n.distribution("P", A), n.point("y", A), n.event("R", INTEGER), n.event("C", INTEGER, A)
i, k, size = n.integers("i k n")
x, a, b, m, v, p, r = n.reals("x a b m v p r")
low, high, w = n.extended("a"), n.extended("b"), n.point("w", OMEGA.sort)


def given(value: Term, condition: Term = U, at: Term = OMEGA) -> Term:
    """The condition is one random element, which may be a tuple."""
    return node("condexp", n.lam(OMEGA, value), n.lam(OMEGA, condition), at)


def named_law(name: str, parameters: tuple[Term, ...], valid: Term, support: Term) -> Fact:
    distribution = node(name, *parameters)
    surely = n.implies(valid, almost_surely(support, drawn(x, distribution)))
    return axiom(
        f"{name}_law",
        [],
        n.iff(finite(distribution), valid) & surely,
        f"the definition of the {name} law",
        KALLENBERG,
        "Which parameters give a law, and where its mass lies.",
    )


def with_density(
    name: str, parameters: tuple[Term, ...], valid: Term, density: Term, start: TermLike, end: TermLike
) -> list[Fact]:
    mean, support = E[f(x), drawn(x, node(name, *parameters))], (start < x) & (x < end)
    # A signed improper integral may converge where the expectation does not exist.
    exists = forall(x, f(x) >= 0, where=support) | finite(mean)
    formula = axiom(
        f"{name}_density",
        [valid, exists],
        equal(mean, n.integral(f(x) * density, (x, start, end))),
        f"the density of the {name} law",
        KALLENBERG,
        "An average under the law is an integral against its density.",
    )
    return [named_law(name, parameters, valid, support), formula]


poisson_series = n.summation(g(k) * exp(-m) * m**k / n.factorial(k), (k, 0, oo))
points, vector, tilt = n.sequence("s", A), n.random_sequence("X"), n.sequence("t")
first, last, dimension = n.integers("a b d")
tilted = E[exp(entry(i, family[i]))]

AXIOMS = (
    axiom(
        "independence",
        [independent(X, Z), finite(E[X]), finite(E[Z])],
        equal(E[X * Z], E[X] * E[Z]),
        "independence",
        KALLENBERG,
        "Knowing one factor does not move the average of the other.",
    ),
    axiom(
        "independence_unsigned",
        [independent(X, Z), X >= 0, Z >= 0],
        equal(E[X * Z], E[X] * E[Z]),
        "independence",
        KALLENBERG,
        "Without signs the averages multiply even when they are infinite.",
    ),
    axiom(
        "independence_law",
        [independent(U, V)],
        equal(law(U, V), law(U) * law(V)),
        "independence",
        KALLENBERG,
        "The joint law of independent variables is the product of their laws.",
    ),
    axiom(
        "independence_family",
        [n.iid(family, size), size >= 1, forall(i, finite(tilted), where=[1 <= i, i <= size])],
        equal(E[exp(n.summation(entry(i, family[i]), (i, 1, size)))], exp(n.summation(log(tilted), (i, 1, size)))),
        "independence",
        KALLENBERG,
        "The expectation of a product of independent factors is the product of their expectations.",
    ),
    axiom(
        "iid_entry",
        [n.iid(family, size), 1 <= i, i <= size],
        equal(law(family[i]), law(family[1])),
        "the common law of the entries",
        KALLENBERG,
        "Each entry is distributed as the first.",
    ),
    axiom(
        "iid_law",
        [n.iid(family, size), size >= 1],
        equal(law(family[1:size]), law(family[1]) ** size),
        "the law of an independent sample",
        KALLENBERG,
        "Independent entries with one law have the power of that law.",
    ),
    axiom(
        "entries_of_power",
        [size >= 1, equal(law(family[1:size]), P**size)],
        n.iid(family, size) & equal(law(family[1]), P),
        "the law of an independent sample",
        KALLENBERG,
        "Under a power of a law the entries are independent, and each has that law.",
    ),
    axiom(
        "image_of_law",
        [equal(V, T(U))],
        equal(law(V), node("law", T, law(U))),
        "the law of a function",
        KALLENBERG,
        "The law of a function of U depends on U through its law alone.",
    ),
    axiom(
        "slice_entry",
        [k >= 1, equal(i, first + k - 1), i <= last],
        equal(points[first:last][k], points[i]),
        "the definition of a slice",
        KALLENBERG,
        "A slice numbers its entries from 1.",
    ),
    axiom(
        "conditional_finite",
        [finite(E[X])],
        finite(given(X, at=w)),
        "the definition of conditional expectation",
        KALLENBERG,
        "One finite version is chosen.",
    ),
    axiom(
        "tower", [finite(E[X])], equal(E[given(X)], E[X]), "the tower rule", KALLENBERG, "Averages of averages agree."
    ),
    axiom(
        "tower_nested",
        [finite(E[X])],
        equal(given(given(X), T(U)), given(X, T(U))),
        "the tower rule",
        KALLENBERG,
        "The coarser condition wins.",
    ),
    axiom(
        "linearity_conditional",
        [finite(E[X]), finite(E[Z])],
        equal(given(X + Z), given(X) + given(Z)),
        "linearity of conditional expectation",
        KALLENBERG,
        "Averages add at each value of the condition.",
    ),
    axiom(
        "conditional_monotone",
        [X <= Z, finite(E[X]), finite(E[Z])],
        given(X) <= given(Z),
        "monotonicity of conditional expectation",
        KALLENBERG,
        "Larger values have a larger average at each value of the condition.",
    ),
    axiom(
        "independence_conditional",
        [node("independent", n.lam(OMEGA, (X,)), n.lam(OMEGA, U)), finite(E[X])],
        equal(given(X), E[X]),
        "independence",
        KALLENBERG,
        "An independent condition says nothing.",
    ),
    axiom(
        "jensen_conditional",
        [n.convex(f, low, high), low < X, X < high, finite(E[X]), finite(E[f(X)])],
        (low < given(X)) & (given(X) < high) & (f(given(X)) <= given(f(X))),
        "Jensen's inequality",
        KALLENBERG,
        "A convex function lies above its supporting line at the conditional mean.",
        "f is affine on the values that X takes, given the condition.",
    ),
    axiom(
        "surely_every",
        [forall(i, almost_surely(holds(i, y), drawn(y, P)), where=chosen(i))],
        almost_surely(forall(i, holds(i, y), where=chosen(i)), drawn(y, P)),
        "countable additivity",
        KALLENBERG,
        "Countably many null sets make a null set.",
    ),
    *with_density("normal", (m, v), v > 0, exp(-((x - m) ** 2) / (2 * v)) / sqrt(2 * pi * v), -oo, oo),
    axiom(
        "normal_characterisation",
        [v > 0, forall(x, equal(E[exp(x * Y)], exp(m * x + v * x**2 / 2)))],
        equal(law(Y), node("normal", m, v)),
        "uniqueness of generating functions",
        KALLENBERG,
        "A generating function that is finite everywhere determines its law.",
    ),
    axiom(
        "gaussian_characterisation",
        [
            dimension >= 1,
            v > 0,
            forall(tilt, equal(E[exp(inner(tilt, vector, dimension))], exp(v * squared_norm(tilt, dimension) / 2))),
        ],
        equal(law(vector[1:dimension]), node("normal", 0, v) ** dimension),
        "uniqueness of generating functions",
        KALLENBERG,
        "In any dimension, a generating function that is finite everywhere determines its law.",
    ),
    *with_density("uniform", (a, b), a < b, 1 / (b - a), a, b),
    *with_density("exponential", (r,), r > 0, r * exp(-r * x), 0, oo),
    named_law("bernoulli", (p,), (p >= 0) & (p <= 1), (x >= 0) & (x <= 1) & (equal(x, 0) | equal(x, 1))),
    axiom(
        "bernoulli_masses",
        [p >= 0, p <= 1, finite(f(0)), finite(f(1))],
        equal(E[f(x), drawn(x, node("bernoulli", p))], (1 - p) * f(0) + p * f(1)),
        "the masses of the Bernoulli law",
        KALLENBERG,
        "Two values, weighted by their probabilities.",
    ),
    named_law("poisson", (m,), m > 0, (x >= 0) & node("integer", x)),
    axiom(
        "poisson_masses",
        [
            m > 0,
            finite(poisson_series),
            forall(k, g(k) >= 0, where=k >= 0) | finite(E[g(x), drawn(x, node("poisson", m))]),
        ],
        equal(E[g(x), drawn(x, node("poisson", m))], poisson_series),
        "the masses of the Poisson law",
        KALLENBERG,
        "An average under the law is a series.",
    ),
)
