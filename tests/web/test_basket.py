import csv
import io
import shutil
import zipfile

import av
import make
import pytest
from web.kit import FILM, names, nearest_frame

from framehound import Library


def add(client, content, **more):
    return client.send("POST", "/basket", {"content": content, **more}).json


def frames_of(items):
    return [(item["start_frame"], item["end_frame"]) for item in items]


def export(client, **order):
    return client.get(f"/exports/{client.send('POST', '/exports', order).json['id']}").body


def test_a_file_a_shot_a_range_and_a_picture_are_collected_once_each(client, film):
    for _ in range(2):
        add(client, film), add(client, film, start=1.5), add(client, film, start=0.2, end=4)
        add(client, client.id_of("red1.png"))
    assert frames_of(client.get("/basket").json) == [(0, 100), (30, 70), (5, 100), (None, None)]


def test_points_move_by_time_or_timecode_and_stay_in_order(client, master):
    item = f"/basket/{add(client, master, start=0)['id']}"
    assert frames_of(client.send("PATCH", item, {"start": "01:00:00:10"}).json) == [(10, 40)]
    assert frames_of(client.send("PATCH", item, {"end": 2.8}).json) == [(10, 70)]
    for wrong in ({"end": 0.2}, {"start": "02:00:00:00"}, {"start": "soon"}, {"start": -1}):
        assert client.send("PATCH", item, wrong).status == 400
    assert frames_of(client.get("/basket").json) == [(10, 70)]


def test_items_are_moved_and_removed(client, film):
    first, _, last = (add(client, film, start=start)["id"] for start in (0, 2, 3))
    client.send("PATCH", f"/basket/{last}", {"position": 0})
    client.send("DELETE", f"/basket/{first}")
    assert frames_of(client.get("/basket").json) == [(70, 100), (30, 70)]
    assert client.send("PATCH", f"/basket/{first}", {"position": 0}).status == 404
    assert client.send("DELETE", f"/basket/{10**30}").status == 204


@pytest.mark.parametrize(
    ("format", "expected"),
    [("edl", "01:00:01:15 01:00:02:20"), ("otio", "master.mov"), ("fcpxml", "<fcpxml")],
)
def test_the_basket_is_exported_as_an_edit_list(client, master, format, expected):
    add(client, master, start=2)
    assert expected in export(client, format=format).decode()


def test_handles_widen_an_exported_table(client, film):
    add(client, film, start=1.5)
    [row] = csv.DictReader(io.StringIO(export(client, format="csv", handles=3).decode("utf-8-sig")))
    assert (row["start_frame"], row["end_frame"]) == ("27", "73")


def test_clips_come_as_a_zip_file_of_the_very_frames(client, film):
    add(client, film, start=1.4, end=1.6)
    archive = zipfile.ZipFile(io.BytesIO(export(client, format="clips")))
    [name] = archive.namelist()
    with av.open(io.BytesIO(archive.read(name))) as clip:
        frames = [frame.to_ndarray(format="rgb24") for frame in clip.decode(video=0)]
    assert [nearest_frame(frame, FILM) for frame in frames] == [35, 36, 37, 38, 39]


def test_an_empty_basket_is_not_exported(client):
    assert (
        client.send("POST", "/exports", {"format": "edl"}).json["detail"] == "the basket is empty"
    )


def test_the_basket_outlives_a_restart_a_move_and_an_edit_but_not_forgetting(tmp_path):
    folder = tmp_path / "videos"
    video = make.write_video(folder / "take.mp4", make.shot(1, 30))
    with Library(tmp_path / "library") as library:
        library.index(folder, jobs=1)
        library.add_to_basket(next(library.files()).content, 0.2, 1.0)

    def after_indexing():
        with Library(tmp_path / "library") as library:
            library.index(jobs=1)
            items = [vars(item) for item in library.basket()]
        return names(items), frames_of(items)

    moved = shutil.move(video, folder / "moved.mp4")
    assert after_indexing() == (["moved.mp4"], [(5, 25)])
    make.write_video(moved, make.shot(1, 20))
    assert after_indexing() == (["moved.mp4"], [(5, 20)])
    with Library(tmp_path / "library") as library:
        library.forget(folder)
        assert library.basket() == []
