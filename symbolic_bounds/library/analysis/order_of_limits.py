"""Weak inequalities pass to a limit, and a positive slope makes a function rise strictly."""

from ...kernel.axioms.declaring import RUDIN
from ...kernel.rules.derivatives import continuity_conditions
from ...language import notation as n
from ...language.notation import defined, diff, equal, finite, forall, implies, oo
from ...language.sorts import VALUE
from ...language.statements import Step
from ...language.terms import FALSE, ONE, ZERO, Term, TermLike, node
from ..arguing import Argument, Citable, lemma, same, use
from ..declaring import Lemma

f = n.function("f", to=VALUE)
a, b, m, r, s, t, x, y = n.reals("a b m r s t x y")


def _ordered(sign: int, first: TermLike, second: TermLike, op: str = "lt") -> Term:
    return node(op, *(first, second)[::sign])


class Approach:
    """Limits at one point. `way` is 1 from the right and -1 from the left."""

    def __init__(self, proof: Argument, target: Term, way: int) -> None:
        self.proof, self.target, self.way = proof, target, way
        self.is_far = target in (oo, -oo)
        self.known = [] if self.is_far else [proof.have(finite(target))]

    def limit(self, body: TermLike) -> Term:
        return n.limit(body, x, self.target, "+" if self.way > 0 else "-")

    def tends(self, body: TermLike, value: TermLike, *premises: Step | Term, rule: str = "limit") -> Step:
        """Later limits may use this one, and its premises."""
        self.known += [self.proof.have(each) if isinstance(each, Term) else each for each in premises]
        self.known.append(self.proof.infer(equal(self.limit(body), value), rule, *self.known))
        return self.known[-1]

    def stays_before(self, end: Term) -> Term:
        """A condition that says so, in the form that the kernel sees to hold near the target."""
        gap = self.target if self.is_far else self.target - end
        self.tends(x - end, gap, *([] if self.is_far else [finite(gap), _ordered(self.way, gap, 0)]))
        return _ordered(self.way, x - end, 0)

    def eventually(self, claim: Term, conditions: list[Term], *by: Citable) -> Step:
        beside = _ordered(self.way, x, 0) if self.is_far else _ordered(self.way, self.target, x)
        there = self.proof.assuming(beside, *conditions).have(claim, *by)
        for condition in reversed([beside, *conditions]):
            claim = implies(condition, claim)
        return self.proof.have(forall(x, claim), there, at=x)

    def never(self, conditions: list[Term], *by: Citable) -> Step:
        """Conditions that hold near the target cannot contradict each other: 0 would tend to 1."""
        wrong = self.tends(0, 1, self.eventually(equal(ZERO, ONE), conditions, *by), rule="squeeze")
        return self.proof.have(FALSE, self.proof.infer(equal(ZERO, ONE), "order", wrong, self.tends(0, 0)))


def _limit_order(sign: int, way: int) -> Lemma:
    """The function is at most the bound when `sign` is 1, and at least it when `sign` is -1."""
    low, high, bound = map(n.extended, "abc")
    (end, other), relation = (low, high)[::way], "le" if sign > 0 else "ge"
    limit = n.limit(f(t), t, end, "+" if way > 0 else "-")
    far, beyond = (-oo, oo)[::way][0], (oo, -oo)[::sign][0]

    @lemma(
        f"limit_{'at_most' if sign > 0 else 'at_least'}_{'right' if way > 0 else 'left'}",
        [low < high, forall(t, node(relation, f(t), bound), where=[low < t, t < high]), defined(limit)],
        node(relation, limit, bound),
        f"passing to the limit ({'upper' if sign > 0 else 'lower'} bound, from the {'right' if way > 0 else 'left'})",
        RUDIN,
        "What holds weakly on an interval holds in the limit at its end.",
    )
    def order(proof: Argument) -> None:
        # The real m parts the bound from the limit, and the real y lies in the interval.
        broken = proof.assuming(_ordered(sign, bound, limit))
        parted = broken.assuming(_ordered(sign, bound, m, "le"), _ordered(sign, m, limit))
        inside = parted.assuming(_ordered(way, end, y), _ordered(way, y, other, "le"))
        obeys = proof.assuming(low < x, x < high).search(node(relation, f(x), bound))
        absurd = []
        for target, where in ((end, finite(end)), (far, equal(end, far))):
            for value, what in ((limit, finite(limit)), (beyond, equal(limit, beyond))):
                case = inside.assuming(where, what)
                near = Approach(case, target, way)
                tends = case.have(equal(limit, value))
                moved = case.infer(same(near.limit(f(x)), limit), "congruence", *([where] if near.is_far else []))
                near.known.append(case.infer(equal(near.limit(f(x)), value), "order", moved, tends))
                sizes = [] if value == beyond else [what, finite(value - m), _ordered(sign, 0, value - m)]
                near.tends(f(x) - m, value if value == beyond else value - m, *sizes)
                before = near.stays_before(y)
                there = case.assuming(_ordered(way, end, x), before)
                placed = there.have((low < x) & (x < high), there.have(_ordered(way, x, y)))
                held = there.have(_ordered(sign, f(x), m, "le"), placed, obeys)
                held = there.cases(~_ordered(sign, 0, f(x) - m), [finite(f(x))], held)
                absurd.append(near.never([before, _ordered(sign, 0, f(x) - m)], held))
        nowhere = inside.cases(FALSE, [finite(end), finite(limit)], *absurd)
        points = [use(nowhere, y=point) for point in (other, end + way, 0)]
        unparted = parted.cases(FALSE, [finite(other), finite(end)], *points)
        middles = [use(unparted, m=point) for point in (bound, limit - sign, 0)]
        unbroken = broken.cases(FALSE, [finite(bound), finite(limit)], *middles)
        some = proof.assuming(_ordered(way, end, y), _ordered(way, y, other)).have(defined(bound), use(obeys, x=y))
        points = [use(some, y=point) for point in ((end + other) / 2, other - way, end + way, 0)]
        proof.search(
            proof.claim,
            "contradiction",
            "directly",
            unbroken,
            proof.cases(defined(bound), [finite(low), finite(high)], *points),
        )

    return order


at_most_right, at_most_left = _limit_order(1, 1), _limit_order(1, -1)
at_least_right, at_least_left = _limit_order(-1, 1), _limit_order(-1, -1)


def continuous(proof: Argument, body: Term, start: Term, end: Term, *by: Citable) -> Step:
    """On a closed interval, from steps about its point x."""
    joined = node("continuous", n.lam(x, body), start, end)
    needs = [proof.have(need, *by, at=x) if need.op == "forall" else need for need in continuity_conditions(joined)]
    return proof.infer(joined, "continuity", *needs)


def _rises(proof: Argument, body: Term, start: Term, end: Term, *slope: Step, by: list[Step]) -> Step:
    """By the weak theorem, from steps about the slope at x and about continuity."""
    function = n.lam(x, body)
    sloped = proof.have(forall(x, diff(body, x) >= 0, where=[start < x, x < end]), *slope, at=x)
    rule = use("mean_value", f=function, a=start, b=end)
    return proof.have(function(start) <= function(end), sloped, continuous(proof, body, start, end, *by), rule)


@lemma(
    "mean_value_strict",
    [a < b, node("continuous", n.lam(t, f(t)), a, b), forall(t, diff(f(t), t) > 0, where=[a < t, t < b])],
    f(a) < f(b),
    "the mean value theorem (strict)",
    RUDIN,
    "A function whose slope is always positive ends higher than it starts.",
)
def mean_value_strict(proof: Argument) -> None:
    inside = proof.assuming(a < x, x < b)
    positive = inside.search(diff(f(x), x) > 0)
    smooth = inside.have(
        finite(diff(f(x), x)) & finite(f(x)), positive, use("derivative_finite", f=n.lam(t, f(t)), t=x)
    )
    flat = inside.infer(equal(diff(f(x) - f(x), x), diff(f(x), x) - diff(f(x), x)), "derivative", smooth)
    cancels = _rises(proof, f(x) - f(x), a, b, smooth, flat, by=[])
    z = n.extended("z")
    scalar = proof.assuming(defined(z - z)).cases(finite(z), [finite(z), defined(z), z > 0])
    ends = proof.have(finite(f(a)) & finite(f(b)), cancels, use(scalar, z=f(a)), use(scalar, z=f(b)))

    within = proof.assuming(a < s, s <= y, y < b)
    weakly = _rises(within, f(x), s, y, positive, by=[smooth])
    real = [use(smooth, x=s), use(smooth, x=y)]

    # If f stayed level, L'Hôpital's rule would give a limit to 0/0.
    level = proof.assuming(a < s, s < y, y < b, f(y) <= f(s))
    rise, near = f(x) - f(s), Approach(level, s, 1)
    before = near.stays_before(y)
    there = level.assuming(s < x, before)
    zero = there.have(equal(rise, 0), smooth, *real, use(weakly, y=x), use(weakly, s=x))
    slope = there.infer(
        equal(diff(rise, x), diff(f(x), x)),
        "derivative",
        there.have(smooth.claim, smooth),
        there.have(finite(-f(s)), real[0]),
    )
    one = there.have(equal(diff(rise, x) / diff(rise, x), 1), slope, smooth, positive)
    vanishes = near.tends(rise, 0, near.eventually(zero.claim, [before], zero), rule="squeeze")
    slopes = near.tends(one.claim.args[0], 1, near.eventually(one.claim, [before], one), rule="squeeze")
    rule = use("lhopital_right", f=n.lam(x, rise), g=n.lam(x, rise), a=s)
    near.known.append(level.have(equal(near.limit(rise / rise), 1), vanishes, slopes, rule))
    absurd = near.never([before, finite(rise / rise)], zero)
    strictly = proof.assuming(a < s, s < y, y < b).search(f(s) < f(y), "contradiction", "directly", *real, absurd)

    # A jump at an end would leave a disc around that end of the graph empty, and a dip there would have no slope.
    unbroken = []
    for end, sign in ((b, 1), (a, -1)):
        jump = proof.assuming(a < s, s < b, _ordered(sign, f(end), f(s)))
        sizes = (f(s) - f(end)) ** 2, (s - end) ** 2
        small = jump.assuming(r > 0, r < sizes[0], r < sizes[1])
        outside = (f(x) - f(end)) ** 2 + (x - end) ** 2 - r
        there = small.assuming(a < x, x < b)
        known = ends, smooth, real[0]
        clear = there.cases(outside > 0, [s <= x], *known, use(weakly, y=x), use(weakly, s=x, y=s))
        dip = n.minimum(0, outside) if sign > 0 else -n.minimum(0, outside)
        moved = _rises(small, dip, a, b, there.have(diff(dip, x) >= 0, clear, ends, smooth), by=[ends])
        empty = small.have(FALSE, moved, ends, real[0])
        absurd = jump.have(FALSE, ends, real[0], use(empty, r=n.minimum(*sizes) / 2))
        claim = _ordered(sign, f(s), f(end), "le")
        unbroken.append(proof.assuming(a < s, s < b).search(claim, "contradiction", "directly", ends, real[0], absurd))
    first, second = (2 * a + b) / 3, (a + 2 * b) / 3
    proof.have(proof.claim, use(unbroken[1], s=first), use(strictly, s=first, y=second), use(unbroken[0], s=second))
