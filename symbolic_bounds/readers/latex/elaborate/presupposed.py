"""To write a term is to presuppose that it is defined, unless the text gives its names a range."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ....language import notation
from ....language.binding import open_binder
from ....language.definitions import expand
from ....language.display import spine
from ....language.operators import LAWS
from ....language.signatures import COMPARISONS
from ....language.sorts import OUTCOME, REAL
from ....language.statements import Step, statement
from ....language.terms import BASE, INFINITY, OMEGA, ONE, ZERO, Term, node
from ..prose.vocabulary import PARAMETER_LETTERS

_LOGARITHMS = ("log", "log2")
_THROUGH: tuple[str, ...] = (
    "add",
    "neg",
    "mul",
    "pow",
    "exp",
    "abs",
    "min",
    "max",
    "ceil",
    "floor",
    "iff",
    "div",
    *COMPARISONS,
)
_THROUGH += (*_LOGARITHMS, "indicator")
_THROUGH += ("matrix_add", "scale", "matmul", "transpose", "matrix_power", "norm", "trace", "det", "app")
_OVER_INDICES = ("sum", "matrix_sum", "product", "max_over", "min_over")
_OVER_POINTS = ("E", "ae", "integral", "sup", "inf")


def presupposed(
    step: Step, whole: Collection[str], roles: Collection[str], beside: Sequence[Term] = ()
) -> tuple[Term, ...]:
    """`n != 0` for `1/n`. The names in `whole` are said to range over all reals.

    That one of the `roles`, such as a number of rounds, is not negative does not put 0 in its range.
    `beside` are the other sides of its chain, which is written as a whole.
    """
    signs = {each for each in step.given if each.op == "ge" and each.args[1] == ZERO and each.args[0].op == "var"}
    stated = [each for each in step.given if each not in signs or each.args[0].name not in roles]
    stated = [each for each in stated if not _is_equation(each) and each.op != "finite"]
    ranged = _ranged(stated, whole) | {free for each in step.given for free in each.free if _is_random(free)}

    def is_open(condition: Term) -> bool:
        names = condition.free
        is_related = len(names) > 1 and any(names <= each.free for each in stated)
        return not is_related and any(
            _is_quantity(each) and each not in ranged and each.name not in whole for each in names
        )

    fixed = {side for each in step.given if each.op == "eq" for side in each.args}
    found = [*domain_conditions(step.claim), *_counted(step.claim, fixed)]
    for side in beside:
        found += [each for each in (*domain_conditions(side), *_counted(side, fixed)) if each.free <= step.claim.free]
    # Of known functions it may be false, and with a hypothesis on the function it is the author's to show.
    spoken = {free for each in step.given for free in each.free}
    finite = [
        each
        for each in _convergent(step.claim)
        if (functions := {free for free in each.free if free.sort.kind == "function"}) and spoken.isdisjoint(functions)
    ]
    finite += _inner_means(step.claim)
    finite += [] if any(map(_may_be_continuous, step.given)) else _finite_letters(step.claim)
    return tuple(each for each in dict.fromkeys([*filter(is_open, found), *finite]) if each not in step.given)


def _ranged(stated: Sequence[Term], whole: Collection[str]) -> set[Term]:
    """`m <= M` gives `m` a range only if `M` has one. Anything but a comparison of numbers does for all its names."""
    relating = [each for each in stated if each.op in COMPARISONS and all(free.sort.is_numeric for free in each.free)]
    ranged = {free for each in stated if each not in relating for free in each.free}
    ranged |= {free for each in relating for free in each.free if free.name in whole}
    while more := {free for each in relating if len(each.free - ranged) == 1 for free in each.free - ranged}:
        ranged |= more
    return ranged


def _is_quantity(name: Term) -> bool:
    """A number, or a function with numbers as its values."""
    sort = name.sort
    while sort.kind == "function":
        sort = sort.result
    return sort.is_numeric


def _is_random(name: Term) -> bool:
    sort = name.sort
    while sort.kind == "function" and sort.domain != OUTCOME:
        sort = sort.result
    return sort.kind == "function"


def _counted(term: Term, fixed: Collection[Term]) -> Iterator[Term]:
    """The `n` of a sum from 1 to `n` counts its terms. A sum that goes on where another stops ends no sooner.

    One that leaves out its last term has one, unless an equation has `fixed` the count.
    """
    ranges = [part for part in expand(term).subterms() if part.op in _OVER_INDICES]
    stops = {part.args[2] for part in ranges if part.args[2].op == "var"}
    for part in ranges:
        start, end = part.args[1:]
        if start.op == "num" and start.data >= 0:
            count = end.args[0] if end.op == "add" and not end.args[1].free and not end.loose else end
            if count.op == "var":
                yield end >= start if part.op in ("max_over", "min_over") else count >= 0
                is_whole = (start, end) in ((ONE, count), (ZERO, expand(count - 1)))
                has_a_term = (start, end) == (ONE, expand(count - 1)) or (is_whole and _has_an_end(term, part))
                yield from [count >= 1] * (has_a_term and count not in fixed)
        elif start.op == "add" and start.args[0] in stops and start.args[1] == ONE and end.op == "var":
            yield start.args[0] <= end


def _has_an_end(term: Term, total: Term) -> bool:
    """Whether the last entry that a sum runs over is written outside it, and so exists."""
    indexed = {part.args[0] for part in total.args[0].subterms() if part.op == "app" and part.args[1].op == "bound"}
    parts = expand(term).subterms()
    return any(part.op == "app" and part.args[0] in indexed and part.args[1] == total.args[2] for part in parts)


def _convergent(claim: Term) -> Iterator[Term]:
    """Its integrals and series."""
    if INFINITY in claim.args or -INFINITY in claim.args:
        return
    for part in (part for part in claim.subterms() if not part.loose and OMEGA not in part.free):
        if part.op == "integral" or (part.op == "sum" and part.args[2] == INFINITY):
            yield node("finite", part)


def _inner_means(claim: Term) -> Iterator[Term]:
    """The means under its finite sums and products, which are as finite as those outside are granted to be."""
    if INFINITY not in claim.args and -INFINITY not in claim.args:
        for part in sorted(_operands(expand(claim)), key=lambda each: each.key):
            yield from _means_under(part) if OMEGA not in part.free else ()


def _means_under(fold: Term) -> Iterator[Term]:
    if fold.op in ("sum", "product") and fold.args[2] != INFINITY:
        index, body = open_binder(fold.args[0], fold.free)
        within = (fold.args[1] <= index) & (index <= fold.args[2])
        for part in sorted(_operands(body), key=lambda each: each.key):
            for claim in [node("finite", part)] if part.op == "E" and index in part.free else _means_under(part):
                yield notation.forall(index, notation.implies(within, claim))


def is_grant(presupposition: Term) -> bool:
    """That a term is finite, at each index if it has one. It may be impossible, so a proof from it needs a model."""
    while presupposition.op == "forall":
        body = presupposition.args[0].args[0]
        presupposition = body.args[1] if body.op == "implies" else body
    return presupposition.op == "finite"


def _finite_letters(claim: Term) -> Iterator[Term]:
    """The entropies and informations under its sums, which are as finite as those outside are granted to be."""
    for part in claim.subterms() if INFINITY not in claim.args else ():
        if part.op == "sum" and not part.loose and OMEGA not in part.free:
            index, body = open_binder(part.args[0], part.free)
            within = (part.args[1] <= index) & (index <= part.args[2])
            measures = (each for each in body.subterms() if each.op in ("entropy", "information") and not each.loose)
            for each in (each for each in measures if index in each.free):
                yield from _counted(part, ())
                yield notation.forall(index, notation.implies(within, node("finite", each)))


def _may_be_continuous(hypothesis: Term) -> bool:
    """Or otherwise make an entropy infinite."""
    parts = list(expand(hypothesis).subterms())
    unbounded = {*LAWS, "differential_entropy", "density"} - {"bernoulli"}
    return INFINITY in parts or any(part.op in unbounded for part in parts)


def _is_equation(hypothesis: Term) -> bool:
    """Or a declaration: it gives its names no range."""
    return (hypothesis.args[0].args[0] if hypothesis.op == "ae" else hypothesis).op in ("integer", "eq")


def domain_conditions(claim: Term) -> list[Term]:
    sides = claim.args if claim.op in ("loewner", "strict_loewner") else (claim,)
    return [statement(each) for side in sides for each in _conditions(expand(side), 0)]


def _conditions(term: Term, depth: int) -> Iterator[Term]:
    if term.op in ("E", "ae") and term.args[1] == BASE:
        yield from _conditions(expand(term.args[0](OMEGA)), depth)
    elif term.op in (*_OVER_INDICES, *_OVER_POINTS) and term.args[0].op == "lam" and depth < 3:
        point, body = open_binder(term.args[0], term.free)
        for condition in _conditions(body, depth + 1):
            if point not in condition.free:
                yield condition
            elif term.op in _OVER_INDICES and _is_of_entries(condition, point):
                within = (term.args[1] <= point) & (point <= term.args[2])
                yield notation.forall(point, notation.implies(within, condition))
    elif term.op in _THROUGH:
        guarded = _guarded(term) if term.op in ("mul", "div") else frozenset()
        found = (*(each for part in term.args for each in _conditions(part, depth)), *_own(term))
        yield from (each for each in found if guarded.isdisjoint(each.free))


def _own(term: Term) -> Iterator[Term]:
    if term.op == "pow":
        yield from _of_power(*term.args)
    elif term.op == "div":
        yield from _nonzero(term.args[1])
    elif term.op in _LOGARITHMS:
        yield term.args[0] > 0


def _guarded(term: Term) -> frozenset[Term]:
    """The names that an indicator among its factors tests: `1{n > 0}/n` is written for `n = 0` too."""
    if term.op in ("mul", "div", "neg"):
        return frozenset[Term]().union(*map(_guarded, term.args[: 1 if term.op == "div" else 2]))
    return term.free - {OMEGA} if term.op in ("indicator", "ite") else frozenset()


def _is_of_entries(condition: Term, index: Term) -> bool:
    """Whether a sequence can meet it at every index. `1/(n - i)` and `1/(a_i - a_j)` may be undefined at one."""
    others = condition.free - {index, OMEGA}
    if others and not any(each.sort.is_numeric for each in others):
        return True
    entries = {part for part in _operands(condition) if part.op == "app"}
    heads = Counter(spine(each)[0] for each in entries)
    is_alone = index not in _operands(condition) and all(part.op in ("app", "var") for part in _operands(condition))
    return is_alone and any(index in each.free and heads[spine(each)[0]] == 1 for each in entries)


def _operands(term: Term) -> set[Term]:
    if term.op in _THROUGH and term.op != "app":
        return set().union(*map(_operands, term.args))
    return {term} if term.free else set()


def _of_power(base: Term, exponent: Term) -> Iterator[Term]:
    if exponent.op == "num":
        if exponent.data.denominator % 2 == 0:
            yield base >= 0
        if exponent.data < 0:
            yield from _nonzero(base)
    elif _is_real(exponent):
        yield base >= 0
        yield (base > 0) | (exponent >= 0)
    elif exponent.op == "neg" and exponent.args[0].op == "num":
        yield from _nonzero(base)
    elif base.free and _is_counter(exponent):
        yield (base > 0) | ((exponent >= 0) & ((base >= 0) | node("integer", exponent)))


def _is_counter(exponent: Term) -> bool:
    """`t` or `t + 1`."""
    is_shifted = exponent.op == "add" and exponent.args[1].op == "num" and exponent.args[1].data > 0
    return (exponent.args[0] if is_shifted else exponent).op == "var"


def _is_real(exponent: Term) -> bool:
    return any(
        each.op == "var" and each.sort == REAL and each.name in PARAMETER_LETTERS for each in _operands(exponent)
    )


def _nonzero(term: Term) -> Iterator[Term]:
    """Factor by factor, since the text may give a range for only some of them."""
    if term.op in ("mul", "neg", "div") or (term.op == "pow" and (term.args[1].op == "num" or _is_real(term.args[1]))):
        for part in term.args[: 1 if term.op == "pow" else 2]:
            yield from _nonzero(part)
    elif term.op != "exp":
        yield node("ne", term, 0)
