"""`symbolic-bounds bound`."""

import ast
import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..language.errors import InputError
from . import options
from .document import SCHEMA, error_entry, print_json
from .terminal import as_text, paint, say, working

if TYPE_CHECKING:
    from ..deriving.bounds import Answer

_CONTAINERS: dict[type[ast.expr], Any] = {ast.List: list, ast.Tuple: tuple, ast.Set: frozenset}


def _structure(node: ast.expr | None) -> Any:
    """Lists, tuples, sets and mappings, whose entries stay text for the reader of plain notation. Nothing is run."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return _CONTAINERS[type(node)](map(_structure, node.elts))
    if isinstance(node, ast.Dict):
        return dict(zip(map(_structure, node.keys), map(_structure, node.values), strict=True))
    if node is None:
        raise ValueError
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, int | str) else ast.unparse(node)


def _table(name: str, path: Path, names: Collection[str]) -> Any:
    """A single row or column is a list, unless it is the joint law of several names."""
    from .tables import read_table

    rows = read_table(path, names)
    is_joint = re.fullmatch(r"\w+(\s*,\s*\w+)+", name)
    return rows if is_joint or min(len(rows), len(rows[0])) > 1 else [cell for row in rows for cell in row]


def _value(name: str, text: str, names: Collection[str]) -> Any:
    if text.startswith("@"):
        return _table(name, Path(text[1:]), names)
    if not text.startswith(("[", "{")):
        return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else text
    try:
        return _structure(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise InputError(f"the value of {name} is no list, set or mapping: {text[:60]}") from None


def _values(pairs: list[str], names: Collection[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.rpartition("="))  # a name such as Pr(X >= t) has one too
        if not (name and equals and text):
            raise InputError(f"a value is given as NAME=VALUE, not as {pair}")
        if name in values:
            raise InputError(f"{name} is given twice")
        values[name] = _value(name, text, names)
    return values


def _decimal(value: Any, digits: int) -> str:
    from mpmath import nstr, workdps

    from ..deriving.bounds import as_mpf

    with workdps(digits + 5):
        return nstr(as_mpf(value), digits).removesuffix(".0").replace("+inf", "inf").replace("inf", "oo")


def _document(answer: "Answer", digits: int) -> dict[str, Any]:
    from ..numerics.search.line_search import DIGITS

    bound, result = answer.bound, answer.bound.result
    return {
        "schema": SCHEMA,
        "id": result.id,
        "verdict": result.verdict.value,
        "rests_on": list(result.rests_on),
        "proved": answer.proved,
        "relation": repr(bound.relation),
        "formula": repr(bound.formula),
        "value": _decimal(answer.value, digits),
        "found": {name: _decimal(value, max(digits, DIGITS)) for name, value in answer.found.items()},
        "at_edge": answer.at_edge,
        "unchecked": list(answer.unchecked),
    }


def _show(found: dict[str, Any], best: str | None) -> None:
    typer.echo(f"{paint(found['verdict'], found['verdict'])}: {as_text(found['id'])}")
    rows = [("relation", found["relation"]), ("value", found["value"])]
    rows += [("at", f"{name} = {value}") for name, value in found["found"].items()]
    rows += [("note", f"the best {best} lies at an end of its range, or of the search")] * found["at_edge"]
    rows += [("unchecked", hypothesis) for hypothesis in found["unchecked"]]
    rows += [("rests on", name) for name in found["rests_on"]]
    rows += [("warning", "the theorem is not proved, so this value may be no bound")] * (not found["proved"])
    say("\n".join(f"  {label:<10}{text}" for label, text in rows))


def command(
    theorem: Annotated[str, typer.Argument(help="A bundled id, FILE::ID, or a file with one theorem.")],
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME=VALUE]...", help="Numbers, formulas or tables; @FILE reads a CSV table."),
    ] = None,
    best: Annotated[str | None, typer.Option(metavar="NAME", help="Choose it to make the bound tightest.")] = None,
    least: Annotated[
        str | None, typer.Option(metavar="NAME", help="Find its least value that meets the hypotheses and --target.")
    ] = None,
    target: Annotated[str | None, typer.Option(metavar="VALUE", help="What the bound must reach, such as δ.")] = None,
    part: Annotated[int, typer.Option(metavar="N", help="Which relation, when the claim has several.")] = 1,
    side: Annotated[str, typer.Option(metavar="SIDE", help="Which side is the bound: left or right.")] = "right",
    digits: Annotated[int, typer.Option(metavar="N", min=1, max=2000, help="Digits of the value.")] = 10,
    json: options.Json = False,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Evaluate a theorem's bound, choose its best parameter, or find the sample size that it needs."""
    from ..deriving.bounds import Bound

    settings = options.chosen_settings(timeout=timeout, jobs=jobs, no_cache=no_cache)
    try:
        if target is not None and least is None:
            raise InputError("--target goes with --least NAME")
        with working():
            bound = Bound(theorem, part=part, side=side, digits=digits + 10)
            given = _values(values or [], bound.names)
            if least is not None:
                answer = bound.least(least, given, target=target, best=best)
            else:
                answer = bound(given) if best is None else bound.best(best, given)
    except InputError as error:
        tables = [pair for pair in values or () if pair.rpartition("=")[2].lstrip().startswith("@")]
        error.message += f" (with {', '.join(tables)})" if tables and error.place is None else ""
        if json:
            print_json({"schema": SCHEMA, "errors": [error_entry(error)]})
        raise
    results = options.checked([theorem], settings).results
    bound.result = next(result for result in results if result.id == bound.id)
    found = _document(answer, digits)
    print_json(found) if json else _show(found, best)
    raise typer.Exit(int(not answer.proved))
