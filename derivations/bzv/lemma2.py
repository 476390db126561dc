"""Lemma 2: the shape of a Legendre dual, and the formula for its inverse."""

from symbolic_bounds import equal, extended, finite, forall, function, inf, legendre_dual, limit, oo, reals, use

from .setting import lam, y
from .stating import lemma

psi, b = function("psi"), extended("b")
s, x, x1, x2, y1, y2, theta = reals("s x x_1 x_2 y_1 y_2 theta")
dual = legendre_dual(psi, end=b)
domain, inside, weight = [0 <= lam, lam < b], [0 < lam, lam < b], [0 <= theta, theta <= 1]
non_negative = [b > 0, forall(lam, psi(lam) >= 0, where=domain)]
WEAKER = "Only ψ ≥ 0 is asked for, which the paper's hypotheses imply, as a supporting lemma shows."


def mixed(first, second):
    return theta * first + (1 - theta) * second


def ratio(level):
    return (level + psi(lam)) / lam


def smallest(level):
    return inf(ratio(level), (lam, 0, b))


slope = limit(psi(s) / s, s, 0, "+")
flat = [forall((s, lam), psi(s) <= s / lam * psi(lam), where=[0 < s, s < lam, lam < b]), equal(slope, 0)]
positive = lemma(
    "bzv.lemma2.positive", "A convex function that starts flat at 0 is not negative", [*flat, *inside], psi(lam) >= 0
)
positive.have(slope <= psi(lam) / lam, by="limit_at_most_right")
positive.remark("The first hypothesis is convexity along chords from ψ(0) = 0. The second is ψ'(0) = 0.")

shape = lemma(
    "bzv.lemma2.shape",
    "Lemma 2: the dual is non-negative, non-decreasing and convex",
    [*non_negative, equal(psi(0), 0), 0 <= x1, x1 <= x2, *weight],
    equal(dual(0), 0) & (dual(x1) >= 0) & (dual(x1) <= dual(x2)) & (dual(mixed(x1, x2)) <= mixed(dual(x1), dual(x2))),
)
shape.have(dual(x) >= 0, by=use("at", point=0))
shape.have(dual(0) <= 0)
shape.have(dual(x1) <= dual(x2), by=shape.have(lam * x - psi(lam) <= dual(x), given=domain))
lines = mixed(lam * x1 - psi(lam), lam * x2 - psi(lam))
below = shape.chain(lam * mixed(x1, x2) - psi(lam), given=domain).eq(lines).le(mixed(dual(x1), dual(x2)))
shape.have(dual(mixed(x1, x2)) <= mixed(dual(x1), dual(x2)), by=below)
shape.remark(WEAKER + " The dual may be infinite, so convexity is written out.")

real_level, inverted = [*non_negative, y >= 0], dual.inverse(y)
formula = lemma("bzv.lemma2.formula", "The inverse dual as an infimum", real_level, equal(inverted, smallest(y)))
formula.conclude("legendre_inverse")

between = (inverted >= 0) & (inverted <= ratio(y))
below_ratio = lemma("bzv.lemma2.ratio", "The inverse dual is below each ratio", [*real_level, *inside], between)
below_ratio.have(smallest(y) >= 0)
below_ratio.conclude([formula, use("at", point=lam)])

is_finite = lemma("bzv.lemma2.finite", "The inverse dual is finite", real_level, finite(inverted))
is_finite.conclude([use("cases", on=finite(b)), use(below_ratio, lambda_=b / 2, y=y), use(below_ratio, lambda_=1, y=y)])

level = extended("y")
at_infinity = lemma(
    "bzv.lemma2.infinite",
    "The inverse dual at infinity",
    [*non_negative, equal(level, oo)],
    equal(dual.inverse(level), oo),
)
exists = at_infinity.have(dual(x) >= -psi(0), by=use("at", point=0))
at_infinity.have(dual.inverse(level) >= oo, by=exists)

any_level = lemma(
    "bzv.lemma2.defined", "The inverse dual is not negative", [*non_negative, level >= 0], dual.inverse(level) >= 0
)
any_level.conclude([use("cases", on=finite(level)), use(formula, y=level), use(at_infinity, y=level)])

chord = mixed(dual.inverse(y1), dual.inverse(y2))
inverse = lemma(
    "bzv.lemma2.inverse",
    "Lemma 2: the inverse dual is an infimum, and is concave",
    [*non_negative, y1 >= 0, y2 >= 0, *weight],
    equal(dual.inverse(y1), smallest(y1)) & (chord <= dual.inverse(mixed(y1, y2))),
    by=formula,
    tag="6",
)
ends = [use(below_ratio, y=end, lambda_=lam) for end in (y1, y2)]
below = inverse.have(chord <= ratio(mixed(y1, y2)), given=inside, by=ends)
inverse.chain(chord).le(smallest(mixed(y1, y2)), by=below).eq(dual.inverse(mixed(y1, y2)), by=formula)
inverse.remark(WEAKER)
inverse.remark(
    "The inverse here is the least x beyond which ψ*(x) > y. The paper writes ≥, "
    "which gives the same function under its hypotheses; that agreement is not checked."
)
