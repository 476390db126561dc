"""A run for other programs to mark in the source: a line for each finding, for an editor or a pull request."""

from collections.abc import Iterator
from typing import NamedTuple

from ..checking.outcome import passes
from ..checking.results import Result, Run
from ..language.errors import Place
from .diagnostics import summary
from .paper import coverage, standing, to_look_at
from .terminal import nearby, say


class _Annotation(NamedTuple):
    level: str
    place: Place
    title: str
    message: str
    width: int = 1


def _of_result(result: Result, strict: bool) -> _Annotation:
    level = "warning" if passes(result, strict) else "error"
    message = result.message or result.read_as
    if result.fix:
        return _Annotation(level, result.fix.place, standing(result), message, len(result.fix.old))
    return _Annotation(level, result.place, standing(result), message)


def _annotations(run: Run, strict: bool) -> Iterator[_Annotation]:
    for error in run.errors:
        yield _Annotation("error", error.place or Place(), "not read", error.message)
    faults = [each for each in to_look_at(run.results) if each.suspect or not passes(each, strict)]
    shown = set(map(id, faults))
    others = (each for each in run.results if not (id(each) in shown or each.blamed or passes(each, strict)))
    yield from (_of_result(each, strict) for each in (*faults, *others))
    for each in (each for each in run.skipped if each.is_outside_root):
        yield _Annotation("warning", each.place, "skipped", each.why)


def _totals(run: Run) -> str:
    return " ".join(filter(None, [summary(run, colour=False) + ".", coverage(run.results)]))


def show_lines(run: Run, strict: bool) -> None:
    """As a compiler writes them."""
    for each in _annotations(run, strict):
        place = nearby(each.place)
        where = f"{place.file}:{place.line or 1}:{place.column or 1}: " if place.file else ""
        say(f"{where}{each.level}: {each.title}: {' '.join(each.message.split())}")
    say(_totals(run))


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(value: object) -> str:
    return _data(str(value)).replace(":", "%3A").replace(",", "%2C")


def show_github(run: Run, strict: bool) -> None:
    """As workflow commands, escaped so that no text of a paper can end one or start another."""
    for each in _annotations(run, strict):
        place = nearby(each.place)
        properties = {
            "file": place.file,
            "line": place.line,
            "col": place.column,
            "endColumn": place.column and place.column + each.width - 1,
            "title": each.title,
        }
        listed = ",".join(f"{name}={_property(value)}" for name, value in properties.items() if value)
        say(f"::{each.level} {listed}::{_data(each.message)}")
    say(f"::notice title=symbolic-bounds::{_data(_totals(run))}")
