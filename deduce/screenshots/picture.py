"""A file's bytes, an array or the clipboard, as an upright RGB picture."""

import io
import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from PIL import ExifTags, Image, ImageGrab, ImageOps, UnidentifiedImageError

from deduce.errors import FormatError
from deduce.screenshots.pixels import WITHIN_LIMIT, check_size, rgb

Picture: TypeAlias = Image.Image | ArrayLike | bytes | bytearray | memoryview

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_WHOLE_FILE = "a whole PNG, JPEG, GIF, WebP, AVIF, BMP or TIFF file"


def opened(picture: Picture) -> Image.Image:
    try:
        with warnings.catch_warnings():
            # Pillow warns of sizes that are refused below, and of EXIF fields that it skips.
            warnings.simplefilter("ignore")
            return _upright_rgb(_undecoded(picture))
    except FormatError:
        raise
    except Image.DecompressionBombError:
        raise FormatError("a picture far too large", WITHIN_LIMIT) from None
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
    return Image.fromarray(rgb(picture))


def _upright_rgb(image: Image.Image) -> Image.Image:
    check_size(*image.size)
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:  # or else spare the copy
        image = ImageOps.exif_transpose(image)
    if image.mode[0] in "IF":  # grey of more than 8 bits, which Pillow would clip
        grey = np.asarray(image)
        shades = rgb(grey if image.mode == "F" else grey.clip(0).astype(np.uint32))
        shades[grey == image.info.get("transparency", np.nan)] = 255
        return Image.fromarray(shades)
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    page, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    page.paste(image, mask=image)
    return page
