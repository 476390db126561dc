"""Whether the words around a display put it forward as true of all values, as a counterexample needs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from ...declarations import is_declaration
from ..prose import vocabulary as known
from ..prose.clauses import Clause, Role
from ..prose.narrative.working import REMAINING
from ..prose.words import REFERENCE, quote
from ..syntax.names import free_names
from ..tex.symbols import BIG_OPERATORS
from .roles import Display

_ADVERBIAL = known.words(
    "at on under in within for with without near up as outside inside along until beyond below above after before "
    "during close far locally asymptotically between over"
)
_PLAIN_ADVERBIALS = known.phrases("in general|other|fact|turn|short|total|summary|words|particular|view|order|light")
_NEW_CLAUSE = known.words(
    "and ; by using from due thanks since because as so hence thus therefore whence then where here"
)
_CLOSING = known.YIELDING | known.words(
    "follows immediate obvious clear proof claim claimed done proving giving yielding completing finishing desired "
    "required wanted lemma theorem result assertion asserted shown proved"
)
_LIMITING = known.words("outside inside near away beyond within only except on throughout off")
_VALIDITY = known.words("valid true correct holds hold applies works")
_BEHAVING = known.phrases(
    "vanishes|decays|decreases|increases|grows|diverges, tends|goes|converges to, "
    "is minimised|minimized|maximised|maximized"
)
_GIVEN = known.words("assumption assumptions hypothesis hypotheses construction choice design")
_SQUARE_ROOT = known.phrases("square root|roots")
_POINTS = known.phrases("at the point|points|iterate|iterates $")
_UNROLLING = known.phrases("unroll|unrolling|iterate|iterating|unwinding|telescoping the|this? recursion|recurrence")
_LEFT_WITH = known.phrases("are|is left, end|ends up, leaves|leaving us")
_NAMED_RESULTS = known.words(
    "cauchy-schwarz cauchy--schwarz jensen markov chebyshev young hölder holder am-gm am--gm pinsker triangle "
    "inequality the shows gives yields implies that"
) | {REFERENCE}


def _without(table: known.Phrases[bool], texts: list[str]) -> list[str]:
    spans = [range(at, match[1]) for at in range(len(texts)) if (match := table.at(texts, at))]
    return [text for at, text in enumerate(texts) if not any(at in span for span in spans)]


def _is_taken_at_a_point(clause: Clause, display: Display) -> bool:
    """ "Apply (3) at the point $x_k$", where the display is about that point."""
    texts = [*takewhile(lambda text: text not in known.YIELDING, clause.texts)]
    if clause.role != Role.CITE or not _POINTS.at(texts[-4:], 0):
        return False
    return all(each.kind != "compare" and free_names(each) <= display.names for each in clause.formulas)


def _as_reason(texts: list[str], display: Display) -> list[str]:
    """A term that is dropped makes an equation approximate, and leaves an inequality exact."""
    signs = {each.tokens[at].text for each in display.layout.statements for at in each.relations}
    return [text for text in texts if text not in ("dropping", "discarding") or signs == {"="}]


def _without_reasons(lead: Sequence[Clause], display: Display, earlier: Display | None) -> list[str]:
    """The unread words, but for those that only say how the display follows from what has been read."""
    texts: list[str] = []
    for clause in lead:
        own = _unread([clause])
        own = _as_reason(own, display) if clause.is_idle else own
        texts += _without(_POINTS, own) if _is_taken_at_a_point(clause, display) else own
    texts = _without(_SQUARE_ROOT, _without(REMAINING, texts))
    if any(each.is_rule for each in display.entries):
        texts = _without(_UNROLLING, texts)
    is_derived = earlier is not None and earlier.has_claim and not (earlier.is_goal or earlier.doubts)
    signs = {each.tokens[at].text for each in display.layout.statements for at in each.relations}
    return texts[1:] if is_derived and texts[:1] in (["rearranging"], ["solving"]) and "=" not in signs else texts


def _names_a_result(clause: Clause) -> bool:
    """ "with Cauchy-Schwarz", or the next of a list of reasons."""
    body = clause.texts[len(clause.opening) :]
    return _NAMED_RESULTS.issuperset(body) or ("and" in clause.opening and not known.RESULTS.isdisjoint(body[:4]))


def _qualifiers(lead: Sequence[Clause]) -> Sequence[Clause]:
    """The words before a display that "with" or "such that" opens. Values for a cited result's names are read."""
    own = lead[-1]
    if own.cue.kind == "instance":
        values = (each for each in lead if each.cue.kind == "instance" and not each.is_read)
        return [each for each in values if not _names_a_result(each)]
    return lead[-2:] if own.cue.kind == "such" or (own.opening[-1:] == ["with"] and not _is_left_with(lead)) else []


def _is_left_with(lead: Sequence[Clause]) -> bool:
    return lead[-1].opening == ["with"] and bool(lead[1:] and _LEFT_WITH.at(lead[-2].texts[-2:], 0))


def _unread(clauses: Sequence[Clause]) -> list[str]:
    """The words that no rule has accounted for, and the cues."""
    kept = (each for each in clauses if each.role != Role.ASIDE)
    return [text for each in kept for text in ([*each.opening, *each.texts[-1:]] if each.is_read else each.texts)]


def is_goal(lead: Sequence[Clause], display: Display) -> bool:
    """Or it holds under a condition that is not read. Either way no later step may lean on it."""
    if display.is_annotated:
        return bool(known.GOALS.among(_unread(lead))) and not display.is_chain
    return bool(known.GOALS.among(_unread(lead))) or lead[-1].role == Role.UNREAD or any(map(_is_condition, lead))


def _is_condition(clause: Clause) -> bool:
    body = clause.texts[len(clause.opening) :]
    if clause.opening[-1:] == ["with"] and _NAMED_RESULTS.issuperset(body):
        return False
    if clause.cue.kind == "exists":
        return clause.role != Role.DECLARE
    if (
        clause.is_idle
        or clause.is_read
        or Role.ASIDE in (clause.role, clause.host and clause.host.role)
        or clause.said.subjects
    ):
        return False
    is_adverbial = body[0] in _ADVERBIAL and not _PLAIN_ADVERBIALS.at(body, 0) and body[1:2] != ["respect"]
    is_adverbial = (
        is_adverbial and not (body[0] in ("after", "on") and known.DERIVING & {*body})
    ) or "throughout" in clause.opening
    is_cued = (
        clause.cue.is_condition or clause.cue.kind == "such" or not {"with", "under", "as"}.isdisjoint(clause.opening)
    )
    is_cited = (
        REFERENCE in clause.texts or "assumption" in body or ("as" in clause.opening and body[0] in known.CONCLUDING)
    )
    return (is_adverbial or is_cued) and not is_cited


def _is_put_forward(lead: Sequence[Clause], display: Display) -> bool:
    """Whether the words just before it are known to assert: "we get", "this gives", "expanding,"."""
    own, last = lead[-1], lead[-2] if lead[1:] else None
    if own.cue.kind == "if" or own.opening[-2:] == ["soon", "as"]:
        return own.role == Role.ASSERT
    if _is_left_with(lead) or (last is not None and last.is_idle):
        return True
    if last is not None and last.role == Role.ASIDE and not own.opening:  # "the claim reduces to"
        return False
    if (
        last is not None
        and not own.opening
        and last.texts[-1] in ("is", "are", "by")
        and known.DERIVING.isdisjoint(last.texts)
    ):
        left = display.formulas[0].walk() if display.formulas else ()  # it has to be the quantity that the words name
        return any(part.kind == "bracket" or part.text in BIG_OPERATORS for part in left)
    if last is None or last.is_read or last.role == Role.CITE or (own.cue.role == Role.ASSERT and own.opening[1:]):
        return last is None or last.is_read or last.texts[-1] not in known.PREPOSITIONS - {"from", "to"}
    return last.texts[-1] in known.LINKING or not known.DERIVING.isdisjoint(last.texts) or own.cue != last.cue


def _rests_on_unread(clauses: Sequence[Clause], display: Display) -> str:
    """ "By construction", where all that was read are ranges."""
    stated = (each for each in display.entries if not is_declaration(each.formula))
    is_related = any(each.target or len(each.free) > 1 or each.formula.kind == "call" for each in stated)
    cited = (text for each in clauses if each.role == Role.CITE and REFERENCE not in each.texts for text in each.texts)
    return "" if is_related else next((text for text in cited if text in _GIVEN), "")


def _is_for_all(lead: Sequence[Clause], display: Display) -> bool:
    """ "For any $a, b$ the norm satisfies": there is no name left for an equation to fix."""
    conditions = [each for each in lead if each.cue.kind == "every" and each.is_read]
    bound = {key for each in conditions for key in each.said.subjects}
    return bool(bound) and all(free_names(each) <= bound for each in display.formulas)


def doubts_before(lead: Sequence[Clause], display: Display, earlier: Display | None = None) -> list[str]:
    """An author who writes comments can mark a goal, and a chain is an argument, so less is held against those."""
    texts = _without_reasons(lead, display, earlier)
    unread = [each for each in lead[-2:] if lead[-1].role == Role.UNREAD and not each.is_read]
    if display.is_annotated:
        words = "" if display.is_chain else known.GOALS.among(texts)
    else:
        tables = (known.GOALS, known.RESERVATIONS, *(() if display.is_chain else (known.EQUATIONS,)))
        texts = [text for text in texts if text not in known.OBEYING] if _is_for_all(lead, display) else texts
        words = next(filter(None, (table.among(texts) for table in tables)), _rests_on_unread(lead, display))
        unread += filter(_is_condition, lead)
        unread += _qualifiers(lead)
        unread += [] if display.is_chain or _is_put_forward(lead, display) else lead[-2:]
    words = words or (not display.is_annotated) * next(
        (each.name for each in display.frames if known.EXERCISES.match(each.name)), ""
    )
    words = words or (quote(unread[0].words) if unread else "")
    return [f"the text before it says “{words}”"] if words else []


def _may_limit(rest: Sequence[Clause], is_own: bool) -> list[Clause]:
    """Unread words that go on with a display's own clause, or that say where it is valid."""
    own = list(takewhile(lambda each: is_own and _NEW_CLAUSE.isdisjoint(each.opening), rest))
    return [
        each
        for each in rest
        if not (each.is_read or each.is_idle)
        and (each in own or (_VALIDITY & {*each.texts} and each.role != Role.CITE))
        if _LIMITING & {*each.texts} or not (_CLOSING & {*each.texts} or each.texts[-1] in (*_VALIDITY, REFERENCE))
    ]


def _is_about_its_value(clause: Clause) -> bool:
    """ "which vanishes as $n$ grows": what follows qualifies that, and not the display."""
    return clause.cue.kind == "which" and bool(_BEHAVING.at(clause.texts, len(clause.opening)))


def doubts_after(rest: Sequence[Clause], display: Display, *, is_own: bool = True) -> list[str]:
    """Without `is_own` the clauses are those of the next sentence."""
    rest = list(takewhile(lambda each: each.role != Role.ASIDE and not _is_about_its_value(each), rest))
    unsaid = (_as_reason(each.texts, display) if each.is_idle else each.texts for each in rest if not each.is_read)
    texts = _without(_SQUARE_ROOT, _without(REMAINING, [text for each in unsaid for text in each]))
    words = known.DENIALS.among(texts)
    if not (words or display.is_annotated):
        unread = [quote(each.words) for each in (*filter(_is_condition, rest), *_may_limit(rest, is_own))]
        words = known.RESERVATIONS.among(texts) or known.GOALS.among(texts[:6]) or _rests_on_unread(rest, display)
        words = unread[0] if unread else words
        if is_own and not display.is_chain and any(each.texts[-2:] == ["by", "assumption"] for each in rest[:1]):
            words = "by assumption"
    return [f"the text after it says “{words}”"] if words else []
