"""An earlier result as a later step may use it: a general one as a fact, any other as a hypothesis."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...kernel.membership import membership
from ...language import notation
from ...language.binding import substitute
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.signatures import COMPARISONS
from ...language.sorts import INTEGER, OUTCOME
from ...language.statements import Fact, Reason, Step
from ...language.terms import OMEGA, Term, conjunction, node, variable
from ...readers.declarations import as_integers
from ...readers.latex.elaborate.presupposed import domain_conditions
from ...readers.latex.generality import holds_at, may_hide
from ...readers.latex.relations import Relation
from ..results import Result, Verdict
from ..steps.effort import QUICK, for_proof
from .context import as_fact, assuming, needed
from .policy import Judge
from .readings import Judged

Earlier = Mapping[Relation, Judged]
_OPPOSITES = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "eq": "lt"}


@dataclass(frozen=True)
class Leaning:
    """A step with earlier results."""

    step: Step
    lent: Mapping[Relation, tuple[Term, ...]]  # the hypotheses that each particular result adds

    def used_by(self, result: Result) -> list[Relation]:
        return [each for each, terms in self.lent.items() if needed(result, terms)]

    def citing(self, result: Result) -> Result:
        """Counts a result that was given as a hypothesis among those that the proof cites."""
        return replace(result, step=self.step, cites=(*result.cites, *(each.id for each in self.used_by(result))))

    def is_vacuous(self, proved: Result, judge: Judge) -> bool:
        """Whether the lines that were lent, of which no model was seen, give the opposite as well."""
        claim = self.step.claim
        is_comparison = claim.op in _OPPOSITES and claim.args[0].sort.is_numeric
        if proved.numeric.trials or not is_comparison or not self.used_by(proved):
            return False
        opposite = replace(self.step, claim=node(_OPPOSITES[claim.op], *claim.args), reasons=())
        return judge(for_proof(opposite, QUICK)).verdict == Verdict.PROVED


def leaning(relation: Relation, step: Step, earlier: Earlier, values: Sequence[tuple[str, Term]] = ()) -> Leaning:
    """`step` is a reading of the relation. `values` are those at which the text says to take a cited result."""
    counts = {variable(each.name) for term in (step.claim, *step.given) for each in term.free if each.sort == INTEGER}
    named = {name: as_integers(value, counts) for name, value in values}
    facts = [as_fact(each.result) for each in earlier.values() if not each.is_particular]
    reasons = [reason for fact in facts if (reason := _at_values(fact, named))]
    wider, lent = step, {}
    for other, judged in earlier.items():
        known, claims = _lent(other, judged, relation, step, named) if judged.is_particular else ([], [])
        if new := tuple(each for each in claims if each not in step.given):
            wider, lent[other] = assuming(wider, (*known, *new)), new
    return Leaning(replace(wider, context=(*step.context, *facts), reasons=(*step.reasons, *reasons)), lent)


def _fitting(names: Iterable[Term], values: Mapping[str, Term]) -> dict[Term, Term]:
    pairs = ((name, values[name.name]) for name in sorted(names, key=repr) if name.name in values)
    return {
        name: value
        for name, value in pairs
        if value.sort == name.sort or (name.sort.is_numeric and value.sort.is_numeric)
    }


def _at_values(fact: Fact, values: Mapping[str, Term]) -> Reason | None:
    fixed = tuple((name.name, value) for name, value in _fitting(fact.variables, values).items())
    return Reason(fact.name, fixed, fact) if fixed else None


def _lent(
    other: Relation, judged: Judged, relation: Relation, step: Step, values: Mapping[str, Term]
) -> tuple[list[Term], list[Term]]:
    """Its conditions that hold here too; and its claim under the others, also for all of its arbitrary names."""
    earlier = judged.variant.step
    stated = {other.sources[each] for each in earlier.given if each in other.sources}
    # A supposition that shares no name with the claim is none of its hypotheses, and may still be what it rests on.
    is_in_force = all(each in stated or holds_at(each, relation.reach) for each in other.reach.in_force)
    if other.reach.has_generic or not is_in_force:
        return [], []
    names = step.as_fact().variables
    spelt = _as_spelt_here(earlier.as_fact().variables, names)
    ranged = {free for each in step.given if each not in domain_conditions(step.claim) for free in each.free}
    defined = domain_conditions(earlier.claim)

    def is_known(condition: Term) -> bool:
        if substitute(condition, spelt) in step.given:
            return True
        if entry := other.sources.get(condition):
            return entry in relation.reach.in_force
        return substitute(condition, spelt).free.isdisjoint(ranged if condition in defined else names)

    known = [each for each in earlier.given if is_known(each)]
    found = [_under([each for each in earlier.given if each not in known], earlier.claim)]
    if arbitrary := set(judged.arbitrary):
        # What a reader takes for granted of these names, such as that an index is in its range, limits the claim too.
        implied = [each for each in other.possible().terms if each.op in COMPARISONS and each.free & arbitrary]
        conditions = [each for each in (*earlier.given, *implied) if each not in known or each.free & arbitrary]
        general = _under(conditions, earlier.claim)
        fixed = _fitting(arbitrary, values)
        for each in (fixed, {}) if fixed else ({},):
            found += _for_all(sorted(arbitrary - each.keys(), key=repr), general, each)
    return [substitute(each, spelt) for each in known], [substitute(each, spelt) for each in found]


def _as_spelt_here(theirs: Collection[Term], ours: Collection[Term]) -> dict[Term, Term]:
    """A family or a function is spelt `x_` in a chain that has a plain `x` too, and `x` in any other.

    A number is an integer only in a chain that counts with it.
    """
    new = {(each.name.rstrip("_"), each.sort): each for each in ours if each not in theirs}
    functions = (each for each in theirs if each not in ours and each.sort.kind == "function")
    found = {each: new[key] for each in functions if (key := (each.name.rstrip("_"), each.sort)) in new}
    counts = (each for each in new.values() if each.sort == INTEGER and variable(each.name) not in ours)
    return found | {variable(each.name): each for each in counts if variable(each.name) in theirs}


def _under(conditions: Sequence[Term], claim: Term) -> Term:
    return notation.implies(conjunction(dict.fromkeys(conditions)), claim) if conditions else claim


def _for_all(names: Sequence[Term], statement: Term, values: Mapping[Term, Term]) -> list[Term]:
    if any(value.free & {*names, OMEGA} for value in values.values()):  # the quantifier would capture it
        return []
    try:
        sorts = (membership(expand(value), name.sort) for name, value in values.items())
        statement = _under([each for each in sorts if each is not None], substitute(statement, values))
    except InputError:
        return []
    for name in reversed(names):
        statement = notation.forall(name, statement)
    return [statement]


def arbitrary_in(relation: Relation, judged: Judged, beneath: Iterable[Judged]) -> tuple[Term, ...]:
    """The names for whose every value a particular result holds. Its proof used the particular ones `beneath`."""
    claim = judged.variant.step.claim
    names = {each for each in claim.free if each.name in relation.reach.arbitrary}
    if not names or (judged.has_failed and names == claim.free):  # it is false of some, so one of them is special
        return ()
    possible = relation.possible()
    limiting = (
        each for each in (*possible.terms, *judged.mended) if each.op not in COMPARISONS or each not in possible.terms
    )
    special = set(possible.integers).union(*(each.free for each in limiting))
    special.update(*(each.variant.step.claim.free.difference(each.arbitrary) for each in beneath))
    spelt = judged.variant.step.as_fact().variables.union(*(term.free for term in possible.terms))
    special.update(each for each in names if may_hide(spelt, each.name))
    kept = (each for each in names - special if each.sort.kind not in ("function", "law") and each.sort != OUTCOME)
    return () if possible.doubts else tuple(sorted(kept, key=repr))
