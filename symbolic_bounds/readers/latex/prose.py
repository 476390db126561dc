"""What a sentence says about the names in its inline mathematics, and about the display that it leads to.

The wording decides only two things: which formulas are taken as hypotheses, which is always shown, and when a
counterexample is held back because the text may exclude it.
"""

import re
from dataclasses import dataclass, field

from ...language.errors import Place
from ..syntax import Syntax, call, compare, name
from .formulas import NOTHING
from .hypotheses import Entry, as_hypotheses, definition_pattern
from .names import items, mentions, name_of

FORMULA = "§"  # stands for each inline formula in a sentence's text


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b")


_SUPPOSING = _words(
    "let|suppose|supposing|assume|assuming|fix|take|taking|given|where|with|put|set|define|choose|choosing|pick|say|"
    "consider|here|such that|provided|once|write|denote|throughout|satisfy|satisfying|for|if|when|whenever"
)
_PASSING = ("if", "when", "whenever")
_CONSTRAINING = ("suppose", "assume", "assuming", "such that", "satisfy", "satisfying", "provided", *_PASSING)
_CONCLUDING = _words(
    "then|so|hence|thus|whence|therefore|have|get|obtain|gives?|yields?|shows?|implies|imply|follows?|since|because|"
    "as|by|using|prove|claim|conclude|note|observe|recall|see|find|want|need|know|holds?|means"
)
_DENYING = _words(
    "not|fails?|false|unless|otherwise|equality|except|tight|counterexample|example|instance|e\\.g|or|iff|only if"
)
_UNSTATED = _words(
    "exists?|for some|(small|large|close|big) enough|sufficiently|for (small|large)|suitabl[ey]|"
    "appropriate|universal|absolute|high probability|"
    "probability at least|optimal|minimi[sz]\\w+|maximi[sz]\\w+|solutions?|roots?"
)
_NAMING = _words("write|call|denotes?|denoted|defines?|defined|name|stands for|let|where")
_GOAL = _words(
    "(want|need|suffices|enough|goal is|aim|aim is|like|hope|wish|remains) to|(want|need|require)s?(?= that|:? *$)|"
    "equivalent(ly)?|iff|only if|solv\\w+|(conditions?|constraints?|requirement|equation|ensure)(?= that|:? *$)|"
    "conjecture|whether|wrong|false|incorrect|tempting|naive\\w*|not (hold|true|have|follow|claim|always|necessarily)"
)
_TENTATIVE = _words(
    "setting|conditions?|constraints?|requires?|need|needs|ensure|equations?|so that|case|contradiction|cannot|fails?|"
    "example|update\\w*|recursion|recurrence|induct\\w+|when|becomes|reads|rearrang\\w+"
)
_LOOSE = _words("approximate\\w*|roughly|heuristic\\w*")
_SUPPOSED_DISPLAY = re.compile(
    r"\b(suppose|assume|assuming|such that|provided|if|whenever|as long as|subject to|"
    r"(suppose|assume|let|if)\b((?!then\b).)*\b(satisf(y|ying)|meaning)|(suppose|assume|if)\b((?!then\b)[^,])*satisfies)"
    r"( (further|also|now|moreover))?( that)?(,? for (all|any|every|each) § ?,?)?\s*:?\s*$"
)
_DEFINED_DISPLAY = _words("defin\\w+|let|denote[sd]?|put|set|write|where|given by|choose|take")
_QUALIFYING = re.compile(
    r"[\s,]*(which )?(holds\s+)?(where|for|with|whenever|when|if|provided|as (long|soon) as|unless|since|because)\b"
)
_ARTICLES = r"(?:(?:an?|the|two|any|all|every|each|fixed|strictly|arbitrary)\s+)*"
_KINDS = (
    r"(?P<sign>positive|non-?negative|negative)?\s*(?P<shape>convex|concave)?\s*"
    r"(?P<kind>integer|natural number|real number|real|number|constant|function|(?:discrete |real )?random variable|"
    r"probability (?:measure|distribution)|distribution)?s?"
)
_BEFORE = re.compile(rf"\b{_KINDS}\s*(?:§\s*(?:,|and|, and)\s*)*$")
_AFTER = re.compile(rf"^(?:\s*(?:,|and|, and)\s*§)*\s*(?:be|is|are)\s+{_ARTICLES}{_KINDS}")
_ANY = re.compile(r"\b(any|all|every|each|arbitrary)\s*(§\s*(,|and|, and)\s*)*$")

SHAPES = ("convex", "concave", "increasing")  # said of functions; the other properties, of random variables
# Properties that a sentence may give its names, each with the operators by which a hypothesis would state it.
PROPERTIES = {
    "independent": ("independent", "iid", "markov", "information", "Cov"),
    "i.i.d": ("independent", "iid"),
    "markov chain": ("markov", "independent", "information"),
    "sub-gaussian": ("subgaussian", "cgf", "normal", "forall"),
    **dict.fromkeys(SHAPES, (*SHAPES, "forall")),
}


@dataclass
class Inference:
    entries: list[Entry] = field(default_factory=list)
    passing: list[Entry] = field(default_factory=list)  # these hold in their own sentence only
    described: dict[str, Place] = field(default_factory=dict)  # names of which it says something that was not read
    named: dict[str, Place] = field(default_factory=dict)  # names that it merely mentions
    properties: dict[tuple[str, str], Place] = field(default_factory=dict)  # by name and word


def is_range(formula: Syntax) -> bool:
    """A name between numbers, or in a set of numbers."""
    if formula.kind == "call":
        return True
    return (
        formula.kind == "compare"
        and "eq" not in formula.text
        and len(mentions(formula) - {"pi", "e"}) <= 2
        and (
            sum(bool(name_of(side)) for side in formula.parts) == 1
            and sum(bool(mentions(side)) for side in formula.parts) == 1
        )
    )


def _last(pattern: re.Pattern[str], text: str) -> tuple[int, str]:
    return max(((found.start(), found[0]) for found in pattern.finditer(text)), default=(-1, ""))


def _attributes(member: Syntax, before: str, after: str) -> list[Syntax] | None:
    """What "a positive integer $n$" or "$X$ is a random variable" says; None when there is no such wording."""
    matches = [found for found in (_BEFORE.search(before[-80:]), _AFTER.match(after)) if found and any(found.groups())]
    if not matches:
        return [] if _ANY.search(before[-80:]) else None
    said, plain = [], name(name_of(member), member.place)
    for found in matches:
        kind, zero = found["kind"] or "", Syntax("num", (), "0", member.place)
        if found["shape"] and kind in ("", "function"):
            said.append(call(found["shape"], member.place, plain))
        elif kind in ("integer", "natural number"):
            said.append(call("integer", member.place, plain))
        elif kind.endswith(("variable", "measure", "distribution")):
            said.append(call("random" if kind.endswith("variable") else "distribution", member.place, plain))
        sign = found["sign"] or ("positive" if kind == "natural number" else "")
        if (
            sign
            and not kind.endswith(("function", "measure", "distribution"))
            and not re.match(r"\s*(semi|defin)", found.string[found.end() :])
        ):
            said.append(compare(member, {"positive": "gt", "negative": "lt"}.get(sign, "ge"), zero))
    return said


def infer(text: str, formulas: list[Syntax], *, in_statement: bool) -> Inference:
    """`text` is in lower case, with FORMULA for each of `formulas`."""
    found = Inference()
    is_denied, is_unstated = bool(_DENYING.search(text)), bool(_UNSTATED.search(text))
    if formulas and not is_denied and not re.search(r"\b(no|nothing|without|whether|however)\b", text):
        for word in (word for word in PROPERTIES if word in text.replace("subgauss", "sub-gauss")):
            found.properties |= {(each, word): formulas[0].place for each in mentions(*formulas)}
    for formula, mark in zip(formulas, re.finditer(FORMULA, text), strict=False):
        before, after = text[max(0, mark.start() - 400) : mark.start()], text[mark.end() : mark.end() + 120]
        (supposed_at, cue), (concluded_at, concluded_by) = _last(_SUPPOSING, before), _last(_CONCLUDING, before)
        is_usable = not is_denied and concluded_at <= supposed_at
        names = dict.fromkeys(mentions(formula), formula.place)
        is_relation = any(part.kind in ("compare", "colon", "other") for part in items(formula))
        subjects = [part.parts[0] if part.kind == "compare" else part for part in items(formula)]
        attributes = [_attributes(each, before, after) for each in subjects if name_of(each)]
        stated = [part for said in attributes for part in said or ()]
        if is_usable:
            found.entries += [Entry(part, formula.place, is_inferred=True) for part in stated]
        is_explained = (
            re.match(r"\s*(be|is|are|denotes?|stands)\b", after) and not stated and None in (attributes or [None])
        )
        if (
            is_unstated
            or is_explained
            or (stated and not is_usable)
            or (re.match(r"[^§]{0,40}\b(such that|with|whose|satisf)", after) and not is_relation)
        ):
            found.described |= names
        if not is_relation:
            is_plain_mention = None in attributes or not attributes
            if is_plain_mention and attributes and _NAMING.search(before[-40:]):
                found.described |= names
            elif is_plain_mention and attributes:
                found.named |= names
            continue
        for part in as_hypotheses(formula) if formula.kind != "other" else (formula,):
            entry = _entry(part, formula.place, cue)
            is_choice = entry is not None and entry.target is not None and bool(name_of(entry.target))
            is_choice = is_choice and not is_denied and (concluded_at < 0 or concluded_by in ("by", "using"))
            is_bound = is_range(part) or (part.text == "in" and part.parts[1].kind == "bracket")
            is_stated = (
                part.text == ":="
                or (is_choice and bool(mentions(part.parts[1])))
                or (is_usable and (bool(cue) or is_bound))
            )
            if entry is None or not is_stated:
                found.described |= dict.fromkeys(mentions(part), formula.place) | (
                    names if part.kind == "other" else {}
                )
            elif not in_statement and (cue in _PASSING or (cue == "for" and part.text == "eq")):
                found.passing.append(entry)
            else:
                found.entries.append(entry)
    return found


def _entry(part: Syntax, place: Place, cue: str) -> Entry | None:
    if part.kind == "compare" and part.text in ("eq", ":="):
        (head, parameters), used = definition_pattern(part.parts[0]), mentions(part.parts[1])
        defines = part.text == ":=" or (cue not in _CONSTRAINING and all(name_of(each) in used for each in parameters))
        is_of_one_set = part.text == "eq" and any(name_of(each).endswith("_cal") for each in parameters)
        if head is not NOTHING and name_of(head) not in used and defines and not is_of_one_set:
            return Entry(part.parts[1], place, part.parts[0], is_inferred=True)
    is_statement = part.kind in ("call", "or") or (
        part.kind == "compare" and "\\" not in part.text and ":" not in part.text
    )
    return Entry(part, place, is_inferred=True) if is_statement else None


def supposes_display(lead: str) -> bool:
    return bool(_SUPPOSED_DISPLAY.search(lead[-120:])) and not re.search(
        r"\b(only if|exists?|there is|there are)\b", lead
    )


def defines_display(lead: str) -> bool:
    return _last(_DEFINED_DISPLAY, lead)[0] > _last(_CONCLUDING, lead.replace(" by", "").replace(" as", ""))[0]


def reservation(lead: str, *, is_annotated: bool, is_chain: bool) -> str:
    """The wording, if any, by which the display may be a goal or a condition, or hold only sometimes.

    An author who writes comments can mark such a display, and a chain is an argument, so less is held back for those.
    """
    if is_annotated:
        patterns = [] if is_chain else [_GOAL]
    else:
        patterns = [_GOAL, _UNSTATED, _LOOSE, *([] if is_chain else [_TENTATIVE])]
    if found := next(filter(None, (pattern.search(lead) for pattern in patterns)), None):
        return found[0]
    supposed_at, cue = _last(_words("suppose|assume|assuming|such that"), lead)
    return cue if patterns and supposed_at > _last(_CONCLUDING, lead)[0] and not lead.rstrip().endswith(",") else ""


def qualifies_display(text: str) -> bool:
    """Whether a sentence's rest, after a display, adds conditions to it."""
    return _QUALIFYING.match(text) is not None
