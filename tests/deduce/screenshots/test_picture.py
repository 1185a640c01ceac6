"""However a picture was saved, it opens as the same upright pixels, or is refused by its cause."""

import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageGrab

from deduce.errors import FormatError
from deduce.screenshots import from_clipboard, opened
from tests.deduce.screenshots.scenes import saved

PIXELS = np.random.default_rng(0).integers(0, 4, (12, 20, 3), np.uint8) * 85
PICTURE = Image.fromarray(PIXELS)


def turned(format="PNG"):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PICTURE.transpose(Image.Transpose.ROTATE_90), format, exif=exif)


@pytest.mark.parametrize(
    "picture",
    [
        PICTURE,
        PIXELS,
        PIXELS.tolist(),
        PIXELS / 255,
        PIXELS.astype(np.uint16) * 257,
        np.asarray(PICTURE.convert("RGBA")),
        saved(PICTURE),
        bytearray(saved(PICTURE.quantize(64))),
        saved(PICTURE.quantize(64), "GIF", save_all=True, append_images=[PICTURE.rotate(180)]),
        saved(PICTURE, "WEBP", lossless=True),
        saved(PICTURE, "BMP"),
        saved(PICTURE, "TIFF", compression="tiff_lzw"),
        turned("PNG"),
        turned("TIFF"),
    ],
    ids=lambda picture: type(picture).__name__,
)
def test_every_form_gives_the_same_pixels(picture):
    assert np.array_equal(opened(picture), PIXELS)


def test_avif_is_read():
    file = saved(PICTURE, "AVIF", quality=100, subsampling="4:4:4")
    assert np.abs(np.asarray(opened(file), int) - PIXELS).max() < 4


@pytest.mark.parametrize("white", [255, 4095, 65535])
@pytest.mark.parametrize(
    "form",
    [
        lambda grey: saved(Image.fromarray(grey)),
        lambda grey: saved(Image.fromarray(grey), transparency=7),
        lambda grey: saved(Image.fromarray(grey.astype(">u2")), "TIFF"),
        lambda grey: saved(Image.fromarray(grey.astype(np.int32)), "TIFF"),
        lambda grey: saved(Image.fromarray(grey / np.float32(grey.max())), "TIFF"),
        lambda grey: grey.astype(">u2"),
        lambda grey: np.dstack([grey, grey, grey, np.full_like(grey, grey.max())]),
    ],
)
def test_deep_grey_keeps_its_shades(form, white):
    grey = PIXELS[..., 0]
    picture = form(grey.astype(np.uint16) // 85 * (white // 3))
    assert np.array_equal(np.asarray(opened(picture))[..., 1], grey)


def test_what_is_transparent_is_white():
    picture = PICTURE.convert("RGBA")
    picture.putpixel((3, 2), (0, 0, 0, 0))
    assert opened(saved(picture)).getpixel((3, 2)) == (255, 255, 255)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF"])
@pytest.mark.parametrize("share", [0.05, 0.7])
def test_a_file_cut_short_is_refused(format, share):
    file = saved(PICTURE.resize((200, 120)), format)
    with pytest.raises(FormatError, match="damaged"):
        opened(file[: int(len(file) * share)])


@pytest.mark.parametrize("side", [7072, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    file = saved(PICTURE)
    header = b"IHDR" + struct.pack(">II", side, side) + file[24:29]
    with pytest.raises(FormatError, match="50,000,000 pixels"):
        opened(file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:])


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((5, 5, 2), np.uint8), "shape"),
        (np.zeros((0, 5, 3), np.uint8), "no pixels"),
        (np.full((5, 5, 3), 300), "pixels from 300"),
        (np.full((5, 5, 3), np.nan), "pixels from nan"),
    ],
)
def test_an_array_that_is_no_picture_is_refused(array, cause):
    with pytest.raises(FormatError, match=cause):
        opened(array)


def test_a_path_is_pointed_to_read(tmp_path):
    with pytest.raises(TypeError, match=r"deduce\.read"):
        opened(tmp_path)


def test_the_clipboard_gives_a_picture_or_a_copied_file(monkeypatch, tmp_path):
    (tmp_path / "shot.png").write_bytes(turned())
    for copied in (PICTURE.convert("RGBA"), [str(tmp_path / "shot.png")]):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda copied=copied: copied)
        assert np.array_equal(from_clipboard(), PIXELS)


def test_a_clipboard_with_no_picture_says_so(monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    with pytest.raises(ValueError, match="holds no picture"):
        from_clipboard()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no helper program")
def test_a_missing_clipboard_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="xclip"):
        from_clipboard()


def test_importing_loads_no_stage_and_no_pillow():
    code = "import sys, deduce.screenshots\n"
    code += "print([name for name in sys.modules if 'PIL' in name or 'screenshots.' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
