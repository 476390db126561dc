"""What the entropy program cannot know: alphabets, named laws, Fano's inequality, and samples of any size."""

from ...kernel.proofs import Proof
from ...kernel.rules.information_terms import components
from ...kernel.rules.zero_information import stretch
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators import sets
from ...language.sorts import OUTCOME, carrier
from ...language.terms import BASE, ONE, Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import by_order, is_order, leaves, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from .dependence import Elements, as_one, connected, elements, of_outcome
from .divergences import Facts
from .shannon import consequences, measures_in
from .transport import complement


def _of_coins_and_alphabets(context: Context, parts: Elements) -> Facts:
    coins = [
        context.use(Cite.entropy_indicator, C=of_outcome(part.args[0])) for part in parts if part.op == "indicator"
    ]
    for fact in list(context.known):
        if fact.op == "alphabet" and not set(parts).isdisjoint(group := components(fact.args[0])):
            yield context.use(Cite.entropy_alphabet, X=as_one(group), M=fact.args[1])
        elif fact.op == "eq" and (fact.args[0].op, fact.args[1].op) == ("law", "bernoulli"):
            (value, under), (p,) = fact.args[0].args, fact.args[1].args
            if under == BASE and components(value)[0] in parts:
                coins.append(context.use(Cite.entropy_bernoulli, X=value, p=p))
    for coin in filter(None, coins):
        yield coin
        yield context.use(Cite.entropy_one_bit, p=coin.conclusion.args[1].args[0])


def _of_equal_laws(context: Context, part: Term) -> Facts:
    """The entropy of one element, from that of another with its law."""
    found, value = stretch(part), of_outcome(part)
    equations = [
        proof for fact, proof in context.known.items() if fact.op == "eq" and node("law", value, BASE) in fact.args
    ]
    for sample in [fact for fact in context.known if fact.op == "iid"] if found is not None else ():
        if found is None or components(sample.args[0]) != found[:1]:
            continue
        if part.op == "slice" and found[1] == ONE:
            yield context.use(Cite.entropy_sample, Z=sample.args[0], n=found[2])
        elif part.op == "app" and found[1] != ONE:
            equations += filter(None, [context.use(Cite.iid_entry, S=sample.args[0], n=sample.args[1], i=found[1])])
    for equation in equations:
        first, second = equation.conclusion.args
        if first.op == second.op == "law" and first.args[1] == second.args[1] == BASE:
            yield context.use(Cite.entropy_of_law, ROUTINE, equation, X=first.args[0], Y=second.args[0])


def describe(context: Context, leaf: Term) -> None:
    parts = elements(leaf)
    found = list(_of_coins_and_alphabets(context, connected(context, parts)))
    found += _of_equal_laws(context, parts[0]) if leaf.op == "entropy" and len(parts) == 1 else ()
    for proof in filter(None, found):
        context.describe(proof.conclusion)
        context.add(proof)


def _fano(context: Context, chance: Term) -> Facts:
    body = components(chance.args[0])[0]
    if body.op != "indicator" or body.args[0].op not in ("ne", "eq"):
        return
    event = body.args[0]
    for fact in [fact for fact in context.known if fact.op == "alphabet"]:
        for message, guess in (way for way in (event.args, event.args[::-1]) if components(fact.args[0]) == way[:1]):
            if event.op == "eq":
                yield complement(context, chance, node("ne", message, guess))
            elif event.args != (message, guess):
                error = node("E", of_outcome(node("indicator", node("ne", message, guess))), BASE)
                yield context.prove(node("eq", chance, error), SEARCH)
            for name in (Cite.fano, Cite.fano_weak):
                yield context.use(name, X=of_outcome(message), Y=of_outcome(guess), M=fact.args[1])


def _individual_samples(context: Context, total: Term) -> Facts:
    """For the informations on single entries that stand in a sum."""
    index = context.fresh("i", total.args[0].sort.domain)
    for measure in measures_in(total.args[0](index)):
        sides = [components(group) for group in measure.args[:2]] if measure.op == "information" else []
        for entry, other in (sides, sides[::-1]) if sides else ():
            is_entry = len(entry) == 1 and entry[0].op == "app" and entry[0].args[1] == index
            if is_entry and other and all(index not in part.free for part in (entry[0].args[0], *other)):
                values = {"Z": of_outcome(entry[0].args[0]), "W": as_one(other), "n": total.args[2]}
                if (bound := context.use(Cite.individual_samples, ROUTINE, **values)) is None:
                    continue
                written = total.with_args((bind(index, measure), *total.args[1:]))
                aligned = context.prove(written <= bound.conclusion.args[0], ROUTINE)
                yield aligned and by_order(written <= bound.conclusion.args[1], aligned, bound)


def bounds_on_information(context: Context, goal: Term, level: int) -> Facts:
    kinds = {fact.op for fact in context.known}
    stated = [fact for fact, proof in context.known.items() if proof.rule == "assume" and is_order(fact)]
    for leaf in leaves(goal, *stated) if kinds & {"alphabet", "iid"} else ():
        if not context.first_time("information bounds", leaf):
            continue
        is_mean, is_sum = leaf.op == "E" and leaf.args[1] == BASE, leaf.op == "sum" and "iid" in kinds
        for proof in filter(
            None, _fano(context, leaf) if is_mean else _individual_samples(context, leaf) if is_sum else ()
        ):
            context.describe(proof.conclusion)
            yield proof


def by_consequences(context: Context, goal: Term, level: int) -> Proof | None:
    """Arithmetic with bounds on entropies, tried before the slow methods for means and functions."""
    if not is_order(goal) or not measures_in(goal):
        return None
    learnt = [
        context.add(proof) for facts in (bounds_on_information, consequences) for proof in facts(context, goal, level)
    ]
    return by_arithmetic(context, goal, ROUTINE) if any(learnt) else None


def by_fano(context: Context, goal: Term, level: int) -> Proof | None:
    """Entropies beside a probability of error, before the methods for sets and means take that apart."""
    has_alphabet = any(fact.op == "alphabet" for fact in context.known)
    if not has_alphabet or not is_order(goal) or not any(leaf.op == "E" for leaf in leaves(goal)):
        return None
    with context.budget.share(800):
        return by_consequences(context.child(), goal, level)
    return None


def by_stated_size(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts the `2**(n*R)` of a hypothesis for the size of a set, where only its logarithm is left."""
    logs = [part.args[0] for part in surface(goal) if part.op == "log" and sets.is_size(part.args[0])]
    if not logs or leaves(goal):
        return None
    stated = [proof for fact, proof in context.known.items() if fact.op == "eq" and fact.args[0] in logs]
    return context.prove_by([each for each in stated if each.conclusion.args[1].op == "pow"], goal, level)


def by_decoupling(context: Context, goal: Term, level: int) -> Proof | None:
    """The means of one function under a joint law and under the product of its marginals."""
    measures = [each for each in measures_in(goal) if each.op == "information"] if goal.op == "le" else []
    stated = context.search.hypotheses if len(measures) == 1 else []
    products = [fact.args for fact in stated if fact.op == "eq" and fact.args[1].op == "product_law"]
    # `subgaussian` as its definition has it: a finite mean, a finite proxy, and a bound for every tilt.
    tails = [
        (fact.args[0].args[0], fact.args[1].args[0])
        for fact in stated
        if fact.op == "and" and [each.op for each in fact.args] == ["finite", "finite", "forall"]
    ]
    for (copy, product), (mean, proxy) in ((pair, tail) for pair in products for tail in tails if tail[0].op == "E"):
        outcome = context.fresh("w", OUTCOME)
        pair = expand(copy.args[0](outcome)) if copy.op == "law" else copy
        if pair.op != "tuple" or len(pair.args) != 2 or any(each.op != "law" for each in product.args):
            continue
        points = {part: context.fresh("x", carrier(part.sort)) for part in pair.args}
        body = replace(expand(mean.args[0](outcome)), points)
        if outcome in body.free:
            continue
        first, second = points.values()
        values = {"f": bind(first, bind(second, body)), "v": proxy}
        values |= {key: bind(outcome, part) for key, part in zip("UV", pair.args, strict=True)}
        values |= {key: law.args[0] for key, law in zip("XY", product.args, strict=True)}
        with context.budget.share(600):
            bound = context.use(Cite.decoupling, ROUTINE, **values)
            if bound and (proof := by_arithmetic(context, goal, level, bound)):
                return proof
    return None
