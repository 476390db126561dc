"""A paper's run in the order of an author's needs: what to look at, the theorems, then what is left undecided."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from ..checking.findings import Kind
from ..checking.outcome import FAILING, passes
from ..checking.results import Result, Run, TheoremResult, Verdict
from ..language.errors import InputError, Place
from .diagnostics import answer_rows, count, details, diagnostic, grant_rows, row, show_results, summary
from .terminal import as_text, nearby, paint, say, show_error

_WIDTH = 110  # of a source line; a paragraph is often one line
_MOST_EXAMPLES = 3
_MOST_LINES = 6
_ORDER = ("refuted", "suspect", "gap")
_UNDECIDED = (Verdict.TESTED, Verdict.ASSUMED, Verdict.UNKNOWN)
_CAUSES = {
    Kind.NOT_READ: "could not be read",
    Kind.UNDETERMINED: "with a symbol whose meaning is not known",
    Kind.NOTE: "not settled by the text, as far as it was understood",
    **dict.fromkeys((Kind.OUT_OF_TIME, Kind.OUT_OF_WORK, Kind.UNFINISHED), "stopped at the limit that --timeout sets"),
}


def standing(result: Result) -> str:
    return "suspect" if result.suspect else result.verdict.value


def to_look_at(results: Iterable[Result]) -> list[Result]:
    """The slips, worst first. A step that fails only through its neighbour's slip is not a second one."""
    faults = [each for each in results if standing(each) in _ORDER]
    places = {each.place for each in faults}
    return sorted(
        (each for each in faults if each.blamed not in places),
        key=lambda each: (_ORDER.index(standing(each)), not any(f.kind == Kind.CARRIES for f in each.consequences)),
    )


def undecided(results: Iterable[Result]) -> dict[str, list[Result]]:
    """By cause, the commonest first."""
    groups: dict[str, list[Result]] = {}
    for each in results:
        if each.verdict in _UNDECIDED and not each.suspect:
            groups.setdefault(_cause(each), []).append(each)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _cause(result: Result) -> str:
    if result.blamed:
        return "beside a slip that is shown above"
    if result.verdict != Verdict.UNKNOWN:
        return "tested on numbers, with no proof" if result.verdict == Verdict.TESTED else "assumed, as a comment asks"
    causes = (_CAUSES[each.kind] for each in result.findings[:1] if each.kind in _CAUSES)
    return next(causes, "with no proof and no counterexample")


def coverage(results: Sequence[Result]) -> str:
    """The warning that keeps a run with no finding from passing for a sound paper."""
    if not (left := sum(map(len, undecided(results).values()))):
        return ""
    share = f"{left} of {count(len(results), 'step')} {'is' if left == 1 else 'are'} undecided"
    return f"{share}, and may hide {'a slip' if left == 1 else 'slips'}."


def _excerpt(place: Place, width: int) -> Iterator[str]:
    """The source line, with a caret under the place. With no `width`, under the symbol that stands there."""
    from rich.cells import cell_len

    from ..readers.latex.tex.tokens import read_source

    try:
        line = read_source(Path(place.file)).split("\n")[place.line - 1].replace("\t", " ").rstrip()
    except (InputError, IndexError):  # it has changed since it was checked
        return
    start = max(place.column - 1, 0)
    symbol = re.match(r"\\[A-Za-z]+|.?", line[start:])
    end = start + (width or (len(symbol[0]) if symbol else 1))
    left = max(0, min(start - _WIDTH // 2, len(line) - _WIDTH))
    right = max(left + _WIDTH, end)
    before = as_text("..." * (left > 0) + line[left:start].lstrip())
    marked, number = as_text(line[start:end]), f"{place.line:>6}"
    yield f"{number} | {before}{marked}{as_text(line[end:right])}{'...' * (right < len(line))}"
    yield f"{' ' * len(number)} | {' ' * cell_len(before)}{paint('^' * max(1, cell_len(marked)), 'refuted')}"


def _finding(result: Result, results: Sequence[Result]) -> Iterator[str]:
    from ..reports.views.wording import findings_text, fix_text

    what = {"refuted": "this step is false", "suspect": "this step is false as read, and looks like a slip"}
    word = standing(result)
    yield f"{as_text(str(nearby(result.place)))}: {paint(word, word)}: {what.get(word, 'this step lacks a condition')}"
    yield from _excerpt(*((result.fix.place, len(result.fix.old)) if result.fix else (result.place, 0)))
    if result.fix:
        yield row("fix", fix_text(result.fix))
    yield from details(replace(result, fix=None, suspect=(), consequences=(), blamed=None))
    for label, findings in (("evidence", result.suspect), ("effect", result.consequences)):
        if findings:
            yield row(label, findings_text(findings))
    for other in (each for each in results if each.blamed == result.place):
        yield row("also", f"the step at {nearby(other.place)} fails through this slip")


def _lines(results: Sequence[Result], here: Place) -> str:
    places = dict.fromkeys((each.place.file, each.place.line) for each in results)
    named = [str(line) if file == here.file else f"{line} of {Path(file).name}" for file, line in places]
    return f"line{'s' * (len(named) > 1)} {', '.join(named[:_MOST_LINES])}{', ...' * (len(named) > _MOST_LINES)}"


def _theorem(theorem: TheoremResult, run: Run) -> Iterator[str]:
    result = theorem.result
    name = (
        " ".join(filter(None, [theorem.title, theorem.label and f"[{theorem.label}]"])) or f"({theorem.kind}, no label)"
    )
    # Two papers may have the same ids.
    own = next(each.run for each in run.papers if any(other is theorem for other in each.run.theorems))
    by_id = {each.id: each for each in own.results}
    beneath = [by_id[each] for each in result.rests_on if each in by_id]
    within = [by_id[each] for each in theorem.steps if each in by_id]
    remarks = []
    if slips := [each for each in to_look_at(within) if each is not result and each.id != result.id]:
        remarks.append(f"see {_lines(slips, theorem.place)}")
    elif beneath:
        remarks.append(f"rests on {_lines(beneath, theorem.place)}")
    if result.verdict != Verdict.PROVED and len(within) > 1:
        remarks.append(f"{sum(each.verdict == Verdict.PROVED for each in within)} of {len(within)} steps proved")
    word, where = standing(result), as_text(str(nearby(theorem.place)))
    about = " ".join(name.split()) + (f"  ({'; '.join(remarks)})" if remarks else "")
    yield f"{where}: {paint(word, word)}: {as_text(about)}"
    yield from answer_rows(result)
    if result.verdict == Verdict.PROVED:
        yield from grant_rows(grant for each in (result, *within) for grant in each.grants_used)


def _causes(results: Sequence[Result]) -> Iterator[str]:
    for cause, group in undecided(results).items():
        yield f"{len(group):>6}  {cause}"
        firsts = [(each.findings[0], each.place) for each in group if each.findings]
        stops = [(first.text, place) for first, place in firsts if first.kind in (Kind.NOT_READ, Kind.UNDETERMINED)]
        for text, number in Counter(text for text, _ in stops).most_common(_MOST_EXAMPLES):
            place = next(place for other, place in stops if other == text)
            shown = text if len(text) <= _WIDTH else f"{text[:_WIDTH]}..."
            yield as_text(f"{number:>10}  {shown}  ({Path(place.file).name}:{place.line})")


def _sections(run: Run, verbose: bool, quiet: bool, strict: bool) -> Iterator[list[str]]:
    faults = to_look_at(run.results)
    for each in faults:
        if not (quiet and passes(each, strict)):
            yield list(_finding(each, run.results))
    rest = [each for each in run.results if all(each is not fault for fault in faults)]
    if verbose or strict:
        failing = (each for each in rest if not passes(each, strict) and each.verdict not in FAILING)
        yield [diagnostic(each, colour=True) for each in (rest if verbose else failing)]
    theorems = (each for each in run.theorems if not (quiet and passes(each.result, strict)))
    yield [line for each in theorems for line in _theorem(each, run)]
    if not (quiet or verbose):
        in_theorems = {step for each in run.theorems for step in each.steps}
        loose = [each for each in rest if each.verdict == Verdict.PROVED and each.id not in in_theorems]
        if granted := list(grant_rows(grant for each in loose for grant in each.grants_used)):
            yield ["The proved steps outside theorems take these to be finite:", *granted]
    if not quiet and (warning := coverage(run.results)):
        hint = (
            [] if verbose else ["--verbose gives each step with its reason; --suggest looks for hypotheses that help."]
        )
        yield [paint(warning, "unknown"), *_causes(run.results), *hint]


def show_run(run: Run, *, verbose: bool = False, quiet: bool = False, strict: bool = False) -> None:
    """Derivations and claims files, then the papers together, then the totals."""
    papers = [each.run for each in run.papers]
    results = tuple(result for each in papers for result in each.results)
    derivations = tuple(derivation for each in papers for derivation in each.derivations)
    own = set(map(id, (*results, *derivations)))
    others = replace(
        run,
        results=tuple(each for each in run.results if id(each) not in own),
        derivations=tuple(each for each in run.derivations if id(each) not in own),
    )
    left_out = show_results(others, verbose=verbose, quiet=quiet, strict=strict)
    for section in _sections(replace(run, results=results, derivations=derivations), verbose, quiet, strict):
        if section:
            typer.echo("\n".join([*section, ""]))
    for skipped in (each for each in run.skipped if verbose or each.is_outside_root):
        say(f"{nearby(skipped.place)}: skipped: {skipped.why}")
    for error in run.errors:
        show_error(error)
    if left_out:
        say(left_out)
    if run.results or not run.errors:
        typer.echo(summary(run))
