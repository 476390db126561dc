import gzip
import io
import stat
import tarfile
import zipfile
from pathlib import Path

import pytest

from symbolic_bounds.checking.running import archives

MAIN = "\\documentclass{article}\n\\begin{document}\nLet $x > 0$.\n\\input{parts/proof}\n\\end{document}\n"
FILES = {
    "paper/ms.tex": MAIN,
    "paper/parts/proof.tex": "Then\n\\[ x + 1 \\le x \\label{eq:slip} \\]\n",
    "paper/figure.tex": "\\documentclass{standalone}\\begin{document}\\[ 1 < 0 \\]\\end{document}",
    "paper/old.tex": "% \\begin{document}",
    "paper/proof.py": "raise SystemExit",
}


def pack(name, files, **attributes):
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as zipped:
            for member, text in files.items():
                zipped.writestr(member, text)
        return name
    with tarfile.open(name, "w:gz") as tar:
        for member, text in files.items():
            entry = tarfile.TarInfo(member)
            entry.size = len(text)
            for key, value in attributes.items():
                setattr(entry, key, value)
            tar.addfile(entry, io.BytesIO(text.encode()))
    return name


@pytest.mark.parametrize("name", ["paper.zip", "source.tar.gz", "2301.01234v2"])
def test_places_are_named_by_archive_and_member(cli, name):
    pack(name, FILES)
    member = f"{name}/paper/parts/proof.tex"
    status, out, _ = cli("check", name)
    assert status == 1 and out.startswith(f"{member}:2:") and r"2 | \[ x + 1 \le x" in out
    for target in (name, f"{name}::eq:slip", f"{member}:1-2"):
        assert [(each["file"], each["verdict"]) for each in cli("check", target, "--json").steps.values()] == [
            (member, "refuted")
        ]
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize(("name", "packed"), [("1234.5678.gz", gzip.compress), ("1234.5678v1", bytes)])
def test_a_paper_of_one_file(cli, name, packed):
    Path(name).write_bytes(packed(b"\\documentclass{article}\\begin{document}\\[ 1 < 2 \\]\\end{document}"))
    assert cli("check", name, "--strict").status == 0


def test_several_documents_are_all_checked_unless_one_is_named(cli):
    document = "\\documentclass{article}\\begin{document}\\[ 1 < %d \\]\\end{document}"
    pack("p.zip", {"a.tex": document % 2, "b.tex": document % 3})
    assert len(cli("check", "p.zip", "--json").steps) == 2
    assert len(cli("check", "p.zip", "--main", "b.tex", "--json").steps) == 1
    assert "a.tex, b.tex" in cli("check", "p.zip::label").err


def test_a_report_takes_an_archive(cli):
    status, out, _ = cli("report", pack("p.zip", FILES), "--format", "html", "-o", "site")
    assert status == 1 and Path("site/index.html").is_file(), out


def refusal(cli, name):
    status, _, err = cli("check", name)
    assert status == 2 and err.startswith(f"{name}: error: ")
    return err


@pytest.mark.parametrize("name", ["p.zip", "p.tgz"])
def test_what_is_not_unpacked(cli, tmp_path, monkeypatch, name):
    for member in ("../out.tex", "a/../../out.tex", "..\\out.tex", str(tmp_path / "out.tex")):
        assert "outside its folder" in refusal(cli, pack(name, {member: MAIN}))
    assert not Path("out.tex").exists()
    assert "no file in it has" in refusal(cli, pack(name, {"a.tex": "words"}))
    Path(name).write_bytes(Path(pack(name, FILES)).read_bytes()[:60])
    assert "cannot be unpacked" in refusal(cli, name)
    monkeypatch.setattr(archives, "MAX_BYTES", 10**6)
    assert "more than 1 MB" in refusal(cli, pack(name, {"a": "0" * 600_000, "b": "0" * 600_000}))
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)
    assert "more than 3 members" in refusal(cli, pack(name, FILES))


def test_links_are_refused(cli):
    for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
        assert "is a link" in refusal(cli, pack("p.tgz", {"a.tex": ""}, type=kind, linkname="b.tex"))
    link = zipfile.ZipInfo("a.tex")
    link.external_attr = stat.S_IFLNK << 16
    assert "is a link" in refusal(cli, pack("p.zip", {link: "b.tex"}))


def test_a_member_cannot_input_a_file_outside_the_archive(cli, tmp_path):
    Path("outside.tex").write_text("\\[ 17 < 18 \\]")
    pack("p.zip", {"a.tex": MAIN.replace("parts/proof", str(tmp_path / "outside"))})
    out = cli("check", "p.zip", "--root", tmp_path, "--verbose").out
    assert "17" not in out and "outside the root" in out
