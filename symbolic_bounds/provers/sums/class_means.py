"""Means of maxima and suprema over a class: when they are finite, and Jensen's inequality for them."""

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import INFINITY, ONE, ZERO, Term, node
from ..analysis.folds import is_fold, names_of, typical
from ..binders.linearity import constant_bound
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, binder_at
from ..core.building import by_logic, by_order, generalise, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..core.descent import extremum_at, extremum_bound
from ..core.instantiation import specialise
from .agreeing import is_supremum
from .comparing import sums_in
from .normalising import simplified
from .witnesses import on_terms

_WORK = 1500


def _family(context: Context, mean: Term) -> Term:
    """The terms of the extreme under a mean, as a function of their index and then of the point."""
    point = context.fresh("x", mean.args[1].sort.domain)
    terms = expand(mean.args[0](point)).args[0]
    index = context.fresh("k", terms.sort.domain)
    return expand(bind(index, bind(point, terms(index))))


def _body(mean: Term) -> Term:
    return mean.args[0].args[0] if mean.op == "E" and mean.args[0].op == "lam" else mean


def _stated_size(context: Context, leaf: Term, varying: frozenset[Term]) -> Term | None:
    context.describe(leaf)
    facts = [fact.args for fact in context.known if fact.op in ("le", "lt")]
    sizes = [high for low, high in facts if low == abs(leaf) and varying.isdisjoint(high.free)]
    lows = [low for low, high in facts if high == leaf and varying.isdisjoint(low.free) and low != expand(-INFINITY)]
    highs = [high for low, high in facts if low == leaf and varying.isdisjoint(high.free) and high != INFINITY]
    return sizes[0] if sizes else context.tidy(abs(lows[0]) + abs(highs[0])) if lows and highs else None


def _size(context: Context, term: Term, varying: frozenset[Term]) -> Term | None:
    """A constant that bounds the term in size. The same is learnt of each sum, mean and supremum in it."""
    if varying.isdisjoint(term.free):
        return abs(term)
    if term.op in ("neg", "abs") or (term.op == "div" and varying.isdisjoint(term.args[1].free)):
        size = _size(context, term.args[0], varying)
        return size / abs(term.args[1]) if size is not None and term.op == "div" else size
    if term.op in ("add", "mul"):
        first, second = (_size(context, part, varying) for part in term.args)
        return None if first is None or second is None else node(term.op, first, second)
    if term.op == "indicator":
        return ONE
    if is_supremum(term):
        point, inner = context.fresh("t", REAL), context.child()
        value = expand(term.args[0](point))
        if (size := _size(inner, value, varying | {point})) is None:
            return None
        size = context.tidy(size)
        each = inner.prove_all((value <= size, -size <= value), ROUTINE)
        if each is None:
            return None
        above, below = (generalise(point, proof) for proof in each)
        context.add(above)
        context.add(extremum_bound(context, term, size, ROUTINE))
        low, value_at = specialise(context, below, [ZERO], ROUTINE), extremum_at(context, term, ZERO)
        context.add(low and value_at and by_order(expand(-size <= term), low, value_at))
        return size
    if term.op != "E" and term not in sums_in(term):
        return _stated_size(context, term, varying)
    binder = binder_at(context, term)
    if (size := _size(binder.context, binder.at(term.args[0]), varying | {binder.point})) is None:
        return None
    size = context.tidy(size)
    ends = [constant_bound(binder, term, end, end is size, ROUTINE) for end in (expand(-size), size)]
    return abs(ends[1].conclusion.args[1]) if all(map(context.add, ends)) and ends[1] else None


def _bounded(context: Context, mean: Term) -> Proof | None:
    """A supremum over an infinite class is integrable if its terms are bounded."""
    binder = binder_at(context, mean)
    body = binder.at(mean.args[0])
    size = _size(binder.context, body, frozenset([binder.point]))
    if size is None or (below := binder.everywhere(abs(body) <= size, ROUTINE)) is None:
        return None
    return context.use(
        Cite.dominated_integrable, ROUTINE, below, f=mean.args[0], g=binder.function(size), P=mean.args[1]
    )


def finite_extreme(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or (mean := goal.args[0]).op != "E":
        return None
    if is_supremum(_body(mean)):
        with context.budget.share(_WORK):
            return _bounded(context, mean)
        return None
    if _body(mean).op != "max_over" or any(end.loose for end in _body(mean).args[1:]):
        return None
    low, high = _body(mean).args[1:]
    return context.use(Cite.max_integrable, ROUTINE, f=_family(context, mean), m=low, n=high, P=mean.args[1])


def _is_extreme(term: Term) -> bool:
    return is_supremum(term) or (term.op == "max_over" and is_fold(term))


def _member(context: Context, extreme: Term) -> tuple[Binder | None, Context, Term]:
    """Any one member of a class: the binder if the class is finite, what is known there, and the member's index."""
    if is_supremum(extreme):
        return None, context.child(), context.fresh("t", REAL)
    binder = typical(context.child(), extreme)
    return binder, binder.context, binder.point


def _below_mean(context: Context, goal: Term, level: int) -> Proof | None:
    """The sums under the mean are first split, so that their fixed terms leave it. A size goes by Jensen's bound."""
    low, mean = goal.args
    binder = binder_at(context, mean)
    body = binder.at(mean.args[0])
    if low.op == body.op == "abs":
        signed = binder.of(body.args[0])
        equal = _below_mean(context, node("eq", low.args[0], signed), level)
        jensen = equal and context.use(Cite.jensen_abs, ROUTINE, f=signed.args[0], P=mean.args[1])
        if equal and jensen:
            return by_order(goal, Proof("congruence", node("same", low, abs(signed)), [equal]), jensen)
    split = simplified(binder.context, body)
    moved = split and binder.rewritten(mean, split)
    return context.prove_by([moved], goal, level) if moved else context.prove(goal, level)


def extreme_below_mean(context: Context, goal: Term, level: int) -> Proof | None:
    """A maximum against the mean of a maximum over the same class, term by term."""
    if goal.op != "le" or goal.args[1].op != "E":
        return None
    extreme, mean = goal.args
    if (extreme.op, extreme.args[1:]) != (_body(mean).op, _body(mean).args[1:]):
        return None
    if not _is_extreme(extreme):
        return None
    family, law = _family(context, mean), mean.args[1]
    binder, inner, point = _member(context, extreme)
    with context.budget.share(_WORK * level):
        if context.prove(node("finite", mean), ROUTINE) is None:
            return None
        each = _below_mean(inner, expand(extreme.args[0](point) <= node("E", family(point), law)), level)
        if (every := binder.close(each) if binder else each and generalise(point, each)) is None:
            return None
        values = names_of(extreme) if binder else {"u": extreme.args[0]}
        return context.use(
            Cite.max_below_mean if binder else Cite.sup_below_mean, ROUTINE, every, **values, f=family, P=law
        )
    return None


def member_by_member(context: Context, goal: Term, level: int) -> Proof | None:
    """An extreme against others over the same class, by the same comparison for one member."""
    if goal.op != "le" or not _is_extreme(top := goal.args[0]):
        return None
    others = [leaf for leaf in leaves(goal.args[1]) if (leaf.op, leaf.args[1:]) == (top.op, top.args[1:])]
    if not others or not any(part.op == "sum" for part in top.subterms()):
        return None
    binder, inner, point = _member(context, top)
    ours, theirs = expand(top.args[0](point)), {leaf: expand(leaf.args[0](point)) for leaf in others}
    with context.budget.share(_WORK):
        if inner.prove(ours <= replace(goal.args[1], theirs), level) is None:
            return None
        for leaf in others:
            inner.add(on_terms(inner, Cite.max_over_term, leaf, j=point) if binder else extremum_at(inner, leaf, point))
        if (each := by_arithmetic(inner, ours <= goal.args[1], ROUTINE)) is None:
            return None
        if binder is None:
            context.add(generalise(point, each))
            return extremum_bound(context, top, goal.args[1], ROUTINE)
        y = context.fresh("y", REAL)
        real = inner.prove(node("finite", ours), ROUTINE)
        every = real and binder.close(by_logic(real.conclusion & each.conclusion, real, each))
        return every and context.use(
            Cite.max_over_attained, ROUTINE, every, **names_of(top), C=bind(y, y <= goal.args[1])
        )
    return None
