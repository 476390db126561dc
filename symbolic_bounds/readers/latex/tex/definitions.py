"""The commands that give other commands a meaning."""

import re
from dataclasses import replace
from functools import lru_cache

from ....language.errors import InputError
from .conditionals import command_name
from .directives import parse_directive
from .machine import Handler, Machine, undecided
from .macros import DEFINERS, MANDATORY, Macro, alias, frozen, texts
from .symbols import BIG_OPERATORS, LETTERS, WORD_COMMANDS, commands, spell_out
from .tokens import Token, doubt_of, doubted, is_command, joined, tokenize

_ONLY_NEW = commands("newcommand newrobustcmd NewDocumentCommand DeclareMathOperator")
_MATHEMATICAL = BIG_OPERATORS | LETTERS | WORD_COMMANDS
_SWITCH = re.compile(r"\\(.*)(?:true|false)")
_GLOBAL = ("\\gdef", "\\xdef")
# Each changes the command that it names first, in a way that is not followed.
_CHANGERS = commands(
    "patchcmd apptocmd pretocmd xpatchcmd eappto xappto epreto xpreto letcs futurelet newcommandx renewcommandx "
    "pgfmathsetmacro pgfmathtruncatemacro FPeval FPset DeclarePairedDelimiterXPP"
)


def _is_taken(tex: Machine, name: str) -> bool:
    """LaTeX refuses to define it anew. An author who takes a name such as `\\P` is read as meaning it."""
    macro = tex.macros.get(name)
    if macro is None:
        return name in _MATHEMATICAL
    return macro.kind in ("macro", "robust") and not macro.doubt


def _define(tex: Machine, token: Token) -> None:
    name, macro = DEFINERS[token.text](tex.stream)
    macro = macro or Macro(kind="opaque")
    if token.text in ("\\edef", "\\xdef"):
        body = tex.expanded([token.saying(text) for text in macro.body])
        fixed = (frozen(text) if text == name else text for text in texts(body))
        macro = replace(macro, body=tuple(fixed), doubt=doubt_of(body))
    if macro.kind == "macro" and ("\\protected" in tex.prefixes or re.search("obust|Operator|Paired", token.text)):
        macro = replace(macro, kind="robust")
    if "\\long" in tex.prefixes:
        macro = replace(macro, is_long=True)
    earlier = tex.macros.get(name)
    if "rovide" in token.text and earlier != alias("\\relax"):
        if tex.is_defined(name):
            return
        if earlier and earlier.doubt:
            macro = replace(macro, doubt=earlier.doubt)
    if token.text not in _ONLY_NEW or not _is_taken(tex, name):
        tex.assign(name, macro, token, everywhere=token.text in _GLOBAL)


def _let(tex: Machine, token: Token) -> None:
    name = joined(tex.stream.argument())
    tex.stream.take("=")
    if (meaning := tex.stream.argument() if tex.stream.peek() not in "{}" else [tex.stream.next() or token]) == []:
        return
    text = meaning[0].text.removesuffix("\0")
    macro = tex.macros.get(meaning[0].text) or alias(text)
    tex.assign(name, macro, token._replace(doubt=token.doubt or meaning[0].doubt))


def _append(tex: Machine, token: Token) -> None:
    name, more = joined(tex.stream.argument()), texts(tex.stream.argument())
    if (macro := tex.macros.get(name)) and macro.kind == "macro":
        body = (*more, *macro.body) if "preto" in token.text else (*macro.body, *more)
        tex.spend(token, len(body))
        tex.assign(name, replace(macro, body=body), token, everywhere=token.text.startswith("\\g"))


def _change(tex: Machine, token: Token) -> None:
    tex.stream.take("*")
    name = joined(tex.stream.argument())
    while tex.stream.optional() is not None or (tex.stream.peek() == "{" and tex.stream.argument() is not None):
        pass
    if name in tex.macros or name in _MATHEMATICAL:
        tex.unsettle(name, token)


def _loop_over(tex: Machine, token: Token) -> None:
    """`\\foreach \\x in {...} {...}`: the body is read once, with a value that is not known."""
    names = [each.text for each in tex.stream.until("in") if is_command(each.text)]
    tex.stream.argument()
    if tex.stream.peek() == "{":
        unknown = [token.saying(text) for name in names for text in ("\\def", name, "{", "\\unknown", "}")]
        body = [token.saying("{"), *unknown, *tex.stream.argument(), token.saying("}")]
        tex.stream.push(doubted(body, undecided(token)))


def unsettle_definitions(tex: Machine, macro: Macro, use: Token) -> None:
    """A macro that is not run might have changed what its body defines outside groups, or globally."""
    for name, is_global in _defined_in(tuple(macro.body)):
        if name in tex.macros and name != use.text:
            tex.unsettle(name, use, everywhere=is_global)


@lru_cache(maxsize=256)
def _defined_in(written: tuple[str, ...]) -> list[tuple[str, bool]]:
    """A long macro of a package, such as natbib's, may be passed over at every citation."""
    body, depth, found = [text for text in written if text != " "], 0, []
    for at, text in enumerate(body):
        is_global = text in _GLOBAL or body[at - 1] == "\\global"
        depth += (text in ("\\begingroup", "\\bgroup")) - (text in ("\\endgroup", "\\egroup"))
        if text in DEFINERS or text == "\\let":
            name = next((each for each in body[at + 1 : at + 4] if is_command(each)), "")
        else:
            name = f"\\if{switch[1]}" if (switch := _SWITCH.fullmatch(text)) else ""
        if name and (depth <= 0 or is_global):
            found.append((name, is_global))
    return found


def _build_name(tex: Machine, token: Token) -> None:
    name = command_name(tex)
    if not name.doubt and name.text not in tex.macros and tex.is_defined(name.text) is False:
        tex.assign(name.text, alias("\\relax"), token)
    tex.stream.push([token._replace(text=name.text, doubt=token.doubt or name.doubt)])


def _characters(tex: Machine, token: Token) -> None:
    """Only a comparison has a use for them, so a backslash is kept as a character that starts no command."""
    written = "".join(texts(tex.stream.argument()))
    tex.stream.push([token.saying("∖" if each in "\\{}%#$" else each) for each in written])


def explain(tex: Machine, comment: Token) -> None:
    """`% sb: read \\name{#1} as MEANING`."""
    directive = parse_directive(comment)
    found = re.fullmatch(r"(\\[A-Za-z]+)((?:\s*(?:\{#\d\}|#\d))*)\s+as\s+(.+)", directive.text, re.IGNORECASE)
    if not found or re.findall(r"\d", found[2]) != [str(n + 1) for n in range(found[2].count("#"))]:
        raise InputError("write `sb: read \\name{#1}{#2} as MEANING`", directive.place)
    body = texts(spell_out(tokenize(found[3].strip("$"))))
    # Each argument is one value, unless it fills a whole slot between separators.
    slots = ("(", ")", "[", "]", ",", ";", "|", "{", "}")
    beside = ["", *(text for text in body if text != " "), ""]
    wrapped: list[str] = []
    for before, text, after in zip(beside, beside[1:], beside[2:], strict=False):
        wrapped += ("(", text, ")") if text[0] == "#" and not (before in slots and after in slots) else (text,)
    depths = [sum((t in "([{") - (t in ")]}") for t in wrapped[:n]) for n in range(len(wrapped))]
    if len(wrapped) > 1 and any(t in ("+", "-", "/") and not d for t, d in zip(wrapped, depths, strict=True)):
        wrapped = ["(", *wrapped, ")"]
    own = tuple(frozen(text) if text == found[1] else text for text in wrapped)
    tex.macros[found[1]] = Macro(own, (MANDATORY,) * found[2].count("#"))
    tex.explained.add(found[1])


EXPANDABLE: dict[str, Handler] = {"\\csname": _build_name, "\\detokenize": _characters, "\\string": _characters}
EXECUTABLE: dict[str, Handler] = {
    **dict.fromkeys(DEFINERS, _define),
    **dict.fromkeys(_CHANGERS, _change),
    **dict.fromkeys(commands("appto gappto preto gpreto g@addto@macro"), _append),
    **dict.fromkeys(commands("global long protected outer"), lambda tex, token: tex.prefixes.add(token.text)),
    "\\let": _let,
    "\\foreach": _loop_over,
}
