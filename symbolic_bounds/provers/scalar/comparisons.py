"""Tells arithmetic how the values of one monotone function compare."""

from collections.abc import Iterator
from itertools import combinations

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.monotone import sufficient
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import ONE, ZERO, Term, conjunction, node
from ..core.arithmetic import by_arithmetic, relevant
from ..core.building import assume, by_logic, discharge, is_order, surface
from ..core.context import ROUTINE, Context

MAX_PAIRS = 10
_ANCHORS = {"exp": ZERO, "log": ONE}


def function_terms(context: Context, statements: list[Term]) -> list[Term]:
    """The applications of built-in functions, as written and as they stand in the normal form."""
    written = [part for statement in statements for part in surface(statement)]
    sides = [side for statement in statements if is_order(statement) for side in statement.args]
    atoms = [part for side in sides for atom in poly.atoms(context.normal_form(side)) for part in surface(atom)]
    return list(dict.fromkeys(expand(part) for part in written + atoms if part.op in FUNCTIONS))


def _implied(context: Context, claim: Term) -> Proof | None:
    defined = context.prove_all((node("defined", side) for side in claim.args), ROUTINE)
    if defined is None:
        return None
    way = sufficient(claim)[0]
    supposed = assume(conjunction(way))
    proof = Proof("monotone", claim, [*(by_logic(condition, supposed) for condition in way), *defined])
    return discharge(supposed.conclusion, proof)


def monotonicity_facts(context: Context, goal: Term) -> Iterator[Proof]:
    statements = [goal, *(proof.conclusion for proof in relevant(context, goal))]
    terms = [term for term in function_terms(context, statements) if FUNCTIONS[term.op].slope]
    ours = set(function_terms(context, [goal]))
    pairs = [
        (a, b) for a, b in combinations(terms, 2) if a.op == b.op and (a.free or b.free) and (a in ours or b in ours)
    ]
    anchored = [(term, node(term.op, _ANCHORS[term.op])) for term in terms if term.op in _ANCHORS and term.free]
    for a, b in anchored[:MAX_PAIRS] + pairs[:MAX_PAIRS]:
        for claim in (a <= b, b <= a, a < b, b < a):
            if (proof := _implied(context, claim)) is not None:
                yield proof


def compared(context: Context, goal: Term, level: int) -> Proof | None:
    facts = list(monotonicity_facts(context, goal)) if is_order(goal) or goal.op in ("ne", "false", "or") else []
    return by_arithmetic(context, goal, level, *facts) if facts else None
