"""The formulas that a result's message quotes in plain notation, as terms again, so that they can be typeset."""

import re
from collections.abc import Callable

from ...language.definitions import expand
from ...language.errors import InputError, Place
from ...language.plain import to_plain
from ...language.sorts import OUTCOME
from ...language.statements import Step
from ...language.terms import OMEGA
from ...readers.building import Builder
from ...readers.plain_grammar import parse_plain
from ...readers.scope import Scope
from .prose import Code, Part, Prose
from .refolding import Refolder
from .statements import parts_of

_CLAUSES = tuple(
    map(
        re.compile,
        (
            r"(?P<rule>\S+) needs (?P<formula>.+), which (fails|was not shown).*",
            r"(a side of )?(?P<formula>.+) is undefined(:.*)?",
            r"it holds if (?P<formula>.+)",
        ),
    )
)
_BETWEEN_CLAUSES = re.compile(r"(; (?=\S+ needs |it holds |the step itself |proved by ))")


def _recovered(text: str, step: Step) -> Part:
    """A reading is accepted only when it prints as the same text."""
    written = [step.claim, *step.hypotheses]
    for part in parts_of(written):
        if not part.loose and to_plain(part) == text:
            return part
    variables = step.as_fact().variables
    names = {name.name: name(OMEGA) if name.sort.parts[:1] == (OUTCOME,) else name for name in variables}
    try:
        term = Builder(Scope({**names})).term(parse_plain(text, Place()))
    except (InputError, RecursionError):
        return Code(text)
    return Refolder(written)(expand(term)) if to_plain(term) == text else Code(text)


def quoted(message: str, step: Step, named: Callable[[str], Part]) -> Prose:
    """`named` says how to speak of a fact or a result."""
    prose: Prose = []
    for clause in _BETWEEN_CLAUSES.split(message):
        found = next(filter(None, (pattern.fullmatch(clause) for pattern in _CLAUSES)), None)
        if found is None:
            prose.append(clause)
            continue
        rule = found.groupdict().get("rule", "")
        formula = _recovered(found["formula"], step)
        prose += [named(rule) if rule else "", clause[len(rule) : found.start("formula")], formula]
        prose.append(clause[found.end("formula") :])
    return [part for part in prose if part != ""]
