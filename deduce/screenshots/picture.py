"""A file's bytes, an array or the clipboard, as an upright RGB picture."""

import io
import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageGrab, ImageOps, UnidentifiedImageError

from deduce.errors import FormatError

Picture: TypeAlias = Image.Image | ArrayLike | bytes | bytearray | memoryview

MAX_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_WITHIN_LIMIT = f"at most {MAX_PIXELS:,} pixels; crop it to the board"
_WHOLE_FILE = "a whole PNG, JPEG, GIF or WebP file"


def opened(picture: Picture) -> Image.Image:
    try:
        with warnings.catch_warnings():
            # Pillow warns of sizes that are refused below, and of EXIF fields that it skips.
            warnings.simplefilter("ignore")
            return _upright_rgb(_undecoded(picture))
    except FormatError:
        raise
    except Image.DecompressionBombError:
        raise FormatError("a picture far too large", _WITHIN_LIMIT) from None
    except UnidentifiedImageError:
        raise FormatError("a damaged picture, or none at all", _WHOLE_FILE) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise FormatError(f"a damaged picture ({error})", _WHOLE_FILE) from None


def from_clipboard() -> Image.Image:
    try:
        copied = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise OSError("the clipboard needs wl-paste (Wayland) or xclip (X11) installed") from None
    except ChildProcessError as error:
        raise OSError(f"the clipboard cannot be read: {' '.join(str(error).split())}") from None
    if isinstance(copied, list) and len(copied) == 1:
        with open(copied[0], "rb") as file:
            return opened(file.read())
    if not isinstance(copied, Image.Image):
        raise ValueError("the clipboard holds no picture; copy a screenshot, or one picture file")
    return opened(copied)


def _undecoded(picture: Picture) -> Image.Image:
    if isinstance(picture, Image.Image):
        return picture
    if isinstance(picture, bytes | bytearray | memoryview):
        return Image.open(io.BytesIO(picture), formats=_FORMATS)
    if isinstance(picture, str) or hasattr(picture, "__fspath__"):
        raise TypeError("a picture is an image, an array or bytes; deduce.read takes a path")
    array = np.asarray(picture)
    expected = "rows of RGB pixels, as integers 0-255 or fractions 0-1"
    if array.dtype.kind not in "uif" or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise FormatError(f"an array of {array.dtype} with shape {array.shape}", expected)
    _check_size(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        low, high = array.min(), array.max()
        full = 1 if array.dtype.kind == "f" and high <= 1 else 255
        full = 65535 if array.dtype == np.uint16 and high > 255 else full
        if not 0 <= low <= high <= full:
            raise FormatError(f"pixels from {low} to {high}", expected)
        array = np.rint(array * np.float32(255 / full)).astype(np.uint8)
    return Image.fromarray(array)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise FormatError(f"a picture of {width}x{height} pixels", _WITHIN_LIMIT)
    if not width * height:
        raise FormatError("a picture with no pixels", "a screenshot of a board")


def _upright_rgb(image: Image.Image) -> Image.Image:
    _check_size(*image.size)
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    page, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    page.paste(image, mask=image)
    return page
