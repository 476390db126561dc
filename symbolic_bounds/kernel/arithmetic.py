"""Polynomial arithmetic and propositional logic over atoms, on Z3's word that a formula has no solution."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..language.terms import Term
from .encoding import Encoder, preamble
from .normal_form import NormalForm
from .proofs import rule

STRATEGIES = {
    "smt": "(then simplify propagate-values smt)",
    "nlsat": "(then simplify propagate-values solve-eqs elim-term-ite simplify qfnra-nlsat)",
}
# Z3's own measure of work, which does not depend on the machine, and a time limit for where it does not count.
CHECKING_EFFORT = 20_000_000
_MILLISECONDS_PER_EFFORT = 1 / 150


def query(encoder: Encoder, premises: Sequence[Term], goal: Term, labelled: bool = False) -> str:
    """A problem with no solution when the goal follows. Labels are p0, p1, ..., for unsatisfiable cores."""
    encoded = [encoder.encode(statement) for statement in (*premises, goal)]
    if encoded[-1][0] == "true":
        return ""
    facts = [f"(! {text} :named p{k})" if labelled else text for k, (text, _) in enumerate(encoded[:-1])]
    needs = frozenset().union(*(needs for _, needs in encoded))
    return "\n".join([preamble(needs), *(f"(assert {text})" for text in (*facts, f"(not {encoded[-1][0]})"))])


@lru_cache(maxsize=1)
def _z3_context() -> Any:
    import z3

    return z3.Context()


def run_z3(commands: str, effort: int) -> str:
    import z3

    limits = f"(set-option :rlimit {effort})(set-option :timeout {int(300 + effort * _MILLISECONDS_PER_EFFORT)})"
    try:
        return z3.Z3_eval_smtlib2_string(_z3_context().ref(), f"(reset){limits}{commands}").strip()
    except z3.Z3Exception as error:
        _z3_context.cache_clear()
        return f"error {error}"


_UNSATISFIABLE: set[str] = set()


def decide(problem: str, strategy: str, effort: int) -> str:
    """`unsat`, `sat`, or anything else for no answer."""
    if not problem or problem in _UNSATISFIABLE:
        return "unsat"
    answer = run_z3(f"{problem}\n(check-sat-using {STRATEGIES[strategy]})", effort)
    if answer == "unsat":
        if len(_UNSATISFIABLE) > 4096:
            _UNSATISFIABLE.clear()
        _UNSATISFIABLE.add(problem)
    return answer


@rule("arithmetic", trusts=("z3", "arb"))
def _arithmetic(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """The first `count` premises answer the normal form's questions; the others are given to Z3."""
    count, preferred = data
    answers = frozenset(premises[:count])
    problem = query(Encoder(NormalForm(answers.__contains__)), premises[count:], conclusion)
    strategies = sorted(STRATEGIES, key=lambda strategy: strategy != preferred)
    return any(decide(problem, strategy, CHECKING_EFFORT) == "unsat" for strategy in strategies)
