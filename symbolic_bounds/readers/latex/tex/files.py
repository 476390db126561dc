"""Finds the files that a paper inputs, as TeX would. Nothing outside the root folder is opened."""

import re
from functools import partial
from pathlib import Path

from ....language.errors import InputError, Place
from ...inputs import file_at
from .choices import choose
from .conditionals import define_switch
from .directives import Annotations
from .machine import Handler, Machine
from .macros import Macro, physics_macros, texts
from .sources import OpenFile
from .symbols import commands
from .tokens import END_OF_FILE, Lexer, Token, doubt_of, doubted, is_command, joined, read_source
from .vocabulary import defined_by

MAX_CHARACTERS = 50_000_000  # in all files together
MAX_FILES = 5_000  # a file counts each time that it is input
_OF_DISTRIBUTION = re.compile(
    r"(glyphtounicode.*|epsf|psfig|pdfcolor|xy|xypic|amssym|pictex|prepictex|postpictex|insbox|random|binhex|supp-pdf"
    r"|mssymb|colordvi|(tikz|pgf).*\.code)(\.tex)?|[^/]*\.(def|cfg|clo|fd|ldf|dfu|sty|aux|toc)"
)
_DEFINED = re.compile(r"\\(?:[gex]?def|let|(?:new|provide)command\*?)\s*\{?(\\[A-Za-z@]+)")
_IMPORTS = commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
_STANDARD_CLASSES = ("article", "report", "book")


class Files:
    def __init__(self, root: Path | None, annotations: Annotations) -> None:
        self.root, self.annotations = root.resolve() if root else None, annotations
        self.missing: list[InputError] = []
        self.folder: Path | None = None  # where TeX runs
        self.written: dict[str, tuple[str, Token]] = {}  # by `filecontents`, with where the text starts
        self.spellings: dict[Path, Path] = {}  # by its real path, a file as the user named it
        self._only: tuple[set[str], str] | None = None  # what `\includeonly` lists, and any doubt about it
        self._class_options: tuple[str, ...] = ()
        self._passed: dict[str, tuple[str, ...]] = {}
        self._declared: dict[Path, dict[str, list[Token]]] = {}  # the code of each file's options
        self._characters = self._opened = 0
        self.executable: dict[str, Handler] = {
            **dict.fromkeys(commands("input @input @@input include subfile subfileinclude") | _IMPORTS, self._input),
            **dict.fromkeys(commands("InputIfFileExists IfFileExists"), self._if_exists),
            **dict.fromkeys(commands("usepackage RequirePackage LoadClass LoadClassWithOptions"), self._package),
            **dict.fromkeys(commands("ProcessOptions ExecuteOptions"), self._run_options),
            "\\documentclass": self._class,
            "\\includeonly": self._include_only,
            "\\DeclareOption": self._declare_option,
            "\\PassOptionsToPackage": self._pass_options,
            "\\load package": self._load,
            "\\endinput": self._end_input,
            END_OF_FILE: lambda tex, _: tex.stream.close(),
        }

    def open(self, tex: Machine, path: Path, cause: Token, folder: Path | None = None) -> OpenFile:
        """`folder` is searched first for what this file inputs."""
        files, place = tex.stream.files, cause.place if cause.file else Place(str(path))
        if sum(path.resolve() == other.path.resolve() for other in files) > 1:  # a guard may stop it the second time
            names = [other.path.name for other in files]
            cycle = (
                names[names.index(path.name) : len(names) - names[::-1].index(path.name)]
                if path.name in names
                else names
            )
            raise InputError(f"the files input each other: {' -> '.join(cycle)}", place)
        if path.name in self.written and not path.exists():
            text, start = self.written[path.name]
            lexer = Lexer(text, start.file, start.line)
        else:
            lexer = Lexer(read_source(path), str(self.spellings.get(path.resolve(), path)))
        self._characters, self._opened = self._characters + len(lexer.text), self._opened + 1
        if self._characters > MAX_CHARACTERS or self._opened > MAX_FILES:
            raise InputError(f"a paper may input at most {MAX_FILES:,} files and {MAX_CHARACTERS:,} characters", place)
        tex.flags.update(_DEFINED.findall(lexer.text))
        tex.furthest.pop(lexer.file, None)
        imported = (*([folder] if folder else []), *(files[-1].imported if files else ()))
        tokens = self.annotations.insert(iter(lexer.next, None), path, lexer.text.count("\n", 0, -1) + 1)
        file = OpenFile(path, lexer, tokens, imported)
        file.is_package = tex.in_package or path.suffix in (".sty", ".cls")
        file.at_end.append(partial(_tidy, tex, file, len(tex.groups), len(tex.branches)))
        if cause.doubt:
            tex.doubts[file] = cause.doubt
        tex.stream.open(file)
        return file

    def _find(self, tex: Machine, *names: str) -> Path | None:
        """After TeX's own places come the folder of the file that asks, and the root."""
        if self.root is None or self.folder is None or not tex.stream.files:
            return None
        first, last = tex.stream.files[0], tex.stream.files[-1]
        listed = re.findall(r"\{([^{}]*)\}", "".join(tex.macros.get("\\input@path", Macro()).body))
        own = (*last.imported, self.folder, *(self.folder / each for each in listed))
        for folders in (own, (first.path.parent, last.path.parent, self.root)):
            for path in (folder / name for name in names for folder in folders):
                try:
                    if file_at(path) or (path.name in self.written and path.parent == self.folder):
                        return path
                except (OSError, ValueError):
                    continue
        return None

    def _follow(self, tex: Machine, token: Token, path: Path, folder: Path | None = None) -> OpenFile | None:
        if self.root and path.resolve().is_relative_to(self.root):
            return self.open(tex, path, token, folder)
        tex.outside.append((token.place, f"`{path.name}` lies outside the root folder: see --root"))
        tex.unfollowed.append(tex.outside[-1])
        tex.unseen.add(path.name)
        return None

    def _input(self, tex: Machine, token: Token) -> None:
        tex.stream.take("*")
        parts = [tex.expanded(tex.stream.argument())] if token.text in _IMPORTS else [[]]
        parts.append(_file_name(tex))
        token = token._replace(doubt=token.doubt or doubt_of([*parts[0], *parts[1]]))
        folder, name = (joined(part).replace('"', "") for part in parts)
        if "include" in token.text and self._only:
            listed, doubt = self._only
            if not doubt and listed.isdisjoint(_stem(each) for each in (name, f"{folder.rstrip('/')}/{name}")):
                return
            token = token._replace(doubt=token.doubt or doubt)
        imported = tex.stream.files[-1].imported if tex.stream.files else ()
        base = imported[0] if imported and token.text.startswith("\\sub") else self.folder
        is_import = token.text in _IMPORTS and base is not None
        wanted = str((base / folder).absolute() / name) if base and is_import else name
        if (path := self._find(tex, wanted + ".tex", wanted)) is None:
            self._not_found(tex, token, str(Path(folder, name)))
        elif base and is_import:
            self._follow(tex, token, base / folder / Path(name).with_name(path.name), base / folder)
        elif not token.text.startswith("\\subfile"):
            self._follow(tex, token, path)
        elif file := self._follow(tex, token, path, path.parent):
            tex.open_group("\\subfile")
            file.at_end.append(lambda: tex.close_group("\\subfile"))

    def _not_found(self, tex: Machine, token: Token, name: str) -> None:
        tex.unseen.add(name)
        if tex.in_package or _OF_DISTRIBUTION.fullmatch(name) or token.text == "\\@input" or self.folder is None:
            return
        if not tex.in_preamble:
            tex.unfollowed.append((token.place, f"`{name}` was not found"))
        if not (token.doubt or tex.doubt or "\\" in name):
            self.missing.append(InputError(f"`{name}` was not found", token.place))

    def _if_exists(self, tex: Machine, token: Token) -> None:
        written = tex.expanded(tex.stream.argument())
        name, yes, no = joined(written), tex.stream.argument(), tex.stream.argument()
        exists: bool | None = self._find(tex, name + ".tex", name) is not None
        if exists and token.text == "\\InputIfFileExists":
            yes = [*yes, token.saying("\\input"), token.saying("{"), *written, token.saying("}")]
        may_be_installed = name.endswith(".cls") or (_OF_DISTRIBUTION.fullmatch(name) and not name.endswith(".cfg"))
        if doubt_of(written) or "\\" in name or (not exists and may_be_installed):
            exists = True if name in defined_by() else None
        choose(tex, token, exists, doubted(yes, token.doubt), doubted(no, token.doubt))

    def _include_only(self, tex: Machine, token: Token) -> None:
        names = tex.expanded(tex.stream.argument())
        self._only = {_stem(name) for name in joined(names).split(",")}, token.doubt or tex.doubt or doubt_of(names)

    def _class(self, tex: Machine, token: Token) -> None:
        options, name = _listed(tex, tex.stream.optional()), joined(tex.stream.argument())
        if not tex.in_preamble and len(tex.stream.files) > 1:
            tex.stream.files[-1].is_subdocument = True
            _pass_preamble(tex)
            return
        tex.in_preamble = True
        if name == "subfiles" and options and not tex.packages:
            if (main := self._find(tex, options[0] + ".tex", options[0])) and (file := self._follow(tex, token, main)):
                self.folder, file.is_preamble_only = main.parent, True
                tex.stream.files[-2].imported = (tex.stream.files[-2].path.parent,)
            return
        self._class_options = options
        if name in _STANDARD_CLASSES:
            define_switch(tex, "@twocolumn", token, value="twocolumn" in options)
            define_switch(
                tex, "@twoside", token, value="twoside" in options or (name == "book" and "oneside" not in options)
            )
        elif name == "IEEEtran":
            for option in ("onecolumn", "conference", "compsoc", "technote", "peerreview", "captionsoff"):
                define_switch(tex, "CLASSOPTION" + option, token, value=option in options)
            define_switch(tex, "CLASSOPTIONtwocolumn", token, value="onecolumn" not in options)
        tex.stream.push([token.saying("\\load package"), token.saying(name + ".cls")])

    def _package(self, tex: Machine, token: Token) -> None:
        options, ending = _listed(tex, tex.stream.optional()), ".cls" if "Class" in token.text else ".sty"
        for name in reversed(_listed(tex, tex.stream.argument())):
            self._passed[name + ending] = (*self._passed.get(name + ending, ()), *options)
            tex.stream.push([token.saying("\\load package"), token.saying(name + ending)])

    def _load(self, tex: Machine, token: Token) -> None:
        name = joined([tex.stream.waiting.pop()])
        if tex.packages.get(name) == "":
            return
        is_first, tex.packages[name] = name not in tex.packages, token.doubt or tex.doubt
        if (path := self._find(tex, name)) is None:
            tex.unseen |= {name} - defined_by().keys()
            tex.macros.update(physics_macros() if name == "physics.sty" else {})
        elif is_first and (file := self._follow(tex, token, path)):
            file.options = (*self._class_options, *self._passed.get(name, ()))

    def _pass_options(self, tex: Machine, _: Token) -> None:
        options, name = _listed(tex, tex.stream.argument()), joined(tex.stream.argument()) + ".sty"
        self._passed[name] = (*self._passed.get(name, ()), *options)

    def _declare_option(self, tex: Machine, _: Token) -> None:
        name = "*" if tex.stream.take("*") else joined(tex.stream.argument())
        code = tex.stream.argument()
        if tex.stream.files:
            self._declared.setdefault(tex.stream.files[-1].path, {})[name] = code

    def _run_options(self, tex: Machine, token: Token) -> None:
        if not tex.stream.files:
            return
        file = tex.stream.files[-1]
        declared = self._declared.get(file.path, {})
        if token.text == "\\ExecuteOptions":
            chosen = _listed(tex, tex.stream.argument())
        else:
            chosen = file.options if tex.stream.take("*") else tuple(name for name in declared if name in file.options)
        code = [each for name in chosen for each in declared.get(name, [])]
        tex.spend(token, len(code))
        tex.stream.push(doubted(code, token.doubt))

    def _end_input(self, tex: Machine, token: Token) -> None:
        """TeX still reads the rest of the line."""
        if not tex.stream.files:
            return
        file = tex.stream.files[-1]
        if (doubt := token.doubt or tex.doubt) and list(tex.doubts) != [file]:
            tex.doubts.setdefault(file, doubt)
        else:
            file.lexer.stop_after(token.line)


def _tidy(tex: Machine, file: OpenFile, groups: int, branches: int) -> None:
    """What a package seems to leave open comes of tricks that are not followed here, and must not spoil the paper."""
    tex.doubts.pop(file, None)
    if file.is_package:
        tex.abandon(groups, branches)


def _file_name(tex: Machine) -> list[Token]:
    if tex.stream.peek() == "{":
        return tex.expanded(tex.stream.argument())
    tex.skip_space()
    name: list[Token] = []
    while (token := tex.next_expanded()) and token.text != " " and len(name) < 1000:
        if is_command(token.text) or token.text == "}":
            tex.stream.push([token])
            break
        name.append(token)
    return name


def _stem(name: str) -> str:
    return name.strip().removesuffix(".tex")


def _listed(tex: Machine, tokens: list[Token] | None) -> tuple[str, ...]:
    return tuple(filter(None, (each.strip() for each in "".join(texts(tex.expanded(tokens or []))).split(","))))


def _pass_preamble(tex: Machine) -> None:
    kept = []
    for token in tex.stream:
        if token.text[0] == "%" or token.text == END_OF_FILE:
            kept.append(token)
        if token.text == END_OF_FILE or (token.text == "\\begin" and joined(tex.stream.argument()) == "document"):
            break
    tex.stream.push(kept)
