import json
import os
import socket
import subprocess
import sys
import time
import webbrowser
from queue import SimpleQueue
from urllib.request import ProxyHandler, build_opener

import make
import pytest
from web.kit import png

from framehound.web.indexer import Indexer


def fetch(address, path, body=None):
    with build_opener(ProxyHandler({})).open(address.replace("/?", f"{path}?"), body) as reply:
        return json.load(reply)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that asks to stop")
def test_serve_prints_its_address_indexes_and_leaves_nothing_behind(tmp_path):
    photo = make.write_picture(tmp_path / "photos" / "one.png", make.picture(1))
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-m", "framehound", "serve", photo, "--port", "0", "--no-browser"]
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            while fetch(address, "/api/activity")["indexing"]["running"]:
                time.sleep(0.05)
            assert fetch(address, "/api/status")["pictures"] == 1
            fetch(address, "/api/uploads", png(make.picture(2)))
            assert list(temporary.rglob("upload*"))
        finally:
            server.terminate()
    assert server.returncode == 0 and not list(temporary.iterdir())


def test_serve_without_a_path_opens_the_browser_on_a_working_address(run, monkeypatch):
    opened, seen = SimpleQueue(), []

    def look_and_stop(*arguments):
        address = opened.get(timeout=60)
        seen.extend([address, fetch(address, "/api/status")["videos"]])
        raise KeyboardInterrupt

    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    monkeypatch.setattr(Indexer, "work", look_and_stop)
    outcome = run("serve", "--port", 0)
    assert (outcome.status, seen) == (0, [outcome.out.strip(), 0])


def test_a_missing_path_and_a_taken_port_are_named(run, tmp_path, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    missing = run("serve", tmp_path / "absent", "--no-browser", "--port", 0)
    assert missing.status == 1 and "no such file or folder" in missing.err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = run("serve", "--no-browser", "--port", port)
    assert refused.status == 1 and f"cannot use port {port}" in refused.err


def test_an_empty_path_is_not_the_current_folder(run):
    assert run("serve", "", "--no-browser").status == 2


@pytest.mark.parametrize("command", ["serve", "search", "groups", "tag add", "tag list"])
def test_the_usage_line_marks_an_argument_once(run, command):
    usage = next(
        line for line in run(*command.split(), "--help").out.splitlines() if "Usage" in line
    )
    assert "[[" not in usage
    assert usage.count("...") <= 1
