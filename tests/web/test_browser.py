"""The app in a real headless Chromium, which must be on the PATH."""

import base64
import io
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import make
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from web.kit import EDIT, FILM, MARKUP, MASTER, ODD_NAME, cropped, nearest_frame, serving

pytestmark = pytest.mark.browser

PATIENCE_MS = 120_000  # The first search compiles its kernels.
GIVE_FILE = """([type, name, encoded]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], name));
    const options = { bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files };
    document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
}"""
PIXELS = """(node) => {
    const width = node.naturalWidth ?? node.videoWidth;
    const height = node.naturalHeight ?? node.videoHeight;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(node, 0, 0);
    return canvas.toDataURL().split(",")[1];
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need Chromium on the PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser, client):
    """The app's start page. It must raise no error, and ask nothing of any other server."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, errors, asked = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("dialog", lambda dialog: (errors.append("a script ran"), dialog.dismiss()))
        page.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        page.goto(client.server.address)
        expect(page.locator(".card").first).to_be_visible()
        yield page
    assert errors == []
    assert all(url.startswith(f"{client.origin}/") for url in asked)


def give(page, how, name, data):
    page.evaluate(GIVE_FILE, [how, name, base64.b64encode(data).decode()])


def visit(page, address):
    page.evaluate("(address) => { location.hash = address }", address)


def card(page, name):
    return page.locator(".card", has_text=name).first


def expect_first_cards(page, *patterns):
    for place, pattern in enumerate(patterns):
        expect(page.locator(".card .name").nth(place)).to_have_text(re.compile(pattern))


def frame_in(node, frames):
    picture = Image.open(io.BytesIO(base64.b64decode(node.evaluate(PIXELS))))
    return nearest_frame(np.array(picture.convert("RGB")), frames)


def expect_frame(page, number, frames):
    """Both the counter and the very pixels."""
    expect(page.locator(".frame-number")).to_have_text(f"Frame {number}")
    still = page.locator(f".still[data-frame='{number}']")
    expect(still).to_be_visible()
    assert frame_in(still, frames) == number


def test_a_dropped_cropped_still_opens_the_player_at_its_frame(page):
    give(page, "drop", "grab.png", cropped(47))
    expect(page.locator(".finding")).to_contain_text("00:00:01:22")
    frame, region = (
        page.locator(f".verdict {part}").bounding_box() for part in ("a.shape", ".outline")
    )
    assert (region["x"] - frame["x"]) / frame["width"] == pytest.approx(0.2, abs=0.05)
    assert region["width"] / frame["width"] == pytest.approx(0.65, abs=0.08)
    expect_first_cards(page, "film.mp4")

    page.get_by_role("link", name="Open at this frame").click()
    expect_frame(page, 47, FILM)
    for key, number in [("ArrowRight", 48), ("ArrowDown", 70), ("ArrowLeft", 69)]:
        page.keyboard.press(key)
        expect_frame(page, number, FILM)
    page.keyboard.press("c")
    expect(page.locator(".toast")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "00:00:02:19"

    expect(page).to_have_url(re.compile("frame=69"))
    page.reload()
    expect_frame(page, 69, FILM)
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("watch"))
    expect(page.locator(".finding")).to_contain_text("Found")


def test_feedback_refines_a_search_and_back_undoes_it(page):
    card(page, "red1").get_by_label("More like this").click()
    expect_first_cards(page, "red1", "red", "red", "red")
    card(page, "blue2").get_by_label("More like this").click()
    expect(page.locator(".example.like")).to_have_count(2)
    card(page, "red1").get_by_label("Less like this").click()
    expect(page.locator(".example.unlike")).to_have_count(1)
    expect_first_cards(page, "blue2", "blue", "blue", "blue")

    page.reload()
    expect_first_cards(page, "blue2", "blue", "blue", "blue")
    page.go_back()
    page.go_back()
    expect_first_cards(page, "red1", "red", "red", "red")


def test_a_basket_is_filled_trimmed_and_exported(page, film, master):
    for video in (master, film):
        visit(page, f"/videos?id={video}")
        page.locator(f".card[data-content='{video}']").nth(1).get_by_label("Basket").click()
        expect(page.locator(".card [aria-pressed=true]")).to_have_count(1)
    page.get_by_role("link", name="Basket").click()
    first, second = page.locator(".basket li").nth(0), page.locator(".basket li").nth(1)
    first.get_by_label("In one frame later").click()
    expect(first).to_contain_text("29 frames")
    second.get_by_label("Out point", exact=True).fill("00:00:02:00")
    page.keyboard.press("Enter")
    expect(second).to_contain_text("20 frames")

    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == "basket.edl"
    events = re.findall(r"^\d+ .* C +(\S+) (\S+)", download.value.path().read_text(), re.MULTILINE)
    assert events == [("01:00:01:16", "01:00:02:20"), ("00:00:01:05", "00:00:02:00")]


def test_a_pasted_clip_gets_a_timeline_of_its_sources(page, tmp_path):
    clip = make.write_video(tmp_path / "edit.mp4", EDIT)
    give(page, "paste", clip.name, clip.read_bytes())
    expect(page.locator(".track a")).to_have_text(["1master.mov", "2film.mp4"])


@pytest.mark.parametrize(
    ("name", "frames"), [("film.mp4", FILM), ("master.mov", MASTER)], ids=["file", "preview"]
)
def test_a_video_plays_in_step_with_its_frame_numbers(page, client, name, frames):
    visit(page, f"/?watch={client.id_of(name)}&frame=42")
    expect_frame(page, 42, frames)
    page.keyboard.press("Space")
    expect_frame(page, len(frames) - 1, frames)
    expect(page.get_by_label("Play", exact=True)).to_be_visible()

    video = page.locator("video")
    assert video.evaluate("(video) => video.src.startsWith('blob:')") == (name == "master.mov")
    for number in (49, 50):  # Two pieces of the preview meet here.
        video.evaluate(
            "(video, time) => new Promise((done) => {"
            "video.requestVideoFrameCallback(done); video.currentTime = time })",
            (number + 0.5) / 25,
        )
        assert frame_in(video, frames) == number


def test_colors_a_sketch_and_a_region_become_queries(page, film):
    page.get_by_label("Add blue").click()
    page.get_by_label("Share").fill("95")
    expect_first_cards(page, "blue", "blue")
    page.get_by_label("Remove Colors").click()
    page.get_by_label("Paint with red").click()
    pad = page.locator(".pad")
    pad.drag_to(pad, source_position={"x": 5, "y": 50}, target_position={"x": 200, "y": 60})
    expect_first_cards(page, "red", "red")

    visit(page, f"/?watch={film}&frame=80")
    picker = page.locator(".picker")
    picker.drag_to(picker, source_position={"x": 90, "y": 60}, target_position={"x": 500, "y": 330})
    page.get_by_role("button", name="Find this region").click()
    expect(page).to_have_url(re.compile(f"like={film}%4080%7E0"))
    expect(page.locator(".card").first).to_contain_text("film.mp40:02")


def test_a_shot_scrubs_under_the_pointer(page, film):
    visit(page, f"/videos?id={film}")
    tile = card(page, "Shot 2").locator(".tile")
    tile.hover(position={"x": 3, "y": 60})
    expect(tile.locator(".film")).to_be_visible()
    box = tile.bounding_box()
    tile.hover(position={"x": box["width"] - 3, "y": 60})
    strip, window = (tile.locator(part).bounding_box() for part in (".film img", ".film"))
    assert (window["x"] - strip["x"]) / window["width"] == pytest.approx(11, abs=0.01)


def test_the_keyboard_alone_finds_marks_and_collects(page, client):
    page.keyboard.press("/")
    page.keyboard.type("walrus\n")
    expect(page.locator(".reasons")).to_contain_text("walrus")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_frame(page, 35, FILM)
    for key in ("ArrowRight", "i", "Shift+ArrowRight", "o", "b"):
        page.keyboard.press(key)
    expect(page.locator(".toast")).to_contain_text("Added")
    [item] = client.get("/basket").json
    assert (item["start_frame"], item["end_frame"]) == (36, 47)
    page.keyboard.press("Escape")
    expect(page.locator(".card > a")).to_be_focused()


def test_the_arrows_page_through_pictures_and_escape_returns_to_the_grid(page):
    card(page, "blue0").locator("a").click()
    for name in ("blue0.png", "blue1.png"):
        expect(page.locator(".player[open] h2")).to_have_text(name)
        page.keyboard.press("ArrowRight")
    expect(page.locator(".player[open] h2")).to_have_text("blue2.png")
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("watch"))
    expect(card(page, "blue2").locator("a")).to_be_focused()


def test_names_tags_and_subtitles_stay_text(page, film):
    card(page, "odd").locator("a").click()
    expect(page.locator(".player[open] h2")).to_have_text(ODD_NAME)
    page.get_by_label("Add a tag").fill(MARKUP)
    page.keyboard.press("Enter")
    page.locator(".player .chip a", has_text=MARKUP).click()
    expect(page.locator(".query-bar .chip")).to_have_text(f"Tag: {MARKUP}")
    expect(page.locator(".card .name")).to_have_text(ODD_NAME)
    page.locator(".card a").click()
    page.locator(".player").get_by_label(f"Remove {MARKUP}").click()
    expect(page.locator(".player .chip")).to_have_count(0)

    visit(page, f"/?q=walrus&watch={film}&frame=40")
    for place in (".reasons", ".subtitle"):
        expect(page.locator(place)).to_contain_text("1 < 2 & <script>")
    assert page.locator("img[src=x], body script").count() == 0


def test_a_page_on_another_port_gets_nothing_despite_the_cookie(page, client, film, tmp_path):
    (tmp_path / "index.html").write_text("<title>Another site</title>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        other = page.context.new_page()
        other.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    runs = client.wait_for_indexing()["runs"]
    outcome = other.evaluate(
        """async ([api, film]) => {
            const blind = { method: "POST", mode: "no-cors", credentials: "include" };
            await fetch(`${api}/index`, blind).catch(() => {});
            const image = Object.assign(new Image(), { src: `${api}/files/${film}/still` });
            return image.decode().then(() => "shown", () => "refused");
        }""",
        [f"{client.origin}/api", film],
    )
    assert (outcome, client.wait_for_indexing()["runs"]) == ("refused", runs)


def test_no_page_overflows_a_narrow_window(page, client, film):
    client.send("POST", "/basket", {"content": film, "start": 0})
    page.set_viewport_size({"width": 360, "height": 700})
    pages = {
        f"/videos?id={film}": "Scene 1",
        "/groups": "items",
        "/duplicates": "twin.png",
        "/basket": "30 frames",
        "/library": "is missing or damaged",
        "/?q=absent": "Nothing found",
        "/?like=0123": "no file with the id",
    }
    for address, text in pages.items():
        visit(page, address)
        expect(page.locator("main")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address


def test_an_empty_library_and_a_stopped_server_say_what_to_do(browser, tmp_path):
    with browser.new_page() as page:
        with serving(tmp_path) as client:
            page.goto(client.server.address)
            expect(page.locator("main")).to_contain_text("Add a folder with framehound serve")
            assert "token" not in page.url
        expect(page.get_by_role("alert")).to_contain_text("Start framehound serve again")
