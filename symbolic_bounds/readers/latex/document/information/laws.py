"""Mass functions, probability vectors, densities and finite sets, wherever a sentence names one.

To call something "the pmf $p$" presupposes that it is one, whatever the sentence goes on to claim of it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ....syntax import Syntax, bracket, call, compare, name
from ...prose import vocabulary as known
from ...prose.finite import SET_ADJECTIVES
from ...prose.subjects import Subject, for_integers, listing, numeral, symbol
from ...syntax.blocks import listed_entries, ordered_entries, size_of_range
from ...syntax.formulas import NOTHING
from ...syntax.masses import is_variable, use_of, variables_below
from ...syntax.names import factors, is_symbol, items, mentions, name_of, run_of, scripts
from .scanning import Scan

_LAWS = known.Phrases(
    {
        "probability? mass function|functions, pmf|pmfs, probability vector|vectors": "masses",
        "probability? distribution|distributions, law|laws, probability measure|measures, prior, probability": "law",
        "probability? density|densities, probability? density function|functions, pdf|pdfs": "density",
        "markov|transition kernel": "kernel",
        "channel": "channel",
    }
)
_BEFORE_LAW = known.words(
    "strictly everywhere positive discrete arbitrary fixed given joint prior posterior input output source reference "
    "target true other further memoryless conditional variational continuous"
)
_BEFORE_PHRASE = known.CLOSED | known.words(", ; : ( given fix consider take choose pick admit admits") | {""}
_SPACES = ("\\mathbb{R}", "\\mathcal{X}", "\\mathcal{Z}", "\\Omega")
_OF_CHANCE = known.words("probability pdf pdfs prior posterior joint conditional")
_VANISHING = known.words("support supports vanish vanishes singular")
_HAVING = ("have", "has", "admit", "admits", "with")
_BASE_MEASURE = known.phrases(
    "on the real line, with respect to a|the? common? dominating? measure? $, with respect to lebesgue measure"
)
_FINITE = known.phrases("$ be finite")
_DIVERGENCE = known.phrases("kullback|kullback-leibler|kullback--leibler|kl divergence, relative entropy")
_NORMALISER = known.phrases("normalising|normalizing|normalisation|normalization constant|factor, partition function")
_COPULAS = ("be", "is", "are", "denote", "denotes")
_SETS = known.phrases("set|sets|alphabet|alphabets|space|spaces|range")
_OUTCOMES = known.words("outputs outcomes symbols messages candidates hypotheses labels states letters")
_POSITIVE = known.phrases(
    "with|has|have|of strictly? positive entries|components|coordinates|masses, "
    "both|each? with|has|have|of full support, "
    "all entries being|are? strictly? positive"
)
_JOINT = known.phrases("joint law|distribution|pmf")
_MEAN_UNDER = known.phrases(
    "is|denotes|denote|for the? expectation|mean when|under, is|denotes|denote|for the? expectation with respect to"
)
_UNNORMALISED = re.compile("un-?normali|improper|subprobab|subnormali|signed$|generali[sz]ed$")
_SHARES = known.phrases("with strictly? positive? probability|probabilities")
_SUMMING = known.phrases("that|which? sum|summing|add|adding up? to one|1")
_OF_ONE_DRAW = known.phrases("source, one of $, take|takes|taking the? value|values")
_OF_SEVERAL = known.words("independent independently each events sources some least most other others")


def _finite_sets(scan: Scan) -> None:
    for _, start, end in scan.matches(_SETS):
        first, where = scan.before(start, SET_ADJECTIVES), scan.formula(end)
        if scan.text(end) == "of" and scan.text(end + 1) in _OUTCOMES and scan.text(end + 2) in ("", ",", "and"):
            where, end = _named_before(scan, first) if scan.text(first - 2) == "be" else NOTHING, end + 1
        pieces = [each for each in factors(where) if not is_symbol(each, "\\times")]
        is_named = all(map(name_of, pieces)) and len(factors(where)) == 2 * len(pieces) - 1
        if "finite" in scan.texts[first:start] and scan.text(first - 1) in _BEFORE_PHRASE - {"or", "not"} and is_named:
            if not scan.is_plain(start) or scan.text(end + 1) == "of":
                continue
            for each in pieces:
                scan.mark("listed", each)
                if not scan.text(start).startswith("set") and not pieces[1:]:
                    scan.mark("universe", each)
                if not scan.text(start).startswith("set") or scan.text(end) in _OUTCOMES:
                    scan.mark("inhabited", each)
                scan.introduced.add(name_of(each))
            scan.used |= {*range(first, end + 1)}


def _finite_names(scan: Scan) -> None:
    """ "Let $\\Theta$ be finite", of a letter that only sets have."""
    for _, start, end in scan.matches(_FINITE):
        key = name_of(scan.formula(start))
        is_set = key in ("Theta", "Omega") or key.endswith("_cal")
        if is_set and scan.text(end) in ("", ",", "and") and scan.text(start - 1) == "let" and scan.is_plain(start):
            scan.mark("listed", scan.formula(start))
            scan.mark("universe", scan.formula(start))
            scan.used |= {*range(start, end)}


def _named_before(scan: Scan, start: int) -> Syntax:
    """The `Z` of "$Z$ is the ...", "with $Z$ the ..."."""
    at = scan.before(scan.before(start, ("the", "a")), (*_COPULAS, "for")) - 1
    is_own = scan.text(at - 1) not in ("of", "to", "than") and scan.is_plain(start) and at < start - 1
    return scan.formula(at) if is_own else NOTHING


def _notation(scan: Scan) -> None:
    for _, start, _ in scan.matches(_DIVERGENCE):
        if name_of(head := _named_before(scan, start)) in ("K", "K_cal", "D_cal"):
            scan.mark("divergence", head)
    for _, start, _ in scan.matches(_NORMALISER):
        constant = _named_before(scan, start)
        for _, formula in scan.formulas() if name_of(constant) else ():
            if formula.text in ("eq", ":=") and name_of(constant) in mentions(formula.parts[1]):
                scan.statements.append(call("normaliser", constant.place, constant, factors(formula.parts[0])[0]))


def _own_functionals(scan: Scan) -> None:
    """`H^2(P, Q) = \\int ...`, where it first occurs, says what that stands for."""
    laws = {name_of(each) for word in ("masses", "owns") for each, *_ in scan.marked(word)}
    for at, formula in scan.formulas():
        target, body = formula.parts if formula.text in ("eq", ":=") else (NOTHING, NOTHING)
        head, *rest = factors(target)
        stem, _, above = scripts(head)
        if len(rest) != 1 or rest[0].text not in ("(),", "()‖") or not laws.issuperset(map(name_of, rest[0].parts)):
            continue
        is_first = name_of(stem) not in scan.context.seen | mentions(body) and name_of(head) not in ("D", "KL", "D_KL")
        is_summed = any(is_symbol(part, "\\sum", "\\int") for part in body.walk())
        is_claim = scan.is_claimed(at) or (scan.is_in_statement and formula.text == "eq")
        if is_first and is_summed and name_of(stem) and scan.is_plain(at) and not is_claim:
            scan.statements.append(call("means", formula.place, target, body))
            if above.text == "2" and name_of(stem) in ("H", "h"):
                root = Syntax("sqrt", (body,), "", body.place)
                scan.statements.append(call("means", formula.place, run_of([stem, *rest]), root))
            scan.used.add(at)


def home(scan: Scan, at: int) -> tuple[Syntax, int]:
    """The `S` of "on a finite set $S$", and where those words end."""
    if (support := _POSITIVE.at(scan.texts, at)) is not None:
        at = support[1]
    if scan.text(at) not in ("on", "over"):
        return NOTHING, at
    end = scan.after(at + 1, ("a", "the", "set", "alphabet", "space", *SET_ADJECTIVES))
    return (scan.formula(end), end + 1) if scan.formula(end) is not NOTHING else (NOTHING, at)


def _subjects(scan: Scan, first: int, end: int) -> tuple[list[int], int]:
    """The positions of the formulas that a noun phrase is about, and where it ends with them."""
    if scan.formula(end) is not NOTHING and scan.text(first - 1) in _BEFORE_PHRASE:
        found = scan.listed(end) if scan.text(end - 1).endswith("s") else [end]
        return found, found[-1] + 1
    verb = scan.before(first, known.DETERMINERS - {"its", "their"}) - 1
    if scan.formula(verb) is not NOTHING and scan.text(verb - 1) in (",", "and") and scan.texts[0] == "let":
        return ([verb] if scan.text(end) in ("", ",", "and", "on") and scan.is_plain(verb) else []), end
    is_said = scan.text(verb) in _COPULAS and not scan.is_claimed(verb) and scan.is_plain(verb)
    found = scan.listed(verb - 1, -1) if is_said and scan.text(end) in ("on", "over", "of", *_BEFORE_PHRASE) else []
    found = found if scan.text(end - 1).endswith("s") else found[-1:]
    return ([] if found and scan.text(found[0] - 1) in known.PREPOSITIONS else found), end


def _is_finite(scan: Scan, where: Syntax) -> bool:
    listed = {name_of(each) for each, *_ in scan.marked("listed")}
    return all(name_of(each) in listed for each in factors(where) if not is_symbol(each, "\\times"))


def _vector(scan: Scan, stem: Syntax, size: Syntax, is_positive: bool) -> None:
    scan.mark("simplex", stem, size)
    scan.statements += [call("supported", stem.place, name(name_of(stem), stem.place))] * is_positive
    scan.introduced.add(name_of(stem))


def on_product(scan: Scan, variables: Sequence[Syntax], where: Syntax, *, is_discrete: bool = False) -> bool:
    homes = [each for each in factors(where) if not is_symbol(each, "\\times")]
    if not (
        variables
        and len(homes) == len(variables)
        and all(map(name_of, homes))
        and (is_discrete or _is_finite(scan, where))
    ):
        return False
    for variable, home in zip(variables, homes, strict=True):
        scan.mark("valued", variable, home)
    return True


def _law(scan: Scan, kind: str, written: Syntax, where: Syntax, is_positive: bool) -> bool:
    """Returns whether the marks say all that the words do."""
    value = written.parts[1] if written.text in ("eq", ":=") else written
    if entries := listed_entries(value):
        is_own = value is written or name_of(written.parts[0]) == name_of(entries[0])
        if is_own and kind in ("masses", "law"):
            _vector(scan, *entries, is_positive)
        return is_own and kind in ("masses", "law")
    head, *rest = factors(written)
    if not name_of(head) or rest[1:] or (rest and rest[0].kind != "bracket"):
        return False
    if kind in ("masses", "law") and not rest and (size := size_of_range(where)):
        _vector(scan, head, size, is_positive)
        return True
    if kind == "kernel" and name_of(where) and _is_finite(scan, where) and written is head:
        scan.mark("stochastic", head, where)
    elif kind in ("kernel", "channel"):
        scan.mark("channel", head)
    elif kind == "density":
        if where is not NOTHING and scripts(where)[0].text not in _SPACES:
            return False
        scan.mark("density_function", head)
    elif where is not NOTHING and on_product(scan, variables_below(head), where):
        scan.mark("masses", head)
    elif kind == "masses" or (name_of(where) and _is_finite(scan, where)):
        scan.mark("masses", head, *[where] * bool(name_of(where)))
    else:
        scan.statements += [call("is_law", head.place, name(name_of(head), head.place))] * (
            kind == "law" and bool(rest)
        )
        return False
    scan.statements += [call("supported", head.place, name(name_of(head), head.place))] * is_positive
    scan.introduced.add(name_of(head))
    return where is NOTHING or kind == "density" or _is_finite(scan, where)


def _laws(scan: Scan) -> None:
    for kind, start, end in scan.matches(_LAWS):
        first = scan.before(start, _BEFORE_LAW)
        found, last = _subjects(scan, first, end)
        where, stop = home(scan, last)
        support = next(filter(None, (_POSITIVE.at(scan.texts, at) for at in (last, stop, stop + 1))), None)
        is_positive = ("positive" in scan.texts[first:start] or bool(support)) and scan.is_plain(start)
        if not found or (kind != "density" and "conditional" in scan.texts[first:start]):
            continue
        if scan.texts[start:end] == ["probability"] and where is NOTHING:
            continue
        written = [part for at in found for part in items(scan.formula(at))]
        is_usual = all(name_of(factors(each)[0])[:1] in ("p", "q") for each in written)
        if kind == "density" and not is_usual and _OF_CHANCE.isdisjoint(scan.texts[first:end]):
            continue
        if kind == "density" and not known.words("discrete counting").isdisjoint(scan.texts):
            continue  # a witness would be free to choose another base measure
        verb = scan.before(first, ("a", "the")) - 1
        owners = scan.listed(verb - 1, -1) if scan.text(verb) in _HAVING and kind == "density" else []
        laws = [part for at in owners for part in items(scan.formula(at))]
        if len(laws) == len(written) and all(name_of(each)[:1] in ("P", "Q") for each in laws):
            for law, density in zip(laws, written, strict=True):
                scan.statements.append(call("owns", law.place, law, factors(density)[0]))
            scan.used |= {*owners, verb}
        if kind == "density" and (base := _BASE_MEASURE.at(scan.texts, stop)):
            stop = base[1]
        listed_sets = {name_of(each): each for each, *_ in scan.marked("listed")}
        if scan.texts[start:end] == ["prior"] and where is NOTHING and listed_sets.keys() == {"Theta"}:
            where = listed_sets["Theta"]
        family = listed.subjects[0] if len(found) == 1 and (listed := listing(scan.formula(found[0]))) else None
        if family and family.is_family:  # several laws, or the entries of one
            if not scan.text(end - 1).endswith("s") and family.low and family.low.text == "1" and family.high:
                _vector(scan, family.written, family.high, is_positive) if kind in ("masses", "law") else None
            continue
        said = [_law(scan, kind, each, where, is_positive) for each in written]
        if all(said) and (is_positive or not (support or "positive" in scan.texts[first:start])):
            scan.used |= {*found, *range(first, max(stop, support[1] if support else 0))}


def _pairs(scan: Scan) -> None:
    """ "a pair $(X, Y) \\sim P_{XY}$ on a finite set $A \\times B$", and "$P_{XY}$ has full support"."""
    for at, formula in scan.formulas():
        pair = formula.parts[0] if formula.text == "~" else formula
        where, stop = home(scan, scan.after(at + 1, ("taking", "take", "takes", "values")))
        if not scan.is_plain(at) or scan.is_claimed(at):
            continue
        if pair.is_tuple and all(map(is_variable, pair.parts)) and on_product(scan, pair.parts, where):
            for each in pair.parts:
                scan.mark("random", each)
                scan.introduced.add(name_of(each))
            is_own = formula is pair or list(map(name_of, variables_below(formula.parts[1]))) == [
                *map(name_of, pair.parts)
            ]
            scan.used |= {*range(at, stop)} if is_own else set()
        if variables_below(formula) and scan.text(at + 1) == "has" and (end := _POSITIVE.at(scan.texts, at + 1)):
            scan.mark("supported", formula)
            scan.used |= {*range(at, end[1])}


def _shares(scan: Scan) -> None:
    """ "a source with probabilities $p_1, \\dots, p_m$", "one of $m$ symbols, the $i$th with probability $p_i$"."""
    for _, start, end in scan.matches(_SHARES):
        formula, total = scan.formula(end), _SUMMING.at(scan.texts, end + 1)
        drawn = [(at, stop) for _, at, stop in scan.matches(_OF_ONE_DRAW) if at < start]
        if not (total or (drawn and _OF_SEVERAL.isdisjoint(scan.texts))) or scan.is_claimed(start):
            continue
        if formula is NOTHING or not scan.is_plain(start) or scan.text(end + 1) == "and":
            continue
        if not scan.ends_at(total[1] if total else end + 1):
            continue
        is_positive, found = "positive" in scan.texts[start:end], None
        entry = formula.parts[0] if formula.text == "gt" and formula.parts[1].text == "0" else formula
        if ordered := ordered_entries(formula):
            found = ordered[:2]
            _ordered(scan, *ordered)
            is_positive |= formula.text.endswith("gt") and formula.parts[-1].text == "0"
        elif (listed := listing(formula)) and (family := listed.subjects[0]).is_family:
            is_counted = family.low and family.low.text == "1" and (not listed.is_relation or _is_positive(formula))
            found = (family.written, family.high) if is_counted and family.high else None
            is_positive |= listed.is_relation
        elif entry.kind == "script" and scan.texts[start - 3 : start] in (["the", "$", "th"], ["the", "$", "-th"]):
            counts = [scan.formula(stop - 1) for _, stop in drawn if scan.text(stop - 1) == "$"]
            size = counts[0].parts[0] if counts and counts[0].kind == "compare" else counts[0] if counts else NOTHING
            found = (entry.parts[0], size) if name_of(size) and entry.parts[1] == scan.formula(start - 2) else None
            is_positive |= entry is not formula
        elif entry.kind == "script" and (member := scan.formula(start - 1)).text == "in":
            last = size_of_range(member.parts[1]) if member.parts[0] == entry.parts[1] else None
            found, is_positive = (entry.parts[0], last) if last else None, is_positive or entry is not formula
        if found is not None:
            for source in (scan.formula(stop) for _, stop in drawn if scan.text(stop - 1) == "source"):
                scan.statements += [call("owns", source.place, source, found[0])] * is_variable(source)
            _vector(scan, *found, is_positive)
            scan.used |= {*range(start, total[1] if total else end + 1)}
            for owner in (scan.formula(at - 1) for at, stop in drawn if scan.text(stop - 1) == "values"):
                scan.mark("owns", owner, found[0]) if is_variable(owner) else None


def _is_positive(family: Syntax) -> bool:
    return items(family)[-1].text == "gt" and items(family)[-1].parts[1].text == "0"


def _ordered(scan: Scan, stem: Syntax, size: Syntax, relation: str) -> None:
    first, second, family = symbol("i", stem), symbol("j", stem), Subject(stem, True)
    limits = [compare(numeral("1", stem), "le", first), compare(first, "le", second), compare(second, "le", size)]
    claim = compare(family.entry(first), relation, family.entry(second))
    scan.statements.append(for_integers(first, [], for_integers(second, limits, claim)))


def _functions(scan: Scan) -> None:
    """`f : S \\to \\mathbb{R}` or `T : S \\to [0, 1]`, on a finite set."""
    for at, formula in scan.formulas():
        if formula.kind != "colon" or formula.parts[1].text != "\\to" or not name_of(head := formula.parts[0]):
            continue
        domain, values = formula.parts[1].parts[:2]
        if not (name_of(domain) and _is_finite(scan, domain)) or name_of(head) in scan.context.seen:
            continue
        if is_symbol(values, "\\mathbb{R}") or values.text == "[],":
            point = symbol("x", head)
            scan.mark("function", head)
            within = Syntax(
                "compare", (*values.parts[:1], run_of([head, bracket(point)]), *values.parts[1:]), "le le", head.place
            )
            each = call("forall", head.place, name("x", head.place), compare(point, "in", domain), within)
            scan.statements += [each] * (values.text == "[],")
            scan.introduced.add(name_of(head))
            scan.used.add(at)


def _subsets(scan: Scan) -> None:
    """`A \\subseteq S`, of a finite set."""
    for at, formula in scan.formulas():
        is_inclusion = formula.text in ("\\subset", "\\subseteq") and len([*filter(name_of, formula.parts)]) == 2
        if is_inclusion and _is_finite(scan, formula.parts[1]) and scan.is_plain(at) and not scan.is_claimed(at):
            is_new = (
                name_of(formula.parts[0]) not in scan.context.seen
                or not scan.context.name(name_of(formula.parts[0])).is_introduced
            )
            if is_new and not _is_finite(scan, formula.parts[0]):
                scan.mark("part", *formula.parts)
                scan.used |= {at} if formula.text == "\\subseteq" else set()
                scan.used |= {at - 1} if scan.text(at - 1) in ("set", "subset", "event") else set()


def _joint_law(scan: Scan) -> None:
    """ "$(X, Y)$ has the joint law $P_X(x) W(y|x)$"."""
    for _, _, end in scan.matches(_JOINT):
        pieces = factors(scan.formula(end))
        uses = [use_of(*pieces[n : n + 2]) for n in (0, 2)] if len(pieces) == 4 else [None]
        if [use and use.letters for use in uses] == [("x",), ("y", "x")] and scan.is_plain(end):
            scan.mark("channel", pieces[2])


def _expectations(scan: Scan) -> None:
    """ "$E_j$ denotes expectation when $X \\sim P_j$"."""
    for _, start, end in scan.matches(_MEAN_UNDER):
        mean, law = scan.formula(start - 1), scan.formula(end)
        law = law.parts[1] if law.text == "~" else law
        is_mean = name_of(scripts(mean)[0]) in ("E_bb", "E_bf", "E") and bool(name_of(scripts(mean)[1]))
        if is_mean and scripts(mean)[1] == scripts(law)[1] and name_of(law):
            scan.statements.append(
                call(
                    "expected",
                    law.place,
                    law.parts[0],
                    *(name(f"{name_of(law.parts[0])}_{n}", law.place) for n in "01"),
                )
            )
            scan.used |= {*range(start - 1, end + 1)}


def _simplices(scan: Scan) -> None:
    """`p, q \\in \\Delta_K`, `\\Delta^{K-1}` and `\\Delta([K])`."""
    for at, formula in scan.formulas():
        *others, last = items(formula)
        letter, *rest = factors(last.parts[1]) if last.text == "in" else (NOTHING,)
        base, below, above = scripts(letter)
        size = rest[0].parts[0] if len(rest) == 1 and rest[0].text == "()" and rest[0].parts else NOTHING
        size = (
            size_of_range(size) or NOTHING
            if rest
            else below
            if above is NOTHING
            else above
            if below is NOTHING
            else NOTHING
        )
        size = size.parts[0] if size.text == "+-" and size.parts[1].text == "1" and not rest else size
        is_counted = name_of(size) in known.COUNT_LETTERS and name_of(base) + name_of(size) != "DeltaT"
        if name_of(base) == "Delta" and is_counted and scan.is_plain(at) and not scan.is_claimed(at):
            support = _POSITIVE.at(scan.texts, at + 1)
            for member in (each for each in (*others, last.parts[0]) if each.kind == "symbol" and name_of(each)):
                _vector(scan, member, size, bool(support))


def _improper(scan: Scan) -> None:
    """Its names may look like laws in a divergence, and have another total. Or its densities may be zero."""
    may_vanish = any(
        text in _VANISHING and scan.text(at - 1) not in ("full", "same", "common") for at, text in enumerate(scan.texts)
    )
    if may_vanish and not {"density", "densities"}.isdisjoint(scan.texts):
        scan.mark("improper", *(name(key, scan.words[0].place) for key in "pq"))
    if any(map(_UNNORMALISED.match, scan.texts)):
        for key in sorted(mentions(*(formula for _, formula in scan.formulas()))):
            if key.partition("_")[0] in tuple("pqPQ"):
                scan.mark("improper", name(key, scan.words[0].place))


def find(scan: Scan) -> None:
    for read in (_finite_sets, _finite_names, _pairs, _laws, _shares, _functions, _subsets, _joint_law):
        read(scan)
    for read in (_expectations, _simplices, _improper, _notation, _own_functionals):
        read(scan)
