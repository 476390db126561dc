"""Which sets of one chain are finite, and what ranges over each."""

from dataclasses import dataclass, field

from ...syntax import Syntax
from ..syntax.hypotheses import Entry
from ..syntax.masses import Density, Subset, Use, capital
from ..syntax.names import name_of, scripts
from ..syntax.templates import substituted

LETTER, VARIABLE, SLOT, NAMED = "letter", "variable", "slot", "set"
Member = tuple[str, str]  # one of those, and a name


@dataclass(frozen=True)
class Densities:
    letter: Syntax  # the variable of integration
    heads: frozenset[str]
    declared: frozenset[str]  # those that the text calls densities
    positive: frozenset[str]
    uses: tuple[Density, ...]
    reference: Syntax | None  # the positive one under which integrals are means


@dataclass
class Alphabets:
    finite: set[str] = field(default_factory=set)  # the named sets that are listed: finite, and not empty
    said: set[str] = field(default_factory=set)  # those that the text calls finite
    summed: set[str] = field(default_factory=set)  # the named sets that a sum runs over
    classes: set[str] = field(default_factory=set)  # the other named sets that a supremum runs over
    of: dict[Member, str] = field(default_factory=dict)  # the set that each ranges over
    stated: set[Member] = field(default_factory=set)  # those of which the text, and no convention, says so
    declared: set[str] = field(default_factory=set)  # names that the text calls mass functions
    positive: set[str] = field(default_factory=set)  # those with full support
    tied: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the variables whose masses a name gives
    by_letters: set[str] = field(default_factory=set)  # `p(x)` and `p(y|x)` are about `X` and `Y`
    lettered: set[str] = field(default_factory=set)  # those of which the text says so
    kernels: set[str] = field(default_factory=set)  # `W(y|x)` and `Q_Y(y)`, which their notation shows to be masses
    counted: dict[str, Syntax] = field(default_factory=dict)  # the last index of each letter that runs from 1
    meanings: dict[tuple[Syntax, ...], Syntax] = field(default_factory=dict)  # the text's own, as of `I_a(X; Y)`
    subsets: dict[str, Subset] = field(default_factory=dict)  # the sets that the text defines by conditions
    owned: dict[str, Syntax] = field(default_factory=dict)  # the mass function of each law
    variation: str = "open"  # what the text defines `\|P - Q\|_{TV}` as: `half` the sum of the gaps, or `other`
    known: list[tuple[Syntax, Syntax]] = field(default_factory=list)  # variables, each with a past that holds it
    indices: set[str] = field(default_factory=set)  # the letters that a sum runs over
    taken: list[Entry] = field(default_factory=list)  # the hypotheses that this table stands for
    letters: dict[str, tuple[str, ...]] = field(default_factory=dict)  # that each mass function is first seen with
    vectors: dict[str, Syntax] = field(default_factory=dict)  # the length of each probability vector
    groups: dict[str, Syntax] = field(default_factory=dict)  # the list of variables that a name stands for
    formulas: set[str] = field(default_factory=set)  # masses that the text defines, of which nothing is supposed
    channels: set[str] = field(default_factory=set)  # `W(y|x)`, where it is the law of `Y` given `X`
    expected: Syntax | None = None  # the `P` of "$E_j$ is the mean under $P_j$"
    queries: set[str] = field(default_factory=set)  # maps into vectors, so that `f_j(x)` is an entry
    has_differential: bool = False  # `h(X)` is an entropy
    densities: Densities | None = None

    def symbol(self, use: Use) -> str:
        """Authors tell `q(x|y)` from `q(y|x)` by their letters, so only a declared `q(x)` is one function."""
        if use.variables or (use.key in self.declared and len(use.points) == 1):
            return use.key
        first, given = "".join(use.letters[: use.cut]), "".join(use.letters[use.cut :])
        return f"{use.key}_{first}" + f"_given_{given}" * use.is_conditional

    def slots(self, use: Use) -> list[Member]:
        """What each point is a value of; nothing if it is no mass."""
        if use.is_of_variables:
            return [(VARIABLE, name_of(each)) for each in use.variables]
        if use.key in self.by_letters or use.key in self.channels:
            return [(VARIABLE, capital(each)) for each in use.letters]
        if len(self.tied.get(use.key, ())) == use.cut == len(use.points):
            return [(VARIABLE, each) for each in self.tied[use.key]]
        if use.key in self.declared or (use.key in self.kernels and (use.is_conditional or use.variables)):
            return [(SLOT, f"{self.symbol(use)} {n}") for n in range(len(use.points))]
        return []

    def as_masses(self, laws: Syntax) -> Syntax:
        """The arguments of a divergence, with each law as the mass function that the text gives it."""
        parts = tuple(self.owned.get(name_of(each), each) for each in laws.parts)
        return Syntax(laws.kind, parts, laws.text, laws.place) if self.owned else laws

    def held_by(self, past: Syntax) -> list[Syntax]:
        """The variables that are functions of it, so that to condition on them as well changes nothing."""
        base, index, _ = scripts(past)
        found = [value for value, holder in self.known if holder == past]
        general = (value for value, holder in self.known if name_of(holder) == f"{name_of(base)}_iota")
        return found + [substituted(each, {"iota": index}) for each in general if index.kind != "nothing"]

    def without_masses(self, kinds: dict[str, str]) -> dict[str, str]:
        """A mass function under a norm is no vector."""
        masses = {key.partition("_")[0] for key in self.letters}
        return {key: kind for key, kind in kinds.items() if key.rstrip("_(") not in masses} if masses else kinds
