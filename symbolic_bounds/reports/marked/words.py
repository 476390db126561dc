"""What is said at a mark, with typeset mathematics: never plain notation, nor a name of the reader's own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ...checking.findings import Finding, Kind
from ...checking.results import Quoted, Result
from ...language.errors import InputError, Place
from ...language.plain import to_plain
from ...language.statements import Derivation
from ...language.terms import Term, conjuncts
from ...readers.latex.tex.symbols import is_printable
from ...readers.plain import read_term
from ..typeset.symbols import read_tex
from ..views import reasons
from ..views.outline import Entry, Line, Outline
from ..views.prose import Code, Link, Part, Prose, Symbols, capitalised, listing, sentence
from ..views.wording import said
from .document import Document
from .marks import Mark

# Where a reader's note has plain notation, and the words to use when that cannot be typeset.
_SLOTS = {
    r"(?<=false as read) \(at (.*)\)(?=, but)": "",
    r"(?:(?<=holds if )|(?<=hold if ))(.*?)(?:, \.\.\.)?(?= \(tested|, which the text|$)": "more is assumed",
    r"(?<=as read, )(.*?)(?= is undefined)": "a part",
    r"(?<=is undefined at )(.*?)(?=:|, but|$)": "some point",
    r"(?<=end-to-end claim, )(.*)(?=, survives)": "from its first line to its last",
    r"(?<=presuppose )(.*)": "that they are defined",
    r"(?:(?<=nothing declares )|(?<=says more about )|(?<=no range for ))(.*)": "some of its names",
}
_PROGRAM = re.compile(r"\*\*|[⟨⟦]|\w_[\w({]|\w\*\w|[<>!]=")
_QUOTED = re.compile(r"(`[^`]+`|“[^”]*”)")
_LONGEST_SOURCE = 150


def is_presentable(term: Term) -> bool:
    """Whether it prints without the names that the reader makes up."""
    if term.op == "var":
        is_odd = re.search("[⟦·^]", re.sub("_·(?=_|$)", "", term.name))
        return "⟨" not in term.name and (not is_odd or isinstance(term.hint, str))
    return all(map(is_presentable, term.args[1:] if term.op == "named" else term.args))


def _latex(source: str) -> Part:
    source = re.sub("⟦|⟧'*", "", source)
    is_whole = source.count("{") == source.count("}") and not re.search(
        r"\.\.\.|by |[_^]$|\\(frac|sqrt|math\w+)$", source
    )
    is_mathematics = is_printable(source) and is_whole and not re.fullmatch(r"[\w:.-]{3,}", source.replace("_", " "))
    return Symbols(read_tex(source, 1), source) if is_mathematics else Code(source)


def _items(text: str) -> Iterator[str]:
    depth = start = 0
    for at, character in enumerate(text + ","):
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            yield text[start:at].strip()
            start = at + 1


def _sentence(prose: Prose) -> Prose:
    first, *rest = prose
    prose = [capitalised(first) if isinstance(first, str) else first, *rest]
    return prose if isinstance(prose[-1], str) and sentence(prose[-1]) == prose[-1].strip() != "" else [*prose, "."]


def spot(place: Place) -> str:
    return f"{Path(place.file).name}, line {place.line}"


class Account:
    """All that is said of one mark."""

    def __init__(self, mark: Mark, outline: Outline, document: Document) -> None:
        self.mark, self.result, self._outline, self._document = mark, mark.result, outline, document

    @property
    def reading(self) -> Term | None:
        step = self.result.step
        return step.claim if step and is_presentable(step.claim) else None

    @property
    def quotes(self) -> list[Quoted]:
        return [quote for quote in self.result.quotes if is_presentable(quote.hypothesis)]

    @property
    def hypotheses(self) -> list[Term]:
        """Those without a quote. Of a proof's, only the ones that it needs."""
        result, quoted = self.result, {quote.hypothesis for quote in self.result.quotes}
        given = (
            (*result.hypotheses_used, *result.grants_used) if result.proof else result.step.given if result.step else ()
        )
        terms = dict.fromkeys(part for term in given if term not in quoted for part in conjuncts(term))
        return [term for term in terms if term not in quoted and is_presentable(term)]

    @property
    def excerpt(self) -> tuple[str, str, str]:
        """The source line, cut about what is to blame."""
        fix = self.result.fix
        place = fix.place if fix else self.result.place
        line, start = self._document.source.line(place), place.column - 1
        found = re.match(r"\\[A-Za-z]+|.", line[start:])
        end = start + (len(fix.old) if fix else len(found[0]) if found else 0)
        before, after, most = line[:start].lstrip(), line[end:].rstrip(), _LONGEST_SOURCE // 2
        return "…" * (len(before) > most) + before[-most:], line[start:end], after[:most] + "…" * (len(after) > most)

    @property
    def counterexample(self) -> Prose:
        if (witness := self.result.witness) is None:
            return []
        point = tuple(each for each in witness.point if all(map(is_presentable, each[0])))
        prose = reasons.counterexample(replace(self.result, witness=replace(witness, point=point)))
        return prose if all(is_presentable(part) for part in prose if isinstance(part, Term)) else []

    @property
    def notes(self) -> list[Prose]:
        result = self.result
        blamed = [Finding(Kind.SAME_SLIP, place=result.blamed)] if result.blamed else []
        evidence = (each for each in result.suspect if not (each.kind == Kind.ONE_EDIT and result.fix))
        own = (each for each in result.findings if not (each.kind == Kind.FAILS and result.witness))
        resting = [["it rests on ", *listing([self._name(name)] for name in result.rests_on), ", not proved"]]
        clauses = [*self._clauses((*blamed, *evidence, *own)), *resting * bool(result.rests_on)]
        return list(map(_sentence, clauses))

    @property
    def consequences(self) -> list[Prose]:
        """A finding calls a theorem by its label, and the reader of the paper knows it by its number."""
        document = self._document
        parts = (
            (each.label, document.theorems.get(document.source.key(each.place))) for each in self._outline.run.theorems
        )
        numbered = {label: str(part) for label, part in parts if label and part and part.number}
        named = (
            replace(each, names=tuple(numbered.get(name.partition(" ")[2], name) for name in each.names))
            for each in self.result.consequences
        )
        return list(map(_sentence, self._clauses(named)))

    @cached_property
    def _proof(self) -> tuple[reasons.Reasons, Line] | None:
        if not (self.result.proof and self.result.step):
            return None
        line = Line(self.result.step, self.result)
        return reasons.Reasons(self._outline, Entry(Derivation(line.step), line, ())), line

    @property
    def because(self) -> Prose:
        if self._proof is None:
            return []
        why, line = self._proof
        told = (why.because(line, detail) for detail in (reasons.Detail.NORMAL, reasons.Detail.TERSE))
        prose = next((each for each in told if all(is_presentable(p) for p in each if isinstance(p, Term))), [])
        return _sentence([self._renamed(part) for part in prose] or ["by a proof that the kernel accepted"])

    @property
    def applications(self) -> list[reasons.Application]:
        found = self._proof[0].chief(self._proof[1]) if self._proof else []
        return [each for each in found if each.link.is_fact and is_presentable(each.instance)]

    def _name(self, name: str) -> Link:
        result: Result | None = self._outline.results.get(name)
        return Link(name, f"the step on line {result.place.line}") if result else self._outline.link(name)

    def _renamed(self, part: Part) -> Part:
        return self._name(part.id) if isinstance(part, Link) and part.id in self._outline.results else part

    def _clauses(self, findings: Iterable[Finding]) -> Iterator[Prose]:
        for finding in findings:
            if finding.kind == Kind.NOTE:
                clauses = re.split(r"; (?=(?:[^`]*`[^`]*`)*[^`]*$)(?![^“]*”)", finding.text)
                yield from filter(None, (self._note(each) for each in clauses if not each.startswith("inferred from")))
            elif all(map(is_presentable, finding.terms)):
                prose = said([finding], self._name, finding.witness, reasons.relation_sign)
                yield from filter(None, [_with_latex(prose, is_typeset=finding.kind != Kind.NOT_READ)])

    def _note(self, text: str) -> Prose:
        """Empty if plain notation would be left in it."""
        masked, prose, at = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text), list[Part](), 0
        slots = ((found, instead) for pattern, instead in _SLOTS.items() if (found := re.search(pattern, masked)))
        for found, instead in sorted(slots, key=lambda slot: slot[0].start()):
            if found.start() >= at:
                terms = [self._term(item) for item in _items(text[found.start(1) : found.end(1)])]
                known = [[term] for term in terms if term is not None]
                middle = [*[" at "] * (not instead), *listing(known)] if len(known) == len(terms) else [instead]
                prose, at = [*prose, text[at : found.start()], *middle], found.end()
        return _with_latex([*prose, text[at:]])

    @cached_property
    def _known(self) -> dict[str, Term]:
        step = self.result.step
        terms = (part for term in ((step.claim, *step.hypotheses) if step else ()) for part in term.subterms())
        return {part.name if part.op == "var" else to_plain(part): part for part in terms if part.op == "var"} | {
            to_plain(term): term for term in (step.hypotheses if step else ())
        }

    def _term(self, text: str) -> Term | None:
        try:
            term = self._known[text] if text in self._known else read_term(text, [])
        except InputError:
            return None
        return term if is_presentable(term) else None


def _with_latex(prose: Prose, is_typeset: bool = True) -> Prose:
    """With the author's LaTeX set apart. Empty if plain notation is left in the words."""
    parts: Prose = []
    for part in _merged(prose):
        if not isinstance(part, str):
            parts.append(part)
        elif _PROGRAM.search(_QUOTED.sub("", part)):
            return []
        else:
            for at, piece in enumerate(re.split(r"(`[^`]+`|\$[^$]+\$)", part)):
                parts += [(_latex if is_typeset else Code)(piece[1:-1])] if at % 2 else [piece] * bool(piece)
    return parts


def _merged(prose: Prose) -> Prose:
    merged: Prose = []
    for part in prose:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return merged
