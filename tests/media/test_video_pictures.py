"""Whatever way a video stores its pictures, they come out as a player shows them."""

from fractions import Fraction

import av
import make
import numpy as np
import pytest
from av.stream import Disposition
from PIL import Image
from twins import assert_twin, grid_of

from framehound.media.video import StretchReader
from framehound.pixels.frame import GRID_SHAPE

CLEAN = make.shot(3, 6)
MATRICES = {6: (0.299, 0.114), 1: (0.2126, 0.0722), 9: (0.2627, 0.0593)}
SRGB_TO_BT2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]


def resized(frames, size):
    return [np.array(Image.fromarray(frame).resize(size)) for frame in frames]


def write_coded(path, signals, matrix, *, full=False, bits=8, **tags):
    """Store R'G'B' signals from 0 to 1 by the standards' own formulas, without loss."""
    red, blue = MATRICES[matrix]
    name = "yuv444p" if bits == 8 else f"yuv444p{bits}le"
    tags = {"colorspace": matrix, "color_range": 2 if full else 1} | tags

    def coded(signal):
        y = signal @ [red, 1 - red - blue, blue]
        chroma = [(signal[..., 2] - y) / (2 - 2 * blue), (signal[..., 0] - y) / (2 - 2 * red)]
        step, top = 2 ** (bits - 8), 2**bits - 1
        planes = [y * top if full else (16 + 219 * y) * step]
        planes += [128 * step + part * (top if full else 224 * step) for part in chroma]
        frame = av.VideoFrame(y.shape[1], y.shape[0], name)
        for plane, values in zip(frame.planes, planes, strict=True):
            view = np.frombuffer(plane, "u1" if bits == 8 else "<u2").reshape(plane.height, -1)
            view[:, : plane.width] = np.rint(values)
        return frame

    def tag(stream):
        for key, value in tags.items():
            setattr(stream.codec_context, key, value)

    frames = map(coded, signals)
    return make.write_video(path, frames, codec="ffv1", pixel_format=name, prepare=tag)


@pytest.mark.parametrize("bits", [8, 10, 16])
@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("matrix", MATRICES)
def test_matrix_range_and_depth(tmp_path, matrix, full, bits):
    path = write_coded(tmp_path / "a.mkv", [f / 255 for f in CLEAN], matrix, full=full, bits=bits)
    assert_twin(path, CLEAN, tolerance=0.5)


@pytest.mark.parametrize(("size", "matrix"), [((1280, 720), 1), ((640, 360), 6)])
def test_untagged_video_is_read_by_its_size(tmp_path, size, matrix):
    clean = resized(CLEAN[:1], size)
    path = write_coded(tmp_path / "a.mkv", [clean[0] / 255], matrix, colorspace=2, color_range=0)
    assert_twin(path, clean, tolerance=0.5)


def pq(light):
    power = (light * 203 / 10000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def hlg(light):
    shown = light * 203 / 1000
    scene = shown * (shown @ [0.2627, 0.678, 0.0593])[..., np.newaxis] ** (1 / 1.2 - 1)
    bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-6)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


def srgb(light):
    return 1.055 * light ** (1 / 2.4) - 0.055


@pytest.mark.parametrize(("curve", "transfer"), [(pq, 16), (hlg, 18), (srgb, 14)])
def test_hdr_and_wide_gamut_come_back_to_srgb(tmp_path, curve, transfer):
    lights = [((frame / 255 + 0.055) / 1.055) ** 2.4 for frame in CLEAN]
    signals = [curve(light @ np.transpose(SRGB_TO_BT2020)) for light in lights]
    tags = {"color_trc": transfer, "color_primaries": 9}
    assert_twin(write_coded(tmp_path / "a.mkv", signals, 9, bits=10, **tags), CLEAN, tolerance=1)


def test_hdr_highlights_keep_their_order(tmp_path):
    ramp = np.broadcast_to(np.geomspace(0.5, 4.9, 8).repeat(8)[:, np.newaxis], (16, 64, 3))
    path = write_coded(tmp_path / "a.mkv", [pq(ramp)], 9, bits=10, color_trc=16)
    levels = next(iter(StretchReader(path))).luma(8, 1)[0].astype(int)
    assert np.all(np.diff(levels) >= 0)
    assert len(set(levels)) >= 7


@pytest.mark.parametrize(
    ("name", "codec", "pixel_format"),
    [
        ("av1.mp4", "libsvtav1", "yuv420p10le"),
        ("vp9.webm", "libvpx-vp9", "yuv420p"),
        ("hevc.mp4", "libx265", "yuv420p10le"),
        ("prores.mov", "prores_ks", "yuv422p10le"),
        ("prores-4444.mov", "prores_ks", "yuva444p10le"),
        ("mjpeg.avi", "mjpeg", "yuvj422p"),
        ("packed.avi", "rawvideo", "yuyv422"),
        ("bottom-up.avi", "rawvideo", "bgr24"),
        ("screen.mov", "qtrle", "rgb24"),
        ("planar-rgb.mkv", "ffv1", "gbrp10le"),
        ("quarter-chroma.mkv", "ffv1", "yuv411p"),
    ],
)
def test_codecs_and_pixel_formats(tmp_path, name, codec, pixel_format):
    options = {"x265-params": "log-level=none:pools=none"} if codec == "libx265" else {}
    path = make.write_video(
        tmp_path / name, CLEAN, codec=codec, pixel_format=pixel_format, options=options
    )
    assert_twin(path, CLEAN)


def test_an_odd_size(tmp_path):
    clean = make.shot(1, 3, (161, 91))
    assert_twin(make.write_video(tmp_path / "a.mkv", clean, codec="ffv1"), clean)


def test_what_is_transparent_in_a_video_is_black(tmp_path):
    rgba = np.dstack([CLEAN[0], np.full((90, 160), 255, np.uint8)])
    rgba[:, 80:, 3] = 0
    frames = [av.VideoFrame.from_ndarray(rgba, "rgba")]
    path = make.write_video(tmp_path / "a.mov", frames, codec="png", pixel_format="rgba")
    assert_twin(path, [CLEAN[0] * (rgba[..., 3:] // 255)])


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_rotation_and_mirror_tags(tmp_path, quarters, mirror):
    stored = [np.rot90(frame[:, ::-1] if mirror else frame, -quarters) for frame in CLEAN]

    def tag(stream):
        stream.set_display_rotation(90 * quarters, hflip=mirror)

    assert_twin(make.write_video(tmp_path / "a.mp4", stored, prepare=tag), CLEAN)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_pixels_that_are_not_square(tmp_path, name):
    def tag(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(4, 3)

    assert_twin(make.write_video(tmp_path / name, resized(CLEAN, (120, 90)), prepare=tag), CLEAN)


def woven(fields, top_first):
    """Frames that each hold two moments, the earlier one in the top or the bottom field."""
    frames = [later.copy() for later in fields[1::2]]
    for frame, earlier in zip(frames, fields[::2], strict=True):
        frame[1 - top_first :: 2] = earlier[1 - top_first :: 2]
    return frames


@pytest.mark.parametrize("order", ["tff", "bff"])
@pytest.mark.parametrize("name", ["a.mp4", "a.ts"])
def test_interlaced_frames_show_their_first_field(tmp_path, name, order):
    fields = make.shot(3, 60, (320, 360))[::6]
    frames = [av.VideoFrame.from_ndarray(f, "rgb24") for f in woven(fields, order == "tff")]
    graph = av.filter.Graph()
    source = graph.add_buffer(width=320, height=360, format="rgb24", time_base=Fraction(1, 25))
    steps = [("setfield", order), ("scale", "interl=1"), ("format", "yuv420p"), ("buffersink",)]
    graph.link_nodes(source, *(graph.add(*step) for step in steps)).configure()
    tagged = [graph.push(frame) or graph.pull() for frame in frames]
    options = {"flags": "+ildct+ilme", "x264-params": f"{order}=1"}
    path = make.write_video(tmp_path / name, tagged, options=options)
    assert_twin(path, fields[::2])


def test_dv(tmp_path):
    clean = resized(CLEAN[:3], (768, 576))

    def tag(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(16, 15)

    path = make.write_video(
        tmp_path / "a.dv", resized(clean, (720, 576)), codec="dvvideo", prepare=tag
    )
    assert_twin(path, clean)


@pytest.mark.parametrize("bars", [((30, 30), (0, 0)), ((0, 0), (46, 46)), ((14, 14), (20, 20))])
def test_black_bars_do_not_count(tmp_path, bars):
    boxed = [np.pad(frame, (*bars, (0, 0))) for frame in CLEAN]
    inside = np.empty(GRID_SHAPE, np.uint8)
    path = make.write_video(tmp_path / "a.mp4", boxed)
    for frame, twin in zip(StretchReader(path), CLEAN, strict=True):
        assert frame.content_grid(inside)
        assert make.difference(inside, grid_of(twin)) < 2.5


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4"])
def test_the_main_track_among_others(tmp_path, name):
    tracks = [(make.shot(8, 6, (64, 36)), "libx264"), (CLEAN, "libx264")]
    tracks.append((make.shot(7, 6, (240, 136)), "libx264"))
    tracks.append(([make.picture(9, (200, 200))], "mjpeg"))
    with av.open(str(tmp_path / name), "w") as output:
        output.metadata["timecode"] = "01:00:00:00"  # A data track, in MP4.
        streams = [output.add_stream(codec, 25) for _, codec in tracks]
        for stream, (frames, codec) in zip(streams, tracks, strict=True):
            stream.codec_context.height, stream.codec_context.width = frames[0].shape[:2]
            stream.codec_context.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        streams[1].disposition = Disposition.default
        streams[3].disposition = Disposition.attached_pic
        for stream, (frames, _) in zip(streams, tracks, strict=True):
            for rgb in frames:
                output.mux(stream.encode(av.VideoFrame.from_ndarray(rgb, "rgb24")))
            output.mux(stream.encode())
    assert_twin(tmp_path / name, CLEAN)


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp", "a.avif"])
def test_animations_are_videos(tmp_path, name):
    first, *others = (Image.fromarray(frame) for frame in CLEAN)
    durations = [40, 40, 200, 40, 80, 40]
    first.save(tmp_path / name, save_all=True, append_images=others, duration=durations, quality=90)
    assert_twin(tmp_path / name, CLEAN, np.cumsum([0, *durations[:-1]]) / 1000)
