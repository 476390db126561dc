"""The order of a report: the source's own results as the source numbers them, and the rest in an appendix."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from .errata import Erratum
from .outline import STANDINGS, Entry

_LABEL = re.compile(
    r"(?:Theorem|Lemma|Corollary|Proposition|Remark|Example|Claim|Table|Figure)s? (?:\d+(?:\.\d+)*|[IVX]+)\b"
)
_CHIEF_KINDS = ("theorem", "proposition", "corollary")


@dataclass(frozen=True)
class Heading:
    """One row of the first page: a result, with the variants that share its number."""

    title: str
    entries: tuple[Entry, ...]
    errata: tuple[Erratum, ...]

    @property
    def standings(self) -> dict[str, int]:
        """How many of its parts have each, the strongest first."""
        counts = Counter(entry.statement.standing for entry in self.entries)
        return {standing: counts[standing] for standing in STANDINGS if counts[standing]}

    @property
    def proviso(self) -> str:
        if any(not erratum.is_true for erratum in self.errata):
            return "once corrected" if len(self.standings) == 1 else "(some once corrected)"
        return "as stated, by a mended proof" if self.errata else ""


def _label(entry: Entry) -> str:
    """`Theorem 2`, unless the title goes on as a phrase, as `Theorem 2 for one entry` does."""
    found = _LABEL.match(entry.heading)
    return found[0] if found and (entry.heading[found.end() :][:1] in ",:" or entry.derivation.kind != "lemma") else ""


def _number(entry: Entry) -> str:
    return f" ({entry.statement.step.tag})" if entry.statement.step.tag and not _label(entry) else ""


def _in_source_order(entries: Sequence[Entry]) -> list[Entry]:
    """By the source's equation numbers. A result without any stays behind what it followed."""
    sources = Counter(entry.derivation.source for entry in entries if entry.derivation.source).most_common(1)
    if not sources or 2 * sources[0][1] <= len(entries):
        return list(entries)
    lines = ((entry.statement, *entry.lines) if entry.derivation.source == sources[0][0] else () for entry in entries)
    tags = [[int(line.step.tag) for line in own if line.step.tag.isdecimal()] for own in lines]
    reached, places = next((found[0] for found in tags if found), 0), []
    for found in tags:
        places.append(found[0] if found else reached)
        reached = max(reached, places[-1])
    return [entry for _, entry in sorted(zip(places, entries, strict=True), key=lambda pair: pair[0])]


class Contents:
    def __init__(self, theorems: Sequence[Entry], errata: Sequence[Erratum]) -> None:
        self._errata = errata
        self._is_numbered = any(map(_label, theorems))
        self._ids = {entry.id for entry in theorems}
        self._main = _in_source_order([entry for entry in theorems if self._is_main(entry)])
        # A reader comes for the first result, so the remarks that lead up to it wait.
        self.body = list(dropwhile(lambda entry: entry.derivation.kind == "remark", self._main)) or self._main
        kept = {entry.id for entry in self.body}
        self.appendix = [entry for entry in theorems if entry.id not in kept]

    def _is_main(self, entry: Entry) -> bool:
        if entry.statement.step.erratum and f"{entry.id}.repaired" in self._ids:
            return False
        if not entry.statement.is_sound:
            return True
        if self._is_numbered:
            return bool(_label(entry) or entry.statement.step.tag) or entry.derivation.kind in _CHIEF_KINDS
        return entry.derivation.kind != "lemma" or entry.id.rpartition(".")[0] not in self._ids

    def errata_of(self, entry: Entry) -> list[Erratum]:
        """Those that it repairs."""
        return [erratum for erratum in self._errata if erratum.repair is entry.statement]

    @property
    def headings(self) -> list[Heading]:
        groups: dict[str, list[Entry]] = {}
        for entry in self._main:
            is_chief = _label(entry) or not self._is_numbered or entry.derivation.kind in _CHIEF_KINDS
            if is_chief or not entry.statement.is_sound:
                groups.setdefault(_label(entry) or entry.id, []).append(entry)
        return [
            Heading(
                label if entries[1:] else entries[0].heading + _number(entries[0]),
                tuple(entries),
                tuple(erratum for entry in entries for erratum in self.errata_of(entry)),
            )
            for label, entries in groups.items()
        ]
