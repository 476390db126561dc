"""Mathematical tokens without their typography: one spelling for each symbol, and one token for each piece of text."""

import re

from ....language.errors import InputError
from ...syntax import MAX_CHARACTERS, MAX_NESTING
from ..tex import symbols
from ..tex.tokens import BAD_BYTE, Stream, Token, is_word, joined

TEXT = "\\text:"  # starts a token that holds words
WORD = "\\word:"  # starts a token that holds an upright name, such as Var
MISPRINT = "\\misprint:"  # starts a token that says why a formula is not printed as it seems to be meant
BRACES = ("\\underbrace", "\\overbrace", "\\underbracket", "\\overbracket")
_SIZE = re.compile(r"\\(?:[Bb]igg?([lrm]?)|(l)eft|(r)ight|(m)iddle|m(l)eft|m(r)ight)")
_SIZED_BARS = {"|": {"l": "\\lvert", "r": "\\rvert", "m": "\\mid"}, "\\|": {"l": "\\lVert", "r": "\\rVert"}}
_PAIRS = {
    **{("<", "="): "\\le", (">", "="): "\\ge", (":", "="): ":=", ("=", ":"): "=:"},
    **{("\\not", "="): "\\ne", ("\\not", "\\in"): "\\notin", ("=", "="): "=", ("\\mid", "\\mid"): "\\|"},
}
_DEFINES = re.compile(r"def|\\Delta|\\triangle|\\vartriangle", re.IGNORECASE)
_IN_LAW = re.compile(r"[{}\s]*(\\\w+)?[{}\s]*(d|D|law|L|dist|\.|\\cdot|\?|!|p|P)[{}\s]*")
_FLATTENED = re.compile(r"\\(begin|end)\{(aligned|split|gathered|alignedat|multlined|IEEEeqnarraybox)\*?\}")
_WIDE_SPACES = ("\\ ", "\\;", "~")  # three of them part two formulas
_TWO_WORDS = {(WORD + a, "\\" + b): a + b for a, b in (("arg", "min"), ("arg", "max"), ("ess", "sup"))}
_TWO_WORDS |= {("\\lim", "\\" + end): "lim" + end for end in ("sup", "inf")}
_TWO_WORDS |= {
    (f"{font}{{{word[0]}}}", WORD + word[1:]): word for word in ("Var", "Cov") for font in ("\\mathbb", "\\mathbf")
}
_NUDGE = re.compile(r"-?(0?\.[0-3]\d*ex|[01]?(\.\d*)?pt)")  # too little to make a script of what it raises
_AFTER_OPERAND = ("", "}", ")", "]", ",", ".", "+", "-", "&", "\\\\", "\\quad", *symbols.RELATIONS)
# Names that are typed as bare letters: before a bracket, and anywhere.
_OPERATORS = re.compile(
    r"[Tt]r|rank|diag|sign|sgn|det|dim|supp|var|cov|dist|diam|vol|err|gap|val|deg|poly|prox|proj|Reg|Rad|Bin|Unif|Ber"
    r"|[A-Z]*([A-Z])\1[A-Z]*(?<=...)"
)
_NAMES = re.compile(r"[Cc]ost|[Ll]oss|[Rr]isk|[Bb]ias|size|OPT|ALG|SNR|MSE|[A-Z]?(?=[a-z]{5})(?:[a-z]*[aeou]){2}[a-z]*")
_IN_ORDER = "abcdefghijklmnopqrstuvwxyz"
_SUCH_THAT = re.compile(r"s\.? ?t\.?|such that|so that|with|for which")
_CONNECTIVES = {"and": "\\and", "or": "\\or", "not": "\\neg"}


def clean(tokens: list[Token], depth: int = 0) -> list[Token]:
    """Labels, tags and comments stay, each as one token."""
    if tokens and depth > MAX_NESTING:
        raise InputError(f"the formula is nested more than {MAX_NESTING} levels deep", tokens[0].place)
    if len(tokens) > MAX_CHARACTERS:
        raise InputError(f"a formula may have at most {MAX_CHARACTERS} symbols", tokens[0].place)
    stream = Stream(tokens)
    result: list[Token] = []
    spaces = 0
    for token in stream:
        text = symbols.SYNONYMS.get(token.text, token.text)
        spaces = spaces + (text in _WIDE_SPACES) if text in symbols.INVISIBLE else 0
        if text in symbols.INVISIBLE:
            result += [token.saying("\\quad")] if spaces == 3 and text in _WIDE_SPACES else []
            continue
        if text[0] == "%":
            result.append(token)
        elif text == "√":
            result += _radicand(token, stream)
        elif (
            not text.isascii()
            and len(text) == 1
            and text != BAD_BYTE
            and (latex := symbols.unicode_as_latex(text)) != (text,)
        ):
            stream.push([token.saying(part) for part in _from_unicode(latex, stream)])
        elif is_word(text):
            is_log = text == "log" and stream.peek() not in _AFTER_OPERAND
            is_word_meant = is_log or (
                text in symbols.UPRIGHT_BY_HABIT and stream.peek() in symbols.UPRIGHT_BY_HABIT[text]
            )
            is_word_meant = is_word_meant or _is_name(text, stream.peek(), result)
            if is_word_meant and not (result and result[-1].text in ("^", "_")):
                result.append(token.saying(_upright(text)))
            elif text in ("min", "max") and stream.peek() == "}":  # a label, which no binder of `i` or `x` reaches
                result.append(token.saying(WORD + text))
            else:
                result += [Token(each, token.file, token.line, token.column + n) for n, each in enumerate(text)]
        elif result and (result[-1].text, text) in _PAIRS:
            result[-1] = result[-1].saying(_PAIRS[result[-1].text, text])
        elif text == "}" and result and result[-1].text == "{" and _is_spacing(result, stream):
            result.pop()
        elif text == "}" and [each.text for each in result[-2:]] == ["{", ","] and _has_three_digits(stream):
            del result[-2:]  # 1{,}000
        elif text == "}" and len(result) > 1 and result[-2].text == "{" and _stands_alone(result):
            result[-2:] = result[-1:]
        elif text[0] == "\\":
            result += _command(token, text, stream, depth)
            if result and _SUCH_THAT.fullmatch(result[-1].text.removeprefix(TEXT)) and _is_in_quantifier(result):
                result[-1] = result[-1].saying(":")
            if len(result) > 1 and (word := _TWO_WORDS.get((result[-2].text, result[-1].text))):
                result[-2:] = [result[-2].saying(WORD + word)]
        elif text == "." and [later.text for later in stream.waiting[-2:]] == [".", "."]:
            del stream.waiting[-2:]
            result.append(token.saying("\\dots"))
        else:
            result.append(token.saying(text))
    return _with_round_ends(result)


def _is_name(letters: str, following: str, before: list[Token]) -> bool:
    """`rank(A)` and `Regret` are no products. In a script, letters are a label or indices as they are."""
    if len(letters) < 2 or [each.text for each in before[-2:]] in (["_", "{"], ["^", "{"]) or letters in _IN_ORDER:
        return False
    return bool(_NAMES.fullmatch(letters) or (following in ("(", "\\left") and _OPERATORS.fullmatch(letters)))


def _is_in_quantifier(before: list[Token]) -> bool:
    """Whether brackets have opened with `\\exists`, whose range is not yet ended."""
    texts = [each.text for each in before[-30:]]
    at = max((n for n, text in enumerate(texts) if text == "\\exists"), default=0)
    return at > 0 and texts[at - 1] in symbols.OPENERS and ":" not in texts[at:]


def _with_round_ends(tokens: list[Token]) -> list[Token]:
    """`x \\in ]0, 1[` has its open ends turned outwards."""
    for start in [at + 1 for at, token in enumerate(tokens[:-4]) if token.text == "\\in"]:
        texts, depth = [token.text for token in tokens[start : start + 60]] + [""], 0
        for at, text in enumerate(texts[1:-1], 1) if texts[0] in ("[", "]") else ():
            is_turned = text == "[" and (texts[at + 1] in _AFTER_OPERAND or texts[at + 1].startswith(TEXT))
            if depth == 0 and (is_turned or text in ("]", ")")):
                if "," in texts[:at]:
                    tokens[start] = tokens[start].saying("(" if texts[0] == "]" else "[")
                    tokens[start + at] = tokens[start + at].saying(")" if is_turned else text)
                break
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
    return tokens


def _radicand(root: Token, stream: Stream) -> list[Token]:
    """A typed `√` has no bar to show where it ends. It takes a whole number."""
    digits: list[Token] = []
    while stream.peek().isdecimal() or (digits and re.match(r"\.\d", "".join(t.text for t in stream.waiting[:-3:-1]))):
        digits += stream.argument()
    first = [root.saying("{"), *digits, root.saying("}")] if digits else []
    if not digits and (stream.peek().isalpha() or stream.peek() in symbols.LETTERS):
        first = stream.argument()
    following = stream.waiting[-1].text if stream.waiting else ""
    is_open = first and (following.isalnum() or following in ("^", *symbols.LETTERS))
    stream.push(first)
    return [root.saying(MISPRINT + "it is not clear where this `√` ends: write `\\sqrt{...}`")] * bool(is_open) + [
        root.saying("\\sqrt")
    ]


def mark_misprints(tokens: list[Token]) -> list[Token]:
    """TeX prints `2^10` as 2¹0, and `e^(x+y)` with only the bracket raised. A reader can rely on neither reading."""
    marked = []
    for at, token in enumerate(tokens):
        marked.append(token)
        if token.text not in ("^", "_", "\\sqrt", "\\overline"):
            continue
        after = "".join(each.text[0] for each in tokens[at + 1 : at + 5]).lstrip()
        if re.match(r"\d\.?\d" if token.text[0] == "\\" else r"\d\.?\d|\(|-\d", after) and not _has_limits(
            tokens[max(0, at - 40) : at]
        ):
            why = f"TeX gives `{token.text}` only the first character after it: add braces"
            marked.insert(-1, token.saying(MISPRINT + why))
    return marked


def without_footnotes(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """A formula, and the footnotes that stood in it."""
    if all(token.text != "\\footnote" for token in tokens):
        return tokens, []
    stream, kept, notes = Stream(tokens), list[Token](), list[Token]()
    for token in stream:
        if token.text == "\\footnote":
            stream.optional()
            notes += [token, token.saying("{"), *stream.argument(), token.saying("}")]
        else:
            kept.append(token)
    return kept, notes


def _has_limits(before: list[Token]) -> bool:
    """In `\\log_23` and `\\int_0^12x` the operand starts after the first digit."""
    written = "".join(token.text for token in before if token.text != " ")
    return bool(re.search(r"\\(log|int|sum|prod|sin|cos)(\\limits)?([_^](.|\\[A-Za-z]+|\{[^{}]*\}))?$", written))


def _from_unicode(latex: tuple[str, ...], stream: Stream) -> list[str]:
    """`x⁻¹` has one exponent, of two characters."""
    if latex[:1] not in (("^",), ("_",)):
        return list(latex)
    script = [latex[1]]
    while stream.waiting and len(following := stream.waiting[-1].text) == 1 and not following.isascii():
        if symbols.unicode_as_latex(following)[:1] != latex[:1]:
            break
        script.append(symbols.unicode_as_latex(stream.waiting.pop().text)[1])
    return [latex[0], "{", *script, "}"]


def _has_three_digits(stream: Stream) -> bool:
    return re.fullmatch(r"[0-9]{3}\D?", "".join(token.text[0] for token in stream.waiting[:-5:-1])) is not None


def _is_spacing(result: list[Token], stream: Stream) -> bool:
    """An empty group at the start of a cell or after a relation is no argument of anything."""
    before = result[-2].text if result[1:] else "&"
    return before in ("&", "\\\\", "\\quad", *symbols.RELATIONS) and stream.peek() not in ("^", "_")


def _stands_alone(result: list[Token]) -> bool:
    """Braces around one relation or separator, as in `{=}`, only change its spacing."""
    is_script = len(result) > 2 and result[-3].text in ("^", "_")
    return not is_script and (result[-1].text in symbols.RELATIONS or result[-1].text in (";", "\\mid"))


def _command(token: Token, text: str, stream: Stream, depth: int) -> list[Token]:
    if size := _SIZE.fullmatch(text):
        side = "".join(group or "" for group in size.groups())
        delimiter = symbols.SYNONYMS.get(stream.peek(), stream.peek())
        if delimiter in (".", "<", ">") or side in _SIZED_BARS.get(delimiter, ()):
            stream.next()
            sized = {"<": "\\langle", ">": "\\rangle", ".": ""}.get(delimiter)
            return [] if sized == "" else [token.saying(sized or _SIZED_BARS[delimiter][side])]
        return []
    if text in symbols.DROPPED_WITH_ARGUMENT:
        stream.take("*")
        stream.argument()
        return []
    if text in ("\\kern", "\\mkern", "\\hskip", "\\mskip"):
        while re.fullmatch(r"[-+.0-9]", stream.peek()):
            stream.next()
        stream.next()
        return []
    if text == "\\\\":
        if stream.waiting and stream.waiting[-1].text == "*":
            stream.next()
        if re.match(r" ?\[ ?-?[0-9.]+ ?(pt|em|ex|mm|cm|in)", "".join(part.text for part in stream.waiting[:-12:-1])):
            stream.optional()
        return [token.saying(text)]
    if text in ("\\tag", "\\intertext") or text in symbols.REFERENCES:
        stream.take("*")
        stream.optional()
        inside = joined(stream.argument())
        return [
            token.saying(f"{text}{{{inside}}}" if text in ("\\tag", "\\intertext") else f"{TEXT}by {text}{{{inside}}}")
        ]
    if text == "\\buildrel":
        stream.push([token.saying("\\overset"), token.saying("{"), *stream.until("\\over"), token.saying("}")])
        return []
    if text == "\\mathchoice":
        displayed, *_ = (stream.argument() for _ in range(4))
        stream.push(displayed)
        return []
    if text in ("\\raisebox", "\\scalebox"):
        amount = joined(stream.argument()).replace(" ", "")
        is_plain = _NUDGE.fullmatch(amount) if text == "\\raisebox" else re.fullmatch(r"[0-9.]+", amount)
        return _text(token, stream.argument(), stream) if is_plain and stream.peek() == "{" else [token]
    if text in ("\\overset", "\\underset"):
        above = stream.argument()
        note, base = joined(above), clean(stream.argument(), depth + 1)
        if [part.text for part in base] == ["="] and (_DEFINES.search(note) or _IN_LAW.fullmatch(note)):
            return [token.saying(":=" if _DEFINES.search(note) else "\\simeq")]
        if len(base) == 1 and (base[0].text in symbols.RELATIONS or base[0].text in ("\\implies", "\\iff")):
            return [token.saying(base[0].text)]
        script = ["^" if text == "\\overset" else "_", "{"]
        stream.push([*base, *map(token.saying, script), *above, token.saying("}")])
        return []
    if text in BRACES:
        inside_brace = stream.argument()
        if stream.take("_") or stream.take("^"):
            stream.argument()
        stream.push([token.saying("{"), *inside_brace, token.saying("}")])
        return []
    if text == "\\substack":
        rows = stream.argument()
        while rows and rows[-1].text in (" ", "\\\\"):
            rows.pop()
        stream.push([each.saying(",") if each.text == "\\\\" else each for each in rows])
        return []
    if text == "\\begin{array}":
        stream.argument()  # the alignment of its columns
    if text in ("\\xrightarrow", "\\xleftarrow"):
        stream.optional()
        stream.argument()
        return [token.saying("\\to")]
    if flattened := _FLATTENED.fullmatch(text):
        if flattened[1] == "begin":
            if re.match(r"\[[tbc]\]", "".join(part.text for part in stream.waiting[:-4:-1])):
                stream.optional()
            if flattened[2] in ("alignedat", "IEEEeqnarraybox"):
                stream.argument()
        return []
    if text in ("\\text", "\\mathrm") or text in symbols.FONTS:
        stream.take("*")
        if token.text not in symbols.OLD_FONTS:
            return _styled(token, text, stream.argument(), stream, depth)
        inside_group: list[Token] = []
        while stream.peek() not in ("}", "") and (len(inside_group) < 1 or is_word(stream.peek())):
            inside_group += stream.argument()
        return _styled(token, text, inside_group, stream, depth)
    return [token.saying(WORD + text[1:] if text in symbols.WORD_COMMANDS else text)]


def _styled(token: Token, style: str, inside: list[Token], stream: Stream, depth: int) -> list[Token]:
    if style == "\\text":
        return _text(token, inside, stream)
    parts = [part for part in clean(inside, depth + 1) if part.text not in ("{", "}")]
    letters = "".join(part.text.removeprefix(WORD) for part in parts)
    if token.text == "\\mathsf" and letters in tuple("ASUWXYZ") and stream.peek() not in ("(", "\\left", "_"):
        return [token.saying(f"\\mathcal{{\\mathsf{{{letters}}}}}")]  # a set, which is not the plain letter
    if style in symbols.FONTS and len(parts) == 1:
        return [token.saying(f"{style}{{{letters if len(letters) == 1 else parts[0].text}}}")]
    if len(parts) > 1 and re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*|[A-Za-z0-9-]*[A-Za-z]", letters):
        return [token.saying(_upright(letters))]
    if style == "\\mathrm":
        if len(parts) == 1 and is_word(letters) and letters not in "de":
            return [token.saying(_upright(letters))]
        stream.push(inside)
        return []
    return [token.saying(text) for text in (style, "{")] + clean(inside, depth + 1) + [token.saying("}")]


def _upright(word: str) -> str:
    return "\\" + word if "\\" + word in symbols.BIG_OPERATORS and word not in ("sum", "int") else WORD + word


def _text(token: Token, inside: list[Token], stream: Stream) -> list[Token]:
    """A name if it is one word; otherwise words, with any mathematics between them put back in the stream."""
    if any(part.text == "$" for part in inside):
        before = Stream(inside)
        words, formula = before.until("$"), before.until("$")
        rest = [token.saying("\\text"), token.saying("{"), *before, token.saying("}")]
        stream.push([*formula, *rest])
        inside = [*words, token.saying(" ")]
    written = "".join(part.text for part in inside if part.text not in symbols.INVISIBLE or part.text in (" ", "~"))
    words_only = written.strip(" ~{}")
    if words_only in ("ess sup", "arg min", "arg max"):
        return [token.saying(WORD + words_only.replace(" ", ""))]
    if words_only in _CONNECTIVES:
        return [token.saying(_CONNECTIVES[words_only])]
    if words_only in (",", ".", ";") or not words_only:
        return [token.saying(words_only)] if words_only else []
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", written) and not re.fullmatch(
        r"if|for|where|when|with|as|by|since", written
    ):
        return [token.saying(_upright(written) if written not in "de" else written)]
    return [token.saying(TEXT + words_only)]
