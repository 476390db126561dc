"""Equations between vectors or matrices: putting one side for the other, and proving them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import Factor, Form, add, form_term, scale, word_term
from ...kernel.proofs import Proof
from ...kernel.regularity import joined, regularity
from ...kernel.rules.linear import OVER_MATRICES, tested
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.terms import ONE, Term, node, number
from ..core.applying import general_facts
from ..core.arithmetic import arithmetic, is_arithmetic
from ..core.building import (
    by_order,
    combined,
    flipped,
    generalise,
    is_linear_algebra,
    is_matrix_equation,
    operands,
    rewrite,
    rewritten,
    surface,
)
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from ..core.instantiation import instance_at
from ..core.matching import matches
from .sight import has_matrices, listed

_MAX_SUBSTITUTIONS = 6


def identity(context: Context, equation: Term) -> Proof | None:
    """An equation that the normal form gives, once all its parts are finite."""
    equation = expand(equation)
    needs = joined(*map(regularity, equation.args))
    shown = context.prove_all((*needs.assumed, *needs.required), ROUTINE)
    return None if shown is None else arithmetic(context, equation, shown, ROUTINE)


def respelt(context: Context, equation: Proof, left: Term) -> Proof | None:
    """The same equation, with its left side written in another way."""
    own, right = equation.conclusion.args
    same = equation if own == left else identity(context, node("eq", left, own))
    return same and (equation if own == left else by_order(node("eq", left, right), same, equation))


def _is_name(term: Term) -> bool:
    return term.sort.is_matrix and not is_linear_algebra(term)


def _head(term: Term) -> Term:
    return _head(term.args[0]) if term.op == "app" else term


def definitions(context: Context, name: Term) -> Iterator[Proof]:
    """The known equations, and the instances of general ones, that have this name alone on the left."""
    tidy = context.tidy(name)
    for fact, proof in list(context.known.items()):
        if is_matrix_equation(fact) and fact not in context.derived:
            left, right = fact.args
            for way in [proof] if _is_name(left) else [flipped(proof)] if _is_name(right) else []:
                own, value = way.conclusion.args
                if own.sort == name.sort and own not in surface(value) and context.tidy(own) == tidy:
                    yield from filter(None, [respelt(context, way, name)])
    for define in context.search.strategy.definers.get(name.op, ()):
        yield from filter(None, [define(context, name)])
    for schema in general_facts(context):
        if is_matrix_equation(schema.claim) and _head(schema.claim.args[0]).op == _head(name).op:
            for match in islice(matches(schema.claim.args[0], name, schema.start), 1):
                is_whole = all(unknown in match.values for unknown in schema.unknowns)
                if is_whole and (instance := instance_at(schema, context, match)):
                    yield from filter(None, [respelt(context, instance, name)])


def _parts(term: Term) -> list[Term]:
    """Those outside every binder, and those of the vectors whose entries it reads."""
    return [*surface(term), *(part for each in listed(term) for part in surface(each))]


def _new_entries(context: Context, equation: Term, goal: Term) -> int:
    """How many other entries of the same sequence an update rule brings in."""
    head = _head(equation.args[0])
    seen, brought = (
        {context.tidy(part) for part in _parts(term) if _is_name(part) and _head(part) == head}
        for term in (goal, equation.args[1])
    )
    return len(brought - seen)


def with_equation(context: Context, equation: Proof, *move: object) -> Context:
    """A context that also knows each fact with the equation's right side for its left."""
    within = context.child(move)
    for fact, proof in list(context.known.items()):
        if (
            fact != equation.conclusion
            and fact not in context.derived
            and equation.conclusion.args[0] in fact.subterms()
        ):
            is_trivial = is_matrix_equation(fact) and len(set(rewritten(fact, equation).args)) == 1
            within.add(None if is_trivial else rewrite(proof, equation))
    return within


def _restored(within: Context, equation: Proof, goal: Term, level: int) -> Proof | None:
    with within.budget.share(1200 * level):
        return within.prove_by([equation], goal, level)
    return None


def substituted(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts in a definition or an update rule. One that leads further back is used only where nothing else is."""
    made = [move for move in context.done if move[0] == "substituted"]
    if not (is_arithmetic(goal) and (has_matrices(goal) or listed(goal))) or len(made) >= _MAX_SUBSTITUTIONS:
        return None
    names = [part for part in reversed(_parts(goal)) if _is_name(part) and ("substituted", part) not in made]
    options = [(_new_entries(context, each.conclusion, goal), each) for n in names for each in definitions(context, n)]
    for further, equation in sorted(options, key=lambda option: option[0])[:1]:
        is_one_turn = ("induction",) in context.done or all(p.op not in ("sum", "matrix_sum") for p in surface(goal))
        if not further or (level >= SEARCH and is_one_turn and ("further back",) not in context.done):
            within = with_equation(context, equation, "substituted", equation.conclusion.args[0])
            within.done |= {("further back",)} if further else set()
            return _restored(within, equation, goal, level)
    return None


def solved(context: Context, goal: Term, level: int) -> Proof | None:
    """From `A*x = b`, where the goal has the inverse of A."""
    inverses = [part for part in surface(goal) if part.op == "matrix_power" and part.args[1] == number(-1)]
    if not inverses or not is_arithmetic(goal) or ("solved",) in context.done:
        return None
    within = context.child(("solved",))
    for fact, proof in list(context.known.items()):
        left = fact.args[0] if is_matrix_equation(fact) else goal
        for inverse in inverses if left.op == "matmul" and _is_name(left.args[1]) else ():
            if inverse.args[0] == left.args[0] and left.args[1] in surface(goal):
                same = identity(context, node("eq", left.args[1], inverse * left))
                within.derived.add(fact)
                within.add(same and Proof("rewrite", node("eq", left.args[1], inverse * fact.args[1]), [same, proof]))
    with context.budget.share(300):
        return within.prove(goal, level) if len(within.known) > len(context.known) else None
    return None


def _rank_one(context: Context, matrix: Term) -> dict[str, Term] | None:
    """A, x and y with `matrix = A + x*transpose(y)`."""
    form = context.normal_form.matrices(matrix)
    for word, coefficient in form.items() if len(form) > 1 else ():
        for k in (k for k, factor in enumerate(word) if factor.base.sort.is_vector):
            x = form_term({word[: k + 1]: coefficient}, word_term(word[: k + 1]).sort)
            rest = form_term({other: c for other, c in form.items() if other != word}, matrix.sort)
            return {"A": rest, "x": x, "y": context.tidy(node("transpose", word_term(word[k + 1 :])))}
    return None


def rank_one_fact(context: Context, part: Term) -> Proof | None:
    """The determinant, or the inverse, of a rank-one update."""
    is_inverse = part.op == "matrix_power" and part.args[1] == number(-1)
    if (part.op != "det" and not is_inverse) or (values := _rank_one(context, part.args[0])) is None:
        return None
    fact = context.use(Cite.sherman_morrison if is_inverse else Cite.determinant_lemma, SEARCH, **values)
    if fact is None:
        return None
    own = fact.conclusion.args[0].args[0]
    same = None if own == part.args[0] else identity(context, node("eq", own, part.args[0]))
    if same is not None:
        fact = Proof("rewrite", node("eq", part, fact.conclusion.args[1]), [fact, same])
    return fact if fact.conclusion.args[0] == part else None


def rank_one_updates(context: Context, goal: Term, level: int) -> Proof | None:
    for part in surface(goal) if is_arithmetic(goal) and has_matrices(goal) else ():
        if part.op in ("det", "matrix_power") and context.first_time("rank one", part):
            with context.budget.share(500):
                context.memo["rank one", part] = rank_one_fact(context, part)
        if equation := context.memo.get(("rank one", part)):
            return _restored(with_equation(context, equation, "updated", part), equation, goal, level)
    return None


def _difference(context: Context, equation: Term) -> Form:
    left, right = map(context.normal_form.matrices, equation.args)
    return add(left, scale(right, poly.constant(-1)))


def products_known(context: Context, goal: Term, level: int) -> Proof | None:
    """Uses an equation between products, such as `transpose(U)*U = I`, inside the longer products of the goal."""
    if not (is_arithmetic(goal) and has_matrices(goal)) or goal.op in ("finite", "defined", "integer"):
        return None
    for fact, proof in list(context.known.items()):
        if (
            not is_matrix_equation(fact)
            or _is_symmetry(fact)
            or fact in context.derived
            or any(map(_is_name, fact.args[:1]))
        ):
            continue
        for equation in (proof, _transposed(context, proof)):
            form = context.normal_form.matrices(equation.conclusion.args[0]) if equation else {}
            if equation is None or len(form) != 1 or ("product", equation.conclusion) in context.done:
                continue
            lead = next(iter(form))
            shown = [_exposed(context, side, lead, equation) for side in _outermost(goal)] if lead else []
            if any(shown) and sum(move[0] == "product" for move in context.done) < 3:
                within = context.child(("product", equation.conclusion))
                for each in shown:
                    within.add(each)
                with context.budget.share(600 * level):
                    if found := within.prove_by(shown, goal, level):
                        return found
    return None


def _transposed(context: Context, equation: Proof) -> Proof | None:
    left, right = (node("transpose", side) for side in equation.conclusion.args)
    itself = identity(context, node("eq", right, right))
    return itself and Proof("rewrite", node("eq", left, right), [itself, equation])


def _outermost(term: Term) -> list[Term]:
    """The largest products and sums of matrices. A norm stands for its square."""
    if is_linear_algebra(term) and not is_matrix_equation(term):
        return [expand(inner(term.args[0], term.args[0])) if term.op == "norm" else term]
    return [part for arg in term.args if arg.op != "lam" for part in _outermost(arg)]


def _exposed(context: Context, term: Term, lead: tuple[Factor, ...], equation: Proof) -> Proof | None:
    """`term` in normal form, with the equation's right side wherever its words hold the word `lead`."""
    ((_, size),) = context.normal_form.matrices(equation.conclusion.args[0]).items()

    def rebuilt(whole: Term, side: Term) -> Term:
        around = _factors(whole.args[0]) if whole.op == "trace" else []
        for turned in (around[k:] + around[:k] for k in range(len(around))):
            if turned[: len(lead)] == [word_term((factor,)) for factor in lead]:
                return node("trace", rebuilt(combined("mul", turned), side))
        factors = _factors(whole)
        for k in range(len(factors) - len(lead) + 1):
            if factors[k : k + len(lead)] == [word_term((factor,)) for factor in lead]:
                parts = [*factors[:k], side / poly.to_term(size), *factors[k + len(lead) :]]
                return combined("mul", parts)
        return whole.with_args(rebuilt(arg, side) for arg in whole.args) if whole.op != "lam" else whole

    tidy = context.tidy(term)
    before, after = (expand(rebuilt(tidy, side)) for side in equation.conclusion.args)
    same = identity(context, node("eq", term, before)) if before != tidy else None
    if same is None:
        return None
    moved = Proof("congruence", node("same", before, after), [equation])
    return by_order(node("eq", term, after), same, moved)


def _factors(term: Term) -> list[Term]:
    if term.op == "transpose" and term.args[0].op == "matmul":
        flipped = reversed(_factors(term.args[0]))
        return [part.args[0] if part.op == "transpose" else node("transpose", part) for part in flipped]
    return [part for arg in term.args for part in _factors(arg)] if term.op == "matmul" else [term]


def _compound_inverse(context: Context, goal: Term, end: int) -> Term | None:
    for word in _difference(context, goal):
        base, exponent = word[end] if word else (goal, ONE)
        if exponent == number(-1) and is_linear_algebra(base):
            return base
    return None


def matrix_equation(context: Context, goal: Term, level: int) -> Proof | None:
    """Clears an inverse at either end; or compares the inner products of the two sides with any matrix."""
    if not is_matrix_equation(goal) or ("entrywise",) in context.done:
        return None
    left, right = goal.args
    cleared = sum(move[0] == "cleared" for move in context.done)
    for end in (0, -1) if left.sort.is_square or left.sort.columns.kind == "dimension" else (0,):
        if cleared < 3 and (matrix := _compound_inverse(context, goal, end)) is not None:
            name = Cite.cancel_right if end else Cite.cancel_left_vector if left.sort.is_vector else Cite.cancel_left
            within = context.child(("cleared", goal))
            if left.sort.rows.kind == "dimension" and (proof := within.use(name, level, M=matrix, X=left, Y=right)):
                return proof
    is_plain = _is_symmetry(goal) and _is_name(right) and right.op not in OVER_MATRICES
    equations = (
        fact for fact, proof in context.known.items() if is_matrix_equation(fact) and proof.rule != "arithmetic"
    )
    stated = [fact for fact in equations if not _is_symmetry(fact) and _is_akin(fact, goal)]
    has_more = stated or any(part.op in (*OVER_MATRICES, "vector_of") for part in surface(goal))
    return None if is_plain or not has_more else _entrywise(context, goal, level, stated)


def _is_akin(first: Term, second: Term) -> bool:
    """Whether two equations are of one shape, and share a matrix."""
    shared = (name for name in first.free & second.free if not name.sort.is_numeric and name.sort.kind != "dimension")
    return first.args[0].sort == second.args[0].sort and next(shared, None) is not None


def _entrywise(context: Context, goal: Term, level: int, facts: Iterable[Term]) -> Proof | None:
    within, probe = context.child(("entrywise",)), context.fresh("v", goal.args[0].sort)
    for fact in (each for each in facts if each.args[0].sort == probe.sort):
        left, right = (expand(inner(probe, side)) for side in fact.args)
        itself = identity(within, node("eq", right, right))
        within.add(itself and Proof("rewrite", node("eq", left, right), [itself, context.known[fact]]))
    each = within.prove(tested(goal).args[0](probe), level)
    return each and Proof("entrywise", goal, [generalise(probe, each)])


def _is_symmetry(statement: Term) -> bool:
    return is_matrix_equation(statement) and statement.args[0] == node("transpose", statement.args[1])


def symmetric_part(context: Context, goal: Term, level: int) -> Proof | None:
    """One summand of a symmetric sum, when the others are symmetric. The normal form asks, so this must be quick."""
    if not _is_symmetry(goal) or not _is_name(goal.args[1]) or ("symmetric", goal) in context.done:
        return None
    for fact in [fact for fact in context.known if _is_symmetry(fact) and fact.args[1].op == "matrix_add"]:
        parts = [part.args[1] if part.op == "scale" else part for part in operands("matrix_add", fact.args[1])]
        unknown = [part for part in parts if _is_name(part) and expand(node("symmetric", part)) not in context.known]
        if unknown == [goal.args[1]] and sum(goal.args[1] in surface(part) for part in parts) == 1:
            return _entrywise(context.child(("symmetric", goal)), goal, ROUTINE, [fact])
    return None
