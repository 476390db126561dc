import subprocess
from dataclasses import replace

import pytest

import symbolic_bounds as sb
from symbolic_bounds import reports
from symbolic_bounds.reports.latex.bibliography import source_of
from symbolic_bounds.reports.latex.pdf import compile_pdf

x, y = sb.reals("x y")


def text_of(pdf):
    done = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return " ".join(done.stdout.decode().split())


@pytest.fixture(scope="module")
def folder(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    assert [path.name for path in reports.write_report(run, "pdf", folder)] == ["demo.tex", "demo.pdf"]
    return folder


def test_the_report_shows_the_proof_and_its_evidence(folder):
    text = text_of((folder / "demo.pdf").read_bytes())
    for shown in (
        "Suppose that t > 0",
        "(4)",
        " trials",
        "smallest slack",
        "Side conditions",
        "4.3333",
        "Axioms",
    ):
        assert shown in text
    assert "#1 \\input{x} <b>bold</b> $5" in text


def test_the_errata_page_has_the_counterexample_and_the_repair(folder):
    errata = (folder / "demo.tex").read_text().partition(r"\anchor{errata}")[2]
    assert r"\verdict{refuted}" in errata
    assert "Take $x = " in errata
    assert r"\textit{Repair} (\verdict{proved}). Suppose that $x \ge 1$" in errata


def test_a_slip_is_a_note_beside_the_errata_and_an_unmet_condition_is_typeset(tmp_path):
    X, Y = sb.random("X"), sb.random("Y")
    lemma = sb.Theorem("demo.lemma", "Lemma 1", given=[x >= 2], claim=x**2 >= 1)
    size = sb.exp(sb.leakage(X, Y))
    printed = sb.Theorem("demo.use", claim=size**2 >= 1, by=sb.use(lemma, x=size), erratum="gap")
    printed.slip("demo.sign", "Line 3 & 4", r"A \sign is lost")
    repair = sb.Theorem("demo.sign.repaired", "The sign", claim=x**2 >= 0)
    reports.write_report(sb.check(lemma, printed, repair), "tex", tmp_path)
    body, _, errata = (tmp_path / "demo.tex").read_text().partition(r"\anchor{errata}")
    assert r"{Lemma 1} needs $" in errata
    assert "leakage(" not in body + errata
    assert "is lost" not in body
    assert r"\textbf{Line 3 \& 4.} A \textbackslash" in errata
    assert r"{The sign} (\verdict{proved})" in errata


def test_a_report_depends_on_the_results_alone(run, folder, tmp_path, sample):
    slower = replace(run, results=tuple(replace(result, seconds=9.0, cached=True) for result in run.results))
    reports.write_report(slower, "pdf", tmp_path)
    for name in ("demo.tex", "demo.pdf", "figures/demo--squares-1.pdf"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
    assert str(sample.parent) not in (folder / "demo.tex").read_text()


def test_without_tex_the_source_is_written(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(sb.InputError, match="install TeX Live"):
        reports.write_report(run, "pdf", tmp_path)
    assert (tmp_path / "demo.tex").is_file()


def test_a_mistake_in_a_notation_is_an_error_with_its_place(tmp_path):
    odd = sb.real("x", r"\nosuchcommand")
    with pytest.raises(sb.InputError, match=r"report\.tex:\d+: pdflatex failed: Undefined control sequence"):
        reports.write_report(sb.check(sb.Theorem("odd", claim=odd <= odd)), "pdf", tmp_path)


def test_a_figure_that_cannot_be_computed_is_an_error(tmp_path):
    theorem = sb.Theorem("plot", claim=x <= x)
    theorem.figure("Inverse", [0, 1], {"1/x": lambda at: 1 / at})
    with pytest.raises(sb.InputError, match="the figure `Inverse` could not be computed"):
        reports.write_report(sb.check(theorem), "tex", tmp_path)


def test_lone_and_unreadable_claims_are_reported(tmp_path):
    claims = tmp_path / "claims.jsonl"
    claims.write_text('{"id": "a_1&/..", "claim": "x**2 >= 0"}\n{"id": "b", "claim": "x +* 1"}\n')
    _, pdf = reports.write_report(sb.check(claims), "pdf", tmp_path)
    assert "Not checked" in text_of(pdf.read_bytes())


def test_a_snippet_reads_as_a_proof(run):
    found = reports.snippet(run, cite=True)
    assert r"\begin{theorem}[Two squares]\label{thm:demo.squares}" in found.parts["demo.squares"]
    assert r"By Theorem~\ref{thm:demo.squares} with $t = 1$," in found.parts["demo.corollary"]
    key = found.bibtex.partition("{")[2].partition(",")[0]
    assert rf"H{{\"o}}lder's inequality~\cite{{{key}}}" in found.parts["demo.holder"]
    assert list(found.unproved) == ["demo.slip"]
    assert "Not proved: it is false" in found.parts["demo.slip"]


def test_options_change_a_snippet(run, paper):
    def holder(**options):
        return reports.snippet(run, **options).parts["demo.holder"]

    assert "proof" not in holder(statement_only=True)
    assert "since $p > 1$" in holder(detail="full")
    assert "since" not in holder()
    assert r"\begin{lemma}" in str(reports.snippet(run, kinds=True))
    own = holder(macros={"E": r"\E"}, symbols={"p": r"\alpha"}, environment="IEEEeqnarray", width="6cm")
    assert r"\mathbb{E}" not in own
    assert r"\alpha > 1" in own
    assert "IEEEeqnarray" in own
    assert paper(own, "IEEEtran", r"\newcommand{\E}{\mathsf{E}}").pdf


@pytest.mark.parametrize("width", [170, 252])
def test_what_is_too_wide_is_broken_to_fit(paper, overfull, width):
    long = sum((count * sb.exp(count * x) for count in range(2, 12)), y)
    claims = [sb.sqrt(long**2) / (1 + y**2) >= 0, sb.e**long * long >= -abs(long) * sb.exp(long), long <= long + 1]
    run = sb.Run((), tuple(sb.Theorem(f"wide{at}", claim=claim).derivation() for at, claim in enumerate(claims)))
    source = str(reports.snippet(run, width=width, statement_only=True))
    assert max(overfull(paper(source, preamble=rf"\textwidth={width}pt\sloppy").log), default=0) < 3


def test_a_source_becomes_a_bibtex_entry():
    source = source_of("Cover and Thomas, Elements of Information Theory (2006), Theorem 2.8.1")
    assert source.citation.startswith(r"\cite[{Theorem 2.8.1}]")
    assert (
        "author = {Cover and Thomas},\n  title = {{Elements of Information Theory}},\n  year = {2006}" in source.entry
    )
    assert source_of("a } note").entry.count("{") == source_of("a } note").entry.count("}")


def test_the_latex_command(cli, sample, tmp_path):
    status, out, _ = cli("latex", f"{sample}::demo.squares")
    assert (status, out.count(r"\begin{theorem}")) == (0, 1)
    status, out, err = cli("latex", sample, "-o", "parts")
    assert (status, err.strip()) == (1, "demo.slip is not proved: it is false")
    assert {"demo.holder.tex", "facts.bib"} <= {path.name for path in (tmp_path / "parts").iterdir()}


@pytest.mark.parametrize(
    "option",
    [
        ("--width", "wide"),
        ("--env", "gather"),
        ("--macro", "F=x"),
        ("--symbol", "x"),
        ("--symbol", "x={"),
        ("--worksheet",),
    ],
)
def test_a_wrong_option_is_an_error(cli, sample, option):
    status, out, err = cli("latex", sample, *option)
    assert (status, out, err[:6]) == (2, "", "error:")


def test_the_worksheet_hides_what_the_solutions_show(cli, sample, tmp_path, overfull):
    assert cli("latex", sample, "--worksheet", "-o", ".")[0] == 0
    sheet, solutions = (compile_pdf(tmp_path / f"{name}.tex") for name in ("worksheet", "solutions"))
    assert "find the error" in text_of(sheet.pdf)
    assert "Answer" not in text_of(sheet.pdf)
    assert "Answer" in text_of(solutions.pdf)
    assert not overfull(sheet.log + solutions.log)


def test_explain_walks_through_the_steps(cli, sample):
    status, out, _ = cli("explain", sample)
    assert status == 0
    for shown in (
        "<= 2*x*y + «(t*x - y)**2/t»",
        "example   4 <= 5",
        "needs     p > 1",
        "Remark 1 [demo.slip]: refuted",
    ):
        assert shown in out
