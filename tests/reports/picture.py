"""Takes the README's picture: `python -m tests.reports.picture`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import symbolic_bounds as sb
from symbolic_bounds import reports

ROOT = Path(__file__).parents[2]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (index,) = reports.write_report(sb.check(ROOT / "examples/note.tex"), "html", folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 880}, device_scale_factor=1.5)
        page.goto(index.as_uri())
        page.locator(".mark.flagged").first.click()
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=ROOT / "docs/images/marked-page.png")
