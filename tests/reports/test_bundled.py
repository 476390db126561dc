"""The bundled derivations, typeset. After changing one, run `symbolic-bounds report -o reports`."""

import re
from pathlib import Path

import pytest

from symbolic_bounds import reports
from symbolic_bounds.reports.latex.pdf import compile_pdf

COMMITTED = Path(__file__).parents[2] / "reports"


def lasting(folder):
    """Each file, without what a search found: trials, slack, witnesses, and the route of a proof."""
    found = {path.relative_to(folder).as_posix(): "" for path in folder.glob("figures/*")}
    for path in folder.glob("*.tex"):
        found[path.name] = re.sub(
            r"(?ms)^%<found>$.*?^%</found>$|^% symbolic-bounds seal .*", "", path.read_text(encoding="utf-8")
        )
    return found


@pytest.fixture(scope="module")
def bundled(bundled_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundled")
    reports.write_report(bundled_run, "tex", folder)
    return bundled_run, folder


def test_the_committed_reports_are_current(bundled):
    fresh, committed = lasting(bundled[1]), lasting(COMMITTED)
    stale = sorted(name for name in fresh | committed if fresh.get(name) != committed.get(name))
    assert fresh
    assert not stale, "run `symbolic-bounds report -o reports`"


def test_no_line_of_a_report_overruns(bundled, overfull):
    folder = bundled[1]
    figures = [f"figures/{path.name}" for path in folder.glob("figures/*")]
    for source in folder.glob("*.tex"):
        assert max(overfull(compile_pdf(source, figures).log), default=0) < 1, source.name


@pytest.mark.parametrize(
    ("document_class", "options"),
    [
        ("article", {}),
        ("article", {"width": "one-column"}),
        ("IEEEtran", {}),
        ("IEEEtran", {"environment": "IEEEeqnarray", "explicit": True}),
    ],
    ids=str,
)
def test_every_snippet_fits_its_column(bundled, paper, overfull, document_class, options):
    log = paper(str(reports.snippet(bundled[0], **options)), document_class).log
    assert max(overfull(log), default=0) < 10
    assert "undefined references" not in log
