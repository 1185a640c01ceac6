"""Small games, and a way to drive the screen."""

import asyncio
import io

import numpy as np

from minesweeper import Minesweeper
from minesweeper.engine import savefile
from minesweeper.play.app import MinesweeperApp
from minesweeper.play.session import Session

# From (0,0), the 1 has its mine among three cells, and each of the other 21 is far safer.
LONE_ONE = [".*...", ".....", ".....", "...*.", "....."]
# From (2,0), the 1-2-1 proves the top row.
ONE_TWO_ONE = ["*.*", "...", "..."]


def session_on(rows, start):
    return Session(None, board=(np.array([[s == "*" for s in row] for row in rows]), start))


def drive(session, script, **options):
    async def run():
        app = MinesweeperApp(session, **options)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await script(app, pilot)

    asyncio.run(run())


async def until(pilot, condition):
    for _ in range(500):
        if condition():
            return
        await pilot.pause(0.02)
    raise AssertionError("the game never got there")


def drawn(screen):
    return [screen.board.render_line(y).text for y in range(screen.board.size.height)]


def resumed(session, **options):
    savefile.write(file := io.BytesIO(), session.packed())
    return Session(None, resumed=Minesweeper.load(io.BytesIO(file.getvalue())), **options)
