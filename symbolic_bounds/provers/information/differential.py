"""Differential entropy: each variable in sight under each condition in sight, tied by information and by shifts."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from ...kernel.proofs import Proof
from ...kernel.rules.information_terms import components
from ...kernel.rules.signs import UNDEFINED
from ...kernel.rules.zero_information import is_function_of
from ...language.binding import bind
from ...language.definitions import expand
from ...language.notation import differential_entropy
from ...language.sorts import INTEGER, OUTCOME
from ...language.terms import BASE, OMEGA, ONE, TWO, ZERO, Term, apply, node
from ..core.arithmetic import is_arithmetic
from ..core.building import by_order, is_order, leaves, operands
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from ..core.instantiation import instances
from .dependence import of_outcome, slot
from .divergences import Facts

MAX_ENTROPIES = 16
_ROUNDS = 3  # finiteness spreads one link at a time
_OP = "differential_entropy"


def _real_variable(entropy: Term) -> Term | None:
    """The variable whose entropy this is, as a function of the outcome, unless it is a vector."""
    outcome, index = (Term("var", (), (name, sort)) for name, sort in (("#w", OUTCOME), ("#k", INTEGER)))
    value = apply(apply(entropy.args[0], outcome), index)
    return bind(outcome, value) if entropy.args[1] == ONE and index not in value.free else None


def _normal_laws(context: Context) -> Iterator[tuple[Term, Term, Term]]:
    """Each variable that is known to be normal, with its mean and variance."""
    for fact in list(context.known):
        if fact.op == "eq" and (fact.args[0].op, fact.args[1].op) == ("law", "normal") and fact.args[0].args[1] == BASE:
            yield fact.args[0].args[0], fact.args[1].args[0], fact.args[1].args[1]


def describe(context: Context, leaf: Term) -> None:
    value = _real_variable(leaf)
    for variable, mean, variance in _normal_laws(context):
        if variable == value:
            context.add(context.use(Cite.differential_normal, X=value, m=mean, v=variance))


def _spreads(context: Context, value: Term, seen: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Centres m, with bounds on E[(value - m)**2]."""
    (body,) = components(value)
    for mean in seen:
        square = components(mean.args[0])[0] if mean.op == "E" and mean.args[1] == BASE else ZERO
        if square.op != "pow" or square.args[1] != TWO:
            continue
        gap = square.args[0]
        is_shifted = gap.op == "add" and gap.args[0] == body and not gap.args[1].loose
        if gap == body or is_shifted:
            centre = ZERO if gap == body else gap.args[1].args[0] if gap.args[1].op == "neg" else -gap.args[1]
            bounds = [fact.args[1] for fact in context.known if fact.op in ("le", "lt", "eq") and fact.args[0] == mean]
            yield from ((centre, bound) for bound in (mean, *bounds) if bound.op != "oo")


def _upper_bounds(context: Context, entropy: Term, seen: list[Term]) -> Facts:
    if (value := _real_variable(entropy)) is None:
        for name in (Cite.differential_gaussian, Cite.maximum_entropy_conditional):
            yield from instances(context, name, entropy <= ZERO, most=1)
        return
    for centre, bound in _spreads(context, value, seen):
        proof = None
        with context.budget.share(300 if bound.op == "E" else 1500):  # that a mean is positive is seldom known
            proof = context.use(Cite.maximum_entropy_real, SEARCH, X=value, D=entropy.args[2], m=centre, v=bound)
        yield proof


def _conditioning(context: Context, coarse: Term, fine: Term) -> Proof | None:
    """For two entropies of one variable."""
    if not set(components(coarse.args[2])) <= set(components(fine.args[2])) or context.sign(coarse) & UNDEFINED:
        return None
    value, conditions = _real_variable(coarse), {"C": coarse.args[2], "D": fine.args[2]}
    if value is None:
        return context.use(Cite.differential_conditioning, X=coarse.args[0], d=coarse.args[1], **conditions)
    return context.use(Cite.differential_conditioning_real, X=value, **conditions)


def _shift(context: Context, image: Term, original: Term) -> Proof | None:
    """For two entropies under one condition, where one variable is a multiple of the other plus what is known."""
    ours, theirs = _real_variable(image), _real_variable(original)
    if ours is None or theirs is None:
        return None
    outcome, known = context.fresh("w", OUTCOME), components(image.args[2])
    for whole in (ours, *_equals(context, ours)):
        value, source = (expand(apply(each, outcome)) for each in (whole, theirs))
        for factor in _factors(value, source, outcome):
            rest = bind(outcome, context.normal_form.tidy(expand(value - factor * source)))
            if all(is_function_of(part, known) for part in components(rest)):
                return context.use(Cite.differential_affine_real, X=theirs, Y=ours, T=rest, a=factor, C=image.args[2])
    return None


def _equals(context: Context, value: Term) -> list[Term]:
    bodies = (components(fact.args[0])[0] for fact in context.known if fact.op == "ae" and fact.args[1] == BASE)
    return [of_outcome(body.args[1]) for body in bodies if body.op == "eq" and body.args[:1] == components(value)]


def _factors(value: Term, source: Term, outcome: Term) -> Iterator[Term]:
    """Constants by which `source` may be multiplied in `value`."""
    yield from (ONE, expand(-ONE))
    for term in operands("add", value):
        sign, term = (-ONE, term.args[0]) if term.op == "neg" else (None, term)
        if term.op in ("mul", "div") and source in term.args[: 2 if term.op == "mul" else 1]:
            other = term.args[term.args[0] == source]
            factor = other if term.op == "mul" else ONE / other
            yield from [expand(factor if sign is None else -factor)] if outcome not in other.free else []


def _conditions(seen: list[Term]) -> Iterator[Sequence[Term]]:
    """Those of the entropies and informations in sight, and each term of a sum, which a shift can then remove."""
    for leaf in seen:
        if leaf.op == "information":
            *sides, given = map(components, leaf.args)
            yield from (given, *(side + given for side in sides))
        elif leaf.op == _OP and (value := _real_variable(leaf)) is not None:
            terms = [term for term in operands("add", components(value)[0]) if term.loose]
            yield from ((term, *components(leaf.args[2])) for term in terms if len(terms) > 1)


def _table(seen: list[Term]) -> list[Term]:
    """The entropy of each variable in sight under each condition that does not hold it."""
    entropies = [leaf for leaf in seen if leaf.op == _OP]
    conditions = {frozenset(components(leaf.args[2])): leaf.args[2] for leaf in entropies}
    for parts in _conditions(seen):
        conditions.setdefault(frozenset(parts), slot(parts))
    table = dict.fromkeys(entropies)
    for entropy, (held, condition) in product(entropies, conditions.items()):
        if (value := _real_variable(entropy)) is None or components(value)[0] not in held:
            table[entropy.with_args((*entropy.args[:2], condition))] = None
    return list(table)[:MAX_ENTROPIES]


def _relate(context: Context, first: Term, second: Term) -> bool:
    """Adds the relation between two entropies, and what is known of the information in it."""
    proof = (_shift if first.args[2] == second.args[2] else _conditioning)(context, first, second)
    if proof is None:
        return False
    context.describe(proof.conclusion)
    context.add(proof)
    left, right = proof.conclusion.args
    if proof.conclusion.op == "same" and (defined := context.by_sign(node("defined", left))):
        context.add(by_order(node("eq", left, right), proof, defined))
    for news in (leaf for leaf in leaves(right) if leaf.op == "information"):
        if context.prove(node("eq", news, ZERO), ROUTINE) is None:
            context.prove(node("finite", news), ROUTINE)
    return True


def _in_sight(context: Context, goal: Term) -> list[Term]:
    stated = [fact for fact in context.known if fact not in context.derived and is_arithmetic(fact)]
    seen = leaves(goal, *stated)
    informed = {components(side) for leaf in seen if leaf.op == "information" for side in leaf.args[:2]}
    normal = (value for value, _, _ in _normal_laws(context) if components(value) in informed)
    has_entropy = any(leaf.op == _OP for leaf in leaves(goal))
    return [*seen, *(expand(differential_entropy(value(OMEGA))) for value in normal if has_entropy)]


def among_entropies(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_order(goal) or all(leaf.op != _OP for leaf in leaves(goal)) or (_OP,) in context.done:
        return None
    inner = context.child((_OP,))
    inner.hints = ()
    with context.budget.share(3000):
        seen = _in_sight(inner, goal)
        table = _table(seen)
        inner.describe(*table)
        for entropy in (leaf for leaf in seen if leaf.op == _OP):
            for bound in _upper_bounds(inner, entropy, seen):
                inner.add(bound)
        pairs = [(a, b) for a, b in permutations(table, 2) if a.args[:2] == b.args[:2] or a.args[2] == b.args[2]]
        for _ in range(_ROUNDS):
            pairs = [pair for pair in pairs if not _relate(inner, *pair)]
            for fact in [fact for fact in inner.known if is_order(fact)]:
                inner.signs.learn(fact)
        return inner.prove(goal, SEARCH)
    return None


def through_normal_noise(context: Context, goal: Term, level: int) -> Proof | None:
    """The information between an input and its sum with independent normal noise."""
    channels = [leaf for leaf in leaves(goal) if leaf.op == "information"] if is_order(goal) else []
    laws = list(_normal_laws(context)) if channels and ("normal noise",) not in context.done else []
    if not laws:
        return None
    inner = context.child(("normal noise",))
    seen, learnt = _in_sight(inner, goal), False
    for leaf in channels:
        *sides, given = map(components, leaf.args)
        if given or any(len(side) != 1 or not side[0].sort.is_numeric for side in sides):
            continue
        for (source, output), (noise, mean, variance) in product(permutations(of_outcome(s[0]) for s in sides), laws):
            sums = [components(each)[0] for each in (output, *_equals(inner, output))]
            if not any(s.op == "add" and {*s.args} == {*components(source), *components(noise)} for s in sums):
                continue
            values = {"X": source, "Y": output, "Z": noise, "m": mean, "v": variance}
            facts = [inner.use(Cite.gaussian_input_real, mu=m, P=v, **values) for x, m, v in laws if x == source]
            facts += [
                inner.use(Cite.gaussian_channel_real, SEARCH, mu=m, P=v, **values)
                for m, v in _spreads(inner, source, seen)
            ]
            for fact in filter(None, facts):
                learnt |= inner.add(fact)
                inner.prove(node("eq", leaf, fact.conclusion.args[0]), ROUTINE)
    with context.budget.share(1000):
        return inner.prove(goal, SEARCH) if learnt else None
    return None
