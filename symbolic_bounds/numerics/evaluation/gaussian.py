"""Entropy, information and equality of laws, for jointly normal coordinates and finite mixtures of them.

On each atom of a law, a coordinate is a number or an affine function of normal draws. A measure is its value given the
atom, which comes from covariance determinants, corrected by what the variables tell about the atom.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, inf, pi, sqrt
from typing import Any, NamedTuple, TypeAlias

from ..systems.arithmetic import Arithmetic, Number, Undecided, Undefined
from . import calculus
from .continuous_draws import Needs, Polynomial, Source, affine
from .values import Classes, Entries, Law, Outcome, leaves, masses

Variable: TypeAlias = Callable[[Any], Any]
Slopes: TypeAlias = dict[Source, Number]
_MOST_DIGITS = 6_000  # over all the points of one integral


class Component(NamedTuple):
    """A random element on one atom. Its `outline` has a blank for each coordinate that is not constant."""

    weight: Number
    outline: Any
    means: list[Number]
    rows: list[Slopes]


def _outline(point: Any) -> Any:
    if isinstance(point, tuple):
        return tuple(map(_outline, point))
    if isinstance(point, Entries):
        return Entries(point.N, _outline(point.items), _outline(point.rest))
    return "" if isinstance(point, Polynomial) else point


def _is_opaque(leaf: Any) -> bool:
    return callable(leaf) or (isinstance(leaf, Outcome) and bool(leaf.values))


def _component(N: Arithmetic, weight: Number, point: Any) -> Component:
    parts = leaves(point)
    if any(map(_is_opaque, parts)):
        raise Undecided("a sequence with no end, or an outcome, cannot be inspected")
    if any(map(N.infinite, parts)):
        raise Undefined("a random element takes an infinite value")
    forms = [affine(N, leaf) for leaf in parts if isinstance(leaf, Polynomial)]
    if any(source.kind != "normal" for _, row in forms for source in row):
        raise Undecided("information is evaluated for finite and jointly normal laws")
    return Component(weight, _outline(point), [mean for mean, _ in forms], [row for _, row in forms])


def _values(base: Law, *variables: Variable) -> list[tuple[Any, ...]]:
    try:
        return [tuple(f(point) for f in variables) for _, point in base.atoms]
    except Needs:
        raise Undecided("a function of a continuous variable") from None


def _components(N: Arithmetic, base: Law, *variables: Variable) -> list[Component]:
    values = _values(base, *variables)
    return [_component(N, weight, value) for (weight, _), value in zip(base.atoms, values, strict=True)]


def _dot(N: Arithmetic, u: Slopes, v: Slopes) -> Number:
    N.spend(len(u))
    return N.total(N.mul(u[source], v[source]) for source in u if source in v)


def _same_row(N: Arithmetic, u: Slopes, v: Slopes) -> bool:
    return u.keys() == v.keys() and all(N.compare("eq", u[source], v[source]) for source in u)


def _innovations(
    N: Arithmetic, rows: Sequence[Slopes], means: Sequence[Sequence[Number]] = ()
) -> tuple[list[Number], list[list[Number]]]:
    """Gram-Schmidt: what is left of each coordinate after the earlier ones, as its variance and each of its means."""
    basis: list[tuple[int, Slopes]] = []
    variances: list[Number] = []
    left = [list(each) for each in means]
    for position, row in enumerate(rows):
        # A repeated coordinate is taken out first, since rounding would hide that nothing is left of it.
        twin = next((k for k in range(position) if _same_row(N, rows[k], row)), None)
        if twin is not None:
            for original, rest in zip(means, left, strict=True):
                same = N.compare("eq", original[position], original[twin])
                rest[position] = N.zero if same else N.sub(original[position], original[twin])
            variances.append(N.zero)
            continue
        for k, u in basis:
            if u.keys() & row.keys():
                share = N.div(_dot(N, row, u), variances[k])
                row = {s: N.sub(row.get(s, N.zero), N.mul(share, u.get(s, N.zero))) for s in sorted({*row, *u})}
                for rest in left:
                    rest[position] = N.sub(rest[position], N.mul(share, rest[k]))
        # As many independent coordinates as there are draws determine every other.
        is_spanned = len(basis) == len({source for earlier in rows[: position + 1] for source in earlier})
        variances.append(N.zero if is_spanned else _dot(N, row, row))
        if N.sign(variances[-1]):
            basis.append((position, row))
    return variances, left


def _variances(N: Arithmetic, rows: list[Slopes], given: list[Slopes]) -> list[Number]:
    """Their product is the determinant of the conditional covariance."""
    return _innovations(N, given + rows)[0][len(given) :]


def normal_information(N: Arithmetic, first: Sequence[Any], second: Sequence[Any], given: Sequence[Any]) -> Number:
    """Of three groups of values on one atom: half the log of how much the first shrinks each variance of the second."""
    a, b, c = (_component(N, N.one, tuple(group)).rows for group in (first, second, given))
    pairs = zip(_variances(N, b, c), _variances(N, b, c + a), strict=True)
    return N.total(N.div(N.log(N.div(x, y)), N.two) if N.sign(y) else inf for x, y in pairs if N.sign(x))


@lru_cache(maxsize=64)
def _by_trapezoids(N: Arithmetic, weights: tuple[Number, ...], gaps: tuple[tuple[Number, ...], ...]) -> Number:
    """The integral of `_through_noise`, to rounding. Its integrand is analytic within pi/gap of the line."""
    depth = 2.4 * N.digits  # what is smaller by this exponent is lost in rounding
    reach, total = sqrt(2 * depth), N.zero
    for weight, own in zip(weights, gaps, strict=True):
        near = [(other, gap) for other, gap in zip(weights, own, strict=True) if abs(gap) < 4 * reach]
        width = max(gap for _, gap in near) - min(gap for _, gap in near)
        fineness = ceil(max(reach / (2 * pi), float(width) * depth / (2 * pi**2)))
        count = ceil(reach * fineness)
        if count * N.digits > _MOST_DIGITS:
            raise Undecided("the centres of a mixture are too far apart for this precision")
        N.spend(count * len(near) * N.digits // 4)
        for x in (N.one * k / fineness for k in range(-count, count + 1)):
            exponents = [(other, gap * (x - gap / 2)) for other, gap in near]
            odds = sum(other * N.primitive("exp", y) if y else other for other, y in exponents if y > -4 * depth)
            total -= weight * N.primitive("log", odds) * N.primitive("exp", -x * x / 2) / fineness
    return N.div(total, N.sqrt(N.mul(N.two, N.constant("pi"))))


def _through_noise(N: Arithmetic, signals: list[tuple[Number, tuple[Number, ...]]]) -> Number:
    """The information that standard normal noise lets through, of signals on one line with these probabilities."""
    classes = Classes(N)
    weights = list(masses(N, ((weight, classes.of(signal)) for weight, signal in signals)).values())
    if len(weights) == 1:
        return N.zero
    axes = [axis for axis in zip(*classes.points, strict=True) if not all(N.compare("eq", x, axis[0]) for x in axis)]
    if len(axes) > 1 and len(weights) > 2:
        raise Undecided("the centres of a mixture may not lie on one line")
    places = axes[0] if len(axes) == 1 else (N.zero, N.sqrt(N.total(N.power(N.sub(a, b), N.two) for a, b in axes)))
    gaps = [[N.sub(b, a) for b in places] for a in places]
    if not N.exact:
        return _by_trapezoids(N, tuple(weights), tuple(tuple(map(N.plain, own)) for own in gaps))
    noise = Source("normal")

    def surprise(x: Number) -> Number:
        def odds(own: list[Number]) -> Number:
            exponents = (N.mul(gap, N.sub(x, N.div(gap, N.two))) for gap in own)
            return N.total(N.mul(weight, N.exp(y)) for weight, y in zip(weights, exponents, strict=True))

        N.spend(6 * len(weights) ** 2)
        mean = N.total(N.mul(weight, N.log(odds(own))) for weight, own in zip(weights, gaps, strict=True))
        return N.neg(N.mul(mean, noise.family.density(N, x, None)))

    return calculus.signed_integral(N, surprise, -inf, inf)


def _about_atom(N: Arithmetic, base: Law, *variables: Variable) -> Number:
    """The information between some random elements and the atom on which they are taken."""
    outlines, classes = Classes(N), Classes(N)
    groups: dict[int, list[Component]] = {}
    for component in _components(N, base, *variables):
        groups.setdefault(outlines.of(component.outline), []).append(component)
    # Coordinates that have no noise of their own tell some atoms apart for certain.
    cells: dict[tuple[int, int], list[tuple[Number, tuple[Number, ...]]]] = {}
    for key, group in groups.items():
        rows = group[0].rows
        if not all(len(c.rows) == len(rows) and all(map(_same_row, [N] * len(rows), c.rows, rows)) for c in group):
            raise Undecided("the parts of a mixture have different covariances")
        variances, means = _innovations(N, rows, [component.means for component in group])
        for component, own in zip(group, means, strict=True):
            exact = tuple(x for x, v in zip(own, variances, strict=True) if not N.sign(v))
            noisy = tuple(N.div(x, N.sqrt(v)) for x, v in zip(own, variances, strict=True) if N.sign(v))
            cells.setdefault((key, classes.of(exact)), []).append((component.weight, noisy))
    total = N.zero
    for cell in cells.values():
        mass = N.total(weight for weight, _ in cell) if len(cells) > 1 else N.one
        passed = _through_noise(N, [(N.div(weight, mass), signal) for weight, signal in cell])
        total = N.add(total, N.mul(mass, N.sub(passed, N.log(mass))))
    return total


def _gain(N: Arithmetic, base: Law, variable: Variable, *given: Variable) -> Number:
    """What one random element tells about the atom, beyond what others do."""
    if len(base.atoms) == 1:
        return N.zero
    return N.sub(_about_atom(N, base, *given, variable), _about_atom(N, base, *given))


def mixture_information(N: Arithmetic, base: Law, first: Variable, second: Variable, given: Variable) -> Number:
    values = zip(base.atoms, _values(base, first, second, given), strict=True)
    within = N.total(N.mul(weight, normal_information(N, [a], [b], [c])) for (weight, _), (a, b, c) in values)
    if N.infinite(within):
        return within
    return N.add(within, N.sub(_gain(N, base, second, given), _gain(N, base, second, given, first)))


def _named_entropy(N: Arithmetic, values: list[tuple[Any, ...]]) -> Number | None:
    """Of one uniform or exponential coordinate, where it is independent of the atom and of the condition."""
    (vector, _), *_ = values
    if len(vector) != 1 or not isinstance(vector[0], Polynomial) or len(vector[0].sources) != 1:
        return None
    shift, row = affine(N, vector[0])
    ((source, slope),) = row.items()
    if source.family.entropy is None:
        return None
    for (other,), condition in values:
        mean, slopes = affine(N, other)
        seen = any(_is_opaque(x) or (isinstance(x, Polynomial) and source in x.sources) for x in leaves(condition))
        if seen or not (N.compare("eq", mean, shift) and _same_row(N, slopes, row)):
            return None
        if any(map(N.infinite, leaves(condition))):
            raise Undefined("a random element takes an infinite value")
    return N.add(source.family.entropy(N), N.log(N.abs(slope)))


def differential_entropy(N: Arithmetic, base: Law, entries: Variable, dimension: Number, given: Variable) -> Number:
    if (size := N.integer(dimension)) is None or size < 0:
        raise Undefined("a dimension must be a natural number")
    places = list(calculus.indices(N, N.one, dimension))

    def vector(point: Any) -> tuple[Number, ...]:
        return tuple(map(entries(point), places))

    if (named := _named_entropy(N, _values(base, vector, given))) is not None:
        return named
    parts = zip(_components(N, base, vector), _components(N, base, given), strict=True)
    variances = [(own.weight, _variances(N, own.rows, condition.rows)) for own, condition in parts]
    if not all(len(each) == size and all(map(N.sign, each)) for _, each in variances):
        return -inf
    unit = N.add(N.log(N.mul(N.two, N.constant("pi"))), N.one)
    within = N.total(N.mul(weight, N.add(unit, N.log(v))) for weight, each in variances for v in each)
    return N.add(N.div(within, N.two), _gain(N, base, vector, given))


def _has_random_tail(point: Any) -> bool:
    if isinstance(point, Entries):
        return any(isinstance(x, Polynomial) for x in leaves(point.rest)) or _has_random_tail(point.items)
    return isinstance(point, tuple) and any(map(_has_random_tail, point))


def same_mixture(N: Arithmetic, p: Law, q: Law) -> bool:
    """Finite mixtures of normal laws are equal only when they give each normal law the same weight."""
    if p.after or q.after or any(_has_random_tail(point) for _, point in (*p.atoms, *q.atoms)):
        raise Undecided("a law is neither finite nor a named one")
    classes = Classes(N)

    def kind(part: Component) -> int:
        covariances = tuple(_dot(N, u, v) for k, u in enumerate(part.rows) for v in part.rows[: k + 1])
        return classes.of((part.outline, tuple(part.means), covariances))

    ours, theirs = (masses(N, ((w, kind(_component(N, w, x))) for w, x in law.atoms)) for law in (p, q))
    return ours.keys() == theirs.keys() and all(N.holds("eq", ours[key], theirs[key]) for key in ours)
