"""`\\if ... \\else ... \\fi`. A test that cannot be decided has all its branches read, and in doubt."""

import re
from collections.abc import Callable
from itertools import islice

from .machine import MAX_DEPTH, UNDEFINED, Branch, Endless, Handler, Machine, undecided
from .macros import Macro, alias, frozen, spelling
from .numbers import compare, number, take_sign
from .symbols import commands
from .tokens import END_OF_FILE, Token, doubted, is_command, joined
from .vocabulary import is_common

# Tests of packages that take their branches as arguments, and so have no `\fi`.
_WITH_ARMS = re.compile(
    r"\\(If|@if|if(def(?!ined)|undef|cs(?!name)|str|num.|dim.|bool|toggle|blank|thenelse|inlist|language|option|rmnum))"
)
_UNITS = ("pt", "cm", "mm", "in", "em", "ex", "sp", "bp")
_DISTINCT = commands("relax \\ par end @nil @nnil")  # no other built-in command means the same as one of these


def _meaning(tex: Machine, token: Token | None) -> Macro | None:
    if token is None or token.doubt not in ("", tex.doubt):
        return None
    macro = tex.macros.get(token.text) or alias(token.text.removesuffix("\0"))
    if macro.doubt or macro.kind == "opaque":
        return None
    if macro.kind == "package" and macro.body and token.text != "\\space":
        macro = alias(token.text)
    name = macro.body[0][:-1] if macro.kind == "alias" and is_command(macro.body[0]) else ""
    if name and name not in _DISTINCT and (is_defined := tex.is_defined(token.text)) is not True:
        return None if is_defined is None else alias(UNDEFINED[0])
    return macro


def _same_meaning(tex: Machine) -> bool | None:
    tokens = tex.unexpanded(), tex.unexpanded()
    if tokens[0] and tokens[1] and tokens[0].text == tokens[1].text and not (tokens[0].doubt or tokens[1].doubt):
        return True
    first, second = (_meaning(tex, token) for token in tokens)
    if first is None or second is None:
        known, other = (first, tokens[1]) if first else (second, tokens[0])
        if known is None or other is None or other.doubt or other.text in tex.macros:
            return None
        # Whether a package defines it or not, it is no character; and a common command is no empty macro.
        is_mark = known == alias("\\\\") or (known.kind == "alias" and not is_command(known.body[0]))
        return False if is_mark or (not known.body and is_common(other.text)) else None
    if (spelling(first.body), first.parameters) == (spelling(second.body), second.parameters):
        is_alike = first.is_long == second.is_long and not {first.kind, second.kind} & {"robust", "register"}
        return True if is_alike else None
    names = [each.body[0][:-1] for each in (first, second) if each.kind == "alias" and is_command(each.body[0])]
    return None if len(names) == 2 and _DISTINCT.union(UNDEFINED).isdisjoint(names) else False


def _same_character(tex: Machine) -> bool | None:
    first, second = tex.next_expanded(), tex.next_expanded()
    if first is None or second is None or {first.doubt, second.doubt} - {"", tex.doubt}:
        return None
    texts = [each.text.removesuffix("\0") for each in (first, second)]
    if texts[0] == texts[1]:
        return True
    unknown = [text for text in texts if is_command(text) and text not in _DISTINCT]
    is_open = any(text.startswith("\\the") or not tex.is_defined(text) for text in unknown)
    return None if is_open or (unknown and all(map(is_command, texts))) else False


def command_name(tex: Machine) -> Token:
    """What stands before `\\endcsname`, as a command."""
    parts: list[Token] = []
    while (token := tex.next_expanded()) and token.text != "\\endcsname" and len(parts) < 200:
        parts.append(token)
    doubts = (undecided(part) for part in parts if part.doubt not in ("", tex.doubt) or is_command(part.text))
    return Token("\\" + (joined(parts) or "relax"), doubt=next(doubts, ""))


def _exists(tex: Machine, token: Token | None) -> bool | None:
    return None if token is None or token.doubt not in ("", tex.doubt) else tex.is_defined(token.text)


def _lengths(tex: Machine) -> None:
    """Lengths are not known. The test is taken off the stream, since it is not printed."""
    taken = list(islice(tex.stream, 30))
    written = "".join(each.text if each.text in "<=> " else _shape(each.text) for each in taken)
    found = re.match(r"[^<=>]*[<=>] ?(0* ?u ?|0*c ?0* ?)?", written)
    tex.stream.push(taken[found.end() if found else 0 :])


def _shape(text: str) -> str:
    return "0" if text in "-.0123456789" else "u" if text in _UNITS else "c" if is_command(text) else "?"


_TESTS: dict[str, Callable[[Machine], bool | None]] = {
    "\\iftrue": lambda _: True,
    "\\iffalse": lambda _: False,
    "\\if": _same_character,
    "\\ifx": _same_meaning,
    "\\ifnum": lambda tex: compare(number(tex), take_sign(tex, "<=>"), number(tex)),
    "\\ifdim": _lengths,
    "\\ifodd": lambda tex: None if (value := number(tex)) is None else value % 2 == 1,
    "\\ifdefined": lambda tex: _exists(tex, tex.unexpanded()),
    "\\ifcsname": lambda tex: _exists(tex, command_name(tex)),
    "\\ifmmode": lambda tex: tex.groups[-1].is_math,
    **dict.fromkeys(("\\ifhmode", "\\ifvmode"), lambda tex: False if tex.groups[-1].is_math else None),
}


def _resolved(tex: Machine, text: str) -> str:
    macro = tex.macros.get(text)
    return (text if macro is None else macro.body[0] if macro.kind == "alias" else "").removesuffix("\0")


def _opens(tex: Machine, text: str) -> bool:
    """Whether a `\\fi` belongs to it. A package's switch is known only by its name."""
    if text in _TESTS or text == "\\ifcase":
        return True
    is_named_so = text.startswith("\\if") and text != "\\iff" and not _WITH_ARMS.match(text)
    return is_named_so and ("@" in text or "CLASS" in text or tex.stream.peek() not in ("{", "[", "*"))


def _skip(tex: Machine, *stops: str) -> str:
    """Passes text unread, up to the `\\fi` or one of these."""
    depth, before = 0, ""
    for token in tex.stream:
        if token.text == END_OF_FILE:
            tex.stream.push([token])
            if not tex.in_package:
                tex.unfollowed.append(
                    (tex.branches[-1].start.place, "no `\\fi` was found, so it hides the rest of the file")
                )
            break
        if is_command(token.text):
            text = _resolved(tex, token.text)
            if depth == 0 and (text == "\\fi" or text in stops):
                return text
            is_new = before in ("\\newif", "\\newcommand", "\\def") and token.text not in tex.macros
            depth += (not is_new and _opens(tex, text)) - (text == "\\fi")
        before = before if token.text in " {" else token.text
    return "\\fi"


def _enter(tex: Machine, token: Token) -> Branch:
    if len(tex.branches) > MAX_DEPTH:
        raise Endless(f"conditionals are nested more than {MAX_DEPTH} deep", token.place)
    tex.branches.append(Branch(token))
    tex.skip_space()
    return tex.branches[-1]


def _leave(tex: Machine, branch: Branch) -> None:
    tex.branches.remove(branch)
    tex.doubts.pop(branch, None)


def _conditional(tex: Machine, token: Token, *, is_negated: bool = False) -> None:
    branch = _enter(tex, token)
    holds = _TESTS[token.text](tex) if token.text in _TESTS else None
    branch.is_testing = False
    if holds is None or token.doubt not in ("", tex.doubt):
        tex.doubts[branch] = undecided(token)
    elif holds == is_negated and _pass_to(tex, branch, "\\else") == "\\fi":
        _leave(tex, branch)


def _pass_to(tex: Machine, branch: Branch, *stops: str) -> str:
    """A conditional that the test left open ends first."""
    while tex.branches[-1] is not branch:
        _skip(tex)
        _leave(tex, tex.branches[-1])
    return _skip(tex, *stops)


def _unless(tex: Machine, token: Token) -> None:
    if test := tex.unexpanded():
        _conditional(tex, tex.stamped(test)._replace(text=_resolved(tex, test.text) or test.text), is_negated=True)


def _case(tex: Machine, token: Token) -> None:
    branch = _enter(tex, token)
    left, branch.is_testing = number(tex), False
    if left is None:
        tex.doubts[branch] = undecided(token)
    while left and (stop := _pass_to(tex, branch, "\\or", "\\else")) != "\\else":
        if stop == "\\fi":
            return _leave(tex, branch)
        left -= 1
    return None


def _end_branch(tex: Machine, token: Token) -> None:
    if not tex.branches:
        return
    branch = tex.branches[-1]
    if branch.is_testing:  # it only ends the number before it
        tex.stream.push([token.saying("\\relax"), token.saying(frozen(token.text))])
    elif token.text == "\\fi" or branch not in tex.doubts:
        if token.text != "\\fi":
            _skip(tex)
        _leave(tex, branch)


def read_all_arms(tex: Machine, doubt: str) -> None:
    """Any of the groups that come next may be the one that runs."""
    arms: list[Token] = []
    while tex.stream.peek() == "{":
        arms += tex.stream.argument()
    tex.stream.push(doubted([*arms, Token(" ")], doubt))


def _unknown(tex: Machine, token: Token) -> None:
    if _opens(tex, token.text) and tex.stream.holds("\\fi"):
        _conditional(tex, token)
    else:
        while is_command(tex.stream.peek()) and _WITH_ARMS.match(token.text) and tex.stream.argument():
            pass
        read_all_arms(tex, undecided(token))


def _expand_after(tex: Machine, _: Token) -> None:
    held, following = tex.unexpanded(), tex.unexpanded()
    if held is None or following is None:
        return
    branch = tex.branches[-1] if tex.branches else None
    if branch and branch in tex.doubts and _resolved(tex, following.text) in ("\\else", "\\fi"):
        # The held command acts on what follows the conditional, or it does not.
        held = held._replace(doubt=tex.doubts[branch])
        if _resolved(tex, following.text) == "\\else":
            _skip(tex)
        _leave(tex, branch)
        if tex.stream.peek() == "{":
            return read_all_arms(tex, held.doubt)
    elif not tex.expand(following):
        tex.stream.push([following])
    return tex.stream.push([held])


def _new_switch(tex: Machine, token: Token) -> None:
    define_switch(tex, joined(tex.stream.argument())[3:], token)


def define_switch(tex: Machine, name: str, cause: Token, *, value: bool = False) -> None:
    tex.assign("\\if" + name, alias("\\iftrue" if value else "\\iffalse"), cause)
    for ending in ("true", "false"):
        tex.assign(f"\\{name}{ending}", Macro(("\\let", "\\if" + name, "\\if" + ending)), cause)


EXPANDABLE: dict[str, Handler] = {
    **dict.fromkeys(_TESTS, _conditional),
    **dict.fromkeys(("\\else", "\\or", "\\fi"), _end_branch),
    "\\if?": _unknown,
    "\\ifcase": _case,
    "\\unless": _unless,
    "\\expandafter": _expand_after,
}
EXECUTABLE: dict[str, Handler] = {"\\newif": _new_switch}
