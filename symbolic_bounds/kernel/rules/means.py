"""Linearity of means, conditional means and sums in one step, for numbers and for matrices."""

from collections.abc import Collection, Sequence
from typing import Any

from ...language.binding import bind, open_binder, replace
from ...language.definitions import expand
from ...language.terms import BASE, Term, conjunction, node
from ..proofs import rule
from .independence import components, determined_by
from .logic import follows

MEANS, SUMS, CONDITIONALS = ("E", "matrix_mean"), ("sum", "matrix_sum"), ("condexp", "matrix_condexp")
_LINEAR_IN: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("mul", "matmul", "scale"), (0, 1)),
    **dict.fromkeys(("neg", "transpose", "trace", "entry"), (0,)),
}


def coefficients(form: Term, holes: Collection[Term], *, affine: bool) -> list[Term] | None:
    """The largest parts without a hole, when the form is linear in the holes."""
    if form in holes:
        return []
    holding = [k for k, arg in enumerate(form.args) if not arg.free.isdisjoint(holes)]
    if not holding:
        return [form] if affine else None
    if form.op in ("add", "matrix_add"):
        first, second = (coefficients(arg, holes, affine=affine) for arg in form.args)
        return None if first is None or second is None else first + second
    if len(holding) > 1 or holding[0] not in _LINEAR_IN.get(form.op, ()):
        return None
    inside = coefficients(form.args[holding[0]], holes, affine=affine)
    return None if inside is None else inside + [arg for k, arg in enumerate(form.args) if k != holding[0]]


def combination(
    whole: Term, point: Term, form: Term, parts: Sequence[tuple[Term, Term]]
) -> tuple[Term, Term, list[Term]] | None:
    """That `whole` is the form at the parts; what must hold at each point for that; and what must be finite.

    Each part is a hole with the mean or sum that fills it. Only in a conditional mean may a coefficient vary, and
    then it is a function of the condition.
    """
    kind = next((kind for kind in (MEANS, SUMS, CONDITIONALS) if whole.op in kind), None)
    filled, wholes = dict(parts), [whole, *(part for _, part in parts)]
    if kind is None or any(each.op not in kind or each.args[1:] != whole.args[1:] for each in wholes):
        return None
    fixed = coefficients(form, filled, affine=kind != SUMS)
    if fixed is None or point in filled or any(name.op != "var" for name in (point, *filled)):
        return None
    if any(point in arg.free for each in wholes for arg in each.args[: 2 if kind == CONDITIONALS else None]):
        return None
    sources = components(whole.args[1], point) if kind == CONDITIONALS else []
    if kind == CONDITIONALS and (whole.args[2] != point or not all(determined_by(c, sources, point) for c in fixed)):
        return None
    if kind != CONDITIONALS and point in form.free:
        return None
    value, inside = replace(form, filled), replace(form, {hole: part.args[0](point) for hole, part in parts})
    here = conjunction([node("eq", whole.args[0](point), inside), *(node("finite", c) for c in fixed)])
    claim, finite = node("eq", whole, value), [*wholes[1:], value]
    if kind == CONDITIONALS:
        claim = node("ae", bind(point, claim), BASE)
        finite = [*(node("E", each.args[0], BASE) for each in wholes), whole.args[1]]
    return expand(claim), expand(here), [expand(node("finite", each)) for each in finite]


def _everywhere(whole: Term, point: Term, claim: Term) -> Term:
    if whole.op in SUMS:
        within = (whole.args[1] <= point) & (point <= whole.args[2])
        return expand(node("forall", bind(point, node("implies", within, claim))))
    return expand(node("ae", bind(point, claim), whole.args[1] if whole.op in MEANS else BASE))


@rule("linear_combination")
def _linear_combination(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Known coefficients need no integrability: all holds on each event where they are bounded."""
    whole, point, form, parts = data
    if point.sort != whole.args[0].sort.domain or (found := combination(whole, point, form, parts)) is None:
        return False
    claim, here, finite = found
    return conclusion == claim and all(follows(need, premises) for need in (_everywhere(whole, point, here), *finite))


@rule("conditional_exists")
def _conditional_exists(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Only an integrable variable has a conditional mean, so one that is compared with something is integrable.

    Authors also give one to every non-negative number. So that of a number must have an integrable upper bound.
    """
    surely, *others = premises
    if surely.op != "ae" or surely.args[1] != BASE:
        return False
    point, claim = open_binder(surely.args[0], conclusion.free)
    if claim.op not in ("eq", "le", "lt") or claim.args[0].op not in CONDITIONALS:
        return False
    function, bound = claim.args[0].args[0], bind(point, claim.args[1])
    is_bounded = claim.args[0].sort.is_matrix or expand(node("finite", node("E", bound, BASE))) in others
    return is_bounded and conclusion == node("finite", node("E", function, BASE))
