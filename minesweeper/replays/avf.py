"""AVF, the replays of Minesweeper Arbiter."""

import re

import numpy as np
from numpy.typing import NDArray

from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, cut_off, damaged, layout_of

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_CELL_PIXELS = 16
_MOVED = 1
_ACTIONS = {3: "lc", 5: "lr", 21: "lr", 9: "rc", 17: "rr", 145: "rr"}
_ACTIONS |= {33: "mc", 65: "mr", 193: "mr", 11: "sc"}
_MARKS_ON = 17
_INFO = re.compile(rb"(.).\[[0-9]\|([ -\\^-~]{0,200})\]", re.DOTALL)
_SCORE = re.compile(rb"B([0-9]{1,9})T([0-9]{1,9})[.,]([0-9]{2})$")
_CREDIT = b"MinesweeperArbiterCopyrightDmitriyISukhomlynov"
_MOST_FILLER = 300  # bytes of unknown meaning, on either side of the information in brackets


def recognises(data: bytes) -> bool:
    return len(data) > 10 and data[5] in (*_LEVELS, _CUSTOM) and _info(data) is not None


def parse(data: bytes) -> Recording:
    rows, cols, count, start = _header(data)
    places = data[start : start + 2 * count]
    mines = [(row - 1, col - 1) for row, col in zip(places[::2], places[1::2], strict=True)]
    info = _info(data)
    assert info
    table, end = _event_table(data, info.end())
    buttons, x, y = table[:, 0], table[:, 1] << 8 | table[:, 3], table[:, 5] << 8 | table[:, 7]
    times = (table[:, 6] << 8 | table[:, 2]) - 1 + table[:, 4] / 100
    clicks = np.flatnonzero(buttons != _MOVED).tolist()
    events = [
        Event(_ACTIONS[buttons[i]], (int(y[i]) // _CELL_PIXELS, int(x[i]) // _CELL_PIXELS), time)
        for i, time in zip(clicks, times[clicks].tolist(), strict=True)
    ]
    # After the checksum come lines that end with the player and the program.
    _, *footer = data[end:].partition(b"cs=")[2][16:].split(b"\r")
    if len(footer) < 2 or (data[0] and _is_cut(footer[-1])):
        raise cut_off()
    recording = Recording(
        layout_of(rows, cols, mines),
        events,
        ("passes", "stops", "clears"),
        player=footer[-2],
        question_marks=info[1][0] == _MARKS_ON,
        three_bv=0,
        over=True,
        seconds=round(float(times[-1]), 2),
    )
    if score := _SCORE.search(info[2]):
        recording.three_bv = int(score[1])
        if data[0]:  # Arbiter, whose clock starts at 1; FreeSweeper writes a 0 here
            recording.seconds = round(int(score[2]) - 1 + int(score[3]) / 100, 2)
    return recording


def _is_cut(last_line: bytes) -> bool:
    """Whether a file of Arbiter's stops short of its credit, or within it."""
    letters = re.sub(rb"[^A-Za-z]", b"", last_line)
    return b"sweeper" not in letters or (_CREDIT.startswith(letters) and letters != _CREDIT)


def _header(data: bytes) -> tuple[int, int, int, int]:
    """Rows, columns, the mine count, and where the list of mines begins."""
    if data[5] == _CUSTOM:
        return data[7] + 1, data[6] + 1, int.from_bytes(data[8:10]), 10
    return *_LEVELS[data[5]], 6


def _info(data: bytes) -> re.Match[bytes] | None:
    *_, count, start = _header(data)
    return _INFO.search(data, start + 2 * count, start + 2 * count + _MOST_FILLER)


def _event_table(data: bytes, after: int) -> tuple[NDArray[np.int32], int]:
    """The events, eight bytes a row, and where they end.

    Nothing marks the first, so it is the earliest place from which sound events lead to the
    closing one, whose seconds are 0.
    """
    known = [_MOVED, *_ACTIONS]
    ended = False
    for start in range(after, min(after + _MOST_FILLER // 10, len(data) - 8)):
        if data[start] not in known or (data[start + 6], data[start + 2]) != (0, 1):
            continue
        table = np.frombuffer(data, np.uint8, (len(data) - start) // 8 * 8, start).reshape(-1, 8)
        closing = np.flatnonzero((table[:, 2] == 0) & (table[:, 6] == 0))
        if closing.size:
            ended, table = True, table[: closing[0]]
            if np.isin(table[:, 0], known).all() and (table[:, 4] < 100).all():
                return table.astype(np.int32), start + table.size + 8
    raise damaged("an event is unreadable") if ended or b"cs=" in data else cut_off()
