"""The page of findings, and the marked PDF: that page, and then the paper."""

import re
import tempfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject

from ...checking.results import CheckedPaper
from ...language.errors import InputError, Place
from ..latex.documents import Latex, Page, render
from ..latex.pdf import compile_pdf
from ..views.outline import Outline
from .compiling import Typeset, compile_marked
from .document import Document
from .marks import SHAPES, Shape, counts, flagged, headline, kind_of, marks_of
from .source import Source
from .words import Account, spot


def _drawing(shape: Shape) -> Latex:
    """As PDF's operators, which need no font and no package."""
    colour = " ".join(f"{value / 255:.2f}" for value in bytes.fromhex(shape.colour))
    steps = (
        f"{points.strip()} {verb.lower().replace('z', 'h')}"
        for verb, points in re.findall(r"([MLCZ])([^MLCZ]*)", shape.path)
    )
    return Latex(f"{colour} RG {colour} rg {' '.join(steps)} {'B' if shape.is_filled else 'S'}")


def _problem(error: InputError) -> str:
    return f"{error.message} ({spot(error.place)})" if error.place and error.place.line else error.message


def _kind(document: Document, place: Place) -> str:
    """Of a statement that is no theorem, such as an algorithm."""
    found = re.search(r"\\begin\s*\{([A-Za-z]+)", document.source.line(place))
    return found[1].capitalize() if found else "Statement"


class MarkedPaper:
    def __init__(self, paper: CheckedPaper, name: str) -> None:
        self._run, self._name, self._marks = paper.run, name, marks_of(paper.run)
        self._document = Document(Source(paper), self._marks)
        self._shapes = {kind: (shape, _drawing(shape)) for kind, shape in SHAPES.items()}

    def findings(self, typeset: Typeset | None = None, remark: str = "") -> str:
        """Without the paper to look at, the findings are followed by a list of the other relations."""
        document, outline = self._document, Outline(self._run)
        found = flagged(self._marks)
        pages = typeset.pages if typeset else {}
        # One mark stands for all the relations that a macro prints.
        drawn = {mark.place: mark.number for mark in self._marks if mark.number in pages}
        listed = {mark.number for mark in found}
        others = [mark for mark in self._marks if mark.number not in listed and mark.place not in drawn]
        return render(
            "findings.tex.jinja",
            name=self._name,
            headline=headline(document.source.paper),
            remark=remark,
            shapes=self._shapes,
            counts=counts(self._marks),
            found=[Account(mark, outline, document) for mark in found],
            others=[Account(mark, outline, document) for mark in others],
            theorems=[
                (
                    str(document.theorems.get(document.source.key(each.place), _kind(document, each.place))),
                    each,
                    kind_of(each.result),
                )
                for each in self._run.theorems
            ],
            theorem_marks={str(part): number for number, part in reversed(document.parts.items()) if number in pages},
            unread=list(map(_problem, self._run.errors)),
            drawn=drawn,
            pages=pages,
            where=document.where,
            spot=spot,
            page=Page(frozenset()),
        )

    def pdf(self, warn: Callable[[str], None]) -> bytes:
        """If the paper does not compile, the findings alone."""
        try:
            typeset = compile_marked(self._document, self._marks, render("marks.tex.jinja", shapes=self._shapes))
            paper = PdfWriter(clone_from=BytesIO(typeset.pdf))
        except (InputError, PyPdfError) as error:
            why = _problem(error) if isinstance(error, InputError) else "the PDF that it makes is damaged"
            remark = f"the paper did not compile, so these are the findings alone: {why}"
            warn(remark)
            return self._compiled(self.findings(remark=remark))
        for at, theorem in enumerate(self._document.theorems.values()):
            theorem.number = theorem.number and typeset.numbers.get(at, theorem.number)
        remark = ""
        if errors := [error for error in typeset.errors if "Rerun" not in error.message]:
            count = "an error" if len(errors) == 1 else f"{len(errors)} errors, the first of them"
            warn(remark := f"TeX went on after {count}: {_problem(errors[0])}")
        return _joined(PdfReader(BytesIO(self._compiled(self.findings(typeset, remark)))), paper)

    def _compiled(self, findings: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            (source := Path(folder, f"{self._name}.checked.tex")).write_text(findings, encoding="utf-8")
            return compile_pdf(source, is_strict=False).pdf


def _joined(front: PdfReader, paper: PdfWriter) -> bytes:
    """The findings link to names, which the paper's own pages define. Its page numbers stay what they were."""
    for at, page in enumerate(front.pages):
        paper.insert_page(page, at)
    root = paper.root_object
    root.pop("/OpenAction", None)
    arabic: list[Any] = [NumberObject(0), DictionaryObject({NameObject("/S"): NameObject("/D")})]
    labels = root["/PageLabels"].get("/Nums", arabic) if "/PageLabels" in root else arabic  # type: ignore[attr-defined]
    own = DictionaryObject({NameObject("/P"): TextStringObject("findings "), NameObject("/S"): NameObject("/D")})
    moved = (NumberObject(each + len(front.pages)) if at % 2 == 0 else each for at, each in enumerate(labels))
    root[NameObject("/PageLabels")] = DictionaryObject(
        {NameObject("/Nums"): ArrayObject([NumberObject(0), own, *moved])}
    )
    paper.write(output := BytesIO())
    return output.getvalue()
