"""Mass functions `Pr(X = x and Y = y)` of variables in finite sets: their marginals, and means as sums over them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...kernel.membership import plainly_integer
from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.notation import sign_law
from ...language.operators import sets
from ...language.sorts import INTEGER, OUTCOME, carrier
from ...language.terms import BASE, ONE, ZERO, Term, apply, conjunction, conjuncts, node, project, variable
from ..analysis.folds import typical
from ..binders.linearity import distribute
from ..core.binders import Binder, binder_at
from ..core.building import assume, by_logic, by_order, discharge, generalise, leaves, noted
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from ..core.schemas import Schema
from .witnesses import membership

AT = variable("ω#", OUTCOME)  # stands for the outcome while an event is taken apart
_INDEX = variable("k#", INTEGER)
_SIGN = expand(sign_law())


class Letters(NamedTuple):
    """That `value`, a term in `AT`, almost surely lies in a finite set."""

    value: Term
    elements: Term
    size: Term
    proof: Proof

    @property
    def names(self) -> dict[str, Term]:
        """For the facts on such a variable."""
        return {"X": bind(AT, self.value), "S": self.elements, "size(S)": self.size}

    def total(self, body: Term = ZERO) -> Term:
        return node("sum", Term("lam", (body,), INTEGER), ONE, self.size)


@lru_cache(maxsize=1 << 10)
def _lettered(fact: Term) -> tuple[Term, Term, Term] | None:
    claim = expand(apply(fact.args[0], AT)) if fact.args[1] == BASE else fact
    if (found := membership(claim)) is not None:
        return (*found, sets.size(found[1])) if AT in found[0].free and not sets.is_any_set(found[1]) else None
    # The integers 1..M are listed by themselves.
    if claim.op == "le" and claim.args[0] == ONE and (count := claim.args[1]).op == "sum" and count.args[1] == ONE:
        term = count.args[0](_INDEX)
        if term.op == "indicator" and term.args[0].op == "eq" and term.args[0].args[1] == _INDEX:
            return term.args[0].args[0], bind(_INDEX, _INDEX), count.args[2]
    return None


def learn_ranges(context: Context, goal: Term, level: int) -> Proof | None:
    """Before a sum over `1..M`, learns that each integer variable between those ends lies in that set."""
    ends = {leaf.args[2] for leaf in leaves(goal) if leaf.op == "sum" and leaf.args[1] == ONE}
    bounds = (
        fact.args[0](AT) for fact in context.search.hypotheses if ends and fact.op == "ae" and fact.args[1] == BASE
    )
    for value, end in (bound.args for bound in bounds if bound.op == "le" and bound.args[1] in ends):
        if value.sort == INTEGER and plainly_integer(end) and context.first_time("integer range", value, end):
            context.add(context.use(Cite.integer_member, OBVIOUS, K=bind(AT, value), M=end))
    return None


def _rank(value: Term) -> tuple[list[str], int]:
    return sorted(name.name for name in value.free), value.key


def finite_variables(context: Context) -> list[Letters]:
    found = ((_lettered(fact), proof) for fact, proof in context.known.items() if fact.op == "ae")
    return sorted((Letters(*pair, proof) for pair, proof in found if pair), key=lambda each: _rank(each.value))


def _equations(test: Term) -> list[Term] | None:
    if test.op != "eq" or (AT in test.args[0].free) == (AT in test.args[1].free):
        return None
    value, point = test.args if AT in test.args[0].free else test.args[::-1]
    if value.op != "tuple":
        return [node("eq", value, point)]
    return [node("eq", part, project(point, k)) for k, part in enumerate(value.args)]


@lru_cache(maxsize=1 << 12)
def tests_of(leaf: Term) -> tuple[Term, ...] | None:
    """The equations `X = x` of a mass, in one fixed order."""
    is_chance = leaf.op == "E" and leaf.args[1] == BASE and leaf.args[0].op == "lam"
    if not is_chance or leaf.loose or leaf.args[0].args[0].op != "indicator":
        return None
    found = [_equations(test) for test in conjuncts(apply(leaf.args[0], AT).args[0])]
    tests = dict.fromkeys(test for some in found for test in some or ())
    return tuple(sorted(tests, key=lambda test: _rank(test.args[0]))) if found and all(found) else None


def mass(tests: Sequence[Term]) -> Term:
    return expand(node("E", bind(AT, node("indicator", conjunction(tests))), BASE))


def _of_part(context: Context, test: Term, shown: Proof) -> Proof | None:
    """One equation of an event, from the equation between tuples, or the reversed equation, that holds it."""
    if test in conjuncts(shown.conclusion):
        return by_logic(test, shown)
    for fact in (fact for fact in conjuncts(shown.conclusion) if fact.op == test.op == "eq"):
        if fact.args == test.args[::-1]:
            return by_order(test, by_logic(fact, shown))
        for k in range(len(fact.args[0].sort.parts)) if fact.args[0].sort.kind == "tuple" else ():
            if test.args == tuple(project(side, k) for side in fact.args):
                z = context.fresh("z", carrier(fact.args[0].sort))
                values = {"f": bind(z, project(z, k)), "x": fact.args[0], "y": fact.args[1]}
                return context.use(Cite.equal_images, OBVIOUS, shown, **values)
    return None


def _implied(context: Context, event: Term, other: Term) -> Proof | None:
    """That one conjunction of equations implies another."""
    shown, parts = assume(event), []
    for test in conjuncts(other):
        if test.op == "eq" and test.args[0].op == "tuple" == test.args[1].op and test not in conjuncts(event):
            entries = [
                _of_part(context, node("eq", *pair), shown)
                for pair in zip(test.args[0].args, test.args[1].args, strict=True)
            ]
            alike = Proof("congruence", node("same", *test.args), list(filter(None, entries)))
            itself = context.use(Cite.reflexivity, OBVIOUS, x=test.args[1])
            parts.append(by_order(test, alike, itself) if itself and all(entries) else None)
        else:
            parts.append(_of_part(context, test, shown))
    return discharge(event, by_logic(other, *filter(None, parts))) if all(parts) else None


def _no_likelier(context: Context, leaf: Term, other: Term) -> Proof | None:
    point = context.fresh("ω", OUTCOME)
    events = [expand(apply(each.args[0], point)).args[0] for each in (leaf, other)]
    implied = _implied(context, *events)
    names = {name: bind(point, event) for name, event in zip("CD", events, strict=True)}
    return implied and context.use(Cite.event_monotone, OBVIOUS, generalise(point, implied), **names, P=BASE)


def same_mass(context: Context, leaf: Term, other: Term) -> Proof | None:
    """For two ways of writing one event."""
    ways = _no_likelier(context, leaf, other), _no_likelier(context, other, leaf)
    return ways[0] and ways[1] and by_order(node("eq", leaf, other), ways[0], ways[1])


def in_order(context: Context, leaf: Term) -> Proof | None:
    tests = tests_of(leaf)
    return same_mass(context, leaf, mass(tests)) if tests and mass(tests) != leaf else None


def _is_listed(value: Term) -> bool:
    return value.op == "app" and value.args[0].sort.domain == INTEGER


def _from_joint_support(context: Context, tests: tuple[Term, ...]) -> None:
    """A marginal is positive when a hypothesis says that every joint mass is."""
    places = {test.args[0]: test.args[1].args[1] for test in tests if _is_listed(test.args[1])}
    for fact in (fact for fact in context.search.hypotheses if sets.quantified(fact) and fact in context.known):
        schema = Schema(context.known[fact])
        joint = tests_of(schema.claim.args[1]) if schema.claim.op == "lt" and schema.claim.args[0] == ZERO else None
        if joint and len(joint) > len(tests) == len(places) and places.keys() <= {test.args[0] for test in joint}:
            chosen = {test.args[1].args[1]: places.get(test.args[0], ONE) for test in joint if _is_listed(test.args[1])}
            shown = specialise(
                context, context.known[fact], [chosen.get(name, ONE) for name in schema.quantified], OBVIOUS
            )
            if shown is not None and context.add(shown):
                context.add(_no_likelier(context, shown.conclusion.args[1], mass(tests)))


def describe(context: Context, leaf: Term) -> None:
    """A joint mass is at most each of its marginals."""
    tests = tests_of(leaf)
    if tests is None or len(tests) > 4 or not finite_variables(context):
        return
    if context.add(in_order(context, leaf)):
        context.describe(mass(tests))
        return
    for fewer in combinations(tests, len(tests) - 1) if len(tests) > 1 else ():
        context.describe(mass(fewer))
        context.add(_no_likelier(context, leaf, mass(fewer)))
        context.add(context.by_sign(mass(fewer) > 0))
    if not context.by_sign(leaf > 0):
        _from_joint_support(context, tests)
    context.add(context.by_sign(leaf > 0))


def describe_total(context: Context, leaf: Term) -> None:
    """Beside a largest or a least mass, the total of the masses."""
    if sets.is_size(leaf.args[2]) and finite_variables(context):
        context.add(marginal(typical(context, leaf), node("sum", *leaf.args)))


def factorised(context: Context, leaf: Term) -> Proof | None:
    """The joint mass of independent variables."""
    tests = tests_of(leaf) or ()
    if len(tests) != 2 or not any(fact.op in ("independent", "iid") for fact in context.known):
        return None
    claim = expand(node("eq", leaf, mass(tests[:1]) * mass(tests[1:])))
    with context.budget.share(300):
        return context.child(("normal form", claim)).prove(claim, SEARCH)
    return None


def has_signs(context: Context) -> bool:
    return any(fact.op == "eq" and fact.args[1] == _SIGN for fact in context.search.hypotheses)


def learn_signs(context: Context, goal: Term, level: int) -> Proof | None:
    """Learns the values of each variable that is stated to be a fair sign."""
    for fact in context.search.hypotheses:
        is_sign = (
            fact.op == "eq" and fact.args[1] == _SIGN and fact.args[0].op == "law" and fact.args[0].args[1] == BASE
        )
        if is_sign and fact in context.known and context.first_time("fair sign", fact):
            context.add(context.use(Cite.rademacher_values, OBVIOUS, X=fact.args[0].args[0]))
            for family in (each for each in context.search.hypotheses if each.op == "iid"):
                if family.args[0](AT)(ONE) == fact.args[0].args[0](AT):
                    context.add(context.use(Cite.rademacher_entries, OBVIOUS, S=family.args[0], n=family.args[1]))
    return None


def marginal(binder: Binder, leaf: Term) -> Proof | None:
    """The sum of a mass over all the values of one of its variables."""
    body = binder.at(leaf.args[0])
    event = expand(apply(body.args[0], AT)) if body.op == "E" and body.args[1] == BASE else body
    tests = tests_of(body) or (list(conjuncts(event.args[0])) if event is not body and event.op == "indicator" else [])
    varying = [test for test in tests if binder.point in test.free]
    for letters in finite_variables(binder.outer) if len(varying) == 1 and varying[0].op == "eq" else ():
        if (
            varying[0].args != (letters.value, letters.elements(binder.point))
            or leaf.args[1:] != letters.total().args[1:]
        ):
            continue
        others = [test for test in tests if test != varying[0]]
        stated = mass([varying[0], *([conjunction(others)] if others else [])])
        name = Cite.mass_marginal if others else Cite.mass_total
        total = binder.outer.use(name, OBVIOUS, letters.proof, **letters.names, D=bind(AT, conjunction(others)))
        if total is None or stated == body:
            return total
        same = same_mass(binder.context, body, stated)
        moved = same and binder.rewritten(leaf, same)
        return moved and by_order(node("eq", leaf, total.conclusion.args[1]), moved, total)
    return None


def _by_cases(context: Context, body: Term, variables: list[Letters], tests: list[Term]) -> Proof | None:
    """The mean of the body, on the event that the tests hold, as a sum over the values of the variables."""

    def weighted(value: Term) -> Term:
        for test in tests:
            value = node("indicator", test) * value
        return value

    if not variables:
        binder = binder_at(context, node("E", bind(AT, weighted(body)), BASE))
        whole, event = (binder.at(bind(AT, each)) for each in (weighted(body), node("indicator", conjunction(tests))))
        context.describe(mass(tests))
        return context.prove(node("finite", body), ROUTINE) and distribute(binder, whole, [(body, event)])
    first, *others = variables
    binder, x = typical(context, first.total()), context.fresh("x", carrier(first.value.sort))
    element = first.elements(binder.point)
    at = expand(replace(body, {first.value: element}))
    inner = _by_cases(binder.context, at, others, [*tests, node("eq", first.value, element)])
    if inner is None:
        return None
    terms = binder.function(inner.conclusion.args[1])
    each, finite = binder.close(inner), binder.each_finite(terms)
    general = bind(x, bind(AT, weighted(replace(body, {first.value: x}))))
    return (
        each
        and finite
        and context.use(Cite.expectation_cases, OBVIOUS, each, finite, first.proof, **first.names, g=general, u=terms)
    )


def mean_as_sum(context: Context, leaf: Term) -> Proof | None:
    """For the mean of a function of variables in finite sets."""
    if leaf.op != "E" or leaf.args[1] != BASE or tests_of(leaf) is not None:
        return None
    body = expand(apply(leaf.args[0], AT))
    inside = set(body.subterms())
    variables = list({each.value: each for each in finite_variables(context) if each.value in inside}.values())
    rest = replace(body, {each.value: each.elements(ONE) for each in variables})
    proof = _by_cases(context, body, variables, []) if 0 < len(variables) <= 3 and AT not in rest.free else None
    return proof and noted(proof, "masses", "writing the mean as a sum")
