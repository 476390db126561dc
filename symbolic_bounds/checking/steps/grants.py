"""The finiteness that is assumed of a step's own terms, and the checks that this assumption can be met.

A grant excludes infinite values. It is ours and not the author's, so nothing may be proved from its impossibility.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...language.binding import bind, fresh
from ...language.definitions import expand
from ...language.operators.functions import FUNCTIONS
from ...language.signatures import COMPARISONS
from ...language.sorts import REAL, VALUE
from ...language.statements import Step
from ...language.terms import BASE, TRUE, Term, conjunction, conjuncts, node
from ...numerics.models.trials import Problem
from ...numerics.search.satisfiability import has_model, varying
from .at_rest import at_rest, resting

Proves = Callable[[Iterable[Term], Term], bool]  # whether the kernel accepts a proof of a claim from hypotheses
_TOTAL = frozenset(("var", "bound", "num", "pi", "e", "base", "lam", "app", "tuple", "proj", "named"))
_TOTAL |= {"add", "neg", "mul", "exp", "abs", "min", "max"}
_TOTAL |= {"matrix_add", "matrix_neg", "scale", "matmul", "transpose", "trace", "inner", "norm", "identity", "zero"}
_MEANS = ("E", "matrix_mean", "Var", "Cov", "covariance", "cgf")
_RANGE_SECONDS = 0.5
_MOST_REMEMBERED = 256
_met: set[tuple[tuple[Term, ...], int]] = set()  # the steps of a theorem ask about the same hypotheses


def _is_natural(exponent: Term) -> bool:
    return exponent.op == "num" and exponent.data.denominator == 1 and exponent.data >= 0


def _is_total(term: Term) -> bool:
    """Whether it is plainly finite for all values of its names."""
    if term.op == "pow" and _is_natural(term.args[1]):
        return _is_total(term.args[0])
    if term.op in ("var", "app") and term.sort == VALUE:
        return False
    return term.op in _TOTAL and all(map(_is_total, term.args))


def domain(quantity: Term) -> Term:
    """That the arguments of an expectation or an information term make sense, whatever its value comes to."""
    if quantity.op == "lam":
        return TRUE
    if quantity.op not in (*_MEANS, "differential_entropy"):  # these lie in [0, oo]
        is_plain = quantity.op not in ("renyi", "sibson") and all(map(_is_total, quantity.args))
        return TRUE if is_plain else node("finite" if quantity.sort.is_matrix else "defined", quantity)
    if quantity.op == "differential_entropy":
        vector, size, condition = quantity.args
        sized = TRUE if size.op == "num" else node("integer", size) & (size >= 0)
        return conjunction([*conjuncts(sized), *conjuncts(domain(node("entropy", vector, condition)))])
    *arguments, law = quantity.args
    needs = [] if law == BASE or _is_total(law) else [node("finite", law)]
    for argument in (each for each in arguments if not _is_total(each)):
        if argument.sort.is_numeric:
            needs.append(node("defined", argument))
        else:
            point = fresh("x", law.sort.domain, quantity.free)
            exists = node("finite" if argument.sort.result.is_matrix else "defined", argument(point))
            needs.append(node("ae", bind(point, exists), law))
    return conjunction(needs)


def _restricted(quantity: Term) -> frozenset[Term]:
    """The names in its divisors, and under its logarithms, roots and the like."""
    names: set[Term] = set()
    for part in quantity.subterms():
        if part.op == "div":
            names |= part.args[1].free
        elif part.op == "pow" and not _is_natural(part.args[1]):
            names |= part.args[0].free
        elif part.op in FUNCTIONS and FUNCTIONS[part.op].domain(*part.args):
            names |= part.free
    return frozenset(names)


def _is_in_stated_range(step: Step, quantity: Term, needs: Term) -> bool:
    """Whether the author gave ranges or laws to the names that `needs` restricts, and it fails within them."""
    stated = (each for each in step.given if each.op in ("ae", *COMPARISONS))
    ranged = {name for each in stated for name in each.free if each.op == "eq" or len(each.free) == 1}
    if not frozenset() < _restricted(quantity) <= ranged:
        return False
    return has_model(Problem(_tied_to((~needs,), step.given), TRUE, probabilistic=True), 0, _RANGE_SECONDS)


def _is_guarded(quantity: Term) -> bool:
    """`1{N > 0}/N` is written because `N` may be 0."""
    products = (part for part in expand(quantity).subterms() if part.op in ("mul", "div"))
    return any(
        not factor.free.isdisjoint(_restricted(part))
        for part in products
        for factor in (*part.args, *part.args[0].args)
        if factor.op == "indicator"
    )


def without_narrowing(step: Step, proves: Proves) -> Step:
    """A finite mean of log(X) would say that X > 0. So a grant holds only where its term's arguments are defined.

    In a theorem or a paper, writing a term presupposes that they are, unless a stated range has a point where not.
    """
    kept: dict[Term, Term] = {}
    for grant in sorted(step.granted, key=lambda each: each.depth):
        needs = domain(grant.args[0])
        if step.is_lone or _is_guarded(grant.args[0]):
            narrows = needs != TRUE and not proves((*step.given, *kept.values()), needs)
        else:
            narrows = needs != TRUE and _is_in_stated_range(step, grant.args[0], needs)
        kept[grant] = node("implies", needs, grant) if narrows else grant
    granted = tuple(map(kept.__getitem__, step.granted))
    return step if granted == step.granted else replace(step, granted=granted)


def grants_among(step: Step, hypotheses: Iterable[Term]) -> tuple[Term, ...]:
    """Those that the author has not stated too."""
    used = set(map(expand, hypotheses)) - {part for each in step.given for part in conjuncts(expand(each))}
    return tuple(grant for grant in step.granted if expand(grant) in used)


def plain_grant(grant: Term) -> Term:
    """Without the condition that `without_narrowing` may have put on it."""
    return grant.args[1] if grant.op == "implies" else grant


def _tied_to(grants: tuple[Term, ...], hypotheses: Iterable[Term]) -> tuple[Term, ...]:
    """The grants, after the hypotheses that share a name with them, directly or through one another."""
    names, others = frozenset[Term]().union(*(grant.free for grant in grants)), list(hypotheses)
    while (wider := names.union(*(each.free for each in others if each.free & names))) != names:
        names = wider
    return tuple(dict.fromkeys((*(each for each in others if each.free & names), *grants)))


def _fixes_a_number(hypotheses: tuple[Term, ...], grants: tuple[Term, ...], seed: int, seconds: float) -> bool:
    """For a uniform X, a finite mean of c/X says that c = 0, which is a condition and no mere finiteness."""
    stated = [each for each in hypotheses if each not in grants]
    numbers = {name for grant in grants for name in grant.free if name.sort.is_numeric}
    fixed = numbers - varying(Problem(hypotheses, TRUE, probabilistic=True), numbers, seed, seconds)
    is_free = fixed.difference(*(each.free for each in stated))
    return bool(is_free or varying(Problem(stated, TRUE, probabilistic=True), fixed, seed, seconds))


def _is_met(hypotheses: tuple[Term, ...], grants: tuple[Term, ...], seed: int, seconds: float, proves: Proves) -> bool:
    problem = Problem(hypotheses, TRUE, probabilistic=True)
    is_met = has_model(problem, seed, seconds / 3, lambda claim: proves((), claim))
    return is_met and not _fixes_a_number(hypotheses, grants, seed, seconds / 6)


def can_be_met(step: Step, grants: tuple[Term, ...], seed: int, seconds: float, proves: Proves) -> bool:
    """Whether models meet the grants with the hypotheses and the claim's own premises, and not at one value only."""
    everything = Problem(step.given, step.claim).hypotheses
    # One model of all the grants serves every step of a theorem.
    for wanted in dict.fromkeys((step.granted, grants)):
        hypotheses = _tied_to(wanted, everything)
        if (hypotheses, seed) in _met:
            return True
        names = resting(hypotheses)
        ways = [(at_rest(hypotheses, names), at_rest(wanted, names))] * bool(names) + [(hypotheses, wanted)]
        if any(_is_met(*way, seed, seconds / len(ways), proves) for way in ways):
            if len(_met) > _MOST_REMEMBERED:
                _met.clear()
            _met.add((hypotheses, seed))
            return True
    return False


def is_impossible(step: Step, grant: Term, proves: Proves) -> bool:
    """Whether the kernel shows that the granted term exceeds every number, or falls below every one."""
    quantity = plain_grant(grant).args[0]
    if not quantity.sort.is_numeric:
        return False
    level = fresh("M", REAL, step.as_fact().variables)
    hypotheses = Problem(step.hypotheses, step.claim).hypotheses
    return proves(hypotheses, quantity > level) or proves(hypotheses, quantity < level)
