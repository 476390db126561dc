"""LaTeX's counters, so that sections, theorems and equations have the author's numbers without TeX."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

_LEVELS = ("chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_FORMAT = re.compile(r"\\@?(arabic|[Aa]lph|[Rr]oman)\s*(?:\{\s*|\\c@)(\w+)\s*\}?|\\the([A-Za-z]+)\s*")
_LOOKS = re.compile(r"\\(?:mbox|textup|textrm|rm|relax|protect|normalfont)\b\s*|[{}]")
_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_USUAL = "theorem lemma corollary proposition definition remark example claim conjecture assumption exercise problem"
_USUAL += " property question solution note case fact observation"
_MOST_DEPTH = 8


def styled(style: str, value: int) -> str:
    if style == "arabic" or not 0 < value < 4000:
        return str(value)
    text = chr(ord("a") + (value - 1) % 26) if style.lower() == "alph" else ""
    for numeral, size in _NUMERALS.items() if not text else ():
        count, value = divmod(value, size)
        text += numeral * count
    return text.upper() if style[0].isupper() else text


class Counters:
    def __init__(self) -> None:
        self.values: Counter[str] = Counter(secnumdepth=3)
        self.formats: dict[str, str] = {}
        self._is_elsevier = False
        self.parents: dict[str, str] = {}
        # Each environment's printed name and counter. Many classes define these in ways that only TeX can follow.
        self.theorems = {name: (name.capitalize(), name) for name in _USUAL.split()}
        for parent, child in pairwise(_LEVELS[1:]):
            self.within(child, parent)

    def use_class(self, name: str, options: Sequence[str]) -> None:
        self._is_elsevier = name == "elsarticle"
        if re.search("book|report|reprt|rep$|thesis|memoir", name):
            self.values["secnumdepth"] = 2
            for child in ("section", "equation", "figure", "table"):
                self.within(child, "chapter")
        if name == "IEEEtran" and "compsoc" not in options:
            self.formats |= {"section": r"\Roman{section}", "subsection": r"\thesection-\Alph{subsection}"}
            self.formats |= {"subsubsection": r"\thesubsection\arabic{subsubsection}", "table": r"\Roman{table}"}
        if name.startswith(("llncs", "svjour")):
            self.values["secnumdepth"] = 2
            self.theorems["claim"] = ("Claim", "")
        if "envcountsame" in options or name.startswith(("acmart", "jmlr", "colt", "lipics", "oasics", "siam")):
            self.theorems = {each: (title, counter and "theorem") for each, (title, counter) in self.theorems.items()}
        if "envcountsect" in options or name.startswith(("acmart", "siam")):
            for _, counter in self.theorems.values():
                self.within(counter, "section")

    def within(self, name: str, parent: str, is_shown: bool = True) -> None:
        self.parents[name] = parent
        if is_shown:
            self.formats[name] = rf"\the{parent}.\arabic{{{name}}}"

    def declare(self, environment: str, title: str, counter: str, parent: str) -> None:
        self.theorems[environment] = (title, self.theorems.get(counter, ("", counter))[1] or counter)
        if counter == environment:
            self.theorems[environment] = (title, counter)
            self.parents.pop(counter, None)
            self.formats.pop(counter, None)
        if parent:
            self.within(counter, parent)

    def reformat(self, name: str, latex: str) -> None:
        """One that only TeX could follow is passed over."""
        if "\\" not in _LOOKS.sub("", _FORMAT.sub("", latex)):
            self.formats[name] = latex

    def change(self, name: str, value: int, is_added: bool) -> None:
        self.values[name] = value + self.values[name] * is_added

    def start_appendix(self) -> None:
        top = "chapter" if self.parents.get("section") == "chapter" else "section"
        self.formats[top] = rf"\Alph{{{top}}}"
        self.values[top] = 0
        for name in ("equation", "figure", "table") * self._is_elsevier:
            self.within(name, "section")

    def is_numbered(self, level: str) -> bool:
        return _LEVELS.index(level) <= self.values["secnumdepth"]

    def step(self, name: str) -> str:
        self.values[name] += 1
        stepped = {name}
        while below := {child for child, parent in self.parents.items() if parent in stepped} - stepped:
            stepped |= below
            for child in below:
                self.values[child] = 0
        return self.shown(name)

    def shown(self, name: str, depth: int = 0) -> str:
        def part(found: re.Match[str]) -> str:
            if found[3]:
                return self.shown(found[3], depth + 1) if depth < _MOST_DEPTH else ""
            return styled(found[1], self.values[found[2]])

        return _LOOKS.sub("", _FORMAT.sub(part, self.formats.get(name, rf"\arabic{{{name}}}")))[:40].strip()
