"""Rules about the project as a whole."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import framehound
from framehound.cli import app

ROOT = Path(__file__).parents[1]
# A package imports only from itself and from rows below its own.
ROWS = [
    {"__main__", "__init__"},
    {"cli"},
    {"web", "demo"},
    {"library"},
    {"export", "evaluation"},
    {"search", "matching"},
    {"indexing"},
    {"analysis", "store"},
    {"structure"},
    {"descriptors", "neighbors", "media"},
    {"pixels"},
    {"records", "kernels"},
]
HEAVY = {"av", "cv2", "fastapi", "matplotlib", "numba", "numpy", "PIL", "scipy", "skimage", "torch"}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("framehound."):
            yield node.module.split(".")[1]


def test_imports_point_down():
    row_of = {package: number for number, row in enumerate(ROWS) for package in row}
    source = ROOT / "src/framehound"
    upward = [
        f"{path.relative_to(source)} imports {imported}"
        for path in source.rglob("*.py")
        for imported in imported_packages(path)
        if (own := path.relative_to(source).with_suffix("").parts[0]) != imported
        and row_of[imported] <= row_of[own]
    ]
    assert upward == []


@pytest.mark.parametrize("argument", ["--help", "status"])
def test_quick_commands_load_no_heavy_library(argument):
    command = [sys.executable, "-X", "importtime", "-m", "framehound", argument]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "typer" in loaded
    assert not loaded & HEAVY


def every_command(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from every_command(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def test_every_command_and_option_is_documented():
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    missing = [
        f"{name}: {text}"
        for name, command in every_command(typer.main.get_command(app))
        for text in [
            f"framehound {name}",
            *(option.opts[0] for option in command.params if option.opts[0][0] == "-"),
        ]
        if text not in docs
    ]
    assert missing == []


def test_every_public_name_can_be_imported():
    assert all(getattr(framehound, name) is not None for name in framehound.__all__)


def test_the_demo_finds_its_still_and_traces_its_trailer(run):
    outcome = run("demo", "--no-serve")
    assert outcome.status == 0
    assert "01:00:03:12" in outcome.out
    assert "dissolve" in outcome.out
    assert outcome.out.split("trace trailer.mp4")[1].count("film.mp4") == 3
