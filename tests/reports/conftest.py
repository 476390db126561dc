import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import symbolic_bounds as sb
from symbolic_bounds.reports.latex.pdf import compile_pdf

CLASSES = {"article": "{article}", "IEEEtran": "[conference]{IEEEtran}"}


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).with_name("sample.py")


@pytest.fixture(scope="session")
def run(sample):
    return sb.check(sample)


@pytest.fixture
def overfull():
    return lambda log: [float(points) for points in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log)]


@pytest.fixture
def paper(tmp_path):
    """Compiles some LaTeX with no more of a preamble than a snippet may need."""

    def compiled(body, document_class="article", preamble=""):
        source = tmp_path / "paper.tex"
        source.write_text(
            rf"\documentclass{CLASSES[document_class]}\usepackage{{amsmath,amssymb,amsthm}}"
            rf"\newtheorem{{theorem}}{{Theorem}}{preamble}" + f"\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        )
        return compile_pdf(source)

    return compiled


QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)
