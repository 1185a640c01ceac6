import json
import random

import numpy as np
import pytest

import deduce
from deduce.position import SIDES, MineLimits
from deduce.screenshots.count import Counter

COUNTS = [None, None, 0, 2, 40, deduce.at_most(5), deduce.ANY]
DENSITIES = [None, deduce.density(0.3), deduce.density(1 / 3), deduce.density(1e-7)]
COUNTS += [deduce.between(2, 7), MineLimits(4, None), *DENSITIES]


def random_position(rng):
    shape = rng.randint(1, 4), rng.choice([1, 2, 2, 3, 3, 4, 25])
    values = rng.choice([[-1], [-1, 1], [-1, -1, 0, 1, 2], [0, 1, 2, 3], range(-1, 10)])
    view = np.reshape(rng.choices(values, k=shape[0] * shape[1]), shape)
    share = rng.choice([0, 0, 0.5, 1])
    flags = np.reshape([rng.random() < share for _ in range(view.size)], shape)
    if rng.random() < 0.2:
        sides = rng.sample(SIDES, rng.randint(1, 4))
        return deduce.Position(view, flags=flags, mines=rng.choice(DENSITIES), cropped=sides)
    return deduce.Position(view, flags=flags, mines=rng.choice(COUNTS))


def can_hold(format, position):
    has_shown_mines = (position.view == 9).any()
    if format == "symbols":
        return (position.view == -1).any() or has_shown_mines
    if format == "mine":
        return position.mine_limits.min == position.mine_limits.max and not has_shown_mines
    return not has_shown_mines and not position.flags.any()


@pytest.mark.parametrize("format", ["grid", "list", "mine", "symbols", "puzzlink"])
def test_a_position_reads_back_equal_or_is_refused(format):
    rng = random.Random(format)
    for _ in range(250):
        position = random_position(rng)
        if not can_hold(format, position):
            with pytest.raises(ValueError, match=r"cannot hold|needs"):
                deduce.to_text(position, format)
            continue
        text = deduce.to_text(position, format)
        assert deduce.parse(text) == deduce.parse(text, format=format) == position, text


def test_a_mine_file_closes_the_sides_that_a_picture_left_unsure():
    position = deduce.Position([[-1, -1, -1], [1, 2, 1]], cropped=["top"])
    position.counter = Counter(2)
    with pytest.raises(ValueError, match="needs an exact mine count"):
        deduce.to_text(position, "mine")
    position.unsure = ("top",)
    assert deduce.to_text(position, "mine") == "3x2x2\nHHH\n121\n"


def test_the_text_is_what_other_programs_expect():
    view = [[-1] * 21 + [1], [0] * 22]
    assert json.loads(deduce.to_text(view, "list")) == view
    assert np.loadtxt(deduce.to_text(view).splitlines(), skiprows=1).tolist() == view
    link = deduce.to_text(view, "puzzlink").splitlines()[0]
    assert link == "https://puzz.link/p?mines/22/2/zg1" + "0" * 22
    with pytest.raises(ValueError, match="format must be"):
        deduce.to_text(view, "image")
