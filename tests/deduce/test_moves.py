"""A Move's prospects, against every layout of small positions."""

import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import assume, given

import deduce
from tests.deduce.guessing.test_best_move import wins_by_first_cell
from tests.deduce.oracle import drawn, layouts, numbers, positions, stuck_positions


@given(positions(most_hidden=8))
def test_risk_progress_and_win_chance_of_every_cell(position):
    found = layouts(position)
    assume(0 < len(found) <= 60)
    shown, analysis, hidden = numbers(found), deduce.Analysis(position), position.view == -1
    for cell, wins in wins_by_first_cell(position).items():
        others = hidden.copy()
        others[cell] = False
        outcomes = [found[shown[:, *cell] == number] for number in range(9)]
        progress = sum(len(rest) for rest in outcomes if (others & ~rest.any(axis=0)).any())
        move = analysis.guess(cell)
        assert (move.risk, move.progress, move.win_chance) == pytest.approx(
            (found[:, *cell].mean(), progress / len(found), wins / len(found))
        )


def can_be_settled(cell, shown):
    """Whether, where the cell is safe, opening all the other safe cells can ever prove it so."""
    for layout in shown[shown[:, *cell] != 9]:
        twins = ((shown == layout) | (shown == 9) | (layout == 9)).all(axis=(1, 2))
        if not (shown[twins][:, *cell] == 9).any():
            return True
    return False


def test_no_later_move_settles_an_unavoidable_toss():
    tosses = 0
    for position, found in stuck_positions(80, most_hidden=10):
        analysis, shown = deduce.Analysis(position), numbers(found)
        for cell in analysis.verdicts().unknown:
            move = analysis.guess(cell)
            tosses += move.unavoidable
            assert not (move.unavoidable and len(found) == 2 and can_be_settled(cell, shown))
            assert not move.unavoidable or move.win_chance < 1
    assert tosses > 20


@pytest.mark.parametrize(
    ("rows", "mines", "unavoidable"),
    [
        (["--*---", "13*---"], 5, True),
        (["--", "11"], 1, True),
        (["--*", "***"], 5, True),
        (["---", "11-"], 1, False),  # (0,2) is safe, and its number will tell
        (["----", "1---"], 3, False),
        (["----", "----"], 1, False),
    ],
)
def test_which_corner_is_an_unavoidable_toss(rows, mines, unavoidable):
    move = deduce.Analysis(drawn(*rows), mines).guess((0, 0))
    assert move.unavoidable == unavoidable == ("waiting gains nothing" in str(move))


def test_a_move_is_still_its_cell_and_risk():
    move = deduce.best_move([[-1, -1], [1, 1]], mines=1)
    assert move == deduce.Move((0, 0), 0.5) and repr(move) == "Move(cell=(0, 0), risk=0.5)"
    assert dataclasses.astuple(move) == ((0, 0), 0.5)
    assert pickle.loads(pickle.dumps(move)).win_chance == 0.5
    assert str(deduce.Move((0, 0), 0.5)) == "Guess (0,0). Its chance of a mine is 50%."


def test_a_safe_move_on_a_large_board_needs_no_odds():
    view = np.full((30, 30), -1)
    view[0, 0] = 0
    move = deduce.best_move(view, mines=100)
    assert (move.risk, move.progress, move.win_chance, move.unavoidable) == (0, 1, None, False)


def test_a_cell_that_the_clues_clear_comes_before_one_that_rests_on_the_count():
    position = drawn("--1-*1-", mines=2)
    assert deduce.classify(position).by_count == [(0, 0)]
    assert deduce.best_move(position).cell == (0, 6)
