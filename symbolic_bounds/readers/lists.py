"""Commas that list the subjects of one relation, as in `x, y > 0`, rather than part two statements."""

import re
from collections.abc import Callable, Collection, Sequence

from ..language.signatures import FUNCTION_ARITIES
from .syntax import Syntax

_RISING, _FALLING = {"lt", "le"}, {"gt", "ge"}
_GREEK = re.compile("alpha|beta|gamma|delta|(var)?epsilon|eta|theta|kappa|lambda|mu|nu|rho|sigma|tau|phi|psi")


class Lists:
    """`name_of` is empty for all but a name; `is_value` tells a subject from a statement."""

    def __init__(
        self,
        name_of: Callable[[Syntax], str],
        is_value: Callable[[Syntax], bool],
        *,
        is_typeset: bool = False,
    ) -> None:
        self.name_of, self.is_value, self.is_typeset = name_of, is_value, is_typeset

    def distributed(self, listed: Sequence[Syntax]) -> list[Syntax]:
        """One statement for each subject."""
        found: list[Syntax] = []
        at = 0
        while at < len(listed):
            opening = listed[at] if listed[at].kind == "compare" else None
            start = end = at + (opening is not None)
            while end < len(listed) and self._is_subject(listed[end]):
                end += 1
            bare = list(listed[start:end])
            closing = listed[end] if end < len(listed) and listed[end].kind == "compare" else None
            closing = closing if closing and self._is_subject(closing.parts[0]) else None
            is_open = opening is not None and self._is_subject(opening.parts[-1])
            if opening and closing and is_open and self._encloses(opening, closing, has_more=bool(bare)):
                subjects, at = [opening.parts[-1], *bare, closing.parts[0]], end + 1
                found += (_around(each, opening, closing) for each in subjects)
            elif opening and is_open and bare and not closing and set(opening.text.split()) <= _RISING | _FALLING:
                found, at = [*found, opening, *(_around(each, opening, None) for each in bare)], end
            elif closing and bare and not opening:
                found, at = [*found, *(_around(each, None, closing) for each in bare)], end
            else:
                found, at = [*found, listed[at]], at + 1
        return found

    def _names(self, *parts: Syntax) -> set[str]:
        return {self.name_of(each) for part in parts for each in part.walk()} - {"", "pi", "e", "oo"}

    def _is_subject(self, written: Syntax) -> bool:
        return self.is_value(written) and bool(self._names(written))

    def _encloses(self, opening: Syntax, closing: Syntax, *, has_more: bool) -> bool:
        """Whether they are the two ends of one range, as in `0 < x, y < 1`, and unlike `0 < x, y < z`."""
        relations = {*opening.text.split(), *closing.text.split()}
        if not (relations <= _RISING or relations <= _FALLING):
            return False
        if has_more:
            return True
        (low, first), (last, high) = opening.parts[-2:], closing.parts[:2]
        names = [self.name_of(each) for each in (low, first, last, high)]
        if first == last or not (all(names[1:3]) or (first.kind == last.kind and first.kind != "sum")):
            return False
        if not self._names(low, high):
            return not (low.kind == high.kind == "num" and _is_empty(low, high, rising=relations <= _RISING))
        if relations <= _FALLING or {first, last} & {*low.walk(), *high.walk()}:
            return False
        if self.is_typeset and low.kind == "num":
            return True
        is_pair = _are_alike(*names[1:3]) or all(map(_GREEK.fullmatch, names[1:3])) or not any(names[1:3])
        return is_pair and not (_are_alike(*names[:2]) or _are_alike(*names[2:]) or (high.kind == last.kind != "name"))


def plain_lists(listed: Sequence[Syntax], events: Collection[str] = ()) -> list[Syntax]:
    """In plain notation, where one of the `events` is a statement by itself."""

    def is_value(written: Syntax) -> bool:
        if written.kind == "call":
            is_known = written.callee in FUNCTION_ARITIES or len(written.callee) == 1
            return written.callee in ("E", "Var", "Pr", "H") or (is_known and written.callee not in events)
        is_statement = (written.callee or written.text) in (*events, "true", "false")
        return written.kind in ("name", "index", "pow", "product") and not is_statement

    return Lists(lambda each: each.text if each.kind == "name" else "", is_value).distributed(listed)


def _is_empty(first: Syntax, last: Syntax, *, rising: bool) -> bool:
    return float(first.text) >= float(last.text) if rising else float(first.text) <= float(last.text)


def _are_alike(first: str, second: str) -> bool:
    """Neighbours in the alphabet, or one letter with two marks."""
    first, second = (each.partition("_")[0].rstrip("'") for each in (first, second))
    return bool(first) and (first == second or (len(first) == len(second) == 1 and abs(ord(second) - ord(first)) == 1))


def _around(subject: Syntax, opening: Syntax | None, closing: Syntax | None) -> Syntax:
    parts = (*(opening.parts[:-1] if opening else ()), subject, *(closing.parts[1:] if closing else ()))
    return Syntax("compare", parts, " ".join(each.text for each in (opening, closing) if each), subject.place)
