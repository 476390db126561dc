"""Differential privacy: neighbouring inputs, sensitivities, and mechanisms that are supposed to be private."""

from __future__ import annotations

from ....syntax import Syntax, call, compare, name
from ...prose import vocabulary as known
from ...prose.clauses import Role
from ...prose.subjects import numeral, symbol
from ...syntax.blocks import renamed
from ...syntax.hypotheses import map_sort
from ...syntax.names import factors, is_symbol, items, name_of, run_of, scripts
from .scanning import Scan

_NEIGHBOURS = known.phrases(
    "neighbours|neighbors, neighbouring|neighboring|adjacent datasets|databases|inputs|samples?"
)
_OVER_NEIGHBOURS = known.phrases("the? supremum|maximum|largest value? of")
_VALUED = known.phrases("with|has|takes|taking values in, map|maps databases|datasets|inputs to")
_QUERY = known.phrases("$ be|is a|an $ -valued query")
_PRIVATE = known.phrases("-dp, -differentially private, -differential privacy")


def _pair(scan: Scan, positions: list[int]) -> list[Syntax]:
    """Of `$D$ and $D'$` or `$D, D'$`."""
    listed = [part for at in positions for part in items(scan.formula(at))]
    return listed if len(listed) == 2 and all(map(name_of, listed)) else []


def _gap(formula: Syntax) -> tuple[Syntax, Syntax] | None:
    """The `x` and `y` of `\\|f(x) - f(y)\\|`, which may have other arguments in common."""
    size = scripts(formula)[0]
    terms = size.parts[0].parts if size.text in ("‖‖", "||") and size.parts[0].text == "+-" else ()
    if not terms or any(len(factors(each)) != 2 for each in terms):
        return None
    (first, ours), (second, theirs) = map(factors, terms)
    differing = [(a, b) for a, b in zip(ours.parts, theirs.parts, strict=False) if a != b]
    is_alike = first == second and ours.kind == "bracket" and ours.text == theirs.text and len(differing) == 1
    return differing[0] if is_alike and all(map(name_of, differing[0])) else None


def _neighbours(scan: Scan) -> None:
    """ "Fix neighbours $D$ and $D'$", "let $x, y$ be adjacent"."""
    for _, start, end in scan.matches(_NEIGHBOURS):
        before = scan.before(start, ("two", "any", "a", "pair", "of")) - 1
        if scan.text(before) in ("fix", "take", "consider", "let"):
            positions = scan.listed(end)
        elif scan.text(before) == "be":
            positions = scan.listed(before - 1, -1)
        else:
            continue
        pair = _pair(scan, positions[:1] if scan.text(before) != "be" else positions[-1:])
        if (pair := pair or _pair(scan, positions)) and scan.is_plain(start):
            scan.mark("neighbours", *pair)
            scan.used |= {*positions, *range(start, end)}


def _bound(scan: Scan, formula: Syntax) -> None:
    """In names of its own, since the text goes on to use those of the formula again."""
    if formula.text != "le" or (pair := _gap(formula.parts[0])) is None:
        return
    for member in (each for _, each in scan.formulas() if each.text == "in" and name_of(each.parts[0])):
        if member.parts[0] not in pair and "all" in scan.texts:
            formula = call("forall", formula.place, name(name_of(member.parts[0]), formula.place), member, formula)
    points = [symbol(each, formula) for each in ("\\xi", "\\zeta")]
    general = renamed(formula, dict(zip(map(name_of, pair), points, strict=True)))
    scan.statements.append(call("sensitive", formula.place, *points, general))


def _sensitivities(scan: Scan) -> None:
    """A bound on `\\|f(x) - f(y)\\|` "for neighbouring $x, y$", or its supremum "over neighbours"."""
    said = [start for _, start, _ in scan.matches(_NEIGHBOURS) if not {"for", "over"}.isdisjoint(scan.texts[:start])]
    is_supposed = scan.texts[0] in ("let", "suppose", "assume", "consider", "fix")
    if not said or not known.words("some most exists local").isdisjoint(scan.texts):
        return
    ends = {end for _, _, end in scan.matches(_OVER_NEIGHBOURS)}
    named = [scan.formula(at + 1) for at, text in enumerate(scan.texts) if text == "sensitivity"]
    signs = [each for each in named if each.text == "gt" and each.parts[1].text == "0" and name_of(each.parts[0])]
    scan.statements += signs * is_supposed
    for at, formula in (pair for pair in scan.formulas() if scan.is_plain(pair[0]) and not scan.is_claimed(pair[0])):
        if at in ends and len(named) == 1 and name_of(named[0]) and scan.text(at + 1) == "over" and _gap(formula):
            sign = "gt" if "positive" in scan.texts[at:] else "ge"
            scan.statements.append(compare(named[0], sign, numeral("0", formula)))
            _bound(scan, compare(formula, "le", named[0]))
        elif is_supposed:
            _bound(scan, formula)


def _queries(scan: Scan) -> None:
    """ "a query $f$ with values in $\\mathbb{R}^k$". What it is applied to is only a label."""
    found = [
        (start - 1, end)
        for _, start, end in scan.matches(_VALUED)
        if scan.text(start - 2) == "query" or scan.text(end - 1) == "to"
    ]
    found += [(start, start + 3) for _, start, _ in scan.matches(_QUERY)]
    for at, where in found:
        head, values = scan.formula(at), scan.formula(where)
        sort = map_sort(scripts(values)[0], values) if is_symbol(scripts(values)[0], "\\mathbb{R}") else None
        if head.kind == "symbol" and name_of(head) and sort is not None and scan.is_plain(at):
            scan.statements.append(Syntax("colon", (name(name_of(head), head.place), sort), "", head.place))
            scan.mark("query", head)


def _mechanisms(scan: Scan) -> None:
    """Only after "let" or "suppose": elsewhere it is what a theorem claims."""
    for _, start, _ in scan.matches(_PRIVATE):
        levels, verb = scan.formula(start - 1), scan.before(start - 1, ("a", "an")) - 1
        mechanism, clause = scan.formula(verb - 1), scan.clause(max(verb - 1, 0))
        is_supposed = clause is not None and clause.cue.role in (Role.DECLARE, Role.ASSUME) and not clause.cue.kind
        is_qualified = scan.text(start + 1) in ("for", "under", "in") or scan.text(start + 2) in ("for", "under", "in")
        if is_supposed and scan.text(verb) in ("is", "be") and name_of(mechanism) and not is_qualified:
            pair = levels.parts if levels.is_tuple else (levels, numeral("0", levels))
            if len(pair) == 2 and scan.is_plain(start) and "renyi" not in scan.texts:
                scan.statements.append(call("private", levels.place, mechanism, *map(run_of, map(factors, pair))))


def find(scan: Scan) -> None:
    for read in (_neighbours, _sensitivities, _queries, _mechanisms):
        read(scan)
