import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from framehound import Library
from framehound.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def default_library(tmp_path_factory, monkeypatch):
    """No test touches the user's own library."""
    folder = tmp_path_factory.mktemp("library")
    monkeypatch.setenv("FRAMEHOUND_LIBRARY", str(folder))
    return folder


@pytest.fixture
def library(default_library):
    """An empty library: the one that `run` uses too."""
    with Library(default_library) as opened:
        yield opened


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the `framehound` command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["framehound", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        return Outcome(ending.value.code, *capsys.readouterr())

    return run
