"""Compiles the marked copy, as the author's editor would: going on after errors, and with BibTeX."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ...language.errors import InputError, Place
from ..latex.pdf import errors_in, run_tex
from .copying import DEFINITIONS, marked_copy
from .document import Document
from .marks import Mark

_MOST_PASSES = 4
_MOST_BAD_FIGURES = 20


@dataclass(frozen=True)
class Typeset:
    pdf: bytes
    pages: dict[int, str]  # the printed page of each mark that was placed
    numbers: dict[int, str]  # TeX's own number for each theorem
    errors: list[InputError]  # which TeX went on from


def _run(job: Path, scratch: Path) -> str:
    """A figure that pdflatex cannot take is left out, like one that is missing."""
    for _ in range(_MOST_BAD_FIGURES):
        log = run_tex("pdflatex", job.stem, job.parent, scratch).log
        found = re.search(r"pdfTeX error: \S+ \(file (.*?\.(?:pdf|png|jpe?g))\)", log, re.IGNORECASE)
        figure = (job.parent / found[1]).resolve() if found else None
        if not (figure and figure.is_relative_to(scratch) and figure.is_file()):
            break
        figure.unlink()
    return log


def _references(job: Path) -> bytes:
    return b"".join(path.read_bytes() for path in sorted(job.parent.rglob("*.aux")) if path.is_file())


def _cite(job: Path, scratch: Path) -> None:
    """A `.bbl` that came with the paper, as from arXiv, stands unless BibTeX does better."""
    made = job.with_suffix(".bbl")
    if b"\\bibdata" in _references(job) and shutil.which("bibtex"):
        earlier = made.read_bytes() if made.is_file() else b""
        run_tex("bibtex", job.stem, job.parent, scratch)
        if not made.is_file() or made.read_bytes().count(b"\\bibitem") < max(1, earlier.count(b"\\bibitem")):
            made.write_bytes(earlier)


def compile_marked(document: Document, marks: list[Mark], definitions: str) -> Typeset:
    """Raises InputError when TeX makes no PDF."""
    source = document.source
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        try:
            job = marked_copy(document, marks, scratch)
        except OSError as error:
            raise InputError(f"its files could not be copied: {error.strerror}") from None
        job.with_name(DEFINITIONS).write_text(definitions, encoding="utf-8")

        def at_home(error: InputError) -> InputError:
            if error.place is None or Path(error.place.file).is_absolute():
                return InputError(error.message)
            file = Path(error.place.file.replace("sb-up/", "../"))
            return InputError(
                error.message,
                Place(str(source.main if file == Path(job.name) else source.main.parent / file), error.place.line),
            )

        for count in range(_MOST_PASSES):
            before, log = _references(job), _run(job, scratch)
            errors = list(map(at_home, errors_in(log)))
            if not job.with_suffix(".pdf").is_file() or "Fatal error occurred" in log:
                fatal = next((at for at, error in enumerate(errors) if "Emergency stop" in error.message), len(errors))
                if not errors:
                    raise InputError("it has no page to print")
                cause = errors[max(fatal - 1, 0)]
                raise InputError(cause.message, cause.place or errors[min(fatal, len(errors) - 1)].place)
            if count == 0:
                _cite(job, scratch)
            if _references(job) == before or not re.search(rb"\\(newlabel|bib|citation|@writefile)", _references(job)):
                break
        return Typeset(
            job.with_suffix(".pdf").read_bytes(),
            {int(number): page for number, page in re.findall(r"^sb-mark (\d{1,9}) on (.*)", log, re.MULTILINE)},
            {int(at): number for at, number in re.findall(r"^sb-theorem (\d{1,9}) is ([\w.-]+)$", log, re.MULTILINE)},
            errors,
        )
