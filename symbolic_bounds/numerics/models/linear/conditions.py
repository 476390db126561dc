"""A hypothesis as a condition on one vector or matrix, with what helps to find a value that meets it."""

from __future__ import annotations

from typing import NamedTuple

from ....language.binding import replace
from ....language.signatures import COMPARISONS
from ....language.terms import ZERO, Term, node
from ..plans import Clause
from .places import Place, closed

_LINEAR = {"matrix_add", "matrix_neg", "transpose", "trace", "entry", "add", "neg", "lam", "sum", "matrix_sum", "grad"}
_PRODUCTS = {"matmul", "scale", "inner", "mul"}
_NORMS = {"norm", "p_norm", "operator_norm", "weighted_norm"}
_ORDERS = ("loewner", "strict_loewner")


class Condition(NamedTuple):
    """Each term is a function of the name's indices, and then, but for `applies` and `about`, of a value."""

    op: str
    applies: Term
    holds: Term
    gap: Term | None  # the difference of a comparison's sides
    is_affine: bool
    centres: tuple[Term, ...]  # affine, and the condition is likely to hold at or near their zeros
    about: tuple[Term, ...]  # the function, point or set that a subgradient, a minimiser or a member belongs to


def is_affine(term: Term, slot: Term) -> bool:
    """A gradient counts, as it does for a quadratic. What is solved for is checked."""
    if term == slot or slot not in term.free:
        return True
    moving = [arg for arg in term.args if slot in arg.free]
    is_quotient = term.op in ("div", "matrix_div") and slot not in term.args[1].free
    is_product = term.op in _PRODUCTS and len(moving) == 1
    return (term.op in _LINEAR or is_product or is_quotient) and all(is_affine(arg, slot) for arg in moving)


def _centres(body: Term, slot: Term) -> list[Term]:
    found = [part.args[0] for part in body.subterms() if part.op in (*_NORMS, "psd", "pd")]
    found += [part.args[1] - part.args[0] for part in body.subterms() if part.op in _ORDERS]
    found += [node("grad", body.args[1], slot)] if body.op == "minimiser" else []
    return [term for term in found if slot in term.free and term != slot and not term.loose and is_affine(term, slot)]


def condition(place: Place, call: Term, slot: Term) -> Condition:
    points, guards, body = place.rest
    body, *renamed = (replace(term, {call: slot}) for term in (body, *guards))
    whole, gap, about = closed(Clause(points, tuple(renamed), body)), None, tuple[Term, ...]()
    if whole.op in COMPARISONS and (whole.args[0].sort.is_numeric or whole.args[0].sort.is_matrix):
        gap = whole.args[0] - whole.args[1]
    elif whole.op in ("subgradient", "minimiser") and whole.args[0] == slot:
        about = whole.args[1:]
    elif whole.op == "app" and whole.args[1] == slot:
        about = whole.args[:1]
    about = () if any(slot in term.free for term in about) else about
    return Condition(
        whole.op,
        place.of(place.applies),
        place.of(whole, slot),
        gap if gap is None else place.of(gap, slot),
        gap is not None and is_affine(gap, slot),
        tuple(place.of(term, slot) for term in _centres(body, slot) if term.free.isdisjoint(points)),
        tuple(map(place.of, about)),
    )


def anchor(body: Term, call: Term) -> Term | None:
    """The point from which the hypothesis measures a distance to the call."""
    for part in body.subterms():
        if part.op in _NORMS and part.args[0].op == "matrix_add" and part.args[0].args[0] == call:
            return -part.args[0].args[1]
    return None


def structure(body: Term, call: Term) -> str | None:
    """The kind of matrix to draw, so that the hypothesis may hold."""
    if body.op in ("psd", "pd", "symmetric") and body.args[0] == call:
        return body.op
    if body.op in _ORDERS and call in body.args:
        return "ordered"
    if any(part.op in ("lambda_max", "lambda_min") and part.args[0] == call for part in body.subterms()):
        return "symmetric"
    if body.op == "not" and body.args[0].op == "invertible" and body.args[0].args[0] == call:
        return "singular"
    for a, b in (body.args, body.args[::-1]) if body.op == "eq" else ():
        if a.op == "det" and a.args[0] == call and b == ZERO:
            return "singular"
        if b == call and a in (call.T, *([call * call] if call.sort.is_square else [])):
            return "symmetric" if a.op == "transpose" else "idempotent"
        if b.op == "identity" and a.op == "matmul" and set(a.args) == {call, call.T}:
            return "orthogonal"
        if a.op == "inverse" and a.args[0] == call and b == call.T:
            return "orthogonal"
        lengths = (part.op in _NORMS or part.args in ((call, call), (call.T, call)) for part in a.subterms())
        if a.sort.is_numeric and call.sort.is_vector and any(lengths):
            return "unit"
    return None
