"""The marked paper. Verdicts are dealt out to the relations that the reader finds, so that nothing is searched for."""

import re
import subprocess
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

import symbolic_bounds as sb
from symbolic_bounds import reports
from symbolic_bounds.checking.findings import Finding, Fix, Kind, noted
from symbolic_bounds.checking.results import CheckedPaper, Result, Run, Verdict
from symbolic_bounds.readers.latex import read_paper
from symbolic_bounds.reports.marked.marks import SHAPES

NOTE = Path(__file__).parents[2] / "examples/note.tex"
PREAMBLE = r"""\documentclass[twocolumn]{article}
\usepackage{amsmath,amssymb,amsthm,graphicx,hyperref}
\newtheorem{theorem}{Theorem}[section]
\newtheorem{lemma}[theorem]{Lemma}
\numberwithin{equation}{section}
\newcommand{\by}[1]{\overset{(#1)}{\le}}
\newcommand{\half}[1]{\frac{#1}{2}}
"""
BODY = r"""\section{One}\label{one}
\begin{theorem}\label{first} For all $x$ we have, as a line long enough to break shows, $x^2 + 2x + 1 \ge 0$ and also
$x^4 + 4x^2 + 4 > 0$, and $(x + 1)^2 = x^2 + 2x + 1$. \end{theorem}
\setcounter{section}{3}
\input{parts/more}
By Lemma~\ref{second}, \eqref{last}, \eqref{sub} and Appendix~\ref{end}; see \cite{book}.
\appendix\section{Two}\label{end}
\begin{eqnarray} y &<& y + 1 \\ &\not=& y \end{eqnarray}
\bibliographystyle{plain}\bibliography{works}
"""
MORE = r"""\section{More}
\begin{lemma}\label{second}
\begin{align}
  \half{x} &= \half{x} + 0 \nonumber\label{last} \\
  &\by{a} \half{x} + 1 \\
  &\stackrel{(b)}\leq \half{x} + 2 \tag{*} \\
  &\le \half{x} + 3 + x^2 + x^4 + x^6 + x^8 + x^{10}
\end{align}
\end{lemma}
\begin{subequations}\begin{equation}\begin{split} z &= z + 0 \\ &\ge z - 1 \end{split}\label{sub}\end{equation}
\end{subequations}
"""
WORKS = "@book{book, author = {Ada Writer}, title = {Sums}, publisher = {Press}, year = 1999}"
REFERENCES = "By Lemma 4.1, (4.1), (4.3a) and Appendix A"


def write(folder, body=BODY, preamble=PREAMBLE):
    (folder / "parts").mkdir(parents=True)
    (folder / "parts/more.tex").write_text(MORE)
    (folder / "works.bib").write_text(WORKS)
    (folder / "paper.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
    return folder / "paper.tex"


def dealt(path, change=lambda results: results, root=None):
    verdicts = cycle(Verdict)
    results = [Result(each.id, each.place, next(verdicts)) for each in read_paper(path, root=root).relations]
    run = Run(tuple(change(results)))
    return replace(run, papers=(CheckedPaper(path, None, root, run),))


def marked_pdf(run, folder):
    warnings = []
    return reports.write_report(run, "pdf", folder, warn=warnings.append)[-1], warnings


def text_of(pdf, *options):
    return subprocess.run(["pdftotext", *options, pdf, "-"], capture_output=True, text=True, check=True).stdout


def test_the_pdf_is_the_paper_with_no_word_moved_after_findings_that_link_to_their_marks(tmp_path):
    paper = write(tmp_path / "paper")
    before = sorted(paper.parent.rglob("*"))
    run = dealt(paper)
    pdf, warnings = marked_pdf(run, tmp_path / "out")
    assert not warnings and sorted(paper.parent.rglob("*")) == before
    for program in ("pdflatex", "bibtex", "pdflatex", "pdflatex"):
        subprocess.run([program, "paper"], cwd=paper.parent, stdin=subprocess.DEVNULL, capture_output=True, check=True)

    def words(*arguments):
        found = re.findall(r'xMin="(.*?)" yMin="(.*?)".*>(.*)</word>', text_of(*arguments, "-bbox"))
        found.sort(key=lambda each: (each[2], round(float(each[1])), float(each[0])))
        return [word for *_, word in found], [float(each) for *point, _ in found for each in point]

    (marked, at), (plain, plain_at) = words(pdf, "-f", "2"), words(paper.with_suffix(".pdf"))
    assert marked == plain and at == pytest.approx(plain_at, abs=0.02)
    assert REFERENCES in " ".join(text_of(pdf).split()) and "Sums." in marked
    reader = PdfReader(pdf)
    targets = {name: reader.get_destination_page_number(each) for name, each in reader.named_destinations.items()}
    assert [targets[f"sb.{number + 1}"] for number in range(len(run.results))] == [1] * 11
    assert [link.get_object()["/A"]["/D"] for link in reader.pages[0]["/Annots"]] == ["sb.6", "sb.5", "sb.11"]
    assert "Lemma 4.1, page 1" in text_of(pdf, "-l", "1") and reader.page_labels == ["findings 1", "1"]
    assert len({shape.path for shape in SHAPES.values()}) == len(SHAPES)


def test_the_papers_tex_runs_no_command_and_reaches_no_file_outside(tmp_path, monkeypatch):
    monkeypatch.setenv("shell_escape", "t")
    monkeypatch.setenv("TEXMFOUTPUT", str(tmp_path))
    (tmp_path / "secret.tex").write_text("SESAME")
    paper = write(tmp_path / "paper", r"\[ 1 < 2 \]", r"\documentclass{article}")
    (paper.parent / "link.tex").symlink_to(tmp_path / "secret.tex")
    run = dealt(paper)
    reads = "".join(
        rf"\InputIfFileExists{{{name}}}{{}}{{kept out }}" for name in (tmp_path / "secret", "../secret", "link")
    )
    paper.write_text(paper.read_text().replace(r"\]", rf"\] \immediate\write18{{touch {tmp_path}/ran}}{reads}"))
    pdf, warnings = marked_pdf(run, tmp_path / "out")
    assert not warnings and text_of(pdf).count("kept out") == 3 and "SESAME" not in text_of(pdf)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("code", "why"),
    [
        (r"\immediate\openout5=FOLDER/written.tex ", "can't write on file"),
        (r"\immediate\pdfobj stream file {FOLDER/secret.tex}", "outside the paper's folder"),
        (r"\csname @@input\endcsname\string$PLACE/secret.tex ", "secret.tex"),
        (r"\input{absent}", "File `absent.tex' not found (paper.tex, line 2)"),
    ],
)
def test_a_paper_that_does_not_compile_gives_the_reason_and_the_findings_alone(tmp_path, monkeypatch, code, why):
    monkeypatch.setenv("PLACE", str(tmp_path))
    (tmp_path / "secret.tex").write_text("SESAME")
    paper = write(tmp_path / "paper", r"\[ 17 < 18 \]", r"\documentclass{article}")
    run = dealt(paper)
    paper.write_text(paper.read_text().replace(r"\]", r"\]" + code.replace("FOLDER", str(tmp_path))))
    pdf, (warning,) = marked_pdf(run, tmp_path / "out")
    assert why in warning and len(PdfReader(pdf).pages) == 1
    assert "did not compile" in text_of(pdf) and "17 < 18" in text_of(pdf) and "SESAME" not in text_of(pdf)
    assert not (tmp_path / "written.tex").exists()


def test_bad_figures_an_odd_name_and_files_above_the_paper_do_not_stop_it(tmp_path):
    body = r"\includegraphics{absent}\includegraphics{broken.png}\input{../common}"
    paper = write(tmp_path / "root/paper", body, r"\documentclass{article}\usepackage{graphicx}")
    paper = paper.rename(paper.with_name("my 100% paper.tex"))
    paper.with_name("broken.png").write_text("no picture")
    (tmp_path / "root/common.tex").write_text(r"Shared \[ 1 < 2 \]")
    pdf, _ = marked_pdf(dealt(paper, root=tmp_path / "root"), tmp_path / "out")
    assert "Shared" in text_of(pdf, "-f", "2") and "sb.1" in PdfReader(pdf).named_destinations


@pytest.fixture
def show(browser, tmp_path):
    """Opens a run's page. The test fails on any error in it, and on any request for another file."""
    problems = []
    page = browser.new_page()
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.endswith("index.html") or problems.append(request.url))

    def opened(run):
        page.goto(reports.write_report(run, "html", tmp_path / "site")[0].as_uri())
        return page

    yield opened
    page.close()
    assert not problems


def test_the_page_has_the_authors_numbers_and_fits_a_phone(show, tmp_path):
    page = show(dealt(write(tmp_path / "paper")))
    text = " ".join(page.locator("article").inner_text().split())
    assert f"{REFERENCES}; see [Writer 1999]" in text and "Theorem 1.1." in text and "\\" not in text
    assert page.locator(".tag").all_inner_texts() == ["(4.1)", "(*)", "(4.2)", "(4.3a)", "(A.1)", "(A.2)"]
    signs = [re.sub(r"\(.\)", "", each) for each in page.locator("article .mark").all_text_contents()]
    assert "".join(signs[:-1]) == "≥>==≤≤≤=≥<" and len(signs) == 11
    expect(page.locator("article mfrac")).to_have_count(5)
    page.set_viewport_size({"width": 320, "height": 600})
    page.locator("#mark-7").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    mark, panel = page.locator("#mark-7").bounding_box(), page.locator("#about-7").bounding_box()
    assert panel["width"] == 320 and mark["x"] + mark["width"] < 320


def test_a_mark_opens_its_evidence_from_the_keyboard(show):
    page = show(sb.check(NOTE))
    page.locator(".findings li a").first.press("Enter")
    panel = page.get_by_role("dialog")
    for words in ("The proof of Lemma 1", "Read as", "Let L>0", "Counterexample"):
        expect(panel).to_contain_text(words)
    assert not Axe().run(page).response["violations"]
    page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(panel.get_by_role("heading", name="Proof")).to_be_visible()
    assert "**" not in page.content().partition("</article>")[2]


def test_findings_come_worst_first_with_their_fixes_and_without_internals(show, tmp_path):
    note = "false as read (at x = 2), but it holds if ⟨dimension⟩ > x**2; zeta_(t)**2 is odd; the text is unclear"

    def change(results):
        gap, suspect, refuted, beside = results[:4]
        fix = Fix(suspect.place, ">", r"\ge")
        return [
            replace(gap, verdict=Verdict.GAP),
            replace(suspect, verdict=Verdict.UNKNOWN, suspect=(Finding(Kind.ONE_EDIT),), fix=fix, findings=noted(note)),
            replace(refuted, verdict=Verdict.REFUTED),
            replace(beside, verdict=Verdict.REFUTED, blamed=refuted.place),
        ]

    run = dealt(write(tmp_path / "paper"), change)
    page = show(run)
    assert [each.strip() for each in page.locator("ol .verdict").all_inner_texts()] == ["refuted", "suspect", "gap"]
    expect(page.locator("ol")).to_contain_text(r"> should be \ge")
    expect(page.locator("#about-2")).to_contain_text("False as read at x=2, but it holds if more is assumed.")
    latex = reports.write_report(run, "tex", tmp_path / "out")[0].read_text()
    for shown in (page.locator("#about-2").text_content(), latex):
        assert "The text is unclear." in shown and not re.search(r"dimension|zeta|U\+", shown)


def test_the_authors_text_stays_text(show, tmp_path):
    attack = "<img src=x onerror=alert(1)>"
    body = rf"""\title{{{attack}}}\section{{{attack}}}\begin{{lemma}}[{attack}]\label{{'>{attack}}} {attack}
    \[ 1 < 2 \text{{{attack}}} \tag{{{attack}}} \] $\frac{{{attack}}}$ \includegraphics{{"{attack}}} \cite{{{attack}}}
    \href{{javascript:alert(1)}}{{a link}} \captionof{{{attack}}}{{}} \end{{lemma}}"""
    page = show(dealt(write(tmp_path / "paper", body)))
    expect(page.locator("img, [onerror], a[href^=javascript]")).to_have_count(0)
    expect(page.locator("h1")).to_have_text(attack)


def test_a_part_is_not_taken_for_the_whole(tmp_path):
    (index,) = reports.write_report(sb.check(f"{NOTE}::lem:tuning"), "html", tmp_path)
    assert "Only a part of the paper was checked. No slip" in index.read_text()
    assert index.read_text().count('class="mark ') == 1


def test_several_papers_each_have_a_page(tmp_path):
    first, second = (dealt(write(tmp_path / name)) for name in "ab")
    run = Run(first.results + second.results, papers=first.papers + second.papers)
    (index,) = reports.write_report(run, "html", tmp_path / "site")
    links = re.findall(r'href="([^"]*\.checked\.html)"', index.read_text())
    assert links == ["paper.checked.html", "paper-2.checked.html"]
    assert all("Lemma 4.1" in index.with_name(link).read_text() for link in links)
