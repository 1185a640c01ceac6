import asyncio
import statistics
import time

import pytest

from minesweeper.play.app import MinesweeperApp
from minesweeper.play.session import Session


def seconds_for_a_move(size, moves):
    """The processor time to move the cursor ten cells, flag, and draw the screen."""

    async def play():
        times, app = [], MinesweeperApp(Session(size, seed=0))
        async with app.run_test(size=(62, 24)) as pilot:  # as many cells on screen as expert has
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
