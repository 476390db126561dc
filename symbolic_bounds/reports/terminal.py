"""The walk through a proof as plain text. What a step changes stands between « and »."""

from collections.abc import Iterator
from typing import NamedTuple

from ..checking.results import Result, Run
from ..language.plain import to_plain
from ..language.terms import Term
from .views import examples, statements
from .views.changes import highlighted
from .views.inline import plain_text
from .views.outline import Entry, Line, Outline
from .views.prose import Prose, capitalised, separated
from .views.reasons import Reasons, findings, rounded, slack_name, trials
from .views.wording import SIGNS


class Paragraph(NamedTuple):
    heading: str
    standing: str  # a verdict, perhaps qualified
    lines: list[str]

    def __str__(self) -> str:
        return "\n".join([f"{self.heading}: {self.standing}", *self.lines])


def _field(label: str, text: str) -> list[str]:
    return [f"    {label:<9} {text}"] if text else []


def _evidence(reasons: Reasons, line: Line) -> Iterator[str]:
    result = line.result
    yield from _field("why", plain_text(reasons.because(line)))
    for use in reasons.chief(line):
        if use.fact:
            yield from _field("fact", f"{use.link.text}:  {plain_text(use.quotation)}")
            yield from _field("idea", plain_text(use.idea))
            yield from _field("with", plain_text(separated(([value] for value in use.values), ",  ")))
        for condition in use.conditions:
            yield from _field("needs", _needed(condition))
        yield from _field("equality", plain_text(use.equality))
    yield from _field("note", line.step.note)
    yield from _field("found", plain_text(findings(result)))
    yield from _field("rests on", plain_text(reasons.resting(result)))
    if result.numeric.trials and not result.witness:
        slack = f"; {slack_name(line)} {result.numeric.slack}" if result.numeric.slack is not None else ""
        yield from _field("numerics", trials(line) + slack)


def applied(result: Result) -> list[tuple[str, str, list[str]]]:
    """For `check`: each named fact in a result's proof, the instance that was used, and its side conditions."""
    outline = Outline(Run((result,)))
    reasons, line = Reasons(outline, outline.claims[0]), outline.claims[0].statement
    return [
        (use.link.id, f"{use.link.text}:  {to_plain(use.instance)}", list(map(_needed, use.conditions)))
        for use in reasons.applications(line)
    ]


def _needed(condition: tuple[Term, Prose]) -> str:
    term, why = condition
    return to_plain(term) + (f" ({plain_text(why)})" if why else "")


def _claim(line: Line) -> list[str]:
    if line.relation is None:
        return [f"       {to_plain(line.step.claim)}"]
    left, right = map(to_plain, highlighted(*line.relation.args))
    return [f"       {left}", f"    {SIGNS[line.relation.op]:>2} {right}"]


def _number(value: object) -> str:
    found = rounded(str(value), 6)
    return (
        "no value"
        if value is None
        else str(value)
        if found is None
        else found[0] + (f"e{found[1]}" if found[1] else "")
    )


def walk(outline: Outline, entry: Entry) -> Iterator[Paragraph]:
    """One paragraph for the statement, for each step, and for the conclusion."""
    reasons, step = Reasons(outline, entry), entry.statement.step
    rows, readings = examples.tabulate(entry)

    def numbers(line: Line) -> list[str]:
        assert line.relation is not None
        values: dict[Term, object] = {row.term: value for row, value in zip(rows, readings[0].numbers, strict=True)}
        return _field(
            "example", f" {SIGNS[line.relation.op]} ".join(_number(values[side]) for side in line.relation.args)
        )

    def paragraph(heading: str, line: Line, body: list[str]) -> Paragraph:
        valued = any(row.line is line for row in rows)
        return Paragraph(heading, line.standing, [*body, *_evidence(reasons, line), *(numbers(line) if valued else ())])

    yield Paragraph(
        f"{entry.heading} [{entry.id}]",
        entry.statement.standing,
        [
            f"  {plain_text(statements.preamble(step.as_fact(), step.granted))}",
            f"       {to_plain(step.claim)}",
            *([f"  {notation}"] if (notation := plain_text(statements.proof_notation(entry))) else []),
            *([f"  The example is {plain_text(examples.described(entry, readings[0].values))}."] if readings else []),
        ],
    )
    for display in entry.displays:
        for line in display.lines:
            local = _field("whenever", plain_text(statements.conditions(display.local)))
            yield paragraph(f"Step ({line.label})", line, [*local, *_claim(line)])
    axioms = _field("axioms", ", ".join(entry.statement.result.axioms))
    remarks = (f"  Remark. {capitalised(remark)}" for remark in entry.derivation.remarks)
    last = paragraph("The statement", entry.statement, [])
    yield last._replace(lines=[*last.lines, *axioms, *remarks])
