"""No command replaces a file that is the user's, and each replaces its own earlier output in silence."""

import tarfile
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds import reports
from symbolic_bounds.checking.files.outputs import require_replaceable

FIRST_RELEASE = Path(__file__).parents[1] / "data" / "first-release-output.tar.gz"
PAPER = r"""\documentclass{article}\newtheorem{theorem}{Theorem}
\begin{document}
\begin{theorem} Let $x>0$. Then \[ x \le 2x \]\end{theorem}
\begin{proof} \[ x \le x + x = 2x \]\end{proof}
\input{more}
\end{document}
"""


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def released(tmp_path):
    with tarfile.open(FIRST_RELEASE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / member.name).parent.mkdir(exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    return contents(tmp_path)


@pytest.mark.parametrize("name", ["my-paper", "report"])
def test_a_papers_report_lies_beside_it(cli, name):
    Path(f"{name}.tex").write_text(PAPER)
    Path("more.tex").write_text(r"\[ 17 < 18 \]")
    for target in (f"{name}.tex", f"{name}.tex"):
        status, out, err = cli("report", target, "-o", ".")
        assert (status, out.splitlines()[1:], err) == (0, [f"wrote {name}.checked.tex"], "")
    assert Path(f"{name}.tex").read_text() == PAPER
    assert "17 < 18" in Path(f"{name}.checked.tex").read_text()
    assert "checked.tex" not in cli("check", ".").out


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["report", "-o", "."], "demo.tex"),
        (["report", "-o", "."], "figures/demo--squares-1.pdf"),
        (["report", "-o", "."], "figures"),
        (["report", "--format", "pdf", "-o", "."], "demo.pdf"),
        (["report", "--format", "html", "-o", "."], "index.html"),
        (["report", "--format", "html", "-o", "."], "site.css"),
        (["latex", "-o", "."], "demo.holder.tex"),
        (["latex", "-o", "."], "facts.bib"),
        (["latex", "--worksheet", "-o", "."], "solutions.tex"),
        (["check", "--save-proofs", "notes.json"], "notes.json"),
    ],
)
def test_a_users_file_stops_all_the_writing(cli, sample, arguments, name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text('{"results": "a year of work"}')
    before = contents(".")
    status, _, err = cli(*arguments, sample)
    assert status == 2
    assert name in err
    assert "nothing was written" in err
    assert contents(".") == before


def test_saved_proofs_replace_saved_proofs_or_an_empty_file(cli):
    Path("proofs").touch()
    for claim in ("1 < 2", "2 < 3"):
        Path("c.jsonl").write_text(f'{{"claim": "{claim}"}}')
        assert cli("check", "c.jsonl", "--save-proofs", "proofs").status == 0
    assert "2 < 3" in cli("replay", "proofs").out
    assert cli("check", "c.jsonl", "--save-proofs", "c.jsonl").status == 2


def test_our_output_is_ours_until_it_is_edited(run, tmp_path):
    reports.write_report(run, "tex", tmp_path)
    reports.write_report(run, "html", tmp_path)
    reports.snippet(run).write(tmp_path)
    written = contents(tmp_path)
    assert {path.suffix for path in written} == {".tex", ".pdf", ".html", ".svg", ".css", ".js", ".bib"}
    reports.snippet(run, detail="terse").write(tmp_path)
    for path, content in written.items():
        path.write_bytes(content if path.suffix == ".pdf" else content.replace(b"\n", b"\r\n"))
        require_replaceable([path])
        for edited in (content.replace(b"e", b"E", 1), content + b"mine\n", b"mine\n" + content):
            path.write_bytes(edited)
            with pytest.raises(sb.InputError, match="nothing was written"):
                require_replaceable([path])


def test_the_first_releases_output_is_ours(released):
    assert {path.suffix for path in released} == {".tex", ".pdf", ".html", ".svg", ".css", ".js", ".bib"}
    require_replaceable(released)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("egi.lemma1.tex", b"\\documentclass{article}\n\\begin{document}\n", b"\\end{document}\n"),
        ("egi.lemma1.tex", b"", b"This lemma is sharp.\n"),
        ("egi.lemma1.tex", b"", b"\\begin{proof}\nAnother.\n\\end{proof}\n"),
        ("report.tex", b"% my own\n", b""),
        ("facts.bib", b"", b"@book{mine,\n  title = {Mine}\n}\n"),
        ("site.css", b"", b"p { color: red }\n"),
        ("report.pdf", b"", b"1 0 obj << /Type /Annot >> endobj\n%%EOF\n"),
    ],
)
def test_a_file_that_holds_the_first_releases_output_is_not(released, tmp_path, name, before, after):
    (tmp_path / name).write_bytes(before + released[tmp_path / name] + after)
    with pytest.raises(sb.InputError, match="did not write"):
        require_replaceable([tmp_path / name])


def test_a_link_is_kept(run, tmp_path):
    link, target = tmp_path / "demo.tex", tmp_path / "elsewhere.tex"
    link.symlink_to(target)
    with pytest.raises(sb.InputError, match="not an ordinary file"):
        reports.write_report(run, "tex", tmp_path)
    target.write_text("mine")
    with pytest.raises(sb.InputError, match="did not write"):
        reports.write_report(run, "tex", tmp_path)
    target.write_text("")
    reports.write_report(run, "tex", tmp_path)
    assert link.is_symlink()
    assert r"\titleblock" in target.read_text()


def test_an_input_is_never_an_output(released, tmp_path):
    with pytest.raises(sb.InputError, match="being checked"):
        require_replaceable([tmp_path / "report.tex"], [tmp_path / "figures" / ".." / "report.tex"])
