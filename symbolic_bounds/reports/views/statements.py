"""A statement in words: what its names are, what its abbreviations mean, and what it supposes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...language.binding import bind, replace, substitute
from ...language.definitions import DEFINITIONS
from ...language.display import opened, spine
from ...language.linear.sequences import WELL_KNOWN
from ...language.notation import RADEMACHER
from ...language.operators import sets
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, UNIT, VALUE, Sort, carrier, sequence_sort
from ...language.statements import Fact
from ...language.terms import OMEGA, Term, node, variable
from ..typeset.statements import space_row
from .outline import Display, Entry, Line
from .prose import Binding, Prose, Symbols, capitalised, each, listing, separated

_WORDY = ("forall", "or", "implies", "iff", "independent")


def parts_of(terms: Iterable[Term]) -> Iterator[Term]:
    """Each distinct subterm in reading order, with its bound variables named."""
    seen: set[Term] = set()
    stack = list(terms)[::-1]
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            if term.op == "named" and term.data in (*WELL_KNOWN, RADEMACHER):
                stack += reversed(term.args[1:])
                continue
            yield term
            stack += opened([term])[1] if term.op == "lam" else reversed(term.args)


def abbreviations(terms: Iterable[Term]) -> list[Binding]:
    """The definition of each abbreviation in use, at the plainest arguments that it is used with."""
    uses: dict[object, list[Term]] = defaultdict(list)
    for term in parts_of(terms):
        if term.op == "named":
            uses[term.data].append(term)
        elif term.op in ("legendre", "legendre_inverse") and term.args[0].op != "lam":
            uses[term.args[:2]].append(node("legendre", *term.args[:2], variable("x")))
    return [definition for used in uses.values() for definition in _definitions(list(dict.fromkeys(used)))]


def _definitions(uses: list[Term]) -> Iterator[Binding]:
    """One for each meaning that a name has among these uses."""
    if uses[0].op != "named":
        yield Binding(uses[0], DEFINITIONS["legendre"](*uses[0].args), defines=True)
        return
    while uses:
        plainest = min(uses, key=lambda use: (sum(arg.depth for arg in use.args[1:]), -len(set(use.args[1:]))))
        general = _at_names(plainest)
        if not all(_is_instance(use, general) for use in uses if use.args[1:] == plainest.args[1:]):
            general = plainest
        yield Binding(general, general.args[0], defines=True)
        uses = [use for use in uses if use != plainest and not _is_instance(use, general)]


def _is_instance(use: Term, general: Term) -> bool:
    if len(use.args) != len(general.args):
        return False
    pairs = [pair for pair in zip(general.args[1:], use.args[1:], strict=True) if pair[0].op == "var"]
    return all(carrier(old.sort) == carrier(new.sort) for old, new in pairs) and substitute(general, dict(pairs)) == use


def _at_names(use: Term) -> Term:
    """The use with a name for each argument that is more than one: h for the random variable H."""
    taken, names = {free.name for free in use.free}, {}
    for argument in dict.fromkeys(use.args[1:]):
        if argument.op != "var" and argument.free:
            head, rest = spine(argument)
            wanted = [head.name.lower()] if head.op == "var" and not rest else []
            name = next((name for name in (*wanted, *"tuvwxyz") if name not in taken), "t" + "'" * len(taken))
            taken.add(name)
            names[argument] = variable(name, carrier(argument.sort))
    general = replace(use, names)
    # If a name of an argument is left, the argument may have been simplified into the body.
    left = {free for argument in names for free in argument.free if free != OMEGA} & general.free
    return use if left else general


def _space(sort: Sort) -> Symbols:
    return Symbols(space_row(sort), "the reals" if sort == REAL else str(sort))


def _domain(sort: Sort) -> tuple[Sort, Sort]:
    parts = []
    while sort.kind == "function":
        parts.append(sort.domain)
        sort = sort.result
    return parts[0] if len(parts) == 1 else Sort("tuple", tuple(parts)), sort


def _kind(sort: Sort) -> tuple[str, str, Prose]:
    """What one such thing is called, what several are, and the rest of the phrase."""
    if sort.kind == "law":
        return "a probability measure", "probability measures", [" on ", _space(sort.domain)]
    if sort.kind in ("set", "finite set"):
        what = "non-empty subset" if sort.kind == "set" else "finite subset"
        return f"a {what}", f"{what}s", [" of ", _space(sort.domain)]
    if sort.kind == "dimension":
        return "a positive integer", "positive integers", []
    if sort.is_matrix:
        return *(("a vector", "vectors") if sort.is_vector else ("a matrix", "matrices")), [" in ", _space(sort)]
    if sort.kind != "function":
        numbers = {INTEGER: ("an integer", "integers"), VALUE: ("an extended real", "extended reals")}
        if sort in numbers or sort == PROPOSITION:
            return *numbers.get(sort, ("a statement", "statements")), []
        return "a point", "points", [" of ", _space(sort)]
    if sort.domain == OUTCOME:
        if sort.result.kind == "function":
            entries = sort.result.result
            return "a random sequence", "random sequences", [] if entries == REAL else [" in ", _space(entries)]
        if sort.result == INTEGER:
            return "an integer random variable", "integer random variables", []
        if sort.result.is_numeric:
            return "a real random variable", "real random variables", []
        if sort.result == PROPOSITION:
            return "an event", "events", []
        if sort.result.is_matrix:
            one, several, where = _kind(sort.result)
            return f"a random {one[2:]}", f"random {several}", where
        return "a random variable", "random variables", [" in ", _space(sort.result)]
    if _domain(sort)[1] == VALUE:
        what = "sequence" if sort.domain == INTEGER else "function"
        where = [" on ", _space(_domain(sort)[0])] if what == "function" else []
        return f"an extended-real {what}", f"extended-real {what}s", where
    if sort == sequence_sort(REAL):
        return "a real sequence", "real sequences", []
    domain, result = _domain(sort)
    if result == PROPOSITION and domain.is_matrix:
        return "a subset", "subsets", [" of ", _space(domain)]
    if result == PROPOSITION:
        return "an event", "events", [" in ", _space(domain)]
    if domain == INTEGER and result.kind != "law":
        return "a sequence", "sequences", [" in ", _space(result)]
    if result.kind == "law":
        return "a kernel", "kernels", [" from ", _space(domain), " to ", _space(result.domain)]
    target: Prose = [] if result.is_numeric else [" with values in ", _space(result)]
    return *(("a function", "functions") if target else ("a real function", "real functions")), [
        " on ",
        _space(domain),
        *target,
    ]


def declarations(terms: Sequence[Term], known: Iterable[Term] = ()) -> Prose:
    """`Let n be an integer and X a random variable.` Real numbers go without saying."""
    free = frozenset().union(*(term.free for term in terms)).difference(known)
    groups: dict[Sort, list[Term]] = defaultdict(list)
    listed = sets.finite_sets(frozenset().union(*(term.free for term in terms)))
    for part in dict.fromkeys(part for term in terms for part in term.subterms()):
        if part in free and (part in listed or sets.is_any_set(part)):
            groups[Sort("finite set" if part in listed else "set", (part.sort.result,))].append(part)
        elif (
            part in free and part.sort not in (REAL, OUTCOME, UNIT) and not (part.sort.is_numeral or sets.is_size(part))
        ):
            groups[part.sort].append(part)
    phrases: list[Prose] = []
    for sort, names in groups.items():
        one, several, rest = _kind(sort)
        phrases.append([*each(names), " " if phrases else " be ", one if len(names) == 1 else several, *rest])
    most = max(map(len, groups.values()), default=0)
    return ["Let ", *listing(phrases, ";" if most > 2 else "," if most > 1 else ""), ". "] if phrases else []


def _merged(given: Sequence[Term]) -> list[Term]:
    """`x > 0` and then `x < 1` are `0 < x < 1`."""
    terms: list[Term] = []
    for term in given:
        if terms and term.op == terms[-1].op == "ae" and term.args[1] == terms[-1].args[1]:
            point, bodies = opened([terms[-1].args[0], term.args[0]])
            if _bounds_both_ways(*bodies):
                terms[-1] = node(
                    "ae", bind(point.args if point.op == "tuple" else point, *_merged(bodies)), term.args[1]
                )
                continue
        if terms and _bounds_both_ways(terms[-1], term):
            low = terms.pop()
            terms.append((low if low.op in ("lt", "le") else Term("l" + low.op[1], low.args[::-1])) & term)
        else:
            terms.append(term)
    return terms


def _bounds_both_ways(low: Term, high: Term) -> bool:
    below = {"lt": 1, "le": 1, "gt": 0, "ge": 0}.get(low.op)
    return below is not None and high.op in ("lt", "le") and low.args[below] == high.args[0] and bool(high.args[0].free)


def conditions(given: Sequence[Term]) -> Prose:
    """Those with words of their own, such as "for all", come last, where their reach is clear."""
    terms = _merged([term for term in given if sets.declared_by(term) is None])
    wordy: list[Prose] = [[term] for term in terms if term.op in _WORDY]
    plain: list[Prose] = [[term] for term in terms if term.op not in _WORDY]
    if wordy[1:]:
        return listing([*([separated(plain, ", ")] if plain else []), *wordy], ";")
    return listing([*plain, *wordy], "," if wordy and plain else "")


def under(local: Sequence[Term], rest: Prose | None = None, is_again: bool = False) -> Prose:
    """`for t > 0, ...` or `if f is convex, then ...`, leading up to a display."""
    if all(
        term.op in ("lt", "le", "gt", "ge", "ne")
        and term.depth <= 3
        and term.free
        and all(name.sort.is_numeric for name in term.free)
        for term in local
    ):
        opening: Prose = ["for ", *conditions(local), ","]
    else:
        opening = ["in that case,"] if is_again else ["if ", *conditions(local), ", then"]
    return [*opening, " ", *rest] if rest else opening


def for_every(claims: Sequence[Term], settled: Sequence[Term]) -> Prose:
    """`for all real x and y,`: the numbers in the claims that nothing has spoken of yet."""
    new = frozenset().union(*(term.free for term in claims)).difference(*(term.free for term in settled))
    names = sorted((name for name in new if name.sort == REAL), key=lambda name: name.name)
    return ["for all real " if names[1:] else "for every real ", *each(names), ","] if names else []


def lead_in(display: Display, is_first: bool) -> Prose:
    """For a display whose reasons are listed beneath it."""
    words = under(display.local) if display.local else ["we have" if is_first else "next,"]
    first, *rest = (
        ["hence, ", *words] if display.is_summary and display.local else ["hence"] if display.is_summary else words
    )
    return [capitalised(str(first)), *rest]


def _updates(terms: Iterable[Term]) -> Prose:
    found = next((part for part in parts_of(terms) if part.op == "update"), None)
    if found is None:
        return []
    return [
        "Write ",
        found,
        " for ",
        found.args[0],
        " with its entry ",
        found.args[1],
        " replaced by ",
        found.args[2],
        ". ",
    ]


def finiteness(granted: Sequence[Term]) -> Prose:
    return [*each(term.args[0] for term in granted), " is finite" if len(granted) == 1 else " are finite"]


def definitions(found: Sequence[Binding]) -> Prose:
    """An abbreviation comes after those that it is made of."""
    ordered = sorted(found, key=lambda one: len({part.data for part in one.value.subterms() if part.op == "named"}))
    return ["Write ", *each(ordered), ". "] if found else []


def _supposing(given: Sequence[Term], granted: Sequence[Term], claims: Sequence[Term]) -> Prose:
    terms = [*given, *claims]
    prose = declarations(terms) + definitions(abbreviations(terms)) + _updates(terms)
    if given:
        prose += [
            "Suppose that ",
            *conditions(given),
            ", and that " if granted and len(given) > 1 else " and that " if granted else ". ",
        ]
    if granted:
        prose += [*([] if given else ["Suppose that "]), *finiteness(granted), ". "]
    return prose


def preamble(fact: Fact, granted: Sequence[Term] = ()) -> Prose:
    """All that comes before the claim's display. `fact.given` may end with `granted`."""
    prose = _supposing([term for term in fact.given if term not in granted], granted, [fact.claim])
    return [*prose, "Then"] if prose else ["We have"]


def setting(entry: Entry, displays: Sequence[Display]) -> Prose:
    """What a reader needs to follow some displays without the theorem."""
    step = entry.statement.step
    return _supposing(step.given, step.granted, [line.step.claim for display in displays for line in display.lines])


def proof_notation(entry: Entry, lines: Sequence[Line] | None = None) -> Prose:
    """The names, abbreviations and finiteness that a proof brings in beyond its statement's."""
    stated = [*entry.statement.step.given, entry.statement.step.claim]
    terms = [term for line in (entry.lines if lines is None else lines) for term in (*line.step.given, line.step.claim)]
    used = dict.fromkeys(grant for line in entry.lines for grant in line.result.grants_used)
    further = [grant for grant in used if grant not in entry.statement.step.granted]
    return new_notation(stated, terms) + (["We take it that ", *finiteness(further), ". "] if further else [])


def new_notation(stated: Sequence[Term], terms: Sequence[Term]) -> Prose:
    known = {_identity(found) for found in abbreviations(stated)}
    new = [found for found in abbreviations(terms) if _identity(found) not in known]
    declared = declarations(terms, (free for term in stated for free in term.free))
    return declared + definitions(new) + ([] if _updates(stated) else _updates(terms))


def _identity(definition: Binding) -> object:
    return definition.name.data or definition.name.args[:2]
