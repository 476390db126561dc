"""What convexity, smoothness and optimality say at the points in sight."""

from collections.abc import Iterator
from itertools import islice, permutations, product

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import ONE, Term, node
from ..core.building import is_matrix_equation, rewrite, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.instantiation import specialise
from .equations import definitions
from .norms import decompositions
from .sight import Sight, about_entry

Facts = Iterator[Proof | None]
_MAX_POINTS = 5


def _closed_parts(context: Context, f: Term) -> list[Term]:
    """The largest parts without a bound variable, of the general facts about a function or a set."""
    found: dict[Term, None] = {}
    stack = [fact.args[0].args[0] for fact in context.known if fact.op == "forall" and f in fact.subterms()]
    while stack:
        part = stack.pop()
        if part.loose or part.op == "lam":
            stack += part.args
        else:
            found |= dict.fromkeys(
                (part, *part.args[:1]) if part.op == "div" else (part, *part.args[1:2]) if part.op == "app" else (part,)
            )
    return list(found)


def constants(context: Context, shape: str, f: Term) -> list[Term]:
    """The constants with which a function is known to be smooth, strongly convex or Lipschitz."""
    parts = _closed_parts(context, f)
    numbers = dict.fromkeys(each for part in parts if part.sort.is_numeric for each in (part, 2 * part))
    return [expand(c) for c in numbers if context.by_sign(node(shape, f, c))]


def minimisers(context: Context, f: Term) -> Iterator[tuple[Term, Term | None]]:
    """The points at which a function is known to be least, each with its set."""
    parts = _closed_parts(context, f)
    sets = [part for part in parts if part.sort.kind == "function" and part.sort.result.kind == "proposition"]
    for x, within in product((part for part in parts if part.sort == f.sort.domain), (None, *sets)):
        fits = within is None or within.sort.domain == x.sort
        if fits and context.by_sign(node("minimiser", x, f, *([] if within is None else [within]))):
            yield x, within


def signs_of_constants(context: Context) -> Facts:
    """A smoothness constant is not negative, though the text seldom says so."""
    general = (fact.args[0].args[0] for fact in list(context.known) if fact.op == "forall")
    for f in [body.args[0].args[0] for body in general if body.op == "finite" and body.args[0].op == "grad"]:
        for c in constants(context, "smooth", f) if not f.loose else ():
            yield None if context.by_sign(c >= 0) else context.use(Cite.smoothness_sign, OBVIOUS, f=f, L=c)


def stationary(context: Context, gradient: Term) -> Proof | None:
    f, x = gradient.args
    about_entry(context, f)
    return context.use(Cite.stationary_point, ROUTINE, f=f, x=x) if context.by_sign(node("minimiser", x, f)) else None


class _Function:
    """A function in sight, with the points where its gradient is written, and all its points."""

    def __init__(self, sight: Sight, f: Term) -> None:
        self.context, self.f = sight.context, f
        about_entry(self.context, f)
        self.least = list(minimisers(self.context, f))
        equations = (
            fact for fact in self.context.known if is_matrix_equation(fact) and fact not in self.context.derived
        )
        stated = (part for fact in equations for part in surface(fact) if part.op == "grad")
        at = [part for part in (*sight.written, *stated) if part.op in ("grad", "app") and part.args[0] == f]
        least = [x for x, _ in self.least]
        self.points = self._distinct([*(part.args[1] for part in at), *least])
        sloped = self._distinct([*(part.args[1] for part in at if part.op == "grad"), *least])
        self.sloped = [x for x in sloped if self.context.prove(node("finite", node("grad", f, x)), ROUTINE)]

    def _distinct(self, points: list[Term]) -> list[Term]:
        found: dict[Term, Term] = {}
        for point in points:
            found.setdefault(self.context.tidy(point), point)
        return list(found.values())[:_MAX_POINTS]

    def pairs(self) -> list[tuple[Term, Term]]:
        pairs = product(self.sloped, self.points)
        return [(x, y) for x, y in pairs if self.context.tidy(x) != self.context.tidy(y)]

    def instance(self, name: Cite, **values: Term) -> Proof | None:
        """With its value for a gradient that has one, as at a minimiser."""
        proof = self.context.use(name, ROUTINE, f=self.f, **values)
        gradients = [part for part in surface(proof.conclusion) if part.op == "grad"] if proof else []
        known = [found for each in gradients for found in islice(definitions(self.context, each), 1)]
        return rewrite(proof, *known) if proof and known else proof


def _functions(sight: Sight) -> list[_Function]:
    at = (part for part in sight.written if part.op == "grad" or (part.op == "app" and part.sort.is_numeric))
    names = dict.fromkeys(part.args[0] for part in at if part.args[1].sort.is_vector)
    return [_Function(sight, f) for f in list(names)[:4]]


def first_order(sight: Sight) -> Facts:
    context = sight.context
    for each in _functions(sight):
        strong, smooth = (constants(context, shape, each.f) for shape in ("strongly_convex", "smooth"))
        is_convex = context.by_sign(node("convex_function", each.f))
        for x, y in each.pairs():
            yield from (each.instance(Cite.strong_convexity, x=x, y=y, mu=mu) for mu in strong)
            yield each.instance(Cite.convex_gradient, x=x, y=y) if is_convex else None
            yield from (each.instance(Cite.descent_lemma, x=x, y=y, L=c) for c in smooth)
        for x, within in each.least:
            others = each.points if within is None else members(sight, within)
            for y in (point for point in others if point != x):
                where = {} if within is None else {"K": within}
                growth = Cite.quadratic_growth if within is None else Cite.quadratic_growth_within
                yield from (each.instance(growth, x=x, y=y, mu=mu, **where) for mu in strong)
                if where and x in each.sloped:
                    yield each.instance(Cite.first_order_optimality, x=x, y=y, **where)


def chords(sight: Sight) -> Facts:
    """Convexity itself, where one point in sight lies between two others."""
    context = sight.context
    for each in _functions(sight):
        shapes = [node("strongly_convex", each.f, mu) for mu in constants(context, "strongly_convex", each.f)]
        for point, shape in product(each.points, (*shapes, node("convex_function", each.f))):
            for (s, x), (t, y), *more in decompositions(context, point, each.points):
                if not more and context.tidy(s + t) == ONE:
                    yield _definition_at(context, shape, x, y, s)


def members(sight: Sight, within: Term) -> list[Term]:
    context = sight.context
    known = [fact.args[1] for fact in context.known if fact.op == "app" and fact.args[0] == within]
    names = [part for part in sight.written if part.sort == within.sort.domain and part.op in ("var", "app")]
    is_convex = context.by_sign(node("convex_set", within))
    return [y for y in list(dict.fromkeys((*known, *names)))[:6] if is_convex and context.prove(within(y), ROUTINE)]


def _lower_bounds(context: Context, f: Term) -> list[Term]:
    bodies = (fact.args[0].args[0] for fact in context.known if fact.op == "forall")
    bounded = (body.args for body in bodies if body.op == "le" and body.args[1].op == "app")
    return [low for low, value in bounded if value.args[0] == f and value.args[1].op == "bound" and not low.loose]


def _definition_at(context: Context, statement: Term, *points: Term) -> Proof | None:
    """The last part of a property's definition, at some points."""
    general = context.by_sign(expand(statement).args[-1])
    return general and specialise(context, general, points, ROUTINE)


def gradient_bounds(sight: Sight) -> Facts:
    context = sight.context
    for each in _functions(sight):
        f, strong = each.f, constants(context, "strongly_convex", each.f)
        for mu in strong:
            context.add(context.use(Cite.strongly_convex_is_convex, OBVIOUS, f=f, mu=mu))
        is_convex = context.by_sign(node("convex_function", f))
        for c in constants(context, "smooth", f):
            context.prove(c > 0, OBVIOUS)
            for x, low in product(each.sloped, _lower_bounds(context, f)):
                yield each.instance(Cite.gradient_below_gap, x=x, L=c, c=low)
            for x, y in permutations(each.sloped, 2):
                yield each.instance(Cite.gradient_lipschitz, x=x, y=y, L=c)
                name = Cite.cocoercivity if context.by_sign(c > 0) else Cite.cocoercivity_scaled
                yield each.instance(name, x=x, y=y, L=c) if is_convex else None
                for mu in (modulus for modulus in strong if context.prove(modulus < c, OBVIOUS)):
                    yield each.instance(Cite.cocoercivity_strong, x=x, y=y, L=c, mu=mu)
        for c in constants(context, "lipschitz", f):
            yield from (each.instance(Cite.lipschitz_gradient, x=x, G=c) for x in each.sloped)
            yield from (_definition_at(context, node("lipschitz", f, c), x, y) for x, y in permutations(each.points, 2))


def _subgradients(context: Context) -> Iterator[tuple[Term, ...]]:
    """Each g, f and x of which it is known that g is a subgradient of f at x."""
    for fact in [fact for fact in context.known if fact.op == "forall" and fact.args[0].sort.domain.is_vector]:
        body = fact.args[0].args[0]
        value, gain = body.args[0].args if body.op == "le" and body.args[0].op == "add" else (body, body)
        if value.op == "app" and gain.op == "matmul" and gain.args[0].op == "transpose":
            found = (gain.args[0].args[0], *value.args)
            fits = not any(part.loose for part in found) and found[0].sort == found[2].sort == fact.args[0].sort.domain
            if fits and expand(node("subgradient", *found)) == fact:
                yield found


def subgradient_bounds(sight: Sight) -> Facts:
    context = sight.context
    for g, f, x in _subgradients(context):
        for c in constants(context, "lipschitz", f):
            yield context.use(Cite.lipschitz_subgradient, ROUTINE, f=f, x=x, g=g, G=c)
        for mu in constants(context, "strongly_convex", f):
            for y in _Function(sight, f).points:
                yield context.use(Cite.strong_convexity_subgradient, ROUTINE, f=f, x=x, y=y, g=g, mu=mu)


def averages(sight: Sight) -> Facts:
    """Jensen's inequality, where a convex function is read at a multiple of a sum."""
    context = sight.context
    for each in _functions(sight):
        totals = [part for point in each.points for part in surface(point) if part.op == "matrix_sum"]
        for total in totals if context.by_sign(node("convex_function", each.f)) else ():
            (u, m, n), i = total.args, context.fresh("i", INTEGER)
            term = expand(u(i))
            if term.op == "scale":
                weights, points = (bind(i, part) for part in term.args)
                yield each.instance(Cite.jensen_vectors_weighted, w=weights, u=points, m=m, n=n)
            yield each.instance(Cite.jensen_vectors, u=u, m=m, n=n)


def projections(sight: Sight) -> Facts:
    context = sight.context
    nearest = [part for part in sight.written if part.op == "projection"][:3]
    for within, x in (part.args for part in nearest):
        context.add(context.use(Cite.projection, ROUTINE, K=within, x=x))
    for within, x in (part.args for part in nearest):
        for y in members(sight, within):
            if y != node("projection", within, x):
                yield context.use(Cite.projection_angle, ROUTINE, K=within, x=x, y=y)
                yield context.use(Cite.projection_nearest, ROUTINE, K=within, x=x, y=y)


def member(context: Context, goal: Term, level: int) -> Proof | None:
    """A projection lies in its set, and so does what is known to equal one."""
    if goal.op != "app" or not goal.args[1].sort.is_vector:
        return None
    within, point = goal.args
    if point.op == "projection" and point.args[0] == within:
        context.add(context.use(Cite.projection, level, K=within, x=point.args[1]))
        return context.by_sign(goal)
    for equation in definitions(context, point):
        if equation.conclusion.args[1].op == "projection":
            return context.prove_by([equation], goal, level)
    return None
