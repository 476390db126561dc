"""Linear inequalities among entropies and mutual informations."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ...language.terms import ZERO, Term, node
from ..proofs import rule
from . import zero_information  # noqa: F401  (the rules that give this one its null terms)
from .information_terms import SHANNON, Triple, are_well_posed, numbered, triple


def weighted_terms(side: Term, weight: Fraction = Fraction(1)) -> list[tuple[Fraction, Term]] | None:
    """A sum of entropies and informations with positive rational weights, or None."""
    if side.op in SHANNON or side == ZERO:
        return [(weight, side)] if side.args else []
    if side.op == "add":
        left, right = (weighted_terms(arg, weight) for arg in side.args)
        return None if left is None or right is None else left + right
    for factor, rest in {"mul": (side.args, side.args[::-1]), "div": (side.args[::-1],)}.get(side.op, ()):
        if factor.op == "num" and factor.data > 0:
            return weighted_terms(rest, weight * factor.data if side.op == "mul" else weight / factor.data)
    return None


def discrete_variables(bounded: Sequence[Triple]) -> int:
    """Those whose entropy is finite when these terms are."""
    found, before = 0, -1
    while found != before:
        before = found
        for term in bounded:
            found |= 0 if term.given & ~found else term.first & term.second
    return found


def has_settled(term: Triple, exact: int, bounded: Sequence[Triple]) -> bool:
    """Whether quantised values of a term end at or below it, if the variables in `exact` reach their limit first."""
    for side, _, given in term.sides():
        early, late = given & exact, given & ~exact
        if not side & exact and (not side or not late or any(map(Triple(side, late, early).is_within, bounded))):
            return True
    return False


def _passes_to_the_limit(upper: Iterable[Triple], bounded: Sequence[Triple], count: int) -> bool:
    discrete = discrete_variables(bounded)
    bounded = [term.without(discrete) for term in bounded]
    return all(
        any(has_settled(term.without(discrete), (1 << k) - 1, bounded) for k in range(count + 1)) for term in upper
    )


def copy_identity(count: int, copied: Sequence[int], part: int) -> list[tuple[int, int]]:
    """Entropies that add up to zero when variable number `count` is a copy of `source` drawn afresh given `over`.

    With `part` a subset of `over`, the copy has the source's joint entropy with it. With `part` negative, the copy is
    independent of the rest given `over`.
    """
    (source, over), copy = copied, 1 << count
    if not (0 < source < copy and 0 <= over < copy) or (part >= 0 and part & ~over):
        raise ValueError("not a consequence of the copy lemma")
    return Triple(copy, copy - 1, over).entropies() if part < 0 else [(copy | part, 1), (source | part, -1)]


@rule("shannon")
def _shannon(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """`left <= right`, for sums of entropies and informations with positive weights, of any random elements.

    The data show that, in joint entropies, right + (terms that a premise sets to 0) - left is a non-negative
    combination of terms I(A; B | C), plus identities of the copy lemma. So the inequality, with the null terms on its
    right, holds on finite alphabets. In general joint entropies may be infinite, and it is carried over by a limit.

    Assume that the terms on the right are finite, or there is nothing to prove; cancel those that are also on the
    left. Quantise each variable by finite partitions that refine to its σ-field, and let the variables reach their
    limits one at a time, in the order of the data. We use the chain rule, martingale convergence, and that
    I(A; B | C) is the supremum over quantisations of A and B (Wyner, A Definition of Conditional Mutual Information
    for Arbitrary Ensembles, 1978). Primes mark quantised variables.

    - A variable V of finite entropy can be taken as finite-valued from the start: putting V' for it moves each term
      by at most a multiple of H(V | V'), which tends to 0.
    - No term ends below its true value: I(A'; B' | C') >= I(A''; B'' | C') for coarser, fixed A'' and B'', and that
      tends to I(A''; B'' | C). This is all that the left side needs.
    - A term on the right must not end above its true value, and it can: a coarse C explains less than C. Let C0 be the
      part of C that is exact while A is still finite-valued, and C1 the rest. From then on the term is
      I(A'; B', C1' | C0) - I(A'; C1' | C0). Both parts rise to their true values, so the term converges to its own
      if I(A; C1 | C0) is finite. The rule asks for that, for A or for B: C1 is empty, or the information is part of a
      term that is finite, by a premise or by being on the right.
    """
    variables, rows, nulls, copy, identities = data
    bits = numbered(variables)
    left, right = map(weighted_terms, conclusion.args)
    if conclusion.op != "le" or left is None or right is None:
        return False
    if any(row[1] <= 0 for row in (*rows, *nulls, *identities)):
        return False
    for top, bottom, measure in nulls:
        if top <= 0 or measure.op not in SHANNON or node("eq", measure, ZERO) not in premises:
            return False
        right.append((Fraction(top, bottom), measure))
    net: dict[Triple, Fraction] = defaultdict(Fraction)
    for weight, measure in (*right, *((-weight, measure) for weight, measure in left)):
        net[triple(measure, bits)] += weight
    sums = [(weight, term.entropies()) for term, weight in net.items()]
    for top, bottom, *sets in rows:
        if top < 0 or not all(0 <= part < 2 << len(bits) for part in sets):
            return False
        sums.append((-Fraction(top, bottom), Triple(*sets).entropies()))
    sums += [(-Fraction(top, bottom), copy_identity(len(bits), copy, part)) for top, bottom, part in identities]
    rest: dict[int, Fraction] = defaultdict(Fraction)
    for weight, entropies in sums:
        for joint, sign in entropies:
            rest[joint] += weight if sign > 0 else -weight
    finite = [fact.args[0] for fact in premises if fact.op == "finite" and fact.args[0].op in SHANNON]
    bounded = [triple(measure, bits) for measure in (*finite, *(measure for _, measure in right))]
    return (
        not any(rest.values())
        and are_well_posed([*finite, *(measure for _, measure in left + right)], premises)
        and _passes_to_the_limit((term for term, weight in net.items() if weight > 0), bounded, len(bits))
    )
