"""That gradients exist, and their values for explicit formulas."""

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import AT_A_POINT, Form, add, form_term
from ...kernel.proofs import Proof
from ...kernel.rules.derivatives import derivative_at
from ...language.binding import bind
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.sorts import REAL
from ...language.terms import ZERO, Term, node
from ..core.building import generalise, is_matrix_equation
from ..core.cited import Cite
from ..core.context import OBVIOUS, SEARCH, Context
from ..core.instantiation import specialise
from .equations import identity
from .sight import about_entry, word_of


def _slope(body: Term, t: Term) -> Term:
    return derivative_at(expand(bind(t, body)), ZERO, True)[0]


def _beside(context: Context, value: Term, first: Term | None, last: Term) -> Form | None:
    """The M with `value = transpose(first)*M*last`; without `first`, the row M with `value = M*last`."""
    matrices, total = context.normal_form.matrices, list[Form]()
    names = {last} if first is None else {first, last}
    for monomial, coefficient in poly.divide_out(context.normal_form(value)).items():
        own = [atom for atom, power in monomial if atom.free & names]
        rest = {tuple(power for power in monomial if power[0] not in own): coefficient}
        words = [word_of(context, atom) for atom in own]
        if not words or not all(words):
            return None
        pieces = []
        for word in words:
            is_turned = word[0].base == node("transpose", last) or word[-1].base == first
            pieces.append((matrices.flipped(word) or word) if is_turned else word)
        pieces.sort(key=lambda word: word[-1].base == last)
        joined = tuple(factor for word in pieces for factor in word)
        total.append({joined[first is not None : -1]: rest})
    return add(*total)


def explicit_gradient(context: Context, gradient: Term) -> Proof | None:
    """Reads it off the slope in an arbitrary direction."""
    f, x = gradient.args
    if f.op != "lam":
        return None
    v, t = context.fresh("v", x.sort), context.fresh("t", REAL)
    if (row := _beside(context, _slope(f(x + t * v), t), None, v)) is None:
        return None
    value = context.tidy(node("transpose", form_term(row, node("transpose", x).sort)))
    return None if v in value.free else context.use(Cite.gradient, SEARCH, f=f, x=x, g=value)


def explicit_hessian(context: Context, hessian: Term) -> Proof | None:
    f, x = hessian.args
    y, v, t = context.fresh("y", x.sort), context.fresh("v", x.sort), context.fresh("t", REAL)
    if (there := explicit_gradient(context.child(), expand(node("grad", f, y)))) is None:
        return None
    field = bind(y, there.conclusion.args[1])
    if (form := _beside(context, _slope(inner(y, field(x + t * v)), t), y, v)) is None:
        return None
    matrix = form_term(form, hessian.sort)
    return context.use(Cite.hessian, SEARCH, generalise(y, there), f=f, x=x, G=field, A=matrix)


def as_stated(context: Context, goal: Term, level: int) -> Proof | None:
    """The gradient of a formula is what the goal says, where its value could not be read off."""
    if not is_matrix_equation(goal) or goal.args[0].op != "grad" or goal.args[0].args[0].op != "lam":
        return None
    (f, x), value = goal.args[0].args, goal.args[1]
    return context.use(Cite.gradient, level, f=f, x=x, g=value) if level >= SEARCH else None


def exists(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or goal.args[0].op not in AT_A_POINT:
        return None
    term = goal.args[0]
    about_entry(context, term.args[0])
    for fact, proof in list(context.known.items()):
        is_about = fact.op == "forall" and fact.args[0].sort.domain == term.args[1].sort
        if is_about and expand(fact.args[0](term.args[1])) == goal:
            return specialise(context, proof, [term.args[1]], level)
        there = fact.args[0] if fact.op == "finite" and fact.args[0].op == term.op else term
        if there != term and there.args[0] == term.args[0] and context.tidy(there) == context.tidy(term):
            same = identity(context, node("eq", term.args[1], there.args[1]))
            return same and Proof("rewrite", goal, [proof, same])
    if level > OBVIOUS and term.op != "projection":
        context.add((explicit_gradient if term.op == "grad" else explicit_hessian)(context, term))
    return context.by_sign(goal)
