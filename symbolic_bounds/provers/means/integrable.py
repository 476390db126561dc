"""Which means of vectors are finite. Most are because their factors are square-integrable."""

from collections.abc import Iterator

from ...kernel.algebra.matrices import word_term
from ...kernel.membership import is_square
from ...kernel.proofs import Proof
from ...kernel.rules.means import MEANS
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.sorts import UNIT
from ...language.terms import BASE, ONE, Term, node
from ..core.binders import Binder
from ..core.building import operands, surface
from ..core.cited import Cite
from ..core.context import ROUTINE
from ..linear.equations import identity
from .reducing import Means, chained, lone_coefficient, wholes


def outer_factor(body: Term) -> Term | None:
    """The v of `v*transpose(v)`."""
    is_outer = body.op == "matmul" and body.args[0].sort.is_vector and body.args[1] == node("transpose", body.args[0])
    return body.args[0] if is_outer else None


def lengths(body: Term) -> Iterator[Term]:
    """The vectors whose norm, its square or their outer square is written."""
    for part in surface(body):
        is_length = part.op == "norm" or (part.op == "matmul" and is_square(part))
        if (vector := part.args[-1] if is_length else outer_factor(part)) is not None and vector.sort.is_vector:
            yield vector


def _square(means: Means, binder: Binder, vector: Term) -> Proof | None:
    return means.finite(binder.of(inner(vector, vector)))


def _use(means: Means, binder: Binder, name: Cite, *shown: Proof, **bodies: Term) -> Proof | None:
    functions = {key: binder.function(body) for key, body in bodies.items()}
    proof = means.context.use(name, ROUTINE, *shown, **functions, P=binder.range[0])
    means.context.add(proof, derived=True)
    return proof


def _bounded_by(means: Means, binder: Binder, body: Term, bound: Term) -> Proof | None:
    below = means.finite(binder.of(bound)) and binder.everywhere(abs(body) <= bound, ROUTINE)
    return below and _use(means, binder, Cite.dominated_integrable, below, f=body, g=bound)


def _sources(means: Means, binder: Binder) -> Iterator[tuple[Term, Term]]:
    """Vectors, each with a function that is known to be integrable and may bound its square."""
    facts = [fact for fact in means.context.known if fact.op == "finite" and fact.args[0].op in MEANS]
    for whole in dict.fromkeys(
        [*(fact.args[0] for fact in facts), *(w for p in means.stated for w in wholes(p.conclusion))]
    ):
        if whole.op in MEANS and whole.args[1:] == binder.range and means.context.by_sign(node("finite", whole)):
            body = binder.at(whole.args[0])
            yield from ((vector, body) for vector in lengths(body) if binder.point in vector.free)
    for fact in (proof.conclusion for proof in means.stated):
        claim = binder.at(fact.args[0]) if fact.op == "ae" and fact.args[1:] == binder.range else fact
        if claim is not fact and claim.op in ("le", "lt", "eq") and claim.args[0].sort.is_numeric:
            yield from ((vector, claim) for vector in lengths(claim.args[0]) if binder.point in vector.free)


def _from_source(means: Means, binder: Binder, vector: Term, source: Term) -> Proof | None:
    square = expand(inner(vector, vector))
    mean = binder.of(square)
    if (known := means.context.by_sign(node("finite", mean))) is not None:
        return known
    if source.op in ("le", "lt", "eq"):
        return _bounded_by(
            means, binder, square, source.args[1] ** 2 if source.args[0].op == "norm" else source.args[1]
        )
    hole = means.hole(source)
    if source.sort.is_matrix:
        is_outer = outer_factor(source) == vector
        return means.finite_by(means.combine(mean, binder, node("trace", hole), {source: hole})) if is_outer else None
    if binder.point not in (ratio := binder.context.tidy(square / source)).free:
        return means.finite_by(means.combine(mean, binder, expand(ratio * hole), {source: hole}))
    is_higher = source.op == "pow" and source.args[1].op == "num" and source.args[1].data >= 2
    return _bounded_by(means, binder, square, expand(1 + source)) if is_higher else None


def square_integrable(means: Means, whole: Term) -> Proof | None:
    """A vector is, when it and others that are add up to one that is known to be."""
    binder, body = means.opened(whole)
    if body.op != "matmul" or not is_square(body):
        return None
    vector, context = body.args[1], binder.context
    for written, source in [each for each in _sources(means, binder) if each[0].sort == vector.sort]:
        total = means.reduced(written, binder.point)[0]
        size = ONE if context.tidy(total) == context.tidy(vector) else lone_coefficient(context, total, vector)
        if size is None or binder.point in size.free or not _from_source(means, binder, written, source):
            continue
        rest = context.tidy(vector - total / size)
        if proof := means.context.by_sign(node("finite", whole)):
            return proof
        if not _square(means, binder, rest):
            continue
        binder.catch_up()
        claim = expand(node("eq", vector, 1 / size * written + rest))
        same = binder.close(_restored(means, binder, claim))
        values = {"f": binder.function(written), "g": binder.function(rest), "h": binder.function(vector)}
        if same and (
            proof := means.context.use(Cite.square_integrable_sum, ROUTINE, same, **values, c=1 / size, P=whole.args[1])
        ):
            return proof
    if vector.op == "matrix_condexp" and _square(means, binder, binder.at(vector.args[0])):
        means.context.add(means.context.use(Cite.conditional_square, ROUTINE, X=vector.args[0], U=vector.args[1]))
        return means.context.by_sign(node("finite", whole))
    return None


def _restored(means: Means, binder: Binder, claim: Term) -> Proof | None:
    value, links = means.reduced(claim.args[1], binder.point)
    same = identity(binder.context, node("eq", value, claim.args[0]))
    return same and Proof("order", claim, [chained(*links, same)])


def as_conditional(means: Means, whole: Term) -> Proof | None:
    """A vector that equals the conditional mean of a square-integrable one is square-integrable."""
    binder, body = means.opened(whole)
    if body.op != "matmul" or not is_square(body) or whole.args[1] != BASE:
        return None
    for conditional in [each for each in means.steps if each.op == "matrix_condexp" and ("solved", each) in means.seen]:
        value = means.steps[conditional].conclusion.args[1]
        holds = conditional.args[2] == binder.point and body.args[1] in surface(value)
        if holds and conditional.sort.is_vector and _square(means, binder, binder.at(conditional.args[0])):
            values = {"X": conditional.args[0], "U": conditional.args[1]}
            means.context.add(means.context.use(Cite.conditional_square, ROUTINE, **values), derived=True)
            return square_integrable(means, whole)
    return None


def by_factors(means: Means, whole: Term) -> Proof | None:
    """A vector, its length, and the inner, outer and scalar products of square-integrable factors."""
    binder, body = means.opened(whole)
    goal, form = node("finite", whole), binder.context.normal_form.matrices
    options: list[tuple[Cite, dict[str, Term]]] = []
    if body.op == "scale" and body.sort.is_vector and means.finite(binder.of(body.args[0] ** 2)):
        options.append((Cite.multiple_integrable, {"s": body.args[0], "f": body.args[1]}))
    if body.sort.is_vector or (body.op == "norm" and body.args[0].sort.is_vector):
        options.append((Cite.square_integrable_mean, {"f": body if body.sort.is_vector else body.args[0]}))
    elif body.op == "matmul" and not is_square(body):
        words = [form(arg) for arg in body.args]
        word = tuple(f for each in words for w in each for f in w) if {*map(len, words)} == {1} else ()
        ends = [k for k in range(1, len(word)) if body.sort.is_numeric or word[k].base.sort.rows == UNIT]
        for first, second in ((word_term(word[:k]), word_term(word[k:])) for k in ends):
            if body.sort.is_numeric:
                options.append((Cite.inner_integrable, {"f": binder.context.tidy(first.T), "g": second}))
            else:
                options.append((Cite.outer_integrable, {"f": first, "g": binder.context.tidy(second.T)}))
    elif body.op == "mul" and len(factors := operands("mul", body)) == 2 and all(f.op == "norm" for f in factors):
        options.append((Cite.inner_integrable, {"f": factors[0].args[0], "g": factors[1].args[0]}))
    for name, bodies in options:
        vectors = [each for each in bodies.values() if each.sort.is_matrix]
        if all(each.sort.is_vector and _square(means, binder, each) for each in vectors):
            proof = _use(means, binder, name, **bodies)
            for stated in wholes(proof.conclusion) if proof else ():
                if stated.sort == whole.sort and not means.context.by_sign(goal):
                    means.finite_by(means.same_function(whole, binder, binder.at(stated.args[0])))
            if found := means.context.by_sign(goal):
                return found
    if body.sort.is_vector and means.context.by_sign(node("finite", binder.of(node("norm", body)))):
        _use(means, binder, Cite.jensen_norm, f=body)
    return means.context.by_sign(goal)
