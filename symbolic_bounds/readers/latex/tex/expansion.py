"""Reads a source as TeX would, and hands on the tokens that it prints. It runs no TeX."""

from collections.abc import Iterator
from pathlib import Path

from ....language.errors import InputError
from . import choices, conditionals, definitions, environments, numbers
from .directives import Annotations, parse_directive
from .files import Files
from .machine import Endless, Handler, Machine, undecided
from .macros import Macro, texts
from .sources import OpenFile, Sources
from .symbols import INVISIBLE, commands
from .tokens import END_OF_FILE, Token, doubted, is_command, joined
from .vocabulary import ARGUMENT_COUNTS, GRIDS, TEXT_BOXES, is_common, opens_display

_EXPANDABLE = conditionals.EXPANDABLE | choices.EXPANDABLE | numbers.EXPANDABLE | definitions.EXPANDABLE
_EXECUTABLE = conditionals.EXECUTABLE | choices.EXECUTABLE | numbers.EXECUTABLE | definitions.EXECUTABLE
_GROUPING = {"{", "}", "$", "&", "\\\\", "\\[", "\\]", "\\(", "\\)", *commands("bgroup egroup begingroup endgroup")}
_HOOKS = {"\\AtEndPreamble": 0, "\\AtBeginDocument": 1, "\\AfterEndPreamble": 2, "\\AtEndDocument": 3}
_END_OF_DOCUMENT = "\\end{document}"
_MOST_GROUPS = 100_000


class Expander:
    """`\\begin{name}`, `\\end{name}` and `\\label{name}` each come out as one token."""

    def __init__(self, root: Path | None = None, annotations: Annotations | None = None) -> None:
        self.annotations = annotations or Annotations()
        self._files = Files(root, self.annotations)
        own: dict[str, Handler] = {
            **dict.fromkeys(("\\begin", "\\end"), self._environment),
            **dict.fromkeys(_HOOKS, self._add_to_hook),
            "\\AtEndOfPackage": self._at_end_of_file,
            "\\AtEndOfClass": self._at_end_of_file,
            "\\label": self._label,
            "\\mathpalette": self._in_text_style,
        }
        self._tex = Machine(_EXPANDABLE, _EXECUTABLE | environments.EXECUTABLE | self._files.executable | own)
        self.macros, self.theorems, self.unfollowed = self._tex.macros, self._tex.theorems, self._tex.unfollowed
        self.outside = self._tex.outside
        self.missing: list[InputError] = self._files.missing  # files that the paper includes, and that were not found
        self.errors: list[InputError] = []  # in comments
        self._hooks: list[list[Token]] = [[] for _ in _HOOKS]
        self._command: Token | None = None  # the built-in command whose arguments may come next
        self._preamble_only = False

    def document(self, path: Path, *, preamble_only: bool = False) -> Iterator[Token]:
        """The body, and the preamble's `sb:` comments."""
        tex = self._tex
        tex.stream, tex.in_preamble, self._preamble_only = Sources(), preamble_only, preamble_only
        if self._files.folder is None:
            self._files.folder = path.parent
            self.macros["\\jobname"] = Macro(tuple(path.stem), kind="package")
        self._files.open(tex, path, Token(""))
        for token in self._run():
            if token.text == _END_OF_DOCUMENT:
                break
            yield token
        while tex.stream.files:
            tex.stream.close()

    @property
    def open_files(self) -> list[OpenFile]:
        return self._tex.stream.files

    @property
    def in_preamble(self) -> bool:
        return self._tex.in_preamble

    def spell(self, resolved: Path, path: Path) -> None:
        """Places in that file are to name it by this path."""
        self._files.spellings[resolved] = path

    def fragment(self, tokens: list[Token]) -> list[Token]:
        """Some mathematics, with the macros as they now stand."""
        tex = self._tex
        saved = tex.stream, tex.in_preamble, tex.branches, tex.doubts, self._command
        tex.stream, tex.in_preamble, tex.branches, tex.doubts = Sources(), False, [], {}
        tex.stream.push(tokens)
        tex.open_group("fragment", is_math=True)
        try:
            return list(self._run())
        finally:
            tex.close_group("fragment")
            tex.stream, tex.in_preamble, tex.branches, tex.doubts, self._command = saved

    def _run(self) -> Iterator[Token]:
        tex = self._tex
        for token in tex.stream:
            text = token.text
            if text[0] == "%":
                if not self._takes(token):
                    yield tex.stamped(token)
                continue
            if tex.doubts:
                token = tex.stamped(token)
            if text[0] == "\\" or text in _GROUPING:
                if (printed := self._guarded(token)) is None:
                    continue
                token = printed
            elif text != " " and not tex.in_preamble:
                self._command = None
            if not tex.in_preamble or token.text == _END_OF_DOCUMENT:
                yield token

    def _takes(self, comment: Token) -> bool:
        """Whether a comment ends here: it explains a macro, or it has no meaning."""
        try:
            if parse_directive(comment).keyword != "read":
                return False
            definitions.explain(self._tex, comment)
        except InputError as error:
            self.errors.append(error)
        return True

    def _guarded(self, token: Token) -> Token | None:
        """A loop is the author's error only where all that led to it was understood."""
        tex = self._tex
        try:
            return self._act(token)
        except (Endless, RecursionError) as error:
            if not (tex.in_preamble or tex.doubts or token.doubt):
                raise (
                    error if isinstance(error, Endless) else InputError("this is nested too deeply", token.place)
                ) from None
        doubt = tex.doubt or undecided(token)
        tex.stream.waiting[:] = [each for each in tex.stream.waiting if each.text == END_OF_FILE]
        tex.abandon(len(tex.groups), 0)
        if not tex.in_preamble:
            tex.unfollowed.append((token.place, f"a macro here was not expanded: {doubt}"))
        return token._replace(text=" ", doubt=doubt)

    def _act(self, token: Token) -> Token | None:
        """Expands or carries out a command, or returns it to be printed."""
        tex, macro = self._tex, self.macros.get(token.text)
        command, self._command = self._command, None
        if macro and macro.parameters and command and tex.in_preamble and tex.stream.peek() not in ("{", "["):
            return None  # it is named, as in `\robustify\name`, and not used
        if tex.expand(token):
            return None
        if macro:
            token = tex.stamped(token)
            if macro.kind == "register":
                numbers.set_register(tex, token)
                return None
            self._pass_over(macro, token)
        elif token.text.endswith("\0\0"):  # its handler has declined it
            return token.saying(token.text[:-2])
        elif token.text[-1] == "\0":
            token = token.saying(token.text[:-1])
        text = token.text
        if handler := tex.executable.get(text):
            handler(tex, token)
            return None
        if text != "\\relax":
            tex.prefixes.clear()
        if text in _GROUPING:
            return self._group(token, command)
        if text == "\\tag":
            self._tag(token)
        elif text in ARGUMENT_COUNTS or (text == "\\sqrt" and tex.stream.peek() == "["):
            self._brace_arguments(token)
        elif text in ("\\twocolumn", "\\onecolumn") and "\\if@twocolumn" in self.macros:
            conditionals.define_switch(tex, "@twocolumn", token, value=text == "\\twocolumn")
        self._command = None if text in INVISIBLE or text[-1] == "}" else token
        return token

    def _pass_over(self, macro: Macro, use: Token) -> None:
        """A macro that is not run may define, hide or print."""
        tex, body = self._tex, macro.body
        definitions.unsettle_definitions(tex, macro, use)
        if macro.parameters and "#1" not in body and tex.stream.peek() == "{":
            tex.next_doubt = undecided(use)
        shows = (opens_display(text, "".join(body[at + 2 : at + 3])) for at, text in enumerate(body) if text != "$")
        if not tex.in_preamble and (any(shows) or "\\input" in body):
            tex.unfollowed.append((use.place, f"`{use.text}` is not expanded, since it uses LaTeX's internals"))

    def _tag(self, token: Token) -> None:
        """What number a line has is no part of what it says."""
        self._tex.stream.take("*")
        inside = self._tex.expanded(self._tex.stream.argument())
        self._tex.stream.push([token.saying(text) for text in ("{", *texts(inside), "}")])

    def _brace_arguments(self, token: Token) -> None:
        """In `\\frac1\\N` the denominator is all that `\\N` expands to."""
        stream, taken = self._tex.stream, []
        if token.text == "\\operatorname" and stream.take("*"):
            taken.append(token.saying("*"))
        if token.text in ("\\sqrt", "\\cfrac") and (option := stream.optional()) is not None and token.text == "\\sqrt":
            taken += [token.saying("["), *option, token.saying("]")]
        for left in range(ARGUMENT_COUNTS.get(token.text, 1), 0, -1):
            first = stream.peek()
            if first in ("}", "$", "", END_OF_FILE) or (
                left == 1 and first not in self.macros and first not in INVISIBLE
            ):
                break
            inside = stream.argument()
            is_bare = first != "{" and first not in self.macros and first not in INVISIBLE
            start = inside[0] if inside else token
            taken += inside if is_bare else [start.saying("{"), *inside, start.saying("}")]
        stream.push(taken)

    def _group(self, token: Token, command: Token | None) -> Token | None:
        tex, text = self._tex, {"\\bgroup": "{", "\\egroup": "}"}.get(token.text, token.text)
        top = tex.groups[-1]
        if len(tex.groups) > _MOST_GROUPS:
            raise InputError(f"groups are nested more than {_MOST_GROUPS:,} deep", token.place)
        if text == "{":
            group = tex.open_group("{", is_math=False if command and command.text in TEXT_BOXES else None)
            if command and not group.is_math and self._may_keep_code(command.text):
                group.argument_of = command
            if tex.next_doubt:
                tex.doubts[group], tex.next_doubt = tex.next_doubt, ""
        elif text == "}":
            closed = tex.close_group("{")
            self._command = closed.argument_of if closed else None
        elif text in ("\\begingroup", "\\endgroup"):
            tex.open_group(text) if text == "\\begingroup" else tex.close_group("\\begingroup")
            return None
        elif text in ("&", "\\\\"):
            if GRIDS.fullmatch(top.opener):  # each cell is a group
                tex.restore(top)
        elif tex.in_preamble:
            if opens_display(text, tex.stream.peek()) and not tex.in_package:
                tex.unfollowed.append((token.place, "it is in the preamble"))
        elif text == "$":
            self._dollar(token)
        elif text in ("\\[", "\\("):
            tex.open_group(text, is_math=True)
        else:
            tex.close_group("\\[" if text == "\\]" else "\\(")
        return token.saying(text)

    def _dollar(self, token: Token) -> None:
        """Each `$` of a `$$` has a group of its own."""
        tex, opener = self._tex, self._tex.groups[-1].opener
        if opener in ("$", "$$"):
            tex.close_group(opener)
        elif opener == "first $":
            tex.groups[-1].opener = "$"
            tex.open_group("$$")
        else:
            following = tex.stream.pop()
            tex.stream.push([following] if following else [])
            is_double = following is not None and following.text == "$"
            tex.open_group("first $" if is_double else "$", is_math=True)
            tex.stream.push([] if is_double else [token.saying(" ")])  # `$\empty$` opens no display

    def _may_keep_code(self, command: str) -> bool:
        if command in ("\\title", "\\author", "\\date", "\\thanks"):
            return False
        return self._tex.in_preamble or not is_common(command)

    def _environment(self, tex: Machine, token: Token) -> None:
        name = joined(tex.expanded(tex.stream.argument()))
        if name.startswith("filecontents") and token.text == "\\begin":
            tex.stream.optional()
            written = joined(tex.stream.argument())
            self._files.written[written] = tex.pass_verbatim(name, token), token
        elif name != "document":
            if tex.in_preamble and opens_display(token.text, name) and not tex.in_package:
                tex.unfollowed.append((token.place, "it is in the preamble"))
            (environments.begin if token.text == "\\begin" else environments.end)(tex, token, name)
        elif not tex.stream.files:
            return
        elif token.text == "\\begin":
            self._begin_document(token)
        elif tex.stream.files[-1].is_subdocument:
            tex.stream.files[-1].lexer.stop_after(0)
        elif token.doubt:
            tex.doubts[_END_OF_DOCUMENT] = token.doubt
        else:
            tex.stream.push([*self._hooks[3], token.saying(_END_OF_DOCUMENT)])
            self._hooks[3] = []

    def _begin_document(self, token: Token) -> None:
        tex = self._tex
        if hooked := [each for hook in self._hooks[:3] for each in hook]:
            self._hooks[:3] = [], [], []
            tex.stream.push([*hooked, *map(token.saying, ("\\begin", "{", "document", "}"))])
        elif tex.stream.files[-1].is_preamble_only:
            tex.stream.files[-1].lexer.stop_after(0)
        elif self._preamble_only:
            tex.stream.push([token.saying(_END_OF_DOCUMENT)])
        else:
            tex.abandon(1, len(tex.branches))
            tex.in_preamble, tex.next_doubt = False, ""
            tex.stream.push([token.saying("\\begin{document}")])

    def _add_to_hook(self, tex: Machine, token: Token) -> None:
        code = doubted(tex.stream.argument(), token.doubt)
        if token.text != "\\AtEndDocument" and not tex.in_preamble:
            tex.stream.push(code)
        elif not tex.in_package or not any("@" in each.text for each in code if is_command(each.text)):
            self._hooks[_HOOKS[token.text]] += code
        else:
            definitions.unsettle_definitions(tex, Macro(tuple(each.text for each in code)), token)

    def _at_end_of_file(self, tex: Machine, token: Token) -> None:
        code = doubted(tex.stream.argument(), token.doubt)
        if tex.stream.files:
            tex.stream.files[-1].after += reversed(code)

    def _in_text_style(self, tex: Machine, token: Token) -> None:
        command, inside = tex.stream.argument(), tex.stream.argument()
        tex.stream.push([*command, *map(token.saying, ("\\textstyle", "{")), *inside, token.saying("}")])

    def _label(self, tex: Machine, token: Token) -> None:
        name = joined(tex.stream.argument())
        comments = self.annotations.at_label.pop(name, [])
        self.annotations.lines_of.update({comment.place: (token.file, token.line) for comment in comments})
        tex.stream.push([token.saying(f"\\label{{{name}}}"), *comments])
