import json
import statistics
import subprocess
import sys
from functools import partial

import pytest

from benchmarks.peers import least_time
from minesweeper import puzzles
from minesweeper.review.patterns import PATTERNS


def _time_each(race, count, kind, **options):
    makers = [partial(puzzles.make, kind, seed=seed, **options) for seed in range(count)]
    made = race.ours(lambda: [least_time(make, (), 1) for make in makers], rounds=1)
    times = [time * 1e3 for time, _ in made]
    race.note(f"median {statistics.median(times):.3g} ms, slowest {max(times):.0f} ms")
    return [task for _, task in made]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_paper_puzzle(race, small, difficulty):
    side, count = (5, 1) if small else (10, 21)
    tasks = _time_each(race, count, "puzzle", rows=side, cols=side, difficulty=difficulty)
    assert {task.difficulty for task in tasks} == {difficulty}


@pytest.mark.parametrize("pattern", PATTERNS)
def test_drill(race, small, pattern):
    tasks = _time_each(race, 1 if small else 41, "next_safe", pattern=pattern)
    assert {task.pattern for task in tasks} == {pattern}


def test_data_set(race, small):
    count = 10 if small else 10_000
    options = f"--kind exercise --rows 6 --cols 6 --mines 7 --split train --count {count} --seed 1"
    command = [sys.executable, "-m", "minesweeper", "puzzles", "--json", *options.split()]
    lines = race.ours(lambda: subprocess.check_output(command).splitlines(), rounds=1)
    assert len({json.loads(line)["id"] for line in lines}) == count
    race.note(f"{count:,} exercises of 6x6/7, on all cores")
