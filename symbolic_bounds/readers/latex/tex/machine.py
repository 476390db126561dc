"""TeX's state: the input, the meanings of commands, the open groups and conditionals, and what is in doubt."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ....language.errors import InputError, Place
from .macros import Macro, package_macros
from .sources import Sources
from .symbols import INVISIBLE, commands
from .tokens import END_OF_FILE, Token, doubted, is_command, swallows_space
from .vocabulary import defined_by, is_common

MAX_EXPANSION = 100_000  # tokens from one use of a macro
MAX_TOKENS = 5_000_000  # from all macros together
MAX_DEPTH = 255  # of groups, and of conditionals
UNDEFINED = ("\\undefined", "\\@undefined")
# A redefinition of these changes how the paper looks, and not what it says.
_STRUCTURE = commands(
    "begin end label ref eqref cref Cref tag [ ] ( ) \\ par item part chapter section subsection subsubsection "
    "paragraph input include text left right footnote caption cite relax"
)
_NOTES = commands("st sout xout todo comment deleted message")  # authors use these names for their own ends too

Handler = Callable[["Machine", Token], None]


class Endless(InputError):
    """One use of a macro produces too much."""


@dataclass(eq=False)
class Group:
    """`opener` is `{`, `\\begingroup`, `$`, `$$`, `\\[`, `\\(` or the name of an environment."""

    opener: str
    is_math: bool = False
    saved: dict[str, Macro | None] = field(default_factory=dict)  # the meanings to restore at its end
    argument_of: Token | None = None  # a command that is not understood, which may run this text at any time
    ending: list[Token] = field(default_factory=list)  # the marker of an environment's end
    has_code: bool = False  # the author's definition of the environment was run


@dataclass(eq=False)
class Branch:
    """An open conditional."""

    start: Token
    is_testing: bool = True


def undecided(token: Token) -> str:
    return (
        token.doubt
        or f"it depends on `{token.text}` at {Path(token.file).name}:{token.line}, which only TeX can decide"
    )


class Machine:
    def __init__(self, expandable: Mapping[str, Handler], executable: Mapping[str, Handler]) -> None:
        self.expandable, self.executable = expandable, executable
        self.stream = Sources()
        self.macros = package_macros()
        self.explained: set[str] = set()  # by `sb: read`, which outranks the author's definition
        self.groups = [Group("")]
        self.branches: list[Branch] = []
        self.doubts: dict[object, str] = {}  # by the conditional, group or file that casts each
        self.prefixes: set[str] = set()  # `\global` and the like, for the next assignment
        self.next_doubt = ""  # for the group that opens next
        self.in_preamble = False
        self.packages: dict[str, str] = {}  # the files of those loaded, each with any doubt that it is
        self.unseen: set[str] = set()  # files whose definitions are not known
        self.flags: set[str] = set()  # commands that the author defines somewhere, if only in a comment
        self.theorems: dict[str, str] = {}  # an environment's printed name
        self.outside: list[tuple[Place, str]] = []  # of those not followed, the files outside the root
        self.unfollowed: list[tuple[Place, str]] = []
        self.furthest: dict[str, tuple[int, int]] = {}  # the last use of a macro in each file
        self._outermost, self._produced, self._total = Token(""), 0, 0

    @property
    def doubt(self) -> str:
        return next(iter(self.doubts.values()), "")

    @property
    def in_package(self) -> bool:
        return bool(self.stream.files) and self.stream.files[-1].is_package

    def assign(self, name: str, macro: Macro, cause: Token, *, everywhere: bool = False) -> None:
        everywhere, earlier = everywhere or "\\global" in self.prefixes, self.macros.get(name)
        self.prefixes.clear()
        if not is_command(name) or name in _STRUCTURE or name in self.explained:
            return
        is_ours = name in INVISIBLE or name in self.expandable or (name in self.executable and name not in _NOTES)
        if is_ours and self.in_package:  # a copy of a package whose work is done here
            return
        doubt = macro.doubt or cause.doubt or self.doubt
        if everywhere and not doubt:
            doubt = next((undecided(group.argument_of) for group in self.groups if group.argument_of), "")
        if doubt and macro != earlier:
            macro = replace(_fuller(macro, earlier), doubt=doubt)
        if everywhere:
            for group in self.groups:
                group.saved.pop(name, None)
        else:
            self.groups[-1].saved.setdefault(name, earlier)
        self.macros[name] = macro

    def unsettle(self, name: str, cause: Token, *, everywhere: bool = False) -> None:
        """Something that is not understood may have changed this command."""
        macro = replace(self.macros.get(name, Macro(kind="opaque")), doubt=undecided(cause))
        self.assign(name, macro, cause, everywhere=everywhere)

    def open_group(self, opener: str, *, is_math: bool | None = None) -> Group:
        self.groups.append(Group(opener, self.groups[-1].is_math if is_math is None else is_math))
        return self.groups[-1]

    def close_group(self, *openers: str) -> Group | None:
        """Closes the innermost such group, and any that were left open inside it."""
        depths = range(len(self.groups) - 1, max(0, len(self.groups) - MAX_DEPTH), -1)
        depth = next((depth for depth in depths if self.groups[depth].opener in openers), 0)
        group = None
        while depth and len(self.groups) > depth:
            self.doubts.pop(group := self.groups.pop(), None)
            self.restore(group)
        return group

    def restore(self, group: Group) -> None:
        saved, group.saved = group.saved, {}
        for name, macro in saved.items():
            if name not in self.explained:
                inner = self.macros.pop(name)
                self.macros.update({name: macro} if macro else {})
                if group.argument_of:
                    self.assign(name, replace(inner, doubt=undecided(group.argument_of)), group.argument_of)

    def pass_verbatim(self, environment: str, start: Token) -> str:
        text = self.stream.verbatim(environment)
        if text is None:
            self.unfollowed.append((start.place, f"`{environment}` is never ended, so it hides the rest of the file"))
        return text or ""

    def is_defined(self, name: str) -> bool | None:
        macro = self.macros.get(name)
        if macro and macro.doubt:
            return None
        if macro and macro.kind != "package":
            if macro.kind != "alias" or not is_command(macro.body[0]):
                return True
            name = macro.body[0][:-1]
        if name in UNDEFINED:
            return False
        table = defined_by()
        doubts = [doubt for source, doubt in self.packages.items() if name in table.get(source, ())]
        if name in table["latex"] or "" in doubts or not re.fullmatch(r"\\[\w@*]+", name):
            return True
        if not doubts and "@" not in name and self.packages and not self.unseen:
            return False
        # A package that is not known could define anything, but hardly the name that the author uses as a flag.
        may_be_loaded = bool(self.unseen or not self.packages) and is_common(name)
        return False if name in self.flags and not doubts and not may_be_loaded else None

    def is_understood(self, macro: Macro) -> bool:
        """A macro that leans on LaTeX's internals is left as an unknown command."""
        if macro.kind == "alias":
            return macro.body[0][:-1] not in ("\\relax", *UNDEFINED) and "@" not in macro.body[0][2:]
        return macro.kind not in ("register", "opaque") and all(
            text in self.macros or text in self.expandable or text in self.executable for text in macro.internals
        )

    def spend(self, use: Token, made: int, copied: int = 0) -> None:
        """Counts the tokens that a use makes. The count starts again with each use that stands later in its file."""
        if (use.line, use.column) > self.furthest.get(use.file, (-1, 0)):
            self.furthest[use.file] = use.line, use.column
            self._outermost, self._produced = use, 0
        self._produced += made + 1
        self._total += max(made, copied) + 1
        if self._total > MAX_TOKENS:
            raise InputError(f"a paper's macros may produce at most {MAX_TOKENS:,} tokens", self._outermost.place)
        if self._produced > MAX_EXPANSION or copied > 10 * MAX_EXPANSION:
            self._produced, first = 0, self._outermost
            raise Endless(f"`{first.text}` expands without end, or into too much", first.place)

    def run(self, macro: Macro, use: Token) -> None:
        expansion = macro.expand(use, self.stream)
        self.spend(use, len(macro.body), len(expansion))
        if doubt := macro.doubt or use.doubt or (self.doubt if self.doubts else ""):
            expansion = doubted(expansion or [use.saying(" ")], doubt)
        self.stream.push(expansion)

    def expand(self, token: Token) -> bool:
        """Replaces the token by what it stands for, if it is expandable."""
        text = token.text
        if (macro := self.macros.get(text)) and self.is_understood(macro):
            self.run(macro, token)
            return True
        if macro and macro.kind == "alias":
            text = macro.body[0]
        text = text.removesuffix("\0")
        handler = self.expandable.get(text) or (self.expandable["\\if?"] if self.is_unknown_test(token.text) else None)
        if handler:
            handler(self, token._replace(text=text, doubt=token.doubt or (macro.doubt if macro else "")))
        return handler is not None

    def is_unknown_test(self, text: str) -> bool:
        if macro := self.macros.get(text):
            return macro.kind == "alias" and self.is_unknown_test(macro.body[0])
        return (
            text.startswith(("\\if", "\\If", "\\@if"))
            and text not in self.executable
            and text.removesuffix("\0") not in ("\\iff", "\\If")
        )

    def unexpanded(self) -> Token | None:
        """One token as TeX has it. Comments stay in the stream."""
        comments = []
        while (token := self.stream.pop()) and token.text[0] == "%":
            comments.append(token)
        if token and token.text == END_OF_FILE:
            self.stream.push([*comments, token])
            return None
        if token and swallows_space(token.text):
            self.skip_space()
        token = token and self.stream.first_letter(token)
        self.stream.push(comments)
        return token

    def skip_space(self) -> None:
        if (token := self.stream.pop()) and (token.text != " " or token.doubt):
            self.stream.push([token])

    def next_expanded(self) -> Token | None:
        while (token := self.unexpanded()) and self.expand(token):
            pass
        return token and self.stamped(token)

    def stamped(self, token: Token) -> Token:
        macro = self.macros.get(token.text)
        return token._replace(doubt=token.doubt or self.doubt or (macro.doubt if macro else ""))

    @contextmanager
    def apart(self, tokens: list[Token]) -> Iterator[None]:
        """Reads these tokens alone, so that nothing in them can take what follows."""
        saved = self.stream, self.branches
        self.stream, self.branches = Sources(self.stream.files, is_live=False), []
        self.stream.push(tokens)
        try:
            yield
        finally:
            self.abandon(len(self.groups), 0)
            self.stream, self.branches = saved

    def abandon(self, groups: int, branches: int) -> None:
        """Forgets the groups and conditionals that are open beyond these counts."""
        for each in (*self.groups[groups:], *self.branches[branches:]):
            self.doubts.pop(each, None)
        del self.groups[groups:], self.branches[branches:]

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """As `\\edef` expands them."""
        result: list[Token] = []
        with self.apart(tokens):
            while token := self.unexpanded():
                macro = self.macros.get(token.text)
                if token.text in ("\\noexpand", "\\protect", "\\unexpanded"):
                    result += self.stream.argument()
                elif (macro and macro.kind == "robust") or not self.expand(token):
                    result.append(self.stamped(token))
        return result

    def text_of(self, tokens: list[Token]) -> str | None:
        """The characters that they expand to, if that is sure."""
        parts = self.expanded(tokens)
        is_sure = all(part.doubt in ("", self.doubt) and not is_command(part.text) for part in parts)
        return "".join(part.text for part in parts) if is_sure else None


def _fuller(new: Macro, earlier: Macro | None) -> Macro:
    """Of two possible meanings, the one under which no text is lost from sight."""
    if earlier is None or earlier.kind == "package" or new.kind == "register":
        return new
    return max(
        new, earlier, key=lambda macro: (may_hide(macro), sum(text[0] == "#" for text in macro.body), len(macro.body))
    )


def may_hide(macro: Macro) -> bool:
    """Whether an environment that starts so may print nothing of its body."""
    body = {text.removesuffix("\0") for text in macro.body}
    return bool(body & {"\\comment", "\\verbatim", "\\collect body"}) or body >= {"\\setbox", "\\bgroup"}
