"""Holding one of two independent variables fixed, and recognising a density by the averages that it gives."""

from ..authoring.theorems import use
from ..kernel.axioms.declaring import FOLLAND, KALLENBERG
from ..language import notation as n
from ..language.notation import KL, E, drawn, equal, finite, forall, independent, indicator, lam, law, summation
from ..language.sorts import VALUE, space
from ..language.terms import BASE, Term, node
from .angles import directly
from .declaring import Lemma

A, B = space("A"), space("B")
U, V, S, s = n.random("U", A), n.random("V", B), n.random_sequence("S", A), n.sequence("s", A)
P, Q, x, y = n.distribution("P", A), n.distribution("Q", A), n.point("x", A), n.point("y", B)
f, g, rho, h = n.function("f", A), n.function("g", A), n.function("rho", A), n.function("h", A, to=VALUE)
pair = n.function("f", A, B, to=VALUE)
i, j, size = n.integers("i j n")
outcome = n.point("o", BASE.sort.domain)


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str, source: str = KALLENBERG) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=source, intuition=intuition)


transfer = _lemma(
    "law_transfer",
    "the law of a variable",
    [equal(law(U), P)],
    node("same", E[h(U)], E[h(x), drawn(x, P)]),
    "An average of a function of U depends on U through its law alone.",
)
transfer.have(node("same", E[h(x), drawn(x, law(U))], E[h(U)]), by=directly(use("pushforward", h=h, T=U, P=BASE)))

c = n.real("c")
_raised, _lack = E[c + h(x), drawn(x, P)], E[-h(x), drawn(x, P)]
deficit = _lemma(
    "constant_less_mean",
    "linearity of expectation",
    [finite(_raised)],
    finite(_lack) & equal(_raised, c - _lack),
    "A constant leaves the average.",
    FOLLAND,
)

_joint, _apart = (E[pair(x, y), drawn((x, y), under)] for under in (law(U, V), law(U) * law(V)))
_nested = E[E[pair(x, y), drawn(y, law(V))], drawn(x, law(U))]
frozen = _lemma(
    "frozen_variable",
    "independence",
    [independent(U, V), forall((x, y), pair(x, y) >= 0)],
    equal(E[pair(U, V)], E[E[pair(x, V)], drawn(x, law(U))]),
    "Fix the value of U and average over V; then average over that value.",
)
_product = frozen.have(equal(law(U, V), law(U) * law(V)), by="independence_law")
(
    frozen.chain(E[pair(U, V)])
    .eq(_apart, by=directly(_product, use("law_transfer", U=(U, V), P=law(U) * law(V), h=lam((x, y), pair(x, y)))))
    .eq(_nested, by=directly(use("tonelli_swapped", f=lam((x, y), pair(x, y)), P=law(U), Q=law(V))))
    .eq(frozen.claim.args[1], by=directly(use("pushforward", h=lam(y, pair(x, y)), T=V, P=BASE), at=x))
)

two_entries = _lemma(
    "entries_independent",
    "independence",
    [n.iid(S, size), 1 <= i, i < j, j <= size],
    independent(S[i], S[j]),
    "Entries that are independent all together are so in pairs.",
)


def others(function: Term, entries: Term) -> Term:
    """The sum of a function over all entries but the i-th."""
    return summation(function(entries[j]), (j, 1, size)) - function(entries[i])


def _both_sides(function: Term, entries: Term) -> Term:
    before = summation(function(entries[1 : i - 1][j]), (j, 1, i - 1))
    return before + summation(function(entries[i + 1 : size][j]), (j, 1, size - i))


_within = [1 <= i, i <= size]
_values, _count = lam(j, f(s[j])), size - i
without = _lemma(
    "omitted_term",
    "leaving one term out of a sum",
    _within,
    equal(others(f, s), _both_sides(f, s)),
    "What is left are the terms before it and the terms after it.",
    FOLLAND,
)
_before, _after = _both_sides(f, s).args
without.have(
    equal(_before, summation(f(s[j]), (j, 1, i - 1))), by=directly(use("slice_entry", a=1, b=i - 1, k=j, i=j), at=j)
)
(
    without.chain(_after)
    .eq(summation(f(s[j + i]), (j, 1, _count)), by=directly(use("slice_entry", a=i + 1, b=size, k=j, i=j + i), at=j))
    .eq(summation(f(s[j]), (j, 1 + i, _count + i)), by=use("sum_shift", u=_values, m=1, n=_count, j=i))
    .eq(summation(f(s[j]), (j, i + 1, size)))
)
without.conclude(directly(use("sum_split", u=_values, m=1, j=i), use("sum_last", u=_values, m=1, j=i - 1, n=i)))

_pair, _copy = ((n.random(first), n.random(second)) for first, second in ("XY", "VW"))
copied = _lemma(
    "copies_independent",
    "independence",
    [independent(U, _pair), *map(equal, _copy, _pair)],
    independent(U, _copy),
    "A change on a null set changes no law.",
)

_sums, _parts = ((form(f, S), form(g, S)) for form in (others, _both_sides))
rest = _lemma(
    "entry_and_rest",
    "independence",
    [n.iid(S, size), *_within],
    independent(S[i], _sums),
    "Sums over the other entries are functions of those entries alone.",
)
_sides = rest.have(independent(S[i], (S[1 : i - 1], S[i + 1 : size])))
_apart_too = rest.have(independent(S[i], _parts), by=_sides)
for _function, _sum, _part in zip((f, g), _sums, _parts, strict=True):
    _entries = lam(n.OMEGA, S)(outcome)
    rest.have(equal(_sum, _part), by=directly(use("omitted_term", f=_function, s=_entries), at=outcome))
rest.conclude(directly(use("copies_independent", U=S[i], **dict(zip("XYVW", (*_parts, *_sums), strict=True)))))

_ratio = n.density(P, Q)(x)


def _mean(body: Term, under: Term = Q) -> Term:
    return E[body, drawn(x, under)]


_above = indicator(_ratio > rho(x))
recognised = _lemma(
    "density_unique",
    "uniqueness of the density",
    [P << Q, forall(x, rho(x) >= 0), equal(_mean(rho(x)), 1), equal(_mean(_above, P), _mean(_above * rho(x)))],
    n.almost_surely(equal(_ratio, rho(x)), drawn(x, Q)),
    "Where the density is above ρ it would give more mass than ρ does; and the two have the same total.",
    FOLLAND,
)
_weighted = recognised.have(
    node("same", _mean(_above, P), _mean(_above * _ratio)), by=directly(use("change_of_measure", f=lam(x, _above), R=Q))
)
_mass = recognised.have(equal(_mean(_ratio), 1), by=directly("density_mass_dominated"))
_excess = _above * _ratio - _above * rho(x)
_none = recognised.have(equal(_mean(_excess), 0), by=[_weighted, _mass])
_small = recognised.have(
    n.almost_surely(equal(_excess, 0), drawn(x, Q)), by=directly(_none, use("expectation_zero", f=lam(x, _excess), P=Q))
)
_under = recognised.have(n.almost_surely(rho(x) - _ratio >= 0, drawn(x, Q)), by=_small)
_even = recognised.have(equal(_mean(rho(x) - _ratio), 0), by=_mass)
recognised.conclude(directly(_under, _even, use("expectation_zero", f=lam(x, rho(x) - _ratio), P=Q)))

R, ratio = n.distribution("Q", B), n.function("rho", A, B)
_copies, _law = drawn((x, y), P * R), law(U, V)
_exceeds = lam(x, lam(y, indicator(n.density(_law, P * R)(x, y) > ratio(x, y))))
information = _lemma(
    "information_of_density",
    "information as the divergence of a density",
    [
        equal(law(U), P),
        equal(law(V), R),
        finite(n.I(U, V)),
        forall((x, y), ratio(x, y) >= 0),
        equal(E[ratio(x, y), _copies], 1),
        equal(E[_exceeds(U, V)], E[_exceeds(x, y) * ratio(x, y), _copies]),
    ],
    equal(n.I(U, V), E[n.xlogx(ratio(x, y)), _copies]),
    "A function that reweights independent copies into the pair is the density of the joint law.",
    FOLLAND,
)
_dominated = information.have(_law << P * R, by=directly(use("information_dominated", X=U, Y=V)))
_pushed = information.have(
    equal(E[_exceeds(x, y), drawn((x, y), _law)], E[_exceeds(x, y) * ratio(x, y), _copies]),
    by=directly(use("pushforward", h=lam((x, y), _exceeds(x, y)), T=(U, V), P=BASE)),
)
_both = n.point("p", (P * R).sort.domain)
_agree = use("density_unique", P=_law, Q=P * R, rho=lam((x, y), ratio(x, y)))
(
    information.chain(n.I(U, V))
    .eq(KL(_law, P * R), by=directly(use("information_as_divergence", X=U, Y=V)))
    .eq(
        E[n.xlogx(n.density(_law, P * R)(x, y)), _copies],
        by=directly(_dominated, use("kl_definition", P=_law, Q=P * R)),
    )
    .eq(
        information.claim.args[1],
        by=directly(_dominated, _pushed, _agree, use("kl_definition", P=_law, Q=P * R), at=_both),
    )
)

test = _lemma(
    "density_event",
    "the range of an indicator",
    [],
    forall((x, y), finite(_exceeds(x, y)))
    & forall((x, y), _exceeds(x, y) >= 0)
    & forall((x, y), (0 <= _exceeds(x, y)) & (_exceeds(x, y) <= 1)),
    "A density is finite, so it can be compared with any function.",
    FOLLAND,
)

C = space("C")
N, T, mix = n.random("N", C), n.function("T", A), n.function("T", A, C)
reduced = _lemma(
    "processed_information",
    "data processing",
    [],
    n.I(T(U), V) <= n.I(V, U),
    "A function of a variable tells no more than the variable.",
)
blurred = _lemma(
    "processed_with_noise",
    "data processing",
    [independent((U, V), N)],
    n.I(mix(U, N), V) <= n.I(U, V),
    "Independent noise brings no news.",
)
mutual = _lemma(
    "symmetric_information",
    "the symmetry of mutual information",
    [],
    equal(n.I(U, V), n.I(V, U)),
    "Each variable tells as much of the other.",
)

sliced = _lemma(
    "summed_slice",
    "the definition of a slice",
    [],
    equal(summation(f(s[1:size][j]), (j, 1, size)), summation(f(s[j]), (j, 1, size))),
    "The sum reads only the entries that the slice keeps.",
)
sliced.conclude(directly(use("slice_entry", a=1, b=size, k=j, i=j), at=j))

terms = n.random_sequence("X")
_entries = (i, 1, size)
small = _lemma(
    "small_terms",
    "the triangle inequality",
    [size >= 1, forall(i, abs(E[terms[i]]) <= c, where=_within)],
    abs(E[-(summation(terms[i], _entries) / size)]) <= c,
    "An average is no larger in size than the largest of its terms.",
)
_real = small.have(forall(i, finite(E[terms[i]]), where=_within))
(
    small.chain(small.claim.args[0])
    .eq(abs(summation(E[terms[i]], _entries) / size), by=["linearity_family", _real])
    .le(summation(abs(E[terms[i]]), _entries) / size, by=["sum_triangle", _real])
    .le(c)
)
