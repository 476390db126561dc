"""Names for elements that exist: a member of a set, one that meets a condition, one that attains a maximum."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.operators import sets
from ...language.sorts import INTEGER
from ...language.terms import ONE, ZERO, Term, apply, node
from ..analysis.folds import ONE_TERM, is_fold, names_of, typical
from ..binders.linearity import constant_bound
from ..core.arithmetic import by_arithmetic, relevant
from ..core.building import (
    assume,
    by_cases,
    by_logic,
    discharge,
    flipped,
    generalise,
    is_order,
    is_transparent,
    leaves,
    noted,
    restore,
    rewrite,
    rewritten,
    surface,
)
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.instantiation import specialise
from ..core.logic import bound_name, by_contradiction

_SOMEWHERE = {"max_over": Cite.max_over_somewhere, "min_over": Cite.min_over_somewhere}
_FIRST = {"max_over": Cite.argmax_attains, "min_over": Cite.argmin_attains}
_MOST_EXTREMES, _MOST_INDICES = 5, 7
AtWitness = Callable[[Context, Term, Term], Proof | None]  # where it is known, the witness, and what holds of it


@lru_cache(maxsize=1 << 12)
def membership(fact: Term) -> tuple[Term, Term] | None:
    """The value and the set of `x in S`."""
    spelt = sets.spelling(fact) if fact.op in ("le", "not") else None
    return (spelt.arguments[0], spelt.elements) if spelt and spelt.word == "in" and spelt.elements is not None else None


def with_witness(context: Context, denial: Proof, goal: Term, prove: AtWitness) -> Proof | None:
    """The goal, from `not forall(...)` and a proof of the goal at a point where the `forall` fails."""
    function = denial.conclusion.args[0].args[0]
    point = context.fresh(bound_name(function), function.sort.domain)
    body = expand(apply(function, point))
    *guards, failing = body.args if body.op == "implies" else (body,)
    fact = failing.args[0] if failing.op == "not" else ~failing
    if (proof := prove(context.assuming(*guards, fact), point, fact)) is None:
        return None
    absurd = by_logic(failing, proof, assume(~goal))
    holds = by_cases(fact, absurd, assume(failing)) if failing.op == "not" else by_contradiction(failing, absurd)
    every = generalise(point, discharge(guards[0], holds) if guards else holds)
    return by_contradiction(goal, by_logic(goal, every, denial))


def on_terms(context: Context, name: Cite, leaf: Term, **values: Term) -> Proof | None:
    """An instance of a fact about a fold whose terms are finite."""
    finite = typical(context, leaf).each_finite(leaf.args[0])
    return finite and context.use(name, OBVIOUS, finite, **names_of(leaf), **values)


def _put(context: Context, equation: Proof, goal: Term, level: int) -> Proof | None:
    """Puts an element of a listing for the value that equals it, in the goal and in what is known."""
    value, element = equation.conclusion.args
    context.add(equation, derived=True)
    for fact, proof in list(context.known.items()):
        is_about = value.free <= fact.free and value in fact.subterms() and element not in fact.subterms()
        if is_about and membership(fact) != (value, element.args[0]):
            context.add(rewrite(proof, equation), derived=fact in context.derived)
    return context.prove_by([equation], goal, level)


def _is_open(context: Context, fact: Term, goal: Term) -> bool:
    """Whether it says that something exists which has no name yet, and which may bear on the goal."""
    if fact in context.derived or ("witness", fact) in context.done:
        return False
    if fact.op == "eq":
        value, element = fact.args
        return value.op == "var" and element.op == "app" and sets.best_of(element.args[1]) is not None
    if (found := membership(fact)) is None:
        return fact.op == "not" and fact.args[0].op == "forall"
    value, elements = found
    is_listed = value.op == "app" and value.args[0] == elements
    return not is_listed and (value.free.isdisjoint(context.search.random_points) or value in goal.subterms())


def _is_sure_of_each(fact: Term, elements: Term) -> bool:
    """Matching finds no instance of what is almost sure of each element, since the goal is at a random point."""
    body = fact.args[0].args[0] if fact.op == "forall" and elements in fact.free else fact
    is_sure = (body.args[1] if body.op == "implies" else body).op == "ae"
    return body is not fact and is_sure and fact.args[0].sort.domain == elements.sort.domain


def by_members(context: Context, goal: Term, level: int) -> Proof | None:
    """Names the index of a value that lies in a set, or the element that a hypothesis says exists."""
    fact = next(
        (fact for fact in context.known if fact.op in ("le", "not", "eq") and _is_open(context, fact, goal)), None
    )
    if fact is None:
        return None
    outer = context.child(("witness", fact))
    if fact.op == "eq":
        outer.describe(fact)
        return _put(outer, outer.known[fact], goal, level)

    def at(inner: Context, index: Term, shown: Term) -> Proof | None:
        if (found := membership(fact)) is None:
            inner.describe(shown)
            return inner.prove(goal, level)
        for general, proof in list(inner.known.items()):
            if _is_sure_of_each(general, found[1]):
                inner.add(specialise(inner, proof, [index], OBVIOUS))
        test = shown.args[1].args[0] if fact.op == "le" else shown
        equation = inner.known.get(test) or by_arithmetic(inner, test, ROUTINE, inner.known[shown])
        return equation and _put(inner, equation, goal, level)

    denial = outer.known[fact] if fact.op == "not" else positive_somewhere(outer, fact.args[1])
    return denial and with_witness(outer, denial, goal, at)


def before_the_outcome(context: Context, goal: Term, level: int) -> Proof | None:
    """A fixed member is named before a random point is, where something is almost sure of each member."""
    stated = (fact for fact in context.known if fact.op in ("le", "not")) if goal.op == "ae" else ()
    members = (found for fact in stated if _is_open(context, fact, goal) and (found := membership(fact)))
    is_needed = any(_is_sure_of_each(fact, elements) for _, elements in members for fact in context.known)
    return by_members(context, goal, level) if is_needed else None


def positive_somewhere(context: Context, total: Term) -> Proof | None:
    """That not every term of a sum fails to be positive."""
    context.add(on_terms(context, Cite.sum_finite, total))
    return context.prove(total > 0, OBVIOUS) and on_terms(context, Cite.sum_somewhere, total)


def describe_choice(context: Context, leaf: Term) -> None:
    """The index of an `argmin` or an `argmax` is in range, and attains the extreme."""
    if (best := sets.best_of(leaf)) is not None:
        context.add(on_terms(context, _FIRST[best.op], best))


def _extremes(*terms: Term) -> list[Term]:
    return [leaf for leaf in leaves(*terms) if leaf.op in _SOMEWHERE and is_fold(leaf) and sets.best_of(leaf) is None]


def _indices(*terms: Term) -> list[Term]:
    parts = [part for term in terms for part in surface(term)]
    places = (part.args[1] for part in parts if part.op == "app" and part.args[0].sort.domain == INTEGER)
    return list(dict.fromkeys(places))


def is_within(context: Context, index: Term, leaf: Term) -> bool:
    ends = leaf.args[1] <= index, index <= leaf.args[2]
    if index.op == "var" and "#" in index.name:  # a point of the search's own, which came with its range
        return all(end in context.known for end in ends)
    return context.prove_all(ends, OBVIOUS) is not None


def _terms_against(context: Context, folds: list[Term], indices: list[Term]) -> Iterator[Proof | None]:
    for leaf in folds:
        for index in indices:
            if context.first_time("term", leaf, index) and is_within(context, index, leaf):
                if leaf.op != "sum":
                    yield on_terms(context, ONE_TERM[leaf.op], leaf, j=index)
                    continue
                binder = typical(context, leaf)
                if context.add(binder.everywhere(binder.at(leaf.args[0]) >= 0, OBVIOUS), derived=True):
                    yield on_terms(context, Cite.sum_term, leaf, j=index)


def _totals(context: Context) -> list[Term]:
    """The sums over a set that are known to equal a number."""
    stated = (fact.args for fact in context.known if fact.op == "eq" and fact not in context.derived)
    return [total for total, value in stated if total.op == "sum" and sets.is_size(total.args[2]) and value.op == "num"]


def describe_mass(context: Context, leaf: Term) -> None:
    """A mass is at most the total of which it is a term."""
    indices = _indices(leaf)
    for total in _totals(context) if indices and ("within a total",) not in context.done else ():
        for index in (index for index in indices if total.args[0](index) == leaf and is_within(context, index, total)):
            aside = context.child(("within a total",))
            if (below := aside.use(Cite.sum_term, OBVIOUS, **names_of(total), j=index)) is not None:
                value = next(
                    proof for fact, proof in context.known.items() if fact.op == "eq" and fact.args[0] == total
                )
                context.add(rewrite(below, value))


def _all_at_most(context: Context, total: Term, extreme: Term) -> Proof | None:
    """A sum is at most the number of its terms times their maximum, and at least that times their minimum."""
    binder = typical(context, total)
    binder.context.add(on_terms(binder.context, ONE_TERM[extreme.op], extreme, j=binder.point))
    bound = constant_bound(binder, total, extreme, extreme.op == "max_over", OBVIOUS)
    context.add(bound)
    return bound


def by_terms(context: Context, goal: Term, about: list[Term], points: list[Term]) -> Proof | None:
    """Arithmetic, once each fold in sight is compared with its terms at each index in sight."""
    indices = list(dict.fromkeys([*points, *_indices(goal, *about)]))[:_MOST_INDICES]
    facts = [goal, *about]
    for _ in range(2):
        folds = [*_extremes(*facts), *(leaf for leaf in leaves(*facts) if leaf.op == "sum" and is_fold(leaf))]
        learnt = [proof for proof in _terms_against(context, folds[:8], indices) if proof and context.add(proof)]
        facts += [proof.conclusion for proof in learnt]
    context.describe(*facts)
    for extreme in _extremes(goal, *about):
        if (total := node("sum", *extreme.args)) in (*_totals(context), *leaves(*facts)):
            _all_at_most(context, total, extreme)
    return by_arithmetic(context, goal, ROUTINE)


def by_extremes(context: Context, goal: Term, level: int) -> Proof | None:
    """Names an index at which each maximum or minimum is attained, and compares all of them at all such indices."""
    if not is_transparent(goal) or goal.op in ("finite", "defined", "same", "integer") or not leaves(goal):
        return None
    about = [proof.conclusion for proof in relevant(context, goal) if is_order(proof.conclusion)]
    found = _extremes(goal, *about)[:_MOST_EXTREMES]
    if not found and not (any(map(sets.is_size, goal.free)) and _indices(goal)):
        return None

    def named(inner: Context, rest: list[Term], points: list[Term], shown: list[Term]) -> Proof | None:
        if not rest:
            # Arithmetic cannot put equals for equals inside a function.
            buried = leaves(*(part for part in surface(goal) if part.op in ("exp", "log", "pow")))
            values = [flipped(inner.known[fact]) for fact in shown if fact.args[1] in buried]
            proof = by_terms(inner, rewritten(goal, *values), [*about, *shown], points)
            return proof and restore(goal, proof, *values) if values else proof
        if (denial := on_terms(inner, _SOMEWHERE[rest[0].op], rest[0])) is None:
            return named(inner, rest[1:], points, shown)

        def onwards(at: Context, index: Term, fact: Term) -> Proof | None:
            nested = [each for each in _extremes(fact.args[0]) if len(points) + len(rest) < _MOST_EXTREMES]
            return named(at, [*rest[1:], *nested], [*points, index], [*shown, fact])

        return with_witness(inner, denial, goal, onwards)

    with context.budget.share(400 * level):
        context.describe(*found)
        proof = named(context.child(), found, [], [])
        return proof and noted(proof, "extremes", "comparing terms where each extreme is attained") if found else proof
    return None


def positive_by_weights(context: Context, goal: Term, level: int) -> Proof | None:
    """A sum of non-negative terms is positive, if its terms are wherever those of a positive total are."""
    if goal.op != "lt" or goal.args[0] != ZERO or (leaf := goal.args[1]).op != "sum" or not is_fold(leaf):
        return None
    for total in [total for total in _totals(context) if total.args[1:] == leaf.args[1:]][:3]:
        denial = positive_somewhere(context, total) if total != leaf else None
        proof = denial and with_witness(context, denial, goal, lambda at, k, fact: by_terms(at, goal, [fact], [k]))
        if proof is not None:
            return proof
    return None


def existence(context: Context, goal: Term, level: int) -> Proof | None:
    """`exists`, at an element in sight; failing that, where the margin of a comparison is largest."""
    found = sets.quantified(goal.args[0]) if goal.op == "not" else None
    if found is None or found[0].args[0].op != "not":
        return None
    test, count = found[0].with_args(found[0].args[0].args), found[1]

    def at(inner: Context, index: Term, shown: Proof | None) -> Proof | None:
        denied = shown and specialise(inner, assume(goal.args[0]), [index], OBVIOUS)
        return shown and denied and by_cases(goal.args[0], by_logic(goal, shown, denied), assume(goal))

    for index in [*_indices(*(fact for fact in context.known if fact not in context.derived))[:4], ONE]:
        is_in = is_within(context, index, node("sum", test.with_args([ZERO]), ONE, count))
        if is_in and (proof := at(context, index, context.prove(test(index), ROUTINE))) is not None:
            return proof
    if test.args[0].op not in ("le", "lt"):
        return None
    margin = expand(node("max_over", test.with_args([test.args[0].args[1] - test.args[0].args[0]]), ONE, count))

    def largest(inner: Context, index: Term, attains: Term) -> Proof | None:
        total = node("sum", *margin.args)
        inner.describe(total, margin)
        summed = _all_at_most(inner, total, margin) and inner.prove(node(test.args[0].op, ZERO, total), level)
        return at(inner, index, summed and by_terms(inner, expand(test(index)), [attains, summed.conclusion], [index]))

    denial = on_terms(context, Cite.max_over_somewhere, margin)
    return denial and with_witness(context, denial, goal, largest)
