"""The integral of a function that is not negative can be cut anywhere, even where the function is unbounded."""

from ...kernel.axioms.analysis import s, t
from ...kernel.axioms.declaring import FOLLAND
from ...kernel.axioms.sums import a, area, b, c, f, inside, x
from ...language import notation as n
from ...language.binding import replace, substitute
from ...language.notation import E, diff, drawn, equal, exp, finite, forall, lam, log, oo
from ...language.statements import Step
from ...language.terms import FALSE, ONE, ZERO, Term, node
from ..analysis.order_of_limits import Approach
from ..arguing import Argument, lemma, same, use
from .iterated_integrals import exchanged, half_line_axis, interval_axis, regrouped, supported

p, q, r, w, z = n.reals("p q r w z")
u, TIME = n.extended("u"), half_line_axis(z)


def _fading(start: Term, total: Term) -> Term:
    """A function of z > 0 that is at most `start`, and has the integral `total`."""
    return n.if_else(total > 0, start * exp(-z * (start / total)), 0)


def _fades(proof: Argument) -> tuple[Step, Step]:
    case, body = proof.assuming(w > 0, u >= 0), _fading(w, u)
    # For each kind of total: the function without its cases, and a primitive with its two limits.
    kinds = (
        (equal(u, 0), ZERO, ZERO, ZERO, ZERO, ZERO),
        (equal(u, r) & (r > 0), r, w * exp(-z * (w / r)), -r * exp(-z * (w / r)), -r, ZERO),
        (equal(u, oo), oo, w, w * z, ZERO, oo),
    )
    areas, sizes = [], []
    for kind, value, plain, primitive, first, last in kinds:
        there, literal = case.assuming(kind), _fading(w, value)
        known = []
        if value == oo:
            taken = there.infer(same(literal, literal.args[1]), "branch", oo > 0, finite(oo > 0))
            slow = there.infer(same(literal.args[1], w * exp(-z * ZERO)), "congruence", same(w / oo, 0))
            known.append(there.infer(same(literal, w * exp(-z * ZERO)), "order", taken, slow))
        moved = there.infer(same(body, literal), "congruence", equal(u, value))
        alike = there.have(equal(body, plain), moved, *known, there.search(equal(literal, plain), *known))
        level = there.have(same(TIME.area(body), TIME.area(plain)), alike, at=z)
        limits = equal(n.limit(primitive, z, 0, "+"), first), equal(n.limit(primitive, z, oo, "-"), last)
        rule = use("fundamental_theorem_improper", f=lam(z, plain), F=lam(z, primitive), a=0, b=oo, p=first, q=last)
        whole = there.have(equal(TIME.area(body), u), level, *map(there.search, limits), rule)
        later = there.assuming(z > 0)
        size = later.have((body >= 0) & (body <= w), alike, later.search(plain <= w))
        areas.append(use(whole, r=u) if value == r else use(whole))
        sizes.append(use(size, r=u) if value == r else use(size))
    tests = [finite(u), u > 0]
    return case.cases(equal(TIME.area(body), u), tests, *areas), case.assuming(z > 0).cases(
        (body >= 0) & (body <= w), tests, *sizes
    )


@lemma(
    "cut_between_reals",
    [s < c, c < t, forall(x, f(x) >= 0, where=[s < x, x < t])],
    equal(area(f(x), s, t), area(f(x), s, c) + area(f(x), c, t)),
    "splitting the integral (between finite ends)",
    FOLLAND,
    "The function is an integral of bounded ones that vanish at the cut, and those can be cut.",
)
def cut_between_reals(proof: Argument) -> None:
    start, (total, size) = (x - c) ** 2 + n.indicator(equal(x, c)), _fades(proof)
    layer, top, within = _fading(start, f(x)), (t - s) ** 2 + 1, proof.assuming(s < x, x < t)
    usable = within.search(f(x) >= 0), within.have((start > 0) & (start <= top))
    stacked = within.have(equal(TIME.area(layer), f(x)), *usable, use(total, w=start, u=f(x)))
    capped = proof.assuming(u >= 0, u <= w, w <= r).cases(abs(u) <= r, [finite(u)])
    bounds = use(size, w=start, u=f(x)), use(capped, u=layer, w=start, r=top)
    small = within.assuming(z > 0).have((layer >= 0) & (layer <= start) & (abs(layer) <= top), *usable, *bounds)

    part = proof.assuming(s <= p, p < q, q <= t)
    axis, later = interval_axis(x, p, q), part.assuming(z > 0)
    turned = exchanged(part, layer, TIME, axis, later.assuming(*axis.within).have(layer >= 0, small))
    whole = part.have(same(axis.area(f(x)), axis.area(TIME.area(layer))), stacked, at=x)
    signs = [later.have(forall(x, claim, where=axis.within), small, at=x) for claim in (layer >= 0, abs(layer) <= top)]
    rules = (
        use("integral_constant", a=p, b=q, c=top),
        use("integral_dominated", f=lam(x, layer), g=lam(x, top), a=p, b=q),
        use("integral_nonnegative", f=lam(x, layer), a=p, b=q),
    )
    real = later.have(finite(axis.area(layer)) & (axis.area(layer) >= 0), *signs, *rules)
    weighted, law = TIME.factor * axis.area(layer), supported(proof, TIME)
    throughout = part.have(forall(z, axis.area(layer) >= 0, where=TIME.within), real, at=z)
    mean = part.have(
        equal(axis.area(f(x)), TIME.mean(weighted)),
        whole,
        turned,
        throughout,
        TIME.rule.where(g=lam(z, axis.area(layer))),
    )
    signed = part.have(
        TIME.mean(weighted) >= 0,
        law,
        part.have(TIME.surely(weighted >= 0), law, real, at=z),
        use("expectation_nonnegative", f=lam(z, weighted), P=TIME.law),
    )

    later, limits = proof.assuming(z > 0), []
    for way, end in ((1, t), (-1, s)):
        near = Approach(later, c, way)
        before = near.stays_before(end)
        near.tends(x - c, c - c)
        near.tends((x - c) ** 2, (c - c) ** 2)
        vanishes = later.have(equal(near.limit((x - c) ** 2), 0), near.known.pop())
        between = near.eventually((layer >= 0) & (layer <= (x - c) ** 2), [before], small)
        limits.append(near.tends(layer, 0, vanishes, between, rule="squeeze"))
    spans = [{"p": low, "q": high} for low, high in ((s, t), (s, c), (c, t))]
    pieces = [area(layer, span["p"], span["q"]) for span in spans]
    reals = [use(real, **span) for span in spans]
    cut = later.have(
        equal(pieces[0], pieces[1] + pieces[2]), *limits, *reals, use("integral_additive", f=lam(x, layer), a=s, b=t)
    )
    first, second = (TIME.factor * piece for piece in pieces[1:])
    spread = proof.have(same(TIME.mean(TIME.factor * pieces[0]), TIME.mean(first + second)), law, *reals, cut, at=z)
    added = use("linearity_sum", f=lam(z, first), g=lam(z, second), P=TIME.law)
    proof.have(proof.claim, law, *(use(step, **span) for step in (signed, mean) for span in spans), spread, added)


def _squashed(value: Term) -> Term:
    return 1 / (1 + exp(-value))


@lemma(
    "integral_split",
    [a <= c, c <= b, inside(f(x) >= 0)],
    equal(area(f(x)), area(f(x), end=c) + area(f(x), start=c)),
    "splitting the integral",
    FOLLAND,
    "The area is cut in two by a vertical line.",
)
def integral_split(proof: Argument) -> None:
    """The logistic function takes every interval to a bounded one."""
    low, high, place = n.extended("p"), n.extended("q"), _squashed(x)
    outer = lam(z, f(log(z / (1 - z))) * (1 / (z * (1 - z))))
    slope = proof.search(equal(diff(place, x), place * (1 - place)) & (place > 0) & (place < 1))
    moved = f(log(place / (1 - place)))
    back = proof.infer(same(moved, f(x)), "congruence", equal(moved.args[1], x))
    plain = regrouped(proof, moved, outer(place) * abs(diff(place, x)), moved, slope)
    limits = []
    for side, far, value in (("+", -oo, ZERO), ("-", oo, ONE)):
        claim = equal(n.limit(place, x, u, side), _squashed(u))
        real = proof.search(equal(n.limit(place, x, r, side), _squashed(r)))
        endless = proof.assuming(equal(u, far))
        ends = proof.have(
            equal(n.limit(place, x, far, side), _squashed(far)),
            proof.search(equal(n.limit(place, x, far, side), value)),
            _end(proof, far, value),
        )
        limits.append(
            proof.assuming(u < oo if side == "+" else u > -oo).cases(
                claim, [finite(u)], use(real, r=u), endless.infer(claim, "rewrite", ends, equal(u, far))
            )
        )

    ordered = proof.assuming(low < high)
    values = [
        proof.assuming(equal(u, far)).infer(
            equal(_squashed(u), value), "rewrite", _end(proof, far, value), equal(u, far)
        )
        for far, value in ((-oo, ZERO), (oo, ONE))
    ]
    rises = proof.assuming(r < w).search(_squashed(r) < _squashed(w))
    known = [
        use(values[0], u=low),
        use(values[1], u=high),
        use(rises, r=low, w=high),
        use(slope, x=low),
        use(slope, x=high),
    ]
    images = _squashed(low), _squashed(high)
    ranged = ordered.cases(
        (images[0] >= 0) & (images[0] < images[1]) & (images[1] <= 1), [finite(low), finite(high)], *known
    )
    moving = ordered.have(forall(x, n.unequal(diff(place, x), 0), where=[low < x, x < high]), slope, at=x)
    rule = use("substitution", f=outer, g=lam(x, place), a=low, b=high, p=images[0], q=images[1])
    alike = ordered.have(same(area(f(x), low, high), area(plain.claim.args[0], low, high)), plain, back, at=x)
    squashed = ordered.have(
        same(area(f(x), low, high), area(outer(x), *images)),
        ranged,
        moving,
        use(limits[0], u=low),
        use(limits[1], u=high),
        alike,
        rule,
    )

    strictly, (start, middle, end) = proof.assuming(a < c, c < b), map(_squashed, (a, c, b))
    spans = [{"p": first, "q": second} for first, second in ((a, b), (a, c), (c, b))]
    ranges = [
        strictly.have(substitute(ranged.claim, {low: span["p"], high: span["q"]}), use(ranged, **span))
        for span in spans[1:]
    ]
    unit, origin = proof.assuming(0 < z, z < 1), log(z / (1 - z))
    returns = unit.have(equal(_squashed(origin), z))
    there = strictly.assuming(start < z, z < end)
    inner = there.have((0 < z) & (z < 1), *ranges)
    sides = []
    for first, second in ((a, origin), (origin, b)):
        wrong = there.assuming(second <= first)
        level = wrong.assuming(equal(second, first)).infer(
            same(_squashed(second), _squashed(first)), "congruence", equal(second, first)
        )
        absurd = wrong.cases(FALSE, [second < first], inner, *ranges, returns, level, use(ranged, p=second, q=first))
        sides.append(there.search(first < second, "contradiction", "directly", inner, absurd))
    signed = there.have(
        outer(z) >= 0,
        inner,
        *sides,
        use(proof.assuming(a < x, x < b).search(f(x) >= 0), x=origin),
        there.have(1 / (z * (1 - z)) > 0, inner),
    )
    signs = strictly.have(forall(z, outer(z) >= 0, where=[start < z, z < end]), signed, at=z)
    cut = strictly.have(
        equal(area(outer(x), start, end), area(outer(x), start, middle) + area(outer(x), middle, end)),
        *ranges,
        signs,
        use(cut_between_reals.id, f=outer, s=start, c=middle, t=end),
    )
    usual = strictly.infer(
        proof.claim,
        "rewrite",
        cut,
        *(
            strictly.have(substitute(squashed.claim, {low: span["p"], high: span["q"]}), use(squashed, **span))
            for span in spans
        ),
    )

    point = area(f(x), c, c)
    nothing = proof.cases(
        equal(point, 0), [finite(point)], use("integral_nonnegative", a=c, b=c), use("integral_reversed", a=c, b=c)
    )
    edges = []
    for edge, halves in ((a, point + area(f(x))), (b, area(f(x)) + point)):
        case = proof.assuming(equal(edge, c))
        whole = case.have(
            equal(area(f(x)), halves),
            case.cases(equal(area(f(x)), replace(halves, {point: ZERO})), [finite(area(f(x)))], "integral_nonnegative"),
            nothing,
        )
        edges.append(case.infer(proof.claim, "rewrite", whole, equal(edge, c)))
    proof.cases(proof.claim, [a < c, c < b], usual, *edges)


def _end(proof: Argument, far: Term, value: Term) -> Step:
    return proof.have(equal(_squashed(far), value), proof.have(equal(exp(-far), oo if value == ZERO else 0)))


@lemma(
    "integral_positive",
    [a < b, inside(f(x) > 0)],
    area(f(x)) > 0,
    "positivity of the integral (strict)",
    FOLLAND,
    "Only a function that vanishes almost everywhere has no area to show.",
)
def integral_positive(proof: Argument) -> None:
    positive = proof.assuming(a < x, x < b).search(f(x) > 0)
    part, law = proof.assuming(a <= s, s < t, t <= b), node("uniform", s, t)
    defined = part.have(finite(law) & n.almost_surely((s < x) & (x < t), drawn(x, law)), use("uniform_law", a=s, b=t))
    stretched = f(x) * (t - s)
    there = part.assuming(s < x, x < t)
    above = there.have(stretched > 0, there.have(f(x) > 0, positive))
    surely = part.have(n.almost_surely(stretched > 0, drawn(x, law)), defined, above, at=x)
    mean = part.have(
        E[stretched, drawn(x, law)] > 0, defined, surely, use("expectation_positive", f=lam(x, stretched), P=law)
    )
    signed = part.have(forall(x, stretched >= 0, where=[s < x, x < t]), above, at=x)
    weighted = stretched * (1 / (t - s))
    dense = part.have(area(weighted, s, t) > 0, mean, signed, use("uniform_density", f=lam(x, stretched), a=s, b=t))
    cancels = there.cases(same(weighted, f(x)), [finite(f(x))], positive)
    agree = part.have(forall(x, cancels.claim, where=[s < x, x < t]), cancels, at=x)
    middle = part.have(
        area(f(x), s, t) > 0, dense, agree, use("integral_congruence", f=lam(x, weighted), g=f, a=s, b=t)
    )
    for start, cut, end in ((s, t, b), (a, s, b)):
        signs = [
            part.have(forall(x, f(x) >= 0, where=[p < x, x < q]), positive, at=x)
            for p, q in ((start, end), (start, cut), (cut, end))
        ]
        areas = [use("integral_nonnegative", a=p, b=q) for p, q in ((start, cut), (cut, end))]
        middle = part.have(
            area(f(x), start, end) > 0, middle, *signs, *areas, use("integral_split", a=start, c=cut, b=end)
        )
    choices = [use(middle, s=p, t=q) for p, q in ((a, b), (a, a + 1), (b - 1, b), (0, 1))]
    proof.cases(proof.claim, [finite(a), finite(b)], *choices)
