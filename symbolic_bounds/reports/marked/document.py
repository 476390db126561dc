"""The paper as HTML, and where in it each mark stands. Every character of the author's is escaped."""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape, unescape
from pathlib import PurePath

from pylatexenc.latex2text import LatexNodes2Text

from ...language.errors import Place
from ...readers.latex.tex.symbols import commands
from ...readers.latex.tex.tokens import Stream, Token, is_command, joined, read_source, swallows_space, tokenize
from ...readers.latex.tex.vocabulary import DISPLAYS
from . import bibliography
from .displays import rows_of
from .formulas import MARK, Formulas, is_relation, pass_row_end
from .lengths import is_length, pass_length
from .marks import Mark
from .numbering import Counters
from .source import CHANGE, Source

# Inside this module a paragraph ends at _BREAK, and a block stands between two of them and starts with _BLOCK.
_BREAK, _BLOCK, _ITEM, _CELL, _ROW = "\ue002", "\ue003", "\ue004", "\ue005", "\ue006"
_PRIVATE = re.compile("[\ue000-\ue006]")
_HEADINGS = {"chapter": 2, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 0, "subparagraph": 0}
_FONTS = {
    **dict.fromkeys(commands("emph textit textsl em it itshape sl"), "em"),
    **dict.fromkeys(commands("textbf bf bfseries"), "strong"),
    **dict.fromkeys(commands("texttt tt ttfamily"), "code"),
    "\\textsuperscript": "sup",
}
_ACCENTS = dict(
    zip("`'^~=.\"uvHcrk", "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u0306\u030c\u030b\u0327\u030a\u0328", strict=True)
)
_SPACES = commands(", ; : quad qquad hfill newblock enspace thinspace") | {"\\ ", "\\"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’"}
_SILENT = {  # how many arguments each has, none of which is printed here
    **dict.fromkeys(
        commands("maketitle centering noindent protect relax qed qedhere par newpage clearpage - / @ !"), 0
    ),
    **dict.fromkeys(
        commands(
            "vspace hspace bibliographystyle pagestyle thispagestyle pagenumbering thanks date nocite graphicspath "
            "captionsetup cline cmidrule inst orcidID titlerunning authorrunning toctitle tocauthor linespread "
            "scalebox rotatebox raisebox parbox colorbox theoremstyle icmltitlerunning icmlkeywords fnref corref "
            "IEEEauthorrefmark usetikzlibrary pgfplotsset newlength enlargethispage addbibresource foreignlanguage"
        ),
        1,
    ),
    **dict.fromkeys(commands("setlength addtolength rule resizebox markboth fontsize multicolumn multirow"), 2),
    **dict.fromkeys(commands("addcontentsline definecolor"), 3),
}
_GLUE = commands("vskip hskip kern hrule vrule penalty vbox hbox")
_ARGUMENTS = {"minipage": 1, "subfigure": 1, "wrapfigure": 2, "wraptable": 2, "multicols": 1, "list": 2, "adjustbox": 1}
_DRAWINGS = ("tikzpicture", "picture", "pspicture", "axis", "tikzcd")
_LISTS = {
    "itemize": "ul",
    "enumerate": "ol",
    "description": "ul",
    "compactitem": "ul",
    "compactenum": "ol",
    "list": "ul",
}
_STEPS = re.compile(
    r"(?i)\\(state|require|ensure|input|output|return|(end)?(for|forall|while|if)|else|elsif|repeat|until)"
)
_PROOFS = ("proof", "IEEEproof", "pf")
_IMAGES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}
_MOST_IMAGE_BYTES = 3_000_000
_MOST_DEPTH = 60


@dataclass
class Part:
    """A theorem, or a proof of one."""

    name: str  # Lemma
    number: str = ""
    anchor: str = ""
    end: Place | None = None
    proves: "Part | None" = None

    def __str__(self) -> str:
        return f"the proof of {self.proves}" if self.proves else f"{self.name} {self.number}".strip()


@cache
def _symbol(command: str) -> str:
    """What a command without arguments prints; nothing, if it is not known."""
    try:
        text = LatexNodes2Text().latex_to_text(command + "{}" * 4).strip()
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):
        return ""
    return text if len(text) <= 5 and "%s" not in text else ""


def _block(html: str) -> str:
    return f"{_BREAK}{_BLOCK}{html}{_BREAK}"


def _paragraphs(html: str, lead: str = "") -> str:
    """`lead` runs into the first."""
    parts = [part for part in map(str.strip, re.sub(f"[{_ITEM}{_CELL}{_ROW}]", " ", html).split(_BREAK)) if part]
    if lead:
        parts[:1] = [f"{lead} {parts[0]}"] if parts and parts[0][0] != _BLOCK else [lead, *parts[:1]]
    return "\n".join(part[1:] if part[0] == _BLOCK else f"<p>{part}</p>" for part in parts)


def _inline(html: str) -> str:
    return _PRIVATE.sub(" ", html).strip(" ")


def _styled(tag: str, html: str) -> str:
    return "".join(
        part if not part.strip() or _PRIVATE.match(part) else f"<{tag}>{part}</{tag}>"
        for part in re.split(f"({_BREAK}{_BLOCK}[^{_BREAK}]*{_BREAK}|[{_BREAK}{_ITEM}{_CELL}{_ROW}])", html)
    )


def plain(html: str) -> str:
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


class Document:
    """Set twice, as TeX does, so that a reference can point ahead."""

    def __init__(self, source: Source, marks: list[Mark], button: Callable[[int, str], str] | None = None) -> None:
        """`button` wraps a marked relation. Without it only the structure is found."""
        self.source, self._button = source, button
        self._labels: dict[str, tuple[str, str, str]] = {}  # the kind, the number and the anchor
        self._cited: dict[str, str] = {}
        self._proved: dict[str, Part] = {}  # theorems, by label
        self._formulas = Formulas(self.words, button or (lambda _, html: html))
        tokens = self._marked(marks)
        for is_last in (False, True)[: 1 + bool(button)]:
            self._is_last, self._counters, self._anchors, self._depth = is_last, Counters(), 0, 0
            self._current, self._float = ("", "", ""), ""
            self._open: list[Part] = []

            self._section = self.title = ""
            self.authors: list[str] = []
            self.theorems: dict[Place, Part] = {}
            self.parts: dict[int, Part | str] = {}  # what each mark stands in
            self.equations: dict[int, str] = {}
            self.html = _paragraphs(self._flow(Stream(tokens)))

    def where(self, mark: Mark) -> str:
        return str(self.parts.get(mark.number, ""))

    def _marked(self, marks: list[Mark]) -> list[Token]:
        """All that a macro prints has one place, so there the marks go to its relations, in turn."""
        waiting: dict[Place, list[int]] = {}
        for mark in marks:
            waiting.setdefault(self.source.key(mark.place), []).append(mark.number)
        tokens: list[Token] = []
        for token in self.source.tokens:
            if is_relation(token.text) and (numbers := waiting.get(self.source.key(token))):
                tokens.append(Token(MARK, "", numbers.pop(0)))
            tokens += [] if _PRIVATE.match(token.text) else [token]
        return tokens

    def _anchor(self, kind: str, number: str) -> str:
        self._anchors += 1
        self._current = kind, number, f"at-{self._anchors}"
        return self._current[2]

    def _text(self, tokens: list[Token]) -> str:
        return self._flow(Stream(tokens))

    def words(self, tokens: list[Token]) -> str:
        return _PRIVATE.sub(" ", self._text(tokens))

    def _argument(self, stream: Stream) -> str:
        return _inline(self._text(stream.argument()))

    def _flow(self, stream: Stream, end: str = "") -> str:
        """Up to the token `end`, which is left in the stream."""
        if self._depth > _MOST_DEPTH:
            return ""
        self._depth += 1
        parts: list[str] = []
        for token in stream:
            text = token.text
            if text == end:
                stream.push([token])
                break
            if text == "{":
                parts.append(self._text(stream.until("}")))
            elif text == "$":
                is_display = bool(stream.waiting) and stream.waiting[-1].text == "$" and stream.take("$")
                inside = stream.until("$")
                parts.append(self._display("displaymath", inside) if is_display else self._math(inside))
                if is_display:
                    stream.take("$")
            elif text in _FONTS and not text.startswith(("\\text", "\\emph")):
                parts.append(_styled(_FONTS[text], self._flow(stream, end).lstrip(" ")))
            elif is_command(text):
                if swallows_space(text) and stream.waiting and stream.waiting[-1].text == " ":
                    stream.pop()
                parts.append(self._command(token, stream))
            elif text in "-`'":
                while stream.waiting and stream.waiting[-1].text == text[0] and text + text[0] in _LIGATURES:
                    text += stream.waiting.pop().text
                parts.append(_LIGATURES.get(text, text))
            else:
                parts.append({"~": "\u00a0", "&": _CELL, "}": ""}.get(text, escape(text)))
        self._depth -= 1
        return "".join(parts)

    def _command(self, token: Token, stream: Stream) -> str:
        text, name = token.text, token.text[1:]
        if text == CHANGE:
            self.source.changes[token.line](self._counters)
        elif text == MARK:
            return self._math([token, *stream.argument()])
        elif text == "\\par":
            return _BREAK
        elif text.startswith("\\begin{"):
            return self._environment(token, text[7:-1], stream) if text != "\\begin{document}" else ""
        elif text.startswith("\\label{"):
            self._labels[text[7:-1]] = self._current
            self._proved |= {text[7:-1]: part for part in self._open[-1:] if part.anchor == self._current[2]}
        elif text in ("\\[", "\\("):
            inside = stream.until("\\]" if name == "[" else "\\)")
            return self._display("displaymath", inside) if name == "[" else self._math(inside)
        elif text in ("\\\\", "\\newline", "\\tabularnewline"):
            pass_row_end(stream)
            return _ROW
        elif name in _HEADINGS:
            return self._heading(name, stream)
        elif text in _FONTS:
            return _styled(_FONTS[text], self._text(stream.argument()))
        elif name in _ACCENTS:
            letter = joined(stream.argument()).removeprefix("\\")
            return escape(unicodedata.normalize("NFC", letter[:1] + _ACCENTS[name] + letter[1:]))
        elif re.fullmatch("(eq|auto|page|name|[cCv])?ref", name):
            stream.take("*")
            return ", ".join(self._reference(name, key.strip()) for key in joined(stream.argument()).split(","))
        elif re.fullmatch("(paren|text|auto)?[cC]ite[a-z]*", name):
            return self._citation(name, stream)
        elif name.startswith("the") and name[3:] in self._counters.values:
            return escape(self._counters.shown(name[3:]))
        elif text in _SILENT:
            stream.take("*")
            for _ in range(_SILENT[text]):
                stream.optional()
                stream.argument()
        elif text in _GLUE or (is_length(text) and re.fullmatch("[-=.0-9]", stream.peek())):
            pass_length(stream)
        else:
            return self._element(name, stream)
        return ""

    def _element(self, name: str, stream: Stream) -> str:
        if name == "title":
            self.title = self._argument(stream)
        elif name == "author":
            self.authors.append(self._argument(stream))
        elif name in ("and", "And", "AND"):
            return " · "
        elif name in ("appendix", "appendices"):
            self._counters.start_appendix()
        elif name == "item":
            label = stream.optional()
            return _ITEM + (f"<strong class='label'>{_inline(self._text(label))}</strong> " if label else "")
        elif name == "bibitem":
            label, key = stream.optional(), joined(stream.argument())
            shown = re.sub(r"\((.*?)\).*", r" \1", plain(self._text(label))) if label else self._counters.step("cited")
            self._cited[key] = shown
            self._labels[f"cited {key}"] = ("", shown, anchor := self._anchor("", shown))
            return f"{_ITEM}<span class='label' id='{anchor}'>[{escape(shown)}]</span> "
        elif name == "bibliography":
            return self._bibliography(joined(stream.argument()).split(","))
        elif name == "footnote":
            stream.optional()
            return f" <small class='footnote'>[{self._argument(stream)}]</small>"
        elif name in ("caption", "captionof"):
            kind = joined(stream.argument()) if name == "captionof" else self._float or "figure"
            stream.optional()
            number = self._counters.step(kind)
            lead = f"<strong id='{self._anchor(kind.title(), number)}'>{escape(f'{kind.title()} {number}')}.</strong>"
            return _block(f"<p class='caption'>{lead} {self._argument(stream)}</p>")
        elif name == "includegraphics":
            stream.take("*")
            stream.optional()
            return self._image(joined(stream.argument()))
        elif name == "twocolumn":
            return self._text(stream.optional() or [])
        elif self._float == "algorithm" and _STEPS.fullmatch("\\" + name):
            return _BREAK + (
                "" if name.lower() == "state" else f"<strong>{name.lower().replace('end', 'end ')}</strong> "
            )
        elif "\\" + name in _SPACES:
            return " "
        elif not name.startswith("end{"):
            if not (symbol := _symbol("\\" + name)) and stream.waiting and stream.waiting[-1].text == "[":
                stream.optional()
            return escape(symbol)
        return ""

    def _heading(self, level: str, stream: Stream) -> str:
        is_numbered = not stream.take("*") and self._counters.is_numbered(level)
        stream.optional()
        number = self._counters.step(level) if is_numbered else ""
        kind = "Chapter" if level == "chapter" else "Section"
        anchor = self._anchor(kind, number or self._current[1])
        self._section = f"{kind} {number}" if number else self._section * (_HEADINGS[level] != 2)
        title = self._argument(stream)
        if not (rank := _HEADINGS[level]):
            return f"{_BREAK}<strong id='{anchor}'>{title}</strong> "
        return _block(f"<h{rank} id='{anchor}'>{escape(number)}{'&ensp;' * bool(number)}{title}</h{rank}>")

    def _reference(self, command: str, key: str) -> str:
        # An author's own `\eqref` is not followed, and usually only adds a prefix such as `eq:`.
        keys = [key] if key in self._labels else [each for each in self._labels if each.partition(":")[2] == key]
        if len(keys) != 1:
            return "??"
        kind, number, anchor = self._labels[keys[0]]
        is_named = command in ("cref", "Cref", "autoref")
        text = f"({number})" if command == "eqref" or (is_named and kind == "Equation") else number
        return f"<a href='#{anchor}'>{escape(f'{kind} {text}' if is_named else text or kind or '↑')}</a>"

    def _citation(self, command: str, stream: Stream) -> str:
        stream.take("*")
        notes = [_inline(self._text(note)) for _ in range(2) if (note := stream.optional())]
        links = []
        for key in map(str.strip, joined(stream.argument()).split(",")):
            shown, found = escape(self._cited.setdefault(key, key)), self._labels.get(f"cited {key}")
            links.append(f"<a href='#{found[2]}'>{shown}</a>" if found else shown)
        text = ", ".join([*links, *notes])
        return (
            text
            if command.lower() in ("citet", "citeauthor", "textcite") and not plain(text).isdigit()
            else f"[{text}]"
        )

    def _bibliography(self, names: list[str]) -> str:
        if made := self.source.find(self.source.main.with_suffix(".bbl").name):
            text = re.sub(r"(?s)(\\begin\{thebibliography\}\{.*?\}).*?(?=\\bibitem)", r"\1", read_source(made), count=1)
            text = re.sub(r"\\(bibinfo|bibfield)\s*\{\w*\}", "", text[max(0, text.find("\\begin{thebib")) :])
        else:
            files = (self.source.find(f"{name.strip()}.bib", name.strip()) for name in names)
            text = bibliography.listed([read_source(file) for file in files if file], self._cited)
        stream, tokens = Stream(tokenize(_PRIVATE.sub("", text))), []
        for token in stream:
            is_environment = token.text in ("\\begin", "\\end")
            tokens.append(token.saying(f"{token.text}{{{joined(stream.argument())}}}") if is_environment else token)
        return self._text(tokens)

    def _image(self, name: str) -> str:
        found = self.source.find(name, *(name + suffix for suffix in _IMAGES)) if self._is_last else None
        label = escape(PurePath(name).name)
        if found and found.suffix.lower() in _IMAGES and found.stat().st_size <= _MOST_IMAGE_BYTES:
            data = b64encode(found.read_bytes()).decode()
            return f'<img alt="{label}" src="data:image/{_IMAGES[found.suffix.lower()]};base64,{data}">'
        return f"<span class='omitted'>figure: {label}</span>"

    def _environment(self, token: Token, name: str, stream: Stream) -> str:
        end, bare = f"\\end{{{name}}}", name.removesuffix("*")
        inside, depth, last = [], 1, token
        for last in stream:
            if not (depth := depth + (last.text == token.text) - (last.text == end)):
                break
            inside.append(last)
        body = Stream(inside)
        if DISPLAYS.fullmatch(name):
            return self._display(name, inside)
        if name == "math":
            return self._math(inside)
        if name in _DRAWINGS:
            return "<span class='omitted'>drawing</span>"
        outer = self._current, self._float
        if bare in self._counters.theorems or bare in (*_PROOFS, "restatable"):
            html = self._theorem(token, name, body, self.source.key(last))
        elif name == "subequations":
            html = self._subequations(body)
        else:
            if re.fullmatch("(wrap)?(figure|table)|algorithm", bare):
                self._float = bare.removeprefix("wrap")
            html = self._container(bare, body)
        self._current, self._float = outer
        return html

    def _container(self, name: str, body: Stream) -> str:
        is_table = bool(re.match("tabular|longtable|tabu", name))
        if name == "appendices":
            self._counters.start_appendix()
        for _ in range(_ARGUMENTS.get(name, (is_table or name == "thebibliography") + (name == "tabularx"))):
            body.optional()
            body.argument()
        body.optional()
        html = self._flow(body) if name not in _LISTS else self._items(_LISTS[name], body)
        if name == "thebibliography":
            items = "".join(f"<li>{_inline(item)}</li>" for item in html.split(_ITEM)[1:])
            return _block(f"<h2>References</h2><ul class='cited'>{items}</ul>")
        if is_table:
            rows = (row.split(_CELL) for row in html.split(_ROW) if _inline(row))
            cells = "".join(f"<tr>{''.join(f'<td>{_inline(cell)}</td>' for cell in row)}</tr>" for row in rows)
            return _block(f"<div class='wide' tabindex='0'><table>{cells}</table></div>")
        if name == "abstract":
            return _block(f"<div class='abstract'>{_paragraphs(html, '<strong>Abstract.</strong>')}</div>")
        if name.removeprefix("wrap") == self._float:
            return _block(f"<figure class='{self._float}'>{_paragraphs(html.replace(_ROW, _BREAK))}</figure>")
        return _block(f"<blockquote>{_paragraphs(html)}</blockquote>") if name.startswith("quot") else html

    def _items(self, tag: str, body: Stream) -> str:
        items: list[str] = []
        self._flow(body, "\\item")
        while body.waiting:
            anchor = self._anchor("Item", str(len(items) + 1))
            html = self._command(body.waiting.pop(), body) + self._flow(body, "\\item")
            items.append(f"<li id='{anchor}'>{_paragraphs(html)}</li>")
        return _block(f"<{tag}>{''.join(items)}</{tag}>")

    def _subequations(self, body: Stream) -> str:
        counters = self._counters
        number = counters.step("equation")
        anchor, value, formats = self._anchor("Equation", number), counters.values["equation"], dict(counters.formats)
        counters.formats["equation"], counters.values["equation"] = number + r"\alph{equation}", 0
        html = _paragraphs(self._flow(body))
        counters.formats, counters.values["equation"] = formats, value
        return _block(f"<div id='{anchor}'>{html}</div>")

    def _theorem(self, token: Token, name: str, body: Stream, end: Place) -> str:
        note = body.optional() or []
        if name.startswith("restatable"):
            name = joined(body.argument())
            body.argument()
        if is_proof := name.removesuffix("*") in _PROOFS:
            named = map(self._proved.get, re.findall(r"ref\s*\{([^{}]*)\}", joined(note)))
            last = list(self.theorems.values())[-1:] if not note else []
            part = Part("a proof", proves=next((each for each in (*named, *last) if each), None))
            lead = f"<em>{_inline(self._text(note)).rstrip('.') or 'Proof'}.</em>"
        else:
            title, counter = self._counters.theorems.get(name) or (name.removesuffix("*").capitalize(), "")
            number = self._counters.step(counter) if counter else ""
            part = self.theorems[self.source.key(token)] = Part(title, number, self._anchor(title, number), end)
        self._open.append(part)
        if not is_proof:
            aside = f" ({_inline(self._text(note))})" if note else ""
            lead = f"<strong id='{part.anchor}'>{escape(str(part))}</strong>{aside}."
        html = _paragraphs(self._flow(body), lead)
        self._open.pop()
        return _block(f"<div class='{'proof' if is_proof else 'theorem'}'>{html}</div>")

    def _math(self, tokens: list[Token], is_display: bool = False, continues: bool = False) -> str:
        for token in tokens:
            if token.text == MARK:
                self.parts[token.line] = self._open[-1] if self._open else self._section
        html = self._formulas.html(tokens, is_display, continues) if self._is_last else ""
        return html if is_display else f"<span class='inline'>{html}</span>"

    def _display(self, name: str, tokens: list[Token]) -> str:
        rows, outer = rows_of(name, tokens), self._current
        width = max(len(row.cells) for row in rows)
        lines, labels = [], []
        for row in rows:
            if row.before:
                lines.append(f"<div class='between'>{_inline(self._text(row.before))}</div>")
            for change in row.changes:
                self.source.changes[change.line](self._counters)
            tag = _inline(self._text(row.tag)) if row.tag is not None else ""
            number = plain(tag) or (self._counters.step("equation") if row.is_numbered and row.tag is None else "")
            anchor = self._anchor("Equation", number)
            labels += row.labels  # one on a row without a number goes to the next that has one
            self._labels |= dict.fromkeys(labels, self._current if number else (*outer[:2], anchor))
            labels = [] if number else labels
            self.equations |= {each.line: number for cell in row.cells for each in cell if each.text == MARK}
            cells = (self._math(cell, True, at % 2 == 1) for at, cell in enumerate(row.cells))
            shown = f"<span class='tag'>({tag or escape(number)})</span>" if number else ""
            if number or not row.is_empty:
                lines.append(
                    f"<div class='row' id='{anchor}'>{''.join(f'<span>{c}</span>' for c in cells)}{shown}</div>"
                )
        self._current = outer
        kind = "aligned" if width > 1 else "centred"
        return _block(f"<div class='equation {kind}' style='--columns:{width}'>{''.join(lines)}</div>")
