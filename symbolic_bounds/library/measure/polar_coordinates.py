"""Polar coordinates for a normal point, from Tonelli's theorem and two changes of one variable."""

from ...kernel.axioms.declaring import FOLLAND
from ...kernel.rules.limits import signed
from ...language import notation as n
from ...language.definitions import expand
from ...language.linear.plane import PLANE, normal_point
from ...language.notation import (
    E,
    almost_surely,
    cos,
    diff,
    drawn,
    equal,
    exp,
    finite,
    forall,
    implies,
    indicator,
    integral,
    lam,
    oo,
    pi,
    sin,
    sqrt,
)
from ...language.sorts import VALUE
from ...language.statements import Step
from ...language.terms import ZERO, Term, TermLike, node
from ..analysis.integration import substituted
from ..analysis.order_of_limits import Approach
from ..arguing import Argument, lemma, same, use
from .iterated_integrals import exchanged, half_line_axis, interval_axis, iterated, joint_mean, regrouped, supported

a, b, r, v, x, y, phi = n.reals("a b r v x y phi")
f = n.function("f", PLANE, to=VALUE)
mean = E[f((x, y)), drawn((x, y), normal_point(a, b, v))]
weight = r * exp(-((r * cos(phi) - a) ** 2 + (r * sin(phi) - b) ** 2) / (2 * v)) / (2 * pi * v)
weighted, radii, angles = f((r * cos(phi), r * sin(phi))) * weight, (r, 0, oo), (phi, 0, 2 * pi)
exists = [v > 0, forall((x, y), f((x, y)) >= 0) | finite(mean)]
AREA = "A small patch at distance r has the area r dr dφ."
RADIUS, ANGLE = half_line_axis(r), interval_axis(phi, ZERO, 2 * pi)
h, u, (c, d, z) = n.function("h", PLANE, to=VALUE), n.extended("u"), n.reals("c d z")


def _line(body: Term, over: Term, low: TermLike = -oo, high: TermLike = oo) -> Term:
    return integral(body, (over, low, high))


def _half_plane(proof: Argument, sign: int, low: Term, high: Term, positive: Step) -> Step:
    """Over the half where y has this sign: x = y·cot(φ), and then y = r·sin(φ)."""
    axis, height = interval_axis(phi, low, high), half_line_axis(z)
    turning = proof.assuming(*axis.within)
    sine = turning.have(sign * sin(phi) > 0, use("sine_positive", t=phi - low))
    above, slant = proof.assuming(z > 0), lam(phi, sign * z * cos(phi) / sin(phi))
    value = h((slant(phi), sign * z))
    body = value * (z / sin(phi) ** 2)

    ends = []
    for way, end, other in ((1, low, high), (-1, high, low)):
        near = Approach(above, end, way)
        for part, limit in ((cos(x), cos(end)), (sign * z * cos(x), sign * z * cos(end)), (sin(x), sin(end))):
            near.tends(part, limit)
        before = near.stays_before(other)
        signs = (
            signed(sign * z * cos(end), way),
            signed(sin(end), 0),
            near.eventually(signed(sin(x), sign), [before], use(sine, phi=x)),
        )
        ends.append(near.tends(slant(x), oo if way * sign > 0 else -oo, *signs))
    slope = above.assuming(*axis.within).have(equal(diff(slant(phi), phi), -sign * z / sin(phi) ** 2), sine)
    sine_at_x, slope_at_x = use(sine, phi=x), use(slope, phi=x)
    across = substituted(
        above,
        lam(x, h((x, sign * z))),
        slant(x),
        (low, high),
        (-oo, oo),
        *ends,
        sine_at_x,
        slope_at_x,
        falling=sign > 0,
    )
    size = above.assuming(*axis.within).have(equal(abs(diff(slant(phi), phi)), z / sin(phi) ** 2), sine, slope)
    row = above.have(same(across.claim.args[1], axis.area(body)), across, size, at=phi)
    rows = proof.have(same(height.area(across.claim.args[1]), height.area(axis.area(body))), row, at=z)
    inside = above.assuming(*axis.within)
    swapped = exchanged(
        proof, body, height, axis, inside.have(body >= 0, sine, use(positive, x=slant(phi), y=sign * z))
    )

    reach = sign * sin(phi) * x
    along = substituted(turning, lam(z, body), reach, (0, oo), (0, oo), sine)
    there, point = turning.assuming(x > 0), (x * cos(phi), x * sin(phi))
    moved = lam(z, value)(reach)
    places = [there.have(equal(ours, theirs), sine) for ours, theirs in zip(moved.args[1].args, point, strict=True)]
    factors = regrouped(
        there,
        moved,
        along.claim.args[0].args[0](x),
        moved * x,
        sine,
        there.search(equal(diff(reach, x), sign * sin(phi))),
    )
    alike = there.infer(same(moved * x, h(point) * x), "congruence", *places)
    polar = h((r * cos(phi), r * sin(phi))) * r
    ray = turning.have(same(along.claim.args[0], RADIUS.area(polar)), factors, alike, at=x)
    rays = proof.have(same(axis.area(height.area(body)), axis.area(RADIUS.area(polar))), along, ray, at=phi)
    return proof.infer(
        equal(height.area(across.claim.args[1]), axis.area(RADIUS.area(polar))), "order", rows, swapped, rays
    )


@lemma(
    "area_in_angles",
    [forall((x, y), h((x, y)) >= 0)],
    equal(_line(_line(h((x, y)), x), y), integral(integral(h((r * cos(phi), r * sin(phi))) * r, radii), angles)),
    "polar coordinates (for an area integral)",
    FOLLAND,
    AREA,
)
def area_in_angles(proof: Argument) -> None:
    positive = proof.search(h((x, y)) >= 0)
    row, ray = _line(h((x, y)), x), RADIUS.area(h((r * cos(phi), r * sin(phi))) * r)
    rows = proof.have(
        row >= 0,
        proof.have(forall(x, positive.claim, where=[-oo < x, x < oo]), positive, at=x),
        use("integral_nonnegative", f=row.args[0], a=-oo, b=oo),
    )
    on_ray = proof.have(
        forall(r, ray.args[0](r) >= 0, where=RADIUS.within), use(positive, x=r * cos(phi), y=r * sin(phi)), at=r
    )
    rays = proof.have(ray >= 0, on_ray, use("integral_nonnegative", f=ray.args[0], a=0, b=oo))
    splits = []
    for step, over, low, cut, high in ((rows, y, -oo, ZERO, oo), (rays, phi, ZERO, pi, 2 * pi)):
        body = step.claim.args[0]
        signs = proof.have(forall(over, step.claim, where=[low < over, over < high]), step, at=over)
        claim = equal(_line(body, over, low, high), _line(body, over, low, cut) + _line(body, over, cut, high))
        splits.append(proof.have(claim, signs, use("integral_split", f=lam(over, body), a=low, c=cut, b=high)))
    halves = []
    for sign, span, turn in ((-1, (-oo, ZERO), (pi, 2 * pi)), (1, (ZERO, oo), (ZERO, pi))):
        section = lam(y, row)
        mirrored = substituted(proof, section, sign * x, (0, oo), span, falling=sign < 0)
        plain = regrouped(
            proof,
            section(sign * x),
            mirrored.claim.args[0].args[0](x),
            section(sign * x),
            proof.search(equal(diff(sign * x, x), sign)),
        )
        alike = proof.have(same(mirrored.claim.args[0], _line(section(sign * x), x, 0, oo)), plain, at=x)
        halves.append(
            proof.infer(
                equal(_line(row, y, *span), _line(ray, phi, *turn)),
                "order",
                mirrored,
                alike,
                _half_plane(proof, sign, *turn, positive),
            )
        )
    lower, upper = (half.claim.args[1] for half in halves)
    added = proof.infer(equal(proof.claim.args[0], lower + upper), "rewrite", splits[0], *halves)
    proof.infer(proof.claim, "order", added, proof.infer(same(lower + upper, upper + lower), "rearrange"), splits[1])


def _weighted(function: Term) -> Term:
    return function((r * cos(phi), r * sin(phi))) * weight


def _mean(function: Term) -> Term:
    return E[function((x, y)), drawn((x, y), normal_point(a, b, v))]


def _unsigned(proof: Argument) -> Step:
    """For h, as a mean under the laws of the two axes."""
    case = proof.assuming(forall((x, y), h((x, y)) >= 0))
    positive = case.search(h((x, y)) >= 0)
    first, second = node("normal", a, v), node("normal", b, v)
    bells = [exp(-((point - centre) ** 2) / (2 * v)) / sqrt(2 * pi * v) for point, centre in ((x, a), (y, b))]
    laws = case.have(finite(first) & finite(second), use("normal_law", m=a), use("normal_law", m=b))
    section, dense = E[h((x, y)), drawn(x, first)], bells[1] * h((x, y)) * bells[0]
    signs = [
        case.have(
            _mean(h) >= 0,
            laws,
            case.have(almost_surely(positive.claim, drawn((x, y), first * second)), laws, positive, at=(x, y)),
            use("expectation_nonnegative", f=_mean(h).args[0], P=first * second),
        ),
        case.have(section >= 0, laws, use("expectation_nonnegative", f=section.args[0], P=first)),
    ]
    nested = case.have(
        equal(_mean(h), E[section, drawn(y, second)]),
        laws,
        signs[0],
        use("tonelli", f=_mean(h).args[0], P=first, Q=second),
    )

    def everywhere(point: Term, claim: Term, step: Step) -> Step:
        return case.have(forall(point, claim, where=[-oo < point, point < oo]), step, at=point)

    outer = case.have(
        equal(nested.claim.args[1], _line(section * bells[1], y)),
        everywhere(y, section >= 0, signs[1]),
        use("normal_density", f=lam(y, section), m=b),
    )
    scaled = lam(x, bells[1] * h((x, y)))
    rules = use("linearity_scale", f=section.args[0], c=bells[1], P=first), use("normal_density", f=scaled, m=a)
    row = case.have(
        same(section * bells[1], _line(dense, x)),
        laws,
        signs[1],
        everywhere(x, scaled(x) >= 0, positive),
        case.infer(same(section * bells[1], bells[1] * section), "rearrange"),
        *rules,
    )
    rows = case.have(same(outer.claim.args[1], _line(_line(dense, x), y)), row, at=y)
    function, point = lam((x, y), dense), (r * cos(phi), r * sin(phi))
    turned = case.have(
        equal(rows.claim.args[1], ANGLE.area(RADIUS.area(function(point) * r))),
        case.have(forall((x, y), dense >= 0), positive, first=x, second=y),
        use(area_in_angles.id, h=function),
    )
    patch = regrouped(case, h(point), expand(function(point) * r), _weighted(h))
    ray = case.have(same(RADIUS.area(function(point) * r), RADIUS.area(_weighted(h))), patch, at=r)
    rays = case.have(same(turned.claim.args[1], ANGLE.area(RADIUS.area(_weighted(h)))), ray, at=phi)
    joint = iterated(case, _weighted(h), RADIUS, ANGLE, False, _sign(case, h))
    return case.infer(
        equal(_mean(h), joint_mean(_weighted(h), RADIUS, ANGLE)), "order", nested, outer, rows, turned, rays, joint
    )


def _sign(proof: Argument, function: Term) -> Step:
    there = proof.assuming(r > 0)
    return there.have(_weighted(function) >= 0, there.search(function((r * cos(phi), r * sin(phi))) >= 0))


@lemma(
    "mean_in_angles",
    exists,
    equal(mean, joint_mean(weighted, RADIUS, ANGLE)),
    "polar coordinates (as a mean)",
    FOLLAND,
    "An integrable function is a difference of two without signs, outside a null set.",
)
def mean_in_angles(proof: Argument) -> None:
    unsigned, usual, point = _unsigned(proof), n.event("K", PLANE), n.point("p", PLANE)
    normal, axes = normal_point(a, b, v), RADIUS.law * ANGLE.law
    known = [
        supported(proof, RADIUS),
        supported(proof, ANGLE),
        proof.have(finite(normal), use("normal_law", m=a), use("normal_law", m=b)),
    ]
    spot, polar = (r * cos(phi), r * sin(phi)), (r, phi)

    def there(function: Term) -> Term:
        return RADIUS.factor * ANGLE.factor * _weighted(function)

    def moved(case: Argument, function: Term, sign: Step) -> Step:
        signs = case.have(forall((x, y), function((x, y)) >= 0), use(sign, p=(x, y)), first=x, second=y)
        return case.have(
            equal(_mean(function), joint_mean(_weighted(function), RADIUS, ANGLE)), signs, use(unsigned, h=function)
        )

    mostly = proof.assuming(
        finite(mean),
        almost_surely(usual(point), drawn(point, normal)),
        forall(point, implies(usual(point), finite(f(point)))),
    )
    flag = lam(point, indicator(~usual(point)))
    null = mostly.have(equal(_mean(flag), 0), *known, use("null_criterion", C=usual, P=normal))
    sections = proof.have(ANGLE.surely(RADIUS.surely(r > 0)), *known)
    radius = proof.have(
        almost_surely(r > 0, drawn(polar, axes)),
        *known,
        sections,
        use("product_null", C=lam(polar, r > 0), P=RADIUS.law, Q=ANGLE.law),
    )
    signed = mostly.have(almost_surely(there(flag) >= 0, drawn(polar, axes)), *known, radius, at=polar)
    zero = mostly.have(
        almost_surely(equal(there(flag), 0), drawn(polar, axes)),
        *known,
        null,
        moved(mostly, flag, mostly.have(flag(point) >= 0)),
        signed,
        use("expectation_zero", f=lam(polar, there(flag)), P=axes),
    )
    raised = proof.assuming(~usual(point)).have(equal(flag(point), 1))
    read = proof.assuming(r > 0, equal(there(flag), 0)).cases(usual(spot), [usual(spot)], use(raised, p=spot))
    surely = mostly.have(almost_surely(usual(spot), drawn(polar, axes)), *known, radius, zero, read, at=polar)

    on, parts, steps = mostly.assuming(usual(point)), [], []
    real = on.search(finite(f(point)))
    absolute = E[abs(f(point)), drawn(point, normal)]
    bounded = mostly.through(
        finite(mean),
        mostly.have(n.iff(finite(mean), absolute < oo), *known, use("integrable", f=lam((x, y), f((x, y))), P=normal)),
    )
    signs = mostly.have(almost_surely(abs(f(point)) >= 0, drawn(point, normal)), *known, real, at=point)
    size = mostly.have(
        finite(absolute), *known, bounded, signs, use("expectation_nonnegative", f=absolute.args[0], P=normal)
    )
    for sign in (1, -1):
        part = lam(point, n.if_else(usual(point), n.maximum(sign * f(point), 0), 0))
        value = on.have(equal(part(point), n.maximum(sign * f(point), 0)), real)
        small = mostly.have(
            almost_surely(abs(part(point)) <= abs(f(point)), drawn(point, normal)), *known, real, value, at=point
        )
        exists = mostly.have(
            finite(_mean(part)),
            *known,
            size,
            small,
            use("dominated_integrable", f=part, g=lam(point, abs(f(point))), P=normal),
        )
        parts.append((part, value))
        steps += [exists, moved(mostly, part, mostly.cases(part(point) >= 0, [usual(point)], real))]
    (up, _), (down, _) = parts
    for at, law, of, place in ((point, normal, lambda function: function(point), point), (polar, axes, there, spot)):
        facts = [use(step, p=place) for step in (real, *(value for _, value in parts))]
        alike = mostly.have(
            same(E[of(f), drawn(at, law)], E[of(up) + -1 * of(down), drawn(at, law)]), *known, surely, *facts, at=at
        )
        rules = (
            use("linearity_scale", f=lam(at, of(down)), c=-1, P=law),
            use("linearity_sum", f=lam(at, of(up)), g=lam(at, -1 * of(down)), P=law),
        )
        steps.append(
            mostly.have(equal(E[of(f), drawn(at, law)], _mean(up) - _mean(down)), *known, *steps[:4], alike, *rules)
        )
    shown = mostly.infer(proof.claim, "order", *steps[-2:])
    integrable = proof.assuming(finite(mean))
    signed = integrable.have(
        proof.claim, *known, use("integrable_finite", f=f, P=normal), use(shown, K=lam(point, finite(f(point))))
    )
    positive = forall((x, y), f((x, y)) >= 0)
    proof.cases(proof.claim, [positive], use(unsigned, h=f), proof.otherwise(positive, finite(mean)), signed)


def _in_order(proof: Argument, swapped: bool) -> None:
    positive = forall((x, y), f((x, y)) >= 0)
    moved = proof.have(equal(mean, joint_mean(weighted, RADIUS, ANGLE)), mean_in_angles.id)
    unsigned, integrable = proof.assuming(positive), proof.assuming(finite(moved.claim.args[1]))
    cases = (
        iterated(unsigned, weighted, RADIUS, ANGLE, swapped, _sign(unsigned, f)),
        iterated(integrable, weighted, RADIUS, ANGLE, swapped, None),
    )
    proof.cases(proof.claim, [positive], moved, proof.otherwise(positive, finite(mean)), *cases)


@lemma(
    "polar_coordinates",
    exists,
    equal(mean, integral(integral(weighted, radii), angles)),
    "polar coordinates",
    FOLLAND,
    AREA,
)
def polar_coordinates(proof: Argument) -> None:
    _in_order(proof, False)


@lemma(
    "polar_coordinates_swapped",
    exists,
    equal(mean, integral(integral(weighted, angles), radii)),
    "polar coordinates (in the other order)",
    FOLLAND,
    AREA,
)
def polar_coordinates_swapped(proof: Argument) -> None:
    _in_order(proof, True)
