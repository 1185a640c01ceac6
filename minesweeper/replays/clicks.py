"""Which clicks were effective, as speed players count them, and why the rest were not."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Move
from minesweeper.replays.board import Board

Button: TypeAlias = Literal["left", "right", "chord"]
Waste: TypeAlias = Literal[
    "idle_left", "idle_right", "idle_chord", "wrong_flag", "unflag", "flag_again", "mine"
]

BUTTONS: dict[str, Button] = {"open": "left", "flag": "right", "unflag": "right", "chord": "chord"}
_IDLE: dict[Button, Waste] = {"left": "idle_left", "right": "idle_right", "chord": "idle_chord"}


class Click(NamedTuple):
    """`index` is the number of moves made before it. `waste` is None if it was effective."""

    kind: Button
    cell: Cell | None  # None if it was off the board
    seconds: float | None
    index: int  # type: ignore[assignment]
    waste: Waste | None


def played(board: Board, tries: Iterable[Move]) -> tuple[list[Move], list[Click]]:
    """Play on the board. Gives the tries that changed it, and each try as a click."""
    moves: list[Move] = []
    clicks = []
    flagged: set[Cell] = set()
    for move in tries:
        button, index = BUTTONS[move.kind], len(moves)
        cell = move.cell if board.holds(move.cell) else None
        waste: Waste | None = _IDLE[button]
        if cell and board.play(move):
            moves.append(move)
            waste = _waste(move, bool(board.layout[cell]), cell in flagged)
            if move.kind == "flag":
                flagged.add(cell)
        clicks.append(Click(button, cell, move.seconds, index, waste))
    return moves, clicks


def _waste(move: Move, on_mine: bool, flagged_before: bool) -> Waste | None:
    """Of a move that changed the board. A chord counts as effective even if it opens a mine."""
    if move.kind == "unflag":
        return "unflag"
    if move.kind == "flag":
        return "wrong_flag" if not on_mine else "flag_again" if flagged_before else None
    return "mine" if on_mine else None
