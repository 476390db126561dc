import re
from pathlib import Path

import pytest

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
