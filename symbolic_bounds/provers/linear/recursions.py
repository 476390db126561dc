"""Sequences of vectors and matrices under an update rule: what holds at every index, by induction."""

from collections.abc import Iterator

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import INTEGER
from ...language.terms import ONE, Term, node
from ..analysis.induction import first_value, induction, is_outside, recursive_sequences
from ..analysis.termwise import termwise
from ..binders.linearity import constant_bound, linearise
from ..core.applying import general_facts, hypothesis_instances
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import (
    combined,
    discharge,
    generalise,
    is_matrix_equation,
    is_order,
    leaves,
    operands,
    restore,
    rewritten,
    surface,
)
from ..core.context import ROUTINE, SEARCH, Context
from ..core.instantiation import instance_at
from ..core.matching import matches
from .equations import definitions
from .sight import Sight, about_entry, has_matrices


def _entries(context: Context, term: Term) -> list[Term]:
    """Those of the sequences of vectors or matrices that have an update rule."""
    found = [part for part in term.subterms() if part.op == "app" and part.sort.is_matrix]
    recursive = recursive_sequences(context) if found else ()
    return [entry for entry in found if entry.args[0] in recursive]


def _by_its_rule(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts in the value of the goal's one entry, and does not go further back."""
    entry = next(part for part in goal.subterms() if part.op == "app" and part.sort.is_square)
    equation = next(definitions(context, entry), None)
    return context.child(("further back",)).prove_by([equation], goal, level)


def _stays_definite(context: Context, first: Term) -> None:
    """A sequence that starts definite and only gains semidefinite terms, such as a Gram matrix, stays definite."""
    sequence, start = first.args
    n = context.fresh("t", INTEGER)
    for shape in ("pd", "psd"):
        later = context.assuming(start <= n)
        with context.budget.share(600):
            if proof := induction(later, expand(node(shape, sequence(n))), n, start, ROUTINE, _by_its_rule):
                context.add(generalise(n, discharge(start <= n, proof)))
                return


def about_sequences(context: Context, goal: Term, level: int) -> Proof | None:
    """Learns whether the square entries in a goal are definite, before anything else is asked of them."""
    entries = [part for part in goal.subterms() if part.op == "app" and part.sort.is_square]
    for entry in entries:
        is_new = ("induction",) not in context.done and context.first_time("sequence", entry.args[0])
        if is_new and _entries(context, entry):
            stated = (fact.args[0] for fact in list(context.known) if is_matrix_equation(fact))
            for first in [each for each in stated if each.args[:1] == entry.args[:1] and not each.args[1].free]:
                _stays_definite(context, first)
        if not entry.loose:
            about_entry(context, entry)
    return context.by_sign(goal) if entries else None


def at_each_index(sight: Sight) -> Iterator[Proof | None]:
    """What is known of every entry of a sequence of vectors, at the entries in sight."""
    entries = [part for part in sight.written if part.op == "app" and part.sort.is_matrix]
    for schema in general_facts(sight.context) if entries else ():
        if is_order(schema.claim) and [unknown.sort for unknown in schema.unknowns] == [INTEGER]:
            patterns = [part for part in surface(schema.claim) if part.op == "app" and schema.start.open_in(part)]
            found = (
                m for p in patterns for e in entries if p.args[0] == e.args[0] for m in matches(p, e, schema.start)
            )
            for match in {sight.context.tidy(match.values[schema.unknowns[0]]): match for match in found}.values():
                yield instance_at(schema, sight.context, match)


def _with_last_term(context: Context, goal: Term, total: Term) -> tuple[Term, Term] | None:
    """A bound on a sum by a potential at the first index has dropped that potential at the last."""
    firsts = {
        each: each.args[0](total.args[2] + 1) for each in _entries(context, goal) if each.args[1] == total.args[1]
    }
    parts = [part for part in operands("add", goal.args[1]) if not surface(part).isdisjoint(firsts)]
    last = expand(replace(combined("add", parts), firsts))
    return (node(goal.op, goal.args[0] + last, goal.args[1]), last) if parts and goal.op == "le" else None


def _within_range(context: Context, name: Term) -> Context:
    """Without facts such as a step size that is tuned to the horizon, which no induction could carry along."""
    inner = Context(context.search)
    inner.hints, inner.local = context.hints, context.local
    for fact, proof in context.known.items():
        if name not in fact.free or fact.op == "forall" or fact.free == {name}:
            inner.add(proof, derived=fact in context.derived)
    return inner


def unrolled(context: Context, goal: Term, level: int) -> Proof | None:
    """By induction on the name at which a sum ends, or on an index that stands alone."""
    is_open = ("induction",) not in context.done and is_order(goal)
    entries = _entries(context, goal) if is_open and all(part.op != "matrix_sum" for part in surface(goal)) else []
    totals = [part for part in surface(goal) if part.op == "sum"] if entries else []
    indices = {entry.args[1] for entry in entries if entry.args[1].free}
    names = {name for end in (*(total.args[2] for total in totals), *indices) for name in end.free}
    if len(names) != 1 or len(indices) > 1 or (name := names.pop()).sort != INTEGER:
        return None
    outside = [entry for entry in entries if not entry.loose]
    is_one_turn = not totals and all(entry.args[1].free for entry in entries) and not is_outside(name, goal)
    is_linear = all(part.op not in FUNCTIONS or set(outside).isdisjoint(surface(part)) for part in surface(goal))
    is_termwise = bool(totals) and goal.op != "eq" and (bool(indices) or len(outside) == len(entries))
    if (
        not outside
        or is_one_turn
        or is_termwise
        or not is_linear
        or any(move[0] == "substituted" for move in context.done)
    ):
        return None
    if (start := first_value(context, name)) is None or not context.first_time("update rule", goal):
        return None
    stronger = _with_last_term(context, goal, totals[0]) if totals and not indices else None
    with context.budget.share(1500):
        claim = goal if stronger is None else expand(stronger[0])
        parts = [found for total in totals if name in total.args[0].free and (found := linearise(context, total))]
        proof = induction(_within_range(context, name), rewritten(claim, *parts), name, start, SEARCH, Context.prove)
        proof = proof and restore(claim, proof, *parts)
        if proof is None or stronger is None:
            return proof
        dropped = context.prove(stronger[1] >= 0, SEARCH)
        return dropped and by_arithmetic(context, goal, ROUTINE, proof, dropped)
    return None


def round_by_round(context: Context, goal: Term, level: int) -> Proof | None:
    """Sums of vectors' products over one range are compared termwise, before any of them telescopes."""
    found = leaves(goal) if goal.op == "le" and any(part.sort.is_vector for part in goal.subterms()) else []
    if len(found) < 2 or any(leaf.op != "sum" or leaf.args[1:] != found[0].args[1:] for leaf in found):
        return None
    with context.budget.share(600):
        return termwise(context, goal, SEARCH) if context.first_time("round by round", goal) else None
    return None


def sums_of_bounded(sight: Sight) -> Iterator[Proof | None]:
    """A sum whose term has a known bound, or whose term's root has one."""
    context = sight.context
    for total in (leaf for leaf in leaves(sight.goal) if leaf.op == "sum"):
        binder = binder_at(context, total)
        body = binder.at(total.args[0])
        base, power = body.args if body.op == "pow" else (body, ONE)
        for proof in hypothesis_instances(binder.context, base <= 0) if has_matrices(body) else ():
            binder.context.add(proof)
        facts = (fact for fact in list(binder.context.known) if fact.op == "le" and fact.args[0] == base)
        for bound in [fact.args[1] for fact in facts if binder.point not in fact.args[1].free][:1]:
            yield constant_bound(binder, total, expand(bound**power), True, ROUTINE)
