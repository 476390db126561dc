"""Expands an author's macros and follows their files. It runs no TeX, and opens nothing outside the root folder."""

import operator
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ...language.errors import InputError, Place
from .directives import Annotations, parse_directive
from .macros import DEFINERS, MANDATORY, NO_VALUE, Macro, frozen, latex_parameters, package_macros, texts
from .symbols import commands, spell_out
from .tokens import Stream, Token, joined, read_source, tokenize

MAX_EXPANSION = 100_000  # tokens from one use of a macro
MAX_TOKENS = 5_000_000  # from all macros and files together
_END_OF_FILE = "\\endinput\0"
_STRUCTURE = commands(
    "begin end label ref eqref cref Cref tag [ ] ( ) \\ par item part chapter section subsection subsubsection "
    "paragraph input include text left right footnote caption cite"
)
_TEX_CONDITIONALS = commands("if ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifmmode ifhmode ifvmode ifpdf")
_COMPARISONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}


class Expander:
    """`\\begin{name}`, `\\end{name}` and `\\label{name}` each come out as one token."""

    def __init__(self, root: Path | None = None, annotations: Annotations | None = None) -> None:
        self.root = root.resolve() if root else None
        self.annotations = annotations or Annotations()
        self.macros = package_macros()
        self.theorems: dict[str, str] = {}  # an environment's printed name
        self.unfollowed: list[tuple[Place, str]] = []
        self._own: set[str] = set()
        self._explained: set[str] = set()  # by `sb: read`, which outranks the author's definition
        self._environments: dict[str, tuple[Macro, Macro]] = {}
        self._switches = {"\\iftrue": True, "\\iffalse": False}
        self._branches: list[bool] = []  # for each open conditional, whether its `else` is to be dropped
        self._groups: list[dict[str, Macro | None]] = []  # the meanings to restore at the end of each
        self._files: list[Path] = []
        self._packages: set[Path] = set()
        self._stream = Stream()
        self._in_preamble = False
        self._total = 0
        self._handlers: dict[str, Callable[[Token], Token | None]] = {
            **dict.fromkeys(DEFINERS, self._define),
            **dict.fromkeys(("\\input", "\\include", "\\subfile", "\\import", "\\subimport"), self._input),
            **dict.fromkeys(("\\usepackage", "\\RequirePackage", "\\documentclass", "\\LoadClass"), self._package),
            **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), self._new_environment),
            **dict.fromkeys((*_TEX_CONDITIONALS, *self._switches), self._conditional),
            **{
                f"\\If{test}{arms}": self._test for test in ("Boolean", "NoValue", "Value") for arms in ("TF", "T", "F")
            },
            **dict.fromkeys(("\\newtheorem", "\\spnewtheorem"), self._new_theorem),
            **dict.fromkeys(("\\else", "\\fi"), self._end_branch),
            **dict.fromkeys(("{", "}"), self._brace),
            "\\let": self._let,
            "\\newif": self._new_switch,
            "\\@ifstar": self._if_star,
            "\\begin": self._begin,
            "\\end": self._end,
            "\\label": self._label,
            "\\endinput": self._end_input,
            _END_OF_FILE: self._end_of_file,
        }

    def document(self, path: Path, *, preamble_only: bool = False) -> Iterator[Token]:
        """The body, and the preamble's `sb:` comments."""
        self._stream, self._files, self._in_preamble = Stream(), [], preamble_only
        self._open(path, Place(str(path)))
        for token in self._run():
            if token.text == "\\end{document}" or (preamble_only and token.text == "\\begin{document}"):
                if len(self._files) <= 1 or preamble_only:
                    return
                self._end_input(token)
            else:
                yield token

    def fragment(self, tokens: list[Token]) -> list[Token]:
        """Some text, with the macros as they now stand."""
        saved = self._stream, self._in_preamble
        self._stream, self._in_preamble = Stream(tokens), False
        try:
            return list(self._run())
        finally:
            self._stream, self._in_preamble = saved

    def _run(self) -> Iterator[Token]:
        waiting, macros = self._stream.waiting, self.macros
        outermost, floor, produced = Token(""), len(waiting), 0
        while waiting:
            token = waiting.pop()
            text = token.text
            if text in macros and not self._in_preamble:
                if len(waiting) < floor:  # it comes from a file, not from another macro
                    outermost, produced = token, 0
                expansion = macros[text].expand(token, self._stream)
                floor = min(floor, len(waiting))
                produced += len(expansion) + 1
                self._total += len(expansion) + 1
                if produced > MAX_EXPANSION + len(expansion) or self._total > MAX_TOKENS:
                    raise InputError(f"`{outermost.text}` expands without end, or into too much", outermost.place)
                self._stream.push(expansion)
            elif text in self._handlers:
                files = len(self._files)
                kept = self._handlers[text](token)
                if len(self._files) > files:
                    floor = len(waiting)
                if kept is not None and not self._in_preamble:
                    yield kept
            elif text[0] == "%":
                if parse_directive(token).keyword == "read":
                    self._explain(token)
                else:
                    yield token
            elif text[-1] == "\0":
                if text[:-1] in self._handlers and text[:-1] not in macros:
                    waiting.append(token.saying(text[:-1]))
                elif not self._in_preamble:
                    yield token.saying(text[:-1])
            elif not self._in_preamble:
                yield token

    def _set(self, name: str, macro: Macro | None, *, everywhere: bool = False) -> None:
        if name[:1] != "\\" or name in _STRUCTURE or name in self._explained or name in self._handlers:
            return
        if self._groups and not everywhere:
            self._groups[-1].setdefault(name, self.macros.get(name))
        self._own.add(name)
        # A macro that leans on LaTeX's internals is left as an unknown command.
        if macro and ("\\@ifstar" in macro.body or all("@" not in text or text in self.macros for text in macro.body)):
            self.macros[name] = macro
        else:
            self.macros.pop(name, None)

    def _define(self, token: Token) -> None:
        name, macro = DEFINERS[token.text](self._stream)
        if macro is not None and token.text in ("\\edef", "\\xdef"):
            earlier = self.macros[name].body if name in self.macros else (frozen(name),)
            body = tuple(part for text in macro.body for part in (earlier if text == name else (text,)))
            macro = Macro(body[:MAX_EXPANSION], macro.parameters)
        if "rovide" not in token.text or name not in self._own:
            self._set(name, macro, everywhere=token.text in ("\\gdef", "\\xdef"))

    def _let(self, _: Token) -> None:
        name = joined(self._stream.argument())
        self._stream.take("=")
        meaning = self._stream.next()
        if meaning is None or meaning.text in ("\\relax", "\\undefined"):
            self._set(name, None)
            self._own.discard(name)
        else:
            self._set(name, self.macros.get(meaning.text) or Macro((frozen(meaning.text),)))

    def _explain(self, comment: Token) -> None:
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
        self.macros[found[1]] = Macro(own, (MANDATORY,) * found[2].count("#"))
        self._explained.add(found[1])

    def _new_environment(self, _: Token) -> None:
        self._stream.take("*")
        name, parameters = joined(self._stream.argument()), latex_parameters(self._stream)
        opening, closing = texts(self._stream.argument()), texts(self._stream.argument())
        if name != "proof" and not any("@" in text for text in opening + closing):
            self._environments[name] = Macro(opening, parameters), Macro(closing)

    def _new_theorem(self, _: Token) -> None:
        self._stream.take("*")
        name = joined(self._stream.argument())
        self._stream.optional()
        self.theorems[name] = joined(self._stream.argument())

    def _begin(self, token: Token) -> Token:
        name = joined(self._stream.argument())
        if name == "document":
            self._in_preamble, self._branches = False, []
        elif not self._in_preamble:
            self._groups.append({})
            if name in self._environments:
                self._push_counted(token, self._environments[name][0].expand(token, self._stream))
        return token.saying(f"\\begin{{{name}}}")

    def _end(self, token: Token) -> Token | None:
        name = joined(self._stream.argument())
        self._close_group()
        marker = token.saying(f"\\end{{{name}}}")
        if name not in self._environments or self._in_preamble:
            return marker
        self._push_counted(token, [*self._environments[name][1].expand(token, self._stream), marker])
        return None

    def _push_counted(self, cause: Token, tokens: list[Token]) -> None:
        self._total += len(tokens) + 20
        if self._total > MAX_TOKENS:
            raise InputError("this expands without end, or into too much", cause.place)
        self._stream.push(tokens)

    def _brace(self, token: Token) -> Token:
        if token.text == "}":
            self._close_group()
        elif not self._in_preamble:
            self._groups.append({})
        return token

    def _close_group(self) -> None:
        for name, macro in (self._groups.pop() if self._groups else {}).items():
            if name not in self._explained:
                self.macros.pop(name, None)
                self.macros.update({name: macro} if macro else {})

    def _label(self, token: Token) -> Token:
        name = joined(self._stream.argument())
        comments = self.annotations.at_label.pop(name, [])
        self.annotations.lines_of.update({comment.place: (token.file, token.line) for comment in comments})
        self._stream.push(comments)
        return token.saying(f"\\label{{{name}}}")

    def _new_switch(self, _: Token) -> None:
        name = joined(self._stream.argument())
        self._switches[name] = False
        self._handlers[name] = self._conditional
        for ending in ("true", "false"):
            self._handlers[f"\\{name[3:]}{ending}"] = self._set_switch

    def _set_switch(self, token: Token) -> None:
        self._switches["\\if" + re.sub("(true|false)$", "", token.text[1:])] = token.text.endswith("true")

    def _number(self) -> int | None:
        digits = ""
        while self._stream.peek().isdecimal() and not (digits and self._stream.waiting[-1].text == " "):
            digits += joined(self._stream.argument())
        if not digits and (macro := self.macros.get(joined(self._stream.argument()))):
            digits = "".join(macro.body).strip()
        return int(digits) if digits.isdecimal() and len(digits) < 10 else None

    def _conditional(self, token: Token) -> None:
        """A test that cannot be decided has both its branches read."""
        holds = self._switches.get(token.text)
        if token.text == "\\ifnum":
            left, test, right = self._number(), _COMPARISONS.get(joined(self._stream.argument())), self._number()
            holds = test(left, right) if test and left is not None and right is not None else None
        elif token.text == "\\ifmmode":
            holds = True
        elif token.text == "\\ifdefined":
            holds = joined(self._stream.argument()) in self._own
        elif token.text == "\\ifx":
            compared = [joined(self._stream.argument()) for _ in range(2)]
            holds = self._own.isdisjoint(compared) if "\\undefined" in compared else None
        if holds is not False or self._skip_branch() == "\\else":
            self._branches.append(holds is True)

    def _skip_branch(self) -> str:
        depth = 0
        for token in self._stream:
            if token.text == _END_OF_FILE:
                self._stream.push([token])
                break
            if depth == 0 and token.text in ("\\else", "\\fi"):
                return token.text
            depth += (token.text in _TEX_CONDITIONALS or token.text in self._switches) - (token.text == "\\fi")
        return ""

    def _end_branch(self, token: Token) -> None:
        if self._branches and (token.text == "\\fi" or (self._branches[-1] and self._skip_branch() != "\\else")):
            self._branches.pop()

    def _test(self, token: Token) -> None:
        value = joined(self._stream.argument())
        holds = value == "\\BooleanTrue" if "Boolean" in token.text else (value == NO_VALUE) == ("No" in token.text)
        arms = {arm: self._stream.argument() for arm in re.sub(".*[a-z]", "", token.text)}
        self._stream.push(arms.get("T" if holds else "F", []))

    def _if_star(self, _: Token) -> None:
        starred, plain = self._stream.argument(), self._stream.argument()
        self._stream.push(starred if self._stream.take("*") else plain)

    def _input(self, token: Token) -> None:
        folder = joined(self._stream.argument()) if token.text.endswith("import") else ""
        if self._stream.peek() == "{":
            written = self._stream.argument()
        else:
            written = [first] if (first := self._stream.next()) else []
            while self._stream.waiting and self._stream.waiting[-1].text[0] not in " \\%}":
                written.append(self._stream.waiting.pop())
        name = str(Path(folder, joined(self.fragment(written) if len(self._files) < 40 else written).strip('"')))
        if not self._follow(token, name + ".tex", name) and not self._in_preamble:
            self.unfollowed.append((token.place, f"`{name}` was not found"))

    def _package(self, token: Token) -> None:
        self._in_preamble |= token.text == "\\documentclass"
        self._stream.optional()
        ending = ".cls" if token.text.lower().endswith("class") else ".sty"
        for name in reversed(joined(self._stream.argument()).split(",")):
            self._follow(token, name.strip() + ending)

    def _follow(self, token: Token, *names: str) -> bool:
        if self.root is None or not self._files:
            return False
        for folder in dict.fromkeys((self._files[0].parent, self._files[-1].parent, self.root)):
            for path in (folder / name for name in names):
                try:
                    if not path.is_file():
                        continue
                    real = path.resolve()
                    is_inside = real.is_relative_to(self.root)
                except (OSError, ValueError, RuntimeError):
                    continue
                if not is_inside:
                    self.unfollowed.append((token.place, f"`{names[-1]}` lies outside the root folder: see --root"))
                elif path.suffix not in (".sty", ".cls") or real not in self._packages:
                    self._packages.add(real)
                    self._open(path, token.place)
                return True
        return False

    def _open(self, path: Path, place: Place) -> None:
        if any(path.resolve() == other.resolve() for other in self._files):
            cycle = " -> ".join(other.name for other in (*self._files, path))
            raise InputError(f"the files input each other: {cycle}", place)
        tokens = self.annotations.insert(tokenize(read_source(path), str(path)), path)
        self._files.append(path)
        self._total += 1000
        self._push_counted(Token("", place.file, place.line, place.column), [*tokens, Token(_END_OF_FILE)])

    def _end_input(self, _: Token) -> None:
        if not self._branches or self._branches[-1]:
            while self._stream.waiting and self._stream.waiting[-1].text != _END_OF_FILE:
                self._stream.waiting.pop()

    def _end_of_file(self, _: Token) -> None:
        del self._files[-1:]
