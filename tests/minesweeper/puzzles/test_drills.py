import re
from itertools import combinations

import numpy as np
import pytest

import deduce
from minesweeper import Minesweeper, puzzles, review
from minesweeper.commands.main import main
from minesweeper.replays import Replay
from minesweeper.review.patterns import PATTERNS, pattern_of
from tests.minesweeper import plain_grader

RULES = {"easy": 1, "medium": 2, "hard": 3}


def clues_of(view, mines, undecided, places):
    around = plain_grader.around
    return [(view[at] - len(around(at, mines)), around(at, undecided)) for at in places]


def cells_where(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


@pytest.fixture(scope="module", params=PATTERNS)
def drills(request):
    pattern = request.param
    return pattern, [puzzles.make("next_safe", pattern=pattern, seed=seed) for seed in range(4)]


def test_a_drill_has_its_pattern_and_no_easier_way_to_a_safe_cell(drills):
    pattern, tasks = drills
    for task in tasks:
        view, count = task.position.view, task.mine_count
        assert task.pattern == pattern_of(deduce.next_safe(task.position)) == pattern
        assert not task.position.flags.any() and view.max() < 9 and view.size <= 64
        hidden, places = cells_where(view < 0), cells_where(view >= 0)
        plain = set(plain_grader.decided(1, clues_of(view, set(), hidden, places), hidden, 0, 99))
        plain -= set(task.verdicts.safe)
        clues = clues_of(view, plain, hidden - plain, places)
        gives_a_safe_cell = [
            False in plain_grader.decided(rule, clues, hidden - plain, -99, 99).values()
            for rule in (1, 2, 3)
        ]
        if pattern == "mine counting":
            assert not any(gives_a_safe_cell)
        else:
            assert not any(gives_a_safe_cell[: RULES[task.difficulty] - 1]) and gives_a_safe_cell[2]
        truth = plain_grader.decided(3, clues_of(view, set(), hidden, places), hidden, count, count)
        scores = {cell: task.score(f"<answer>{cell}</answer>") for cell in hidden | places}
        assert scores == {cell: float(truth.get(cell) is False) for cell in scores}


@pytest.mark.parametrize("pattern", ["1-2", "1-2-1"])
def test_no_two_clues_of_a_drill_give_a_safe_cell_by_an_easier_pattern(pattern):
    for seed in range(20):
        view = puzzles.make("next_safe", pattern=pattern, seed=seed).position.view
        hidden, places = cells_where(view < 0), sorted(cells_where(view >= 0))
        plain = set(plain_grader.decided(1, clues_of(view, set(), hidden, places), hidden, 0, 99))
        clues = dict(zip(places, clues_of(view, plain, hidden - plain, places), strict=True))
        for pair in combinations(places, 2):
            if False in plain_grader.decided(2, [clues[at] for at in pair], set(), 0, 99).values():
                low, high = np.array(sorted(pair, key=lambda at: clues[at][0]))
                row = [clues.get(tuple(at), [None])[0] for at in (low, high, 2 * high - low)]
                assert row[0] != row[1], (seed, pair)
                assert pattern == "1-2" or (row[:2] == [1, 2] and row[2] in (1, 2)), (seed, pair)


def test_each_step_of_a_drill_follows_from_the_clues_that_it_names(drills):
    for task in drills[1]:
        view, reason = task.position.view, deduce.next_safe(task.position)
        undecided, mines = cells_where(view < 0), set()
        for words, step in zip(task.steps, reason.steps, strict=True):
            named = {(int(r), int(c)) for r, c in re.findall(r"\((\d),(\d)\)", words)}
            clues = clues_of(view, mines, undecided, [at for at in named if view[at] >= 0])
            left = task.mine_count - len(mines)
            limits = (left, left) if step.uses_count else (-99, 99)
            told = dict.fromkeys(step.mines, True) | dict.fromkeys(step.safe, False)
            assert told.items() <= plain_grader.decided(3, clues, undecided, *limits).items(), words
            mines.update(step.mines)
            undecided -= set(told)
        assert str(reason.cell) in task.answer and reason.cell in step.safe


def test_a_drill_is_cut_down_unless_it_is_given_a_size():
    small = [puzzles.make("next_safe", pattern="1-1", seed=seed) for seed in range(9)]
    assert np.median([task.position.view.size for task in small]) <= 30
    task = puzzles.make("next_safe", rows=7, cols=9, mines=12, difficulty="medium", seed=0)
    assert (task.position.shape, task.mine_count, task.difficulty) == ((7, 9), 12, "medium")


def test_an_overlooked_cell_is_one_drill_on_the_board_as_it_was():
    game = Minesweeper(3, 12, [(0, 0), (0, 5), (0, 8), (1, 10), (2, 6), (2, 11)])
    game.open_cell(2, 1)
    before = game.view()
    moves = [("open", (2, 1)), ("flag", (0, 0)), ("open", (1, 7)), ("open", (1, 9))]
    report = review.review(Replay(game.mines, moves))
    missed = [moment.reason.cell for moment in report.moments if moment.mistake]
    assert len(missed) == 2 and len(set(missed)) == 1
    (task,) = puzzles.from_report(report)
    assert np.array_equal(task.position.view, before) and not task.position.flags.any()
    assert (task.mine_count, task.score(f"<answer>{missed[0]}</answer>")) == (6, 1)


def test_drills_of_different_sizes_share_a_sheet(tmp_path):
    assert (
        main(f"puzzles --kind next_safe --count 3 --seed 1 -o {tmp_path / 's.html'}".split()) == 0
    )
    page = (tmp_path / "s.html").read_text("utf-8")
    questions, key = page.split("Answer key")
    assert questions.count("<table") == key.count("<ol>") == 3
    assert "<td>S</td>" in key and "<td>S</td>" not in questions
