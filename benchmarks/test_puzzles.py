import statistics

import numpy as np
import pytest

from benchmarks.peers import least_time
from minesweeper.puzzles.making import make_puzzles


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_paper_puzzle(race, small, difficulty):
    size, count = ((5, 5, 5), 1) if small else ((10, 10, 20), 21)
    puzzles = make_puzzles(size, difficulty, False, np.random.default_rng(0))
    made = race.ours(lambda: [least_time(next, (puzzles,), 1) for _ in range(count)], rounds=1)
    assert {puzzle.difficulty for _, puzzle in made} == {difficulty}
    times = [time * 1e3 for time, _ in made]
    race.note(f"10x10/20, median {statistics.median(times):.3g} ms, slowest {max(times):.0f} ms")
