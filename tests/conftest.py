import fcntl
import json
import os
import shutil
from typing import NamedTuple

import pytest

import symbolic_bounds as sb
from symbolic_bounds.cli.app import invoke

TEX = (("pdflatex",), ("pdftotext",))
CHROMIUM = (("chromium", "chromium-browser", "google-chrome"),)
_LEFT_OUT = pytest.StashKey[set[str]]()


def programs_for(item):
    """What a test runs that pip cannot install, each with its other names."""
    if item.path.name == "test_against_pdflatex.py":
        return TEX
    if item.path.parent.name != "reports":
        return ()
    uses_tex = item.path.name == "test_documents.py" or not {"paper", "overfull"}.isdisjoint(item.fixturenames)
    return TEX * uses_tex + CHROMIUM * ("browser" in item.fixturenames)


def pytest_collection_modifyitems(config, items):
    """With only Python, the tests that typeset or browse are left out. Under CI they never are."""
    if os.environ.get("CI"):
        return
    absent = {names for names in TEX + CHROMIUM if not any(map(shutil.which, names))}
    left_out = [item for item in items if absent.intersection(programs_for(item))]
    if left_out:
        config.stash[_LEFT_OUT] = {names[0] for names in absent}
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


def pytest_terminal_summary(terminalreporter, config):
    if programs := config.stash.get(_LEFT_OUT, None):
        terminalreporter.write_line(f"Install {', '.join(sorted(programs))} to run the deselected tests.")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Tests start from an empty cache, share it with one another, and leave the user's alone."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYMBOLIC_BOUNDS_CACHE_DIR", str(shared / "results-cache"))
        yield


@pytest.fixture(scope="session")
def bundled_run(private_cache):
    """All the bundled derivations, checked once: a second test process waits, and then finds them in the cache."""
    with open(os.environ["SYMBOLIC_BOUNDS_CACHE_DIR"] + ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return sb.check(timeout=30)  # a slow machine is no reason to fail


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def steps(self):
        return {step["id"]: step for step in json.loads(self.out)["steps"]}


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Runs a command line in this process, which keeps the workers warm, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()
        status = invoke([str(argument) for argument in arguments])
        return Outcome(status, *capfd.readouterr())

    return run
