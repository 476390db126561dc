"""Splits the expectation of a product whose factors are independent."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...kernel.proofs import Proof
from ...kernel.rules.independence import components, determined_by, entry_conditions, finiteness_conditions
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import BASE, ONE, Term, node
from ..binders.linearity import congruent, grouped, nearby_leaves, parts, product_of
from ..core.binders import Binder, binder_at
from ..core.building import by_order, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from .integrability import integrable

MAX_FACTORS = 8


def has_independence(context: Context) -> bool:
    return any(fact.op in ("independent", "iid") for fact in context.known)


def entries(value: Term, family: Term) -> list[Term]:
    """The indices at which a value reads a family."""
    found = (part for part in value.subterms() if part.op == "app" and part.args[0] == family)
    return list(dict.fromkeys(part.args[1] for part in found if not part.args[1].loose))


def _shares(whole: Term, value: Term, outcome: Term) -> tuple[Term | int, ...] | None:
    """What `value` draws on, if it is a function of the variables of an independence statement."""
    if whole.op == "iid":
        family = expand(whole.args[0](outcome))
        indices = [index for index in entries(value, family) if outcome not in index.free]
        return tuple(indices) if determined_by(value, [family[index] for index in indices], outcome) else None
    groups = dict(enumerate(components(group, outcome) for group in whole.args))
    if not determined_by(value, [part for group in groups.values() for part in group], outcome):
        return None
    for k in list(groups):
        if determined_by(value, [part for j, group in groups.items() if j != k for part in group], outcome):
            del groups[k]
    return tuple(groups)


def independent_groups(context: Context, groups: Sequence[Term]) -> Proof | None:
    """That some functions of the outcome are independent, since they draw on different variables."""
    claim = expand(node("independent", *groups))
    outcome = context.fresh("w", BASE.sort.domain)
    for whole, proof in list(context.known.items()):
        if whole.op not in ("independent", "iid") or whole in context.derived:
            continue
        shares = [_shares(whole, expand(group(outcome)), outcome) for group in groups]
        found = tuple(share for share in shares if share is not None)
        if len(found) < len(shares) or any(set(a) & set(b) for a, b in combinations(found, 2)):
            continue
        needs = entry_conditions(whole.args[1], found) if whole.op == "iid" else []  # type: ignore[arg-type]
        if (premises := context.prove_all([*needs, *finiteness_conditions(claim)], ROUTINE)) is not None:
            return Proof("independent_parts", claim, [proof, *premises], found)
    return None


def independent(binder: Binder, *values: Term) -> Proof | None:
    if binder.range != (BASE,):
        return None
    return independent_groups(binder.outer, [bind(binder.point, node("tuple", value)) for value in values])


def inherited(context: Context, goal: Term, level: int) -> Proof | None:
    return independent_groups(context, goal.args) if goal.op == "independent" else None


def halves(items: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term]]]:
    """The ways to part some items in two, the most uneven first."""
    for size in range(1, len(items) // 2 + 1) if len(items) <= MAX_FACTORS else (1,):
        for chosen in combinations(items, size):
            yield list(chosen), [item for item in items if item not in chosen]


def _requirements(event: Term) -> list[Term]:
    """Events that hold together just when this one does."""
    if event.op == "and":
        return [test for part in event.args for test in _requirements(part)]
    if event.op in ("le", "lt") and (event.args[0].op == "max" or event.args[1].op == "min"):
        low, high = event.args
        pairs = [(part, high) for part in low.args] if low.op == "max" else [(low, part) for part in high.args]
        return [test for pair in pairs for test in _requirements(node(event.op, *pair))]
    return [event]


def _split(binder: Binder, body: Term) -> tuple[Term, Term, Proof] | None:
    if body.op == "indicator" and len(tests := _requirements(body.args[0])) > 1:
        ways = [
            [node("indicator", half[0] if len(half) == 1 else node("and", *half)) for half in way]
            for way in halves(tests)
        ]
    elif parts(binder, body) == [(ONE, body)]:
        (monomial,) = grouped(binder.context.normal_form(body), binder.point)
        powers = {product_of((power,)): power for power in monomial}
        ways = [[product_of(tuple(map(powers.__getitem__, half))) for half in way] for way in halves(list(powers))]
    else:
        return None
    for first, second in ways:
        if (apart := independent(binder, first, second)) is not None:
            return first, second, apart
    return None


def factorise(context: Context, leaf: Term) -> Proof | None:
    binder = binder_at(context, leaf) if leaf.op == "E" and leaf.args[1] == BASE else None
    if binder is None or (found := _split(binder, binder.at(leaf.args[0]))) is None:
        return None
    first, second, apart = found
    finite = [integrable(binder, factor) for factor in (first, second)]
    name = Cite.independence if all(finite) else Cite.independence_unsigned
    product = context.use(name, ROUTINE, apart, X=binder.function(first), Z=binder.function(second))
    same = product and congruent(binder, binder.at(leaf.args[0]), expand(first * second))
    return product and same and by_order(node("eq", leaf, product.conclusion.args[1]), same, product)


def finite_product(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or goal.args[0].op != "E" or not has_independence(context):
        return None
    if (value := factorise(context, goal.args[0])) is None:
        return None
    context.add(value)
    context.done.add(("factorised", goal.args[0]))
    return context.by_sign(goal)


def independent_factors(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    queue = nearby_leaves(context, goal) if has_independence(context) else []
    for leaf in queue:
        if len(queue) < 80 and context.first_time("factorised", leaf) and (value := factorise(context, leaf)):
            yield value
            queue += [part for part in leaves(value.conclusion) if part not in queue]
