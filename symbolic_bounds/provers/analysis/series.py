"""The values of infinite series: as limits of closed forms, and from the two standard series."""

from __future__ import annotations

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.binding import bind, replace, substitute
from ...language.definitions import expand
from ...language.sorts import INTEGER, REAL
from ...language.terms import INFINITY, ONE, ZERO, Term, node, number
from ..core.binders import Binder
from ..core.building import combined, discharge, generalise, surface
from ..core.cited import Cite
from ..core.context import DEEP, OBVIOUS, ROUTINE, Context
from .approach import chained, identity, questions, simplified, tidy, value_of
from .evaluation import as_equation, evaluate, is_explicit, worked_out
from .folds import is_fold, is_series, over, typical
from .limits import limit_at, scaled, terms_in
from .summation import differences, sum_value


class Partial:
    """The partial sums of a series, at a typical end."""

    def __init__(self, outer: Context, leaf: Term) -> None:
        self.outer, self.end = outer, outer.fresh("n", INTEGER)
        self._late = expand(leaf.args[1] <= self.end)
        self.context, self.sum = outer.assuming(self._late), over(leaf, leaf.args[1], self.end)

    def close(self, proof: Proof) -> Proof:
        return generalise(self.end, discharge(self._late, proof))

    def on_reals(self, term: Term) -> Term:
        x = self.outer.fresh("x", REAL)
        return expand(bind(x, substitute(term, {self.end: x})))

    def limit(self, term: Term) -> Proof | None:
        return limit_at(self.outer, self.on_reals(term), INFINITY, "")


def _as_limit(context: Context, leaf: Term, level: int) -> Proof | None:
    partial = Partial(context, leaf)
    inner = partial.context
    closed = evaluate(inner, partial.sum, DEEP if level >= DEEP else ROUTINE)
    questions(context).extend(questions(inner))
    if closed is None or any(map(is_fold, surface(value_of(closed)))):
        return None
    # A power of a base that may be negative has no limit over the reals, so its size stands in for it.
    powers = [part for part in surface(value_of(closed)) if part.op == "pow" and partial.end in part.args[1].free]
    sizes = {power: abs(power.args[0]) ** power.args[1] for power in powers if not inner.by_sign(power.args[0] >= 0)}
    limit = partial.limit(expand(replace(value_of(closed), dict.fromkeys(sizes, ZERO))))
    if limit is None or direction(value := value_of(limit)):
        return None
    error = expand(abs(replace(tidy(inner, value_of(closed) - value), sizes)))
    for power in sizes:
        inner.add(inner.use(Cite.power_abs, ROUTINE, x=power.args[0], n=power.args[1]))
    inner.add(closed)
    vanishes = partial.limit(error)
    near = vanishes and inner.prove(abs(partial.sum - value) <= error, ROUTINE)
    if vanishes is None or near is None:
        return None
    values = {"u": leaf.args[0], "m": leaf.args[1], "c": value, "g": partial.on_reals(error)}
    return context.use(Cite.series_limit, ROUTINE, partial.close(near), vanishes, **values)


def split_series(context: Context, leaf: Term, start: Term) -> Proof | None:
    """A series is the same as its terms before `start`, plus the rest."""
    return context.use(Cite.series_split, ROUTINE, u=leaf.args[0], m=leaf.args[1], n=tidy(context, start - 1), j=start)


def _tail_of_standard(context: Context, standard: Proof, start: Term) -> Proof | None:
    """The value of a standard series from a later start."""
    whole, value = standard.conclusion.args
    if start == whole.args[1]:
        return standard
    same = split_series(context, whole, start)
    if same is None:
        return None
    inner = context.child()
    inner.add(chained("eq", Proof("order", node("eq", value, whole), [standard]), same))
    head, tail = value_of(same).args
    proof = inner.prove(node("finite", tail), OBVIOUS) and identity(inner, tail, value - head)
    return proof and worked_out(context, proof, ROUTINE)


def _standard(binder: Binder, part: Term) -> tuple[Term, Proof] | None:
    """A constant c and the value of a series, whose terms times c are `part`."""
    context, calculus, k = binder.outer, differences(binder), binder.point
    ratio = calculus.shifted(part, 1) / part
    for shift in (0, 1, -1, 2, -2):
        index = k + number(shift)
        if calculus.constant(part * index**2) is not None:
            standard = context.use(Cite.basel)
        elif (x := calculus.constant(ratio * (index + 1))) is not None:
            standard = context.use(Cite.exponential_series, x=x)
        else:
            continue
        start = tidy(context, binder.range[0] + number(shift))
        tail = standard and _tail_of_standard(context, standard, start)
        if standard is None or tail is None:
            return None
        function = standard.conclusion.args[0].args[0]
        moved = (
            context.use(Cite.series_shift, u=function, m=binder.range[0], j=number(shift), n=start) if shift else None
        )
        value = chained("eq", moved, tail) if shift else tail
        constant = None if value is None else calculus.constant(part / binder.at(value.conclusion.args[0].args[0]))
        return None if value is None or constant is None else (constant, value)
    return None


def combination(binder: Binder, body: Term, parts: list[tuple[Term, Proof]]) -> Proof | None:
    """The series of `body`, which is a combination of the terms of series with known values."""
    context = binder.outer.child()
    (c, first), *others = parts
    for count, (d, second) in enumerate(others or [(ZERO, first)], 1):
        context.add(first)
        context.add(second)
        u, v = (known.conclusion.args[0].args[0] for known in (first, second))
        mixed = expand(c * binder.at(u) + d * binder.at(v))
        whole = body if count >= len(others) else mixed
        each = binder.close(identity(binder.context, whole, mixed))
        values = {"u": u, "v": v, "w": binder.function(whole), "c": c, "d": d, "m": binder.range[0]}
        linear = each and context.use(Cite.series_linear, ROUTINE, each, **values)
        if linear is None:
            return None
        same = Proof(
            "congruence", node("same", value_of(linear), c * value_of(first) + d * value_of(second)), [first, second]
        )
        c, first = ONE, Proof("order", node("eq", linear.conclusion.args[0], value_of(same)), [linear, same])
    return first


def _by_parts(binder: Binder, leaf: Term, level: int) -> Proof | None:
    body = binder.at(leaf.args[0])
    groups = terms_in(poly.divide_out(binder.context.normal_form(body)), binder.point)
    known, rest = [], []
    for constant, part in groups:
        if (found := _standard(binder, part)) is not None:
            known.append((tidy(binder.outer, constant * found[0]), found[1]))
        else:
            rest.append(scaled(constant, part))
    if known and rest:
        others = _as_limit(binder.outer, binder.of(expand(combined("add", rest))), level)
        return others and combination(binder, body, [*known, (ONE, others)])
    return combination(binder, body, known) if known else None


def _series_value(context: Context, leaf: Term, level: int) -> Proof | None:
    binder = typical(context, leaf)
    if not binder.context.prove(node("finite", binder.at(leaf.args[0])), ROUTINE):
        return None
    proof = _by_parts(binder, leaf, level) or _as_limit(context, leaf, level)
    low = leaf.args[1]
    if proof is None and low.op == "num" and low.data < 2 and any(p.op == "factorial" for p in leaf.subterms()):
        # A factor of the index cancels against the factorial only where it is not zero.
        same = split_series(context, leaf, number(low.data + 1))
        proof = as_equation(context, same and worked_out(context, same, level))
    return proof and simplified(context, proof)


def sum_or_series(context: Context, leaf: Term, level: int) -> Proof | None:
    if is_series(leaf):
        return _series_value(context, leaf, level) if is_explicit(leaf) else None
    return sum_value(context, leaf, level) if is_fold(leaf) else None


def describe_series(context: Context, leaf: Term) -> None:
    if is_series(leaf) and context.by_sign(node("defined", leaf)):
        context.add(context.use(Cite.series_finite, OBVIOUS, u=leaf.args[0], m=leaf.args[1]))
