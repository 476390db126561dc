import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from symbolic_bounds import reports
from symbolic_bounds.checking.runner import Execution, run_steps
from symbolic_bounds.reports.views.exercises import exercises
from symbolic_bounds.reports.views.outline import Outline

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def site(run, tmp_path_factory):
    return reports.write_report(run, "html", tmp_path_factory.mktemp("site"))[0].parent


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, site):
    """Opens a page from its file. The test fails on any console error, and on any request that leaves the site."""
    problems = []
    page = browser.new_page()
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(site.as_uri()) or problems.append(request.url))

    def opened(path):
        page.goto(f"{site.as_uri()}/{path}")
        return page

    yield opened
    page.close()
    assert not problems


def test_a_proof_is_revealed_step_by_step_with_its_change_marked(visit):
    page = visit("results/demo.squares.html")
    steps = page.locator(".step:visible")
    expect(steps).to_have_count(0)
    page.get_by_role("button", name="Next step").click()
    expect(steps).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(steps).to_have_count(2)
    for side in (".before .as-left .changed", ".current .as-right .changed"):
        expect(page.locator(side).first).to_be_visible()
        assert "2xy" not in page.locator(side).first.text_content()
    page.keyboard.press("ArrowLeft")
    expect(steps).to_have_count(1)


def test_a_step_opens_and_leads_to_its_axiom(visit):
    page = visit("results/demo.holder.html#demo.holder.5")
    page.locator(".step summary").first.press("Enter")
    expect(page.locator(".use").first).to_contain_text(re.compile("Idea.*With.*It needs", re.DOTALL))
    page.locator(".use a").first.click()
    expect(page.locator("h1")).to_have_text("Hölder's inequality")


def test_a_slider_changes_the_values_and_keeps_the_hypotheses(visit):
    page = visit("results/demo.squares.html")
    numbers = page.locator(".values .number")
    expect(numbers).to_have_text(["4", "5", "5", "5", "4", "5"])
    slider = page.get_by_role("slider", name="t")
    for _ in range(3):
        slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "2")
    expect(numbers).to_have_text(["4"] * 6)
    page = visit("results/demo.holder.html")
    page.get_by_role("slider").press("End")
    expect(page.locator("output")).to_have_text(["20", "20/19"])


def test_dropping_a_hypothesis_shows_a_counterexample(visit):
    page = visit("results/demo.squares.html")
    page.locator(".dropped summary").click()
    expect(page.locator(".dropped .inside")).to_contain_text(re.compile("(refuted|gap).*Take"))


def test_an_exercise_gives_hints_one_at_a_time_and_checks_the_answer(visit):
    page = visit("exercises/demo.holder.html")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".help:visible")).to_have_count(1)
    page.locator("label").filter(has_not_text="Hölder").first.click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_contain_text("Not that one")
    expect(page.locator(".answer")).to_be_hidden()
    page.get_by_label("Hölder's inequality").check()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("Right.")


def test_a_title_stays_text_and_the_graph_shows_verdicts(visit, run):
    page = visit("index.html")
    expect(page.locator(".results a").filter(has_text="R&D")).to_have_text(run.derivations[1].title)
    expect(page.locator("b")).to_have_count(0)
    expect(page.locator(".node.refuted")).to_have_count(1)
    assert "demo.corollary uses demo.squares" in page.locator(".edge title").all_text_contents()


def test_every_link_leads_to_a_page_that_fits_a_phone(visit, site):
    for path in sorted(site.rglob("*.html")):
        for address in re.findall(r'(?:href|src)="([^"#:]+)["#]', path.read_text()):
            assert (path.parent / address).is_file(), (path.name, address)
        if path.parent.name != "facts":
            page = visit(path.relative_to(site).as_posix())
            page.set_viewport_size({"width": 360, "height": 640})
            page.evaluate("document.querySelector('[data-move=all]')?.click()")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path.name


def test_a_planted_error_is_false_and_follows_the_seed(run):
    def planted(seed):
        outline = Outline(replace(run, derivations=run.derivations[:1], options=replace(run.options, seed=seed)))
        (exercise,) = (found for found in exercises(outline, Execution())["demo.squares"] if found.kind == "error")
        return exercise.displays[0].lines[exercise.correct].step

    assert planted(0) == planted(0)
    assert len({planted(seed).claim for seed in range(3)}) > 1
    assert run_steps([planted(0)])[0].verdict == "refuted"
