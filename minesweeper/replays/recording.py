"""What a file of mouse events holds, and the checks that make it a replay."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.three_bv import three_bv
from minesweeper.replays.board import Board, Flood
from minesweeper.replays.mouse import Event, Mouse
from minesweeper.replays.replay import Replay

MAX_CELLS = 255 * 255

_FLOOD_IN_WORDS = {"stops": "stop there", "passes": "go round it", "clears": "open that cell"}


@dataclass
class Recording:
    """The layout and the events, with whatever else the file states. None is "not stated"."""

    layout: Mask
    events: list[Event]
    floods: tuple[Flood, ...]  # the rules that its program may have, the likeliest first
    player: str = ""
    question_marks: bool = False
    left_chords: bool = False
    three_bv: int | None = None
    won: bool | None = None
    over: bool | None = None
    seconds: float | None = None
    slack: float = 0.02  # how far `seconds` may be from the time of the last move
    shown: dict[Cell, int] = field(default_factory=dict)  # the clues that its program showed


class _Run(NamedTuple):
    board: Board
    mouse: Mouse


def damaged(why: str) -> FormatError:
    return FormatError(f"a damaged replay ({why})", "one whose parts agree")


def cut_off() -> FormatError:
    return FormatError("a replay that is cut off", "the whole file")


def other_rules(rule: str) -> FormatError:
    return FormatError(f"a game played with {rule}", "one played by the usual rules")


def checked_size(rows: int, cols: int) -> None:
    if not 0 < rows * cols <= MAX_CELLS:
        raise FormatError(f"a replay of {rows}x{cols} cells", f"1 to {MAX_CELLS:,} cells")


def layout_of(rows: int, cols: int, mines: Iterable[Cell]) -> Mask:
    checked_size(rows, cols)
    layout = np.zeros((rows, cols), bool)
    for row, col in mines:
        if not (0 <= row < rows and 0 <= col < cols) or layout[row, col]:
            raise damaged("a mine is off the board or listed twice")
        layout[row, col] = True
    return layout


def replay_of(recording: Recording) -> Replay:
    """Play the events. Checksums are secret, so damage shows only as a game that does not fit."""
    if recording.three_bv not in (None, actual := three_bv(recording.layout)):
        raise damaged(f"it states a 3BV of {recording.three_bv}, but its layout has {actual}")
    runs = [_run(recording, recording.floods[0])]
    if runs[0].board.flood_met_flag:
        runs += [_run(recording, flood) for flood in recording.floods[1:]]
    faults = [_fault(recording, run) for run in runs]
    fitting = [run for run, fault in zip(runs, faults, strict=True) if not fault]
    if not fitting:
        raise damaged(faults[0])
    # Under a wrong rule, the game seldom ends, and some clicks fall on cells that are open.
    board, mouse = max(fitting, key=lambda run: (run.board.over, len(run.mouse.moves)))
    notes = []
    if any((run.board.opened != board.opened).any() for run in fitting):
        notes.append(f"A flood met a flag, and was taken to {_FLOOD_IN_WORDS[board.flood]}.")
    zero = _clock_start(mouse)
    return Replay(
        recording.layout,
        [
            move._replace(seconds=round(max(0.0, (move.seconds or 0) - zero), 3))
            for move in mouse.moves
        ],
        seconds=recording.seconds,
        clicks=mouse.clicks,
        flood=board.flood,
        player=recording.player,
        notes=notes,
    )


def _run(recording: Recording, flood: Flood) -> _Run:
    board = Board(recording.layout, flood)
    mouse = Mouse(board, recording.question_marks, recording.left_chords)
    for event in recording.events:
        if board.over:
            break
        mouse.feed(event)
    return _Run(board, mouse)


def _clock_start(mouse: Mouse) -> float:
    return next((move.seconds or 0.0 for move in mouse.moves if move.kind == "open"), 0.0)


def _fault(recording: Recording, run: _Run) -> str:
    """How the game that was played differs from the game that the file states, if it does."""
    board, mouse = run
    times = [move.seconds or 0.0 for move in mouse.moves]
    if recording.over and not board.over:
        return "its moves stop before the game ends"
    if recording.won not in (None, board.won):
        return f"it states {'a' if recording.won else 'no'} win, but its moves say otherwise"
    if times != sorted(times):
        return "its times run backwards"
    if board.over and recording.seconds is not None:
        ends = times[-1] - _clock_start(mouse), times[-1]
        if min(abs(end - recording.seconds) for end in ends) > recording.slack:
            return f"it states {recording.seconds:g} s, but its moves end after {ends[0]:.3f} s"
    if recording.shown:
        shown = np.zeros_like(board.opened)
        for cell, clue in recording.shown.items():
            if not board.holds(cell) or board.layout[cell] or board.counts[cell] != clue:
                return "a number that it shows does not fit its layout"
            shown[cell] = True
        # Programs differ in what a losing move opens, and in what they show after it.
        if not board.exploded and (shown != board.opened).any():
            return "its clicks do not open the cells that it shows"
    return ""
