"""Taking a goal apart: conjunctions, implications, quantifiers, almost-sure claims and cases."""

from collections.abc import Callable

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import FALSE, Term, apply, node
from .building import (
    assume,
    by_cases,
    by_logic,
    discharge,
    generalise,
    modus_ponens,
    rewrite,
    surface,
)
from .context import OBVIOUS, ROUTINE, Context

Prover = Callable[[Context], Proof | None]


def bound_name(function: Term) -> str:
    return function.hint.name if isinstance(function.hint, Term) else "x"


def split(context: Context, case: Term, prove: Prover) -> Proof | None:
    """Proves one goal where `case` holds and where it does not."""
    case = expand(case)
    when_true = prove(context.assuming(case))
    when_false = when_true and prove(context.assuming(~case))
    return when_true and when_false and by_cases(case, when_true, when_false)


def by_contradiction(goal: Term, absurd: Proof) -> Proof:
    """`goal`, from a proof of `false` that assumes its negation."""
    return by_cases(goal, assume(goal), by_logic(goal, absurd))


class RandomPoint:
    """A context with a point at which every almost-sure fact of one law holds."""

    def __init__(self, outer: Context, law: Term, name: str) -> None:
        self.outer, self.law = outer, law
        self.point = outer.fresh(name, law.sort.domain)
        self.context = outer.child()
        self._sure: dict[Term, Proof] = {}
        self._seen = 0
        outer.search.random_points.add(self.point)

    def catch_up(self) -> None:
        facts = list(self.outer.known.items())
        self.context.hints = self.outer.hints
        for fact, proof in facts[self._seen :]:
            self.context.add(proof, derived=fact in self.outer.derived)
            if fact.op == "ae" and fact.args[1] == self.law:
                here = expand(apply(fact.args[0], self.point))
                self._sure.setdefault(here, proof)
                self.context.add(assume(here))
        self.context.done |= {move for move in self.outer.done if move[0] == "described"}
        self._seen = len(facts)

    def at(self, function: Term) -> Term:
        return expand(apply(function, self.point))

    def almost_surely(self, proof: Proof | None) -> Proof | None:
        """What was shown at the point, as a statement about the law."""
        is_law = proof and self.outer.prove(node("finite", self.law), ROUTINE)
        if proof is None or is_law is None:
            return None
        claim = node("ae", bind(self.point, proof.conclusion), self.law)
        assumed = {step.conclusion for step in proof.nodes() if step.rule == "assume"}
        facts = [fact for here, fact in self._sure.items() if here in assumed]
        for fact in facts:
            proof = discharge(self.at(fact.conclusion.args[0]), proof)
        return Proof("almost_everywhere", claim, [generalise(self.point, proof), is_law, *facts])


def random_point(context: Context, law: Term, name: str = "x") -> RandomPoint:
    """One point for each law and context, so that what is learnt about it is kept."""
    if ("point", law) not in context.memo:
        context.memo["point", law] = RandomPoint(context, law, name)
    place: RandomPoint = context.memo["point", law]
    place.catch_up()
    return place


def _implication(context: Context, condition: Term, result: Term, level: int) -> Proof | None:
    proof = context.assuming(condition).prove(result, level)
    return proof and discharge(condition, proof)


def introduce(context: Context, goal: Term, level: int) -> Proof | None:
    op, args = goal.op, goal.args
    if op == "and":
        parts = context.prove_all(args, level)
        return None if parts is None else by_logic(goal, *parts)
    if op == "implies":
        return _implication(context, args[0], args[1], level)
    if op == "iff" and level > OBVIOUS:
        forwards = _implication(context, args[0], args[1], level)
        backwards = forwards and _implication(context, args[1], args[0], level)
        return forwards and backwards and Proof("iff_intro", goal, [forwards, backwards])
    if op == "forall":
        name = context.fresh(bound_name(args[0]), args[0].sort.domain)
        proof = context.child().prove(apply(args[0], name), level)
        return proof and generalise(name, proof)
    if op == "ae":
        place = random_point(context, args[1], bound_name(args[0]))
        return place.almost_surely(place.context.prove(place.at(args[0]), level))
    return None


def disjunct(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "or":
        return None
    for part in goal.args:
        if (proof := context.prove(part, min(level, ROUTINE))) is not None:
            return by_logic(goal, proof)
    if level == OBVIOUS:
        return None
    first, rest = goal.args[0], goal.args[1] if len(goal.args) == 2 else node("or", *goal.args[1:])
    proof = context.assuming(~first).prove(rest, level)
    if proof is None:
        return None
    otherwise = by_logic(goal, proof) if len(goal.args) == 2 else Proof("arithmetic", goal, [proof], (0, "smt"))
    return by_cases(first, by_logic(goal, assume(first)), otherwise)


def detach(context: Context, goal: Term, level: int) -> Proof | None:
    """Uses a known implication or equivalence that ends in the goal."""
    for fact, proof in list(context.known.items()):
        for side in {"implies": (1,), "iff": (1, 0)}.get(fact.op, ()):
            if fact.args[side] == goal and (condition := context.prove(fact.args[1 - side], level - 1)):
                return modus_ponens(proof, condition, backwards=side == 0)
    return None


def negation(context: Context, goal: Term, level: int) -> Proof | None:
    absurd = context.assuming(goal.args[0]).prove(FALSE, level) if goal.op == "not" else None
    return absurd and by_cases(goal.args[0], by_logic(goal, absurd), assume(goal))


def absurdity(context: Context, goal: Term, level: int) -> Proof | None:
    """Derives `false` by proving a statement whose negation is known."""
    for fact, denial in list(context.known.items()) if goal == FALSE else ():
        if fact.op == "not" and (shown := context.prove(fact.args[0], OBVIOUS)):
            return by_logic(goal, denial, shown)
    return None


def _branch_taken(context: Context, choice: Term) -> Proof | None:
    test = choice.args[0]
    shown = context.prove(test, OBVIOUS) or context.known.get(expand(~test))
    decided = shown and context.prove(node("finite", test), ROUTINE)
    if shown is None or decided is None:
        return None
    return Proof("branch", node("same", choice, choice.args[1 if shown.conclusion == test else 2]), [shown, decided])


def decide_choice(context: Context, goal: Term, choice: Term, level: int) -> Proof | None:
    """Proves the goal with each branch of an `ite` in its place."""

    def in_branch(inner: Context) -> Proof | None:
        equation = _branch_taken(inner, choice)
        return inner.prove_by([equation], goal, level)

    return in_branch(context) if _branch_taken(context, choice) else split(context, choice.args[0], in_branch)


def choices(context: Context, goal: Term, level: int) -> Proof | None:
    choice = next((part for part in surface(goal) if part.op == "ite"), None)
    return None if choice is None else decide_choice(context, goal, choice, level)


def equal_laws(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts a law for one that is known to equal it."""
    parts = set(goal.subterms())
    for fact, equation in list(context.known.items()):
        if (
            fact.op == "eq"
            and fact.args[0].sort.kind == "law"
            and fact.args[0] in parts
            and ("law", fact) not in context.done
        ):
            inner = context.child(("law", fact))
            for known, proof in context.known.items():
                if known != fact and fact.args[0] in set(known.subterms()):
                    inner.add(rewrite(proof, equation))
            if (shown := inner.prove_by([equation], goal, level)) is not None:
                return shown
    return None
