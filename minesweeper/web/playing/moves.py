"""Starting or resuming a game, and making the moves that the player has made since."""

import datetime

from deduce import console
from minesweeper import kind
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Record
from minesweeper.play.session import Session
from minesweeper.web.boards import Json
from minesweeper.web.playing import links, states


class _Clock:
    """Stands still but for the times that the page took, so no delay on the way counts."""

    now = 0.0

    def __call__(self) -> float:
        return self.now


def played(start: Json, moves: list[Json]) -> Json:
    """The state after the moves, with a `remark` on the last and the `reason` of a strict loss.

    `start` has a `saved` game, a `link`, a `day`, or a `size` with its `mode` and `difficulty`.
    A move has an `action`, perhaps a `cell`, and the time on the game's clock `at` which it came.
    """
    clock, remark = _Clock(), ""
    session = _session(start, clock)
    for move in moves:
        clock.now += max(move["at"] - session.game.get_game_time(), 0)
        try:
            remark = _act(session, move["action"], move.get("cell")) or remark
        except ValueError as refusal:
            remark = str(refusal)
            if move["action"] == "open":
                break  # no layout was found, and each further click would search as long
    game = session.game
    ruling = game.ruling if isinstance(game, kind.Game) and game.exploded else None
    reason = ruling and ruling.reason and console.as_json(ruling.reason)
    return states.state_of(game) | {"remark": remark, "reason": reason}


def _session(start: Json, clock: _Clock) -> Session:
    if "saved" in start:
        return Session(None, resumed=states.loaded(start["saved"], clock), clock=clock)
    if "size" in start:
        (rows, cols, mines), mode = start["size"], start["mode"]
        states.check_size(rows, cols)
        return Session(
            (rows, cols, mines),
            no_guess=mode == "no-guess",
            difficulty=start["difficulty"],
            mode=mode if mode in ("kind", "strict") else "standard",
            clock=clock,
        )
    if "day" in start:
        board = links.board_of_the_day(datetime.date.fromisoformat(start["day"]))
    else:
        board = links.board_in(start["link"])
    states.check_size(*board.layout.shape)
    game = Minesweeper.from_layout(board.layout, clock=clock)
    game.record = Record(start="given", no_guess=board.no_guess, difficulty=board.difficulty)
    game.open_cell(*board.start)
    return Session(None, resumed=game, clock=clock)


def _act(session: Session, action: str, cell: Cell | None) -> str | None:
    """On a number, "open" and "flag or chord" both chord.

    The page cannot tell which is meant, as the moves before may not have been answered yet.
    """
    match action, cell:
        case "open" | "chord" | "flag or chord", (row, col) if session.game.opened[row, col]:
            return session.chord((row, col))
        case "open", (row, col):
            return session.open((row, col))
        case "flag" | "flag or chord", (row, col):
            session.flag((row, col))
        case "hints" | "odds" as aid, None if not session.over:
            session.take_aid(aid)
        case "undo", None:
            session.undo()
        case "retry", None:
            session.retry()
        case "seen", None:
            session.record.attempt += 1
    return None
