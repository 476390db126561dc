"""A result in words, laid out as a compiler's diagnostic."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import typer

from ..checking.findings import Kind
from ..checking.outcome import FAILING, declared_erratum, is_confirmed_erratum, passes
from ..checking.results import Result, Run, Verdict, Witness
from ..language.operators.sets import is_size
from ..language.plain import to_plain
from ..language.sorts import INTEGER
from ..language.statements import Step
from ..language.terms import Term, node
from .terminal import as_text, nearby, paint

_LABEL_WIDTH = 9
_MOST_CHARACTERS = 600
_MOST_USES = 8
_MOST_LISTED = 20  # theorems; a longer run lists only its main results
_MAIN_KINDS = ("theorem", "proposition", "corollary")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def row(label: str, text: str) -> str:
    text = text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]} ..."
    return f"  {label:<{_LABEL_WIDTH}} " + as_text(text).replace("\n", "\n" + " " * (_LABEL_WIDTH + 3))


def listed(terms: tuple[Term, ...]) -> str:
    return ",  ".join(map(to_plain, terms))


def _standing(result: Result) -> str:
    """What qualifies the verdict."""
    if erratum := declared_erratum(result):
        return " (a declared erratum)" if is_confirmed_erratum(result) else f" (declared {erratum}: not confirmed)"
    return f" (rests on {', '.join(result.rests_on)})" if result.rests_on else ""


def headline(result: Result, colour: bool = False) -> str:
    verdict = paint(result.verdict, result.verdict) if colour else result.verdict.value
    where = as_text(str(nearby(result.place)))
    return f"{where}{': ' * bool(where)}{verdict}: {as_text(result.id + _standing(result))}"


def witness_rows(witness: Witness) -> Iterator[str]:
    if witness.values:
        yield row("at", ",  ".join(f"{name} = {value}" for name, value in witness.values.items()))
    for side, value in (("left", witness.left), ("right", witness.right)):
        if value is not None:
            yield row(side, value)


def _proof_rows(result: Result) -> Iterator[str]:
    uses = []
    if result.step and result.proof:  # a replay keeps none, and so never loads the library
        from ..reports.terminal import applied

        uses = applied(result)[:_MOST_USES]
    for _, instance, conditions in uses:
        yield row("by", instance)
        yield from (row("", f"  needs {condition}") for condition in conditions)
    shown = {name for name, _, _ in uses}
    others = ", ".join(rule for rule in result.rules if rule not in shown)
    if others or not shown:
        yield row("and by" if shown else "by", others or "arithmetic")


def _trials(result: Result) -> str:
    numeric = result.numeric
    slack = f", closest margin {numeric.slack}" if numeric.slack is not None else ""
    return numeric.describe() + slack


def _declared(step: Step) -> tuple[Term, ...]:
    """A declaration is no hypothesis, but a reader needs it just as much."""
    names = sorted(step.as_fact().variables, key=lambda name: name.name)
    return tuple(node("integer", name) for name in names if name.sort == INTEGER and not is_size(name))


def answer_rows(result: Result) -> Iterator[str]:
    return (row("answer", f"{each.directive}, for “{each.quote}” ({nearby(each.place)})") for each in result.answers)


def details(result: Result) -> Iterator[str]:
    """The relation as read, then the proof, the unmet condition or the counterexample."""
    if result.read_as:
        yield row("read as", result.read_as)
    if result.step and (given := _declared(result.step) + result.step.given):
        yield row("given", listed(given))
    in_force = result.step.granted if result.step and result.verdict not in FAILING else ()
    if granted := result.grants_used if result.verdict == Verdict.PROVED else in_force:
        yield row("granted", listed(granted))
    if result.verdict == Verdict.PROVED:
        yield from _proof_rows(result)
    yield from answer_rows(result)
    findings = result.findings
    is_in_rows = bool(findings) and findings[0].kind == Kind.FAILS and bool(result.witness and result.witness.sides)
    if findings and not is_in_rows:
        yield row("note" if result.verdict == Verdict.PROVED else "why", result.message)
    if result.witness:
        yield from witness_rows(result.witness)
    if is_in_rows and findings[1:]:
        yield row("note", replace(result, findings=findings[1:]).message)
    if result.numeric.trials and result.verdict not in FAILING:
        yield row("numerics", _trials(result))


def diagnostic(result: Result, colour: bool = False) -> str:
    return "\n".join([headline(result, colour), *details(result)])


def tally(counts: dict[str, int], colour: bool = True) -> str:
    texts = {verdict: f"{counts[verdict]} {verdict}" for verdict in Verdict if counts.get(verdict)}
    return ", ".join(paint(text, verdict) if colour else text for verdict, text in texts.items())


def summary(run: Run, colour: bool = True) -> str:
    parts = [tally(run.summary, colour) or "nothing was checked"]
    if resting := sum(result.verdict == Verdict.PROVED and bool(result.rests_on) for result in run.results):
        parts.append(f"{resting} of the proved rest{'s' * (resting == 1)} on results that are not")
    if suspects := sum(bool(result.suspect) for result in run.results):
        parts.append(f"{suspects} of the unknown {'is a suspect' if suspects == 1 else 'are suspects'}")
    if errata := [result for result in run.results if declared_erratum(result)]:
        parts.append(f"{sum(map(is_confirmed_erratum, errata))} of {len(errata)} declared errata confirmed")
    if run.skipped:
        parts.append(f"{len(run.skipped)} skipped")
    if run.errors:
        parts.append(f"{count(len(run.errors), 'target')} could not be read")
    return "; ".join(parts)


def grant_rows(grants: Iterable[Term]) -> Iterator[str]:
    if distinct := tuple(dict.fromkeys(grants)):
        yield row("granted", listed(distinct))


def _show_grants(grants: Iterable[Term]) -> None:
    for line in grant_rows(grants):
        typer.echo(line)


def _minor(run: Run, strict: bool) -> tuple[list[Result], list[Result]]:
    """The proved helper results and the confirmed errata that a long run leaves out. None of them fails."""
    if len(run.derivations) <= _MOST_LISTED:
        return [], []
    from ..reports.views.outline import NUMBERED

    helping = {
        id(derivation.conclusion)
        for derivation in run.derivations
        if derivation.kind not in _MAIN_KINDS and not NUMBERED.match(derivation.title)
    }
    return (
        [result for result in run.results if id(result.step) in helping and passes(result, strict=True)],
        [result for result in run.results if declared_erratum(result) and passes(result, strict)],
    )


def _left_out(helpers: list[Result], errata: list[Result]) -> str:
    parts = [count(len(helpers), "proved helper result")] if helpers else []
    parts += [f"{len(errata)} confirmed {'errata' if errata[1:] else 'erratum'}"] if errata else []
    return f"not listed: {' and '.join(parts)}; --verbose shows them"


def show_results(run: Run, *, verbose: bool, quiet: bool, strict: bool) -> str:
    """A line for each proved theorem or claim, and a diagnostic for the rest. Returns a note on what is left out."""
    theorems = {id(derivation.conclusion): derivation for derivation in run.derivations}
    inner = {id(step) for derivation in run.derivations for step in derivation.steps[:-1]}
    grants = {id(result.step): result.grants_used for result in run.results}
    helpers, errata = ([], []) if verbose or quiet else _minor(run, strict)
    unlisted = set(map(id, helpers + errata))

    def granted(result: Result) -> Iterable[Term]:
        steps = theorems[id(result.step)].steps if id(result.step) in theorems else ()
        return (grant for step in steps for grant in grants.get(id(step), ()))

    for result in run.results:
        if id(result) in unlisted or (quiet and passes(result, strict)):
            continue
        if verbose or result.verdict != Verdict.PROVED or declared_erratum(result):
            typer.echo(diagnostic(result, colour=True))
        elif theorem := theorems.get(id(result.step)):
            steps = f"({count(len(theorem.steps) - 1, 'step')})" if theorem.steps[1:] else ""
            about = " ".join(filter(None, [as_text(theorem.title), steps]))
            typer.echo(f"{headline(result, colour=True)}  {about}".rstrip())
            _show_grants(granted(result))
        elif result.rests_on or result.message or id(result.step) not in inner:
            typer.echo(f"{headline(result, colour=True)}  {as_text(result.read_as[:_MOST_CHARACTERS])}")
            _show_grants(result.grants_used)
            if result.message:
                typer.echo(row("note", result.message))
    return _left_out(helpers, errata) if unlisted else ""
