"""What the known facts say of means: which are finite, and the values of the simplest ones."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...kernel.proofs import Proof
from ...kernel.rules.means import CONDITIONALS, MEANS, SUMS
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.sorts import INTEGER, OUTCOME
from ...language.terms import BASE, Term, conjuncts, node
from ..core.building import by_logic, flipped
from ..core.cited import Cite
from ..core.context import OBVIOUS, Context
from ..core.instantiation import specialise
from ..linear.equations import identity
from ..probability import laws
from ..probability.integrability import surely_constant
from .probing import passed
from .reducing import Means, chained, linear, lone_coefficient, wholes

_MAX_INDICES = 4


@lru_cache(maxsize=1 << 14)
def is_random(term: Term) -> bool:
    return term.sort.kind == "law" or any(map(is_random, term.args))


def indices_in(term: Term) -> list[Term]:
    """The indices at which it reads random sequences."""
    read = (part.args for part in term.subterms() if part.op == "app" and part.args[0].sort.domain == INTEGER)
    return list(
        dict.fromkeys(at for each, at in read if not at.loose and each.op == "app" and each.args[1].sort == OUTCOME)
    )


def last_indices(term: Term) -> list[Term]:
    """The upper ends of its random sums."""
    totals = (part for part in term.subterms() if part.op in SUMS and not part.args[2].loose)
    random = (total for total in totals if total.loose or any(name.sort == OUTCOME for name in total.free))
    return list(dict.fromkeys(total.args[2] for total in random if total.args[2].op != "oo"))


def _instances(means: Means, proof: Proof, depth: int = 0) -> Iterator[Proof]:
    fact = proof.conclusion
    if fact.op == "and":
        yield from (each for part in conjuncts(fact) for each in _instances(means, by_logic(part, proof), depth))
    elif fact.op != "forall":
        yield proof
    elif fact.args[0].sort.domain == INTEGER and depth < 2:
        for index in means.indices[-_MAX_INDICES:]:
            if found := specialise(means.context, proof, [index], OBVIOUS):
                yield from _instances(means, found, depth + 1)


def _solved(context: Context, equation: Proof) -> Proof | None:
    """An equation with its deepest mean alone on the left."""
    left, right = equation.conclusion.args
    gap = expand(left - right)
    for whole in sorted((w for w in wholes(gap) if w.op in (*MEANS, *CONDITIONALS)), key=lambda w: -w.depth):
        if whole == left and whole not in wholes(right):
            return equation
        if whole.sort == gap.sort or not (whole.sort.is_matrix or gap.sort.is_matrix):
            size = lone_coefficient(context, gap, whole)
            if size is None or wholes(size):
                continue
            plain, moved = (expand(whole - (side - right) / size) for side in (right, left))
            first, last = (
                identity(context, node("eq", *sides)) for sides in ((whole, plain), (moved, context.tidy(moved)))
            )
            return first and last and chained(first, Proof("congruence", node("same", plain, moved), [equation]), last)
    return None


def _is_name(term: Term) -> bool:
    return term.op == "app" and (term.args[1].sort == OUTCOME or _is_name(term.args[0]))


def _conditional(means: Means, surely: Proof) -> None:
    """A conditional mean that is compared with something is that of an integrable variable."""
    binder = means.place()
    claim = binder.at(surely.conclusion.args[0])
    if claim.op == "eq" and claim.args[0].op not in CONDITIONALS and claim.args[1].op in CONDITIONALS:
        if turned := binder.close(flipped(binder.context.known[claim])):
            _conditional(means, turned)
    elif claim.op in ("eq", "le", "lt") and claim.args[0].op in CONDITIONALS:
        bound = [] if claim.args[0].sort.is_matrix else [means.finite(binder.of(claim.args[1]))]
        finite = node("finite", node("E", claim.args[0].args[0], BASE))
        if all(bound):
            means.context.add(Proof("conditional_exists", finite, [surely, *filter(None, bound)]), derived=True)
            means.forget_failures()


def _at_point(means: Means, fact: Term) -> None:
    binder = means.place()
    claim = binder.at(fact.args[0])
    if claim.op != "eq" or claim not in binder.context.known:
        return
    equation, (left, right) = binder.context.known[claim], claim.args
    if _is_name(left) and left not in right.subterms() and not any(w.op in CONDITIONALS for w in wholes(right)):
        if right.op != "num" or left.sort.is_matrix:
            means.names.setdefault(binder.context.tidy(left), equation)
        return
    if not any(whole.op in CONDITIONALS for whole in wholes(claim)):
        return
    simpler = means.rewritten(equation, binder.point)
    binder.catch_up()
    solved = _solved(binder.context, simpler)
    if solved and (whole := solved.conclusion.args[0]).op in CONDITIONALS and means.learnt(solved):
        means.seen.add(("solved", whole))
        means.forget_failures()
        if means.finite(binder.of(whole)):
            linear(means, binder.of(whole))  # shows that its value is integrable


def _in_the_mean(means: Means, proof: Proof) -> None:
    fact, context = proof.conclusion, means.context
    is_value = fact.op == "eq" and fact.args[0].sort.kind != "law" and any(w.op in MEANS for w in wholes(fact))
    if is_value and means.learnt(_solved(context, means.rewritten(proof))):
        means.forget_failures()


def _constants_inside(means: Means, whole: Term) -> None:
    """An integrable function is finite somewhere, and so are the means of matrices that stand in it."""
    (binder, body), context = means.opened(whole), means.context
    inside = [each for each in wholes(body) if each.op == "matrix_mean" and binder.point not in each.free]
    if not context.by_sign(node("finite", whole)) or all(context.by_sign(node("finite", each)) for each in inside):
        return
    if whole.sort.is_matrix:
        means.finite_by(passed(means, lambda term: expand(inner(whole, term)), whole), 1)
        body = expand(inner(whole, body))
    surely = context.use(Cite.integrable_finite, OBVIOUS, f=binder.function(body), P=whole.args[1])
    for each in inside if means.at_the_point(surely) else ():
        sure = binder.close(binder.context.by_sign(node("finite", each)))
        context.add(sure and surely_constant(context, whole.args[1], sure), derived=True)


def _first_moments(means: Means, fact: Term) -> Iterator[Proof]:
    """Of a number whose law is the image of a named one, as that of a fair sign is."""
    image, law = fact.args if fact.op == "eq" else (fact, fact)
    if image.op == law.op == "law" and image.args[1] == BASE != law.args[1] and fact not in means.seen:
        binder = means.place()
        drawn = binder.at(image.args[0])
        bodies = (drawn, expand(drawn**2)) if drawn.sort.is_numeric else ()
        yield from filter(None, (laws.value(means.context, binder.of(body)) for body in bodies))


def read(means: Means, indices: Iterable[Term]) -> None:
    context = means.context
    means.indices = tuple(dict.fromkeys((*means.indices, *indices)))
    stated = [proof for fact, proof in context.known.items() if fact not in context.derived and is_random(fact)]
    stated += [moment for proof in stated for moment in _first_moments(means, proof.conclusion)]
    found = {each.conclusion: each for proof in stated for each in _instances(means, proof)}
    new = [proof for fact, proof in found.items() if fact not in means.seen]
    means.seen.update(found)
    means.stated += new
    for proof in new:
        context.add(proof)
    if not new and ("read", means) in context.memo:
        return
    context.memo["read", means] = True
    means.forget_failures()
    surely = [proof for proof in means.stated if proof.conclusion.op == "ae" and proof.conclusion.args[1] == BASE]
    for whole in (w for proof in new for w in wholes(proof.conclusion) if w.op == "E"):
        context.describe(whole)
        context.prove(node("finite", whole), OBVIOUS)
    for whole in (w for proof in new for w in wholes(proof.conclusion) if w.op in MEANS):
        _constants_inside(means, whole)
    definitions = [
        proof for proof in surely if not any(part.op in CONDITIONALS for part in proof.conclusion.subterms())
    ]
    conditional = [proof for proof in surely if proof not in definitions]
    for proof in definitions:
        _at_point(means, proof.conclusion)
    for proof in (each for each in conditional if each in new):
        _conditional(means, proof)
    # The parts of each finite mean are found first, so that a hypothesis and the goal speak of the same ones.
    for whole in (w for proof in new for w in wholes(proof.conclusion) if w.op in MEANS):
        if context.by_sign(node("finite", whole)):
            linear(means, whole)
    for proof in conditional:
        _at_point(means, proof.conclusion)
    for proof in sorted(new, key=lambda each: (not each.conclusion.args[0].sort.is_matrix, each.conclusion.depth)):
        _in_the_mean(means, proof)
