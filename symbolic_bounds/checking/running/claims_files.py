"""Claims files: one JSON object a line."""

import json
from collections.abc import Sequence
from pathlib import Path

from ...language.errors import InputError, Place
from ...language.statements import Step
from ..findings import Finding, Kind
from ..results import Result, Verdict

MAX_BYTES = 64 << 20


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"the file is larger than {MAX_BYTES >> 20} MB", Place(str(path)))
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("the file is not UTF-8 text: save it as UTF-8", Place(str(path), line)) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Place(str(path))) from None


def unreadable(identifier: str, place: Place, why: str) -> Result:
    return Result(identifier, place, Verdict.UNKNOWN, findings=(Finding(Kind.UNREADABLE, text=why),))


def read_claims(path: Path) -> list[Step | Result]:
    """A step for each line, or the `unknown` that says what is wrong with the line."""
    entries: list[Step | Result] = []
    well_formed = False
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        identifier, place = f"line{number}", Place(str(path), number, 1)
        try:
            record = _record(line)
            if record.get("id") is not None:
                identifier = str(record["id"])
            claim, given = _fields(record)
            well_formed = True
            entries.append(_step(claim, given, identifier, place))
        except InputError as error:
            entries.append(unreadable(identifier, place, f"line {number}: {error.message}"))
    if not well_formed:
        first = entries[0] if entries else None
        why = f" ({first.message})" if isinstance(first, Result) else ""
        example = '{"id": "a", "given": ["x > 0"], "claim": "log(x) < x"}'
        raise InputError(f"holds no claim{why}; each line should be like {example}", Place(str(path)))
    return entries


def _step(claim: str, given: Sequence[str], identifier: str, place: Place) -> Step:
    from ...readers.plain import read_claim

    try:
        return read_claim(claim, given, id=identifier, place=place)
    except RecursionError:
        raise InputError("the formula is nested too deeply") from None


def _record(line: str) -> dict[str, object]:
    try:
        record = json.loads(line, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON at column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is too large or too deeply nested") from None
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    return record


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key in ("claim", "given"):
        if sum(name == key for name, _ in pairs) > 1:
            raise InputError(f'the key "{key}" appears twice')
    return dict(pairs)


def _fields(record: dict[str, object]) -> tuple[str, list[str]]:
    claim, given = record.get("claim"), record.get("given")
    if not isinstance(claim, str):
        raise InputError('expected a string under "claim"')
    # Other keys are ignored, but dropping hypotheses over a slip would refute a true claim.
    for key in record:
        if key != "given" and given is None and key.strip().lower() in ("given", "givens"):
            raise InputError(f'write "given" for {json.dumps(key)}')
    given = [] if given is None else [given] if isinstance(given, str) else given
    if not isinstance(given, list) or not all(isinstance(hypothesis, str) for hypothesis in given):
        raise InputError('expected a list of strings under "given"')
    return claim, [hypothesis for hypothesis in given if hypothesis.strip()]
