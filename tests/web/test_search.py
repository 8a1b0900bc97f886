import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import make
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from web.kit import EDIT, cropped, names, serving

from framehound import Library, Progress
from framehound.indexing import run, words
from framehound.web.indexer import Indexer
from framehound.web.queries import sketch_of


def test_words_find_the_moment_of_a_subtitle(client):
    [hit] = client.get("/search", q="walrus").json
    assert (names([hit]), hit["start_frame"]) == (["film.mp4"], 35)


def test_colors_sketches_and_examples_find_the_blue_pictures(client):
    example = {"like": client.id_of("blue0.png"), "by": "color=2", "kind": "picture"}
    for query in ({"color": "#2032c8 80%"}, {"sketch": "64.2032c8-64"}, example):
        found = names(client.get("/search", top=4, **query).json)
        assert sorted(found) == [f"blue{number}.png" for number in range(4)]


def test_a_frame_or_a_region_of_it_is_an_example(client, film):
    for example in (f"{film}@33", f"{film}@33~0.2,0.2,0.8,0.8"):
        best = client.get("/search", like=example).json[0]
        assert (best["content"], best["start_frame"]) == (film, 30)


def test_pages_join_without_gaps(client, film):
    whole = client.get("/search", like=film, top=500).json
    pages = [client.get("/search", like=film, top=4, offset=at).json for at in range(0, 24, 4)]
    assert [hit["segment"] for page in pages for hit in page] == [hit["segment"] for hit in whole]
    assert len(whole) > 8 and pages[-1] == []


def test_a_file_or_a_folder_narrows_the_search(client, film, media):
    assert set(names(client.get("/search", file=film).json)) == {"film.mp4"}
    assert len(client.get("/search", folder=media / "photos").json) == 8


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ({}, 400, "nothing to search for"),
        ({"like": "0123"}, 404, "no file with the id"),
        ({"like": "tmp-0123"}, 404, "no longer here"),
        ({"sketch": "5.ff0000"}, 400, "16 x 8"),
        ({"color": "blurple"}, 400, "blurple"),
        ({"after": "soon"}, 400, "not a date"),
        ({"q": "a", "top": 0}, 400, "top"),
    ],
)
def test_a_wrong_query_is_told_why(client, query, status, cause):
    reply = client.get("/search", **query)
    assert reply.status == status and cause in reply.json["detail"]


@given(st.lists(st.none() | st.binary(min_size=3, max_size=3), min_size=8, max_size=8))
def test_a_sketch_s_runs_fill_its_rows(colors):
    cells = sketch_of("-".join(f"16.{color.hex()}" if color else "16" for color in colors))
    expected = [[[*color, 255] if color else [0] * 4] * 16 for color in colors]
    assert np.array_equal(cells, expected)


def test_an_uploaded_still_is_located(client, film):
    upload = client.send("POST", "/uploads", cropped(47), name="grab.png").json
    answer = client.get(f"/uploads/{upload['id']}/locate").json
    assert (upload["kind"], answer["query"], answer["found"]) == ("picture", "grab.png", True)
    assert (answer["matches"][0]["content"], answer["matches"][0]["frame"]) == (film, 47)
    assert client.get("/search", like=upload["id"]).json[0]["content"] == film


def test_an_uploaded_clip_is_traced(client, film, master, tmp_path):
    clip = make.write_video(tmp_path / "edit.mp4", EDIT)
    upload = client.send("POST", "/uploads", clip.read_bytes(), name=clip.name).json
    stretches = client.get(f"/uploads/{upload['id']}/trace").json
    assert [stretch["content"] for stretch in stretches] == [master, film]


@pytest.mark.parametrize("body", [b"", b"only words", cropped(0)[:200]], ids=len)
def test_an_upload_that_is_no_picture_is_refused_by_its_own_name(client, body):
    reply = client.send("POST", "/uploads", body, name="notes.png")
    assert reply.status == 422 and reply.json["detail"].startswith("cannot read notes.png: ")


def test_groups_and_duplicates(client):
    groups = client.get("/groups").json
    members = [client.get(f"/groups/{group['id']}/items").json for group in groups]
    assert [len(hits) for hits in members] == [group["size"] for group in groups] != []
    copies = [sorted(names(group["items"])) for group in client.get("/duplicates").json]
    assert ["red0.png", "twin.png"] in copies


def test_a_long_request_reports_progress_and_ends_when_its_client_leaves(client, monkeypatch):
    def endless(self, *, within, on_progress):
        for done in range(6000):
            on_progress(Progress("Comparing", done, 6000))
            time.sleep(0.01)
        finished.append(True)
        return []

    def wait_for_jobs(count):
        while len(jobs := client.get("/activity").json["jobs"]) != count:
            time.sleep(0.01)
        return jobs

    finished = []
    monkeypatch.setattr(Library, "duplicates", endless)
    with closing(HTTPConnection("127.0.0.1", client.server.port)) as connection:
        connection.request("GET", f"/api/duplicates?token={client.server.token}")
        [job] = wait_for_jobs(1)
    wait_for_jobs(0)
    assert (job["operation"], job["progress"]["total"], finished) == ("duplicates", 6000, [])


def test_twenty_clients_search_while_indexing_runs(media, tmp_path):
    def search(number):
        queries = [
            {"color": "red 50%"},
            {"q": "film"},
            {"sketch": "64.2032c8-64"},
            {"kind": "shot"},
        ]
        statuses = []
        for _ in range(25):
            was_indexing = client.server.indexer.state.running
            statuses.append((was_indexing, client.get("/search", **queries[number % 4]).status))
            if not was_indexing:
                break
            time.sleep(0.2)
        return statuses

    with serving(tmp_path, [media]) as client, ThreadPoolExecutor(20) as clients:
        statuses = {status for each in clients.map(search, range(20)) for status in each}
        assert client.wait_for_indexing()["error"] is None
    assert (True, 200) in statuses and statuses <= {(True, 200), (False, 200)}


def test_names_and_sidecars_are_found_before_the_run_ends(library, media, monkeypatch):
    monkeypatch.setattr(words, "_REST", 0)
    monkeypatch.setattr(run, "refresh_words", lambda *_: None)  # The run's own last step.
    stopping = threading.Event()
    Indexer(library, stopping).work([media / "film.mp4"], 1, lambda outcome: stopping.set())
    assert [hit.path for hit in library.search("film walrus")] == [str(media / "film.mp4")]
