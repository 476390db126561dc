"""`./run`, with a stand-in for Python that installs nothing."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PYTHON = """#!/bin/sh
case "$*" in
    *"-m venv"*) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && cp "$0" "$4/bin/symbolic-bounds" ;;
    *"-m pip"*) echo "Collecting one"; echo "WARNING: noise" >&2; echo "Collecting two"; exit "$PIP_STATUS" ;;
    check*) echo "ran $*" ;;
esac
"""


@pytest.fixture
def run_script(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "run", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    python = tmp_path / "python"
    python.write_text(PYTHON)
    python.chmod(0o755)

    def ran(pip_status):
        environment = os.environ | {"PYTHON": str(python), "PIP_STATUS": str(pip_status)}
        done = subprocess.run([tmp_path / "run", "check", "a"], env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout, done.stderr

    return ran


def test_setting_up_takes_one_line_and_happens_once(run_script, tmp_path):
    assert run_script(0) == (0, "ran check a\n", f"Setting up {tmp_path}/.venv .. done\n")
    assert run_script(0) == (0, "ran check a\n", "")


def test_a_failed_setup_shows_what_pip_said_and_is_tried_again(run_script):
    status, out, err = run_script(1)
    assert (status, out) == (2, "")
    assert "failed" in err and "WARNING: noise" in err
    assert "done" in run_script(0)[2]
