"""The induction hypothesis of a proof, where the text only says "suppose that the claim holds for $k$"."""

from __future__ import annotations

from collections.abc import Sequence

from ....syntax import Syntax
from ...prose import vocabulary as known
from ...prose.sentences import is_negated
from ...prose.words import DISPLAY, FORMULA, REFERENCE, Word, quote
from ...syntax.names import mentions, name_of
from ..roles import Display
from ..scopes import Frame, Induction

_ON = known.phrases("induction|induct|inductively on|over $")
_SUPPOSING = known.phrases("suppose|assume|supposing|assuming now|inductively|next? that?")
_BEFORE_SUPPOSING = known.words(", : ; ) and so then now next we us may inductively")  # not "earlier proofs assume"
_OWN_CLAIM = known.phrases(
    "it, the|this claim|statement|result|lemma|theorem|proposition|bound|inequality|assertion|formula|identity"
)
_CITED = known.phrases("equation|inequality|bound|eq? @")
_HOLDS = known.phrases("holds|is|be? true|valid|proved? for|at some|all|every|a? integer|step|time|iteration|round? $")
# With one of these the text may be about another claim than its theorem's, or may have left the inductive step.
_ANOTHER_CLAIM = known.phrases("that, following, stronger, claim $, show $")
_ENDING = known.phrases(
    "base|basis|initial|initially|remains|converse|conversely|contradiction|finally|otherwise|else, if not, "
    "by induction, in particular, "
    "complete|completes|completing|conclude|concludes|concluding|finishes|ends|closes|proves|establishes|done"
)
_EVERY = known.phrases("all|every|any|each|arbitrary integer|integers? $")


def _subject_end(texts: list[str], start: int) -> tuple[int, bool] | None:
    """Where the words for the claim end, and whether they are a label."""
    if match := _CITED.at(texts, start):
        return match[1], True
    return (match[1], False) if (match := _OWN_CLAIM.at(texts, start)) else None


def _value(formula: Syntax, name: str) -> tuple[str, Syntax] | None:
    """The induction's name, and its value in `k - 1`, `n = k`, `k \\ge 1` or `j \\le k`."""
    if formula.kind != "compare":
        return name or min(mentions(formula), default=""), formula
    left, right = formula.parts[0], formula.parts[-1]
    if len(formula.parts) != 2 or not name_of(left):
        return None
    if formula.text in ("ge", "gt") and not mentions(right):
        return name or name_of(left), left
    is_named = formula.text == "eq" and name in ("", name_of(left))
    return (name or name_of(left), right) if is_named or (formula.text == "le" and name) else None


def _supposed(words: Sequence[Word], proof: Frame) -> tuple[Induction, int] | None:
    texts, so_far = [word.text for word in words], proof.induction or Induction()
    for start in range(len(texts)) if not is_negated(texts) else ():
        cue = _SUPPOSING.at(texts, start) if start == 0 or texts[start - 1] in _BEFORE_SUPPOSING else None
        subject = cue and _subject_end(texts, cue[1])
        holds = subject and _HOLDS.at(texts, subject[0])
        formula = words[holds[1] - 1].formula if holds else None
        if not (subject and holds and formula) or texts[holds[1] : holds[1] + 1] in ([FORMULA], ["with"], ["such"]):
            continue
        found = _value(formula, so_far.name)
        if found and len(mentions(found[1])) == 1 and (subject[1] or not so_far.has_another_claim):
            label = words[subject[0] - 1].written.strip() if subject[1] else ""
            said = quote(words[start : holds[1]])
            return Induction(found[0], so_far.has_another_claim, found[1], label, said), holds[1]
    return None


def follow(words: Sequence[Word], displays: Sequence[Display], frames: Sequence[Frame]) -> None:
    """Gives the displays of a sentence the hypothesis under which they stand."""
    proof = next((frame for frame in reversed(frames) if frame.proves), None)
    if proof is None or any(frame.kind == "aside" for frame in frames):
        return
    texts, so_far = [word.text for word in words], proof.induction or Induction()
    on = next((words[found[1] - 1] for at in range(len(texts)) if (found := _ON.at(texts, at))), None)
    name = name_of(on.formula) if on and on.formula else so_far.name
    is_base = any(
        each.text == "eq" and name_of(each.parts[0]) == name and not mentions(each.parts[1])
        for each in (word.formula for word in words if word.formula)
    )
    announces = any(text.startswith("induct") for text in texts) and not so_far.value
    names_another = DISPLAY in texts or REFERENCE in texts or bool(_ANOTHER_CLAIM.among(texts))
    ranged = (words[found[1] - 1].formula for at in range(len(texts)) if (found := _EVERY.at(texts, at)))
    is_general = so_far.value is not None and any(
        each and mentions(each) & {name, *mentions(so_far.value)} for each in ranged
    )
    if on or is_base or is_general or _ENDING.among(texts):
        so_far = Induction(name, so_far.has_another_claim)
    proof.induction = so_far
    if supposed := _supposed(words, proof):
        proof.induction = supposed[0]
        displays = displays[texts[: supposed[1]].count(DISPLAY) :]
    elif (announces and names_another) or (not so_far.value and "claim" in texts and "we" in texts):
        proof.induction = Induction(name, has_another_claim=True)
    for display in displays if proof.induction.value else ():
        display.induction = proof.induction
