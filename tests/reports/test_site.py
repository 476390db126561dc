import re
from dataclasses import replace
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import symbolic_bounds as sb
from symbolic_bounds import reports
from symbolic_bounds.checking.running.runner import Execution, run_steps
from symbolic_bounds.library import catalogue
from symbolic_bounds.reports.views.distractors import wrong_choices
from symbolic_bounds.reports.views.exercises import exercises
from symbolic_bounds.reports.views.outline import Outline

EVERYTHING_SHOWN = """async () => {
    document.querySelectorAll("[data-move=all], [data-show]").forEach((button) => button.click());
    document.querySelectorAll("details").forEach((panel) => (panel.open = true));
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""
CUT_BADGES = """[...document.querySelectorAll(".badge")].filter(
    (badge) => badge.scrollWidth > badge.clientWidth || badge.getBoundingClientRect().right > innerWidth
).length"""


@pytest.fixture(scope="module")
def site(run, tmp_path_factory):
    return reports.write_report(run, "html", tmp_path_factory.mktemp("site"))[0].parent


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


def test_a_step_opens_and_leads_to_its_fact(visit):
    page = visit("results/demo.holder.html#demo.holder.5")
    page.locator(".step summary").first.press("Enter")
    expect(page.locator(".use").first).to_contain_text(re.compile("Idea.*With.*It needs", re.DOTALL))
    page.locator(".use a").first.click()
    expect(page.locator("h1")).to_have_text("Hölder's inequality (in norms)")


def test_a_slider_changes_the_values_and_keeps_the_hypotheses(visit):
    page = visit("results/demo.squares.html")
    numbers = page.locator(".values .number")
    expect(numbers).to_have_text(["4", "5", "5", "5", "4", "5"])
    slider = page.get_by_role("slider", name="t")
    for _ in range(3):
        slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "2")
    expect(numbers).to_have_text(["4"] * 6)
    expect(page.locator(".example [title='t']")).to_have_count(1)  # the caption does not keep t = 1
    expect(page.locator(".key li:visible")).to_have_count(1)
    slider.press("Home")
    expect(page.locator(".key li:visible")).to_contain_text(["the value", "adds"])
    page = visit("results/demo.holder.html")
    page.get_by_role("slider").press("End")
    expect(page.locator("output")).to_have_text(["= 20", "≈ 1.0526"])


def test_reload_and_back_keep_the_place(visit):
    page = visit("results/demo.squares.html")
    page.set_viewport_size({"width": 390, "height": 400})
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    page.locator(".step summary").first.click()
    page.get_by_role("slider", name="t").press("End")
    page.evaluate("scrollTo(0, 600)")

    def is_as_left():
        expect(page.locator(".step:visible")).to_have_count(2)
        expect(page.locator(".step .inside:visible")).to_have_count(1)
        expect(page.get_by_role("slider", name="t")).to_have_attribute("aria-valuetext", "10")
        assert page.evaluate("scrollY") == 600

    page.reload()
    is_as_left()
    visit("index.html").go_back()
    is_as_left()


def test_the_focus_stays_clear_of_the_buttons(visit):
    page = visit("results/demo.squares.html")
    page.get_by_role("button", name="Show all").click()
    for summary in page.locator(".step summary").all():
        top = summary.evaluate("(part) => (scrollTo(0, 0), part.getBoundingClientRect().bottom)")
        page.set_viewport_size({"width": 1280, "height": round(top) + 5})  # on the screen, but under the buttons
        summary.focus()
        box = summary.bounding_box()
        assert box["y"] + box["height"] <= page.locator(".controls").bounding_box()["y"] + 1


def test_a_dropped_hypothesis_says_beforehand_whether_it_has_a_counterexample(visit):
    page = visit("results/demo.holder.html")
    expect(page.locator(".dropped .badge")).to_have_text(["follows from the rest"] * 2 + ["counterexample"])
    page.locator(".dropped summary").click()
    expect(page.locator(".dropped .inside")).to_contain_text("left side")


def test_an_exercise_gives_hints_one_at_a_time_and_checks_the_answer(visit):
    page = visit("exercises/demo.holder.html")
    page.get_by_role("button", name="Hint").dblclick()
    expect(page.locator(".help:visible")).to_have_count(1)
    page.locator("label").filter(has_not_text="Hölder").first.click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_contain_text("Not that one")
    expect(page.locator(".answer")).to_be_hidden()
    page.get_by_label("Hölder's inequality").check()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("Right.")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Right.")
    page.locator("label").filter(has_not_text="Hölder").first.click()
    expect(page.locator("[role=status]")).to_have_text("")


def test_a_title_stays_text(visit, run):
    page = visit("index.html")
    expect(page.locator(".results a").filter(has_text="R&D")).to_have_text(run.derivations[1].title)
    expect(page.locator("b")).to_have_count(0)


def test_the_index_leads_from_an_erratum_to_its_repair_and_back(visit):
    page = visit("index.html")
    expect(page.locator(".errata .badge")).to_have_text(["refuted", "proved"])
    page.locator(".errata .repair a").click()
    expect(page.locator("h1")).to_have_text("Remark 1, repaired")
    page.locator("header a").click()
    expect(page.locator(".erratum")).to_contain_text("false as printed")


def test_each_result_has_its_own_graph(visit):
    page = visit("results/demo.corollary.html")
    page.locator(".graph .uses a", has_text="Lemma 1").click()
    expect(page.locator(".graph .own")).to_contain_text("Lemma 1")
    expect(page.locator(".graph .used-by .node")).to_have_text(["Corollary 1 proved"])
    expect(visit("results/demo.slip.html").locator(".graph .node.refuted")).to_have_count(1)


@pytest.mark.parametrize(
    ("path", "scheme"),
    [
        ("index.html", "light"),
        ("results/demo.squares.html", "light"),
        ("results/demo.slip.html", "dark"),
        ("exercises/demo.holder.html", "dark"),
    ],
)
def test_axe_finds_no_fault(visit, path, scheme):
    page = visit(path)
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.evaluate(EVERYTHING_SHOWN)
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})  # a file cannot be fetched
    assert not found.violations_count, found.generate_report()


def test_every_link_leads_to_a_page_that_fits_a_phone(visit, site):
    for path in sorted(site.rglob("*.html")):
        for address in re.findall(r'(?:href|src)="([^"#:]+)["#]', path.read_text()):
            assert (path.parent / address).is_file(), (path.name, address)
        if path.parent.name != "facts":
            page = visit(path.relative_to(site).as_posix())
            page.set_viewport_size({"width": 360, "height": 640})
            page.evaluate(EVERYTHING_SHOWN)
            assert not page.evaluate(CUT_BADGES), path.name
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path.name


def test_a_planted_error_is_false_and_follows_the_seed(run):
    def planted(seed):
        outline = Outline(replace(run, derivations=run.derivations[:1], options=replace(run.options, seed=seed)))
        (exercise,) = (found for found in exercises(outline, Execution())["demo.squares"] if found.kind == "error")
        return exercise.displays[0].lines[exercise.correct].step

    assert planted(0) == planted(0)
    assert len({planted(seed).claim for seed in range(3)}) > 1
    assert run_steps([planted(0)])[0].verdict == "refuted"


def test_no_question_prints_the_line_that_another_alters():
    x, y = sb.reals("x y")
    theorem = sb.Theorem("t", given=[x > 0, y > 0], claim=sb.log(1 + x) + 1 <= sb.exp(x) + y)
    chain = theorem.chain(sb.log(1 + x) + 1).le(x + 1).le(sb.exp(x), by="exp_tangent")
    chain.le(sb.exp(x) + y)
    checked, kinds = sb.check(theorem), set()
    for seed in range(4):
        *rules, error = exercises(Outline(replace(checked, options=replace(checked.options, seed=seed))), Execution())[
            "t"
        ]
        original = theorem.derivation().steps[error.correct].claim.args[1]
        assert not [rule for rule in rules if original in rule.displays[0].lines[0].step.claim.args]
        assert "(x)" not in error.answer[0] and "x +" not in error.answer[0]  # formulas are typeset, never quoted
        kinds |= {each.kind for each in (*rules, error)}
    assert kinds == {"rule", "error"}


def test_wrong_choices_are_about_the_same_things_and_are_no_fair_answer():
    result = sb.prove("Pr(X >= t) <= E[X]/t", ["random(X)", "X >= 0", "t > 0"])
    facts = catalogue.facts()
    for seed in range(3):
        titles = wrong_choices(facts["markov"], result, [], 3, Random(seed))
        assert len(set(titles)) == 3 and not {facts["markov"].title, facts["chernoff"].title} & set(titles)
        for title in titles:
            claims = [
                term for fact in facts.values() if fact.title.startswith(title) for term in (fact.claim, *fact.given)
            ]
            assert any(part.op in ("E", "Pr") for claim in claims for part in claim.subterms()), title


def test_an_optimised_proof_has_its_page_and_a_facts_idea_follows_its_letters(tmp_path):
    reports.write_report(sb.check("classics.chernoff"), "html", tmp_path)
    page = (tmp_path / "results/classics.chernoff.html").read_text()
    assert page.count(">counterexample<") == 2
    idea = re.search("<dt>Idea</dt><dd>The values above (.*?)</dd>", page)[1]
    assert set(re.findall('title="(.*?)"', idea)) == {"u"}  # Markov's own t is taken
