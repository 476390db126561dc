"""Update rules: however their index is written, and also where the text only names the method that they define."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ....declarations import is_declaration
from ....syntax import Syntax, compare, name
from ...prose.sentences import is_hedged
from ...prose.subjects import for_integers, numeral
from ...prose.vocabulary import CLOSED, INDEX_LETTERS, VERBS, Phrases, phrases, words
from ...prose.words import DISPLAY, FORMULA, Word, quote
from ...syntax.formulas import NOTHING, unparse
from ...syntax.hypotheses import Entry
from ...syntax.names import factors, items, mentions, name_of, run_of
from ...syntax.signs import ARRAYS, shows_arrays
from ...syntax.spelling import spelt
from ...syntax.templates import substituted
from ..roles import Display
from ..scopes import Context, Fact, Frame

_METHODS = words(
    "descent ascent method algorithm scheme step steps update updates rule iteration iterations iterates recursion "
    "dynamics system sequence sgd gd ogd"
)
_MAKING = phrases(
    "is|are, is|are? defined|given|generated|described|obtained by|as|via|through, reads, takes|has the form, "
    "sets, computes, performs, iterates, updates, runs, uses, generates, plays, proceeds as|by|via, "
    "puts, picks, chooses, selects, evolves|evolve|updates as, evolves|evolve|updates|updated according to, of the form"
)
_NEXT = phrases("the new|next iterate|point|vector|weight vector? is")
_UNSURE = words("if when whenever case once until suppose assume consider take fix such at error errors induction")
_CLAIMING = words(
    "then hence thus so therefore consequently since because have get obtain find see show shows claim prove implies "
    "gives yields follows satisfies satisfy obeys note observe becomes reduces equivalent equivalently is are that"
)
_STARTING = phrases(
    "starts|started|starting|initialised|initialized from|at|with, with the? initial point|value|condition"
)
_FREE_START = phrases(
    "started|starting from|at any|some initial? point? $, started|starting from|at an arbitrary initial? point? $, "
    "with $ arbitrary"
)
_SOLVING = phrases("solution $, $ be|is|denote|denotes the|a|its unique|exact? solution, $ solve|solves")
_INEXACT = words("least-squares squares approximate regularised regularized ridge minimum sense perturbed computed")
_SETTING = (["="], ["\\leftarrow"], ["\\gets"])
_GOING_ON = words(
    "for where with and started starting initialised initialized"
)  # what follows a rule, and is part of it


class Member(NamedTuple):
    """`x_k`, `x^k`, `x^{(k)}` or `x(k)`."""

    stem: str
    slot: str
    letter: str  # empty in `x_0`
    shift: int


def _member(stem: Syntax, slot: str, index: Syntax) -> Member | None:
    if index is NOTHING or index.depth > 3:
        return None
    letter = min(mentions(index), default="")
    shift = unparse(index.bare).replace(" ", "").removeprefix(letter) or "0"
    is_index = not letter or letter in INDEX_LETTERS
    is_shifted = len(shift) == 1 + (shift[0] in "+-") and shift[-1] in "0123456789"
    return Member(name_of(stem), slot, letter, int(shift)) if name_of(stem) and is_index and is_shifted else None


def _own(written: Syntax) -> Member | None:
    if written.kind == "script":
        stem, below, above = written.parts
        return _member(stem, "^", above) if below is NOTHING else _member(stem, "_", below)
    is_call = len(factors(written)) == 2 and written.parts[1].text == "()" and written.parts[1].parts
    return _member(written.parts[0], "(", written.parts[1]) if is_call else None


def members(formula: Syntax) -> Iterator[Member]:
    for part in formula.walk():
        calls = (Syntax("run", pair) for pair in pairwise(factors(part)))
        yield from filter(None, map(_own, (part,) if part.kind == "script" else calls))


def updated(equation: Syntax) -> Member | None:
    """The member that it gives from earlier ones."""
    new = _own(equation.parts[0]) if equation.kind == "compare" and equation.text in ("eq", ":=") else None
    if new is None or not new.letter:
        return None
    return new if any(old[:3] == new[:3] and old.shift < new.shift for old in members(equation.parts[1])) else None


def assigned(formula: Syntax) -> Syntax:
    """`x_{t+1} \\leftarrow x_t - g_t` as an equation. In `x \\leftarrow x - g` the name changes its value."""
    is_arrow = formula.kind == "compare" and [formula.text] in _SETTING[1:]
    equation = compare(formula.parts[0], "eq", formula.parts[1]) if is_arrow else formula
    return equation if is_arrow and updated(equation) else formula


def _has_arrays(equation: Syntax, context: Context) -> bool:
    shaped = (fact.entry.formula for fact in context.facts if fact.entry.formula.callee in ARRAYS)
    return shows_arrays(equation) or any(name_of(each.arguments[0]) in mentions(equation) for each in shaped)


def _is_rule(equation: Syntax, context: Context) -> bool:
    """A superscript may be a power, and a bracket a factor, where nothing shows a vector."""
    new = updated(equation)
    is_marked = new is not None and (new.slot == "_" or (new.slot == "^" and equation.parts[0].parts[2].text == "()"))
    return new is not None and (is_marked or _has_arrays(equation, context))


def _is_new(equation: Syntax, context: Context) -> bool:
    """Of a sequence that the text has defined, a recursion is a claim."""
    new = _own(equation.parts[0])
    told = (fact.entry for fact in context.facts if fact.entry.target or fact.entry.is_rule or fact.is_certain)
    stated = (each.formula.arguments[-1] if each.formula.callee == "forall" else each.formulas[0] for each in told)
    defined = (_own(each.parts[0]) for each in stated if each.kind == "compare" and each.text == "eq")
    return new is not None and not any(each and each.letter and each.stem == new.stem for each in defined)


def _equations(word: Word, displays: Mapping[int, Display]) -> Sequence[Syntax]:
    """Nothing, unless it holds only equations."""
    if word.formula is not None:
        return items(word.formula)[:1]
    display = displays.get(id(word))
    stated = [each for each in display.layout.statements if each.role == "claim"] if display else []
    if not display or any([each.tokens[at].text for at in each.relations] not in _SETTING for each in stated):
        return ()
    sides = [[side for side in display.sides[id(each)] if isinstance(side, Syntax)] for each in stated]
    is_plain = all(len(pair) == 2 and _own(pair[0]) for pair in sides)
    return [compare(left, "eq", right) for left, right in sides] if is_plain else ()


def _ends_with(lead: list[str], table: Phrases[bool]) -> list[int]:
    """Where those of its phrases start that the words end with."""
    starts = range(max(len(lead) - 8, 0), len(lead))
    return [at for at in starts if (found := table.at(lead, at)) and found[1] == len(lead)]


def _names_a_method(lead: list[str]) -> bool:
    lead = lead[:-1] if lead[-1:] in ([","], [":"]) else lead
    verbs = _ends_with(lead, _MAKING)
    is_second = not _METHODS.isdisjoint(lead) and any(lead[at - 1] in ("and", "then") for at in verbs if at)
    return (
        is_second or bool(_ends_with(lead, _NEXT)) or any(lead[at - 1] in _METHODS for at in (*verbs, len(lead)) if at)
    )


def _is_choice(formula: Syntax) -> bool:
    """`s_t \\in \\arg\\min ...`."""
    is_least = formula.text in ("in", "eq") and any(
        part.text in ("argmin", "argmax", "prox") for part in formula.walk()
    )
    return is_least and _own(formula.parts[0]) is not None


def _opening(
    word: Word, lead: list[str], context: Context, displays: Mapping[int, Display], is_outside: bool
) -> int | None:
    """If it is a rule or a first value that these words bring in, how many of them to drop."""
    equations = _equations(word, displays) if word.text in (FORMULA, DISPLAY) else ()
    if not equations or is_hedged(lead):
        return None
    is_cued = lead.count("consider") == 1 and FORMULA not in lead  # "consider the iteration"
    if not (_UNSURE - {"consider" * is_cued}).isdisjoint(lead[: min(_ends_with(lead, _STARTING), default=len(lead))]):
        return None
    first = _own(equations[0].parts[0]) if equations[0].text == "eq" else None
    if first and not first.letter and (starts := _ends_with(lead, _STARTING)):
        return len(lead) - starts[0] if "let" in lead or not _METHODS.isdisjoint(lead) else None
    rules = [each for each in equations if _is_rule(each, context) or _is_choice(each)]
    is_new = all(_is_new(each, context) for each in rules)
    is_setup = is_outside and word.text == FORMULA and _CLAIMING.isdisjoint(lead) and "let" not in lead[-2:]
    return 0 if rules and is_new and (is_setup or _names_a_method(lead)) else None


def _without_free_starts(sentence: list[Word]) -> list[Word]:
    """ "Starting from any $x_0$" and "with $x_0$ arbitrary" restrict nothing."""
    texts = [word.text for word in sentence]
    for at in range(len(texts)) if FORMULA in texts else ():
        end = found[1] if (found := _FREE_START.at(texts, at)) else at
        point = next((word.formula for word in sentence[at:end] if word.formula), NOTHING)
        if (first := _own(point)) and not first.letter and texts[end : end + 1] in ([], [","]):
            return [*sentence[:at], *sentence[end + (not at) :]] or sentence
    return sentence


def _solved(sentence: list[Word]) -> list[list[Word]]:
    """ "$Ax = b$ with solution $x_*$", "let $x^*$ solve $Ax = b$": that the equation holds of that point."""
    texts, formulas = [word.text for word in sentence], [word.formula for word in sentence if word.formula]
    found = next((sentence[at : end[1]] for at in range(len(texts)) if (end := _SOLVING.at(texts, at))), [])
    point = next((word.formula for word in found if word.formula), NOTHING)
    if point.kind != "script" or "*" not in (point.parts[1].text, point.parts[2].text) or is_hedged(texts):
        return []
    unknown = point.parts[0]
    products = (each for each in formulas if each.text == "eq" and factors(each.parts[0])[1:] == (unknown,))
    linear = [each for each in products if name_of(unknown) not in mentions(each.parts[1])]
    if len(linear) != 1 or not _INEXACT.isdisjoint(texts) or not {"if", "when"}.isdisjoint(texts):
        return []
    solved = compare(run_of([linear[0].parts[0].parts[0], point]), "eq", linear[0].parts[1])
    opening = [Word(text, "", point.place) for text in ("suppose", "further", "that")]
    return [[*opening, Word(FORMULA, quote(sentence), point.place, solved)]]


def spelt_out(sentence: list[Word], frames: Sequence[Frame], displays: Mapping[int, Display]) -> list[list[Word]]:
    """ "Gradient descent iterates $x_{k+1} = ...$" as "let $x_{k+1} = ...$", in place or as a sentence before it."""
    sentence, context = _without_free_starts(sentence), frames[-1].context
    sentence = [
        word._replace(formula=assigned(word.formula))
        if word.formula and assigned(word.formula) is not word.formula
        else word
        for word in sentence
    ]
    sentence = [  # "least" would be a hedge
        word._replace(text="linear") if (word.text, after.text) == ("least", "squares") else word
        for word, after in pairwise([*sentence, Word("")])
    ]
    is_outside = not any(each.is_numbered or each.kind == "unsure" for each in frames)  # of a result or a proof
    texts, before, kept = [word.text for word in sentence], list[list[Word]](), list[Word]()
    if "otherwise" in texts or not any(
        word.text == DISPLAY or (word.formula and word.formula.parts) for word in sentence
    ):
        return [sentence]
    skipped = -1
    for at, word in enumerate(sentence):
        is_least = texts[at + 1 : at + 2] in (["minimising"], ["minimizing"]) and word.formula and _own(word.formula)
        if is_least and _names_a_method(texts[:at]) and not is_hedged(texts) and _UNSURE.isdisjoint(texts):
            kept += [Word(";", "", word.place), Word("let", "", word.place)]
        is_formula = word.text in (FORMULA, DISPLAY)
        dropped = _opening(word, [each.text for each in kept], context, displays, is_outside) if is_formula else None
        let, after = Word("let", "", word.place), [text for text in texts[at + 1 : at + 3] if text != ","][:1]
        if dropped is not None and (word.text == DISPLAY or _GOING_ON.issuperset(after)):
            kept[len(kept) - dropped :] = [Word(";", "", word.place), let, word]
        elif dropped == 0 and after[0].isalpha() and after[0] not in CLOSED - VERBS:  # the verb of the sentence
            before.append([let, word])
            kept, skipped = kept[:-1] if texts[at - 1] == "," else kept, at + (texts[at + 1] == ",")
        elif at != skipped:
            kept.append(word)
    return [*before, kept, *_solved(sentence)]


def in_other_spelling(fact: Fact, equation: Syntax, tests: Sequence[Syntax], context: Context) -> list[Fact]:
    """For `x^{k+1} = ...` or `x(t+1) = ...`, what `facts.recursion` gives for a subscript."""
    new = updated(equation)
    if new is None or new.slot == "_" or not _is_rule(equation, context):
        return []
    index, entry = name(new.letter, equation.place), replace(fact.entry, is_rule=True)
    equation, tests = (
        compare(equation.parts[0], "eq", equation.parts[1]),
        [each for each in tests if not is_declaration(each) and not name_of(each)],
    )
    if not tests and context.name(new.letter).is_fixed:
        return []

    def holding(conditions: Sequence[Syntax], *, is_certain: bool = True) -> Fact:
        general = replace(entry, formula=for_integers(index, conditions, equation))
        return replace(fact, entry=general, is_certain=is_certain)

    first, second = ([compare(index, "ge", numeral(start, equation))] for start in "01")
    here = replace(fact, entry=replace(entry, formula=equation, is_instance=True))
    if tests:
        return [holding(tests), *[here] * all(each.text == "ge" and each.parts[1].text in ("0", "1") for each in tests)]
    return [holding(second), here, holding(first, is_certain=False)]


def started(display: Display, context: Context) -> set[Entry]:
    """The rules that hold from 0: the display speaks of `x_0`, and nothing else says what `x_1` is."""
    rules = [fact for fact in context.facts if fact.entry.is_rule and fact.entry.formula.callee == "forall"]
    if all(fact.is_certain for fact in rules):
        return set()
    shown = {each[:2] for formula in display.formulas for each in members(formula) if each[2:] == ("", 0)}
    defined = ((_own(f.entry.target), f.entry.formula) for f in context.facts if f.entry.target and not f.entry.is_rule)
    shown |= {
        each[:2] for own, body in defined if own and own[:2] in shown for each in members(body) if each[2:] == own[2:]
    }
    stated = {each for fact in context.facts for formula in fact.entry.formulas for each in members(formula)}
    found = set()
    for fact in (each for each in rules if not each.is_certain):
        equation = fact.entry.formula.arguments[-1]
        new = updated(equation)
        if new is None or not any(each.is_certain and each.entry.place == fact.entry.place for each in rules):
            continue
        is_begun = new[:2] in shown or new._replace(letter="", shift=0) in stated
        is_open = new._replace(letter="", shift=1) not in stated and not context.introduces(f"{new.stem}_1")
        is_one_step = new.shift == 1 and all(each.shift >= 0 for each in members(equation))
        found |= {fact.entry} if is_begun and is_open and is_one_step and not _computes_with(equation, new) else set()
    return found


def _computes_with(part: Syntax, new: Member) -> bool:
    """As `x_t - g_t / t` does with its index, so that it has no meaning at 0."""
    if part.kind == "script":
        return _computes_with(part.parts[0], new) or (not _own(part) and new.letter in mentions(*part.parts[1:]))
    inside = (each for each in part.parts if not (each.text == "()" and _member(part.parts[0], "(", each)))
    return name_of(part) == new.letter or any(_computes_with(each, new) for each in inside)


def after_its_parts(facts: list[Fact], key: str) -> list[Fact]:
    """A rule is read after the `g_t = ...` that explains it."""
    is_member = key.rpartition("_")[2] in INDEX_LETTERS and "_" in key
    later = [fact for fact in facts if is_member and fact.entry.is_rule and key in fact.entry.names]
    return [*(fact for fact in facts if fact not in later), *later]


def is_rival(old: Entry, equation: Syntax) -> bool:
    """Whether it is an earlier rule for the same sequence."""
    stated = old.formula.arguments[-1] if old.formula.callee == "forall" else old.formulas[0]
    theirs, ours = updated(stated), updated(equation)
    return theirs is not None and ours is not None and theirs[:2] == ours[:2]


def ruled(entries: Sequence[Entry], slot: str) -> frozenset[str]:
    """The sequences with a rule whose index stands in that slot."""
    rules = (
        updated(each.formula.arguments[-1]) for each in entries if each.is_rule and each.formula.callee == "forall"
    )
    return frozenset(each.stem for each in rules if each and each.slot == slot)


def timed(entries: Sequence[Entry], formulas: Sequence[Syntax]) -> frozenset[str]:
    """The sequences that are written `w(t)`, unless a subscript means something else beside that."""
    found = ruled(entries, "(")
    parts = (part for each in formulas if found for part in each.walk() if part.kind == "script")
    return found - {name_of(part.parts[0]) for part in parts if part.parts[1] is not NOTHING}


def _is_determined(new: Member, rule: Syntax, entries: Sequence[Entry], histories: Collection[str]) -> bool:
    """Whether each history that the text spells out lists `x_t`, or all that drives the step to it."""

    def plain(stem: str) -> str:
        return stem.partition("_")[0].lower()

    lists = [[(each.split()[0], int(each.split()[1])) for each in text.split(",") if each] for text in histories]
    lag = min((shift for each in lists for stem, shift in each if stem == "history"), default=0)
    driving = {(plain(each.stem), each.shift) for each in members(rule.parts[1]) if each.stem != new.stem}
    sources = [(plain(each.defined_name), set(map(plain, each.names))) for each in entries if each.target]
    for listed in (each for each in lists if not each or any(stem != "history" for stem, _ in each)):
        last = {stem: shift + min(lag, 0) for stem, shift in sorted(listed)}
        others = {stem: shift for stem, shift in last.items() if stem != plain(new.stem)}
        last |= {key: others[stem] for key, names in sources for stem in others if stem in names and key not in last}
        random = [(stem, shift) for stem, shift in driving if stem not in ("eta", "alpha", "gamma")]
        is_driven = bool(random) and all(last.get(stem, -9) >= shift - 1 for stem, shift in random)
        if last.get(plain(new.stem), -1) < 0 and not is_driven:
            return False
    return True


def adapted(entries: Sequence[Entry], histories: Collection[str]) -> list[tuple[Syntax, Syntax]]:
    """Each iterate `x_t`, with the histories that hold it. It is fixed before round t, unless they are listed."""
    rules = [each.formula.arguments[-1] for each in entries if each.is_rule and each.formula.callee == "forall"]
    stems, found = {new.stem for new in map(updated, rules) if new}, dict[Syntax, None]()
    for rule in rules:
        new, parts = updated(rule), (part for part in rule.parts[-1].walk() if part.kind == "script")
        if not (new and _is_determined(new, rule, entries, histories)):
            continue
        if new.shift == 1 and all(each.shift < 1 or each.stem in stems for each in members(rule.parts[1])):
            olds = [part for part in parts if _own(part) == new._replace(shift=0) and NOTHING in part.parts[1:]][:1]
            found |= dict.fromkeys(substituted(each, {new.letter: spelt(r"\iota", rule.place)}) for each in olds)
    return [(each, spelt(r"\mathcal{F}_\iota", each.place)) for each in found]
