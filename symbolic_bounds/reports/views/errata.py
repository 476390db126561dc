"""Steps that are declared to fail as printed, each with its repair and the results that it touches."""

import re
from dataclasses import dataclass

from ...checking.outcome import is_confirmed_erratum
from ...checking.results import Verdict
from ...language.exhibits import Slip
from .outline import NUMBERED, Entry, Line, Outline
from .prose import Prose, capitalised, listing, sentence
from .statements import conditions, new_notation, preamble

_MOST_DROPPED = 2  # hypotheses; beyond that a repair is easier to read whole


@dataclass(frozen=True)
class Erratum:
    entry: Entry
    printed: Line
    repair: Line | None
    consequences: Prose

    @property
    def confirmed(self) -> bool:
        return is_confirmed_erratum(self.printed.result)

    @property
    def is_true(self) -> bool:
        """Whether the repair proves the very statement, so that only its printed proof is at fault."""
        before, repair = self.printed.step, self.repair
        if repair is None or not repair.is_sound or self.printed.result.verdict != Verdict.GAP:
            return False
        return repair.step.claim == before.claim and set(repair.step.hypotheses) <= set(before.hypotheses)

    @property
    def title(self) -> str:
        """Without "as printed", which goes without saying among errata."""
        heading = re.sub(r",? as (printed|worded)$", "", self.entry.heading)
        return heading if self.printed is self.entry.statement else f"{heading}, step ({self.printed.label})"

    @property
    def fault(self) -> str:
        """In a few words."""
        if not self.confirmed:
            return "declared to fail, which is not confirmed"
        if self.is_true:
            return "true, but its printed proof has a gap"
        return "has a gap as printed" if self.printed.result.verdict == Verdict.GAP else "false as printed"

    @property
    def headline(self) -> str:
        what = "this statement" if self.printed is self.entry.statement else f"step ({self.printed.label})"
        return f"{capitalised(what)} {'is ' * (not self.fault.startswith('has'))}{self.fault}."

    @property
    def changes(self) -> Prose:
        """What leads up to the repaired claim: how its hypotheses differ from the printed ones."""
        before, after = self.printed.step, (self.repair or self.printed).step
        added = [term for term in after.given if term not in before.given]
        dropped = [term for term in before.given if term not in after.given]
        prose: Prose = [f"{capitalised(sentence(after.note))} "] if after.note else []
        if len(dropped) > _MOST_DROPPED:
            return [*prose, *preamble(after.as_fact(), after.granted)]
        prose += new_notation([*before.given, before.claim], [*added, after.claim])
        if added or dropped:
            prose += ["Suppose that ", *conditions(added), ", and drop " if dropped else ""] if added else ["Drop "]
            return [*prose, *(["the hypothesis that ", *conditions(dropped)] if dropped else []), ". Then"]
        if after.claim == before.claim:
            return [*prose, "The statement stands as it is, by another proof:"]
        return [*prose, "Under the same hypotheses,"]


def _depends(outline: Outline, entry: Entry, name: str) -> bool:
    seen, stack = set(), [line.step.id for line in (entry.statement, *entry.lines) if not line.step.erratum]
    while stack:
        if (current := stack.pop()) not in seen and current in outline.results:
            seen.add(current)
            stack += outline.results[current].cites
    return name in seen


def _consequences(outline: Outline, home: Entry, printed: Line, repair: Line | None) -> Prose:
    others = [entry for entry in outline.theorems if not entry.statement.step.erratum and entry.statement is not repair]
    fallen = [entry for entry in outline.theorems if printed.step.id in entry.statement.result.rests_on]
    standing = [
        entry
        for entry in others
        if entry.statement.is_sound
        and (entry is home or (repair is not None and _depends(outline, entry, repair.step.id)))
    ]
    prose: Prose = []
    if fallen:
        verdicts: list[Prose] = [[outline.link(entry.id), f" ({entry.statement.standing})"] for entry in fallen]
        prose += ["The printed form is used by ", *listing(verdicts), ". "]
    # A lemma on the way is no conclusion, unless the source numbers it.
    chief = [entry for entry in standing if entry.derivation.kind != "lemma" or NUMBERED.match(entry.name)]
    if standing:
        links: list[Prose] = [[outline.link(entry.id)] for entry in chief or standing]
        prose += [
            "These results are proved without it: " if links[1:] else "This result is proved without it: ",
            *listing(links, ";" if links[2:] else ""),
            ". ",
        ]
    return prose if fallen else [*prose, "No result here rests on the printed form."]


def unharmed(entries: list[Entry]) -> tuple[int, int]:
    """How many results, errata apart, are proved with nothing unproved beneath them; and how many there are."""
    others = [entry.statement for entry in entries if not entry.statement.step.erratum]
    return sum(line.is_sound for line in others), len(others)


def slips(outline: Outline, entries: list[Entry]) -> list[tuple[Slip, Line | None]]:
    """Each with its repair."""
    remarks = (remark for entry in entries for remark in entry.derivation.remarks)
    return [(slip, outline.lines.get(f"{slip.id}.repaired")) for slip in remarks if isinstance(slip, Slip)]


def errata(outline: Outline, entries: list[Entry]) -> list[Erratum]:
    found = []
    for entry in entries:
        for line in (*entry.lines, entry.statement):
            if line.step.erratum:
                name = f"{line.step.id}.repaired"
                repair = outline.lines.get(name)
                consequences = _consequences(outline, entry, line, repair)
                found.append(Erratum(entry, line, repair, consequences))
    return found
