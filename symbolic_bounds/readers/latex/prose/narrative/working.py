"""Clauses that only tell how a step is made: "dividing both sides by $n$", "where (a) is Jensen's inequality".

The vocabulary is closed, so that a word which could narrow a range leaves its clause unread.
"""

from __future__ import annotations

from collections.abc import Sequence

from ....syntax import Syntax
from ...syntax.names import name_of
from .. import vocabulary as known
from ..subjects import listing
from ..words import FORMULA, REFERENCE, Word


def _inflected(verbs: str) -> frozenset[str]:
    forms = set[str]()
    for verb in verbs.split():
        stem = verb.removesuffix("e")
        forms |= {verb, stem + "ing", stem + "ed", stem + stem[-1] + "ing", stem + stem[-1] + "ed"}
        forms |= {stem[:-1] + "ied"} if stem.endswith("y") else set()
    return frozenset(forms | {form.replace("is", "iz") for form in forms})


# These may name what they work on. "Bounding $x$ by $1$" and "substituting $2$" would say something of a name.
_ARITHMETIC = _inflected(
    "add subtract multiply divide sum integrate differentiate insert cut split factor factorise cancel average solve "
    "isolate move pull square"
)
_OPERATIONS = _ARITHMETIC | _inflected(
    "expand simplify rearrange compute calculate substitute plug combine collect complete telescope unroll iterate "
    "bound estimate rewrite exponentiate evaluate decompose regroup group swap exchange interchange reorder reindex "
    "apply use invoke take recognise put chain write proceed continue repeat derive distribute unfold drop discard "
    "analyse handle treat"
)
_RANGING = _inflected("sum integrate average iterate add")
_YIELDING = known.YIELDING | known.words(
    "show imply lead prove produce tells tell reads states says telescopes cancels cancel suffice suffices follows "
    "follow leaves establishes yielding giving"
)
_STEPS = known.words("step steps line lines inequality inequalities equality equalities identity")
_RESULTS = known.RESULTS | known.words("inequalities rule principle trick property expansion")
_PEOPLE = known.words(
    "cauchy-schwarz cauchy--schwarz cauchy-schwartz jensen markov chebyshev young hölder holder am-gm am--gm pinsker "
    "fubini tonelli pythagoras gibbs minkowski bayes fano"
)
_ABOUT = known.words(
    "the this these that those it them its our a an both each two three all we us to of by in into on from with over "
    "out up back inside outside through and then again also now first second third fourth last final previous "
    "preceding above following left right left-hand right-hand together twice once repeatedly respectively directly "
    "further similarly simply immediately easily explicitly next can may as follows get obtain see find turn "
    "side sides term terms factor factors sum sums product products square squares squared logarithm logarithms log "
    "logs exponential exponentials exponent expectation expectations norm norms integral integrals series numerator "
    "denominator fraction fractions bracket brackets parentheses bound bounds estimates equation equations display "
    "displays expression expressions result results claim assertion part parts statement definition definitions "
    "argument computation calculation algebra summation integration supremum infimum tail recursion recurrence "
    "update hypothesis proof chain union triangle tower cross geometric binomial direct straightforward "
    "simple elementary short application applications substitution choice rounds rhs lhs derivative derivatives "
    "linearity convexity concavity monotonicity smoothness subadditivity submultiplicativity"
)
_WORDS = _ABOUT | _OPERATIONS | _YIELDING | _STEPS | _RESULTS | _PEOPLE | {FORMULA, REFERENCE}
_IS_DUE = known.words("is are holds hold follows follow uses use comes come results due was because since")
_NONNEGATIVE = "divergence|divergences|entropy|information|variance|variances|squares|norms|probabilities"
_TRUISMS = known.phrases(
    "conditioning reduces|decreases entropy, conditioning cannot|never increase|increases entropy, "
    "conditioning does not increase entropy, "
    f"the? kl|relative|mutual? {_NONNEGATIVE} is|are always? nonnegative, "
    f"the? nonnegativity of the? kl|relative|mutual? {_NONNEGATIVE}, "
    "the logarithm is concave|increasing|monotone, the exponential function? is convex|increasing|monotone"
)
_OBJECTS = known.words("the both over by these this it them up out")
REMAINING = known.phrases(  # and no goal
    "remains to note|notice|observe|recall|apply|use|add|subtract|multiply|divide|sum|integrate|combine|rearrange|take"
)
_NTH = "first|second|third|fourth|last|final|cross|middle"
_PIECE = "term|sum|factor|integral|expectation|claim|assertion|statement|inequality|equality|identity|step|line|moment"
SIGNPOSTS = known.phrases(
    f"as? for the {_NTH} {_PIECE}|part, in the {_NTH} step|line|inequality|equality|identity, "
    "as? for the numerator|denominator, for the left-hand|right-hand side, for the upper|lower bound, for @, "
    "for the other direction|inequality, "
    "for|with this choice|value, on the one hand, along similar|these lines, "
    "in a|the similar|same way|fashion|manner, as a result|consequence, in fact, more precisely|explicitly, "
    "specifically, formally, actually, in other words"
)


def is_operation(texts: Sequence[str]) -> bool:
    """Whether it starts with a verb that cannot be a noun there, as the "sum" of "and sum $s$" is."""
    return len(texts) > 1 and texts[0] in _OPERATIONS and texts[1] in _OBJECTS


def _plain(words: Sequence[Word]) -> list[str]:
    """With one word for each named result, and for each fact that is true of everything."""
    texts, found, at = [word.text for word in words], list[str](), 0
    while at < len(texts):
        truism = _TRUISMS.at(texts, at)
        is_name = words[at].written[:1].isupper() and not _RESULTS.isdisjoint(texts[at + 1 : at + 2])
        is_name &= at > 0 or words[at].written.endswith("'s")
        is_number = texts[at][0].isdecimal() and at > 0 and texts[at - 1] in known.RESULTS - {"bound"}
        found.append("lemma" if truism or is_name or is_number else texts[at])
        at = truism[1] if truism else at + 1
    return found


def _operands(words: Sequence[Word], verb: str) -> list[Syntax] | None:
    """The ranges that its formulas name, as in "summing over $k = 1, \\dots, n$". None if they may say more."""
    ranges: list[Syntax] = []
    for at, word in enumerate(words):
        if (formula := word.formula) is None:
            continue
        before = [each.text for each in words[:at] if each.text != "all"][-1:]
        listed = listing(formula)
        if not _YIELDING.isdisjoint(each.text for each in words[:at]):  # "adding $x$ gives $y$"
            return None
        if listed is None or not (verb in _ARITHMETIC or (name_of(formula) and before == ["of"])):
            return None
        if listed.is_relation and formula.text != ":=":
            if verb not in _RANGING or before != ["over"] or not listed.said.subjects or listed.said.vague:
                return None
            ranges += listed.said.statements
    return ranges


def told(words: Sequence[Word], *, is_reason: bool, verb: str) -> list[Syntax] | None:
    """None unless the words only tell how a step is made. Else the ranges that they sum over.

    With `is_reason` a cue such as "by" stands before them. `verb` is one that stands there, or in the clause before.
    """
    texts = _plain(words)
    texts = texts[3:] if REMAINING.at(texts, 1) else texts
    start = next((at for at, text in enumerate(texts) if text not in ("after", "upon", "on", "to", "similarly")), 0)
    verb = texts[start] if texts[start] in _OPERATIONS else verb
    copula = next((at for at, text in enumerate(texts) if text in _IS_DUE), None)
    if copula is not None and (copula == 0 or texts[copula - 1] in _STEPS | {REFERENCE}) and FORMULA not in texts:
        is_reason = is_reason or copula > 0 or texts[0] not in ("is", "are", "was")
        texts = [text for text in texts if text not in _IS_DUE] if is_reason else texts
    is_placed = texts[:1] != [] and texts[0] in known.PREPOSITIONS and not (start and verb)
    is_known = all(
        text in _WORDS or (text == "at" and verb in _ARITHMETIC and texts[at + 1 : at + 2] == [FORMULA])
        for at, text in enumerate(texts)
        if texts[at - 1 : at + 1] not in (["square", "root"], ["square", "roots"])
        if not (text == "for" and verb.startswith("solv"))
    )
    is_told = bool(verb) or is_reason or not _YIELDING.isdisjoint(texts) or texts == ["lemma"]
    return _operands(words, verb) if is_known and is_told and (is_reason or not is_placed) else None


def names_a_result(words: Sequence[Word]) -> bool:
    """ "with the chain rule", "with (a) by convexity"."""
    return words[0].text == "by" or words[-1].text in _RESULTS - {"bound", REFERENCE}


def verb_among(texts: Sequence[str]) -> str:
    return next((text for text in texts if text in _OPERATIONS), "")
