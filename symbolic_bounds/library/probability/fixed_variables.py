"""Holding one of two independent variables fixed, such as one entry of a sample."""

from ...kernel.axioms.declaring import FOLLAND, KALLENBERG
from ...language import notation as n
from ...language.notation import E, drawn, equal, finite, forall, independent, lam, law, summation
from ...language.sorts import VALUE, space
from ...language.terms import BASE, Term, node
from ...language.theorems import use
from ..declaring import Lemma, directly

A, B = space("A"), space("B")
U, V, S, s = n.random("U", A), n.random("V", B), n.random_sequence("S", A), n.sequence("s", A)
P, x, y = n.distribution("P", A), n.point("x", A), n.point("y", B)
f, g, h = n.function("f", A), n.function("g", A), n.function("h", A, to=VALUE)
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
    "linearity of expectation (for a constant less a mean)",
    [finite(_raised)],
    finite(_lack) & equal(_raised, c - _lack),
    "A constant leaves the average.",
    FOLLAND,
)

_apart = E[pair(x, y), drawn((x, y), law(U) * law(V))]
_nested = E[E[pair(x, y), drawn(y, law(V))], drawn(x, law(U))]
frozen = _lemma(
    "frozen_variable",
    "independence (holding one variable fixed)",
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
    "independence (of two entries)",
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
    "independence (of copies)",
    [independent(U, _pair), *map(equal, _copy, _pair)],
    independent(U, _copy),
    "A change on a null set changes no law.",
)

_sums, _parts = ((form(f, S), form(g, S)) for form in (others, _both_sides))
rest = _lemma(
    "entry_and_rest",
    "independence (of an entry and the rest)",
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

sliced = _lemma(
    "summed_slice",
    "the definition of a slice (in a sum)",
    [],
    equal(summation(f(s[1:size][j]), (j, 1, size)), summation(f(s[j]), (j, 1, size))),
    "The sum reads only the entries that the slice keeps.",
)
sliced.conclude(directly(use("slice_entry", a=1, b=size, k=j, i=j), at=j))

terms = n.random_sequence("X")
_all = (i, 1, size)
small = _lemma(
    "small_terms",
    "the triangle inequality (for the mean of an average)",
    [size >= 1, forall(i, abs(E[terms[i]]) <= c, where=_within)],
    abs(E[-(summation(terms[i], _all) / size)]) <= c,
    "An average is no larger in size than the largest of its terms.",
)
_real = small.have(forall(i, finite(E[terms[i]]), where=_within))
(
    small.chain(small.claim.args[0])
    .eq(abs(summation(E[terms[i]], _all) / size), by=["linearity_family", _real])
    .le(summation(abs(E[terms[i]]), _all) / size, by=["sum_triangle", _real])
    .le(c)
)
