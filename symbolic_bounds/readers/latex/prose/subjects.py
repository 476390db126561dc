"""An inline formula as the subjects of a sentence: names, lists and families, with what it says of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ....language.errors import InputError
from ...linear_forms import SHAPES
from ...syntax import Syntax, call, compare, name
from ..syntax.formulas import NOTHING
from ..syntax.hypotheses import as_hypotheses, definition_pattern, map_sort
from ..syntax.names import factors, free_names, is_symbol, items, mentions, name_of, scripts, without
from ..syntax.signs import VECTOR, of_members
from .clauses import Said

_LAW_NAMES = ("N_cal", "N", "Normal", "Ber", "Bern", "Bernoulli", "Unif", "Uniform", "Poi", "Pois", "Poisson")


def numeral(text: str, beside: Syntax) -> Syntax:
    return Syntax("num", (), text, beside.place)


def symbol(text: str, beside: Syntax) -> Syntax:
    return Syntax("symbol", (), text, beside.place)


def signed(signs: str, *terms: Syntax) -> Syntax:
    return Syntax("sum", terms, signs, terms[0].place)


def square(value: Syntax) -> Syntax:
    return Syntax("pow", (value, numeral("2", value)), "", value.place)


def for_integers(index: Syntax, conditions: Sequence[Syntax], claim: Syntax) -> Syntax:
    typed = Syntax("colon", (name(name_of(index), index.place), name("integer", index.place)), "", index.place)
    return call("forall", claim.place, typed, *conditions, claim)


@dataclass(frozen=True)
class Subject:
    """A name or another term, or the family `a_1, \\dots, a_n`, whose `written` is `a`."""

    written: Syntax
    is_family: bool = False
    low: Syntax | None = None
    high: Syntax | None = None

    @property
    def key(self) -> str:
        """Empty for a term that is no name. `f(x)` is about `f`, and `\\sigma^2` about `\\sigma`."""
        head = factors(self.written)[0] if len(factors(self.written)) == 2 else self.written
        is_call = head is not self.written and factors(self.written)[1].kind == "bracket"
        return name_of(head if is_call else self.written)

    @property
    def plain(self) -> Syntax:
        return name(self.key, self.written.place)

    def entry(self, index: Syntax) -> Syntax:
        base, _, above = scripts(self.written)
        primes = self.written.text if self.written.kind == "script" else ""
        return Syntax("script", (base, index, above), primes, base.place)

    def each(self, claim: Callable[[Syntax], Syntax]) -> Syntax:
        if not self.is_family:
            return claim(self.written)
        taken = mentions(claim(self.written), self.low or NOTHING, self.high or NOTHING)
        index = symbol(next((each for each in "ijkl" if each not in taken), "\\iota"), self.written)
        if (claim(self.entry(index))).callee in SHAPES:  # a declaration is of the whole family
            return claim(self.entry(index))
        limits = [compare(low, "le", high) for low, high in ((self.low, index), (index, self.high)) if low and high]
        return for_integers(index, limits, claim(self.entry(index)))


def _family(listed: Sequence[Syntax]) -> Subject | None:
    """`a_1, \\dots, a_n`, `a_1, a_2, \\dots`, `(a_i)_{i=1}^n` or `(a_n)_{n \\ge 0}`."""
    base, below, above = scripts(listed[0])
    if len(listed) == 1 and base.kind == "bracket" and base.text in ("()", "{}") and base.parts[0].kind == "script":
        member = base.parts[0]
        if not name_of(member) or not name_of(member.parts[1]):
            return None
        is_from = below.text in ("eq", "ge") and below.parts[0] == member.parts[1]
        high = None if above is NOTHING or is_symbol(above, "\\infty") else above
        stem = without(member, below=True)
        return Subject(stem, True, below.parts[1], high) if is_from else Subject(stem, True)
    members = [each for each in listed if not is_symbol(each, "\\dots")]
    if len(members) != len(listed) - 1 or not all(
        name_of(each) and scripts(each)[1] is not NOTHING for each in members
    ):
        return None
    if not members or len({name_of(without(each, below=True)) for each in members}) > 1 or members[0] is not listed[0]:
        return None
    indices = [each.parts[1] for each in members]
    closed = members[-1] is listed[-1]
    steps = pairwise(indices[: len(indices) - closed])
    if not all(a.text.isdecimal() and b.text == str(int(a.text[:9]) + 1) for a, b in steps):
        return None
    return Subject(without(members[0], below=True), True, indices[0], indices[-1] if closed else None)


@dataclass
class Listing:
    """An inline formula as subjects, with what it says of them by itself."""

    subjects: list[Subject] = field(default_factory=list)
    said: Said = field(default_factory=Said)
    is_relation: bool = False
    is_subset: bool = False  # of a space of vectors
    law: Syntax | None = None  # of each member of a family
    formula: Syntax | None = None  # if it is one formula, in a noun phrase


def listing(formula: Syntax) -> Listing | None:
    """None if it is a relation that no hypothesis can state."""
    listed, last = list(items(formula)), items(formula)[-1]
    bare = [*listed[:-1], last.parts[0] if last.kind == "compare" else last]
    if family := _family(bare):
        found = Listing([family], Said([family.key]), last.kind == "compare")
        found.said.ranges = {family.key: (family.low, family.high)} if family.low else {}
        if family.high is not None and name_of(family.high):
            found.said.statements += [call("integer", formula.place, name(name_of(family.high), formula.place))]
        if family.high is not None and family.low is not None and mentions(family.high):
            found.said.statements.append(compare(family.high, "ge", family.low))
        if last.text == "~":
            found.law = last.parts[1]
        elif found.is_relation:
            relate(found.said, family, last)
        return found
    if last.kind == "colon" and all(map(name_of, (*listed[:-1], last.parts[0]))) and last.parts[1].text == "\\to":
        subjects = [Subject(each) for each in (*listed[:-1], last.parts[0])]
        return Listing(subjects, _mapping(subjects, *last.parts[1].parts[:2]))
    if (
        last.text in ("\\subset", "\\subseteq")
        and name_of(bare[0])
        and of_members(last.parts[1]) == VECTOR
        and not bare[1:]
    ):
        return Listing([Subject(bare[0])], Said([name_of(bare[0])], vague={name_of(bare[0])}), is_subset=True)
    if independent := _perpendicular(formula):
        return independent
    listed = list(formula.parts) if formula.is_tuple and formula.parts and all(map(name_of, formula.parts)) else listed
    if all(part.kind not in ("compare", "and", "or", "not", "implies", "iff", "colon", "other") for part in listed):
        subjects = [Subject(part) for part in listed]
        return Listing(subjects, Said([each.key for each in subjects if each.key]))
    if formula.kind == "compare" and set(formula.text.split()) in ({"\\to"}, {"\\leftrightarrow"}):
        is_chain = len(formula.parts) > 2 and all(key[0].isupper() for key in free_names(formula))
        plain = [
            name(name_of(part), part.place) for part in formula.parts if name_of(part) and "_" not in name_of(part)
        ]
        chain = Said([each.text for each in plain], [call("random", each.place, each) for each in plain])
        chain.statements.append(call("markov", formula.place, *formula.parts))
        return Listing([Subject(part) for part in formula.parts], chain, True) if is_chain else None
    try:
        statements, relations = list(as_hypotheses(formula)), formula.text.split()
    except InputError:
        return None
    likely: list[Syntax] = []
    if (
        formula.kind == "compare"
        and relations[1:]
        and relations[0] in ("eq", ":=")
        and definition_pattern(formula.parts[0])[0] is not NOTHING
    ):
        rest = Syntax("compare", (formula.parts[0], *formula.parts[2:]), " ".join(relations[1:]), formula.place)
        statements = [compare(formula.parts[0], relations[0], formula.parts[1])]
        (likely if "eq" in relations[1:] else statements).append(rest)
    if not all(map(_is_statement, statements)):
        return None
    written = list({name_of(each): each for each in map(subject_of, statements) if each is not None}.values())
    subjects = [Subject(each) for each in written] or [Subject(listed[0].parts[0])] * (listed[0].kind == "compare")
    return Listing(subjects, Said([each.key for each in subjects if each.key and written], statements, likely), True)


def _perpendicular(formula: Syntax) -> Listing | None:
    """`X \\perp Y`. Of other letters it may say that they are orthogonal."""
    members = [part for part in factors(formula) if not is_symbol(part, "\\perp")]
    keys = [name_of(each) for each in members]
    if len(members) != 2 or members[0] is not formula.parts[0] or members[1] is not formula.parts[-1]:
        return None
    if len(formula.parts) == 2 or not all(key in tuple("WXYZ") for key in keys):
        return None
    sorts = [call("random", formula.place, name(key, formula.place)) for key in keys]
    return Listing([*map(Subject, members)], Said(keys, [*sorts, call("independent", formula.place, *members)]), True)


def _is_statement(part: Syntax) -> bool:
    if part.kind == "compare":
        return part.text == ":=" or ("\\" not in part.text and ":" not in part.text)
    return part.kind in ("call", "or", "implies")


def subject_of(statement: Syntax) -> Syntax | None:
    """The x of `0 < x < 1`, `x = ...`, `x(t) = ...` or `integer(x)`."""
    if statement.kind in ("call", "or"):
        first = statement.parts[statement.kind == "call"]
        return first if name_of(first) else subject_of(first) if first.kind == "compare" else None
    sides = statement.parts if statement.kind == "compare" else ()
    if statement.text in ("eq", ":=") and definition_pattern(sides[0])[0] is not NOTHING:
        return definition_pattern(sides[0])[0]
    candidates = (*sides[1:-1], *sides[:1], *(sides[1:] if sides and not mentions(sides[0]) else ()))
    return next((side for side in candidates if name_of(side)), None)


def relate(said: Said, subject: Subject, relation: Syntax) -> None:
    """The relation, with the subject in place of its left side."""

    def parts(member: Syntax) -> list[Syntax]:
        return list(as_hypotheses(Syntax("compare", (member, *relation.parts[1:]), relation.text, relation.place)))

    for position, part in enumerate(parts(subject.written)):
        if not _is_statement(part) or (subject.is_family and part.callee == "integer"):
            said.vague.add(subject.key)
        elif not (subject.is_family and part.callee == "real"):
            said.statements.append(subject.each(lambda member: parts(member)[position]))  # noqa: B023


def _mapping(subjects: list[Subject], domain: Syntax, values: Syntax) -> Said:
    """`f : A \\to B`. Only a function between reals or vectors is declared."""
    said = Said([each.key for each in subjects], domains={each.key: domain for each in subjects})
    if is_symbol(domain, "\\mathbb{R}") and is_symbol(values, "\\mathbb{R}"):
        said.statements += [call("function", each.written.place, each.plain) for each in subjects]
    elif (sort := map_sort(domain, values)) and all(each.written.kind != "script" for each in subjects):
        said.statements += [Syntax("colon", (each.plain, sort), "", each.written.place) for each in subjects]
    else:
        said.vague.update(said.subjects)
    return said


def notation_of(written: Syntax) -> str:
    """What a text redefines when it describes `*`, `[x]` or `\\theta^1`."""
    base, _, above = scripts(written)
    if name_of(base) and (above.text in ("0", "1") or name_of(above)):
        return name_of(base) + "^"
    signs = [part.text for part in factors(written) if is_symbol(part, "*")]
    return signs[0] if signs else written.text if written.kind == "bracket" else ""


def is_named_law(formula: Syntax) -> bool:
    parts = factors(formula)
    return len(parts) == 2 and name_of(parts[0]) in _LAW_NAMES and parts[1].kind == "bracket"
