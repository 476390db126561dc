"""Finds whether a chain integrates densities in one variable, and which they are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ....syntax import Syntax, call
from ...syntax.formulas import NOTHING, unparse
from ...syntax.hypotheses import Entry
from ...syntax.masses import Density, compares_laws, density_of, is_distance
from ...syntax.names import bound_in, factors, is_symbol, mentions, name_of, scripts
from ...syntax.signs import is_differential, is_measure_letter
from ..alphabets import Densities

_OTHER_OPERATORS = ("\\sum", "\\prod", "\\nabla", "\\partial", "\\lim", "\\sup", "\\inf", "\\max", "\\min", "\\iint")
_JUMPS = ("\\mathbb{1}", "\\mathbf{1}", "\\mathbb{I}", "Pr", "\\mathbb{P}")
_WHOLE = (
    "",
    "\\mathbb{R}",
    "\\mathbb{R}^d",
    "\\mathbb{R}^n",
    "\\mathbb{R}^k",
    "\\mathcal{X}",
    "\\mathcal{Z}",
    "\\Omega",
)


def _pairs(formulas: Sequence[Syntax]) -> Iterator[tuple[Syntax, Syntax]]:
    return (pair for each in formulas for part in each.walk() if part.kind == "run" for pair in pairwise(part.parts))


def drawn_by(head: Syntax) -> tuple[Syntax | None, Syntax] | None:
    """The `z`, if it is shown, and the law of `\\mathbb{E}_{z \\sim q}` or `\\mathbb{E}_{q(z|x)}`."""
    base, below, above = scripts(head)
    if name_of(base) not in ("E_bb", "E_bf", "E") or below is NOTHING or above is not NOTHING:
        return None
    return (below.parts[0], below.parts[1]) if below.text == "~" else (None, below)


class _Survey:
    def __init__(self, entries: Sequence[Entry], formulas: Sequence[Syntax]) -> None:
        self.entries = entries
        self.formulas = [
            *formulas,
            *(
                each.formula
                for each in entries
                if each.target and name_of(factors(each.target)[0]) in mentions(*formulas)
            ),
        ]
        meant = [each.formula.arguments for each in entries if each.formula.callee == "means"]
        self.formulas += [body for target, body in meant if factors(target) in [*map(tuple, _pairs(formulas))]]
        owners = (each.formula.arguments for each in entries if each.formula.callee == "owns")
        self.owned = {name_of(law): density for law, density in owners}
        self.parts = [part for each in self.formulas for part in each.walk()]
        self.marked = {
            name_of(each.formula.arguments[0]) for each in entries if each.formula.callee == "density_function"
        }
        self.defined = {each.defined_name for each in entries if each.target}
        self.integrals = [part for part in self.parts if part.kind == "script" and is_symbol(part.parts[0], "\\int")]
        self.means = [found for part in self.parts if (found := drawn_by(part))]
        compared = (laws.parts for head, laws in _pairs(self.formulas) if compares_laws(head, laws))
        self.compared = [self.owned.get(name_of(law), law) for laws in compared for law in laws]
        self.means = [(point, self.owned.get(name_of(law), law)) for point, law in self.means]
        self.has_integral = has_integral = any(is_symbol(part, "\\int") for part in self.parts)
        self.differentials = [b for a, b in _pairs(self.formulas) if has_integral and is_differential(a) and name_of(b)]
        self.uses = [use for pair in _pairs(self.formulas) if (use := density_of(*pair))]

    def _applied(self, law: Syntax) -> Density | None:
        return density_of(*factors(law)) if len(factors(law)) == 2 else None

    def letter(self) -> Syntax | None:
        """The one variable of integration. It is `x` where the chain shows none."""
        laws = [*(law for _, law in self.means), *self.compared]
        found = [each for each in self.differentials if not is_measure_letter(each)]
        found += [each for each, _ in self.means if each is not None]
        found += [each for law in laws if (use := self._applied(law)) for each in use.first if name_of(each)]
        if not found and self.marked and (self.has_integral or self.means):
            found = [each for use in self.uses if name_of(use.head) in self.marked for each in use.first]
            found = found or [Syntax("symbol", (), "x", self.formulas[0].place)]
        return found[0] if len({name_of(each) for each in found}) == 1 and name_of(found[0])[0].islower() else None

    def is_plain(self, letter: Syntax) -> bool:
        """Whether all its integrals are over one whole space, whose points are only passed to functions."""
        regions = {(unparse(each.parts[1]), unparse(each.parts[2])) for each in self.integrals}
        is_whole = all(ends == ("-\\infty", "\\infty") or (ends[0] in _WHOLE and not ends[1]) for ends in regions)
        ends = {id(part) for each in self.integrals for part in each.walk()}
        passed = {
            id(part) for head, after in _pairs(self.formulas) if name_of(head) for part in scripts(after)[0].parts
        }
        passed |= {id(each) for each in (*self.differentials, *(each for each, _ in self.means))}
        for part in (part for part in self.parts if id(part) not in ends):
            is_operator = part.kind == "script" and part.parts[0].text in _OTHER_OPERATORS
            if is_operator or is_symbol(part, "\\infty", "\\nabla", "\\partial", "\\iint") or part.text in _JUMPS:
                return False
            if name_of(part) == name_of(letter) and id(part) not in passed:
                return False
        measures = {unparse(each) for each in self.differentials}
        return is_whole and len(regions) < 2 and len(measures) < 2 and name_of(letter) not in self.defined

    def heads(self, letter: Syntax) -> set[str]:
        """Those that the text calls densities, and each `p` or `q` that the chain treats as one, with its family."""
        laws = [*(law for _, law in self.means), *self.compared]
        shown = {name_of(use.head) for law in laws if (use := self._applied(law))}
        shown |= {name_of(use.head) for use in self.uses if use.given and name_of(letter) in map(name_of, use.first)}
        stems = {key.partition("_")[0] for key in shown | self.marked} & {"p", "q"}
        sizes = {len(use.points) for use in self.uses if name_of(scripts(use.head)[0]) == "p"}
        stems |= {"p"} if stems and sizes == {1, 2} else set()  # a model and its evidence
        related = {name_of(use.head) for use in self.uses if name_of(scripts(use.head)[0]) in stems}
        compared = {name_of(law) for law in laws} & {name_of(use.head) for use in self.uses}
        keys = {key for key in related if key in shown or key[2:] in ("", "theta", "phi")}
        return (self.marked | keys | (compared if self.differentials else set())) - self.defined

    def run(self) -> Densities | None:
        if (letter := self.letter()) is None or not self.is_plain(letter) or not (heads := self.heads(letter)):
            return None
        laws = [*(law for _, law in self.means), *self.compared]
        others = set().union(*map(bound_in, self.formulas)) - {name_of(letter)} - mentions(*laws)
        if others or not {name_of(factors(law)[0]) for law in laws} <= heads | self.defined:
            return None
        uses = [use for use in self.uses if name_of(use.head) in heads]
        inner = [part.parts[1] for part in self.parts if part.kind == "frac"]
        inner += [b for a, b in _pairs(self.formulas) if scripts(a)[0].text in ("log", "ln", "/")]
        marks = (each.formula for each in self.entries if each.formula.callee == "supported")
        divided = (
            []
            if all(map(is_distance, (head for head, laws in _pairs(self.formulas) if compares_laws(head, laws))))
            else self.compared
        )
        positive = (mentions(*inner, *divided) | {name_of(each.arguments[0]) for each in marks}) & heads
        positive |= heads if any(part.text in ("log", "ln") for part in self.parts) else set()
        weights = [law for _, law in self.means] + self.compared[:1]
        weights += [use.written for use in uses if list(map(name_of, use.first)) == [name_of(letter)]]
        weights += [Syntax("symbol", (), key, letter.place) for key in sorted(heads) if len(key) == 1 and not uses]
        usable = (each for each in weights if name_of(factors(each)[0]) in positive)
        return Densities(
            letter, frozenset(heads), frozenset(self.marked), frozenset(positive), tuple(uses), next(usable, None)
        )


def surveyed(entries: Sequence[Entry], formulas: Sequence[Syntax]) -> tuple[Densities | None, list[Entry]]:
    """The table, if the chain is one of densities, and the entries that it has not taken in."""
    names = mentions(*formulas)
    is_possible = not names.isdisjoint("pq") or any(each.formula.callee == "density_function" for each in entries)
    is_possible &= not any(each.formula.callee in ("masses", "simplex", "improper") for each in entries)
    found = _Survey(entries, formulas).run() if formulas and is_possible else None
    if found is None:
        return None, list(entries)
    kept = []
    for entry in entries:
        formula = entry.formula
        if entry.target and factors(entry.target)[1:] and not found.heads.isdisjoint(entry.names):
            if name_of(found.letter) not in mentions(entry.target):  # its parameters are part of the densities' names
                entry = replace(
                    entry, formula=call("means", entry.place, entry.target, formula), target=None, is_inferred=True
                )
        elif (formula.callee in ("distribution", "supported") and name_of(formula.arguments[0]) in found.heads) or (
            formula.callee == "vector" and name_of(formula.arguments[0]) == name_of(found.letter)
        ):
            continue
        kept.append(entry)
    return found, kept
