"""A sentence as the idioms see it: what they find in it, and which of its words they account for."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ....syntax import Syntax, call, name
from ...prose import vocabulary as known
from ...prose.clauses import Clause, Role
from ...prose.sentences import is_negated
from ...prose.words import FORMULA, Word
from ...syntax.formulas import NOTHING
from ...syntax.names import name_of
from ..scopes import Context

_DOUBTING = known.words(
    "if when whenever or either should suppose case otherwise conjecture tempting instead approximately"
)
_ONWARDS = known.VERBS | known.words("; : $ $$ and where which so then let the we") | {""}


@dataclass
class Scan:
    words: list[Word]
    clauses: Sequence[Clause]
    context: Context  # as it was before the sentence
    is_in_statement: bool  # of a theorem
    texts: list[str] = field(init=False)
    statements: list[Syntax] = field(default_factory=list)
    introduced: set[str] = field(default_factory=set)
    used: set[int] = field(default_factory=set)  # the positions of the words that the statements say all of

    def __post_init__(self) -> None:
        self.texts = [word.text for word in self.words]

    def text(self, at: int) -> str:
        return self.texts[at] if 0 <= at < len(self.texts) else ""

    def formula(self, at: int) -> Syntax:
        return (self.words[at].formula or NOTHING) if self.text(at) == FORMULA else NOTHING

    def formulas(self) -> Iterator[tuple[int, Syntax]]:
        return ((at, self.formula(at)) for at, text in enumerate(self.texts) if text == FORMULA)

    def matches(self, table: known.Phrases[known.T]) -> Iterator[tuple[known.T, int, int]]:
        """The longest phrases, each with its start and its end."""
        end = 0
        for at in range(len(self.texts)):
            if at >= end and (found := table.at(self.texts, at)):
                end = found[1]
                yield found[0], at, end

    def after(self, at: int, skipped: Collection[str]) -> int:
        while self.text(at) in skipped:
            at += 1
        return at

    def before(self, at: int, skipped: Collection[str]) -> int:
        """Where the run of such words that ends just before `at` starts."""
        while self.text(at - 1) in skipped:
            at -= 1
        return at

    def listed(self, at: int, step: int = 1) -> list[int]:
        """The positions of `$a$, $b$ and $c$`, from one end."""
        found = []
        while self.text(at) == FORMULA:
            found.append(at)
            gap = 2 + ({self.text(at + step), self.text(at + 2 * step)} == {",", "and"})
            at = at + gap * step if self.text(at + step) in (",", "and") else -1
        return sorted(found)

    def clause(self, at: int) -> Clause | None:
        return next((each for each in self.clauses if any(word is self.words[at] for word in each.words)), None)

    def is_plain(self, at: int) -> bool:
        """Whether the text says it outright: not of one case, not in a denial or an example."""
        clause = self.clause(at)
        if clause is None or clause.role == Role.ASIDE or known.EXAMPLES.among(self.texts):
            return False
        earlier = [text for n, text in enumerate(self.texts[:at]) if (n, text) != (0, "suppose")]
        own = [text for text in clause.texts if text != "without" and text != "suppose"]
        is_hedged = is_negated([*own, *earlier * clause.is_denied]) or not _DOUBTING.isdisjoint((*earlier, *own))
        return not is_hedged and not known.FOR_A_WHILE.among(earlier) and self.text(at + 1) not in ("if", "when")

    def ends_at(self, at: int) -> bool:
        """Whether no words from here on qualify what stands just before: no "of", "under", "plus" or "or else"."""
        at += self.text(at) == ","
        return self.text(at) in _ONWARDS

    def is_claimed(self, at: int) -> bool:
        clause = self.clause(at)
        return clause is None or clause.role == Role.ASSERT

    def mark(self, word: str, *arguments: Syntax) -> None:
        plain = (name(key, each.place) if (key := name_of(each)) else each for each in arguments)
        self.statements.append(call(word, arguments[0].place, *plain))

    def marked(self, word: str) -> list[tuple[Syntax, ...]]:
        """The arguments of each such mark that is in force, this sentence's included."""
        held = (fact.entry.formula for fact in self.context.facts if fact.is_certain)
        return [each.arguments for each in (*held, *self.statements) if each.callee == word]
