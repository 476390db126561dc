"""Short ways to write inferences."""

from collections.abc import Iterable, KeysView
from functools import lru_cache

from ...kernel.membership import TOTAL_ON_MATRICES
from ...kernel.proofs import Proof
from ...kernel.regularity import ARITHMETIC, CONNECTIVES, PARTIAL_ON_MATRICES, is_comparison
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import Term, node, number

ORDER = ("le", "lt", "eq", "same")
_TRANSPARENT = (*ARITHMETIC, *CONNECTIVES, *FUNCTIONS, "indicator", "ite", "finite", "defined", "integer", "same")


def assume(statement: Term) -> Proof:
    return Proof("assume", statement)


def discharge(assumption: Term, proof: Proof) -> Proof:
    return Proof("implies_intro", node("implies", assumption, proof.conclusion), [proof])


def generalise(name: Term, proof: Proof) -> Proof:
    return Proof("forall_intro", node("forall", bind(name, proof.conclusion)), [proof], (name,))


def by_logic(conclusion: Term, *premises: Proof) -> Proof:
    return Proof("logic", conclusion, premises)


def by_order(conclusion: Term, *premises: Proof) -> Proof:
    return Proof("order", conclusion, premises)


def modus_ponens(implication: Proof, *conditions: Proof, backwards: bool = False) -> Proof:
    return Proof("modus_ponens", implication.conclusion.args[not backwards], [implication, *conditions])


def by_cases(case: Term, when_true: Proof, when_false: Proof) -> Proof:
    branches = [discharge(case, when_true), discharge(~case, when_false)]
    return Proof("cases", when_true.conclusion, branches, (expand(case),))


def flipped(equation: Proof) -> Proof:
    return by_order(node(equation.conclusion.op, *equation.conclusion.args[::-1]), equation)


def rewritten(statement: Term, *equations: Proof) -> Term:
    return expand(
        replace(statement, {equation.conclusion.args[0]: equation.conclusion.args[1] for equation in equations})
    )


def rewrite(proof: Proof, *equations: Proof) -> Proof:
    """What `proof` shows, with each equation's left side replaced by its right side."""
    return Proof("rewrite", rewritten(proof.conclusion, *equations), [proof, *equations])


def restore(goal: Term, proof: Proof, *equations: Proof) -> Proof:
    """`goal`, from a proof of `rewritten(goal, *equations)`."""
    return Proof("rewrite", goal, [proof, *equations])


def congruence(term: Term, *equations: Proof) -> Proof:
    """That a term is the same as `rewritten(term, *equations)`."""
    other = replace(term, {equation.conclusion.args[0]: equation.conclusion.args[1] for equation in equations})
    claim = node("same", term, other)
    if (folded := expand(other)) == other:
        return Proof("congruence", claim, equations)
    return restore(claim, by_logic(node("same", folded, folded)), *equations)  # congruence cannot see -(1) in -1


def noted(proof: Proof, method: str, title: str) -> Proof:
    """Marks a proof as one line of the explanation. `title` completes "by ..."."""
    return Proof("logic", proof.conclusion, [proof], (method, title))


def is_order(goal: Term) -> bool:
    return goal.op in ORDER and goal.args[0].sort.is_numeric


def opposite(comparison: Term) -> Term:
    """`b < a` for `a <= b`, and `b <= a` for `a < b`."""
    return node("le" if comparison.op == "lt" else "lt", *comparison.args[::-1])


def branches(choice: Term) -> tuple[Term, Term, Term]:
    """The test that an `abs`, `min`, `max`, `ite` or `indicator` makes, and its values where that holds and fails."""
    first, last = choice.args[0], choice.args[-1]
    if choice.op == "abs":
        return expand(first >= 0), first, expand(-first)
    if choice.op in ("min", "max"):
        return (first <= last, first, last) if choice.op == "min" else (first <= last, last, first)
    return (first, choice.args[1], last) if choice.op == "ite" else (first, number(1), number(0))


def is_transparent(term: Term) -> bool:
    """Whether arithmetic sees through this operator to its arguments."""
    return term.op in _TRANSPARENT or is_comparison(term)


def is_matrix_equation(term: Term) -> bool:
    return term.op == "eq" and term.args[0].sort.is_matrix


def is_linear_algebra(term: Term) -> bool:
    """Whether the normal form of matrices sees through this operator."""
    is_relation = term.op in ("eq", "ne") and term.args[0].sort.is_matrix
    return is_relation or term.op in TOTAL_ON_MATRICES or term.op in PARTIAL_ON_MATRICES


@lru_cache(maxsize=1 << 14)
def surface(term: Term) -> KeysView[Term]:
    """The distinct subterms outside every binder, children first."""
    if term.op == "lam":
        return {}.keys()
    return dict.fromkeys([*(part for arg in term.args for part in surface(arg)), term]).keys()


def leaves(*terms: Term) -> list[Term]:
    """The numbers that arithmetic cannot see into, other than names and constants: expectations, sums, f(x)."""
    parts = (part for term in terms for part in surface(term))
    return list(dict.fromkeys(p for p in parts if p.args and p.sort.is_numeric and not is_transparent(p)))


def swapped(term: Term, values: dict[Term, Term]) -> Term:
    """Replaces subterms where arithmetic sees them, and not inside other leaves."""
    if term in values:
        return values[term]
    return term.with_args(swapped(arg, values) for arg in term.args) if is_transparent(term) else term


def operands(op: str, term: Term) -> list[Term]:
    """The summands or factors of a nested sum or product."""
    return [part for arg in term.args for part in operands(op, arg)] if term.op == op else [term]


def combined(op: str, parts: Iterable[Term]) -> Term:
    """The sum or product of `parts`, nested to the left."""
    result = None
    for part in parts:
        result = part if result is None else node(op, result, part)
    return number(int(op == "mul")) if result is None else result


def relies_on(proof: Proof, wanted: Proof) -> bool:
    return any(inference is wanted for inference in proof.nodes())
