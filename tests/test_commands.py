"""What all commands share."""

import os
import subprocess
import sys
from pathlib import Path

import make
import pytest
import typer
from PIL import Image
from test_project import every_command

from framehound.cli import app


def status_into(output, library, encoding="utf-8"):
    """A real process, whose output is buffered as it is for users."""
    command = [sys.executable, "-m", "framehound", "status", "--library", library]
    variables = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONUNBUFFERED": ""}
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, env=variables)


def test_a_letter_outside_the_code_page_is_escaped(tmp_path):
    outcome = status_into(subprocess.PIPE, tmp_path / "夏", "cp1252")
    assert outcome.returncode == 0
    assert rb"\u590f" in outcome.stdout


@pytest.mark.skipif(os.name != "posix", reason="Windows reports another error")
def test_a_closed_pipe_ends_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        outcome = status_into(pipe, tmp_path)
    assert (outcome.returncode, outcome.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_a_plain_error(tmp_path):
    with Path("/dev/full").open("w") as full:
        outcome = status_into(full, tmp_path)
    assert outcome.returncode == 1
    assert outcome.stderr.splitlines() == [b"error: [Errno 28] No space left on device"]


def test_every_command_takes_a_library():
    for name, command in every_command(typer.main.get_command(app)):
        assert ["--library"] in [option.opts for option in command.params], name


@pytest.mark.skipif(os.name != "posix", reason="Windows takes any ~name for a home folder")
def test_a_name_may_start_with_a_tilde(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = make.write_picture(tmp_path / "~draft.png", make.picture(1))
    assert run("index", "~draft.png").status == 0
    assert run("search", "--like", "~draft.png", "--json").lines[0]["path"] == str(picture)


@pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")
def test_a_loop_of_links_is_a_plain_error(run, tmp_path):
    (loop := tmp_path / "loop.mp4").symlink_to("loop.mp4")
    outcome = run("trace", loop)
    assert outcome.status == 1
    assert str(loop) in outcome.err


def test_trace_goes_on_after_a_clip_that_cannot_be_read(run, library, tmp_path):
    frames = make.shot(3, 30, (320, 180))
    library.index(make.write_video(tmp_path / "source.mp4", frames))
    clip = make.write_video(tmp_path / "clip.mp4", frames[5:25])
    outcome = run("trace", tmp_path / "absent.mp4", clip, "--json")
    assert (outcome.status, [line["query"] for line in outcome.lines]) == (0, [str(clip)])
    assert "absent.mp4" in outcome.err


def test_a_misspelled_scope_is_named(run, tmp_path):
    outcome = run("duplicates", "--in", tmp_path, "--not-in", tmp_path / "proxys")
    assert outcome.status == 0
    assert outcome.err.count("is not there") == outcome.err.count("proxys") == 1


def test_all_tables_count_pages_from_one(run, library, tmp_path):
    first, second = (make.picture(seed, (320, 240)) for seed in (1, 2))
    scan = tmp_path / "scan.tif"
    Image.fromarray(first).save(scan, save_all=True, append_images=[Image.fromarray(second)])
    library.index(scan)
    still = make.write_picture(tmp_path / "still.png", second)
    assert "page 2" in run("search", "--like", still, "--top", 1).out
    assert "page 2" in run("locate", still).out


def test_a_file_without_permission_does_not_stop_the_others(run, tmp_path, monkeypatch):
    stills = [make.write_picture(tmp_path / f"{n}.png", make.picture(n)) for n in (1, 2)]
    stills[0].chmod(0)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # As for anyone but root.
    assert run("index", *stills).status == 0
    outcome = run("locate", *stills, "--in", tmp_path, "--json")
    assert (outcome.status, len(outcome.lines)) == (0, 2)


@pytest.mark.parametrize("command", ["forget", "index", "status --library", "duplicates --in"])
def test_an_empty_path_is_not_the_current_folder(run, library, tmp_path, monkeypatch, command):
    library.index(make.write_picture(tmp_path / "one.png", make.picture(1)))
    monkeypatch.chdir(tmp_path)
    assert run(*command.split(), "").status == 2
    assert library.status().pictures == 1
