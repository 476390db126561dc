"""A paper's tokens with its macros expanded, and with what the checker passes over: its title and its numbering."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from ...checking.results import CheckedPaper
from ...language.errors import Place
from ...readers.latex.tex.expansion import Expander
from ...readers.latex.tex.machine import Handler, Machine
from ...readers.latex.tex.macros import Macro, frozen
from ...readers.latex.tex.symbols import commands
from ...readers.latex.tex.tokens import Token, joined, read_source
from .numbering import Counters

CHANGE = "\\change counters"  # the token's line is its index in `Source.changes`
_TITLES = commands("title icmltitle aistatstitle mlsystitle sysmltitle author")
# A class's own code for these is layout, which would come out as stray words and lengths.
_LAYOUT = commands(
    "maketitle abstract endabstract thebibliography endthebibliography bibitem bibliography appendix appendices And "
    "AND and thanks keywords citep citet citealp citeauthor tiny scriptsize footnotesize small normalsize large Large "
    "LARGE huge Huge figure endfigure table endtable itemize enditemize enumerate endenumerate algorithm endalgorithm "
    "algorithmic endalgorithmic qed url href newblock tableofcontents frontmatter endfrontmatter subparagraph"
)
_Change = Callable[[Counters], object]


class _Reader(Expander):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.changes: list[_Change] = []
        self._front: list[Token] = []
        tex = self._tex
        watched: dict[str, Handler] = {
            "\\documentclass": self._class,
            **dict.fromkeys(commands("newtheorem spnewtheorem"), self._theorem),
            **dict.fromkeys(commands("setcounter addtocounter stepcounter refstepcounter"), self._counter),
        }
        tex.executable = {
            **tex.executable,
            **{name: partial(self._watch, look, tex.executable[name]) for name, look in watched.items()},
            **dict.fromkeys(commands("numberwithin counterwithin counterwithout @addtoreset"), self._within),
            **dict.fromkeys(_TITLES, self._title),
            "\\declaretheorem": self._declare_theorem,
        }
        tex.assign = partial(self._assign, tex.assign)  # type: ignore[method-assign]

    def tokens(self, path: Path, preamble_only: bool = False) -> Iterator[Token]:
        told = 0
        for token in self.document(path, preamble_only=preamble_only):
            yield from (Token(CHANGE, "", at) for at in range(told, len(self.changes)))
            told = len(self.changes)
            if token.text == "\\begin{document}":
                self._start()
            if token.text[0] != "%":
                yield token

    def _start(self) -> None:
        for name in _LAYOUT | _TITLES:
            self.macros.pop(name, None)
        self._tex.stream.push(self._front)
        self._front = []

    def _watch(self, look: Handler, handler: Handler, tex: Machine, token: Token) -> None:
        """Looks at a command's arguments, and puts them back for the reader's own handler."""
        if not tex.stream.files or token.doubt or tex.doubt:
            return handler(tex, token)
        ahead: list[list[Token]] = []
        while len(ahead) < 4 and (first := tex.stream.peek()) in ("*", "[", "{"):
            inside = [] if tex.stream.take("*") else tex.stream.argument() if first == "{" else tex.stream.optional()
            ahead.append(
                [token.saying(first), *(inside or []), *map(token.saying, {"{": "}", "[": "]"}.get(first, ""))]
            )
        arguments = [each for part in ahead for each in part]
        with tex.apart(arguments):
            look(tex, token)
        tex.stream.push(arguments)
        return handler(tex, token)

    def _class(self, tex: Machine, _: Token) -> None:
        options, name = joined(tex.stream.optional() or []), joined(tex.stream.argument())
        if len(tex.stream.files) == 1 or tex.in_preamble:
            self.changes.append(lambda counters: counters.use_class(name, re.split(r"[,\s]+", options)))

    def _theorem(self, tex: Machine, _: Token) -> None:
        stream = tex.stream
        is_plain, name, shared = stream.take("*"), joined(stream.argument()), joined(stream.optional() or [])
        title, parent = joined(tex.expanded(stream.argument())), joined(stream.optional() or [])
        title = re.sub(r"\\[A-Za-z@]+\s*|[{}]", "", title) or name.capitalize()
        counter = "" if is_plain else shared or name
        self.changes.append(lambda counters: counters.declare(name, title, counter, parent))

    def _declare_theorem(self, tex: Machine, _: Token) -> None:
        before, name = tex.stream.optional() or [], joined(tex.stream.argument())
        written = f"{joined(before)},{joined(tex.stream.optional() or [])}"
        keys = {key: value.strip("{} ") for key, value in re.findall(r"(\w+)\s*=([^,]*)", written)}

        def first(names: str, default: str = "") -> str:
            return next((keys[key] for key in names.split() if key in keys), default)

        counter = "" if keys.get("numbered") == "no" else first("sibling numberlike sharenumber", name)
        title, parent = first("name title heading", name.capitalize()), first("numberwithin within parent")
        self.changes.append(lambda counters: counters.declare(name, title, counter, parent))

    def _counter(self, tex: Machine, token: Token) -> None:
        name, value = joined(tex.stream.argument()), tex.text_of(tex.stream.argument()) or ""
        if "step" in token.text:
            self.changes.append(lambda counters: counters.step(name))
        elif re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
            self.changes.append(lambda counters: counters.change(name, int(value), token.text == "\\addtocounter"))

    def _within(self, tex: Machine, token: Token) -> None:
        is_shown = not tex.stream.take("*") and "@" not in token.text
        tex.stream.optional()
        name, parent = joined(tex.stream.argument()), joined(tex.stream.argument())

        def change(counters: Counters) -> None:
            if token.text != "\\counterwithout":
                return counters.within(name, parent, is_shown)
            counters.parents.pop(name, None)
            counters.formats.pop(name, None)
            return None

        self.changes += [] if token.doubt or tex.doubt else [change]

    def _title(self, tex: Machine, token: Token) -> None:
        tex.stream.optional()
        name = "\\author" if token.text == "\\author" else "\\title"
        tokens = [token.saying(frozen(frozen(name))), token.saying("{"), *tex.stream.argument(), token.saying("}")]
        if not tex.in_preamble:
            tex.stream.push(tokens)
        elif not tex.in_package:
            self._front += tokens

    def _assign(self, assign: Callable[..., None], name: str, macro: Macro, cause: Token, **how: bool) -> None:
        """`\\theequation` and its like are formats, which `Counters` fills in."""
        is_format = cause.text != "\\newcounter" and re.search(
            r"\\@?(arabic|[Aa]lph|[Rr]oman|the.)", "".join(macro.body)
        )
        if name.startswith("\\the") and is_format and "\\theta" not in macro.body:
            if not (cause.doubt or self._tex.doubt):
                self.changes.append(lambda counters: counters.reformat(name[4:], "".join(macro.body)))
        else:
            assign(name, macro, cause, **how)


@dataclass
class Source:
    paper: CheckedPaper

    def __post_init__(self) -> None:
        self.main = self.paper.main or self.paper.path
        self.root = (self.paper.root or self.main.parent).resolve()
        reader = _Reader(self.root)
        self.tokens = list(reader.tokens(self.main))
        files = {Path(file).resolve() for file in {token.file for token in self.tokens} if file}
        self.is_whole = self.main == self.paper.path or self.paper.path.resolve() in files
        if not self.is_whole:  # `--main` lends only its preamble
            reader = _Reader(self.root)
            list(reader.tokens(self.main, preamble_only=True))
            self.tokens = list(reader.tokens(self.paper.path))
        self.changes = reader.changes
        self._resolved: dict[str, str] = {}
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def files(self) -> list[Path]:
        return [Path(file).resolve() for file in dict.fromkeys(token.file for token in self.tokens) if file]

    def key(self, at: Place | Token) -> Place:
        """One file can be reached by two paths."""
        if at.file not in self._resolved:
            self._resolved[at.file] = str(Path(at.file).resolve())
        return Place(self._resolved[at.file], at.line, at.column)

    def line(self, place: Place) -> str:
        if place.file not in self._lines:
            self._lines[place.file] = read_source(Path(place.file)).split("\n") if Path(place.file).is_file() else []
        return "".join(self._lines[place.file][place.line - 1 : place.line])

    def find(self, *names: str) -> Path | None:
        """A file that the paper names, if it lies under the root."""
        for path in (folder / name for name in names for folder in (self.main.parent, self.root)):
            try:
                if path.is_file() and path.resolve().is_relative_to(self.root):
                    return path
            except (OSError, ValueError):
                continue
        return None
