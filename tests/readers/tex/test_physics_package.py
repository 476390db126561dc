"""The physics package changes what some commands print."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper


@pytest.mark.parametrize(
    ("package", "written", "read"),
    [
        ("physics", r"\sin[2](x)", "sin(x)**2"),
        ("physics", r"\sin(x) \log x", "sin(x)*log(x)"),
        ("physics", r"\exp{x + 1} \exp(x)", "exp(x + 1)*exp(x)"),
        ("amsmath", r"\sin[2] x", "sin(2)*x"),
        ("physics", r"\dv{x} x^2", "diff(x**2, x)"),
        ("physics", r"\dv{(x^3)}{x}", "diff(x**3, x)"),
    ],
)
def test_a_formula_is_read_as_the_package_prints_it(tmp_path, package, written, read):
    paper = tmp_path / "paper.tex"
    paper.write_text(f"\\usepackage{{{package}}}\n% sb: given x > 0\n\\[ {written} = 1 \\]")
    assert to_plain(read_paper(paper).relations[0].variants[0].step.claim) == f"{read} = 1"
