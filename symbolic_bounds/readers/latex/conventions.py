"""What holds for a whole document: the base of its logarithms, and what a plain norm is."""

import re
from dataclasses import dataclass

_LOG = r"(?:\blogarithms?\b|\blogs\b|\\log\b(?: ?\((?:\\cdot|[a-z])\))?)"
_BASE = r"\b(?:natural\b(?! number)|binary\b|base[ -]*(?:of )?(?:e|two|ten|[2-9]|[1-9]\d{1,3})\b)|\\ln\b|\\log_\d+"
_FILLER = (
    r"(?:,? (?:always|all|taken|understood|assumed|computed|to|be|the|a|in|of|with|respect|for|logarithms?|function|"
    r"here|below|throughout|this|paper|work|article|notes?))*"
)
_IS = r"(?:is|are|be|has|have|denotes?|means?|stands?|refers?|for|the)"
_STATES_BASE = re.compile(
    rf"{_LOG}{_FILLER} {_IS}{_FILLER} ({_BASE})"
    rf"|\b(?:use|using|take|work with){_FILLER} ({_BASE})(?: for)?{_FILLER} {_LOG}"
    rf"|\bbase of{_FILLER} {_LOG}{_FILLER}(?: \\log \w)? is{_FILLER} (e|two|ten|[2-9]|[1-9]\d{{1,3}})\b"
)
_STATES_UNIT = re.compile(r"(?:^ ?|\b(?:measured?|expressed|given|are|is|work|both|all|always) )in (bits|nats)\b")
_HEDGE = re.compile(
    r"\b(?:if|when|whenever|not|never|or|either|would|were|instance|sometimes|except|often|"
    r"usually|some|others?|unless)\b"
)
_PROVISO = re.compile(r"\b(?:unless|except|if not) (?:\w+ ){0,3}(?:otherwise|specified|stated|noted)")
_IN_PART = re.compile(r"\b(?:(?:sub)?section|chapter|appendix|proof|example|case)\b")
_SPEAKS_OF_BASE = re.compile(r"\bbases?\b(?! case)|\b(?:binary|common|decimal) log|\bnot (?:the )?natural")
_NAMES = {"natural": "e", "ln": "e", "nats": "e", "binary": "2", "two": "2", "bits": "2", "ten": "10"}
_NOT_NATURAL = re.compile(
    r"\\log \(?(?:[248]|16|32|64)\)? ?&?= ?\d+(?!\.?\d)|\d ?= ?\\log \(?(?:[248]|16|32|64)\b|"
    r"\bbits?\b|\\log ?\(?e\b|\\log ?\(?2\^|2\^[-( ]*\w? ?(?:\\log\b|[hid] ?\(|r\b)"
)
_INFORMATION = re.compile(
    r"(?<![a-z])(?:h(?:_\w)? ?(?:\\left|\\bigl?)?\(|i ?(?:\\left|\\bigl?)?\([^()]*;|kl\b|d ?\([^()]*\\\|)"
)
_ANY_NORM = re.compile(
    r"\b(?:dual|arbitrary|general|generic|any|a|some|non-euclidean) norms?\b|\bnormed\b|banach"
    r"|\\[|r]\w*_ ?(?:\*|\\ast|\\star)"
    r"|(?:\\ell|l)_?(?:1|p|\\infty)[ -]norm|\b(?:sup|supremum|max|maximum|uniform)[ -]norm"
)


@dataclass(frozen=True)
class Bases:
    """The bases that a logarithm may have: `e`, or a whole number."""

    possible: tuple[str, ...] = ("e",)
    is_first_usual: bool = False


@dataclass(frozen=True)
class Conventions:
    logarithm: Bases = Bases()
    information: Bases = Bases()  # the unit of entropies and divergences
    is_base_discussed: bool = False  # the text speaks of it, so that a `given` does not make it natural
    has_other_norms: bool = False


def _base(words: str) -> str:
    last = re.findall(r"\d+|[a-z]+", words)[-1]
    return _NAMES.get(last, last)


def _from_usage(text: str, has_comments: bool) -> Bases:
    """Natural is usual, except in information theory, which also counts in bits."""
    has_ln, has_log2 = "\\ln" in text, "\\log_2" in text
    is_open = bool(_NOT_NATURAL.search(text) or (has_ln and not has_log2 and re.search(r"\\log\b", text)))
    if not is_open and _INFORMATION.search(text):
        is_open = has_log2 or not (has_ln or re.search(r"\\exp\b|(?<![a-z])e\^|\bnats\b", text))
    return Bases(("e", "2"), is_first_usual=has_comments or not is_open)


def conventions_of(source: str, *, has_comments: bool) -> Conventions:
    """`source` is the document after expansion. A `given` brings plain notation's natural logarithm with it."""
    text = re.sub(r"\\(?:emph|text\w*|mathrm|operatorname|mathop)\b|\\[()]|[${}]", "", source).lower()
    text = re.sub(r" (?=[_^])", "", re.sub(r"[~ ]{2,}|~", " ", text))
    logarithms, units, mentioned = list[str](), list[str](), list[str]()
    in_part = False  # a statement is about one part of the document, and the rest may have the usual base
    for sentence in re.split(r"[.;] |\\(?:par|begin|end|item|\w*section)\b", text):
        if "log" not in sentence and "bits" not in sentence and "nats" not in sentence:
            continue
        bases = [_base("".join(found)) for found in _STATES_BASE.findall(sentence)]
        counted = list(map(_base, _STATES_UNIT.findall(sentence)))
        if _HEDGE.search(_PROVISO.sub("", sentence)) and (bases or counted):
            mentioned += [*bases, *counted, *map(_base, re.findall(_BASE, sentence))]
        elif bases or counted:
            in_part |= bool(_IN_PART.search(sentence))
            logarithms, units = logarithms + bases, units + counted
        elif re.search(_LOG, sentence) and _SPEAKS_OF_BASE.search(sentence):
            mentioned += ["2", *map(_base, re.findall(_BASE, sentence))]

    def bases_for(stated: list[str]) -> Bases:
        if stated:
            return Bases(tuple(sorted({*stated, *"e" * in_part}, reverse=True)))
        return Bases(tuple(dict.fromkeys(["e", "2", *mentioned]))) if mentioned else _from_usage(text, has_comments)

    logarithm = bases_for(logarithms or units)
    return Conventions(
        logarithm,
        bases_for(units) if units else logarithm,
        bool(logarithms or units or mentioned),
        bool(_ANY_NORM.search(text)),
    )
