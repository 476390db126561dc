"""A fact quoted inside another proof, in letters that do not collide with that proof's."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...language.binding import substitute
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, Sort
from ...language.statements import Fact
from ...language.terms import OMEGA, Term, variable
from .prose import Prose, capitalised, sentence
from .statements import conditions, parts_of

_ARTICLE = re.compile(r"[aA] (?!(and|or|is|to)\b)\w")


def letters_in(terms: Iterable[Term]) -> set[str]:
    """Of the names, free or bound, and of the abbreviations."""
    parts = list(parts_of(terms))
    return {part.name for part in parts if part.op == "var"} | {part.data.name for part in parts if part.op == "named"}


def _spare(sort: Sort) -> list[str]:
    if sort.kind == "law":
        return ["P", "Q", "R", "nu", "mu", "rho"]
    if sort.kind != "function":
        return list("mkjlr") if sort == INTEGER else [*"uvwyxcrs", "tau", "xi", "theta"]
    if sort.result == PROPOSITION:
        return list("ABCDFG")
    return list("UVWYXT") if sort.domain == OUTCOME else [*"gh", "varphi", "psi", *"FG"]


def relettered(fact: Fact, values: Mapping[Term, Term], in_sight: set[str]) -> dict[Term, Term]:
    """For each of the fact's names: its value, if that is a name too; or else itself, or a letter that is free."""
    names = sorted(fact.variables - {OMEGA}, key=lambda name: name.name)
    own = {name: value for name in names if (value := values.get(name, name)).op == "var" and value.name == name.name}
    taken = in_sight | letters_in((*fact.given, fact.claim, *values.values()))
    colliding = in_sight | letters_in(values.values())
    letters: dict[Term, Term] = {}
    for name in names:
        value = values.get(name, name)
        is_letter = value.op == "var" or (value.op == "named" and len(value.args) == 1)
        if (
            is_letter
            and name.sort.is_numeric
            and value not in letters.values()
            and (value.op, value.sort) in (("var", name.sort), ("named", value.sort))
        ):
            letters[name] = value
        elif name not in own and name.name in colliding:
            primed = (name.name + "'" * count for count in range(1, len(taken) + 2))
            letters[name] = variable(
                next(free for free in (*_spare(name.sort), *primed) if free not in taken), name.sort
            )
            taken.add(letters[name].name)
        else:
            letters[name] = name
    return letters


def with_letters(fact: Fact, letters: Mapping[Term, Term]) -> Fact:
    return replace(
        fact, given=tuple(substitute(term, letters) for term in fact.given), claim=substitute(fact.claim, letters)
    )


def commented(text: str, letters: Mapping[Term, Term]) -> Prose:
    """A remark on a fact, with its letters set as mathematics and changed as the fact's were."""
    by_name = {name.name: letter for name, letter in letters.items()}
    text = sentence(text if text.split(" ")[0] in by_name and not _ARTICLE.match(text) else capitalised(text))
    prose: Prose = []
    for found in re.finditer(r"[\w'-]+|[^\w'-]+", text):
        is_letter = found[0] in by_name and len(found[0]) == 1 and not _ARTICLE.match(text, found.start())
        prose.append(by_name[found[0]] if is_letter else found[0])
    return prose


def quoted(fact: Fact) -> Prose:
    """Its claim with its hypotheses, to run in a sentence."""
    is_range = all(term.op in ("lt", "le", "gt", "ge", "ne") for term in fact.given)
    return [fact.claim, *([" for " if is_range else " whenever ", *conditions(fact.given)] if fact.given else [])]
