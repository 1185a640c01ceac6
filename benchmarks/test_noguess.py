import statistics
from functools import partial

import pytest

from benchmarks.peers import least_time, run_toollib
from minesweeper import noguess
from minesweeper.engine.rules import LEVELS


@pytest.mark.parametrize(
    ("size", "peer", "boards"),
    [
        ((16, 30, 99), "laymine_solvable", 101),
        ((16, 30, 130), "laymine_solvable", 9),
        ((16, 30, 170), "laymine_solvable_adjust", 41),
        ((100, 100, 2000), "laymine_solvable_adjust", 15),
    ],
    ids=["16x30-99", "16x30-130", "16x30-170", "100x100-2000"],
)
def test_no_guess_board(race, small, size, peer, boards):
    size, boards = ((9, 9, 10), 1) if small else (size, boards)
    start = size[0] // 2, size[1] // 2

    def make_all():
        return [least_time(noguess.generate, (*size, start, seed), 1) for seed in range(boards)]

    ours = race.ours(make_all, rounds=1)
    assert all(noguess.solvable(layout, start) for _, layout in ours)
    if not (theirs := run_toollib(peer, [(*size, *start)] * boards, seconds=240)):
        pytest.skip(f"{peer} did not finish")
    race.compare(peer, *(statistics.median(time for time, _ in side) for side in (theirs, ours)))
    race.note(f"{peer} failed {sum(not made for _, (_, made) in theirs)} times in {boards}")


@pytest.mark.parametrize("difficulty", noguess.GRADES)
@pytest.mark.parametrize("level", LEVELS)
def test_graded_board(race, small, level, difficulty):
    if small and (level != "beginner" or difficulty == "fiendish"):
        pytest.skip("the other grades run the same code")
    rows, cols, mines = LEVELS[level]
    start, boards = (rows // 2, cols // 2), 1 if small else 11 if difficulty == "fiendish" else 41
    make = partial(noguess.generate, rows, cols, mines, start, difficulty=difficulty)
    made = race.ours(lambda: [least_time(make, (seed,), 1) for seed in range(boards)], rounds=1)
    assert {noguess.grade(layout, start) for _, layout in made} == {difficulty}
    times = [time * 1e3 for time, _ in made]
    race.note(f"median {statistics.median(times):.4g} ms, slowest {max(times):.0f} ms of {boards}")
