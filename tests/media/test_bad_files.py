"""Files that are damaged, too large, not visual, or point elsewhere."""

import os
import socket
import struct
import zlib

import av
import make
import numpy as np
import pytest
from PIL import Image
from twins import grid_of

from framehound.media.kinds import is_candidate, is_litter, kind_of
from framehound.media.pictures import read_pages, read_picture
from framehound.media.seeking import FrameSource, read_timeline
from framehound.media.video import StretchReader, join_logs
from framehound.records.errors import NotVisualError, UnreadableFileError

CLEAN = make.film([30, 30])
FAST_START = {"container_options": {"movflags": "faststart"}}


def reason_for(path):
    with pytest.raises(UnreadableFileError) as failure:
        read_timeline(path) if kind_of(path) == "video" else list(read_pages(path))
    assert not isinstance(failure.value, NotVisualError)
    assert failure.value.path == str(path)
    return failure.value.reason


def cut(path, share):
    whole = path.read_bytes()
    path.write_bytes(whole[: int(share * len(whole))])
    return path


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", FAST_START),
        ("a.mp4", {"container_options": {"movflags": "frag_keyframe+empty_moov"}}),
        ("a.mkv", {}),
        ("a.avi", {"codec": "mpeg4"}),
        ("a.mxf", {"codec": "mpeg2video"}),
        ("a.ts", {}),
        ("a.flv", {}),
        ("a.gif", {"codec": "gif", "pixel_format": "rgb8"}),
    ],
)
def test_a_truncated_video_keeps_its_start(tmp_path, name, options):
    path = make.write_video(tmp_path / name, CLEAN, **options)
    whole = [grid_of(frame) for frame in StretchReader(path)]
    reader = StretchReader(cut(path, 0.71))
    kept = [grid_of(frame) for frame in reader]
    assert 25 < len(kept) < 55
    assert np.array_equal(kept[:25], whole[:25])
    assert reader.log.damage
    with FrameSource(path, join_logs([reader.log])) as source:
        assert len(list(source.frames(20))) == len(kept) - 20


@pytest.mark.parametrize("name", ["a.mp4", "a.ts", "a.mkv"])
def test_decoding_goes_on_after_damage(tmp_path, name):
    path = make.write_video(tmp_path / name, CLEAN)
    stored = bytearray(path.read_bytes())
    middle = len(stored) * 2 // 5
    stored[middle : middle + 1500] = np.random.default_rng(0).bytes(1500)
    path.write_bytes(stored)
    reader = StretchReader(path)
    grids = [grid_of(frame) for frame in reader]
    assert len(grids) >= 20
    assert reader.log.damage
    with FrameSource(path, join_logs([reader.log])) as source:
        assert make.difference(grid_of(source.frame(3)), grids[3]) < 1
        assert make.difference(grid_of(source.frame(len(grids) - 1)), grids[-1]) < 1


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.mp4", b"", "empty"),
        ("a.jpg", b"", "empty"),
        ("a.mp4", bytes(5000), "damaged"),
        ("a.mov", np.random.default_rng(0).bytes(5000), "damaged"),
        ("a.jpg", b"<html>404 Not Found</html>", "damaged"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(99), "damaged"),
        ("a.braw", bytes(99), "Blackmagic RAW"),
        ("A001.R3D", b"\0\0\0\x44RED2" + bytes(99), "REDCODE RAW"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_get_a_reason(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    assert is_candidate(tmp_path / name)
    assert reason in reason_for(tmp_path / name)


def test_more_reasons(tmp_path):
    assert "index is missing" in reason_for(cut(make.write_video(tmp_path / "a.mp4", CLEAN), 0.7))
    assert "truncated" in reason_for(cut(make.write_picture(tmp_path / "a.jpg", CLEAN[0]), 0.7))
    assert "no such file" in reason_for(tmp_path / "gone.mp4").lower() or os.name == "nt"
    assert "folder" in reason_for(tmp_path)
    with pytest.raises(UnreadableFileError, match="a video, not a picture"):
        read_picture(make.write_video(tmp_path / "b.mp4", CLEAN[:3]))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "a.mp4")
    assert "not a regular file" in reason_for(tmp_path / "a.mp4")


def test_sound_and_documents_are_not_visual(tmp_path):
    paths = [make.write_sound(tmp_path / name) for name in ("a.m4a", "a.mp4", "a.mkv")]
    texts = {"a.txt": "Notes\n" * 900, "a.ts": "export const a = 1;\n", "a.pdf": "%PDF-1.4\n"}
    texts["a.eps"] = "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\nshowpage\n"
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    for path in [*paths, *(tmp_path / name for name in texts)]:
        with pytest.raises(NotVisualError):
            kind_of(path)


def test_sound_with_cover_art_is_not_visual(tmp_path):
    with av.open(str(tmp_path / "a.mp4"), "w") as output:
        sound = output.add_stream("aac", 16000, layout="mono")
        cover = output.add_stream("mjpeg", width=160, height=90, pix_fmt="yuvj420p")
        cover.disposition = av.stream.Disposition.attached_pic
        output.mux(cover.encode(av.VideoFrame.from_ndarray(CLEAN[0], "rgb24")))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 4096), np.int16), "s16", "mono")
        silence.sample_rate = 16000
        output.mux(sound.encode(silence) + sound.encode())
    with pytest.raises(NotVisualError):
        kind_of(tmp_path / "a.mp4")


def test_candidates_and_litter(tmp_path):
    video = make.write_video(tmp_path / "clip.dat", CLEAN[:3], container_format="mp4")
    (tmp_path / "notes.txt").write_text("notes")
    assert is_candidate(video)
    assert kind_of(video) == "video"
    assert not is_candidate(tmp_path / "notes.txt")
    assert all(map(is_litter, ["._a.jpg", "@eaDir", "$RECYCLE.BIN", ".Trash-1000", "Thumbs.db"]))
    assert not any(map(is_litter, ["a.jpg", ".hidden.jpg", "trash day.mp4", "_DSC0001.JPG"]))


@pytest.mark.parametrize("suffix", [".mp4", ".m3u8", ".ffconcat"])
def test_a_playlist_opens_nothing_else(tmp_path, suffix):
    target = make.write_video(tmp_path / "target.ts", CLEAN[:3])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/a.ts"
        for place in (target.name, address):
            for text in (
                f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{place}\n#EXT-X-ENDLIST\n",
                f"ffconcat version 1.0\nfile '{place}'\n",
            ):
                playlist = tmp_path / f"list{suffix}"
                playlist.write_text(text)
                with pytest.raises(UnreadableFileError):
                    kind_of(playlist)
                with pytest.raises(UnreadableFileError, match="playlist"):
                    read_timeline(playlist)
        with pytest.raises(BlockingIOError):
            listener.accept()


def png_claiming(width, height):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99)))


@pytest.mark.parametrize("side", [18_000, 100_000])
@pytest.mark.filterwarnings("ignore:Image size")
def test_a_picture_over_the_limit_is_refused_unread(tmp_path, side):
    (tmp_path / "a.png").write_bytes(png_claiming(side, side))
    assert "over the limit of 300 megapixels" in reason_for(tmp_path / "a.png")


def test_a_panorama_is_under_the_limit(tmp_path):
    (tmp_path / "a.png").write_bytes(png_claiming(40_000, 5_000))
    assert kind_of(tmp_path / "a.png") == "picture"


def test_a_video_over_the_limit_is_refused_unread(tmp_path):
    (tmp_path / "a.y4m").write_bytes(b"YUV4MPEG2 W16000 H9000 F25:1 C420\nFRAME\n" + bytes(999))
    assert "over the limit of 67 megapixels" in reason_for(tmp_path / "a.y4m")


def test_too_many_pages(tmp_path, monkeypatch):
    monkeypatch.setattr("framehound.media.pictures.MAX_PAGES", 2)
    others = [Image.new("L", (4, 4))] * 2
    path = make.write_picture(tmp_path / "a.tif", CLEAN[0], save_all=True, append_images=others)
    assert "over the limit of 2 pages" in reason_for(path)
