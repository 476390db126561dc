"""What only a real process shows: signals, terminals, watching, completion and the pytest plugin."""

import contextlib
import os
import pty
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import pytest

from symbolic_bounds.cli.watch import _changes

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "symbolic_bounds"]
SCRIPTED = [
    sys.executable,
    "-c",
    f"import sys; sys.path.append({str(ROOT)!r});"
    "from symbolic_bounds import cli; from symbolic_bounds.checking.running import runner;"
    "runner.judge_steps.__defaults__ = ('tests.runner.scripted:judge',); cli.main()",
]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextlib.contextmanager
def started(command, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    with subprocess.Popen(command, text=True, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process_behind(number):
    Path("c.jsonl").write_text('{"id": "announce:1", "claim": "1 < 2"}\n{"id": "announce:2", "claim": "1 < 2"}')
    with started([*SCRIPTED, "check", "c.jsonl", "--jobs", "2", "--timeout", "500"]) as process:
        while len(list(Path().glob("worker-*"))) < 2 and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        assert process.wait(120) == 130
        assert "Traceback" not in process.stderr.read()
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)


def test_watch_checks_again_only_what_changed():
    kept = '{"id": "kept", "claim": "1 < 2"}\n'
    Path("c.jsonl").write_text(kept + '{"id": "edited", "claim": "1 < 3"}')
    with started([*SCRIPTED, "check", "c.jsonl", "--watch", "--json"]) as process:
        assert "Watching" in process.stderr.readline()
        Path("draft").write_text(kept + '{"id": "edited", "claim": "1 < 40"}')
        Path("draft").replace("c.jsonl")
        assert any("Watching" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        lines = process.stdout.read().splitlines()
    assert ["true" in line for line in lines if '"cached"' in line] == [False, False, True, False]


def test_watch_notices_what_bears_on_a_target_even_during_a_check():
    for folder in ("paper/parts", "paper/.git", "elsewhere"):
        Path(folder).mkdir(parents=True)
    Path("elsewhere/main.tex").touch()
    Path("paper/main.tex").symlink_to(Path("elsewhere/main.tex").resolve())
    changes = _changes(["paper/main.tex"])
    next(changes)
    bearing = ["paper/parts/proof.tex", "elsewhere/main.tex", "pyproject.toml"]
    for name in ["paper/main.log", "paper/.git/a.tex", "paper/.#main.tex", "other.tex", *bearing]:
        Path(name).write_text("x")
    Path("paper/new").mkdir()
    seen = {os.path.relpath(path) for batch in islice(changes, 5) for _, path in batch}
    assert seen == {*bearing, "paper/new"}


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_otherwise(no_color, monkeypatch):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as output:
        subprocess.run([*SCRIPTED, "prove", "1 < 2"], stdout=output, check=True)
        assert (b"\x1b[" in shown.read(4096)) == (not no_color)


def test_version_and_completion():
    assert (
        subprocess.check_output([*COMMAND, "--version"], text=True) == f"symbolic-bounds {version('symbolic-bounds')}\n"
    )
    Path("paper.tex").touch()
    asking = {"_SYMBOLIC_BOUNDS_COMPLETE": "complete_bash", "COMP_WORDS": "symbolic-bounds check pa", "COMP_CWORD": "2"}
    assert subprocess.check_output(COMMAND, env={**os.environ, **asking}, text=True).split() == ["paper.tex"]


def test_starting_loads_nothing_heavy():
    script = (
        "import sys, symbolic_bounds.checking.running.runner, symbolic_bounds.cli.app as a;"
        " a.build(); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"sympy", "numpy", "mpmath", "z3", "flint", "jinja2", "matplotlib", "highspy"}


def test_the_pytest_plugin_is_off_until_asked_and_then_gives_a_test_a_step(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    Path("proof.py").write_text(
        "from symbolic_bounds.language.theorems import Theorem\n"
        "from symbolic_bounds.language.notation import real\n"
        "x = real('x')\n"
        "t = Theorem('t', given=[x > 1], claim=x > 0)\n"
        "t.have(x > 2, id='slip')\n"
        "t.have(x >= 1, id='fine')\n"
    )
    Path("paper.tex").write_text("\\documentclass{article}\n\\begin{document}\n\\[ 1 + 1 = 2 \\]\n\\end{document}\n")
    command = [sys.executable, "-m", "pytest", "-p", "symbolic_bounds.pytest_plugin", "-q"]
    assert subprocess.run(command, capture_output=True).returncode == pytest.ExitCode.NO_TESTS_COLLECTED
    output = subprocess.run([*command, "--symbolic-bounds"], capture_output=True, text=True).stdout
    assert "proof.py:5:1: refuted: slip\n  read as   x > 2" in output
    assert "2 failed, 2 passed" in output
