"""Environments, and the text that is stored, struck out or never printed."""

import re

from .machine import Handler, Machine, may_hide, undecided
from .macros import Macro, document_parameters, frozen, latex_parameters, texts
from .symbols import commands
from .tokens import END_OF_FILE, MAX_ARGUMENT, Token, doubted, joined
from .vocabulary import DISPLAYS, opens_display

_COLLECT = "\\collect body"
_CLOSE = "\\close environment"
_VERBATIM = re.compile(r"([BL]?[Vv]erbatim|comment|lstlisting|minted|CCSXML|luacode|pycode|asy)\*?")
_BUILT_IN = re.compile(r"(proof|document|split|aligned|gathered|cases|array|[pbvBV]?matrix|subequations|empheq)")
_HIDDEN = Macro(("\\comment",))


def _marker(token: Token, side: str, name: str) -> Token:
    return token.saying(f"\\{side}{{{name}}}")


def _own_definition(tex: Machine, name: str) -> Macro | None:
    """A new look for a display, a theorem or a proof is passed over; a definition that hides one is not."""
    macro = tex.macros.get("\\" + name)
    if macro is None or macro.kind == "package" or (name == "comment" and "\\endcomment" not in tex.macros):
        return None
    if may_hide(macro):
        return macro
    is_known = name in tex.theorems or DISPLAYS.fullmatch(name) or _BUILT_IN.fullmatch(name)
    return macro if not is_known and tex.is_understood(macro) else None


def begin(tex: Machine, token: Token, name: str) -> None:
    macro = _own_definition(tex, name)
    if macro is None and _VERBATIM.fullmatch(name):
        tex.pass_verbatim(name, token)
        return
    group = tex.open_group(name, is_math=True if name in ("math", "empheq") or DISPLAYS.fullmatch(name) else None)
    if name == "empheq":
        options, inner = joined(tex.stream.optional() or []), joined(tex.stream.argument())
        name = "equation" if re.match("equation|multline", inner) else "align"
        if re.search(r"\b(left|right) ?=(?![ {]*(\\empheq\w+|\\[{}]|\\[lr]brace)(\\[,; ]|[ }])*(,|$))", options):
            tex.doubts[group] = "`empheq` prints a part of the formula beside it"
    elif name == "lrbox" or (macro and may_hide(macro) and (macro.doubt or not tex.is_understood(macro))):
        tex.doubts[group] = (macro and macro.doubt) or undecided(token.saying(name))
        macro = None
    group.ending = [_marker(token, "end", name)]
    if macro:
        tex.run(macro, token)
        group.has_code = True
    tex.stream.push([_marker(token, "begin", name)])


def end(tex: Machine, token: Token, name: str) -> None:
    group = next((each for each in reversed(tex.groups[-300:]) if each.opener == name), None)
    markers = [token.saying(each.text) for each in group.ending] if group else [_marker(token, "end", name)]
    tex.stream.push([token.saying(_CLOSE), Token(name or " "), *markers])
    macro = tex.macros.get("\\end" + name)
    if group and group.has_code and macro and tex.is_understood(macro):
        tex.run(macro, token)


def _close(tex: Machine, _: Token) -> None:
    tex.close_group(joined([tex.stream.waiting.pop()]) if tex.stream.waiting else "")


def _current(tex: Machine) -> str:
    return next((group.opener for group in reversed(tex.groups) if group.has_code), "")


def _comment(tex: Machine, token: Token) -> None:
    """`\\comment` and `\\verbatim` pass over the rest of the environment whose definition has them."""
    if name := _current(tex):
        if token.doubt:
            tex.doubts[tex.groups[-1]] = token.doubt
        else:
            tex.pass_verbatim(name, token)
            end(tex, token, name)


def _collect(tex: Machine, token: Token) -> None:
    """The body of an environment of the environ package becomes `\\BODY`, with its places."""
    name, code = _current(tex), tex.stream.argument()
    body: list[Token] = []
    depth = 0
    for each in tex.stream:
        body.append(each)
        if each.text in ("\\begin", "\\end") and tex.stream.peek() == "{":
            inner = tex.stream.argument()
            body += [each.saying("{"), *inner, each.saying("}")]
            depth += (joined(inner) == name) * (1 if each.text == "\\begin" else -1)
        if depth < 0 or each.text == END_OF_FILE or len(body) > MAX_ARGUMENT:
            break
    at = max((n for n, each in enumerate(body) if each.text in ("\\end", END_OF_FILE)), default=len(body))
    printed = [part for each in code for part in (doubted(body[:at], each.doubt) if each.text == "\\BODY" else [each])]
    tex.spend(token, 0, len(printed))
    tex.stream.push([*printed, *body[at:]])


def _define(tex: Machine, token: Token) -> None:
    stream = tex.stream
    stream.take("*")
    name = joined(stream.argument())
    collects = token.text.endswith("Environ")
    if "Document" in token.text:
        written = stream.argument()
        collects = joined(written).endswith("b")
        parameters = document_parameters(written[: -1 if collects else None])
    else:
        parameters = latex_parameters(stream)
    opening = texts(stream.argument())
    closing = texts(stream.optional() if token.text.endswith("Environ") else stream.argument())
    if collects:
        last = f"#{len(parameters or ()) + 1}"
        code = ("\\BODY" if text == last else text for text in (*opening, *closing))
        opening, closing = (_COLLECT, "{", *code, "}"), ()
    if "rovide" not in token.text or not tex.is_defined("\\" + name):
        tex.assign("\\" + name, Macro(kind="opaque") if parameters is None else Macro(opening, parameters), token)
        tex.assign("\\end" + name, Macro(closing), token)


def _version(tex: Machine, token: Token) -> None:
    """`\\excludecomment{name}` and its like."""
    name, is_hidden = joined(tex.stream.argument()), not re.search("include|special", token.text)
    if not re.search("include|exclude", token.text):
        latex_parameters(tex.stream)
        tex.stream.argument()
        tex.stream.argument()
    tex.assign("\\" + name, _HIDDEN if is_hidden else Macro(), token)
    tex.assign("\\end" + name, Macro(), token)


def _new_theorem(tex: Machine, token: Token) -> None:
    tex.stream.take("*")
    name = joined(tex.stream.argument())
    if shared := tex.stream.optional():
        tex.macros.pop("\\c@" + joined(shared), None)  # LaTeX steps it, out of our sight
    tex.theorems[name] = joined(tex.stream.argument())
    if "\\" + name not in tex.macros:
        tex.assign("\\" + name, Macro(kind="opaque"), token, everywhere=True)


def _drop(tex: Machine, token: Token) -> None:
    """Text that takes no part in the argument."""
    tex.stream.optional()
    if tex.stream.peek() != "{" and not token.text.endswith("phantom"):  # some other package's command of this name
        tex.stream.push([token.saying(frozen(frozen(token.text)))])
        return
    inside = tex.stream.argument()
    if token.text.endswith("phantom"):
        return
    for at, each in enumerate(inside):
        following = joined(inside[at + 2 : at + 3] if each.text == "\\begin" else inside[at + 1 : at + 2])
        if opens_display(each.text, following) and not tex.in_preamble:
            tex.unfollowed.append((each.place, f"it is in `{token.text}`"))


def _store(tex: Machine, token: Token) -> None:
    """A box is printed wherever it is used, or never."""
    if token.text != "\\setbox":
        tex.stream.argument()
    for _ in range(20):
        if tex.stream.peek() in ("{", "\\bgroup"):
            tex.stream.next()
            tex.stream.push([token.saying("{")])
            tex.next_doubt = undecided(token)
            return
        if tex.stream.peek() in ("}", "\\box", "\\lastbox", "\\copy", END_OF_FILE) or not tex.stream.next():
            return


def _colour(tex: Machine, token: Token) -> None:
    tex.stream.optional()
    if joined(tex.expanded(tex.stream.argument())) == "white":
        if token.text == "\\textcolor":
            tex.next_doubt = "it is printed in white"
        elif len(tex.groups) > 1:
            tex.doubts[tex.groups[-1]] = "it is printed in white"


def _ensure_math(tex: Machine, token: Token) -> None:
    if not tex.groups[-1].is_math:
        tex.stream.push([token.saying("\\("), *tex.stream.argument(), token.saying("\\)")])
    elif tex.stream.peek() == "{":  # its braces end no argument: `\ensuremath{\widehat}{P}`
        inside = tex.stream.argument()
        is_open = len(inside) == 1 and inside[0].text[0] == "\\"
        tex.stream.push(inside if is_open else [token.saying("{"), *inside, token.saying("}")])


def _bare(tex: Machine, token: Token) -> None:
    """`\\equation ... \\endequation`, as the definition of an environment has it."""
    name = token.text[1:].removeprefix("end")
    (end if token.text.startswith("\\end") else begin)(tex, token, name)


_BARE = ("equation", "align", "gather", "multline", "eqnarray", "displaymath", "flalign", "alignat")
EXECUTABLE: dict[str, Handler] = {
    **dict.fromkeys(commands("newenvironment renewenvironment NewEnviron RenewEnviron"), _define),
    **{f"\\{verb}DocumentEnvironment": _define for verb in ("New", "Renew", "Provide", "Declare")},
    **dict.fromkeys(commands("excludecomment includecomment excludeversion includeversion specialcomment"), _version),
    **dict.fromkeys(commands("lstnewenvironment DefineVerbatimEnvironment"), _version),
    **dict.fromkeys(commands("newtheorem spnewtheorem"), _new_theorem),
    **dict.fromkeys(commands("comment verbatim"), _comment),
    **dict.fromkeys(commands("phantom hphantom vphantom sout xout st deleted todo marginpar marginnote index"), _drop),
    **dict.fromkeys(commands("typeout message pdfstringdefDisableCommands hypersetup tikzset lstset"), _drop),
    **dict.fromkeys(commands("setbox sbox savebox"), _store),
    **dict.fromkeys(commands("color textcolor"), _colour),
    **{f"\\{side}{name}{star}": _bare for side in ("", "end") for name in _BARE for star in ("", "*")},
    "\\ensuremath": _ensure_math,
    _COLLECT: _collect,
    _CLOSE: _close,
}
