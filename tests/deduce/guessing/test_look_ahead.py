"""The look-ahead's figures, and the tosses, against every layout of small positions."""

import numpy as np
import pytest

import deduce
from deduce.guessing import look_ahead, strategies, tosses
from minesweeper import bot
from tests.deduce.oracle import drawn, numbers, stuck_positions


def outlook_of(position):
    return deduce.Analysis(position)._outlook()


@pytest.fixture(scope="module")
def stuck():
    """For each position: its outlook, and what each undecided cell shows in each layout."""
    cases = []
    for position, found in stuck_positions(150):
        ahead, shown = outlook_of(position), numbers(found)
        columns = {i: shown[:, *ahead.knowledge.cell(i)] for i in ahead.undecided.tolist()}
        cases.append((ahead, columns))
    return cases


def two_move_safety(cell, shows, dead):
    outcomes = set(shows[cell].tolist()) - {9}
    if len(outcomes) == 1:
        return None
    score = 0
    for number in outcomes:
        fits = shows[cell] == number
        risks = [(shows[other][fits] == 9).mean() for other in shows.keys() - dead - {cell}]
        best, second = sorted([*risks, 1, 1])[:2]
        risk = look_ahead.BEST_SHARE * best + (1 - look_ahead.BEST_SHARE) * (
            second if second < 1 else best
        )
        score += fits.mean() * (1 - risk + look_ahead.PROGRESS_BONUS * (best == 0))
    return score


def test_a_dead_cell_can_show_only_one_number(stuck):
    dead = [shows[cell] for ahead, shows in stuck for cell in ahead.dead]
    assert len(dead) > 50
    assert all(len(set(shown.tolist()) - {9}) == 1 for shown in dead)


def test_the_scores_are_exact_and_the_best_is_taken(stuck):
    for ahead, shows in stuck:
        dead = ahead.dead & ahead.group_of.keys()
        scores = {cell: two_move_safety(cell, shows, dead) for cell in shows}
        assert {cell: ahead.two_move_safety(cell, 0) for cell in shows} == pytest.approx(scores)
        if living := [score for score in scores.values() if score]:
            assert scores[strategies._look_ahead(ahead, list(shows))] == pytest.approx(max(living))


def seen_from_outside(cells, shows):
    """For each layout: the mines among `cells`, and what every other cell shows."""
    table = np.array(list(shows.values())).T
    inside = np.isin(list(shows), cells)
    return [(tuple(row[inside] == 9), tuple(row[~inside])) for row in table]


def test_nothing_tells_twins_apart(stuck):
    pairs = [(pair, shows) for ahead, shows in stuck for pair in tosses.twins(ahead)]
    assert len(pairs) > 10
    for pair, shows in pairs:
        seen = set(seen_from_outside(pair, shows))
        assert all(not all(mines) and (mines[::-1], rest) in seen for mines, rest in seen)


def test_nothing_informs_a_sealed_group(stuck):
    groups = [(group, shows) for ahead, shows in stuck for group in tosses.sealed_groups(ahead)]
    assert len(groups) > 10
    for (cells, own_layouts), shows in groups:
        seen = seen_from_outside(cells, shows)
        inside, outside = map(set, zip(*seen, strict=True))
        assert len(inside) == len(own_layouts) and len(seen) == len(inside) * len(outside)


def test_twins_are_taken_before_a_safer_cell():
    # The 5 has one mine left for four cells. Nothing can ever tell the two at the wall apart.
    position = drawn(*(row.ljust(14, "-") for row in ["--*", "*5*", "--*", *[""] * 4]), mines=14)
    move = deduce.best_move(position)
    assert move.cell[0] == 0 and move.risk == pytest.approx(1 / 4)
    assert deduce.best_move(position, strategy="fast").risk < 1 / 8


def test_the_expert_win_rate_holds():
    # The true rate is about 41%, and a look-ahead that takes its worst candidate wins 31%.
    assert bot.study(16, 30, 99, games=400, seed=0).win_rate > 0.36
