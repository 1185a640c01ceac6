import numpy as np
import pytest

from deduce.position import MineLimits
from deduce.screenshots import counter, from_image
from deduce.screenshots.count import Counter
from deduce.screenshots.grid import grid_over
from deduce.screenshots.lettering import CLOCK, MINE
from deduce.screenshots.meaning import Reading
from deduce.screenshots.numbers import Number, numbers_around
from tests.deduce.screenshots import headers, scenes
from tests.deduce.screenshots.skins import Skin

ROWS = scenes.game(3, 10, 13, 21)
FLAGS = "".join(ROWS).count("F")
USUAL, ODD = (9, 9), (9, 11)


def drawn(parts, seed=0, below=False):
    rng = np.random.default_rng(seed)
    values = {"left": 21 - FLAGS, "flags": FLAGS, "total": 21, "seconds": 24, "score": 26}
    parts = [part.format(time="01:24", **values) for part in parts]
    line = headers.status_line(rng, parts, 14)
    return headers.window(rng, Skin(0, "classic").draw(ROWS, 24), line, below)


@pytest.mark.parametrize("style", headers.COUNTERS)
def test_each_style_of_counter_gives_the_count(style):
    picture, _ = drawn(headers.COUNTERS[style], below=style in ("fraction", "signs outside"))
    assert from_image(picture).mine_limits == MineLimits(21, 21)


@pytest.mark.parametrize("style", headers.NO_COUNTERS)
def test_clocks_and_scores_give_no_count(style):
    assert FLAGS
    assert not from_image(drawn(headers.NO_COUNTERS[style])[0]).mine_limits.has_count


def test_a_number_that_the_picture_cuts_is_never_read_short():
    picture, box = drawn([headers.WIDE, headers.FLAG, "128"])
    pixels, grid = np.asarray(picture), grid_over(box, (10, 13))
    values = {n.value for end in range(100, 190, 3) for n in numbers_around(pixels[:, :end], grid)}
    assert values == {128}


def number(value, over=None, sign=None):
    return Number(value, over, sign, is_display=False, x=20, top=70, height=20)


def display(value, x=20, top=70):
    return Number(value, None, None, is_display=True, x=x, top=top, height=20)


@pytest.mark.parametrize(
    ("shape", "numbers", "doubts", "expected"),
    [
        (ODD, [number(12)], 0, None),
        (ODD, [number(12, sign=MINE), number(14)], 0, Counter(12)),
        (ODD, [number(12, sign=MINE), number(14, sign=MINE)], 0, None),
        (ODD, [number(12, sign=MINE), number(3, sign=MINE)], 0, None),  # a total and the flags?
        (ODD, [number(60, sign=MINE)], 0, None),
        (ODD, [number(3, 15)], 0, Counter(15, True)),
        (ODD, [number(12, 15)], 0, Counter(15, True)),
        (ODD, [number(15, 3), number(12, sign=MINE)], 0, Counter(15, True)),
        (ODD, [number(4, 15)], 0, None),
        (ODD, [number(4, 15)], 1, Counter(15, True)),
        (ODD, [display(12), display(14, x=200)], 0, Counter(12)),
        (ODD, [display(12, x=200), display(14, top=300)], 0, None),
        (USUAL, [number(7), number(14)], 0, Counter(7)),
        (USUAL, [number(7)], 1, Counter(7)),
        (ODD, [display(12)._replace(sign=CLOCK)], 0, Counter(12)),  # the face
        (ODD, [display(12, x=45)], 0, None),  # a clock, after its sign?
        (USUAL, [number(7, sign=MINE)], 1, Counter(7)),
        (USUAL, [number(7, sign=CLOCK)], 0, None),
        (USUAL, [number(12, sign=MINE)], 0, Counter(12)),
        (USUAL, [number(10, sign=MINE)], 0, None),  # the total?
        (USUAL, [display(12), display(7, x=160)], 0, None),  # a clock on the left?
    ],
)
def test_which_number_is_the_counter(monkeypatch, shape, numbers, doubts, expected):
    """The board has 3 flags."""
    view = np.full(shape, -1, np.int8)
    places = np.arange(view.size).reshape(shape)
    reading = Reading(view, places < 3, places >= view.size - doubts, (), None)
    monkeypatch.setattr(counter, "numbers_around", lambda *_: numbers)
    grid = grid_over((0, 100, 20 * shape[1], 280), shape)
    assert counter.counter_of(None, grid, reading) == expected
