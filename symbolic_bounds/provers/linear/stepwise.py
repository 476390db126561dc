"""Induction from a bound on one step: "iterating", "unrolling", "summing over the rounds"."""

from ...kernel.proofs import Proof
from ...kernel.rules.logic import induction_cases
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import INTEGER
from ...language.terms import ONE, ZERO, Term, node
from ..analysis.folds import is_fold, peel, unfold
from ..analysis.induction import first_value, is_outside, recursive_sequences
from ..core.arithmetic import by_arithmetic
from ..core.building import discharge, generalise, modus_ponens, noted, restore, rewritten, surface
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from .equations import identity


def _last_index(context: Context, goal: Term) -> Term | None:
    """The n of a claim about `x[n]` and at most the first entries, or about a sum up to n."""
    entries = [part for part in goal.subterms() if part.op == "app" and part.sort.is_matrix]
    entries = [each for each in entries if each.args[0].sort.domain == INTEGER]
    recursive = recursive_sequences(context) if entries else set()
    indices = {each.args[1] for each in entries if each.args[0] in recursive and not each.loose}
    moving = [each for each in indices if each.free]
    if len(moving) != 1 or len(moving[0].free) != 1 or (name := next(iter(moving[0].free))).sort != INTEGER:
        return None
    folds = [part for part in surface(goal) if is_fold(part) or part.op == "matrix_sum"]
    is_plain = all(is_fold(each) and name not in each.args[0].free | each.args[1].free for each in folds)
    divisors = (part.args[1] for part in surface(goal) if part.op == "div")
    is_plain &= all(name not in each.free for each in divisors)  # as where a step size is tuned to the horizon
    is_plain &= goal.op == "eq" or all(part.op not in FUNCTIONS or part.op == "abs" for part in surface(goal))
    return name if is_plain and (len(indices) > 1 or is_outside(name, goal)) else None


def _opened(context: Context, goal: Term, before: Term | None) -> tuple[Term, list[Proof]]:
    """With the last term taken out of each sum that has grown since `before`, or else with its sums written out."""
    folds = [part for part in surface(goal) if is_fold(part)]
    if before is None:
        found = [unfold(context, each) for each in folds]
    else:
        pairs = zip(folds, (part for part in surface(before) if is_fold(part)), strict=False)
        found = [peel(context, new, old.args[2]) for new, old in pairs if new != old]
    equations = [each for each in found if each]
    return rewritten(goal, *equations), equations


def _gap(claim: Term) -> Term:
    return claim.args[1] - claim.args[0]


def _step(context: Context, before: Term, after: Term, ratio: Term) -> Proof | None:
    """The slack in the claim shrinks by no more than the ratio. That is shown without the induction hypothesis."""
    opened, equations = _opened(context, after, before)
    finite = context.prove_all((node("finite", side) for claim in (before, opened) for side in claim.args), ROUTINE)
    if finite is None:
        return None
    growth = expand(_gap(opened) - ratio * _gap(before))
    tidy = context.tidy(growth)
    (left, right), (new_left, new_right) = before.args, opened.args
    rest = context.tidy(new_right - ratio * right)
    is_plain = not equations and not any(part.sort.is_matrix for part in rest.subterms())  # as a text would state it
    bound = left if ratio == ONE else ratio * left
    stated = node(after.op, new_left, bound if rest == ZERO else bound + rest)
    link = context.prove(stated if is_plain else node(after.op, ZERO, tidy), SEARCH)
    same = link and identity(context, node("eq", growth, tidy))
    if link is None or same is None:
        return None
    inner = context.assuming(before)
    shown = by_arithmetic(inner, opened, ROUTINE, inner.known[before], link, same, *finite)
    return shown and discharge(before, restore(after, shown, *equations))


def _induction(context: Context, goal: Term, name: Term, start: Term) -> Proof | None:
    """Of the claim at each k up to the name, so that what is known of the rounds up to there still applies."""
    bases = [part.args[0] for part in surface(goal) if part.op == "pow" and name in part.args[1].free]
    ratio, k = bases[0] if bases else ONE, context.fresh(name.name, INTEGER)
    if name in ratio.free or not context.prove(ratio >= 0, SEARCH):
        return None
    first, before, after = (expand(replace(goal, {name: each})) for each in (start, k, k + 1))
    general = expand(node("forall", bind(k, node("implies", start <= k, node("implies", k <= name, before)))))
    opened, equations = _opened(context, first, None)
    base = context.child().prove(opened, SEARCH)
    step = base and _step(context.assuming(start <= k, k + 1 <= name), before, after, ratio)
    if base is None or step is None:
        return None
    supposed = expand((start <= k) & node("implies", k <= name, before))
    inner = context.assuming(supposed, k + 1 <= name)
    reached = inner.prove(k <= name, OBVIOUS)
    if reached is None:
        return None
    holds = modus_ponens(inner.known[supposed.args[1]], reached)
    step = modus_ponens(discharge(expand(start <= k), step), inner.known[supposed.args[0]])
    cases = [
        discharge(expand(start <= name), restore(first, base, *equations)),
        generalise(k, discharge(supposed, discharge(expand(k + 1 <= name), modus_ponens(step, holds)))),
    ]
    assert induction_cases(general, start) == tuple(case.conclusion for case in cases)
    whole = context.prove(node("integer", start), OBVIOUS)
    proof = whole and specialise(context, Proof("induction", general, [*cases, whole], (start,)), [name], ROUTINE)
    return proof and noted(proof, "induction", f"induction on {name.name.partition('#')[0]}")


def stepwise(context: Context, goal: Term, level: int) -> Proof | None:
    is_open = goal.op in ("le", "eq") and goal.args[0].sort.is_numeric and ("induction",) not in context.done
    name = (
        _last_index(context, goal) if is_open and not any(move[0] == "substituted" for move in context.done) else None
    )
    if name is None or (first := first_value(context, name)) is None or not context.first_time("stepwise", goal):
        return None
    has_root = any(part.op == "pow" and part.args[0] == name for part in surface(goal)) and goal.args[0].op == "norm"
    claim = expand(goal.args[0] ** 2 <= context.tidy(goal.args[1] ** 2)) if has_root else goal
    for start in dict.fromkeys((ZERO, first)) if first == ONE else (first,):
        with context.budget.share(350):
            if proof := _induction(context.child(("induction",)), claim, name, start):
                sign = context.prove(goal.args[1] >= 0, ROUTINE) if has_root else None
                return by_arithmetic(context, goal, ROUTINE, proof, sign) if sign else None if has_root else proof
    return None
