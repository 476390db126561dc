"""A vector and the sequence of its entries have the same lengths, and hold the same information."""

from ...kernel.axioms.declaring import POLYANSKIY
from ...language import notation as n
from ...language.linear.notation import norm, vector_of
from ...language.linear.sequences import entries, inner, squared_distance, squared_norm
from ...language.notation import H, I, equal, lam
from ...language.sorts import space
from ...language.terms import Term, node
from ...language.theorems import use
from ..declaring import Lemma, directly
from .names import d, i, stated, v, x, y

t = n.sequence("t")
_in_range = [1 <= i, i <= d]

norm_entries = stated(
    "norm_entries",
    [],
    equal(norm(x) ** 2, squared_norm(entries(x), d)),
    "the squared length, entry by entry",
    "It is the inner product of the vector with itself.",
)
norm_entries.conclude(directly(use("inner_entries", y=x)))

distance_entries = stated(
    "distance_entries",
    [],
    equal(norm(x - y) ** 2, squared_distance(entries(x), entries(y), d)),
    "the squared distance, entry by entry",
    "Vectors are subtracted entry by entry.",
)
distance_entries.chain(norm(x - y) ** 2).eq(
    squared_norm(entries(x - y), d), by=directly(use("norm_entries", x=x - y))
).eq(distance_entries.claim.args[1])

_made = vector_of(t[i], i, d)
inner_sequence = stated(
    "inner_sequence",
    [],
    equal(inner(_made, x), inner(t, entries(x), d)),
    "the inner product with a vector of given entries",
    "Only the entries 1 to d are read.",
)
_entry = inner_sequence.have(equal(_made[i], t[i]), _in_range, by=use("vector_entry", u=t))
inner_sequence.chain(inner(_made, x)).eq(
    inner(entries(_made), entries(x), d), by=directly(use("inner_entries", x=_made, y=x))
).eq(inner_sequence.claim.args[1], by=_entry)

same_entries = stated(
    "same_entries",
    [n.forall(i, equal(t[i], x[i]), where=_in_range)],
    equal(_made, x),
    "a vector from its entries",
    "Two vectors with the same entries are equal.",
)
_tested = (
    same_entries.chain(inner(_made, v))
    .eq(inner(t, entries(v), d), by=directly(use("inner_sequence", x=v)))
    .eq(inner(entries(x), entries(v), d))
    .eq(inner(x, v), by=directly(use("inner_entries", y=v)))
    .conclude()
)
same_entries.conclude(
    [
        use("norm_definite", x=_made, y=x),
        same_entries.have(norm(_made - x) <= 0, by=directly(use(_tested, v=_made - x))),
    ]
)

U, C, Y = n.random("U", space("A")), n.random("C", space("B")), n.random("Y", x.sort)


def listed(vector: Term) -> Term:
    return entries(vector)[1:d]


determined = Lemma(
    "entries_determine",
    "the entries of a random vector",
    given=[],
    claim=equal(H(Y, listed(Y)), 0),
    source=POLYANSKIY,
    intuition="The vector is a function of its entries.",
)
_back = vector_of(listed(Y)[i], i, d)
_whole = determined.have(equal(vector_of(listed(x)[i], i, d), x), by=use("same_entries", t=listed(x)))
determined.chain(H(Y, listed(Y))).eq(H(_back, listed(Y)), by=directly(determined.have(equal(_back, Y), by=_whole))).eq(
    0
)

information_entries = Lemma(
    "information_entries",
    "the information in a vector's entries",
    given=[],
    claim=equal(I(U, Y, C), I(U, listed(Y), C)) & equal(I(U, Y), I(U, listed(Y))),
    source=POLYANSKIY,
    intuition="Each of the two is a function of the other.",
    by=use("entries_determine", Y=Y),
)

V = n.random_sequence("V")
_listed = n.differential_entropy(V[1:d], C)
differential_entries = Lemma(
    "differential_entries",
    "the differential entropy of a vector's entries",
    given=[n.forall(i, equal(Y[i], V[i]), where=_in_range)],
    claim=node("same", n.differential_entropy(Y, C), _listed)
    & node("same", n.differential_entropy(Y), n.differential_entropy(V[1:d])),
    source=POLYANSKIY,
    intuition="It is the entropy of the entries together.",
    by=[use("differential_affine", X=V, Y=entries(Y), T=lam(i, 0), C=given, a=1, d=d) for given in ((C,), ())],
)
