"""Special values that the integrals lead to: of the Gamma function, binomial coefficients and the arctangent."""

from collections.abc import Iterator

from ...kernel import polynomials as poly
from ...kernel.proofs import Proof
from ...language.terms import PI, Term
from ..core.building import is_order, restore, rewritten, surface
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context, method, relater


@method(SEARCH, 21.3)
def binomials_as_gammas(context: Context, goal: Term, level: int) -> Proof | None:
    parts = list(surface(goal)) if is_order(goal) else []
    binomials = [part for part in parts if part.op == "binomial"]
    if not binomials or sum(part.op in ("binomial", "Gamma", "factorial") for part in parts) < 2:
        return None
    equations = [found for b in binomials if (found := context.use("binomial_gamma", n=b.args[0], k=b.args[1]))]
    proof = context.prove(rewritten(goal, *equations), ROUTINE) if equations else None
    return proof and restore(goal, proof, *equations)


@relater(SEARCH, 10)
def complementary_angles(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    if is_order(goal) and PI in surface(goal):
        angles = [part for part in surface(goal) if part.op == "atan"]
        yield from (context.use("atan_reciprocal", OBVIOUS, x=angle.args[0]) for angle in angles)


@relater(ROUTINE, 10)
def half_integers(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    if is_order(goal) and any(part.op in ("Gamma", "factorial") for part in surface(goal)):
        atoms = [part for side in goal.args for atom in poly.atoms(context.normal_form(side)) for part in surface(atom)]
        if any(atom.op == "Gamma" and atom.args[0].op == "num" and 2 * atom.args[0].data == 1 for atom in atoms):
            yield context.use("gamma_half")
