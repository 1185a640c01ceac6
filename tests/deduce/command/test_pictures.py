"""Screenshots in, pictures out, and output files that are whole or untouched."""

import json
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

import deduce
from deduce.drawing.shapes import MARGIN, SIDE
from tests.deduce.oracle import drawn

BLUE, ORANGE = (0, 0x72, 0xB2), (0xB3, 0x47, 0)


@pytest.fixture
def shot(run, monkeypatch):
    """A grey screenshot, and the position that it is taken to show."""
    position = drawn("--?-", "121-", mines=2)
    position.box = 100, 50, 260, 130
    Image.new("RGB", (400, 200), "grey").save("shot.png")
    monkeypatch.setattr("deduce.screenshots.reading.position_in", lambda *_: position)
    return position


def test_a_picture_is_answered_with_the_grid_that_was_read(run, shot):
    shot.doubtful, shot.notes = [(1, 3)], ["One cell is doubtful."]
    answer = json.loads(run("shot.png", "--json")[1])
    assert (answer["view"], answer["flags"]) == (shot.view.tolist(), [[0, 2]])
    assert (answer["doubtful"], answer["notes"]) == ([[1, 3]], shot.notes)
    out = run("shot.png")[1]
    assert "0  -  -  F  -\n1  1  2  1  -~" in out and "Note: One cell is doubtful." in out
    assert "~ doubtful" in out


def test_the_counter_gives_a_range_while_a_cell_may_be_a_flag(run, shot):
    def limits(*options):
        return list(json.loads(run("shot.png", "--json", *options)[1])["mine_limits"].values())[:3]

    assert limits("--mines-left", 1) == [2, 2, False]
    shot.doubtful = [(1, 3)]
    assert limits("--mines-left", 1) == [2, 3, False]
    assert limits("--mines", 2) == [2, 2, False]


def test_a_count_closes_unsure_sides_but_not_a_cut_one(run, shot):
    shot.cut, shot.unsure, shot.mine_limits = ("top", "left"), ("top", "left"), deduce.ANY
    answer = json.loads(run("shot.png", "--mines", 2, "--json")[1])
    assert (answer["cut"], answer["mine_limits"]["max"]) == ([], 2)
    shot.unsure = ("top",)
    answer = json.loads(run("shot.png", "--mines", 2, "--json")[1])
    assert (answer["cut"], answer["mine_limits"]["max"]) == (["top", "left"], None)
    assert "set aside" in answer["notes"][-1]


def test_the_answer_is_drawn_over_the_screenshot_and_may_be_drawn_again(run, shot):
    for _ in range(2):
        assert run("shot.png", "--image", "out.png")[0] == 0
    out = Image.open("out.png").convert("RGB")
    corners = [out.getpixel((100 + 40 * col + 8, 58)) for col in range(3)]
    assert corners == [ORANGE, BLUE, (128,) * 3]  # a right flag is no news
    assert out.getpixel((10, 10)) == (128,) * 3 and out.width == 400 < 2 * out.height


def test_a_screenshot_is_never_taken_for_an_output(run, shot):
    before = Path("shot.png").read_bytes()
    assert run("--image", "shot.png", "data/lista_1.txt")[0] == 2
    assert Path("shot.png").read_bytes() == before


def test_the_clipboard(run, shot):
    with mock.patch("deduce.screenshots.from_clipboard", return_value=Image.new("RGB", (9, 9))):
        assert json.loads(run("--clipboard", "--json")[1])["file"] == "clipboard"
    with mock.patch("deduce.screenshots.from_clipboard", side_effect=ValueError("no picture")):
        assert run("--clipboard") == (2, "", "deduce: clipboard: no picture\n")


def test_text_is_drawn_as_png(run):
    assert run("data/lista_1.txt", "--image", "out.PNG")[0] == 0
    pixels = np.asarray(Image.open("out.PNG").convert("RGB"))
    corners = pixels[2 * MARGIN + 8 :: 2 * SIDE, 2 * MARGIN + 8 :: 2 * SIDE]
    verdicts = deduce.classify(deduce.read("data/lista_1.txt"))
    assert np.array_equal((corners[:4, :4] == BLUE).all(axis=2), verdicts.is_safe)
    assert np.array_equal((corners[:4, :4] == ORANGE).all(axis=2), verdicts.is_mine)


@pytest.mark.parametrize(
    ("option", "name"), [("--image", "out.svg"), ("--image", "out.png"), ("--dimacs", "out.cnf")]
)
def test_a_failed_write_leaves_the_old_file_and_names_it(run, option, name, tmp_path):
    Path(name).write_text("old")
    before = set(tmp_path.iterdir())
    with mock.patch("os.fsync", side_effect=OSError(28, "No space left on device")):
        code, _, err = run("data/lista_1.txt", option, name)
    assert (code, err) == (2, f"deduce: {name}: No space left on device\n")
    assert (Path(name).read_text(), set(tmp_path.iterdir())) == ("old", before)
