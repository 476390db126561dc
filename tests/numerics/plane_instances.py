"""One instance of each fact whose double integrals cost more than a random trial is allowed."""

from random import Random

import symbolic_bounds as sb
from derivations.bzv._plane import angles, circle, circle_entropy, directions, normal_points, samples
from symbolic_bounds.language.binding import substitute
from symbolic_bounds.language.terms import OMEGA, as_term
from symbolic_bounds.numerics.models.model import Model
from symbolic_bounds.numerics.models.random_numbers import BARE
from symbolic_bounds.numerics.models.trials import Problem, Status
from symbolic_bounds.numerics.search.counterexamples import Evidence
from symbolic_bounds.numerics.systems.rounded import Floats

_MODULES = (angles, normal_points, directions, samples, circle, circle_entropy)
LEMMAS = {each.id: each.fact for module in _MODULES for each in vars(module).values() if isinstance(each, sb.Theorem)}

x, y = sb.reals("x y")
U, V = sb.random("U"), sb.random("V")
WORK = 3_000_000
POINT = {"a": 1, "b": -2, "v": 3}
_PLANAR, _ANGULAR = sb.lam((x, y), (x + 2 * y - 1) ** 2), sb.lam(x, (2 + sb.sin(x) + sb.cos(2 * x)) / 4)
INSTANCES = {
    "polar_coordinates": {"f": _PLANAR},
    "polar_coordinates_swapped": {"f": _PLANAR},
    "bzv.plane.plane_phase": {"g": _ANGULAR},
    "bzv.plane.plane_phase_centred": {"g": _ANGULAR},
    "bzv.plane.plane_rotation": {"g": _ANGULAR},
    "bzv.plane.rayleigh_density": {"g": sb.lam(x, sb.exp(-(x**2)))},
    "bzv.plane.rayleigh_mean": {},
    "bzv.plane.plane_characterisation": {"X": sb.lam(OMEGA, 1 + U), "Y": sb.lam(OMEGA, V - 2)},
}


def _on_grid(side):
    """A midpoint sum in place of a mean over the plane, since a phase is too rough at the origin for quadrature."""
    if side.op != "E" or side.args[1].op != "product_law":
        return side
    j, k = sb.integers("j k")
    u, v = ((index + as_term(1) / 2) / 4 for index in (j, k))
    point = tuple(law.args[0] + sb.sqrt(law.args[1]) * t for law, t in zip(side.args[1].args, (u, v), strict=True))
    mass = side.args[0](point) * sb.exp(-(u**2 + v**2) / 2) / (32 * sb.pi)
    return sb.summation(sb.summation(mass, (j, -18, 17)), (k, -18, 17))


def at_instance(fact):
    """The claim in doubles, with ample work. Each instance meets the fact's hypotheses."""
    values = POINT | INSTANCES[fact.name]
    claim = substitute(fact.claim, {name: as_term(values[name.name]) for name in fact.variables})
    if values.get("g") == _ANGULAR:
        claim = abs(_on_grid(claim.args[0]) - _on_grid(claim.args[1])) <= as_term(1) / 500
    given = [sb.normal(U, 0, 3), sb.normal(V, 0, 3), sb.independent(U, V)] if claim.free else []
    problem = Problem(given, claim, probabilistic=True)
    model = Model(problem.plan, problem.given, Random(0), BARE)
    reading = problem.read(problem.evaluator(Floats()), model, WORK)
    return Evidence(trials=int(reading.status == Status.HOLDS), obstacle=f"{reading.status.name} {reading.why}")
