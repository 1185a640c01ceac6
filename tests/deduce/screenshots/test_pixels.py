"""Scaling in NumPy gives what Pillow's does, and an array is read with no Pillow at all."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from deduce.screenshots import opened, pixels

PIXELS = np.random.default_rng(0).integers(0, 256, (100, 130, 3), np.uint8)
PICTURE = Image.fromarray(PIXELS)


def assert_close(ours, pillows):
    assert ours.shape == np.shape(pillows)
    assert np.abs(ours - np.asarray(pillows, int)).max() <= 1


@pytest.mark.parametrize("size", [(1, 1), (40, 33), (75, 64), (300, 20)])
def test_resizing(size):
    box = 30.5, 30.25, 90.75, 60
    assert_close(pixels.resized(PIXELS, size, box), PICTURE.resize(size, Image.BILINEAR, box))


def test_the_edge_is_repeated_beyond_the_picture():
    padded = np.pad(PIXELS, ((5, 7), (3, 40), (0, 0)), "edge")
    assert np.array_equal(pixels.resized(PIXELS, (173, 112), (-3, -5, 170, 107)), padded)


def test_squares_are_resized_boxes():
    corners = np.array([[-4.5, 3.2], [50, 60], [80.3, 120]])
    for (top, left), tile in zip(
        corners, pixels.squares(PIXELS, corners, (41, 17), 32), strict=True
    ):
        assert_close(tile, pixels.resized(PIXELS, (32, 32), (left, top, left + 17, top + 41)))


def test_merging_rows_and_columns():
    assert_close(pixels.rows_merged(PIXELS, 6), PICTURE.reduce((1, 6)))
    merged = pixels.transposed(pixels.rows_merged(pixels.transposed(PIXELS), 6))
    assert_close(merged, PICTURE.reduce((6, 1)))


def test_transparency_is_laid_on_white():
    array = np.dstack([PIXELS, PIXELS[::-1, :, 0]])
    assert_close(pixels.rgb(array), opened(Image.fromarray(array)))


def test_an_array_is_read_without_pillow_and_threadpoolctl(tmp_path, pytestconfig):
    with Image.open(pytestconfig.rootpath / "data/screenshot.png") as picture:
        np.save(tmp_path / "pixels.npy", picture.convert("RGBA"))
    code = "import sys; sys.modules.update(PIL=None, threadpoolctl=None); import numpy, deduce\n"
    code += "print(deduce.from_image(numpy.load(sys.argv[1])))"
    said = subprocess.check_output([sys.executable, "-c", code, tmp_path / "pixels.npy"], text=True)
    assert said == "<Position 9x14, 75 hidden, mines: exactly 22>\n"
