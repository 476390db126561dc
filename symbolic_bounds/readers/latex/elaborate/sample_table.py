"""The samples of one chain: their names, their laws, and which of them are independent."""

from dataclasses import dataclass, field

from ...syntax import Syntax

COORDINATE = "coordinate"  # of a member of a finite set of vectors


@dataclass
class Samples:
    """A sample goes by the name of its family in the scope."""

    sizes: dict[str, Syntax] = field(default_factory=dict)
    laws: dict[str, Syntax] = field(default_factory=dict)  # of one entry
    signs: set[str] = field(default_factory=set)
    wholes: dict[str, str] = field(default_factory=dict)  # the sample that each name stands for, as `S` does
    stems: dict[str, str] = field(default_factory=dict)  # the one whose entries each letter gives
    letters: dict[str, tuple[Syntax, ...]] = field(default_factory=dict)  # of its entries, as the text has them
    pairs: dict[str, tuple[Syntax, ...]] = field(default_factory=dict)  # the letters of a sample of tuples
    groups: list[tuple[str, ...]] = field(default_factory=list)  # each is mutually independent
    moving: frozenset[str] = frozenset()  # names that may depend on a sample without showing it
    steady: frozenset[str] = frozenset()  # names that do not, unless the words for them suggest it
    fixed: frozenset[str] = frozenset()  # names that cannot

    def are_apart(self, samples: set[str]) -> bool:
        return any(samples.issubset(group) for group in self.groups)
