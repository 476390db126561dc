"""Which earlier results, and which of many hypotheses, speak of a step's terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

from ...language.definitions import expand
from ...language.signatures import COMPARISONS
from ...language.terms import Term

_ARITHMETIC = frozenset(("add", "neg", "mul", "div", "pow", "sqrt", "abs", "sum", "lam", "ae", *COMPARISONS))


@lru_cache(maxsize=1 << 14)
def _shape(term: Term) -> int:
    """The same for `x[t]`, `x[t + 1]` and `x[s]` under a sum over `s`."""
    if term.op == "app" and term.args[1].sort.is_numeric:
        return hash((_shape(term.args[0]), 0))
    if term.op == "var" and term.sort.kind == "function":  # `x_` is the `x` of another chain
        return crc32(term.name.rstrip("_").encode())
    return hash((crc32(term.op.encode()) if term.args else term.key, *map(_shape, term.args)))


def _quantities(term: Term) -> set[int]:
    """What its arithmetic joins, bare names and numbers aside."""
    if term.op in _ARITHMETIC:
        return set().union(*map(_quantities, term.args))
    return {_shape(term)} if term.args and term.free else set()


@lru_cache(maxsize=1 << 10)
def _parts(claim: Term) -> frozenset[int]:
    return frozenset(map(_shape, (*claim.subterms(), *expand(claim).subterms())))


def shared_sides(earlier: Term, claim: Term) -> int:
    return sum(bool(side.free) and _shape(side) in _parts(claim) for side in earlier.args)


def relevance(earlier: Term, claim: Term) -> float:
    """0 unless a side of the earlier claim occurs in this one, or at least half of its quantities do."""
    own = _quantities(earlier)
    share = len(own & _parts(claim)) / len(own) if own else float(bool(earlier.free) and earlier.free <= claim.free)
    return shared_sides(earlier, claim) + (share if share >= 0.5 else 0)


def nearest_hypotheses(hypotheses: Sequence[Term], names: frozenset[Term], most: int) -> tuple[list[Term], bool]:
    """Those tied to the names, in their order; and whether that is all of them.

    Of too many, those come first that bring in the fewest new names, and then those tied by the rarest name.
    """
    uses = Counter(name for each in hypotheses for name in each.free)
    chosen = {each for each in hypotheses if not each.free}
    while tied := [each for each in hypotheses if each not in chosen and not names.isdisjoint(each.free)]:
        if len(chosen) >= most:
            break
        best = min(tied, key=lambda each: (len(each.free - names), min(uses[name] for name in each.free & names)))
        chosen.add(best)
        names |= best.free
    return [each for each in hypotheses if each in chosen], not tied


def most_relevant(claims: Iterable[Term], claim: Term, most: int) -> list[int]:
    """Their positions, in order. Of equals the later wins."""
    scored = sorted((score, at) for at, each in enumerate(claims) if (score := relevance(each, claim)))
    return sorted(at for _, at in scored[-most:])
