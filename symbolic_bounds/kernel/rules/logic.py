"""Inferences that need no arithmetic. The three that open and close assumptions are in the checker."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ...language.binding import bind, open_binder, replace
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import FALSE, ONE, TRUE, ZERO, Term, apply, conjuncts, node
from ..membership import membership, plainly_finite, plainly_integer
from ..proofs import rule


def follows(claim: Term | None, known: Iterable[Term]) -> bool:
    """Whether `claim` is put together from `known` and their conjuncts with `and` and `or`."""
    known = list(known)
    parts = {TRUE, *known, *(part for fact in known for part in conjuncts(fact))}

    def holds(term: Term) -> bool:
        if term in parts or (term.op == "same" and term.args[0] == term.args[1]):
            return True
        if term.op in ("and", "or"):
            return (all if term.op == "and" else any)(map(holds, term.args))
        if term.op == "finite" and term.args[0].op in ("product_law", "tuple"):
            return all(holds(node("finite", part)) for part in term.args[0].args)
        if term.op == "finite":
            return plainly_finite(term.args[0])
        return term.op == "integer" and plainly_integer(term.args[0])

    return claim is None or FALSE in parts or holds(claim)


@rule("logic")
def _logic(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    contradiction = any(premise.op == "not" and premise.args[0] in premises for premise in premises)
    return contradiction or follows(conclusion, premises)


@rule("modus_ponens")
def _modus_ponens(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    major, *minor = premises
    directions = {"implies": [major.args], "iff": [major.args, major.args[::-1]]}.get(major.op, [])
    return any(follows(condition, minor) and follows(conclusion, [result]) for condition, result in directions)


@rule("iff_intro")
def _iff_intro(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    sides = conclusion.args
    return conclusion.op == "iff" and list(premises) == [node("implies", *sides), node("implies", *sides[::-1])]


@rule("cases")
def _cases(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    (case,) = data
    return list(premises) == [expand(node("implies", test, conclusion)) for test in (case, ~case)]


@rule("forall_elim")
def _forall_elim(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    (value,) = data
    general, *others = premises
    if general.op != "forall":
        return False
    body = general.args[0]
    return conclusion == expand(apply(body, value)) and follows(membership(value, body.sort.domain), others)


@rule("rewrite")
def _rewrite(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Equals for equals: the conclusion and the first premise agree once each left side is its right side."""
    statement, *equations = premises
    if any(equation.op not in ("eq", "same") for equation in equations):
        return False
    replacements = {equation.args[0]: equation.args[1] for equation in equations}
    forwards, backwards = expand(replace(statement, replacements)), expand(replace(conclusion, replacements))
    return forwards in (conclusion, backwards) or backwards == statement


@rule("congruence")
def _congruence(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Two terms are the same when they differ only where a premise equates them."""
    pairs = {pair for fact in premises if fact.op in ("eq", "same") for pair in (fact.args, fact.args[::-1])}

    def same(a: Term, b: Term) -> bool:
        alike = a.op == b.op and a.data == b.data and len(a.args) == len(b.args)
        return a == b or (a, b) in pairs or (alike and all(map(same, a.args, b.args)))

    return conclusion.op == "same" and same(*conclusion.args)


def order_path(conclusion: Term, facts: Sequence[Term]) -> list[Term] | None:
    """The facts that give a comparison by transitivity, which holds for infinite values too."""
    if conclusion.op not in ("le", "lt", "eq", "same"):
        return None
    edges = defaultdict(list)
    for fact in facts:
        if fact.op in ("eq", "same"):
            edges[fact.args[0]].append((fact.args[1], fact))
            edges[fact.args[1]].append((fact.args[0], fact))
        elif fact.op in ("le", "lt") and conclusion.op != "same":
            edges[fact.args[0]].append((fact.args[1], fact))
        elif fact.op in ("defined", "finite") and fact.args[0].sort.is_numeric:
            edges[fact.args[0]].append((fact.args[0], fact))

    def search(start: Term, end: Term, needed: int) -> list[Term] | None:
        # Strength 1: some link shows that the values are defined. Strength 2: some link is strict.
        paths: dict[tuple[Term, int], list[Term]] = {(start, 0): []}
        queue = [(start, 0)]
        for here, strength in queue:
            if here == end and strength >= needed:
                return paths[here, strength]
            for there, fact in edges[here]:
                state = there, max(strength, {"same": 0, "lt": 2}.get(fact.op, 1))
                if state not in paths:
                    paths[state] = [*paths[here, strength], fact]
                    queue.append(state)
        return None

    left, right = conclusion.args
    path = search(left, right, {"same": 0, "lt": 2}.get(conclusion.op, 1))
    if path is not None and conclusion.op == "eq":
        back = search(right, left, 1)
        return None if back is None else path + back
    return path


@rule("order")
def _order(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    return order_path(conclusion, premises) is not None


@rule("totality")
def _totality(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Of two defined values, one is at most the other."""
    left, right = conclusion.args
    opposite = node({"le": "lt", "lt": "le"}[conclusion.op], right, left)
    return list(premises) == [~opposite, node("defined", left), node("defined", right)]


@rule("almost_everywhere")
def _almost_everywhere(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """What follows at every point from almost-sure facts of one law is almost sure under that law."""
    pointwise, is_law, *facts = premises
    if conclusion.op != "ae":
        return False
    claim, law = conclusion.args
    if any(fact.op != "ae" or fact.args[1] != law for fact in facts) or is_law != node("finite", law):
        return False
    point, there = open_binder(claim, [free for fact in facts for free in fact.free])
    for fact in facts:
        there = node("implies", apply(fact.args[0], point), there)
    return pointwise == expand(node("forall", bind(point, there)))


def induction_cases(conclusion: Term, start: Term) -> tuple[Term, Term] | None:
    """The base and the step that prove `forall(n, start <= n -> P(n))`."""
    if conclusion.op != "forall" or conclusion.args[0].sort.domain != INTEGER:
        return None
    n, body = open_binder(conclusion.args[0], start.free)
    if body.op != "implies" or body.args[0] != expand(start <= n):
        return None
    claim = bind(n, body.args[1])
    step = node("implies", (start <= n) & claim(n), claim(n + 1))
    return expand(claim(start)), expand(node("forall", bind(n, step)))


@rule("induction")
def _induction(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    (start,) = data
    return induction_cases(conclusion, start) == tuple(premises[:2]) and follows(membership(start, INTEGER), premises)


@rule("branch")
def _branch(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    choice, value = conclusion.args
    if conclusion.op != "same" or choice.op != "ite":
        return False
    test, then, otherwise = choice.args
    taken = (test in premises and value == then) or (~test in premises and value == otherwise)
    return taken and follows(node("finite", test), premises)


def _operands(op: str, term: Term) -> Counter[Term]:
    if term.op == op:
        return _operands(op, term.args[0]) + _operands(op, term.args[1])
    return Counter() if term == (ZERO if op == "add" else ONE) else Counter([term])


@rule("rearrange")
def _rearrange(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Sums and products are associative and commutative, at infinite and undefined values too."""
    left, right = conclusion.args
    return conclusion.op == "same" and any(_operands(op, left) == _operands(op, right) for op in ("add", "mul"))
