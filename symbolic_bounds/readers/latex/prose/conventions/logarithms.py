"""The base of logarithms that a document does not state: that of its field, or that of its formulas."""

import re

_BINARY = re.compile(
    r"\\log \(?(?:[248]|16|32|64)\)? ?&?= ?\d+(?!\.?\d)|\d ?= ?\\log \(?(?:[248]|16|32|64)\b|"
    r"\\log ?(?:\(e\)|e\b(?! ?[\^_\[(]| ?\\left))|\\log ?\(?2\^|(?<![_\d])2\^[-( ]*\w? ?\(?(?:\\log\b|[hid] ?\(|r\b)"
)
_EXPONENTIAL = r"(?:\\exp\b|(?<![a-z_])e\^)"
_NATURAL = re.compile(
    rf"{_EXPONENTIAL}(?:[-( \w/]|\\(?:left|frac|big\w*)){{0,12}}\\log\b(?!_)"
    rf"|\\log ?(?:[(\[ ]|\\(?:left|mathbb ?e|sum\S*)){{0,6}}{_EXPONENTIAL}"
)
_BITS = re.compile(r"(?<!\ba )\bbits?\b|\ba bit(?= string| of info|[.,])")
_COUNTED = re.compile(r"\\log\b|logarithm|entrop|information|divergence|\bcod(?:e|ing)|capacity|(?<![a-z])h ?\(")
_ENTROPY = re.compile(r"(?<![a-z])(?:h(?:_\w)? ?(?:\\left|\\bigl?)?\(|i ?(?:\\left|\\bigl?)?\([^()]*;)")
_DIVERGENCE = re.compile(r"(?<![a-z])(?:kl\b|d ?\([^()]*\\\|)")
_OF_INFORMATION = re.compile(r"entrop|mutual information|\bchannel|\bcod(?:e|es|ing|eword)\b|(?<![a-z])i ?\([^()]*;")
_OF_STATISTICS = re.compile(
    r"\b(regret|bandit|gradient|estimat|confidence|concentration|hoeffding|bernstein|chernoff|chebyshev|martingale"
    r"|gaussian|privacy|convex|learning|likelihood|posterior|variance|sample|loss|risk|converge)"
)
_NEARBY = 80  # characters
_ENOUGH = 3  # formulas in bits, or different words of a field


def _is_in_bits(text: str) -> bool:
    """Whether "bits" may be a unit, rather than the digits of a string."""
    near = (text[max(0, each.start() - _NEARBY) : each.end() + _NEARBY] for each in _BITS.finditer(text))
    return any(map(_COUNTED.search, near))


def usual_base(text: str) -> str:
    """`e`, `2`, or empty if it is open. The text is in small letters, and without braces."""
    binary, is_natural = len(_BINARY.findall(text)), "\\log" in text and bool(_NATURAL.search(text))
    if binary:
        return "2" * (binary >= _ENOUGH and not is_natural and "nats" not in text)
    has_ln, has_log2, has_bits = "\\ln" in text, "\\log_2" in text, "bit" in text and bool(_BITS.search(text))
    if has_bits and _is_in_bits(text):
        return ""
    is_statistics = len(set(_OF_STATISTICS.findall(text))) >= _ENOUGH
    if has_bits or (has_ln and not has_log2 and re.search(r"\\log\b", text)):
        return "e" * (is_statistics or is_natural)
    has_entropy = bool(_ENTROPY.search(text))
    if is_statistics and not (has_entropy and _OF_INFORMATION.search(text)):
        return "e"
    if has_entropy or _DIVERGENCE.search(text):
        return "e" * (not has_log2 and bool(has_ln or re.search(rf"{_EXPONENTIAL}|\bnats\b", text)))
    return "e"
