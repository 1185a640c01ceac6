from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings

import deduce
from benchmarks import workloads
from tests.deduce.oracle import drawn, layouts, positions


def wins_by_first_cell(position):
    """Exhaustive optimal play, with no pruning: the layouts won by opening each cell first."""
    found = layouts(position)
    shown = [np.where(layout, 9, workloads.box_counts(layout)) for layout in found]
    cells = [tuple(cell) for cell in np.argwhere(position.view == -1).tolist()]

    def outcomes(group, cell):
        numbers = {shown[n][cell] for n in group} - {9}
        return [frozenset(n for n in group if shown[n][cell] == number) for number in numbers]

    @cache
    def wins(group):
        splits = (outcomes(group, cell) for cell in cells)
        return max(
            (sum(map(wins, parts)) for parts in splits if parts and parts != [group]), default=1
        )

    return {cell: sum(map(wins, outcomes(range(len(found)), cell))) for cell in cells}


def stuck(position):
    if not 1 < len(layouts(position)) <= 200:
        return False
    return not deduce.classify(position).safe


@settings(max_examples=300)
@given(positions(most_hidden=9))
def test_strong_is_optimal_in_small_endgames(position):
    if stuck(position):
        wins = wins_by_first_cell(position)
        assert wins[deduce.best_move(position).cell] == max(wins.values())


@pytest.mark.parametrize(("shape", "mines"), [((3, 3), 2), ((2, 5), 3), ((3, 4), 2), ((1, 9), 4)])
def test_strong_is_optimal_on_empty_boards(shape, mines):
    position = deduce.Position(np.full(shape, -1), mines=mines)
    wins = wins_by_first_cell(position)
    assert wins[deduce.best_move(position).cell] == max(wins.values())


@given(positions())
def test_a_safe_cell_comes_first_and_risks_are_exact(position):
    found = layouts(position)
    assume(len(found))
    risks = np.where(position.view == -1, found.mean(axis=0), 1)
    if risks.min() == 1:
        with pytest.raises(ValueError, match="no move left"):
            deduce.best_move(position)
        return
    fast, strong = (deduce.best_move(position, strategy=name) for name in ("fast", "strong"))
    assert fast.risk == pytest.approx(risks.min()) == risks[fast.cell]
    assert strong.risk == pytest.approx(risks[strong.cell])
    assert strong.risk == 0 if risks.min() == 0 else strong.risk < 1


def test_a_coin_toss_that_nothing_can_settle_is_taken_first():
    rows = [start.ljust(12, "-") for start in ("", "", "", "***", "--*", "13*")]
    move = deduce.best_move(drawn(*rows, mines=16))
    assert (move.cell[0], move.risk) == (4, 0.5)


def test_guesses_need_a_real_count():
    with pytest.warns(deduce.AssumedCountWarning):
        deduce.best_move([[-1, -1], [1, 1]])
