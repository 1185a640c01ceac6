"""What a file of mouse events holds, and the checks that make it a replay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.record import Move
from minesweeper.engine.three_bv import three_bv
from minesweeper.replays import modes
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
    player: bytes = b""
    mode: int = 0  # as EVF numbers them
    question_marks: bool = False
    left_chords: bool = False
    three_bv: int | None = None  # 0 if the format has a place for it, which is empty
    won: bool | None = None
    over: bool | None = None
    seconds: float | None = None
    slack: float = 0.02  # how far `seconds` may be from the time of the last move
    clock_starts_at_press: bool = False  # and not, as ours does, at the first opening
    notes: list[str] = field(default_factory=list)
    shown: dict[Cell, int] = field(default_factory=dict)  # the clues that its program showed


class _Run(NamedTuple):
    board: Board
    mouse: Mouse
    clicks_go_on: bool  # after the game has ended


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
    """Play the events. Checksums are secret, so damage shows only as a game that does not fit.

    The moves overrule a stated 3BV or time, which the programs themselves get wrong.
    """
    if recording.mode in modes.RECURSIVE:
        raise other_rules("recursive chords or flags")
    runs = [_run(recording, recording.floods[0])]
    if runs[0].board.flood_met_flag:
        runs += [_run(recording, flood) for flood in recording.floods[1:]]
    faults = [_fault(recording, run) for run in runs]
    fitting = [run for run, fault in zip(runs, faults, strict=True) if not fault]
    if not fitting:
        raise damaged(faults[0])
    fitting = [run for run in fitting if run.board.over and _is_on_time(recording, run)] or fitting
    # Under a wrong rule, the game seldom ends, and some clicks fall on cells that are open.
    best = max(fitting, key=lambda run: (run.board.over, len(run.mouse.moves)))
    board, mouse, _ = best
    notes = list(recording.notes)
    if any((run.board.opened != board.opened).any() for run in fitting):
        notes.append(f"A flood met a flag, and was taken to {_FLOOD_IN_WORDS[board.flood]}.")
    notes += _notes_on_figures(recording, best)
    zero = _clock_start(mouse)
    trusted = _is_on_time(recording, best) and not recording.clock_starts_at_press
    return Replay(
        recording.layout,
        [
            Move(kind, cell, round(max(0.0, (seconds or 0) - zero), 3))
            for kind, cell, seconds in mouse.tries
        ],
        seconds=recording.seconds if trusted else None,
        flood=board.flood,
        player=recording.player.decode("utf-8", "replace"),
        notes=notes,
        mode=modes.name_of(recording.mode),
        off_board=True,
    )


def _notes_on_figures(recording: Recording, run: _Run) -> Iterator[str]:
    stated = recording.three_bv
    if stated is not None and stated != (actual := three_bv(recording.layout)):
        claim = f"a 3BV of {stated}" if stated else "no 3BV"
        yield f"The file states {claim}. Its layout has {actual}, which is used."
    if not _is_on_time(recording, run):
        end = f"end after {_duration(run.mouse):.2f} s"
        yield f"The file states a time of {recording.seconds:g} s. Its moves {end}, which is used."
    if not run.board.over and recording.over is None and recording.seconds is None:
        yield "The moves stop before the game ends. The file states no result, and may be cut off."


def _run(recording: Recording, flood: Flood) -> _Run:
    board = Board(recording.layout, flood)
    mouse = Mouse(board, recording.question_marks, recording.left_chords)
    events = iter(recording.events)
    for event in events:
        mouse.feed(event)
        if board.over:
            break
    return _Run(board, mouse, any(event.action.endswith("c") for event in events))


def _duration(mouse: Mouse) -> float:
    return (mouse.moves[-1].seconds or 0.0) - _clock_start(mouse) if mouse.moves else 0.0


def _is_on_time(recording: Recording, run: _Run) -> bool:
    """Whether the moves agree with the stated time, if there is one."""
    if recording.seconds is None:
        return True
    end = _duration(run.mouse)
    if not run.board.over:  # the clock ran on until the game was given up
        return end <= recording.seconds + recording.slack
    ends = end, end + _clock_start(run.mouse)
    return min(abs(end - recording.seconds) for end in ends) <= recording.slack


def _clock_start(mouse: Mouse) -> float:
    return next((move.seconds or 0.0 for move in mouse.moves if move.kind == "open"), 0.0)


def _fault(recording: Recording, run: _Run) -> str:
    """How the game that was played differs from the game that the file states, if it does."""
    board, mouse, clicks_go_on = run
    times = [move.seconds or 0.0 for move in mouse.moves]
    if recording.over and not board.over:
        return "its moves stop before the game ends"
    if recording.won not in (None, board.won):
        return f"it states {'a' if recording.won else 'no'} win, but its moves say otherwise"
    if times != sorted(times):
        return "its times run backwards"
    if board.exploded and clicks_go_on and not _is_on_time(recording, run):
        return "its clicks and its time go on after a mine is hit"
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
