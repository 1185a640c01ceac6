import asyncio
import statistics
import time
from itertools import pairwise

import pytest

from minesweeper.play.app import MinesweeperApp
from minesweeper.play.autosave import Autosave
from minesweeper.play.session import Session


def seconds_for_a_move(size, moves):
    """The processor time to move the cursor ten cells, flag, and draw the screen."""

    async def play():
        times, app = [], MinesweeperApp(Session(size, seed=0))
        async with app.run_test(size=(66, 24)) as pilot:  # as many cells on screen as expert has
            for _ in range(moves):
                start = time.process_time()
                await pilot.press("J", "f")
                times.append(time.process_time() - start)
        return statistics.median(times)

    return asyncio.run(play())


@pytest.mark.parametrize("side", [10000])
def test_a_move_in_the_terminal(race, small, side):
    side, moves = (300, 1) if small else (side, 30)
    huge = race.ours(lambda: seconds_for_a_move((side, side, side * side // 5), moves), rounds=1)
    race.compare("expert", seconds_for_a_move((16, 30, 99), moves), huge)


def longest_stall(session, key, finished):
    """The longest that the screen's thread is kept from its work, from a key until `finished`."""

    async def play():
        app = MinesweeperApp(session)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            ticks, pressing = [time.perf_counter()], asyncio.create_task(pilot.press(key))
            while not (pressing.done() and finished(app)):
                await asyncio.sleep(0.002)
                ticks.append(time.perf_counter())
        return max(later - earlier for earlier, later in pairwise(ticks)), ticks[-1] - ticks[0]

    return "the screen stalled for at most {:.3f} s of {:.3f} s".format(*asyncio.run(play()))


def test_a_hard_no_guess_first_click(race, small):
    session = Session((9, 9, 10) if small else (200, 200, 16000), seed=0, no_guess=True)

    def answered(app):
        return not app.board.advice.text.startswith("Looking")

    race.note(race.ours(lambda: longest_stall(session, "space", answered), rounds=1))


def test_saving_a_huge_field_after_a_move(race, small, tmp_path):
    side = 300 if small else 10000
    session, save = Session((side, side, side * side // 5), seed=0), tmp_path / "game"
    session.open((side - 1, side - 1))
    with Autosave(session, save):
        before = save.stat().st_mtime_ns

        def saved(_):
            return save.stat().st_mtime_ns != before

        race.note(race.ours(lambda: longest_stall(session, "f", saved), rounds=1))
