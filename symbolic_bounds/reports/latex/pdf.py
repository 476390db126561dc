"""Running pdflatex in a temporary folder, without shell escape and away from the user's other files."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...language.errors import InputError, Place

SECONDS = 300  # for each pass
_MOST_PASSES = 3
_MOST_LOG_BYTES = 20_000_000
_INSTALL = "TeX Live or MiKTeX (on Debian and Ubuntu, the package texlive-latex-recommended)"
_SETTINGS = {"openin_any": "p", "openout_any": "p", "shell_escape": "f", "MKTEXTEX": "0", "max_print_line": "1000"}
_FIXED_DATE = {"SOURCE_DATE_EPOCH": "0", "FORCE_SOURCE_DATE": "1"}
_TRACE = "-kpathsea-debug=4"
_OPENED = re.compile(r"kdebug:fopen\((.*?), \w+\) => (\S*)$", re.MULTILINE | re.DOTALL)


class Compiled(NamedTuple):
    pdf: bytes
    log: str


class Pass(NamedTuple):
    has_errors: bool
    log: str


@cache
def _installation(_: str) -> tuple[Path, ...]:
    """The folders that TeX's own files are in, for one value of PATH."""
    if (program := shutil.which("kpsewhich")) is None:
        return ()
    asked = [program, f"-expand-braces=$TEXMF{os.pathsep}$VARTEXFONTS"]
    listed = subprocess.run(asked, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout.strip()
    return tuple(Path(os.path.normpath(each.removeprefix("!!"))) for each in listed.split(os.pathsep) if each)


def _require_confined(trace: str, folder: Path, scratch: Path) -> None:
    """TeX's own restriction lets `~/file` and `\\pdfobj file` through, so the files that it opened are checked too.

    The trace comes through a pipe, since a document could rewrite the file that `-recorder` keeps.
    """
    own = (
        each for name in ("TEXINPUTS", "BIBINPUTS", "BSTINPUTS") for each in os.environ.get(name, "").split(os.pathsep)
    )
    allowed = [scratch, *_installation(os.environ.get("PATH", "")), *filter(Path.is_absolute, map(Path, own))]
    for name, handle in _OPENED.findall(trace):
        path = Path(os.path.normpath(folder / name))
        is_missing = not handle.removeprefix("0x").strip("0")
        if not (is_missing or path.name == "texmf.cnf" or any(map(path.is_relative_to, allowed))):
            raise InputError(f"it reads {path}, which lies outside the paper's folder")


def _finished(command: list[str], folder: Path, environment: dict[str, str]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{Path(command[0]).stem} did not finish in {SECONDS} s") from None


def run_tex(program: str, name: str, folder: Path, scratch: Path, settings: dict[str, str] | None = None) -> Pass:
    """One run of `pdflatex` or `bibtex` on the job `name`, in a folder below the temporary one, `scratch`."""
    if (found := shutil.which(program)) is None:
        raise InputError(f"a PDF needs {program}: install {_INSTALL}")
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith((*_SETTINGS, "TEXMFOUTPUT", "TEXMF_OUTPUT_DIRECTORY"))
    }
    environment = inherited | _SETTINGS | (settings or {})
    if program == "bibtex":
        command, environment = [found, name], environment | {"KPATHSEA_DEBUG": "4"}
    else:
        traced = [_TRACE] * ("miktex" not in found.lower())
        command = [found, "-no-shell-escape", "-no-parse-first-line", "-interaction=batchmode", "-file-line-error"]
        command += [*traced, f"./{name}.tex"]
    done = _finished(command, folder, environment)
    _require_confined(done.stderr, folder, scratch)
    if done.returncode < 0 and _TRACE in command:  # traced, it aborts at a fatal error without saying why
        done = _finished([each for each in command if each != _TRACE], folder, environment)
        (folder / f"{name}.pdf").unlink(missing_ok=True)
    if not (log := folder / f"{name}.log").is_file():
        return Pass(bool(done.returncode), "")
    with log.open(errors="replace", encoding="utf-8") as text:
        return Pass(bool(done.returncode), text.read(_MOST_LOG_BYTES))


def errors_in(log: str) -> list[InputError]:
    found = re.finditer(r"^(?:(\S[^\n:]*\.\w+):(\d+): |! ?)(?! *==>)(.+)(?:\n.*?(\\[A-Za-z@]+) *$)?", log, re.MULTILINE)
    return [
        InputError(
            each[3].strip().rstrip(".").removeprefix("LaTeX Error: ")
            + f" {each[4]}" * ("Undefined con" in each[3] and bool(each[4])),
            Place(each[1], int(each[2])) if each[1] else None,
        )
        for each in found
    ]


def require_pdflatex(source: Path) -> None:
    if shutil.which("pdflatex") is None:
        raise InputError(f"this file was written, but a PDF needs pdflatex: install {_INSTALL}", Place(str(source)))


def compile_pdf(source: Path, included: Iterable[str] = (), *, is_strict: bool = True) -> Compiled:
    """A document of our own. `included` holds the paths, from the source's folder, of the files that it needs."""
    require_pdflatex(source)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        shutil.copyfile(source, folder / "document.tex")
        for each in included:
            (folder / each).parent.mkdir(exist_ok=True)
            shutil.copyfile(source.parent / each, folder / each)
        for _ in range(_MOST_PASSES):
            try:
                done = run_tex("pdflatex", "document", folder, folder, _FIXED_DATE)
            except InputError as error:
                raise InputError(error.message, Place(str(source))) from None
            if done.has_errors and (is_strict or not (folder / "document.pdf").is_file()):
                raise _failure(done.log, source)
            if not re.search("Rerun (to|LaTeX)", done.log):
                break
        return Compiled((folder / "document.pdf").read_bytes(), done.log)


def _failure(log: str, source: Path) -> InputError:
    text = next((error.message for error in errors_in(log)), "it gave no reason")
    line = re.search(r"^l\.(\d+) ?(.*)", log, re.MULTILINE)
    advice = f"; install {_INSTALL}" if "not found" in text else f", at {line[2].strip()}" if line else ""
    return InputError(f"pdflatex failed: {text}{advice}", Place(str(source), int(line[1]) if line else 0))
