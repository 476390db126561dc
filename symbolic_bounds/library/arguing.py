"""Proofs in small steps, for the lemmas that the search itself leans on and so cannot be left to find."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..language import notation as n
from ..language.definitions import expand
from ..language.statements import Derivation, Reason, Step
from ..language.terms import Term, TermLike, as_term, conjunction, node
from ..language.theorems import Citable, Theorem, use
from .declaring import Lemma

INFERENCE = "inference:"  # before the name of a kernel rule, as the first reason of a step


def same(left: TermLike, right: TermLike) -> Term:
    return node("same", left, right)


class Argument:
    """Adds steps to a lemma, each under the assumptions made so far."""

    def __init__(self, theorem: Theorem, given: Sequence[Term] = ()) -> None:
        self._theorem, self.given, self.claim = theorem, tuple(given), theorem.claim

    def assuming(self, *given: Term) -> Argument:
        return Argument(self._theorem, (*self.given, *given))

    def search(self, claim: Term, *by: Citable) -> Step:
        return self._theorem.have(claim, self.given, by=by)

    def have(self, claim: Term, *by: Citable, **points: TermLike) -> Step:
        """From the reasons as they stand. One that mentions a point is used under that point's binder."""
        return self.search(claim, use("directly", **points), *by)

    def cases(self, claim: Term, tests: Sequence[Term], *by: Citable) -> Step:
        return self.search(claim, *(use("cases", on=test) for test in tests), "directly", *by)

    def infer(self, claim: Term, rule: str, *premises: Step | Term, data: Sequence[TermLike] = ()) -> Step:
        """By one rule of the kernel. A premise that is no step yet becomes one."""
        steps = [self.have(premise) if isinstance(premise, Term) else premise for premise in premises]
        values = tuple((str(k), as_term(value)) for k, value in enumerate(data))
        return self.search(claim, Reason(INFERENCE + rule, values), *steps)

    def through(self, known: Step | Term, *links: Step) -> Step:
        """From a statement along implications, or along equivalences in either direction."""
        step = self.have(known) if isinstance(known, Term) else known
        for link in links:
            first, second = link.claim.args
            step = self.infer(second if expand(first) == expand(step.claim) else first, "modus_ponens", link, step)
        return step

    def both_ways(self, forwards: Step, backwards: Step) -> Step:
        """That the claims of two steps are equivalent, when each assumes the other's."""
        left, right = backwards.claim, forwards.claim
        ways = self.have(n.implies(left, right), forwards), self.have(n.implies(right, left), backwards)
        return self.infer(n.iff(left, right), "iff_intro", *ways)

    def otherwise(self, first: Term, second: Term) -> Step:
        """The second of two statements when the first fails, given the hypothesis that one holds."""
        return self.assuming(~first).infer(second, "arithmetic", ~first, first | second)

    def induction(self, claim: Term, k: Term, start: TermLike, first: Step, onwards: Step) -> Step:
        """The claim, for `start <= k`. `onwards` shows it at k + 1, and may assume both."""
        holds, reached = n.lam(k, claim), as_term(start) <= k
        step = self.have(n.forall(k, n.implies(conjunction([reached, claim]), holds(k + 1))), onwards, at=k)
        rule = n.implies(reached, claim)
        every = self.infer(n.forall(k, rule), "induction", first, step, data=[start])
        return self.assuming(reached).have(claim, self.infer(rule, "forall_elim", every, data=[k]))


class _Argued(Lemma):
    """Every worker imports the library, and few want a proof, so its steps are written when they are asked for."""

    argue: Callable[[Argument], object] | None = None

    def derivation(self) -> Derivation:
        if (argue := self.argue) is not None:
            self.argue = None
            argue(Argument(self))
        return super().derivation()


def lemma(
    name: str, given: list[Term], claim: Term, title: str, source: str, intuition: str, equality: str = ""
) -> Callable[[Callable[[Argument], object]], Lemma]:
    """Decorates a function that writes the proof, and whose last step is the claim."""

    def declare(argue: Callable[[Argument], object]) -> Lemma:
        declared = _Argued(name, title, given=given, claim=claim, source=source, intuition=intuition, equality=equality)
        declared.argue = argue
        return declared

    return declare
