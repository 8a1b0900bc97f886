"""Read any picture as upright sRGB, and store thumbnails."""

import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from PIL import ExifTags, Image

from framehound.media.images import (
    decoding,
    flatten,
    in_plain_mode,
    open_image,
    orientation_of,
    stand_upright,
    to_srgb,
)
from framehound.media.limits import MAX_PAGES, MAX_PICTURE_PIXELS, check_size
from framehound.media.raw import open_preview
from framehound.media.signatures import is_camera_raw, open_source, read_head
from framehound.records.arrays import Pixels
from framehound.records.errors import UnreadableFileError, UsageError
from framehound.records.scope import PathLike

PictureLike = PathLike | Image.Image | Pixels

_REDUCED_COPY = 1  # The bit of TIFF's NewSubfileType that marks a thumbnail or a pyramid level.
_LINEAR_LIGHT = 8  # The code point of the transfer that OpenEXR has.
_THUMBNAIL_QUALITY = 50


@dataclass(frozen=True)
class Picture:
    """Upright sRGB pixels, perhaps at a reduced scale; `width` and `height` are the full size.

    A picture with transparency has `alpha`, and `rgb` shows it on a plain backdrop.
    """

    rgb: Pixels
    width: int
    height: int
    alpha: Pixels | None = None


def read_picture(source: PictureLike, longest: int | None = None, page: int = 0) -> Picture:
    """Read a file, a PIL image or an array. See `read_pages` for `longest`."""
    if isinstance(source, np.ndarray):
        source = _image_of(source)
    if isinstance(source, Image.Image):
        with decoding(getattr(source, "filename", "") or "the image"):
            source.load()
            return _develop(source, longest)
    if not isinstance(source, str | os.PathLike):
        raise UsageError(f"expected a path, a PIL image or an array, not {type(source).__name__}")
    path = os.fspath(source)
    for image, orientation in islice(_pages(path), max(page, 0), None):
        with decoding(path):
            return _develop(image, longest, orientation)
    raise UsageError(f"{path} has no page {page}")


def read_pages(path: PathLike, longest: int | None = None) -> Iterator[Picture]:
    """The pages of a TIFF, or the one picture in any other file.

    With `longest`, a large picture is reduced by a whole factor, which is fast, such that its
    longer side stays at least that long.
    """
    for image, orientation in _pages(os.fspath(path)):
        with decoding(os.fspath(path)):
            picture = _develop(image, longest, orientation)
        yield picture


def _pages(path: str) -> Iterator[tuple[Image.Image, int | None]]:
    """Each page, not yet decoded, and its orientation if that is not in its own EXIF data."""
    is_raw = is_camera_raw(path, read_head(path))
    with open_source(path) as file:
        if is_raw and (preview := open_preview(file, path)):
            yield preview
        elif (image := open_image(file, path)) is None:
            if is_raw:
                raise UnreadableFileError(path, "it is a camera RAW file without a preview")
            yield Image.fromarray(_decode_with_ffmpeg(path)), None
        elif image.format == "TIFF" and not is_raw:
            yield from ((page, None) for page in _tiff_pages(image, path))
        else:
            yield image, None


def _tiff_pages(image: Image.Image, path: str) -> Iterator[Image.Image]:
    with decoding(path):
        count = getattr(image, "n_frames", 1)
    if count > MAX_PAGES:
        raise UnreadableFileError(path, f"it is over the limit of {MAX_PAGES} pages")
    for number in range(count):
        with decoding(path):
            image.seek(number)
            is_copy = image.getexif().get(ExifTags.Base.NewSubfileType, 0) & _REDUCED_COPY
        check_size(path, *image.size, MAX_PICTURE_PIXELS)
        if number == 0 or not is_copy:
            yield image


def _decode_with_ffmpeg(path: str) -> Pixels:
    """For formats that Pillow lacks, such as DPX and OpenEXR."""
    from framehound.media.kinds import kind_of
    from framehound.media.video import StretchReader
    from framehound.pixels.tone import encode_light

    if kind_of(path) == "video":
        raise UnreadableFileError(path, "it is a video, not a picture")
    frame = next(iter(StretchReader(path, exact=True)))
    if frame.decoded.color_trc != _LINEAR_LIGHT:
        return frame.rgb()
    light = frame.decoded.to_ndarray(format="gbrpf32le", threads=1)
    return encode_light(light.astype(np.float32, copy=False))


def _image_of(array: np.typing.NDArray[np.generic]) -> Image.Image:
    """Bytes, 16-bit integers, booleans, or floats from 0 to 1; gray, RGB or RGBA."""
    if array.size == 0 or array.ndim not in (2, 3) or array.shape[2:] not in ((), (1,), (3,), (4,)):
        raise UsageError(f"expected an array of shape (height, width, 3), not {array.shape}")
    if array.dtype.kind not in "biuf":
        raise UsageError(f"expected an array of numbers, not of {array.dtype}")
    if array.dtype != np.uint8:
        values = array.astype(np.float32)
        unit = array.dtype.kind in "bf" and values.max() <= 1.001
        white = 65535 if array.dtype == np.uint16 else 1 if unit else 255
        if not (values.min() >= -0.001 and values.max() <= white + 0.001):
            raise UsageError("an array's values must lie between 0 and 255, or 0 and 1 for floats")
        array = np.rint(values * (255 / white)).astype(np.uint8)
    return Image.fromarray(array[..., 0] if array.shape[2:] == (1,) else array)


def _develop(image: Image.Image, longest: int | None, orientation: int | None = None) -> Picture:
    """Decode, reduce, and only then turn and convert, which so cost little."""
    width, height = image.size
    extent = None
    if longest is not None and (factor := max(width, height) // longest) > 1:
        drafted = image.draft(None, (max(1, width // factor), max(1, height // factor)))
        extent = drafted[1] if drafted else None
    image.load()
    # Some decoders turn the picture as they load it, and then remove the tag.
    orientation = orientation or orientation_of(image)
    if extent is None:
        width, height = image.size
    small = stand_upright(_reduced(in_plain_mode(image), longest, extent), orientation)
    rgb = to_srgb(small, image.info.get("icc_profile"))
    if orientation >= 5:
        width, height = height, width
    if small.has_transparency_data and (alpha := small.getchannel("A")).getextrema() != (255, 255):
        return Picture(np.array(flatten(rgb, alpha)), width, height, np.array(alpha))
    return Picture(np.array(rgb), width, height)


def _reduced(
    image: Image.Image, longest: int | None, extent: tuple[float, float, float, float] | None
) -> Image.Image:
    factor = 1 if longest is None else max(image.size) // longest
    if factor < 2:
        return image
    if image.width % factor == image.height % factor == 0:
        return image.reduce(factor)
    size = max(1, image.width // factor), max(1, image.height // factor)
    return image.resize(size, Image.Resampling.BOX, extent)


def encode_thumbnail(rgb: Pixels) -> bytes:
    """A small picture as WebP."""
    stored = io.BytesIO()
    Image.fromarray(rgb).save(stored, "WEBP", quality=_THUMBNAIL_QUALITY, method=0)
    return stored.getvalue()


def decode_thumbnail(stored: bytes) -> Pixels:
    with decoding("a thumbnail"):
        return np.array(Image.open(io.BytesIO(stored), formats=["WEBP"]).convert("RGB"))
