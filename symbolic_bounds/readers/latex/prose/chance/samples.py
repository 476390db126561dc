"""What words say of samples, bounded losses and sets of vectors. `elaborate/chance/samples.py` takes in the marks."""

from __future__ import annotations

from dataclasses import replace

from ....syntax import Syntax, bracket, call, compare, name
from ...syntax.formulas import NOTHING, unparse
from ...syntax.names import factors, is_symbol, name_of, scripts, without
from ...syntax.samples import Listed, defines_average, is_both_signs, listed, power_of_law
from ...syntax.signs import SET, label
from ..clauses import Said
from ..properties import Description
from ..subjects import Listing, Subject, numeral
from ..vocabulary import HARMLESS, INDEX_LETTERS, words
from .phrases import INTERVALS

_PLAIN = HARMLESS | words(
    "iid independent identically and sample samples training test ghost second fresh new data dataset set sequence "
    "copies copy examples observations points pairs draws random variables vector of labelled labeled rademacher"
)
_OF_SIGNS = words("independent iid uniform uniformly distributed random fair symmetric unbiased sign signs")
_LOSSES = HARMLESS | words("bounded uniformly loss function real real-valued class countable of functions family")


def _as_signs(found: Description) -> Description:
    """ "uniform signs" are Rademacher variables."""
    if "uniform" in found.certain and is_both_signs(found.values.get("values", NOTHING)):
        rest = {key: each for key, each in found.values.items() if key != "values"}
        return replace(found, certain=found.certain - {"uniform"} | {"random", "rademacher"}, values=rest)
    is_fair = not {"uniform", "uniformly", "fair", "symmetric", "unbiased"}.isdisjoint(found.words)
    if not (is_fair and found.words[-1] in ("sign", "signs") and _OF_SIGNS.issuperset(found.words)):
        return found
    how = {"iid", "independent"}.intersection(found.words)
    return replace(found, certain={"random", "rademacher", *how}, likely=set())


def _sample_in(listing: Listing) -> tuple[Listed, Syntax, Syntax] | None:
    """The entries, the name of the whole and the law of the whole. Those two may be NOTHING."""
    first, *others = listing.subjects
    if first.is_family:
        is_counted = not others and first.low is not None and first.low.text == "1" and first.high is not None
        return (Listed((first.written,), first.high or NOTHING), NOTHING, NOTHING) if is_counted else None
    if not listing.is_relation:
        found = listed([each.written for each in listing.subjects])
        return found and (found, NOTHING, NOTHING)
    named, *rest = listing.said.statements or [NOTHING]
    if others or named.text not in ("eq", ":=") or [each.text for each in rest] not in ([], ["~"]):
        return None
    found = listed(named.parts[1:]) if name_of(named.parts[0]) else None
    return found and (found, named.parts[0], rest[0].parts[1] if rest else NOTHING)


def _marks(stem: Syntax, values: dict[str, Syntax], found: Description) -> list[Syntax]:
    marks = [call("apart", stem.place, stem, other) for other in values.pop("apart", NOTHING).parts]
    is_unsaid = found.words[-2:] in (["independent", "copy"], ["iid", "copy"]) and not found.has_object
    if "copy" in values or "ghost" in found.words or is_unsaid:
        marks.append(call("ghost", stem.place, stem, *[values.pop("copy", NOTHING)][: "copy" in found.values]))
    return marks


def _of_sample(listing: Listing, found: Description) -> Said | None:
    if (sample := _sample_in(listing)) is None:
        return None
    (stems, size), whole, power = sample
    place, values, certain = size.place, dict(found.values), set(found.certain)
    certain |= {"iid", "independent"}.intersection(found.words) if _PLAIN.issuperset(found.words) else set()
    if power is not NOTHING:
        law, count = power_of_law(power) or (power, NOTHING)
        if count != size and (count is not NOTHING or "iid" not in certain):
            return None
        values["law"], certain = law, certain | {"iid"}
    marks, original = _marks(stems[0], values, found), values.pop("original", NOTHING)
    is_copied = any(each.callee == "ghost" for each in marks)
    is_iid = "iid" in certain or ("independent" in certain and ("law" in values or original is not NOTHING))
    is_native = listing.subjects[0].is_family and not marks and original is NOTHING and "count" not in values
    if is_native or values.pop("count", size) != size or not (is_iid or is_copied or "independent" in certain):
        return None
    families = [Subject(each, True, numeral("1", size), size) for each in stems]
    certain = certain - {"set", "sequence", "vector", "column"} | {"random", *["iid"] * is_iid}
    certain -= {"independent"} if is_copied and not is_iid else set()  # of its original, and not of each other
    certain -= {"vague"} if _PLAIN.issuperset(found.words) and not found.has_object else set()
    said = Said([name_of(each) for each in (whole, *stems) if each is not NOTHING])
    if listing.subjects[0].is_family:
        said.add(listing.said)
    else:
        said.ranges = {each.key: (numeral("1", size), size) for each in families}
        said.statements += [call("integer", place, name(name_of(size), place))] * bool(name_of(size))
        said.statements += [compare(size, "ge", numeral("1", size))] * (size.kind != "num")
    if whole is not NOTHING and whole not in stems:
        said.statements += [listing.said.statements[0], call("sample", place, whole, *stems)]
    if stems[1:]:
        laws = [values.pop("law")] if "law" in values else []
        said.statements += [call("paired", place, bracket(*stems), size)]
        said.statements += [call("drawn", place, stems[0], size, *laws)] * is_iid
        is_read = not (values or found.relations) and certain <= {"random", "iid", "independent"}
        said.vague |= set() if is_read and (is_iid or is_copied) else set(said.subjects)
    else:
        said.add(replace(found, certain=certain, likely=set(), values=values).of(families))
    said.words |= dict.fromkeys(said.subjects, ("random", "sample"))
    said.statements += marks
    if original is not NOTHING:
        members = original.parts if original.is_tuple else (original,)
        said.statements.append(call("typical", place, stems[0], *members))
        said.subjects += [name_of(each) for each in members]
    return said


def _of_uncounted(listing: Listing, found: Description) -> Said | None:
    """ "the $\\sigma_i$ are i.i.d. signs", "$X_1, X_2, \\dots$ are i.i.d.": as many as a formula takes."""
    subject, values = listing.subjects[0], dict(found.values)
    is_endless = subject.is_family and subject.high is None and subject.low is not None and subject.low.text in "01"
    is_general = not subject.is_family and bool(subject.key) and name_of(scripts(subject.written)[1]) in INDEX_LETTERS
    is_iid = "iid" in found.certain or {"independent", "rademacher"} <= found.certain
    if listing.subjects[1:] or listing.is_relation or not is_iid or not (is_endless or is_general):
        return None
    stem = subject.written if is_endless else without(subject.written, below=True)
    marks, one = _marks(stem, values, found), numeral("1", stem)
    described = replace(found, values=values, likely=set())
    said = described.of([Subject(stem, True, one, one)])
    if any(each.callee == "forall" for each in said.statements):  # what holds of each entry holds of them all
        each_entry = replace(described, certain=found.certain - {"iid", "independent"})
        general = each_entry.of([Subject(stem, True, one)]).statements
        said.statements = [each for each in said.statements if each.callee != "forall"]
        said.statements += [each for each in general if each.callee == "forall"]
    said.statements = [call("drawn", stem.place, stem) if each.callee == "iid" else each for each in said.statements]
    said.statements += marks
    said.subjects.append(name_of(stem))
    return said


def _as_copy(found: Description) -> Description:
    original = dict(found.relations).get("alike")
    if original is None or found.relations != [("independent", original), ("alike", original)]:
        return found
    return replace(found, relations=[], values=found.values | {"copy": original})


def _of_whole(listing: Listing, found: Description) -> Said | None:
    """ "$S'$ is a ghost sample", "$a_1, \\dots, a_m$ are the components of $a$"."""
    subject, values, said = listing.subjects[0], dict(found.values), Said()
    said.add(listing.said)
    if listing.subjects[1:] or listing.is_relation or found.relations or found.has_object:
        return None
    if values.keys() == {"whole"} and (marks := components(listing, values["whole"])):
        said.statements += marks
        return said
    if "ghost" not in found.words or subject.is_family or not subject.key or not _PLAIN.issuperset(found.words):
        return None
    said.statements += _marks(subject.written, values, found)
    said.words[subject.key] = ("random", "sample")
    return None if values else said


def _is_abstract(domain: Syntax) -> bool:
    """A named set or a product of them, which has no numbers that another hypothesis could mean."""
    named = [each for each in factors(domain) if not is_symbol(each, "\\times")]
    return all(name_of(each)[:1].isupper() and "_bb" not in name_of(each) for each in named)


def _of_bounded(listing: Listing, found: Description, formula: Syntax) -> Said | None:
    """`\\ell : H \\times Z \\to [0, B]`, "a bounded loss $\\ell$", "a uniformly bounded class $F$"."""
    subject, place = listing.subjects[0], formula.place
    if listing.subjects[1:] or subject.is_family or not name_of(subject.written) or found.values or found.relations:
        return None
    is_mapped = formula.kind == "colon" and formula.parts[1].text == "\\to"
    domain, values = formula.parts[1].parts[:2] if is_mapped else (NOTHING, NOTHING)
    said = Said([subject.key], words={subject.key: tuple(found.words)}, domains=listing.said.domains)
    if not _LOSSES.issuperset(found.words):
        return None
    if is_mapped and values.text in INTERVALS and _is_abstract(domain):
        said.statements.append(call("ranged", place, subject.plain, values))
    elif "bounded" not in found.words or listing.is_relation or (is_mapped and not _is_abstract(domain)):
        return None
    elif not {"class", "family"}.isdisjoint(found.words):
        if "uniformly" not in found.words or found.words[-1] not in ("functions", "class"):
            return None
        said.statements.append(call("enveloped", place, subject.written))
        said.vague.add(subject.key)
    elif "loss" in found.words:
        said.statements.append(call("ranged", place, subject.plain))
        said.vague.add(subject.key)
    return said if said.statements else None


def _of_class(listing: Listing, found: Description) -> Said | None:
    """ "a class of functions from $X$ to $[0, 1]$"."""
    values, subject = dict(found.values), listing.subjects[0]
    if (ends := values.pop("range", None)) is None or listing.subjects[1:] or listing.is_relation or not subject.key:
        return None
    said = replace(found, values=values).of([subject])
    said.subjects.append(subject.key)
    said.statements.append(call("enveloped", ends.place, subject.written, ends))
    return said


def _of_finite_set(listing: Listing, found: Description, formula: Syntax) -> Said | None:
    """ "$A \\subset \\mathbb{R}^m$ is a finite set with at least two elements"."""
    subject, values, place = listing.subjects[0], dict(found.values), formula.place
    least = values.pop("least size", None)
    space, below, size = scripts(formula.parts[1]) if formula.text in ("\\subset", "\\subseteq") else (NOTHING,) * 3
    is_of_vectors = is_symbol(space, "\\mathbb{R}") and below is NOTHING and bool(name_of(size))
    if listing.subjects[1:] or not (least or is_of_vectors) or not (is_of_vectors or name_of(formula)):
        return None
    said = replace(found, values=values).of([subject])
    if not any(each.callee == "listed" for each in said.statements):
        return None
    said.subjects, said.kinds[label(subject.written)] = [subject.key], SET
    said.statements += [call("vectors", place, subject.written, size)] * is_of_vectors
    if least is not None:
        count = bracket(subject.written, ends="||")
        said.statements += [call("inhabited", place, subject.written), compare(count, "ge", least)]
    return said


def _of_average(listing: Listing, found: Description) -> Said | None:
    """ "$P_n f$ denotes the empirical mean $\\dots$", or the same as an equation."""
    equations = [each.parts for each in listing.said.statements if each.text in ("eq", ":=")]
    equations += [(listing.subjects[0].written, value) for relation, value in found.relations if relation == "eq"]
    if len(equations) != 1 or listing.subjects[1:] or found.values or not defines_average(*equations[0]):
        return None
    key = unparse(equations[0][0])
    return Said([key], [call("averages", equations[0][0].place, *equations[0])], words={key: ("mean",)})


def described(listing: Listing, found: Description) -> tuple[Said | None, Description]:
    """What is said, if it is of one of these kinds; and otherwise the description that is left for other rules."""
    found = _as_signs(found) if found.words else found
    said, formula = None, listing.formula
    if listing.subjects:
        said = _of_sample(listing, _as_copy(found)) or _of_uncounted(listing, found) or _of_whole(listing, found)
        said = said or _of_average(listing, found) or _of_class(listing, found)
    if listing.subjects and formula is not None:
        said = said or _of_bounded(listing, found, formula) or _of_finite_set(listing, found, formula)
    if said is None and (others := found.values.get("apart")) and all(map(name_of, others.parts[:2])):
        rest = {key: each for key, each in found.values.items() if key != "apart"}
        relations = [*found.relations, *(("independent", each) for each in others.parts)]
        found = replace(found, values=rest, relations=relations)
    return said, found


def components(listing: Listing, whole: Syntax) -> list[Syntax]:
    """That `a_1, \\dots, a_m` are the components of a vector."""
    family = listing.subjects[0]
    is_counted = family.is_family and family.low is not None and family.low.text == "1" and family.high is not None
    return [call("sample", whole.place, whole, family.written)] * (is_counted and bool(name_of(whole)))
