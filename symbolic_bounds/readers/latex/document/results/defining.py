"""Displays that claim nothing: the words before them define a name, give an update or announce a condition."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from ....syntax import Syntax
from ...prose import vocabulary as known
from ...prose.clauses import Clause, Role
from ...prose.sentences import is_negated
from ...prose.words import DISPLAY
from ...syntax.formulas import unparse
from ...syntax.names import factors, items, mentions, name_of, scripts
from ...tex.tokens import Token
from ..roles import Display

_DEFINED = known.phrases(
    "defined as|by|via|through, defined as follows, defined to be, define as follows, given by, given as follows, "
    "with entries|elements|components|coordinates given|defined? by?, with entries as follows"
)
_CONCLUDING = known.YIELDING | known.words(
    "obtain get find see derive conclude bound bounded satisfies satisfy observe note notice then so hence thus "
    "therefore either equivalently rewrite rewritten expressed simplify simplifies"
)
_REWRITING = known.words("rewrite rewritten rewriting written write expressed also equivalently becomes reads")
_LOOSE = known.phrases(
    "approximately|roughly|asymptotically|heuristically|root|roots|solutions|worst-case, worst|best case, one of, "
    "lower|higher|leading|first|second order, lower-order|higher-order|leading-order"
)
_CONDITIONS = known.words("satisfies satisfy obeys obey")
_PROGRAMME = re.compile(r"(?:m(?:in|ax)|sup|inf).*\{(?:subjectto|subj\.?to|s\.t\.?|st|suchthat):?\}|\{subjectto:?\}")


def stem(target: Syntax) -> str:
    """The letter of `P^a_h(m)` or `f(x)_i`. Empty for a side that is built from several quantities."""
    head, *rest = factors(target)
    is_applied = not rest or (len(rest) == 1 and scripts(rest[0])[0].text[:2] in ("()", "[]"))
    return name_of(scripts(head)[0]) if is_applied else ""


def _before(lead: Sequence[Clause]) -> list[str]:
    return [text for each in lead for text in each.texts if text not in (DISPLAY, ":", ",")]


def is_defined_so(lead: Sequence[Clause]) -> bool:
    """The words end with "is defined as" or "is given by"."""
    texts = _before(lead)
    ends = (_DEFINED.at(texts, start) for start in range(max(len(texts) - 4, 0), len(texts)))
    is_plain = not is_negated(texts) and _REWRITING.isdisjoint(texts)
    return is_plain and any(found and found[1] == len(texts) for found in ends)


def is_loose(lead: Sequence[Clause]) -> bool:
    """The equation holds only nearly, in one case, or of one of several things."""
    is_case = any(
        each.cue.kind == "if" or (each.cue.is_condition and (each.said.vague or not each.is_read)) for each in lead[:-1]
    )
    return is_case or bool(_LOOSE.among(_before(lead)))


def _announcement(lead: Sequence[Clause]) -> Sequence[Clause]:
    """The clauses from the last "define" or "let", unless the sentence has turned to a claim since."""
    verbs = ("define", "introduce", "denote", "let")
    start = max((at for at, each in enumerate(lead) if not {*verbs}.isdisjoint(each.opening)), default=len(lead))
    texts = _before(lead[start:])
    is_turned = any(each.cue.role == Role.ASSERT or each.cue.kind == "if" for each in lead[start:])
    return () if is_turned or is_negated(_before(lead)) or not _CONCLUDING.isdisjoint(texts) else lead[start:]


def is_announced(lead: Sequence[Clause], target: Syntax, *, is_new: bool) -> bool:
    """ "Let $f$ denote the estimator, $f = ...$", "we introduce the following variables"."""
    clauses = _announcement(lead)
    if not clauses or not stem(target):
        return False
    named = [
        each for each in clauses if not each.display and (not each.is_read or each.said.vague or "the" in each.texts)
    ]
    written = (part for each in named for formula in each.formulas[:1] for part in items(formula))
    stems = {stem(part.parts[0] if part.text == "in" or part.kind == "colon" else part) for part in written}
    is_worded = not {"define", "introduce"}.isdisjoint(clauses[0].opening)
    return (stem(target) in stems and (is_new or is_worded)) or (is_new and is_worded)


def is_update(lead: Sequence[Clause], target: Syntax, body: Syntax) -> bool:
    """ "The algorithm has the updates $W(t + 1) = W(t) - ...$"."""
    texts, written = _before(lead), unparse(target).replace(" ", "")
    is_stepped = "+1" in written and written.replace("+1", "") in unparse(body).replace(" ", "").replace("+1", "+ 1")
    is_told = not {"update", "updates", "updated", "iterates"}.isdisjoint(texts) and lead[-1].role == Role.DESCRIBE
    is_plain = _REWRITING.isdisjoint(texts) and _CONCLUDING.isdisjoint(texts) and not is_negated(texts)
    return is_stepped and is_told and is_plain and stem(target) in mentions(body) and "@" not in texts


def is_condition(lead: Sequence[Clause]) -> bool:
    """ "if all the eigenvalues satisfy", "suppose that the following holds:", in words that are not read."""
    own, last = lead[-1], lead[-2] if lead[1:] else lead[-1]
    if last.is_read or last.cue.role != Role.ASSUME or last.cue.kind == "such" or own.opening not in ([], [":"]):
        return False
    is_pointing = "following" in last.texts and last.texts[-1] in ("hold", "holds", "true", "satisfied")
    return is_pointing or last.texts[-1] in _CONDITIONS


def is_programme(tokens: Sequence[Token]) -> bool:
    """ "maximise ... subject to ...": its relations are constraints. A subscript or an event has its own "s.t."."""
    outer, depth = list[str](), 0
    for before, text in pairwise(["", *(token.text for token in tokens if token.text not in " ~")]):
        opens = text in ("(", "[", "\\{") or (text == "{" and (depth > 0 or before in ("_", "^")))
        is_inside = depth > 0
        depth += opens - (is_inside and text in (")", "]", "\\}", "}"))
        outer += [] if opens or is_inside or text in ("\\ ", "\\,", "\\quad") else [text.lower()]
    return _PROGRAMME.search("".join(outer)) is not None


def is_argument(display: Display) -> bool:
    """A chain that works on its terms, and is no range such as `0 < a \\le b < 1`."""
    inner = (side for sides in display.sides.values() for side in sides[1:-1])
    signs = [each.tokens[at].text for each in display.layout.statements if each.relations[1:] for at in each.relations]
    return "=" in signs and any(
        not isinstance(side, Syntax) or (mentions(side) and not name_of(side)) for side in inner
    )
