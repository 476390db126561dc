"""The readings of an ambiguous relation, and which of them the document leaves open. No step's truth has a say."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice, product

from ....language.errors import InputError
from ....language.statements import Step
from .reading import Ambiguity

MAX_READINGS = 8
_MAX_AMBIGUITIES = 32


class Standing(IntEnum):
    OPEN = 0  # the verdict is about all of these
    UNUSUAL = 1  # it proves nothing, but a step that holds in it is not refuted
    EXCLUDED = 2  # at most it explains a slip


@dataclass(frozen=True)
class Variant:
    """One reading of a relation."""

    step: Step
    choices: tuple[str, ...] = ()
    standing: Standing = Standing.OPEN
    implies: frozenset[int] = frozenset()  # the positions of the variants that are special cases of it


def variants_of(met: Mapping[str, Ambiguity], under: Callable[[dict[str, int]], Step]) -> tuple[list[Variant], bool]:
    """A variant for each combination of the choices that change the step, and whether those are all that count."""
    if len(met) > _MAX_AMBIGUITIES:
        raise InputError("it has too many readings to try: add brackets")
    first = under({})
    real = {
        text: each for text, each in met.items() if any(under({text: n}) != first for n in range(1, len(each.readings)))
    }
    wanted: dict[tuple[int, ...], Standing] = {}
    is_complete = True
    for standing in Standing:
        combinations = list(islice(product(*(_choices(each, standing) for each in real.values())), MAX_READINGS + 1))
        if standing == Standing.OPEN and len(combinations) > MAX_READINGS:
            raise InputError("it has too many readings to try: add brackets")
        if standing == Standing.OPEN:
            general = {
                each: tuple(n * (not how.is_first_general) for n, how in zip(each, real.values(), strict=True))
                for each in combinations
            }
        is_complete &= len(combinations) <= MAX_READINGS or standing == Standing.EXCLUDED
        wanted = dict.fromkeys(combinations[:MAX_READINGS], standing) | wanted
    wanted = dict.fromkeys(general.values(), Standing.UNUSUAL) | wanted
    steps = {each: under(dict(zip(real, each, strict=True))) for each in sorted(wanted)}
    order = list(dict.fromkeys(steps.values()))
    variants: dict[Step, Variant] = {}
    for combination, step in steps.items():
        named = tuple(each.readings[n] for each, n in zip(real.values(), combination, strict=True))
        known = variants.setdefault(step, Variant(step, named, wanted[combination]))
        cases = {order.index(steps[case]) for case, whole in general.items() if whole == combination}
        variants[step] = replace(
            known, standing=min(known.standing, wanted[combination]), implies=known.implies | cases
        )
    return list(variants.values()), is_complete


def _choices(ambiguity: Ambiguity, standing: Standing) -> range:
    """Its readings that have this standing or a better one."""
    usual = ambiguity.usual
    if usual is None or standing >= (Standing.EXCLUDED if ambiguity.is_certain else Standing.UNUSUAL):
        return range(len(ambiguity.readings))
    return range(usual, usual + 1)
