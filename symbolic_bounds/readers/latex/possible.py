"""What a counterexample has to respect beyond the certain hypotheses, and the unread text that may exclude it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...language.definitions import expand
from ...language.errors import InputError, Place
from ...language.sorts import INTEGER, OUTCOME, REAL
from ...language.statements import Step, hypotheses
from ...language.terms import ONE, Term, variable
from ..declarations import as_integers, is_declaration
from ..syntax import Syntax
from .document.chance.ties import tied
from .document.roles import Display
from .document.scopes import CHANCE, DOMAINS, EVERYTHING, LOGARITHMS, RANGES, Context
from .elaborate.builder import family_sort
from .elaborate.setting import Setting, averaged_names, counting_names
from .prose.properties import SHAPES
from .prose.vocabulary import COUNT_LETTERS, MAY_COUNT, SORT_WORDS
from .syntax.formulas import unparse
from .syntax.hypotheses import Entry
from .syntax.names import OF_SETS, bound_in, factors, is_enclosure, is_symbol, mentions, name_of, scripts
from .syntax.signs import is_differential

_PIECEWISE = frozenset(("abs", "min", "max", "sqrt", "floor", "ceil", "ite", "indicator", "limit", "integral"))
_CONTINUOUS = ("normal", "uniform", "exponential", "laplace")
_MEANS = ("E", "matrix_mean", "covariance")
_PROPERTIES = ("independent", "iid", "markov", "subgaussian", "forall", *SHAPES)


@dataclass(frozen=True)
class Possible:
    terms: tuple[Term, ...] = ()
    integers: tuple[Term, ...] = ()  # real names that a reader takes for counts
    whole: frozenset[str] = frozenset()  # names that are said to range over all reals
    roles: frozenset[str] = frozenset()  # names that the text describes, and so may silently relate
    doubts: tuple[str, ...] = ()  # from what could not be read as a term
    excuses: tuple[str, ...] = ()  # why a term that is undefined may have a value all the same
    unsure: tuple[str, ...] = ()  # why the terms are no hypotheses of the text

    def applied(self, step: Step) -> Step:
        counts = {
            variable(each.name) for term in (step.claim, *step.given) for each in term.free if each.sort == INTEGER
        }
        counts = counts.union(self.integers, *map(counting_names, self.terms))
        given = hypotheses(as_integers(term, counts) for term in (*step.given, *self.terms))
        granted = tuple(as_integers(term, counts) for term in step.granted)
        return replace(step, given=tuple(dict.fromkeys(given)), granted=granted, claim=as_integers(step.claim, counts))


def is_identity(claim: Term) -> bool:
    """An equation with no cases, which no narrower range could make true."""
    parts = (part for term in (claim, expand(claim)) for part in term.subterms())
    return claim.op == "eq" and _PIECEWISE.isdisjoint(part.op for part in parts)


def has_moments(name: Term, stated: Sequence[Term]) -> bool:
    """Whether the text supposes something of a mean of this name alone, and so says that it is random."""
    means = (part for term in stated for part in expand(term).subterms() if part.op in _MEANS)
    if any(term.op == "eq" and term.args[0].op == "law" and term.args[1] == name for term in stated):
        return True  # or that it is the law of something
    return any({each for each in part.args[0].free if each.sort.kind != "dimension"} == {name} for part in means)


def _commented(setting: Setting) -> set[str]:
    return {name for entry in setting.entries if entry.is_comment for name in entry.names}


def _tied(names: set[str], entries: Sequence[Entry]) -> list[Entry]:
    """The entries that bear on the names, at any remove. It adds their names."""
    found: list[Entry] = []
    while more := [each for each in entries if each not in found and not names.isdisjoint(each.free)]:
        found += more
        names.update(*(each.free for each in more))
    return [each for each in entries if each in found]


def _binds_another(entry: Entry, names: set[str]) -> bool:
    """The `a = e_t` of "Lemma 2 with $a = e_t$" says nothing to a step that has no `a`."""
    key = name_of(entry.formula.parts[0]) if entry.is_binding and entry.formula.text == "eq" else ""
    return bool(key) and names.isdisjoint(mentions(entry.formula.parts[0]))


def _is_transposing(setting: Setting, step: Step) -> bool:
    terms = (step.claim, *step.given)
    is_named = "T" in setting.definitions or any(each.name == "T" for term in terms for each in term.free)
    return not is_named and any(part.op == "transpose" for term in terms for part in expand(term).subterms())


def possible_context(
    setting: Setting, display: Display, overridden: list[Entry], step: Step, names: set[str]
) -> Possible:
    context, commented, reached = display.context, _commented(setting), set(names)
    entries = [
        each for each in display.possible if not (each.free <= commented and (each.is_likely or _is_range(each)))
    ]
    entries = [each for each in entries if not _binds_another(each, names)]
    entries = _tied(
        reached,
        [
            *overridden,
            *entries,
            *(
                each
                for each in display.entries
                if not each.target and each not in setting.entries and not each.free <= commented
                if each not in setting.reading.alphabets.taken and each.formula.callee not in OF_SETS
            ),
        ],
    )
    counts = {name_of(each.formula.arguments[0]) for each in entries if each.formula.callee == "integer"}
    whole = frozenset(key for key, each in context.names.items() if each.is_whole)
    counts |= (
        set()
        if display.is_annotated
        else {key for key in names if key in COUNT_LETTERS and not context.name(key).words}
    )
    from_one = (each for each in step.given if each.op == "ge" and each.args[1] == ONE and each.args[0].op == "var")
    counts |= set() if display.is_annotated else MAY_COUNT.intersection(each.args[0].name for each in from_one)
    free = step.claim.free.union(*(each.free for each in step.given))
    integers = tuple(sorted((each for each in free if each.sort == REAL and each.name in counts - whole), key=repr))
    stated = [each for each in entries if not is_declaration(each.formula)]
    sorts = [
        each
        for each in entries
        if each.formula.callee.startswith("random")
        and each.free.isdisjoint(commented)
        and not any(other.formula == each.formula for other in setting.entries)
    ]
    reading = replace(setting.reading, guesses=dict(setting.reading.guesses), numbers=set(setting.reading.numbers))
    wider = Setting([*setting.entries, *stated], setting.formulas, reading, setting.distinct) if stated else setting
    if wider.reading.has_arrays and wider.typing is None:
        wider.give_sorts()
    terms = [term for entry, term in wider.hypotheses if entry in stated]
    sorted_as = {each.name: each.sort for each in free if not each.sort.is_numeric}
    numbers = {each.name for each in free if each.sort.is_numeric}
    unread = [each for each in wider.unread if each in stated] + sorts
    for entry, term in wider.hypotheses:
        is_odd = any(
            each in wider.reading.opaque or sorted_as.get(each.name, each.sort) != each.sort for each in term.free
        )
        is_odd |= any(
            each.name in numbers and (each.sort.is_matrix or each.sort.kind == "dimension") for each in term.free
        )
        if entry in stated and is_odd:
            unread.append(entry)
            terms = [each for each in terms if each != term]
    doubts = [_more(each.place, min(each.free & reached), display) for each in unread if not each.is_likely]
    doubts += _unread_names(display, reached - names - commented)
    roles = frozenset(key for key in names if not SORT_WORDS.issuperset(filter(None, context.name(key).words)))
    unsure = [f"line {each.place.line} only asserts that" for each in stated if each not in overridden]
    excuses = () if display.is_annotated else context.reservations.get(DOMAINS, ())[:1]
    return Possible(tuple(dict.fromkeys(terms)), integers, whole, roles, tuple(doubts[:2]), excuses, tuple(unsure[:1]))


def _is_range(entry: Entry) -> bool:
    return (len(entry.free) == 1 and entry.formula.kind != "call") or is_declaration(entry.formula)


def _more(place: Place, key: str, display: Display) -> str:
    file = f" of {Path(place.file).name}" if place.file not in ("", display.place.file) else ""
    return f"line {place.line}{file} says more about {key}"


def _unread_names(display: Display, names: set[str]) -> list[str]:
    return [_more(place, key, display) for key in sorted(names) if (place := display.context.name(key).unread)]


def unread_text(setting: Setting, display: Display, step: Step, names: set[str]) -> list[str]:
    """Why the text may exclude a counterexample. `names` are the step's, and those that hypotheses tie to them."""
    context, commented = display.context, _commented(setting)
    names = names | {
        key
        for key, entry in setting.definitions.items()
        if entry.is_inferred and entry.free & names and context.name(key).unread
    }
    names -= {"T"} if "T" in names and _is_transposing(setting, step) else set()
    doubts = _unread_names(display, names - commented)
    doubts += [
        _more(entry.place, key, display)
        for entry in setting.unread
        for key in sorted(entry.names & names - commented)[:1]
    ]
    ops = {part.op for part in step.claim.subterms()}
    functions = [each for each in step.claim.free if each.sort.kind == "function" and each.sort.domain == REAL]
    body = step.claim.args[0].args[0] if step.claim.op == "ae" else step.claim
    is_random = any(part.sort.kind == "law" or (part.op == "lam" and part.data == OUTCOME) for part in body.subterms())
    if not display.is_annotated:
        applies = {EVERYTHING: True, CHANCE: is_random, RANGES: not is_identity(step.claim)}
        applies[LOGARITHMS] = any(
            part.op in ("log", "entropy", "information", "KL") for part in expand(body).subterms()
        )
        doubts += [why for key, (why, _) in context.reservations.items() if applies.get(key)]
        doubts += (
            ["the text may take its functions to be smooth"]
            if functions and ops & {"diff", "limit", "integral"}
            else []
        )
    elif not any(
        entry.is_comment and entry.formula.callee in _PROPERTIES for entry in setting.entries
    ):  # a comment overrides what the prose says of a range, and not what it says in words
        worded = {key for key in names & commented if context.name(key).is_worded and context.name(key).unread}
        doubts += _unread_names(
            display, {each.name for each in step.claim.free if each.sort.kind == "function"} & worded
        )
    return list(dict.fromkeys(doubts))[:3]


def require_discrete(setting: Setting, context: Context, claim: Term, place: Place) -> None:
    """Raises at the `H` of a continuous variable, by which many authors mean its differential entropy."""
    entropies = [part for part in claim.subterms() if part.op == "entropy" and not setting.reading.is_annotated]
    laws = (term for _, term in setting.hypotheses if entropies and term.op == "eq" and term.args[1].op in _CONTINUOUS)
    continuous = {name for law in laws for name in law.args[0].free}
    for name in sorted((name for part in entropies for name in part.args[0].free), key=repr):
        if name in continuous or context.name(name.name.rstrip("_")).may_be_continuous:
            raise InputError(f"`{name.name}` may be continuous, and its `H` a differential entropy: write `h`", place)


def _variables(part: Syntax) -> set[str]:
    """The variable of a limit or a derivative that is written here."""
    if part.kind == "frac" and all(is_differential(scripts(factors(each)[0])[0]) for each in part.parts):
        return mentions(*factors(part.parts[1])[1:])
    return bound_in(part) if part.kind == "script" and is_symbol(part.parts[0], "\\lim") else set()


def require_no_dependence(setting: Setting, context: Context, sides: Sequence[Syntax]) -> None:
    """Raises where a name would be held fixed although the text makes it a function of the variable."""
    depending = {key: each.depends for key in mentions(*sides) if (each := context.name(key)).depends}
    depending |= {entry.defined_name: entry.free for entry in setting.unread if entry.target}
    for side in sides if depending else ():
        varied = set().union(*map(_variables, side.walk()))
        applied = {
            id(head)
            for part in side.walk()
            for head, after in zip(factors(part), factors(part)[1:], strict=False)
            if is_enclosure(after) and name_of(after.bare)
        }
        for part in side.walk():
            key = name_of(part)
            is_said = not {"function", "depends", "depending"}.isdisjoint(context.name(key).words)
            is_said &= context.name(key).domain is None  # else it is a function of its own argument
            variables = (varied | (bound_in(side) if is_said else set())) & depending.get(key, frozenset())
            if (
                variables - mentions(part)
                and id(part) not in applied
                and key not in _commented(setting)
                and key not in setting.definitions
                and key not in varied
            ):
                raise part.error(f"`{unparse(part)}` may depend on {min(variables)}, and the text does not say how")


def require_no_tie(setting: Setting, context: Context, terms: Sequence[Term], place: Place) -> None:
    """Raises where a mean would hold a name fixed although the text may tie it to random variables."""
    keys = set() if setting.reading.is_annotated else tied(context).difference(_commented(setting))
    families = {key[:-2] for key in keys if key[-2:-1] == "_" and key[-1].isalpha()}  # the `c` of `c_i`
    for each in sorted(averaged_names(terms), key=lambda each: each.name) if keys else ():
        is_named = each.name in keys or each.name.rpartition("_")[0] in families
        is_value = is_named and (each.sort.is_numeric or each.sort.is_vector)
        is_family = each.sort in (family_sort(1), family_sort(2)) and each.name.rstrip("_") in families | keys
        if is_value or is_family:
            raise InputError(f"`{each.name}` may depend on random variables, and the text does not say how", place)
