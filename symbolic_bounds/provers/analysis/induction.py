"""Induction on an integer name: as a reason that an author gives, and by itself for sums and products."""

from collections.abc import Iterator, Mapping

from ...kernel.proofs import Proof
from ...kernel.rules.logic import induction_cases
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.sorts import INTEGER
from ...language.terms import FALSE, ZERO, Term, conjunction, node
from ..binders.linearity import linearise
from ..core.arithmetic import by_arithmetic
from ..core.building import (
    by_logic,
    by_order,
    congruence,
    discharge,
    generalise,
    is_linear_algebra,
    is_order,
    leaves,
    modus_ponens,
    noted,
    restore,
    rewritten,
    surface,
)
from ..core.context import OBVIOUS, ROUTINE, Context, Method
from ..core.descent import monotone
from ..core.instantiation import specialise
from ..scalar.sampling import names_in
from .approach import chained, identity, tidy, value_of
from .evaluation import is_explicit
from .folds import distance, is_fold, peel, shortest, unfold
from .special import GAMMAS, as_gammas


def _stated_about(context: Context, name: Term) -> list[Term]:
    return [fact for fact, proof in context.known.items() if name in fact.free and _is_stated(proof)]


def _is_stated(proof: Proof) -> bool:
    return proof.rule == "assume" or (proof.rule == "logic" and any(p.rule == "assume" for p in proof.premises[:1]))


def first_value(context: Context, name: Term) -> Term | None:
    """The largest integer that the hypotheses put below the name."""
    bounds = [fact for fact in _stated_about(context, name) if fact.op in ("le", "lt") and is_order(fact)]
    candidates = []
    for fact in bounds:
        start = tidy(context, name - (fact.args[1] - fact.args[0]) + int(fact.op == "lt"))
        if name not in start.free and context.prove(node("integer", start), OBVIOUS):
            candidates.append(start)
    best = candidates[0] if candidates else None
    for start in candidates[1:]:
        best = start if best is None or context.prove(best <= start, OBVIOUS) else best
    return best


def _shortened(context: Context, leaf: Term, before: Term) -> Proof | None:
    """A fold in terms of one with a few terms fewer."""
    gap = distance(context, before.args[2], leaf.args[2])
    if leaf.args[:2] != before.args[:2] or gap is None or not 1 <= gap <= 3:
        return None
    step = peel(context, leaf, before.args[2] if gap == 1 else None)
    if step is None or gap == 1:
        return step
    rest = _shortened(context, value_of(step).args[0], before)
    return rest and chained("same", step, congruence(value_of(step), rest))


def _reductions(context: Context, goal: Term, known: Term) -> Iterator[Term]:
    """Claims without sums or products, any of which may lead from the induction hypothesis to the goal."""
    if not is_order(goal) or not is_order(known) or goal.op == "same":
        return
    growth = tidy(context, (goal.args[1] - goal.args[0]) - (known.args[1] - known.args[0]))
    if not any(side in leaves(growth) for side in known.args):
        yield node("le" if goal.op == "lt" else goal.op, ZERO, growth)
    for side, other in (known.args, known.args[::-1]):
        if is_fold(side) and side.op != "sum":
            yield expand(replace(goal, {side: other}))


def _gammas(term: Term) -> list[Term]:
    return [part for part in surface(term) if part.op in GAMMAS and part.free]


def _by_ratios(context: Context, goal: Term, known: Term, level: int) -> Proof | None:
    """Compares the factors by which the two sides grow from k to k + 1, in which factorials cancel."""
    if goal.op not in ("le", "lt") or known not in context.known or not _gammas(goal) or leaves(goal):
        return None
    if not context.prove_all((side > 0 for side in (*known.args, *goal.args)), ROUTINE):
        return None
    ratios = [tidy(context, after / before) for before, after in zip(known.args, goal.args, strict=True)]
    if any(map(_gammas, ratios)):
        return None
    products = [expand(before * ratio) for before, ratio in zip(known.args, ratios, strict=True)]
    sides = [same for pair in zip(goal.args, products, strict=True) if (same := identity(context, *pair))]
    if len(sides) < 2 or not context.prove(ratios[0] <= ratios[1], level):
        return None
    grown = monotone(context, node(goal.op, *products), ROUTINE)
    return grown and by_order(goal, grown, *sides)


def _step(context: Context, goal: Term, known: Term, level: int, then: Method) -> Proof | None:
    equations = []
    for leaf in filter(is_fold, leaves(goal)):
        earlier = (_shortened(context, leaf, other) for other in leaves(known) if other.op == leaf.op)
        equations += [equation for equation in earlier if equation is not None][:1]
    opened = rewritten(goal, *equations)
    if any(equation.conclusion.args[0] in leaves(opened) for equation in equations):  # a last term holds a running sum
        proof = _step(context, opened, known, level, then)
        return proof and restore(goal, proof, *equations)
    context.describe(opened, known)
    proof = _by_ratios(context, opened, known, level) or context.prove(opened, ROUTINE)
    for claim in _reductions(context, opened, known) if proof is None else ():
        with context.budget.share(700 * level):
            link = context.prove(claim, level)
            if link and (proof := by_arithmetic(context, opened, level, link)):
                break
    proof = proof or then(context, opened, level)
    return proof and restore(goal, proof, *equations)


def _base(context: Context, goal: Term, level: int, then: Method) -> Proof | None:
    if (absurd := context.prove(FALSE, OBVIOUS)) is not None:
        return by_logic(goal, absurd)
    equations = [found for leaf in leaves(goal) if is_fold(leaf) and (found := unfold(context, leaf))]
    if not equations and not context.prove(goal, ROUTINE):
        shorter = (shortest(context, leaf) or peel(context, leaf) for leaf in leaves(goal) if is_fold(leaf))
        equations = [equation for equation in shorter if equation is not None]
    opened = rewritten(goal, *equations)
    places = [part.args[1] for part in surface(opened) if part.op == "app" and part.args[1].sort.is_numeric]
    places += [part.args[2] for part in surface(opened) if is_fold(part)]
    tidied = [same for p in places if tidy(context, p) != p and (same := identity(context, p, tidy(context, p)))]
    proof = then(context, rewritten(opened, *tidied), level)
    return proof and restore(goal, restore(opened, proof, *tidied), *equations)


def _without(context: Context, name: Term) -> Context:
    """A context without the facts that mention the name, which would only slow the base case and the step."""
    inner = Context(context.search)
    inner.hints, inner.local = context.hints, context.local
    inner.done.add(("induction",))
    for fact, proof in context.known.items():
        if name not in fact.free:
            inner.add(proof, derived=fact in context.derived)
    return inner


def induction(context: Context, goal: Term, name: Term, start: Term, level: int, then: Method) -> Proof | None:
    """The hypotheses that mention the name become conditions of the claim that is carried along."""
    stated = _stated_about(context, name)
    claim = bind(name, node("implies", conjunction(stated), goal))
    k = context.fresh(name.name, INTEGER)
    general = expand(node("forall", bind(k, node("implies", start <= k, claim(k)))))
    outer = _without(context, name)
    conditions, first = expand(claim(start)).args
    base = _base(outer.assuming(conditions), first, level, then)
    if base is None:
        return None
    before, after = expand(claim(k)), expand(claim(k + 1))
    supposed = expand((start <= k) & before)
    inner = outer.assuming(supposed, after.args[0])
    if (holds := inner.prove(before.args[0], ROUTINE)) is not None:
        inner.add(modus_ponens(inner.known[before], holds))
    step = _step(inner, after.args[1], before.args[1], level, then)
    whole = step and context.prove(node("integer", start), ROUTINE)
    if step is None or whole is None:
        return None
    cases = [discharge(conditions, base), generalise(k, discharge(supposed, discharge(after.args[0], step)))]
    assert induction_cases(general, start) == tuple(case.conclusion for case in cases)
    proof = specialise(context, Proof("induction", general, [*cases, whole], (start,)), [name], ROUTINE)
    return proof and noted(proof, "induction", f"induction on {name.name.partition('#')[0]}")


def tactic(values: Mapping[str, Term], then: Method) -> Method:
    name = values.get("on")
    if name is None or name.op != "var" or name.sort != INTEGER:
        raise InputError("the reason `induction` needs an integer name for `on`")

    def run(context: Context, goal: Term, level: int) -> Proof | None:
        start = expand(values["start"]) if "start" in values else first_value(context, name)
        return None if start is None or name in start.free else induction(context, goal, name, start, level, then)

    return run


def by_induction(context: Context, goal: Term, level: int) -> Proof | None:
    """On the name at which a sum or a product ends."""
    found = leaves(goal) if is_order(goal) and ("induction",) not in context.done else []
    folds = [leaf for leaf in found if is_fold(leaf) and is_explicit(leaf, sequences=True)]
    if not folds or any(leaf.op != "app" and leaf not in folds and not is_linear_algebra(leaf) for leaf in found):
        return None
    names = sorted((name for leaf in folds for name in leaf.args[2].free if name.sort == INTEGER), key=lambda n: n.name)
    for name in list(dict.fromkeys(names))[:2]:
        varying = [leaf for leaf in folds if name in leaf.args[0].free]
        equations = [equation for leaf in varying if (equation := linearise(context, leaf))]
        plain = rewritten(goal, *equations)
        start = first_value(context, name)
        if start is None or any(
            name in leaf.args[0].free | leaf.args[1].free for leaf in filter(is_fold, leaves(plain))
        ):
            continue
        with context.budget.share(1200 * level):
            if (proof := induction(context, plain, name, start, level, Context.prove)) is not None:
                return restore(goal, proof, *equations)
    return None


def by_recurrence(context: Context, goal: Term, level: int) -> Proof | None:
    """On an integer name under a factorial or a binomial coefficient, a lower index first."""
    gammas = _gammas(goal) if goal.op in ("le", "lt") and ("induction",) not in context.done else []
    names = [name for part in gammas for arg in part.args[::-1] for name in names_in(arg) if name.sort == INTEGER]
    if not names or leaves(goal):
        return None
    equations = as_gammas(context, goal)
    plain = rewritten(goal, *equations)
    for name in list(dict.fromkeys(names))[:2]:
        with context.budget.share(500 * level):
            start = first_value(context, name)
            if start is not None and (proof := induction(context, plain, name, start, level, _routinely)):
                return restore(goal, proof, *equations)
    return None


def _routinely(context: Context, goal: Term, level: int) -> Proof | None:
    with context.budget.share(200):
        return context.prove(goal, level)
    return None


def _entries(term: Term) -> list[Term]:
    return [part for part in term.subterms() if part.op == "app" and part.args[0].sort.domain == INTEGER]


def recursive_sequences(context: Context) -> set[Term]:
    """The sequences of which a general fact compares two entries."""
    found = set()
    for fact in (each for each in context.known if each.op == "forall" and each not in context.derived):
        sequences = [entry.args[0] for entry in _entries(fact) if entry.args[1].loose]
        found |= {each for each in sequences if sequences.count(each) > 1}
    return found


def is_outside(name: Term, term: Term) -> bool:
    """Whether it occurs other than in an index."""
    return term == name or (term.op != "app" and name in term.free and any(is_outside(name, arg) for arg in term.args))


def unrolled(context: Context, goal: Term, level: int) -> Proof | None:
    """On the index of `x[n]`, where a hypothesis ties each entry of `x` to the one before."""
    entries = _entries(goal) if is_order(goal) and ("induction",) not in context.done and not context.local else []
    recursive = recursive_sequences(context) if entries else set()
    indices = {entry.args[1] for entry in entries if entry.args[0] in recursive}
    names = {name for index in indices for name in index.free if name.sort == INTEGER}
    # Other claims are about one turn of the recursion, which needs no induction.
    is_anchored = any(not (index.free or index.loose) for index in indices)
    lone = (name for name in names if sum(name in index.free for index in indices) == 1)
    for name in sorted((each for each in lone if is_anchored or is_outside(each, goal)), key=lambda each: each.name)[
        :2
    ]:
        start = first_value(context, name)
        if start is not None and context.first_time("unrolled", goal, name):
            with context.budget.share(400):
                if (proof := induction(context, goal, name, start, level, _routinely)) is not None:
                    return proof
    return None
