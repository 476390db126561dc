"""Integrals: of a derivative up to the ends, of a constant, and of a dominated function; changes of variable."""

from ...kernel.axioms.analysis import F, primitive, s, t
from ...kernel.axioms.declaring import FOLLAND, RUDIN
from ...kernel.axioms.sums import a, area, b, c, f, g, inside, x
from ...language import notation as n
from ...language.notation import diff, equal, finite, forall, lam, log, oo
from ...language.statements import Step
from ...language.terms import FALSE, Term, TermLike, as_term
from ..arguing import Argument, Citable, lemma, same, use
from .order_of_limits import Approach, continuous

y = n.real("y")


def _reaches(proof: Argument, end: Term, way: int, here: Step, settles: Step) -> Step:
    """F tends to its value. Otherwise log((F - L)² + (x - end)²) would have a continuous slope, and no finite limit."""
    limit, L = Approach(proof, end, way).limit(F(x)), n.real("L")
    apart = proof.assuming(equal(limit, L), ~equal(F(end), L))
    square = (F(x) - L) ** 2 + (x - end) ** 2
    slope = (2 * (F(x) - L) * f(x) + 2 * (x - end)) / square
    there = apart.assuming(s <= x, x <= t)
    at_end = there.assuming(equal(x, end))
    alike = at_end.infer(same(F(x), F(end)), "congruence", equal(x, end))
    positive = there.cases(
        square > 0,
        [equal(x, end)],
        here,
        at_end.have(square > 0, here, use(here, x=end), at_end.have(~equal(F(x), L), alike, here, use(here, x=end))),
    )
    smooth = there.have(equal(diff(log(square), x), slope) & finite(diff(slope, x)), here, positive)
    bounded = apart.have(
        finite(area(slope, s, t)),
        continuous(apart, slope, s, t, here, positive),
        use("integral_continuous", f=lam(x, slope)),
    )
    everywhere = apart.have(forall(x, smooth.claim, where=[s < x, x < t]), smooth, at=x)
    near = Approach(apart, end, way)
    rule = use("integral_converges", F=lam(x, log(square)), f=lam(x, slope), a=s, b=t)
    converges = apart.have(finite(near.limit(log(square))), bounded, everywhere, rule)
    near.known.append(apart.have(equal(limit, L)))
    gap, step = L - L, end - end
    for body, value in (
        (F(x) - L, gap),
        ((F(x) - L) ** 2, gap**2),
        (x - end, step),
        ((x - end) ** 2, step**2),
        (square, gap**2 + step**2),
    ):
        near.tends(body, value)
    before = near.stays_before(s + t - end)
    near.tends(log(square), -oo, equal(gap**2 + step**2, 0), near.eventually(square > 0, [before], positive))
    absurd = apart.have(FALSE, converges, near.known[-1])
    real = proof.have(finite(limit), settles)
    found = proof.cases(equal(F(end), limit), [equal(F(end), limit)], real, use(absurd, L=limit))
    return proof.have(equal(limit, F(end)), found)


@lemma(
    "primitive_to_the_ends",
    [s < t, forall(x, primitive, where=[s <= x, x <= t])],
    equal(area(f(x), s, t), F(t) - F(s)),
    "the fundamental theorem of calculus (up to the ends)",
    RUDIN,
    "A function with a slope at an end tends to its value there.",
)
def ordered(proof: Argument) -> None:
    there = proof.assuming(s <= x, x <= t)
    stated = there.search(primitive)
    real = [use("derivative_finite", f=lam(y, function(y)), t=x) for function in (f, F)]
    here = there.have(primitive & finite(f(x)) & finite(F(x)) & finite(diff(F(x), x)), stated, *real)
    bounded = proof.have(
        finite(area(f(x), s, t)), continuous(proof, f(x), s, t, here), use("integral_continuous", f=lam(x, f(x)))
    )
    within = proof.have(forall(x, primitive, where=[s < x, x < t]), stated, at=x)
    limits = [n.limit(F(x), x, s, "+"), n.limit(F(x), x, t, "-")]
    settles = proof.have(finite(limits[0]) & finite(limits[1]), bounded, within, use("integral_converges", a=s, b=t))
    ends = [_reaches(proof, s, 1, here, settles), _reaches(proof, t, -1, here, settles)]
    rule = use("fundamental_theorem_improper", a=s, b=t, p=F(s), q=F(t))
    proof.have(proof.claim, within, *ends, use(here, x=s), use(here, x=t), rule)


@lemma(
    "fundamental_theorem",
    [forall(x, primitive, where=[((s <= x) & (x <= t)) | ((t <= x) & (x <= s))])],
    equal(area(f(x), s, t), F(t) - F(s)),
    "the fundamental theorem of calculus",
    RUDIN,
    "Small changes add up to the whole change.",
)
def fundamental_theorem(proof: Argument) -> None:
    stated = proof.assuming(((s <= x) & (x <= t)) | ((t <= x) & (x <= s))).search(primitive)
    real = [use("derivative_finite", f=lam(y, function(y)), t=x) for function in (f, F)]
    here = proof.assuming(*stated.given[-1:]).have(finite(F(x)) & finite(diff(f(x), x)), stated, *real)
    ends, turned = [use(here, x=s), use(here, x=t)], use("integral_reversed", a=s, b=t)

    def between(start: Term, end: Term) -> Step:
        case = proof.assuming(start < end)
        within = case.have(forall(x, primitive, where=[start <= x, x <= end]), stated, at=x)
        return case.have(equal(area(f(x), start, end), F(end) - F(start)), within, use(ordered.id, s=start, t=end))

    backwards = proof.assuming(t < s).have(proof.claim, between(t, s), *ends, turned)
    point = proof.assuming(equal(s, t))
    bounded = point.have(
        finite(area(f(x), s, t)), continuous(point, f(x), s, t, here), use("integral_continuous", f=lam(x, f(x)))
    )
    alike = [
        point.infer(same(*sides), "congruence", equal(s, t))
        for sides in ((area(f(x), t, s), area(f(x), s, t)), (F(t), F(s)))
    ]
    nothing = point.have(
        proof.claim, *ends, point.have(equal(area(f(x), s, t), 0), bounded, turned, alike[0]), alike[1]
    )
    proof.cases(proof.claim, [s < t, t < s], between(s, t), backwards, nothing)


@lemma(
    "integral_constant",
    [finite(a), finite(b)],
    equal(area(c), (b - a) * c),
    "the integral of a constant",
    FOLLAND,
    "The area of a rectangle.",
)
def integral_constant(proof: Argument) -> None:
    rule = use("fundamental_theorem", f=lam(x, c), F=lam(x, c * x))
    proof.have(proof.claim, use(proof.have(equal(area(c, s, t), (t - s) * c), rule), s=a, t=b))


@lemma(
    "integral_dominated",
    [a <= b, inside(abs(f(x)) <= g(x)), finite(area(g(x)))],
    finite(area(f(x))),
    "domination by an integrable function (for an integral)",
    FOLLAND,
    "A function no larger in size than an integrable one is integrable.",
)
def integral_dominated(proof: Argument) -> None:
    there, z, w = proof.assuming(a < x, x < b), n.extended("z"), n.extended("w")
    bound = there.search(abs(f(x)) <= g(x))
    exists = there.cases(n.defined(f(x)), [n.defined(f(x))], bound)
    sides = [finite(z), z > 0, finite(w)]
    parts, exist = [n.maximum(f(x), 0), n.maximum(-f(x), 0)], []
    for sign, part in zip((z, -z), parts, strict=True):
        scalar = proof.assuming(n.defined(z), abs(z) <= w).cases(
            (n.maximum(sign, 0) >= 0) & (n.maximum(sign, 0) <= w), sides
        )
        small = use(scalar, z=f(x), w=g(x))
        signed = proof.have(
            area(part) >= 0,
            proof.have(inside(part >= 0), bound, exists, small, at=x),
            use("integral_nonnegative", f=lam(x, part)),
        )
        below = proof.have(
            area(part) <= area(g(x)),
            signed,
            proof.have(inside(part <= g(x)), bound, exists, small, at=x),
            use("integral_monotone", f=lam(x, part)),
        )
        exist.append(proof.have(finite(area(part)), signed, below))
    lowered, whole = -1 * parts[1], parts[0] + -1 * parts[1]
    exist.append(proof.have(finite(area(lowered)), *exist, use("integral_scale", f=lam(x, parts[1]), c=-1)))
    added = proof.have(finite(area(whole)), *exist, use("integral_add", f=lam(x, parts[0]), g=lam(x, lowered)))
    scalar = proof.assuming(n.defined(z)).cases(same(z, n.maximum(z, 0) + -1 * n.maximum(-z, 0)), sides[:2])
    agree = proof.have(inside(same(f(x), whole)), exists, use(scalar, z=f(x)), at=x)
    proof.have(proof.claim, added, agree, use("integral_congruence", g=lam(x, whole)))


def substituted(
    proof: Argument,
    outer: Term,
    inner: Term,
    ends: tuple[TermLike, TermLike],
    values: tuple[TermLike, TermLike],
    *by: Citable,
    falling: bool = False,
) -> Step:
    """The integral of outer(inner) · |inner'| between `ends`, as that of `outer` between `values`. `inner` is in x."""
    (start, end), (low, high) = map(as_term, ends), map(as_term, values)
    limits = [
        proof.search(equal(n.limit(inner, x, point, side), value), *by)
        for point, side, value in zip((start, end), "+-", (high, low) if falling else (low, high), strict=True)
    ]
    sloped = proof.assuming(start < x, x < end).search(n.unequal(diff(inner, x), 0), *by)
    moving = proof.have(forall(x, sloped.claim, where=[start < x, x < end]), sloped, at=x)
    claim = same(area(outer(inner) * abs(diff(inner, x)), start, end), area(outer(x), low, high))
    return proof.have(
        claim, *limits, moving, use("substitution", f=outer, g=lam(x, inner), a=start, b=end, p=low, q=high)
    )
