"""Definedness, finiteness and signs, from the inside of a term outwards; and cases on infinite values."""

from ...kernel.algebra.matrices import AT_A_POINT
from ...kernel.proofs import Proof
from ...kernel.regularity import PARTIAL_ON_MATRICES, domain, is_comparison
from ...kernel.rules.linear import OVER_MATRICES
from ...kernel.rules.signs import FINITE, INFINITE, NEGATIVE, NOUGHT, POSITIVE, UNDEFINED
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import FALSE, ZERO, Term, node
from .building import by_cases, by_order, is_order, is_transparent, leaves, restore, rewritten, surface
from .cited import Cite
from .context import OBVIOUS, Context
from .logic import by_contradiction, split


def settle_sign(context: Context, term: Term, level: int = OBVIOUS) -> int:
    """Learns what arithmetic can say of a term's sign."""
    mask = context.sign(term)
    if mask & NEGATIVE and not context.prove(term > 0, level):
        context.prove(term >= 0, level)
    elif not mask & NEGATIVE and mask & NOUGHT and mask & POSITIVE:
        context.prove(term > 0, level)
    if context.sign(term) & NEGATIVE and context.sign(term) & POSITIVE and not context.prove(term < 0, level):
        context.prove(term <= 0, level)
    return context.sign(term)


def _establish(context: Context, part: Term, level: int) -> None:
    """Proves what one operator needs of its arguments."""
    if part.op == "app" and part.args[0].sort.domain == INTEGER:
        context.prove(node("integer", part.args[1]), level)
    elif part.op == "pow" and part.args[1].op != "num":
        base, exponent = part.args
        if not context.prove(base > 0, level):
            if context.prove(base >= 0, level):
                context.prove(exponent > 0, level) or context.prove(exponent >= 0, level)
            if context.sign(part) & UNDEFINED and context.prove(node("integer", exponent), OBVIOUS):
                context.prove(exponent >= 0, level) or context.prove(node("ne", base, 0), level)
    elif part.op in (*AT_A_POINT, *OVER_MATRICES):
        context.prove(node("finite", part), level)
    elif part.op == "div":
        context.prove(part.args[1] > 0, level) or context.prove_all(domain(part), level)
    else:
        context.prove_all(domain(part), level)


def prepare(context: Context, term: Term, level: int, wanted: str = "finite") -> None:
    """Works outwards through a term, proving each condition of definedness that signs alone do not give."""
    for part in surface(term):
        if part.op == "power_law":
            context.add(context.use(Cite.sample_law, OBVIOUS, P=part.args[0], n=part.args[1]))
        if not part.args or part.sort.kind in ("proposition", "law"):
            continue
        is_leaf = part.sort.is_numeric and not is_transparent(part)
        if is_leaf and part != term and context.sign(part) & (UNDEFINED if wanted == "defined" else ~FINITE):
            context.prove(node("finite", part), level) or context.prove(node("defined", part), level)
        if not part.sort.is_numeric or context.sign(part) & (~FINITE if part.op in PARTIAL_ON_MATRICES else UNDEFINED):
            _establish(context, part, level)


def definedness(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("finite", "defined"):
        return None
    prepare(context, goal.args[0], level, goal.op)
    return context.by_sign(goal)


def finite_by_hypothesis(context: Context, goal: Term, level: int) -> Proof | None:
    """A known fact would be false if this value were infinite or undefined."""
    if goal.op not in ("finite", "defined") or not goal.args[0].sort.is_numeric:
        return None
    term = goal.args[0]
    mentions = [fact for fact in context.known if term in surface(fact)]
    if not mentions:
        return None
    if level > OBVIOUS:
        for part in (p for fact in mentions if is_order(fact) for p in surface(fact) if p.op == "add"):
            if not context.sign(part) & ~FINITE:
                settle_sign(context, part)
    inner = context.assuming(~goal)
    absurd = inner.by_sign(FALSE)
    return absurd and by_contradiction(goal, absurd)


def signs_of_parts(context: Context, goal: Term, level: int) -> Proof | None:
    """The sign of a product, quotient or power, from the signs of the sums inside it."""
    if not is_comparison(goal) or ZERO not in goal.args:
        return None
    term = goal.args[goal.args[0] == ZERO]
    prepare(context, term, level, "defined")
    for part in surface(term):
        if part.op in ("add", "log") and part != term and not context.sign(part) & ~FINITE:
            settle_sign(context, part)
    return context.by_sign(goal)


def _undecided_factor(context: Context, goal: Term) -> Term | None:
    for part in surface(goal):
        for infinite, other in (part.args, part.args[::-1]) if part.op == "mul" else ():
            if context.sign(infinite) & INFINITE and context.sign(other) & NOUGHT and context.sign(other) != NOUGHT:
                return other
    return None


def _at_infinity(context: Context, goal: Term, level: int) -> Proof | None:
    if (proof := context.by_sign(goal)) is not None:
        return proof
    factor = _undecided_factor(context, goal)
    if factor is not None and context.first_time("zero", factor):
        return split(context, node("eq", factor, 0), lambda inner: _at_infinity(inner, goal, level))
    return infinite_cases(context, goal, level)


def infinite_cases(context: Context, goal: Term, level: int) -> Proof | None:
    """Splits cases on whether a value is infinite."""
    if not is_order(goal):
        return None
    candidates = [part for part in surface(goal) if part.op == "var" and part.sort.is_numeric] + leaves(goal)
    unsure = [part for part in candidates if context.sign(part) & INFINITE and context.sign(part) & FINITE]
    if not unsure or len(unsure) > 4 or any(context.sign(part) & UNDEFINED for part in unsure):
        return None
    for part in surface(goal):
        if part.op in ("add", "log") and not context.sign(part) & ~FINITE:
            settle_sign(context, part)
    case = expand(node("finite", unsure[0]))
    with context.budget.share(500 * level):
        beyond, within = context.assuming(~case), context.assuming(case)
        beyond.hints = within.hints = ()
        infinite = _at_infinity(beyond, goal, level)
        finite = infinite and within.prove(goal, level)
        return infinite and finite and by_cases(case, finite, infinite)
    return None


def zero_base(context: Context, goal: Term, level: int) -> Proof | None:
    """The laws of powers need a positive base, so a base that may vanish makes two cases."""
    powers = [part for part in surface(goal) if part.op == "pow" and part.args[1].op != "num"] if is_order(goal) else []
    bases = [part.args[0] for part in powers if context.sign(part.args[0]) == NOUGHT | POSITIVE]
    if not bases or len(set(bases)) > 5 or bases[0].op == "indicator" or context.prove(bases[0] > 0, OBVIOUS):
        return None
    for part in powers:
        settle_sign(context, part.args[1])

    def in_case(inner: Context) -> Proof | None:
        zeros = [
            proof
            for part in surface(goal)
            if part.args and part.sort.is_numeric and (proof := inner.by_sign(node("eq", part, 0)))
        ]
        proof = inner.by_sign(goal) or inner.prove(rewritten(goal, *zeros), level)
        return proof if proof is None or proof.conclusion == goal else restore(goal, proof, *zeros)

    with context.budget.share(700 * level):
        return split(context, node("eq", bases[0], 0), in_case)
    return None


def reflexivity(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("le", "eq") or goal.args[0] != goal.args[1] or not goal.args[0].sort.is_numeric:
        return None
    defined = context.prove(node("defined", goal.args[0]), level)
    return defined and by_order(goal, defined)
