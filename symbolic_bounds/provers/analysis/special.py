"""Special values that the integrals lead to: of the Gamma function, binomial coefficients and the arctangent."""

from collections.abc import Callable, Iterator

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.notation import log
from ...language.terms import INFINITY, PI, Term
from ..core.building import is_order, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from .approach import Approach, identity
from .evaluation import EVALUATED, evaluate

GAMMAS = ("Gamma", "factorial", "binomial")


def as_gammas(context: Context, term: Term) -> list[Proof]:
    """Equations for the binomial coefficients in a term."""
    binomials = [part for part in surface(term) if part.op == "binomial"]
    return [found for b in binomials if (found := context.use(Cite.binomial_gamma, n=b.args[0], k=b.args[1]))]


def _value_near(near: Approach, part: Term, sign_near: Callable[[Term], object]) -> Proof | None:
    def learn(*terms: Term) -> None:
        for term in terms:
            if near.x in term.free and INFINITY not in surface(term):
                sign_near(expand(term))
        near.context.learn_from(near.outer)

    if part.op == "binomial":
        top, k = part.args
        learn(top, k, top - k)
        return near.context.use(Cite.binomial_gamma, n=top, k=k)
    if part.op in EVALUATED:
        learn(*part.args[1:], part.args[-1] - part.args[1])
        return evaluate(near.context, part, ROUTINE)
    learn(*part.args, *(1 - arg for arg in part.args))
    p, q = part.args[0], part.args[-1]
    value = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) if part.op == "kl" else -p * log(p) - (1 - p) * log(1 - p)
    return identity(near.context, part, value)


def values_near(near: Approach, body: Term, sign_near: Callable[[Term], object]) -> list[Proof]:
    """Equations that hold near a point, for the parts of a function that the laws of limits cannot see into."""
    closed = [p for p in surface(body) if near.x in p.free and p.op in ("binomial", "kl", "h2", *EVALUATED)]
    return [found for part in closed if (found := _value_near(near, part, sign_near))]


def binomials_as_gammas(context: Context, goal: Term, level: int) -> Proof | None:
    parts = list(surface(goal)) if is_order(goal) else []
    equations = as_gammas(context, goal) if sum(part.op in GAMMAS for part in parts) > 1 else []
    return context.prove_by(equations, goal, ROUTINE)


def complementary_angles(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    if is_order(goal) and PI in surface(goal):
        angles = [part for part in surface(goal) if part.op == "atan"]
        yield from (context.use(Cite.atan_reciprocal, OBVIOUS, x=angle.args[0]) for angle in angles)


def half_integers(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    if is_order(goal) and any(part.op in ("Gamma", "factorial") for part in surface(goal)):
        atoms = [part for side in goal.args for atom in poly.atoms(context.normal_form(side)) for part in surface(atom)]
        if any(atom.op == "Gamma" and atom.args[0].op == "num" and 2 * atom.args[0].data == 1 for atom in atoms):
            yield context.use(Cite.gamma_half)
