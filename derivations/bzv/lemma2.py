"""Lemma 2: the shape of a Legendre dual, and the formula for its inverse."""

from symbolic_bounds import (
    Theorem,
    equal,
    extended,
    finite,
    forall,
    function,
    if_else,
    inf,
    legendre_dual,
    limit,
    oo,
    reals,
    use,
)

from .setting import PAPER, lam, y

psi, b = function("psi"), extended("b")
s, x, x1, x2, y1, y2, theta = reals("s x x_1 x_2 y_1 y_2 theta")
dual = legendre_dual(psi, end=b)
domain, inside, weight = [0 <= lam, lam < b], [0 < lam, lam < b], [0 <= theta, theta <= 1]
non_negative = [b > 0, forall(lam, psi(lam) >= 0, where=domain)]
WEAKER = "Only ψ ≥ 0 is asked for, which the paper's hypotheses imply, as a supporting lemma shows."


def lemma(identifier, title, given, claim, **options):
    return Theorem(identifier, title, kind="lemma", given=given, claim=claim, source=PAPER, **options)


def mixed(first, second):
    return theta * first + (1 - theta) * second


def ratio(level):
    return (level + psi(lam)) / lam


def smallest(level):
    return inf(ratio(level), (lam, 0, b))


positive = lemma(
    "bzv.lemma2.positive",
    "A convex function that starts flat at 0 is not negative",
    [
        forall((s, lam), psi(s) <= s / lam * psi(lam), where=[0 < s, s < lam, lam < b]),
        equal(limit(psi(s) / s, s, 0, "+"), 0),
        *inside,
    ],
    psi(lam) >= 0,
)
slopes = positive.have(psi(s) / s <= psi(lam) / lam, given=[0 < s, s < lam])
positive.have(limit(psi(s) / s, s, 0, "+") <= psi(lam) / lam, by=["limit_at_most_right", slopes])
positive.remark("The first hypothesis is convexity along chords from ψ(0) = 0. The second is ψ'(0) = 0.")

ordered = [0 <= x1, x1 <= x2]
shape = lemma(
    "bzv.lemma2.shape",
    "Lemma 2: the dual is non-negative, non-decreasing and convex",
    [*non_negative, equal(psi(0), 0), *ordered, *weight],
    equal(dual(0), 0) & (dual(x1) >= 0) & (dual(x1) <= dual(x2)) & (dual(mixed(x1, x2)) <= mixed(dual(x1), dual(x2))),
)
above_zero = shape.have(dual(x) >= 0, by=use("at", point=0))
touches = shape.have(lam * x - psi(lam) <= dual(x), given=domain, by=use("at", point=lam))
shape.have(dual(0) <= 0)
rises = shape.have(lam * x1 - psi(lam) <= dual(x2), given=domain, by=use(touches, x=x2))
shape.have(dual(x1) <= dual(x2), by=rises)
lines = (
    shape.chain(lam * mixed(x1, x2) - psi(lam), given=domain)
    .eq(mixed(lam * x1 - psi(lam), lam * x2 - psi(lam)))
    .le(mixed(dual(x1), dual(x2)), by=[use(touches, x=x1), use(touches, x=x2)])
    .conclude()
)
shape.have(dual(mixed(x1, x2)) <= mixed(dual(x1), dual(x2)), by=lines)
shape.remark(WEAKER + " The dual may be infinite, so convexity is written out.")

formula = lemma(
    "bzv.lemma2.formula",
    "The inverse dual as an infimum",
    [*non_negative, y >= 0],
    equal(dual.inverse(y), smallest(y)),
    by="legendre_inverse",
)
below_ratio = lemma(
    "bzv.lemma2.ratio",
    "The inverse dual is below each ratio",
    [*non_negative, y >= 0, *inside],
    (dual.inverse(y) >= 0) & (dual.inverse(y) <= ratio(y)),
)
below_ratio.chain(dual.inverse(y)).eq(smallest(y), by=formula).le(ratio(y), by=use("at", point=lam))
below_ratio.have(smallest(y) >= 0)

is_finite = lemma("bzv.lemma2.finite", "The inverse dual is finite", [*non_negative, y >= 0], finite(dual.inverse(y)))
half = is_finite.have(is_finite.claim, given=finite(b), by=use(below_ratio, lambda_=b / 2, y=y))
one = is_finite.have(is_finite.claim, given=~finite(b), by=use(below_ratio, lambda_=1, y=y))
is_finite.conclude([use("cases", on=finite(b)), half, one])

level = extended("y")
at_infinity = lemma(
    "bzv.lemma2.infinite",
    "The inverse dual at infinity",
    [*non_negative, equal(level, oo)],
    equal(dual.inverse(level), oo),
)
exists = at_infinity.have(dual(x) >= -psi(0), by=use("at", point=0))
never = at_infinity.have(equal(if_else(dual(x) > level, x, oo), oo), by=exists)
at_infinity.have(dual.inverse(level) >= oo, by=never)

any_level = lemma(
    "bzv.lemma2.defined", "The inverse dual is not negative", [*non_negative, level >= 0], dual.inverse(level) >= 0
)
formed = any_level.have(equal(dual.inverse(level), smallest(level)), given=finite(level), by=use(formula, y=level))
real_level = any_level.have(any_level.claim, given=finite(level), by=formed)
any_level.conclude([use("cases", on=finite(level)), real_level, use(at_infinity, y=level)])

inverse = lemma(
    "bzv.lemma2.inverse",
    "Lemma 2: the inverse dual is an infimum, and is concave",
    [*non_negative, y1 >= 0, y2 >= 0, *weight],
    equal(dual.inverse(y1), smallest(y1)) & (mixed(dual.inverse(y1), dual.inverse(y2)) <= dual.inverse(mixed(y1, y2))),
    tag="6",
)
inverse.have(equal(dual.inverse(y1), smallest(y1)), by=use(formula, y=y1))
chords = (
    inverse.chain(mixed(dual.inverse(y1), dual.inverse(y2)), given=inside)
    .le(mixed(ratio(y1), ratio(y2)), by=[use(below_ratio, y=y1, lambda_=lam), use(below_ratio, y=y2, lambda_=lam)])
    .eq(ratio(mixed(y1, y2)))
    .conclude()
)
(
    inverse.chain(mixed(dual.inverse(y1), dual.inverse(y2)))
    .le(smallest(mixed(y1, y2)), by=chords)
    .eq(dual.inverse(mixed(y1, y2)), by=use(formula, y=mixed(y1, y2)))
)
inverse.remark(WEAKER)
inverse.remark(
    "The inverse here is the least x beyond which ψ*(x) > y. The paper writes ≥, "
    "which gives the same function under its hypotheses; that agreement is not checked."
)
