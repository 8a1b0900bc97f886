import io
import os
import shutil
import sys

import av
import make
import pytest
from web.kit import FILM, MASTER, SHOTS, names, nearest_frame, png, serving


def test_files_are_listed_by_kind_and_in_pages(client):
    videos = client.get("/files", kind="video").json
    assert (names(videos), videos[0]["shots"]) == (["film.mp4", "master.mov"], len(SHOTS))
    assert client.get("/files", kind="video", top=1, offset=1).json == videos[1:]


def test_details_hold_the_segments_the_times_and_the_subtitles(client, film):
    details = client.get(f"/files/{film}").json
    assert [segment["start_frame"] for segment in details["segments"]] == [0, 30, 70]
    assert details["playback"]["times"] == pytest.approx([n / 25 for n in range(101)])
    assert [note["start"] for note in details["notes"] if note["field"] == "subtitle"] == [1.4]


def test_a_moment_has_three_names(client, master):
    expected = {"frame": 30, "time": 1.2, "timecode": "01:00:01:05"}
    for query in ({"frame": 30}, {"at": "1.2"}, {"at": "01:00:01:05"}):
        assert client.get(f"/files/{master}/moment", **query).json == expected


def test_stills_are_exact_in_any_order(client, film, master):
    for content, frames in ((film, FILM), (master, MASTER), (film, FILM)):
        for number in (47, 48, 46, 0, len(frames) - 1):
            still = client.get(f"/files/{content}/still", frame=number).picture
            assert nearest_frame(still, frames) == number


def test_a_strip_runs_from_a_range_s_first_frame_to_its_last(client, film):
    strip = client.get(f"/files/{film}/strip", start_frame=30, end_frame=70).picture
    assert strip.shape == (180, 12 * 320, 3)
    assert [nearest_frame(part, FILM) for part in (strip[:, :320], strip[:, -320:])] == [30, 69]


def test_only_a_playable_file_is_served_as_it_is(client, film, master, media):
    part = client.call("GET", f"/api/files/{film}/video", headers={"Range": "bytes=10-19"})
    assert (part.status, part.body) == (206, (media / "film.mp4").read_bytes()[10:20])
    assert client.get(f"/files/{master}").json["playback"]["media_type"] is None
    assert client.get(f"/files/{master}/video").status == 400
    assert client.get(f"/files/{client.id_of('red1.png')}/video").status == 400


def test_a_preview_holds_exactly_the_frames_asked_for(client, master):
    preview = client.get(f"/files/{master}/preview", start_frame=35, end_frame=45).body
    with av.open(io.BytesIO(preview)) as container:
        assert container.streams.video[0].codec_context.name == "h264"
        frames = list(container.decode(video=0))
    assert [frame.time for frame in frames] == pytest.approx([n / 25 for n in range(10)])
    shown = [nearest_frame(frame.to_ndarray(format="rgb24"), MASTER) for frame in frames]
    assert shown == list(range(35, 45))


@pytest.mark.parametrize(
    "request_",
    ["still?frame=100", "thumbnail?frame=-1", "moment?at=soon", "strip?start_frame=9&end_frame=9"],
)
def test_a_frame_that_is_not_there_is_refused(client, film, request_):
    assert (
        client.ask("GET", f"/api/files/{film}/{request_}&token={client.server.token}").status == 400
    )


def test_tags_are_added_found_and_removed(client, film):
    [tag] = client.send("POST", f"/files/{film}/tags", {"text": "keeper", "start": 1.5}).json
    assert (tag["text"], tag["start"], tag["end"]) == ("keeper", 1.2, 2.8)
    assert client.get("/keywords").json == ["keeper"]
    assert [hit["start_frame"] for hit in client.get("/search", tag="keeper").json] == [30]
    assert client.send("DELETE", f"/files/{film}/tags", text="keeper", start=1.5).json == []


def test_status_gives_each_problem_its_reason(client):
    [problem] = client.get("/status").json["problems"]
    assert names([problem]) == ["broken.mp4"] and "damaged" in problem["reason"]


def test_offline_changed_and_deleted_files_are_not_served(tmp_path):
    drive, home = tmp_path / "drive", tmp_path / "home"
    paths = [drive / "away.png", home / "changed.png", home / "deleted.png"]
    for seed, path in enumerate(paths):
        make.write_picture(path, make.picture(seed))
    with serving(tmp_path / "library", [drive, home]) as client:
        client.wait_for_indexing()
        away, changed, deleted = (client.id_of(path.name) for path in paths)
        shutil.rmtree(drive)
        paths[2].unlink()
        client.send("POST", "/index")
        assert client.wait_for_indexing()["runs"] == 2
        paths[1].write_bytes(png(make.picture(7)))

        assert names(client.get("/files", only_offline=True).json) == ["away.png"]
        assert client.get(f"/files/{away}/thumbnail").picture.shape == (90, 160, 3)
        assert "offline" in client.get(f"/files/{away}/still").json["detail"]
        assert "has changed" in client.get(f"/files/{changed}/still").json["detail"]
        assert client.get(f"/files/{deleted}/thumbnail").status == 404


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_name_that_is_not_unicode_is_listed_and_shown(tmp_path):
    name = os.fsdecode(b"caf\xe9.png")
    make.write_picture(tmp_path / "old" / name, make.picture(1))
    with serving(tmp_path / "library", [tmp_path / "old"]) as client:
        client.wait_for_indexing()
        content = client.id_of(name)
        assert names(client.get("/search", like=content).json) == [name]
        assert client.get(f"/files/{content}/still").status == 200
        assert names([client.send("POST", "/basket", {"content": content}).json]) == [name]


def test_every_route_is_described_and_documented(client, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "web.md").read_text("utf-8")
    for path, operations in client.get("/openapi.json").json["paths"].items():
        for method, operation in operations.items():
            assert operation["description"] and f"`{method.upper()} {path}`" in manual
