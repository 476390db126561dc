"""Terms such as `p*log(p/q)`, which are 0 where the mass is, and the one inequality that most steps on them need."""

from collections.abc import Iterator
from fractions import Fraction

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.signs import POSITIVE
from ...language.binding import replace
from ...language.definitions import expand
from ...language.operators import sets
from ...language.terms import ZERO, Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import is_order, noted, restore, rewritten, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.logic import split


def log_or_zero(mass: Term) -> Term:
    """The logarithm of a mass, or 0 for none. Unlike `xlogy`, a multiple of it is linear in its factor."""
    return node("log", mass + node("indicator", mass <= 0))


def guarded(term: Term) -> Term | None:
    """The mass, if this is the indicator inside a `log_or_zero`."""
    is_guard = term.op == "indicator" and term.args[0].op == "le" and term.args[0].args[1] == ZERO
    return term.args[0].args[0] if is_guard else None


def weighted_logarithm(term: Term) -> tuple[Term, Term] | None:
    """The arguments of an `xlogy`."""
    if term.op == "xlogx":
        return term.args[0], term.args[0]
    spelt = sets.spelling(term) if term.op == "ite" else None
    return None if spelt is None else (spelt.arguments[0], spelt.arguments[1])


def unguarded(context: Context, guard: Term) -> Proof | None:
    """The guard of a positive mass is 0."""
    positive = context.prove(guard.args[0].args[0] > 0, OBVIOUS)
    return positive and by_arithmetic(context, node("eq", guard, ZERO), OBVIOUS, positive)


def _branch(context: Context, term: Term, vanishes: bool) -> list[Proof]:
    if term.op != "ite":
        return []
    test = term.args[0]
    shown = context.prove_all((test if vanishes else ~test, node("finite", test)), OBVIOUS)
    return [Proof("branch", node("same", term, term.args[1 if vanishes else 2]), shown)] if shown else []


def _equal_after(context: Context, term: Term, value: Term, equations: list[Proof]) -> Proof | None:
    claim = expand(node("eq", term, value))
    plain = rewritten(claim, *equations)
    if context.prove_all((node("finite", side) for side in plain.args), ROUTINE) is None:
        return None
    proof = by_arithmetic(context, plain, ROUTINE)
    return proof and restore(claim, proof, *equations)


def split_logarithm(context: Context, term: Term) -> Proof | None:
    """`xlogy(a, b/c)` is `a*(log_or_zero(b) - log_or_zero(c))`."""
    if (found := weighted_logarithm(term)) is None:
        return None
    weight, argument = found
    context.describe(term)
    if context.prove(weight > 0, OBVIOUS):
        return _equal_after(context, term, weight * node("log", argument), _branch(context, term, False))
    vanishes = expand(node("eq", weight, ZERO))
    some, none = context.assuming(~vanishes), context.assuming(vanishes)
    some.prove(weight > 0, OBVIOUS)
    if not some.prove(node("finite", node("log", argument)), ROUTINE):
        return None
    form = some.normal_form(expand(node("log", argument)))
    logs = [atom for atom in poly.atoms(form) if atom.op == "log" and not context.prove(atom.args[0] > 0, OBVIOUS)]
    value = expand(weight * replace(poly.to_term(form), {atom: log_or_zero(atom.args[0]) for atom in logs}))
    if not context.prove(node("finite", value), ROUTINE):
        return None
    guards = [unguarded(some, part) for part in surface(value) if guarded(part) is not None]
    unless = _equal_after(some, term, value, [*_branch(some, term, False), *filter(None, guards)])
    none.learn_from(context)
    at_zero = unless and _equal_after(none, term, value, _branch(none, term, True))
    if unless is None or at_zero is None:
        return None
    cases = [
        Proof("implies_intro", node("implies", test, p.conclusion), [p])
        for test, p in ((vanishes, at_zero), (~vanishes, unless))
    ]
    return noted(
        Proof("cases", unless.conclusion, cases, (vanishes,)), "logarithms", "the laws of logarithms, with 0 log 0 = 0"
    )


def by_zero_masses(context: Context, goal: Term, level: int) -> Proof | None:
    """Two cases for each mass under a `log_or_zero`."""
    logs = (part for part in surface(goal) if part.op == "log") if is_order(goal) else ()
    guard = next((part for each in logs for part in each.args[0].args if guarded(part) is not None), None)
    if guard is None:
        return None

    def in_case(inner: Context) -> Proof | None:
        if (gone := unguarded(inner, guard)) is not None:
            return inner.prove_by([gone], goal, level)
        return inner.prove_by([inner.prove(node("eq", guard.args[0].args[0], ZERO), OBVIOUS)], goal, level)

    return split(context, guard.args[0], in_case) if context.first_time("zero mass", goal) else None


def _is_logarithm(power: tuple[Term, poly.Exponent]) -> bool:
    """The logarithm of a base, which divides, belongs to the weight."""
    return power[0].op == "log" and power[1] == 1


def _tangent_points(form: poly.Poly) -> Iterator[tuple[Term, Term]]:
    """Ways to read a polynomial as `weight*exponent + rest`, with every logarithm in the exponent."""
    logs = [monomial for monomial in form if any(map(_is_logarithm, monomial))]
    weights = {tuple(power for power in monomial if not _is_logarithm(power)) for monomial in logs}
    if len(weights) != 1:
        return
    (weight,) = weights
    scale = abs(form[logs[0]])
    quotient = poly.multiply(form, poly.inverse({weight: scale}))
    near = {m: c for m, c in quotient.items() if all(map(_is_logarithm, m))}
    linear = {m: c for m, c in quotient.items() if all(power == 1 and atom.op != "exp" for atom, power in m)}
    for exponent in (near, linear) if linear != near else (near,):
        yield poly.to_term({weight: Fraction(scale)}), poly.to_term(exponent)


def by_gibbs(context: Context, goal: Term, level: int) -> Proof | None:
    """`w*y + w*exp(-y - 1) >= 0` for `w >= 0`, which is Gibbs' and the log-sum inequality, term by term."""
    is_term = any("#" in name.name and name.sort.kind == "integer" for name in goal.free)
    if goal.op != "le" or not is_term or not any(part.op == "log" for part in surface(goal)):
        return None
    if any(part.op == "ite" for part in surface(goal)) or not context.prove(
        node("finite", goal.args[1] - goal.args[0]), ROUTINE
    ):
        return None
    for weight, exponent in _tangent_points(context.normal_form(expand(goal.args[1] - goal.args[0]))):
        if context.sign(expand(weight)) == POSITIVE or context.prove(weight >= 0, OBVIOUS):
            tangent = context.use(Cite.exp_tangent, x=-exponent - 1)
            if tangent and (proof := by_arithmetic(context, goal, ROUTINE, tangent)):
                return proof
    return None
