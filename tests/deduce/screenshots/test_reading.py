"""Rendered games are read back and compared with the symbols that were drawn."""

import collections
import pickle

import numpy as np
import pytest
from PIL import Image, ImageDraw

from deduce.errors import FormatError
from deduce.position import ANY, MineLimits
from deduce.screenshots import from_image
from tests.deduce.screenshots import artwork, scenes
from tests.deduce.screenshots.skins import STYLES, Skin
from tools.measure_screenshots import judged, symbols

PITCH = 20
# Ten mines, three of them flagged.
GAME = [
    "001F1001-",
    "00111001-",
    "00000012-",
    "1110001F-",
    "-F10012--",
    "--2111---",
    "---------",
    "---------",
    "---------",
]


def drawn(rows=GAME, left=None, style="classic", **options):
    return scenes.window(Skin(1, style), rows, PITCH, left, **options)


def with_cell(row, col, symbol, rows=GAME):
    return [
        line if at != row else line[:col] + symbol + line[col + 1 :] for at, line in enumerate(rows)
    ]


def read(position):
    return ["".join(row) for row in symbols(position)]


def corner(box, row, col):
    return box[0] + col * PITCH, box[1] + row * PITCH


def test_skins_that_were_not_trained_on_are_mostly_read_and_never_misread():
    outcomes = collections.defaultdict(list)
    for seed in range(32):
        shot = scenes.shot(seed, STYLES[seed % len(STYLES)])
        try:
            outcome, _ = judged(from_image(shot.file), shot.rows, shot.left)
        except FormatError:
            outcome = "refused"
        outcomes[outcome].append(seed)
    assert outcomes["misread"] == []
    assert len(outcomes["right"]) >= 0.8 * 32, outcomes


def test_a_board_is_found_on_a_desktop_with_its_box_and_count():
    picture, box = drawn(left=7)
    screen = scenes.desktop(0, (1280, 720))
    screen.paste(picture, (700, 300))
    position = from_image(screen)
    assert read(position) == GAME
    assert position.box == pytest.approx(np.add(box, (700, 300, 700, 300)), abs=1.5)
    assert (position.mine_limits, position.doubtful) == (MineLimits(10, 10), [])


@pytest.mark.parametrize("scale", [(0.55, 0.55), (1.625, 1.625), (0.9, 0.68), (6, 6)])
def test_any_scale(scale):
    picture, _ = drawn()
    size = np.multiply(picture.size, scale).round().astype(int).tolist()
    assert read(from_image(picture.resize(size, Image.Resampling.LANCZOS))) == GAME


@pytest.mark.parametrize("left", [-2, 5, 16, 23, 34, 40, 48, 39])
def test_the_counter_and_the_flags_give_the_count(left):
    rows = [*GAME[:7], "F" * 9, GAME[8]] if left < 0 else GAME
    total = left + "".join(rows).count("F")
    rows = [*rows, *["-" * 9] * 3]
    assert from_image(drawn(rows, left)[0]).mine_limits == MineLimits(total, total)


@pytest.mark.parametrize(("left", "clock"), [(None, ""), (0, "042"), (999, "042"), (31, "007")])
def test_with_no_counter_that_fits_the_usual_level_is_assumed(left, clock):
    position = from_image(drawn(left=left, clock=clock)[0])
    assert position.mine_limits == MineLimits(10, 10, assumed=True)


def test_an_unusual_size_has_no_limit():
    assert from_image(drawn(GAME[:7])[0]).mine_limits == ANY


def test_a_lost_game_shows_its_mines_and_does_not_count_them_twice():
    rows = scenes.game(2, 9, 9, 12, lost=True)
    position = from_image(drawn(rows, left=12 - "".join(rows).count("F"))[0])
    assert (read(position), position.mine_limits) == (rows, MineLimits(12, 12))


def test_mines_in_a_game_that_goes_on_are_doubted_since_they_may_be_flags():
    position = from_image(drawn([row.replace("F", "*") for row in GAME])[0])
    assert position.doubtful == [(0, 3), (3, 7), (4, 1)]


@pytest.mark.parametrize("cell", [(3, 7), (4, 6), (3, 0), (7, 4)])
@pytest.mark.parametrize("paint", ["magenta", "cross"])
def test_a_covered_cell_is_doubtful_and_the_usual_count_is_assumed(cell, paint):
    picture, box = drawn(left=7)
    cover = Image.new("RGBA", (PITCH, PITCH), "magenta")
    if paint == "cross":
        cover = artwork.cross(np.random.default_rng(0)).resize(cover.size)
    picture.paste(cover, corner(box, *cell), cover)
    position = from_image(picture)
    assert (read(position), position.doubtful) == (with_cell(*cell, "-"), [cell])
    assert position.mine_limits == MineLimits(10, 10, assumed=True)


def test_a_blob_on_a_hidden_cell_is_no_shown_mine():
    picture, box = drawn()
    x, y = corner(box, 7.5, 4.5)
    ImageDraw.Draw(picture).circle((x, y), 7, "purple")
    position = from_image(picture)
    assert (read(position), position.doubtful) == (GAME, [(7, 4)])


def test_clues_that_look_like_flags_are_not_read_as_flags():
    rows = ["0FFF0", "0F-F0", "0FFF0", "00000", "01110", "01-10", "01110", "00000"]
    with pytest.raises(FormatError, match="cannot be told"):
        from_image(drawn(rows)[0])


def test_the_one_mine_that_was_hit_is_shown():
    assert read(from_image(drawn(with_cell(3, 7, "!"))[0])) == with_cell(3, 7, "*")


@pytest.mark.parametrize(
    "rows",
    [
        with_cell(4, 4, "3", ["-" * 9] * 9),
        ["00000", "01110", "01F10", "01110", "00000"],
        ["00000", "01110", "01-10", "01110", "00000"],
        [row.replace("F", "-") for row in GAME],
    ],
    ids=["one clue", "nothing hidden", "one hidden", "no flags"],
)
@pytest.mark.parametrize("style", ["classic", "tiles"])
def test_zeros_and_hidden_cells_are_told_apart_with_little_to_go_on(rows, style):
    assert read(from_image(drawn(rows, style=style)[0])) == rows


def test_a_zero_under_the_pointer_follows_from_its_neighbours():
    picture, box = drawn()
    pointer = artwork.pointer(np.random.default_rng(0)).resize((PITCH, PITCH))
    picture.paste(pointer, corner(box, 1, 0), pointer)
    assert read(from_image(picture)) == GAME


def test_a_pressed_cell_that_looks_open_is_not_called_a_zero():
    position = from_image(drawn(with_cell(7, 4, "0"))[0])
    assert (read(position), position.doubtful) == (GAME, [(7, 4)])


def test_an_illegal_board_is_refused_by_its_clues():
    with pytest.raises(FormatError, match=r"fit no layout, at \(1,2\).*--box.*--shape") as caught:
        from_image(drawn(with_cell(1, 2, "3"))[0])
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert (refusal.cause, read(refusal.position)) == ("clash", with_cell(1, 2, "3"))


def test_an_untouched_board_is_read_only_where_it_cannot_be_some_other_grid():
    rows = ["-" * 9] * 9
    assert read(from_image(drawn(rows, left=10)[0])) == rows
    with pytest.raises(FormatError, match="no clues"):
        from_image(drawn(rows)[0])


def sudoku():
    rng = np.random.default_rng(0)
    return drawn(
        ["".join(rng.choice(list("12345678000000000"), 9)) for _ in range(9)], style="lines"
    )[0]


@pytest.mark.parametrize(
    "make",
    [
        lambda: scenes.desktop(1, (800, 600)),
        lambda: np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8),
        lambda: np.kron(np.indices((8, 8)).sum(axis=0) % 2, np.ones((30, 30))),
        lambda: Image.new("RGB", (300, 200), "silver"),
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (3000, 18)),
        sudoku,
    ],
)
def test_a_picture_with_no_board_is_refused(make):
    with pytest.raises(FormatError, match=r"--box.*--shape") as caught:
        from_image(make())
    assert (caught.value.position is None) == (make is not sudoku)


def test_a_photo_of_a_screen_gets_advice_with_no_numbers():
    picture, _ = drawn(scenes.game(0, 16, 30, 99))
    slant = (1.1, 0.06, -15, -0.03, 1.1, -7, 0.00015, 0.00024)
    with pytest.raises(FormatError, match=r"^\D*a screenshot, not a photo of a screen\D*$"):
        from_image(picture.transform(picture.size, Image.Transform.PERSPECTIVE, slant))


def test_a_box_picks_one_of_two_boards_and_a_shape_must_match():
    one, box = drawn()
    other, _ = drawn(GAME[::-1])
    both = np.hstack([one, other])
    right_half = (one.width, 0, 2 * one.width, one.height)
    assert read(from_image(both, box=right_half)) == GAME[::-1]
    assert read(from_image(both, box=box, shape=(9, 9))) == GAME
    assert read(from_image(one, shape=(9, 9))) == GAME
    with pytest.raises(FormatError, match="expected 9x10 cells"):
        from_image(one, shape=(9, 10))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"box": (0, 0, 5000, 10)}, FormatError),
        ({"box": (50, 0, 10, 10)}, FormatError),
        ({"box": (0, 0, float("nan"), 10)}, FormatError),
        ({"box": (0, 0, 0.3, 0.3), "shape": (9, 9)}, FormatError),
        ({"box": (1, 2, 3)}, TypeError),
        ({"shape": (0, 9)}, FormatError),
        ({"shape": (900, 900)}, FormatError),
        ({"shape": (9.5, 9)}, TypeError),
    ],
)
def test_a_bad_box_or_shape_is_named(options, error):
    with pytest.raises(error, match=f"(the|^) ?{next(iter(options))}"):
        from_image(Image.new("RGB", (100, 100)), **options)
