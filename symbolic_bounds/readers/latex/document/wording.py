"""What the words that no rule reads may still mean: a turn of the argument, a goal, a reason to doubt a witness."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ...syntax import Syntax
from ..prose import vocabulary as known
from ..prose.clauses import SUPPOSING, Clause, Role, Span
from ..prose.properties import KINDS
from ..prose.sentences import is_hedged, is_negated
from ..prose.statements import sorts_among
from ..prose.subjects import Subject, notation_of
from ..prose.words import FORMULA, Word, quote
from ..syntax.names import items, mentions, name_of
from ..syntax.signs import MATRIX, by_font, label
from .facts import as_definition, head_of
from .roles import Display
from .scopes import CHANCE, DOMAINS, EVERYTHING, RANGES, Context

_ARGUMENTS = known.phrases("contradiction, contrary, induction|inductive|inductively, without loss, by symmetry")
_REVERSED = known.phrases("contrapositive|contraposition")
_RESUMING = known.phrases("then, in this|that case")
_PROPERTIES = known.words("independent iid markov subgaussian -subgaussian convex concave increasing")
_FUNCTIONS = ("Phi", "Q", "Gamma")
_VARYING = known.words("varies vary varying grows grow scales changes depends depend depending decays decreases")
_BOUNDED_BY = known.phrases("bounded above|below? in terms")
_NOT_MOVING = (("not", "increase"), ("not", "decrease"), ("not", "exceed"))
_GOVERNING = known.words("of on increase increases decrease decreases controls bounds reduces shrinks")
_PREDICATES = known.phrases(
    "has|have|satisfies|obeys|lies|grows|decays|converges, is|are? at most|least, is|are bounded, does not exceed"
)
_PART = re.compile(r"[a-h1-9]|[ivx]{1,4}")


def goes_on(clauses: Sequence[Clause]) -> bool:
    """Whether a sentence plainly works on with what the last one supposed."""
    if not clauses:
        return True
    first, has_display = clauses[0], any(each.display for each in clauses)
    if first.cue.role != Role.DESCRIBE:
        return first.cue.role != Role.ASSUME or is_adding(first) or first.cue.kind == "if"
    is_step = not known.DERIVING.isdisjoint(first.texts) or first.texts[-1] in known.YIELDING
    return first.is_read or (is_step and has_display and not is_hedged(first.texts))


def starts_part(words: Sequence[Word]) -> bool:
    """ "(ii) Let ...", as an item of a list would."""
    start = words[0].text == "("
    label, closer, following = ([*words[start : start + 3], *[Word("")] * 3])[:3]
    is_label = _PART.fullmatch(label.text) or (start and label.formula and not mentions(label.formula))
    is_opening = following.written[:1].isupper() or following.text in ("if", "for", "let", "suppose", ":", FORMULA)
    return bool(is_label) and closer.text == ")" and is_opening


def resumes(texts: list[str]) -> bool:
    return _RESUMING.at(texts, 0) is not None


def looks_back(texts: list[str]) -> bool:
    return (
        texts[0] in ("this", "these", "that", "it")
        or "above" in texts[:4]
        or not {"last", "step"}.isdisjoint(texts[:9])
    )


def is_adding(clause: Clause) -> bool:
    return bool(known.ADDING.among(clause.texts))


def starts_anew(clause: Clause) -> bool:
    """ "Now suppose ...", "If instead ..."."""
    is_case = clause.cue.role == Role.ASSUME or clause.cue.kind == "for"
    return is_case and not known.ANEW.isdisjoint(clause.texts[:5]) and not is_adding(clause)


def renamed(clause: Clause, sentence: list[Word]) -> set[str]:
    """The names to which it may be giving another meaning."""
    if clause.cue.role == Role.ASSUME or clause.cue.kind in ("where", "for", "every") or clause.role == Role.ASIDE:
        return set()
    if not any(map(name_of, (part for formula in clause.formulas for part in items(formula)))):
        return set()
    texts, found, start = [word.text for word in sentence], set[str](), sentence.index(clause.words[0])
    is_shifted, is_loose = known.SHIFTS.among(texts), clause.said.vague or not clause.is_read or "use" in clause.opening
    is_declared = clause.role == Role.UNREAD and clause.cue.role == Role.DECLARE and not clause.cue.kind
    is_turning = clause.role == Role.DESCRIBE and not known.ANEW.isdisjoint(clause.opening)  # "Next, $t$ is the ..."
    is_christened = (clause.cue.kind == "naming" or is_turning) and any(clause.said.words.values())
    is_christened &= not {"write", "as"} <= {*clause.texts}  # "write $x$ as a sum"
    is_christened |= "call" in clause.opening
    for at, word in enumerate(clause.words):
        if word.formula is None:
            continue
        after = list(takewhile(lambda text: text != FORMULA, texts[start + at + 1 :][:4]))
        is_named = known.NAMING.among(after) or ("now" in clause.opening and after[:2] in (["is", "a"], ["is", "an"]))
        is_named = is_named or (clause.role == Role.DESCRIBE and not known.PLACES.isdisjoint(texts[start + at :]))
        is_first = is_declared and at == len(clause.opening)
        is_called = bool(known.CALLED.among(texts[max(start + at - 2, 0) : start + at + 1]))
        is_called |= is_christened and (name_of(word.formula) in clause.said.subjects or not clause.is_read)
        if is_shifted or is_first or is_called or (is_named and is_loose):
            found.update(map(name_of, items(word.formula)))
    return found - {""}


def introduces_suppositions(texts: list[str]) -> bool:
    """ "Assume the following:", before a list."""
    cue = next((found[0] for start in range(3) if (found := known.CUES.at(texts, start))), None)
    is_open = texts[-1] in (":", "that", "following", "hold", "holds")
    return cue is not None and cue.role == Role.ASSUME and is_open and not is_hedged(texts) and "one" not in texts


def explaining(rest: Sequence[Clause]) -> list[Clause]:
    """The clauses after a display that say what its names are."""
    found = list(takewhile(lambda each: each.role != Role.ASIDE and not each.is_denied, rest))
    start = next((n for n, each in enumerate(found) if each.cue.kind == "where"), len(found))
    return [
        each
        for each in takewhile(lambda each: each.cue.kind in ("where", "for", "every"), found[start:])
        if each.cue.kind == "where"
    ]


def naming(rest: Sequence[Clause], new: set[str]) -> list[Clause]:
    """ "where we write $y = 2x$", "by setting $y = 2x$": values for the names that a display is the first to use."""
    found = takewhile(lambda each: each.role != Role.ASIDE and not (each.is_denied or each.cue.is_condition), rest)
    told = [each for each in found if each.is_read and each.role in (Role.DEFINE, Role.DECLARE, Role.CHOOSE)]
    heads = ((each, {*map(head_of, each.said.statements)}) for each in told if each.cue.kind in ("", "naming"))
    return [each for each, keys in heads if keys and keys <= new and not each.conditions and not each.display]


def assumed(rest: Sequence[Clause]) -> list[Clause]:
    """ "where we assume $x < 1$", just after a display and for the whole of it."""
    run = takewhile(
        lambda each: each.is_read and each.role == Role.ASSUME and not (each.cue.kind or each.display), rest
    )
    is_whole = bool(rest) and [each for each in rest[0].opening if each != ","][:2] in (["where", "we"], ["here", "we"])
    return list(run) if is_whole else []


def is_range(clause: Clause) -> bool:
    return any(each.kind == "compare" and each.text not in ("eq", ":=") for each in clause.formulas)


def defines(lead: Sequence[Clause]) -> bool:
    return any(
        known.DEFINING.among(each.texts) or (each.cue.role in (Role.DECLARE, Role.CHOOSE) and not each.cue.kind)
        for each in lead[-2:]
    )


def named_values(clause: Clause) -> list[Syntax]:
    """The `m = 2n` of "a table of size $m = 2n$" or "a code with $m = 2n$", whatever else the words say."""
    if not any(each.text == "eq" for each in clause.formulas):
        return []
    if clause.role in (Role.ASIDE, Role.CITE) or clause.cue.kind not in ("", "which", "such"):
        return []
    texts, found = clause.texts, list[Syntax]()
    if is_negated([text for text, after in pairwise([*texts, ""]) if (text, after) not in _NOT_MOVING]) or not {
        "or",
        "either",
        "case",
        "cases",
    }.isdisjoint(texts):
        return []
    for at, word in enumerate(clause.words):
        if word.formula is None or word.formula.text != "eq" or not name_of(word.formula.parts[0]):
            continue
        is_measured = at > 1 and texts[at - 2] in ("of", "with") and texts[at - 1] in known.MEASURES
        is_given = texts == ["with", FORMULA] and clause.role == Role.DESCRIBE and not clause.is_denied
        if (
            (is_measured or is_given or _is_apposed(clause, at))
            and mentions(word.formula.parts[1])
            and as_definition(word.formula)
        ):
            found.append(word.formula)
    return found


def _is_apposed(clause: Clause, at: int) -> bool:
    """ "$M = \\max_i X_i$ has mean ...", "does not increase the error $e = x - y$": the claim is another."""
    texts = clause.texts
    if clause.cue.role not in (Role.DESCRIBE, Role.ASSERT) or clause.cue.kind:
        return False
    is_subject = bool(_PREDICATES.at(texts, at + 1)) and (
        at == len(clause.opening) or texts[at - 1] not in known.CLOSED
    )
    articles = [n for n in range(max(at - 3, 1), at - 1) if texts[n] == "the" and not clause.is_read]
    return is_subject or any(
        (texts[n - 1] in _GOVERNING or texts[n - 2 : n] == ["controlled", "by"])
        and known.CLOSED.isdisjoint(texts[n + 1 : at])
        for n in articles
    )


def announces(lead: Sequence[Clause], target: Syntax) -> bool:
    """ "We define the set $P_h$ of ...:", whatever the words between."""
    is_plain = not lead[-1].cue.kind and not any(is_negated(each.texts) for each in lead)
    return is_plain and any("define" in each.opening and target in each.formulas[:1] for each in lead)


def states_rule(lead: Sequence[Clause]) -> bool:
    return any(not known.UPDATES.isdisjoint(each.texts) for each in lead) and not any(each.is_denied for each in lead)


def _only_assigns(display: Display) -> bool:
    return all(each.tokens[at].text == "=" for each in display.layout.statements for at in each.relations)


def why_no_claim(lead: Sequence[Clause], rest: Sequence[Clause], display: Display) -> str:
    if any(frame.name.startswith("algorithm") for frame in display.frames) and _only_assigns(display):
        return "a step of an algorithm"
    around = [each for each in (*lead[-2:-1], *rest[:1]) if not each.is_read and each.cue.kind != "if"]
    is_denied = any(
        known.DENIALS.among(each.texts) and not {",", ";", "and"} & {*each.texts[:1]} - {","} for each in around
    )
    is_apart = (
        lead[-1].role == Role.ASSERT
        and len(lead[-1].words) > 2
        and not any(known.DENIALS.among(each.texts) for each in rest[:1])
    )
    return "the text denies it" if is_denied and not is_apart else ""


def note_sentence(words: list[Word], clauses: Sequence[Clause], context: Context) -> None:
    """What words anywhere in a sentence show: a kind of argument, a convention, a restriction or a dependence."""
    texts, line = [word.text for word in words], words[0].place.line
    if found := _ARGUMENTS.among(texts):
        context.reservations.setdefault(EVERYTHING, (f"the argument on line {line} is by “{found}”", Span.ARGUMENT))
    if found := _REVERSED.among(texts):  # the theorem's hypotheses need not hold in it
        context.reservations[EVERYTHING] = f"line {line} says “{found}”", Span.SCOPE
    if found := known.RESTRICTIONS.among([text for each in clauses if not each.is_read for text in _verbs(each.texts)]):
        context.reservations[EVERYTHING] = f"line {line} says “{found}”", Span.PASSAGE
    unread = (each for each in clauses if not (each.is_read or each.is_idle))
    for clause in (each for each in unread if not each.formulas and each.role != Role.ASIDE):
        is_concluded = clause.role == Role.ASSERT and {"since", "because", "(", "note"}.isdisjoint(clause.opening)
        if not is_concluded and clause.cue.kind != "which" and (found := known.OF_RANGES.among(_beside_bounds(clause))):
            is_general = known.EVERYWHERE.among(texts) or "all" in clause.texts
            context.reservations[RANGES] = f"line {line} says “{found}”", Span.DOCUMENT if is_general else Span.PASSAGE
    if not known.OTHER_ARITHMETIC.isdisjoint(texts) or any(
        "F_bb" in mentions(each) for clause in clauses for each in clause.formulas
    ):
        context.reservations[EVERYTHING] = f"line {line} speaks of another arithmetic", Span.SCOPE
    if "convention" in texts or any(re.match(r"\$0 ?\\(log|ln|cdot)|\$0/0", word.written) for word in words):
        context.reservations[DOMAINS] = f"line {line} states a convention", Span.DOCUMENT
    for formula in (word.formula for word in words if word.formula is not None):
        key = name_of(formula) or (head_of(formula) if head_of(formula) in _FUNCTIONS else "")
        if key in (*_FUNCTIONS, "H") and (known.BUILT_IN[key] - {"function", "random", "variable"}).isdisjoint(texts):
            context.own.add(key)
    if known.OTHER_ENTROPIES.among(texts) and (
        "$$" in texts
        or (
            not any("H" in mentions(*each.formulas) for each in clauses)
            and {"entropy", "entropies"} & {*texts}
            and known.EVERYWHERE.among(texts)
        )
    ):
        context.own.add("H")


def _verbs(texts: list[str]) -> list[str]:
    """Without the "normalising" of "the normalising constant"."""
    return [text for text, after in pairwise([*texts, ""]) if after not in ("constant", "constants", "factor")]


def _beside_bounds(clause: Clause) -> list[str]:
    """ "is bounded in terms of" narrows nothing."""
    texts = clause.texts
    is_shown = clause.is_before_display and texts[-1] in ("by", "as", "follows")
    return [
        text for at, text in enumerate(texts) if not (_BOUNDED_BY.at(texts, at) or (is_shown and text == "bounded"))
    ]


def note_suppositions(clauses: Sequence[Clause], context: Context) -> None:
    """A supposition that names nothing may be about anything."""
    for clause in clauses:
        is_supposed = clause.cue.role == Role.ASSUME and clause.role != Role.ASIDE and clause.cue.kind != "if"
        if (
            is_supposed
            and not (clause.is_read or clause.is_idle or clause.formulas)
            and known.TECHNICAL.isdisjoint(clause.texts[-2:])
        ):
            supposed = quote(clause.words[len(clause.opening) :])
            why = f"line {clause.words[0].place.line} supposes “{supposed}”, which is not read"
            context.reservations[EVERYTHING] = why, max(clause.span, Span.PASSAGE)


def _goes_with_last(clause: Clause) -> bool:
    """ "..., listed in decreasing order", and unlike "... and let us proceed"."""
    return clause.opening == [","] or clause.cue.kind == "such" or any(map(known.CONSTRAINING.fullmatch, clause.texts))


def note_narrative(clause: Clause, context: Context) -> None:
    """Leaves unread the names that it may speak of in words: by a pronoun, or by the noun that described them."""
    texts, place = clause.texts[len(clause.opening) :], clause.words[-1].place
    is_stated = any(fact.entry.formula.callee in ("independent", "iid", "markov") for fact in context.facts)
    is_cited = clause.role == Role.CITE and not is_stated
    formulas, is_given = clause.formulas, clause.role in (Role.DESCRIBE, Role.UNREAD)
    if found := (is_given or is_cited) and not formulas and known.OF_CHANCE.among(texts):
        context.reservations[CHANCE] = f"line {place.line} says “{found}”", Span.SCOPE
    is_impersonal = not {"to", "that"}.isdisjoint(texts[1:5])
    is_pronoun = (
        not clause.is_before_display
        and not known.PRONOUNS.isdisjoint(texts[: 1 + (texts[0] == "the")])
        and not is_impersonal
        and (is_given or "note" in clause.opening)
    )
    if is_pronoun or (clause.cue.role in SUPPOSING and not formulas and _goes_with_last(clause)):
        context.leave_unread(context.last_subjects, place)
    nouns = (
        {text.removesuffix("s") for text in texts[1:4] if text not in known.CLOSED}
        if is_given and texts[0] in known.DETERMINERS
        else set()
    )
    described = (
        [key for key, name in context.names.items() if name.words and name.words[-1].removesuffix("s") in nouns]
        if nouns and len(texts) > 3
        else []
    )
    context.leave_unread(
        described if not known.VERBS.isdisjoint(texts) or "sum" in texts or "add" in texts else [], place
    )
    bare = [part for formula in formulas for part in items(formula) if name_of(part)]
    for key in {name_of(part) for part in bare} & clause.said.vague if is_given else ():
        others = mentions(*formulas) - {key}
        context.note(key, depends=context.name(key).depends | others)
    if clause.is_read:  # it was read, and then undone by more words
        context.own.update(known.BUILT_IN.keys() & clause.said.words.keys())
    elif clause.cue.role == Role.DEFINE or {"denote", "denotes", "stands", "means"} & {*texts}:
        for formula in formulas[:1]:
            note_notation(Subject(formula).key or notation_of(formula), texts, clause, context)


def note_notation(key: str, words: Sequence[str], clause: Clause, context: Context) -> None:
    """The text's own description of a built-in notation takes its place."""
    described = {word for word in words if word and word not in known.CLOSED and word[0].isalpha()}
    if (
        (key.endswith("^") and described and clause.role in (Role.DECLARE, Role.DEFINE))
        or (key in known.BUILT_IN and not described <= known.BUILT_IN[key] and not (key == "I" and "identity" in words))
        or (key in ("e", "pi") and not described and clause.role == Role.DECLARE)
    ):
        context.own.add(key)


def kinds_in(clause: Clause) -> dict[str, str]:
    """In narrative, a noun such as "matrices" is taken to be about the names beside it."""
    if clause.is_read or FORMULA not in clause.texts:
        return clause.said.kinds
    found, texts = dict[str, str](), clause.texts
    for position, word in enumerate(clause.words):
        subjects = (
            [part.parts[0] if part.kind in ("compare", "colon") else part for part in items(word.formula)]
            if word.formula
            else []
        )
        for key in (label(each) for each in subjects if name_of(each)):
            after = texts[position + 2 :] if texts[position + 1 : position + 2] in (["is"], ["are"], ["be"]) else []
            kinds = sorts_among(texts[max(position - 1, 0) : position]) | sorts_among(after)
            kinds -= {"set"} if word.formula and word.formula.text == "eq" else set()  # "the method sets $x = ...$"
            found |= {key: KINDS[min(kinds)]} if kinds else {}
            if key[0].isupper() and not by_font(key) and any(text.startswith("matri") for text in texts):
                found[key] = MATRIX
    return found | clause.said.kinds


def has_property(clause: Clause) -> bool:
    """Whether it gives its names a property that a comment would have to state for itself."""
    return not _PROPERTIES.isdisjoint(clause.texts) and not is_hedged(clause.texts)


def note_dependence(words: list[Word], clauses: Sequence[Clause], context: Context) -> None:
    """ "The step size $\\eta$ varies with $n$"."""
    bare = [name_of(word.formula) for word in words if word.formula and name_of(word.formula)]
    seen = frozenset(key for key in bare if key[0].isupper())
    for key in (key for each in clauses if not each.is_read for key in each.said.subjects if seen - {key}):
        context.note(key, depends=context.name(key).depends | seen - {key})  # "after seeing $X$ she picks a weight $w$"
    for clause in (each for each in clauses if not _VARYING.isdisjoint(each.texts) and not is_hedged(each.texts)):
        for key in [name_of(each) for each in clause.formulas[:1] if name_of(each) and bare[1:]]:
            context.note(key, depends=frozenset(bare) - {key}, unread=words[0].place)
