"""Reads a file as an outline. A part of a paper is read after all that the paper says before it."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import chain
from pathlib import Path
from typing import Any

from ...language.errors import InputError, Place
from .document.outline import Outline
from .tex.directives import read_annotations
from .tex.expansion import Expander
from .tex.tokens import Token


class BadComments(InputError):
    """Several `% sb:` comments have no meaning. It reads as the first."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        self.errors = tuple(sorted(errors, key=lambda each: astuple(each.place or Place())))
        super().__init__(self.errors[0].message, self.errors[0].place)


def read_outline(path: Path, root: Path, main: Path, hypotheses: Path | None) -> tuple[Outline, str]:
    """With the text after expansion. Unless `main` leads up to the file in one chapter, only its preamble counts."""
    is_chapter = main.resolve() != path.resolve()
    if is_chapter:
        reading = _Reading(root, hypotheses)
        try:
            found = reading.read(reading.up_to(main, path))
        except InputError:
            if reading.is_reached:
                raise
        if reading.is_reached:
            return found
    reading = _Reading(root, hypotheses)
    preamble = reading.expander.document(main, preamble_only=True) if is_chapter else ()
    return reading.read(chain(preamble, reading.expander.document(path)))


class _Reading:
    def __init__(self, root: Path, hypotheses: Path | None) -> None:
        self.annotations = read_annotations(hypotheses)
        self.expander = Expander(root, self.annotations)
        self.outline, self.source = Outline(self.expander), io.StringIO(newline=None)
        self.is_reached = False

    def read(self, tokens: Iterator[Token]) -> tuple[Outline, str]:
        try:
            self.outline.read(map(self._noted, tokens), self.annotations.everywhere)
        except InputError as error:
            raise BadComments([*self.outline.errors, error]) if self.outline.errors else error from None
        self.annotations.require_all_used()
        return self.outline, self.source.getvalue()

    def _noted(self, token: Token) -> Token:
        self.source.write(" " if token.text[0] == "%" else token.text + " " if token.text[0] == "\\" else token.text)
        return token

    def up_to(self, main: Path, path: Path) -> Iterator[Token]:
        """The document, to the end of the file. What is amiss in the body before that file is not reported."""
        expander, wanted, file, is_inside = self.expander, path.resolve(), None, False
        reports: list[list[Any]] = [expander.unfollowed, expander.outside, expander.missing, expander.errors]
        expander.spell(wanted, path)
        kept, before = list[int](), list[int]()  # how long the reports are after the preamble, and before the file
        for token in expander.document(main):
            if expander.open_files and expander.open_files[-1] is not file:
                file = expander.open_files[-1]
                is_inside = any(each.path.resolve() == wanted for each in expander.open_files)
            if not kept and not expander.in_preamble:
                kept = [len(each) for each in reports]
            if is_inside and not self.is_reached:
                self.is_reached = True
                self.outline.start_chapter()
                for report, count, end in zip(reports, kept, before or kept, strict=False):
                    del report[count:end]
            if not is_inside and (self.is_reached or token.text == "\\chapter"):  # each chapter has its own notation
                break
            yield token
            before = [] if self.is_reached else [len(each) for each in reports]
