"""Walks a paper's text, and finds each display with the hypotheses, definitions and wording around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile

from ....language.errors import InputError, Place
from ...syntax import Syntax
from ..conventions import Told
from ..prose.inline import inline_words
from ..prose.vocabulary import NOTATION
from ..prose.words import DISPLAY, PARAGRAPH, REFERENCE, Word, sentences
from ..syntax.braces import braced_parts
from ..syntax.cleaning import clean, mark_misprints, without_footnotes
from ..syntax.displays import Layout, split_display
from ..syntax.hypotheses import CommentReader, Entry
from ..syntax.names import mentions
from ..syntax.usage import Usage
from ..tex.directives import Directive, parse_directive
from ..tex.expansion import Expander
from ..tex.symbols import COMPARISONS, REFERENCES, commands
from ..tex.tokens import BAD_BYTE, NOT_UTF8, Stream, Token, doubt_of, joined, tokenize
from ..tex.vocabulary import DISPLAYS, is_common, is_for_text
from .comments import read_given
from .doubts import Doubts
from .narration import Narration
from .remarks import spoken_of_in_words
from .results import defining, proofs
from .roles import Display, parse_side
from .scopes import Frame, entered, leave, next_section, of_proof, restricted
from .sequences import Wording

MAX_PARAGRAPH = 20_000  # words and spaces
MAX_BRACES = 20  # that name parts of one display
MAX_MATHEMATICS = 1_000_000  # tokens in all formulas together
_DISPLAY = re.compile(rf"\\begin\{{{DISPLAYS.pattern}\}}")
_ONLY_IN_MATHEMATICS = commands("le leq ge geq leqslant geqslant neq frac sum int sqrt") | {"=", "<", ">", "^"}
_CLOSERS = {"\\[": "\\]", "\\(": "\\)", "\\begin{math}": "\\end{math}"}
_PICTURES = ("tikzpicture", "picture", "thebibliography")
_SECTIONS = commands("part chapter section")
_HEADINGS = commands("subsection subsubsection paragraph subparagraph")
_ASIDES = commands("footnote footnotetext caption thanks marginpar todo sout st xout deleted title author index")
_SPACES = commands(", ; : quad qquad newline xspace hfill") | {"~", "\\ ", "\\\\", BAD_BYTE}
_UNSEEN = commands("hspace vspace color textcolor")  # their first argument is not printed


class Outline:
    def __init__(self, expander: Expander) -> None:
        self.expander, self.comments = expander, CommentReader(expander)
        self.displays: list[Display] = []
        self.marks: list[
            tuple[Directive, Place, list[Entry], Display | None]
        ] = []  # `by` and `assume`, with their line
        self.errors = expander.errors  # in comments
        self.labels: dict[str, Frame] = {}
        self.letters: set[str] = set()  # every name in the paper's mathematics
        self.uses, self.wording = Usage(), Wording()
        self.told = Told()
        self.earlier: set[Frame] = set()  # the results that stand before the chapter
        self._always = Frame()
        self._frames = [Frame()]
        self._narration = Narration(self.labels, self._inline)
        self._last_statement: Frame | None = None
        self._restated: dict[str, Frame] = {}  # the macros that print a statement again
        self._level = proofs.RUN_IN  # of the heading that is being read
        self._is_opening = False  # no sentence has been read since a proof began
        self._before_heading: set[Entry] | None = None  # what held at the last one, unless it sets notation
        self._next_display = ""
        self._log_base: Directive | None = None
        self._pieces: list[Word] = []  # the text that is not yet read as sentences
        self._pending: dict[int, tuple[Display, list[Token]]] = {}  # its displays, by the id of their word
        self._relations: dict[Word, list[Token]] = {}  # its inline relations
        self._claimed: list[tuple[Display, list[Token]]] = []  # those that the present sentence claims
        self._groups: list[list[Word] | None] = []  # the open braces; that of an aside, with the text before it
        self._stream = Stream()
        self._doubts = Doubts()
        self._symbols = 0
        self._listed: Frame | None = None  # the last environment that was listed as not read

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
            if text.isalnum() or text in " ,;:.-()'?!’":
                self._word(text.replace("’", "'"), token)
            elif text == "\\par":
                self._paragraph(token)
            elif text[0] == "%":
                self._directive(token, None)
            elif text == "$" or text in _CLOSERS or _DISPLAY.fullmatch(text):
                self._mathematics(token, source)
            elif text in "{}":
                self._brace(text)
            elif text.startswith("\\begin{"):
                self._begin(token, source)
            elif text.startswith("\\end{"):
                self._end(text[5:-1])
            elif text.startswith("\\label{"):
                self.labels[text[7:-1]] = next(
                    (frame for frame in reversed(self._frames) if frame.is_numbered), self._frames[0]
                )
            elif text in proofs.ENDINGS:
                self._end_headed(self._frames[-1].level or 1)
            elif text in _SPACES:
                self._word(" ", token)
            elif text in _ONLY_IN_MATHEMATICS:
                self._list_unread()
            elif text[0] == "\\":
                self._command(token, source)
        while self._groups:
            self._brace("}")
        self._flush()
        self._doubts.finish()

    def start_chapter(self) -> None:
        """What has been read is context only."""
        self._flush()
        self.earlier.update(self.labels.values(), filter(None, [self._last_statement]), self._frames[1:])
        self.earlier -= {self._frames[0]}
        self.displays.clear()
        self.marks.clear()

    def _word(self, text: str, token: Token) -> None:
        self._pieces.append(Word(text.lower(), text, token.place, None, token.doubt if text != " " else ""))
        if len(self._pieces) > MAX_PARAGRAPH:
            self._flush()

    def _paragraph(self, token: Token) -> None:
        if next((piece.text for piece in reversed(self._pieces) if piece.text != " "), ".") == ".":
            self._flush()
        else:
            self._word(PARAGRAPH, token)

    def _command(self, token: Token, source: Iterator[Token]) -> None:
        text = token.text
        if text in REFERENCES:
            self._argument(source, "[]")
            self._reference(Word(REFERENCE, self._argument(source), token.place), source)
        elif text in self._restated:
            self._flush()
            self._last_statement = self._restated[text]
        elif text == "\\item":
            self._item(token)
        elif text in _SECTIONS or text in _HEADINGS:
            self._flush()
            self._end_headed(proofs.LEVELS[text])
            self._narration.pause()
            self._argument(source, "[]")
            title = self._argument(source, is_read=text in _HEADINGS)
            is_proof = "proof" in title.lower() and "ref{" in title
            self._level = proofs.LEVELS[text] if is_proof else proofs.RUN_IN
            if text in _SECTIONS:
                self._section(title.lower())
                self._stream.push(tokenize(title + ".", token.file, token.line) if is_proof else [])
            else:
                self._heading(title.lower(), is_numbered="section" in text)
        elif text in _UNSEEN:
            self._argument(source)
        elif text in _ASIDES or (text[1:].isalpha() and not is_common(text)):
            self._argument(source, "[]")
            following = next(self._tokens(source), None)
            if following and following.text == "{":
                self._open_aside(token)
            elif following:
                self._stream.push([following])

    def _reference(self, word: Word, source: Iterator[Token]) -> None:
        """It may end the heading "Proof of Theorem 1"."""
        start, frame = proofs.heading_start(self._pieces, is_opening=self._is_opening), self._frames[-1]
        after = (each for each in self._tokens(source) if each.text != " ")
        if following := None if start is None else next(after, None):
            self._stream.push([following.saying(" "), following])
        level, self._level = self._level, proofs.RUN_IN
        if not following or following.text not in (*"}.:()", "\\par", "\\\\"):
            return self._pieces.append(word)
        if self._is_opening and frame.kind == "proof" and not frame.level:
            del self._pieces[start:]
            frame.title = f"\\ref{{{word.written}}}"
            proofs.attach(frame, self.labels, None, self._frames[:-1])
        elif all(each.level for each in self._frames[1:]):
            del self._pieces[start:]
            self._flush()
            self._end_headed(level)
            frame = Frame("proof", "", word.place, f"\\ref{{{word.written}}}", level=level)
            proofs.attach(frame, self.labels, None, self._frames)
            self._push(frame)
            self._narration.pause()
            self._last_statement = None
        else:
            self._pieces.append(word)

    def _end_headed(self, level: int) -> None:
        """Ends the proofs that a heading of this level or a lower one has opened."""
        while self._frames[-1].level >= level:
            self._flush()
            self._pop()

    def _open_aside(self, token: Token) -> None:
        """A footnote gives the text around it no hypothesis. What an unknown command prints is not known."""
        kind = "aside" if token.text in _ASIDES else "unsure"
        waiting, self._pieces = self._pieces, []
        self._groups.append(waiting)
        self._push(Frame(kind, token.text, token.place, context=self._frames[-1].context.copy()))

    def _brace(self, text: str) -> None:
        if text == "{":
            self._groups.append(None)
        elif self._groups and (waiting := self._groups.pop()) is not None:
            name = next((each.name for each in reversed(self._frames) if each.name[:1] == "\\"), "")
            frame = next((each for each in reversed(self._frames) if each.name == name), self._frames[-1])
            said = self._pieces
            self._end(name)
            if name in ("\\footnote", "\\footnotetext"):
                noted = restricted(frame.context, self._frames[-1].context) | spoken_of_in_words(said, waiting)
                waiting.append(Word(" ", place=frame.place, noted=noted))
                self._frames[-1].context.reservations |= frame.context.reservations
            self._pieces = waiting + self._pieces

    def _heading(self, title: str, *, is_numbered: bool) -> None:
        context = self._frames[-1].context
        context.turn(is_standing=all(each.level for each in self._frames[1:]))
        context.recent = set()
        if not title.startswith(("step", "part")):
            proofs.set_apart(context, self._frames)
        if is_numbered:
            self._narration.methods.heading(title, context, self._before_heading)
            if self._before_heading is not None:
                context.carry(self._before_heading)
            self._before_heading = None if NOTATION.search(title) else {fact.entry for fact in context.facts}

    def _section(self, title: str) -> None:
        if self._before_heading is not None:
            self._frames[0].context.carry(self._before_heading)
        self._before_heading = None
        self.told.read_sentence([Word(text) for text in title.split()], {})
        context = next_section(self._frames[0].context, sets_notation=bool(NOTATION.search(self._frames[0].title)))
        self._frames[0], self._last_statement = Frame(title=title, context=context), None
        self._narration.start_section()

    def _item(self, token: Token) -> None:
        self._flush()
        if self._frames[-1].kind == "item":
            self._pop()
        around = self._frames[-1]
        self._push(Frame("item", "", token.place, context=around.context.copy(), is_assumed=around.is_assumed))

    def _flush(self) -> None:
        """Reads the waiting text."""
        pieces, self._pieces = self._pieces, []
        notes = [(len(list(sentences(pieces[:at]))), piece) for at, piece in enumerate(pieces) if piece.noted]
        for note in (note for count, note in notes if not count):
            self._frames[-1].context.leave_unread(note.noted, note.place)
        for number, words in enumerate(sentences(pieces), 1):
            frame, doubt = self._frames[-1], next((word.doubt for word in words if word.doubt), "")
            if doubt:
                formulas = [word.formula for word in words if word.formula is not None]
                self._doubts.read_sentence(frame, " ".join(word.text for word in words), formulas, doubt)
            self._is_opening = False
            waiting = {id(word): self._pending.pop(id(word)) for word in words if word.text == DISPLAY}
            self.told.read_sentence(words, {key: tokens[1:] for key, (_, tokens) in waiting.items()})
            self._narration.read(words, self._frames, {key: display for key, (display, _) in waiting.items()})
            shown, self._claimed = [*waiting.values(), *self._claimed], []
            self.wording.read_sentence(words, [display for display, _ in shown], self._frames[-1].context)
            for note in (note for count, note in notes if count == number):  # its sentence may declare the names
                for context in (frame.context, *(display.context for display, _ in shown)):
                    context.leave_unread(note.noted, note.place)
            order = {word.place: position for position, word in enumerate(words)}
            for display, inside in sorted(shown, key=lambda each: order[each[0].place]):
                own = inside[0].doubt or doubt_of(inside)
                self._doubts.read_display(display, inside, own)
                made = (fact.entry for fact in frame.context.facts if fact.entry.place.line in display.lines)
                self._doubts.cast_by(frame, made, own or doubt)
                if not display.problem and any(token.text == BAD_BYTE for token in inside):
                    display.problem = InputError(NOT_UTF8, display.place)
                self.displays.append(display)

    def _inline(self, word: Word) -> Display | None:
        tokens = self._relations.pop(word, None)
        if tokens is None or not set(word.formula.text.split() if word.formula else ()) <= {*COMPARISONS.values()}:
            return None
        display = self._parsed(tokens[0], tokens[1:], tokens[-1])
        display.is_inline = display.is_goal = True
        self._claimed.append((display, tokens))
        return display

    def _list_unread(self) -> None:
        """Mathematics in running text: some package's environment may be a display."""
        frame = self._frames[-1]
        if frame.name and not frame.kind and frame is not self._listed and not is_for_text(frame.name):
            self._listed = frame
            self.expander.unfollowed.append((frame.place, f"the environment `{frame.name}` is not read"))

    def _tokens(self, source: Iterator[Token]) -> Iterator[Token]:
        while token := (self._stream.waiting.pop() if self._stream.waiting else next(source, None)):
            yield token

    def _argument(self, source: Iterator[Token], brackets: str = "{}", *, is_read: bool = False) -> str:
        """The text in these brackets, if they come next. With `is_read` it is read as a sentence all the same."""
        taken, depth = [], 0
        for token in self._tokens(source):
            taken.append(token)
            depth += (token.text == brackets[0]) - (token.text == brackets[1])
            if (depth == 0 and token.text not in " *") or len(taken) > 300:
                break
        inside = joined(taken).lstrip("* ")
        is_whole = inside[:1] == brackets[0] and not depth
        if is_read or not is_whole:
            self._stream.push([*taken, *[taken[-1].saying(".")] * is_whole] if taken else [])
        return inside[1:-1] if is_whole else ""

    def _begin(self, token: Token, source: Iterator[Token]) -> None:
        name = token.text[7:-1]
        if name in _PICTURES:
            for each in takewhile(lambda each: each.text != f"\\end{{{name}}}", self._tokens(source)):
                if each.text == "\\[" or _DISPLAY.fullmatch(each.text):
                    self.expander.unfollowed.append((each.place, f"it is in `{name}`"))
            return
        if name == "document":
            return
        title, declared, macro = "", name, ""
        if name.startswith("restatable"):  # it names the kind of theorem, and a macro that repeats it
            title, declared, macro = self._argument(source, "[]"), self._argument(source), self._argument(source)
        kind = proofs.kind_of(name, declared, self.expander.theorems)
        if name not in ("subequations", "center"):
            self._flush()
        if Frame(kind).is_statement:
            self._end_headed(proofs.RUN_IN)
        outer = self._frames[-1]
        frame = Frame(kind, name, token.place, context=entered(outer.context, kind) if kind else outer.context)
        frame.is_assumed = kind == "assumption" or (not kind and (outer.is_assumed or self._narration.introduces_list))
        if kind:
            frame.title = title or self._argument(source, "[]")
            self._narration.pause()
        if kind == "assumption":
            self._narration.assumptions.append(frame)
        if frame.is_statement:
            proofs.set_apart(frame.context, self._frames)
            self._restated |= {f"\\{macro}": frame} if macro else {}
            frame.inherited = [
                entry for outer in self._frames for entry in outer.entries if entry.is_comment or entry.answer
            ]
        if kind == "proof":
            proofs.attach(frame, self.labels, self._last_statement, self._frames)
        self._is_opening = kind == "proof"
        self._push(frame)

    def _push(self, frame: Frame) -> None:
        if len(self._frames) > 200:
            raise InputError("environments are nested more than 200 deep", frame.place)
        self._frames.append(frame)

    def _end(self, name: str) -> None:
        if name and any(frame.name == name for frame in self._frames[1:]):
            if name not in ("subequations", "center") or self._frames[-1].name != name:
                self._flush()
            while self._pop().name != name:
                pass

    def _pop(self) -> Frame:
        frame = self._frames.pop()
        outer = self._frames[-1]
        outer.context = leave(frame, outer.context) if frame.kind else frame.context
        if frame.is_statement:
            self._last_statement = frame
        elif frame.kind == "proof":
            self._last_statement = None
        elif frame.kind in ("", "item", "unsure", "definition", "assumption"):
            if frame.kind or frame.name in ("subequations", "center"):
                outer.entries += [each for each in frame.entries if each.target or frame.kind != "definition"]
            self._doubts.pass_on(frame, outer)
        if frame.kind not in ("", "aside", "unsure"):
            self._narration.pause()
        return frame

    def _directive(self, token: Token, display: Display | None) -> None:
        try:
            self._obey(token, display)
        except InputError as error:
            self.errors.append(error)

    def _obey(self, token: Token, display: Display | None) -> None:
        directive, frame = parse_directive(token), self._frames[-1]
        if directive.keyword in ("given", "let"):
            read = partial(read_given, self.comments) if directive.keyword == "given" else self.comments.definitions
            entries = read(directive.text, directive.place)
            if directive.quote:  # it counts as the text's, so it neither overrides the text nor lifts a doubt
                said = f"{directive.keyword} {directive.text}"
                entries = [replace(each, is_inferred=True, quote=directive.quote, answer=said) for each in entries]
            frame.entries += entries
            written = self.expander.fragment(tokenize(directive.text, token.file, token.line))
            self._doubts.cast_by(frame, entries, token.doubt or doubt_of(written))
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
            self._flush()
            frame.proves, frame.is_adrift = self.labels[label], False
            frame.context = of_proof(frame.proves, frame.context)
        elif directive.keyword == "log base":
            if not re.fullmatch(r"e|[2-9]|[1-9][0-9]{1,3}", directive.text):
                raise InputError("the base of logarithms is `e` or a whole number from 2", directive.place)
            self._log_base = directive
        elif directive.keyword == "reset":
            self._flush()
            self._end_headed(1)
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
                if self._symbols + len(inside) > MAX_MATHEMATICS:
                    raise InputError(f"a paper's formulas may have at most {MAX_MATHEMATICS:,} tokens", opener.place)
        self._symbols += len(inside) + 10
        inside, notes = without_footnotes(mark_misprints(inside))
        if is_display and closer == "$" and (second := next(self._tokens(source), None)) and second.text != "$":
            self._stream.push([second])
        self._stream.push(notes)  # they are read as if they stood just after it
        if is_display:
            if last is None:
                raise InputError(f"this display is not closed with `{closer * (1 + (closer == '$'))}`", opener.place)
            self._display(opener, inside, last)
            return
        if joined(inside).strip() in proofs.ENDINGS and self._frames[-1].level:
            return self._end_headed(self._frames[-1].level)
        words = inline_words(opener, inside)
        for word, formula in ((word, word.formula) for word in words if word.formula is not None):
            self.letters |= mentions(formula)
            self.uses.read_inline(formula)
            if formula.kind == "compare" and not words[2:] and not any(token.text[0] == "%" for token in inside):
                self._relations[word] = [opener, *inside]
        self._pieces += words
        for token in inside:
            if token.text[0] == "%":
                self._directive(token, None)

    def _parsed(self, opener: Token, inside: list[Token], closer: Token) -> Display:
        stream = Stream(inside)
        if "IEEEeqnarray" in opener.text or "alignat" in opener.text:
            stream.optional()
            stream.argument()
        frames = [self._always, *(each for each in proofs.in_scope(self._frames) if each is not self._always)]
        comments = list(dict.fromkeys(each for frame in frames for each in frame.inherited + frame.entries))
        display = Display(opener.place, closer.place, Layout(), comments, tuple(frames))
        display.lines = frozenset(token.line for token in inside if token.text[0] not in " %")
        try:
            display.layout = split_display(
                clean(list(stream)), one_formula=not re.search("align|gather|array", joined([opener, *inside]))
            )
        except InputError as error:
            display.problem = error
        for comment in display.layout.comments:
            self._directive(comment, display)
        display.log_base = self._log_base
        for statement in display.layout.statements:
            display.sides[id(statement)] = [parse_side(side, statement) for side in statement.sides]
        display.references += re.findall(r"ref\{(.*?)\}", joined(inside))
        self.letters |= display.names
        self.uses.read(display.formulas)
        for statement in (each for each in display.layout.statements if each.relations):
            left = display.sides[id(statement)][0]
            if isinstance(left, Syntax) and statement.tokens[statement.relations[0]].text in ("=", ":="):
                self.uses.assigned(left)
        if re.search(r"mod\b", joined(inside)):
            display.doubts.append("it is modular arithmetic")
        if any(frame.is_adrift for frame in frames):
            display.doubts.append("it is not clear which theorem this proves: say so with `% sb: proof of LABEL`")
        return display

    def _display(self, opener: Token, inside: list[Token], closer: Token) -> None:
        display = self._parsed(opener, inside, closer)
        display.mark, self._next_display = self._next_display, ""
        display.is_programme = defining.is_programme(inside)
        display.braced = list(islice(braced_parts(inside), MAX_BRACES))
        ending = re.search(
            r"\.(\s|\\[\\,;: ]|\\(qed\w*|nonumber|notag|label\{.*\}|end\{\w*\})|\})*$", joined(inside[-12:])
        )
        word = Word(DISPLAY, "." if ending else "", opener.place)
        self._pending[id(word)] = display, [opener, *inside]
        is_closed = joined(inside[-3:]).rstrip().endswith(";") and not joined(inside[-3:]).rstrip().endswith("\\;")
        self._pieces += [word, *[Word(";", ";", closer.place)] * is_closed]
