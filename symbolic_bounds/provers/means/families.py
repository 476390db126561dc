"""Means of sums, and sums of means. The square of a sum becomes a double sum, whose diagonal is taken apart."""

from ...kernel.proofs import Proof
from ...kernel.rules.linear import tested
from ...kernel.rules.means import MEANS, SUMS, coefficients
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import BASE, ONE, ZERO, Term, node
from ..core.binders import Binder
from ..core.building import assume, by_cases, by_logic, by_order, flipped, generalise, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..linear.equations import identity
from .probing import Links, Measure, by_probe, passed
from .reducing import Means, chained, like, nought, wholes
from .splitting import Splitter


def typical_index(context: Context, total: Term) -> Binder:
    return Binder(context, node("sum", total.args[0].with_args([ZERO]), *total.args[1:]))


def _at_index(means: Means, total: Term) -> tuple[Binder, Means]:
    """One typical index for each range, so that what is learnt of the terms is kept."""
    key = ("index", total.args[1:])
    if key not in means.context.memo:
        index = typical_index(means.context, total)
        means.context.memo[key] = index, means.within(index.context, index.point)
    index, inner = means.context.memo[key]
    index.catch_up()
    return index, inner


def _is_finite_range(total: Term) -> bool:
    return total.op in SUMS and total.args[2].op != "oo"


def finite_sum(means: Means, total: Term) -> Proof | None:
    if (known := means.context.by_sign(node("finite", total))) is not None:
        return known
    index, inner = _at_index(means, total)
    body, probe = index.at(total.args[0]), means.hole(total)
    for whole in wholes(body):
        inner.finite(whole) if whole.op in MEANS else finite_sum(inner, whole)
    scalar = tested(node("finite", total)).args[0](probe).args[0] if total.sort.is_matrix else total
    each = index.close(inner.finite(index.at(scalar.args[0])))
    proof = each and means.context.use(
        Cite.sum_finite, ROUTINE, each, u=scalar.args[0], m=total.args[1], n=total.args[2]
    )
    if proof and total.sort.is_matrix:
        proof = Proof("entrywise", node("finite", total), [generalise(probe, proof)])
    means.context.add(proof, derived=True)
    return proof


def _taken_in(means: Means, context: Context, form: Term, hole: Term, total: Term) -> Proof | None:
    """A form that is linear in a sum, as the sum of its values at the terms."""
    index = typical_index(context, total)
    term = index.at(total.args[0])
    whole = like(total, index.function(replace(form, {hole: term})))
    return Means(context, means.rules).combine(whole, index, form, {term: hole})


def _once(term: Term, total: Term, hole: Term) -> Term:
    """With the hole for one occurrence of the sum."""
    if term == total:
        return hole
    if term.op == "pow" and term.args[0] == total and term.args[1].op == "num" and term.args[1].data == 2:
        return total * hole
    first = next((k for k, arg in enumerate(term.args) if total in surface(arg)), None)
    return term.with_args(_once(arg, total, hole) if k == first else arg for k, arg in enumerate(term.args))


def _congruent(binder: Binder, equation: Proof) -> Proof | None:
    left, right = equation.conclusion.args
    everywhere = binder.close(by_order(node("same", left, right), equation))
    return everywhere and binder.compare("same", binder.function(left), binder.function(right), everywhere, ROUTINE)


def exchanged(means: Means, whole: Term) -> Proof | None:
    binder, body = means.opened(whole)
    totals = [part for part in surface(body) if _is_finite_range(part) and binder.point in part.args[0].free]
    if not totals or any(binder.point in end.free for end in totals[-1].args[1:]):
        return None
    if body != totals[-1]:
        hole = means.hole(totals[-1])
        form = _once(body, totals[-1], hole)
        is_linear = coefficients(form, [hole], affine=False) is not None
        inside = _taken_in(means, binder.context, form, hole, totals[-1]) if is_linear else None
        same = inside and identity(binder.context, node("eq", body, inside.conclusion.args[1]))
        return inside and same and means.same_function(whole, binder, inside.conclusion.args[0], same, flipped(inside))
    index, inner = _at_index(means, body)
    term = index.at(body.args[0])
    value = like(body, index.function(binder.of(term)))

    def argue(measure: Measure) -> Links:
        each = inner.finite(binder.of(term)) and passed(inner, measure, binder.of(term))
        finite = each and inner.finite_by(each, 1)
        surely = index.close(finite)
        if each is None or surely is None:
            return [None]
        functions = index.function(binder.function(measure(term)))
        ends = {"m": body.args[1], "n": body.args[2]}
        swapped = means.context.use(Cite.linearity_family, ROUTINE, surely, f=functions, **ends, P=whole.args[1])
        binder.catch_up()
        binder.context.prove(node("finite", body), ROUTINE)
        here = passed(Means(binder.context, means.rules), measure, body)
        return [here and _congruent(binder, here), swapped, _congruent(index, each), passed(means, measure, value)]

    return by_probe(means, whole, value, argue) if finite_sum(means, value) else None


def without_last(means: Means, total: Term) -> Proof | None:
    """A sum, as that of all its terms but the last, and the last."""
    context, (function, low, high) = means.context, total.args
    ends = {"m": low, "n": high, "j": context.tidy(high - 1)}
    shorter = total.with_args((function, low, ends["j"]))
    value = expand(shorter + function(high))

    def argue(measure: Measure) -> Links:
        point = context.fresh("i", INTEGER)
        split = context.use(Cite.sum_last, ROUTINE, u=bind(point, measure(function(point))), **ends)
        before = passed(means, measure, shorter)
        parts = identity(context, node("eq", measure(shorter) + measure(expand(function(high))), measure(value)))
        if split is None or before is None or parts is None:
            return [None]
        return [
            split,
            Proof("congruence", node("same", split.conclusion.args[1], parts.conclusion.args[0]), [before]),
            parts,
        ]

    return by_probe(means, total, value, argue)


def _other_indices(term: Term, index: Term) -> list[Term]:
    """Where one mean reads a sequence at the index and at another place."""
    found = []
    for whole in (each for each in wholes(term) if each.op in MEANS and each.args[1] == BASE):
        read = [part.args for part in whole.subterms() if part.op == "app" and part.args[0].loose]
        sequences = {sequence for sequence, at in read if at == index}
        found += [at for each, at in read if each in sequences and index not in at.free and not at.loose]
    return list(dict.fromkeys(found))


def _off_diagonal(inner: Means, term: Term, index: Term, other: Term) -> tuple[Term, Proof] | None:
    """A simpler value, with the proof that the term has it wherever the index is not the other one."""
    cases, found = [expand(index < other), expand(other < index)], []
    for case in cases:
        context = inner.context.assuming(case)
        value, links = inner.within(context, other).reduced(term)
        found.append((context, value, links))
        if not links or value == term:
            return None
    value, proofs = inner.context.tidy(found[0][1]), []
    claim = expand(node("eq", term - value, nought(term)))
    for context, own, links in found:
        same = identity(context, node("eq", own - value, nought(term)))
        if same is None:
            return None
        moved = Proof(
            "congruence",
            node("same", claim.args[0], same.conclusion.args[0]),
            [by_order(node("same", term, own), *links)],
        )
        proofs.append(by_logic(node("eq", index, other) | claim, chained(moved, same)))
    goal, level = proofs[0].conclusion, inner.context.assuming(~cases[0], ~cases[1])
    equal = level.prove(node("eq", index, other), OBVIOUS)
    if equal is None:
        return None
    return value, by_cases(cases[0], proofs[0], by_cases(cases[1], proofs[1], by_logic(goal, equal)))


def _single_term(means: Means, excess: Term, other: Term, elsewhere: Proof) -> Proof | None:
    """A sum whose terms vanish at every index but one."""
    index, inner = _at_index(means, excess)
    gap, alone = index.at(excess.args[0]), expand(excess.args[0](other))
    met, vanishing = elsewhere.conclusion.args
    for whole in wholes(alone):
        means.finite(whole)

    def argue(measure: Measure) -> Links:
        claim = met | node("eq", measure(gap), 0)
        vanishes = Proof("arithmetic", vanishing, [elsewhere, assume(expand(~met))], (0, "smt"))
        moved = Proof("congruence", node("same", measure(gap), measure(nought(gap))), [vanishes])
        zero = identity(inner.context, node("eq", measure(nought(gap)), 0))
        each = zero and index.close(by_cases(met, by_logic(claim, assume(met)), by_logic(claim, chained(moved, zero))))
        ends = {"m": excess.args[1], "n": excess.args[2], "j": other}
        return [each and means.context.use(Cite.sum_single, ROUTINE, each, u=index.function(measure(gap)), **ends)]

    return by_probe(means, excess, alone, argue)


def diagonal(means: Means, total: Term) -> Proof | None:
    """A sum whose terms are simpler at every index but one, as the sum of those and one correction."""
    if not _is_finite_range(total):
        return None
    index, inner = _at_index(means, total)
    term = index.at(total.args[0])
    for other in _other_indices(term, index.point):
        within = means.context.prove((total.args[1] <= other) & (other <= total.args[2]), OBVIOUS)
        if not within or (found := _off_diagonal(inner, term, index.point, other)) is None:
            continue
        value, elsewhere = found
        holes = {expand(part): means.hole(part) for part in (term - value, value)}
        excess, simpler = (like(total, index.function(part)) for part in holes)
        is_single = means.finite_by(means.learnt(_single_term(means, excess, other, elsewhere)))
        if is_single and value.op in ("zero", "num") and value == nought(value):
            gap = expand(term - value)
            return means.combine(total, index, holes[gap], {gap: holes[gap]})
        if is_single and finite_sum(means, simpler):
            means.learnt(summed(means, simpler))
            return means.combine(total, index, expand(node("add", *holes.values())), holes)
    return None


def summed(means: Means, total: Term) -> Proof | None:
    """Reduces the terms of a sum, and takes out what does not vary."""
    if not _is_finite_range(total):
        return None
    index, inner = _at_index(means, total)
    body = index.at(total.args[0])
    simpler, links = inner.reduced(body)
    splitter = Splitter(index, lambda part: index.point not in part.free, lambda _: True, affine=False)
    form = splitter.form(simpler)
    if splitter.holes == {body: form} or not all(finite_sum(means, index.of(core)) for core in splitter.holes):
        return None
    proof = means.combine(total, index, form, splitter.holes, *links)
    count = index.law("constant", c=ONE) if ONE in splitter.holes else None
    if proof is None or count is None:
        return proof
    value = proof.conclusion.args[1]
    counted = expand(replace(value, {index.of(ONE): count.conclusion.args[1]}))
    return chained(proof, Proof("congruence", node("same", value, counted), [count]))
