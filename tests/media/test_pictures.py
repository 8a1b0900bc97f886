"""Whatever way a picture is stored, it comes out as a viewer shows it."""

import io
import struct

import av
import make
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms
from twins import grid_of

from framehound.media.kinds import kind_of
from framehound.media.pictures import decode_thumbnail, encode_thumbnail, read_pages, read_picture
from framehound.records.errors import UnreadableFileError, UsageError

pillow_heif.register_heif_opener()

CLEAN = make.picture(5, (192, 128))
# What to store so that each EXIF orientation shows the clean picture.
STORED = {
    1: CLEAN,
    2: CLEAN[:, ::-1],
    3: CLEAN[::-1, ::-1],
    4: CLEAN[::-1],
    5: CLEAN.swapaxes(0, 1),
    6: np.rot90(CLEAN),
    7: CLEAN[::-1, ::-1].swapaxes(0, 1),
    8: np.rot90(CLEAN, -1),
}


def assert_twin(path, clean=CLEAN, tolerance=2.0):
    assert kind_of(path) == "picture"
    for longest in (None, 90):
        (picture,) = read_pages(path, longest)
        assert (picture.height, picture.width) == clean.shape[:2]
        assert max(picture.rgb.shape) == (96 if longest else 192)
        assert make.difference(grid_of(picture.rgb), grid_of(clean)) < tolerance


def exif_with(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes()


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp", "avif", "heic"])
@pytest.mark.parametrize("orientation", STORED)
def test_orientation_is_applied_once(tmp_path, suffix, orientation):
    fast = {"avif": {"speed": 10}, "heic": {"enc_params": {"preset": "ultrafast"}}}.get(suffix, {})
    exif = exif_with(orientation)
    path = make.write_picture(tmp_path / f"a.{suffix}", STORED[orientation], exif=exif, **fast)
    assert_twin(path, tolerance=2.5)
    with Image.open(path) as image:
        assert np.array_equal(read_picture(image).rgb, read_picture(path).rgb)


@pytest.mark.parametrize(
    "exif",
    [b"Exif\0\0junk", b"Exif\0\0II*\0\xff\xff\xff\x7f", exif_with(6)[:-14], exif_with(77)],
    ids=["no header", "wild offset", "cut short", "no such orientation"],
)
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_broken_exif_is_ignored(tmp_path, exif):
    assert_twin(make.write_picture(tmp_path / "a.jpg", CLEAN, exif=exif, quality=90))


@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_cmyk(tmp_path, name):
    Image.fromarray(CLEAN).convert("CMYK").save(tmp_path / name)
    assert_twin(tmp_path / name)


def profile_with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.webp", "a.heic"])
def test_an_icc_profile_is_applied(tmp_path, name):
    profile = profile_with_red_and_blue_swapped()
    assert_twin(make.write_picture(tmp_path / name, CLEAN[..., ::-1], icc_profile=profile))


def test_a_broken_icc_profile_is_ignored(tmp_path):
    assert_twin(make.write_picture(tmp_path / "a.png", CLEAN, icc_profile=b"junk" * 40))


@pytest.mark.parametrize(
    ("name", "scale", "dtype"),
    [("a.png", 1, "u1"), ("a.png", 257, "u2"), ("a.tif", 257, ">u2"), ("a.tif", 1 / 255, "f4")],
)
def test_gray_at_every_depth(tmp_path, name, scale, dtype):
    gray = CLEAN[..., 1]
    path = make.write_picture(tmp_path / name, (gray * float(scale)).astype(dtype))
    assert_twin(path, np.dstack([gray] * 3), tolerance=0.6)


@pytest.mark.parametrize(("name", "pixel_format"), [("png", "rgb48be"), ("dpx", "rgb48le")])
def test_deep_color_and_formats_that_only_ffmpeg_reads(tmp_path, name, pixel_format):
    options = {"codec": name, "pixel_format": pixel_format, "container_format": "image2pipe"}
    assert_twin(make.write_video(tmp_path / f"a.{name}", [CLEAN], **options))


def test_openexr_holds_linear_light(tmp_path):
    light = (((CLEAN / 255 + 0.055) / 1.055) ** 2.4).astype(np.float32)
    frames = [av.VideoFrame.from_ndarray(light, "gbrpf32le")]
    options = {"codec": "exr", "pixel_format": "gbrpf32le", "container_format": "image2pipe"}
    assert_twin(make.write_video(tmp_path / "a.exr", frames, **options))


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.webp"])
def test_hidden_colors_do_not_count(tmp_path, name):
    alpha = np.zeros((128, 192, 1), np.uint8)
    alpha[21:101, 41:151] = 255
    hidden = np.dstack([np.where(alpha, CLEAN, np.uint8([255, 0, 255])), alpha])
    path = make.write_picture(tmp_path / name, hidden, lossless=True, exact=True)
    assert_twin(path, np.where(alpha, CLEAN, np.uint8(255)), tolerance=0.6)
    assert np.array_equal(read_picture(path).alpha, alpha[..., 0])


def test_a_white_logo_stays_visible():
    logo = np.full((20, 20, 4), 255, np.uint8)
    logo[:10, :, 3] = 0
    assert read_picture(logo).rgb[[0, -1], 0, 0].tolist() == [0, 255]


def test_a_transparent_palette_entry(tmp_path):
    image = Image.new("P", (8, 8), 1)
    image.putpalette([0, 0, 200, 0, 255, 0])
    image.paste(0, (0, 0, 4, 8))
    image.save(tmp_path / "a.gif", transparency=1)
    assert read_picture(tmp_path / "a.gif").rgb[0, [0, 7]].tolist() == [[0, 0, 200], [255] * 3]


def test_tiff_pages(tmp_path):
    pages = [make.picture(1), make.picture(2, (50, 70)), make.picture(3)]
    others = [Image.fromarray(page) for page in pages[1:]]
    path = make.write_picture(tmp_path / "a.tif", pages[0], save_all=True, append_images=others)
    assert all(np.array_equal(a.rgb, b) for a, b in zip(read_pages(path), pages, strict=True))
    assert np.array_equal(read_picture(path, page=1).rgb, pages[1])
    with pytest.raises(UsageError, match="no page 3"):
        read_picture(path, page=3)


def jpeg_of(rgb):
    stored = io.BytesIO()
    Image.fromarray(rgb).save(stored, "JPEG", quality=90)
    return stored.getvalue()


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("a.NEF", exif_with(6)[6:]),
        ("a.orf", b"MMOR" + exif_with(6)[10:]),
        ("a.cr3", b"\0\0\0\x18ftypcrx " + bytes(16) + b"CMT1" + exif_with(6)[6:]),
    ],
)
def test_camera_raw_by_its_largest_preview(tmp_path, name, header):
    sensor = b"\xff\xd8\xff\xc4\0\2\xff\xc3" + struct.pack(">HBHH", 11, 14, 4000, 6000)
    noise = np.random.default_rng(0).bytes(5000)
    parts = [header, jpeg_of(make.picture(1, (40, 30))), noise, jpeg_of(STORED[6]), sensor, noise]
    (tmp_path / name).write_bytes(b"".join(parts))
    assert_twin(tmp_path / name)


def test_camera_raw_without_a_preview(tmp_path):
    (tmp_path / "a.arw").write_bytes(exif_with(1)[6:] + bytes(500))
    with pytest.raises(UnreadableFileError, match="RAW file without a preview"):
        read_picture(tmp_path / "a.arw")


@pytest.mark.parametrize("name", ["A.JPG", "a.jpg", "a.mp4", "a.nef", "a", "100%d.png"])
@pytest.mark.parametrize("content", ["PNG", "WEBP"])
def test_the_content_counts_not_the_name(tmp_path, name, content):
    assert_twin(make.write_picture(tmp_path / name, CLEAN, format=content))


@pytest.mark.parametrize("array", [CLEAN, CLEAN / 255, CLEAN.astype(int), CLEAN * np.uint16(257)])
def test_arrays_of_any_usual_type(array):
    assert np.array_equal(read_picture(array).rgb, CLEAN)


@pytest.mark.parametrize(
    "wrong", [np.zeros(5), np.zeros((0, 4, 3)), np.zeros((3, 8, 8)), CLEAN - 300.0, [[1]], None]
)
def test_what_is_no_picture_is_refused(wrong):
    with pytest.raises(UsageError):
        read_picture(wrong)


def test_the_callers_image_is_left_alone(tmp_path):
    with Image.open(make.write_picture(tmp_path / "a.jpg", STORED[6], exif=exif_with(6))) as image:
        read_picture(image, longest=20)
        assert image.size == (128, 192)


def test_thumbnails_are_small_and_true():
    rgb = make.picture(1, (256, 144))
    stored = encode_thumbnail(rgb)
    assert len(stored) < 4000
    assert make.difference(decode_thumbnail(stored), rgb) < 5
