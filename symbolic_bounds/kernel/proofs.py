"""Proofs as data, and the register of inference rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..language.definitions import expand
from ..language.terms import Term


class Rejected(Exception):
    """The kernel does not accept an inference."""


class Proof:
    """A claim that `conclusion` follows from the conclusions of `premises`. Anyone can make one; `check` decides.

    `data` holds only terms, strings, integers and tuples of these.
    """

    __slots__ = ("conclusion", "data", "premises", "rule")

    def __init__(self, rule: str, conclusion: Term, premises: Sequence["Proof"] = (), data: tuple[Any, ...] = ()):
        self.rule, self.conclusion, self.premises, self.data = rule, expand(conclusion), tuple(premises), data

    def __repr__(self) -> str:
        return f"<{self.rule}: {self.conclusion!r}>"

    def nodes(self) -> Iterator["Proof"]:
        """Each inference once, after its premises."""
        seen: set[int] = set()
        stack: list[tuple[Proof, bool]] = [(self, False)]
        while stack:
            proof, ready = stack.pop()
            if ready:
                yield proof
            elif id(proof) not in seen:
                seen.add(id(proof))
                stack.append((proof, True))
                stack.extend((premise, False) for premise in reversed(proof.premises))


# A rule gets the conclusion, the premises' conclusions and the data, and says whether the inference is valid.
Rule = Callable[[Term, Sequence[Term], tuple[Any, ...]], bool]
RULES: dict[str, Rule] = {}
TRUSTS: dict[str, tuple[str, ...]] = {}


def rule(name: str, trusts: tuple[str, ...] = ()) -> Callable[[Rule], Rule]:
    def register(accepts: Rule) -> Rule:
        assert name not in RULES, name
        RULES[name], TRUSTS[name] = accepts, trusts
        return accepts

    return register
