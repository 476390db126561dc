"""Polynomial arithmetic and propositional logic: a step is accepted when Z3 finds its negation unsatisfiable."""

from collections.abc import Sequence
from functools import lru_cache
from time import monotonic, process_time
from typing import Any, NamedTuple

from ...language.terms import Term
from ..algebra.normal_form import NormalForm
from ..algebra.smt_encoding import Encoder, Need, preamble
from ..memory import between_steps
from ..proofs import rule

STRATEGIES = {
    "smt": "(then simplify propagate-values smt)",
    "nlsat": "(then simplify propagate-values solve-eqs elim-term-ite simplify qfnra-nlsat)",
    "bare": "(then simplify propagate-values elim-term-ite tseitin-cnf nlsat)",  # half the cost on a small problem
}
# Z3's own measure of work, which does not depend on the machine, and a time limit for where it does not count.
CHECKING_EFFORT = 20_000_000
_MILLISECONDS_PER_EFFORT = 1 / 150


class Encoded(NamedTuple):
    text: str
    needs: frozenset[Need]
    symbols: dict[str, Term]
    answers: dict[Term, bool]  # all that it depends on, in the order of asking


@lru_cache(maxsize=1 << 13)
def _encodings(statement: Term) -> list[Encoded]:
    return []


def encoded_alone(statement: Term, form: NormalForm) -> Encoded:
    """An earlier encoding serves again when each of its questions has the same answer now."""
    earlier = _encodings(statement)
    for each in earlier:
        if all(form.knows(question) == answer for question, answer in each.answers.items()):
            return each
    encoder = Encoder(NormalForm(form.knows))
    earlier.append(each := Encoded(*encoder.encode(statement), encoder.symbols, encoder.normal_form.answers))
    return each


def query(encoder: Encoder, premises: Sequence[Term], goal: Term, labelled: bool = False) -> str:
    """A problem with no solution when the goal follows. Labels are p0, p1, ..., for unsatisfiable cores."""
    apart = [encoded_alone(statement, encoder.normal_form) for statement in (*premises, goal)]
    symbols: dict[str, Term] = {}
    if all(symbols.setdefault(name, term) == term for each in apart for name, term in each.symbols.items()):
        encoded = [(each.text, each.needs) for each in apart]
    else:  # two terms share a hash, which only one encoder for all can tell apart
        encoded = [encoder.encode(statement) for statement in (*premises, goal)]
    if encoded[-1][0] == "true":
        return ""
    facts = [f"(! {text} :named p{k})" if labelled else text for k, (text, _) in enumerate(encoded[:-1])]
    needs = frozenset().union(*(needs for _, needs in encoded))
    return "\n".join([preamble(needs), *(f"(assert {text})" for text in (*facts, f"(not {encoded[-1][0]})"))])


@lru_cache(maxsize=2)
def _z3_context(cores: bool) -> Any:
    import z3

    context = z3.Context()
    z3.Z3_eval_smtlib2_string(context.ref(), f"(set-option :produce-unsat-cores {str(cores).lower()})")
    return context


def run_z3(commands: str, effort: int, cores: bool = False) -> str:
    """In a scope of its own, which costs less than a reset. After an error the scope may be open, so all is dropped."""
    # The timer costs a thread, and only powers or long problems outrun the count of work.
    is_tame = len(commands) < 4000 and "define-fun" not in commands and effort <= 300_000
    milliseconds = 2**32 - 1 if is_tame else int(300 + effort * _MILLISECONDS_PER_EFFORT)
    started, spent = monotonic(), process_time()
    answer = _evaluated(commands, effort, milliseconds, cores)
    waited, spent = 1000 * (monotonic() - started), 1000 * (process_time() - spent)
    if spent < milliseconds / 2 and milliseconds <= waited:  # the timer runs on while other programs have the processor
        return _evaluated(commands, effort, int(milliseconds * min(waited / (spent + 1), 20)), cores)
    return answer


def _evaluated(commands: str, effort: int, milliseconds: int, cores: bool) -> str:
    import z3

    limits = f"(set-option :rlimit {effort})(set-option :timeout {milliseconds})"
    try:
        return z3.Z3_eval_smtlib2_string(_z3_context(cores).ref(), f"{limits}(push){commands}(pop)").strip()
    except z3.Z3Exception as error:
        _z3_context.cache_clear()
        return f"error {error}"


_UNSATISFIABLE: set[str] = set()


@lru_cache(maxsize=4096)
def decide(problem: str, strategy: str, effort: int) -> str:
    """`unsat`, `sat`, or anything else for no answer."""
    answer = run_z3(f"{problem}\n(check-sat-using {STRATEGIES[strategy]})", effort) if problem else "unsat"
    if answer == "unsat":
        if len(_UNSATISFIABLE) > 4096:
            _UNSATISFIABLE.clear()
        _UNSATISFIABLE.add(problem)
    return answer


@between_steps
def forget_queries() -> None:
    """The work that Z3 needs for a problem, and so whether it answers, depends on what its context saw before."""
    _z3_context.cache_clear()
    decide.cache_clear()
    _UNSATISFIABLE.clear()


@rule("arithmetic", trusts=("z3", "arb"))
def _arithmetic(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """The first `count` premises answer the normal form's questions; the others are given to Z3."""
    count, preferred = data
    answers = frozenset(premises[:count])
    problem = query(Encoder(NormalForm(answers.__contains__)), premises[count:], conclusion)
    strategies = sorted(STRATEGIES, key=lambda strategy: strategy != preferred)
    return problem in _UNSATISFIABLE or any(decide(problem, each, CHECKING_EFFORT) == "unsat" for each in strategies)
