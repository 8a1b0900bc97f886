"""Open a file with Pillow, and turn what it decodes into upright 8-bit sRGB."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from framehound.media.limits import MAX_PICTURE_PIXELS, check_size
from framehound.media.signatures import reason_of
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import FramehoundError, UnreadableFileError

# Pillow recognizes these but has no decoder of its own; for EPS it would run Ghostscript.
_NOT_DECODED = {"BUFR", "EPS", "GRIB", "HDF5", "MPEG", "WMF"}
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_NEARLY_WHITE = 240

# Pillow warns above this and refuses at twice as much; its default is below a large panorama.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PICTURE_PIXELS)
warnings.filterwarnings("ignore", module=r"PIL\.(\w+ImagePlugin|Image)$")  # About broken tags.


@contextmanager
def decoding(path: str) -> Iterator[None]:
    """Name `path` in any failure. Pillow's decoders raise errors of every kind on bad data."""
    try:
        yield
    except FramehoundError:
        raise
    except Image.DecompressionBombError as error:
        reason = f"it is over the limit of {MAX_PICTURE_PIXELS // 10**6} megapixels"
        raise UnreadableFileError(path, reason) from error
    except MemoryError as error:
        raise UnreadableFileError(path, "there is not enough memory to decode it") from error
    except Exception as error:
        raise UnreadableFileError(path, f"the picture is damaged ({reason_of(error)})") from error


def open_image(file: BinaryIO, path: str) -> Image.Image | None:
    """Read a picture's header, whatever its name. None if Pillow does not know the format."""
    with decoding(path):
        image = _identify(file, ["JPEG", "PNG"]) or _identify(file, _all_formats())
    if image is not None:
        check_size(path, *image.size, MAX_PICTURE_PIXELS)
    return image


def _identify(file: BinaryIO, formats: list[str]) -> Image.Image | None:
    try:
        return Image.open(file, formats=formats)
    except UnidentifiedImageError:
        return None


@cache
def _all_formats() -> list[str]:
    import pillow_heif

    Image.init()
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return [name for name in Image.ID if name not in _NOT_DECODED]


def orientation_of(image: Image.Image) -> int:
    """The EXIF orientation that is still to be applied; 1 if the EXIF data is broken."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except Exception:
        return 1
    return orientation if isinstance(orientation, int) and orientation in _TURNS else 1


def stand_upright(image: Image.Image, orientation: int) -> Image.Image:
    return image.transpose(_TURNS[orientation]) if orientation in _TURNS else image


def in_plain_mode(image: Image.Image) -> Image.Image:
    """The image in 8-bit gray, RGB or CMYK, with an alpha channel if anything is transparent."""
    if image.mode.startswith("I") or image.mode == "F":
        return Image.fromarray(_to_eight_bits(np.asarray(image)))
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA", "La") else "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    return image if image.mode == mode else image.convert(mode)


def _to_eight_bits(values: np.typing.NDArray[np.number]) -> Pixels:
    """Take white from the type, or for wider types from the first usual scale that fits."""
    if values.dtype.itemsize == 2:
        white = 65535.0
    else:
        values = np.nan_to_num(values, posinf=0, neginf=0)
        peak = float(values.max())
        scales = (1, 255, 65535) if values.dtype.kind == "f" else (255, 65535)
        white = next((scale for scale in scales if peak <= scale), peak)
    scaled: Floats = np.multiply(values, 255 / white, dtype=np.float32)
    np.rint(scaled.clip(0, 255, out=scaled), out=scaled)
    return scaled.astype(np.uint8)


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert an image in a plain mode to RGB by its ICC profile, without its alpha channel."""
    if image.mode in ("LA", "RGBA"):
        image = image.convert(image.mode[:-1])
    transform = _transform(profile, image.mode) if isinstance(profile, bytes) else None
    if transform is not None:
        return transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that changes nothing, is broken, or is made for another mode."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None
    probe = Image.frombytes(mode, (64, 1), bytes(range(0, 256, 37)) * 37)
    change = np.asarray(transform.apply(probe), int) - np.asarray(probe.convert("RGB"))
    return transform if abs(change).max() > 1 else None


def flatten(rgb: Image.Image, alpha: Image.Image, backdrop: str | None = None) -> Image.Image:
    """Lay a picture on white, or on black if it is so light that it would vanish on white."""
    if backdrop is None:
        visible = rgb.convert("L").histogram(mask=alpha)
        backdrop = "black" if sum(visible[_NEARLY_WHITE:]) > 0.9 * sum(visible) else "white"
    return Image.composite(rgb, Image.new("RGB", rgb.size, backdrop), alpha)
