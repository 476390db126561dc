"""A result in words, laid out as a compiler's diagnostic."""

from collections.abc import Iterator

import typer

from ..checking.outcome import FAILING, declared_erratum, is_confirmed_erratum, passes
from ..checking.results import Result, Run, Verdict, Witness
from ..language.plain import to_plain
from ..language.sorts import INTEGER
from ..language.statements import Step
from ..language.terms import Term, node
from .terminal import as_text, nearby, paint, say, show_error

_LABEL_WIDTH = 9
_MOST_CHARACTERS = 600
_MOST_USES = 8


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
    for use in result.uses[:_MOST_USES]:
        yield row("by", f"{use.title or use.name}:  {to_plain(use.instance)}")
        for condition, why in use.conditions:
            yield row("", f"  needs {to_plain(condition)}{f' ({why})' if why else ''}")
    shown = {use.name for use in result.uses[:_MOST_USES]}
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
    return tuple(node("integer", name) for name in names if name.sort == INTEGER)


def _beyond_the_witness(result: Result) -> str:
    """The message, less an opening that says only what the witness's own rows do."""
    if result.witness and result.witness.right and result.message.startswith("it fails"):
        _, said, rest = result.message.partition(f"the right side is {result.witness.right}")
        if said:
            return rest.lstrip(";. ")
    return result.message


def details(result: Result) -> Iterator[str]:
    """The relation as read, then the proof, the unmet condition or the counterexample."""
    if result.read_as:
        yield row("read as", result.read_as)
    if result.step and (given := _declared(result.step) + result.step.given):
        yield row("given", listed(given))
    if result.step and result.step.granted:
        yield row("granted", listed(result.step.granted))
    if result.verdict == Verdict.PROVED:
        yield from _proof_rows(result)
    message = _beyond_the_witness(result)
    if message and message == result.message:
        yield row("note" if result.verdict == Verdict.PROVED else "why", message)
    if result.witness:
        yield from witness_rows(result.witness)
    if message and message != result.message:
        yield row("note", message)
    if result.numeric.trials and result.verdict not in FAILING:
        yield row("numerics", _trials(result))


def diagnostic(result: Result, colour: bool = False) -> str:
    return "\n".join([headline(result, colour), *details(result)])


def tally(counts: dict[str, int]) -> str:
    return ", ".join(paint(f"{counts[verdict]} {verdict}", verdict) for verdict in Verdict if counts.get(verdict))


def summary(run: Run) -> str:
    parts = [tally(run.summary) or "nothing was checked"]
    if resting := sum(result.verdict == Verdict.PROVED and bool(result.rests_on) for result in run.results):
        parts.append(f"{resting} of the proved rest{'s' * (resting == 1)} on results that are not")
    if errata := [result for result in run.results if declared_erratum(result)]:
        parts.append(f"{sum(map(is_confirmed_erratum, errata))} of {len(errata)} declared errata confirmed")
    if run.skipped:
        parts.append(f"{len(run.skipped)} skipped")
    if run.errors:
        parts.append(f"{count(len(run.errors), 'target')} could not be read")
    return "; ".join(parts)


def _cause(result: Result) -> str:
    """What stopped the reading of a step of a paper, without its place."""
    is_stopped = result.verdict == Verdict.UNKNOWN and result.message.startswith(("not read: ", "it depends on what "))
    return result.message.split(" (line ")[0].split("; inferred from")[0] if is_stopped else ""


def _show_together(results: list[Result]) -> None:
    for first in results[:1]:
        typer.echo(diagnostic(first, colour=True))
    for result in results[1:]:
        typer.echo(f"{headline(result, colour=True)}  {as_text(result.read_as[:_MOST_CHARACTERS])}  (the same cause)")


def show_run(run: Run, *, verbose: bool = False, quiet: bool = False, strict: bool = False) -> None:
    """A line for each proved theorem or lone claim, and a diagnostic for all that is not proved."""
    theorems = {id(derivation.conclusion): derivation for derivation in run.derivations}
    inner = {id(step) for derivation in run.derivations for step in derivation.steps[:-1]}
    causes: dict[str, list[Result]] = {}
    for result in run.results:
        causes.setdefault("" if verbose else _cause(result), []).append(result)
    for result in run.results:
        if quiet and passes(result, strict):
            continue
        if not verbose and (cause := _cause(result)):
            _show_together(causes.pop(cause, []))
        elif verbose or result.verdict != Verdict.PROVED or declared_erratum(result):
            typer.echo(diagnostic(result, colour=True))
        elif theorem := theorems.get(id(result.step)):
            steps = count(len(theorem.steps) - 1, "step")
            typer.echo(f"{headline(result, colour=True)}  {as_text(theorem.title)} ({steps})".replace("   (", "  ("))
        elif result.rests_on or result.message or id(result.step) not in inner:
            typer.echo(f"{headline(result, colour=True)}  {as_text(result.read_as[:_MOST_CHARACTERS])}")
            if result.message:
                typer.echo(row("note", result.message))
    for skipped in (each for each in run.skipped if verbose or "--root" in each.why):
        say(f"{nearby(skipped.place)}: skipped: {skipped.why}")
    for error in run.errors:
        show_error(error)
    if run.results or not run.errors:
        typer.echo(summary(run))
