"""BibTeX for the sources of facts. A source is free text: authors, then a title, then where in it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from ..typeset.tex import escape

_LOCATOR = re.compile(
    r"[,;]\s*((?:Theorems?|Thm|Lemma|Corollary|Proposition|Definition|Section|Sec|Chapter|Ch|Exercise|Problem|Example|"
    r"Equation|Eq|Appendix|pp?)\b\.?\s*[(\dA-Z].*|§.*|\(?\d+\.\d.*)$"
)
_YEAR = re.compile(r",?\s*\(?\b(1[6-9]\d\d|20\d\d)\b\)?")
_NAME = r"(?:[A-Z]\.\s*)*(?:(?:van|von|de|der) )*[^\W\d_a-z][\w'’-]+"
_AUTHORS = re.compile(rf"({_NAME}(?:(?:, {_NAME})*,? (?:and|&) {_NAME})?), (.+)")


class Source(NamedTuple):
    work: str
    locator: str

    @property
    def key(self) -> str:
        ascii_only = unicodedata.normalize("NFKD", self.work).encode("ascii", "ignore").decode()
        first = re.search(r"[A-Za-z]{2,}", ascii_only)
        return f"sb:{first[0].lower() if first else 'source'}{crc32(self.work.encode(errors='replace')) % 1000:03}"

    @property
    def citation(self) -> str:
        return rf"\cite[{{{escape(self.locator)}}}]{{{self.key}}}" if self.locator else rf"\cite{{{self.key}}}"

    @property
    def entry(self) -> str:
        year, work = _YEAR.search(self.work), _YEAR.sub("", self.work, count=1).strip(" ,.")
        fields = {"title": f"{{{_field(work)}}}", "key": self.key.removeprefix("sb:")}
        if parts := _AUTHORS.fullmatch(work):
            authors = re.split(r",? (?:and|&) |, ", parts[1])
            fields = {"author": " and ".join(map(_field, authors)), "title": f"{{{_field(parts[2])}}}"}
        lines = [f"  {name} = {{{value}}}" for name, value in {**fields, **({"year": year[1]} if year else {})}.items()]
        return f"@misc{{{self.key},\n" + ",\n".join(lines) + "\n}\n"


def _field(text: str) -> str:
    """BibTeX counts escaped braces too."""
    return escape(text).replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")


def source_of(text: str) -> Source | None:
    text = " ".join(text.split()).rstrip(".")
    found = _LOCATOR.search(text)
    return None if not text else Source(text[: found.start()], found[1]) if found else Source(text, "")


def bibtex(sources: Iterable[Source]) -> str:
    return "\n".join(sorted({source.entry for source in sources}))
