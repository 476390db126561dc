"""Masses that may be zero, under a logarithm or in a denominator.

An equation or a weak inequality between continuous functions of the masses holds with `0 \\log 0 = 0` once it holds for
positive masses. There they are presupposed positive, as any argument of a logarithm is. Elsewhere the convention is
written into the term.
"""

from collections.abc import Collection, Iterator, Mapping

from .....language.display import spine
from .....language.errors import InputError
from .....language.operators import sets
from .....language.terms import INFINITY, OMEGA, ONE, ZERO, Term, node

_JUMPS = frozenset(("ite", "indicator", "floor", "ceil", "sign", "limit"))
_LOGARITHMS = ("log", "log2")


def _name(term: Term) -> str:
    head = term if term.op == "named" else spine(term)[0]
    return head.data.name if head.op == "named" else head.name if head.op == "var" and head is not term else ""


def _at_risk(claim: Term, masses: Collection[str]) -> Iterator[str]:
    for part in claim.subterms():
        inside = part.args[:1] if part.op in _LOGARITHMS else part.args[1:] if part.op == "div" else ()
        yield from (key for each in inside for piece in each.subterms() if (key := _name(piece)) in masses)
        if part.op == "named" and part.args[0].op != "app" and "_given_" in _name(part) and _name(part) in masses:
            yield _name(part)


def _with_convention(term: Term, masses: Collection[str]) -> Term:
    term = term.with_args(_with_convention(each, masses) for each in term.args) if term.args else term
    if term.op != "mul" or not any(part.op in _LOGARITHMS for part in term.args[1].subterms()):
        return term
    weight, rest = term.args
    pieces = [weight]
    for piece in pieces:
        pieces += piece.args if piece.op in ("mul", "neg") else ()
    if not any(_name(each) in masses for each in pieces):
        return term
    return sets.xlogy(weight, rest.args[0]) if rest.op == "log" else node("ite", node("eq", weight, ZERO), ZERO, term)


def settled(
    claim: Term, supports: Mapping[str, Term], known: Collection[Term], stated: Collection[Term]
) -> tuple[Term, list[Term] | None]:
    """The claim, and what is presupposed for it; None if a mass may vanish. `stated` are the text's hypotheses."""
    positive = dict.fromkeys(supports[key] for key in _at_risk(claim, supports))
    wanted = [each for each in positive if each not in known and each not in stated]
    if not wanted:
        return claim, []
    is_closed = claim.op in ("eq", "le", "ge") and not any(
        part.op in _JUMPS or part == INFINITY for part in claim.subterms()
    )
    names = {free for each in wanted for free in each.free if free.sort.kind == "function"}
    names -= of_sets({free for each in wanted for free in each.free})
    if is_closed and all(names.isdisjoint(each.free) or _leaves_room(each, supports) for each in stated):
        return claim, wanted
    return _with_convention(claim, supports), None


def _leaves_room(hypothesis: Term, masses: Collection[str]) -> bool:
    """Whether it cannot force a mass to be zero."""
    while hypothesis.op in ("forall", "implies", "lam"):
        hypothesis = hypothesis.args[-1]
    if hypothesis.op == "eq" and hypothesis.args[0] == hypothesis.args[1]:  # `(X, Y) \sim P_{XY}`
        return True
    if hypothesis.op == "eq" and _name(hypothesis.args[0]) in masses:  # a marginal, the product rule, independence
        right = hypothesis.args[1]
        parts = right.args[0].args if right.op == "sum" else right.args if right.op in ("mul", "div") else ()
        return bool(parts) and all(_name(each) in masses for each in parts)
    if hypothesis.op == "eq" and hypothesis.args[0].op == "sum" and hypothesis.args[1] == ONE:  # its total
        return _name(hypothesis.args[0].args[0].args[0]) in masses
    if hypothesis.op == "ge" and hypothesis.args[1] == ZERO:
        return _name(hypothesis.args[0]) in masses
    return hypothesis.op in ("independent", "markov") or (hypothesis.op == "gt" and hypothesis.args[1] == ZERO)


def of_sets(names: Collection[Term]) -> set[Term]:
    """The finite sets among the names, and their sizes."""
    return {*sets.finite_sets(names), *filter(sets.is_size, names)}


def bearing_on(reached: set[Term], claim: Term, implied: Collection[Term]) -> list[Term]:
    """What the notation implies of the names that a step reaches."""
    found = [each for each in implied if not reached.isdisjoint(each.free - of_sets(each.free) - {OMEGA})]
    sorts: dict[str, Term] = {}
    for each in claim.free.union(*(term.free for term in found)) if found else ():
        if sorts.setdefault(each.name, each) != each and each.sort.kind in ("function", "law"):
            raise InputError(f"`{each.name}` stands for a mass function, and for something else")
    return found


def computes_with_letters(claim: Term, unsaid: Collection[Term]) -> bool:
    """Whether it takes the letters of an alphabet for numbers, where the text has not said what they are."""
    listings = {each for each, count in sets.finite_sets(claim.free).items() if count in unsaid}
    sums = (part for part in claim.subterms() if listings and part.op not in ("app", "named", "eq", "tuple"))
    return any(each.op == "app" and each.args[0] in listings for part in sums for each in part.args)
