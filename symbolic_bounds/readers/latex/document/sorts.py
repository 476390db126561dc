"""What the text before a display has shown of the kinds of its names."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, pairwise

from ...syntax import Syntax
from ..prose.vocabulary import COUNT_LETTERS, OF_CONSTANTS, OF_DATA, OF_SAMPLES
from ..syntax.names import factors, items, mentions
from ..syntax.signs import (
    COMPLEX,
    MAP,
    MATRIX,
    MEASURE,
    NUMBER,
    SET,
    UNNORMALISED,
    UNSURE,
    VECTOR,
    WILD,
    label,
)
from .scopes import Context
from .uses import kinds_of

_LIFETIME = 12  # displays; small letters are soon used for something else


def _outside_scripts(factor: Syntax) -> set[str]:
    terms = factor.bare.parts if factor.bare.kind == "sum" else (factor,)
    return {label(each).partition("_")[0] for term in terms for each in factors(term)}


class Sorts:
    def __init__(self) -> None:
        self._kinds: dict[str, tuple[str, int]] = {}  # each with the number of the display at which it was seen
        self._stated: dict[str, str] = {}  # the matrices and measures of the prose, which outlast their section
        self._displays = 0

    def start_section(self) -> None:
        self._kinds = {}

    def read_sentence(self, formulas: Sequence[Syntax], in_words: Mapping[str, str]) -> None:
        memberships = [each for each in formulas if any(part.text == "in" for part in items(each))]
        said = {key: kind for key, kind in kinds_of(memberships, {}).items() if kind != NUMBER}
        said |= in_words
        self._learn(kinds_of(formulas, {}))
        self._kinds |= {key: (kind, self._displays) for key, kind in said.items()}
        self._stated |= {key: kind for key, kind in said.items() if kind in (MATRIX, UNNORMALISED)}

    def forget(self, name: str) -> None:
        """It is declared again."""
        for table in (self._kinds, self._stated):
            table.pop(name, None)

    def read_display(self, formulas: Sequence[Syntax]) -> None:
        self._displays += 1
        self._learn(kinds_of(formulas, {}))

    def _learn(self, kinds: dict[str, str]) -> None:
        for key, kind in kinds.items():
            if self._kinds.get(key, ("",))[0] in (COMPLEX, WILD):
                continue
            is_unnormalised = UNNORMALISED in (self._kinds.get(key, ("",))[0], self._stated.get(key))
            if kind in (NUMBER, UNSURE):
                self._kinds.pop(key, None)
            elif not (is_unnormalised and kind in (MAP, MEASURE)):
                self._kinds[key] = kind, self._displays

    def known(self, names: set[str], formulas: Sequence[Syntax]) -> dict[str, str]:
        """A matrix of an earlier section counts only when it multiplies another, so that their order matters."""
        if not self._kinds and not self._stated:
            return {}
        names = names | {name.partition("_")[0] for name in names}
        labels = [name + end for name in names for end in ("", "_", "(", "_(")]
        found = {}
        for key in (key for key in labels if key in self._kinds):
            kind, seen = self._kinds[key]
            if kind not in (VECTOR, SET, MAP) or self._displays - seen <= (2 if "(" in key else _LIFETIME):
                found[key] = kind
        earlier = {key: self._stated[key] for key in labels if key in self._stated}
        matrices = {key.rstrip("_(") for key, kind in (earlier | found).items() if kind == MATRIX}
        runs = (part for formula in formulas if earlier for part in formula.walk() if part.kind == "run")
        has_two = any(sum(not matrices.isdisjoint(_outside_scripts(each)) for each in run.parts) > 1 for run in runs)
        return {key: kind for key, kind in earlier.items() if has_two or kind != MATRIX} | found


def _under_a_function(part: Syntax) -> set[str]:
    if part.kind == "script":
        return mentions(part.parts[2])
    pairs = pairwise(factors(part))
    return mentions(*(argument for head, argument in pairs if head.text in ("\\exp", "\\log", "\\ln")))


def raised_together(formulas: Sequence[Syntax], context: Context) -> dict[str, str]:
    """Capitals that need not be numbers are matrices in `e^{A + B}` and `\\log(AB)`, which then do not split."""
    unsettled = {key for key in mentions(*formulas) if key[0].isupper() and context.name(key).is_unsettled}
    parts = (part for formula in formulas for part in formula.walk()) if len(unsettled) > 1 else ()
    return {key: MATRIX for part in parts if len(keys := _under_a_function(part) & unsettled) > 1 for key in keys}


def not_commuting(formulas: Sequence[Syntax], context: Context, numbers: Collection[str] = ()) -> frozenset[str]:
    """The names of unsettled sort that the formulas multiply in both orders, or whose product they raise."""
    unsettled = set()
    for key in mentions(*formulas).difference(numbers):
        name = context.name(key)
        is_capital = key[0].isupper() and key not in COUNT_LETTERS and bool(name.unread or name.words)
        if name.is_unsettled or (
            is_capital and not any(key in fact.about for fact in context.facts if fact.is_certain)
        ):
            unsettled.add(key)
    orders: set[tuple[str, ...]] = set()
    for part in (part for formula in formulas for part in formula.walk()) if len(unsettled) > 1 else ():
        is_raised = part.kind == "script" and part.parts[0].kind == "bracket"
        terms = part.parts[0].bare.parts if is_raised and part.parts[0].bare.kind in ("run", "sum") else factors(part)
        is_expanded = is_raised or sum(each.kind == "bracket" for each in terms) > 1
        keys = [key for each in terms for key in sorted(_outside_scripts(each)) if key in unsettled]
        orders.update(combinations(keys, 2), combinations(keys[::-1] if is_expanded else (), 2))
    return frozenset(key for pair in orders if pair[0] != pair[1] and pair[::-1] in orders for key in pair)


def may_be_random(names: Collection[str], context: Context) -> frozenset[str]:
    """The names that an expectation must not take for constants, although they also stand outside it."""
    random = {fact.subject for fact in context.facts if fact.entry.formula.callee.startswith("random")}
    found = {key.partition("_")[0] + "_" for key in random if "_" in key}  # `x_{t+1}` beside a random `x_t`
    for key in names:
        name = context.name(key)
        is_open = key[0] in "XY" or (key[0] in "SUVWZ" and bool(name.words or name.unread))
        is_suggested = not OF_SAMPLES.isdisjoint(name.words) or not (random | {"X", "Y"}).isdisjoint(name.depends)
        is_chancy = (is_open or is_suggested) and OF_CONSTANTS.isdisjoint(name.words)
        found |= {key} if is_chancy or (not OF_DATA.isdisjoint(name.words) and "number" not in name.words) else set()
    return frozenset(found)
