import json

import numpy as np
import pytest

from deduce.position import ANY, MineLimits
from deduce.screenshots.count import Counter, mine_count

pytestmark = pytest.mark.filterwarnings("error")


def count(counter, shape=(9, 9), flags=3, doubts=0):
    """The count of a hidden board whose one clue, in a corner, is a 3."""
    view = np.full(shape, -1, np.int8)
    view[-1, -1] = 3
    flagged = (np.arange(view.size) < flags).reshape(shape)
    return mine_count(view, flagged, [(3, col) for col in range(doubts)], counter)


def test_the_flags_are_added_to_the_mines_left():
    note = "The counter shows 9 and the board has 3 flags, which makes 12 mines."
    assert count(Counter(9)) == (MineLimits(12, 12), note)
    assert count(Counter(-2), flags=14)[0] == MineLimits(12, 12)


def test_a_total_takes_no_account_of_flags_or_doubts():
    note = "The counter shows a total of 12 mines."
    assert count(Counter(12, is_total=True), doubts=2) == (MineLimits(12, 12), note)


@pytest.mark.parametrize("left", [5, 6, 7])
def test_a_usual_total_among_those_that_the_doubts_allow_is_assumed(left):
    assert count(Counter(left), doubts=2)[0] == MineLimits(10, 10, assumed=True)


@pytest.mark.parametrize(("left", "shape"), [(4, (9, 9)), (8, (9, 9)), (6, (9, 7))])
def test_otherwise_the_doubts_give_a_range(left, shape):
    limits, note = count(Counter(left), shape, doubts=2)
    assert limits == MineLimits(left + 3, left + 5)
    assert "lean to the top" in note


@pytest.mark.parametrize("counter", [Counter(-1), Counter(-9), Counter(78), Counter(2, True)])
def test_a_count_that_the_board_cannot_have_is_not_used(counter):
    limits, note = count(counter)
    assert limits == MineLimits(10, 10, assumed=True)
    assert "does not fit" in note
    assert count(counter, (9, 7))[0] == ANY


def test_a_counter_comes_back_from_json():
    counter = Counter(40, is_total=True)
    assert Counter(*json.loads(json.dumps(counter))) == counter
