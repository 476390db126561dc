"""Tests that take their branches as arguments: those of ifthen, etoolbox, xparse and LaTeX's kernel."""

from collections.abc import Callable
from functools import partial

from .conditionals import define_switch
from .machine import Handler, Machine, undecided
from .macros import NO_VALUE, alias, spelling, texts
from .numbers import compare, evaluated
from .tokens import Stream, Token, doubt_of, doubted, joined
from .vocabulary import is_common

Test = Callable[..., bool | None]  # of the machine and the test's arguments
_TOGGLE = "\\toggle "
_CONNECTIVES = ("\\and", "\\or", "\\AND", "\\OR")


def choose(tex: Machine, token: Token, holds: bool | None, yes: list[Token], no: list[Token]) -> None:
    tex.spend(token, 0, len(yes) + len(no))
    if holds is None:
        tex.stream.push(doubted([*yes, token.saying(" "), *no], undecided(token)))
    else:
        tex.stream.push(yes if holds else no)


def _negation(value: bool | None) -> bool | None:
    return None if value is None else not value


def _switch(tex: Machine, name: list[Token], prefix: str = "\\if") -> bool | None:
    macro = tex.macros.get(prefix + joined(tex.expanded(name)))
    return {alias("\\iftrue"): True, alias("\\iffalse"): False}.get(macro) if macro else None


def _is_usable(tex: Machine, name: str) -> bool | None:
    """Defined, and not as `\\relax`."""
    return tex.macros.get(name) != alias("\\relax") and tex.is_defined(name)


def _named(test: Callable[[Machine, str], bool | None]) -> Test:
    return lambda tex, name: None if (text := tex.text_of(name)) is None else test(tex, "\\" + text)


def _equal(tex: Machine, left: list[Token], right: list[Token]) -> bool | None:
    first, second = tex.expanded(left), tex.expanded(right)
    if doubt_of([*first, *second]) not in ("", tex.doubt):
        return None
    if spelling(texts(first)) == spelling(texts(second)):
        return True
    unknown = [each.text for each in (*first, *second) if each.text[0] == "\\"]
    return None if any(text.startswith("\\the") or not is_common(text) for text in unknown) else False


def _has_body(tex: Machine, name: list[Token], body: list[Token]) -> bool | None:
    macro = tex.macros.get(joined(name))
    if macro is None or macro.doubt or macro.kind != "macro":
        return False if tex.is_defined(joined(name)) is False else None
    return spelling(macro.body) == spelling(texts(body)) and not macro.parameters


def _is_loaded(tex: Machine, name: list[Token], ending: str) -> bool | None:
    doubt = tex.packages.get(joined(name) + ending)
    if doubt is not None:
        return None if doubt else True
    is_alone = not tex.unseen and (ending == ".cls" or all(each.endswith(".cls") for each in tex.packages))
    return False if is_alone and tex.packages and "amsart.cls" not in tex.packages else None  # one may load another


def _proposition(tex: Machine, stream: Stream) -> bool | None:
    text = stream.peek()
    if text in ("\\not", "\\NOT"):
        stream.next()
        return _negation(_proposition(tex, stream))
    if stream.take("\\("):
        return _formula(tex, stream.until("\\)", "\\("))
    if text in _PROPOSITIONS:
        stream.next()
        count, test = _PROPOSITIONS[text]
        return test(tex, *(stream.argument() for _ in range(count)))
    parts = []
    while stream.peek() not in ("", *_CONNECTIVES) and (token := stream.next()):
        parts.append(token)
    at = next((n for n, part in enumerate(parts) if part.text in "<=>"), None)
    return None if at is None else compare(evaluated(tex, parts[:at]), parts[at].text, evaluated(tex, parts[at + 1 :]))


def _formula(tex: Machine, tokens: list[Token]) -> bool | None:
    """The test of `\\ifthenelse`, whose connectives are taken from left to right."""
    stream = Stream(tokens)
    value = _proposition(tex, stream)
    while stream.peek() in _CONNECTIVES:
        decisive = joined(stream.argument()).lower() == "\\or"
        both = (value, _proposition(tex, stream))
        value = decisive if decisive in both else None if None in both else not decisive
    return None if stream.peek() else value


_PROPOSITIONS: dict[str, tuple[int, Test]] = {
    "\\boolean": (1, _switch),
    "\\equal": (2, _equal),
    "\\isundefined": (1, lambda tex, name: _negation(tex.is_defined(joined(name)))),
    "\\isempty": (1, lambda _, text: not joined(text)),
    "\\isodd": (1, lambda tex, text: None if (value := evaluated(tex, text)) is None else value % 2 == 1),
}
# The number of arguments before the two branches, and the test.
_TESTS: dict[str, tuple[int, Test]] = {
    "\\ifthenelse": (1, _formula),
    "\\ifbool": (1, _switch),
    "\\iftoggle": (1, partial(_switch, prefix=_TOGGLE)),
    "\\ifdef": (1, lambda tex, name: tex.is_defined(joined(name))),
    "\\ifcsdef": (1, _named(Machine.is_defined)),
    "\\ifundef": (1, lambda tex, name: _negation(_is_usable(tex, joined(name)))),
    **dict.fromkeys(("\\ifcsundef", "\\@ifundefined"), (1, _named(lambda tex, name: _negation(_is_usable(tex, name))))),
    "\\ifdefempty": (1, lambda tex, name: _has_body(tex, name, [])),
    "\\ifdefstring": (2, _has_body),
    "\\ifstrequal": (2, lambda _, left, right: spelling(texts(left)) == spelling(texts(right))),
    "\\ifstrempty": (1, lambda _, text: not texts(text)),
    "\\ifblank": (1, lambda _, text: not joined(text)),
    "\\IfStrEq": (2, _equal),
    "\\ifnumcomp": (3, lambda tex, a, relation, b: compare(evaluated(tex, a), joined(relation), evaluated(tex, b))),
    **{
        f"\\ifnum{word}": (
            2,
            lambda tex, a, b, relation=relation: compare(evaluated(tex, a), relation, evaluated(tex, b)),
        )
        for word, relation in (("equal", "="), ("less", "<"), ("greater", ">"))
    },
    "\\@ifpackageloaded": (1, partial(_is_loaded, ending=".sty")),
    "\\@ifclassloaded": (1, partial(_is_loaded, ending=".cls")),
    "\\IfPackageLoaded": (1, partial(_is_loaded, ending=".sty")),
    "\\IfBoolean": (1, lambda _, value: joined(value) == "\\BooleanTrue"),
    "\\IfNoValue": (1, lambda _, value: joined(value) == NO_VALUE),
    "\\IfValue": (1, lambda _, value: joined(value) != NO_VALUE),
    "\\IfBlank": (1, lambda _, text: not joined(text)),
}
_WITH_LETTERS = ("\\IfPackageLoaded", "\\IfBoolean", "\\IfNoValue", "\\IfValue", "\\IfBlank")  # then TF, T or F


def _test(name: str, arms: str, tex: Machine, token: Token) -> None:
    count, test = _TESTS[name]
    arguments = [tex.stream.argument() for _ in range(count)]
    branches = {arm: tex.stream.argument() for arm in arms}
    doubt = doubt_of(each for argument in arguments for each in argument)
    if doubt in ("", tex.doubt, token.doubt):
        holds = test(tex, *arguments)
    else:
        token, holds = token._replace(doubt=doubt), None
    choose(tex, token, holds, *(doubted(branches.get(arm, []), token.doubt) for arm in "TF"))


def _next_character(tex: Machine, token: Token) -> None:
    wanted = "*" if token.text == "\\@ifstar" else joined(tex.stream.argument())
    yes, no = tex.stream.argument(), tex.stream.argument()
    is_next = (
        tex.stream.take("*") if token.text == "\\@ifstar" else tex.stream.peek() == wanted.replace("\\bgroup", "{")
    )
    choose(tex, token, is_next, yes, no)


def _declare(tex: Machine, token: Token) -> None:
    name, prefix = joined(tex.expanded(tex.stream.argument())), _TOGGLE if "toggle" in token.text else "\\if"
    if prefix + name in tex.macros:
        return
    if prefix == _TOGGLE:
        tex.assign(prefix + name, alias("\\iffalse"), token)
    else:
        define_switch(tex, name, token)


def _set(tex: Machine, token: Token) -> None:
    name = (_TOGGLE if "toggle" in token.text else "\\if") + joined(tex.expanded(tex.stream.argument()))
    said = (tex.text_of(tex.stream.argument()) or "").strip().lower() if "set" in token.text else token.text
    if said.endswith(("true", "false")):
        tex.assign(name, alias("\\iftrue" if said.endswith("true") else "\\iffalse"), token)
    else:
        tex.unsettle(name, token)


EXPANDABLE: dict[str, Handler] = {
    **{name: partial(_test, name, "TF") for name in _TESTS if name not in _WITH_LETTERS},
    **{name + arms: partial(_test, name, arms) for name in _WITH_LETTERS for arms in ("TF", "T", "F")},
    **{f"\\not{word}": partial(_test, f"\\if{word}", "FT") for word in ("bool", "toggle", "blank")},
    **dict.fromkeys(("\\@ifstar", "\\@ifnextchar"), _next_character),
}
EXECUTABLE: dict[str, Handler] = {
    **{f"\\{verb}{noun}": _declare for verb in ("new", "provide") for noun in ("boolean", "bool", "toggle")},
    **dict.fromkeys(("\\setboolean", "\\setbool", "\\settoggle"), _set),
    **{f"\\{noun}{value}": _set for noun in ("bool", "toggle") for value in ("true", "false")},
}
