"""What a description in words says of its subjects: their sorts, ranges, shapes and laws."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from ...syntax import Syntax, bracket, call, compare
from ..syntax.formulas import NOTHING
from ..syntax.names import is_symbol, mentions, name_of
from ..syntax.signs import COMPLEX, MATRIX, SET, UNNORMALISED, VECTOR, WILD, label
from . import arrays, finite
from .clauses import Said
from .subjects import Subject, for_integers, notation_of, numeral, relate, signed, square, symbol
from .vocabulary import INDEX_LETTERS, SHARES

KINDS = {"vector": VECTOR, "matrix": MATRIX, "complex": COMPLEX, "set": SET, "unnormalised": UNNORMALISED, WILD: WILD}
_SIGNS = {"positive": "gt", "negative": "lt", "nonnegative": "ge", "nonpositive": "le", "nonzero": "ne"}
_LAWS = {
    "normal": ("mean", "variance"),
    "bernoulli": ("parameter",),
    "poisson": ("parameter",),
    "exponential": ("parameter",),
}
_OF_MASSES = ("alphabet", "mass functions", "past")
_DEPENDENT = frozenset(("dependent", "correlated", "jointly"))
_MOMENTS = {"mean": "E", "variance": "Var", "second": "E"}
SHAPES = ("convex", "concave", "increasing")
OF_FUNCTIONS = (*SHAPES, "decreasing", "lipschitz", "convex_function", *arrays.MODULI)


@dataclass
class Description:
    """What a noun phrase or a predicate says, before it is said of anything."""

    certain: set[str] = field(default_factory=set)
    likely: set[str] = field(default_factory=set)
    values: dict[str, Syntax] = field(default_factory=dict)  # by attribute, such as the mean
    relations: list[tuple[str, Syntax]] = field(default_factory=list)  # "at most 1"
    masses: list[tuple[Syntax, Syntax]] = field(default_factory=list)  # values, with their probabilities
    words: list[str] = field(default_factory=list)
    others: Said = field(default_factory=Said)  # about the names that it brings in
    mentioned: set[str] = field(default_factory=set)
    is_plural: bool = False
    is_singular: bool = False
    has_noun: bool = False
    has_object: bool = False  # another noun has come since its own
    is_known: bool = False  # its noun is in the vocabulary

    def of(self, subjects: Sequence[Subject]) -> Said:
        said = Said(has_object=self.has_object)
        said.add(self.others)
        if "mass functions" in self.values:
            finite.describe_owners(said, subjects, self.certain, self.values["mass functions"])
        if "alphabet" in self.values:
            finite.describe_alphabets(said, subjects, self.certain, self.values)
        for subject in subjects:
            self._beyond_finite(said, subject)._describe(said, subject)
        if subjects[1:] and self.certain & {"independent", "iid"} and any(each.is_family for each in subjects):
            said.vague.update(each.key for each in subjects)  # of each other too
        elif subjects and not subjects[0].is_family and self.certain & {"independent", "iid", "markov"}:
            said.statements += self._jointly(said, [each.written for each in subjects])
        return said

    def _beyond_finite(self, said: Said, subject: Subject) -> Description:
        """States what it says of finite sets, mass functions and martingales, and returns the rest."""
        certain, values = self.certain, {key: each for key, each in self.values.items() if key not in _OF_MASSES}
        is_bare = bool(self.words) and not (self.values or self.relations or self.has_object or subject.is_family)
        if is_bare and name_of(subject.written) and finite.describe_set(said, subject, self.words):
            said.kinds[label(subject.written)] = SET
            return Description(words=self.words)
        if "past" in self.values and name_of(subject.written) and not subject.is_family and "function" not in certain:
            said.statements.append(call("known", subject.written.place, subject.written, self.values["past"]))
        if "uniform" in certain and not subject.is_family and name_of(subject.written):
            finite.describe_uniform(said, subject, values.get("on", NOTHING))
        if certain.isdisjoint(("masses", "distribution", "martingale")) and values == self.values:
            return self
        if "martingale" in certain:
            if "filtration" in values:
                finite.describe_martingale(said, subject, certain, values["filtration"])
            return Description({"vague"}, words=self.words)
        stated = {"uniform"} if "alphabet" in self.values and "random" in certain else set[str]()
        if not certain.isdisjoint(("masses", "distribution")):
            stated = finite.describe_masses(said, subject, certain, self.values)
            values = {key: each for key, each in values.items() if key != "on" or "masses" not in certain & stated}
        rest = certain - stated
        rest |= {"vague"} if rest & {"masses", "supported"} else set()
        words = [each for each in self.words if not subject.is_family or each not in SHARES]
        return replace(
            self, certain=rest, values=values, words=words, has_noun=self.has_noun and "masses" not in certain
        )

    def _jointly(self, said: Said, members: list[Syntax]) -> Iterator[Syntax]:
        place = members[0].place
        if "markov" in self.certain and len(members) > 2:
            yield call("markov", place, *members)
        elif "markov" not in self.certain and len(members) > 1:
            yield call("independent", place, *members)
            for first, second in pairwise(members) if "iid" in self.certain else ():
                yield compare(call("law", place, first), "eq", call("law", place, second))
        else:
            said.vague |= mentions(*members)

    def _describe(self, said: Said, subject: Subject) -> None:
        rest = arrays.Rest({*self.certain}, {**self.values}, [*self.relations])
        if arrays.describe(said, subject, rest, self.words):
            return replace(self, likely=set(), **rest._asdict())._describe(said, subject)
        written, key, certain = subject.written, subject.key, self.certain
        names = {key} if key else mentions(written)
        is_name = bool(name_of(written))
        said.words[key or notation_of(written)] = tuple(self.words)
        said.depends |= dict.fromkeys(names, frozenset(self.mentioned)) if self.mentioned else {}
        kinds = [kind for word, kind in KINDS.items() if word in certain]
        if kinds and is_name:
            said.kinds[label(subject.entry(written) if subject.is_family else written)] = kinds[-1]
        if certain & {"vague", "symmetric"} or set(kinds) - {VECTOR} or (key and not is_name and self.has_noun):
            said.vague |= names
        if not SHARES.isdisjoint(self.words):  # they may add up to 1
            said.vague |= names
        given = (*self.values.values(), *(value for _, value in self.relations))
        if subject.is_family and any(map(_is_indexed, given)):  # each member has its own
            said.statements += [call("random_sequence", written.place, subject.plain)] * ("random" in certain)
            said.vague |= names
            return
        if kinds and kinds != [WILD]:
            said.vague |= names if certain - {"vector", "real"} or self.values or self.relations else set()
            return
        if certain == {"event"} and is_name and not subject.is_family and not self.values:
            return said.statements.append(call("event", written.place, subject.plain))
        if "event" in certain:
            return said.vague.update(names)
        if certain & {"function", "distribution", *SHAPES, "decreasing"} and "sequence" not in certain:
            return self._of_function(said, subject, names)
        has_law = bool(self.masses or self.values.keys() - {"values", "on", "parameter", "total"})
        has_law |= bool(certain & {"uniform", "exponential"} and self.values)
        is_random = "random" in certain or (
            has_law and (key[:1].isupper() or not subject.is_family) and not certain & {"real", "integer"}
        )
        if is_random and is_name:
            sort = "random_sequence" if subject.is_family else "random"
            said.statements.append(call(sort, written.place, subject.plain))
        elif is_name and not subject.is_family and "sequence" not in certain:
            said.statements += [
                call(sort, written.place, subject.plain) for sort in ("integer", "real") if sort in certain
            ][:1]
            said.likely += [call("integer", written.place, subject.plain)] * ("integer" in self.likely)
        if "sequence" in certain and not subject.is_family:
            said.vague |= names
            return
        if "integer" in certain and (is_random or subject.is_family or not is_name):
            said.vague |= names
        said.statements += self._ranges(subject, certain)
        said.likely += self._ranges(subject, self.likely) if is_name or not key else []
        for relation, value in self.relations:
            if relation == "independent":  # of a constant it means something else
                said.statements += [call(relation, written.place, subject.plain, value)] * (is_random and is_name)
                said.vague |= set() if is_random and is_name and not subject.is_family else names
            elif relation == "alike":
                laws = (call("law", written.place, each) for each in (written, value))
                said.statements += [] if subject.is_family else [compare(next(laws), "eq", next(laws))]
            else:
                relate(said, subject, compare(written, relation, value))
        if "values" in self.values:
            relate(said, subject, compare(written, "in", self.values["values"]))
        if subject.is_family:
            self._of_family(said, subject, names)
        if is_random:
            self._of_random(said, subject, names)
        elif self.values.keys() - {"values", *["total"] * subject.is_family} or certain & {"uniform", "exponential"}:
            said.vague |= names

    def _of_family(self, said: Said, family: Subject, names: set[str]) -> None:
        """Its total, and that it rises or falls."""
        index, one, low, high = symbol("\\iota", family.written), numeral("1", family.written), family.low, family.high
        if "total" in self.values and low and high:
            whole = call("sum", index.place, family.entry(index), bracket(index, low, high))
            said.statements.append(compare(whole, "eq", self.values["total"]))
        elif "total" in self.values or self.certain & {"convex", "concave"}:
            said.vague |= names
        for word, relation in (("increasing", "le"), ("decreasing", "ge")):
            if word in self.certain:
                limits = [compare(low or one, "le", index), *([compare(index, "lt", high)] if high else [])]
                step = compare(family.entry(index), relation, family.entry(signed("++", index, one)))
                said.statements.append(for_integers(index, limits, step))
                said.vague |= set() if low else names

    def _ranges(self, subject: Subject, properties: set[str]) -> list[Syntax]:
        zero, one = numeral("0", subject.written), numeral("1", subject.written)
        limits = [(relation, zero) for word, relation in _SIGNS.items() if word in properties]
        limits = [("ge", one)] if {"integer", "positive"} <= properties or "count" in properties else limits
        limits += [("gt", zero), ("lt", one)] * ("fraction" in properties)
        limits += [("ge", zero), ("le", one)] * ("unit" in properties)
        return [subject.each(lambda member: compare(member, *limit)) for limit in limits]  # noqa: B023

    def _of_function(self, said: Said, subject: Subject, names: set[str]) -> None:
        place, certain = subject.written.place, self.certain
        is_plain = bool(name_of(subject.written)) and not subject.is_family
        stated = certain & {*SHAPES, "decreasing", "distribution"} if is_plain and "random" not in certain else set()
        said.statements += [call(word, place, subject.plain) for word in sorted(stated)]
        if is_plain and "lipschitz" in self.values:
            said.statements.append(call("lipschitz", place, subject.plain, self.values["lipschitz"]))
        said.statements += [call("function", place, subject.plain)] * ("decreasing" in stated)
        said.domains |= {subject.key: self.values["on"]} if "on" in self.values else {}
        rest = certain - stated - {"function", "real"} or self.values.keys() - {"on", "lipschitz"} or self.relations
        said.vague |= names if rest or not is_plain else set()

    def _of_random(self, said: Said, subject: Subject, names: set[str]) -> None:
        certain, values, place = self.certain, dict(self.values), subject.written.place
        zero, one = numeral("0", subject.written), numeral("1", subject.written)
        values.pop("values", None)
        if "deviation" in values:
            values["variance"] = square(values.pop("deviation"))
        values |= {"mean": zero} if certain & {"centred", "standard"} else {}
        values |= {"variance": one} if "standard" in certain else {}
        claims: list[Callable[[Syntax], Syntax]] = []
        law = "normal" if "standard" in certain else next((each for each in _LAWS if each in certain), "")
        if law in ("bernoulli", "poisson") and "mean" in values:
            values.setdefault("parameter", values.pop("mean"))
        interval = values.get("on", NOTHING)
        if law and all(each in values for each in _LAWS[law]):
            parameters = [values.pop(each) for each in _LAWS[law]]
            claims.append(lambda member: call(law, place, member, *parameters))
        elif "uniform" in certain and interval.text in ("[],", "(),", "[),", "(],"):
            claims.append(lambda member: call("uniform", place, member, *interval.parts))
            del values["on"]
        elif "uniform" in certain and interval.text.rstrip(",") == "{}" and _are_distinct(interval.parts):
            share = Syntax("frac", (one, numeral(str(len(interval.parts)), one)), "", place)
            self.masses = [(each, share) for each in values.pop("on").parts]
        elif "law" in values:
            given = values.pop("law")
            claims.append(lambda member: compare(member, "~", given))
        elif (law and law != "bernoulli") or certain & {"uniform", "exponential"}:
            said.vague |= names
        has_law = bool(claims) or "rademacher" in certain
        masses, minus, half = self.masses, signed("-", one), Syntax("frac", (one, numeral("2", one)), "", place)
        masses = [(one, half), (minus, half)] if "rademacher" in certain else masses
        points = [value for value, _ in masses] if _is_whole(masses) else []
        points = points or [one, minus] * ("sign" in certain) or [zero, one] * (law == "bernoulli" and not has_law)
        if points:
            claims.append(lambda member: Syntax("or", tuple(compare(member, "eq", each) for each in points), "", place))
        if (masses and not _is_whole(masses)) or "subgaussian" in certain or ("sign" in certain and not masses):
            said.vague |= names
        claims += [partial(_has_mass, value, mass) for value, mass in masses]
        claims += [partial(_has_moment, word, values.pop(word)) for word in _MOMENTS if word in values]
        if "proxy" in values:
            proxy = values.pop("proxy")
            claims.append(lambda member: call("subgaussian", place, member, proxy))
        said.vague |= names if values else set()
        is_iid = "iid" in certain or ("independent" in certain and has_law)
        is_counted = subject.high is not None and subject.low is not None and subject.low.text == "1"
        if subject.is_family and is_iid and is_counted and subject.high:
            said.statements.append(call("iid", place, subject.plain, subject.high))
            claims = [partial(call, "rademacher", place)] if "rademacher" in certain and len(claims) == 3 else claims
            said.statements += [claim(subject.entry(one)) for claim in claims]
            return
        said.statements += [subject.each(claim) for claim in claims]
        if subject.is_family and certain & {"independent", "iid", "markov"}:
            if is_counted and subject.high and not certain & {"iid", "markov"}:
                said.statements.append(_each_independent_of_those_before(subject, subject.high))
            else:
                said.vague |= names
        elif subject.is_family and (has_law or masses or law) and _DEPENDENT.isdisjoint(self.words):
            # Authors leave "independent" out of a list with one named law, so a witness must not tie its members.
            if is_counted and subject.high:
                said.likely.append(_each_independent_of_those_before(subject, subject.high))
            else:
                said.vague |= names


def _are_distinct(values: Sequence[Syntax]) -> bool:
    try:
        return not mentions(*values) and len({rational_value(each, 0) for each in values}) == len(values) > 1
    except (ValueError, ZeroDivisionError):
        return False


def _is_indexed(value: Syntax) -> bool:
    return any(part.kind == "script" and mentions(part.parts[1]) & INDEX_LETTERS for part in value.walk())


def _has_mass(value: Syntax, mass: Syntax, member: Syntax) -> Syntax:
    return compare(call("Pr", member.place, compare(member, "eq", value)), "eq", mass)


def _has_moment(word: str, value: Syntax, member: Syntax) -> Syntax:
    return compare(call(_MOMENTS[word], member.place, square(member) if word == "second" else member), "eq", value)


def _each_independent_of_those_before(family: Subject, size: Syntax) -> Syntax:
    index, one = symbol("j" if "i" in mentions(size) else "i", size), numeral("1", size)
    before = call("slice", size.place, family.plain, one, signed("+-", index, one))
    limits = [compare(numeral("2", size), "le", index), compare(index, "le", size)]
    return for_integers(index, limits, call("independent", size.place, family.entry(index), before))


def _is_whole(masses: Sequence[tuple[Syntax, Syntax]]) -> bool:
    """Whether the probabilities of distinct values add up to 1, as polynomials."""
    if len({value for value, _ in masses}) < max(len(masses), 2):
        return False
    try:
        return all(
            abs(sum(rational_value(mass, seed) for _, mass in masses) - 1) < 1e-12 for seed in (0.137, 0.291, 0.613)
        )
    except (ValueError, ZeroDivisionError):
        return False


def rational_value(written: Syntax, seed: float) -> float:
    """Of a rational expression, at a point that the seed picks."""
    part = written.bare
    if part.kind == "num" or name_of(part):
        return float(part.text) if part.kind == "num" else sum(map(ord, name_of(part))) * seed % 1
    if part.kind == "sum":
        return sum(
            rational_value(term, seed) * (-1) ** (sign == "-") for sign, term in zip(part.text, part.parts, strict=True)
        )
    if part.kind == "frac":
        return rational_value(part.parts[0], seed) / rational_value(part.parts[1], seed)
    if part.kind != "run":
        raise ValueError(part.kind)
    total, exponent = 1.0, 1
    for factor in part.parts:
        exponent = -1 if is_symbol(factor, "/") else exponent
        total *= 1 if is_symbol(factor, "/") else rational_value(factor, seed) ** exponent
    return total
