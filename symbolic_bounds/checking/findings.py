"""The reasons for a verdict, the doubts about it and the remedies, as data. Only the views put them into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from ..language.errors import Place
from ..language.terms import Term
from ..language.witnesses import Witness


class Kind(Enum):
    """Beside each are the fields that a `Finding` of that kind fills."""

    FAILS = auto()  # witness
    UNDEFINED = auto()  # witness; terms: what has no value; text: the evaluator's error
    UNCERTIFIED = auto()  # it qualifies the finding before it
    CONDITION_FAILS = auto()  # witness; names: a cited fact; terms: its condition
    CONDITION_UNSHOWN = auto()  # names, terms: the same
    UNBOUNDED = auto()  # witness: a path; terms: a ratio, and the parameter of the path
    NO_CONSTANT = auto()
    CONTRADICTION = auto()
    FALSE_INSTANCE = auto()  # terms: a general hypothesis, its variable, and a value
    GRANT_UNMET = auto()  # terms
    HOLDS_IF = auto()  # terms: a condition
    HOLDS_SCALED = auto()  # terms: a factor for the right side
    HOLDS_RELATED = auto()  # terms: the true relation, and the claim
    PROVED_ANYWAY = auto()  # names: the facts in the proof
    PROVED_INSTEAD = auto()  # names: the same
    MISMATCH = auto()  # names: a cited fact
    NO_SUCH_FACT = auto()  # names
    CONSTANTS = auto()  # terms: names that may have been meant as random
    ASSUMED = auto()  # number: of trials
    FEW_TRIALS = auto()  # number; text: the evaluator's error
    NO_COUNTEREXAMPLE = auto()
    NO_PROOF = auto()
    OUT_OF_TIME = auto()
    OUT_OF_WORK = auto()
    TOO_DEEP = auto()
    UNFINISHED = auto()  # number: of seconds
    RESTS_ON = auto()  # names: a result; text: its verdict
    RESTS_ON_GAP = auto()  # names
    CIRCULAR = auto()
    NOT_CHECKED = auto()
    NOT_SAVED = auto()
    NOT_READ = auto()  # text: the reader's error; place: the error's own
    UNDETERMINED = auto()  # text: the part of a paper's formula whose meaning is not known
    UNREADABLE = auto()  # text: the error, as for the next three
    BAD_WITNESS = auto()
    REJECTED = auto()
    SEARCH_FAULT = auto()
    NOTE = auto()  # text: an error, or a reader's doubt, that comes in words
    # The evidence that makes a step a suspect.
    ONE_EDIT = auto()
    CHAIN_CLOSES = auto()  # place: the line that disagrees with those before and after it
    FAILS_EVERYWHERE = auto()  # number: of trials
    REASON_DIFFERS = auto()  # place: of the result that gives something else
    STANDARD_DIFFERS = auto()  # text: the named inequality that gives something else
    PARTS_DIFFER = auto()  # a part that the step only copies has changed
    STRAY_INDEX = auto()  # a sum has an index that nothing binds
    TURNED_ROUND = auto()  # it points against the chain's other inequalities
    # What goes with a slip.
    MAY_BE = auto()  # fix: an edit that passes the trials, with no proof
    SHOULD_BE = auto()  # fix
    SAME_SLIP = auto()  # place: the relation that is blamed for it
    CARRIES = auto()  # names: a theorem, as the paper calls it
    DOES_NOT_CARRY = auto()  # names: the same, or none outside a proof
    MAY_CARRY = auto()  # names: a theorem
    RESTED_ON = auto()  # names: later theorems


@dataclass(frozen=True)
class Fix:
    """In the source, `new` replaces `old`, which starts at `place`, on one line, and is never empty."""

    place: Place
    old: str
    new: str

    def applied(self, source: str) -> str:
        lines = source.split("\n")
        line, start = lines[self.place.line - 1], self.place.column - 1
        if not line.startswith(self.old, start):
            raise ValueError(f"{self.place} does not read {self.old}")
        lines[self.place.line - 1] = line[:start] + self.new + line[start + len(self.old) :]
        return "\n".join(lines)


@dataclass(frozen=True)
class Finding:
    kind: Kind
    terms: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()  # of facts and results
    number: float = 0
    text: str = ""
    witness: Witness | None = None
    place: Place | None = None
    fix: Fix | None = None


Findings = tuple[Finding, ...]


def noted(*parts: str | Iterable[Finding]) -> Findings:
    """Findings in order, with a note for each text that is not empty."""
    groups = ([Finding(Kind.NOTE, text=part)] if isinstance(part, str) else part for part in parts if part)
    return tuple(finding for group in groups for finding in group)
