"""Running pdflatex, away from the user's files and without shell escape."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...language.errors import InputError, Place

_SECONDS = 300
_MOST_PASSES = 3
_INSTALL = "TeX Live or MiKTeX (on Debian and Ubuntu, the package texlive-latex-recommended)"
# A fixed date, and no reading or writing outside the scratch folder.
_SETTINGS = {
    "SOURCE_DATE_EPOCH": "0",
    "FORCE_SOURCE_DATE": "1",
    "openin_any": "p",
    "openout_any": "p",
    "max_print_line": "1000",
}


class Compiled(NamedTuple):
    pdf: bytes
    log: str


def compile_pdf(source: Path, included: Iterable[str] = ()) -> Compiled:
    """`included` holds the paths, from the source's folder, of the files that it needs."""
    program = shutil.which("pdflatex")
    if program is None:
        raise InputError(f"this file was written, but a PDF needs pdflatex: install {_INSTALL}", Place(str(source)))
    command = [program, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "document.tex"]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(source, Path(folder, "document.tex"))
        for name in included:
            Path(folder, name).parent.mkdir(exist_ok=True)
            shutil.copyfile(source.parent / name, Path(folder, name))
        for _ in range(_MOST_PASSES):
            try:
                done = subprocess.run(
                    command,
                    cwd=folder,
                    env=os.environ | _SETTINGS,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    text=True,
                    errors="replace",
                    timeout=_SECONDS,
                )
            except subprocess.TimeoutExpired:
                raise InputError(f"pdflatex did not finish in {_SECONDS} s", Place(str(source))) from None
            if done.returncode:
                raise _failure(done.stdout, source)
            if "Rerun" not in done.stdout:
                break
        return Compiled(Path(folder, "document.pdf").read_bytes(), done.stdout)


def _failure(log: str, source: Path) -> InputError:
    message, line = re.search(r"^! ?(.*)", log, re.MULTILINE), re.search(r"^l\.(\d+) ?(.*)", log, re.MULTILINE)
    text = message[1].rstrip(".") if message else "it gave no reason"
    advice = f"; install {_INSTALL}" if "not found" in text else f", at {line[2].strip()}" if line else ""
    return InputError(f"pdflatex failed: {text}{advice}", Place(str(source), int(line[1]) if line else 0))
