"""The paper as one web page, which needs no other file."""

import re
from dataclasses import replace

from markupsafe import Markup

from ...checking.results import CheckedPaper
from ...readers.latex.tex.tokens import tokenize
from ..site.markup import Marker
from ..site.rendering import asset, render
from ..views.outline import Outline
from .document import Document, plain
from .marks import FLAGGED, SHAPES, counts, flagged, headline, kind_of, marks_of
from .source import Source
from .words import Account, spot

_BUTTON = Markup(
    '<button type="button" class="mark {kind}{flag}" id="mark-{number}" popovertarget="about-{number}" '
    'aria-label="{kind}: the relation on line {line}">{relation}{icon}</button>'
)


def _icon(kind: str) -> Markup:
    return Markup('<svg class="shape" aria-hidden="true"><use href="#shape-{}"/></svg>').format(kind)


def page(paper: CheckedPaper, name: str) -> str:
    marks = marks_of(paper.run)
    placed: set[int] = set()

    def button(number: int, relation: str) -> str:
        mark = marks[number - 1]
        placed.add(number)
        flag = " flagged" * (mark.kind in FLAGGED)
        return str(
            _BUTTON.format(
                kind=mark.kind,
                flag=flag,
                number=number,
                line=mark.place.line,
                relation=Markup(relation),
                icon=_icon(mark.kind),
            )
        )

    document, outline = Document(Source(paper), marks, button), Outline(paper.run)
    accounts = {mark.number: Account(mark, outline, document) for mark in marks}
    numbers = {mark.result.id: mark.number for mark in marks}
    marker = replace(Marker(), address=lambda link: f"#mark-{numbers[link.id]}" if link.id in numbers else None)

    def where(number: int) -> str:
        equation = document.equations.get(number)
        return ", ".join(filter(None, (document.where(marks[number - 1]), equation and f"equation ({equation})")))

    html = render(
        "paper",
        name=plain(document.title) or name,
        title=Markup(document.title),
        authors=list(map(Markup, document.authors)),
        body=Markup(document.html),
        headline=headline(paper),
        shapes=SHAPES,
        counts=counts(marks),
        accounts=accounts,
        found=[accounts[mark.number] for mark in flagged(marks)],
        unplaced=[(mark, Markup(button(mark.number, ""))) for mark in marks if mark.number not in placed],
        theorems=[
            (document.theorems.get(document.source.key(each.place)), each, kind_of(each.result))
            for each in paper.run.theorems
        ],
        unread=paper.run.errors,
        quoted=lambda words: Markup(document.words(tokenize(words))),
        icon=_icon,
        where=where,
        spot=spot,
        page=marker,
        style=Markup(asset("site.css") + asset("paper.css")),
        script=Markup(asset("paper.js")),
    )
    return re.sub(
        r'<span class="formula" title="[^"]*">', '<span class="formula">', html
    )  # the title is plain notation
