"""Means that are equal by symmetry: independent copies change places, and fair signs are flipped or taken out."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from ...kernel.proofs import Proof
from ...language import notation
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import INTEGER, OUTCOME, REAL, sequence_sort
from ...language.terms import BASE, ONE, Term, node
from ..core.arithmetic import by_arithmetic, transitivity
from ..core.building import assume, by_order, congruence, discharge, generalise, is_order, leaves, restore, rewrite
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.instantiation import specialise
from ..core.logic import split
from . import masses
from .agreeing import agree, by_algebra, means_agree
from .comparing import sums_in
from .ghosts import packed, sample_sizes, unpacked, variables_in

_WORK, _MOST_MEANS = 2000, 4
_SIGN = expand(notation.sign_law())


def _law(value: Term, outcome: Term) -> Term:
    return expand(node("law", bind(outcome, value), BASE))


def _same_law(context: Context, first: Term, second: Term) -> Proof | None:
    return transitivity(context, node("eq", first, second), OBVIOUS) if first.sort == second.sort else None


def _by_sign_cases(context: Context, left: Term, right: Term, index: Term | None) -> Proof | None:
    """A term with a sign in it, against the same term with its two arguments in the order that the sign picks."""
    choice = next((part for part in right.subterms() if part.op == "ite" and part.sort.kind == "tuple"), None)
    if choice is None or choice.loose:
        return None
    test = choice.args[0]
    sign = test.args[1]

    def in_case(inner: Context) -> Proof | None:
        holds = test in inner.known
        value = inner.prove(node("eq", sign, expand(ONE if holds else -ONE)), ROUTINE)
        real = inner.prove(node("finite", test), OBVIOUS)
        if value is None or real is None:
            return None
        taken = Proof("branch", node("same", choice, choice.args[2 - holds]), [assume(test if holds else ~test), real])
        return inner.prove_by([value, taken], node("same", left, right), ROUTINE)

    context.describe(sign)
    return split(context, test, in_case)


class _Mean:
    """A mean, and what it reads."""

    def __init__(self, context: Context, leaf: Term) -> None:
        self.context, self.leaf, self.outcome = context, leaf, context.fresh("w", OUTCOME)
        self.body = expand(leaf.args[0](self.outcome))
        self.sizes = sample_sizes(context, self.outcome)
        read = variables_in(self.body, self.outcome)
        numbers = [each for each in read if each in self.sizes or each.sort.is_numeric]
        self.signs = [each for each in numbers if _same_law(context, self.law(each), _SIGN)]
        self.data = [each for each in read if each not in self.signs]
        counts = {self.sizes.get(each) for each in read}
        self.size = counts.pop() if len(counts) == 1 else None

    def law(self, variable: Term) -> Term:
        """For a sample, that of one entry."""
        return _law(variable(ONE) if variable in self.sizes else variable, self.outcome)

    def are_copies(self, first: Term, second: Term) -> bool:
        are_plain = all(each in self.sizes or each.sort.is_numeric for each in (first, second))
        return (
            are_plain
            and first != second
            and self.context.add(_same_law(self.context, self.law(first), self.law(second)))
        )

    def _about(self, name: Cite, body: Term, read: Sequence[Term], *shown: Proof, **samples: Term) -> Proof | None:
        """An instance of a fact about a function of the samples `read`, which must use only their entries 1..n."""
        context, i = self.context, self.context.fresh("i", INTEGER)
        a, b = (context.fresh(each, sequence_sort(packed([x(i) for x in read]).sort)) for each in "ab")
        entries = dict(zip(read, (bind(i, part) for part in unpacked(a(i), len(read))), strict=True))
        h = expand(bind(a, replace(body, entries)))
        if self.outcome in h.free or self.size is None:
            return None
        alike = expand(notation.forall(i, node("same", a(i), b(i)), where=[ONE <= i, i <= self.size]))

        def by_entry(inner: Context, left: Term, right: Term, index: Term | None) -> Proof | None:
            entry = None if index is None else specialise(inner, assume(alike), [index], OBVIOUS)
            is_all = entry and expand(replace(left, dict([entry.conclusion.args]))) == right  # type: ignore[list-item]
            return Proof("congruence", node("same", left, right), [entry]) if entry and is_all else None

        if (same := agree(context.child(), expand(h(a)), expand(h(b)), by_entry)) is None:
            return None
        local = generalise(a, generalise(b, discharge(alike, same)))
        values = {key: bind(self.outcome, value) for key, value in samples.items()}
        return context.use(name, ROUTINE, local, *shown, h=h, n=self.size, **values)

    def _without_signs(self) -> Proof | None:
        """Symmetrisation, backwards."""
        context, (R,), (S, T) = self.context, self.signs, self.data
        i = context.fresh("i", INTEGER)
        chosen = notation.if_else(R(i) > 0, (S(i), T(i)), (T(i), S(i)))
        plain = expand(replace(self.body, {R: bind(i, ONE)}))
        mixed = replace(plain, {each: bind(i, part) for each, part in zip((S, T), unpacked(chosen, 2), strict=True)})
        at_random = expand(node("E", bind(self.outcome, mixed), BASE))
        same = means_agree(context, self.leaf, at_random, _by_sign_cases)
        exists = same and context.prove(node("finite", self.leaf), ROUTINE)
        if same is None or exists is None:
            return None
        equal = self._about(Cite.symmetrisation, plain, (S, T), rewrite(exists, same), R=R, S=S, T=T)
        return equal and by_order(node("eq", self.leaf, equal.conclusion.args[1]), same, equal)

    def _sign_averaged(self) -> Proof | None:
        y, sign = self.context.fresh("y", REAL), self.signs[0]
        signed = bind(y, bind(self.outcome, replace(self.body, {sign: y})))
        return self.context.use(Cite.rademacher_average, ROUTINE, X=bind(self.outcome, sign), f=signed)

    def simpler(self) -> Proof | None:
        """The same mean with fewer signs in it."""
        if self.size is not None:
            is_ours = len(self.signs) == 1 and len(self.data) == 2 and self.are_copies(*self.data)
            return self._without_signs() if is_ours else None
        return self._sign_averaged() if self.signs and self.signs[0] not in self.sizes else None

    def _exchanged(self, first: Term, second: Term) -> Proof | None:
        context, both = self.context, node("tuple", first, second)
        p = context.fresh("p", both.sort)
        h = bind(p, replace(self.body, dict(zip(both.args, unpacked(p, 2), strict=True))))
        U, V = (bind(self.outcome, each) for each in both.args)
        if self.outcome in h.free or (laws := context.use(Cite.copies_exchangeable, ROUTINE, U=U, V=V)) is None:
            return None
        ways = [context.use(Cite.pushforward, ROUTINE, h=h, T=law.args[0], P=BASE) for law in laws.conclusion.args]
        if ways[0] is None or ways[1] is None:
            return None
        moved = congruence(ways[0].conclusion.args[0], laws)
        return by_order(node("same", self.leaf, ways[0].conclusion.args[1]), moved, ways[0], ways[1])

    def variants(self) -> Iterator[Proof | None]:
        """Equations between this mean and others that are no simpler."""
        read = [*self.signs, *self.data]
        if self.size is None:
            if len(read) == 2 and self.are_copies(*read):
                yield self._exchanged(*read)
            return
        if len(read) == 1 and self.signs:
            yield self._about(Cite.flipped_signs, self.body, read, R=read[0])
        elif len(read) == 2 and self.signs:
            yield self._about(Cite.flipped_signs_beside, self.body, read, R=read[0], T=read[1])
        samples = [each for each, size in self.sizes.items() if size == self.size]
        for others in permutations(samples, len(read)) if len(read) in (1, 2) else ():
            if list(others) != read and all(x == y or self.are_copies(x, y) for x, y in zip(read, others, strict=True)):
                names = {"S": others[0], "U": read[0]} | ({"T": others[1], "V": read[1]} if read[1:] else {})
                yield self._about(Cite.sample_copies if read[1:] else Cite.sample_copy, self.body, read, **names)


def _has_symmetry(context: Context) -> bool:
    laws = (fact for fact in context.search.hypotheses if fact.op == "eq" and fact.args[0].op == "law")
    return any(fact.args[1].op == "law" for fact in laws)


def _tied(context: Context, leaf: Term, others: list[Term], depth: int) -> Proof | None:
    """That a mean is one of the others, after at most this many symmetries."""
    for other in others:
        if (same := means_agree(context, leaf, other, by_algebra)) is not None:
            return same
    for equation in filter(None, _Mean(context, leaf).variants()) if depth else ():
        variant = equation.conclusion.args[equation.conclusion.args[0] == leaf]
        if (rest := _tied(context, variant, others, depth - 1)) is not None:
            return by_order(node("same", leaf, rest.conclusion.args[1]), equation, rest)
    return None


def _means(goal: Term) -> list[Term]:
    return [leaf for leaf in leaves(goal) if leaf.op == "E" and leaf.args[1] == BASE]


def by_symmetry(context: Context, goal: Term, level: int) -> Proof | None:
    found = _means(goal) if is_order(goal) and ("symmetry",) not in context.done and _has_symmetry(context) else []
    if not 1 < len(found) <= _MOST_MEANS:
        return None
    inner = context.child(("symmetry",))
    with context.budget.share(_WORK * level):
        equations, plain = [], goal
        for leaf in found:
            if (equation := _Mean(inner, leaf).simpler()) is not None:
                equations.append(equation)
                plain = expand(replace(plain, {leaf: equation.conclusion.args[1]}))
        means = _means(plain)
        is_simpler = bool(equations) and not any(_Mean(inner, leaf).signs for leaf in means)
        for place, leaf in enumerate(means[:-1]):
            if (equation := _tied(inner, leaf, means[place + 1 :], 2)) is not None:
                equations.append(equation)
                plain = expand(replace(plain, {leaf: equation.conclusion.args[1]}))
        proof = by_arithmetic(inner, plain, ROUTINE) if equations else None
        proof = proof or (inner.prove(plain, level) if is_simpler else None)
        goals = [goal]
        for equation in equations:
            goals.append(expand(replace(goals[-1], dict([equation.conclusion.args]))))  # type: ignore[list-item]
        for earlier, equation in reversed(list(zip(goals, equations, strict=False))):
            proof = proof and restore(earlier, proof, equation)
        return proof
    return None


def symmetric_law(context: Context, goal: Term, level: int) -> Proof | None:
    """The law of a fair sign's opposite, or of two copies in the other order."""
    for side in goal.args if goal.op == "eq" and goal.args[0].op == "law" and _has_symmetry(context) else ():
        outcome, inner = context.fresh("w", OUTCOME), context.child()
        value = expand(side.args[0](outcome)) if side.op == "law" and side.args[1] == BASE else side
        parts = [bind(outcome, part) for part in value.args]
        if value.op == "neg":
            inner.add(inner.use(Cite.rademacher_symmetric, ROUTINE, X=parts[0]))
        elif value.op == "tuple" and len(parts) == 2 and parts[0].sort == parts[1].sort:
            inner.add(inner.use(Cite.copies_exchangeable, ROUTINE, U=parts[0], V=parts[1]))
        if (proof := transitivity(inner, goal, level)) is not None:
            return proof
    return None


def by_khintchine(context: Context, goal: Term, level: int) -> Proof | None:
    """For the mean size of a multiple of a sum of fair signs."""
    found = _means(goal.args[0]) if goal.op in ("le", "lt") and masses.has_signs(context) else []
    if len(found) != 1 or ("khintchine",) in context.done:
        return None
    inner = context.child(("khintchine",))
    mean, i = _Mean(inner, found[0]), inner.fresh("i", INTEGER)
    totals = [total for total in sums_in(mean.body) if mean.outcome in total.free]
    if mean.body.op != "abs" or mean.data or len(mean.signs) != 1 or len(totals) != 1 or mean.size is None:
        return None
    weight = inner.tidy(totals[0].args[0](i) / mean.signs[0](i))
    if mean.outcome in weight.free or totals[0].args[1:] != (ONE, mean.size):
        return None
    with context.budget.share(_WORK):
        bound = inner.use(Cite.khintchine, ROUTINE, S=bind(mean.outcome, mean.signs[0]), n=mean.size, a=bind(i, weight))
        bare = expand(node("E", bind(mean.outcome, abs(totals[0])), BASE))
        same = bound and means_agree(inner, bound.conclusion.args[1].args[0], bare, by_algebra)
        if bound is None or same is None:
            return None
        inner.add(rewrite(bound, same))
        scaled = abs(replace(mean.body.args[0], {totals[0]: ONE})) * bare
        return (
            inner.prove_by([inner.prove(node("eq", found[0], scaled), level)], goal, level)
            if bare != found[0]
            else inner.prove(goal, level)
        )
    return None
