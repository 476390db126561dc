"""The works that a paper cites, from its `.bib` files, as the source of a `thebibliography`."""

import re
from collections.abc import Iterable, Iterator

_ENTRY = re.compile(r"@\s*[A-Za-z]+\s*\{\s*([^,\s{}]+)\s*,")
_FIELD = re.compile(r"[\s,]*([A-Za-z_-]+)\s*=\s*")
_SHOWN = ("author", "title", "journal", "booktitle", "publisher", "year")


def _fields(text: str, at: int) -> Iterator[tuple[str, str]]:
    while found := _FIELD.match(text, at):
        depth, is_quoted, at = 0, False, found.end()
        while at < len(text) and (depth or is_quoted or text[at] not in ",}"):
            depth += (text[at] == "{") - (text[at] == "}")
            is_quoted ^= text[at] == '"' and not depth and text[at - 1] != "\\"
            at += 1
        yield found[1].lower(), " ".join(text[found.end() : at].split()).strip('"').replace("%", "\\%")


def _label(fields: dict[str, str]) -> str:
    people = re.sub(r"^\{(.*)\}$", r"\1", fields.get("author") or fields.get("editor", "")).split(" and ")
    names = [person.split(",")[0] if "," in person else person.rpartition(" ")[2] for person in people]
    names = [name if name.count("{") == name.count("}") else re.sub("[{}]", "", name) for name in names]
    return f"{names[0] + ' et al.' if names[2:] else ' and '.join(names)} {fields.get('year', '')}"


def listed(texts: Iterable[str], cited: Iterable[str]) -> str:
    """Only BibTeX knows a style's numbers, so each work goes by its authors and its year."""
    starts = {found[1]: (text, found.end()) for text in texts for found in _ENTRY.finditer(text)}
    works = {key: dict(_fields(*starts[key])) for key in cited if key in starts}
    items = sorted(
        rf"\bibitem[{{{_label(fields)}}}]{{{key}}} {'. '.join(fields[name] for name in _SHOWN if name in fields)}."
        for key, fields in works.items()
    )
    return rf"\begin{{thebibliography}}{{}}{' '.join(items)}\end{{thebibliography}}" if items else ""
