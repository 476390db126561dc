"""Expectations, and operations on laws: sums over the finite part, and integrals over the continuous draws."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product
from math import inf
from random import Random
from typing import Any

from flint import arb

from ..systems.arithmetic import Arithmetic, Lifted, Number, Truth, Undecided, Undefined
from . import calculus, gaussian, information
from .continuous_draws import Needs, Polynomial, Source, affine, draw, rotation
from .information import Pairs, Table
from .values import Atom, Classes, Entries, Law, fill, is_label, is_proper, leaves, masses, merged

Variable = Callable[[Any], Any]


def _through(f: Variable, law: Law) -> Variable:
    after = law.after
    return f if after is None else lambda point: f(after(point))


def expectation(N: Arithmetic, f: Variable, law: Law) -> Number:
    if not law.sources:
        total, add, mul = N.zero, N.add, N.mul
        for weight, point in law.atoms:
            total = add(total, mul(weight, f(point)))
        return total
    law = law.copy(N)
    f, own = _through(f, law), set(law.sources)
    if len(own) > 1 and any(source.kind == "pareto" for source in own):
        return _polynomial_mean(N, f, law)
    # Integrating one source after another is sound only for an absolutely convergent integral.
    if not N.sampling and len(own) > 1 and any(N.infinite(_mean(N, f, x, own, True)) for _, x in law.atoms):
        raise Undecided("an expectation may not converge absolutely")
    return N.total(N.mul(weight, _mean(N, f, point, own)) for weight, point in law.atoms)


def _polynomial_mean(N: Arithmetic, f: Variable, law: Law) -> Number:
    try:
        values = [(weight, f(point)) for weight, point in law.atoms]
    except Needs:
        raise Undecided("a heavy tail is only integrated alone") from None
    own = set(law.sources)
    return N.total(N.mul(weight, x.mean(own) if isinstance(x, Polynomial) else x) for weight, x in values)


def _require_defined(N: Arithmetic, f: Variable, point: Any, own: set[Source]) -> None:
    """Raises Undefined when f is so on a small box of draws, which nested integration would not get to show."""
    with suppress(Needs, Undecided):
        for spot in _spots(N, Law([Atom(N.one, point)], tuple(sorted(own)))):
            f(spot)


def _mean(
    N: Arithmetic, f: Variable, point: Any, own: set[Source], bounding: bool = False, turned: bool = False
) -> Number:
    """With `bounding`, a number that is finite only if the mean of |f| is."""
    try:
        value = f(point)
        if not bounding:
            return value.mean(own) if isinstance(value, Polynomial) else value
        return N.total(map(N.abs, value.terms.values() if isinstance(value, Polynomial) else [value]))
    except Needs as need:
        if not need.sources & own:
            raise
        source, terms = min(need.sources & own), need.polynomial.terms
        slopes = {monomial[0]: c for monomial, c in terms.items() if len(monomial) == 1 and not isinstance(c, Lifted)}
    # One integral, not several, for a function of a sum of normal draws.
    if not turned and len(slopes) > 1 and all(each in own and each.kind == "normal" for each in slopes):
        along = Source("normal")
        return _mean(N, f, fill(point, rotation(N, slopes, along)), own | {along}, bounding, turned=True)
    if len(own) > 1 and not turned:
        _require_defined(N, f, point, own)

    def weighted(x: Number) -> Number:
        inner = _mean(N, f, fill(point, {source: x}), own - {source}, bounding)
        return N.mul(inner, source.family.density(N, x, source.mean))

    if not source.family.whole:
        return calculus.signed_integral(N, weighted, *source.support(N))
    try:
        return calculus.summation(N, weighted, N.zero, inf)
    except Undefined:
        raise Undecided("a Poisson expectation may be infinite") from None


def _spots(N: Arithmetic, law: Law) -> Iterator[Any]:
    """Points of the support. To certify, each is a small ball, so that what fails on it fails with some probability."""
    pools, random = [source.family.spots for source in law.sources], Random(0)
    rows = product(*pools) if len(pools) == 1 else ([random.choice(pool) for pool in pools] for _ in range(10))

    def spot(source: Source, x: float) -> Number:
        if not source.family.whole:  # each has spots of its own, since two continuous draws almost never agree
            x *= 1 + law.sources.index(source) % 64 / (1024 if source.kind == "pareto" else -1024)
        return N.number(Fraction(x)) if N.sampling or source.family.whole else arb(x, 2.0**-30)

    for values in rows:
        draws = {source: spot(source, x) for source, x in zip(law.sources, values, strict=True)}
        yield from (fill(point, draws) for _, point in law.atoms)


def almost_surely(N: Arithmetic, holds: Callable[[Any], Truth], law: Law) -> Truth:
    def at_all(points: Iterable[Any]) -> Truth:
        answer: Truth = True
        for point in points:
            if (truth := _through(holds, law)(point)) is False:
                return False
            answer = answer and truth
        return answer

    if not law.sources:
        return at_all(atom.point for atom in law.atoms)
    # An identity between polynomials in the draws needs no samples of them.
    with suppress(Needs, Undecided):
        if at_all(atom.point for atom in law.copy(N).atoms):
            return True
    answer = at_all(_spots(N, law))
    if answer is not False and not N.sampling:
        raise Undecided("an almost-sure statement about a continuous law")
    return answer


def has_no_zeros(N: Arithmetic, f: Variable, law: Law) -> bool:
    """Whether f plainly has a density, so that it is almost never 0. Integration would only give a small enclosure."""
    if not law.sources or law.after:
        return False
    law = law.copy(N)
    own = {source for source in law.sources if not source.family.whole}
    try:
        rows = [affine(N, f(point))[1] for _, point in law.atoms]
        return all(any(N.sign(N.plain(row[source])) for source in sorted(own & row.keys())) for row in rows)
    except (Needs, Undecided, Undefined):
        return False


def essential_supremum(N: Arithmetic, f: Variable, law: Law) -> Number:
    best = -inf
    for _, point in law.finite_atoms():
        best = N.max(f(point), best)
    return best


def image(N: Arithmetic, f: Variable, law: Law) -> Law:
    law = law.copy(N)
    f = _through(f, law)
    try:
        atoms = [Atom(weight, f(point)) for weight, point in law.atoms]
    except Needs as need:
        if not need.sources.intersection(law.sources):
            raise
        if not N.sampling:
            raise Undecided("the image of a continuous law") from None
        return Law(law.atoms, law.sources, f)
    if not all(is_proper(N, point) for _, point in atoms):
        raise Undefined("a random element takes an infinite value")
    used = {source for atom in atoms for source in _sources(atom.point)} if law.sources else set()
    return Law(atoms, tuple(source for source in law.sources if source in used)) if used else merged(N, atoms)


def _sources(point: Any) -> set[Source]:
    return {source for leaf in leaves(point) if isinstance(leaf, Polynomial) for source in leaf.sources}


def aligned(N: Arithmetic, p: Law, q: Law) -> tuple[Classes, Pairs]:
    classes = Classes(N)
    first, second = (masses(N, ((w, classes.of(x)) for w, x in law.finite_atoms())) for law in (p, q))
    return classes, [(first.get(k, N.zero), second.get(k, N.zero)) for k in range(len(classes.points))]


def _shape(N: Arithmetic, law: Law) -> tuple[Source, Number, Number]:
    """A named law on the line, as shift + scale·source."""
    if law.after or not isinstance(law.atoms[0].point, Polynomial):
        raise Undecided("a law is neither finite nor a named one")
    shift, slopes = affine(N, law.atoms[0].point)
    if not all(_same_draw(N, point, law.atoms[0].point) for _, point in law.atoms[1:]):
        raise Undecided("a law is a mixture")
    (source, scale), *others = slopes.items()
    if all(other.kind == "normal" for other in slopes):
        spread = N.sqrt(N.total(N.power(slope, N.two) for slope in slopes.values())) if others else N.abs(scale)
        return source, shift, spread
    if source.family.mirror is not None and N.sign(scale) < 0:
        shift, scale = N.add(shift, N.mul(scale, N.number(source.family.mirror))), N.neg(scale)
    if others or N.sign(scale) < 0:
        raise Undecided("a law is neither finite nor a named one")
    return source, shift, scale


def _same_draw(N: Arithmetic, a: Any, b: Any) -> bool:
    return (
        isinstance(a, Polynomial)
        and a.terms.keys() == b.terms.keys()
        and all(N.compare("eq", a.terms[key], b.terms[key]) for key in a.terms)
    )


def same_law(N: Arithmetic, p: Law, q: Law) -> bool:
    if p is q:
        return True
    if not p.sources and not q.sources:
        return all(N.holds("eq", *pair) for pair in aligned(N, p, q)[1])
    if isinstance(p.atoms[0].point, tuple | Entries):
        return gaussian.same_mixture(N, p, q)
    if not p.sources or not q.sources:
        _shape(N, p if p.sources else q)
        return False
    (first, *ours), (second, *theirs) = _shape(N, p), _shape(N, q)
    if first.kind == second.kind and not first.family.standard:
        ours, theirs = [*ours, first.mean], [*theirs, second.mean]
    return first.kind == second.kind and all(N.holds("eq", a, b) for a, b in zip(ours, theirs, strict=True))


def _log_density_ratio(N: Arithmetic, p: Law, q: Law) -> Callable[[Number], Number]:
    """For two normal laws."""
    (first, a, s), (second, b, t) = _shape(N, p), _shape(N, q)
    if not first.kind == second.kind == "normal":
        raise Undecided("divergences are evaluated for finite and normal laws")

    def at(x: Number) -> Number:
        ours, theirs = (N.power(N.div(N.sub(x, mean), scale), N.two) for mean, scale in ((a, s), (b, t)))
        return N.add(N.log(N.div(t, s)), N.div(N.sub(theirs, ours), N.two))

    return at


def divergence(N: Arithmetic, name: str, p: Law, q: Law, order: Number = None) -> Number:
    if not p.sources and not q.sources:
        pairs = aligned(N, p, q)[1]
        return information.renyi(N, order, pairs) if name == "renyi" else information.DIVERGENCES[name](N, pairs)
    ratio = _log_density_ratio(N, p, q)
    if name == "KL" or (name == "renyi" and N.holds("eq", order, N.one)):
        return expectation(N, ratio, p)
    if name != "renyi":
        return expectation(N, lambda x: information.DIVERGENCES[name](N, [(N.exp(ratio(x)), N.one)]), q)
    if N.infinite(order) or N.sign(order) <= 0:
        raise Undecided("this order is evaluated for finite laws")
    return N.div(N.log(expectation(N, lambda x: N.exp(N.mul(order, ratio(x))), q)), N.sub(order, N.one))


def _coordinates(N: Arithmetic, law: Law) -> list[Source]:
    """The draws, when each coordinate of a tuple is a continuous draw of its own; the law then has a density."""
    point = law.atoms[0].point
    if law.after or len(law.atoms) > 1 or type(point) is not tuple:
        return []
    if not all(isinstance(x, Polynomial) and len(x.terms) == len(x.sources) == 1 for x in point):
        return []
    draws = [min(x.sources) for x in point]
    is_plain = all(_same_draw(N, x, draw(N, each)) for x, each in zip(point, draws, strict=True))
    is_own = len(set(draws)) == len(draws) and all(each in law.sources and not each.family.whole for each in draws)
    return draws if is_plain and is_own else []


def _is_same_product(N: Arithmetic, p: Law, q: Law) -> bool:
    ours, theirs = ([(each.kind, each.mean) for each in _coordinates(N, law)] for law in (p, q))
    return bool(ours) and ours == theirs


def _is_singular(N: Arithmetic, p: Law, q: Law) -> bool:
    """Polynomials in fewer draws than there are coordinates fill no volume."""
    return not p.after and len(p.sources) < len(_coordinates(N, q))


def density(N: Arithmetic, p: Law, q: Law) -> Callable[[Any], Number]:
    """The version that is 0 off the support of q."""
    if _is_same_product(N, p, q):
        return lambda _: N.one
    if p.sources or q.sources:
        ratio = _log_density_ratio(N, p, q)
        return lambda x: N.exp(ratio(x))
    classes, pairs = aligned(N, p, q)
    ratios = {k: N.div(a, b) for k, (a, b) in enumerate(pairs) if N.sign(b)}
    return lambda x: ratios.get(classes.of(x), N.zero)


def dominated(N: Arithmetic, p: Law, q: Law) -> bool:
    if _is_singular(N, p, q):
        return False
    if p.sources or q.sources:
        return _is_same_product(N, p, q) or same_law(N, p, q) or callable(_log_density_ratio(N, p, q))
    return all(N.sign(b) or not N.sign(a) for a, b in aligned(N, p, q)[1])


def table(N: Arithmetic, base: Law, variables: Sequence[Variable]) -> Table:
    """The joint law of the classes of some random elements."""
    laws = [Classes(N) for _ in variables]
    try:
        rows = [(w, tuple(c.of(f(x)) for c, f in zip(laws, variables, strict=True))) for w, x in base.atoms]
    except Needs:
        raise Undecided("this is only evaluated for finite laws") from None
    if any(N.infinite(leaf) for classes in laws for point in classes.points for leaf in leaves(point)):
        raise Undefined("a random element takes an infinite value")
    N.spend(len(rows) * len(variables))
    return masses(N, rows)


def conditional_expectation(N: Arithmetic, f: Variable, given: Variable, base: Law) -> Variable:
    classes = Classes(N)
    rows = [(weight, classes.of(given(point)), point) for weight, point in base.finite_atoms()]
    sums = masses(N, ((N.mul(weight, f(point)), k) for weight, k, point in rows))
    if any(map(N.infinite, sums.values())):
        raise Undefined("a conditional expectation needs a finite mean")
    means = {k: N.div(sums[k], mass) for k, mass in masses(N, ((w, k) for w, k, _ in rows)).items()}
    return lambda point: means.get(classes.of(given(point)), N.zero)


def _split(N: Arithmetic, base: Law, f: Variable) -> tuple[Variable, list[Polynomial]]:
    """A random element as a finite one, and coordinates that are the same polynomials on every atom."""
    try:
        rows = [[leaf for leaf in leaves(f(point)) if isinstance(leaf, Polynomial)] for _, point in base.atoms]
    except Needs:
        raise Undecided("a function of a continuous variable") from None
    for row in rows[1:]:
        if len(row) != len(rows[0]) or not all(_same_draw(N, a, b) for a, b in zip(row, rows[0], strict=True)):
            raise Undecided("a law is a mixture")
    if not rows[0]:
        return f, []
    return lambda point: tuple("" if isinstance(x, Polynomial) else x for x in leaves(f(point))), rows[0]


def mutual_information(N: Arithmetic, base: Law, *groups: Variable) -> Number:
    if not base.sources:
        return information.information(N, table(N, base, groups))
    try:
        finite, continuous = zip(*(_split(N, base, group) for group in groups), strict=True)
    except Undecided:
        return gaussian.mixture_information(N, base, *groups)
    discrete = information.information(N, table(N, base, finite))
    return N.add(discrete, gaussian.normal_information(N, *continuous)) if continuous[0] and continuous[1] else discrete


def is_chain(N: Arithmetic, base: Law, groups: Sequence[Variable], remembers: bool) -> bool:
    """A Markov chain when each group `remembers` the one before it, and otherwise mutual independence."""
    if base.sources and groups:
        groups, continuous = zip(*(_split(N, base, group) for group in groups), strict=True)
        if any(_sources(tuple(a)) & _sources(tuple(b)) for a, b in combinations(continuous, 2)):
            for k in range(1, len(groups)):
                past = [x for group in continuous[: k - remembers] for x in group]
                if N.sign(gaussian.normal_information(N, past, continuous[k], continuous[k - 1] if remembers else [])):
                    return False
    joint = table(N, base, groups)
    for k in range(1 + remembers, len(groups)):
        rows = ((w, (key[: k - remembers], key[k], key[k - 1] if remembers else 0)) for key, w in joint.items())
        if not information.is_conditionally_independent(N, masses(N, rows)):
            return False
    return True


def is_iid(N: Arithmetic, base: Law, family: Variable, count: Number) -> bool:
    if N.integer(count) is None:
        raise Undecided("the length of a family is not an integer")
    entries: list[Variable] = [lambda point, i=i: family(point)(i) for i in calculus.indices(N, N.one, count)]  # type: ignore[misc]
    laws = [image(N, entry, base) for entry in entries]
    return all(same_law(N, laws[0], law) for law in laws[1:]) and is_chain(N, base, entries, remembers=False)


def alphabet_size(N: Arithmetic, base: Law, f: Variable) -> Number:
    law = image(N, f, base)
    if law.after or any(callable(leaf) and not is_label(leaf) for leaf in leaves(law.atoms[0].point)):
        raise Undecided("the values of a variable could not be counted")
    return inf if law.sources else N.number(len(law.atoms))


def is_normal(N: Arithmetic, law: Law) -> bool:
    return bool(law.sources) and _shape(N, law)[0].kind == "normal"
