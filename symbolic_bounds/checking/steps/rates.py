"""A claim that holds up to a constant: it is proved with a number for the constant, or its ratio is unbounded."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...language.binding import substitute
from ...language.plain import to_plain
from ...language.rates import ABSOLUTE
from ...language.statements import Step, hypotheses
from ...language.terms import Term, as_term
from ...language.witnesses import Assignment, Witness
from ...numerics.models.trials import Problem
from ...numerics.search.counterexamples import Search
from ...numerics.search.growth import unbounded_path
from ..findings import Finding, Kind
from ..results import Options, Result, Verdict

_CONSTANTS = (1, 2, 4, 10, 100, 10**4, 10**6)


def _count(statements: Iterable[Term]) -> int:
    return sum(part.op == "lesssim" for each in statements for part in each.subterms())


def has_constant(step: Step) -> bool:
    return ABSOLUTE in step.claim.free or bool(_count((step.claim, *step.given)))


def _written_out(statement: Term, constant: Term) -> Term:
    if statement.op == "lesssim":
        a, b = statement.args
        return (b >= 0) & (a <= constant * b)
    if statement.op in ("and", "forall", "lam", "ae"):
        return statement.with_args(_written_out(arg, constant) for arg in statement.args)
    if statement.op == "implies":
        return statement.with_args((statement.args[0], _written_out(statement.args[1], constant)))
    return substitute(statement, {ABSOLUTE: constant})


def _with(step: Step, number: int) -> Step:
    """One constant serves all the hypotheses, since a larger one only weakens them. The claim's may depend on it."""
    count = _count(step.given)
    constant = as_term(number) * ABSOLUTE**count if count else as_term(number)
    given = (*(_written_out(each, ABSOLUTE) for each in step.given), *[ABSOLUTE >= 1] * bool(count))
    return replace(step, given=hypotheses(given), claim=_written_out(step.claim, constant))


def _survives(step: Step, options: Options) -> bool:
    search = Search(Problem(step.hypotheses, step.claim), options.seed, options.digits, lambda _: False)
    return not search.screen(options.timeout / 20, patience=1 / 8).counterexample


def _unbounded(step: Step) -> Result | None:
    """Only in a lone claim is it known that the constant depends on nothing, and that every name may move."""
    is_plain = step.is_lone and step.claim.op == "lesssim" and not _count(step.given)
    found = unbounded_path(step.given, *step.claim.args) if is_plain else None
    if found is None:
        return None
    witness = Witness(tuple(Assignment((name,), value) for name, value in found[1].items()))
    finding = Finding(Kind.UNBOUNDED, (step.claim.args[0] / step.claim.args[1], found[0]), witness=witness)
    return Result(step.id, step.place, Verdict.REFUTED, step, to_plain(step.claim), (finding,), witness=witness)


def judge_rate(step: Step, options: Options, judge: Callable[[Step], Result]) -> Result:
    """A proved result holds the step with its number, of which the proof is."""
    if refuted := _unbounded(step):
        return refuted
    steps = [_with(step, number) for number in _CONSTANTS]
    is_plain = not _count((steps[0].claim, *steps[0].given))  # under a negation a larger constant is no weaker
    enough = next((k for k, each in enumerate(steps) if is_plain and _survives(each, options)), len(steps))
    for concrete in steps[enough:][:3:2]:  # room to spare makes a proof easier
        if (result := judge(concrete)).verdict == Verdict.PROVED:
            return result
    return Result(step.id, step.place, Verdict.UNKNOWN, step, to_plain(step.claim), (Finding(Kind.NO_CONSTANT),))
