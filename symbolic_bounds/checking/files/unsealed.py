"""Recognises our output that has no seal, so that it may be replaced: saved proofs, and the first release's files.

Each test takes in the whole file, so that a paper which merely holds some of our output does not pass.
"""

import json
import re
import zlib
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

_DOCUMENT = re.compile(
    rb"% Written by symbolic-bounds\. Change the derivations, not this file\.\n.*\n\\begin\{document\}\n\\titleblock"
    rb"\{[^\n]*\}\{(Each step is put to a proof checker and to numeric trials|Set -?\d+)\}\n.*\\end\{document\}\s*",
    re.DOTALL,
)
_LINES = rb"(?:(?!%|\\(?:begin|end)\{(?:theorem|lemma|corollary|proposition|proof)\}|\\(?:sub)*section).+\n)*"
_SNIPPET = re.compile(
    rb"\\begin\{(theorem|lemma|corollary|proposition)\}(?:\[.*\])?\\label\{thm:(?P<id>[\w.-]+)\}(?:\\sloppy)?\n"
    + (_LINES + rb"\\end\{\1\}\n")
    + (rb"(?:\\begin\{proof\}(?:\\sloppy)?\n" + _LINES + rb"\\end\{proof\}\n)?")
)
_BIBLIOGRAPHY = re.compile(rb"(?:@misc\{sb:[a-z]+\d{3},\n(?:  (?:author|title|key|year) = \{.*\},?\n)+\}\n+)+")
_PAGE_END = b"<footer>Made by symbolic-bounds from the checked proofs.</footer>\n</body>\n</html>"
_ASSETS = (
    "795b848b72a3e908226ce5394ef68b502556953f79fd68cd3e381c804cba7adf",  # site.css
    "bcf751772f1600c7c691967c4e4f2edecaa00a38e897f6367df9543be2df538e",  # site.js
)
_SUBTITLE = b"Eachstepisputtoaproofcheckerandtonumerictrials"


def _is_proofs(content: bytes) -> bool:
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(stored, dict) and stored.keys() == {"format", "results", "lemmas"}


def _is_latex(path: Path, text: bytes) -> bool:
    if snippet := _SNIPPET.fullmatch(text):
        return snippet["id"].decode() == path.stem and rb"\label{eq:%s}" % snippet["id"] in text
    return _DOCUMENT.fullmatch(text) is not None


def _is_pdf(path: Path, content: bytes) -> bool:
    """Ours have no date and no later revision, such as a reader's notes would add."""
    if b"/CreationDate" in content or b"/ModDate" in content or content.count(b"%%EOF") != 1:
        return False
    if path.parent.name == "figures":
        return b"+STIXGeneral-Regular" in content and b"/Producer" not in content and b"/Creator" not in content
    try:
        first_page = zlib.decompressobj().decompress(content.partition(b"stream\n")[2], 1 << 16)
    except zlib.error:
        return False
    return _SUBTITLE in b"".join(re.findall(rb"\(([^()]*)\)", first_page))


def _is_asset(_: Path, text: bytes) -> bool:
    return sha256(text).hexdigest() in _ASSETS


_TEXTS: dict[str, Callable[[Path, bytes], bool]] = {
    ".tex": _is_latex,
    ".bib": lambda _, text: _BIBLIOGRAPHY.fullmatch(text) is not None,
    ".html": lambda _, text: text.startswith(b"<!DOCTYPE html>\n") and text.rstrip().endswith(_PAGE_END),
    ".svg": lambda _, text: b"#STIXGeneral-Regular" in text and b"#1f4e8c" in text and b"<metadata" not in text,
    ".css": _is_asset,
    ".js": _is_asset,
}


def is_unsealed_output(path: Path, content: bytes) -> bool:
    if _is_proofs(content):  # under any name
        return True
    if path.suffix == ".pdf":
        return _is_pdf(path, content)
    return path.suffix in _TEXTS and _TEXTS[path.suffix](path, content.replace(b"\r\n", b"\n"))
