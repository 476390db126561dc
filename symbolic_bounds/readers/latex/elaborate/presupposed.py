"""To write a term is to presuppose that it is defined, unless the text gives its names a range."""

from collections.abc import Collection, Iterator

from ....language import notation
from ....language.binding import open_binder
from ....language.definitions import expand
from ....language.signatures import COMPARISONS
from ....language.statements import Step
from ....language.terms import ZERO, Term, node

_DOMAINS = {"div": (1, "ne"), "log": (0, "gt"), "log2": (0, "gt")}
_THROUGH = ("add", "neg", "mul", "pow", "exp", "abs", "min", "max", "ceil", "floor", "iff", *COMPARISONS, *_DOMAINS)
_THROUGH += ("matrix_add", "scale", "matmul", "transpose", "matrix_power", "norm", "trace", "det", "app")


def presupposed(step: Step, whole: Collection[str], roles: Collection[str]) -> tuple[Term, ...]:
    """`n != 0` for `1/n`. The names in `whole` are said to range over all reals.

    That one of the `roles`, such as a number of rounds, is not negative does not put 0 in its range.
    """
    signs = {each for each in step.given if each.op == "ge" and each.args[1] == ZERO and each.args[0].op == "var"}
    stated = (each for each in step.given if each not in signs or each.args[0].name not in roles)
    ranged = {free for hypothesis in stated if not _is_equation(hypothesis) for free in hypothesis.free}

    def is_open(condition: Term) -> bool:
        is_numeric = all(
            free.sort.is_numeric
            or (free.sort.kind == "function" and free.sort.result.is_numeric and free.sort.domain.is_numeric)
            for free in condition.free
        )
        return is_numeric and any(free not in ranged and free.name not in whole for free in condition.free)

    return tuple(
        each for each in dict.fromkeys(domain_conditions(step.claim)) if is_open(each) and each not in step.given
    )


def _is_equation(hypothesis: Term) -> bool:
    """Or a declaration: it gives its names no range."""
    return (hypothesis.args[0].args[0] if hypothesis.op == "ae" else hypothesis).op in ("integer", "eq")


def domain_conditions(claim: Term) -> list[Term]:
    sides = claim.args if claim.op in ("loewner", "strict_loewner") else (claim,)
    return [each for side in sides for each in _conditions(expand(side), 0)]


def _conditions(term: Term, depth: int) -> Iterator[Term]:
    if term.op == "app" and not term.args[1].sort.is_matrix:
        return
    if term.op in ("sum", "matrix_sum") and term.args[0].op == "lam" and depth < 2:
        index, body = open_binder(term.args[0], term.free)
        within = (term.args[1] <= index) & (index <= term.args[2])
        for condition in _conditions(body, depth + 1):
            if index not in condition.free:
                yield condition
            elif len(condition.free) > 1 and not any(free.sort.is_numeric for free in condition.free - {index}):
                yield notation.forall(index, notation.implies(within, condition))
    elif term.op in _THROUGH:
        for part in term.args:
            yield from _conditions(part, depth)
        if term.op == "pow" and term.args[1].op == "num" and term.args[1].data.denominator % 2 == 0:
            yield term.args[0] >= 0
        elif term.op in _DOMAINS:
            position, relation = _DOMAINS[term.op]
            yield from _nonzero(term.args[1]) if term.op == "div" else [node(relation, term.args[position], 0)]


def _nonzero(term: Term) -> Iterator[Term]:
    """Factor by factor, since the text may give a range for only some of them."""
    if term.op in ("mul", "neg", "div") or (term.op == "pow" and term.args[1].op == "num"):
        for part in term.args[: 1 if term.op == "pow" else 2]:
            yield from _nonzero(part)
    elif term.op != "exp":
        yield node("ne", term, 0)
