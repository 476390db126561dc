"""The move that changes variable, when an inequality depends on several names through one combination of them."""

from collections.abc import Iterator
from functools import partial

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ONE, ZERO, Term, conjunction, node, number
from ..core.building import combined, discharge, generalise
from ..core.context import ROUTINE
from ..core.instantiation import specialise
from .equations import as_written, size, solve_for
from .planning import Move, Problem, Scope, transcendental_parts
from .reshaping import from_signs, signed
from .sampling import Region, edges, names_in
from .subdividing import constant_bounds

MAX_TRIES = 3


def _combinations(problem: Problem) -> Iterator[tuple[Term, Term]]:
    """A term to be named, and the name that it is to replace."""
    arguments = [part.args[0] for part in transcendental_parts(problem.goal)]
    for argument in sorted(dict.fromkeys(arguments), key=size):
        names = names_in(argument)
        if len(names) > 1 and not transcendental_parts(argument):
            yield argument, names[-1]
    names = names_in(problem.goal)
    powers = [part.args[0] for part in transcendental_parts(problem.goal) if part.op in ("pow", "log")]
    bases = [name for name in names if any(name in names_in(base) for base in powers)]
    if len(bases) == 2 and problem.region.sign_set(bases[1]) == {1}:
        yield expand(bases[0] / bases[1]), bases[0]
    elif len(names) == 1 and names[0].sort != REAL:
        yield names[0], names[0]


def _range(wider: Scope, u: Term, x: Term, value: Term) -> list[Term]:
    """What the facts about the old name say of the new one."""
    region = wider.region
    found = [
        edge for fact in region.facts if x in names_in(fact) for edge in edges(expand(replace(fact, {x: value})), u)
    ]
    low, high = constant_bounds(region, u, [*map(wider.tidy, found), ZERO, ONE])
    pairs = [*([] if low is None else [(low, u)]), *([] if high is None else [(u, high)])]
    return [node("lt" if region.allows(a < b) else "le", a, b) for a, b in pairs]


def _changed(problem: Problem, combination: Term, x: Term) -> Move | None:
    scope = problem.scope
    u = scope.root.fresh("u", REAL)
    wider = Scope(scope.root, scope.region.with_value(u, combination))
    values = [v for v in solve_for(combination - u, x, wider.form) if wider.region.sign_set(expand(v - x)) <= {0}]
    if not values:
        return None
    coefficient, powers = poly.factorise(wider.form(expand(replace(problem.gap, {x: values[0]}))))
    terms = {as_written(f): exponent for f, exponent in powers.items()}
    hard = [term for term in terms if term.op != "exp" and transcendental_parts(term) and u in term.free]
    if len(hard) != 1 or len(names_in(hard[0])) >= max(len(names_in(problem.gap)), 2):
        return None
    claims = [signed(wider, term, problem.strict or terms[term] < 0) for term in (*hard, *terms.keys() - hard)]
    if None in claims:
        return None
    main, *others = (claim[1] for claim in claims if claim)
    bounds = _range(wider, u, x, values[0])
    kept = [fact for fact in scope.region.facts if names_in(fact) and set(names_in(fact)) <= set(names_in(main))]
    inner = Scope(scope.root, Region([*kept, *bounds], names_in(main)), scope, conjunction(bounds))
    product = combined("mul", [number(coefficient), *(term ** number(power) for term, power in terms.items())])
    outer = [scope.problem(replace(claim, {u: combination})) for claim in (*bounds, *sorted(others, key=hash))]
    close = partial(_restored, problem, inner, u, combination, expand(replace(product, {u: combination})))
    return Move([inner.problem(main), *outer], close)


def _restored(
    problem: Problem, inner: Scope, u: Term, combination: Term, product: Term, main: Proof, *signs: Proof
) -> Proof | None:
    for proof in signs:
        problem.scope.context.add(proof)
    general = generalise(u, discharge(inner.assumed[0], main))
    special = specialise(problem.scope.context, general, [combination], ROUTINE)
    return special and from_signs(problem, product, special)


def changed_variable(problem: Problem) -> Iterator[Move]:
    for combination, x in list(_combinations(problem))[:MAX_TRIES]:
        problem.scope.root.budget.spend(3 + size(problem.gap) / 8)
        if (move := _changed(problem, combination, x)) is not None:
            yield move
            return
