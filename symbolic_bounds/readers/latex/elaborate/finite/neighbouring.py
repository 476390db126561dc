"""What a sensitivity, or the privacy of a mechanism, says of the neighbours that the text has fixed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ....syntax import Syntax, compare
from ...syntax.blocks import renamed
from ...syntax.formulas import NOTHING
from ...syntax.hypotheses import Entry
from ...syntax.masses import PROBABILITIES
from ...syntax.names import factors, name_of, run_of


def _chances(formulas: Sequence[Syntax], mechanism: Syntax) -> Iterator[tuple[Syntax, Syntax]]:
    """Each `\\Pr[M(x) \\in T]` or `\\Pr[M(x) = y]`, with its `x`."""
    runs = (part for each in formulas for part in each.walk() if part.kind == "run")
    for head, event in (pair for run in runs for pair in pairwise(run.parts)):
        test = event.parts[0] if name_of(head) in PROBABILITIES and len(event.parts) == 1 else NOTHING
        called = factors(test.parts[0]) if test.text in ("in", "eq") else ()
        if len(called) == 2 and called[0] == mechanism and len(called[1].parts) == 1:
            point = called[1].parts[0]
            if name_of(point) and name_of(point) not in map(name_of, test.parts[1].walk()):
                yield run_of([head, event]), point


def at_neighbours(entries: Sequence[Entry], formulas: Sequence[Syntax]) -> Iterator[Entry]:
    written = {name_of(part): part for each in formulas for part in each.walk() if name_of(part)}
    marks = [each for each in entries if each.is_inferred and each.formula.kind == "call"]
    pairs = [tuple(map(name_of, each.formula.arguments)) for each in marks if each.formula.callee == "neighbours"]
    pairs = [way for pair in pairs if written.keys() >= set(pair) for way in (pair, pair[::-1])]
    for mark, (first, second) in ((mark, pair) for mark in marks for pair in pairs):
        if mark.formula.callee == "sensitive":
            *own, bound = mark.formula.arguments
            values = {name_of(own[0]): written[first], name_of(own[1]): written[second]}
            yield replace(mark, formula=renamed(bound, values))
        elif mark.formula.callee == "private":
            mechanism, level, slack = mark.formula.arguments
            factor = Syntax("script", (Syntax("symbol", (), "e", mark.place), NOTHING, level), "", mark.place)
            for chance in dict.fromkeys(each for each, at in _chances(formulas, mechanism) if name_of(at) == first):
                other = run_of([factor, *factors(renamed(chance, {first: written[second]}))])
                yield replace(mark, formula=compare(chance, "le", Syntax("sum", (other, slack), "++", mark.place)))
