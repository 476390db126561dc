from pathlib import Path

import nbformat
from nbclient import NotebookClient

import symbolic_bounds as sb


def test_the_notebook_runs_and_shows_mathematics():
    notebook = nbformat.read(Path(__file__).parents[2] / "docs" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, startup_timeout=300).execute()
    term, theorem, run, result, snippet = (cell.outputs[0] for cell in notebook.cells if cell.cell_type == "code")
    assert r"\frac{t^2}{2\sigma^2}" in term.data["text/latex"]
    assert "(not checked)" in theorem.data["text/markdown"]
    assert "The statement: **proved**" in run.data["text/markdown"]
    assert "**refuted**" in result.data["text/markdown"]
    assert r"\begin{proof}" in snippet.text


def test_a_title_stays_text_in_markdown():
    shown = sb.Theorem("id", "<b>*a*</b> $1", claim=sb.pi > 3)._repr_markdown_()
    assert not {"<b>", "*a*", "$1"} & {shown[at : at + size] for size in (2, 3) for at in range(len(shown))}
