"""Walks a paper's text, and finds each display with the hypotheses, definitions and wording around it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...language.errors import InputError, Place
from ..syntax import Syntax
from . import prose
from .cleaning import clean
from .directives import Directive, parse_directive
from .displays import Layout, Statement, split_display
from .expansion import Expander
from .formulas import parse_formula
from .hypotheses import CommentReader, Entry
from .names import letter_name, mentions
from .roles import Display, Frame, assign_roles
from .symbols import REFERENCES
from .tokens import Stream, Token, is_word, joined
from .usage import Usage

MAX_INFERRED = 60  # hypotheses from the prose that one environment keeps; older ones only hold back refutations
_DISPLAY = re.compile(
    r"\\begin\{(equation|align|gather|multline|eqnarray|IEEEeqnarray|alignat|flalign|displaymath|dmath)\*?\}"
)
_CLOSERS = {"\\[": "\\]", "\\(": "\\)", "\\begin{math}": "\\end{math}"}
_KINDS = {
    "proof": "proof|solution|pf$",
    "definition": "defin|defn|def$|dfn|notation",
    "assumption": "assum|hypothes|condition",
    **{"theorem": "theorem|thm|theo$", "lemma": "lemma|lem$", "corollary": "cor(ollary)?$|coro"},
    **{"proposition": "prop(osition)?$|prop[^e]", "claim": "claim|fact|observation", "remark": "remark|rem$"},
    "example": "example|exercise|problem|question|conjecture",
}
_OF_NUMBERS = ("real", "integer", "sequence", "distribution")
_PICTURES = ("tikzpicture", "picture", "thebibliography")
_SECTIONS = ("\\part", "\\chapter", "\\section")


class Outline:
    def __init__(self, expander: Expander) -> None:
        self.expander, self.comments = expander, CommentReader(expander)
        self.displays: list[Display] = []
        self.marks: list[
            tuple[Directive, Place, list[Entry], Display | None]
        ] = []  # `by` and `assume`, with their line
        self.labels: dict[str, Frame] = {}
        self.letters: set[str] = set()  # every name in the paper's mathematics
        self._always = Frame()
        self._frames = [Frame()]
        self._defined: dict[str, Place] = {}  # names that were given a meaning, in any earlier section
        self._usage = Usage()
        self._last_statement: Frame | None = None
        self._next_display = ""
        self._log_base: Directive | None = None
        self._text: list[str] = []
        self._formulas: list[Syntax] = []
        self._references: list[str] = []
        self._after: Display | None = None  # the display in whose sentence we still are
        self._recent: list[Entry] = []  # the entries from the present sentence
        self._stream = Stream()

    def read(self, source: Iterator[Token], everywhere: list[Token]) -> None:
        """`source` is lazy, so that a comment is read with the macros of its own place.

        The comments in `everywhere` hold throughout, and are read where the body starts.
        """
        for token in self._tokens(source):
            text = token.text
            if everywhere and text not in (" ", "\\par") and text[0] != "%":
                self._frames.append(self._always)
                for comment in self.expander.fragment(everywhere):
                    self._directive(comment, None)
                self._frames.pop()
                everywhere = []
            if is_word(text) or text in " ,:-":
                self._text.append(text.lower())
            elif text in ".?!" or text in ("\\par", "\\item"):
                if text != "." or not re.search(
                    r"\b(i|e|i\.e|e\.g|eq|cf|resp|w|i\.i|i\.i\.d|a|a\.s|s|s\.t)$", "".join(self._text[-6:])
                ):
                    self._end_sentence()
                else:
                    self._text.append(".")
            elif text[0] == "%":
                self._directive(token, None)
            elif text == "$" or text in _CLOSERS or _DISPLAY.fullmatch(text):
                self._mathematics(token, source)
            elif text.startswith("\\begin{"):
                self._begin(token, source)
            elif text.startswith("\\end{"):
                self._end(text[5:-1])
            elif text.startswith("\\label{"):
                self.labels[text[7:-1]] = next(
                    (frame for frame in reversed(self._frames) if frame.kind), self._frames[0]
                )
            elif text in REFERENCES:
                self._references += self._argument(source).split(",")
            elif text in _SECTIONS:
                self._end_sentence()
                self._defined |= self._frames[0].described
                self._frames[0], self._last_statement = Frame(), None
                self._usage.start_section()
            elif text == "~":
                self._text.append(" ")
        self._end_sentence()

    def _tokens(self, source: Iterator[Token]) -> Iterator[Token]:
        while token := (self._stream.waiting.pop() if self._stream.waiting else next(source, None)):
            yield token

    def _argument(self, source: Iterator[Token], brackets: str = "{}") -> str:
        """The text in these brackets, if they come next. It is read as prose all the same."""
        taken, depth = [], 0
        for token in self._tokens(source):
            taken.append(token)
            depth += (token.text == brackets[0]) - (token.text == brackets[1])
            if (depth == 0 and token.text != " ") or len(taken) > 300:
                break
        inside = joined(taken)
        if brackets != "{}" or inside[:1] != "{" or depth:
            self._stream.push(taken)
        return inside[1:-1] if inside[:1] == brackets[0] and not depth else ""

    def _begin(self, token: Token, source: Iterator[Token]) -> None:
        name = token.text[7:-1]
        if name in _PICTURES:
            next((each for each in self._tokens(source) if each.text == f"\\end{{{name}}}"), None)
            return
        if name == "document":
            return
        spelt = (self.expander.theorems.get(name, "").lower(), name.lower().rstrip("*"))
        kind = next((kind for kind, pattern in _KINDS.items() if any(re.search(pattern, each) for each in spelt)), "")
        frame = Frame(kind, name, token.place)
        if kind:
            self._end_sentence()
            frame.title = self._argument(source, "[]")
            self._forget_passing_remarks()
        if frame.is_statement:
            frame.inherited = [entry for outer in self._frames for entry in outer.entries if entry.is_comment]
        if kind == "proof":
            cited = [self.labels[label] for label in re.findall(r"ref\{(.*?)\}", frame.title) if label in self.labels]
            frame.proves = next(
                (each for each in cited if each.is_statement), None if "ref{" in frame.title else self._last_statement
            )
            frame.is_adrift = bool(re.search(r"ref\{|\d", frame.title)) and not cited
        if len(self._frames) > 200:
            raise InputError("environments are nested more than 200 deep", token.place)
        self._frames.append(frame)

    def _forget_passing_remarks(self) -> None:
        """Of the prose before an environment, only ranges and definitions reach into it."""
        outer = self._frames[-1]
        if len(self._frames) == 1:
            for entry in [each for each in outer.entries if each.is_inferred and not prose.is_range(each.formula)]:
                if entry.target is None or not mentions(entry.formula):
                    self._retire(outer, entry)

    def _end(self, name: str) -> None:
        if not any(frame.name == name for frame in self._frames[1:]):
            return
        if any(frame.kind for frame in self._frames[[each.name for each in self._frames].index(name, 1) :]):
            self._end_sentence()
        while True:
            frame = self._frames.pop()
            outer = self._frames[-1]
            if frame.is_statement:
                self._last_statement = frame
            elif frame.kind == "proof":
                self._last_statement = None
            elif frame.kind in ("", "definition", "assumption"):
                for entry in frame.entries:
                    if frame.kind == "" and entry.is_comment and frame.name not in ("subequations", "center"):
                        continue
                    if entry.target is not None or frame.kind != "definition":
                        self._add(outer, entry)
                outer.described |= frame.described | (frame.named if frame.kind else {})
                outer.named |= frame.named
            if frame.name == name:
                return

    def _scope(self) -> list[Frame]:
        frames = [self._always]
        for frame in self._frames:
            frames += [each for each in (frame.proves, frame) if each is not None and each not in frames]
        return frames

    def _add(self, frame: Frame, entry: Entry) -> None:
        """A new range or definition in the prose takes the place of an earlier sentence's."""
        if not entry.is_comment:
            inferred = [each for each in frame.entries if not each.is_comment]
            subject = {entry.defined_name} if entry.target else entry.names if prose.is_range(entry.formula) else set()
            for earlier in inferred:
                is_about_it = earlier.defined_name in subject if earlier.target else earlier.names == subject
                is_compatible = earlier.formula.kind == "call" or entry.formula.kind == "call" or frame.is_statement
                if is_about_it and not is_compatible and earlier not in self._recent:
                    frame.entries.remove(earlier)
            if len(inferred) >= MAX_INFERRED and inferred[0] in frame.entries:
                self._retire(frame, inferred[0])
            self._recent.append(entry)
        if entry.target is not None and not entry.is_comment:
            self._defined[entry.defined_name] = entry.place
        frame.entries.append(entry)

    @staticmethod
    def _retire(frame: Frame, entry: Entry) -> None:
        frame.entries.remove(entry)
        frame.described |= dict.fromkeys([entry.defined_name] if entry.target else entry.names, entry.place)

    def _end_sentence(self) -> list[Entry]:
        """Returns the hypotheses that hold in this sentence only."""
        text, formulas, after, frame = (
            re.sub(" +", " ", "".join(self._text)),
            self._formulas,
            self._after,
            self._frames[-1],
        )
        self._text, self._formulas, self._after, self._recent = [], [], None, []
        if re.search(r"contradiction|by induction|without loss|wlog|by symmetry", text):
            frame.reservation = "the argument around it makes assumptions in words" if frame.kind else ""
        found = prose.infer(text, formulas, in_statement=any(each.is_statement for each in self._frames))
        said = self._usage.read_sentence(text, formulas) if formulas else {}
        if after is not None:
            after.kinds |= said
        for entry in found.entries:
            self._add(frame, entry)
        frame.described |= found.described
        frame.named |= found.named
        frame.properties |= found.properties
        if after is not None:
            after.references += self._references
            if prose.qualifies_display(text):
                is_condition = not re.match(r"[\s,]*(since|because|unless)", text)
                after.entries += [*found.entries, *found.passing] if is_condition else []
                after.described |= found.described | (
                    {} if is_condition else {n: e.place for e in found.entries for n in e.names}
                )
                after.named |= found.named
                after.properties |= found.properties
                if word := prose.reservation(text, is_annotated=after.is_annotated, is_chain=True):
                    after.doubts.append(f"the text after it says “{word}”")
        self._references = []
        for entry in found.passing:
            frame.described |= {name: entry.place for name in entry.names if name not in frame.described}
        return found.passing

    def _directive(self, token: Token, display: Display | None) -> None:
        directive, frame = parse_directive(token), self._frames[-1]
        if directive.keyword in ("given", "let"):
            read = self.comments.given if directive.keyword == "given" else self.comments.definitions
            entries = read(directive.text, directive.place)
            frame.entries += entries
            if display is not None:
                display.entries += entries
        elif directive.keyword in ("by", "assume"):
            line = self.expander.annotations.lines_of.get(token.place)
            values = re.split(r"\s+with\s+", directive.text, maxsplit=1, flags=re.IGNORECASE)[1:]
            start = Place(token.file, token.line, directive.place.column + len(directive.text) - len("".join(values)))
            entries = self.comments.definitions(values[0], start) if values and directive.keyword == "by" else []
            self.marks.append((directive, Place(*line) if line else token.place, entries, display))
        elif directive.keyword == "proof of":
            label = re.sub(r"^\\\w*ref\{(.*)\}$", r"\1", directive.text)
            if label not in self.labels or self.labels[label].kind == "":
                raise InputError(f"no theorem before this has the label `{label}`", directive.place)
            frame.proves, frame.is_adrift = self.labels[label], False
        elif directive.keyword == "log base":
            if not re.fullmatch(r"e|[2-9]|[1-9][0-9]{1,3}", directive.text):
                raise InputError("the base of logarithms is `e` or a whole number from 2", directive.place)
            self._log_base = directive
        elif directive.keyword == "reset":
            self._end_sentence()
            self._frames[0] = Frame()
        else:
            self._next_display = directive.keyword

    def _mathematics(self, opener: Token, source: Iterator[Token]) -> None:
        closer = _CLOSERS.get(opener.text) or opener.text.replace("\\begin", "\\end")
        inside: list[Token] = []
        is_display, depth, last = opener.text not in ("$", "\\(", "\\begin{math}"), 0, None
        for token in self._tokens(source):
            if token.text == "$" == opener.text and not inside and not is_display:
                is_display = True
            elif token.text == closer and (depth <= 0 or closer != "$"):
                last = token
                break
            elif token.text == "\\par" and closer == "$":
                break
            else:
                depth += (token.text == "{") - (token.text == "}")
                inside.append(token)
        if is_display:
            if closer == "$" and (second := next(self._tokens(source), None)) and second.text != "$":
                self._stream.push([second])
            if last is None:
                raise InputError(f"this display is not closed with `{closer * (1 + (closer == '$'))}`", opener.place)
            self._display(opener, inside, last)
            return
        try:
            formula = parse_formula([token for token in clean(inside) if token.text != "." or token is not inside[-1]])
        except InputError:
            letters = (Syntax("symbol", (), token.text, token.place) for token in inside if letter_name(token.text))
            formula = Syntax("other", tuple(letters), "", opener.place)
        self.letters |= mentions(formula)
        self._formulas.append(formula)
        self._text.append(f" {prose.FORMULA} ")
        for token in inside:
            if token.text[0] == "%":
                self._directive(token, None)

    def _display(self, opener: Token, inside: list[Token], closer: Token) -> None:
        lead, references = re.sub(" +", " ", "".join(self._text)), self._references
        unread = dict(self._frames[-1].described) if self._formulas else None
        passing = self._end_sentence()
        stream = Stream(inside)
        if "IEEEeqnarray" in opener.text or "alignat" in opener.text:
            stream.optional()
            stream.argument()
        frames = self._scope()
        entries = list(
            dict.fromkeys([*(each for frame in frames for each in frame.inherited + frame.entries), *passing])
        )
        display = Display(opener.place, closer.place, Layout(), entries, tuple(frames), references=references)
        display.lines = frozenset(token.line for token in inside if token.text[0] not in " %")
        self.displays.append(display)
        try:
            display.layout = split_display(
                clean(list(stream)), one_formula=not re.search("align|gather|array", joined([opener, *inside]))
            )
        except InputError as error:
            display.problem = error
        for comment in display.layout.comments:
            self._directive(comment, display)
        display.log_base, mark, self._next_display, self._after = self._log_base, self._next_display, "", display
        for statement in display.layout.statements:
            display.sides[id(statement)] = [_parsed(side, statement) for side in statement.sides]
        display.references += re.findall(r"ref\{(.*?)\}", joined(inside))
        names = display.names
        self.letters |= names
        relevant = names.union(*(entry.names for entry in display.entries))
        numbers = {
            name
            for entry in display.entries
            if entry.is_comment and (entry.formula.callee in _OF_NUMBERS or entry.formula.text in ("gt", "lt"))
            for name in entry.names
        }
        formulas = [side for sides in display.sides.values() for side in sides if isinstance(side, Syntax)]
        display.kinds = self._usage.known(relevant - numbers, formulas)
        self._usage.read_display(formulas)
        for frame in frames:
            display.described |= {name: frame.described[name] for name in relevant if name in frame.described}
            display.named |= {name: frame.named[name] for name in relevant if name in frame.named}
            display.properties |= {key: place for key, place in frame.properties.items() if key[0] in relevant}
            display.doubts += [frame.reservation] if frame.reservation and not display.is_annotated else []
        if any(frame.is_adrift for frame in frames):
            display.doubts.append("it is not clear which theorem this proves: say so with `% sb: proof of LABEL`")
        for entry in passing:
            for name in entry.names - set(unread or ()):
                if display.described.get(name) == entry.place:
                    del display.described[name]
        if not any(entry.is_comment for entry in display.entries):
            stated = {entry.defined_name for entry in display.entries}.union(
                *(e.names for e in display.entries if not e.target)
            )
            display.described = {
                n: self._defined[n] for n in relevant - stated if n in self._defined
            } | display.described
        is_chain = any(len(statement.relations) > 1 for statement in display.layout.statements)
        if word := prose.reservation(lead, is_annotated=display.is_annotated, is_chain=is_chain):
            display.doubts.append(f"the text before it says “{word}”")
        for entry in assign_roles(display, lead, mark, self._frames[-1]):
            self._add(self._frames[-1], entry)


def _parsed(side: list[Token], statement: Statement) -> Syntax | InputError:
    try:
        if not side:
            raise InputError(
                "a side of the relation is missing", statement.tokens[0].place if statement.tokens else None
            )
        return parse_formula(side)
    except InputError as error:
        return error
