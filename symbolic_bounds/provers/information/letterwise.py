"""Single-letterisation: a comparison between sums of entropies, and entropies of whole blocks, letter by letter."""

from collections.abc import Iterator
from itertools import islice, product

from ...kernel.proofs import Proof
from ...kernel.rules.information_terms import SHANNON, components
from ...kernel.rules.zero_information import stretch
from ...language.sorts import INTEGER
from ...language.terms import ONE, ZERO, Term, node
from ..analysis.folds import is_fold
from ..analysis.termwise import termwise
from ..core.building import by_order, is_order, leaves, restore, rewritten
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..core.instantiation import specialise
from .dependence import as_one, elements, of_outcome
from .shannon import measures_in

_CHAIN_RULES = {
    "entropy": (Cite.chain_rule_entropy, Cite.chain_rule_entropy_conditional),
    "information": (Cite.chain_rule_information, Cite.chain_rule_information_conditional),
}
_OF_ELEMENTS = ("markov", "independent", *SHANNON)
_MOST_WAYS = 5


def _is_of_each_letter(fact: Term) -> bool:
    """`forall i`, of a chain, an independence or a comparison of entropies."""
    if fact.op != "forall" or fact.args[0].sort.domain != INTEGER:
        return False
    claim = fact.args[0].args[0]
    claim = claim.args[-1] if claim.op == "implies" else claim
    return claim.op not in ("forall", "finite") and any(part.op in _OF_ELEMENTS for part in claim.subterms())


def describe(context: Context, leaf: Term) -> None:
    """What the hypotheses say of each letter, such as that a channel has no memory, at the letters of a measure."""
    indices = [part.args[1] for part in elements(leaf) if part.op == "app" and stretch(part)]
    for fact in filter(_is_of_each_letter, context.search.hypotheses) if indices else ():
        for index in (each for each in indices if fact in context.known and context.first_time("letter", fact, each)):
            context.add(specialise(context, context.known[fact], [index], ROUTINE))


def _expansions(context: Context, measure: Term, ends: set[Term]) -> Iterator[Proof]:
    """`measure = sum`, by the chain rule for a block that stands alone on one side."""
    *sides, given = map(components, measure.args)
    for ours, theirs in dict.fromkeys([(sides[-1], sides[0]), (sides[0], sides[-1])]):
        if len(ours) == 1 and stretch(ours[0]) and ours[0].op == "slice" and ours[0].args[1] == ONE:
            values = {"Z": of_outcome(ours[0].args[0]), "n": ours[0].args[2], "W": as_one(theirs), "U": as_one(given)}
            chain = (
                context.use(_CHAIN_RULES[measure.op][bool(given)], ROUTINE, **values) if values["n"] in ends else None
            )
            link = chain and context.prove(node("eq", measure, chain.conclusion.args[0]), ROUTINE)
            if chain and link:
                yield by_order(node("eq", measure, chain.conclusion.args[1]), link, chain)


def _ways(context: Context, goal: Term, ends: set[Term]) -> Iterator[list[Proof]]:
    """Equations for the blocks that do not cancel. A block that is on both sides may be left as it is."""
    margin = context.tidy(goal.args[1] - goal.args[0])
    blocks = [list(_expansions(context, each, ends)) for each in measures_in(margin)]
    if any(blocks):
        yield from map(list, islice(product(*filter(None, blocks)), _MOST_WAYS - 1))
    yield []


def letter_by_letter(context: Context, goal: Term, level: int) -> Proof | None:
    sums = [leaf for leaf in leaves(goal) if leaf.op == "sum" and any(p.op in SHANNON for p in leaf.subterms())]
    if not is_order(goal) or not sums or not all(map(is_fold, sums)) or ("letter by letter",) in context.done:
        return None
    outer = context.child(("letter by letter",))
    with context.budget.share(2000 * level):
        for equations in _ways(outer, goal, {each.args[2] for each in sums}):
            plain, inner = rewritten(goal, *equations), outer.child()
            inner.describe(plain)
            is_void = goal.op != "lt" and inner.tidy(plain.args[1] - plain.args[0]) == ZERO
            proof = inner.prove(plain, ROUTINE) if is_void else termwise(inner, plain, level)
            if proof is not None:
                return restore(goal, proof, *equations) if equations else proof
    return None
