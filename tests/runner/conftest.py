import json
from typing import NamedTuple

import pytest

from symbolic_bounds.cli.app import invoke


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
