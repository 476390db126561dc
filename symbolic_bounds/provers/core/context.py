"""What is known at one place in a proof, and the search for a proof there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from ...kernel.algebra.normal_form import NormalForm
from ...kernel.algebra.polynomials import TooLarge
from ...kernel.algebra.smt_encoding import Encoder
from ...kernel.instances import instantiate
from ...kernel.proofs import Proof
from ...kernel.rules.logic import follows
from ...kernel.rules.signs import Signs
from ...language.definitions import expand
from ...language.sorts import Sort
from ...language.statements import Fact
from ...language.terms import Term, TermLike, as_term, conjuncts, variable
from .budget import Budget
from .building import assume, by_logic, leaves, restore, rewritten, surface
from .cited import Cite
from .schemas import Schema

# How hard to try. A method asks for smaller goals at its own level, and for any others at a lower one.
OBVIOUS, ROUTINE, SEARCH, DEEP = range(4)

Method = Callable[["Context", Term, int], Proof | None]
Describer = Callable[["Context", Term], None]
Relater = Callable[["Context", Term, int], Iterable[Proof | None]]
Tactic = Callable[[Mapping[str, Term], Method], Method]


class Strategy(NamedTuple):
    """What a search may try. `provers/order.py` fills it in."""

    # Each returns a proof of the goal or None, and is tried from its level up.
    methods: Sequence[tuple[int, Method]]
    # Each yields facts that tie together the terms of a goal, which are learnt before arithmetic is tried.
    relaters: Sequence[tuple[int, Relater]]
    # By operator: each adds cheap facts about one leaf, such as its sign, when the leaf is first met.
    describers: Mapping[str, Sequence[Describer]]
    # Each yields inequalities between expectations.
    linkers: Sequence[Callable[..., Any]]
    # Each yields bounds on a generating function.
    planners: Sequence[Callable[..., Any]]
    # Each yields moves for a scalar inequality. They come with their costs, which must not fall.
    movers: Sequence[tuple[float, Callable[..., Any]]]
    # In stages: each yields facts about the vectors and matrices in sight.
    suppliers: Sequence[Sequence[Callable[..., Iterable[Proof | None]]]]
    # By operator: each proves `vector = value`, where the value is simpler.
    definers: Mapping[str, Sequence[Callable[[Context, Term], Proof | None]]]
    # By operator: each proves `leaf = value`, where the value is simpler.
    evaluators: Mapping[str, Method]
    # By a reason's name: each gets the author's values, and the method for whatever it leaves to prove.
    tactics: Mapping[str, Tactic]


@dataclass
class Search:
    """What all the contexts of one search share."""

    strategy: Strategy
    facts: Mapping[str, Fact]
    budget: Budget
    hypotheses: tuple[Term, ...] = ()
    library: frozenset[str] = frozenset()  # the facts that are not results of the author
    names: count[int] = field(default_factory=count)
    random_points: set[Term] = field(default_factory=set)  # variables that stand for almost every point
    unmet: list[tuple[str, tuple[Term, ...], Term]] = field(default_factory=list)
    answered: dict[tuple[str, str], int] = field(default_factory=dict)  # the effort that Z3 has had on a problem
    schemas: dict[int, Schema] = field(default_factory=dict)  # by the identity of the proof of a `forall`
    instantiating: int = 0  # how many instances of hypotheses are being proved, one inside another
    faults: list[str] = field(default_factory=list)
    plain: Encoder = field(default_factory=lambda: Encoder(NormalForm()))


def _sides(fact: Term) -> tuple[Term, ...]:
    return fact.args[0].args if fact.op == "not" else fact.args


class Context:
    def __init__(self, search: Search, parent: Context | None = None) -> None:
        self.search, self.budget = search, search.budget
        self.known: dict[Term, Proof] = dict(parent.known) if parent else {}
        self.signs: Signs = Signs(parent.signs if parent else None)
        self.hints: tuple[Schema, ...] = parent.hints if parent else ()
        self.local: tuple[Term, ...] = parent.local if parent else ()  # assumed here, beyond the hypotheses
        self.derived: set[Term] = set(parent.derived) if parent else set()  # consequences of other known facts
        self.done: set[Any] = set(parent.done) if parent else set()  # moves that must not be repeated below here
        self.memo: dict[Any, Any] = {}  # for methods; not inherited
        self._answers: dict[Term, Proof] = {}
        self._encoder: Encoder | None = None
        self._failed: dict[Term, tuple[int, int]] = {}
        self._open: set[Term] = set()

    def child(self, *moves: tuple[object, ...]) -> Context:
        """A context that starts from what is known here, and in which these moves count as made."""
        child = Context(self.search, self)
        child.done.update(moves)
        return child

    def first_time(self, *move: object) -> bool:
        """Whether a move is still to be made here. From now on it counts as made."""
        is_new = move not in self.done
        self.done.add(move)
        return is_new

    def assuming(self, *statements: Term) -> Context:
        """A context whose proofs may rest on these, until `discharge` closes them."""
        child = self.child()
        for statement in map(expand, statements):
            child.local += (statement,)
            child.add(assume(statement))
        return child

    def fresh(self, name: str, sort: Sort) -> Term:
        return variable(f"{name.partition('#')[0]}##{next(self.search.names)}", sort)

    def add(self, proof: Proof | None, *, derived: bool = False) -> bool:
        """Learns a fact. One marked `derived` adds nothing to arithmetic, and is kept from Z3."""
        if proof is None:
            return False
        for part in conjuncts(proof.conclusion):
            if part not in self.known:
                self.known[part] = proof if part == proof.conclusion else by_logic(part, proof)
                self._learn_signs(part)
                if derived:
                    self.derived.add(part)
        return True

    def learn_from(self, other: Context) -> None:
        for fact, proof in other.known.items():
            if fact not in self.known:
                self.add(proof, derived=fact in other.derived)

    def _learn_signs(self, fact: Term) -> None:
        """What one fact says of a term's sign may let an earlier fact say more."""
        queue = [fact]
        for current in queue:
            before = [self.signs.limits.get(side) for side in _sides(current)]
            self.signs.learn(current)
            for side, limit in zip(_sides(current), before, strict=True):
                if self.signs.limits.get(side) != limit and len(queue) < 100:
                    queue += [other for other in self.known if other != current and side in surface(other)]

    def describe(self, *terms: Term) -> None:
        """Runs the describers on each leaf not met before."""
        describers = self.search.strategy.describers
        for leaf in leaves(*terms):
            if leaf.op in describers and self.first_time("described", leaf):
                for describe in describers[leaf.op]:
                    describe(self, leaf)

    def by_sign(self, goal: Term) -> Proof | None:
        goal = expand(goal)
        if goal in self.known:
            return self.known[goal]
        reasons = self.signs.proves(goal)
        return None if reasons is None else Proof("sign", goal, [p for t, p in self.known.items() if t in reasons])

    def sign(self, term: Term) -> int:
        """The classes of kernel.signs in which a term is known to lie."""
        return self.signs.of(term)[0]

    def prove(self, goal: Term, level: int) -> Proof | None:
        goal = expand(goal)
        if goal in self.known:
            return self.known[goal]
        if follows(goal, ()):
            return by_logic(goal)
        if (proof := self.by_sign(goal)) is not None:
            return proof
        failed_level, facts_then = self._failed.get(goal, (-1, 0))
        if goal in self._open or (failed_level >= level and facts_then == self._strength()):
            return None
        self.budget.spend(0.3)
        self._open.add(goal)
        try:
            if goal.op != "implies":  # more can be said of its leaves once its condition is assumed
                self.describe(goal)
            cheap_first = level > ROUTINE and failed_level < ROUTINE and not self.hints
            proof = self.by_sign(goal) or (self._by_methods(goal, ROUTINE) if cheap_first else None)
            proof = proof or self._by_methods(goal, level)
        finally:
            self._open.discard(goal)
        if proof is None:
            self._failed[goal] = level, self._strength()
        else:
            self.add(proof, derived=level == OBVIOUS or goal.op == "forall")
        return proof

    def _strength(self) -> int:
        return len(self.known) - len(self.derived)

    def _by_methods(self, goal: Term, level: int) -> Proof | None:
        for least, run in self.search.strategy.methods:
            try:
                if least <= level and (proof := run(self, goal, level)) is not None:
                    return proof
            except TooLarge:
                continue
            except (RecursionError, MemoryError):
                raise
            except Exception as error:  # one faulty method must not cost the others their turn
                self.search.faults.append(f"{run.__name__}: {error!r}")
        return None

    def prove_all(self, goals: Iterable[Term], level: int) -> list[Proof] | None:
        proofs = []
        for goal in goals:
            if (proof := self.prove(goal, level)) is None:
                return None
            proofs.append(proof)
        return proofs

    def prove_by(self, equations: Sequence[Proof | None], goal: Term, level: int) -> Proof | None:
        """Proves the goal with each equation's right side in place of its left. None without a proved equation."""
        shown = [equation for equation in equations if equation is not None]
        proof = self.prove(rewritten(goal, *shown), level) if shown else None
        return proof and restore(goal, proof, *shown)

    def use(self, name: Cite, level: int = ROUTINE, /, *shown: Proof, **values: TermLike) -> Proof | None:
        """An instance of a fact, its conditions proved at `level` unless `shown`. None if it is not loaded yet."""
        return self.use_if_declared(name, level, *shown, **values)

    def use_if_declared(self, name: str, level: int, /, *shown: Proof, **values: TermLike) -> Proof | None:
        """For the facts that a law may or may not have, such as `poisson_moment_3`."""
        fact = self.search.facts.get(name)
        if fact is None:
            return None
        return self.instance(fact, {v: as_term(values[v.name]) for v in fact.variables}, level, *shown)

    def instance(self, fact: Fact, values: Mapping[Term, Term], level: int, *shown: Proof) -> Proof | None:
        values = {name: expand(values[name]) for name in sorted(values, key=lambda name: name.key)}
        claim, conditions = instantiate(fact, values)
        given = [proof.conclusion for proof in shown]
        premises = self.prove_all((c for c in conditions if not follows(c, given)), level)
        return (
            None if premises is None else Proof("fact", claim, [*shown, *premises], (fact.name, tuple(values.items())))
        )

    @property
    def encoder(self) -> Encoder:
        """Its normal form knows the signs that are obvious here."""
        if self._encoder is None:
            self._encoder = Encoder(NormalForm(self._answer))
        return self._encoder

    @property
    def normal_form(self) -> NormalForm:
        return self.encoder.normal_form

    def tidy(self, term: Term) -> Term:
        """The normal form, as a term."""
        return expand(self.normal_form.tidy(expand(term)))

    @property
    def answers(self) -> list[Proof]:
        return list(self._answers.values())

    def _answer(self, question: Term) -> bool:
        proof = self.prove(question, OBVIOUS)
        if proof is not None:
            self._answers[question] = proof
        return proof is not None
