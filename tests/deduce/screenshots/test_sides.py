"""A part of a picture says which sides are cut, and proves no more than the whole board."""

import collections

import numpy as np
import pytest
from PIL import ImageDraw

import deduce
from deduce.position import ANY, SIDES, MineLimits
from deduce.screenshots import from_image
from tests.deduce.screenshots import scenes
from tests.deduce.screenshots.skins import Skin
from tests.deduce.screenshots.test_reading import GAME, PITCH, corner, drawn, read
from tools import measure_crops

LARGER = [row + "---" for row in GAME] + ["-" * 12] * 2


def sides(position):
    return position.cut, position.unsure


@pytest.mark.filterwarnings("ignore::deduce.AssumedCountWarning")
def test_random_parts_prove_nothing_false_and_are_seldom_refused():
    rng, outcomes = np.random.default_rng(0), collections.defaultdict(list)
    for board in map(measure_crops.rendered, range(10)):
        for part in [measure_crops.random_part(rng, board) for _ in range(4)]:
            outcomes[measure_crops.judged(board, part)[0]].append((board.name, part))
    assert outcomes["false"] == []
    assert len(outcomes["sound"]) >= 0.88 * 40, outcomes


@pytest.mark.parametrize("style", ["classic", "tiles", "checker"])
def test_a_margin_of_a_fifth_of_a_cell_closes_a_board_with_no_remark(style):
    picture, box = drawn(style=style)
    position = from_image(picture.crop(np.add(box, [-4, -4, 4, 4]).tolist()))
    assert (read(position), position.cut, len(position.notes)) == (GAME, (), 2)


def test_cells_that_reach_the_edge_are_unsure_until_the_user_says():
    picture, box = drawn()
    position = from_image(picture := picture.crop(box))
    assert (read(position), sides(position), position.mine_limits) == (GAME, (SIDES, SIDES), ANY)
    assert "--whole" in position.notes[-1]
    assert from_image(picture, box=position.box, shape=(9, 9)) == position
    whole = from_image(picture, whole=True)
    assert (whole.cut, whole.mine_limits) == ((), MineLimits(10, 10, assumed=True))
    assert sides(from_image(picture, cropped=["left", "top"])) == (("top", "left"), ())
    with pytest.raises(ValueError, match="either whole or cropped"):
        from_image(picture, whole=True, cropped=True)


@pytest.mark.parametrize(
    ("shape", "cut"), [((16, 30), ()), ((24, 20), ()), ((14, 18), SIDES), ((16, 16), SIDES)]
)
def test_only_the_largest_levels_are_whole_by_their_size(shape, cut):
    rows = [row.ljust(shape[1], "-") for row in GAME + [""] * (shape[0] - 9)]
    assert from_image(Skin(1, "classic").draw(rows, 14)).cut == cut


@pytest.mark.parametrize("style", ["classic", "checker"])
@pytest.mark.parametrize(
    ("cols", "extra"), [(7, 0), (10, 5), (10, 13)], ids=["clues", "slivers", "most of a cell"]
)
def test_a_side_is_cut_by_its_clues_or_by_partial_cells(cols, extra, style):
    picture, (left, *_) = drawn(LARGER, style=style)
    position = from_image(picture.crop((0, 0, left + cols * PITCH + extra, picture.height)))
    assert (read(position), sides(position)) == ([row[:cols] for row in LARGER], (("right",), ()))


def test_a_corner_keeps_what_its_edges_prove_but_takes_no_total_from_the_counter():
    picture, box = drawn(LARGER, left=12)
    position = from_image(picture.crop((0, 0, *corner(box, 6, 10))))
    assert sides(position) == (("bottom", "right"), ("right",))
    assert (position.mine_limits, position.counter.number) == (ANY, 12)
    assert (0, 3) in deduce.classify(position).mines
    assert (4, 0) in deduce.classify(position).safe


@pytest.mark.parametrize("shape", [None, (6, 8)])
def test_the_picture_beyond_a_box_tells_its_sides(shape):
    picture, box = drawn(LARGER)
    inner = (*corner(box, 0, 2), *corner(box, 6, 10))
    assert sides(from_image(picture, box=inner, shape=shape)) == (("bottom", "left", "right"), ())


def test_closing_a_side_where_cells_go_on_gets_a_note():
    picture, box = drawn(LARGER)
    position = from_image(picture, box=(*box[:2], *corner(box, 11, 10)), whole=True)
    assert position.cut == ()
    assert "end at the right, although cells go on" in position.notes[1]


def test_a_diagram_of_a_part_is_cut_in_spite_of_its_margin():
    position = from_image(drawn([row[:7] for row in GAME])[0])
    assert sides(position) == (SIDES, ("top", "bottom", "left"))


def test_a_board_half_under_a_dialog_is_not_taken_for_a_smaller_one():
    picture, box = drawn([*GAME, *["-" * 9] * 3])
    ImageDraw.Draw(picture).rectangle((*corner(box, 8, 4), *picture.size), "white")
    position = from_image(picture)
    assert (read(position), position.cut) == (GAME[:8], ("bottom",))


def test_hidden_cells_beside_a_few_clues_at_a_cut_side_are_not_zeros():
    rows = ["-" * 8] * 4 + ["---112--"]
    assert read(from_image(Skin(1, "classic").draw(rows, PITCH))) == rows


@pytest.mark.parametrize(
    ("seed", "box"),
    [
        pytest.param(44, (112, 6, 175, 163), id="cells with faint seams are no frame"),
        pytest.param(2015, (24, 13, 245, 169), id="a 5 like a 6"),
        pytest.param(2037, (90, 71, 151, 214), id="a mine like a 1"),
        pytest.param(2039, (181, 112, 422, 351), id="only a fragment is found"),
    ],
)
def test_hard_crops_prove_nothing_false(seed, box):
    part = measure_crops.Part("crop", box)
    assert measure_crops.judged(measure_crops.rendered(seed), part)[0] == "sound"


def test_a_digit_that_the_picture_clips_is_doubtful():
    picture, box = drawn(LARGER)
    position = from_image(picture.crop((0, 0, corner(box, 0, 6)[0] + 15, picture.height)))
    clues = [(row, 6) for row, line in enumerate(LARGER) if line[6] in "12345678"]
    assert clues and set(clues) <= set(position.doubtful)
    assert position.box[2] == corner(box, 0, 6)[0] + 15


@pytest.mark.parametrize("error", [(-2, -2, 2, 2), (3, 3, 3, 3), (2, -3, -1, 0)])
def test_a_box_that_is_a_few_pixels_out_snaps_to_the_cells(error):
    picture, box = scenes.window(Skin(1, "classic"), GAME, 16)
    position = from_image(picture, box=tuple(np.add(box, error)), shape=(9, 9))
    assert (read(position), position.doubtful, position.cut) == (GAME, [], ())
    assert position.box == pytest.approx(box, abs=1)
