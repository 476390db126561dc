"""Sums, products, maxima and minima over a range of integers, one term at a time."""

from collections.abc import Iterator
from itertools import pairwise

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators.sets import best_of
from ...language.sorts import INTEGER, REAL
from ...language.terms import Term, apply, node, number
from ..core.binders import Binder, binder_at
from ..core.building import by_order, is_transparent, leaves, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from .approach import identity, questions, tidy, value_of
from .evaluation import as_equation, is_explicit

FOLDS = {  # the facts on the shortest range, and on the last term
    "sum": (Cite.sum_base, Cite.sum_last),
    "product": (Cite.product_base, Cite.product_last),
    "max_over": (Cite.max_over_base, Cite.max_over_last),
    "min_over": (Cite.min_over_base, Cite.min_over_last),
}
ONE_TERM = {"sum": Cite.sum_term, "max_over": Cite.max_over_term, "min_over": Cite.min_over_term}
_ATTAINED = {"max_over": Cite.max_over_attained, "min_over": Cite.min_over_attained}
MAX_TERMS = 60
MAX_RATIONAL_TERMS = 400


def is_fold(term: Term) -> bool:
    return term.op in FOLDS and not direction(term.args[2])


def is_series(term: Term) -> bool:
    return term.op == "sum" and direction(term.args[2]) > 0


def names_of(leaf: Term) -> dict[str, Term]:
    """A leaf's parts, under the names that facts give them."""
    return dict(zip(("f", "a", "b") if leaf.op == "integral" else ("u", "m", "n"), leaf.args, strict=True))


def over(leaf: Term, low: Term, high: Term) -> Term:
    return expand(leaf.with_args((leaf.args[0], low, high)))


def term_at(leaf: Term, index: Term) -> Term:
    return expand(apply(leaf.args[0], index))


def typical(context: Context, leaf: Term) -> Binder:
    """A typical point of the range of an integral or of any fold."""
    return binder_at(context, leaf if leaf.op == "integral" else node("sum", *leaf.args))


def distance(context: Context, low: Term, high: Term) -> int | None:
    """`high - low`, when that is a known integer."""
    gap = None if direction(high) or direction(low) else poly.as_constant(context.normal_form(expand(high - low)))
    return None if gap is None or gap.denominator > 1 else int(gap)


def is_forwards(context: Context, leaf: Term) -> bool:
    """Whether an integral's ends are in strict order; if that is open, it is recorded as a question."""
    _, a, b = leaf.args
    if context.prove(a < b, ROUTINE):
        return True
    questions(context).append(expand(b <= a if context.prove(a <= b, ROUTINE) else a <= b))
    return False


def peel(context: Context, leaf: Term, shorter: Term | None = None) -> Proof | None:
    """The leaf is the same as the one that ends at `shorter`, one place earlier, joined with its last term."""
    shorter = tidy(context, leaf.args[2] - 1) if shorter is None else shorter
    return context.use(FOLDS[leaf.op][1], ROUTINE, **names_of(leaf), j=shorter)


def shortest(context: Context, leaf: Term) -> Proof | None:
    return context.use(FOLDS[leaf.op][0], OBVIOUS, **names_of(leaf))


def unfold(context: Context, leaf: Term, most: int = MAX_TERMS) -> Proof | None:
    """The leaf is the same as its terms written out."""
    low, high = leaf.args[1:]
    gap = distance(context, low, high)
    if gap is None or gap >= (most if leaf.free or most < MAX_TERMS else MAX_RATIONAL_TERMS):
        return None
    first = min(gap, -1) if leaf.op in ("sum", "product") else 0
    ends = [*(tidy(context, low + number(k)) for k in range(first, gap)), high]
    proof = shortest(context, over(leaf, low, ends[0]))
    for count, (before, end) in enumerate(pairwise(ends)):
        context.budget.spend(1)
        step = proof and peel(context.child(), over(leaf, low, end), before)
        if proof is None or step is None:
            return None
        joined = value_of(step).with_args((value_of(proof), value_of(step).args[1]))
        links = [step, Proof("congruence", node("same", value_of(step), joined), [proof])]
        folded = None if joined.free else tidy(context, joined)
        if folded is not None and folded.op == "num" and (short := identity(context.child(), joined, folded)):
            links.append(short)
        elif count > MAX_TERMS:
            return None
        proof = by_order(node("same", step.conclusion.args[0], value_of(links[-1])), *links)
    return proof


def written_out(context: Context, leaf: Term, level: int, most: int = MAX_TERMS) -> Proof | None:
    """The value of a fold whose range is empty or short."""
    if not is_explicit(leaf) and level < SEARCH:
        return None
    return as_equation(context, unfold(context, leaf, most if is_explicit(leaf) else 6) or shortest(context, leaf))


def extreme_value(context: Context, leaf: Term, level: int) -> Proof | None:
    return written_out(context, leaf, level) if is_fold(leaf) else None


def attained(context: Context, goal: Term, leaf: Term, level: int) -> Proof | None:
    """A goal about a maximum or a minimum, from the same goal about each of its terms."""
    name = context.fresh("y", REAL)
    holds = bind(name, expand(replace(goal, {leaf: name})))
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    each = binder.everywhere(node("finite", body) & apply(holds, body), level)
    return each and context.use(_ATTAINED[leaf.op], ROUTINE, each, C=holds, **names_of(leaf))


def describe_extreme(context: Context, leaf: Term) -> None:
    if best_of(leaf) is None and context.add(attained(context, node("finite", leaf), leaf, ROUTINE)):
        context.add(attained(context, leaf > 0, leaf, OBVIOUS) or attained(context, leaf >= 0, leaf, OBVIOUS))


def describe_product(context: Context, leaf: Term) -> None:
    if is_fold(leaf) and context.add(context.use(Cite.product_finite, ROUTINE, **names_of(leaf))):
        positive = context.use(Cite.product_positive, ROUTINE, **names_of(leaf))
        context.add(positive or context.use(Cite.product_nonnegative, ROUTINE, **names_of(leaf)))


def extreme_term(context: Context, goal: Term, level: int) -> Proof | None:
    extremes = [leaf for leaf in leaves(goal) if leaf.op in ("max_over", "min_over")] if is_transparent(goal) else []
    if goal.op == "eq" and len(extremes) > 1:  # no single term equals the other extreme
        return None
    # A maximum on the smaller side, or a minimum on the larger, is the one that must be opened.
    extremes.sort(key=lambda leaf: (leaf in leaves(goal.args[0])) != (leaf.op == "max_over"))
    for leaf in extremes[:2]:
        with context.budget.share(800 * level):
            if (proof := attained(context, goal, leaf, level)) is not None:
                return proof
    return None


def _indices(goal: Term, leaf: Term) -> list[Term]:
    """The indices that the goal mentions; failing those, the ends of a maximum's or minimum's range."""
    places = [part.args[1] for part in surface(goal) if part.op == "app" and part.args[0].sort.domain == INTEGER]
    places += [part for part in surface(goal) if part.op == "var" and part.sort == INTEGER and "#" in part.name]
    return list(dict.fromkeys(places or leaf.args[1:] * (leaf.op != "sum")))[:4]


def single_terms(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """One term against the maximum, the minimum, or a sum of non-negative terms."""
    for leaf in filter(is_fold, leaves(goal)):
        for index in _indices(goal, leaf) if leaf.op != "product" else ():
            if context.first_time("term", leaf, index):
                yield context.use(ONE_TERM[leaf.op], ROUTINE, **names_of(leaf), j=index)
