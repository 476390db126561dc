"""Prose and displays as LaTeX source that fits a column."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from math import inf

from ...language.display import chained, room_for
from ...language.terms import Term, conjuncts
from ..typeset import breaking
from ..typeset.boxes import DISPLAY, TEXT, Break, Glyph, Row, nesting
from ..typeset.breaking import QUAD, Broken, break_lines
from ..typeset.formulas import typeset
from ..typeset.metrics import measure
from ..typeset.notation import Style
from ..typeset.setter import SUM
from ..typeset.statements import RELATIONS
from ..typeset.symbols import sign, words
from ..typeset.tex import escape, row_tex
from ..views.inline import binding_row
from ..views.outline import relation_of
from ..views.prose import Binding, Code, Link, Part, Symbols

_RELATION_WIDTH = 15.5  # with its spaces, and room for a letter above it
_LONGEST_CODE = 400
_VERBATIM = {character: rf"\symbol{{{ord(character)}}}" for character in "_{}\\^~|<>"}
_PUNCTUATION = re.compile(r"[.,;]")


class Environment(StrEnum):
    ALIGN = "align"
    IEEE = "IEEEeqnarray"


@dataclass(frozen=True)
class Equation:
    """One relation of a display. `ending` numbers it; without one it has no number."""

    claim: Term
    ending: str = ""
    above: str = ""  # LaTeX to set over the relation
    reserve: float = 0.0  # the room that its number takes


def code(text: str) -> str:
    """Typewriter text that may break after a dot or a slash, and within a long word."""
    text = text if len(text) <= _LONGEST_CODE else f"{text[:_LONGEST_CODE]} ..."
    pieces = re.findall(r".{1,16}?(?:[./_,](?=\S)|\s|$)|.{16}", text, re.DOTALL)
    spelled = ["".join(_VERBATIM.get(character) or escape(character) for character in piece) for piece in pieces]
    return r"\texttt{" + r"\allowbreak{}".join(spelled).replace(r" \allowbreak{}", " ") + "}"


@dataclass(frozen=True)
class Writer:
    width: float
    notation: Style = field(default_factory=Style)
    environment: Environment = Environment.ALIGN
    names: frozenset[str] = frozenset()
    link: Callable[[Link], str] = lambda link: escape(link.text)

    def _row(self, term: Term, style: int = DISPLAY, at_least: int = 0) -> Row:
        room = self.width - 6 * QUAD if style == DISPLAY else inf
        return typeset(term, self.notation, style=style, room=room, names=self.names, at_least=at_least)

    def _part_row(self, part: Term | Binding | Symbols, style: int) -> Row:
        if isinstance(part, Binding):
            return binding_row(part, lambda term: self._row(term, style))
        return part.row if isinstance(part, Symbols) else self._row(part, style)

    def prose(self, parts: Iterable[Part]) -> str:
        """A formula too wide for a line of text is displayed, and takes the punctuation that follows it."""
        source, waiting = "", None
        for part in (*parts, ""):
            if waiting is not None:
                stop = part[:1] if isinstance(part, str) and _PUNCTUATION.match(part) else ""
                part = part[len(stop) :].lstrip() if isinstance(part, str) else part
                source = f"{source.rstrip()}\n{self._unaligned([self._part_row(waiting, DISPLAY)], stop)}\n"
                waiting = None
            if isinstance(part, str):
                source += escape(part)
            elif isinstance(part, Code):
                source += code(part.text)
            elif isinstance(part, Link):
                source += self.link(part)
            elif (inline := self._inline(self._part_row(part, TEXT))) is None:
                waiting = part
            else:
                source += inline
        return source.strip()

    def _inline(self, row: Row) -> str | None:
        """Words outside every bracket become text, so that a line can break between them."""
        depth, flags = 0, []
        for item in row:
            flags.append(depth == 0 and isinstance(item, Glyph) and item.kind == "words")
            depth += nesting(item)
        source = ""
        for is_text, group in groupby(zip(flags, row, strict=True), key=lambda pair: pair[0]):
            run = tuple(item for _, item in group)
            size = measure(run, TEXT)
            if size.width > min(0.55 * self.width, 200) or size.height + size.depth > 22:
                return None
            if is_text:
                source += escape("".join(item.text for item in run if isinstance(item, Glyph)))
            elif not all(isinstance(item, Break) for item in run):
                source += f"${row_tex(run)}$"
        return source

    def claim(self, claim: Term, ending: str = "", stop: str = ".", reserve: float = 0.0) -> str:
        return self.display([Equation(claim, ending, reserve=reserve)], stop)

    def display(self, equations: Sequence[Equation], stop: str = ".") -> str:
        """Several equations are a chain, whose left sides after the first are not repeated."""
        first, found = equations[0], [relation_of(equation.claim) for equation in equations]
        relations = [pair[0] for pair in found if pair]
        with room_for(first.claim):
            if not relations:
                rows = [self._row(part) for part in conjuncts(first.claim)] if first.claim.op == "and" else []
                whole = self._row(first.claim)
                return self._unaligned(
                    rows if rows and measure(whole).width > self.width / 2 and not chained(first.claim) else [whole],
                    stop,
                    first,
                )
            surely = any(pair and pair[1] for pair in found)
            left = self._row(relations[0].args[0], at_least=SUM)
            rights = [self._row(relation.args[1], at_least=SUM) for relation in relations]
            rights[-1] += ((Break(0), *words(" almost surely")) if surely else ()) + sign(stop)
            signs = [
                _stacked(RELATIONS[r.op], equation.above) for r, equation in zip(relations, equations, strict=True)
            ]
            return self._chain(left, signs, rights, equations)

    def _chain(self, left: Row, signs: list[str], rights: list[Row], equations: Sequence[Equation]) -> str:
        def broken(start: float) -> list[Broken]:
            room = self.width - start - _RELATION_WIDTH
            reserves = (equation.reserve for equation in equations)
            return [break_lines(row, room, indent=0, reserve=free) for row, free in zip(rights, reserves, strict=True)]

        beside, below, alone = broken(measure(left).width), broken(QUAD), break_lines(left, self.width, indent=2)
        is_beside = sum(part.cost for part in beside) <= alone.cost + sum(part.cost for part in below)
        if is_beside and len(equations) == len(beside[0].lines) == 1:
            return self._single(f"{row_tex(left)} {signs[0]} {row_tex(rights[0])}", equations[0].ending)
        rows = [] if is_beside else [(self._cells("", "", line, outer=True), "") for line in alone.lines]
        for place, part in enumerate(beside if is_beside else below):
            for number, line in enumerate(part.lines):
                start = row_tex(left) if is_beside and place == number == 0 else ""
                cells = self._cells(start, "" if number else signs[place], line, shifted=not is_beside)
                rows.append((cells, equations[place].ending if number == len(part.lines) - 1 else ""))
        return self._environment(rows, "rCl" if is_beside else "l")

    def _cells(
        self, left: str, relation: str, line: breaking.Line, *, outer: bool = False, shifted: bool = False
    ) -> str:
        """`outer` is a line of the left side on its own, and the lines beneath such a one are `shifted`."""
        is_ieee, body = self.environment == Environment.IEEE, row_tex(line.shown)
        if is_ieee and not outer and not shifted:
            return f"{left} & {relation} & {'' if relation else _quads(line.indent) + '{} '}{body}".lstrip()
        indent = _quads(line.indent + shifted + (not outer and not relation))
        start = f"{indent}{relation} " if relation else indent + "{} " * (is_ieee and bool(indent))
        return (start if is_ieee else f"{left} &{start}".lstrip()) + body

    def _unaligned(self, parts: list[Row], stop: str, equation: Equation | None = None) -> str:
        """Several parts are statements that all hold, and each starts a line."""
        ending, reserve = (equation.ending, equation.reserve) if equation else ("", 0.0)
        *others, last = break_lines(parts[-1] + sign(stop), self.width, reserve=reserve).lines
        others[:0] = [line for part in parts[:-1] for line in break_lines(part + sign(","), self.width).lines]
        if not others:
            return self._single(row_tex(last.row), ending)
        rows = [(self._cells("", "", line, outer=True), "") for line in others]
        return self._environment([*rows, (self._cells("", "", last, outer=True), ending)], "l")

    def _single(self, body: str, ending: str) -> str:
        if not ending:
            return f"\\[\n  {body}\n\\]"
        return f"\\begin{{equation}}\n  {body} {ending}\n\\end{{equation}}"

    def _environment(self, rows: list[tuple[str, str]], columns: str) -> str:
        is_ieee, numbered = self.environment == Environment.IEEE, any(ending for _, ending in rows)
        name = self.environment.value + ("" if numbered else "*")
        clear = r" \IEEEeqnarraynumspace" if is_ieee else ""
        endings = (f"{clear} {ending}" if ending else r" \nonumber" * numbered for _, ending in rows)
        body = " \\\\\n".join(f"  {cells}{ending}" for (cells, _), ending in zip(rows, endings, strict=True))
        body = body.replace("\\\\\n  [", "\\\\\n  {}[")  # or the bracket would be read as a length
        return f"\\begin{{{name}}}{f'{{{columns}}}' if is_ieee else ''}\n{body}\n\\end{{{name}}}"


def _quads(count: int) -> str:
    return r"\qquad " * (count // 2) + r"\quad " * (count % 2)


def _stacked(relation: str, above: str) -> str:
    return rf"\overset{{{above}}}{{{relation}}}" if above else relation
