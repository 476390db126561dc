"""Asks pdflatex which commands LaTeX and its common packages define, and rewrites the reader's table of them.

python benchmarks/tex_commands.py
"""

import re
import subprocess
import tempfile
import textwrap
from pathlib import Path

TABLE = Path(__file__).resolve().parent.parent / "symbolic_bounds" / "readers" / "latex" / "tex" / "commands.txt"
CLASSES = "article report book amsart IEEEtran"
PACKAGES = (
    "amsmath amssymb amsfonts amsthm mathtools empheq bm bbm dsfont mathrsfs nicefrac physics cancel latexsym "
    "ifthen xifthen etoolbox xparse xspace calc comment verbatim environ import subfiles graphicx color xcolor "
    "hyperref url cleveref natbib cite geometry fullpage inputenc fontenc lmodern times microtype enumitem enumerate "
    "booktabs array multirow float caption subcaption algorithm algorithmic algpseudocode ulem setspace fancyhdr"
)


def defined(folder: Path, preamble: str, candidates: set[str]) -> set[str]:
    """Those of the candidates, and of the names that the preamble assigns, that have a meaning after it."""

    def run(text: str) -> str:
        (folder / "probe.tex").write_text(text + "\n\\csname @@end\\endcsname")
        subprocess.run(["pdflatex", "-interaction=batchmode", "probe"], cwd=folder, capture_output=True, check=False)
        return (folder / "probe.log").read_text(errors="replace")

    candidates = candidates | set(re.findall(r"\{into \\([A-Za-z]+)=", run("\\tracingassigns=1 " + preamble)))
    probes = (f"\\ifcsname {name}\\endcsname\\wlog{{defined:{name}}}\\fi" for name in candidates)
    return set(re.findall(r"^defined:(\w+)$", run("\n".join([preamble, *probes])), re.MULTILINE))


def located(*names: str) -> list[str]:
    return subprocess.run(["kpsewhich", *names], capture_output=True, text=True, check=False).stdout.split()


def main() -> None:
    sources = located("latex.ltx", "fontmath.ltx", "fonttext.ltx", "expl3-code.tex", "ot1enc.def", "ts1enc.def")
    words = {word for each in sources for word in re.findall(r"\\([A-Za-z]+)", Path(each).read_text(errors="replace"))}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        kernel = defined(folder, "", words)
        table = {"latex": kernel}
        for each in filter(lambda each: located(each + ".cls"), CLASSES.split()):
            table[each + ".cls"] = defined(folder, f"\\documentclass{{{each}}}", set()) - kernel
        for each in filter(lambda each: located(each + ".sty"), PACKAGES.split()):
            found = defined(folder, f"\\documentclass{{article}}\\usepackage{{{each}}}", set())
            table[each + ".sty"] = found - kernel - table["article.cls"]
    blocks = (textwrap.fill(" ".join([source, *sorted(names)]), 120) for source, names in table.items())
    TABLE.write_text("\n\n".join(blocks) + "\n")


if __name__ == "__main__":
    main()
