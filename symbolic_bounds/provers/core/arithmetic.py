"""Hands a goal and the facts that bear on it to the kernel's arithmetic."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ...kernel.algebra.matrices import AT_A_POINT
from ...kernel.algebra.normal_form import NormalForm
from ...kernel.algebra.smt_encoding import Encoder
from ...kernel.memory import between_steps
from ...kernel.proofs import Proof
from ...kernel.regularity import CONNECTIVES, is_comparison, regularity
from ...kernel.rules.arithmetic import STRATEGIES, decide, encoded_alone, query, run_z3
from ...kernel.rules.logic import order_path
from ...kernel.rules.signs import FINITE
from ...language.definitions import expand
from ...language.signatures import COMPARISONS
from ...language.terms import FALSE, Term, conjunction, node
from .building import by_order, is_linear_algebra, is_matrix_equation, is_transparent, leaves, operands, surface
from .context import OBVIOUS, ROUTINE, SEARCH, Context

# Z3's effort at each level, for each strategy in turn.
_EFFORT = (
    (("bare", 8_000), ("smt", 8_000)),
    (("bare", 10_000), ("nlsat", 30_000), ("smt", 20_000)),
    (("bare", 10_000), ("nlsat", 150_000), ("smt", 60_000)),
    (("bare", 10_000), ("nlsat", 1_500_000), ("smt", 300_000)),
)
_BOUNDING = frozenset((*CONNECTIVES, *COMPARISONS, "same", "false"))


def is_arithmetic(statement: Term) -> bool:
    if statement.op in CONNECTIVES:
        return any(map(is_arithmetic, statement.args))
    return (
        is_comparison(statement)
        or is_linear_algebra(statement)
        or statement.op in ("finite", "defined", "integer", "same", "false")
    )


@lru_cache(maxsize=1 << 14)
def unknowns(term: Term) -> frozenset[Term]:
    """The names, leaves and opaque statements that a term holds at its surface."""
    if not is_transparent(term) and not is_linear_algebra(term):
        if term.op in AT_A_POINT or (term.op == "app" and term.args[1].sort.is_matrix):
            return frozenset([term]) | unknowns(term.args[1])
        if term.op in ("sum", "max_over") and any(part.op == "entry" for part in term.subterms()):
            return frozenset([term, *(name for name in term.free if name.sort.is_matrix)])
        inner = term.args[1:] if term.op == "app" and term.args[1].sort.is_numeric else ()
        return frozenset([term] if term.op == "var" or term.args else []).union(*map(unknowns, inner))
    return frozenset().union(*map(unknowns, term.args))


def _links(term: Term) -> frozenset[Term]:
    """The unknowns of a term, and the functions that it applies, since f(a) and f(b) may prove equal."""
    found = unknowns(term)
    return found.union(*(part.args[0].free for part in found if part.op == "app" and part.args[1].sort.is_numeric))


def relevant(context: Context, goal: Term, *, near: bool = False) -> list[Proof]:
    """The facts connected with the goal by shared unknowns; with `near`, those that bring in no other unknown."""
    facts = {
        fact: _links(fact)
        for fact in context.known
        if (fact not in context.derived or fact.op in ("finite", "integer"))
        and (is_arithmetic(fact) or (fact if fact.op != "not" else fact.args[0]) in unknowns(goal))
    }
    reached = set(_links(goal)) if goal != FALSE else set().union(*facts.values())
    while not near and (more := [links for links in facts.values() if links & reached and not links <= reached]):
        reached.update(*more)
    return [context.known[fact] for fact, links in facts.items() if links <= reached]


def arithmetic(
    context: Context, goal: Term, premises: Iterable[Proof], level: int, plain: bool = False
) -> Proof | None:
    """`goal` from exactly these premises. A `plain` normal form asks no question about signs."""
    goal, premises = expand(goal), list(premises)
    statements = [premise.conclusion for premise in premises]
    if not plain:
        # Answering a question is a search of its own, and the answers may join the premises.
        for statement in (*statements, goal):
            encoded_alone(statement, context.normal_form)
        # A sign that removes an absolute value may be all that is known of its argument.
        inside = {
            name for s in (*statements, goal) for part in surface(s) if part.op == "abs" for name in unknowns(part)
        }
        premises += [p for p in context.answers if unknowns(p.conclusion) <= inside and p.conclusion not in statements]
        statements = [premise.conclusion for premise in premises]
    problem = query(context.search.plain if plain else context.encoder, statements, goal)
    answers = [] if plain else context.answers
    settled = context.search.answered
    for strategy, effort in _EFFORT[min(level, len(_EFFORT) - 1)]:
        if settled.get((problem, strategy), 0) >= effort:
            continue
        answer = decide(problem, strategy, effort)
        context.budget.spend(2 + len(problem) / 2000 + (0 if answer in ("sat", "unsat") else effort / 2000))
        if answer == "unsat":
            return Proof("arithmetic", goal, [*answers, *premises], (len(answers), strategy))
        for other in STRATEGIES if answer == "sat" else [strategy]:
            settled[problem, other] = 1 << 60 if answer == "sat" else effort
    return None


def _is_value(term: Term) -> bool:
    return term.sort.is_numeric or term.sort.is_matrix


def _note_finiteness(context: Context, *statements: Term) -> None:
    """Adds to the known facts the finiteness that the sign rules can show, since Z3 sees only known facts."""
    for part in {part: None for statement in statements for part in surface(statement) if _is_value(part)}:
        for condition in regularity(part).assumed if not is_transparent(part) else ():
            if condition not in context.known:
                context.add(context.by_sign(condition), derived=condition.op in ("finite", "integer"))


def _near_then_all(context: Context, goal: Term, level: int, *extra: Proof, plain: bool = False) -> Proof | None:
    whole = conjunction([goal, *(proof.conclusion for proof in extra)]) if goal != FALSE else goal
    _note_finiteness(context, whole, *(proof.conclusion for proof in relevant(context, whole)))
    near, everything = relevant(context, whole, near=True), relevant(context, whole)
    proof = arithmetic(context, goal, [*near, *extra], level, plain)
    if proof is None and len(everything) > len(near):
        proof = arithmetic(context, goal, [*everything, *extra], level, plain)
    return proof


def by_arithmetic(context: Context, goal: Term, level: int, *extra: Proof) -> Proof | None:
    """`goal` from what is known and from `extra`, with no search beyond the finiteness of its leaves."""
    goal = expand(goal)
    sides = goal.args if is_matrix_equation(goal) else ()
    for leaf in (*leaves(goal, *(proof.conclusion for proof in extra)), *sides):
        context.prove(node("finite", leaf), min(level, ROUTINE))
    return _near_then_all(context, goal, level, *extra)


def transitivity(context: Context, goal: Term, level: int) -> Proof | None:
    path = order_path(goal, list(context.known))
    return None if path is None else by_order(goal, *(context.known[fact] for fact in path))


def _is_loose(context: Context, goal: Term) -> bool:
    """Whether a summand of the goal is a name or a function's value of which nothing at all is known."""
    if not is_comparison(goal):
        return False
    summands = [part.args[0] if part.op == "neg" else part for side in goal.args for part in operands("add", side)]
    for at, summand in enumerate(summands):
        if summand.op in ("var", "app"):
            name = _head(summand)
            others = [*summands[:at], *summands[at + 1 :], *(f for f in context.known if f.op in _BOUNDING)]
            if name.op == "var" and not any(name in _heads(other) for other in others):
                return True
    return False


def _head(term: Term) -> Term:
    return _head(term.args[0]) if term.op == "app" else term


@lru_cache(maxsize=1 << 14)
def _heads(term: Term) -> frozenset[Term]:
    return frozenset(map(_head, unknowns(term)))


def polynomial(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_arithmetic(goal) or (goal.op in ("finite", "defined") and not is_transparent(goal.args[0])):
        return None
    if goal.op in ("finite", "defined") and any(context.sign(leaf) & ~FINITE for leaf in leaves(goal)):
        return None
    if level == OBVIOUS:
        return None if _is_loose(context, goal) else _near_then_all(context, goal, level, plain=True)
    context.describe(*(proof.conclusion for proof in relevant(context, goal)))
    return by_arithmetic(context, goal, ROUTINE)


def related(context: Context, goal: Term, level: int) -> Proof | None:
    """Learns the facts that the relaters yield, and then tries arithmetic."""
    if not (is_comparison(goal) or goal.op in (*CONNECTIVES, "false")):
        return None
    before = len(context.known)
    for least, run in context.search.strategy.relaters:
        if least <= level:
            for proof in run(context, goal, level):
                context.add(proof)
    if len(context.known) == before and level < SEARCH:
        return None
    return context.by_sign(goal) or transitivity(context, goal, level) or by_arithmetic(context, goal, level)


@lru_cache(maxsize=1024)
def _core(problem: str, strategy: str) -> list[int] | None:
    tactic = {"smt": "smt", "nlsat": "(then simplify qfnra-nlsat)"}.get(strategy, STRATEGIES[strategy])
    lines = run_z3(f"{problem}(check-sat-using {tactic})(get-unsat-core)", 200_000, cores=True)
    return [int(k) for k in re.findall(r"\bp(\d+)", lines)] if lines.startswith("unsat") else None


between_steps(_core.cache_clear)


def _asked(answers: list[Proof], premises: list[Proof], goal: Term, labelled: bool) -> tuple[str, list[Proof]]:
    available = {proof.conclusion: proof for proof in answers}
    form = NormalForm(available.__contains__)
    problem = query(Encoder(form), [premise.conclusion for premise in premises], goal, labelled)
    return problem, [proof for question, proof in available.items() if question in form.answers]


def _trim(inference: Proof) -> None:
    count, strategy = inference.data
    answers, premises = list(inference.premises[:count]), list(inference.premises[count:])
    problem, _ = _asked(answers, premises, inference.conclusion, labelled=True)
    core = _core(problem, strategy) if problem and premises else []
    if core is not None:
        kept = [premises[k] for k in sorted(core)]
        problem, asked = _asked(answers, kept, inference.conclusion, labelled=False)
        if decide(problem, strategy, 300_000) == "unsat":
            inference.premises, inference.data = (*asked, *kept), (len(asked), strategy)


def trim(proof: Proof) -> None:
    """Drops the premises that arithmetic was offered and did not need, so that a proof names only what it uses."""
    seen: set[int] = set()
    stack = [proof]
    while stack:
        inference = stack.pop()
        if id(inference) not in seen:
            seen.add(id(inference))
            if inference.rule == "arithmetic":
                _trim(inference)
            stack += inference.premises
