"""`search`, `locate` and `trace` hand their results to the same writers."""

import csv

import make
import opentimelineio as otio
import pytest
from export.kit import NTSC


@pytest.fixture
def ask(run, film):
    def ask(*arguments):
        outcome = run(*arguments, "--json", "--library", film.library.folder)
        assert outcome.status == 0, outcome.err
        return outcome.lines

    return ask


def test_search_writes_the_hits_that_it_prints(ask, film, tmp_path):
    hits = ask("search", "--like", film.photo, "--format", "csv", "--output", tmp_path / "hits")
    with (tmp_path / "hits").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["path"], row["start_frame"]) for row in csv.DictReader(file)]
    assert len(rows) > 1
    assert rows == [(hit["path"], str(hit["start_frame"]).replace("None", "")) for hit in hits]


def test_locate_writes_the_frame_or_its_shot(ask, film, tmp_path):
    still = make.write_picture(tmp_path / "still.png", film.frames[50])
    [answer] = ask("locate", still, "--output", tmp_path / "frame.edl")
    *_, source_in, _, _, record_out = (tmp_path / "frame.edl").read_text().splitlines()[3].split()
    assert (source_in, record_out) == (answer["matches"][0]["timecode"], "01:00:00;01")
    ask("locate", still, "--output", tmp_path / "shot.edl", "--whole-shots")
    assert "00:00:59;10 00:01:00;27" in (tmp_path / "shot.edl").read_text()


def test_a_query_is_not_overwritten(run, film, tmp_path):
    still = make.write_picture(tmp_path / "still.png", film.frames[50])
    for query in (["locate", still], ["locate", tmp_path], ["search", "--like", still]):
        outcome = run(*query, "--output", still, "--force", "--library", film.library.folder)
        assert (outcome.status, "never overwritten" in outcome.err) == (1, True)


def test_trace_writes_a_timeline_that_rebuilds_the_edit(ask, film, tmp_path):
    frames = film.frames[45:80] + make.shot(99, 30) + film.frames[2:37]
    edit = make.write_video(tmp_path / "edit.mp4", frames, rate=NTSC)
    stretches = ask("trace", edit, "--output", tmp_path / "conform.otio")
    first, gap, second = otio.adapters.read_from_file(str(tmp_path / "conform.otio")).tracks[0]
    assert isinstance(gap, otio.schema.Gap)
    assert [item.duration().value for item in (first, gap, second)] == [35, 30, 35]
    starts = [clip.source_range.start_time.value for clip in (first, second)]
    assert starts == [58 * 30 + stretch["start_frame"] for stretch in stretches]
