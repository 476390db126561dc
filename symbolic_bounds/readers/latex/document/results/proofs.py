"""Ties a proof to its theorem wherever it stands, and a result to the one whose conditions it takes over."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ...prose import vocabulary as known
from ...prose.sentences import is_hedged, is_negated
from ...prose.words import Word, sentences
from ..scopes import Context, Frame, entered, of_proof

_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
LEVELS = {f"\\{name}": level for level, name in enumerate(_HEADINGS, 1)}
RUN_IN = len(LEVELS) + 1  # "Proof of Lemma 2." in bold type, at the start of a paragraph
ENDINGS = frozenset(("\\qed", "\\qedsymbol", "\\blacksquare", "\\square", "\\Box", "\\IEEEQED", "\\endproof"))
_KINDS = {
    "proof": "proof|solution|pf$",
    "definition": "defin|defn|def$|dfn|notation",
    "assumption": "assum|hypothes|condition",
    **{"theorem": "theorem|thm|theo$", "lemma": "lemma|lem$", "corollary": "cor(ollary)?$|coro"},
    **{"proposition": "prop(osition)?$|prop[^e]", "claim": "claim|fact|observation", "remark": "remark|rem$"},
    "example": "example|exercise|problem|question|conjecture",
}
_FLOATS = re.compile("figure|wrapfig|table|algorithm|abstract|quot")
_RESULT = "theorem|thm|lemma|lem|proposition|prop|corollary|claim|fact"
_HEADING = known.phrases(f"proof of the? {_RESULT}?, proof (? {_RESULT}")
_IN_A_PROOF = known.phrases(f"( of? {_RESULT}?, of {_RESULT}?")
_BORROWING = known.Phrases(
    {
        f"under|with|in the? same? conditions|assumptions|hypotheses|setting|setup of|as|in in? {_RESULT}? @, "
        f"we? assume|suppose that? the same? conditions|assumptions|hypotheses|setting of|as|in in? {_RESULT}? @ "
        "hold|holds?": "conditions",
        f"with|in|using|keeping the same? notation|notations of|as|in in? {_RESULT}? @": "notation",
    }
)
_MEANS = known.words("using via by from similar like following with through based")
_NAMING = known.words(
    f"proof proofs of the for sketch outline idea alternative another second full continued part ii iii iv ref end "
    f"textbf textit emph bf it em {_RESULT.replace('|', ' ')} cor remark"
)
_CHANGING = known.words("but instead replace replaced replacing now with in-place apart besides modified")


def kind_of(name: str, declared: str, theorems: Mapping[str, str]) -> str:
    """Of the environment `name`. `theorems` has the title of each that the preamble declares."""
    spelt = (theorems.get(declared, "").lower(), declared.lower().rstrip("*"))
    kind = next((kind for kind, pattern in _KINDS.items() if any(re.search(pattern, each) for each in spelt)), "")
    return kind or "aside" * bool(_FLOATS.match(name)) or "remark" * (declared in theorems)


def heading_start(pieces: Sequence[Word], *, is_opening: bool) -> int | None:
    """Where "Proof of Lemma" starts, if the pieces before a reference end with it as a sentence of its own.

    With `is_opening` they are the first of a proof, which may say only "(Lemma" or "of Lemma".
    """
    last = pieces[-40:]
    is_near = is_opening or "proof" in "".join(each.text for each in last)
    words = [*([], *sentences(last))][-1] if is_near else []
    texts = [word.text for word in words]
    match = _HEADING.at(texts, 0) if words and words[0].written[:1].isupper() else None
    match = match or (_IN_A_PROOF.at(texts, 0) if is_opening and len(last) == len(pieces) else None)
    if not match or match[1] != len(texts):
        return None
    firsts = (
        at for at, piece in enumerate(pieces) if piece.place == words[0].place and texts[0].startswith(piece.text)
    )
    return max(firsts, default=None)


def attach(proof: Frame, labels: Mapping[str, Frame], last: Frame | None, outer: Sequence[Frame]) -> None:
    """By its title, or else to the `last` statement, or else to the heading above it."""
    said = re.findall(r"[a-z]+", re.sub(r"\\\w*ref$", "", proof.title.partition("ref{")[0] + "ref").lower())
    if "ref{" in proof.title and not _MEANS.isdisjoint(said):  # "Proof using Lemma 1"
        proof.title = ""
    is_named = _NAMING.issuperset(word for word in said if word[1:])  # and not "Proof of the converse of Lemma 1"
    cited = [labels[label] for label in re.findall(r"ref\{(.*?)\}", proof.title) if label in labels and is_named]
    proof.proves = next((each for each in cited if each.is_statement), None if "ref{" in proof.title else last)
    proof.is_adrift = bool(re.search(r"ref\{|\d", proof.title)) and not cited
    here = outer[-1].context.copy()
    if proof.proves not in (None, outer[-1].proves) or proof.is_adrift:
        set_apart(here, outer)
    proof.context = of_proof(proof.proves, here) if proof.proves else entered(here, proof.kind)
    if outer[-1].level and not (proof.proves or "ref{" in proof.title):
        proof.proves = outer[-1].proves


def set_apart(context: Context, outer: Sequence[Frame]) -> None:
    """A lemma under the heading "Proof of Theorem 1" may rely on that theorem's hypotheses, or may not."""
    if outer[-1].level:
        standing = {fact.entry for fact in outer[0].context.facts if fact.is_certain}
        context.facts = [
            fact if fact.entry.target or fact.entry in standing else fact.doubted for fact in context.facts
        ]


def in_scope(frames: Sequence[Frame]) -> list[Frame]:
    """The open frames, each after the theorem that it proves."""
    found: list[Frame] = []
    for at, frame in enumerate(frames):
        inner = frames[at + 1 :] if frame.level else ()
        is_apart = any(each.is_statement or each.proves not in (None, frame.proves) for each in inner)
        found += [each for each in (None if is_apart else frame.proves, frame) if each and each not in found]
    return found


def borrow(words: list[Word], statement: Frame, labels: Mapping[str, Frame]) -> list[Word]:
    """Reads "Under the conditions of Theorem 1" at the start of a statement, and returns the other words."""
    texts = [word.text for word in words]
    match = _BORROWING.at(texts, 0)
    if match is None or texts[match[1] : match[1] + 1] not in ([], [","], ["we"]):
        return words
    theorem, rest = labels.get(words[texts.index("@")].written), texts[match[1] :]
    is_changed = is_hedged(rest[:4]) or not _CHANGING.isdisjoint(rest[:3]) or bool(known.RETRACTIONS.among(rest))
    is_changed = is_changed or is_negated(rest) or any(a in ("if", "when") and b != "$" for a, b in pairwise(rest))
    if theorem is None or theorem is statement or not theorem.is_statement or theorem.entries or is_changed:
        return words
    own = {fact.entry for fact in statement.context.facts if fact.is_certain}
    statement.context = context = of_proof(theorem, statement.context)
    if match[0] == "notation":
        context.facts = [fact if fact.entry.target or fact.entry in own else fact.doubted for fact in context.facts]
    return words[match[1] + (rest[:1] == [","]) :]
