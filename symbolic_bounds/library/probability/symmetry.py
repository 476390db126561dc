"""Changes that leave a mean as it is: exchanging independent copies, and flipping or inserting fair signs."""

from ...kernel.axioms.declaring import BOUCHERON, KALLENBERG
from ...language import notation as n
from ...language.notation import E, Pr, drawn, equal, finite, forall, iid, independent, lam, law, rademacher
from ...language.sorts import INTEGER, OUTCOME, REAL, VALUE, Sort, sequence_sort, space, tuple_sort
from ...language.statements import Step
from ...language.terms import BASE, OMEGA, Term, TermLike, node, project
from ..arguing import Argument, Citable, lemma, same, use

A, B = space("A"), space("B")
U, V, W, sign = n.random("U", A), n.random("V", B), n.random("V", A), n.random("X")
(i, size), (t, y), w = n.integers("i n"), n.reals("t y"), n.point("w", OUTCOME)
x, z, pair = n.point("x", A), n.point("z", B), n.function("f", A, B, to=VALUE)
within = [node("le", 1, i), i <= size]


def each(claim: Term) -> Term:
    return forall(i, claim, where=within)


def there(value: TermLike) -> Term:
    return lam(OMEGA, value)(w)


@lemma(
    "frozen_mean",
    [independent(U, V), finite(E[pair(U, V)])],
    equal(E[pair(U, V)], E[E[pair(x, V)], drawn(x, law(U))]),
    "independence (holding one variable fixed, in a finite mean)",
    KALLENBERG,
    "Fix the value of U and average over V; then average over that value.",
)
def frozen_mean(proof: Argument) -> None:
    both, laws = lam((x, z), pair(x, z)), law(U) * law(V)
    apart, nested = node("E", both, laws), E[E[pair(x, z), drawn(z, law(V))], drawn(x, law(U))]
    joint = proof.have(equal(law(U, V), laws), "independence_law")
    moved = proof.have(same(E[pair(U, V)], apart), joint, use("law_transfer", U=(U, V), P=laws, h=both))
    exists = proof.infer(finite(apart), "rewrite", finite(E[pair(U, V)]), moved)
    split = proof.have(equal(apart, nested), exists, use("tonelli_swapped", f=both, P=law(U), Q=law(V)))
    back = proof.have(same(nested, proof.claim.args[1]), use("pushforward", h=lam(z, pair(x, z)), T=V, P=BASE), at=x)
    proof.infer(proof.claim, "order", moved, split, back)


low = n.function("g", A, to=VALUE)


@lemma(
    "ghost_sample",
    [independent(U, V), finite(E[pair(U, V)]), finite(E[low(U)]), forall(x, low(x) <= E[pair(x, V)])],
    E[low(U)] <= E[pair(U, V)],
    "averaging over a ghost sample",
    BOUCHERON,
    "What holds for each value of U, on average over an independent V, holds on average over both.",
)
def ghost_sample(proof: Argument) -> None:
    draw, inner = drawn(x, law(U)), lam(x, E[pair(x, V)])
    frozen = proof.have(equal(E[pair(U, V)], E[inner(x), draw]), "frozen_mean")
    moved = proof.have(same(E[low(x), draw], E[low(U)]), use("pushforward", h=low, T=U, P=BASE))
    exists = proof.infer(finite(E[low(x), draw]), "rewrite", finite(E[low(U)]), moved)
    surely = proof.have(n.almost_surely(low(x) <= inner(x), draw), proof.search(low(x) <= inner(x)), at=x)
    rule = use("expectation_monotone", f=low, g=inner, P=law(U))
    below = proof.have(E[low(x), draw] <= E[inner(x), draw], exists, frozen, surely, rule)
    proof.infer(proof.claim, "order", moved, below, frozen)


@lemma(
    "copies_exchangeable",
    [independent(U, W), equal(law(U), law(W))],
    equal(law(W, U), law(U, W)),
    "exchanging independent copies",
    KALLENBERG,
    "In either order, the pair has the product law.",
)
def copies_exchangeable(proof: Argument) -> None:
    one = proof.have(equal(law(U, W), law(U) * law(W)), use("independence_law", V=W))
    other = proof.have(equal(law(W, U), law(W) * law(U)), use("independence_law", U=W, V=U))
    laws = proof.infer(same(law(W) * law(U), law(U) * law(W)), "congruence", equal(law(U), law(W)))
    proof.infer(proof.claim, "order", one, other, laws)


@lemma(
    "rademacher_symmetric",
    [rademacher(sign)],
    equal(law(-sign), law(sign)),
    "the symmetry of a fair sign",
    BOUCHERON,
    "Either value is as likely as the other.",
)
def rademacher_symmetric(proof: Argument) -> None:
    coin, stated = n.sign_law(), equal(law(sign), n.sign_law())
    bit, plain, flipped = drawn(y, coin.args[1]), lam(y, n.indicator(y <= t)), lam(y, n.indicator(-y <= t))
    is_law = proof.infer(finite(coin), "rewrite", finite(law(sign)), stated)
    transfer = use("law_transfer", U=sign, P=coin, h=flipped)
    steps = [proof.have(same(Pr(-sign <= t), node("E", flipped, coin)), is_law, transfer)]
    for test in (plain, flipped):
        rule = use("pushforward", h=test, T=coin.args[0], P=coin.args[1])
        steps.append(proof.have(same(node("E", test, coin), E[test(2 * y - 1), bit]), rule))
    steps.append(proof.search(equal(E[flipped(2 * y - 1), bit], E[plain(2 * y - 1), bit])))
    agree = proof.infer(equal(Pr(-sign <= t), Pr(y <= t, drawn(y, coin))), "order", *steps)
    every = proof.have(forall(t, agree.claim), agree, at=t)
    fair = proof.have(equal(law(-sign), coin), is_law, every, use("distribution_function", X=-sign, P=coin))
    proof.infer(proof.claim, "order", fair, stated)


signed = n.function("f", REAL, OUTCOME)
plus, minus = signed(1, OMEGA), signed(-1, OMEGA)


@lemma(
    "rademacher_average",
    [rademacher(sign), independent(sign, (plus, minus)), finite(E[plus]), finite(E[minus])],
    equal(E[signed(sign, OMEGA)], (E[plus] + E[minus]) / 2),
    "averaging over a fair sign",
    BOUCHERON,
    "An independent sign takes each of its values half of the time.",
)
def rademacher_average(proof: Argument) -> None:
    first, second, value = n.random("Y"), n.random("Z"), signed(y, w)
    mixed = (1 + y) / 2 * there(plus) + (1 - y) / 2 * there(minus)
    ways = [proof.assuming(equal(y, c)).have(equal(value, signed(c, w))) for c in (1, -1)]
    either = proof.assuming(equal(y, 1) | equal(y, -1)).cases(equal(value, mixed), [equal(y, 1)], *ways)
    mixture = (1 + sign) / 2 * first + (1 - sign) / 2 * second
    apart = proof.assuming(independent(sign, (first, second)), finite(E[first]), finite(E[second]))
    halves = apart.search(equal(E[mixture], (E[first] + E[second]) / 2))
    mean = E[(1 + sign) / 2 * plus + (1 - sign) / 2 * minus]
    alike = proof.have(same(proof.claim.args[0], mean), "rademacher_values", use(either, y=there(sign)), at=w)
    proof.infer(proof.claim, "order", alike, proof.have(equal(mean, proof.claim.args[1]), use(halves, Y=plus, Z=minus)))


def statistic(of: Sort) -> Term:
    return n.function("h", sequence_sort(of), to=VALUE)


def _two(h: Term) -> tuple[Term, Term]:
    return n.point("a", h.sort.domain), n.point("b", h.sort.domain)


def local(h: Term) -> Term:
    """That a function of a sequence reads only the entries 1..n."""
    a, b = _two(h)
    return forall(a, forall(b, n.implies(each(same(a[i], b[i])), same(h(a), h(b)))))


def alike(proof: Argument, h: Term, ours: Term, theirs: Term, *by: Citable) -> Step:
    """That a local function has one mean on two random sequences, for reasons about their entries at i and w."""
    a, b = _two(h)
    first = proof.infer(local(h).args[0](a), "forall_elim", local(h), data=[a])
    rule = first.claim.args[0](b)
    shown = proof.infer(rule, "forall_elim", first, data=[b])
    agree = proof.assuming(rule.args[0]).through(rule.args[0], shown)
    entry = proof.assuming(*within).have(same(there(ours)[i], there(theirs)[i]), *by)
    entries = proof.have(each(entry.claim), entry, at=i)
    return proof.have(same(E[h(ours)], E[h(theirs)]), entries, use(agree, a=there(ours), b=there(theirs)), at=w)


def sliced(family: Term) -> Citable:
    return use("slice_entry", s=there(family), a=1, b=size, k=i)


S, T, signs = n.random_sequence("S", A), n.random_sequence("T", B), n.random_sequence("R")
F, on_B = n.function("F", INTEGER, A, to=B), statistic(B)
images = lam(i, F(i, S[i]))


@lemma(
    "entrywise_invariance",
    [size >= 1, iid(S, size), iid(T, size), each(equal(law(F(i, S[i])), law(T[1]))), local(on_B)],
    same(E[on_B(images)], E[on_B(T)]),
    "equality of laws, entry by entry",
    KALLENBERG,
    "The law of a sample is determined by that of its entries.",
)
def entrywise_invariance(proof: Argument) -> None:
    power, entries, steps = law(T[1]) ** size, n.sequence("a", B), []
    is_law = proof.have(finite(power), use("sample_law", P=law(T[1])))
    for family, rule in ((images, use("iid_images", Q=law(T[1]))), (T, use("iid_law", S=T))):
        known = proof.have(equal(law(family[1:size]), power), rule)
        transfer = use("law_transfer", U=family[1:size], h=on_B, P=power)
        steps.append(
            proof.have(same(E[on_B(family[1:size])], E[on_B(entries), drawn(entries, power)]), is_law, known, transfer)
        )
        steps.append(alike(proof, on_B, family[1:size], family, sliced(family)))
    proof.infer(proof.claim, "order", *steps)


def apart(first: Term, second: Term) -> list[Term]:
    return [iid(first, size), iid(second, size), independent(first[1:size], second[1:size])]


def zipped(first: Term, second: Term) -> Term:
    return lam(i, (first[i], second[i]))


@lemma(
    "sample_pair",
    [*apart(S, T), *within],
    independent(S[i], T[i]) & equal(law(S[i], T[i]), law(S[1]) * law(T[1])),
    "the law of one pair from two independent samples",
    KALLENBERG,
    "Entries of independent samples are independent.",
)
def sample_pair(proof: Argument) -> None:
    read = [proof.have(equal(each[i], each[1:size][i]), sliced(each), at=w) for each in (S, T)]
    parts = proof.have(independent(S[1:size][i], T[1:size][i]))
    silent = proof.search(equal(n.I(S[i], T[i]), 0), parts, *read)
    entries = proof.have(independent(S[i], T[i]), silent, use("independent_criterion", X=(S[i],), Y=(T[i],)))
    joint = proof.have(equal(law(S[i], T[i]), law(S[i]) * law(T[i])), entries, use("independence_law", U=S[i], V=T[i]))
    firsts = [proof.have(equal(law(each[i]), law(each[1])), use("iid_entry", S=each)) for each in (S, T)]
    proof.infer(proof.claim, "logic", entries, proof.infer(proof.claim.args[1], "rewrite", joint, *firsts))


def joint_law(proof: Argument, first: Term, second: Term, index: TermLike) -> Step:
    claim = equal(law(first[index], second[index]), law(first[1]) * law(second[1]))
    return proof.have(claim, use("sample_pair", S=first, T=second, i=index))


def by_entries(proof: Argument, claim: Term, h: Term, change: Term, ours: Term, theirs: Term, *steps: Step) -> Step:
    """The last step gives the law of the changed entry at i, and the others that both families are samples."""
    laws = proof.have(each(steps[-1].claim), steps[-1], at=i)
    return proof.have(claim, *steps[:-1], laws, use("entrywise_invariance", S=ours, T=theirs, F=change, h=h))


def paired(proof: Argument, first: Term, second: Term) -> Step:
    return proof.have(iid(zipped(first, second), size), use("iid_pairs", S=first, T=second))


S2, T2, on_A, on_pairs = n.random_sequence("U", A), n.random_sequence("V", B), statistic(A), statistic(tuple_sort(A, B))


@lemma(
    "sample_copy",
    [size >= 1, iid(S, size), iid(S2, size), equal(law(S[1]), law(S2[1])), local(on_A)],
    same(E[on_A(lam(i, S[i]))], E[on_A(S2)]),
    "replacing a sample by a copy",
    KALLENBERG,
    "Two samples from one law have one law.",
)
def sample_copy(proof: Argument) -> None:
    here = proof.assuming(*within)
    first = here.have(equal(law(S[i]), law(S[1])), "iid_entry")
    entry = here.infer(equal(law(S[i]), law(S2[1])), "order", first, equal(law(S[1]), law(S2[1])))
    by_entries(proof, proof.claim, on_A, lam(i, lam(x, x)), S, S2, entry)


copies = [equal(law(S[1]), law(S2[1])), equal(law(T[1]), law(T2[1]))]


@lemma(
    "sample_copies",
    [size >= 1, *apart(S, T), *apart(S2, T2), *copies, local(on_pairs)],
    same(E[on_pairs(zipped(S, T))], E[on_pairs(zipped(S2, T2))]),
    "replacing two independent samples by copies",
    KALLENBERG,
    "The joint law of independent samples is determined by the laws of their entries.",
)
def sample_copies(proof: Argument) -> None:
    ours, theirs = joint_law(proof, S, T, 1), joint_law(proof, S2, T2, 1)
    products = proof.infer(same(ours.claim.args[1], theirs.claim.args[1]), "congruence", *copies)
    laws = proof.infer(equal(ours.claim.args[0], theirs.claim.args[0]), "order", ours, theirs, products)
    rule = use("sample_copy", S=zipped(S, T), U=zipped(S2, T2), h=on_pairs)
    proof.have(proof.claim, paired(proof, S, T), paired(proof, S2, T2), laws, rule)


fair, negated = [size >= 1, iid(signs, size), rademacher(signs[1])], lam(i, -signs[i])
on_signs, on_signed = statistic(REAL), statistic(tuple_sort(REAL, B))


def flipped_entry(here: Argument) -> Step:
    first = here.have(equal(law(signs[i]), law(signs[1])), use("iid_entry", S=signs))
    coin = here.infer(equal(law(signs[i]), n.sign_law()), "order", first, equal(law(signs[1]), n.sign_law()))
    even = here.have(equal(law(-signs[i]), law(signs[i])), coin, use("rademacher_symmetric", X=signs[i]))
    return here.infer(equal(law(-signs[i]), law(signs[1])), "order", first, even)


@lemma(
    "flipped_signs",
    [*fair, local(on_signs)],
    same(E[on_signs(negated)], E[on_signs(signs)]),
    "the symmetry of fair signs",
    BOUCHERON,
    "The opposite signs are fair and independent too.",
)
def flipped_signs(proof: Argument) -> None:
    by_entries(proof, proof.claim, on_signs, lam(i, lam(y, -y)), signs, signs, flipped_entry(proof.assuming(*within)))


@lemma(
    "flipped_signs_beside",
    [size >= 1, rademacher(signs[1]), *apart(signs, T), local(on_signed)],
    same(E[on_signed(zipped(negated, T))], E[on_signed(zipped(signs, T))]),
    "the symmetry of fair signs (beside an independent sample)",
    BOUCHERON,
    "The opposite signs are fair, and independent of the sample, too.",
)
def flipped_signs_beside(proof: Argument) -> None:
    here, both = proof.assuming(*within), zipped(signs, T)
    entries = here.have(independent(signs[i], T[i]), use("sample_pair", S=signs))
    product = equal(law(-signs[i], T[i]), law(-signs[i]) * law(T[i]))
    joint = here.have(product, entries, use("independence_law", U=-signs[i], V=T[i]))
    data = here.have(equal(law(T[i]), law(T[1])), use("iid_entry", S=T))
    first = joint_law(proof, signs, T, 1)
    factors = here.infer(same(product.args[1], first.claim.args[1]), "congruence", flipped_entry(here), data)
    entry = here.infer(equal(product.args[0], first.claim.args[0]), "order", joint, factors, first)
    by_entries(proof, proof.claim, on_signed, lam(i, lam((y, z), (-y, z))), both, both, paired(proof, signs, T), entry)


ghost, on_twins, choices = n.random_sequence("T", A), statistic(tuple_sort(A, A)), n.sequence("c")
twins = [size >= 1, *apart(S, ghost), equal(law(S[1]), law(ghost[1])), local(on_twins)]
unswapped = E[on_twins(zipped(S, ghost))]


def swap(choice: Term, first: Term, second: Term) -> Term:
    return n.if_else(choice > 0, (first, second), (second, first))


def swapped(by: Term, first: Term, second: Term) -> Term:
    return lam(i, swap(by[i], first[i], second[i]))


@lemma(
    "fixed_swaps",
    twins,
    same(E[on_twins(swapped(choices, S, ghost))], unswapped),
    "exchanging some entries with their ghosts",
    BOUCHERON,
    "Each pair has the same law in either order, and the pairs are independent.",
)
def fixed_swaps(proof: Argument) -> None:
    here, both, p = proof.assuming(*within), zipped(S, ghost), n.point("p", tuple_sort(A, A))
    chosen, test = swap(choices[i], S[i], ghost[i]), choices[i] > 0
    facts = [here.have(equal(law(each[i]), law(each[1])), use("iid_entry", S=each)) for each in (S, ghost)]
    copy = here.infer(equal(law(S[i]), law(ghost[i])), "order", *facts, equal(law(S[1]), law(ghost[1])))
    entries = here.have(independent(S[i], ghost[i]), use("sample_pair", T=ghost))
    rule = use("copies_exchangeable", U=S[i], V=ghost[i])
    links = [here.have(equal(law(ghost[i], S[i]), law(S[i], ghost[i])), entries, copy, rule)]
    links += [joint_law(here, S, ghost, i), joint_law(proof, S, ghost, 1)]
    claim, ways = equal(law(chosen), law(S[1], ghost[1])), []
    for case, value in ((test, chosen.args[1]), (~test, chosen.args[2])):
        now, image = here.assuming(case), node("law", lam(p, p), law(value))
        taken = now.infer(same(there(chosen), there(value)), "branch", case, finite(test))
        family = zipped(S, ghost) if case is test else zipped(ghost, S)
        read = here.have(equal(there(family)[1:size][i], there(value)), sliced(family))
        alone = here.infer(equal(there(value), there(value)), "order", read)
        surely = now.have(equal(chosen, value), now.infer(equal(*taken.claim.args), "rewrite", alone, taken), at=w)
        laws = [
            now.have(equal(law(each), image), surely, use("image_of_law", V=each, U=value, T=lam(p, p)))
            for each in (chosen, value)
        ]
        ways.append(now.infer(claim, "order", *laws, *links))
    change = lam(i, lam(p, swap(choices[i], project(p, 0), project(p, 1))))
    by_entries(
        proof, proof.claim, on_twins, change, both, both, paired(proof, S, ghost), here.cases(claim, [test], *ways)
    )


at_random, samples = E[on_twins(swapped(signs, S, ghost))], (S[1:size], ghost[1:size])


@lemma(
    "symmetrisation",
    [*twins, independent(signs[1:size], samples), finite(at_random), finite(unswapped)],
    equal(at_random, unswapped),
    "symmetrisation",
    BOUCHERON,
    "Whichever entries the signs exchange with their ghosts, the law stays the same.",
)
def symmetrisation(proof: Argument) -> None:
    a, b, draw = n.sequence("a", A), n.sequence("b", A), drawn(choices, law(signs[1:size]))
    value, cuts = lam(choices, lam((a, b), on_twins(swapped(choices, a, b)))), (sliced(S), sliced(ghost))
    cut = alike(proof, on_twins, swapped(signs[1:size], *samples), swapped(signs, S, ghost), sliced(signs), *cuts)
    whole, inner = cut.claim.args[0], E[on_twins(swapped(choices, *samples))]
    exists = proof.infer(finite(whole), "rewrite", finite(at_random), cut)
    frozen = proof.have(equal(whole, E[inner, draw]), exists, use("frozen_mean", U=signs[1:size], V=samples, f=value))
    fixed = alike(proof, on_twins, swapped(choices, *samples), swapped(choices, S, ghost), *cuts)
    kept = proof.have(same(fixed.claim.args[1], unswapped), "fixed_swaps")
    flat = proof.have(
        same(E[inner, draw], E[unswapped, draw]), proof.infer(same(inner, unswapped), "order", fixed, kept), at=choices
    )
    rule = use("expectation_constant", c=unswapped, P=law(signs[1:size]))
    constant = proof.have(equal(E[unswapped, draw], unswapped), rule)
    proof.infer(proof.claim, "order", cut, frozen, flat, constant)
