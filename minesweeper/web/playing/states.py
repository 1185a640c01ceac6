"""A game as the page holds it. `page/history/games.js` describes the facts."""

import base64
import hashlib
import io
import time

import numpy as np

from minesweeper import review
from minesweeper.engine.game import Clock, Minesweeper
from minesweeper.engine.record import Record
from minesweeper.engine.rules import GameStatus
from minesweeper.play import history
from minesweeper.replays import Replay
from minesweeper.web.boards import FLAG, SYMBOLS, Json
from minesweeper.web.playing import links

LONGEST_SIDE = 100  # so that every size can be played in every mode

_RESULTS = {GameStatus.VICTORY: "won", GameStatus.DEFEAT: "lost"}


def loaded(saved: str, clock: Clock = time.monotonic) -> Minesweeper:
    game = Minesweeper.load(io.BytesIO(base64.b64decode(saved, validate=True)), clock=clock)
    check_size(*game.shape)
    return game


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"the board is {rows}x{cols}, and a game in the page has up to {LONGEST_SIDE} cells "
            "a side; `minesweeper play` takes larger ones"
        )


def state_of(game: Minesweeper) -> Json:
    """`mines` is set once the game is over, and `link` once its board can be shared."""
    game.save(file := io.BytesIO())
    facts = facts_of(game)
    opened = Replay.from_game(game).opened if game.exploded else game.opened
    flags = game.mines if facts["result"] == "won" else game.flags
    cells = np.frombuffer(SYMBOLS.encode(), np.uint8)[np.where(opened, game.view(), -1)]
    cells[flags] = ord(FLAG)
    if game.exploded:
        cells[game.exploded] = ord("*")
    return {
        "saved": base64.b64encode(file.getvalue()).decode(),
        "facts": facts,
        "cells": cells.tobytes().decode(),
        "minesLeft": game.mine_count - int(np.count_nonzero(flags)),
        "mines": np.flatnonzero(game.mines).tolist() if facts["result"] else None,
        "link": _link_to(game),
    }


def facts_of(game: Minesweeper) -> Json:
    record, result = game.record or Record(), _RESULTS.get(game.get_game_status())
    facts = {
        "size": [*game.shape, game.mine_count],
        "mode": record.mode if record.terms else "no-guess" if record.no_guess else "classic",
        "difficulty": record.difficulty,
        "result": result,
        "seconds": round(game.get_game_time(), 3),
        "moves": max(len(record.moves) - (record.start == "given"), 0),
        "trail": "".join(f"{kind[0]}{row},{col};" for kind, (row, col), _ in record.moves),
        "help": sorted(record.aids) + ["seen"] * (record.attempt > 1),
        "layout": _name_of_layout(game),
    }
    return facts | (_figures(game) if result else {})


def _figures(game: Minesweeper) -> Json:
    """Those of the game's review, which need no move judged."""
    report = review.Report(Replay.from_game(game), [], [], [])
    return {
        "threeBv": report.three_bv,
        "solved": report.three_bv_solved,
        "speed": report.speed,
        "efficiency": report.efficiency,
    }


def _name_of_layout(game: Minesweeper) -> str | None:
    if not game.mines_placed:
        return None
    return hashlib.sha256(f"{game.shape}".encode() + game.mines.tobytes()).hexdigest()[:16]


def _link_to(game: Minesweeper) -> str | None:
    record = game.record or Record()
    if record.terms or (first := history.first_opening(record)) is None:
        return None
    start = record.moves[first].cell
    return links.code_of(links.FixedBoard(game.mines, start, record.no_guess, record.difficulty))
