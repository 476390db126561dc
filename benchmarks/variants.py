"""The same claim, written another way. Each variant is read back, and is used only if it means what was intended."""

import re
from collections.abc import Callable
from itertools import count

from symbolic_bounds.language.binding import substitute
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.language.statements import Step
from symbolic_bounds.language.terms import OMEGA, ZERO, Term, variable
from symbolic_bounds.readers.plain import read_claim

Written = tuple[str, list[str]]
_NAME = re.compile(r"[^\W\d]\w*")
_MIRRORED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt", "eq": "eq", "ne": "ne"}
_MAY_BE_INFINITE = {"oo", "limit", "sup", "inf", "esssup", "kl", "legendre", "legendre_inverse"}


def _renamed(step: Step, claim: str, given: list[str]) -> tuple[Written, Term]:
    """The new names sort in the opposite order."""
    taken = set(_NAME.findall(" ".join([claim, *given])))
    unused = (name for number in count(10) if (name := f"w{number}") not in taken)
    names = sorted(step.as_fact().variables - {OMEGA}, key=lambda name: name.name, reverse=True)
    new = {name.name: next(unused) for name in names}

    def rename(text: str) -> str:
        return _NAME.sub(lambda found: new.get(found[0], found[0]), text)

    meant = substitute(step.claim, {name: variable(new[name.name], name.sort) for name in names})
    return (rename(claim), list(map(rename, given))), meant


def _mirrored(term: Term) -> Term:
    args = tuple(map(_mirrored, term.args))
    if term.op in _MIRRORED and args[0].sort.is_numeric:
        return Term(_MIRRORED[term.op], args[::-1])
    return term.with_args(args[::-1] if term.op in ("add", "mul", "and") else args)


def _reordered(step: Step, claim: str, given: list[str]) -> tuple[Written, Term]:
    meant = _mirrored(step.claim)
    return (to_plain(meant), given[::-1]), meant


def _move(relation: Term) -> Term:
    """Takes the last term of one side to the other, where that term is finite or undefined."""
    if relation.op == "and":
        return relation.with_args(map(_move, relation.args))
    if relation.op in _MIRRORED and relation.args[0].sort.is_numeric:
        for side in sorted((1, 0), key=lambda side: relation.args[side].op != "add"):
            whole, other = relation.args[side], relation.args[1 - side]
            kept, moved = whole.args if whole.op == "add" else (ZERO, whole)
            if moved != ZERO and _MAY_BE_INFINITE.isdisjoint(part.op for part in moved.subterms()):
                other = other + moved.args[0] if moved.op == "neg" else other - moved
                return relation.with_args((other, kept) if side else (kept, other))
    return relation


def _moved(step: Step, claim: str, given: list[str]) -> tuple[Written, Term]:
    meant = _move(step.claim)
    return (to_plain(meant), given), meant


VARIANTS: dict[str, Callable[[Step, str, list[str]], tuple[Written, Term]]] = {
    "renamed": _renamed,
    "reordered": _reordered,
    "moved": _moved,
}


def rewritten(variant: str, claim: str, given: list[str]) -> Written | None:
    """None when the variant does not apply to this claim."""
    try:
        step = read_claim(claim, given)
        written, meant = VARIANTS[variant](step, claim, given)
        return written if meant != step.claim and read_claim(*written).claim == meant else None
    except InputError:
        return None
