"""Independence, conditional expectation and the named laws."""

from functools import reduce
from operator import add

from ...language import notation as n
from ...language.linear.sequences import inner, squared_norm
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
    oo,
)
from ...language.operators.laws import LAWS, Law
from ...language.sorts import INTEGER, VALUE, space
from ...language.statements import Fact
from ...language.terms import OMEGA, Term, conjuncts, node
from .declaring import KALLENBERG, axiom

A, B = space("A"), space("B")
X, U, V = n.random("X", VALUE), n.random("U", A), n.random("V", B)
Y, family = n.random("X"), n.random_sequence("S", A)
T, f, g = n.function("T", A, to=B), n.function("f", to=VALUE), n.function("f")
P, on_line, w = n.distribution("P", A), n.distribution("P"), n.point("w", OMEGA.sort)
i, k, size = n.integers("i k n")
x, t, v = n.reals("x t v")


def given(value: Term, condition: Term = U, at: Term = OMEGA) -> Term:
    """The condition is one random element, which may be a tuple."""
    return node("condexp", n.lam(OMEGA, value), n.lam(OMEGA, condition), at)


def _average_under(record: Law, distribution: Term) -> Fact:
    """Against the density or the masses."""
    parameters, valid = distribution.args, record.valid(*distribution.args)
    mean = E[f(x), drawn(x, distribution)]
    kind, title = "masses", record.title or record.name
    if record.density:
        start, end = record.interval(*parameters)
        # A signed improper integral may converge where the expectation does not exist.
        needs = [valid, forall(x, f(x) >= 0, where=(start < x) & (x < end)) | finite(mean)]
        value = n.integral(f(x) * record.density(x, *parameters), (x, start, end))
        kind, idea = "density", "An average under the law is an integral against its density."
    elif record.masses:
        masses = record.masses(*parameters)
        needs = [*conjuncts(valid), *(finite(f(point)) for point in masses)]
        value = reduce(add, (mass * f(point) for point, mass in masses.items()))
        idea = "Each value is weighted by its probability."
    else:
        assert record.series
        mean, value = E[g(x), drawn(x, distribution)], n.summation(record.series(g(k), k, *parameters), (k, 0, oo))
        needs = [valid, finite(value), forall(k, g(k) >= 0, where=k >= 0) | finite(mean)]
        idea = "An average under the law is a series."
    return axiom(f"{record.name}_{kind}", needs, equal(mean, value), f"the {kind} of the {title} law", KALLENBERG, idea)


def law_axioms(record: Law) -> tuple[Fact, Fact]:
    parameters = tuple(map(n.real, record.parameters))
    distribution, valid = node(record.name, *parameters), record.valid(*parameters)
    start, end = record.interval(*parameters)
    support = record.support(x) if record.support else (start < x) & (x < end)
    definition = axiom(
        f"{record.name}_law",
        [],
        n.iff(finite(distribution), valid) & n.implies(valid, almost_surely(support, drawn(x, distribution))),
        f"the definition of the {record.title or record.name} law",
        KALLENBERG,
        "Which parameters give a law, and where its mass lies.",
    )
    return definition, _average_under(record, distribution)


points, vector, tilt = n.sequence("s", A), n.random_sequence("X"), n.sequence("t")
second, maps, Q = n.random_sequence("T", B), n.function("F", INTEGER, A, to=B), n.distribution("Q", B)
first, last, dimension = n.integers("a b d")

AXIOMS = (
    axiom(
        "independence_law",
        [independent(U, V)],
        equal(law(U, V), law(U) * law(V)),
        "independence (the joint law)",
        KALLENBERG,
        "The joint law of independent variables is the product of their laws.",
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
        "the law of an independent sample (its entries)",
        KALLENBERG,
        "Under a power of a law the entries are independent, and each has that law.",
    ),
    axiom(
        "iid_pairs",
        [size >= 1, n.iid(family, size), n.iid(second, size), independent(family[1:size], second[1:size])],
        n.iid(n.lam(i, (family[i], second[i])), size),
        "the grouping of independent variables",
        KALLENBERG,
        "Two independent samples, side by side, are one sample of pairs.",
    ),
    axiom(
        "iid_images",
        [size >= 1, n.iid(family, size), forall(i, equal(law(maps(i, family[i])), Q), where=[1 <= i, i <= size])],
        equal(law(n.lam(i, maps(i, family[i]))[1:size]), Q**size),
        "the law of an independent sample (mapped entry by entry)",
        KALLENBERG,
        "Functions of different entries are independent, so their joint law is the product of their laws.",
    ),
    axiom(
        "image_of_law",
        [equal(V, T(U))],
        equal(law(V), node("law", T, law(U))),
        "the definition of a law (of a random variable)",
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
        "distribution_function",
        [forall(t, equal(n.Pr(Y <= t), n.Pr(x <= t, drawn(x, on_line))))],
        equal(law(Y), on_line),
        "uniqueness of distribution functions",
        KALLENBERG,
        "The half-lines generate all Borel sets, so their masses determine a law.",
    ),
    *(fact for record in LAWS.values() for fact in law_axioms(record)),
    axiom(
        "gaussian_characterisation",
        [
            dimension >= 1,
            v > 0,
            forall(tilt, equal(E[exp(inner(tilt, vector, dimension))], exp(v * squared_norm(tilt, dimension) / 2))),
        ],
        equal(law(vector[1:dimension]), node("normal", 0, v) ** dimension),
        "uniqueness of generating functions (for a centred Gaussian vector)",
        KALLENBERG,
        "In any dimension, a generating function that is finite everywhere determines its law.",
    ),
)
