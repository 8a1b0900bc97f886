"""Every request here goes to the test's own server, whatever its headers claim."""

import re
from pathlib import Path
from urllib.parse import quote

import make
import pytest
from web.kit import png

import framehound.web
from framehound.web import scratch
from framehound.web.routes.uploads import MOST_UPLOAD_BYTES
from framehound.web.server import Server


def every_route(client):
    routes = client.get("/openapi.json").json["paths"]
    targets = [
        (method.upper(), re.sub(r"{\w+}", "1", path)) for path in routes for method in routes[path]
    ]
    assert len(targets) > 25
    return [*targets, ("GET", "/"), ("GET", "/js/main.js"), ("GET", "/api/openapi.json")]


def test_it_listens_on_loopback_alone_with_a_new_token_each_time(client, library):
    with Server(library, port=0) as other:
        assert other._socket.getsockname()[0] == "127.0.0.1"
        assert other.address == f"http://127.0.0.1:{other.port}/?token={other.token}"
        assert len(other.token) >= 32
        assert client.ask("GET", f"/?token={other.token}").status == 401


def test_every_route_needs_the_token(client):
    assert {client.ask(*route).status for route in every_route(client)} == {401}


@pytest.mark.parametrize("wrong", ["", "wrong", "é"])
def test_a_wrong_token_is_refused_and_gets_no_cookie(client, wrong):
    replies = [
        client.ask("GET", f"/api/status?token={quote(wrong)}"),
        client.ask("GET", "/api/status", headers={"Authorization": f"Bearer {wrong}"}),
        client.ask("GET", "/", headers={"Cookie": f"framehound-{client.server.port}={wrong}"}),
    ]
    assert [(reply.status, reply.headers["Set-Cookie"]) for reply in replies] == [(401, None)] * 3


def test_the_token_in_the_address_becomes_a_cookie(client):
    cookie = client.ask("GET", f"/?token={client.server.token}").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert client.ask("GET", "/api/status", headers={"Cookie": cookie.split(";")[0]}).status == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:{port}", 200),
        ("rebound.example:{port}", 403),
        ("localhost.example:{port}", 403),
        ("127.0.0.1", 403),
        ("", 403),
    ],
)
def test_other_host_names_are_refused_even_with_the_token(client, host, status):
    headers = {"Host": host.format(port=client.server.port)}
    assert client.call("GET", "/api/status", headers=headers).status == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_origins_are_refused_even_with_the_token(client, headers):
    replies = [client.call(*route, headers=headers) for route in every_route(client)]
    assert {reply.status for reply in replies} == {403}
    assert not any("Access-Control-Allow-Origin" in reply.headers for reply in replies)


def test_another_site_may_link_to_the_app_but_not_to_its_api(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.call("GET", "/", headers=link).status == 200
    assert client.call("GET", "/api/status", headers=link).status == 403
    assert client.call("GET", "/api/status", headers={"Origin": client.origin}).status == 200


@pytest.mark.parametrize("part", ["", "/still", "/video", "/thumbnail", "/tags"])
def test_a_path_is_no_id(client, media, part):
    indexed = str(media / "film.mp4")
    for name in (indexed, quote(indexed, safe=""), "film.mp4", "..%2Ffilm.mp4"):
        assert client.get(f"/files/{quote(name, safe='%/')}{part}").status == 404


def test_a_path_is_no_example_and_no_scope(client, tmp_path):
    outside = make.write_picture(tmp_path / "private.png", make.picture(9))
    assert client.get("/search", like=outside).status == 400
    assert client.get("/search", unlike=outside).status == 400
    assert client.get("/search", sketch=outside).status == 400
    assert client.get("/search", file=outside).status == 404
    assert client.get("/search", folder=tmp_path).status == 400
    assert client.send("POST", "/basket", {"content": str(outside)}).status == 404


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/js/..%2f..%2fapp.py"])
def test_the_page_s_files_lead_nowhere_else(client, path):
    assert client.call("GET", path).status == 404


def test_an_upload_s_name_is_never_a_path(client, tmp_path):
    name = str(tmp_path / "planted.png")
    assert client.send("POST", "/uploads", png(make.picture(1)), name=name).json["name"] == name
    assert not list(tmp_path.iterdir())


def test_an_upload_over_the_stated_limit_is_refused_unread(client):
    assert client.get("/activity").json["upload_limit"] == MOST_UPLOAD_BYTES == 10**9
    claim = {"Content-Length": str(MOST_UPLOAD_BYTES + 1)}
    assert client.call("POST", "/api/uploads", b"", claim).status == 413


def test_only_uploads_may_be_large(client):
    padded = png(make.picture(1)) + bytes(2**21)
    assert client.send("POST", "/uploads", padded).status == 201
    claim = {"Content-Length": str(len(padded)), "Content-Type": "application/json"}
    assert client.call("POST", "/api/basket", b"", claim).status == 413


def test_the_oldest_uploads_make_room(client, monkeypatch):
    picture = png(make.picture(1))
    monkeypatch.setattr(scratch, "MOST_KEPT_BYTES", 2 * len(picture))
    uploads = [client.send("POST", "/uploads", picture).json["id"] for _ in range(3)]
    assert [client.get(f"/uploads/{upload}").status for upload in uploads] == [404, 200, 200]


def test_the_page_may_load_nothing_from_elsewhere_and_parses_no_markup(client):
    policy = client.call("GET", "/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "require-trusted-types-for 'script'" in policy
    files = [f for f in (Path(framehound.web.__file__).parent / "static").rglob("*") if f.is_file()]
    text = "".join(file.read_text("utf-8") for file in files)
    assert set(re.findall(r"https?://[^\s\"']+", text)) == {"http://www.w3.org/2000/svg"}
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", text)
    assert client.call("GET", "/docs").status == client.call("GET", "/redoc").status == 404
