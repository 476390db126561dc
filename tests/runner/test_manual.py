"""Runs every example in README.md and docs/*.md. Each page runs from top to bottom in a scratch folder of its own.

- A fenced block is saved as a file when its fence says `title="NAME"`, or its first line is a comment that holds only
  a file name (`# chernoff.py`, `% paper.tex`).
- A `python` block is run, in a namespace that the page shares. A `pycon` block is a doctest in that namespace.
- In a `console` block, each `$ symbolic-bounds ...` line is run. The lines below it must appear in its output in that
  order; spacing is free and `...` stands for any text. With no line below it, it must exit with 0. `$ echo $?` shows
  the exit status. No other command may appear there: set-up commands, and those that never end, go in `sh` blocks.
- The checkout's `derivations/`, `examples/` and `tests/` can be named in commands.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(text):
    for token in MarkdownIt().parse(text):
        if token.type == "fence":
            name = re.search(r'title="(.+?)"', token.info) or re.match(r"[#%] *([\w/-]+\.\w+) *\n", token.content)
            yield token.info.partition(" ")[0], name and name[1], token.content, token.map[0] + 1


def missing_line(shown, output):
    """The first of the shown lines that the output lacks."""
    rest = " ".join(output.split())
    for line in shown.splitlines():
        for part in (" ".join(part.split()) for part in line.split("...")):
            if part not in rest:
                return line
            rest = rest[rest.index(part) + len(part) :]
    return None


def run_console(text, cli):
    status = None
    for session in re.split(r"^\$ ", text.replace("\\\n    ", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = session.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        if [program, *arguments] == ["echo", "$?"]:
            assert shown.strip() == str(status)
            continue
        assert program == "symbolic-bounds", f"`{command}` cannot be run here: put it in an sh block"
        status, out, err = cli(*arguments)
        assert status in ((0, 1, 2) if shown.strip() else (0,)), f"`{command}` exits with {status}:\n{out}{err}"
        line = missing_line(shown, out + err)
        assert line is None, f"`{command}` does not print\n{line}\nbut\n{out}{err}"


def run_page(text, page, cli):
    namespace = {"__name__": "example"}
    for language, name, content, line in blocks(text):
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(content, encoding="utf-8")
        if language == "python":
            exec(compile("\n" * line + content, page, "exec"), namespace)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(content, namespace, page, page, line)
            said = []
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, out=said.append, clear_globs=False).failed, "".join(said)
            namespace.update(test.globs)
        elif language == "console":
            run_console(content, cli)


def has_examples(page):
    return any(language in ("python", "pycon", "console") for language, *_ in blocks(page.read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_do_what_the_page_says(page, cli, tmp_path, monkeypatch):
    for folder in ("derivations", "examples", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.syspath_prepend(tmp_path)
    run_page(page.read_text(encoding="utf-8"), str(page), cli)


@pytest.mark.parametrize(
    "example",
    [
        "python\nassert 1 + 1 == 3",
        "pycon\n>>> 1 + 1\n3",
        "console\n$ symbolic-bounds --version\nanother program",
        "console\n$ symbolic-bounds check missing.py",
        "console\n$ symbolic-bounds --version\n$ echo $?\n1",
    ],
)
def test_a_wrong_example_is_noticed(example, cli):
    with pytest.raises(AssertionError):
        run_page(f"```{example}\n```", "page.md", cli)
