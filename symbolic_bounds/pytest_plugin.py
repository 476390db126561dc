"""Collects derivations, LaTeX documents and claims files as tests, one for each step.

It does nothing until `--symbolic-bounds` is passed or `symbolic_bounds = true` is set.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .checking.results import Result


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "check derivations, LaTeX documents and claims files, one test a step"
    group = parser.getgroup("symbolic-bounds")
    group.addoption("--symbolic-bounds", action="store_true", help=about)
    group.addoption("--symbolic-bounds-strict", action="store_true", help="the same, failing all that is not proved")
    parser.addini("symbolic_bounds", about, type="bool", default=False)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    """Ours replaces the other collectors, or a derivation named on the command line would be imported as a test."""
    others = yield
    config = parent.config
    if not (config.option.symbolic_bounds or config.option.symbolic_bounds_strict or config.getini("symbolic_bounds")):
        return others
    from .checking.running.targets import is_checkable

    named = parent.session.isinitpath(file_path) and file_path.suffix in (".tex", ".jsonl")
    is_test = any(map(file_path.match, config.getini("python_files")))
    if named or (is_checkable(file_path) and not is_test):
        return [StepsFile.from_parent(parent, path=file_path)]
    return others


class StepsFile(pytest.File):
    """A file is checked as it is collected: its steps run in parallel, and a paper's are known only then."""

    def collect(self) -> Iterator[StepItem]:
        from .checking.running.runner import check
        from .checking.running.settings import read_settings
        from .checking.running.targets import NoTheorems
        from .language.errors import InputError

        try:
            settings = read_settings(self.config.rootpath)
            run = check(self.path, settings.options, **settings.execution)
        except NoTheorems:
            return
        except InputError as error:
            raise self.CollectError(str(error)) from None
        strict = settings.strict or self.config.option.symbolic_bounds_strict
        seen: Counter[str] = Counter()
        for result in run.results:
            seen[result.id] += 1
            name = result.id if seen[result.id] == 1 else f"{result.id}[{seen[result.id]}]"
            yield StepItem.from_parent(self, name=name, result=result, strict=strict)


class StepItem(pytest.Item):
    def __init__(self, *, result: Result, strict: bool, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.result, self.strict = result, strict
        self.user_properties.append(("verdict", result.verdict.value))

    def runtest(self) -> None:
        from .checking.outcome import declared_erratum, passes
        from .cli.diagnostics import diagnostic

        if not passes(self.result, self.strict):
            pytest.fail(diagnostic(self.result), pytrace=False)
        if self.result.verdict == "unknown" and not declared_erratum(self.result):
            pytest.skip(f"unknown: {self.result.message}")  # nothing was found out, so it must not show as a pass

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.result.place.line - 1, 0), self.name
