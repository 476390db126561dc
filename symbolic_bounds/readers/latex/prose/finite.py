"""What words say of finite sets, mass functions and martingales. `elaborate/finite/` takes in the marks made here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...syntax import Syntax, bracket, call, compare
from ..syntax.formulas import NOTHING
from ..syntax.masses import is_variable
from ..syntax.names import name_of, run_of, scripts
from .clauses import Said
from .subjects import Subject, for_integers, listing, numeral, signed, symbol
from .vocabulary import words

SET_NOUNS = ("set", "alphabet", "class", "space", "domain")
SET_ADJECTIVES = words(
    "finite nonempty fixed given arbitrary common same input output source hypothesis function concept model state "
    "action sample label outcome"
)


def describe_set(said: Said, subject: Subject, texts: Sequence[str]) -> bool:
    """ "a finite hypothesis class". A mere set may be empty."""
    noun = texts[-1].removesuffix("es" if texts[-1] == "classes" else "" if texts[-1] == "class" else "s")
    if "finite" not in texts or noun not in SET_NOUNS or not SET_ADJECTIVES.issuperset(texts[:-1]):
        return False
    marks = ["listed", *["inhabited"] * (noun != "set" or "nonempty" in texts)]
    said.statements += [call(mark, subject.written.place, subject.written) for mark in marks]
    return True


def _alphabet(values: Mapping[str, Syntax], position: int, count: int) -> Syntax | None:
    """The subject's own, of "on finite alphabets $A$ and $B$"; NOTHING if it has no name, None if that is unclear."""
    where = values.get("alphabet", NOTHING)
    listed = where.parts if where.is_tuple else (where,) * count
    found = listed[position] if len(listed) == count else None
    return found if found is NOTHING or (found is not None and name_of(found)) else None


def describe_alphabets(
    said: Said, subjects: Sequence[Subject], certain: set[str], values: Mapping[str, Syntax]
) -> None:
    """The set on which each subject, a random variable or a law, lives."""
    for position, subject in enumerate(subjects):
        place, where = subject.written.place, _alphabet(values, position, len(subjects))
        is_law, is_plain = not certain.isdisjoint(("masses", "distribution")), not subject.is_family
        is_letter = is_plain and is_variable(subject.written)
        if where is None or not (is_law or "random" in certain) or ("uniform" in certain and not is_letter):
            said.vague.add(subject.key)
            continue
        if where is NOTHING:
            said.statements += [call("small", place, subject.plain)] * is_plain
            said.vague |= {subject.key} if "uniform" in certain else set()
            continue
        said.statements += [call(mark, place, where) for mark in ("listed", "inhabited")]
        said.words.setdefault(name_of(where), ("finite", "set"))
        if not is_plain:
            said.statements.append(subject.each(lambda member: compare(member, "in", where)))  # noqa: B023
        else:
            mark = "masses" if is_law else "uniformly" if "uniform" in certain else "valued"
            said.statements.append(call(mark, place, subject.plain, where))


def describe_masses(said: Said, subject: Subject, certain: set[str], values: Mapping[str, Syntax]) -> set[str]:
    """A mass function, or the probabilities `p_1, \\dots, p_n`. Returns the properties that it has stated."""
    place, is_positive = subject.written.place, not certain.isdisjoint(("positive", "supported"))
    zero, index = numeral("0", subject.written), symbol("\\iota", subject.written)
    if subject.is_family and "masses" in certain and subject.low and subject.high and "on" not in values:
        total = call("sum", place, subject.entry(index), bracket(index, subject.low, subject.high))
        said.statements.append(subject.each(lambda member: compare(member, "gt" if is_positive else "ge", zero)))
        said.statements.append(compare(total, "eq", numeral("1", zero)))
        return {"masses", "positive", "supported"}
    where = values.get("on", NOTHING)
    if subject.is_family or not subject.key or (where is not NOTHING and not name_of(where)):
        return set()
    if "masses" in certain and values.get("alphabet", NOTHING) is NOTHING:
        said.statements.append(call("masses", place, subject.plain, *[where] * (where is not NOTHING)))
    elif where is not NOTHING:
        said.statements.append(call("lives", place, subject.plain, where))
    said.statements += [call("supported", place, subject.plain)] * is_positive
    return {"masses", "positive", "supported"}


def describe_martingale(said: Said, subject: Subject, certain: set[str], filtration: Syntax) -> None:
    """Its mean given the past, at each index that surely has a past."""
    listed = listing(filtration)
    if not subject.is_family or not subject.low or not listed or [each.is_family for each in listed.subjects] != [True]:
        return
    (past,), place = listed.subjects, filtration.place
    index, one = symbol("\\iota", filtration), numeral("1", filtration)
    before, is_difference = signed("+-", index, one), "differences" in certain
    is_before = is_difference and past.low is not None and (past.low.text, subject.low.text) == ("0", "1")
    if not is_before and past.low not in (None, subject.low):
        return
    brackets = Syntax("bracket", (subject.entry(index), past.entry(before)), "[]|", place)
    mean = run_of([symbol("\\mathbb{E}", filtration), brackets])
    relation = "le" if "supermartingale" in certain else "ge" if "submartingale" in certain else "eq"
    limits = [compare(subject.low, "le" if is_before else "lt", index)]
    limits += [compare(index, "le", subject.high)] if subject.high else []
    claim = compare(mean, relation, numeral("0", one) if is_difference else subject.entry(before))
    said.statements += [call("random_sequence", place, each.plain) for each in (subject, past)]
    said.statements.append(for_integers(index, limits, claim))
    whole = run_of([symbol("\\mathbb{E}", filtration), bracket(subject.entry(index), ends="[]")])
    every = [compare(subject.low, "le", index), *limits[1:]]
    said.statements.append(for_integers(index, every, call("finite", place, whole)))
    said.statements.append(call("known", place, subject.entry(index), past.entry(index)))
    said.vague |= {subject.key, past.key}  # that the past grows is not stated


def describe_owners(said: Said, subjects: Sequence[Subject], certain: set[str], functions: Syntax) -> None:
    """ "$X$ and $Y$ have mass functions $p$ and $q$". A law is tied to its own only in a divergence."""
    is_paired = len(functions.parts) == len(subjects) and "distribution" not in certain
    for subject, function in zip(subjects, functions.parts * len(subjects), strict=False):
        if is_paired and is_variable(subject.written) and not subject.is_family:
            said.statements += [call("random", function.place, subject.plain), compare(subject.plain, "~", function)]
        else:
            said.statements += [call("owns", function.place, subject.written, function)] * (
                len(functions.parts) == len(subjects)
            )
            said.vague.add(subject.key)


def describe_uniform(said: Said, subject: Subject, where: Syntax) -> None:
    """On a named set, `[n]`, `\\{1, \\dots, n\\}` or `\\{0, 1\\}^n`. Of the last three only the size is stated."""
    base, below, above = scripts(where)
    texts = [each.text for each in base.parts]
    if name_of(where) or where.text == "[]":
        size = where
    elif where.text[:2] == "{}" and texts[:-1] in (["1", "\\dots"], ["1", "2", "\\dots"]):
        size = bracket(where.parts[-1], ends="[]")
    elif base.text == "{}," and texts == ["0", "1"] and below is NOTHING and name_of(above):
        size = bracket(Syntax("script", (numeral("2", where), NOTHING, above), "", where.place), ends="[]")
    else:
        return
    said.statements += [call("uniformly", where.place, subject.plain, size)] * is_variable(subject.written)
